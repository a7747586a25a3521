"""Make one for me, the report of a gain, and the identity page with its journal."""

from datetime import date

import pytest
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from tabard import api
from tabard.rules import registry
from tabard.rules.play.moves import Move
from tabard.storage import documents
from tabard.ui.printing.settings import JobSettings
from tests.support.driving import button, click, dialog, fill, pdf_text, press, type_text
from tests.support.sheets import character

GAMES = ("dolmenwood", "dragonnet", "earthdawn", "edd2")
GENERATING = [it for it in GAMES if "generate" in (a.key for a in registry.sheet_actions(it))]


@pytest.mark.parametrize("game", GENERATING)
def test_a_sheet_with_work_in_it_is_never_replaced(edit, workspace, game):
    sheet = character(game, notes="Mine")
    player = edit(sheet)
    player.act("Make one for me", name="Other")
    made = workspace.main.editor().opened.document
    assert player.sheet == sheet
    assert (made.name, "Mine" in made.notes, bool(made.gear)) == ("Other", False, True)
    assert made.id not in ("", sheet.id)


@pytest.mark.parametrize("game", GENERATING)
def test_a_new_sheet_is_filled_in_where_it_is(edit, workspace, game):
    player = edit(character(game, **registry.system(game).starting_purse))
    player.act("Make one for me")
    assert len(workspace.main.editors()) == 1
    assert (player.sheet.name, bool(player.sheet.gear)) == ("Tester", True)


def test_one_who_is_made_at_a_level_has_gained_nothing(edit):
    player = edit(character("dolmenwood"))
    player.act("Make one for me", level=5)
    assert (player.sheet.level, notice(player).isVisible()) == (5, False)


@pytest.mark.parametrize("game", GENERATING)
def test_a_gm_makes_one_straight_into_an_encounter(table, game):
    window = table(documents.new_encounter(game)).window
    click(button(window, "Make one…"))
    asking = dialog(window)
    fill(asking.form, name="Guard")
    asking.accept()
    (member,) = window.opened.document.sides[-1].members
    assert (member.sheet.name, bool(member.sheet.gear)) == ("Guard", True)


def notice(player):
    """Once the pause in the typing is over."""
    while player.editor.gain.findChild(QTimer).isActive():
        QTest.qWait(20)
    return player.editor.gain


def lines(player):
    listed = notice(player).lines
    return [listed.item(row).text() for row in range(listed.count())]


@pytest.mark.parametrize(
    ("game", "fields", "path", "title", "line"),
    [
        # A fighter's Attack is +1 at level 1 and +2 at level 3.
        ("dolmenwood", {}, ("level",), "Level 1 → 3", "Attack 1 → 2"),
        ("edd2", {}, ("level",), "Level 1 → 3", "mprovements"),
        ("earthdawn", {"discipline": "Warrior"}, ("circle",), "Circle 1 → 3", "Circle"),
        # DEX 10 is step 5.
        (
            "earthdawn",
            {"circle": 2, "talents": [{"name": "Melee Weapons", "rank": 1}]},
            ("talents", "melee-weapons", "rank"),
            "Melee Weapons 1 → 3",
            "6 → 8",
        ),
        (
            "dragonnet",
            {"skills": [{"name": "Cooking", "training": 1}]},
            ("skills", "cooking", "training"),
            "Cooking 1 → 3",
            "Cooking",
        ),
    ],
)
def test_a_typed_gain_says_what_changed_until_it_is_undone(edit, game, fields, path, title, line):
    player = edit(character(game, **fields))
    player.enter(path, 3)
    assert notice(player).isVisible()
    assert notice(player).title.text() == title
    assert [each for each in lines(player) if line in each], lines(player)
    press("Ctrl+Z")
    assert not notice(player).isVisible()


def test_starting_ranks_are_typed_where_the_list_leads_and_are_no_gain(edit):
    player = edit(character("earthdawn", talents=[{"name": "Melee Weapons", "rank": 0}]))
    problems = player.editor.opened.derived.problems
    player.pages.reveal(next(it.path for it in problems if it.message.startswith("Talent ranks")))
    type_text("2")
    assert [(it.name, it.rank) for it in player.sheet.talents] == [("Melee Weapons", 2)]
    assert not notice(player).isVisible()


