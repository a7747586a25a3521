"""Library entries of one kind as a CSV file."""

import csv
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tabard.rules.documents.conditions import ConditionEntry
from tabard.rules.documents.fields import places_of
from tabard.rules.documents.models import FORMAT, Entry
from tabard.rules.documents.powers import Power
from tabard.rules.errors import TabardError
from tabard.rules.system import System
from tabard.rules.text import fold, slug
from tabard.storage import disk
from tabard.storage.errors import FileError, faults_of
from tabard.storage.importing.columns import (
    NAME,
    TYPE,
    column_named,
    columns_of,
    type_named,
    unguarded,
)
from tabard.storage.importing.grid import Grid, find_grid
from tabard.storage.importing.rows import FORMAT_HEADER, RowReader, Unread
from tabard.storage.importing.text import read_text

_SHARED_KINDS = (Power.library_kind, ConditionEntry.library_kind)


class ImportedTable(NamedTuple):
    kind: str
    entries: list[Entry]
    warnings: list[str]


def read_table(
    path: Path, system: System[Any], kind: str | None = None, encoding: str | None = None
) -> ImportedTable:
    """The entries in a CSV file. Without a `kind`, its headers tell what they are."""
    warnings: list[str] = []
    text, models = read_text(path, encoding, warnings.append), system.entry_models()
    with faults_of(path):
        if kind is not None:
            models = _only(kind, models)
        grid = find_grid(text, lambda row: max(_fit(model, row) for model in models.values()))
        kind = _kind_of(grid, models, path.stem, system)
        reader = RowReader(system, models[kind], grid)
        entries = reader.entries()
        return ImportedTable(kind, entries, [*warnings, *reader.warnings])


def write_table(path: Path, entries: Iterable[Entry]) -> None:
    """Entries of one kind, as UTF-8 with the byte-order mark by which Excel knows it."""
    listed = list(entries)
    if len({type(entry) for entry in listed}) != 1:
        raise FileError(path, "a table needs at least one entry, and entries of one kind only")
    columns = columns_of(type(listed[0]))
    text = io.StringIO()
    # Quoted, text stays in one cell in a spreadsheet that splits at semicolons as well.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    # An empty last column names the format. It survives sorting, and new rows need not fill it.
    writer.writerow([*(column.title for column in columns), f"Tabard format {FORMAT}"])
    writer.writerows([*(column.cell_for(entry) for column in columns), ""] for entry in listed)
    disk.write_atomically(path, text.getvalue().encode("utf-8-sig"))


def is_table(text: str, system: System[Any]) -> bool:
    """Whether a row near the top of `text` names the columns of one of the game's tables."""
    models = system.entry_models().values()
    try:
        header = find_grid(text, lambda row: max(_fit(model, row) for model in models)).header
    except TabardError:
        return False
    return len(header) > 1


def _only(kind: str, models: Mapping[str, type[Entry]]) -> dict[str, type[Entry]]:
    chosen = {key: model for key, model in models.items() if fold(key) == fold(kind)}
    if not chosen:
        raise TabardError(f"its kind should be one of {', '.join(models)}, not {kind!r}")
    return chosen


def _fit(model: type[Entry], headers: Sequence[str]) -> int:
    """How many of the model's columns `headers` name; none without the entries' names."""
    found = {match[0].path for header in headers if (match := column_named(model, header))}
    if NAME not in found and found and type_named(model, headers[0]):
        found |= {NAME, TYPE}
    return len(found) if NAME in found else 0


def _former_fit(system: System[Any], model: type[Entry], grid: Grid) -> int:
    """How many of the other headers were the model's columns in format 1."""
    former = {it.column: it for it in grid.header if not column_named(model, it.text)}
    cells = (cell for row in grid.rows for cell in row if cell.column in former)
    texts = {Unread(it, former[it.column].text).key: unguarded(it.text) for it in cells}
    data = system.upgrade_entry(model.library_kind, {"name": "Any", **texts})
    return sum(data.get(key) != text for key, text in texts.items())


def _kind_of(
    grid: Grid, models: Mapping[str, type[Entry]], file_name: str, system: System[Any]
) -> str:
    headers = [cell.text for cell in grid.header]
    fits = {kind: _fit(model, headers) for kind, model in models.items()}
    if not any(map(FORMAT_HEADER.fullmatch, headers)):
        fits = {kind: fit + _former_fit(system, models[kind], grid) for kind, fit in fits.items()}
    best = [kind for kind, fit in fits.items() if fit == max(fits.values())]
    words = f"-{slug(f'{grid.title} {file_name}')}-"
    named = [it for it in best if any(f"-{slug(it)}{end}-" in words for end in ("", "s", "es"))]
    named = named or [it for it in best if fits[it] == len(columns_of(models[it]))]
    # Every spell is a power too; where the headers fit both, the game's own kind is meant.
    best = [it for it in best if it not in _SHARED_KINDS] or best
    if not named and max(fits.values()) > _fit(Entry, headers):
        # Other things have a weight or a cost too, but a table of nothing else is a list of gear.
        places = places_of(system.character).items()
        named = [it for it, (place, _) in places if it in best and place == system.loot_list]
    if len(named or best) > 1:
        raise TabardError(
            f"cells {grid.header[0].place} to {grid.header[-1].place}: these headers fit "
            f"{' and '.join(best)} alike; choose the kind, or name it in a title above them"
        )
    return (named or best)[0]
