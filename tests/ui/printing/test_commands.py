import threading
from pathlib import Path

import pdfplumber
import pytest
from pypdf import PdfReader
from PySide6.QtCore import QThreadPool
from PySide6.QtGui import QAction, QPageRanges, QPageSize
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QFileDialog

from tabard.printing import engine
from tabard.rules.documents import paths
from tabard.storage import documents
from tabard.ui.toolkit import theme
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.task_progress import TaskProgress
from tests.support.driving import activate, button, click, dialog, pdf_text, pick, press, settle
from tests.support.sheets import EXAMPLES, character, example

PATIENCE_MS = 30_000


def finish():
    QThreadPool.globalInstance().waitForDone()
    settle()


def choose(window, text):
    next(each for each in window.findChildren(QAction) if each.text() == text).trigger()


def dismissed(window):
    """The text of the message that is open, which is then closed."""
    box = dialog(window)
    text = box.text()
    box.accept()
    settle()
    return text


@pytest.fixture
def output(file_dialogs, tmp_path):
    file_dialogs.to_save = tmp_path / "out.pdf"
    return file_dialogs.to_save


@pytest.fixture
def slow_press(monkeypatch):
    """Holds each typesetting until the test lets it go, and lists the threads that it ran on."""

    class Gate:
        reached, opened, threads = threading.Event(), threading.Event(), []

    def run(*args, original=engine.Press.run):
        Gate.threads.append(threading.current_thread())
        Gate.reached.set()
        assert Gate.opened.wait(PATIENCE_MS / 1000)
        return original(*args)

    monkeypatch.setattr(engine.Press, "run", run)
    yield Gate
    Gate.opened.set()


@pytest.fixture
def preview(qtbot):
    """Opens a window's preview; the result waits until the pages hold, or lack, some words."""

    def opened(window):
        press("Ctrl+F2")
        dock = window.menus.printing.preview

        def text():
            pages = (dock.pages.getAllText(at).text() for at in range(dock.pages.pageCount()))
            return "".join("".join(pages).split())

        def shows(words, wanted=True):
            squeezed = words.replace(" ", "")
            qtbot.waitUntil(lambda: (squeezed in text()) == wanted, timeout=PATIENCE_MS)

        return dock, shows

    return opened


def test_the_preview_follows_edits_undo_and_tabs(workspace, edit, preview):
    neila = edit(example("neila"))
    dock, shows = preview(workspace.main)
    shows("War Hammer")
    neila.enter(("injury",), 17)
    shows("INJURY 17")
    press("Ctrl+Z")
    shows("INJURY 17", wanted=False)
    edit(example("dunya"))
    shows("Broadsword")
    press("Ctrl+W", "Ctrl+W")
    shows("Broadsword", wanted=False)
    assert dock.extent.text() == "Nothing to print"


def test_an_export_is_what_the_preview_shows(workspace, edit, preview, output):
    edit(example("neila"))
    dock, shows = preview(workspace.main)
    shows("Soft Leather")
    pick(dock.settings.papers, "Letter")
    dock.settings.sections_menu.aboutToShow.emit()
    choose(dock.settings.sections_menu, "Gear")
    shows("Soft Leather", wanted=False)
    click(button(dock, "Export PDF…"))
    finish()
    assert "Soft Leather" not in pdf_text(output.read_bytes())[0]

    dock.close()
    assert not workspace.main.menus.printing.preview_action.isChecked()
    workspace.main.tabs.setFocus()
    press("Ctrl+Shift+E")
    finish()
    assert "Soft Leather" in pdf_text(output.read_bytes())[0]
    assert PdfReader(output).pages[0].mediabox.width == 612


def test_an_encounter_previews_its_packet_and_its_cards(table, preview):
    dock, shows = preview(table(example("temple-of-hekari")).window)
    shows("Stat blocks")
    pick(dock.settings.layouts, "Cards")
    shows("Stat blocks", wanted=False)
    shows("Skeleton Guardian")


def test_a_window_can_close_while_its_preview_is_typeset(qtbot, workspace, table, slow_press):
    window = table(example("temple-of-hekari")).window
    press("Ctrl+F2")
    qtbot.waitUntil(slow_press.reached.is_set, timeout=PATIENCE_MS)
    window.close()
    settle()
    slow_press.opened.set()
    finish()
    assert workspace.encounters == []


def test_a_missing_glyph_is_named_in_the_preview_and_after_an_export(
    workspace, edit, preview, output
):
    edit(character("edd2", "Odd", notes="\u0378"))
    dock, shows = preview(workspace.main)
    shows("Odd")
    assert "U+0378" in dock.warning.text()
    press("Ctrl+Shift+E")
    finish()
    assert "U+0378" in dismissed(workspace.main)


def test_the_dark_theme_does_not_reach_the_paper(workspace, edit, output):
    def exported():
        press("Ctrl+Shift+E")
        finish()
        return PdfReader(output).pages[0].get_contents().get_data()

    edit(example("neila"))
    light = exported()
    theme.choose("dark")
    try:
        assert exported() == light
    finally:
        theme.choose("system")


