"""What the main window and an encounter window share: the File, Edit and Help menus."""

from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QEvent
from PySide6.QtGui import QGuiApplication, QKeySequence, QUndoGroup
from PySide6.QtWidgets import QMainWindow, QMenu

from tabard import __version__
from tabard.rules import registry
from tabard.rules.documents import Document
from tabard.rules.errors import TabardError
from tabard.storage import disk, documents
from tabard.storage.errors import ChangedOutsideError
from tabard.storage.user_packs import UserPacks
from tabard.storage.versions import Versions
from tabard.ui import dialogs, qt
from tabard.ui.importing.commands import ImportCommands
from tabard.ui.open_document import OpenDocument
from tabard.ui.printing.commands import PrintCommands
from tabard.ui.recent_files import RecentFiles

_Keys = QKeySequence.StandardKey
_MESSAGE_MS = 8000


class Desk(Protocol):
    """What a window needs of the application around it."""

    recent: RecentFiles
    versions: Versions
    packs: UserPacks

    @property
    def main(self) -> QMainWindow: ...
    def show(self, document: Document) -> OpenDocument: ...
    def edit_library(self, system_key: str) -> None: ...
    def open(self, path: Path) -> None: ...
    def new(self, system_key: str, kind: str) -> None: ...
    def opened_at(self, path: Path) -> OpenDocument | None: ...
    def offer_versions(self, path: Path) -> None: ...
    def offer_recovery(self) -> bool: ...
    def forget(self, opened: OpenDocument) -> None: ...
    def quit(self) -> None: ...


def _finish_typing(opened: OpenDocument) -> None:
    """Editors commit each keystroke, but an input method holds back what it is composing."""
    QGuiApplication.inputMethod().commit()
    opened.finish_typing()


