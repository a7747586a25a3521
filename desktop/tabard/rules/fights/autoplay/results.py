"""What a move is expected to do, as numbers."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tabard.rules.dice.odds import distribution
from tabard.rules.documents.conditions import ConditionEntry
from tabard.rules.fights.powers import reach
from tabard.rules.fights.powers.odds import Expected, expect_on
from tabard.rules.fights.powers.rules import Use
from tabard.rules.fights.powers.triggers import rides_on_every_hit, would_go_off
from tabard.rules.fights.state import AnyFight, AnyFighter
from tabard.rules.values.capabilities import ReadyEffect, ReadyPower

RAREST = 1e-4
"""Exploding dice have hundreds of totals that are too rare to sway a choice."""

# Health taken from someone who stays up counts for a little less, since they still strike back.
_SHORT_OF_FELLING = 0.85
_ROUNDS_TO_SHAKE_OFF = 2


class Lingering(NamedTuple):
    """A condition, the chance that it comes or goes, and how long it would last."""

    entry: ConditionEntry
    chance: float = 1.0
    rounds: float = math.inf


@dataclass(slots=True)
class Result:
    """On one fighter, misses included."""

    damage: Mapping[int, float] = field(default_factory=dict)
    """The chance of each amount that gets through."""

    ends: float = 0.0
    """The chance that it puts them out of the fight, whatever their health."""

    healing: float = 0.0
    rescues: float = 0.0
    """The chance that it saves the life of someone who has fallen."""

    conditions: Sequence[Lingering] = ()
    lifts: Sequence[Lingering] = ()
    _shares: dict[int, float] = field(default_factory=dict)

    def share_of(self, health: int) -> float:
        """How far it goes, from 0 to 1, to fell someone who has that much health left."""
        if health not in self._shares:
            self._shares[health] = self.ends + sum(
                chance * (1 if amount >= health else _SHORT_OF_FELLING * amount / health)
                for amount, chance in self.damage.items()
            )
        return self._shares[health]

    @property
    def mean_damage(self) -> float:
        return sum(amount * chance for amount, chance in self.damage.items())


class Swing(NamedTuple):
    """One blow: the chance of each damage that a hit does, and the powers that a hit brings."""

    hits: Iterable[tuple[int, float]]
    riders: Sequence[ReadyPower] = ()


def result_of_blows(
    fight: AnyFight, attacker: AnyFighter, target: AnyFighter, swings: Iterable[Swing]
) -> Result:
    """The blows are taken as independent, and a rider that needs a special hit is left out."""
    totals: Mapping[int, float] = {0: 1.0}
    conditions: list[Lingering] = []
    for swing in swings:
        dealt = _summed(swing.hits)
        hit = sum(dealt.values())
        missed = max(0.0, 1 - hit)
        for ready in swing.riders:
            use = Use(fight, attacker, ready)
            if rides_on_every_hit(ready) and would_go_off(use, target):
                rider = expect_on(use, target, rarest=RAREST)
                untouched = max(0.0, 1 - rider.kills - sum(rider.totals.values()))
                dealt = _added(dealt, _summed([(0, untouched), *rider.totals.items()]))
                conditions += _lingering(use, rider, hit)
        totals = _added(totals, _summed([(0, missed), *dealt.items()]))
    # What is missing from the totals is the chance that a rider has killed.
    return Result(totals, round(max(0.0, 1 - sum(totals.values())), 9), conditions=conditions)


def result_of_power(use: Use, target: AnyFighter) -> Result:
    """Once it has gone off."""
    if reach.why_untouched(use, target):
        return Result()
    expected = expect_on(use, target, rarest=RAREST)
    return Result(
        dict(expected.totals), expected.kills, expected.healing, 0, _lingering(use, expected)
    )


def _lingering(use: Use, expected: Expected, chance: float = 1.0) -> list[Lingering]:
    return [
        Lingering(effect.condition, chance * takes, _rounds_of(use, effect, effect.condition))
        for effect, takes in expected.conditions
        if effect.condition and takes
    ]


def _rounds_of(use: Use, effect: ReadyEffect, entry: ConditionEntry) -> float:
    rounds = math.inf
    if effect.lasts:
        mean = distribution(effect.lasts.amount).mean()
        rounds = mean * use.fight.clock.rounds(1, effect.lasts.unit)
    if "they attack" in entry.ends_when:
        return 1
    return min(rounds, _ROUNDS_TO_SHAKE_OFF) if entry.ended_by_save else rounds


def _summed(amounts: Iterable[tuple[int, float]]) -> Mapping[int, float]:
    totals: defaultdict[int, float] = defaultdict(float)
    for amount, chance in amounts:
        totals[amount] += chance
    return totals


def _added(one: Mapping[int, float], other: Mapping[int, float]) -> Mapping[int, float]:
    return _summed((a + b, p * q) for a, p in one.items() if p for b, q in other.items() if q)
