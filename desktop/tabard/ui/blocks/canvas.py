"""What the painters of all the styles of block have in common."""

from dataclasses import dataclass
from typing import ClassVar

from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen

from tabard.rules.documents.fields import Kind
from tabard.rules.layout.pages import Block, Cell, Column
from tabard.ui.toolkit import qt
from tabard.ui.toolkit.drawing import draw_box, draw_text
from tabard.ui.toolkit.theme import Colors, mixed


@dataclass(frozen=True, slots=True)
class Canvas:
    """One cell to paint. `glow` fades from 1 to 0 after a computed value changes."""

    painter: QPainter
    rect: QRect
    cell: Cell
    column: Column
    colors: Colors
    glow: float
    hovered: bool
    row_is_current: bool
    selected: bool

    @property
    def ink(self) -> QColor:
        return self.colors.text if self.cell.field else self.colors.accent

    def lit(self, ground: QColor) -> QColor:
        if not self.glow:
            return ground
        # Light text needs its ground to stay dark.
        most = 0.55 if self.colors.paper.lightness() > 128 else 0.22
        return mixed(ground, QColor("#f5c542"), most * self.glow)


def is_flag(cell: Cell) -> bool:
    return cell.field is not None and cell.field.kind is Kind.FLAG


def _draw_tick(canvas: Canvas, centre: QPoint) -> None:
    colors, painter = canvas.colors, canvas.painter
    box = QRect(centre.x() - 7, centre.y() - 7, 15, 15)
    ticked = bool(canvas.cell.value)
    draw_box(
        painter,
        box,
        colors.accent if ticked else colors.paper,
        None if ticked else colors.muted,
        radius=3,
    )
    if ticked:
        painter.setPen(QPen(colors.paper, 1.8))
        painter.drawPolyline(
            [QPointF(box.x() + x, box.y() + y) for x, y in ((3.5, 8), (6.5, 11), (11.5, 4.5))]
        )


def fitting(text: str, width: int, *fonts: QFont) -> QFont:
    """The first of `fonts` in which `text` fits, or the last."""
    fits = (font for font in fonts[:-1] if QFontMetrics(font).horizontalAdvance(text) <= width)
    return next(fits, fonts[-1])


class Painter:
    """Sizes are in lines of the font, so that blocks follow the user's text size."""

    lines: ClassVar[float]

    def __init__(self, font: QFont) -> None:
        self.font = font
        self.bold = qt.scaled(font, 1, bold=True)
        self.small = qt.scaled(font, 0.84)
        self.line = QFontMetrics(font).height()

    def row_height(self, block: Block, width: int) -> int:
        return round(self.line * self.lines)

    def frame(self, rect: QRect) -> QRect:
        """Where the focus ring goes."""
        return rect.adjusted(2, 2, -2, -2)

    def editor_rect(self, rect: QRect) -> QRect:
        return self.frame(rect)

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def paint_button(self, canvas: Canvas) -> None:
        rect, colors = self.editor_rect(canvas.rect), canvas.colors
        draw_box(
            canvas.painter,
            rect,
            mixed(colors.paper, colors.focus, 0.2 if canvas.hovered else 0.08),
            radius=4,
        )
        draw_text(canvas.painter, rect, canvas.cell.text, self.font, colors.focus, qt.CENTER)

    def _draw_value(
        self, canvas: Canvas, rect: QRect, font: QFont, align: Qt.AlignmentFlag
    ) -> None:
        if is_flag(canvas.cell):
            left = QPoint(rect.left() + 8, rect.center().y())
            _draw_tick(canvas, rect.center() if align == qt.CENTER else left)
            return
        if canvas.cell.move:
            font = QFont(font)
            font.setUnderline(True)
        plain = not canvas.cell.field and not canvas.cell.why
        draw_text(
            canvas.painter,
            rect,
            canvas.cell.text,
            font,
            canvas.colors.muted if plain else canvas.ink,
            align,
        )
