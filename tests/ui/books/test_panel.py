import threading

import pytest
from PySide6.QtCore import QPointF, Qt, QThreadPool
from PySide6.QtGui import QCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from tabard.rules.fights import conditions
from tabard.rules.fights.state import Condition
from tabard.storage import documents
from tabard.storage.books import shelf
from tabard.storage.books.shelf import Shelf
from tabard.ui.blocks.view import BlockView
from tabard.ui.books.panel import BookPanel
from tests.storage.importing.blocks import MOSS_HARE
from tests.support.driving import activate, button, click, dialog, press, settle, type_text
from tests.support.typeset import PROSE, lines, pdf_of

HARE = lines(MOSS_HARE.partition("\n")[2])
PAGES = (
    f"{PROSE} A longsword, a torch and a moss hare.",
    f"== Longsword\nA blade for one hand. {PROSE}",
    f"== Moss Hare\n{HARE}",
    f"== Bog Toad\n{HARE}\n\nSticky: It clings.",
    f"== Paralysed\n{PROSE}\n== Kick\n{PROSE}",
)


@pytest.fixture
def pdf(tmp_path):
    (path := tmp_path / "Companion.pdf").write_bytes(pdf_of("\n#pagebreak()\n".join(PAGES)))
    return path


@pytest.fixture
def shelved(workspace, pdf):
    Shelf(workspace.books_folder, "dolmenwood").add(pdf)
    return pdf


@pytest.fixture
def knight(edit):
    data = {"kind": "character", "name": "Wat", "gear": ["Longsword"]}
    return edit(documents.new_sheet("dolmenwood", data))


def finish():
    for _ in range(3):
        QThreadPool.globalInstance().waitForDone()
        settle()


def look_up_the_sword(knight):
    knight.editor.pages.reveal(("gear", "longsword"))
    press("F3")
    return knight.editor.window().menus.books.panel


def drag_over(view, words):
    start = view.pdf.getAllText(view.page).text().index(words)
    box = view.pdf.getSelectionAtIndex(view.page, start, len(words)).boundingRectangle()
    ends = (QPointF(x, box.center().y()) for x in (box.left() + 1, box.right() - 1))
    first, last = (view.transform_of(view.page).map(it).toPoint() for it in ends)
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=first)
    QTest.mouseMove(view.viewport(), last)
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=last)


def test_the_key_asks_for_books_and_then_opens_the_definition(knight, pdf, file_dialogs):
    panel, before = look_up_the_sword(knight), knight.sheet
    assert "Show Tabard your PDFs of Dolmenwood" in panel.message.text()
    file_dialogs.to_open = [pdf]
    click(panel.add_button)
    finish()
    assert (panel.topic.currentText(), panel.page.value()) == ("Longsword", 2)
    assert knight.sheet == before


def test_cancel_stops_the_indexing_and_adds_nothing(knight, pdf, file_dialogs, monkeypatch):
    cancelled, index_of = threading.Event(), shelf.index_of
    monkeypatch.setattr(shelf, "index_of", lambda *it: cancelled.wait(30) and index_of(*it))
    panel = look_up_the_sword(knight)
    file_dialogs.to_open = [pdf, pdf.with_name("Waiting.pdf")]
    click(panel.add_button)
    click(button(panel, "Cancel"))
    cancelled.set()
    finish()
    assert panel.volume.count() == 0 and panel.indexing.isHidden()
    assert not panel.findChildren(QMessageBox)


def test_selected_text_is_kept_as_a_note_in_one_step(knight, shelved):
    panel = look_up_the_sword(knight)
    assert not panel.keep.isEnabled()
    drag_over(panel.view, "A blade for one hand")
    click(panel.keep)
    assert knight.sheet.gear[0].notes.rstrip(".") == "A blade for one hand"
    knight.editor.opened.history.undo()
    assert knight.sheet.gear[0].notes == ""


