"""The talents that change a fight. An adept's steps are all 5, and a Broadsword adds 5."""

import pytest

from tabard.rules.fights import plans
from tabard.rules.fights.table import proposals, rulings
from tabard.rules.games.earthdawn.documents.powers import Spell
from tabard.rules.games.earthdawn.documents.talents import Skill, Talent
from tabard.rules.play.moves import Move
from tabard.storage import documents
from tabard.storage.packs import shipped_library
from tests.rules.games.earthdawn.helpers import adept, brute, play, rolled, step, strike
from tests.rules.playing import begun
from tests.support.fights import Script, finish_round, outlook, take
from tests.support.sheets import problems


def duel(talents, gear=("Broadsword",), **fields):
    return begun([adept(talents=talents, gear=list(gear), **fields)], [brute()])


def paid(fighter):
    return fighter.state.body.damage, fighter.state.body.karma_spent


@pytest.mark.parametrize(
    ("talent", "gear", "damage_step", "strain_and_karma"),
    [
        ("Claw Shape", [], 2 + 5 + 3, (0, 1)),
        ("Flame Arrow", ["Shortbow"], 2 + 5 + 3, (2, 1)),
        ("Down Strike", ["Broadsword"], 2 + 5 + 3 + 5, (1, 0)),
        ("Crushing Blow", ["Broadsword"], 2 + 5 + 5, (0, 1)),
        ("Charge", ["Broadsword"], 2 + 5 + 5, (0, 0)),
        ("Shield Charge", ["Broadsword", "Buckler"], 2 + 5, (1, 0)),
    ],
)
def test_a_talent_as_the_damage_step(talent, gear, damage_step, strain_and_karma):
    fight, one, foe = duel({talent: 2}, gear, conditions=["Mounted"])
    script = strike(fight, one, foe, 6, 5, damage_talent=talent.lower().replace(" ", "-"))
    assert (step(script, "Damage"), paid(one)) == (damage_step, strain_and_karma)


def test_a_shield_charge_adds_7_to_the_knockdown_difficulty():
    fight, one, foe = duel({"Shield Charge": 2}, ["Broadsword", "Buckler"])
    strike(fight, one, foe, 6, 10, 9, damage_talent="shield-charge")
    assert foe.has("Knocked down")  # 9 is short of 10 − 10 + 3 + 7.


def test_a_circle_allows_karma_on_damage():
    fight, one, foe = duel({}, circle=7)
    script = strike(fight, one, foe, 6, 5, damage_karma=True)
    assert "Karma D8" in rolled(script, "Damage").note
    assert paid(one) == (0, 1)


@pytest.mark.parametrize(
    ("talent", "weapon"),
    [("Second Attack", "Broadsword"), ("Second Weapon", "Dagger"), ("Swift Kick", "Unarmed")],
)
def test_an_extra_attack(talent, weapon):
    fight, one, foe = duel({talent: 2}, ["Broadsword", "Dagger"])
    extra = talent.lower().replace(" ", "-")
    blows = outlook(fight, one, "attack", extra=extra)["Blows"]
    assert blows == ("1 or 2" if talent == "Swift Kick" else "2")
    script = strike(fight, one, foe, 2, 6, 3, extra=extra)
    last = [e for e in script.events if e.facts.get("purpose") == f"{weapon} at Brute"][-1]
    assert last.note.startswith("step 7")
    assert (foe.state.body.damage, one.state.body.damage) == (3, 1)


@pytest.mark.parametrize(("rolls", "damage"), [((15, 3), 3), ((17, 3, 6, 4), 7)])
def test_momentum_attack_needs_an_extraordinary_hit(rolls, damage):
    fight, one, foe = duel({"Momentum Attack": 1})
    strike(fight, one, foe, *rolls, extra="momentum-attack")
    assert foe.state.body.damage == damage


def test_claw_frenzy_strikes_once_a_rank_for_one_karma():
    fight, one, foe = duel({"Claw Frenzy": 3}, [])
    strike(fight, one, foe, 5, 5, 6, 2, talent="claw-frenzy")
    assert (foe.state.body.damage, paid(one)) == (2, (0, 1))


