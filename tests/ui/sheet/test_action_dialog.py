import pytest
from PySide6.QtCore import QSize

from tabard.rules.play.moves import Move
from tests.support.driving import dialog, fill, press, type_text
from tests.support.sheets import EXAMPLES


@pytest.fixture
def begin(workspace):
    workspace.open(EXAMPLES / "hob.tabard")
    editor = workspace.main.editor()
    editor.pages.leave_play()

    def begin(action, **given):
        editor.open_action(Move(action, given))
        return dialog(editor)

    yield begin
    editor.opened.history.setClean()


def test_a_second_enter_closes_rather_than_gaining_another_level(begin, workspace):
    begin("level_up")
    press("Return", "Return")
    assert workspace.main.current().document.level == 5


def test_enter_repeats_a_mere_roll_and_the_latest_is_marked(begin):
    rolling = begin("save")
    press("Return", "Return")
    assert len(rolling.log.events) == 2
    assert [index.row() for index in rolling.log_view.selectedIndexes()] == [1]
    press("Escape")


def test_what_has_just_been_done_is_not_shown_as_refused(begin, workspace):
    workspace.main.current().enter(("level",), 5, "Level")
    rolling = begin("roll_hit_points")
    press("Return")
    assert not rolling.go.isEnabled() and not rolling.refusal.isVisible()
    press("Escape")


def test_real_dice_are_offered_only_for_a_roll_and_are_remembered(begin):
    resting = begin("rest")
    assert not resting.real_dice.isVisible()
    fill(resting.form, kind="A whole day")
    assert resting.real_dice.isVisible()
    resting.real_dice.setChecked(True)
    press("Escape")
    assert begin("save").real_dice.isChecked()
    press("Escape")


def test_the_log_grows_to_show_a_whole_roll(begin, qtbot):
    rolling = begin("roll_abilities")
    press("Return")
    qtbot.waitUntil(lambda: rolling.log_view.verticalScrollBar().maximum() == 0)
    assert len(rolling.log.events) == 6
    press("Escape")


def test_typing_replaces_the_first_number_that_is_still_open(begin):
    rolling = begin("attack", weapon="longsword")
    type_text("7")
    assert rolling.form.editor("armour_class").entered() == 7
    press("Escape")


def test_a_long_log_gives_way_to_the_question_on_a_low_screen(begin, qtbot, monkeypatch):
    rolling = begin("attack")
    monkeypatch.setattr(type(rolling.screen()), "availableSize", lambda _: QSize(960, 480))
    press(*["Return"] * 8)
    rolling.real_dice.setChecked(True)
    press("Return")
    qtbot.waitUntil(lambda: rolling.question.isVisible() and rolling.height() <= 480)
    press("Escape", "Escape")
