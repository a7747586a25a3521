"""Characters and creatures, against the tables' figures."""

import pytest

from tabard.rules.documents import paths
from tabard.rules.games.earthdawn.documents.entries import Discipline, Race
from tabard.rules.games.earthdawn.documents.talents import Talent
from tabard.rules.games.earthdawn.system import SYSTEM
from tabard.storage import documents
from tabard.storage.packs import shipped_library
from tabard.storage.samples import samples
from tests.rules.games.earthdawn.helpers import adept, brute
from tests.rules.playing import subject_of
from tests.support.fights import Script, perform
from tests.support.sheets import example, problems, values

LIBRARY = shipped_library("earthdawn")
RICH = [{"name": "Deeds", "points": 100_000}]


def some(sheet, *keys):
    found = values(sheet)
    return [found[key] for key in keys]


def caveats(sheet, key):
    return documents.derive(sheet).by_name()[key].caveats


def test_eight_races_and_thirteen_disciplines_whose_talents_are_known():
    disciplines = LIBRARY.entries(Discipline)
    assert (len(LIBRARY.entries(Race)), len(disciplines)) == (8, 13)
    assert all(LIBRARY.find(Talent, name) for each in disciplines for name in each.talents)


def test_dunya_in_full():
    keys = ("attribute_points_spent", "dice:Melee Weapons", "damage_dice:Broadsword", "karma")
    assert some(example("dunya"), *keys) == [61, "D10+D6", "2D10", 6]
    keys = ("full_movement", "combat_movement", "carry", "lift", "carried", "gear_cost")
    assert some(example("dunya"), *keys) == [65, 33, 165, 310, 27, 70]


def test_an_obsidiman():
    sheet = adept(race="Obsidiman")
    keys = ("attribute:STR", "attribute:DEX", "wound_threshold", "physical_armor", "karma_die")
    assert some(sheet, *keys) == [16, 8, 10 + 3, 3, "D4"]


def test_a_windling_flies_dodges_and_wears_small_armor():
    sheet = adept(race="Windling", gear=["Leather"])
    keys = ("physical_defense", "full_movement", "full_flight", "carried", "gear_cost")
    assert some(sheet, *keys) == [7 + 2, 30, 60, 3, 11]


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"attributes": {"DEX": 18, "STR": 18, "TOU": 16}}, "Attribute points are overspent by 14"),
        ({"attributes": {"DEX": 19}}, "between 2 and 18"),
        ({"race": "Troll", "attributes": {"TOU": 8}}, "TOU must be at least 11"),
        ({"race": "Obsidiman", "attributes": {"STR": 8}}, "STR must be at least 15"),
        ({"race": "Windling", "attributes": {"STR": 16}}, "STR must be at most 11"),
        ({"race": "Obsidiman", "discipline": "Archer"}, "closed to the Obsidiman"),
        ({"race": "Obsidiman", "gear": ["Leather"]}, "only living armor"),
        ({"race": "Troll", "gear": ["Dagger"]}, "too small"),
        ({"race": "Dwarf", "gear": ["Longbow"]}, "too large"),
        ({"gear": ["Broadsword"]}, "needs STR 12"),
        ({"gear": ["Quarterstaff", "Buckler"]}, "takes both hands"),
        ({"gear": ["Buckler", "Ferndask"]}, "Only one shield"),
        ({"gear": ["Chain mail"]}, "a new character has 120"),
        ({"gear": [{"name": "Anvil", "weight": 71}]}, "the most to carry is 70 lb"),
        ({"talents": {"Melee Weapons": 4}}, "Legend Points are overspent by 500"),
        ({"talents": {"Taunt": 1}}, "not a First Circle talent"),
        ({"talents": {"Durability": 1}, "ledger": RICH}, "belongs to Circle 2"),
        ({"race": "Elf", "talents": {"Versatility": 1}}, "no Versatility"),
        ({"circle": 2}, "Circle 2 needs 5 more talents at rank 2"),
        ({"increases": {"DEX": 2}, "ledger": RICH}, "one attribute increase"),
        ({"karma_bought": 31, "ledger": RICH}, "the most is 40"),
    ],
)
def test_a_broken_rule_is_one_listed_problem(fields, expected):
    (problem,) = problems(adept(**fields))
    assert expected in problem


