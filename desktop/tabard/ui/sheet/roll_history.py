"""The rolls of an evening, each large and with its arithmetic, and the odds of the next."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QStyleOptionViewItem

from tabard.rules.play.checks import Outlook
from tabard.rules.play.events import Event, Tone
from tabard.ui.toolkit import qt, theme
from tabard.ui.toolkit.drawing import draw_box, draw_lines, draw_text
from tabard.ui.widgets.log_view import Row, RowDelegate

_WRAP = Qt.TextFlag.TextWordWrap
_MARGIN = 8
_TOTAL_LINES = 3.4


def _headline(event: Event) -> str:
    """The total stands beside it, and whose sheet it is goes without saying."""
    purpose = str(event.facts.get("purpose", ""))
    purpose = purpose[:1].upper() + purpose[1:]
    return purpose if event.success is None else f"{purpose}: {event.facts.get('result')}"


class RollDelegate(RowDelegate):
    def height_of(self, row: Row) -> int:
        event = self._view.log.events[row.start]
        if event.tone is Tone.HEADING:
            return round(1.4 * self._view.fontMetrics().height())
        if not event.throws:
            return super().height_of(row)
        text = sum(height for _, _, height in self._beside_total(event))
        return max(text, round(2.3 * self._view.fontMetrics().height())) + 10

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: qt.Index) -> None:
        event, colors = self._view.log.events[index.row()], theme.colors(self._view)
        if event.tone is Tone.HEADING:
            self._paint_heading(painter, option.rect, event)
            return
        if not event.throws:
            super().paint(painter, option, index)
            return
        color = {Tone.SUCCESS: colors.good, Tone.FAILURE: colors.bad}.get(event.tone, colors.text)
        line, total = self._view.fontMetrics().height(), str(event.throws[0].total)
        box = QRect(_MARGIN, option.rect.top() + 5, self._indent() - 2 * _MARGIN, round(2.3 * line))
        painter.save()
        draw_box(painter, box, theme.mixed(colors.paper, color, 0.12))
        font = qt.scaled(self._view.font(), 1.9 if len(total) < 3 else 1.2, bold=True)
        draw_text(painter, box, total, font, color, qt.CENTER)
        top, inks = box.top(), (color, colors.muted)
        for (text, face, height), ink in zip(self._beside_total(event), inks, strict=True):
            painter.setFont(face)
            painter.setPen(ink)
            painter.drawText(QRect(self._indent(), top, self._room(), height), _WRAP, text)
            top += height
        painter.restore()

    def _paint_heading(self, painter: QPainter, rect: QRect, event: Event) -> None:
        colors, font = theme.colors(self._view), qt.scaled(self._view.font(), 0.84)
        rect = rect.adjusted(_MARGIN, 4, -_MARGIN, 0)
        painter.fillRect(rect.left(), rect.top(), rect.width(), 1, colors.line)
        draw_text(painter, rect.adjusted(0, 3, 0, 0), event.text, font, colors.muted)

    def _indent(self) -> int:
        return round(_TOTAL_LINES * self._view.fontMetrics().height()) + _MARGIN

    def _room(self) -> int:
        return self._view.viewport().width() - self._indent() - 2

    def _beside_total(self, event: Event) -> list[tuple[str, QFont, int]]:
        font, room = self._view.font(), QRect(0, 0, self._room(), 0)
        texts = (
            (_headline(event), qt.scaled(font, 1, bold=True)),
            (event.arithmetic, qt.scaled(font, 0.88)),
        )
        return [
            (text, face, QFontMetrics(face).boundingRect(room, _WRAP, text).height())
            for text, face in texts
        ]


class OddsView(QFrame):
    """Of one height whatever it shows, so that nothing moves as the pointer passes over rolls."""

    def __init__(self, accent: str) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.setAccessibleName("Odds")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._accent = accent
        self.title, self.refusal = "", ""
        self.outlooks: Sequence[Outlook] = ()

    def sizeHint(self) -> QSize:
        return QSize(0, round(10 * self.fontMetrics().height()))

    def show_odds(self, title: str, outlooks: Sequence[Outlook] = (), refusal: str = "") -> None:
        self.title, self.outlooks, self.refusal = title, outlooks, refusal
        figures = (" ".join(outlook) for outlook in outlooks)
        self.setAccessibleDescription(". ".join(filter(None, (title, refusal, *figures))))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        painter, colors = QPainter(self), theme.colors(self, self._accent)
        line, font = self.fontMetrics().height(), self.font()
        bold, small = qt.scaled(font, 1, bold=True), qt.scaled(font, 0.84)
        whole = self.rect().adjusted(10, 6, -10, -5)
        row = QRect(whole.left(), whole.top(), whole.width(), line + 2)
        draw_text(painter, row, self.title, bold, colors.text)
        foot = QRect(whole.left(), whole.bottom() - line, whole.width(), line)
        hint = qt.native("Shift+click or Shift+Enter for modifiers")
        draw_text(painter, foot, hint, small, colors.muted)
        fitting = max(1, (foot.top() - row.bottom()) // row.height())
        for outlook in self.outlooks[:fitting]:
            row.translate(0, row.height())
            label = min(self.fontMetrics().horizontalAdvance(outlook.label) + 8, row.width() // 3)
            width = min(QFontMetrics(bold).horizontalAdvance(outlook.text), row.width() - label)
            figure = row.adjusted(row.width() - width - 2, 0, 0, 0)
            draw_text(painter, figure, outlook.text, bold, colors.accent, qt.RIGHT)
            draw_text(painter, row.adjusted(0, 0, -width - 6, 0), outlook.label, font, colors.text)
        rest = QRect(whole.left(), row.bottom() + 2, whole.width(), foot.top() - row.bottom() - 2)
        if self.refusal:
            draw_lines(painter, rest, self.refusal, font, colors.bad)
        elif not self.title:
            draw_lines(painter, whole, "Point at a roll to see its odds.", font, colors.muted)
        elif rest.height() >= line:
            rest.setHeight(min(rest.height(), 2 * line))
            detail = next((it.detail for it in self.outlooks if it.detail), "")
            draw_lines(painter, rest, detail, small, colors.muted)
