"""What Windows and macOS do differently, tried anywhere by standing in for them."""

import io
import os
import subprocess
import sys
import threading
import types
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QRect, QRectF, QStandardPaths, Qt
from PySide6.QtGui import QFont, QKeySequence, QPageSize, QPainter
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow, QMenuBar, QToolBar

from tabard import api, cli
from tabard.forecast import runner
from tabard.printing.job import Job
from tabard.storage import disk, documents, handover
from tabard.storage.errors import FileError
from tabard.storage.handover import Inbox
from tabard.ui.printing import commands, printer
from tabard.ui.printing.pages import Pages
from tabard.ui.shell.menu_items import menu_items
from tabard.ui.toolkit import qt
from tests.support.driving import dialog, press
from tests.support.sheets import EXAMPLES, character, example

SHEETS = [EXAMPLES / "neila.tabard", EXAMPLES / "jalik.tabard"]


def pretend(monkeypatch, module, platform):
    monkeypatch.setattr(module, "sys", types.SimpleNamespace(platform=platform))


def refuse_replacing(monkeypatch, refuses):
    replace = Path.replace

    def held(path, target):
        if refuses(target):
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(disk.time, "sleep", lambda _: None)


def test_the_preview_never_replaces_a_file_that_it_has_open(qapp, monkeypatch, tmp_path):
    api.pdf(SHEETS[:1], tmp_path / "a.pdf")
    refuse_replacing(monkeypatch, Path.exists)
    pages = Pages()
    for _ in range(3):
        pages.show((tmp_path / "a.pdf").read_bytes())
        assert pages.pageCount()


def test_a_save_outwaits_a_virus_scanner(monkeypatch, tmp_path):
    answers = iter([True, True, False])
    refuse_replacing(monkeypatch, lambda _: next(answers, True))
    disk.write_atomically(tmp_path / "a", b"new")
    with pytest.raises(FileError, match="Access is denied"):
        disk.write_atomically(tmp_path / "a", b"newer")
    assert [it.read_bytes() for it in tmp_path.iterdir()] == [b"new"]


def test_a_setting_that_cannot_be_kept_is_mentioned(workspace, monkeypatch):
    refuse_replacing(monkeypatch, lambda target: target.name == "settings.json")
    workspace.settings.put("theme", "light")
    assert "cannot keep its settings" in workspace.main.statusBar().currentMessage()


def test_on_macos_a_save_is_flushed_to_the_drive(monkeypatch, tmp_path):
    calls = []
    fcntl = types.SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, command: calls.append(command))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    pretend(monkeypatch, disk, "darwin")
    disk.write_atomically(tmp_path / "a", b"new")
    assert 51 in calls


def test_there_are_never_more_workers_than_windows_can_wait_on(monkeypatch):
    monkeypatch.setattr(runner, "cores", lambda: 128)
    assert (runner.Forecaster()._workers, runner.Forecaster(62)._workers) == (61, 61)


def test_piped_output_is_utf_8_whatever_the_code_page(tmp_path):
    documents.save(character("edd2", "Žofie 龍"), path := tmp_path / "a.tabard")
    env = {**os.environ, "PYTHONIOENCODING": "cp1252", "PYTHONPATH": os.pathsep.join(sys.path)}
    shown = subprocess.check_output([sys.executable, "-m", "tabard", "show", path], env=env)
    assert "Žofie 龍" in shown.decode("utf-8")


def test_wildcards_are_expanded_and_each_sheet_gets_a_bookmark(tmp_path):
    for name in ("neila", "jalik"):
        documents.save(example(name), tmp_path / f"{name}.tabard")
    assert cli.main(["pdf", str(tmp_path / "*.tabard"), "-o", str(tmp_path / "all.pdf")]) == 0
    joined = PdfReader(io.BytesIO((tmp_path / "all.pdf").read_bytes()))
    marks = [mark for mark in joined.outline if not isinstance(mark, list)]
    assert [mark.title for mark in marks] == ["Jalik", "Neila"]
    assert "Neila" in joined.pages[joined.get_destination_page_number(marks[1])].extract_text()


def test_on_windows_print_says_when_there_is_no_printer(workspace, neila, monkeypatch):
    pretend(monkeypatch, printer, "win32")
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    press("Ctrl+P")
    box = dialog(workspace.main)
    assert "No printer is installed" in box.text()
    box.close()