@pytest.mark.parametrize("played", [{"receipts": [{"id": "ambush"}]}, {"fights": ["ambush"]}])
def test_the_starting_purse_no_longer_limits_one_who_has_fought(played):
    assert problems(adept(gear=["Chain mail"], **played)) == []


def test_versatility_covers_one_outside_talent_a_rank():
    assert problems(adept(talents={"Versatility": 1, "Taunt": 1})) == []
    assert len(problems(adept(talents={"Versatility": 1, "Taunt": 1, "Climbing": 1}))) == 1


def test_a_second_circle_warrior_with_durability():
    names = ("Melee Weapons", "Unarmed Combat", "Air Dance", "Wood Skin", "Durability")
    sheet = adept(talents=dict.fromkeys(names, 2), circle=2, ledger=RICH)
    assert problems(sheet) == []
    assert some(sheet, "death_rating", "unconsciousness_rating", "legend_spent") == [49, 36, 300]


def test_legend_points_pay_for_ranks_increases_karma_and_the_ledger():
    sheet = adept(
        talents={"Melee Weapons": 5},
        skills=[{"name": "Knowledge", "rank": 3}],
        increases={"STR": 1},
        karma_bought=2,
        ledger=[{"name": "Ogre", "points": 4000}, {"name": "A thread", "points": -100}],
    )
    spent = (500 + 800) + 500 + 800 + 2 * 6 + 100
    keys = ("legend_left", "next_cost:Melee Weapons", "attribute:STR")
    assert some(sheet, *keys) == [4000 - spent, 1300, 11]


def test_a_talent_of_a_later_circle_costs_more():
    sheet = paths.put(adept(talents={"Taunt": 2}), ("talents", "taunt", "circle"), 5)
    assert values(sheet)["cost:Taunt"] == 200 + 300


def test_raising_a_rank_in_play_leaves_the_free_ranks_where_they_were():
    names = ("Melee Weapons", "Unarmed Combat", "Air Dance", "Wood Skin")
    sheet = adept(talents=dict.fromkeys(names, 2))
    assert values(perform(sheet, "raise", entry="melee-weapons"))["legend_spent"] == 300
    awarded = SYSTEM.award(sheet, subject_of(sheet).ruleset, 500, "Ogre", "2000-01-01")
    raised = paths.put(awarded, ("talents", "melee-weapons", "rank"), 3)
    assert values(raised)["legend_left"] == 200


def test_the_karma_ritual_buys_up_to_its_rank_once_a_day():
    sheet = perform(adept(talents={"Karma Ritual": 2}, ledger=RICH), "ritual")
    assert some(sheet, "karma", "legend_spent") == [12, 12]
    with pytest.raises(AssertionError, match="once a day"):
        perform(sheet, "ritual")
    assert perform(perform(sheet, "recover", how="night"), "ritual").karma_in_ledger == 4


def test_a_test_from_the_sheet_spends_karma_and_takes_strain():
    script = Script(9)
    sheet = perform(
        adept(talents={"Avoid Blow": 1}), "test", script, ability="avoid-blow", karma=True
    )
    assert (script.thrown, sheet.karma_spent, sheet.damage) == (["d10!+d8!"], 1, 1)


def test_karma_is_only_for_discipline_talents():
    with pytest.raises(AssertionError, match="does not take karma"):
        perform(adept(talents={"Air Dance": 1}), "test", ability="air-dance", karma=True)


