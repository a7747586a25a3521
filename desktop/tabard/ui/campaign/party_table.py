"""The party as it stands: a row for each member, of which some can be selected."""

from collections.abc import Iterable
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from tabard.rules.campaigns.standing import Standing
from tabard.ui.toolkit import qt, theme
from tabard.ui.toolkit.drawing import draw_bar, draw_lines, draw_text

_COLUMNS = {
    "Character": 16,
    "Health": 12,
    "Conditions": 12,
    "Spells and resources left": 18,
    "Pace and load": 11,
    "Money": 10,
    "Experience": 9,
    "Rolled in secret": 15,
}
_NAME, _HEALTH, _CONDITIONS, _RESOURCES, _PACE, _MONEY, _EXPERIENCE, _SECRET = range(len(_COLUMNS))
_ROW_LINES = 2.7
_MOST_ROWS = 6


def _unbroken(parts: Iterable[str], between: str) -> str:
    return between.join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in parts)


def _texts(line: Standing, column: int) -> tuple[str, str]:
    """A cell's text, and any smaller one under it."""
    figures = line.figures
    secret = (f"{name} {value}" for name, value in figures.secret)
    return (
        (line.name, line.subtitle),
        (line.health.text, line.status),
        (" · ".join(line.conditions), ""),
        (" · ".join(line.resources), ""),
        (figures.pace, figures.load),
        (_unbroken(line.money.split(", "), ", "), ""),
        (figures.experience, figures.next_rank),
        (_unbroken(secret, " · "), ""),
    )[column]


class PartyModel(QAbstractTableModel):
    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.lines: list[Standing] = []

    def show_lines(self, lines: list[Standing]) -> None:
        """While the members stay the same, so does the selection."""
        if [it.member for it in lines] != [it.member for it in self.lines]:
            self.beginResetModel()
            self.lines = lines
            self.endResetModel()
        elif lines != self.lines:
            self.lines = lines
            self.dataChanged.emit(self.index(0, 0), self.index(len(lines) - 1, len(_COLUMNS) - 1))

    def rowCount(self, parent: qt.Index = qt.NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: qt.Index = qt.NO_PARENT) -> int:
        return 0 if parent.isValid() else len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = qt.DISPLAY) -> Any:
        is_a_title = orientation == Qt.Orientation.Horizontal and role == qt.DISPLAY
        return list(_COLUMNS)[section] if is_a_title else None

    def data(self, index: qt.Index, role: int = qt.DISPLAY) -> Any:
        if not index.isValid() or role not in (qt.DISPLAY, qt.TOOLTIP):
            return None
        text = ", ".join(filter(None, _texts(self.lines[index.row()], index.column())))
        return text if role == qt.DISPLAY else qt.tip(text)


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: "PartyTable") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: qt.Index) -> None:
        line, column = self._view.party.lines[index.row()], index.column()
        colors, font, rect = theme.colors(self._view), self._view.font(), option.rect
        small, bold = qt.scaled(font, 0.88), qt.scaled(font, 1, bold=True)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, theme.mixed(colors.paper, colors.focus, 0.16))
        if (
            column == _NAME
            and self._view.hasFocus()
            and self._view.currentIndex().row() == index.row()
        ):
            painter.fillRect(rect.left(), rect.top(), 3, rect.height(), colors.focus)
        rule = theme.mixed(colors.paper, colors.line, 0.6)
        painter.fillRect(rect.left(), rect.top(), rect.width(), 1, rule)
        (text, under), inner = _texts(line, column), rect.adjusted(7, 4, -7, -3)
        upper = inner.adjusted(0, 0, 0, -inner.height() // 2)
        lower = inner.adjusted(0, inner.height() // 2, 0, 0)
        if column == _HEALTH:
            share = line.health.share_left
            draw_text(painter, upper, text, bold, colors.text)
            if under:
                draw_text(painter, lower, under, bold, colors.bad)
            else:
                bar = QRect(lower.left(), lower.top() + 4, lower.width(), 7)
                draw_bar(painter, bar, share, theme.health_color(share, colors), colors.line)
        elif under:
            draw_text(painter, upper, text, bold if column == _NAME else font, colors.text)
            draw_text(painter, lower, under, small, colors.muted)
        else:
            ink = colors.warning if column == _CONDITIONS else colors.text
            is_a_list = column in (_CONDITIONS, _RESOURCES, _SECRET)
            draw_lines(painter, inner, text, small if is_a_list else font, ink)
        painter.restore()


class PartyTable(QTableView):
    member_opened = Signal(str)
    selection_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.party = PartyModel(self)
        self.setAccessibleName("Party")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.MultiSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self._fit_rows()
        header = self.horizontalHeader()
        header.setProperty("role", "plain")
        header.setDefaultAlignment(qt.LEFT)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionsClickable(False)
        header.setHighlightSections(False)
        self.setItemDelegate(_Delegate(self))
        self.setModel(self.party)
        self.selectionModel().selectionChanged.connect(self.selection_changed)
        self.selectionModel().currentChanged.connect(lambda: self.viewport().update())
        self.party.modelReset.connect(self.selection_changed)
        self.party.modelReset.connect(self.updateGeometry)
        self.doubleClicked.connect(self._open)

    def chosen(self) -> list[Standing]:
        rows = sorted(each.row() for each in self.selectionModel().selectedRows())
        return [self.party.lines[row] for row in rows]

    def sizeHint(self) -> QSize:
        rows = min(_MOST_ROWS, self.party.rowCount()) * self.verticalHeader().defaultSectionSize()
        return QSize(0, self.horizontalHeader().sizeHint().height() + rows)

    def _fit_rows(self) -> None:
        self.verticalHeader().setDefaultSectionSize(round(self.fontMetrics().height() * _ROW_LINES))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit_rows()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        for column, weight in enumerate(_COLUMNS.values()):
            self.setColumnWidth(column, self.viewport().width() * weight // sum(_COLUMNS.values()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.clearSelection()
        elif event.key() in qt.ENTER_KEYS and self.currentIndex().isValid():
            self._open(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _open(self, index: qt.Index) -> None:
        self.member_opened.emit(self.party.lines[index.row()].member)
