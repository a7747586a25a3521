"""Tabard for scripts: the command line's answers as plain data, without Qt.

The names in `__all__` and their signatures are kept from release to release. Bad input raises
`TabardError`, and `warn` is given the text of each warning.
"""

import numbers
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from tabard import answers as _answers
from tabard.rules.errors import TabardError

__all__ = ["TabardError", "balance", "forecast", "library", "odds", "pdf", "show"]

_AnyPath = str | os.PathLike[str]
_Warn = Callable[[str], object]


def show(path: _AnyPath) -> dict[str, Any]:
    """A character's or creature's values, their reasons, and its problems."""
    return _answers.show(_path(path)).data


def odds(dice: str, at_least: int) -> dict[str, Any]:
    """The exact chance that `dice`, such as `2d6+4` or `step 12`, total `at_least` or more."""
    return _answers.odds(str(dice), _whole(at_least, "at_least")).data


def forecast(
    path: _AnyPath,
    fights: int | None = None,
    seed: int = 0,
    *,
    margin: float | None = None,
    then: _AnyPath | Iterable[_AnyPath] = (),
    workers: int | None = 0,
    warn: _Warn = warnings.warn,
) -> dict[str, Any]:
    """Play an encounter many times, by default 10,000 and in this process.

    With `workers` (None is one a core), the script needs an `if __name__ == "__main__":` guard,
    since each worker imports it. The answer is the same either way.
    """
    return _answers.forecast(
        _path(path),
        None if fights is None else _whole(fights, "fights"),
        _whole(seed, "seed"),
        margin=margin,
        then=[_path(each) for each in _listed(then)],
        workers=None if workers is None else _whole(workers, "workers"),
        warn=warn,
    ).data


def balance(
    path: _AnyPath,
    vary: str,
    win: float,
    seed: int = 0,
    *,
    workers: int | None = 0,
    warn: _Warn = warnings.warn,
) -> dict[str, Any]:
    """The largest count of the member `vary` at which the first side's chance is `win` or more."""
    return _answers.balance(
        _path(path),
        str(vary),
        win,
        _whole(seed, "seed"),
        workers=None if workers is None else _whole(workers, "workers"),
        warn=warn,
    ).data


def library(system: str, kind: str | None = None, *, warn: _Warn = warnings.warn) -> dict[str, Any]:
    """The names in a game's library, with its creatures and the user's own packs."""
    return _answers.library(str(system), None if kind is None else str(kind), warn=warn).data


def pdf(
    paths: _AnyPath | Iterable[_AnyPath],
    out: _AnyPath,
    *,
    paper: str | None = None,
    layout: str = "sheet",
    blank: str | Iterable[str] = (),
    sections: Mapping[str, bool] | None = None,
    everything: bool = False,
    explain: bool = False,
    journal: bool = False,
    rested: bool = False,
    colour: bool = True,
    warn: _Warn = warnings.warn,
) -> None:
    """Print documents, or else a blank sheet of each game in `blank`, to one PDF."""
    if not isinstance(sections, Mapping | None):
        raise TabardError(f"sections should map names to True or False, not be {sections!r}")
    _answers.pdf(
        [_path(each) for each in _listed(paths)],
        _path(out),
        paper=None if paper is None else str(paper),
        layout=str(layout),
        blank=[str(each) for each in _listed(blank)],
        warn=warn,
        sections=sections or {},
        everything=everything,
        explain=explain,
        journal=journal,
        rested=rested,
        colour=colour,
    )


def _path(given: object) -> Path:
    if not isinstance(given, str | os.PathLike) or "\0" in str(given):
        raise TabardError(f"{given!r} is not the name of a file")
    return Path(given)


def _whole(given: object, name: str) -> int:
    if not isinstance(given, numbers.Integral):
        raise TabardError(f"{name} should be a whole number, not {given!r}")
    return int(given)


def _listed(given: object) -> list[object]:
    """One of something may be given without a list around it."""
    return list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
