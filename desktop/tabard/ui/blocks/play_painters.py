"""How the blocks of the Play page look. What can be rolled is a raised key."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics

from tabard.rules.layout.pages import Style
from tabard.rules.layout.play import Gauge
from tabard.ui.blocks.canvas import Canvas, Painter, fitting
from tabard.ui.toolkit import qt
from tabard.ui.toolkit.drawing import draw_bar, draw_box, draw_text
from tabard.ui.toolkit.theme import health_color, mixed

_BOTTOM_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom


def _draw_key(canvas: Canvas, rect: QRect) -> None:
    colors = canvas.colors
    ground = mixed(colors.paper, colors.accent, 0.22 if canvas.hovered else 0.09)
    edge = mixed(colors.paper, colors.accent, 0.7 if canvas.hovered else 0.25)
    draw_box(canvas.painter, rect, canvas.lit(ground), edge, radius=5)


class GaugePainter(Painter):
    """Health, large, over a bar with its thresholds."""

    lines = 5.4

    def __init__(self, font: QFont) -> None:
        super().__init__(font)
        self.huge = qt.scaled(font, 3.7, bold=True)
        self.large = qt.scaled(font, 1.3)

    def frame(self, rect: QRect) -> QRect:
        return rect

    def paint(self, canvas: Canvas) -> None:
        cell, colors, painter = canvas.cell, canvas.colors, canvas.painter
        gauge: Gauge = cell.value
        rect, color = canvas.rect.adjusted(5, 0, -5, 0), health_color(gauge.share_left, colors)
        if canvas.glow:
            draw_box(painter, canvas.rect, canvas.lit(colors.paper))
        top = QRect(rect.left(), rect.top(), rect.width(), round(3.3 * self.line))
        draw_text(painter, top, cell.text, self.huge, color)
        beside = top.adjusted(QFontMetrics(self.huge).horizontalAdvance(cell.text) + 10, 0, 0, 0)
        upper = beside.adjusted(0, 0, 0, -beside.height() // 2 - 2)
        lower = beside.adjusted(0, upper.height(), 0, -6)
        draw_text(painter, upper, cell.label, self.bold, colors.text, _BOTTOM_LEFT)
        draw_text(painter, lower, f"of {gauge.most}", self.large, colors.muted)
        bar = QRect(rect.left(), top.bottom() + 2, rect.width(), round(0.55 * self.line))
        most = max(1, gauge.most)
        draw_bar(painter, bar, gauge.now / most, color, colors.line)
        for mark in gauge.marks:
            x = bar.left() + round(bar.width() * min(1, max(0, mark / most)))
            painter.fillRect(x - 1, bar.top() - 3, 2, bar.height() + 6, colors.text)
        below = QRect(rect.left(), bar.bottom() + 5, rect.width(), self.line)
        font = fitting(cell.note, below.width(), self.font, self.small)
        draw_text(painter, below, cell.note, font, colors.muted)


class RollsPainter(Painter):
    """A row is a name with a note under it, and then its rolls."""

    lines = 2.5

    def __init__(self, font: QFont) -> None:
        super().__init__(font)
        self.tiny = qt.scaled(font, 0.76)
        self.large = qt.scaled(font, 1.1, bold=True)

    def paint(self, canvas: Canvas) -> None:
        cell, colors, painter = canvas.cell, canvas.colors, canvas.painter
        rect = self.frame(canvas.rect)
        if not canvas.column.is_text:
            self._draw_figure(canvas, cell.label, colors.accent if cell.why else colors.muted)
        elif cell.note:
            rect.adjust(3, 1, 0, -1)
            half = rect.height() // 2
            draw_text(painter, rect.adjusted(0, 0, 0, -half), cell.text, self.bold, colors.text)
            draw_text(painter, rect.adjusted(0, half, 0, 0), cell.note, self.small, colors.muted)
        else:
            draw_text(painter, rect.adjusted(3, 0, 0, 0), cell.text, self.bold, colors.text)

    def paint_button(self, canvas: Canvas) -> None:
        self._draw_figure(canvas, canvas.cell.note, canvas.colors.accent)

    def _draw_figure(self, canvas: Canvas, caption: str, color: QColor) -> None:
        cell, painter, rect = canvas.cell, canvas.painter, self.frame(canvas.rect)
        if cell.move:
            _draw_key(canvas, rect)
        rect.adjust(1, 1, -1, -1)
        if caption:
            above = QRect(rect.left(), rect.top(), rect.width(), round(0.85 * self.line))
            draw_text(painter, above, caption, self.tiny, canvas.colors.muted, qt.CENTER)
            rect.setTop(above.bottom())
        fonts = (self.large, self.bold, self.small) if cell.why else (self.bold, self.small)
        font = fitting(cell.text, rect.width(), *fonts)
        draw_text(painter, rect, cell.text, font, color, qt.CENTER)


class ChipPainter(Painter):
    """A name and its number on one key."""

    lines = 1.9

    def paint(self, canvas: Canvas) -> None:
        cell, colors, painter = canvas.cell, canvas.colors, canvas.painter
        if cell.move:
            _draw_key(canvas, self.frame(canvas.rect))
        rect = canvas.rect.adjusted(8, 0, -8, 0)
        draw_text(painter, rect, cell.text, self.bold, colors.accent, qt.RIGHT)
        rect.adjust(0, 0, -QFontMetrics(self.bold).horizontalAdvance(cell.text) - 3, 0)
        font = fitting(cell.label, rect.width(), self.font, self.small)
        draw_text(painter, rect, cell.label, font, colors.text)

    def paint_button(self, canvas: Canvas) -> None:
        rect, text = self.frame(canvas.rect), canvas.cell.text
        if canvas.cell.label != text:
            self.paint(canvas)
            return
        _draw_key(canvas, rect)
        font = fitting(text, rect.width() - 4, self.font, self.small)
        draw_text(canvas.painter, rect, text, font, canvas.colors.text, qt.CENTER)


PLAY_PAINTERS: dict[Style, type[Painter]] = {
    Style.GAUGE: GaugePainter,
    Style.ROLLS: RollsPainter,
    Style.CHIPS: ChipPainter,
}
