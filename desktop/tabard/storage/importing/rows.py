"""The rows of a table as entries. An odd cell is pointed out, and kept in the notes."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from tabard.rules.documents import paths
from tabard.rules.documents.fields import Kind
from tabard.rules.documents.models import Entry
from tabard.rules.documents.short_form import library_entry
from tabard.rules.errors import DataError, TabardError
from tabard.rules.system import System
from tabard.rules.text import fold, slug
from tabard.storage import migrations
from tabard.storage.importing.columns import (
    NAME,
    SUMS,
    Column,
    as_number,
    column_named,
    columns_of,
    is_nothing,
    split_unit,
    type_named,
    unguarded,
)
from tabard.storage.importing.grid import Cell, CellError, Grid
from tabard.storage.importing.quantities import Unit, decimal_marks, read_quantity, unit_named
from tabard.storage.packs import shipped_library

FORMAT_HEADER = re.compile(r"tabard format (.+)", re.IGNORECASE)
_REMARK = re.compile(r"([^()*†‡]{1,40}?)\s*(?:\([^()]*\)|[*†‡]+)")


@dataclass(slots=True)
class _Head:
    """A cell of the header. Without a `column`, what stands under it goes to the notes."""

    cell: Cell
    column: Column | None = None
    unit: Unit | None = None


class Unread(NamedTuple):
    """A cell under an unknown header or, with a `fault`, one that its column cannot read."""

    cell: Cell
    header: str
    fault: TabardError | None = None

    @property
    def key(self) -> str:
        return slug(self.header).replace("-", "_")


@dataclass(slots=True)
class RowReader:
    system: System[Any]
    model: type[Entry]
    grid: Grid
    warnings: list[str] = field(default_factory=list)
    _format: int = 1
    _type: str = ""
    """That of every row, where it heads the names: Weapon."""

    _kept_in_notes: set[int] = field(default_factory=set)
    _heads: dict[int, _Head] = field(default_factory=dict)
    _marks: set[str] = field(default_factory=set)
    _idle: set[Column] = field(default_factory=set)
    _units: dict[Column, Unit] = field(default_factory=dict)

    def entries(self) -> list[Entry]:
        self._read_header()
        header = [fold(cell.text) for cell in self.grid.header]
        rows = [row for row in self.grid.rows if [fold(cell.text) for cell in row] != header]
        numeric = {at for at, head in self._heads.items() if head.column and head.column.is_number}
        numbers = [cell.text for row in rows for cell in row if cell.column in numeric]
        self._marks = decimal_marks(numbers)
        if not self._marks and self.grid.delimiter == "," and "," not in "".join(numbers):
            self._marks = {"."}
        found: dict[str, tuple[Cell, Entry]] = {}
        for row in rows:
            name = self._name_in(row)
            if not name.text:
                held = ", ".join(cell.text[:40] for cell in row[:5])
                self.warnings.append(f"Row {name.row} has no name, and is left out: {held}")
                continue
            if fold(name.text) in SUMS and not name.text.startswith("'"):
                self.warnings.append(f"Row {name.row} is taken for a sum, and left out.")
                continue
            entry = self._entry(row)
            first, other = found.setdefault(fold(entry.name) or entry.name, (name, entry))
            if other != entry:
                renamed = entry.model_copy(update={"name": f"{entry.name} (row {name.row})"})
                found[fold(renamed.name)] = name, renamed
                self.warnings.append(
                    f"Cell {name.place}: {entry.name} is also in {first.place}, "
                    f"so this one is called {renamed.name}."
                )
            elif first is not name:
                self.warnings.append(f"Row {name.row} repeats row {first.row}, and is left out.")
        if not found:
            top = self.grid.header[0].row
            raise TabardError(f"has no rows below the header in row {top} that hold a name")
        unknown = [
            f"Cell {cell.place}: {cell.text!r} is not a known column; "
            "what stands under it is kept in the notes."
            for cell in self.grid.header
            if cell.column in self._kept_in_notes
        ]
        self.warnings[:0] = unknown
        return [entry for _, entry in found.values()]

    def _read_header(self) -> None:
        seen: dict[Column, Cell] = {}
        for cell in self.grid.header:
            column, unit = column_named(self.model, cell.text) or (None, None)
            if column and seen.setdefault(column, cell) is not cell:
                raise CellError(cell, f"means {column.title}, as {seen[column].place} does")
            if marked := FORMAT_HEADER.fullmatch(cell.text):
                self._format = migrations.read_version(marked[1])
            self._heads[cell.column] = _Head(cell, column, unit)
        if all(column.path != NAME for column in seen):
            first = self.grid.header[0]
            self._type = type_named(self.model, first.text)
            self._heads[first.column] = _Head(first, columns_of(self.model)[0])

    def _name_in(self, row: Sequence[Cell]) -> Cell:
        at = next(at for at, it in self._heads.items() if it.column and it.column.path == NAME)
        return next((cell for cell in row if cell.column == at), Cell(row[0].row, at, ""))

    def _entry(self, row: Sequence[Cell]) -> Entry:
        """A cell that the entry cannot hold goes to the notes, and the row is read without it."""
        faults: dict[Cell, TabardError] = {}
        while True:
            told = len(self.warnings)
            fields, cells = self._fields(row, faults)
            try:
                entry = library_entry(self.model, fields, shipped_library(self.system.key))
            except DataError as error:
                at_fault = (it for it in cells if error.place[: len(it.path)] == it.path)
                column = next(at_fault, next(iter(cells)))
                inside = DataError(error.place[len(column.path) :], error.cause)
                if column.path == NAME:
                    raise CellError(cells[column], inside, column.title) from None
                faults[cells[column]] = inside
                del self.warnings[told:]
                continue
            self._warn_of_idle_cells(entry, cells)
            return entry

    def _fields(
        self, row: Sequence[Cell], faults: Mapping[Cell, TabardError]
    ) -> tuple[dict[str, Any], dict[Column, Cell]]:
        fields: dict[str, Any] = {}
        cells: dict[Column, Cell] = {}
        unread: list[Unread] = []
        for cell in row:
            if cell.column >= self.grid.width:
                # The row's other cells may then be under the wrong headers.
                raise CellError(
                    cell, f"has no header; put quotes around a cell with {self.grid.delimiter!r}"
                )
            head = self._heads.get(cell.column)
            header = head.cell.text if head else ""
            if cell in faults:
                unread.append(Unread(cell, header, faults[cell]))
                continue
            try:
                values = self._values(cell, head, unread) if head else {}
            except TabardError as error:
                unread.append(Unread(cell, header, error))
                continue
            if not values:
                unread.append(Unread(cell, header))
            for column, value in values.items():
                *groups, key = column.path
                place = fields
                for group in groups:
                    place = place.setdefault(group, {})
                place[key], cells[column] = value, cell
        if self._type:
            # A table of armour lists the shield too.
            last_word = slug(fields["name"]).rpartition("-")[2]
            fields.setdefault("type", type_named(self.model, last_word) or self._type)
        if self._format == 1:
            fields, unread = self._upgraded(fields, unread)
        for cell, header, fault in unread:
            if fault:
                self.warnings.append(
                    f"Cell {cell.place} ({header}): {fault}. It is kept in the notes."
                )
            else:
                self._kept_in_notes.add(cell.column)
            line = f"{header}: {unguarded(cell.text)}".removeprefix(": ")
            fields["notes"] = "\n".join(filter(None, [fields.get("notes"), line]))
        return fields, cells

    def _values(self, cell: Cell, head: _Head, unread: list[Unread]) -> dict[Column, object]:
        """Mostly one. There are none under an unknown header, and more where a book joins them."""
        key = head.column.path[-1] if head.column else slug(split_unit(head.cell.text)[0])
        if parts := self.system.split_cell(self.model.library_kind, key, cell.text):
            columns = (it for it in columns_of(self.model) if it.path[-1] in parts)
            return {
                it: self._value(cell._replace(text=parts[it.path[-1]]), it, None) for it in columns
            }
        if head.column is None:
            return {}
        is_figure = head.column.is_number or head.column.field.kind is Kind.DICE
        remarked = _REMARK.fullmatch(cell.text) if is_figure else None
        figure = cell._replace(text=remarked[1]) if remarked else cell
        value = self._value(figure, head.column, head.unit)
        if remarked:
            remark = TabardError(f"{cell.text!r} is read as {figure.text}")
            unread.append(Unread(cell, head.cell.text, remark))
        return {head.column: value}

    def _upgraded(
        self, fields: dict[str, Any], unread: list[Unread]
    ) -> tuple[dict[str, Any], list[Unread]]:
        """The row in the present format, and the cells that the game's migration left too."""
        offered = {each.key: each for each in unread if each.key not in fields}
        texts = {key: unguarded(each.cell.text) for key, each in offered.items()}
        data = self.system.upgrade_entry(self.model.library_kind, {**fields, **texts})
        left = {key for key, text in texts.items() if data.get(key) == text}
        taken = {each.cell for key, each in offered.items() if key not in left}
        return (
            {key: value for key, value in data.items() if key not in left},
            [each for each in unread if each.cell not in taken],
        )

    def _warn_of_idle_cells(self, entry: Entry, cells: Mapping[Column, Cell]) -> None:
        for column, cell in cells.items():
            is_set = paths.get(entry, column.path) != column.field.default
            if is_set and not entry.shows(column.path[0]) and column not in self._idle:
                self._idle.add(column)
                self.warnings.append(
                    f"Cell {cell.place}: {column.title} has no effect on {entry.name}, which is "
                    f"listed under {entry.heading}. The table may lack a column for its type."
                )

    def _value(self, cell: Cell, column: Column, header_unit: Unit | None) -> object:
        if is_nothing(cell.text, column):
            return column.nothing()
        if not column.is_number:
            return column.value_of(cell.text)
        number, word = read_quantity(cell.text, self._marks, whole=column.shape.item is int)
        unit = unit_named(word) if word else header_unit
        if word and not unit and slug(word) not in slug(column.title).split("-"):
            raise TabardError(f"{word!r} is not a unit that Tabard knows; leave it out")
        return as_number(self._converted(number, unit, column, cell) if unit else number, column)

    def _converted(self, number: Fraction, unit: Unit, column: Column, cell: Cell) -> Fraction:
        if not column.unit and column not in self._units:
            self._units[column] = unit
            self.warnings.append(
                f"Cell {cell.place}: {column.title} is taken to be counted in {unit.name}; "
                "its numbers are not converted."
            )
        own = column.unit or self._units[column]
        if unit != own and (unit.measure != own.measure or not column.unit):
            raise TabardError(f"is in {unit.name}, but the column is in {own.name}")
        return number if unit == own else round(number * unit.size / own.size, 6)
