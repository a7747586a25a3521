"""The main window: a start page, and a tab for each open sheet."""

from functools import partial

from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeySequence
from PySide6.QtWidgets import QTabBar, QTabWidget

from tabard.rules.moves import Move
from tabard.ui import dialogs, qt
from tabard.ui.document_window import Desk, DocumentWindow
from tabard.ui.sheet.editor import SheetEditor
from tabard.ui.sheet.open_sheet import OpenSheet
from tabard.ui.start_page import StartPage

_LONGEST_TAB = 28


class MainWindow(DocumentWindow):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.tabs = qt.named(QTabWidget(), "Open sheets")
        self.tabs.setDocumentMode(True)
        self.tabs.setTabsClosable(True)
        self.start_page = StartPage(desk, self.choose_files)
        self.tabs.addTab(self.start_page, "Start")
        for side in QTabBar.ButtonPosition:
            self.tabs.tabBar().setTabButton(0, side, None)
        self.setCentralWidget(self.tabs)
        self.setAcceptDrops(True)
        self.edit_menu.addAction(
            qt.action(self, "Search the &library", self._search, QKeySequence.StandardKey.Find)
        )
        self.sheet_menu = self.menuBar().addMenu("&Sheet")
        self.sheet_menu.aboutToShow.connect(self._list_sheet_actions)
        self.add_help_menu()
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
        editor = SheetEditor(opened)
        self.histories.addStack(opened.history)
        self.tabs.setCurrentIndex(self.tabs.addTab(editor, ""))
        opened.changed.connect(self.show_current)
        opened.file_changed.connect(self.show_current)
        opened.refused.connect(self.say)
        (editor.pages.tabs if opened.document.name else editor.name).setFocus()
        return editor

    def show_current(self) -> None:
        super().show_current()
        self.sheet_menu.setEnabled(self.editor() is not None)
        for editor in self.editors():
            title = editor.opened.document.title
            text = title if len(title) <= _LONGEST_TAB else title[: _LONGEST_TAB - 1] + "…"
            text = qt.literal(text) + " •" * editor.opened.modified
            if self.tabs.tabText(index := self.tabs.indexOf(editor)) != text:
                self.tabs.setTabText(index, text)

    def close_current(self) -> None:
        self._close_tab(self.tabs.currentIndex())

    def _close_tab(self, index: int) -> None:
        editor = self.tabs.widget(index)
        if isinstance(editor, SheetEditor) and self.may_close(editor.opened):
            self._drop(editor)

    def _drop(self, editor: SheetEditor) -> None:
        self.desk.forget(editor.opened)
        editor.opened.blockSignals(True)
        self.histories.removeStack(editor.opened.history)
        self.tabs.removeTab(self.tabs.indexOf(editor))
        editor.deleteLater()

    def _search(self) -> None:
        if editor := self.editor():
            editor.library.focus_search()

    def _list_sheet_actions(self) -> None:
        menu = self.sheet_menu
        menu.clear()
        if editor := self.editor():
            subject = editor.opened.subject()
            for each in editor.opened.system.sheet_actions:
                item = qt.action(
                    menu, f"{each.label}…", partial(editor.open_action, Move(each.key))
                )
                item.setEnabled(each.offered(subject))
                menu.addAction(item)

    def closeEvent(self, event: QCloseEvent) -> None:
        for editor in self.editors():
            self.tabs.setCurrentWidget(editor)
            if not self.may_close(editor.opened):
                event.ignore()
                return
        self.tabs.setCurrentIndex(0)
        for editor in self.editors():
            self._drop(editor)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(dialogs.dropped_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        for path in dialogs.dropped_files(event.mimeData()):
            self.desk.open(path)
