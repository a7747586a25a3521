"""Tabard's play against the best policy, and the choices that a GM would expect of it."""

from functools import cache

import pytest

from tabard.forecast.scenario import Scenario
from tabard.rules.documents import paths
from tabard.rules.encounters.document import Member
from tabard.rules.fights import conditions, rounds
from tabard.rules.fights.autoplay.player import aimed_afresh
from tabard.rules.fights.powers.aiming import aimed
from tabard.rules.fights.state import Condition, Status
from tabard.storage import documents
from tests.rules.fights.powers.scuffling import beast, power
from tests.rules.games.dolmenwood.helpers import hero, monster, shipped
from tests.support.fights import Script, encounter_of, tactic, take

HIT = SAVE = 1 / 3


def well_played(party, foes, manner="sensible", **fields):
    encounter = paths.put(encounter_of(party, foes, **fields), ("sides", "party", "manner"), manner)
    return Scenario.of(
        documents.setup_of(paths.put(encounter, ("sides", "party", "uses_options"), True))
    )


def first_round(*arguments, **fields):
    fight = well_played(*arguments, **fields).first_fight(Script())
    if not fight.round:
        rounds.advance(fight, Script())
    return fight, *fight.fighters


def solved(hearts, foe_hearts, foe_dents, choices):
    """The hero's exact chance, if in each state they take the best of `choices(*state)`."""

    def results(mine, theirs, salves, sands):
        """For each open choice: the chance of each state, and of how many turns the foe loses."""
        blows = ((HIT, 1), (1 - HIT, 0))
        yield "attack", [(p, mine, theirs - dents, salves, sands, 0) for p, dents in blows]
        if salves:
            yield "salve", [(1, min(hearts, mine + 3), theirs, salves - 1, sands, 0)]
        if sands:
            after = (mine, theirs, salves, sands - 1)
            yield "sand", [(SAVE, *after, 0), (1 - SAVE, *after, 3)]

    @cache
    def chance(turns, mine, theirs, salves, sands, dazed):
        if theirs <= 0 or mine <= 0 or not turns:
            return float(theirs <= 0)
        return max(
            sum(p * after_the_foe(turns, *state, max(dazed, lost)) for p, *state, lost in ends)
            for choice, ends in results(mine, theirs, salves, sands)
            if choice in choices(mine, theirs, salves, sands, dazed)
        )

    def after_the_foe(turns, mine, theirs, salves, sands, dazed):
        hit = 0 if dazed or theirs <= 0 else HIT
        rest = (theirs, salves, sands, max(0, dazed - 1))
        unhurt = chance(turns - 1, mine, *rest)
        return hit * chance(turns - 1, mine - foe_dents, *rest) + (1 - hit) * unhurt

    return chance(60, hearts, foe_hearts, 1, 2, 0)


@pytest.mark.parametrize(("hearts", "foe_hearts", "foe_dents"), [(5, 6, 1), (6, 4, 2), (4, 4, 1)])
def test_a_duel_is_played_within_three_points_of_the_best_policy(hearts, foe_hearts, foe_dents):
    salve = power({"heal": 3}, name="Salve", uses=1, range="self")
    sand = power({"condition": "Dazed", "lasts": "3 rounds"}, name="Sand", uses=2, save="Luck")
    foe = beast("Foe", hearts=foe_hearts, gear=[{"name": "Ladle", "dents": foe_dents}])
    start, *_ = first_round([beast("Hero", salve, sand, hearts=hearts)], [foe])

    @cache
    def tabards_choice(mine, theirs, salves, sands, dazed):
        fight = start.copy()
        one, other = fight.fighters
        one.state.damage, other.state.damage = hearts - mine, foe_hearts - theirs
        one.powers.used = {"salve": 1 - salves, "sand": 2 - sands}
        if dazed:
            conditions.afflict(fight, other, Condition("Dazed"), dazed, Script())
        (move,) = tactic(fight, one)
        return [move.args.get("power", move.action)]

    best, plain, played = (
        solved(hearts, foe_hearts, foe_dents, choices)
        for choices in (
            lambda *_: ["attack", "salve", "sand"],
            lambda *_: ["attack"],
            tabards_choice,
        )
    )
    assert best > plain + 0.15
    assert played > best - 0.03


BLAST = power({"damage": "3", "type": "fire"}, name="Blast", uses=1)


def test_a_power_goes_to_a_foe_who_is_not_immune_or_is_not_used():
    proof = beast("Proof", power({"tags": ["immune to fire"]}, trigger="always"))
    fight, mage, _, other = first_round([beast("Mage", BLAST)], [proof, beast(hearts=9)])
    assert tactic(fight, mage)[0].args == {"power": "blast", "targets": [other.id]}
    fight, mage, _ = first_round([beast("Mage", BLAST)], [proof])
    assert tactic(fight, mage)[0].action == "attack"