def test_a_search_finds_another_page_which_is_remembered(knight, shelved):
    panel = look_up_the_sword(knight)
    press("Shift+F3")
    type_text("it clings")
    press("Return")
    assert panel.page.value() == 4
    click(panel.remember)
    panel.page.setValue(1)
    assert look_up_the_sword(knight).page.value() == 4


def test_the_key_takes_what_is_under_the_pointer_on_the_play_page(knight, shelved):
    knight.editor.pages.go_to(0)
    settle()
    views = (it for it in knight.editor.findChildren(BlockView) if it.isVisible())
    attacks = next(it for it in views if it.cells.block.key == "attacks")
    row = [it.cells[0].text for it in attacks.cells.block.rows].index("Longsword")
    knight.editor.name.setFocus()
    QCursor.setPos(
        attacks.viewport().mapToGlobal(attacks.visualRect(attacks.cells.index(row, 0)).center())
    )
    press("F3")
    assert knight.editor.window().menus.books.panel.page.value() == 2


def test_a_book_that_has_changed_is_indexed_again(knight, shelved):
    shelved.write_bytes(pdf_of("\n#pagebreak()\n".join(reversed(PAGES))))
    panel = look_up_the_sword(knight)
    finish()
    assert panel.page.value() == 4


def test_the_library_and_an_entrys_details_have_the_key(knight, shelved):
    knight.editor.library.focus_search()
    type_text("longsword")
    press("F3")
    panel = knight.editor.window().menus.books.panel
    assert panel.page.value() == 2
    knight.editor.library.search.clear()
    panel.page.setValue(1)
    knight.editor.pages.details_requested.emit(("gear", "longsword"))
    dialog(knight.editor)
    press("F3")
    assert (panel.topic.currentText(), panel.page.value()) == ("Longsword", 2)


def test_a_moved_book_says_so(knight, shelved):
    shelved.unlink()
    panel = look_up_the_sword(knight)
    assert "Companion.pdf: is not there; it may have been moved" in panel.message.text()
    assert panel.add_button.isVisible()


def test_a_selected_page_is_read_as_a_stat_block(knight, shelved, workspace):
    panel = look_up_the_sword(knight)
    panel.page.setValue(3)
    panel.view.setFocus()
    press("Ctrl+A")
    click(panel.read)
    click(dialog(workspace.main).take_button)
    assert workspace.main.current().document.name == "Moss Hare"


def import_hares(window, pdf, file_dialogs, pages):
    file_dialogs.to_open = [pdf]
    next(it for it in window.picks() if it.name.startswith("Import creatures")).payload()
    finish()
    importing = dialog(window)
    listed = [importing.creatures.item(row).text() for row in range(2)]
    assert listed == ["Moss Hare, p. 3", "Bog Toad, p. 4  –  1 to check"]
    importing.creatures.setCurrentRow(1)
    assert importing.view.page == 3 and "Sticky: It clings." in importing.preview.toPlainText()
    importing.pages.setFocus()
    type_text(pages)
    assert not importing.take_button.isEnabled()
    press("Return")
    finish()
    click(importing.take_button)


def test_some_pages_of_a_book_are_imported_with_the_game_told_from_them(
    workspace, pdf, file_dialogs
):
    import_hares(workspace.main, pdf, file_dialogs, "4")
    assert [(it.document.name, it.system.key) for it in workspace.documents()] == [
        ("Bog Toad", "dolmenwood")
    ]


