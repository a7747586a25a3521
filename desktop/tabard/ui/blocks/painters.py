"""How each style of block looks. Entered values sit in a frame; computed ones are tinted."""

from PySide6.QtCore import QPoint, QPointF, QRect
from PySide6.QtGui import QFont, QFontMetrics, QPen

from tabard.rules.documents.fields import Kind
from tabard.rules.layout.pages import Block, Cell, Style
from tabard.ui.blocks.canvas import Canvas, Painter, fitting, is_flag
from tabard.ui.toolkit import qt
from tabard.ui.toolkit.drawing import WRAPPED, draw_bar, draw_box, draw_lines, draw_text
from tabard.ui.toolkit.theme import mixed


def _is_list(cell: Cell) -> bool:
    return cell.field is not None and cell.field.kind in (Kind.CHOICE, Kind.CHOICES, Kind.ENTRY)


def _draw_chevron(canvas: Canvas, rect: QRect) -> None:
    x, y = rect.right() - 10, rect.center().y()
    canvas.painter.setPen(QPen(canvas.colors.muted, 1.3))
    canvas.painter.drawPolyline(
        [QPointF(x - 3.5, y - 1), QPointF(x, y + 2.5), QPointF(x + 3.5, y - 1)]
    )


class TilePainter(Painter):
    lines = 3.4

    def __init__(self, font: QFont) -> None:
        super().__init__(font)
        self.large = qt.scaled(font, 1.55, bold=True)

    def row_height(self, block: Block, width: int) -> int:
        noted = any(cell.note for row in block.rows for cell in row.cells)
        return round(self.line * (self.lines + 0.8 if noted else self.lines))

    def editor_rect(self, rect: QRect) -> QRect:
        return QRect(
            rect.left() + 6, rect.top() + self.line + 7, rect.width() - 12, round(self.line * 1.6)
        )

    def paint(self, canvas: Canvas) -> None:
        cell, colors, painter = canvas.cell, canvas.colors, canvas.painter
        rect = self.frame(canvas.rect)
        if cell.field:
            draw_box(painter, rect, colors.paper, colors.muted if canvas.hovered else colors.line)
        else:
            draw_box(painter, rect, canvas.lit(mixed(colors.paper, colors.accent, 0.09)))
        caption = QRect(rect.left() + 3, rect.top() + 4, rect.width() - 6, self.line)
        draw_text(painter, caption, cell.label, self.small, colors.muted, qt.CENTER)
        value = self.editor_rect(canvas.rect)
        font = fitting(cell.text, value.width(), self.large, self.bold)
        self._draw_value(canvas, value, font, qt.CENTER)
        below = QRect(caption.left(), value.bottom() - 1, caption.width(), self.line)
        draw_text(painter, below, cell.note, self.small, colors.accent, qt.CENTER)


class FormPainter(Painter):
    lines = 3.0

    def frame(self, rect: QRect) -> QRect:
        return rect.adjusted(2, self.line + 1, -2, -3)

    def paint(self, canvas: Canvas) -> None:
        cell, colors, painter = canvas.cell, canvas.colors, canvas.painter
        rect = self.frame(canvas.rect)
        caption = QRect(rect.left() + 2, canvas.rect.top(), rect.width() - 4, self.line)
        draw_text(
            painter,
            caption,
            " · ".join(filter(None, (cell.label, cell.note))),
            self.small,
            colors.muted,
        )
        if not cell.field:
            draw_box(painter, rect, canvas.lit(mixed(colors.paper, colors.accent, 0.09)), radius=4)
        elif not is_flag(cell):
            draw_box(
                painter,
                rect,
                colors.paper,
                colors.muted if canvas.hovered else colors.line,
                radius=4,
            )
        inner = rect.adjusted(7, 0, -20 if _is_list(cell) else -5, 0)
        self._draw_value(canvas, inner, self.font if cell.field else self.bold, qt.LEFT)
        if _is_list(cell):
            _draw_chevron(canvas, rect)


