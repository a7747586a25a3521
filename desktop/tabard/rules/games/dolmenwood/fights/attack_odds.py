"""The exact odds of an attack, from the same blows that are rolled and the powers they bring."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from tabard.rules.dice.notation import Roll
from tabard.rules.fights.powers import uses
from tabard.rules.fights.powers.odds import Expected, expect_on
from tabard.rules.fights.powers.rules import Use
from tabard.rules.fights.powers.triggers import is_enough, would_go_off
from tabard.rules.games.dolmenwood.documents.conditions import MIRRORED
from tabard.rules.games.dolmenwood.fights import health
from tabard.rules.games.dolmenwood.fights.attack import Blow, blow_of, is_immune, resist_push
from tabard.rules.games.dolmenwood.fights.state import Fight, Fighter
from tabard.rules.games.dolmenwood.play.parameters import MANNER
from tabard.rules.games.dolmenwood.play.weapons import Weapon
from tabard.rules.play.checks import Outcome, Outlook, blow_outlooks
from tabard.rules.play.moves import Move
from tabard.rules.values.capabilities import ReadyPower

_SLAIN = 10**9
"""Stands for the damage of a death outright."""


class _Rider(NamedTuple):
    """A power that can come with this attack's hits, at most `most` times."""

    ready: ReadyPower
    expected: Expected
    most: int

    def times_after(self, hits: int) -> int:
        needed = self.ready.power.hits
        return min(self.most, hits if needed == 1 else int(hits >= needed))


class _Tally(NamedTuple):
    """The damage so far, and for each rider the hits that count towards it."""

    damage: int
    hits: tuple[int, ...]


def outlook_of(
    fight: Fight, attacker: Fighter, target: Fighter, weapons: Sequence[Weapon], move: Move
) -> list[Outlook]:
    """The odds of all the blows that `weapons` aim at one target."""
    if target.has(MIRRORED):
        return [Outlook("Strikes", "A double", "Each double takes one attack, with no roll")]
    blows = [blow_of(fight, attacker, target, weapon, move) for weapon in weapons]
    first = blows[0]
    to_hit = Outlook.chance("To hit", first.chance(), str(first.attack or "The target is helpless"))
    if move[MANNER] == "push":
        shoved = first.chance() * (1 - resist_push(fight, target).chance())
        return [to_hit, Outlook.chance("Shoves them", shoved)]
    stays_up = health.fights_on(target) and move[MANNER] != "non-lethal"
    needed = _SLAIN if stays_up else health.needed_to_fell(target)
    riders = _riders(fight, attacker, target, weapons)
    tallies = {_Tally(0, (0,) * len(riders)): 1.0}
    others: dict[str, Outlook] = {}
    for weapon, blow in zip(weapons, blows, strict=True):
        brings = () if is_immune(target, weapon) else weapon.riders
        tallies = _after_blow(tallies, blow, brings, riders, needed)
        if blow.chance() != first.chance():
            others[weapon.name] = Outlook.chance(f"{weapon.name} hits", blow.chance())
        if "splash" in weapon.qualities and blow.damage:
            others["splash"] = Outlook("After a hit", f"{weapon.damage} more next round")
    expected = sum(map(mean_damage, blows))
    for tally, chance in tallies.items():
        for rider, hits in zip(riders, tally.hits, strict=True):
            expected += chance * rider.times_after(hits) * rider.expected.damage
    down = sum(chance for tally, chance in tallies.items() if tally.damage >= needed)
    return [
        to_hit,
        *blow_outlooks([(1, expected, min(1, down))]),
        *others.values(),
        *_condition_outlooks(riders, tallies),
    ]


def mean_damage(blow: Blow) -> float:
    return blow.chance() * sum(dealt * chance for dealt, chance in wounds(blow))


def wounds(blow: Blow) -> list[tuple[int, float]]:
    return [(blow.dealt(n), p) for n, p in blow.damage.totals()] if blow.damage else [(0, 1.0)]


def _riders(
    fight: Fight, attacker: Fighter, target: Fighter, weapons: Sequence[Weapon]
) -> list[_Rider]:
    riders = []
    for ready in {each.id: each for weapon in weapons for each in weapon.riders}.values():
        use = Use(fight, attacker, ready)
        if would_go_off(use, target):
            most = 1 if ready.power.recharge else uses.left(attacker, ready) or len(weapons)
            riders.append(_Rider(ready, expect_on(use, target), most))
    return riders


def _hits(blow: Blow) -> Iterator[tuple[Outcome | None, float]]:
    """Each roll that hits, with its chance."""
    if blow.attack is None:
        yield None, 1.0
        return
    sides, armour_class = blow.attack.dice.pools[0].sides, blow.attack.target or 0
    for face in range(1, sides + 1):
        if blow.attack.passes(face, armour_class):
            yield (
                Outcome(Roll(face), blow.attack.total(face), armour_class, success=True),
                1 / sides,
            )


def _after_blow(
    before: dict[_Tally, float],
    blow: Blow,
    brings: Sequence[ReadyPower],
    riders: list[_Rider],
    needed: int,
) -> dict[_Tally, float]:
    brought = {each.id for each in brings}
    counted: defaultdict[tuple[bool, ...], float] = defaultdict(float)
    for roll, chance in _hits(blow):
        counts = (it.ready.id in brought and is_enough(it.ready.power, roll) for it in riders)
        counted[tuple(counts)] += chance
    dealt = wounds(blow)
    after: defaultdict[_Tally, float] = defaultdict(float)
    for tally, chance in before.items():
        after[tally] += chance * (1 - blow.chance())
        for flags, hit in counted.items():
            hits = tuple(so_far + flag for so_far, flag in zip(tally.hits, flags, strict=True))
            totals = _added({tally.damage: chance * hit}, dealt, needed)
            for rider, old, new in zip(riders, tally.hits, hits, strict=True):
                if rider.times_after(new) > rider.times_after(old):
                    totals = _added(totals, _harm_of(rider.expected), needed)
            for damage, share in totals.items():
                after[_Tally(damage, hits)] += share
    return after


def _harm_of(expected: Expected) -> list[tuple[int, float]]:
    nothing = max(0.0, 1 - expected.kills - sum(expected.totals.values()))
    return [(0, nothing), (_SLAIN, expected.kills), *expected.totals.items()]


def _added(totals: dict[int, float], more: list[tuple[int, float]], most: int) -> dict[int, float]:
    summed: defaultdict[int, float] = defaultdict(float)
    for total, chance in totals.items():
        for amount, share in more:
            summed[min(most, total + amount)] += chance * share
    return summed


def _condition_outlooks(riders: list[_Rider], tallies: dict[_Tally, float]) -> Iterator[Outlook]:
    takes: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for place, rider in enumerate(riders):
        for effect, chance in rider.expected.conditions:
            if effect.condition:
                takes[effect.condition.name][place] = chance
    for name, chances in takes.items():
        escapes = 0.0
        for tally, chance in tallies.items():
            escapes += chance * prod(
                (1 - each) ** riders[place].times_after(tally.hits[place])
                for place, each in chances.items()
            )
        chance = max(0.0, 1 - escapes)
        yield Outlook.chance(name, chance, "Unless the damage puts them down first")
