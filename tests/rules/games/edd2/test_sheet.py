import pytest

from tabard.rules import registry
from tabard.rules.documents import paths
from tabard.storage import documents
from tests.rules.games.edd2.helpers import beast, hero, shipped
from tests.rules.playing import subject_of
from tests.support.fights import Script, perform
from tests.support.sheets import example, problems, values


def dice_thrown(sheet, action, **args):
    script = Script(4)
    perform(sheet, action, script, **args)
    return script.thrown[0]


@pytest.mark.parametrize(
    ("modifier", "dice"), [(2, "3d6kh1"), (0, "d6"), (-1, "2d6kl1"), (-2, "3d6kl1"), (-3, "4d6kl1")]
)
def test_a_test_keeps_the_highest_or_the_lowest(modifier, dice):
    assert dice_thrown(hero(), "test", test="plain", modifier=modifier) == dice


def test_the_strong_roll_two_dice_and_the_agile_at_minus_two_the_lower_of_two():
    sheet = hero(attributes={"strong": 1, "agile": 1})
    assert dice_thrown(sheet, "test", test="strength_dice") == "2d6kh1"
    assert dice_thrown(sheet, "test", test="agility_dice", modifier=-2) == "2d6kl1"


def test_the_dwarf_saves_with_four_dice():
    dice = dice_thrown(example("brokk"), "save", types=["poison", "paralyzation"], modifier=-1)
    assert dice == "4d6kh1"


def test_the_townsman_takes_the_lower_of_two():
    assert dice_thrown(beast(hd=2), "save", types=["death"], modifier=-1) == "2d6kl1"


@pytest.mark.parametrize(
    ("types", "modifier", "dice"),
    [(["magic", "poison"], 0, "4d6kh1"), (["poison"], -5, "d6"), (["magic"], 0, "3d6kh1")],
)
def test_the_cursed_dwarf(types, modifier, dice):
    cursed = hero(race="Dwarf", level=16, vulnerable=["magic"])
    assert dice_thrown(cursed, "save", types=types, modifier=modifier) == dice


def test_the_save_bonus_is_an_entry_with_an_inferred_default():
    assert [values(hero(level=n))["save_bonus"] for n in (4, 16, 21)] == [0, 3, 4]
    assert "inferred" in documents.derive(hero(level=16)).value("save_dice", "fire").caveats[0]
    entered = documents.derive(hero(level=16, save_bonus=1)).value("save_dice")
    assert (entered.value, entered.caveats) == (2, ())
    assert values(beast(hd=20))["save_bonus"] == 0


@pytest.mark.parametrize(
    ("traits", "expected"),
    [
        ({"resistant": ["physical"], "vulnerable": ["acid"]}, {"blunt": 2, "acid": 1}),
        ({"vulnerable": ["mind"], "resistant": ["sleep"]}, {"fear": 0, "sleep": 2}),
        ({"immune": ["physical"], "vulnerable": ["acid"]}, {"acid": "immune"}),
        ({"attributes": {"mental": 2}}, {"fear": 3, "mind": 3, "fire": 1}),
        ({"special": ["ethereal"]}, {"cutting": "immune", "aging": "immune", "fire": 1}),
        ({"special": ["mindless"]}, {"fear": "immune", "stupidity": "immune"}),
        ({"special": ["non-living"]}, {"sleep": "immune", "life drain": "immune", "fear": 1}),
        ({"feeds": ["fire"]}, {"fire": "feeds"}),
    ],
)
def test_save_dice_by_type(traits, expected):
    found = values(beast(**traits))
    assert {key: found[f"save_dice:{key}"] for key in expected} == expected


def test_a_modifier_counts_once_in_a_rolled_save():
    blessed = [{"target": "save_dice", "amount": 1}, {"target": "save_dice:mind", "amount": 2}]
    assert dice_thrown(beast(modifiers=blessed), "save", types=["fear"]) == "4d6kh1"
    assert dice_thrown(beast(modifiers=blessed), "save", types=["fire"]) == "2d6kh1"


