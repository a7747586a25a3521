"""What the commands work out, for the command line and for `api`. Each imports what it needs."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from tabard.rules import registry
from tabard.rules.encounters import preparing
from tabard.rules.encounters.document import Encounter
from tabard.rules.errors import TabardError
from tabard.rules.text import fold
from tabard.storage import disk, documents
from tabard.storage.errors import FileError, faults_of
from tabard.storage.home import packs_folder
from tabard.storage.packs import shipped_library
from tabard.storage.user_packs import whole_library

Warn = Callable[[str], object]


class Answer(NamedTuple):
    """One result, as a script gets it and as the command line prints it."""

    data: dict[str, Any]
    text: str


def show(path: Path) -> Answer:
    from tabard.printing import report

    sheet = documents.load_sheet(path)
    derived = documents.derive(sheet)
    return Answer(report.as_data(sheet, derived), report.as_text(sheet, derived))


def odds(dice: str, at_least: int) -> Answer:
    from tabard.rules.named_dice import roll_named

    roll = roll_named(dice, shipped_library)
    totals = roll.distribution()
    chance = totals.at_least(at_least)
    mean = round(totals.mean(), 9) + 0  # Adding 0 turns -0.0 into 0.0.
    return Answer(
        {"chance": chance, "dice": str(roll.dice), "mean": mean},
        f"{roll.dice} gives {at_least} or more with a chance of {100 * chance:.6g}%",
    )


def forecast(
    path: Path,
    fights: int | None,
    seed: int,
    *,
    margin: float | None,
    then: Sequence[Path],
    workers: int | None,
    warn: Warn,
) -> Answer:
    from tabard.forecast import findings, reasons, runner
    from tabard.forecast.scenario import Scenario
    from tabard.rules.fights import saving

    if margin is not None:
        _check_share(margin, "margin", "0.01")
        if margin >= 0.5:  # Any forecast is within it, so points were meant.
            raise TabardError(f"margin is a share of 1: for {margin:g}%, give {margin / 100:g}")
    if fights is None:
        fights = runner.USUAL_FIGHTS if margin is None else runner.MOST_FIGHTS
    if not 1 <= fights <= runner.MOST_FIGHTS:
        raise TabardError(f"fights should be from 1 to {runner.MOST_FIGHTS}, not {fights}")
    first, *later = (_encounter(file, warn) for file in (path, *then))
    setup = documents.setup_of(first)
    with faults_of(path):
        start = saving.load(setup, first.fight) if first.fight else None
        scenario = Scenario.of(setup, start, later)
        cast = findings.Cast.of(scenario)
        with closing(runner.Forecaster(workers)) as forecaster:
            if margin is None:
                tally = forecaster.tally(scenario, fights, seed)
            else:
                *_, tally = forecaster.within(scenario, margin, fights, seed)
        seen = reasons.watch(scenario, seed, min(tally.fights, reasons.WATCHED_FIGHTS))
    if margin is not None and tally.widest_margin > margin:
        warn(f"{fights:,} fights were too few for a margin of {margin:g}")
    why = list(reasons.plain_reasons(scenario, seen))
    lines = [*findings.as_lines(cast, tally), *why]
    return Answer({**findings.as_data(cast, tally), "reasons": why}, "\n".join(lines))


def balance(
    path: Path, vary: str, win: float, seed: int, *, workers: int | None, warn: Warn
) -> Answer:
    from tabard.forecast import knobs, runner, verdict
    from tabard.forecast.balance import balance as search
    from tabard.forecast.scenario import Scenario

    _check_share(win, "win", "0.75")
    setup = documents.setup_of(preparing.before_the_fight(_encounter(path, warn)))
    goal = verdict.Goal("", win)
    with faults_of(path):
        knob = knobs.count_knob(setup, preparing.member_called(setup.encounter, vary).id)
        with closing(runner.Forecaster(workers)) as forecaster:
            *_, last = search(forecaster, Scenario.of(setup), [lambda _: knob], goal, seed)
    met = goal.is_met(last.tally)
    data = {"count": last.setting if met else 0, "win": last.tally.win(0), "fights": last.fights}
    answer = last.settings[0] if met else f"None: even {last.settings[0]} is too hard"
    lines = (answer, verdict.verdict_text(last.tally), f"Found in {last.fights:,} fights")
    return Answer(data, "\n".join(lines))


def library(system: str, kind: str | None, *, warn: Warn) -> Answer:
    whole = whole_library(registry.system(system).key, warn)
    listed = [(entry.library_kind, entry.name) for entry in whole]
    listed += (("creature", str(creature["name"])) for creature in whole.creatures)
    if kind is not None:
        listed = [each for each in listed if fold(each[0]) == fold(kind)]
        if not listed:
            # A kind that only other games have is no slip, and gives an empty list.
            known = {name for key in registry.GAMES for name in registry.system(key).entry_models()}
            _one_of(sorted({"creature", *known}), kind, "kind")
    listed.sort(key=lambda each: (each[0], fold(each[1])))
    width = max((len(each) for each, _ in listed), default=0)
    return Answer(
        {"entries": [{"kind": each, "name": name} for each, name in listed]},
        "\n".join(f"{each:<{width}}  {name}" for each, name in listed),
    )


def pdf(
    files: Sequence[Path],
    out: Path,
    *,
    paper: str | None,
    layout: str,
    blank: Sequence[str],
    warn: Warn,
    **choices: Any,
) -> None:
    """`choices` are the other fields of a `Job`."""
    from tabard.printing.job import LAYOUTS, PAPERS, Job, local_paper
    from tabard.printing.pdf import blank_sheet, check_sections, typeset
    from tabard.storage.checked import Checked

    if bool(files) == bool(blank):
        raise TabardError("Name the files to print, or else a game for a blank sheet.")
    if out.suffix.lower() == documents.SUFFIX:
        raise FileError(out, "is a Tabard document; name a .pdf file to write")
    if blank and layout != "sheet":
        warn(f"A blank sheet has only one layout, so {layout!r} is not used.")
    of_files = (each for each in LAYOUTS if each != "blank")
    job = Job(
        paper=_one_of(PAPERS, paper or local_paper(), "paper"),
        layout="blank" if blank else _one_of(of_files, layout, "layout"),
        checked=Checked(packs_folder(), warn).all(),
        **choices,
    )
    loaded = [documents.load(path).document for path in files]
    loaded += (blank_sheet(game, shipped_library) for game in blank)
    check_sections(loaded, shipped_library, job)
    disk.write_atomically(out, typeset(loaded, shipped_library, job, warn=warn))


def _encounter(file: Path, warn: Warn) -> Encounter:
    loaded = documents.load(file, ("encounter",))
    assert isinstance(loaded.document, Encounter)
    for problem in loaded.problems:
        warn(f"{file}: {problem}")
    return loaded.document


def _check_share(given: object, name: str, example: str) -> None:
    if not isinstance(given, int | float) or not 0 < given <= 1:
        raise TabardError(f"{name} should be a share of 1, such as {example}, not {given!r}")


def _one_of(choices: Iterable[str], given: str, what: str) -> str:
    known = {fold(choice): choice for choice in choices}
    if fold(given) not in known:
        raise TabardError(f"{what} should be one of {', '.join(known.values())}, not {given!r}")
    return known[fold(given)]