class DocumentWindow(QMainWindow):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.histories = QUndoGroup(self)
        self.save_action = qt.action(self, "&Save", self.save, _Keys.Save)
        self.save_as_action = qt.action(self, "Save &as…", self.save_as, "Ctrl+Shift+S")
        self.versions_action = qt.action(self, "Earlier &versions…", self._show_versions)
        self.printing = PrintCommands(self)
        self.importing = ImportCommands(self)
        self.export_action = self.printing.export_action
        self.close_action = qt.action(self, "&Close", self.close_current, "Ctrl+W")
        self.undo_action = self.histories.createUndoAction(self, "&Undo")
        self.undo_action.setShortcuts(_Keys.Undo)
        self.redo_action = self.histories.createRedoAction(self, "&Redo")
        self.redo_action.setShortcuts(QKeySequence.listFromString("Ctrl+Shift+Z; Ctrl+Y"))
        self.file_menu = self._file_menu()
        self.edit_menu = self.menuBar().addMenu("&Edit")
        self.edit_menu.addActions([self.undo_action, self.redo_action])
        self.edit_menu.addSeparator()
        self.edit_menu.addAction(self.importing.copy_action)
        self.edit_menu.addAction(qt.action(self, "&Dice…", self._show_dice, "F4"))
        libraries = self.edit_menu.addMenu("Li&brary")
        for key, title in registry.titles().items():
            libraries.addAction(qt.action(self, f"{title}…", partial(desk.edit_library, key)))
        self.statusBar().setSizeGripEnabled(False)
        self.resize(1280, 720)

    def current(self) -> OpenDocument | None:
        raise NotImplementedError

    def close_current(self) -> None:
        raise NotImplementedError

    def say(self, message: str) -> None:
        self.statusBar().showMessage(message, _MESSAGE_MS)

    def add_help_menu(self) -> None:
        self.menuBar().addMenu("&Help").addAction(qt.action(self, "&About Tabard", self._about))

    def show_current(self) -> None:
        """Bring the title and the menus in line with the current document."""
        opened = self.current()
        self.histories.setActiveStack(opened.history if opened else None)  # type: ignore[arg-type]
        for each in (self.save_action, self.save_as_action, self.close_action):
            each.setEnabled(opened is not None)
        self.versions_action.setEnabled(bool(opened and opened.path))
        self.printing.follow()
        self.importing.follow()
        mark = " •" if opened and opened.modified else ""
        title = f"{opened.document.title}{mark} – Tabard" if opened else "Tabard"
        # Qt takes a single [*] for the place of its own mark.
        self.setWindowTitle(title.replace("[*]", "[*][*]"))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.look_at_file()

    def look_at_file(self) -> None:
        """Follow a change from outside if nothing would be lost by it, and say so either way."""
        opened = self.current()
        if not (opened and opened.path and opened.changed_outside()):
            return
        changed = f"{opened.path.name} was changed by another program"
        if opened.modified:
            self.say(f"{changed}. Saving will ask which to keep.")
            return
        try:
            opened.reload()
        except TabardError as error:
            opened.mark_unsaved()
            self.say(f"{changed}, and cannot be read: {error}")
        else:
            self.say(f"{changed}, and has been reloaded. Undo brings back what was here.")

    def save(self, opened: OpenDocument | None = None) -> bool:
        opened = opened or self.current()
        return bool(
            opened and (self._save(opened, opened.path) if opened.path else self.save_as(opened))
        )

    def save_as(self, opened: OpenDocument | None = None) -> bool:
        opened = opened or self.current()
        path = opened and dialogs.file_to_save(self, self.suggested_path(opened, documents.SUFFIX))
        return bool(opened and path and self._save(opened, path))

    def may_close(self, opened: OpenDocument) -> bool:
        _finish_typing(opened)
        if opened.path and not disk.digest_of(opened.path):
            opened.mark_unsaved()  # The file has gone, so this is the only copy.
        if not opened.modified:
            return True
        answer = dialogs.ask_to_save(self, opened.document.title)
        return (
            self.save(opened) if answer == dialogs.Button.Save else answer == dialogs.Button.Discard
        )

    def suggested_path(self, opened: OpenDocument, suffix: str) -> Path:
        if opened.path:
            return opened.path.with_suffix(suffix)
        return self.desk.recent.folder() / dialogs.file_name(opened.document.title, suffix)

    def _save(self, opened: OpenDocument, path: Path, *, overwrite: bool = False) -> bool:
        if self.desk.opened_at(path) not in (None, opened):
            dialogs.warn(self, f"{path} is open in Tabard. Close it first, or choose another name.")
            return False
        _finish_typing(opened)
        try:
            problem = opened.save(path, overwrite=overwrite)
        except ChangedOutsideError:
            return self._settle_conflict(opened, path)
        except TabardError as error:
            dialogs.warn(self, f"{error}\n\nYour work is still open. Try Save as, elsewhere.")
            return False
        self.desk.recent.add(path)
        self.say(f"Saved {path.name}" + f", but kept no version of it: {problem}" * bool(problem))
        return True

    def _settle_conflict(self, opened: OpenDocument, path: Path) -> bool:
        match dialogs.ask_about_conflict(self, path):
            case dialogs.Conflict.KEEP:
                return self._save(opened, path, overwrite=True)
            case dialogs.Conflict.COPY:
                copy = dialogs.file_to_save(self, path.with_stem(f"{path.stem} (copy)"))
                return bool(copy and self._save(opened, copy))
            case dialogs.Conflict.RELOAD:
                with dialogs.errors_shown(self):
                    opened.reload()
        return False

    def _show_versions(self) -> None:
        if (opened := self.current()) and opened.path:
            self.desk.offer_versions(opened.path)

    def _recover(self) -> None:
        if not self.desk.offer_recovery():
            self.say("There is no unsaved work to recover.")

    def _file_menu(self) -> QMenu:
        menu = self.menuBar().addMenu("&File")
        for kind in documents.KINDS:
            submenu = menu.addMenu(f"New {kind}")
            for key, title in registry.titles().items():
                submenu.addAction(qt.action(submenu, title, partial(self.desk.new, key, kind)))
        menu.addAction(qt.action(self, "&Open…", self.choose_files, _Keys.Open))
        self._recent_menu = menu.addMenu("Open &recent")
        self._recent_menu.aboutToShow.connect(self._list_recent)
        menu.addAction(self.importing.import_action)
        menu.addAction(qt.action(self, "Recover &unsaved work…", self._recover))
        menu.addSeparator()
        menu.addActions([self.save_action, self.save_as_action, self.versions_action])
        menu.addSeparator()
        self.printing.add_to(menu)
        menu.addSeparator()
        menu.addActions([self.close_action, qt.action(self, "&Quit", self.desk.quit, "Ctrl+Q")])
        return menu

    def choose_files(self) -> None:
        for path in dialogs.files_to_open(self):
            self.desk.open(path)

    def _list_recent(self) -> None:
        menu = self._recent_menu
        menu.clear()
        for path in self.desk.recent.paths():
            menu.addAction(qt.action(menu, qt.literal(path.name), partial(self.desk.open, path)))

    def _show_dice(self) -> None:
        from tabard.ui.dice_panel import DicePanel

        panel = self.findChild(DicePanel) or DicePanel(self)
        panel.show()
        panel.activateWindow()

    def _about(self) -> None:
        credit_lines = [registry.system(key).credit for key in registry.titles()]
        unofficial = "Tabard is unofficial. The games belong to their authors."
        dialogs.tell(self, "\n\n".join([f"Tabard {__version__}", unofficial, *credit_lines]))
