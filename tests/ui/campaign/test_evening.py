"""An evening in each game, from the first fight to the award."""

from typing import NamedTuple

import pytest
from PySide6.QtCore import QThreadPool
from PySide6.QtGui import QIcon

from tabard.rules import registry
from tabard.rules.campaigns.deeds import RARER_DEEDS, usual_deeds
from tabard.rules.campaigns.encounters import with_party
from tabard.rules.documents import paths
from tabard.rules.encounters.document import KeptForecast
from tabard.storage import documents
from tabard.storage.samples import is_sample, samples
from tabard.ui.forecast.verdict_bar import VerdictBar
from tests.support.driving import (
    activate,
    button,
    click,
    dialog,
    fill,
    pdf_text,
    press,
    settle,
    type_text,
)
from tests.support.evenings import EveningDriver
from tests.support.sheets import character, values

each_game = pytest.mark.parametrize("system", registry.titles())


class Game(NamedTuple):
    """Ann takes 7, is healed, rests, and takes 1 more."""

    damage: str
    healing: tuple
    after_healing: int
    rest: tuple
    after_resting: int
    experience: str
    earned: int


GAMES = {
    # 6.5: a day in bed heals 10% of 25 + BOD 2.
    "dragonnet": Game(
        "injury",
        ("Heal", (), {"dice": "2"}),
        5,
        ((), {"party_rest": "Days of healing"}),
        3,
        "ep_awarded",
        10 + 20 + 50,
    ),
    # A restoration of 11 health levels is 3, and an untended day gives one.
    "edd2": Game(
        "damage",
        ("Heal", (), {"health": 1}),
        4,
        ((), {"party_rest": "Whole days", "tended": False}),
        1,
        "experience",
        10 + 20 + 50,
    ),
    # The morning's Recovery Test comes to 4.
    "earthdawn": Game(
        "damage",
        ("Heal", (), {"party_action": "Dice or a number", "dice": "2"}),
        5,
        ((4,), {}),
        1,
        "legend_total",
        10 + 20 + 50,
    ),
    # Lesser Healing rolls 3, and a night gives 1. Half of 120 gp is 60 XP, and STR 16 adds 10%.
    "dolmenwood": Game(
        "damage", ("Cast or aid", (3,), {}), 4, ((), {}), 3, "xp", 11 + 66 + 22 + 55
    ),
}


@each_game
def test_an_evening(gm, system):
    game, ann, bo = GAMES[system], gm.file("Ann"), gm.file("Bo")

    def damage():
        return getattr(gm.file("Ann"), game.damage)

    assert [row[1] for row in gm.rows("encounters")] == ["Planned", "Planned"]
    first = gm.fight(0, damage=7, award=10)
    assert [each.name for each in first.fight.fighters] == ["Ann", "Bo", "Thug"]
    assert [row[1] for row in gm.rows("encounters")] == ["Played", "Planned"]
    assert damage() == gm.window.evening.table.party.lines[0].health.damage == 7

    label, rolls, answers = game.healing
    gm.do(label, *rolls, **answers)
    assert damage() == game.after_healing

    gm.press_button("encounters", 0)
    assert gm.finish(taker="Bo")["Bo"].startswith("+60 ")
    assert gm.rows("encounters")[0][-1] == "Open"

    gm.do("Rest", *game.rest[0], **game.rest[1])
    assert damage() == game.after_resting
    assert gm.window.clock.time.text().startswith("Day 2")

    gm.fight(1, damage=1, award=20)
    gm.do("Award", amount=100, divided="Split evenly", reason="The rescue")

    assert damage() == game.after_resting + 1
    assert values(gm.file("Ann"))[game.experience] - values(ann)[game.experience] == game.earned
    for before in (ann, bo):
        after = gm.file(before.name)
        assert after.currency.worth(after.purse) - before.currency.worth(before.purse) == 60
    assert getattr(gm.file("Bo"), registry.system(system).loot_list)[-1].name == "Jade idol"
    journal = gm.window.evening.journal.text.toPlainText()
    places = [journal.index(each) for each in ("The rescue", "Lair", "Rest:", "Treasure: Ambush")]
    assert places == sorted(places)
    assert documents.load(gm.window.opened.path).document == gm.campaign


