"""Paints a fighter's row, and opens the editor on its health."""

from collections.abc import Iterator
from typing import NamedTuple

from PySide6.QtCore import QAbstractItemModel, QRect, Signal
from PySide6.QtGui import QFontMetrics, QIcon, QPainter
from PySide6.QtWidgets import (
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from tabard.rules.fights.ground.sketch import SIDE_COLORS
from tabard.rules.text import number_text
from tabard.ui.encounter.roster_model import Line, RosterModel
from tabard.ui.toolkit import qt, theme
from tabard.ui.toolkit.drawing import draw_bar, draw_box, draw_text

_PAD, _GUTTER, _SIGHT, _GAP = 4, 24, 26, 7
_BAR = 76
_MOST_LINES = 6


def sight_of(row: QRect) -> QRect:
    """Where a click makes the row's fighter the target."""
    return QRect(row.right() - _SIGHT, row.top(), _SIGHT, row.height())


def health_of(row: QRect) -> QRect:
    return QRect(row.right() - _SIGHT - _BAR - 24, row.top(), _BAR + 24, row.height())


class _Piece(NamedTuple):
    """The plan, a remark or a condition, in its place under the name."""

    text: str
    kind: str
    rect: QRect


class LineDelegate(QStyledItemDelegate):
    health_typed = Signal(str)

    def __init__(self, view: QTableView, roster: RosterModel) -> None:
        super().__init__(view)
        self.targets: frozenset[int] = frozenset()
        self._view, self._roster = view, roster
        self._dice, self._sight = QIcon.fromTheme("dices"), QIcon.fromTheme("crosshair")
        self.follow_the_font()

    def follow_the_font(self) -> None:
        font = self._view.font()
        self._bold = qt.scaled(font, 1, bold=True)
        self._plain, self._small = qt.scaled(font, 0.9), qt.scaled(font, 0.84)
        self._line = self._view.fontMetrics().height()

    def height_for(self, line: Line) -> int:
        """Two lines of text, or as many as its plan, remarks and conditions need."""
        pieces = self._pieces(line, QRect(0, 0, self._view.columnWidth(0), 0))
        needed = max((it.rect.bottom() + 1 - _PAD for it in pieces), default=0)
        return min(max(needed, 2 * self._line), _MOST_LINES * self._line) + 2 * _PAD

    def _pieces(self, line: Line, row: QRect) -> Iterator[_Piece]:
        """They flow beside the health bar, and then under it."""
        metrics, start = QFontMetrics(self._small), row.left() + _GUTTER
        plan = "" if line.has_acted or line.status else line.plan
        texts = [(it, "remark") for it in line.remarks.split(" · ")]
        texts += [*((it, "condition") for it in line.conditions), (plan, "plan")]
        left, top, right = start, row.top() + _PAD + self._line, row.right() - _SIGHT - _BAR - _GAP
        for text, kind in texts:
            if not text:
                continue
            width = metrics.horizontalAdvance(text) + (12 if kind == "condition" else 1)
            if left + width > right and left > start:
                left, top, right = start, top + self._line, row.right() - _SIGHT
            yield _Piece(text, kind, QRect(left, top, min(width, right - left), self._line - 1))
            left += width + _GAP

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: qt.Index) -> None:
        line, row = self._roster.lines[index.row()], option.rect
        colors = theme.colors(self._view, SIDE_COLORS[line.side_number % len(SIDE_COLORS)])
        painter.save()
        painter.setClipRect(row)
        if option.state & QStyle.StateFlag.State_Selected:
            tint = 0.2 if self._view.hasFocus() else 0.12
            painter.fillRect(row, theme.mixed(colors.paper, colors.focus, tint))
        rule = theme.mixed(colors.paper, colors.line, 0.6)
        painter.fillRect(row.left(), row.bottom(), row.width(), 1, rule)
        painter.fillRect(row.left(), row.top(), 4, row.height() - 1, colors.accent)
        if line.acting:
            draw_box(painter, row, None, colors.focus, 2, radius=3)
        first = QRect(
            row.left() + _GUTTER, row.top() + _PAD, row.width() - _GUTTER - _SIGHT, self._line
        )
        self._paint_marks(painter, row, line, colors)
        first.setRight(self._paint_health(painter, first, line, colors) - _GAP)
        draw_text(
            painter, first, line.name, self._bold, colors.muted if line.status else colors.text
        )
        for piece in self._pieces(line, row):
            self._paint_piece(painter, piece, line, colors)
        painter.restore()

    def _paint_marks(self, painter: QPainter, row: QRect, line: Line, colors: theme.Colors) -> None:
        place = QRect(row.left() + 5, row.top() + _PAD, _GUTTER - 6, self._line)
        mark = "▶" if line.acting else "✓" if line.has_acted and not line.status else ""
        ink = colors.focus if line.acting else colors.muted
        draw_text(painter, place, mark, self._small, ink, qt.CENTER)
        if line.real_dice:
            self._dice.paint(painter, place.translated(0, self._line).adjusted(2, 2, -2, -2))
        sight = QRect(0, 0, 20, 20)
        sight.moveCenter(sight_of(row).center())
        if line.id in self.targets:
            draw_box(
                painter, sight, theme.mixed(colors.paper, colors.bad, 0.3), colors.bad, radius=10
            )
        else:
            painter.setOpacity(0.3)
        self._sight.paint(painter, sight.adjusted(3, 3, -3, -3))
        painter.setOpacity(1)

    def _paint_health(
        self, painter: QPainter, first: QRect, line: Line, colors: theme.Colors
    ) -> int:
        """Returns how far to the left it has come."""
        health, damage = line.health, line.change.damage
        ink = colors.muted if line.status else colors.text
        draw_text(painter, first, health.text, self._plain, ink, qt.RIGHT)
        left = first.right() - painter.fontMetrics().horizontalAdvance(health.text)
        under = QRect(first.right() - _BAR, first.top() + self._line, _BAR, self._line)
        if line.status:
            ink = colors.bad if line.change.status else colors.muted
            draw_text(painter, under, line.status, self._small, ink, qt.RIGHT)
        else:
            bar = QRect(under.left(), under.top() + 5, _BAR, 7)
            before = health._replace(damage=health.damage - damage).share_left
            draw_bar(painter, bar, before, theme.mixed(colors.line, colors.bad, 0.55), colors.line)
            draw_bar(
                painter, bar, health.share_left, theme.health_color(health.share_left, colors), None
            )
        if damage:
            text = number_text(-damage, signed=True)
            color = colors.bad if damage > 0 else colors.good
            width = painter.fontMetrics().horizontalAdvance(text) + 12
            left -= width + 5
            badge = QRect(left, first.top(), width, self._line)
            draw_box(painter, badge, color, radius=7)
            draw_text(painter, badge, text, self._plain, colors.paper, qt.CENTER)
        return left

    def _paint_piece(
        self, painter: QPainter, piece: _Piece, line: Line, colors: theme.Colors
    ) -> None:
        if piece.kind == "condition":
            is_new = piece.text.partition(" · ")[0] in line.change.conditions
            fill = theme.mixed(colors.paper, colors.warning, 0.22)
            draw_box(painter, piece.rect, fill, colors.warning if is_new else None, radius=7)
            draw_text(painter, piece.rect, piece.text, self._small, colors.text, qt.CENTER)
        else:
            ink = theme.colors(self._view).accent if piece.kind == "plan" else colors.muted
            draw_text(painter, piece.rect, piece.text, self._small, ink)

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: qt.Index
    ) -> None:
        editor.setGeometry(health_of(option.rect).adjusted(0, _PAD, 0, -_PAD))

    def createEditor(
        self, parent: QWidget, option: QStyleOptionViewItem, index: qt.Index
    ) -> QWidget:
        editor = qt.named(QLineEdit(parent), "Damage, healing or a new value")
        editor.setPlaceholderText("-7, +7 or =7")
        return editor

    def setEditorData(self, editor: QWidget, index: qt.Index) -> None:
        """The editor starts empty: what is typed is a change, not the present value."""

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: qt.Index) -> None:
        assert isinstance(editor, QLineEdit)
        if text := editor.text().strip():
            editor.clear()  # Enter and the loss of focus after it would each commit.
            self.health_typed.emit(text)
