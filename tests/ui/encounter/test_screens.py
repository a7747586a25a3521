"""What the roster, the action panel, the question and the players' window show."""

from PySide6.QtWidgets import QApplication, QListView

from tests.support.driving import click, press, settle
from tests.support.fights import encounter_of
from tests.support.sheets import example


def duel(table):
    gm = table(encounter_of([example("dunya")], [example("war-horse")]))
    gm.next()
    gm.next()
    return gm


def test_a_row_grows_for_long_remarks_and_for_many_conditions(table):
    roster = duel(table).play.roster
    first, second = roster.roster.lines
    usual = roster.rowHeight(0)
    for change in ({"remarks": "shield shattered · " * 5}, {"conditions": ("Knocked down",) * 4}):
        roster.show_lines([first._replace(**change), second])
        assert roster.rowHeight(0) > roster.rowHeight(1) == usual
        roster.show_lines([second, first._replace(**change)])
        assert roster.rowHeight(1) > roster.rowHeight(0) == usual


def test_one_detail_of_a_declaration_is_changed_and_the_rest_stays(table):
    gm = duel(table)
    gm.take("Dunya", "Attack", aggressive=True)
    gm.choose("War horse")
    gm.choose("Dunya")
    assert gm.play.card.take_button.said.startswith("Declare instead")
    gm.take("Dunya", "Attack", karma=True)
    (move,) = gm.fighter("Dunya").plan
    assert move.args["aggressive"] and move.args["karma"]


def test_a_declaration_that_wraps_is_shown_whole(table):
    plan = duel(table).play.panel.plan
    plan.show_lines(["Cast\n" + "takes two rounds, " * 6])
    QApplication.processEvents()
    rect = plan.visualItemRect(plan.item(0))
    assert 3 * plan.fontMetrics().height() <= rect.height() <= plan.viewport().height()


def test_a_question_names_the_dice_and_what_they_are_against(table):
    gm = duel(table)
    gm.take("Dunya", "Attack")
    gm.choose("Dunya")
    press("Ctrl+B", "F7")
    bar = gm.play.question
    click(bar.roll_button)
    assert bar.rolls[0].dice.text() == "Roll d10!+d6!"
    assert "against 8 (step 10" in bar.rolls[0].reading.text()


def test_the_players_see_all_sixteen_at_once(brawl):
    press("F10")
    brawl.window.players.resize(640, 900)
    view = brawl.window.players.findChild(QListView)
    QApplication.processEvents()
    view.doItemsLayout()
    last = view.visualRect(view.model().index(15))
    assert view.viewport().height() - last.height() < last.bottom() < view.viewport().height()


def test_on_their_turn_the_panel_makes_the_declared_attack(table):
    gm = duel(table)
    gm.take("Dunya", "Attack")
    press("Ctrl+A", "Ctrl+B")
    gm.next(9, 1)
    gm.take("Dunya", "Attack", karma=True)
    assert gm.play.card.main.said.startswith("Attack War horse")
    gm.take("Dunya", "Attack", 4)
    assert "Dunya, Broadsword at War horse: miss" in gm.log


def test_a_tool_does_not_stay_chosen_into_the_next_round(table):
    gm = table(encounter_of([example("dunya")], [example("war-horse")]))
    gm.next()
    gm.take("Dunya", "Make a test")
    gm.next()
    assert gm.play.panel.actions_box.currentText() == "Attack"


def test_the_roster_follows_the_text_size(table, workspace, request):
    roster = duel(table).play.roster
    usual = roster.rowHeight(0)
    request.addfinalizer(lambda: workspace.choose_text_size(100))
    workspace.choose_text_size(200)
    settle()
    assert roster.rowHeight(0) > 1.5 * usual
