"""What the rules ask about where people stand. Each answer holds with ground and without.

Without ground a pair's distance is the one last typed or left by a blow, or else unknown, and
whoever is at an unknown distance is in reach.
"""

import math

from tabard.rules.documents.fields import number
from tabard.rules.encounters.document import NO_COVER
from tabard.rules.fights.ground.geometry import SLACK, Point
from tabard.rules.fights.state import AnyFight, AnyFighter, Fight, Fighter, P, S, T
from tabard.rules.play.moves import Move
from tabard.rules.text import number_text

DISTANCE = number("distance", "Distance", hint="0 leaves it open: in range, and in no band")

Aim = AnyFighter | Point


def place_of(aim: Aim) -> Point:
    return aim if isinstance(aim, tuple) else aim.at


def distance(
    fight: AnyFight, fighter: AnyFighter, aim: Aim, move: Move | None = None
) -> float | None:
    """None if it is unknown. Pass the `move` in hand, in which one may have been typed."""
    if fight.on_ground or isinstance(aim, tuple):
        return round(math.dist(fighter.at, place_of(aim)), 2)
    typed = move[DISTANCE] if move else 0
    return typed or fight.distance(fighter, aim, 0) or None


def length_text(fight: AnyFight, length: float) -> str:
    """As in `12.5 feet`. What is more than nothing never reads as 0."""
    shown = max(0.1, round(length, 1)) if length else 0
    return f"{number_text(shown)} {fight.unit}"


def in_melee(fight: AnyFight, one: AnyFighter, other: AnyFighter) -> bool:
    return fight.distance(one, other, math.inf) <= fight.combat.ground.melee_distance(fight)


def can_engage(fighter: AnyFighter) -> bool:
    return fighter.can_act and not fighter.overcome


def foes_in_melee(
    fight: Fight[P, S, T], fighter: Fighter[P, S], at: Point | None = None
) -> list[Fighter[P, S]]:
    """The foes still in the fight who are at melee distance, or would be if they stood `at`."""
    most, side = fight.combat.ground.melee_distance(fight) + SLACK, fighter.side
    others = fight.fighters
    if fight.on_ground:
        here = at or fighter.at
        near = [it for it in others if it.side != side and math.dist(here, it.at) <= most]
    elif fight.distances:
        near = [
            it for it in others if it.side != side and fight.distance(fighter, it, math.inf) <= most
        ]
    else:
        return []
    return [foe for foe in near if foe.able and not foe.overcome]


def engaged_with(
    fight: Fight[P, S, T], fighter: Fighter[P, S], at: Point | None = None
) -> list[Fighter[P, S]]:
    """Those of `foes_in_melee` who can fight back."""
    return [foe for foe in foes_in_melee(fight, fighter, at) if can_engage(foe)]


def foe_at_hand(
    fight: Fight[P, S, T], fighter: Fighter[P, S], wanted: Fighter[P, S]
) -> Fighter[P, S]:
    """`wanted`, unless the fighter is engaged with others only."""
    engaged = engaged_with(fight, fighter)
    return engaged[0] if engaged and not any(foe is wanted for foe in engaged) else wanted


def in_the_way_of_a_shot(
    fight: Fight[P, S, T], shooter: Fighter[P, S], target: Fighter[P, S]
) -> list[Fighter[P, S]]:
    """Whoever else is in melee with the target. With any, the shot goes into melee."""
    return [each for each in foes_in_melee(fight, target) if each.id != shooter.id]


def is_half_covered(fighter: AnyFighter) -> bool:
    """Or better. For a game that has one figure for cover."""
    return fighter.cover not in (NO_COVER, "light")


def rank_in_front(
    fight: Fight[P, S, T], fighter: Fighter[P, S], target: Fighter[P, S]
) -> Fighter[P, S] | None:
    """The friend past whom a long weapon strikes, if the fighter is in the second rank."""
    apart = distance(fight, fighter, target)
    if apart is None or in_melee(fight, fighter, target):
        return None
    friends = [each for each in foes_in_melee(fight, target) if each.side == fighter.side]
    between = [each for each in friends if fight.distance(fighter, each, 0) < apart]
    return min(between, key=lambda each: fight.distance(fighter, each, 0), default=None)


def nearest_first(
    fight: Fight[P, S, T], fighter: Fighter[P, S], others: list[Fighter[P, S]]
) -> list[Fighter[P, S]]:
    if fight.on_ground:
        return sorted(others, key=lambda other: math.dist(fighter.at, other.at))
    return sorted(others, key=lambda other: fight.distance(fighter, other, math.inf))


def places_taken(fight: AnyFight, but: AnyFighter) -> list[Point]:
    """The fallen take up no room, or a ring of them would keep everyone off."""
    return [it.at for it in fight.fighters if it.able and not it.overcome and it.id != but.id]
