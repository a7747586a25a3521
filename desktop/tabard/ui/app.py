"""The running application: its windows, and opening documents into them."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_config_path
from PySide6.QtCore import QSettings, QThreadPool
from PySide6.QtWidgets import QApplication, QWidget

from tabard.rules.documents import Document, Sheet
from tabard.rules.fights import preparing
from tabard.rules.fights.encounter import Encounter
from tabard.storage import documents
from tabard.storage.samples import is_sample
from tabard.storage.user_packs import UserPacks
from tabard.ui import dialogs, theme
from tabard.ui.main_window import MainWindow
from tabard.ui.open_document import OpenDocument
from tabard.ui.recent_files import RecentFiles
from tabard.ui.sheet.open_sheet import OpenSheet

if TYPE_CHECKING:
    from tabard.ui.encounter.window import EncounterWindow


class Workspace:
    """`home` is the folder for settings and the user's packs."""

    def __init__(self, home: Path) -> None:
        self.recent = RecentFiles(QSettings(str(home / "settings.ini"), QSettings.Format.IniFormat))
        self.packs = UserPacks(home / "packs")
        self.main = MainWindow(self)
        self.encounters: list[EncounterWindow] = []

    def new(self, system_key: str, kind: str) -> None:
        if kind == "encounter":
            self.show(documents.new_encounter(system_key))
        else:
            self.show(documents.new_sheet(system_key, {"kind": kind}))

    def open(self, path: Path) -> None:
        if already := self.opened_at(path):
            self._bring_forward(already)
            return
        with dialogs.errors_shown(QApplication.activeWindow() or self.main):
            loaded = documents.load(path)
            document = loaded.document
            if not is_sample(path):
                self.recent.add(path)
                self.show(document, path.resolve(), loaded.problems)
            else:
                self.show(
                    preparing.unlinked(document) if isinstance(document, Encounter) else document
                )

    def show(
        self, document: Document, path: Path | None = None, problems: Sequence[str] = ()
    ) -> None:
        if isinstance(document, Sheet):
            self.main.add_sheet(OpenSheet(document, path, self.packs))
            _raise(self.main)
            if self.packs.problems:
                dialogs.warn(
                    self.main, "\n".join(["A pack was not read to its end.", *self.packs.problems])
                )
                self.packs.problems.clear()
        elif isinstance(document, Encounter):
            from tabard.ui.encounter.open_encounter import OpenEncounter
            from tabard.ui.encounter.window import EncounterWindow

            window = EncounterWindow(self, OpenEncounter(document, path, problems))
            window.closed.connect(lambda: self.encounters.remove(window))
            self.encounters.append(window)
            _raise(window)

    def opened_at(self, path: Path) -> OpenDocument | None:
        everything: list[OpenDocument] = [editor.opened for editor in self.main.editors()]
        everything += (window.opened for window in self.encounters)
        return next((opened for opened in everything if opened.path == path.resolve()), None)

    def quit(self) -> None:
        for window in (*self.encounters, self.main):
            if not window.close():
                return

    def _bring_forward(self, opened: OpenDocument) -> None:
        for editor in self.main.editors():
            if editor.opened is opened:
                self.main.tabs.setCurrentWidget(editor)
                _raise(self.main)
        for window in self.encounters:
            if window.opened is opened:
                _raise(window)


def _raise(window: QWidget) -> None:
    window.show()
    window.raise_()
    window.activateWindow()


def run(paths: Sequence[Path]) -> int:
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Tabard")
    theme.install(app)
    workspace = Workspace(user_config_path("tabard", appauthor=False))
    workspace.main.show()
    for path in paths:
        workspace.open(path)
    status = app.exec()
    QThreadPool.globalInstance().waitForDone()
    return status