class MeterPainter(Painter):
    lines = 2.3

    def paint(self, canvas: Canvas) -> None:
        cell, colors, painter = canvas.cell, canvas.colors, canvas.painter
        rect, limit = canvas.rect.adjusted(6, 4, -6, -4), cell.limit or 0
        color = colors.bad if cell.value > limit else colors.accent
        if canvas.glow:
            draw_box(painter, self.frame(canvas.rect), canvas.lit(colors.paper))
        top = QRect(rect.left(), rect.top(), rect.width(), self.line)
        figure = f"{canvas.cell.text} over" if cell.value > limit else canvas.cell.text
        room = QFontMetrics(self.bold).horizontalAdvance(figure) + 4
        draw_text(painter, top.adjusted(0, 0, -room, 0), cell.label, self.small, colors.muted)
        draw_text(painter, top, figure, self.bold, color, qt.RIGHT)
        bar = QRect(rect.left(), top.bottom() + 4, rect.width(), 6)
        draw_bar(
            painter, bar, cell.value / limit if limit > 0 else cell.value > 0, color, colors.line
        )


class TrackPainter(Painter):
    lines = 1.6
    _GROUP = 5
    _MOST_BOXES = 300

    def _boxes(self, cell: Cell, rect: QRect) -> list[QRect]:
        pitch = self.line
        group = self._GROUP * pitch + 6
        groups = max(1, (rect.width() - 8) // group)
        across = (groups - groups % 2 or 1) * self._GROUP
        left, top = rect.left() + 6, rect.top() + round(self.line * self.lines)
        places = (divmod(n, across) for n in range(min(self._MOST_BOXES, int(cell.limit or 0))))
        return [
            QRect(left + x * pitch + x // self._GROUP * 6, top + y * pitch, pitch - 3, pitch - 3)
            for y, x in places
        ]

    def box_at(self, cell: Cell, rect: QRect, point: QPoint) -> int | None:
        """The number of the box at `point`, counted from 1."""
        boxes = enumerate(self._boxes(cell, rect), 1)
        return next((n for n, box in boxes if box.adjusted(-1, -1, 2, 2).contains(point)), None)

    def row_height(self, block: Block, width: int) -> int:
        rect = QRect(0, 0, width // len(block.columns), 0)
        boxes = (
            box for row in block.rows for cell in row.cells for box in self._boxes(cell, rect)[-1:]
        )
        return max((box.bottom() for box in boxes), default=2 * self.line) + 8

    def editor_rect(self, rect: QRect) -> QRect:
        return QRect(
            rect.right() - 5 * self.line, rect.top() + 2, 5 * self.line, round(self.line * 1.4)
        )

    def paint(self, canvas: Canvas) -> None:
        cell, colors, painter = canvas.cell, canvas.colors, canvas.painter
        figure = self.editor_rect(canvas.rect)
        caption = QRect(
            canvas.rect.left() + 6,
            figure.top(),
            canvas.rect.width() - figure.width() - 6,
            figure.height(),
        )
        draw_text(
            painter,
            caption,
            " · ".join(filter(None, (cell.label, cell.note))),
            self.small,
            colors.muted,
        )
        draw_text(
            painter, figure.adjusted(0, 0, -8, 0), cell.text, self.bold, colors.text, qt.RIGHT
        )
        for number, box in enumerate(self._boxes(cell, canvas.rect)):
            ticked = number < cell.value
            edge = None if ticked else mixed(colors.line, colors.muted, 0.4)
            draw_box(painter, box, colors.accent if ticked else colors.paper, edge, radius=2.5)


class CardPainter(Painter):
    """A row is one card: a name with a note under it, then figures with captions."""

    lines = 3.1

    def __init__(self, font: QFont) -> None:
        super().__init__(font)
        self.large = qt.scaled(font, 1.25, bold=True)

    def frame(self, rect: QRect) -> QRect:
        return rect.adjusted(0, 2, 0, -2)

    def editor_rect(self, rect: QRect) -> QRect:
        return rect.adjusted(4, rect.height() // 2 - 4, -4, -4)

    def paint_button(self, canvas: Canvas) -> None:
        self._paint_ground(canvas)
        super().paint_button(canvas)

    def _paint_ground(self, canvas: Canvas) -> None:
        """Covers the highlight that Qt puts behind a selected row."""
        colors, rect = canvas.colors, canvas.rect
        tint = 0.24 if canvas.selected else 0.14 if canvas.row_is_current else 0.07
        canvas.painter.fillRect(rect, colors.paper)
        canvas.painter.fillRect(
            self.frame(rect), canvas.lit(mixed(colors.paper, colors.accent, tint))
        )

    def paint(self, canvas: Canvas) -> None:
        cell, colors, painter = canvas.cell, canvas.colors, canvas.painter
        rect = self.frame(canvas.rect)
        self._paint_ground(canvas)
        if rect.left() == 0:
            painter.fillRect(0, rect.top(), 3, rect.height(), colors.accent)
        half = rect.height() // 2
        if canvas.column.is_text:
            upper, lower = rect.adjusted(11, 5, -4, -half), rect.adjusted(11, half, -20, -5)
            draw_text(
                painter,
                upper if cell.note else upper.united(lower),
                canvas.cell.text,
                self.bold,
                colors.text,
            )
            draw_text(painter, lower, cell.note, self.small, colors.muted)
            if _is_list(cell):
                _draw_chevron(canvas, lower.adjusted(0, 0, 18, 0))
        else:
            caption = rect.adjusted(1, 3, -1, -half - 3)
            draw_text(painter, caption, cell.label, self.small, colors.muted, qt.CENTER)
            value = rect.adjusted(1, half - 5, -1, -3)
            font = fitting(cell.text, value.width(), self.large, self.font)
            self._draw_value(canvas, value, font, qt.CENTER)


class TablePainter(Painter):
    lines = 1.7
    _MOST_LINES = 3
    _MARGINS = 14

    def row_height(self, block: Block, width: int) -> int:
        """The rows grow until the longest sentence has its lines."""
        metrics, lines = QFontMetrics(self.font), 1
        weights = sum(column.weight for column in block.columns)
        for place, column in enumerate(block.columns):
            if column.is_text and block.rows and any(it.opens for it in block.rows[0].cells):
                cells = (row.cells[place] for row in block.rows)
                longest = max((cell.text for cell in cells if cell.opens), key=len, default="")
                room = QRect(0, 0, max(1, int(width * column.weight / weights) - self._MARGINS), 0)
                lines = max(
                    lines, metrics.boundingRect(room, WRAPPED, longest).height() // self.line
                )
        return round(self.line * (self.lines + min(lines, self._MOST_LINES) - 1))

    def frame(self, rect: QRect) -> QRect:
        return rect.adjusted(1, 2, -1, -1)

    def editor_rect(self, rect: QRect) -> QRect:
        """One line high, however tall the row is."""
        spare = max(0, rect.height() - round(self.line * self.lines)) // 2
        return self.frame(rect).adjusted(0, spare, 0, -spare)

    def paint_button(self, canvas: Canvas) -> None:
        self._paint_ground(canvas)
        super().paint_button(canvas)

    def _paint_ground(self, canvas: Canvas) -> None:
        """Covers the highlight that Qt puts behind a selected row."""
        colors, painter, rect = canvas.colors, canvas.painter, canvas.rect
        ground = mixed(colors.paper, colors.accent, 0.07 * canvas.row_is_current)
        if canvas.selected:
            ground = mixed(colors.paper, colors.focus, 0.2)
        painter.fillRect(rect, canvas.lit(ground))
        painter.fillRect(
            rect.left(), rect.top(), rect.width(), 1, mixed(colors.paper, colors.line, 0.6)
        )

    def paint(self, canvas: Canvas) -> None:
        cell, colors, painter, rect = canvas.cell, canvas.colors, canvas.painter, canvas.rect
        self._paint_ground(canvas)
        if cell.field and not is_flag(cell) and (canvas.hovered or not canvas.column.is_text):
            box = self.editor_rect(rect).adjusted(3, 1, -3, -1)
            draw_box(
                painter,
                box,
                colors.paper,
                colors.muted if canvas.hovered else colors.line,
                radius=4,
            )
        inner = rect.adjusted(7 + cell.indent * self.line, 1, -18 if _is_list(cell) else -7, 0)
        if cell.note:
            room = min(
                inner.width() * 2 // 3, QFontMetrics(self.small).horizontalAdvance(cell.note) + 4
            )
            draw_text(
                painter,
                inner.adjusted(inner.width() - room, 0, 0, 0),
                cell.note,
                self.small,
                colors.accent,
                qt.RIGHT,
            )
            inner.adjust(0, 0, -room, 0)
        font = self.bold if cell.why and not cell.field else self.font
        if cell.opens:
            draw_lines(
                painter, inner, cell.text, font, colors.focus if canvas.hovered else colors.text
            )
        else:
            self._draw_value(canvas, inner, font, qt.LEFT if canvas.column.is_text else qt.CENTER)
        if _is_list(cell):
            _draw_chevron(canvas, rect.adjusted(0, 0, -3, 0))


PAINTERS: dict[Style, type[Painter]] = {
    Style.TILES: TilePainter,
    Style.FORM: FormPainter,
    Style.METERS: MeterPainter,
    Style.TRACK: TrackPainter,
    Style.CARDS: CardPainter,
    Style.TABLE: TablePainter,
}
