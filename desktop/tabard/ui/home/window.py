"""The main window: a start page, and a tab for each open sheet."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtGui import QAction, QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeySequence
from PySide6.QtWidgets import QTabBar, QTabWidget

from tabard.rules import registry
from tabard.rules.play.moves import Move
from tabard.ui.documents.open_sheet import OpenSheet
from tabard.ui.home.start_page import StartPage
from tabard.ui.menus import DocumentMenus
from tabard.ui.sheet.editor import SheetEditor
from tabard.ui.sheet.own_creatures import SAVE_CREATURE, save_creature
from tabard.ui.shell.document_window import KIND_ICONS, Desk, DocumentWindow
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.picker import Pick

_LONGEST_TAB = 28
_ROOM_FOR_THREE_COLUMNS = 1600


class MainWindow(DocumentWindow):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.menus = DocumentMenus(self)
        self.tabs = qt.named(QTabWidget(), "Open sheets")
        self.tabs.setDocumentMode(True)
        self.tabs.setTabsClosable(True)
        self.tabs.tabBar().setProperty("role", "documents")
        self.tabs.tabBar().setDrawBase(False)
        self.start_page = StartPage(desk, self.choose_files)
        self.tabs.addTab(self.start_page, QIcon.fromTheme("home"), "Start")
        # Held on to: PySide never frees an editor whose parent it has wrapped only for a moment.
        self._stack = self.start_page.parentWidget()
        for side in QTabBar.ButtonPosition:
            self.tabs.tabBar().setTabButton(0, side, None)
        self.setCentralWidget(self.tabs)
        self.setAcceptDrops(True)
        self.menus.edit.addAction(
            qt.action(
                self, "Search the &library", self._search, QKeySequence.StandardKey.Find, "search"
            )
        )
        self.side_action = QAction(
            QIcon.fromTheme("panel-right"), "&Library, problems and rolls", self
        )
        self.side_action.setShortcuts(qt.shortcuts("F9"))
        self.side_action.setCheckable(True)
        self.side_action.setChecked(True)
        self.side_action.toggled.connect(self._show_sides)
        self.menus.view.addAction(self.side_action)
        self.menus.printing.preview_action.toggled.connect(self._make_room)
        self.sheet_menu = self.menuBar().addMenu("&Sheet")
        # macOS hides a menu that is empty, and so never asks for it to be filled.
        self.sheet_menu.addAction("No sheet is open").setEnabled(False)
        self.sheet_menu.aboutToShow.connect(self._list_sheet_actions)
        self.finish_menus(*self.menus.tools, self.side_action)
        self.tabs.currentChanged.connect(self.show_current)
        self.tabs.currentChanged.connect(self.look_at_file)
        self.tabs.tabCloseRequested.connect(self._close_tab)
        self.show_current()

    def editor(self) -> SheetEditor | None:
        widget = self.tabs.currentWidget()
        return widget if isinstance(widget, SheetEditor) else None

    def editors(self) -> list[SheetEditor]:
        widgets = map(self.tabs.widget, range(self.tabs.count()))
        return [widget for widget in widgets if isinstance(widget, SheetEditor)]

    def current(self) -> OpenSheet | None:
        editor = self.editor()
        return editor.opened if editor else None

    def add_sheet(self, opened: OpenSheet) -> SheetEditor:
        editor = SheetEditor(opened, self._stack)
        self.histories.addStack(opened.history)
        editor.setObjectName("sheet")
        self.desk.layouts.watch_splitter(editor)
        icon = QIcon.fromTheme(KIND_ICONS[opened.document.kind])
        self.tabs.setCurrentIndex(self.tabs.addTab(editor, icon, ""))
        self._show_sides()
        opened.changed.connect(self.show_current)
        opened.file_changed.connect(self.show_current)
        editor.side_needed.connect(partial(self.side_action.setChecked, True))
        opened.refused.connect(self.say)
        opened.replaced.connect(self.say)
        opened.made.connect(self.desk.show)
        (editor.pages.tabs if opened.document.name else editor.name).setFocus()
        return editor

    def show_current(self) -> None:
        super().show_current()
        self.sheet_menu.setEnabled(self.editor() is not None)
        for editor in self.editors():
            title = editor.opened.document.title
            text = title if len(title) <= _LONGEST_TAB else title[: _LONGEST_TAB - 1] + "…"
            text = qt.literal(f"{text} •" if editor.opened.modified else text)
            if self.tabs.tabText(index := self.tabs.indexOf(editor)) != text:
                self.tabs.setTabText(index, text)

    @property
    def manual_page(self) -> str:
        editor = self.editor()
        if editor is None:
            return "player"
        if editor.opened.document.kind == "creature":
            return editor.opened.system.key
        return "player#playing" if editor.pages.is_playing else "player#editing-the-sheet"

    def picks(self) -> list[Pick]:
        return [*self._sheet_picks(), *super().picks()]

    def _sheet_picks(self) -> Iterator[Pick]:
        if editor := self.editor():
            layout = editor.opened.layout
            tabs = editor.pages.tabs
            for number in range(tabs.count()):
                title = qt.plain(tabs.tabText(number))
                yield Pick(title, "Page", "", partial(tabs.setCurrentIndex, number))
            cells = (cell for block in layout.blocks() for row in block.rows for cell in row.cells)
            rolls = {it.why.title: (it.text, it.move) for it in cells if it.why and it.move}
            for title, (text, move) in rolls.items():
                yield Pick(title, "Roll", text, partial(editor.open_action, move))

    def close_current(self) -> None:
        self._close_tab(self.tabs.currentIndex())

    def _close_tab(self, index: int) -> None:
        editor = self.tabs.widget(index)
        if isinstance(editor, SheetEditor) and self.may_close(editor.opened):
            self._drop(editor)

    def _drop(self, editor: SheetEditor, *, with_its_window: bool = False) -> None:
        self.desk.forget(editor.opened, with_its_window=with_its_window)
        editor.opened.blockSignals(True)
        self.histories.removeStack(editor.opened.history)
        self.tabs.removeTab(self.tabs.indexOf(editor))
        editor.deleteLater()

    def _search(self) -> None:
        if editor := self.editor():
            self.side_action.setChecked(True)
            editor.pages.leave_play()
            editor.library.focus_search()

    def _show_sides(self) -> None:
        for editor in self.editors():
            editor.side.setVisible(self.side_action.isChecked())

    def _make_room(self, previewing: bool) -> None:
        if self.width() < _ROOM_FOR_THREE_COLUMNS:
            self.side_action.setChecked(not previewing)

    def _list_sheet_actions(self) -> None:
        menu = self.sheet_menu
        if editor := self.editor():
            menu.clear()
            subject = editor.opened.subject()
            for each in registry.sheet_actions(editor.opened.system.key):
                item = qt.action(
                    menu, f"{each.label}…", partial(editor.open_action, Move(each.key))
                )
                item.setVisible(each.offered(subject))
                menu.addAction(item)
            if editor.opened.document.kind == "creature":
                menu.addSeparator()
                save = partial(self._save_creature, editor.opened)
                menu.addAction(qt.action(menu, SAVE_CREATURE, save, icon="library"))

    def _save_creature(self, opened: OpenSheet) -> None:
        assert opened.packs is not None
        with dialogs.errors_shown(self):
            self.say(save_creature(opened.packs, opened.document))

    def closeEvent(self, event: QCloseEvent) -> None:
        for editor in self.editors():
            self.tabs.setCurrentWidget(editor)
            if not self.may_close(editor.opened):
                event.ignore()
                return
        self.close_small_windows()
        self.tabs.setCurrentIndex(0)
        for editor in self.editors():
            self._drop(editor, with_its_window=True)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dialogs.dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        for path in dialogs.dropped_files(event.mimeData()):
            self.desk.open(path)