@pytest.mark.parametrize(
    ("fields", "armor"),
    [
        ({}, (2, 2, 2)),
        ({"worn_armor": 3, "armor_skill": 2}, (5, 3, 4)),
        ({"worn_armor": 3, "attributes": {"agile": 1}}, (3, 3, 2)),
        ({"worn_armor": 3, "attributes": {"agile": 2}}, (4, 3, 3)),
        ({"race": "Hobbit"}, (3, 2, 3)),
        ({"race": "Hobbit", "worn_armor": 4, "armor_skill": 3}, (5, 4, 3)),
        ({"armor_skill": 1, "items": ["Ring of invisibility"]}, (6, 2, 3)),
        ({"armor_skill": 4, "modifiers": [{"target": "armor", "amount": 3}]}, (6, 2, 6)),
    ],
)
def test_armor_mobile_held_and_ignored(fields, armor):
    found = values(hero(**fields))
    assert (found["armor"], found["armor_held"], found["armor_ignored"]) == armor


def test_a_creature_s_listed_figures_include_its_attributes():
    assert values(shipped("Kobold"))["armor"] == 4
    assert values(shipped("Frost giant"))["damage:Big implement"] == 4


@pytest.mark.parametrize(("strong", "heavy", "standard"), [(0, 1, 1), (1, 2, 1), (3, 4, 2)])
def test_strength_adds_to_damage(strong, heavy, standard):
    found = values(hero(attributes={"strong": strong}, weapons=["Large club", "Short sword"]))
    assert (found["damage:Large club"], found["damage:Short sword"]) == (heavy, standard)


def test_helmet_shield_and_heavy_armor():
    keys = ("perception_dice", "agility_dice", "agility_save_dice", "hard_casting_dice")
    gifted = {"level": 10, "attributes": {"agile": 2, "perceptive": 1, "mental": 1}}
    bare = values(hero(**gifted))
    clad = values(hero(**gifted, worn_armor=4, heavy_armor=True, helmet=True, shield=True))
    assert [bare[key] for key in keys] == [2, 3, 5, 3]
    assert [clad[key] for key in keys] == [1, 2, 4, 0]


def test_health_levels_equal_hd_unless_entered():
    assert values(hero(hd=7))["health_levels"] == 7
    found = values(hero(hd=7, health_levels=11, damage=2, wounding=3))
    assert (found["restoration"], found["health"]) == (3, 6)


def test_half_the_magic_level_rounds_down():
    sheet = hero(magic_level=7, magic_points=11, spells=[{"name": "Big", "points": 4}])
    assert (values(sheet)["spell_limit"], values(sheet)["magic_restoration"]) == (3, 3)
    assert problems(sheet) == ["Big takes 4 magic points; the limit is 3, half the magic level."]


def test_the_races():
    moves = [values(hero(race=race))["move"] for race in ("Dwarf", "Elf", "Hobbit", "Human")]
    assert moves == [8, 12, 8, 10]
    elf = values(hero(race="Elf"))
    assert (elf["perception_dice"], elf["save_dice:sleep"], elf["save_dice:death"]) == (2, 2, 0)
    assert values(hero(race="Elf", vulnerability_removed=True))["save_dice:death"] == 1
    strong = hero(race="Hobbit", attributes={"strong": 1})
    assert problems(strong) == ["A Hobbit normally cannot be strong."]


def test_a_human_gains_a_point_for_each_ten():
    award = registry.system("edd2").award
    assert values(award(hero(), subject_of(hero()).ruleset, 25, "", ""))["experience"] == 27
    assert (
        values(award(hero(race="Elf"), subject_of(hero()).ruleset, 25, "", ""))["experience"] == 25
    )


def test_protection_does_not_stack_and_a_hand_takes_one_ring():
    sheet = hero(items=["Ring of protection"] * 3)
    assert values(sheet)["save_dice"] == 2
    assert "two rings" in problems(sheet)[0]


