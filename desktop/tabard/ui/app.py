"""The running application: its windows, and opening documents into them."""

import os
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QEvent, QFileSystemWatcher, Qt, QThreadPool, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from tabard.rules import registry
from tabard.rules.campaigns.document import Campaign
from tabard.rules.documents import paths
from tabard.rules.documents.models import Document
from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters import preparing
from tabard.rules.encounters.document import Encounter
from tabard.storage import disk, documents
from tabard.storage.documents import Loaded
from tabard.storage.errors import FileError, NewerFileError
from tabard.storage.handover import Inbox
from tabard.storage.home import home_folder
from tabard.storage.recovery import Draft, Recovered, RecoveryStore
from tabard.storage.samples import copied, is_sample
from tabard.storage.settings import Settings
from tabard.storage.user_packs import UserPacks
from tabard.storage.versions import Versions
from tabard.ui.documents.autosave import Autosave
from tabard.ui.documents.open_document import OpenDocument
from tabard.ui.documents.open_sheet import OpenSheet
from tabard.ui.documents.recent_files import RecentFiles
from tabard.ui.documents.remembered import Layouts, OpenFiles
from tabard.ui.home.window import MainWindow
from tabard.ui.sheet.sheet_dialog import SheetDialog
from tabard.ui.shell.crashes import CrashReporter
from tabard.ui.shell.document_window import DocumentWindow
from tabard.ui.toolkit import theme
from tabard.ui.toolkit.garbage import collected_on_this_thread
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.calling import CALLING

if TYPE_CHECKING:
    from tabard.ui.campaign.window import CampaignWindow
    from tabard.ui.encounter.window import EncounterWindow
    from tabard.ui.homebrew.library_window import LibraryWindow

D = TypeVar("D", bound=OpenDocument)
W = TypeVar("W", "EncounterWindow", "CampaignWindow")


