"""A window for a second screen. It is given only what the players may know."""

import math
from typing import Any

from PySide6.QtCore import QAbstractListModel, QRect, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QListView,
    QSizePolicy,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from tabard.rules.fights.ground.sketch import Sketch
from tabard.rules.fights.table.players_view import Seen
from tabard.ui.encounter.battlefield.view import SketchView
from tabard.ui.toolkit import qt, theme
from tabard.ui.toolkit.drawing import draw_bar, draw_box, draw_text
from tabard.ui.widgets.empty_hint import EmptyHint

# A row's height and width, in lines of ordinary text.
_LEAST_LINES, _USUAL_LINES, _MOST_LINES = 2, 4, 10
_TWO_LINES_FROM = 3
_USUAL_WIDTH = 28
_FULL_COLUMN = 6
_USUAL_SIZE = QSize(800, 600)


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
        parts = [seen.name, seen.numbers or seen.health, *seen.conditions]
        if seen.acting:
            parts.append("acting")
        return ", ".join(parts)


class _SeenDelegate(QStyledItemDelegate):
    def __init__(self, view: QListView, seen: SeenModel) -> None:
        super().__init__(view)
        self._view, self._seen = view, seen

    def sizeHint(self, option: QStyleOptionViewItem, index: qt.Index) -> QSize:
        """The rows share the window, so that they all show and are large on a large screen."""
        line = option.fontMetrics.height()
        room, count = self._view.maximumViewportSize(), len(self._seen.rows)
        # A column is at least two thirds as wide as it is high.
        most = max(1, 3 * room.width() // (2 * max(1, room.height())))
        columns = min(most, math.ceil(count / _FULL_COLUMN))
        height = room.height() - self._view.horizontalScrollBar().sizeHint().height()
        share = height // math.ceil(count / columns)
        if columns == 1 and share < _USUAL_LINES * line:
            # In a crowd, the party's rows take two shares and keep their second line.
            share = (
                height // sum(map(_shares, self._seen.rows)) * _shares(self._seen.rows[index.row()])
            )
        share = min(max(share, _LEAST_LINES * line), _MOST_LINES * line)
        return QSize((room.width() - 1) // columns, share)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: qt.Index) -> None:
        seen, colors = self._seen.rows[index.row()], theme.colors(self._view)
        rect = option.rect.adjusted(4, 2, -4, -2)
        lines = option.rect.height() / option.fontMetrics.height()
        is_one_line = lines < _TWO_LINES_FROM and not seen.numbers
        zoom = lines / (_TWO_LINES_FROM if is_one_line else _USUAL_LINES)
        # In a narrow window, larger letters would only cut the names short.
        zoom = min(zoom, max(1, rect.width() / option.fontMetrics.height() / _USUAL_WIDTH))
        font = qt.scaled(option.font, zoom)
        painter.save()
        if seen.acting:
            draw_box(painter, rect, theme.mixed(colors.paper, colors.focus, 0.2), colors.focus, 2)
        else:
            edge = colors.focus if seen.is_next else None
            draw_box(painter, rect, theme.mixed(colors.paper, colors.line, 0.25), edge)
        (_draw_one_line if is_one_line else _draw_two_lines)(painter, rect, seen, font, colors)
        painter.restore()


def _shares(seen: Seen) -> int:
    return 2 if seen.numbers else 1


def _draw_one_line(
    painter: QPainter, rect: QRect, seen: Seen, font: QFont, colors: theme.Colors
) -> None:
    split, ink = rect.width() * 3 // 5, colors.text if seen.quarters else colors.muted
    name = QRect(rect.left() + 12, rect.top(), split - 20, rect.height())
    draw_text(painter, name, " · ".join([seen.name, *seen.conditions]), qt.scaled(font, 1.7), ink)
    draw_text(painter, rect.adjusted(split, 0, -12, 0), seen.health, qt.scaled(font, 1.7), ink)


def _draw_two_lines(
    painter: QPainter, rect: QRect, seen: Seen, font: QFont, colors: theme.Colors
) -> None:
    split, half = rect.width() * 3 // 5, rect.height() * 3 // 5
    name = QRect(rect.left() + 12, rect.top() + 2, split - 20, half)
    under = QRect(name.left(), rect.top() + half * 9 // 10, name.width(), rect.height() - half)
    ink = colors.text if seen.quarters else colors.muted
    draw_text(painter, name, seen.name, qt.scaled(font, 1.7, bold=True), ink)
    health, _, others = seen.numbers.partition(" · ")
    detail = " · ".join([*seen.conditions, others or seen.side])
    faint = colors.warning if seen.conditions else colors.muted
    draw_text(painter, under, detail, qt.scaled(font, 1.3), faint)
    words = QRect(rect.left() + split, name.top(), rect.width() - split - 12, half)
    draw_text(painter, words, health or seen.health, qt.scaled(font, 1.5), ink)
    bar = QRect(words.left(), under.top() + half // 6, words.width(), half // 4)
    color = theme.health_color((seen.quarters - 1) / 4, colors)
    draw_bar(painter, bar, seen.quarters / 4, color, colors.line)


class PlayersWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Players’ window – Tabard")
        self.round, self.next = qt.label(role="muted"), qt.label(role="muted")
        self.now, self.last = qt.label(), qt.label(role="sentence", wrap=True)
        self.now.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.last.hide()
        self.seen = SeenModel(self)
        self._view = qt.named(QListView(), "Order of turns")
        self._view.setModel(self.seen)
        self._view.setItemDelegate(_SeenDelegate(self._view, self.seen))
        EmptyHint(self._view, "The order of turns will show here once the fight begins.")
        self._view.setWrapping(True)
        self._view.setResizeMode(QListView.ResizeMode.Adjust)
        self._view.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.ground = SketchView()
        self.ground.hide()
        body = qt.row(self.ground, self._view, spacing=12)
        body.setStretch(0, 3)
        body.setStretch(1, 2)
        heading = qt.column(qt.row(self.round, None, self.next), self.now, spacing=0)
        whole = qt.column(heading, self.last, body, margin=16, spacing=10)
        whole.setStretchFactor(body, 1)
        self.setLayout(whole)
        self.addAction(qt.action(self, "Full screen", self._toggle_full_screen, "F11"))
        qt.resize_within_screen(self, 640, 720)

    def show_seen(self, round_number: int, rows: list[Seen], last_action: str) -> None:
        title = f"Round {round_number}" if round_number else "Get ready"
        now = next((it.name for it in rows if it.acting), "")
        self.round.setText(title if now else "")
        self.now.setText(now or title)
        self.next.setText(next((f"Next: {it.name}" for it in rows if it.is_next), ""))
        qt.show_text(self.last, last_action)
        self.seen.show_rows(rows)
        for row, seen in enumerate(rows):
            if seen.acting:
                self._view.scrollTo(self.seen.index(row))

    def show_ground(self, sketch: Sketch | None) -> None:
        if sketch and self.ground.isHidden() and not self.isVisible():
            qt.resize_within_screen(self, 1200, 720)
        self.ground.setVisible(sketch is not None)
        self.ground.show_sketch(sketch or Sketch())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The letters grow with the window, to be read from across a room."""
        super().resizeEvent(event)
        zoom = max(1, min(self.width() / _USUAL_SIZE.width(), self.height() / _USUAL_SIZE.height()))
        for label, size in ((self.round, 1.6), (self.next, 1.6), (self.now, 3), (self.last, 1.6)):
            label.setFont(qt.scaled(self.font(), size * zoom, bold=label is self.now))
        self.ground.magnify(zoom)

    def _toggle_full_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)
