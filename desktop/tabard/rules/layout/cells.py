"""Making the cells of a layout from a sheet and its derived values."""

from typing import Any

from tabard.rules.documents import paths
from tabard.rules.documents.fields import Field, Kind, field_of
from tabard.rules.documents.models import Entry, Model
from tabard.rules.documents.paths import Path
from tabard.rules.layout.pages import BLANK, Block, Cell, Row, Style, grid
from tabard.rules.play.moves import Move
from tabard.rules.text import number_text
from tabard.rules.values.terms import Derived, Op, Term, Value

# Most cells are of these kinds, and looking a member up on its enum is slow.
_PLAIN, _FLAG = (Kind.TEXT, Kind.INTEGER), Kind.FLAG


def shown(field: Field, value: Any) -> str:
    """An entered value as text."""
    if not field.choices and type(value) in (str, int) and field.kind in _PLAIN:
        return str(value)
    if field.kind is _FLAG and value is not None:
        return "Yes" if value else "No"
    labels = dict(field.choices)
    if value is None:
        return labels.get(None, "")
    match field.kind:
        case Kind.INTEGER | Kind.NUMBER:
            return number_text(value)
        case Kind.ENTRY:
            return str(value.name)
        case Kind.CHOICES | Kind.WORDS:
            return ", ".join(labels.get(item, str(item)) for item in value)
    return labels.get(value, str(value))


def entered_cell(field: Field, path: Path, value: Any, label: str = "", note: str = "") -> Cell:
    return Cell(label or field.label, shown(field, value), value, field, path, None, note)


def button(label: str, action: str, **args: object) -> Cell:
    """Opens the sheet action `action`, with some parameters filled in."""
    return Cell(label, label, move=Move(action, args))


class Cells:
    def __init__(self, document: Model, derived: Derived) -> None:
        self._document = document
        self.derived = derived

    def entered(
        self,
        *path: str | int,
        label: str = "",
        note: str = "",
        why: Value[Any] | None = None,
        field: Field | None = None,
    ) -> Cell:
        """The field at `path`. Its editor follows from the model unless `field` is given."""
        if field is None:
            in_list = isinstance(path[-1], int)
            *outer, name = path[:-1] if in_list else path
            owner: Model = paths.get(self._document, tuple(outer))
            field = field_of(type(owner), str(name), item=in_list)
        value = paths.get(self._document, path)
        return Cell(label or field.label, shown(field, value), value, field, path, why, note)

    def of(
        self,
        collection: str,
        entry: Entry,
        name: str,
        label: str = "",
        note: str = "",
        field: Field | None = None,
    ) -> Cell:
        """A field of an entry in one of the sheet's lists."""
        field, value = field or field_of(type(entry), name), getattr(entry, name)
        return entered_cell(field, (collection, entry.id, name), value, label, note)

    def explained(self, collection: str, entry: Entry, name: str) -> Cell:
        """A listed figure that is also the derived value `name`; a note shows any difference."""
        cell, why = self.of(collection, entry, name), self.derived.value(name, entry)
        return cell._replace(why=why, note="" if why.text == cell.text else f"total {why.text}")

    def value(
        self,
        what: str,
        of: Entry | str = "",
        *,
        label: str = "",
        note: str = "",
        signed: bool = False,
        roll: Move | None = None,
    ) -> Cell:
        """A derived value, or a blank if the sheet has no such value."""
        why = self.derived.get(what, of)
        if why is None:
            return BLANK
        text = f"+{why.text}" if signed and why.value >= 0 else why.text
        return Cell(label or why.label, text, why.value, why=why, note=note, move=roll)

    def meter(self, label: str, used: str, limit: str) -> Cell:
        """The value `used` as a share of the value `limit`, explained by both."""
        spent, budget = self.derived.value(used), self.derived.value(limit)
        why = spent._replace(terms=(*spent.terms, _as_note(budget)))
        text = f"{number_text(spent.value)} / {budget.text}"
        return Cell(label, text, float(spent.value), why=why, limit=float(budget.value))

    def track(self, *path: str | int, boxes: int, label: str = "", note: str = "") -> Cell:
        """Boxes to tick; the number at `path` is how many are ticked."""
        return self.entered(*path, label=label, note=note)._replace(limit=boxes)

    def row(self, collection: str, entry: Entry, *cells: Cell | str) -> Row:
        """A row for `entry`; a string stands for that field of it."""
        made = [self.of(collection, entry, it) if isinstance(it, str) else it for it in cells]
        return Row(tuple(made), (collection, entry.id))

    def notes(self) -> Block:
        return grid(Style.TEXT, "notes", "Notes", [self.entered("notes")])


def _as_note(budget: Value[Any]) -> Term:
    steps = ", ".join(f"{term.label} {term.step_text}".strip() for term in budget.terms)
    return Term(f"Out of {budget.text}: {steps}", 0, Op.NOTE, budget.caveats)
