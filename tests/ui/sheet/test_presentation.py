"""Unconfirmed tables, the portrait's frame, the list of files, and a sheet as text."""

import base64

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QGuiApplication, QImage

from tabard.printing.job import Job
from tabard.printing.sheets import PrintedSheet
from tabard.rules.documents import paths
from tabard.rules.documents.framing import Framing
from tabard.storage import documents
from tests.printing.reading import Printout
from tests.support.driving import activate, click, dialog, press
from tests.support.sheets import character, example


def test_a_table_that_is_ticked_is_not_mentioned_on_any_sheet(workspace, edit):
    edit(character("earthdawn"))
    notice = workspace.main.editor().unconfirmed
    notice.refresh()
    before = notice.toolTip()
    notice.review()
    review = dialog(workspace.main)
    title = review.titles.item(0).text()
    assert title in before and title in review.figures.toPlainText()
    review.titles.setFocus()
    press("Space", "Escape")
    edit(example("dunya"))
    editor = workspace.main.editor()
    editor.unconfirmed.refresh()
    assert title not in editor.unconfirmed.toolTip()
    opened = editor.opened
    ruleset = opened.system.ruleset(opened.library)

    def foot(job):
        return PrintedSheet(opened.system, opened.document, ruleset, job).summary()["caveats"]

    assert title in foot(Job()) and title not in foot(Job(checked=workspace.packs.checked.all()))


def test_an_unconfirmed_table_shows_the_figures_to_compare_with_the_book(edit):
    player = edit(character("earthdawn"))
    player.editor.unconfirmed.review()
    review = dialog(player.editor.window())
    assert review.titles.currentItem().text() == "Attribute Table"
    assert "Wound Threshold" in review.figures.toPlainText()
    review.reject()


@pytest.fixture
def painted():
    """Neila, with a portrait that is red on the left and blue on the right."""
    image = QImage(200, 100, QImage.Format.Format_RGB32)
    for x in range(200):
        for y in range(100):
            image.setPixelColor(x, y, QColor("red" if x < 100 else "blue"))
    image.save(buffer := QBuffer(), "PNG")
    return paths.change(example("neila"), portrait=base64.b64encode(buffer.data().data()).decode())


def test_the_portrait_moves_in_its_frame_as_one_step(workspace, edit, painted):
    edit(painted)
    editor = workspace.main.editor()
    click(editor.portrait)
    framing = dialog(workspace.main)
    press(*["Right"] * 20)
    framing.zoom.setValue(200)
    framing.accept()
    assert editor.opened.document.framing == Framing(across=0, zoom=2)
    shown = editor.portrait.grab().toImage()
    assert shown.pixelColor(shown.width() * 3 // 4, shown.height() // 2).name() == "#ff0000"
    assert editor.opened.history.count() == 1


def test_the_printed_portrait_has_the_same_frame(painted):
    printed = Printout(paths.change(painted, framing=Framing(across=1, zoom=2)))
    colours = {colour for _, colour in printed.pages[0].to_image().original.getcolors(10**6)}
    assert (0, 0, 255) in colours and (255, 0, 0) not in colours


def test_your_files_show_name_game_and_level(workspace, tmp_path, qtbot):
    files = [tmp_path / f"{name}.tabard" for name in "abc"]
    documents.save(example("hob"), files[0])
    documents.save(example("temple-of-hekari"), files[1])
    for path in files:
        workspace.recent.add(path)
    gone, fight, hob = workspace.main.start_page.files.buttons
    qtbot.waitUntil(lambda: bool(hob.detail))
    assert (gone.detail, fight.detail) == ("Not found", "DragonNet encounter")
    assert hob.text() == "Hob" and hob.detail.startswith("Dolmenwood")
    assert f"evel {example('hob').level}" in hob.detail
    click(hob)
    assert workspace.main.current().path == files[0]


@pytest.mark.parametrize("name", ["neila", "brokk", "dunya", "hob"])
def test_a_sheet_copies_as_text_and_as_markdown(workspace, edit, name):
    edit(paths.change(example(name), notes="Owes *Tam* <b>5</b>"))
    activate(workspace.main)
    label, cell = next(iter(workspace.main.current().layout.key_numbers().items()))
    copies = []
    for action in workspace.main.menus.printing.copy_actions:
        action.trigger()
        copies.append(QGuiApplication.clipboard().text())
    assert all(f"{label} {cell.text}" in text for text in copies)
    assert "Owes *Tam* <b>5</b>" in copies[0] and r"Owes \*Tam\* \<b\>5\</b\>" in copies[1]
    assert copies[1].startswith(f"# {example(name).name}\n")
