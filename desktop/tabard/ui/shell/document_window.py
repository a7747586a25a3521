"""What the windows that hold documents share: opening, saving and closing them."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Protocol

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMainWindow

from tabard.rules import registry
from tabard.rules.documents.models import Document
from tabard.rules.errors import TabardError
from tabard.storage import disk, documents
from tabard.storage.errors import ChangedOutsideError
from tabard.storage.file_names import file_name
from tabard.storage.samples import samples
from tabard.storage.user_packs import UserPacks
from tabard.storage.versions import Versions
from tabard.ui.documents.open_document import OpenDocument
from tabard.ui.documents.recent_files import RecentFiles
from tabard.ui.documents.remembered import Layouts
from tabard.ui.shell.window import Window
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.picker import Pick

_Keys = QKeySequence.StandardKey

_NAMED_BY_THEIR_FILE = ("encounter", "campaign")

KIND_ICONS = {
    "character": "user",
    "creature": "paw-print",
    "encounter": "swords",
    "campaign": "map",
}


class Desk(Protocol):
    """What a window needs of the application around it."""

    recent: RecentFiles
    versions: Versions
    packs: UserPacks
    layouts: Layouts
    books_folder: Path

    @property
    def main(self) -> QMainWindow: ...
    def show(self, document: Document) -> OpenDocument: ...
    def edit_library(self, system_key: str) -> None: ...
    def open(self, path: Path) -> None: ...
    def new(self, system_key: str, kind: str) -> None: ...
    def opened_at(self, path: Path) -> OpenDocument | None: ...
    def offer_versions(self, path: Path) -> None: ...
    def offer_recovery(self) -> bool: ...
    def documents(self) -> list[OpenDocument]: ...
    def bring_forward(self, opened: OpenDocument | None) -> None: ...
    def choose_theme(self, name: str) -> None: ...
    def choose_text_size(self, percent: int) -> None: ...
    def forget(self, opened: OpenDocument, *, with_its_window: bool = False) -> None: ...
    def quit(self) -> None: ...


def _finish_typing(opened: OpenDocument) -> None:
    """Editors commit each keystroke, but an input method holds back what it is composing."""
    QGuiApplication.inputMethod().commit()
    opened.finish_typing()


class DocumentWindow(Window):
    current_shown = Signal()
    """The current document has changed, or another has come to the front."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk
        self.save_action = qt.action(self, "&Save", self.save, _Keys.Save, "save")
        self.save_as_action = qt.action(self, "Save &as…", self.save_as, "Ctrl+Shift+S")
        self.versions_action = qt.action(
            self, "Earlier &versions…", self._show_versions, icon="history"
        )
        self.close_action = qt.action(self, "&Close", self.close_current)
        close_keys = QKeySequence("Ctrl+W"), *QKeySequence.keyBindings(_Keys.Close)
        self.close_action.setShortcuts(qt.once_each(*close_keys))

    def current(self) -> OpenDocument | None:
        raise NotImplementedError

    def close_current(self) -> None:
        raise NotImplementedError

    def picks(self) -> list[Pick]:
        """Commands and samples; those of other games than the current one come last."""
        opened = self.current()
        others = set(registry.titles().values()) - {opened.system.title} if opened else set()
        picks = [*super().picks(), *self._sample_picks()]
        return sorted(picks, key=lambda it: any(game in it.name + it.summary for game in others))

    def _sample_picks(self) -> Iterator[Pick]:
        for key, title in registry.titles().items():
            for sample in samples(key):
                opening = partial(self.desk.open, sample.path)
                yield Pick(sample.name, "Sample", f"{title} {sample.kind}", opening)

    def show_current(self) -> None:
        """Bring the title and the menus in line with the current document."""
        opened = self.current()
        self.histories.setActiveStack(opened.history if opened else None)  # type: ignore[arg-type]
        for each in (self.save_action, self.save_as_action, self.close_action):
            each.setEnabled(opened is not None)
        self.versions_action.setEnabled(bool(opened and opened.path))
        self.current_shown.emit()
        mark = " •" if opened and opened.modified else ""
        title = f"{opened.document.title}{mark} – Tabard" if opened else "Tabard"
        # Qt takes a single [*] for the place of its own mark.
        self.setWindowTitle(title.replace("[*]", "[*][*]"))

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.look_at_file()

    def look_at_file(self) -> None:
        """If another program changed the file, say so, and reload it unless there are edits."""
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
        if opened is None:
            return False
        return self._save(opened, opened.path) if opened.path else self.save_as(opened)

    def save_as(self, opened: OpenDocument | None = None) -> bool:
        opened = opened or self.current()
        if opened is None:
            return False
        path = dialogs.file_to_save(self, self.suggested_path(opened, documents.SUFFIX))
        document = opened.document
        is_unnamed = not document.name and document.kind in _NAMED_BY_THEIR_FILE
        if path and is_unnamed and path.stem != document.title:
            opened.enter(("name",), path.stem, "Name")
        return self._save(opened, path) if path else False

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
        return self.desk.recent.folder() / file_name(opened.document.title, suffix)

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
        if problem:
            self.say(f"Saved {path.name}, but kept no version of it: {problem}")
        else:
            self.say(f"Saved {path.name}")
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

    def choose_files(self) -> None:
        for path in dialogs.files_to_open(self):
            self.desk.open(path)
