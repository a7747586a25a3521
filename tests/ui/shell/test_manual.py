import re
from pathlib import Path

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtGui import QTextDocument

from tabard import ui
from tabard.storage import manual
from tabard.ui.shell.manual_window import ManualWindow
from tests.support.driving import activate, dialog, press, settle, type_text


def has_place(key, anchor):
    headings = re.findall(r"^#+ (.*)", manual.pages()[key].text, re.MULTILINE)
    return not anchor or any(manual.is_anchor_of(anchor, each) for each in headings)


def opened_by_f1(window):
    activate(window)
    settle()  # A window counts as active while its manual is.
    press("F1")
    return dialog(window)


def place(window):
    return window.text.page, window.text.textCursor().block().text()


def test_help_opens_at_the_section_for_the_sheets_page(workspace, neila):
    workspace.main.editor().pages.go_to(0)
    assert place(opened_by_f1(workspace.main)) == ("player", "Playing")
    workspace.main.editor().pages.go_to(1)
    assert place(opened_by_f1(workspace.main)) == ("player", "Editing the sheet")


def test_help_follows_a_fight_and_opens_over_its_modal_dialog(workspace, file):
    workspace.open(file.with_name("temple-of-hekari.tabard"))
    window = workspace.encounters[0]
    assert place(opened_by_f1(window)) == ("gm", "Preparing a fight")
    window.opened.start()
    helping = opened_by_f1(window)
    assert place(helping) == ("gm", "Running a fight")
    helping.close()
    activate(window)
    press("Ctrl+T")
    results = dialog(window)
    assert place(opened_by_f1(results)) == ("gm", "After the fight")
    results.reject()


def test_every_screen_names_a_place_that_the_manual_has():
    source = "".join(it.read_text("utf-8") for it in Path(ui.__file__).parent.rglob("*.py"))
    definitions = re.findall(r"manual_page = .*|def manual_page.*\n(?:.+\n)+", source)
    topics = re.findall(r'"(\w+)(?:#([\w-]+))?"', "".join(definitions))
    assert ("gm", "the-forecast") in topics
    assert [it for it in topics if it[0] != "creature" and not has_place(*it)] == []


def test_f1_on_a_value_explains_it_instead(workspace, neila):
    headline = workspace.main.editor().headline
    headline.setCurrentIndex(headline.cells.index(0, 0))
    headline.setFocus()
    press("F1")
    assert workspace.main.findChild(ManualWindow) is None


def test_a_search_goes_to_the_section_and_a_link_to_its_page(workspace):
    window = opened_by_f1(workspace.main)
    window.search.setFocus()
    type_text("only hurt by silver")
    press("Return")
    found_on = window.text.page
    assert "only hurt by silver" in window.text.toPlainText()
    window.text.anchorClicked.emit(QUrl("files.md"))
    assert window.text.page == "files"
    window.back.trigger()
    assert window.text.page == found_on


def test_a_search_waits_for_a_pause_in_the_typing(workspace, qtbot):
    window = opened_by_f1(workspace.main)
    window.search.setText("how tabard plays")
    assert window.text.page == "player"
    qtbot.waitUntil(lambda: place(window) == ("gm", "How Tabard plays"))


def test_links_can_be_read_in_either_theme(workspace):
    window = opened_by_f1(workspace.main)
    for name in ("dark", "light"):
        workspace.choose_theme(name)
        settle()
        links = [it for it in window.text.document().allFormats() if it.toCharFormat().isAnchor()]
        paper = window.text.palette().base().color().lightness()
        assert links and all(abs(it.foreground().color().lightness() - paper) > 120 for it in links)
    workspace.choose_theme("system")


def test_a_picture_is_shrunk_before_qt_draws_it(workspace):
    document = opened_by_f1(workspace.main).text.document()
    picture = document.resource(QTextDocument.ResourceType.ImageResource, QUrl("images/play.png"))
    assert picture.width() == 640


@pytest.mark.parametrize("page", manual.pages().values(), ids=manual.pages())
def test_every_link_between_pages_leads_somewhere(page):
    for key, anchor in re.findall(r"\]\((?:(\w+)\.md)?(?:#([\w-]+))?\)", page.text):
        assert has_place(key or page.key, anchor), anchor
