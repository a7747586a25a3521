"""How powers are written, read back and checked."""

import pytest

from tabard.rules import registry
from tabard.rules.dice.formulas import Scale, dice_of
from tabard.rules.documents.models import Modifier
from tabard.rules.errors import TabardError
from tabard.rules.homebrew.pack import read_pack
from tabard.storage import documents
from tabard.storage.packs import shipped_library
from tests.rules.fights.powers.scuffling import beast, power
from tests.support.sheets import creature, problems, values


@pytest.mark.parametrize(
    ("formula", "at_level_7"),
    [
        ("Ld6", "7d6"),
        ("1D6 + level", "d6+7"),
        ("2L", "14"),
        ("L x 10", "70"),
        ("(L/2)d4-1", "3d4-1"),
        ("(1+(L-1)/3) x (1d6+1)", "3d6+3"),
        ("4d6kh3", "4d6kh3"),
    ],
)
def test_a_formula_scales(formula, at_level_7):
    assert str(dice_of(formula, Scale({"l": 7}))) == at_level_7


@pytest.mark.parametrize("formula", ["1d3 x 10", "10 x 1d3", "2d", "d6/2", "(L", "step 5", "0d6"])
def test_a_formula_that_could_be_misread_is_refused(formula):
    with pytest.raises(TabardError):
        dice_of(formula, Scale({"l": 7}))


@pytest.mark.parametrize(
    ("given", "sentence"),
    [
        (
            power({"condition": "Dazed", "lasts": "2d4 turns"}, trigger="hit", save="Luck"),
            "On a hit: Luck save or Dazed for 2d4 turns",
        ),
        (
            power(
                {"damage": "Ld6", "type": "fire"},
                uses=2,
                area={"cone": 9},
                save="Luck",
                on_save="half",
            ),
            "2 a day, 9 m cone: 3d6 fire damage, Luck save for half",
        ),
        (power({"heal": 2}, trigger="turn"), "Each turn: heals 2"),
        (power({"damage": 1}, only="not hurt"), "Not against hurt: 1 damage"),
        (power({"damage": 1}, lasts="1 round"), "1 damage"),
        (power({"damage": 1}, {"prompt": "it smokes"}), "1 damage, for the GM: it smokes"),
        (power({"prompt": "it smokes"}, uses=1), "1 a day; for the GM: it smokes"),
        (power(range=20, lasts="L hours"), "Range 20 m: lasts for 3 hours"),
        (
            power({"condition": "Dazed"}, {"tags": ["cannot move"]}, lasts="the fight"),
            "Dazed and cannot move for the fight",
        ),
        (
            power({"heal": 1, "on_user": True}, {"damage": 2}, save="Luck"),
            "Luck save or 2 damage; on the user, heals 1",
        ),
        (
            power({"prompt": "it flees"}, save="Luck"),
            "Luck save; if it fails, for the GM: it flees",
        ),
        (
            power({"condition": "Dazed"}, {"tags": ["cannot move"], "lasts": "2 rounds"}),
            "Dazed until lifted and cannot move for 2 rounds",
        ),
        (power(range="20 m", lasts="for 5 mins"), "Range 20 m: lasts for 5 minutes"),
        (power(range="100'", lasts="2 rds."), "Range 30.5 m: lasts for 2 rounds"),
    ],
)
def test_a_power_reads_back_as_one_sentence(given, sentence):
    sheet = beast("Beast", given, level=3)
    assert documents.derive(sheet).capabilities.powers["power"].sentence == sentence
    assert problems(sheet) == []


@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({"target": "save:Doom", "when": "against fire"}, "+2 Doom save against fire"),
        ({"target": "knockdown_step", "when": "Mounted"}, "+2 knockdown step while Mounted"),
    ],
)
def test_a_modifier_reads_as_it_is_said(fields, text):
    assert Modifier(amount=2, **fields).text == text


def test_damage_is_a_value_that_only_a_modifier_naming_it_changes():
    more = {"modifiers": [{"target": "damage:Zap", "amount": 1}]}
    zap, gift = power({"damage": "Ld4"}, name="Zap"), power(more, trigger="always")
    assert values(beast("Mage", zap, gift, level=2))["damage:Zap"] == "2d4+1"


def test_a_power_with_its_own_effects_takes_nothing_from_its_namesake():
    (own,) = beast("Beast", power({"damage": 1}, name="Pepper")).powers
    assert (own.save, own.uses, own.source) == ("", None, "custom")


@pytest.mark.parametrize(
    ("given", "nearest"),
    [
        (power({"condition": "Dazd"}), "Dazed"),
        (power({"damage": 1}, save="Luk"), "Luck"),
        (power({"damage": 1, "type": "fir"}), "fire"),
        (power({"tags": ["imune to fire"]}), "immune to fire"),
        (power({"modifiers": [{"target": "atack", "amount": 1}]}), "attack"),
        (power({"drain": 1, "drains": "harts"}), "hearts"),
        (power({"lift": ["Windd"]}), "Winded"),
        (power({"damage": 1}, only="Smal"), "Small"),
        (power({"damage": 1}, when="badly hurd"), "badly hurt"),
    ],
)
def test_a_wrong_word_is_a_problem_with_the_nearest_match(given, nearest):
    (on_a_sheet,) = problems(beast("Beast", given))
    assert on_a_sheet.endswith(f"The nearest is {nearest}.")
    _, (in_a_pack,) = read_pack(
        registry.system("scuffle"), shipped_library("scuffle"), {"power": [given]}
    )
    assert str(in_a_pack).endswith(f"The nearest is {nearest}")


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        (power({"condition": "Dazed", "lasts": 3}), "is not a duration"),
        (power(trigger="hti"), "'hit'"),
        (power(area={"cone": 3, "line": 3}), "one of cone"),
        (power(recharge="often"), "is no recharge"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(given, cause):
    with pytest.raises(TabardError, match=cause):
        beast("Beast", given)


def test_a_packs_power_takes_a_copy_of_the_packs_condition():
    data = {
        "power": [power({"condition": "Soggy"})],
        "condition": [{"name": "Soggy", "tags": ["cannot move"]}],
    }
    pack, faults = read_pack(registry.system("scuffle"), shipped_library("scuffle"), data)
    assert (faults, pack.entries[1].effects[0].condition.tags) == ([], ("cannot move",))


@pytest.mark.parametrize(
    ("game", "typed", "reach"),
    [
        ("edd2", "10 m", 10),
        ("edd2", "10M", 90),
        ("dolmenwood", "60′", 60),
        ("earthdawn", "60 ft", 20),
    ],
)
def test_a_unit_in_a_range_is_no_quantity(game, typed, reach):
    sheet = creature(game, "Drake", powers=[power({"heal": 1}, range=typed, magic_level=9)])
    assert documents.derive(sheet).capabilities.powers["power"].range == reach
    assert not [each for each in problems(sheet) if "unknown name" in each]


def test_an_unknown_name_in_a_formula_is_one_problem():
    sheet = creature("dolmenwood", "Drake", powers=[power({"damage": "Qd6"})])
    (problem,) = [each for each in problems(sheet) if "Qd6" in each]
    assert "unknown name" in problem
