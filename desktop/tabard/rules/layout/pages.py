"""A sheet as blocks of cells. A system describes it; the editor and the printer draw it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple

from tabard.rules.documents.fields import Field
from tabard.rules.documents.paths import Path
from tabard.rules.play.moves import Move
from tabard.rules.values.terms import Value


class Cell(NamedTuple):
    """Entered if it has a `field`, computed if it has only a `why`, a button if only a `move`."""

    label: str = ""
    text: str = ""
    value: Any = None
    field: Field | None = None
    path: Path = ()
    why: Value[Any] | None = None
    note: str = ""
    """A second, smaller line."""

    limit: float | None = None
    """The end of a meter, or the number of boxes in a track or, on paper, in a table's cell."""

    heavy_box: int = 0
    """On paper, the box that stands out, such as the one at which its owner falls."""

    move: Move | None = None
    """The sheet action that a click opens."""

    opens: Path = ()
    """The entry whose details a click opens."""

    indent: int = 0
    """In a table, how many containers deep the row lies."""

    at_once: bool = False
    """Whether a click makes `move` as it stands, with no dialog."""

    @property
    def in_all(self) -> str:
        """Its text; or for an entered figure that gear or a modifier changes, the noted total."""
        return self.why.text if self.why and self.note == f"total {self.why.text}" else self.text

    @property
    def is_button(self) -> bool:
        return self.move is not None and self.why is None and self.field is None


BLANK = Cell()


class Row(NamedTuple):
    """`path` leads to the list item that the row shows, if it can be removed or moved."""

    cells: tuple[Cell, ...]
    path: Path = ()


class Column(NamedTuple):
    """`weight` is its share of the width. Text starts at the left; the rest is centred."""

    label: str = ""
    weight: float = 1
    is_text: bool = False
    printed: bool = True


class Style(StrEnum):
    TILES = "tiles"
    FORM = "form"
    METERS = "meters"
    TRACK = "track"
    CARDS = "cards"
    TABLE = "table"
    TEXT = "text"
    # These three are for the Play page, and are never printed.
    GAUGE = "gauge"
    ROLLS = "rolls"
    CHIPS = "chips"


@dataclass(frozen=True, slots=True)
class Block:
    """`key` is unique on a sheet. Rows can be added to the list at `collection`."""

    key: str
    title: str
    style: Style
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    collection: Path = ()
    empty: str = ""
    """What to say when there are no rows."""

    buttons: tuple[Cell, ...] = ()
    printed: bool = True

    def cells(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row.cells]


def grid(
    style: Style,
    key: str,
    title: str,
    cells: Iterable[Cell | None],
    across: int = 0,
    *,
    buttons: Sequence[Cell] = (),
    printed: bool = True,
) -> Block:
    """Tiles, a form, meters, tracks or long texts: `across` to a row, or all in one."""
    shown = [cell for cell in cells if cell is not None]
    width = across or len(shown) or 1
    shown += [BLANK] * (-len(shown) % width)
    rows = tuple(Row(tuple(shown[at : at + width])) for at in range(0, len(shown), width))
    return Block(key, title, style, (Column(),) * width, rows, (), "", tuple(buttons), printed)


class Stack(NamedTuple):
    """Blocks one above another, with a share of their band's width."""

    blocks: tuple[Block, ...]
    weight: int


Band = tuple[Stack, ...]
"""Stacks side by side."""


def stack(*blocks: Block | None, weight: int = 1) -> Stack:
    return Stack(tuple(block for block in blocks if block is not None), weight)


def band(*parts: Stack | Block | None) -> Band:
    stacks = (part if isinstance(part, Stack) else stack(part) for part in parts)
    return tuple(each for each in stacks if each.blocks)


@dataclass(frozen=True)
class Page:
    """Laid out when it is first looked at, so that an edit need pay only for the page in view."""

    title: str
    lay_out: Callable[[], Iterable[Band]]

    @cached_property
    def bands(self) -> tuple[Band, ...]:
        return tuple(filter(None, self.lay_out()))

    def blocks(self) -> Iterator[Block]:
        return (block for stacks in self.bands for each in stacks for block in each.blocks)


def page(title: str, *bands: Band) -> Page:
    return Page(title, lambda: bands)


@dataclass(frozen=True, slots=True)
class Layout:
    """`headline` holds the few numbers that stay in view beside the name."""

    subtitle: str
    headline: Block
    pages: tuple[Page, ...]
    for_pencil: tuple[Block, ...] = ()
    """Boxes that only paper needs, since the window does that counting."""

    def blocks(self) -> Iterator[Block]:
        yield self.headline
        for each in self.pages:
            yield from each.blocks()

    def key_numbers(self) -> dict[str, Cell]:
        """The headline's cells, by their labels."""
        return {cell.label: cell for cell in self.headline.cells() if cell.label}

    def key_numbers_text(self) -> str:
        return ", ".join(f"{label} {cell.text}" for label, cell in self.key_numbers().items())