def test_true_shot_adds_karma_until_it_hits():
    fight, one, foe = duel({"True Shot": 4}, ["Shortbow"])
    strike(fight, one, foe, 4, 1, 1, 5, talent="true-shot")
    assert (foe.state.body.damage, paid(one)) == (5, (0, 3))


def test_spirit_strike_is_against_spell_defense():
    foe = brute(spell_defense=3, physical_armor=2)
    fight, one, foe = begun([adept(talents={"Spirit Strike": 1}, gear=["Broadsword"])], [foe])
    strike(fight, one, foe, 3, 5, talent="spirit-strike")
    assert foe.state.body.damage == 5 - 2


@pytest.mark.parametrize(("rolls", "own", "foes"), [((8, 4), 2, 4), ((7, 3), 2 + 3, 0)])
def test_a_riposte_must_beat_the_attack_and_never_fells(rolls, own, foes):
    fight, one, foe = duel({"Riposte": 1})
    one.state.avoids = "always"
    strike(fight, foe, one, 7, *rolls)
    assert (one.state.body.damage, foe.state.body.damage) == (own, foes)
    assert not one.has("Knocked down")


def test_a_riposte_takes_the_rounds_action():
    fight, one, foe = duel({"Riposte": 1})
    one.state.avoids = "always"
    take(fight, one, "attack", target=foe.id)
    strike(fight, foe, one, 7, 8, 4)
    assert plans.refusal(fight, one, one.plan[0]) == "This round’s action is used."


def test_whoever_has_acted_cannot_riposte():
    fight, one, foe = duel({"Riposte": 1})
    one.state.avoids = "always"
    take(fight, foe, "attack", target=one.id)
    strike(fight, one, foe, 2)
    play(fight, 7, 3)
    assert one.state.body.damage == 3


def test_whoever_declines_to_riposte_may_still_avoid_the_blow():
    fight, one, foe = duel({"Riposte": 1, "Avoid Blow": 1})
    script = strike(fight, foe, one, 7, "No", "Yes", 8)
    assert rolled(script, "Avoid Blow").success
    assert not one.state.round.riposted


def test_a_talent_reads_well_in_the_library_and_a_spell_keeps_its_step():
    (frighten,) = shipped_library("earthdawn").find(Talent, "Frighten").powers
    assert frighten.summary == "Against Spell Defense: Frightened for R rounds"
    # Mind Dagger's Effect Test is WIL + 2.
    (dagger,) = documents.derive(adept(spells=["Mind Dagger"])).capabilities.powers.values()
    assert dagger.sentence.endswith(": step 7 damage")


def test_life_check_spends_a_recovery_test_at_the_death_rating():
    fight, one, _ = duel({"Life Check": 1})
    rulings.type_health(fight, one, "-33", Script(4))
    assert (one.state.body.damage, one.state.body.recovery_tests_used) == (29, 1)
    assert one.living


def test_cobra_strike_ignores_armor_and_adds_to_the_attack():
    fight, one, _ = duel({"Cobra Strike": 2}, ["Broadsword", "Ring mail"])
    take(fight, one, "attack")
    take(fight, one, "cobra_strike")
    assert step(play(fight, 5, 1), "Initiative") == 2 + 5
    assert step(play(fight, 2), "Broadsword") == 5 + 2


def test_anticipate_blow_adds_to_the_attack_total():
    fight, one, foe = duel({"Anticipate Blow": 2})
    take(fight, one, "attack")
    take(fight, one, "free_power")
    play(fight, 5, 1)
    # The talent reaches Spell Defense 6, and 4 + 2 reaches Physical Defense.
    play(fight, 6, 4, 3, steps=2)
    assert foe.state.body.damage == 3


