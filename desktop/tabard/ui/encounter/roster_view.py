"""The list of fighters, with health bars that take typed damage."""

from collections.abc import Iterable

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QStyledItemDelegate, QTableView

from tabard.ui.encounter.roster_delegate import LineDelegate, health_of, sight_of
from tabard.ui.encounter.roster_model import Line, RosterModel
from tabard.ui.toolkit import qt

_Selection = QItemSelectionModel.SelectionFlag


class RosterView(QTableView):
    health_typed = Signal(str)
    chosen_changed = Signal()
    enter_pressed = Signal()
    aimed_at = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.roster = RosterModel(self)
        self.setAccessibleName("Combatants")
        self.setProperty("role", "list")
        self.setModel(self.roster)
        self._delegate = LineDelegate(self, self.roster)
        self._delegate.health_typed.connect(self.health_typed)
        self._heights: dict[Line, int] = {}
        self.setItemDelegate(self._delegate)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.selectionModel().selectionChanged.connect(self.chosen_changed)

    def show_lines(self, lines: list[Line]) -> None:
        self.roster.show_lines(lines)
        self._fit_rows()

    def _fit_rows(self) -> None:
        """Only the lines that changed are measured again."""
        known, measure = self._heights, self._delegate.height_for
        self._heights = {line: known.get(line) or measure(line) for line in self.roster.lines}
        for row, height in enumerate(self._heights.values()):
            self.setRowHeight(row, height)

    def chosen(self) -> list[int]:
        """The ids of the selected fighters, from the top."""
        rows = sorted(index.row() for index in self.selectionModel().selectedRows())
        return [self.roster.lines[row].id for row in rows]

    def choose(self, ids: Iterable[int]) -> None:
        wanted, selection = set(ids), QItemSelection()
        indexes = [
            self.roster.index(row)
            for row, line in enumerate(self.roster.lines)
            if line.id in wanted
        ]
        for index in indexes:
            selection.select(index, index)
        self.selectionModel().setCurrentIndex(
            indexes[0] if indexes else QModelIndex(), _Selection.NoUpdate
        )
        self.selectionModel().select(selection, _Selection.ClearAndSelect | _Selection.Rows)

    def finish_typing(self) -> None:
        """Apply what is typed on a health bar now, while the same fighters are still chosen."""
        editor = self.indexWidget(self.currentIndex())
        if isinstance(editor, QLineEdit) and editor.text():
            self.commitData(editor)
            self.closeEditor(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def show_targets(self, ids: frozenset[int]) -> None:
        if ids != self._delegate.targets:
            self._delegate.targets = ids
            self.viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self.indexAt(point)
        row, is_left = self.visualRect(index), event.button() == Qt.MouseButton.LeftButton
        if is_left and index.isValid() and sight_of(row).contains(point):
            self.aimed_at.emit(self.roster.lines[index.row()].id)
        elif is_left and self.selectionModel().isSelected(index) and health_of(row).contains(point):
            self.selectionModel().setCurrentIndex(index, _Selection.NoUpdate)
            self.edit(index)
        else:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """No drag selects, or a click on a sight that slips would change who is chosen."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex()
        if self.state() == QTableView.State.EditingState or not index.isValid():
            super().keyPressEvent(event)
        elif event.key() in qt.ENTER_KEYS:
            self.enter_pressed.emit()
        elif event.text() and event.text() in "-−+=0123456789":
            self.edit(index)
            if isinstance(editor := self.indexWidget(index), QLineEdit):
                editor.insert(event.text())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.setColumnWidth(0, self.viewport().width())
        if event.size().width() != event.oldSize().width():
            self._heights.clear()
            self._fit_rows()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.model():
            self._delegate.follow_the_font()
            self._heights.clear()
            self._fit_rows()