@pytest.mark.parametrize("dots", [300, 700])
def test_on_windows_no_white_line_is_left_between_the_strips_of_a_page(
    qapp, monkeypatch, tmp_path, dots
):
    inked = set()

    class RoundingDown(QPainter):
        def drawImage(self, *arguments):  # noqa: N802
            corner, image = arguments
            place = self.transform().mapRect(QRectF(QRect(corner, image.size())))
            inked.update(range(int(place.top()), int(place.top()) + int(place.height())))

    def print_the_first(paper, count, draw):
        with RoundingDown(paper) as painter:
            draw(painter, 0)

    monkeypatch.setattr(printer, "print_pages", print_the_first)
    paper = QPrinter()
    paper.setOutputFileName(str(tmp_path / "printer.pdf"))
    paper.setPageSize(QPageSize(QPageSize.PageSizeId.A5))
    paper.setResolution(dots)
    printer.to_printer([character("edd2", "Ann")], Job("a4"), paper, lambda done, total: None)
    assert len(inked) > 8 * dots and len(inked) == max(inked) - min(inked) + 1


# So Windows says of a dialog that is made while no printer is installed.
@pytest.mark.qt_log_ignore(".*non-native printers", extend=True)
def test_on_macos_the_pages_are_sent_before_the_event_loop_runs(
    workspace, neila, monkeypatch, tmp_path
):
    def answer(system_dialog):
        system_dialog.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        system_dialog.printer().setOutputFileName(str(tmp_path / "printer.pdf"))
        system_dialog.printer().setResolution(72)
        return True

    pretend(monkeypatch, commands, "darwin")
    monkeypatch.setattr(printer, "can_print", lambda: True)
    monkeypatch.setattr(QPrintDialog, "exec", answer)
    workspace.main.menus.printing.print_action.trigger()
    assert PdfReader(tmp_path / "printer.pdf").pages


@pytest.fixture
def mac_windows(monkeypatch, start_tabard):
    pretend(monkeypatch, qt, "darwin")
    monkeypatch.setattr(QMenuBar, "isNativeMenuBar", lambda _: True)
    workspace = start_tabard(EXAMPLES / "temple-of-hekari.tabard")
    workspace.new("edd2", "campaign")
    workspace.edit_library("edd2")
    return workspace.main, *workspace.encounters, *workspace.campaigns, workspace.libraries["edd2"]


def test_on_macos_no_menu_is_empty_and_the_tools_have_a_bar(mac_windows):
    for window in mac_windows:
        assert all(top.menu().actions() for top in window.menuBar().actions())
        assert window.menuBar().cornerWidget() is None
        assert window.findChild(QToolBar)


def test_on_macos_no_command_needs_a_key_that_a_laptop_lacks(mac_windows):
    lacking = {*range(Qt.Key.Key_F1, Qt.Key.Key_F35), Qt.Key.Key_Insert, Qt.Key.Key_Delete}
    systems = {QKeySequence(keys) for keys in ("Ctrl+H", "Ctrl+M", "Ctrl+Tab", "Ctrl+Space")}
    for window in mac_windows:
        actions = {item.action for item in menu_items(window.menuBar())}
        keys = [each for action in actions if action.isEnabled() for each in action.shortcuts()]
        assert [each.toString() for each in keys if keys.count(each) > 1 or each in systems] == []
        shown = (action.shortcut() for action in actions if action.shortcuts())
        assert [each.toString() for each in shown if each[0].key() in lacking] == []


@pytest.mark.parametrize(
    ("systems", "shown"), [("Ctrl+Y; Ctrl+Shift+Z", "Ctrl+Y"), ("Ctrl+Shift+Z", "Ctrl+Shift+Z")]
)
def test_redo_shows_the_systems_key_and_takes_both(start_tabard, monkeypatch, systems, shown):
    bindings = {QKeySequence.StandardKey.Redo: systems, QKeySequence.StandardKey.Close: "Ctrl+F4"}
    monkeypatch.setattr(
        QKeySequence, "keyBindings", lambda key: QKeySequence.listFromString(bindings[key])
    )
    window = start_tabard().main
    keys = [each.toString() for each in window.redo_action.shortcuts()]
    assert keys[0] == shown and sorted(keys) == ["Ctrl+Shift+Z", "Ctrl+Y"]
    assert [each.toString() for each in window.close_action.shortcuts()] == ["Ctrl+W", "Ctrl+F4"]


