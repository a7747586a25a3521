"""Opening and editing long sheets."""

import random
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from benchmarks.measuring import TENFOLD_AIM, Figure, medians, megabytes, processor_ms, worst
from benchmarks.start import largest_character
from benchmarks.windows import close_all, opening, running, settle, until_painted
from tabard.rules import registry
from tabard.rules.documents import editing, paths
from tabard.rules.documents.conditions import ConditionEntry
from tabard.rules.documents.fields import Kind, places_of, shape_of
from tabard.rules.documents.sheets import Sheet
from tabard.rules.errors import TabardError
from tabard.rules.layout.pages import Block, Cell
from tabard.rules.play.moves import Move
from tabard.storage import documents
from tabard.storage.packs import shipped_library
from tabard.ui.app import Workspace
from tabard.ui.documents.open_sheet import OpenSheet
from tabard.ui.toolkit.images import encode_image
from tabard.ui.widgets.line_editors import NumberEditor

ROWS = 150
FRAME_MS = 16
EDITS = 1000


def long_sheet(key: str, rows: int) -> Sheet:
    """A sample character, filled up with entries from all over the library."""
    sheet = documents.load_sheet(largest_character(key).path)
    places = places_of(type(sheet))
    lists = {kind for kind, (name, _) in places.items() if shape_of(type(sheet), name).is_list}
    entries = [entry for entry in shipped_library(key) if entry.library_kind in lists]
    random.Random(0).shuffle(entries)
    for entry in islice(cycle(entries), rows - len(list(paths.entries_of(sheet)))):
        sheet, _ = editing.add_from_library(sheet, entry)
    return sheet


def telling_cells(sheet: Sheet) -> list[Cell]:
    """The number that most values follow from: in the longest table, then on each page."""
    opened = OpenSheet(sheet)

    def reach(cell: Cell) -> int:
        if not (cell.field and cell.field.kind is Kind.INTEGER and not cell.field.optional):
            return 0
        try:
            after = documents.derive(editing.set_value(sheet, cell.path, cell.value + 1)).values
        except TabardError:
            return 0
        return sum(after.get(key) != value for key, value in opened.derived.values.items())

    def best(*blocks: Block) -> list[Cell]:
        cells = (cell for block in blocks for row in block.rows[:10] for cell in row.cells)
        return [cell for cell in sorted(cells, key=reach)[-1:] if reach(cell)]

    tables = sorted(opened.layout.blocks(), key=lambda block: -len(block.rows))
    on_pages = (cell for page in opened.layout.pages for cell in best(*page.blocks()))
    return [next(cell for table in tables for cell in best(table)), *on_pages]


class Typist:
    """Opens a sheet, and steps numbers on it up and down with the arrow keys."""

    def __init__(self, workspace: Workspace, sheet: Sheet) -> None:
        workspace.show(sheet)
        self._window, self._editor = workspace.main, workspace.main.editors()[-1]

    def go_to(self, cell: Cell) -> None:
        self._window.tabs.setCurrentWidget(self._editor)
        settle()
        self._editor.pages.reveal(cell.path, edit=True)

    def press(self, cell: Cell) -> float:
        opened, field = self._editor.opened, QApplication.focusWidget()
        assert isinstance(field, NumberEditor)
        key = Qt.Key.Key_Up if field.entered() == cell.value else Qt.Key.Key_Down
        before = opened.derived
        cost = until_painted(lambda: QTest.keyClick(field, key))
        assert opened.derived.values != before.values
        opened.finish_typing()  # Otherwise all the edits would merge into one step.
        return cost

    def edit(self, cell: Cell) -> float:
        self.go_to(cell)
        return self.press(cell)


def edit_and_allowance(workspace: Workspace, sheet: Sheet, cell: Cell) -> list[float]:
    typist = Typist(workspace, sheet)
    typist.go_to(cell)
    # QWidget.repaint would leave out the opaque children, which are most of the window.
    repaint = partial(processor_ms, partial(workspace.main.render, workspace.main.grab()))
    edit, bare = medians(25, partial(typist.press, cell), repaint)
    close_all(workspace)
    return [edit, max(FRAME_MS, 2 * bare)]


def move_on_play(workspace: Workspace, sheet: Sheet) -> float:
    """Milliseconds for a round to pass: the game's rules, the changed sheet, and the history."""
    timed = ConditionEntry(name="Soaked", id="soaked", rounds_left=100)
    workspace.show(paths.change(sheet, conditions=(timed,)))
    editor = workspace.main.editors()[-1]
    editor.pages.go_to(0)
    wait = partial(editor.make_move, Move("pass_time", {"amount": 1, "unit": "round"}))
    (cost,) = medians(15, partial(until_painted, wait))
    assert editor.opened.document.conditions[0].rounds_left == 100 - 16
    close_all(workspace)
    return cost


def growth(workspace: Workspace, sheet: Sheet, cell: Cell) -> float:
    """Megabytes that the edits add, with all of them still there to undo."""
    typist = Typist(workspace, sheet)
    typist.edit(cell)
    before = megabytes(None, "VmRSS")
    for _ in range(EDITS):
        typist.press(cell)
    grown = megabytes(None, "VmRSS") - before
    assert workspace.main.histories.activeStack().count() > EDITS
    return grown


def noisy_portrait(path: Path) -> str:
    """Noise with transparency, which is the largest that a portrait gets."""
    pixels = random.Random(0).randbytes(512 * 512 * 4)
    QImage(pixels, 512, 512, QImage.Format.Format_ARGB32).save(str(path))
    return encode_image(path)


def figures() -> Iterator[Figure]:
    with running() as (workspace, folder):
        sheets = {title: long_sheet(key, ROWS) for key, title in registry.titles().items()}
        cells = {game: telling_cells(sheet) for game, sheet in sheets.items()}

        # First, and with no sheet closed, while the process has no freed memory to use again.
        portrait = noisy_portrait(folder / "portrait.png")
        grown = {
            game: growth(workspace, paths.change(sheet, portrait=portrait), cells[game][0])
            for game, sheet in sheets.items()
        }
        close_all(workspace)
        detail = "; ".join(f"{game} {size:.1f}" for game, size in grown.items())
        yield Figure(f"MB added by {EDITS:,} edits", max(grown.values()), 50, detail)

        slowest = {}
        for game, sheet in sheets.items():
            costs = (edit_and_allowance(workspace, sheet, cell) for cell in cells[game])
            slowest[game] = max(costs, key=lambda pair: pair[0] / pair[1])
        yield worst(f"An edit on {ROWS} rows, against 16 ms or two repaints", 1, slowest)

        moves = {game: move_on_play(workspace, sheet) for game, sheet in sheets.items()}
        detail = "; ".join(f"{game} {cost:.1f}" for game, cost in moves.items())
        yield Figure(f"Ms for a move on Play, {ROWS} rows", max(moves.values()), 100, detail)

        opens, edits = {}, {}
        for game, sheet in sheets.items():
            both = (long_sheet(sheet.system, 10 * ROWS), sheet)
            files = (folder / "long.tabard", folder / "short.tabard")
            for each, file in zip(both, files, strict=True):
                documents.save(each, file)
            opens[game] = medians(5, *(partial(opening, workspace, file) for file in files))
            typists = [Typist(workspace, each) for each in both]
            edits[game] = medians(9, *(partial(each.edit, cells[game][0]) for each in typists))
            close_all(workspace)
        yield worst("Ten times the rows: opening", TENFOLD_AIM, opens)
        yield worst("Ten times the rows: an edit", TENFOLD_AIM, edits)
