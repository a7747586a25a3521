"""A section whose rows can be selected, copied, sorted and filtered."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtWidgets import QLineEdit, QTableView, QWidget

from tabard.rules.documents import editing
from tabard.rules.documents.models import Model
from tabard.rules.documents.paths import Path
from tabard.rules.errors import TabardError
from tabard.rules.layout.pages import Block, Row
from tabard.rules.text import plural
from tabard.ui.blocks import row_clipboard
from tabard.ui.blocks.row_order import RowOrder
from tabard.ui.blocks.sections import GridSection
from tabard.ui.documents.open_document import OpenDocument
from tabard.ui.toolkit import qt

_LONG = 12
_FILTER_LINES = 9
_SELECT = QItemSelectionModel.SelectionFlag.Select | QItemSelectionModel.SelectionFlag.Rows


class TableSection(GridSection):
    def __init__(self, block: Block, opened: OpenDocument, parent: QWidget) -> None:
        self._order = RowOrder()
        self.filter: QLineEdit | None = None
        super().__init__(block, opened, parent)
        self.view.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.view.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.view.horizontalHeader().setSectionsClickable(True)
        self.view.horizontalHeader().sectionClicked.connect(self._sort)
        # An empty table has no view to take the key or the click.
        self._pasting = self._row_action("Paste", "Ctrl+V", self._paste)
        self.add_button.addAction(self._pasting)
        self.addAction(self._pasting)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def _equip_rows(self) -> None:
        super()._equip_rows()
        self._row_action("Copy", "Ctrl+C", self._copy)
        self._row_action("Duplicate", "Ctrl+D", self._duplicate)
        self.view.addAction(self._pasting)  # Again, for its place in the menu.
        self._row_action("Sort by this column", "Ctrl+Shift+Down", self._sort_by_current)
        self._row_action("Filter", "Ctrl+Shift+L", self._start_filtering)

    def show_block(self, block: Block) -> None:
        super().show_block(block)
        if len(block.rows) >= _LONG and block.title:
            self._filter_field()

    def reveal(self, path: Path, *, edit: bool = False) -> bool:
        is_here = any(row.path and row.path == path[: len(row.path)] for row in self.block.rows)
        if self.filter and is_here and self.view.index_of(path) is None:
            self.filter.clear()
        return super().reveal(path, edit=edit)

    def _shown(self, block: Block) -> Block:
        return self._order.arranged(block)

    def _move(self, places: int) -> None:
        if self._order.is_plain:
            super()._move(places)
        else:
            self._opened.refused.emit("Rows cannot be moved while the table is sorted or filtered.")

    def _sort_by_current(self) -> None:
        self._sort(max(0, self.view.currentIndex().column()))

    def _sort(self, column: int) -> None:
        self._order.sort_by(column)
        self.view.cells.mark_sorted(self._order.column, descending=self._order.descending)
        current = self.view.currentIndex()
        path = self.view.cells.block.rows[current.row()].path if current.isValid() else ()
        self._rearrange()
        # Or Delete would remove whichever row has taken its place.
        if path and (moved := self.view.index_of(path)):
            self.view.selectionModel().setCurrentIndex(
                moved.siblingAtColumn(current.column()), QItemSelectionModel.SelectionFlag.NoUpdate
            )

    def _filter_field(self) -> QLineEdit:
        if self.filter is None:
            self.filter = qt.named(QLineEdit(), f"Filter {self.view.accessibleName()}")
            self.filter.setPlaceholderText("Filter")
            self.filter.setProperty("role", "filter")
            self.filter.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
            self.filter.setMaximumWidth(_FILTER_LINES * self.fontMetrics().height())
            self.filter.textChanged.connect(self._filter_rows)
            self.filter.returnPressed.connect(self._leave_filter)
            qt.widget_action(self.filter, "Clear", partial(self._leave_filter, clear=True), "Esc")
            self._bar.insertWidget(self._bar.indexOf(self.add_button), self.filter)
        return self.filter

    def _start_filtering(self) -> None:
        self._filter_field().show()
        self._filter_field().setFocus()

    def _leave_filter(self, *, clear: bool = False) -> None:
        if clear:
            self._filter_field().clear()
        if self.view.isVisible():
            self.view.setFocus(Qt.FocusReason.TabFocusReason)

    def _filter_rows(self, text: str) -> None:
        self._order.filter_by(text)
        self.set_folded(False)
        self._rearrange()

    def _rearrange(self) -> None:
        # Other rows take the places of those that were selected.
        self.view.selectionModel().clearSelection()
        self.show_block(self.block)

    def _copy(self) -> None:
        row_clipboard.copy(self._opened.document, self.view.chosen_rows())

    def _duplicate(self) -> None:
        rows = [row for row in self.view.chosen_rows() if row.path]
        if items := row_clipboard.items_of(self._opened.document, rows):
            self._add("Duplicate", rows[0].path[:-1], items)
        else:
            self._opened.refused.emit("These rows cannot be duplicated.")

    def _paste(self) -> None:
        collection = self.block.collection or _list_of(self.block.rows)
        try:
            if not collection:
                raise TabardError("Rows cannot be pasted into this table.")
            self._add("Paste", collection, row_clipboard.pasted(self._opened.document, collection))
        except TabardError as error:
            self._opened.refused.emit(str(error))

    def _add(self, verb: str, collection: Path, items: Sequence[Model]) -> None:
        before = {row.path for row in self.block.rows}
        document = editing.add_copies(self._opened.document, collection, items)
        self._opened.commit(f"{verb} {plural(len(items), 'row')}", document)
        added = [row.path for row in self.block.rows if row.path not in before]
        if added:
            self.reveal(added[-1])
        # With Ctrl still held, Qt has added to the old selection.
        self.view.selectionModel().clearSelection()
        for index in filter(None, map(self.view.index_of, added)):
            self.view.selectionModel().select(index, _SELECT)


def _list_of(rows: Sequence[Row]) -> Path:
    return next((row.path[:-1] for row in rows if row.path), ())