def test_a_magician_gets_two_spell_matrices():
    sheet = perform(adept(discipline="Wizard", talents={"Spellcasting": 2}), "first_circle")
    assert [t.name for t in sheet.talents].count("Spell Matrix") == 2
    assert len(sheet.talents) == 7


def test_armor_and_shield_lower_the_initiative_step():
    sheet = adept(
        gear=["Hardened leather", "Footman's"], talents={"Tiger Spring": 2, "Air Dance": 3}
    )
    assert some(sheet, "initiative_step", "air_dance_step") == [5 - 1 - 2 + 2, 8 - 1 - 2 + 2]


def test_a_shield_gives_its_bonuses_only_in_use():
    shield = {"name": "Crystal raider", "spell_defense": 2}
    keys = ("physical_armor", "mystic_armor", "spell_defense")
    assert some(adept(gear=[shield]), *keys) == [3, 3, 8]
    assert some(adept(gear=[shield | {"in_use": False}]), *keys) == [0, 0, 6]


def test_blood_magic_lowers_the_ratings():
    assert some(adept(gear=["Blood pebble"]), "death_rating", "unconsciousness_rating") == [27, 18]


def test_unconfirmed_figures_are_marked_until_corrected():
    assert caveats(adept(), "full_movement")[-1] == "Movement Table: from memory, not verified"
    assert caveats(adept(attributes={"STR": 16}), "carry") == ()
    assert "Club: from later editions" in caveats(adept(gear=["Club"]), "damage_step:Club")
    corrected = adept(overrides={"attributes.10.Death Rating": 33})
    assert (values(corrected)["death_rating"], caveats(corrected, "death_rating")) == (33, ())


def test_every_sheet_offers_the_disputed_rows_for_correction():
    assert {"steps.32.Dice", "success.29.Poor"} <= documents.derive(brute()).figures.keys()


def test_an_attribute_off_the_table_takes_the_nearest_row():
    step = documents.derive(adept(attributes={"STR": 40})).by_name()["step:STR"]
    assert step.value == 11
    assert "the nearest row to 40" in step.terms[0].label


def test_a_modifier_to_every_step_counts_once():
    sheet = adept(talents={"Melee Weapons": 3}, modifiers=[{"target": "step", "amount": 2}])
    assert some(sheet, "step:DEX", "step:Melee Weapons", "attack_step:Unarmed") == [7, 10, 7]


def test_a_creatures_gear_adds_to_its_listed_figures():
    barded = paths.change(example("war-horse"), gear=adept(gear=["Ring mail"]).gear)
    assert some(barded, "physical_armor", "initiative_step", "damage_step:Hooves") == [6, 5, 14]
    assert "unconsciousness_rating" not in values(brute(unconsciousness_rating=None))


def to_do(sheet):
    return [problem.message for problem in documents.derive(sheet).problems if problem.to_do]


def test_a_new_sheet_lists_its_choices_in_the_order_of_creation():
    assert [message.split()[:3] for message in to_do(adept(discipline=None))] == [
        ["Choose", "a", "Discipline."],
        ["Attribute", "points", "left"],
        ["Talent", "ranks", "left"],
        ["Knowledge", "ranks", "left"],
        ["Artisan", "ranks", "left"],
        ["Choose", "a", "language"],
        ["Buy", "gear", "from"],
    ]


def test_a_knowledge_skill_needs_a_subject():
    reminder = "Rename the Knowledge skill for its subject."
    assert reminder in to_do(adept(skills=[{"name": "Knowledge", "rank": 2}]))
    assert reminder not in to_do(adept(skills=[{"name": "Herbs", "type": "Knowledge", "rank": 2}]))


@pytest.mark.parametrize("name", ["gorrum", "issk", "maerin", "pim"])
def test_the_sample_party_is_finished(name):
    (path,) = (each.path for each in samples("earthdawn") if each.path.stem == name)
    assert not documents.derive(documents.load(path).document).problems
