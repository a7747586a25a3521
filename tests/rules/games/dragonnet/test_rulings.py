"""Which modifiers touch which rolls, what two hands can hold, and what counts only once."""

import pytest

from tabard.rules.errors import TabardError
from tabard.rules.fights import conditions
from tabard.rules.fights.state import Condition
from tabard.storage import documents
from tabard.storage.packs import data_folder
from tests.rules.games.dragonnet.helpers import (
    TASK_ROLL,
    at_least,
    character,
    dummy,
    fighter,
    played,
    sheet_outlook,
    totals,
    trained,
    values_of,
)
from tests.support.fights import Script, fight_of, outlook, take
from tests.support.sheets import problems, values


def duel(hero, foe=None, **options):
    fight = fight_of([hero], [foe or dummy()], options=options)
    return fight, *fight.fighters


def maceman(**fields):
    return fighter("One-Handed Weapons", 12, "Mace", **fields)


def give(fight, who, *names, **details):
    for name in names:
        conditions.impose(fight, who, Condition(name, **details), Script())


def complains(sheet, words):
    return words in str(problems(sheet))


def test_spells_and_tasks_have_the_sheets_odds_whatever_the_condition():
    magic = trained("Elemental Power of Energy", 9, "Fire Elemental Focus", 9)
    options = {"fatigue_on_checks": True}
    sheet = character(skills=magic, spells=["Fireball"], fatigue=2, options=options)
    fight, hero, _ = duel(sheet, fatigue_on_checks=True, fatigue_in_combat=True)
    give(fight, hero, "Invisible")
    assert outlook(fight, hero, "cast")["Goes off"] == sheet_outlook(sheet, "cast")["Goes off"]
    assert outlook(fight, hero, "task", skill="DEX") == sheet_outlook(sheet, "task", skill="DEX")


def test_ysoldes_fireball_gains_nothing_from_being_invisible():
    ysolde = documents.load_sheet(data_folder("samples", "dragonnet") / "ysolde.tabard")
    fight, hero, _ = duel(ysolde)
    give(fight, hero, "Invisible")
    assert outlook(fight, hero, "cast")["Goes off"] == "62.4%"


def test_getting_free_is_one_of_several_actions():
    fight, hero, foe = duel(maceman(talents={"STR": 2}))
    give(fight, hero, "Held", source=foe.id, amount=3)
    take(fight, hero, "attack")
    assert outlook(fight, hero, "get_free")["Gets free"] == f"{at_least(6):.1%}" == "14.1%"


@pytest.mark.parametrize(
    ("names", "defense"),
    [
        (["Held", "Entangled"], 4),
        (["Prone", "Semi-prone"], 8),
        (["Held", "Immobile"], -4),
        (["Held", "Prone"], 0),
    ],
)
def test_only_the_worst_degree_of_a_state_counts(names, defense):
    fight, hero, foe = duel(maceman())
    give(fight, hero, *names)
    take(fight, hero, "defend")
    assert (
        outlook(fight, foe, "attack")["To hit"]
        == f"{at_least(defense - 5, TASK_ROLL - TASK_ROLL):.1%}"
    )


def test_the_fended_cannot_disarm_and_the_held_cannot_run():
    fight, hero, foe = duel(maceman(), maceman(name="Foe"))
    give(fight, hero, "Fended", "Held", source=foe.id)
    with pytest.raises(TabardError, match="at bay"):
        take(fight, hero, "disarm")
    with pytest.raises(TabardError, match="while held"):
        take(fight, hero, "run")
    with pytest.raises(TabardError, match="while held"):
        take(fight, hero, "attack", stance="Charging")


def test_a_lost_weapon_gives_no_defense():
    fight, hero, foe = duel(maceman())
    take(fight, hero, "defend")
    hero.state.lost.append("mace")
    take(fight, foe, "attack")
    assert totals(played(fight, -9, 0)) == [(-4, 0)]


def test_a_shield_style_loses_its_shield_in_a_round_of_shooting():
    knight = fighter("One-Handed Weapons & Shield", 12, "Mace", "Long Bow", "Kite")
    fight, hero, _ = duel(knight)
    assert outlook(fight, hero, "defend")["Defense"] == str(12 + 2 + 4)
    take(fight, hero, "attack", weapon="long-bow")
    assert outlook(fight, hero, "defend", weapon="mace")["Defense"] == str(12 - 5)


