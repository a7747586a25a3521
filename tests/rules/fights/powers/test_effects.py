"""All that a power can say without code of its own."""

import pytest

from tabard.rules.errors import TabardError
from tabard.rules.fights import conditions, saving
from tabard.rules.fights.powers.effects import harm
from tabard.rules.fights.results import aftermath
from tabard.rules.fights.state import Condition, Status
from tabard.rules.fights.table import rulings
from tests.rules.fights.powers.scuffling import beast, duel, names, power, use, wait
from tests.scuffle.fights.actions.attack import strike
from tests.support.fights import Script, fight_of, left_out, outlook, perform, take
from tests.support.sheets import values

BREATH = power(
    {"damage": "2d6", "type": "fire"}, area={"cone": 9}, save="Luck", on_save="half", uses=1
)


def test_a_breath_is_rolled_once_and_each_saves_for_half():
    foes = [beast(name, hearts=20) for name in "AB"]
    fight, drake, a, b = duel(beast("Drake", BREATH), *foes)
    use(fight, drake, [a, b], script := Script(7, 5, 4))
    assert (a.state.damage, b.state.damage) == (3, 7)
    wait(fight, script, 2)
    with pytest.raises(TabardError, match="used up"):
        use(fight, drake, [a], script)


def test_a_recharge_is_rolled_at_the_start_of_each_turn():
    fight, drake, foe = duel(beast("Drake", power({"damage": 1}, recharge="5-6")))
    use(fight, drake, [foe], script := Script())
    wait(fight, script.then(4))
    with pytest.raises(TabardError, match="not recharged"):
        use(fight, drake, [foe], script)
    wait(fight, script.then(5), 2)
    use(fight, drake, [foe], script)
    assert foe.state.damage == 2


def test_a_recharge_by_time_skips_that_many_rounds():
    fight, drake, foe = duel(beast("Drake", power({"damage": 1}, recharge="1d4 rounds")))
    use(fight, drake, [foe], script := Script(2))
    wait(fight, script, 3)
    assert (fight.round, list(drake.powers.recharging)) == (3, ["power"])
    wait(fight, script, 2)
    assert not drake.powers.recharging


def test_a_hit_brings_a_condition_for_so_many_turns_and_takes_them():
    venom = power({"condition": "stunned", "lasts": "1d4 rounds"}, trigger="hit", save="Luck")
    fight, ghoul, foe = duel(beast("Ghoul", venom))
    take(fight, ghoul, "attack", script := Script(5, 4, 2))
    assert (fight.round, fight.actor, names(foe)) == (2, ghoul, ["Dazed"])
    wait(fight, script)
    assert (fight.round, names(foe)) == (3, [])


@pytest.mark.parametrize(("kind", "damage"), [("cold", 1), ("fire", 3)])
def test_fire_stops_regeneration_for_a_round(kind, damage):
    regrow = power({"heal": 2}, trigger="turn", stopped_by=["fire"])
    fight, foe, troll = duel(beast("Foe"), beast("Troll", regrow))
    harm(fight, foe, troll, 3, {kind}, script := Script())
    wait(fight, script)
    assert troll.state.damage == damage


def test_regeneration_can_leave_burns_for_good():
    regrow = power({"heal": 3, "cannot_heal": ["fire"]}, trigger="turn")
    fight, foe, troll = duel(beast("Foe"), beast("Troll", regrow))
    harm(fight, foe, troll, 2, {"fire"}, script := Script())
    harm(fight, foe, troll, 1, set(), script)
    wait(fight, script, 3)
    assert troll.state.damage == 2


def test_a_hug_needs_both_claws_on_one_foe_in_one_round():
    hug = power({"damage": 5}, trigger="hit", hits=2)
    fight, bear, a, b = duel(beast("Bear", hug), beast("A", hearts=20), beast("B", hearts=20))
    script = Script()
    for target in (a, b, b):
        strike(fight, bear, target, "Claw", 1, script)
    wait(fight, script, 3)
    strike(fight, bear, a, "Claw", 1, script)
    assert (a.state.damage, b.state.damage) == (2, 7)


def test_a_drain_adds_up_and_outlasts_the_fight():
    drain = power({"drain": "1d3", "drains": "hearts"}, trigger="hit", name="Chill")
    fight, wight, foe = duel(beast("Wight", drain), sheet := beast("Foe", hearts=20))
    script = Script(3, 2)
    strike(fight, wight, foe, "Touch", 0, script)
    strike(fight, wight, foe, "Touch", 0, script)
    assert foe.profile.hearts == 15
    assert values(aftermath.with_changes(fight, foe, sheet))["hearts"] == 15


