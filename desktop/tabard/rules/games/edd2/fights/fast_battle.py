"""The Fast Battle System: six turns of melee settled at once, by their average."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple

from tabard.rules.dice.notation import parse_dice
from tabard.rules.fights.powers import triggers, uses
from tabard.rules.fights.powers.effects import after_harm
from tabard.rules.fights.state import Ends
from tabard.rules.games.edd2.dice import SUCCESS
from tabard.rules.games.edd2.documents.conditions import ASLEEP
from tabard.rules.games.edd2.fights import (
    afflictions,
    attack,
    belongings,
    damage,
    fast_riders,
    health,
    saves,
    turns,
)
from tabard.rules.games.edd2.fights.state import Fight, Fighter, engagement_of, health_of
from tabard.rules.games.edd2.fights.turn_budget import FAST_TURNS
from tabard.rules.games.edd2.play.hits import Hit
from tabard.rules.games.edd2.play.profile import TURNS_A_MINUTE, Strike
from tabard.rules.play.checks import Check
from tabard.rules.play.events import Tone
from tabard.rules.play.referee import Referee

_AVERAGE = 10
_VARIATION = parse_dice("2d6+3")
"""In tenths, so from 50% to 150%."""


class Blow(NamedTuple):
    """A round of one attack by `number` attackers. In six turns, each hits 7 - armor times."""

    attacker: Fighter
    number: int
    strike: Strike
    armor: int
    hit: Hit
    unsaved: float
    """The share of its hits that get past a save which stops all of one."""

    @property
    def hits(self) -> int:
        return self.number * self.strike.times * (FAST_TURNS + 1 - self.armor)


@dataclass(slots=True)
class IncomingAttacks:
    """All that comes at one target."""

    target: Fighter
    room: int
    blows: list[Blow]
    engaged: int = 0

    def damage(self, tenths: int = _AVERAGE, *, wounding: bool = False) -> int:
        """All of it, or only what is `wounding`."""
        halves = sum(
            self.half_points(blow) for blow in self.blows if blow.hit.wounds or not wounding
        )
        return scaled(halves, tenths, per=2)

    def half_points(self, blow: Blow) -> int:
        """Where a save stops all of a hit, the average share of them gets through."""
        return round(blow.hits * damage.half_points(self.target, blow.hit) * blow.unsaved)

    def food(self, tenths: int = _AVERAGE) -> int:
        """The health that the target gains from what it feeds on."""
        amounts = (blow.hits * damage.food_from(self.target, blow.hit) for blow in self.blows)
        return scaled(sum(amounts), tenths)


def scaled(amount: int, tenths: int, per: int = 1) -> int:
    """`tenths` of `amount / per`, to the nearest whole number."""
    return (amount * tenths + per * _AVERAGE // 2) // (per * _AVERAGE)


def _strikes_of(fighter: Fighter) -> Iterator[Strike]:
    ways = fighter.profile.ways
    way = next((it for it in ways if it and it[0].id == fighter.state.weapon), ways[0])
    strikes = (*way, *fighter.profile.gazes)
    return (strike for strike in strikes if not attack.is_prevented(fighter, strike))


def incoming_attacks(fight: Fight) -> list[IncomingAttacks]:
    """Who strikes whom this round. Everyone spreads evenly, as far as there is room."""
    able = [fighter for fighter in fight.fighters if fighter.able]
    in_line = {fighter.side for fighter in able if not (fighter.state.apart or fighter.hidden)}
    fronts = [
        IncomingAttacks(each, attack.room_at(fight, each), [])
        for each in able
        if not (each.state.apart or each.hidden) or each.side not in in_line
    ]
    for attacker in able:
        if turns.may_act(attacker) and not attacker.state.apart and any(_strikes_of(attacker)):
            _engage(fight, attacker, [it for it in fronts if it.target.side != attacker.side])
    return [front for front in fronts if front.blows]


def _engage(fight: Fight, attacker: Fighter, fronts: list[IncomingAttacks]) -> None:
    if not attacker.state.massed:
        # A hero always finds someone in a mass to strike, and takes nobody's place there.
        with_room = [it for it in fronts if it.target.state.massed or it.engaged < it.room]
        if front := min(with_room, key=lambda it: len(it.blows), default=None):
            if not front.target.state.massed:
                front.engaged += 1
            _strike_at(fight, front, attacker, 1)
        return
    left = min(attacker.count, engagement_of(fight).front)
    fronts.sort(key=lambda it: it.room - it.engaged)
    for place, front in enumerate(fronts):
        if number := min(front.room - front.engaged, ceil(left / (len(fronts) - place))):
            left -= number
            front.engaged += number
            _strike_at(fight, front, attacker, number)


def _strike_at(fight: Fight, front: IncomingAttacks, attacker: Fighter, number: int) -> None:
    target = front.target
    for strike in _strikes_of(attacker):
        if strike.form == "gaze" and not attack.can_meet_gaze(target):
            continue
        armor, _ = attack.armor_against(fight, attacker, target, ignored=strike.ignores_armor)
        if strike.form == "gaze":
            armor = SUCCESS
        hit = attack.hit_on(fight, attacker, target, strike)
        unsaved = 1 - saves.chance_to_save(fight, target, hit.save) if hit.save else 1
        front.blows.append(Blow(attacker, number, strike, armor, hit, unsaved))


def _varies(fight: Fight, target: Fighter) -> bool:
    variation = engagement_of(fight).variation
    return variation == "all" or (variation == "heroes" and not target.state.massed)


def variations(fight: Fight, target: Fighter) -> dict[int, float]:
    """The chance of each number of tenths that `target` may take."""
    varied = _varies(fight, target)
    return dict(Check("variation", _VARIATION).totals()) if varied else {_AVERAGE: 1}


def clash(fight: Fight, referee: Referee) -> None:
    """One round. Both sides strike with the numbers that they began it with."""
    fronts = incoming_attacks(fight)
    harms = {front.target.id: _kinds_of_harm(front) for front in fronts}
    for fighter in fight.fighters:
        _pass_a_minute(fight, fighter, harms.get(fighter.id, frozenset()), referee)
    for front in fronts:
        for blow in front.blows:
            triggers.after_attack(fight, blow.attacker, referee)
    # All healing comes first, so that the order of the roster decides nothing.
    tenths = [_roll_variation(fight, front.target, referee) for front in fronts]
    for front, share in zip(fronts, tenths, strict=True):
        _feed_and_steal(fight, front, share, referee)
    for front, share in zip(fronts, tenths, strict=True):
        _land(fight, front, share, referee)
    if why := "; ".join(dict.fromkeys(_reasons_to_slow_down(fight, fronts))):
        referee.note("Normal rounds may suit better now: {why}", Tone.PROMPT, why=why)


def _kinds_of_harm(front: IncomingAttacks) -> frozenset[str]:
    return frozenset().union(*(blow.hit.kinds for blow in front.blows if front.half_points(blow)))


def _pass_a_minute(fight: Fight, fighter: Fighter, harms: frozenset[str], referee: Referee) -> None:
    """Six turns of what acts by itself, and a minute of each duration."""
    for turn in range(FAST_TURNS):
        # The round has already begun the first of them for powers.
        if turn and fighter.living and (fighter.conditions or fighter.capabilities.powers):
            fighter.powers.just_hurt_by = sorted(harms)
            triggers.begin_turn(fight, fighter, referee)
        if fighter.conditions and fighter.living:
            turns.tick_conditions(fight, fighter, referee)
    rest_of_minute = TURNS_A_MINUTE - 1
    if fighter.capabilities.powers:
        uses.pass_time(fight, fighter, rest_of_minute)
    # Nothing ends before the round does.
    fighter.conditions = [
        each
        if each.ends is Ends.NEVER
        else replace(each, round=max(fight.round, each.round - rest_of_minute))
        for each in fighter.conditions
    ]


def _roll_variation(fight: Fight, target: Fighter, referee: Referee) -> int:
    if _varies(fight, target):
        return referee.roll(target, "damage variation, in tenths", _VARIATION)
    return _AVERAGE


def _feed_and_steal(fight: Fight, front: IncomingAttacks, tenths: int, referee: Referee) -> None:
    target = front.target
    if food := front.food(tenths):
        health.gain_health(fight, target, food, referee, fades=True)
    for blow in front.blows:
        hit = blow.hit
        if "life drain" in hit.types and (halves := damage.half_points(target, hit)):
            # Each hit gives half of what it drains, rounded up, until the target is down.
            hits = scaled(front.half_points(blow), tenths, per=halves)
            if not target.state.massed:
                hits = min(hits, ceil(2 * health_of(target) / halves))
            stolen = hits * ceil(halves / 4)
            health.gain_health(fight, blow.attacker, stolen, referee, fades=False)


def _land(fight: Fight, front: IncomingAttacks, tenths: int, referee: Referee) -> None:
    target = front.target
    for blow in front.blows:
        referee.note(
            "{who} at {target}: {attacks} × {damage} damage × (7 − armor {armor}) = {total}",
            who=f"{blow.attacker.name} × {blow.number}"
            if blow.attacker.state.massed
            else blow.attacker,
            target=target,
            attacks=blow.number * blow.strike.times,
            damage=blow.hit.damage,
            armor=blow.armor,
            total=blow.hits * blow.hit.damage,
        )
    number_before = target.count
    amount, wounding = front.damage(tenths), front.damage(tenths, wounding=True)
    _spread_damage(fight, target, amount, wounding, referee)
    if amount and target.has(ASLEEP):
        for _ in range(scaled(sum(blow.hits for blow in front.blows), tenths)):
            afflictions.roll_to_wake(fight, target, referee)
    after_harm(fight, target, amount, _kinds_of_harm(front), referee)
    slain = number_before - target.count
    for blow in front.blows:
        belongings.expose(target, blow.hit, referee, scaled(blow.hits, tenths))
    for rider in riders_of(fight, front):
        hits = scaled(rider.hits, tenths)
        slain = fast_riders.land(fight, target, rider._replace(hits=hits), slain, referee)


def _spread_damage(
    fight: Fight, target: Fighter, amount: int, wounding: int, referee: Referee
) -> None:
    """Damage beyond what fells one of a kind goes on to the next."""
    kin = (f for f in fight.fighters if f.member == target.member and f is not target)
    for other in (each for each in kin if each.able and not each.state.apart):
        if target.state.massed and target.able:
            break
        share = min(amount, max(0, health_of(target))) if target.able else 0
        health.lose_health(fight, target, share, referee, min(wounding, share))
        amount, wounding, target = amount - share, max(0, wounding - share), other
        if not amount:
            return
    health.lose_health(fight, target, amount, referee, wounding)


def riders_of(fight: Fight, front: IncomingAttacks) -> list[fast_riders.Rider]:
    blows = ((blow.attacker, blow.hit, blow.hits) for blow in front.blows)
    return fast_riders.gathered(fight, front.target, blows)


def _left_out(blow: Blow, target: Fighter) -> Iterator[str]:
    """The rules that an average leaves out."""
    if blow.hit.holds or blow.strike.form == "trample" or "lightning" in blow.hit.types:
        yield f"only the damage of {blow.hit.name} counts here"
    for ready in blow.hit.riders:
        if not triggers.rides_on_every_hit(ready):
            yield f"{ready.name} does not count here"
    for ready in target.capabilities.triggered.get("struck", ()):
        yield f"{ready.name} does not count here"


def _reasons_to_slow_down(fight: Fight, fronts: list[IncomingAttacks]) -> Iterator[str]:
    if len(fight.sides_left()) < 2:
        return
    for front in fronts:
        target = front.target
        for blow in front.blows:
            yield from _left_out(blow, target)
        if target.state.massed:
            pool = target.count * target.profile.health_levels
            if target.able and pool <= front.damage():
                yield f"{target.name} is running out"
        elif fight.is_character(target):
            if not target.able or not turns.may_act(target):
                yield f"{target.name} is out of action"
            elif health_of(target) <= front.damage():
                yield f"{target.name} cannot take another such round"