@each_game
def test_the_start_page_offers_a_campaign_that_can_be_played(workspace, system):
    (sample,) = (each for each in samples(system) if each.kind == "campaign")
    click(button(workspace.main.start_page, sample.name))
    gm = EveningDriver(workspace, workspace.campaigns[0].opened.path)
    assert not is_sample(gm.window.opened.path)
    assert gm.window.size().toTuple() == (1280, 720)
    assert (gm.window.opened.problems, gm.window.opened.modified) == ([], False)
    assert [row[1] for row in gm.rows("encounters")] == ["Planned", "Planned"]
    gm.press_button("encounters", 0)
    activate(gm.window)
    assert gm.rows("encounters")[0][1::2] == ["Running", "Go on"]
    fighters = workspace.encounters[0].opened.fight.fighters
    assert {it.sheet.name for it in gm.campaign.party} < {it.name for it in fighters}


@each_game
def test_every_deed_has_its_icon(themed, system):
    deeds = [it for group in (*usual_deeds(registry.evening(system)), RARER_DEEDS) for it in group]
    assert [each.icon for each in deeds if QIcon.fromTheme(each.icon).isNull()] == []


def test_a_deed_is_for_those_who_are_selected(gm):
    gm.window.evening.table.setFocus()
    press("Down", "Down", "Space")
    assert gm.do("Damage", damage=2) == {"Bo": "Damage 0 → 2"}
    assert [row["Health"] for row in gm.party()] == ["Health 11 / 11", "Health 8 / 10"]


def test_the_chest_keeps_things_and_coins_for_later(gm):
    gm.do("Treasure", coins=90, split="To the chest", things="3 Gem")
    assert [row[:2] for row in gm.rows("chest")] == [["90 coins", ""], ["Gem", "3"]]
    gm.press_button("chest", 0)
    gm.finish(split="By shares", **{"share:bo": 2})
    gm.press_button("chest", 0)
    gm.finish(taker="Bo", quantity=2)
    assert (gm.file("Ann").money, gm.file("Bo").money) == (30, 60)
    assert (gm.file("Bo").items[-1].quantity, gm.rows("chest")) == (2, [["Gem", "1", "Give…"]])


@each_game
def test_coins_that_the_results_give_are_coins(gm):
    before = gm.file("Bo")
    gm.fight(0, damage=1, award=0, **{"loot:coins": "Bo"})
    after = gm.file("Bo")
    assert after.currency.worth(after.purse) - before.currency.worth(before.purse) == 120
    gm.press_button("encounters", 0)
    assert gm.finish() == {"Chest": "+Jade idol"}


def test_a_note_stays_text_and_can_be_changed(gm):
    journal = gm.window.evening.journal
    journal.note.setFocus()
    type_text("<b>Grim</b> & co")
    press("Return")
    assert "<b>Grim</b> & co" in journal.text.toPlainText()
    journal.text.setFocus()
    press("Tab", "Return")
    editing = dialog(gm.window)
    fill(editing.form, note="Grim")
    editing.accept()
    assert [each.notes for each in gm.campaign.journal] == ["Grim"]


def test_a_verdict_follows_the_party(gm, qtbot, monkeypatch):
    monkeypatch.setattr(VerdictBar, "starts_live", True)
    monkeypatch.setattr("tabard.forecast.evening.MOST_FIGHTS", 40)
    gm.window.commands.verdicts.resume()
    qtbot.waitUntil(lambda: "wins 100%" in gm.rows("encounters")[1][2], timeout=60_000)
    gm.do(
        "Damage",
        party_action="A trap, a spell or a condition",
        does="A condition only",
        condition="Transformed",
    )
    qtbot.waitUntil(lambda: "wins 0%" in gm.rows("encounters")[1][2], timeout=60_000)