def test_a_long_export_leaves_the_window_free_and_can_be_cancelled(
    qtbot, workspace, edit, file_dialogs, output, slow_press
):
    neila = edit(example("neila"))
    file_dialogs.to_open = [EXAMPLES / "jalik.tabard"] * 30
    choose(workspace.main, "Sheets, in one PDF…")
    qtbot.waitUntil(slow_press.reached.is_set, timeout=PATIENCE_MS)
    settle()
    progress = workspace.main.findChild(TaskProgress)
    assert progress.bar.text() == "0 of 30"
    neila.enter(("injury",), 3)
    assert neila.sheet.injury == 3

    click(button(progress, "Cancel"))
    slow_press.opened.set()
    finish()
    assert len(slow_press.threads) == 1
    assert threading.main_thread() not in slow_press.threads
    assert not output.exists()
    assert workspace.main.findChild(TaskProgress) is None


def test_many_files_print_with_their_unsaved_changes(workspace, file_dialogs, output, tmp_path):
    documents.save(example("neila"), tmp_path / "neila.tabard")
    workspace.open(tmp_path / "neila.tabard")
    workspace.main.current().enter(("name",), "Neila the Bold", "Name")
    file_dialogs.to_open = [tmp_path / "neila.tabard", EXAMPLES / "jalik.tabard"]
    choose(workspace.main, "Party summary, in one PDF…")
    finish()
    (page,) = pdf_text(output.read_bytes())
    assert "Neila the Bold" in page and "Jalik" in page


def test_a_pdf_for_each_has_valid_names_and_overwrites_nothing(
    workspace, file_dialogs, monkeypatch, tmp_path
):
    folder = tmp_path / "printed"
    folder.mkdir()
    (folder / "AC DC live.pdf").write_text("mine")
    documents.save(paths.change(example("neila"), name="AC/DC: live"), tmp_path / "a.tabard")
    (tmp_path / "broken.tabard").write_text("{")
    file_dialogs.to_open = [tmp_path / name for name in ("a.tabard", "broken.tabard", "a.tabard")]
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    choose(workspace.main, "A PDF for each…")
    finish()
    names = {path.name for path in folder.iterdir()}
    assert names == {"AC DC live.pdf", "AC DC live (2).pdf", "AC DC live (3).pdf"}
    assert (folder / "AC DC live.pdf").read_text() == "mine"
    message = dismissed(workspace.main)
    assert "Exported 2 of 3" in message and "broken.tabard" in message


def test_the_suggested_name_is_a_valid_one(edit, monkeypatch):
    suggested: list[Path] = []
    monkeypatch.setattr(dialogs, "file_to_save", lambda _, path, kinds: suggested.append(path))
    edit(character("edd2", "../AC/DC: live"))
    press("Ctrl+Shift+E")
    assert [path.name for path in suggested] == ["AC DC live.pdf"]


def test_a_blank_sheet_needs_no_document(workspace, output):
    choose(workspace.main.menus.printing, "Dolmenwood…")
    finish()
    (page,) = pdf_text(output.read_bytes())
    assert "Save Targets" in page


def test_an_export_that_cannot_be_saved_says_so(workspace, edit, file_dialogs, tmp_path):
    edit(example("neila"))
    file_dialogs.to_save = tmp_path / "no such folder" / "out.pdf"
    press("Ctrl+Shift+E")
    finish()
    assert "could not be saved" in dismissed(workspace.main)


# So Windows says of a dialog that is made while no printer is installed.
@pytest.mark.qt_log_ignore(".*non-native printers", extend=True)
def test_print_sends_the_chosen_pages_on_the_chosen_paper(workspace, edit, monkeypatch, tmp_path):
    def answer(system_dialog):
        printer = system_dialog.printer()
        printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        printer.setOutputFileName(str(tmp_path / "printer.pdf"))
        printer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter))
        printer.setPageRanges(QPageRanges.fromString("2"))
        return True

    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Office"])
    monkeypatch.setattr(QPrintDialog, "exec", answer)
    edit(paths.change(example("neila"), notes="A line.\n" * 120))
    activate(workspace.main)
    press("Ctrl+P")
    finish()
    with pdfplumber.open(tmp_path / "printer.pdf") as printed:
        (page,) = printed.pages
        assert {round(strip["width"]) for strip in page.images} == {612}
        assert (round(page.images[0]["top"]), round(page.images[-1]["bottom"])) == (0, 792)
        assert {strip["srcsize"][0] for strip in page.images} == {8.5 * 600}
        assert "DCT" not in str([strip["stream"].attrs["Filter"] for strip in page.images])
        darkest, lightest = page.to_image().original.convert("L").getextrema()
        assert darkest < 100 and lightest == 255
    assert workspace.main.statusBar().currentMessage() == "Sent to the printer"
