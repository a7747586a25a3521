"""A sheet's pages, with the blocks of Play fitted to the room that there is."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, chain, combinations_with_replacement, pairwise

from PySide6.QtCore import QTimer
from PySide6.QtGui import QResizeEvent

from tabard.rules.documents.containers import Kit
from tabard.rules.layout import play
from tabard.rules.layout.pages import Block, Page, Style, page, stack
from tabard.rules.layout.play import PlayBlocks
from tabard.rules.play.moves import Move
from tabard.ui.blocks.delegate import PAINTER_OF
from tabard.ui.blocks.pages import Pages
from tabard.ui.documents.open_sheet import OpenSheet

# In lines of the font.
_COLUMN, _FRAME, _TITLE = 19, 1.5, 1.6
_AMOUNT_BAR, _MARGIN = 2, 0.7
_MOST_COLUMNS = 4
_SKILL_COUNTS = (40, 30, 24, 20, 16, 12, 8)


class SheetPages(Pages):
    """A character's first page is Play, and is worked out only while it is in view."""

    def __init__(self, opened: OpenSheet) -> None:
        super().__init__(opened)
        self._sheet = opened
        self._has_play = opened.document.kind == "character"
        self._blocks: PlayBlocks | None = None
        self._rolled = Counter[str]()
        self._keys: list[list[str]] = []
        # A window takes several sizes as it opens, and only the last is worth fitting to.
        self._resized = QTimer(self, singleShot=True, interval=0)
        self._resized.timeout.connect(self._fit)
        self._knows_its_room = False

    @property
    def is_playing(self) -> bool:
        return self._has_play and self.tabs.currentIndex() == 0

    def leave_play(self) -> None:
        if self.is_playing:
            self.tabs.setCurrentIndex(1)

    def follow_the_sheet(self) -> None:
        opened, self._blocks = self._sheet, None
        if not self._has_play:
            self.show_pages(opened.layout.pages)
            return
        opens_on_play = not self.tabs.count() and _is_ready_for_play(opened)
        self.show_pages((page(play.TITLE), *opened.layout.pages), 0 if opens_on_play else 1)

    def headline(self) -> Block:
        return self._play_blocks().headline if self.is_playing else self._sheet.layout.headline

    def count_use(self, move: Move) -> None:
        if self._has_play and (label := self._play_blocks().label_of(move)):
            self._rolled[label] += 1
            self._show_current()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._resized.start()

    def _fit(self) -> None:
        self._knows_its_room, self._keys = True, []
        if self.is_playing:
            self._show_current()

    def _play_blocks(self) -> PlayBlocks:
        if self._blocks is None:
            opened = self._sheet
            self._blocks = opened.system.play_blocks(
                opened.document, opened.ruleset, opened.derived
            )
        return self._blocks

    def _filled(self, given: Page) -> Page:
        if not (self.is_playing and self._knows_its_room):
            self._keys = []
            return given
        line, room = self.fontMetrics().height(), self.room()
        width, height = room.width() / line, room.height() / line - _MARGIN
        across = max(1, min(_MOST_COLUMNS, int(width // _COLUMN)))
        for columns in _arrangements(self._play_blocks(), self._rolled, self._keys, across, height):
            if max(map(_height, columns)) <= height:
                break
        self._keys = [[block.key for block in column] for column in columns]
        return page(play.TITLE, tuple(stack(*it) for it in columns if it))


def _is_ready_for_play(opened: OpenSheet) -> bool:
    """Gear comes last in making someone, and a choice left open after it may stay open for good."""
    is_made = Kit(opened.document).items or not any(it.to_do for it in opened.derived.problems)
    return bool(opened.document.name and is_made)


def _arrangements(
    blocks: PlayBlocks, rolled: Mapping[str, int], keys: list[list[str]], across: int, height: float
) -> Iterator[list[list[Block]]]:
    """The best first. While it can, each block stays in the column that `keys` has it in."""
    # Time is above the conditions, so that its keys stay under the pointer as those run out.
    own, supplies = [*blocks.vitals, blocks.time, blocks.conditions], blocks.supplies(rolled)
    for others in _ever_shorter(blocks, rolled):
        present = {it.key: it for it in (*own, *supplies, *others)}
        if present.keys() <= set(chain(*keys)):
            yield [[present[key] for key in column if key in present] for column in keys]
    for others in _ever_shorter(blocks, rolled):
        if across <= 2:
            # Attacks matter more than the clock, where not all can be in view.
            first = [*blocks.vitals, blocks.conditions]
            yield _balanced([*first, *others, blocks.time, *supplies], across)
        elif _height([*own, *supplies]) <= height:
            yield [[*own, *supplies], *_balanced(others, across - 1)]
        elif _height(own) <= height:
            yield [own, *_balanced([*others, *supplies], across - 1)]
        else:
            yield _balanced([*own, *supplies, *others], across)


def _ever_shorter(blocks: PlayBlocks, rolled: Mapping[str, int]) -> Iterator[list[Block]]:
    """With fewer and fewer skills, and then the same with the spells condensed."""
    counts = sorted({min(count, blocks.skill_count) for count in _SKILL_COUNTS}, reverse=True)
    for others in (blocks.others, [play.condensed(it) for it in blocks.others]):
        for count in counts:
            yield [*others, *blocks.skills(count, rolled)]


def _height(blocks: Sequence[Block]) -> float:
    return sum(
        _FRAME
        + _TITLE * bool(it.title)
        + _AMOUNT_BAR * (it.style is Style.GAUGE)
        + max(1, len(it.rows) * PAINTER_OF[it.style].lines)
        for it in blocks
    )


def _balanced(blocks: list[Block], across: int) -> list[list[Block]]:
    """`blocks` in their order, cut so that the tallest column is as short as it can be."""
    tops = [0, *accumulate(_height([it]) for it in blocks)]
    cuts = combinations_with_replacement(range(len(tops)), across - 1)
    ways = (list(pairwise((0, *it, len(blocks)))) for it in cuts)
    best = min(ways, key=lambda way: sorted((tops[b] - tops[a] for a, b in way), reverse=True))
    return [blocks[a:b] for a, b in best]
