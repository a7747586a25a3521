"""Which of a sheet's blocks are printed, and in what order."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from tabard.printing.blocks import Data, blanked, block_data, can_grow, heading_of, lists_attacks
from tabard.printing.job import Job
from tabard.printing.spell_cards import spell_cards
from tabard.rules.characters.rested import rested
from tabard.rules.documents import paths
from tabard.rules.documents.sheets import Sheet
from tabard.rules.layout.pages import Block, Cell, Layout, Page, Style, band, grid
from tabard.rules.system import System
from tabard.rules.text import one_line
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Value
from tabard.rules.values.unconfirmed import unconfirmed

# A block beyond these would push what play needs off the first page, so it goes last.
_MOST_ROWS = 24
_MOST_ATTACKS = 8
_MOST_CHARACTERS = 1500

_ADDED_TO_IN_PLAY = (("gear",), ("items",), ("spells",))


class Section(NamedTuple):
    key: str
    title: str
    by_default: bool


class PrintedSheet:
    def __init__(self, system: System[Any], sheet: Sheet, ruleset: Ruleset, job: Job) -> None:
        sheet = rested(sheet) if job.rested else sheet
        self.system, self.sheet, self._job = system, sheet, job
        self._library = ruleset.library
        self._is_blank = job.layout == "blank"
        self._derived = system.derive(sheet, ruleset)
        layout = _with_pencil_boxes(system.layout(sheet, ruleset, self._derived))
        self._layout = _with_entry_notes(layout, sheet)

    def sections(self) -> Iterator[Section]:
        """All that there is to choose from."""
        for page in self._layout.pages:
            for block in page.blocks():
                if block.rows or can_grow(block):
                    by_default = self._prints_by_default(block, page)
                    yield Section(block.key, heading_of(block), by_default)

    def blocks(self) -> list[Block]:
        """Those that the job prints."""
        chosen = {
            each.key
            for each in self.sections()
            if self._job.prints(each.key, by_default=each.by_default)
        }
        return [block for block in self._layout.blocks() if block.key in chosen]

    def summary(self) -> Data:
        """The sheet without its arrangement, for a stat block."""
        return {**self._identity(), "blocks": [self._data(block) for block in self.blocks()]}

    def spells(self) -> Data:
        cards = spell_cards(self.sheet, self._layout, self._derived)
        return {"name": one_line(self.sheet.title), "spells": cards}

    def data(self) -> Data:
        in_place: dict[str, Data] = {}
        last: list[Data] = []
        for block in self.blocks():
            head, rest = _split(block)
            if head:
                in_place[block.key] = self._data(head)
            if rest:
                last.append(self._data(rest))
        bands = [
            [{"weight": each.weight, "keys": [it.key for it in each.blocks]} for each in band]
            for page in self._layout.pages
            for band in page.bands
        ]
        return {
            **self._identity(),
            "blocks": in_place,
            "bands": bands,
            "last": last,
            "reasons": self.reasons() if self._job.explain and not self._is_blank else [],
        }

    def reasons(self) -> list[Data]:
        return [_reason(value) for value in self._derived.values.values() if value.text]

    def _identity(self) -> Data:
        unsure = unconfirmed(self.sheet, self._derived, self._library, self._job.checked)
        return {
            "name": "" if self._is_blank else one_line(self.sheet.title),
            "subtitle": "" if self._is_blank else self._layout.subtitle,
            "is_character": self.sheet.kind == "character",
            "headline": self._data(self._layout.headline),
            "caveats": [] if self._is_blank else [each.title for each in unsure],
        }

    def _data(self, block: Block) -> Data:
        if self._is_blank:
            tracks = (each for each in self._layout.blocks() if each.style is Style.TRACK)
            block = blanked(block, is_health=block is next(tracks, None))
        added_to = self.sheet.kind == "character" and block.collection in _ADDED_TO_IN_PLAY
        return block_data(block, every_column=self._job.everything) | {"added_to": added_to}

    def _prints_by_default(self, block: Block, page: Page) -> bool:
        if not can_grow(block) or _length(block):
            return block.printed
        # Blank rows are worth their room only among the things that play needs. A game may keep
        # an empty list off paper, but not off a blank sheet, and notes always have their lines.
        wanted = block.printed or self._is_blank or block.style is Style.TEXT
        return wanted and page is self._layout.pages[0]


def _with_pencil_boxes(layout: Layout) -> Layout:
    first, *others = layout.pages
    longer = Page(first.title, lambda: (*first.bands, *map(band, layout.for_pencil)))
    return replace(layout, pages=(longer, *others))


def _with_entry_notes(layout: Layout, sheet: Sheet) -> Layout:
    """The editor keeps an entry's notes behind its row; paper needs a section for them."""
    shown = {cell.text for block in layout.blocks() for row in block.rows for cell in row.cells}
    notes = [
        Cell(entry.name, entry.notes)
        for _, entry in paths.entries_of(sheet)
        if entry.notes.strip() and entry.notes not in shown
    ]
    if not notes:
        return layout
    details = Page("Details", lambda: (band(grid(Style.TEXT, "details", "Details", notes, 1)),))
    return replace(layout, pages=(*layout.pages, details))


def _length(block: Block) -> int:
    """About how much text a block holds; a line break takes the room of a line."""
    texts = [text for row in block.rows for cell in row.cells for text in (cell.text, cell.note)]
    return sum(len(text) + 100 * text.count("\n") for text in texts)


def _split(block: Block) -> tuple[Block | None, Block | None]:
    """The part of `block` that stays in its place, and the part that goes last."""
    if lists_attacks(block) and len(block.rows) > _MOST_ATTACKS:
        rest = replace(block, title=f"{block.title}, continued", rows=block.rows[_MOST_ATTACKS:])
        return replace(block, rows=block.rows[:_MOST_ATTACKS]), rest
    is_long = len(block.rows) > _MOST_ROWS or _length(block) > _MOST_CHARACTERS
    return (None, block) if is_long and not lists_attacks(block) else (block, None)


def _reason(value: Value[Any]) -> Data:
    steps = [f"{term.label} {term.step_text}".strip() for term in value.terms]
    steps += (f"unconfirmed: {caveat}" for caveat in value.caveats)
    return {"title": value.title, "text": value.text, "steps": steps, "rule": value.rule}