def test_the_desktops_own_font_for_menus_does_not_outlast_a_new_text_size(workspace, monkeypatch):
    bar, restyle = workspace.main.menuBar(), QApplication.setStyleSheet

    def with_the_desktops_fonts(app, sheet):
        restyle(app, sheet)
        app.setFont(QFont("Segoe UI", 7), "QMenuBar")
        bar.style().polish(bar)

    monkeypatch.setattr(QApplication, "setStyleSheet", with_the_desktops_fonts)
    usual = bar.font().pointSizeF()
    workspace.choose_text_size(200)
    shown = bar.font().family(), bar.font().pointSizeF()
    workspace.choose_text_size(100)
    assert shown == ("Inter", 2 * usual)


def test_the_first_save_is_offered_the_documents_folder(workspace, monkeypatch, tmp_path):
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(tmp_path / "Documents"))
    assert workspace.recent.folder() == Path.home()
    (tmp_path / "Documents").mkdir()
    assert workspace.recent.folder() == tmp_path / "Documents"


def test_a_second_start_hands_its_file_to_the_first(workspace, file, qtbot, tmp_path):
    first = Inbox(tmp_path / "home")
    assert not first.hand_over([])
    workspace.watch_inbox(first)
    taken = []
    second = threading.Thread(
        target=lambda: taken.append(Inbox(tmp_path / "home").hand_over([file]))
    )
    second.start()
    qtbot.waitUntil(lambda: taken == [True], timeout=20_000)
    assert workspace.main.current().document.name == "Neila"


def test_a_tabard_that_is_slow_to_start_still_gets_the_next_ones_file(tmp_path, monkeypatch):
    monkeypatch.setattr(handover, "PATIENCE_SECONDS", 0)
    slow, taken = Inbox(tmp_path), []
    slow.hand_over([])
    clock = types.SimpleNamespace(
        time_ns=int, monotonic=iter(range(99)).__next__, sleep=lambda _: taken.extend(slow.take())
    )
    monkeypatch.setattr(handover, "time", clock)
    assert Inbox(tmp_path).hand_over(SHEETS)
    assert taken == [SHEETS]


def test_only_the_window_of_a_file_that_is_handed_over_is_raised(start_tabard, file, monkeypatch):
    workspace, raised = start_tabard(file.with_name("temple-of-hekari.tabard"), file), []
    monkeypatch.setattr(QMainWindow, "raise_", lambda window: raised.append(window))
    requests = [[workspace.encounters[0].opened.path]]
    workspace.watch_inbox(types.SimpleNamespace(folder=file.parent, take=lambda: requests))
    assert raised == workspace.encounters


def test_a_tabard_that_has_crashed_or_hung_blocks_no_other(tmp_path, monkeypatch):
    script = (
        "import os, pathlib, sys; from tabard.storage.handover import Inbox; "
        "inbox = Inbox(pathlib.Path(sys.argv[1])); inbox.hand_over([]); os._exit(inbox.is_mine)"
    )
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.call([sys.executable, "-c", script, tmp_path], env=env) == 1
    hung = Inbox(tmp_path)
    assert not hung.hand_over(SHEETS) and hung.is_mine
    hung.take()
    monkeypatch.setattr(handover, "PATIENCE_SECONDS", 0.02)
    assert not Inbox(tmp_path).hand_over(SHEETS)
    assert hung.take() == []


def test_a_screen_reader_gets_a_values_explanation(neila, workspace):
    cells = workspace.main.editor().headline.cells
    why = cells.cell(cells.index(0, 0)).why
    assert why.terms[0].label in cells.index(0, 0).data(qt.DESCRIPTION)


def test_about_gives_qts_notice(workspace):
    next(it for it in menu_items(workspace.main.menuBar()) if "About" in it.name).action.trigger()
    about = dialog(workspace.main)
    assert any("The Qt Company" in label.text() for label in about.findChildren(QLabel))
    about.close()
