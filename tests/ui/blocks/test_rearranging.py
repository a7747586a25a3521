import shiboken6
from PySide6.QtWidgets import QBoxLayout

from tests.support.sheets import character


def test_no_old_layout_outlives_a_section_that_has_gone(edit):
    """It would touch the freed section as it was deleted, and crash now and then."""
    player = edit(character("earthdawn"))
    gone = player.section("budgets")
    layouts = gone.parentWidget().findChildren(QBoxLayout)
    (holder,) = [each for each in layouts if each.indexOf(gone) >= 0]
    player.editor.opened.enter(("circle",), 2, "Circle")
    assert gone not in player.pages.sections()
    assert not shiboken6.isValid(holder)