@pytest.mark.parametrize("steps", [5, 12])
def test_all_out_defense_hinders_a_disarm(steps):
    fight, hero, _ = duel(maceman(skills=trained("Disarm", 4)), maceman(name="Foe"))
    take(fight, hero, "defend", all_out=-steps)
    take(fight, hero, "disarm")
    assert totals(played(fight, 0, 0)) == [(4 - 5 - 2 * steps, 12)]


def test_first_aid_reaches_any_wound_of_the_last_minute():
    fight, hero, _ = duel(maceman(skills=trained("Medicine", 8)))
    for damage in (12, 1):
        fight.combat.hurt(fight, hero, damage, Script())
        played(fight)
    take(fight, hero, "first_aid", points=3)
    played(fight, 7)
    assert hero.state.injury == 10
    with pytest.raises(TabardError, match="of 9 points"):
        take(fight, hero, "first_aid", points=10)


def test_dual_weapon_needs_two_weapons_on_the_sheet_and_in_hand():
    sheet = fighter("Dual Weapon", 6, "Short Sword")
    assert (values(sheet)["attack:Short Sword"], complains(sheet, "needs two")) == (-5, True)
    fight, hero, _ = duel(fighter("Dual Weapon", 6, "Short Sword", "Knife"))
    for attack in (8, -5):
        take(fight, hero, "attack")
        assert totals(played(fight, -20, 0)) == [(attack - 20, 0)]
        hero.state.lost.append("knife")


def test_a_shield_gives_nothing_beside_a_two_handed_weapon():
    dodge = trained("Dodge", 5)
    sheet = fighter("Two-Handed Weapons", 5, "Claymore", "Tower", skills=dodge)
    assert (values(sheet)["defense:Dodge"], complains(sheet, "gives nothing")) == (5, True)
    archer = fighter("Archery", 5, "Long Bow", "Mace", "Tower", skills=trained("Dodge", 8))
    fight, hero, _ = duel(archer)
    assert outlook(fight, hero, "dodge")["Defense"] == "13"
    take(fight, hero, "attack", weapon="long-bow")
    assert outlook(fight, hero, "dodge")["Defense"] == "3"


@pytest.mark.parametrize(
    ("style", "weapon"),
    [
        ("Close Weapons", "Brass Knuckles"),
        ("Thrusting Weapons", "Pike"),
        ("One-Handed Weapons", "Dagger"),
    ],
)
def test_weapons_that_fit_a_second_style(style, weapon):
    assert values(fighter(style, 8, weapon))[f"attack:{weapon}"] == 8


def test_armor_over_23_is_a_problem():
    assert complains(character(gear=["Plate", "Ribbed Plate", "Mail"]), "the most is 23")
    assert not complains(character(gear=["Plate", "Padded"]), "the most is 23")


@pytest.mark.parametrize("corrected", [False, True])
def test_blindness_is_no_better_than_the_worst_eyesight(corrected):
    blind = {"name": "Poor eyesight", "level": 4, "corrected": corrected}
    assert values(fighter("Archery", 7, "Long Bow", gifts=[blind]))["attack:Long Bow"] == 1


def test_a_foible_listed_twice_counts_once():
    once, twice = values_of(gifts=["Overweight"]), values_of(gifts=["Overweight", "Overweight"])
    assert (twice["talent:FIT"], twice["ep_left"]) == (-1, once["ep_left"])
    assert complains(character(gifts=["Overweight", "Overweight"]), "listed twice")


@pytest.mark.parametrize(("size", "rounds"), [("Medium", 3), ("Heavy", 6), ("Siege", 10)])
def test_the_arbalests_are_slow(size, rounds):
    fight, hero, _ = duel(fighter("Cross Bows", 5, f"{size} Arbalest"))
    take(fight, hero, "attack")
    played(fight, -9)
    with pytest.raises(TabardError, match=f"until round {1 + rounds}"):
        take(fight, hero, "attack")


def test_a_shot_at_td_minus_ten_needs_no_roll():
    fight, hero, foe = duel(fighter("Archery", 1, "Short Bow"))
    give(fight, foe, "Immobile", "Prone")
    take(fight, hero, "attack")
    played(fight, 5)
    assert foe.state.injury == 5
