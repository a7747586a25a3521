"""A window for a second screen. It is given only what `seen_by_players` lets through."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from tabard.rules.fights.players_view import Seen
from tabard.ui import qt, theme
from tabard.ui.empty_hint import EmptyHint
from tabard.ui.encounter.roster_view import health_color


class SeenModel(QAbstractListModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: list[Seen] = []

    def show_rows(self, rows: list[Seen]) -> None:
        if rows != self.rows:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()

    def rowCount(self, parent: qt.Index = qt.NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def data(self, index: qt.Index, role: int = qt.DISPLAY) -> Any:
        if not index.isValid() or role != qt.DISPLAY:
            return None
        seen = self.rows[index.row()]
        return ", ".join([seen.name, seen.health, *seen.conditions, *["acting"] * seen.acting])


class _SeenDelegate(QStyledItemDelegate):
    def __init__(self, window: "PlayersWindow") -> None:
        super().__init__(window)
        self._window = window

    def sizeHint(self, option: QStyleOptionViewItem, index: qt.Index) -> QSize:
        return QSize(1, option.fontMetrics.height() * 4)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: qt.Index) -> None:
        seen, colors = self._window.seen.rows[index.row()], theme.colors(self._window)
        rect = option.rect.adjusted(4, 3, -4, -3)
        painter.save()
        if seen.acting:
            theme.draw_box(
                painter, rect, theme.mixed(colors.paper, colors.focus, 0.2), colors.focus, 2
            )
        split, half = rect.width() * 2 // 3, rect.height() * 3 // 5
        name = QRect(rect.left() + 12, rect.top() + 2, split - 20, half)
        under = QRect(name.left(), rect.top() + half - 2, name.width(), rect.height() - half)
        ink = colors.text if seen.quarters else colors.muted
        theme.draw_text(painter, name, seen.name, qt.scaled(option.font, 1.7, bold=True), ink)
        detail = " · ".join([seen.side, *seen.conditions])
        theme.draw_text(
            painter,
            under,
            detail,
            qt.scaled(option.font, 1.15),
            colors.warning if seen.conditions else colors.muted,
        )
        words = QRect(rect.left() + split, name.top(), rect.width() - split - 12, half)
        theme.draw_text(painter, words, seen.health, qt.scaled(option.font, 1.3), ink)
        bar = QRect(words.left(), under.top() + 4, words.width(), 10)
        theme.draw_bar(
            painter,
            bar,
            seen.quarters / 4,
            health_color((seen.quarters - 1) / 4, colors),
            colors.line,
        )
        painter.restore()


class PlayersWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Tabard")
        self.round = qt.label(role="title")
        self.seen = SeenModel(self)
        self._view = qt.named(QListView(), "Order of turns")
        self._view.setModel(self.seen)
        self._view.setItemDelegate(_SeenDelegate(self))
        EmptyHint(self._view, "The order of turns will show here once the fight begins.")
        self._view.setUniformItemSizes(True)
        self._view.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.setLayout(qt.column(self.round, self._view, margin=16))
        self.addAction(qt.action(self, "Full screen", self._toggle_full_screen, "F11"))
        qt.resize_within_screen(self, 640, 720)

    def show_seen(self, round_number: int, rows: list[Seen]) -> None:
        self.round.setText(f"Round {round_number}" if round_number else "Get ready")
        self.seen.show_rows(rows)
        for row, seen in enumerate(rows):
            if seen.acting:
                self._view.scrollTo(self.seen.index(row))

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
