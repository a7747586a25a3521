from PySide6.QtWidgets import QApplication

from tests.support.driving import press, settle
from tests.support.sheets import character


def test_typing_on_a_choice_searches_its_list(edit):
    player = edit(character("earthdawn"))
    player.pages.reveal(("discipline",))
    press("N", "E", "T", "H", "Return")
    assert player.editor.opened.document.discipline.name == "Nethermancer"


def test_an_empty_list_is_scrolled_to(edit):
    player = edit(character("earthdawn"))
    assert player.section("gear").visibleRegion().isEmpty()
    player.pages.reveal(("gear",))
    settle()
    assert QApplication.focusWidget() is player.section("gear").add_button
    assert not QApplication.focusWidget().visibleRegion().isEmpty()