def test_a_purchase_closes_its_dialog_and_is_told_in_the_history(edit):
    player = edit(character("earthdawn", silver=20))
    player.editor.open_action(Move("buy", {"item": "gear:Backpack"}))
    asking, closed = dialog(player.editor), []
    asking.accepted.connect(lambda: closed.append(True))
    click(asking.go)
    assert closed
    assert player.editor.rolls.log.events[-1].text == "Backpack for 5 silver. Purse: 15 silver"


def test_a_gain_shrinks_and_goes_as_the_level_is_typed_back_down(edit):
    player = edit(character("edd2"))
    player.enter(("level",), 12)
    assert "Fire 1 → 3" in lines(player)
    player.enter(("hd",), 5)
    player.enter(("level",), 5)
    assert notice(player).title.text() == "Level 1 → 5"
    player.enter(("level",), 1)
    assert not notice(player).isVisible()


def test_a_later_problem_is_not_laid_to_a_gain(edit):
    player = edit(character("edd2"))
    player.enter(("level",), 3)
    before = lines(player)
    player.enter(("magic_level",), 1)
    assert "Add a spell." in [it.message for it in player.editor.opened.derived.problems]
    assert "Add a spell." not in lines(player)
    assert lines(player)[0] == before[0]


def test_pointing_at_a_problem_shows_all_of_it(edit):
    name = "Ab" * 30
    problems = edit(character("edd2", spells=[{"name": name}])).editor.problems
    item = problems.findItems(name, Qt.MatchFlag.MatchContains)[0]
    problems.scrollToItem(item)
    at = problems.visualItemRect(item).topLeft() + QPoint(5, 5)
    QApplication.sendEvent(problems.viewport(), QHelpEvent(QEvent.Type.ToolTip, at, at))
    assert name in QToolTip.text()
    QToolTip.hideText()


def test_a_gain_of_two_digits_is_one_gain_and_a_loss_is_none(edit):
    player = edit(character("dolmenwood", level=3))
    player.enter(("level",), 12)
    assert notice(player).title.text() == "Level 3 → 12"
    click(notice(player).dismiss)
    player.enter(("level",), 2)
    assert not notice(player).isVisible()


@pytest.mark.parametrize("game", GAMES)
def test_the_identity_is_printed_and_the_journal_only_on_request(edit, game, tmp_path):
    player = edit(character(game))
    player.enter(("biography", "age"), "Ninety")
    player.enter(("languages",), "Zorbish")
    player.pages.reveal(("biography", "contacts"))
    type_text("Ferryman")
    player.pages.reveal(("journal",))
    press("Space")
    writing = dialog(player.editor)
    type_text("Ambush")
    writing.form.editor("notes").setFocus()
    type_text("Secretly")
    click(writing.go)
    assert [(it.date, it.name) for it in player.sheet.journal] == [(str(date.today()), "Ambush")]
    documents.save(player.sheet, file := tmp_path / "hero.tabard")
    api.pdf(file, out := tmp_path / "hero.pdf", everything=True)
    text = " ".join(pdf_text(out.read_bytes()))
    assert [it in text for it in ("Ninety", "Zorbish", "Ferryman", "Secretly")] == [1, 1, 1, 0]
    api.pdf(file, out, journal=True)
    assert "Secretly" in " ".join(pdf_text(out.read_bytes()))


def test_the_print_settings_ask_for_the_journal_and_a_rested_sheet(qtbot):
    qtbot.addWidget(settings := JobSettings("a4"))
    assert not settings.job().prints("journal")
    settings.journal.click()
    assert (settings.job().prints("journal"), settings.job().rested) == (True, False)
    settings.rested.click()
    assert settings.job().rested


def test_a_choice_of_spells_leads_to_the_spells_and_not_to_a_knacks_power(edit):
    player = edit(character("dolmenwood", kindred="Mossling", spells=["Root Friend"]))
    player.pages.reveal(("spells",))
    assert player.section("spells").view.hasFocus()
