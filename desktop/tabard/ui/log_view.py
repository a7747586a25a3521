"""A log of events, each with its arithmetic."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QAbstractListModel, QObject, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tabard.rules.events import Event, Tone
from tabard.ui import qt, theme

_WRAP = Qt.TextFlag.TextWordWrap
_MARGIN = 10


class LogModel(QAbstractListModel):
    def __init__(self, events: Sequence[Event] = (), parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.events = list(events)

    def rowCount(self, parent: qt.Index = qt.NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.events)

    def data(self, index: qt.Index, role: int = qt.DISPLAY) -> Any:
        if index.isValid() and role in (qt.DISPLAY, qt.ACCESSIBLE):
            event = self.events[index.row()]
            return f"{event.text}\n{event.arithmetic}".strip()
        return None

    def replace_tail(self, kept: int, events: Sequence[Event]) -> None:
        """Keep the first `kept` events, and follow them with `events`."""
        if kept < len(self.events):
            self.beginRemoveRows(qt.NO_PARENT, kept, len(self.events) - 1)
            del self.events[kept:]
            self.endRemoveRows()
        if events:
            self.beginInsertRows(qt.NO_PARENT, kept, kept + len(events) - 1)
            self.events += events
            self.endInsertRows()


class _EventDelegate(QStyledItemDelegate):
    def __init__(self, view: "LogView") -> None:
        super().__init__(view)
        self._view = view
        # The view asks for every row's size whenever one is added.
        self._sizes: dict[int, tuple[Event, QSize]] = {}

    def forget_sizes(self) -> None:
        self._sizes.clear()

    def _lines(self, event: Event) -> list[tuple[str, QFont, int]]:
        font, width = self._view.font(), self._view.viewport().width() - 2 * _MARGIN
        main = qt.scaled(font, 1, bold=event.tone is Tone.HEADING)
        return [
            (text, face, QFontMetrics(face).boundingRect(0, 0, width, 0, _WRAP, text).height())
            for text, face in ((event.text, main), (event.arithmetic, qt.scaled(font, 0.88)))
            if text
        ]

    def sizeHint(self, option: QStyleOptionViewItem, index: qt.Index) -> QSize:
        event = self._view.log.events[index.row()]
        known = self._sizes.get(index.row())
        if known is None or known[0] is not event:
            padding = 14 if event.tone is Tone.HEADING else 6
            height = padding + sum(height for _, _, height in self._lines(event))
            known = self._sizes[index.row()] = (event, QSize(1, height))
        return known[1]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: qt.Index) -> None:
        event, colors = self._view.log.events[index.row()], theme.colors(self._view)
        rect = option.rect
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(rect, theme.mixed(colors.paper, colors.focus, 0.15))
        top = rect.top() + 3
        if event.tone is Tone.HEADING:
            top += 7
            painter.fillRect(
                rect.left() + _MARGIN, rect.bottom(), rect.width() - 2 * _MARGIN, 1, colors.line
            )
        elif (stripe := _stripe(event.tone, colors)) is not None:
            painter.fillRect(rect.left() + 2, top, 3, rect.height() - 6, stripe)
        for (text, font, height), color in zip(
            self._lines(event), (colors.text, colors.muted), strict=False
        ):
            painter.setFont(font)
            painter.setPen(color)
            painter.drawText(
                QRect(rect.left() + _MARGIN, top, rect.width() - 2 * _MARGIN, height), _WRAP, text
            )
            top += height
        painter.restore()


def _stripe(tone: Tone, colors: theme.Colors) -> QColor | None:
    return {
        Tone.SUCCESS: colors.good,
        Tone.FAILURE: colors.line,
        Tone.HARM: colors.bad,
        Tone.RULING: colors.focus,
        Tone.PROMPT: colors.warning,
    }.get(tone)


class LogView(QListView):
    def __init__(self, log: LogModel) -> None:
        super().__init__()
        self.log = log
        self._delegate = _EventDelegate(self)
        self.setAccessibleName("Log")
        self.setModel(log)
        self.setItemDelegate(self._delegate)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().rangeChanged.connect(self._show_the_latest)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._delegate.forget_sizes()
        super().resizeEvent(event)

    def _show_the_latest(self) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
