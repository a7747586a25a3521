"""Forecasts against exact solutions, and shown odds against what is rolled."""

from functools import cache

import pytest

from tabard.forecast.referees import QuickReferee
from tabard.rules.documents import paths
from tabard.rules.fights import roster, rounds
from tabard.rules.fights.powers.effects import resolve
from tabard.rules.fights.powers.odds import expect, rider_outlooks
from tabard.rules.fights.powers.rules import Use
from tabard.storage import documents
from tests.rules.fights.powers.scuffling import beast, duel, power
from tests.support.fights import encounter_of

FIGHTS = 3000
MARGIN = 3.3 * (0.25 / FIGHTS) ** 0.5
HIT = SAVE = 1 / 3


def wins(one, other):
    encounter = paths.put(encounter_of([one], [other]), ("sides", "party", "uses_options"), True)
    setup, won = documents.setup_of(encounter), 0
    for number in range(FIGHTS):
        referee = QuickReferee(1, number)
        fight = roster.muster(setup, referee)
        rounds.begin(fight, referee)
        rounds.play_out(fight, referee)
        won += fight.sides_left() == ["party"]
    return won / FIGHTS


def solved(step, start):
    """The first fighter's chance, by following every state through 100 rounds."""
    states, won = {start: 1.0}, 0.0
    for _ in range(100):
        after = {}
        for state, chance in states.items():
            for p, (mine, theirs, *rest) in step(*state):
                if theirs <= 0:
                    won += chance * p
                elif mine > 0:
                    key = (mine, theirs, *rest)
                    after[key] = after.get(key, 0) + chance * p
        states = after
    return won


def test_a_duel_with_a_rider():
    def step(mine, theirs, dazed):
        for p, left, out in (
            (1 - HIT, theirs, dazed),
            (HIT * SAVE, theirs - 1, dazed),
            (HIT * (1 - SAVE), theirs - 1, 2),
        ):
            hit_back = 0 if out else HIT
            yield p * hit_back, (mine - 1, left, 0)
            yield p * (1 - hit_back), (mine, left, max(0, out - 1))

    venom = power({"condition": "Dazed", "lasts": "2 rounds"}, trigger="hit", save="Luck")
    played = wins(beast("Ghoul", venom, hearts=2), beast())
    assert played == pytest.approx(solved(step, (2, 4, 0)), abs=MARGIN)


def test_a_duel_with_a_breath():
    def step(mine, theirs, uses):
        blows = [(HIT, 1), (1 - HIT, 0)]
        if uses:
            blows = [(SAVE / 4, n // 2) for n in range(1, 5)]
            blows += [((1 - SAVE) / 4, n) for n in range(1, 5)]
        for p, damage in blows:
            yield p * HIT, (mine - 1, theirs - damage, max(0, uses - 1))
            yield p * (1 - HIT), (mine, theirs - damage, max(0, uses - 1))

    breath = power({"damage": "d4"}, area={"cone": 9}, save="Luck", on_save="half", uses=2)
    played = wins(beast("Drake", breath, hearts=2), beast(hearts=6))
    assert played == pytest.approx(solved(step, (2, 6, 2)), abs=MARGIN)


def test_a_duel_with_regeneration():
    def step(mine, theirs):
        for p, damage in ((HIT, 1), (1 - HIT, 0)):
            yield p * HIT, (min(4, mine + 1) - 3, theirs - damage)
            yield p * (1 - HIT), (min(4, mine + 1), theirs - damage)

    troll = beast("Troll", power({"heal": 1}, trigger="turn"))
    played = wins(troll, beast(gear=[{"name": "Ladle", "dents": 3}]))
    assert played == pytest.approx(solved(step, (4, 4)), abs=MARGIN)


@pytest.mark.parametrize("on_save", ["negates", "half"])
def test_the_odds_shown_are_those_of_the_rolls(on_save):
    blast = power(
        {"damage": "2d6", "type": "fire"},
        {"damage": "d4", "despite_save": True},
        {"condition": "Winded"},
        save="Luck",
        on_save=on_save,
        targets="d3",
    )
    hide = power({"tags": ["resists fire"]}, trigger="always")
    start, *_ = duel(beast("Mage", blast), beast("A", hearts=9), beast("B", hide, hearts=5))

    @cache
    def played(number):
        fight = start.copy()
        mage, *foes = fight.fighters
        resolve(Use(fight, mage, mage.capabilities.powers["power"]), foes, QuickReferee(2, number))
        return foes

    mage, *foes = start.fighters
    for place, shown in enumerate(
        expect(Use(start, mage, mage.capabilities.powers["power"]), foes)
    ):
        ends = [played(number)[place] for number in range(FIGHTS)]
        assert sum(not it.able for it in ends) / FIGHTS == pytest.approx(shown.down, abs=MARGIN)
        winded = sum(it.able and it.has("Winded") for it in ends) / FIGHTS
        assert winded == pytest.approx(shown.conditions[0][1], abs=MARGIN)


def test_a_rider_that_leaves_a_condition_of_its_own_name_is_named_once():
    weakness = {"tags": ["cannot move"], "lasts": "2 rounds"}
    fight, snake, foe = duel(
        beast("Snake", power(weakness, name="Venom", trigger="hit", save="Luck"))
    )
    [ready] = snake.capabilities.powers.values()
    [shown] = rider_outlooks(Use(fight, snake, ready), foe, HIT)
    assert (shown.label, shown.text) == ("Venom", "22.2%")