@pytest.mark.parametrize(
    ("manner", "foe_hearts", "action"),
    [("reckless", 3, "power"), ("sparing", 3, "attack"), ("sparing", 40, "power")],
)
def test_a_sparing_side_keeps_its_powers_for_a_fight_that_is_open(manner, foe_hearts, action):
    fight, mage, _ = first_round(
        [beast("Mage", BLAST, hearts=8)], [beast(hearts=foe_hearts)], manner
    )
    assert tactic(fight, mage)[0].action == action


def test_only_the_badly_hurt_are_healed():
    salve = power({"heal": 4}, name="Salve", uses=1)
    for damage, action in ((1, "attack"), (7, "power")):
        party = [beast("Healer", salve), beast("Friend", hearts=8, damage=damage)]
        fight, healer, *_ = first_round(party, [beast(hearts=9)])
        assert tactic(fight, healer)[0].action == action


def test_a_cure_goes_to_another_once_its_patient_is_dead():
    hurt = [beast(name, hearts=8, damage=7) for name in ("One", "Other")]
    fight, healer, *friends, _ = first_round(
        [beast("Healer", power({"heal": 4}, uses=1)), *hurt], [beast(hearts=9)]
    )
    (cure,) = tactic(fight, healer)
    patient, other = sorted(friends, key=lambda it: it.id not in cure.args["targets"])
    patient.status = Status.DEAD
    assert aimed_afresh(fight, healer, cure).args["targets"] == [other.id]


def test_a_declared_cure_is_kept_if_its_patient_has_died_and_nobody_else_needs_it():
    friar = hero("Friar", spells=["Lesser Healing"])
    party = [friar, hero(hit_point_rolls=[8], damage=7)]
    fight, healer, patient, _ = first_round(party, [monster()])
    take(fight, healer, "cast", targets=[patient.id])
    patient.status = Status.DEAD
    rounds.advance(fight, Script(6, 1))
    rounds.advance(fight, script := Script(3), automatic=True)
    assert (script.thrown, healer.powers.used) == ([], {})


def test_the_foe_who_is_nearly_down_comes_first_unless_the_side_is_told_to_spread():
    fight, one, fresh, hurt = first_round([beast()], [beast("Fresh"), beast("Hurt", damage=3)])
    assert tactic(fight, one)[0].args["target"] == hurt.id
    fight.setup.sides["party"] = paths.change(fight.setup.sides["party"], targeting="spread")
    assert tactic(fight, one)[0].args["target"] == fresh.id


def test_nobody_strikes_a_sleeper_or_the_routed_while_a_foe_fights_on():
    foes = [monster(hit_points=1), monster(hit_points=1), monster()]
    fight, one, asleep, routed, fighting = first_round([hero(gear=["Mace"])], foes)
    conditions.impose(fight, asleep, Condition("Asleep"), Script())
    routed.state.routed = True
    assert tactic(fight, one)[0].args["target"] == fighting.id


@pytest.mark.parametrize(("level", "action"), [(4, "cast"), (6, "attack")])
def test_sleep_is_not_cast_at_a_foe_above_its_level(level, action):
    magician = hero("Magician", spells=["Vapours of Dream"], gear=["Staff"])
    fight, caster, _ = first_round([magician], [monster(level=level)])
    assert tactic(fight, caster)[0].action == action


def test_a_declared_area_is_laid_again_once_the_foes_have_moved():
    magician = hero("Magician", spells=["Vapours of Dream"], gear=["Staff"])
    foes = Member(sheet=monster(level=1), count=2)
    fight, caster, *orcs = first_round([magician], [foes], distance=200)
    rounds.plan_the_rest(fight, [caster], Script())
    caster.plan[0] = aimed(caster.plan[0], (50.0, 90.0))
    rounds.advance(fight, Script(6, 1))
    rounds.advance(fight, Script(1, 4, 1, 4, 4, 4, 4), automatic=True)
    assert all(orc.has("Asleep") for orc in orcs)


def test_even_a_side_that_spreads_out_leaves_a_foe_whom_it_cannot_hurt():
    foes = [shipped("Wight", hit_points=9), monster()]
    fight, one, _, orc = first_round([hero(gear=["Mace"])], foes)
    fight.setup.sides["party"] = paths.change(fight.setup.sides["party"], targeting="spread")
    assert tactic(fight, one)[0].args["target"] == orc.id


def test_a_crowd_does_not_all_go_for_one():
    crowd = [Member(sheet=monster(), count=40)]
    fight, *_ = first_round(crowd, crowd)
    rounds.plan_the_rest(fight, fight.on_side("party"), Script())
    assert len({each.plan[0].args["target"] for each in fight.on_side("party")}) > 10
