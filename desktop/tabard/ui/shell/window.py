"""What every window with menus has: undo, a row of tools, the command palette and Help."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QIcon, QKeySequence, QUndoGroup
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow, QToolButton, QWidget

from tabard.ui.shell.command_palette import CommandPalette, menu_picks
from tabard.ui.shell.shortcuts import SHEET_KEYS, Keys
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.picker import Pick

_MESSAGE_MS = 8000


class Window(QMainWindow):
    other_keys: ClassVar[Sequence[Keys]] = (SHEET_KEYS,)
    """The shortcuts that no menu shows, for the list in Help."""

    def __init__(self) -> None:
        super().__init__()
        self.histories = QUndoGroup(self)
        self.undo_action = self.histories.createUndoAction(self, "&Undo")
        self.undo_action.setShortcuts(QKeySequence.StandardKey.Undo)
        self.undo_action.setIcon(QIcon.fromTheme("undo-2"))
        self.redo_action = self.histories.createRedoAction(self, "&Redo")
        redo_keys = QKeySequence.keyBindings(QKeySequence.StandardKey.Redo)
        self.redo_action.setShortcuts(
            qt.once_each(*redo_keys, *qt.shortcuts("Ctrl+Shift+Z; Ctrl+Y"))
        )
        self.redo_action.setIcon(QIcon.fromTheme("redo-2"))
        self._manual_action = qt.action(
            self, "&Manual", self._show_manual, "F1; Ctrl+?", "book-open"
        )
        qt.application().focusChanged.connect(self._lend_help_to_dialog)
        self.statusBar().setSizeGripEnabled(False)
        qt.resize_within_screen(self, 1280, 720)

    def say(self, message: str) -> None:
        self.statusBar().showMessage(message, _MESSAGE_MS)

    def picks(self) -> list[Pick]:
        """What the command palette offers; each payload is called."""
        return list(menu_picks(self.menuBar()))

    def finish_menus(self, *tools: QAction) -> None:
        """Add Help, and buttons for `tools` at the end of the bar, where they cost no height."""
        find = qt.action(self, "Find a &command…", self._show_palette, "Ctrl+Shift+P", "command")
        keys = qt.action(self, "&Keyboard shortcuts", self._show_shortcuts, "Ctrl+/", "keyboard")
        about = qt.action(self, "&About Tabard", self._show_about, icon="info")
        self.menuBar().addMenu("&Help").addActions([self._manual_action, find, keys, about])
        buttons = map(_tool_button, (self.undo_action, self.redo_action, *tools, find))
        self._tools = qt.panel(qt.row(*buttons, margin=2, spacing=2))
        if not self.menuBar().isNativeMenuBar():
            self.menuBar().setCornerWidget(self._tools)
            return
        # The system's own menu bar, as on macOS, shows no widgets.
        bar = self.addToolBar("Tools")
        bar.setMovable(False)
        bar.addWidget(qt.panel(qt.row(None, self._tools)))

    @property
    def manual_page(self) -> str:
        """Where Help opens, as `page` or `page#heading`. A panel or a dialog may have its own."""
        return "player"

    def close_small_windows(self) -> None:
        """Close child windows such as the dice panel, which Qt would leave on the screen."""
        for child in self.findChildren(QWidget):
            if child.isWindow() and not child.isModal():
                child.close()

    def _show_palette(self) -> None:
        dialogs.show(CommandPalette(self, self.picks()))

    def _show_shortcuts(self) -> None:
        from tabard.ui.shell.shortcut_list import ShortcutList

        dialogs.show(ShortcutList(self, self.other_keys))

    def _lend_help_to_dialog(self) -> None:
        """A menu's keys do not reach the dialogs over its window."""
        active = QApplication.activeWindow()
        if isinstance(active, QDialog) and self in _and_parents(active):
            active.addAction(self._manual_action)

    def _show_manual(self) -> None:
        from tabard.ui.shell.manual_window import ManualWindow

        around = list(_and_parents(QApplication.focusWidget()))
        if any(isinstance(each, ManualWindow) for each in around):
            return
        topic = next(it.manual_page for it in (*around, self) if hasattr(it, "manual_page"))
        # A modal dialog lets only its own children be used.
        owner = QApplication.activeModalWidget() or self
        children = Qt.FindChildOption.FindDirectChildrenOnly
        manual = owner.findChild(ManualWindow, options=children) or ManualWindow(owner)
        manual.show()
        manual.open_at(topic)
        manual.raise_()
        manual.activateWindow()

    def _show_about(self) -> None:
        from tabard.ui.shell.about import AboutDialog

        dialogs.show(AboutDialog(self))


def _and_parents(widget: QWidget | None) -> Iterator[QWidget]:
    while widget:
        yield widget
        widget = widget.parentWidget()


def _tool_button(action: QAction) -> QToolButton:
    made = qt.tool_button(action)

    def describe() -> None:
        # Undo's text holds the user's own words, which a tooltip would read as markup.
        made.setToolTip(qt.tip(f"{qt.plain(action.text())}  {qt.keys_of(action)}"))

    action.changed.connect(describe)
    describe()
    return made