class Workspace:
    """`home` is the folder for settings, the user's packs, drafts, versions and logs."""

    def __init__(self, home: Path) -> None:
        # The settings are first read before there is a window in which to tell of their faults.
        self._early_faults: list[str] = []
        self._has_windows = False
        self.settings = Settings(home / "settings.json", self._tell_of_settings)
        self.recent = RecentFiles(self.settings)
        self.layouts = Layouts(self.settings)
        self._open_files = OpenFiles(self.settings)
        self._is_starting = self._is_quitting = False
        self._sample_campaigns = home / "sample campaigns"
        self.packs = UserPacks(home / "packs")
        self.books_folder = home / "books"
        self.versions = Versions(home / "versions")
        self._recovery = RecoveryStore(home / "recovery")
        self.autosave = Autosave(self._recovery)
        self.crashes = CrashReporter(home / "logs", self.autosave.flush, self._front)
        if (name := str(self.settings.get("theme"))) in theme.CHOICES:
            theme.choose(name)
        if isinstance(size := self.settings.get("text_size"), int) and size in theme.TEXT_SIZES:
            theme.choose_text_size(size)
        CALLING.totals = self.settings.get("calls_totals") is True
        CALLING.remember = partial(self.settings.put, "calls_totals")
        self.main = MainWindow(self)
        self.layouts.watch_window(self.main)
        self.encounters: list[EncounterWindow] = []
        self.campaigns: list[CampaignWindow] = []
        self.libraries: dict[str, LibraryWindow] = {}
        self.autosave.failed.connect(self._warn_of_no_drafts, Qt.ConnectionType.QueuedConnection)
        self._has_windows = True

    def start(self, files: Sequence[Path] = ()) -> None:
        """Show the files that were open last time and then `files`, and offer any unsaved work."""
        last_time = self._open_files.take_last_time()
        self._is_starting = True
        for path in (*filter(os.path.exists, last_time), *files):
            with self.crashes.caught():
                self.open(path)
        self._is_starting = False
        # A desktop gives the keys to the window that appears last, whichever is raised meanwhile.
        front = self._window_of(self.opened_at(files[-1])) if files else None
        for window in sorted((self.main, *self._windows()), key=lambda it: it is front):
            _raise(window)
        for fault in self._early_faults:
            dialogs.warn(self._front(), fault)
        with self.crashes.caught():
            self.offer_recovery()

    def watch_inbox(self, inbox: Inbox) -> None:
        """Open what later starts of Tabard hand over."""

        def take() -> None:
            for files in inbox.take():
                for path in files:
                    self.open(path)
                if not any(map(self.opened_at, files)):
                    _raise(self._front())

        watcher = QFileSystemWatcher([str(inbox.folder)], self.main)
        watcher.directoryChanged.connect(take)
        take()

    def new(self, system_key: str, kind: str) -> None:
        corrections = self.packs.library(system_key).corrections
        if kind == "encounter":
            self.show(paths.change(documents.new_encounter(system_key), overrides=corrections))
        elif kind == "campaign":
            self.show(documents.new_campaign(system_key))
        else:
            purse = registry.system(system_key).starting_purse if kind == "character" else {}
            data = {"kind": kind, "overrides": corrections, **purse}
            self.show(documents.new_sheet(system_key, data))

    def edit_library(self, system_key: str) -> None:
        from tabard.ui.homebrew.library_window import LibraryWindow

        if system_key not in self.libraries:
            with dialogs.errors_shown(self._front()):
                self.libraries[system_key] = LibraryWindow(self.packs, system_key)
                self.layouts.watch_window(self.libraries[system_key])
        if window := self.libraries.get(system_key):
            _raise(window)

    def open(self, path: Path) -> None:
        if already := self.opened_at(path):
            self.bring_forward(already)
            return
        try:
            loaded = self.versions.load(path)
        except FileError as error:
            self._explain(path, error)
            return
        document = loaded.document
        if is_sample(path) and isinstance(document, Campaign):
            # An evening writes to the characters' files, so they have to be the user's own.
            with dialogs.errors_shown(self._front()):
                self.open(copied(path, self._sample_campaigns))
        elif is_sample(path):
            self.show(preparing.unlinked(document) if isinstance(document, Encounter) else document)
        else:
            self.recent.add(path)
            self._show(loaded, disk.real(path))

    def show(self, document: Document) -> OpenDocument:
        return self._show(Loaded(document), None)

    def forget(self, opened: OpenDocument, *, with_its_window: bool = False) -> None:
        """`opened` has been closed, with its changes saved or given up."""
        self.autosave.forget(opened)
        is_last = sum(window.isVisible() for window in (self.main, *self._windows())) <= 1
        # What goes with the application comes back with it.
        if not (self._is_quitting or (with_its_window and is_last)):
            self._open_files.forget(opened)

    def documents(self) -> list[OpenDocument]:
        sheets = (editor.opened for editor in self.main.editors())
        return [*sheets, *(window.opened for window in self._windows())]

    def opened_at(self, path: Path) -> OpenDocument | None:
        saved = (it for it in self.documents() if it.path and disk.same_file(it.path, path))
        return next(saved, None)

    def bring_forward(self, opened: OpenDocument | None) -> None:
        """None stands for the start page."""
        window = self._window_of(opened)
        if window is self.main:
            tabs = (editor for editor in self.main.editors() if editor.opened is opened)
            self.main.tabs.setCurrentWidget(next(tabs, self.main.start_page))
        if not self._is_starting:
            _raise(window)

    def choose_theme(self, name: str) -> None:
        theme.choose(name)
        self.settings.put("theme", name)

    def choose_text_size(self, percent: int) -> None:
        theme.choose_text_size(percent)
        self.settings.put("text_size", percent)

    def offer_versions(self, path: Path) -> None:
        if versions := self.versions.of(path):
            from tabard.ui.shell.restore_dialogs import VersionsDialog

            opened = self.opened_at(path)
            present = opened.whole() if opened else None
            restore = partial(self._restore, "Restore a version")
            dialogs.show(VersionsDialog(self._front(), disk.real(path), versions, present, restore))
        else:
            dialogs.tell(self._front(), f"Tabard has not saved {path.name} on this computer yet.")

    def offer_recovery(self) -> bool:
        """Returns whether there was anything to show."""
        found, faults = [], []
        for draft in self._recovery.claim_abandoned():
            try:
                found.append((draft, draft.read()))
            except NewerFileError:
                draft.release()
            except FileError as error:
                faults.append(f"{draft.set_aside()}: {error.cause}")
            except Exception as error:
                faults.append(str(draft.set_aside()))
                self.crashes.report(error)
        if found:
            from tabard.ui.shell.restore_dialogs import RecoveryDialog

            dialogs.show(RecoveryDialog(self._front(), found, self._recover))
        if faults:
            lead = "Some unsaved work could not be read. It has been kept as:"
            dialogs.warn(self._front(), "\n".join([lead, *faults]))
        return bool(found or faults)

    def quit(self) -> None:
        # Edits made in such a dialog reach their document only as it closes.
        editing = (it for it in QApplication.topLevelWidgets() if isinstance(it, SheetDialog))
        if not all(dialog.close() for dialog in editing):
            return
        before, self._is_quitting = self.documents(), True
        windows = (*self.libraries.values(), *self._windows(), self.main)
        cancelled = not all(window.close() for window in windows)
        self._is_quitting = False
        if cancelled:
            for opened in set(before) - set(self.documents()):
                self._open_files.forget(opened)

    def _show(self, loaded: Loaded, path: Path | None) -> OpenDocument:
        opened: OpenDocument
        if isinstance(loaded.document, Sheet):
            sheet = self._adopted(OpenSheet(loaded.document, path, self.packs), loaded)
            opened = self.main.add_sheet(sheet).opened
        elif isinstance(loaded.document, Encounter):
            opened = self._add_encounter(loaded.document, path, loaded).opened
        else:
            assert isinstance(loaded.document, Campaign)
            opened = self._add_campaign(loaded.document, path, loaded).opened
        self._open_files.watch(opened)
        self.bring_forward(opened)
        if self.packs.problems:
            lead = "Something is amiss in your packs. The rest is in the library."
            dialogs.warn(self._front(), f"{lead}\n{dialogs.listed(self.packs.problems)}")
            self.packs.problems.clear()
        return opened

    def _adopted(self, opened: D, loaded: Loaded) -> D:
        """Call before showing it: a window checks at once whether its file has changed."""
        opened.digest, opened.versions = loaded.digest, self.versions
        self.autosave.watch(opened)
        return opened

    def _add_encounter(
        self, encounter: Encounter, path: Path | None, loaded: Loaded
    ) -> "EncounterWindow":
        from tabard.ui.documents.open_encounter import OpenEncounter
        from tabard.ui.encounter.window import EncounterWindow

        opened = self._adopted(OpenEncounter(encounter, path, loaded.problems, self.packs), loaded)
        return self._keep_until_closed(EncounterWindow(self, opened), self.encounters)

    def _add_campaign(
        self, campaign: Campaign, path: Path | None, loaded: Loaded
    ) -> "CampaignWindow":
        from tabard.ui.campaign.window import CampaignWindow
        from tabard.ui.documents.open_campaign import OpenCampaign

        opened = self._adopted(OpenCampaign(campaign, path, loaded.problems), loaded)
        return self._keep_until_closed(CampaignWindow(self, opened), self.campaigns)

    def _keep_until_closed(self, window: W, windows: list[W]) -> W:
        window.closed.connect(lambda: self.forget(window.opened, with_its_window=True))
        window.closed.connect(lambda: windows.remove(window))
        windows.append(window)
        self.layouts.watch_window(window)
        return window

    def _windows(self) -> "list[EncounterWindow | CampaignWindow]":
        return [*self.encounters, *self.campaigns]

    def _window_of(self, opened: OpenDocument | None) -> DocumentWindow:
        return next((it for it in self._windows() if it.opened is opened), self.main)

    def _explain(self, path: Path, error: FileError) -> None:
        if self.versions.of(path) and not isinstance(error, NewerFileError):
            offer = partial(self.offer_versions, path)
            dialogs.warn_and_offer(self._front(), str(error), "Earlier &versions…", offer)
        else:
            dialogs.warn(self._front(), str(error))

    def _restore(self, step: str, loaded: Loaded, path: Path | None) -> OpenDocument:
        """Show `loaded` as an unsaved change of the file at `path`, or as a new document."""
        opened = self.opened_at(path) if path else None
        if opened and opened.is_like(loaded.document):
            opened.restore(step, loaded)
            self.bring_forward(opened)
            return opened
        opened = self._show(loaded, None if opened else path)
        opened.mark_unsaved()
        return opened

    def _recover(self, draft: Draft, recovered: Recovered) -> None:
        with self.crashes.caught():
            path = recovered.path
            # Of two unsaved changes of one file, neither may take the other's place.
            if path and (rival := self.opened_at(path)) and rival.modified:
                path = None
            opened = self._restore("Recover unsaved work", recovered.loaded, path)
            if opened.modified:
                opened.digest = recovered.loaded.digest
                self.autosave.adopt(opened, draft)
            else:
                draft.discard()

    def _tell_of_settings(self, fault: str) -> None:
        if self._has_windows:
            self._front().say(fault)
        else:
            self._early_faults.append(fault)

    def _warn_of_no_drafts(self, cause: str) -> None:
        text = "Unsaved work cannot be put aside for recovery, so save often."
        dialogs.warn(self._front(), f"{text}\n\n{cause}")

    def _front(self) -> DocumentWindow:
        """The window to show a dialog over."""
        windows = [each for each in (self.main, *self._windows()) if each.isVisible()]
        active = (each for each in windows if each.isActiveWindow())
        return next(active, windows[-1] if windows else self.main)


def _raise(window: QWidget) -> None:
    window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
    window.show()
    window.raise_()
    window.activateWindow()


class _Application(QApplication):
    file_requested = Signal(Path)

    def event(self, event: QEvent) -> bool:
        # This is how macOS passes on a double-clicked file.
        if isinstance(event, QFileOpenEvent):
            self.file_requested.emit(Path(event.file()))
        return super().event(event)


def run(files: Sequence[Path], inbox: Inbox) -> int:
    app = _Application(sys.argv[:1])
    app.setApplicationName("Tabard")
    app.setDesktopFileName("tabard")
    theme.install(app)
    workspace = Workspace(home_folder())
    app.file_requested.connect(workspace.open)
    app.commitDataRequest.connect(lambda: workspace.autosave.flush())
    with workspace.crashes.installed(), collected_on_this_thread():
        workspace.start(files)
        if inbox.is_mine:
            workspace.watch_inbox(inbox)
        status = app.exec()
        workspace.autosave.flush()
        QThreadPool.globalInstance().waitForDone()
    return status