def test_a_fight_looks_up_its_creature_and_its_conditions(table, shelved, file_dialogs):
    driver = table(documents.new_encounter("dolmenwood"))
    window = driver.window
    import_hares(window, shelved, file_dialogs, "3-4")
    encounter = window.opened.document
    window.opened.add(encounter.sides[0].id, [encounter.sides[-1].members[1]])
    window.opened.start(seed=1)
    activate(window)

    def paralyse(fight, fighter, referee):
        conditions.impose(fight, fighter, Condition("Paralysed"), referee)

    window.opened.play_each("Paralyse", [driver.fighter("Moss Hare")], paralyse)
    driver.choose("Moss Hare")
    window.play.roster.setFocus()
    press("F3")
    panel = window.menus.books.panel
    assert panel.page.value() == 3
    drag_over(panel.view, "Small Animal")
    click(panel.keep)
    assert "Small Anima" in window.opened.document.sides[-1].members[0].sheet.notes
    panel.topic.setFocus()
    press("Down")
    assert (panel.topic.currentText(), panel.page.value()) == ("Paralysed", 5)

    block = window.play.stat_block
    on_the_name = block.cursorRect(block.document().find("Kick")).center()
    QCursor.setPos(block.viewport().mapToGlobal(on_the_name))
    press("F3")
    assert panel.topic.currentText() == "Kick"

    roster = window.play.roster
    row = next(n for n, it in enumerate(roster.roster.lines) if it.name.startswith("Bog Toad"))
    point = roster.visualRect(roster.roster.index(row)).center()
    QCursor.setPos(roster.viewport().mapToGlobal(point))
    press("F3")
    assert panel.page.value() == 4

    window.prepare.edit_member(window.opened.document.sides[-1].members[0])
    sheet = dialog(window)
    sheet.editor.pages.reveal(("attacks", "kick"))
    press("F3")
    assert sheet.findChild(BookPanel).page.value() == 5
    sheet.reject()


def test_a_drag_from_margin_to_margin_takes_whole_lines(knight, shelved):
    view = look_up_the_sword(knight).view
    view.go_to(2)
    box = view.pdf.getAllText(2).boundingRectangle().adjusted(-25, -10, 25, 30)
    first, last = (
        view.transform_of(2).map(it).toPoint() for it in (box.topLeft(), box.bottomRight())
    )
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=first)
    QTest.mouseMove(view.viewport(), last)
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=last)
    assert view.selected_text().split() == MOSS_HARE.replace("Hare, Moss", "Moss Hare").split()


def test_indexing_several_books_does_not_widen_the_panel(knight, pdf, file_dialogs):
    panel = look_up_the_sword(knight)
    settle()
    width, copy = panel.width(), pdf.with_name("The Second Companion of the Wold.pdf")
    copy.write_bytes(pdf_of(PROSE))
    file_dialogs.to_open = [pdf, copy]
    click(panel.add_button)
    finish()
    assert panel.width() == width


def test_a_drag_takes_whole_words_and_numbers(knight, shelved):
    view = look_up_the_sword(knight).view
    view.go_to(2)
    drag_over(view, "rale 5 XP 1")
    assert view.selected_text() == "Morale 5 XP 10"


def test_the_lines_of_a_small_page_fit_the_panel(knight, workspace, tmp_path):
    source = f'#set page("a5", margin: 14mm, columns: 1)\n== Longsword\n{PROSE * 9}'
    (path := tmp_path / "Small.pdf").write_bytes(pdf_of(source))
    Shelf(workspace.books_folder, "dolmenwood").add(path)
    view = look_up_the_sword(knight).view
    settle()
    for words in ("Longsword", "", PROSE.split()[7]):
        view.go_to(0, words)
        text = view.transform_of(0).mapRect(view.pdf.getAllText(0).boundingRectangle())
        assert 0 <= text.left() < text.right() <= view.viewport().width()


def test_in_a_window_with_no_room_the_book_floats_until_esc(table, shelved):
    window = table(documents.new_encounter("dolmenwood")).window
    window.resize(window.minimumSizeHint())
    activate(window)
    width = window.width()
    press("F3")
    settle()
    panel = window.menus.books.panel
    assert panel.window() is not window and window.width() == width
    press("Esc")
    assert not panel.isVisible()


def test_a_damaged_list_of_books_is_kept_and_mentioned(workspace, knight):
    (folder := workspace.books_folder / "dolmenwood").mkdir(parents=True)
    (folder / "books.json").write_text(typed := '{"volumes": 7}')
    warning = dialog(look_up_the_sword(knight))
    assert "books.json: volumes" in warning.text()
    warning.accept()
    assert (folder / "books.damaged").read_text() == typed