def test_the_swallowed_take_damage_until_the_swallower_falls():
    inside = {"condition": "Dazed", "damage": 2, "each_round": True}
    gulp = power({**inside, "ends_when": ["its source falls"]}, trigger="hit")
    fight, worm, foe = duel(beast("Worm", gulp), beast("Foe", hearts=20))
    take(fight, worm, "attack", script := Script(6))
    wait(fight, script)
    assert foe.state.damage == 1 + 2 + 2
    rulings.type_health(fight, worm, "-4", script)
    assert names(foe) == []


def test_damage_with_a_duration_comes_each_round_of_it():
    fight, adder, foe = duel(beast("Adder", power({"damage": 1, "lasts": "3 rounds"})))
    use(fight, adder, [foe], script := Script())
    wait(fight, script, 10)
    assert (foe.state.damage, names(foe)) == (3, [])


def test_a_slow_poison_kills_unless_it_is_lifted():
    sting = power({"kills": True, "lasts": "2 rounds", "tags": ["poison"]})
    cure = power({"lift": ["poison"]}, name="Cure")
    fight, bee, a, b = duel(beast("Bee", {**sting, "targets": 2}), beast("A", cure), beast("B"))
    use(fight, bee, [a, b], script := Script())
    use(fight, a, [a], script, "cure")
    wait(fight, script, 4)
    assert (a.status, b.status) == (Status.ABLE, Status.DEAD)


@pytest.mark.parametrize(("kinds", "damage"), [((), 0), (("silver",), 2), (("magic",), 2)])
def test_only_silver_or_magic_hurts(kinds, damage):
    hide = power({"tags": ["only hurt by silver", "only hurt by magic"]}, trigger="always")
    fight, foe, wolf = duel(beast("Foe"), beast("Wolf", hide))
    harm(fight, foe, wolf, 2, set(kinds), Script())
    assert wolf.state.damage == damage


def test_a_power_can_hold_only_while_its_owner_is_hurt():
    rage = power({"modifiers": [{"target": "dents", "amount": 3}]}, trigger="always", when="hurt")
    fight, foe, boar = duel(beast("Foe"), beast("Boar", rage))
    assert boar.profile.dents == 1
    take(fight, foe, "attack", script := Script(6))
    assert boar.profile.dents == 4
    rulings.type_health(fight, boar, "+1", script)
    wait(fight, script)
    assert boar.profile.dents == 1


def test_sleep_spends_its_levels_on_the_weakest_and_spares_the_strong():
    sleep = power({"condition": "Dazed"}, levels="2d4", highest_level=4)
    foes = [beast(f"L{level}", level=level) for level in (5, 3, 1, 2)]
    fight, mage, *foes = duel(beast("Mage", sleep), *foes)
    # Levels 1, 3 and 6 in all are reached by 2d4 in 16, 15 and 6 of 16 throws.
    shown = outlook(fight, mage, "power", power="power", targets=[each.id for each in foes])
    assert shown["Dazed"] == f"{37 / 16:.1f} of 4"
    use(fight, mage, foes, Script(5))
    assert [each.name for each in foes if each.conditions] == ["L1", "L2"]


def test_a_ward_is_the_friends_while_it_lasts_and_never_the_casters():
    luck = {"target": "luck", "amount": 2, "when": "against poison"}
    ward = power({"tags": ["immune to fire"], "modifiers": [luck]}, lasts="L rounds", name="Ward")
    spit = power({"damage": 1, "type": "poison"}, save="Luck", name="Spit")
    fight = fight_of([beast("Priest", ward, level=2), beast("Friend")], [beast("D", BREATH, spit)])
    priest, friend, drake = fight.fighters
    use(fight, priest, [friend], script := Script(), "ward")

    def odds(name, target):
        return outlook(fight, drake, "power", power=name, targets=[target.id])

    assert odds("power", friend)["Friend"] == "Immune"
    assert (odds("spit", friend)["Friend saves"], odds("spit", priest)["Priest saves"]) == (
        "66.7%",
        "33.3%",
    )
    wait(fight, script, 4)
    assert names(friend) == []


def test_a_potion_is_drunk_from_the_sheet_and_used_up():
    drink = power({"heal": "1d6"}, name="Drink", per="item", range="self")
    sheet = beast(gear=[{"name": "Tonic", "quantity": 2, "powers": [drink]}], damage=3)
    sheet = perform(sheet, "power", Script(2), power="tonic-drink")
    assert (sheet.damage, sheet.gear[0].quantity) == (1, 1)


