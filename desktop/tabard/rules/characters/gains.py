"""What a new level, Circle or rank has changed, however the sheet came by it."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tabard.rules.documents.paths import Path
from tabard.rules.documents.sheets import Sheet
from tabard.rules.layout.pages import Layout, Style
from tabard.rules.system import System
from tabard.rules.values.terms import Derived, Problem


class Worked(NamedTuple):
    """A sheet with what follows from it."""

    sheet: Sheet
    derived: Derived
    layout: Layout


class Gain(NamedTuple):
    title: str
    changes: tuple[str, ...]
    raised: frozenset[Path]
    """Where the problems are that came with it."""

    def choices(self, now: Derived) -> list[Problem]:
        """What the gain has left to choose or to mend, as the sheet stands `now`."""
        return [each for each in now.problems if each.path in self.raised]


def gain(system: System[Any], before: Worked, after: Worked) -> Gain | None:
    """None unless one of the character's ranks has risen."""
    if after.sheet.kind != "character":
        return None
    old = system.ranks_of(before.sheet)
    risen = [
        f"{name} {old[name]} → {rank}"
        for name, rank in system.ranks_of(after.sheet).items()
        if rank > old.get(name, rank)
    ]
    if not risen:
        return None
    was, layout, old_rows = before.derived, after.layout, set(_rows(before.layout))
    new_rows = (f"New in {row[0]}: {row[1]}" for row in _rows(layout) if row not in old_rows)
    changes = dict.fromkeys((*_changed_values(was, layout), *new_rows))
    raised = frozenset(it.path for it in after.derived.problems if it not in was.problems)
    return Gain(", ".join(risen), tuple(changes), raised)


def _changed_values(was: Derived, layout: Layout) -> Iterator[str]:
    """Those that the sheet shows, in its own order."""
    cells = (cell for block in layout.blocks() for cell in block.cells())
    for value in filter(None, (cell.why for cell in cells)):
        old = was.get(value.what, value.subject)
        if old and old.value != value.value:
            title = f"{value.title}:" if " " in old.text + value.text else value.title
            yield f"{title} {old.text or 'none'} → {value.text or 'none'}"
        elif not old and value.value:
            yield f"{value.title} {value.text} (new)"


def _rows(layout: Layout) -> Iterator[tuple[str, str]]:
    """The title and name of each row in the lists that play uses: features, powers and the like."""
    for block in layout.blocks():
        if block.style is Style.TABLE and block.printed:
            yield from ((block.title, row.cells[0].text) for row in block.rows)
