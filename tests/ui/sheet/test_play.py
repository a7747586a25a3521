"""An evening at the table, in each game, from the Play page alone."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from tabard.rules.documents import editing, paths
from tabard.rules.play.moves import Move
from tabard.rules.system import System
from tabard.storage import documents
from tabard.storage.samples import samples
from tests.support.driving import (
    activate,
    answer,
    button,
    click,
    click_cell,
    dialog,
    fill,
    press,
    type_text,
)
from tests.support.playing import PlayDriver
from tests.support.sheets import character

CASTERS = {"dragonnet": "ysolde", "edd2": "sereth", "earthdawn": "pim", "dolmenwood": "ivo"}
each_game = pytest.mark.parametrize("game", CASTERS)


def sample(game, stem):
    return documents.load_sheet(next(it.path for it in samples(game) if it.path.stem == stem))


def caster(game):
    return sample(game, CASTERS[game])


def carrying(game, **item):
    sheet, key = caster(game), "items" if game == "edd2" else "gear"
    return paths.append(sheet, (key,), getattr(character(game, **{key: [item]}), key)[0])


@pytest.fixture
def play(workspace):
    def opened(sheet, size=(1280, 720)):
        workspace.main.resize(*size)
        workspace.show(sheet)
        activate(workspace.main)
        return PlayDriver(workspace.main.editor())

    return opened


@each_game
def test_a_finished_character_opens_on_play_and_a_new_one_on_its_sheet(workspace, game):
    workspace.show(caster(game))
    assert workspace.main.editor().pages.is_playing
    workspace.show(character(game, name=""))
    assert not workspace.main.editor().pages.is_playing


@each_game
def test_an_open_choice_keeps_nobody_with_gear_from_play_and_is_a_click_away(workspace, game):
    workspace.show(character(game, name="Half made"))
    assert not workspace.main.editor().pages.is_playing
    key = "items" if game == "edd2" else "gear"
    workspace.show(character(game, name="Nearly made", **{key: [{"name": "Satchel"}]}))
    editor = workspace.main.editor()
    assert any(it.to_do for it in editor.opened.derived.problems)
    assert editor.pages.is_playing
    click(editor.rolls.problems)
    assert editor.problems.isVisible()


@each_game
@pytest.mark.parametrize("size", [(1280, 720), (960, 1040)], ids=["small", "half"])
def test_every_sample_fits_the_screen(play, game, size):
    for each in samples(game):
        if each.kind == "character":
            player = play(documents.load_sheet(each.path), size)
            assert player.editor.window().size().toTuple() == size
            assert not player.scrolls, each.name


@pytest.mark.parametrize("game", ["dolmenwood", "edd2"])
def test_a_caster_with_twenty_spells_ready_fits_too(play, game):
    sheet = caster(game)
    while len(sheet.spells) < 21:
        sheet = editing.add_copies(sheet, ("spells",), sheet.spells[:1])
    player = play(sheet)
    assert sum(map(len, player.texts("spells"))) >= 20
    assert not player.scrolls
    player.click("spells", sheet.spells[1].name)
    assert player.sheet != sheet


@pytest.mark.parametrize(
    ("size", "columns"), [((1900, 1000), 4), ((960, 1000), 2), ((640, 720), 1)]
)
def test_the_columns_follow_the_width(play, size, columns):
    player = play(caster("earthdawn"), size)
    assert player.editor.window().width() == size[0]
    assert len({section.x() for section in player.pages.sections()}) == columns


@pytest.mark.parametrize(
    ("game", "weapon", "roll", "dice", "total"),
    [
        ("dragonnet", "Quarterstaff", "Attack", "7 3", 8 + 7 - 3),
        ("dragonnet", "Quarterstaff", "IMPACT", "2 5", 2 + 5 + 3),
        ("edd2", "Staff", "Attack", "4", 4),
        ("earthdawn", "Dagger", "Attack", "10 3", 13),
        ("earthdawn", "Dagger", "Damage", "6", 6),
        ("dolmenwood", "Staff", "Attack", "15", 15 - 1),
        ("dolmenwood", "Staff", "Damage", "3", 3 - 1),
    ],
)
def test_attack_and_damage_with_real_dice(play, game, weapon, roll, dice, total):
    player = play(caster(game))
    player.click("attacks", roll, weapon, dice=[dice])
    assert player.totals == [total]
    assert next(it for it in player.rolls.log.events if it.throws).arithmetic


@each_game
def test_a_roll_is_one_click_or_key_and_shows_its_odds_first(play, game):
    player = play(caster(game))
    player.focus("attacks", "Attack")
    assert any(text.endswith("%") for text in player.odds.values())
    assert not player.totals
    press("Return")
    player.click("attacks", "Attack")
    assert len(player.totals) == 2


@each_game
def test_pointing_at_a_roll_does_not_work_the_sheet_out_again(play, game, monkeypatch):
    sticky = character(game, conditions=[{"name": "Sticky", "rounds_left": 3}]).conditions
    player = play(paths.change(caster(game), conditions=sticky))
    monkeypatch.delattr(System, "derive")
    player.focus("attacks", "Attack")
    assert player.odds


def test_a_modifier_is_one_step_further_and_its_roll_is_in_the_history(play):
    player = play(caster("dolmenwood"))
    player.focus("attacks", "Attack", "Staff")
    assert player.odds["To hit AC 12"] == "40%"  # 13 or more on a d20, at -1.
    player.rolls.real_dice.setChecked(True)
    click_cell(*player.find("attacks", "Attack", "Staff"), Qt.KeyboardModifier.ShiftModifier)
    asked = dialog(player.editor)
    fill(asked.form, modifier="=2")
    click(asked.go)
    type_text("10")
    press("Return")
    assert player.totals == [10 - 1 + 2]
    asked.reject()


def test_a_dragonnet_shot_says_the_distance_that_it_takes_for_granted(play):
    player = play(sample("dragonnet", "wren"))
    player.click("attacks", "Attack", "Long Bow", dice=["9 2"])
    assert re.search(r"Long Bow at \d+ m", player.rolls.log.events[1].text)


def test_escape_gives_up_a_roll_that_waits_for_real_dice(play):
    player = play(before := caster("dolmenwood"))
    player.rolls.real_dice.setChecked(True)
    click_cell(*player.find("spells", "Cast", "Ioun Shard"))
    press("Esc")
    assert player.sheet == before
    assert not player.rolls.log.events


@pytest.mark.parametrize(
    ("game", "hurt", "healed"),
    [
        ("dragonnet", 5 - 2, 1),
        ("edd2", 8 - 5, 5),
        ("earthdawn", 5 - 2, 1),
        ("dolmenwood", 9 - 5, 6),
    ],
)
def test_a_hit_goes_through_armor_and_is_healed_and_undone(play, game, hurt, healed):
    player = play(caster(game))
    player.type_amount(5)
    assert player.health == hurt
    player.type_amount(2, "Ctrl+Return")
    assert player.health == healed
    player.focus("attacks", "Attack")
    press("Ctrl+Z")
    assert player.health == hurt


def test_an_earthdawn_key_shows_what_is_rolled_when_knocked_down(play):
    player = play(caster("earthdawn"))
    player.rolls.real_dice.setChecked(True)
    player.type_amount(14)
    answer(player.rolls.question, "1")
    assert "Pim Tallow takes 12 damage (14 − armor 2)" in [e.text for e in player.rolls.log.events]
    assert player.texts("attacks")[0][:2] == ["Dagger", "D4"]  # Step 6, less 3.
    assert player.texts("attributes")[0][0] == "3"
    player.click("attributes", "DEX", dice=["4 2"])
    assert player.totals[-1] == 6


def test_dolmenwood_saves_show_what_a_condition_takes_from_them(play):
    player = play(character("dolmenwood", conditions=["Blinded"]))
    assert player.section("saves").block.title == "Saving Throws, -4 to the roll"


def test_an_amount_that_cannot_be_read_is_refused(play):
    player = play(before := caster("dolmenwood"))
    refusals = []
    player.editor.opened.refused.connect(refusals.append)
    player.type_amount("5x")
    assert refusals
    assert player.sheet == before


def test_casting_in_dragonnet_tires(play):
    player = play(caster("dragonnet"))
    player.click("spells", "Cast", "Fireball", dice=["9 2", "9 2", "7"])
    assert player.sheet.fatigue == 4


def test_a_dragonnet_casting_takes_a_modifier_on_both_checks(play):
    player = play(caster("dragonnet"))
    player.rolls.real_dice.setChecked(True)
    player.editor.make_move(Move("cast", {"power": "fireball", "modifier": -2}))
    answer(player.rolls.question, "9 2", "9 2", "7")
    checks = [it.arithmetic for it in player.rolls.log.events if it.throws][:2]
    assert ["− 2 modifier" in it for it in checks] == [True, True]


def test_casting_in_edd2_spends_magic_points(play):
    player = play(caster("edd2"))
    player.click("spells", "Cast", "Cinder burst")
    assert player.texts("resources") == [["11 / 14"]]


def test_casting_in_earthdawn_weaves_first(play):
    player = play(caster("earthdawn"))
    player.click("spells", "Weave", "Crushing Will", dice=["8 7 5"])
    assert ["Crushing Will", "Cast"] in player.texts("spells")
    player.click("spells", "Cast", "Crushing Will", dice=["7 5", "9"])
    assert ["Crushing Will", "Weave 1/1"] in player.texts("spells")


def test_the_odds_follow_a_key_from_weaving_to_casting(play):
    player = play(caster("earthdawn"))
    player.focus("spells", "Weave", "Crushing Will")
    assert "Threads to weave" in player.odds
    player.click("spells", "Weave", "Crushing Will", dice=["8 7 5"])
    assert "Average damage" in player.odds
    player.type_amount(3)
    assert not player.odds


def test_an_earthdawn_spell_in_no_matrix_is_cast_from_play(play):
    player = play(character("earthdawn", discipline="Wizard", spells=["Mind Dagger"]))
    click(button(player.section("spells"), "Other…"))
    asked = dialog(player.editor)
    click(asked.go)
    assert any("from the grimoire" in it.text for it in player.rolls.log.events)
    asked.reject()


def test_no_earthdawn_key_shows_a_step_below_one(play):
    player = play(character("earthdawn", conditions=["Knocked down", "Harried"]))
    assert player.texts("attributes")[0][0] == "1"  # Step 5, less 3 and 2.


def test_a_dragonnet_character_with_no_skill_can_try_one(play):
    assert button(play(character("dragonnet")).section("skills"), "Other…").isVisible()


def test_casting_in_dolmenwood_uses_the_spell_up(play):
    player = play(caster("dolmenwood"))
    player.click("spells", "Cast", "Ioun Shard", dice=["5"])
    assert player.totals == [5]
    assert ["Ioun Shard", "Used up"] in player.texts("spells")


@each_game
def test_a_potion_heals_and_is_gone(play, game):
    power = {"name": "Draught", "per": "item", "range": "touch", "effects": [{"heal": 2}]}
    player = play(carrying(game, name="Red flask", powers=[power]))
    player.type_amount(5)
    hurt = player.health
    player.click("powers", "Use", "Red flask")
    assert abs(player.health - hurt) == 2
    assert not any(it.id == "red-flask" and it.quantity for _, it in paths.entries_of(player.sheet))


@pytest.mark.parametrize("height", range(660, 721, 20))
def test_a_full_first_column_spills_over_before_it_scrolls(play, height):
    assert not play(character("earthdawn", gear=["Torch"]), (1280, height)).scrolls


def test_a_last_torch_can_be_used(play):
    player = play(character("dolmenwood", gear=[{"name": "Taper", "quantity": 1}]))
    player.click("supplies", "Taper")
    assert player.sheet.gear[0].quantity == 0


@each_game
def test_a_supply_keeps_its_place_as_it_runs_out(play, game):
    player = play(carrying(game, name="Candle stub", quantity=2))
    for left in ("1", "0", "0"):
        player.click("supplies", "Candle stub")
        view, index = player.find("supplies", "Candle stub")
        assert view.cells.cell(index).text == left


@each_game
def test_a_condition_shows_its_time_and_ends_with_it_or_by_hand(play, game):
    player = play(caster(game))
    for name in ("Sticky", "Sooty"):
        click(button(player.section("conditions"), "+ Add"))
        asked = dialog(player.editor)
        fill(asked.form, name=name, lasts="2 rounds")
        click(asked.go)
        assert not any(it.isVisible() for it in player.editor.findChildren(QDialog))
        activate(player.editor.window())
    player.click("time", "+1 round")
    assert player.section("conditions").block.rows[0].cells[0].note.endswith(" left")
    assert [each.rounds_left for each in player.sheet.conditions] == [1, 1]
    player.click("conditions", "End", "Sticky")
    assert player.texts("conditions") == [["Sooty", "End"]]
    player.click("time", "+1 round")
    assert not player.sheet.conditions


def places(player):
    return {it.block.key: it.geometry() for it in player.pages.sections()}


@each_game
def test_the_keys_of_time_stay_put_as_conditions_run_out(play, game):
    passing = [{"name": f"Hex {n}", "rounds_left": n} for n in (1, 2, 3)]
    conditions = character(game, conditions=passing).conditions
    player = play(paths.change(caster(game), conditions=conditions))
    before = places(player)["time"]
    for left in (2, 1, 0):
        player.click("time", "+1 round")
        assert (len(player.sheet.conditions), places(player)["time"]) == (left, before)
    assert [it.text.partition(" · ")[2] for it in player.rolls.log.events if " · " in it.text] == [
        "Time passes: 1 round"
    ] * 3


def test_no_block_changes_its_column_when_the_last_potion_is_drunk(play):
    spell = {"name": "Dart", "effects": [{"damage": 1}]}
    player = play(character("edd2", weapons=["Staff"], items=["Healing potion"], spells=[spell]))
    before = places(player)
    player.click("powers", "Use")
    assert "powers" not in places(player)
    assert all(place.x() == before[key].x() for key, place in places(player).items())


@pytest.mark.parametrize("width", [640, 1280])
def test_asking_for_real_dice_moves_nothing(play, width):
    player = play(caster("earthdawn"), (width, 720))
    before = places(player)
    player.rolls.real_dice.setChecked(True)
    click_cell(*player.find("attacks", "Attack"))
    assert player.rolls.question.isVisible()
    assert places(player) == before
    assert player.rolls.question.width() >= player.rolls.question.minimumSizeHint().width()


def test_rest_in_dragonnet_takes_fatigue_away(play):
    player = play(paths.change(caster("dragonnet"), fatigue=1))
    player.click("time", "Rest an hour")
    assert player.sheet.fatigue == 0


def test_rest_in_edd2_brings_magic_back(play):
    player = play(caster("edd2"))
    player.click("spells", "Cast", "Drowse")
    player.click("time", "Rest a day")
    assert player.texts("resources") == [["14 / 14"]]


def test_a_recovery_test_in_earthdawn_heals_what_is_rolled(play):
    player = play(paths.change(caster("earthdawn"), damage=9))
    player.click("time", "Recovery Test", dice=["4"])
    assert player.health == 9 - 4


def test_a_night_at_an_inn_in_dolmenwood_heals_one(play):
    player = play(caster("dolmenwood"))
    player.type_amount(5)
    player.click("time", "Rest")
    asked = dialog(player.editor)
    click(asked.go)
    assert player.health == 9 - 5 + 1


def test_keys_turn_the_pages(play):
    tabs = play(caster("edd2")).pages.tabs
    for key, page in (("Ctrl+3", 2), ("Ctrl+PgUp", 1), ("Ctrl+1", 0), ("Ctrl+PgDown", 1)):
        press(key)
        assert tabs.currentIndex() == page


def test_keys_size_the_text_and_the_rows_with_it(play, workspace):
    player = play(caster("edd2"))
    usual = player.section("attacks").view.rowHeight(0)
    side, portrait = player.editor.side.width(), player.editor.portrait.width()
    try:
        press("Ctrl+=", "Ctrl+=")
        assert player.section("attacks").view.rowHeight(0) > usual
        assert workspace.settings.get("text_size") == 120
        press(*["Ctrl+="] * 4)
        assert player.editor.side.width() > side
        assert player.editor.portrait.width() > portrait
    finally:
        press("Ctrl+0")
    assert player.section("attacks").view.rowHeight(0) == usual
    assert (player.editor.side.width(), player.editor.portrait.width()) == (side, portrait)
