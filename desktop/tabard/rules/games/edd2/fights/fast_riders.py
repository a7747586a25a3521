"""What the hits of a Fast Battle round bring with them, besides their damage."""

from collections.abc import Iterable
from typing import NamedTuple

from tabard.rules.fights.powers.effects import effects_on, set_off
from tabard.rules.fights.powers.rules import Use
from tabard.rules.fights.powers.triggers import rides_on_every_hit, would_go_off
from tabard.rules.games.edd2.fights import afflictions, damage, health, saves
from tabard.rules.games.edd2.fights.state import Fight, Fighter
from tabard.rules.games.edd2.play.hits import Hit, Save, is_hold
from tabard.rules.play.referee import Referee
from tabard.rules.values.capabilities import ReadyPower

_SAVES_OF_A_MASS = 10


class Rider(NamedTuple):
    """A power that `hits` hits bring. `first_save` is the one that stops the whole of a hit."""

    use: Use
    first_save: Save | None
    hits: int


def is_counted(ready: ReadyPower) -> bool:
    return rides_on_every_hit(ready) and not is_hold(ready)


def gathered(
    fight: Fight, target: Fighter, blows: Iterable[tuple[Fighter, Hit, int]]
) -> list[Rider]:
    """From each attacker's hit and how often it lands. Riders that are alike count together."""
    found: dict[object, Rider] = {}
    for attacker, hit, hits in blows:
        if not hit.riders or (hit.damage and damage.guard_against(target, hit).immune):
            continue
        for ready in filter(is_counted, hit.riders):
            use = Use(fight, attacker, ready)
            if would_go_off(use, target) and effects_on(use, target):
                owner = attacker.id if _is_limited(ready) else 0
                key = (ready.name, ready.sentence, ready.kinds, hit.save, owner)
                so_far = found.get(key, Rider(use, hit.save, 0))
                found[key] = so_far._replace(hits=so_far.hits + hits)
    return list(found.values())


def _is_limited(ready: ReadyPower) -> bool:
    return ready.limit is not None or bool(ready.power.recharge)


def _adds_up(ready: ReadyPower) -> bool:
    """Whether a second one that takes hold does more than the first."""
    return any(
        each.damage or each.drain or (each.condition and each.condition.stacking == "adds up")
        for each in ready.effects
    )


def chance_of_each(fight: Fight, target: Fighter, rider: Rider) -> float:
    """The chance that it takes hold with one hit."""
    chance = 1 - fight.combat.powers.chance_to_save(rider.use, target)
    if rider.first_save is None:
        return chance
    return chance * (1 - saves.chance_to_save(fight, target, rider.first_save))


def land(fight: Fight, target: Fighter, rider: Rider, slain: int, referee: Referee) -> int:
    """A mass's `slain` count among those whom it takes out. Returns how many of them remain."""
    ready = rider.use.ready
    if not target.state.massed or _adds_up(ready) or _is_limited(ready):
        _land_each(fight, target, rider, referee)
        return slain
    disables = any(
        each.effect.kills or (each.condition and afflictions.disables(each.condition))
        for each in effects_on(rider.use, target)
    )
    rolls = min(rider.hits, _SAVES_OF_A_MASS)
    if not (disables and rolls and target.able):
        return slain
    # With many hits, each roll stands for an equal share.
    failures = sum(not _resists(fight, target, rider, referee) for _ in range(rolls))
    struck = rider.hits * failures // rolls
    if struck > slain:
        referee.note("More of {who} fall to {what}", who=target, what=ready.name)
        health.remove_from_mass(fight, target, struck - slain, referee)
    return max(0, slain - struck)


def _is_stopped(fight: Fight, target: Fighter, rider: Rider, referee: Referee) -> bool:
    save = rider.first_save
    return save is not None and saves.roll_save(fight, target, save, referee)


def _resists(fight: Fight, target: Fighter, rider: Rider, referee: Referee) -> bool:
    if _is_stopped(fight, target, rider, referee):
        return True
    return fight.combat.powers.saves(rider.use, target, referee)


def _land_each(fight: Fight, target: Fighter, rider: Rider, referee: Referee) -> None:
    use = rider.use
    for _ in range(rider.hits):
        if not target.able or fight.combat.powers.refusal(use):
            return
        if _is_stopped(fight, target, rider, referee):
            continue
        set_off(fight, use.user, use.ready, [target], referee)
        given = (it.condition.name for it in use.ready.effects if it.condition)
        kills = any(each.effect.kills for each in use.ready.effects)
        if not (_adds_up(use.ready) or kills) and all(map(target.has, given)):
            return