def test_the_encounters_are_forecast_in_a_row_and_printed_as_one(
    gm, qtbot, monkeypatch, file_dialogs
):
    monkeypatch.setattr("tabard.forecast.evening.MOST_FIGHTS", 20)
    press("F5")
    row = dialog(gm.window)
    fill(row.form, **{"rest:0": "A night"})
    qtbot.waitUntil(lambda: not row.stream.running, timeout=60_000)
    assert [each.label for each in row.outlook.outlooks][:2] == ["Ambush", "Lair"]
    file_dialogs.to_save = gm.folder / "packet.pdf"
    click(button(row, "Export as one packet…"))
    QThreadPool.globalInstance().waitForDone()
    row.reject()
    party, *packets = pdf_text(file_dialogs.to_save.read_bytes())
    assert "Ann" in party and "Ambush" in packets[0] and "Bo" in packets[0]
    assert "Lair" in packets[-1]


def test_a_handful_of_runs_gives_no_verdict(gm, qtbot, monkeypatch):
    monkeypatch.setattr("tabard.forecast.evening.MOST_FIGHTS", 3)
    press("F5")
    row = dialog(gm.window)
    qtbot.waitUntil(lambda: not row.stream.running, timeout=60_000)
    assert row.verdict.text() == "Playing them…"


@pytest.mark.parametrize("system", ["earthdawn"])
def test_a_rest_that_is_over_shows_its_rolls_and_not_what_another_would_bring(gm):
    gm.fight(0, damage=5)
    click(button(gm.window.evening, " Rest"))
    rest = dialog(gm.window)
    assert rest.outlook.outlooks
    click(rest.go)
    assert rest.log.events and not rest.outlook.outlooks


def test_the_forecast_in_a_row_ends_with_the_window(gm):
    press("F5")
    stream = dialog(gm.window).stream
    gm.window.close()
    settle()
    assert not stream.running


def test_a_forecast_kept_for_another_party_is_not_printed_with_this_one(gm):
    kept = KeptForecast(lines=("Party wins 61%.",))
    ambush = paths.change(documents.load(gm.folder / "Ambush.tabard").document, forecast=kept)
    with_these = with_party(ambush, gm.campaign)
    assert with_these.forecast is None
    assert with_party(paths.change(with_these, forecast=kept), gm.campaign).forecast == kept


def test_the_party_follows_the_text_size(gm, request):
    table = gm.window.evening.table
    usual = table.rowHeight(0)
    request.addfinalizer(lambda: gm.workspace.choose_text_size(100))
    gm.workspace.choose_text_size(200)
    settle()
    assert table.rowHeight(0) > 1.5 * usual


def test_someone_without_a_file_gets_one_for_a_fight(gm):
    cy = paths.change(gm.campaign.party[0], id="cy", file="", sheet=character("edd2", "Cy"))
    gm.window.opened.commit("Add Cy", paths.append(gm.campaign, ("party",), cy))
    gm.do("Award", amount=5)
    gm.fight(0, damage=1, award=2)
    assert gm.file("Cy").experience == 7


def test_an_encounter_that_has_gone_says_so(gm):
    (gm.folder / "Lair.tabard").unlink()
    gm.window.look_at_file()
    name, stage, problem, _ = gm.rows("encounters")[1]
    assert (name, stage) == ("Lair", "Unread") and "Lair.tabard" in problem


def test_a_character_made_here_joins_the_party_when_it_is_saved(workspace, file_dialogs, tmp_path):
    workspace.new("edd2", "campaign")
    window = workspace.campaigns[0]
    click(button(window.evening, "New character"))
    file_dialogs.to_save = tmp_path / "Cy.tabard"
    workspace.main.save()
    workspace.main.save()
    assert [each.file for each in window.opened.document.party] == [str(tmp_path / "Cy.tabard")]


def test_undo_after_a_note_takes_back_the_note(gm):
    gm.window.evening.journal.note.setFocus()
    type_text("A witch")
    press("Return")
    assert len(gm.campaign.journal) == 1
    press("Ctrl+Z")
    assert (gm.campaign.journal, gm.window.evening.journal.note.text()) == ((), "")


def test_an_encounter_without_foes_is_not_started(gm, file_dialogs):
    file_dialogs.to_save = gm.folder / "Empty.tabard"
    click(button(gm.section("encounters"), "New encounter…"))
    activate(gm.window)
    assert gm.rows("encounters")[2][-1] == "Add foes"
    gm.press_button("encounters", 2)
    assert gm.workspace.encounters[-1].opened.fight is None