def test_a_talent_beside_the_action_stays_ahead_of_it_when_it_is_changed():
    fight, one, _ = duel({"Anticipate Blow": 2})
    take(fight, one, "attack")
    take(fight, one, "free_power")
    wish = proposals.Wish(Move("free_power", {"modifier": 1}))
    proposals.take(fight, proposals.propose(fight, [one], wish), Script())
    assert [move.action for move in one.plan] == ["free_power", "attack"]


def test_no_shipped_talent_skill_or_spell_is_a_problem_in_itself():
    lists = {"talents": Talent, "skills": Skill, "spells": Spell}
    entries = shipped_library("earthdawn").entries
    everything = {key: [it.name for it in entries(model)] for key, model in lists.items()}
    assert problems(brute(**everything)) == []


def test_a_foe_is_singled_out_only_for_whoever_did_it():
    spotters = [adept(name, {"Spot Armor Flaw": 4}, gear=["Broadsword"]) for name in "AB"]
    fight, a, b, first, second = begun(spotters, [brute("First"), brute("Second")])
    take(fight, a, "free_power", targets=[first.id])
    take(fight, b, "free_power", targets=[second.id])
    finish_round(fight, Script(4, 3, 2, 1, 6, 6))
    assert step(strike(fight, a, second, 6, 2), "Damage") == 10
    assert step(strike(fight, a, first, 6, 2), "Damage") == 10 + 4


@pytest.mark.parametrize(("roll", "taunted"), [(6, False), (5, True)])
def test_resist_taunt_must_reach_the_taunts_result(roll, taunted):
    fight, one, other = begun([adept(talents={"Taunt": 2})], [adept("B", {"Resist Taunt": 1})])
    take(fight, one, "power")
    play(fight, 5, 1)
    play(fight, 6, roll)
    assert (other.has("Taunt"), paid(other)) == (taunted, (1, 0))


def test_hold_thread_keeps_a_woven_spell_for_a_round_a_rank():
    talents = {"Spellcasting": 1, "Thread Weaving": 1, "Spell Matrix": 1, "Hold Thread": 2}
    spells = [{"name": "Earth Darts", "matrix": 1}]
    fight, one, _ = duel(talents, discipline="Elementalist", spells=spells)
    take(fight, one, "cast")
    # The thread; holding it at the end of round 2; and failing to at the end of round 4.
    for rolls, threads in (((5,), 1), ((5,), 1), ((), 1), ((4,), 0)):
        play(fight, 5, 1)
        finish_round(fight, Script(*rolls))
        assert one.state.magic.threads == threads


def test_a_spell_that_avoids_blows():
    fields = {
        "discipline": "Nethermancer",
        "circle": 2,
        "spells": [{"name": "Shield Mist", "matrix": 1}],
    }
    talents = {"Spellcasting": 1, "Thread Weaving": 1, "Spell Matrix": 2}
    fight, one, foe = begun([adept(talents=talents, **fields)], [brute()])
    for rolls in ((6,), (3, 4)):
        take(fight, one, "cast")
        play(fight, 5, 1)
        finish_round(fight, Script(*rolls))
    one.state.avoids = "always"
    assert step(strike(fight, foe, one, 7, 9), "Shield Mist") == 5 + 6
    assert one.state.body.damage == 0


def test_a_taunt_takes_its_rank_from_every_test():
    fight, one, foe = duel({"Taunt": 2})
    take(fight, one, "power")
    take(fight, foe, "attack")
    play(fight, 5, 1)
    play(fight, 6)
    assert step(play(fight, 2), "Claw") == 6 - 2


def test_willforce_resists_a_spell_in_place_of_willpower():
    pain = {"name": "Pain", "matrix": 1}
    talents = {"Spellcasting": 1, "Spell Matrix": 3}
    caster = adept(talents=talents, discipline="Nethermancer", circle=3, spells=[pain])
    fight, one, _ = begun([caster], [adept("B", {"Willforce": 4})])
    take(fight, one, "cast")
    play(fight, 5, 1)
    assert step(play(fight, 6, 7, 3), "Willforce against Pain") == 4 + 5