def test_a_continual_power_is_always_in_action():
    power = {"name": "Veil", "special": ["invisible"]}
    assert values(beast(powers=[power]))["armor"] == 2
    assert values(beast(powers=[{**power, "continual": True}]))["armor"] == 6


def test_rest_heals_wounding_and_the_healing_skill_doubles_it():
    hurt = {"hd": 11, "damage": 5, "wounding": 4}
    alone, tended = (perform(hero(**hurt, skills=it), "rest") for it in ([], ["Healing"]))
    assert (alone.damage, alone.wounding) == (5, 1)
    assert (tended.damage, tended.wounding) == (3, 0)


def test_magic_does_not_heal_wounding():
    after = perform(hero(hd=11, damage=2, wounding=4), "restore", health=2)
    assert (after.damage, after.wounding) == (0, 4)


def test_magic_points_return_by_the_hour_and_powers_at_sunrise():
    used = {"uses_per_day": 2, "used": 2}
    powers = [{"name": "Own", **used}, {"name": "Wand", "charges": True, **used}]
    sheet = hero(magic_points=11, magic_spent=10, excess_health=2, powers=powers)
    napped = perform(sheet, "rest", days=0, hours=2)
    assert (napped.magic_spent, napped.excess_health, napped.powers[0].used) == (4, 2, 2)
    slept = perform(sheet, "rest", days=0, hours=8, sunrise=True)
    assert (slept.excess_health, [power.used for power in slept.powers]) == (0, [0, 2])


def test_casting_and_powers_from_the_sheet_are_paid_for():
    sheet = hero(
        magic_level=6,
        magic_points=5,
        spells=[{"name": "Light", "points": 2}],
        powers=[{"name": "Leap", "uses_per_day": 1}],
    )
    assert perform(sheet, "spell", Script(1), points=3, hard=True).magic_spent == 3
    assert perform(sheet, "power").powers[0].used == 1


@pytest.mark.parametrize(
    ("name", "marked"),
    [
        ("Ghoul", {"restoration", "run", "armor_ignored", "strength_dice"}),
        ("Soldier", {"restoration", "armor_ignored"}),
        ("Fire giant", {"strength_dice"}),
        ("Orc", set()),
    ],
)
def test_what_rests_on_a_creature_s_unconfirmed_figures_says_so(name, marked):
    derived = documents.derive(shipped(name))
    keys = ("restoration", "run", "armor", "armor_ignored", "strength_dice")
    assert {key for key in keys if derived.value(key).caveats} == marked


def problem_messages(sheet):
    return [each.message for each in subject_of(sheet).derived.problems if not each.to_do]


def test_a_shield_that_can_never_count_says_so():
    archer = hero(worn_armor=4, shield=True, weapons=["Bow"])
    assert values(archer)["armor"] == 3
    assert "both hands" in problem_messages(archer)[0]


def test_an_award_keeps_its_worth_when_the_race_changes():
    human = registry.system("edd2").award(hero(), subject_of(hero()).ruleset, 25, "", "")
    assert values(paths.change(human, race=hero(race="Elf").race))["experience"] == 27


def test_a_skill_listed_twice_is_a_problem():
    assert problem_messages(hero(skills=["Healing", "Healing"])) == ["Healing is listed twice."]


def test_a_resistance_listed_twice_counts_once():
    twice, once = hero(resistant=["fire", "fire"]), hero(resistant=["fire"])
    assert values(twice) == values(once)


@pytest.mark.parametrize("gone", [{"carried": False}, {"quantity": 0}])
def test_play_offers_no_attack_with_a_weapon_that_is_not_at_hand(gone):
    subject = subject_of(hero(weapons=["Staff", {"name": "Dagger", **gone}]))
    play = registry.system("edd2").describe_play(subject.sheet, subject.ruleset, subject.derived)
    assert [row.cells[0].text for row in play.attacks] == ["Staff"]