def test_time_on_a_sheet_runs_on_the_clock_of_a_fight():
    cloak = power({"condition": "Winded", "lasts": "2 minutes"}, range="self", uses=1, per="hour")
    sheet = perform(beast("Imp", cloak), "power", power="power")
    assert (sheet.conditions[0].rounds_left, values(sheet)["attack"]) == (20, -1)
    sheet = perform(sheet, "pass_time", amount=17, unit="round")
    fight, imp, _ = duel(sheet)
    wait(fight, Script(), 4)
    assert (imp.profile.attack, conditions.time_left(fight, imp.conditions[0])) == (-1, "1 round")
    wait(fight, Script())
    assert names(imp) == []
    assert perform(sheet, "pass_time", amount=58, unit="minute").powers[0].used == 1
    rested = perform(sheet, "pass_time", amount=59, unit="minute")
    assert (rested.powers[0].used, rested.conditions) == (0, ())


def test_two_sources_are_two_instances_and_only_the_worst_degree_counts():
    fight, one, two, foe = duel(beast("One"), beast("Two"), beast("Foe"))
    script = Script()
    for source in (one, two):
        conditions.impose(fight, foe, Condition("winded", source=source.id), script)
    assert (names(foe), foe.profile.attack) == (["Winded", "Winded"], -1)
    conditions.end(fight, foe, foe.conditions[0], script)
    conditions.impose(fight, foe, Condition("Gasping"), script)
    assert (names(foe), foe.profile.attack) == (["Winded", "Gasping"], -3)


def test_a_side_that_is_all_out_of_the_fight_has_lost():
    fight, one, foe = duel(beast("One", power({"condition": "Sacked"})))
    use(fight, one, [foe], script := Script())
    assert script.log[-1] == "Victory: Party"


def test_what_cannot_be_said_is_a_prompt_at_its_moment_and_left_out_of_forecasts():
    rot = power({"prompt": "the shield rusts"}, trigger="hit", name="Rust")
    fight, pest, _ = duel(beast("Pest", rot, BREATH))
    take(fight, pest, "attack", script := Script(6))
    assert "For the GM, Rust on Foe: the shield rusts" in script.log
    assert left_out(fight, pest) == ["Rust", "Power"]


def test_a_saved_fight_keeps_conditions_and_uses():
    fight, one, foe = duel(beast("One", "Pepper"))
    use(fight, one, [foe], Script(1), "pepper")
    again = saving.load(fight.setup, saving.dump(fight))
    assert again == fight
    assert "cannot act" in again.fighters[1].tags


def test_the_dead_stay_out_of_the_next_fight():
    fight, one, foe = duel(beast("One", power({"kills": True})), sheet := beast("Foe"))
    use(fight, one, [foe], Script())
    _, _, again = duel(beast("One"), aftermath.with_changes(fight, foe, sheet))
    assert again.status is Status.DEAD


def test_a_second_dose_does_not_put_death_off():
    venom = power({"kills": True, "lasts": "2 rounds"}, trigger="hit")
    fight, snake, foe = duel(beast("Snake", venom), beast("Foe", hearts=20))
    take(fight, snake, "attack", script := Script(5, 5))
    wait(fight, script)
    take(fight, snake, "attack", script)
    wait(fight, script)
    assert foe.status is Status.DEAD


def test_what_a_leech_puts_on_itself_ends_when_its_target_falls():
    feeding = {"tags": ["cannot move"], "on_user": True, "ends_when": ["its target falls"]}
    foes = [beast(name) for name in "AB"]
    fight, leech, a, b = duel(beast("Leech", power(feeding, trigger="hit")), *foes)
    strike(fight, leech, a, "Bite", 1, script := Script())
    harm(fight, None, b, 9, set(), script)
    assert names(leech) == ["Power"]
    harm(fight, None, a, 9, set(), script)
    assert names(leech) == []


@pytest.mark.parametrize(("kind", "held"), [("cold", []), ("fire", ["Dazed"])])
def test_an_answer_to_harm_can_wait_for_one_type(kind, held):
    dread = power({"condition": "Dazed"}, trigger="hurt", when="against fire")
    fight, troll, _ = duel(beast("Troll", dread))
    harm(fight, None, troll, 1, {kind}, Script())
    assert names(troll) == held


def test_a_prompt_at_its_owners_death_is_shown():
    fight, troll, foe = duel(beast("Troll", power({"prompt": "it rises"}, trigger="death")))
    harm(fight, foe, troll, 9, set(), script := Script())
    assert "For the GM, Power on Troll: it rises" in script.log
