"""The list of fighters, with health bars that take typed damage."""

from collections.abc import Iterable

from PySide6.QtCore import (
    QAbstractItemModel,
    QItemSelection,
    QItemSelectionModel,
    QModelIndex,
    QRect,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFontMetrics, QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from tabard.ui import qt, theme
from tabard.ui.encounter.roster_model import HEALTH, NAME, Line, RosterModel

_SIDE_COLORS = ("#2f6fb5", "#b5442f", "#3d8a4f", "#8a55b0", "#b58a2f", "#2f8f94")
_SHARES = (0.42, 0.26, 0.32)
_Selection = QItemSelectionModel.SelectionFlag


def health_color(share: float, colors: theme.Colors) -> QColor:
    return colors.good if share >= 0.5 else colors.warning if share >= 0.25 else colors.bad


class _LineDelegate(QStyledItemDelegate):
    def __init__(self, view: "RosterView") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: qt.Index) -> None:
        line, rect = self._view.roster.lines[index.row()], option.rect
        colors = theme.colors(self._view, _SIDE_COLORS[line.side_number % len(_SIDE_COLORS)])
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(
                rect,
                theme.mixed(colors.paper, colors.focus, 0.2 if self._view.hasFocus() else 0.12),
            )
        painter.fillRect(
            rect.left(), rect.bottom(), rect.width(), 1, theme.mixed(colors.paper, colors.line, 0.6)
        )
        if index.column() == NAME:
            self._paint_name(painter, rect, line, colors)
        elif index.column() == HEALTH:
            self._paint_health(painter, rect, line, colors)
        else:
            self._paint_round(painter, rect, line, colors)
        painter.restore()

    def _paint_name(self, painter: QPainter, rect: QRect, line: Line, colors: theme.Colors) -> None:
        font, (upper, lower) = self._view.font(), _halves(rect.adjusted(18, 0, 0, 0))
        painter.fillRect(rect.left(), rect.top(), 4, rect.height() - 1, colors.accent)
        marker = QRect(rect.left() + 5, upper.top(), 18, upper.height())
        mark = "▶" if line.acting else "✓" if line.has_acted and not line.status else ""
        theme.draw_text(
            painter,
            marker,
            mark,
            qt.scaled(font, 0.85),
            colors.focus if line.acting else colors.muted,
            qt.CENTER,
        )
        theme.draw_text(
            painter,
            upper,
            line.name,
            qt.scaled(font, 1, bold=True),
            colors.muted if line.status else colors.text,
        )
        theme.draw_text(painter, lower, line.remarks, qt.scaled(font, 0.84), colors.muted)

    def _paint_health(
        self, painter: QPainter, rect: QRect, line: Line, colors: theme.Colors
    ) -> None:
        upper, lower = _halves(rect)
        text = " · ".join(filter(None, (line.status, line.health.text)))
        theme.draw_text(
            painter,
            upper,
            text,
            qt.scaled(self._view.font(), 0.9),
            colors.muted if line.status else colors.text,
        )
        share = line.health.share_left
        color = colors.muted if line.status else health_color(share, colors)
        theme.draw_bar(
            painter,
            QRect(lower.left(), lower.top() + 4, lower.width(), 8),
            share,
            color,
            colors.line,
        )

    def _paint_round(
        self, painter: QPainter, rect: QRect, line: Line, colors: theme.Colors
    ) -> None:
        upper, lower = _halves(rect)
        small = qt.scaled(self._view.font(), 0.84)
        ink = colors.muted if line.has_acted else colors.text
        if not line.conditions:
            painter.setFont(qt.scaled(self._view.font(), 0.9))
            painter.setPen(ink)
            fitting = painter.fontMetrics().elidedText(
                line.plan, Qt.TextElideMode.ElideRight, int(upper.width() * 1.7)
            )
            painter.drawText(upper.united(lower), qt.LEFT | Qt.TextFlag.TextWordWrap, fitting)
            return
        theme.draw_text(painter, upper, line.plan, qt.scaled(self._view.font(), 0.9), ink)
        for name in line.conditions:
            chip = QRect(lower.topLeft(), lower.size())
            chip.setWidth(min(lower.width(), QFontMetrics(small).horizontalAdvance(name) + 12))
            if chip.width() > 12:
                theme.draw_box(
                    painter, chip, theme.mixed(colors.paper, colors.warning, 0.22), radius=7
                )
                theme.draw_text(painter, chip, name, small, colors.text, qt.CENTER)
            lower.setLeft(chip.right() + 4)

    def createEditor(
        self, parent: QWidget, option: QStyleOptionViewItem, index: qt.Index
    ) -> QWidget:
        editor = qt.named(QLineEdit(parent), "Damage, healing or a new value")
        editor.setPlaceholderText("-7, +7 or 7")
        return editor

    def setEditorData(self, editor: QWidget, index: qt.Index) -> None:
        """The editor starts empty: what is typed is a change, not the present value."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: qt.Index) -> None:
        assert isinstance(editor, QLineEdit)
        if text := editor.text().strip():
            editor.clear()  # Enter and the loss of focus after it would each commit.
            self._view.health_typed.emit(text)


def _halves(rect: QRect) -> tuple[QRect, QRect]:
    half = rect.height() // 2
    return rect.adjusted(6, 3, -6, -half), rect.adjusted(6, half, -6, -4)


class RosterView(QTableView):
    health_typed = Signal(str)
    chosen_changed = Signal()
    enter_pressed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.roster = RosterModel(self)
        self.setAccessibleName("Combatants")
        self.setProperty("role", "list")
        self.setModel(self.roster)
        self.setItemDelegate(_LineDelegate(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setEditTriggers(
            QTableView.EditTrigger.SelectedClicked | QTableView.EditTrigger.DoubleClicked
        )
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() * 2 + 10)
        self.selectionModel().selectionChanged.connect(self.chosen_changed)

    def chosen(self) -> list[int]:
        """The ids of the selected fighters, from the top."""
        rows = sorted(index.row() for index in self.selectionModel().selectedRows())
        return [self.roster.lines[row].id for row in rows]

    def choose(self, ids: Iterable[int]) -> None:
        wanted, selection = set(ids), QItemSelection()
        indexes = [
            self.roster.index(row, NAME)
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

    def keyPressEvent(self, event: QKeyEvent) -> None:
        index = self.currentIndex().siblingAtColumn(HEALTH)
        if self.state() == QTableView.State.EditingState or not index.isValid():
            super().keyPressEvent(event)
        elif event.key() in qt.ENTER_KEYS:
            self.enter_pressed.emit()
        elif event.text() and event.text() in "-−+=0123456789":
            self.selectionModel().setCurrentIndex(index, _Selection.NoUpdate)
            self.edit(index)
            if isinstance(editor := self.indexWidget(index), QLineEdit):
                editor.insert(event.text())
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        for column, share in enumerate(_SHARES):
            self.setColumnWidth(column, int(self.viewport().width() * share))
