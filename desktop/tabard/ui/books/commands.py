"""A window's Books menu. What it needs is imported when it is first used."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRect, QSize, Qt
from PySide6.QtGui import QAction, QCursor, QIcon
from PySide6.QtWidgets import QApplication, QDockWidget, QMenu, QSplitter, QWidget

from tabard.rules import registry
from tabard.ui.documents.open_document import OpenDocument
from tabard.ui.importing.commands import ImportCommands
from tabard.ui.shell.document_window import DocumentWindow
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs

if TYPE_CHECKING:
    from tabard.ui.blocks.details import DetailsDialog
    from tabard.ui.books.panel import BookPanel

_WIDTH = 460
_KEY = "F3"
_JITTER = 6
_AT_EASE = 1.2  # Of a window's least width.


class BookCommands(QObject):
    def __init__(self, window: DocumentWindow, importing: ImportCommands) -> None:
        super().__init__(window)
        self._window, self._importing = window, importing
        self._dock: QDockWidget | None = None
        self.panel: BookPanel | None = None
        self.look_up_action = qt.action(self, "&Look up in the books", self._look_up, _KEY, "book")
        self._search_action = qt.action(
            self, "&Search the books", self._search, "Shift+F3", "search"
        )
        importing.pdf_chosen.connect(self._import)
        self._pointer = QCursor.pos()
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._note_pointer)

    def add_to(self, menu: QMenu) -> None:
        menu.addActions([self.look_up_action, self._search_action])
        menu.addSeparator()
        games = menu.addMenu(QIcon.fromTheme("library"), "&Your books")
        for key, title in registry.titles().items():
            games.addAction(qt.action(self, title, partial(self._show_books, key)))
        menu.addAction(qt.action(self, "&Import creatures from a PDF…", self._ask_for_pdf))

    def follow(self) -> None:
        """The window's document has changed, or another has come to the front."""
        for action in (self.look_up_action, self._search_action):
            action.setEnabled(self._window.current() is not None)
        if self.panel:
            self.panel.follow()

    def action_for(self, editor: QSplitter, opened: OpenDocument) -> QAction:
        """For a sheet in a dialog, which shuts out the window's key and its panel."""

        @cache
        def panel() -> "BookPanel":
            editor.addWidget(made := self._new_panel(lambda: opened))
            return made

        looking_up = partial(self._show_topics, editor, opened, panel)
        return qt.action(editor, "Look up in the books", looking_up, _KEY)

    def action_for_details(self, dialog: "DetailsDialog", opened: OpenDocument) -> QAction:
        """The dialog would shut the book out, so it closes. Its edits are made already."""

        def look_up() -> None:
            topics = dialog.topics()
            dialog.reject()
            self._shown_panel().show_topics(opened.system.key, topics)

        return qt.action(dialog, "Look up in the books", look_up, _KEY)

    def _note_pointer(self) -> None:
        self._pointer = QCursor.pos()

    def _show_topics(
        self, within: QWidget, opened: OpenDocument, panel: Callable[[], "BookPanel"]
    ) -> None:
        """The pointer says what is meant if it has moved since the focus did, and since the key."""
        from tabard.ui.books.pointing import topics_for

        has_moved = (QCursor.pos() - self._pointer).manhattanLength() > _JITTER
        self._note_pointer()
        # Before the panel opens, and moves things from under the pointer.
        focus = within.window().focusWidget() or within
        topics, is_meant = topics_for(opened.document, focus, self._pointer if has_moved else None)
        panel().show_topics(opened.system.key, topics, at_once=is_meant)

    def _new_panel(self, current: Callable[[], OpenDocument | None]) -> "BookPanel":
        from tabard.ui.books.panel import BookPanel

        panel = BookPanel(self._window.desk.books_folder, current)
        panel.block_selected.connect(self._importing.ask)
        panel.import_requested.connect(self._import)
        return panel

    def _shown_panel(self) -> "BookPanel":
        if self.panel is None or self._dock is None:
            self.panel = self._new_panel(self._window.current)
            self._dock = QDockWidget("Books", self._window)
            self._dock.setWidget(self.panel)
            close = qt.action(self._dock, "Close the books", self._dock.close, "Esc")
            close.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            self._dock.addAction(close)
            self._window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self._dock)
            self._window.resizeDocks([self._dock], [_WIDTH], Qt.Orientation.Horizontal)
        if not (self._dock.isVisible() or self._dock.isFloating() or self._has_room()):
            self._float(self._dock)
        self._dock.show()
        if self._dock.isFloating():
            # It covers some of the work, so Esc has to reach it.
            self._dock.activateWindow()
            self.panel.view.setFocus()
        return self.panel

    def _has_room(self) -> bool:
        """Without it the window would grow, and take the book off the screen."""
        least = self._window.minimumSizeHint().width()
        return _AT_EASE * least + _WIDTH <= self._window.width()

    def _float(self, dock: QDockWidget) -> None:
        """Beside the window, or as little over it as the screen allows."""
        window = self._window.geometry()
        place = QRect(window.topRight(), QSize(_WIDTH, window.height()))
        place.setTop(place.top() + self._window.menuBar().height())
        place.moveRight(min(place.right(), self._window.screen().availableGeometry().right()))
        dock.setFloating(True)
        dock.setGeometry(place)

    def _look_up(self) -> None:
        if opened := self._window.current():
            self._show_topics(self._window, opened, self._shown_panel)

    def _search(self) -> None:
        focus = QApplication.focusWidget()
        if not (self.panel and focus and self.panel.isAncestorOf(focus)):
            self._look_up()
        self._shown_panel().focus_search()

    def _show_books(self, system_key: str) -> None:
        self._shown_panel().show_topics(system_key, [])

    def _ask_for_pdf(self) -> None:
        if path := dialogs.file_to_open(self._window, dialogs.PDFS):
            self._import(path)

    def _import(self, path: Path) -> None:
        from tabard.ui.books.import_dialog import BookImportDialog

        window, opened = self._window, self._window.current()
        document = opened.document if opened else None
        self._importing.show(BookImportDialog(window, document, window.desk, path))
