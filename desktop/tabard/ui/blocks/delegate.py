"""Paints a block's cells and edits them, committing each valid keystroke."""

from typing import Any

from PySide6.QtCore import (
    QAbstractItemModel,
    QEvent,
    QObject,
    Qt,
    QVariantAnimation,
)
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from tabard.rules.layout.pages import BLANK, Style
from tabard.ui.blocks.canvas import Canvas
from tabard.ui.blocks.model import BlockModel
from tabard.ui.blocks.painters import PAINTERS
from tabard.ui.blocks.play_painters import PLAY_PAINTERS
from tabard.ui.documents.open_document import OpenDocument
from tabard.ui.toolkit import qt, theme
from tabard.ui.toolkit.drawing import draw_box
from tabard.ui.widgets.editors import ChoiceEditor, Editor, make_editor
from tabard.ui.widgets.line_editors import LineEditor

PAINTER_OF = PAINTERS | PLAY_PAINTERS

_SELECTED = QStyle.StateFlag.State_Selected
_HOVERED = QStyle.StateFlag.State_MouseOver
_FOCUSED = QStyle.StateFlag.State_HasFocus
_GLOW_MS = 700


class CellDelegate(QStyledItemDelegate):
    def __init__(self, view: QTableView, model: BlockModel, opened: OpenDocument) -> None:
        super().__init__(view)
        self.painter = PAINTER_OF[model.block.style](view.font())
        self._view, self._model, self._opened = view, model, opened
        self.is_moving_editor = False
        """Set while an edit follows its field to another cell, and so stays the same edit."""

        self.marks_selection = False
        """A single row is only tinted as the current one."""

        self._before_editing: Any = None
        self._is_keystroke = False
        self._glowing: set[tuple[int, int]] = set()
        self._glow = QVariantAnimation(self)
        self._glow.setStartValue(1.0)
        # It holds before it fades, so that quick typing is not slowed by repainting it.
        self._glow.setKeyValueAt(0.25, 1.0)
        self._glow.setEndValue(0.0)
        self._glow.setDuration(_GLOW_MS)
        self._glow.valueChanged.connect(self._repaint_glowing)
        model.computed_changed.connect(self._start_glow)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: qt.Index) -> None:
        cell, block = self._model.cell(index), self._model.block
        glowing = (index.row(), index.column()) in self._glowing
        state = option.state
        canvas = Canvas(
            painter,
            option.rect,
            cell,
            block.columns[index.column()],
            theme.colors(self._view, self._opened.system.accent),
            self._glow.currentValue() if glowing else 0.0,
            hovered=_HOVERED in state,
            row_is_current=self._view.currentIndex().row() == index.row(),
            selected=_SELECTED in state and self.marks_selection,
        )
        painter.save()
        if cell.is_button:
            self.painter.paint_button(canvas)
        elif cell is not BLANK or block.style in (Style.TABLE, Style.CARDS):
            self.painter.paint(canvas)
        if _FOCUSED in state:
            draw_box(painter, self.painter.frame(option.rect), None, canvas.colors.focus, 2, 5)
        painter.restore()

    def createEditor(
        self, parent: QWidget, option: QStyleOptionViewItem, index: qt.Index
    ) -> QWidget:
        cell = self._model.cell(index)
        assert cell.field is not None
        editor = make_editor(cell.field, self._opened.library, one_line=True)
        editor.setParent(parent)
        editor.setAutoFillBackground(True)
        editor.edited.connect(self._commit)
        if not self.is_moving_editor:
            self._before_editing = cell.value
        return editor

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: qt.Index
    ) -> None:
        editor.setGeometry(self.painter.editor_rect(option.rect))

    def setEditorData(self, editor: QWidget, index: qt.Index) -> None:
        assert isinstance(editor, Editor)
        editor.show_value(self._model.cell(index).value)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: qt.Index) -> None:
        assert isinstance(editor, Editor)
        if isinstance(editor, ChoiceEditor) and editor.currentIndex() < 0:
            return
        if self._is_keystroke:
            self._model.setData(index, editor.entered())
        elif isinstance(editor, LineEditor) and (fault := editor.fault()):
            self._opened.refused.emit(fault)
        elif not self._model.setData(index, editor.entered()):
            # The document refuses the whole text, so the keystrokes that it took are undone.
            refused = editor.entered()
            self._model.setData(index, self._before_editing)
            self._model.setData(index, refused)  # Says why again, now that the change is over.

    def destroyEditor(self, editor: QWidget, index: qt.Index) -> None:
        if not self.is_moving_editor:
            self._opened.finish_typing()
        super().destroyEditor(editor, index)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pressed = (
            event.type() == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and event.key()
        )
        if pressed == Qt.Key.Key_Escape:
            self._model.setData(self._view.currentIndex(), self._before_editing)
        return super().eventFilter(watched, event)

    def _commit(self) -> None:
        editor = self.sender()
        assert isinstance(editor, QWidget)
        self._is_keystroke = True
        self.commitData.emit(editor)
        self._is_keystroke = False
        if isinstance(editor, ChoiceEditor) and editor.isVisible():
            self.closeEditor.emit(editor, QStyledItemDelegate.EndEditHint.NoHint)

    def _start_glow(self, cells: list[tuple[int, int]]) -> None:
        if self._glow.currentValue():
            self._repaint_glowing()
        self._glowing = set(cells)
        self._glow.stop()
        self._glow.start()

    def _repaint_glowing(self) -> None:
        view = self._view
        seen = view.viewport().visibleRegion().boundingRect()
        height = view.verticalHeader().defaultSectionSize()
        rows = range(seen.top() // height, seen.bottom() // height + 1)
        for row, column in self._glowing:
            if row in rows:
                view.update(self._model.index(row, column))
