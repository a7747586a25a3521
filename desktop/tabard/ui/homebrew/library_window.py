"""The library editor: the user's packs for one game."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QCheckBox, QStackedWidget

from tabard.rules import registry
from tabard.rules.documents import fields
from tabard.rules.documents.fields import Choice
from tabard.rules.errors import TabardError
from tabard.rules.play.moves import Move
from tabard.storage import pack_files
from tabard.storage.file_names import file_name
from tabard.storage.user_packs import OWN_PACK, UserPacks
from tabard.ui.documents.open_pack import OpenPack
from tabard.ui.homebrew.pack_editor import PackEditor
from tabard.ui.shell.window import Window
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs, form_dialog
from tabard.ui.widgets.editors import ChoiceEditor

_PACKS = "Library packs (*.toml)"


class LibraryWindow(Window):
    manual_page = "homebrew"

    def __init__(self, packs: UserPacks, system_key: str) -> None:
        super().__init__()
        self._packs, self._system = packs, system_key
        self._editors: list[PackEditor] = []
        self.chooser = qt.named(ChoiceEditor(()), "Pack")
        self.chooser.setMinimumContentsLength(16)
        self.problems = qt.label(role="error", wrap=True)
        self.problems.setContentsMargins(8, 0, 8, 4)
        self._stack = QStackedWidget()
        self._lay_out()
        self.setWindowTitle(f"{registry.titles()[system_key]} library – Tabard")
        self.chooser.edited.connect(lambda: self.show_pack(self.chooser.entered()))
        self._show_first()
        self.editor.library.focus_search()

    @property
    def editor(self) -> PackEditor:
        editor = self._stack.currentWidget()
        assert isinstance(editor, PackEditor)
        return editor

    def _lay_out(self) -> None:
        commands = [
            qt.action(self, "&New pack…", self._new_pack, icon="package-plus"),
            qt.action(self, "&Install a pack…", self._install, icon="download"),
            qt.action(self, "&Share a copy…", self._share, icon="share-2"),
            qt.action(self, "&Remove the pack", self._remove, icon="trash-2"),
        ]
        close = qt.action(self, "&Close", self.close, "Ctrl+W")
        self.menuBar().addMenu("&Pack").addActions([*commands, close])
        search = qt.action(
            self,
            "Search the &library",
            lambda: self.editor.library.focus_search(),
            "Ctrl+F",
            "search",
        )
        self.menuBar().addMenu("&Edit").addActions([self.undo_action, self.redo_action, search])
        self.finish_menus()
        buttons = map(qt.button_for, commands)
        bar = qt.row(
            qt.label("Pack", "heading"),
            self.chooser,
            *buttons,
            None,
            margin=8,
        )
        saved = qt.label("Changes are saved as you make them.", "muted")
        saved.setContentsMargins(0, 0, 8, 0)
        for name in self._packs.library(self._system).switchable:
            self.statusBar().addPermanentWidget(self._switch_for(name))
        self.statusBar().addPermanentWidget(saved)
        whole = qt.column(bar, self.problems, self._stack, spacing=0)
        whole.setStretch(2, 1)
        self.setCentralWidget(qt.panel(whole))

    def _switch_for(self, name: str) -> QCheckBox:
        def switch(on: bool) -> None:
            self._packs.switch(self._system, name, on=on)
            self.editor.list_library()

        box = QCheckBox(qt.literal(name))
        box.setToolTip(
            "Offer this shipped pack in the library. Sheets keep what they have from it."
        )
        box.setChecked(name not in self._packs.switched_off(self._system))
        box.toggled.connect(switch)
        return box

    def _show_first(self) -> None:
        self._packs.reread(self._system)
        fresh = self._packs.free_path(self._system, OWN_PACK)
        self.show_pack(min(self._packs.packs(self._system), default=fresh))

    def show_pack(self, path: Path) -> None:
        editor = next((each for each in self._editors if each.opened.path == path), None)
        if editor is None:
            try:
                editor = PackEditor(OpenPack(self._packs, self._system, path))
            except TabardError as error:
                self.statusBar().showMessage(str(error))
                self._follow_the_files()
                return
            editor.opened.refused.connect(self.statusBar().showMessage)
            editor.opened.written.connect(self._refresh)
            self._editors.append(editor)
            self._stack.addWidget(editor)
            self.histories.addStack(editor.opened.history)
        self._stack.setCurrentWidget(editor)
        self.histories.setActiveStack(editor.opened.history)
        self._follow_the_files()

    def _follow_the_files(self) -> None:
        """Take up changes made to the packs in a text editor or from a sheet."""
        self._packs.reread(self._system)
        # A file that cannot be read is listed in the window, and its editor keeps what it had.
        with suppress(TabardError):
            self.editor.opened.follow_the_file()
        self.editor.list_library()
        self._refresh()

    def _refresh(self) -> None:
        opened = self.editor.opened
        known = {
            *self._packs.packs(self._system),
            *(e.opened.path for e in self._editors if e.opened.path),
        }
        self.chooser.offer(Choice(path, path.stem) for path in sorted(known))
        self.chooser.show_value(opened.path)
        self.chooser.setToolTip(qt.tip(str(opened.path)))
        problems = [*self._packs.unreadable(self._system), *opened.problems]
        qt.show_text(self.problems, dialogs.listed(problems))

    def _new_pack(self) -> None:
        name = fields.text("name", "Name")

        def make(answers: Move) -> None:
            stem = file_name(answers[name])
            self.show_pack(self._packs.free_path(self._system, stem))

        form_dialog.ask(self, "New pack", self.editor.opened.library, [name], make)

    def _install(self) -> None:
        with dialogs.errors_shown(self):
            for source in dialogs.files_to_open(self, _PACKS):
                path = self._packs.free_path(self._system, source.stem)
                self._packs.save(pack_files.load(source, self._system).pack, path)
                self.show_pack(path)

    def _share(self) -> None:
        pack = self.editor.opened.document
        if path := dialogs.file_to_save(
            self, Path(file_name(pack.title, pack_files.SUFFIX)), _PACKS
        ):
            with dialogs.errors_shown(self):
                pack_files.save(pack, path)

    def _remove(self) -> None:
        editor = self.editor
        if not (editor.opened.write() and (path := editor.opened.path)):
            return
        with dialogs.errors_shown(self):
            if path.exists():
                kept = self._packs.remove(self._system, path)
                self.statusBar().showMessage(f"Moved to {kept}. Install it to have it back.")
            self._editors.remove(editor)
            self.histories.removeStack(editor.opened.history)
            self._show_first()
            editor.deleteLater()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self._editors:
            if self.isActiveWindow():
                self._follow_the_files()
            else:
                self.editor.opened.write()

    def closeEvent(self, event: QCloseEvent) -> None:
        for editor in self._editors:
            opened = editor.opened
            if (
                not opened.write()
                and dialogs.ask_to_save(self, opened.document.title) != dialogs.Button.Discard
            ):
                event.ignore()
                return
