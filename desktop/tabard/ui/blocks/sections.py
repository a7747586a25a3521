"""A block with its title and its buttons."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QAction, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QPushButton, QWidget

from tabard.rules.documents import editing
from tabard.rules.documents.fields import Kind
from tabard.rules.documents.paths import Path
from tabard.rules.layout.pages import Block, Cell, Style
from tabard.rules.text import plural
from tabard.ui.blocks.view import BlockView
from tabard.ui.documents.open_document import OpenDocument
from tabard.ui.toolkit import qt, theme
from tabard.ui.toolkit.drawing import draw_box, draw_text
from tabard.ui.widgets.editors import Editor, make_editor


class Title(QAbstractButton):
    """Folds its section. Painted by hand, since the game's accent differs between themes."""

    def __init__(self, accent: str) -> None:
        super().__init__()
        self._accent = accent
        self.setCheckable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMinimumWidth(40)

    def sizeHint(self) -> QSize:
        return QSize(40, self.fontMetrics().height() + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colors = QPainter(self), theme.colors(self, self._accent)
        text = qt.plain(self.text())
        if self.isChecked() or (text and self.underMouse()):
            text += "  ▶" if self.isChecked() else "  ▼"
        font = qt.scaled(self.font(), 1.08, bold=True)
        draw_text(painter, self.rect().adjusted(4, 0, 0, 0), text, font, colors.accent)
        if self.hasFocus():
            draw_box(painter, self.rect(), None, colors.focus, 2, 5)


class Section(QFrame):
    move_requested = Signal(object)
    move_made = Signal(object)
    move_eyed = Signal(object)
    add_requested = Signal(object)
    library_requested = Signal(str)
    details_requested = Signal(object)

    def __init__(self, block: Block, opened: OpenDocument, parent: QWidget) -> None:
        super().__init__(parent)
        self.setProperty("role", "card")
        self.block = block
        self._opened = opened
        self._title = Title(opened.system.accent)
        self._bar = qt.row(self._title, spacing=2)
        self._bar.setStretch(0, 1)
        self._buttons: list[QPushButton] = []
        self._body = qt.column(self._bar, margin=7, spacing=3)
        self.setLayout(self._body)
        self._title.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._title.clicked.connect(self.set_folded)

    @property
    def is_folded(self) -> bool:
        return self._title.isChecked()

    def set_folded(self, folded: bool) -> None:
        """A folded section is only its title, which then takes the focus in its place."""
        folded = folded and bool(self.block.title)
        focused = self.window().focusWidget()
        had_focus = focused is not None and self.isAncestorOf(focused)
        was_on_title = focused is self._title
        self._title.setChecked(folded)
        self._title.setFocusPolicy(Qt.FocusPolicy.TabFocus if folded else Qt.FocusPolicy.NoFocus)
        if folded and had_focus:
            self._title.setFocus()
        self.show_block(self.block)
        if was_on_title and not folded:
            self.stops()[0].setFocus(Qt.FocusReason.TabFocusReason)
        elif folded:
            qt.tab_through(self.stops()[0], [self._title])

    def show_block(self, block: Block) -> None:
        if block.buttons != self.block.buttons or len(block.buttons) != len(self._buttons):
            self._show_buttons(block.buttons)
        self.block = block
        self._title.setText(qt.literal(block.title))
        self._title.setVisible(bool(block.title or block.buttons or block.collection))

    def stops(self) -> list[QWidget]:
        """Its widgets in the order that Tab visits them."""
        return list(self._buttons)

    def reveal(self, path: Path, *, edit: bool = False) -> bool:
        """Put the focus on the field at `path`, if it is here."""
        raise NotImplementedError

    def _show_buttons(self, cells: tuple[Cell, ...]) -> None:
        for old in self._buttons:
            old.hide()
            old.deleteLater()
        self._buttons = [
            qt.button(qt.literal(cell.text), partial(self.move_requested.emit, cell.move), "link")
            for cell in cells
        ]
        for place, made in enumerate(self._buttons, 1):
            self._bar.insertWidget(place, made)


class GridSection(Section):
    def __init__(self, block: Block, opened: OpenDocument, parent: QWidget) -> None:
        super().__init__(block, opened, parent)
        self.view = BlockView(block, opened, self)
        self.view.move_requested.connect(self.move_requested)
        self.view.move_made.connect(self.move_made)
        self.view.move_eyed.connect(self.move_eyed)
        self.view.details_requested.connect(self.details_requested)
        self.view.current_moved.connect(self._update_row_actions)
        self._empty = qt.label(role="muted", wrap=True)
        self._empty.setContentsMargins(4, 2, 4, 4)
        self._body.addWidget(self.view)
        self._body.addWidget(self._empty)

        self._for_rows: list[QAction] = []
        if block.style not in (Style.ROLLS, Style.CHIPS):  # There it opens a roll's dialog.
            self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._library_kind = opened.library_kind_at(block.collection)
        self.library_button = self._link(
            "From the library", partial(self.library_requested.emit, self._library_kind)
        )
        self.add_button = qt.button(
            "+ Add", lambda: self.add_requested.emit(self.block.collection), "link"
        )
        self.add_button.setAccessibleName(f"Add to {self.view.accessibleName()}")
        self._bar.addWidget(self.library_button)
        self._bar.addWidget(self.add_button)
        self.show_block(block)

    def show_block(self, block: Block) -> None:
        super().show_block(block)
        shown = self._shown(block)
        self.view.show_block(shown)
        self.view.setVisible(bool(shown.rows) and not self.is_folded)
        self._empty.setText("No row matches the filter." if block.rows else block.empty)
        self._empty.setVisible(bool(self._empty.text()) and not shown.rows and not self.is_folded)
        self.add_button.setVisible(bool(block.collection))
        self.library_button.setVisible(bool(self._library_kind) and not block.rows)
        self._update_row_actions()

    def _shown(self, block: Block) -> Block:
        return block

    def stops(self) -> list[QWidget]:
        return [self.view, *super().stops(), self.add_button]

    def reveal(self, path: Path, *, edit: bool = False) -> bool:
        index = self.view.index_of(path)
        if index is None:
            if path == self.block.collection:
                self.add_button.setFocus()
            return path == self.block.collection
        if self.is_folded:
            self.set_folded(False)
        self.view.setFocus()
        self.view.setCurrentIndex(index)
        self.view.current_moved.emit()
        if edit and self.view.cells.flags(index) == qt.EDITABLE:
            self.view.edit(index)
        return True

    def _equip_rows(self) -> None:
        """Left until a row is first current, since most sections are only ever looked at."""
        self._details = self._row_action("Details…", "Alt+Return", self._show_details)
        self._for_rows = [
            self._row_action("Move up", "Alt+Up", partial(self._move, -1)),
            self._row_action("Move down", "Alt+Down", partial(self._move, 1)),
            self._row_action("Remove", "Del", self._remove),
        ]
        self._row_action("Collapse the section", "Alt+Left", partial(self.set_folded, True))
        self._details_button = self._link("Details…", self._show_details)
        self._remove_button = self._link("Remove", self._remove)
        for each in (self._details_button, self._remove_button):
            self._bar.insertWidget(self._bar.indexOf(self.library_button), each)

    def _link(self, text: str, clicked: Callable[[], object]) -> QPushButton:
        made = qt.button(text, clicked, "link")
        # The keyboard has shortcuts for these, and a click must leave the row current.
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return made

    def _row_action(self, text: str, keys: str, triggered: Callable[[], None]) -> QAction:
        return qt.widget_action(self.view, text, triggered, keys)

    def _details_path(self) -> Path:
        """The current row's entry or, in a form, the current cell's."""
        index = self.view.currentIndex()
        cell = self.view.cells.cell(index) if index.isValid() else None
        if cell and cell.field and cell.field.kind is Kind.ENTRY:
            return cell.path if cell.value else ()
        path = self.view.current_row_path()
        if cell and not path:
            return next((it.opens for it in self.view.cells.row_at(index).cells if it.opens), ())
        try:
            return path if path and self._opened.has_details(path) else ()
        except LookupError:  # The document has changed, and the rows are yet to follow.
            return ()

    def _update_row_actions(self) -> None:
        if not self._for_rows:
            if not self.view.currentIndex().isValid():
                return
            self._equip_rows()
        has_row, has_details = bool(self.view.current_row_path()), bool(self._details_path())
        self._details.setEnabled(has_details)
        for each in self._for_rows:
            each.setEnabled(has_row)
        # Without a title bar they would push the rows down under the pointer.
        has_bar = bool(self.block.title or self.block.collection)
        self._details_button.setVisible(has_bar and has_details)
        self._remove_button.setVisible(has_bar and has_row)

    def _show_details(self) -> None:
        self.details_requested.emit(self._details_path())

    def _remove(self) -> None:
        self.view.setFocus()  # An open editor would go on to the row that moves up.
        chosen = [row.path for row in self.view.chosen_rows() if row.path]
        if len(chosen) == 1:
            self._opened.remove(chosen[0])
            return
        document = self._opened.document
        # From the end, since some rows are known by their places.
        for path in sorted(set(chosen), reverse=True):
            document = editing.remove(document, path)
        self.view.selectionModel().clearSelection()
        self._opened.commit(f"Remove {plural(len(chosen), 'row')}", document)

    def _move(self, places: int) -> None:
        path, index = self.view.current_row_path(), self.view.currentIndex()
        self._opened.move(path, places)
        # An entry is found by its id, since a container goes past all that its neighbour holds.
        found = self.view.index_of(path) if isinstance(path[-1], str) else None
        if (moved := index.siblingAtRow(found.row() if found else index.row() + places)).isValid():
            self.view.setCurrentIndex(moved)


class TextSection(Section):
    """Long texts, one under another."""

    def __init__(self, block: Block, opened: OpenDocument, parent: QWidget) -> None:
        super().__init__(block, opened, parent)
        self.editors: dict[Path, Editor] = {}
        self._parts: list[QWidget] = []
        cells = block.cells()
        for cell in cells:
            assert cell.field is not None
            editor = self.editors[cell.path] = make_editor(cell.field, opened.library)
            editor.edited.connect(partial(self._enter, cell))
            self._parts += [qt.label(cell.label, "muted"), editor] if len(cells) > 1 else [editor]
        for part in self._parts:
            self._body.addWidget(part)
        self.show_block(block)

    def show_block(self, block: Block) -> None:
        super().show_block(block)
        for cell in block.cells():
            self.editors[cell.path].show_value(cell.value)
        for part in self._parts:
            part.setVisible(not self.is_folded)

    def stops(self) -> list[QWidget]:
        return [*self.editors.values(), *super().stops()]

    def reveal(self, path: Path, *, edit: bool = False) -> bool:
        if path in self.editors:
            self.set_folded(False)
            self.editors[path].setFocus()
        return path in self.editors

    def _enter(self, cell: Cell) -> None:
        self._opened.enter(cell.path, self.editors[cell.path].entered(), cell.label)
