import gc
import shutil

import pytest
from PySide6.QtCore import QAbstractItemModel, QThreadPool
from PySide6.QtTest import QAbstractItemModelTester
from PySide6.QtWidgets import QApplication

from tabard.ui.app import Workspace
from tabard.ui.blocks.model import BlockModel
from tabard.ui.campaign.party_table import PartyModel
from tabard.ui.encounter.players_window import SeenModel
from tabard.ui.encounter.roster_model import RosterModel
from tabard.ui.forecast.verdict_bar import VerdictBar
from tabard.ui.toolkit import theme
from tabard.ui.toolkit.garbage import collected_on_this_thread
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.log_view import LogModel
from tabard.ui.widgets.picker import PickModel
from tests.support.driving import SheetDriver, TableDriver, activate, settle
from tests.support.sheets import EXAMPLES


@pytest.fixture(scope="session")
def themed(qapp):
    theme.install(qapp)


@pytest.fixture(scope="module")
def garbage_as_in_the_application(qapp):
    gc.collect()  # What is there at the start is never collected.
    with collected_on_this_thread():
        yield


@pytest.fixture(autouse=True)
def last_test_cleared_away(garbage_as_in_the_application):
    gc.collect()


@pytest.fixture(autouse=True)
def model_tester(monkeypatch):
    """Puts Qt's model tester on every item model that a test makes; its warnings fail the test."""
    mode = QAbstractItemModelTester.FailureReportingMode.Warning

    def watched(original):
        def init(self: QAbstractItemModel, *args, **kwargs):
            original(self, *args, **kwargs)
            QAbstractItemModelTester(self, mode, self)

        return init

    for model in (BlockModel, LogModel, PartyModel, PickModel, RosterModel, SeenModel):
        monkeypatch.setattr(model, "__init__", watched(model.__init__))


@pytest.fixture(autouse=True)
def verdict_paused(monkeypatch):
    """Or every encounter that a test opens would be played ten thousand times meanwhile."""
    monkeypatch.setattr(VerdictBar, "starts_live", False)


class FileDialogs:
    """Stands in for the system's dialogs; a test sets what the user would answer."""

    def __init__(self):
        self.to_open = []
        self.to_save = None
        self.on_close = dialogs.Button.Discard
        self.on_conflict = None


@pytest.fixture
def file_dialogs(monkeypatch):
    user = FileDialogs()
    monkeypatch.setattr(dialogs, "files_to_open", lambda *_: user.to_open)
    monkeypatch.setattr(dialogs, "file_to_open", lambda *_: next(iter(user.to_open), None))
    monkeypatch.setattr(dialogs, "file_to_save", lambda *_: user.to_save)
    monkeypatch.setattr(dialogs, "ask_to_save", lambda *_: user.on_close)
    monkeypatch.setattr(dialogs, "ask_about_conflict", lambda *_: user.on_conflict)
    return user


@pytest.fixture
def start_tabard(qtbot, themed, tmp_path, file_dialogs):
    """Starts a Tabard; all those of one test share a home folder."""
    started = []

    def start(*paths):
        started.append(made := Workspace(tmp_path / "home"))
        made.start(paths)
        activate(made.main)
        return made

    yield start
    QThreadPool.globalInstance().waitForDone()
    file_dialogs.on_close = dialogs.Button.Discard
    for made in started:
        made.quit()
        made.autosave.flush()
        for window in (made.main, *made.libraries.values()):
            window.deleteLater()
    settle()
    assert not [each for each in QApplication.topLevelWidgets() if each.isVisible()]


@pytest.fixture
def workspace(start_tabard):
    return start_tabard()


@pytest.fixture
def edit(workspace):
    """Opens a sheet in the main window."""

    def opened(sheet):
        workspace.show(sheet)
        activate(workspace.main)
        return SheetDriver(workspace.main.editor())

    return opened


@pytest.fixture
def table(workspace):
    """Opens an encounter in its window."""

    def opened(encounter):
        workspace.show(encounter)
        return TableDriver(workspace.encounters[-1])

    return opened


@pytest.fixture
def file(tmp_path):
    """Neila's file, among the other examples."""
    return shutil.copytree(EXAMPLES, tmp_path / "game") / "neila.tabard"


@pytest.fixture
def neila(workspace, file):
    workspace.open(file)
    activate(workspace.main)
    return SheetDriver(workspace.main.editor())
