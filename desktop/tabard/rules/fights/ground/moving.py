"""Finding a way to go, and going it. There are no walls, so every way is straight."""

import math
from itertools import islice
from typing import NamedTuple

from tabard.rules.documents.tags import CANNOT_MOVE
from tabard.rules.encounters.document import NO_COVER
from tabard.rules.fights.ground import geometry, questions
from tabard.rules.fights.ground.geometry import SLACK, Point
from tabard.rules.fights.ground.questions import Aim
from tabard.rules.fights.state import AnyFight, AnyFighter
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

# A place, and three rings around it.
_PLACES_TRIED, _RINGS_TRIED = 37, 3


class Route(NamedTuple):
    """On ground it ends at `to`. Without, it ends `apart` from `other`, if that is known."""

    length: float
    to: Point | None = None
    other: AnyFighter | None = None
    apart: float | None = None


def movement_left(fight: AnyFight, fighter: AnyFighter, move: Move) -> float:
    """How much further they can go this round, as part of `move`."""
    if CANNOT_MOVE in fighter.tags:
        return 0
    return max(0, round(fight.combat.ground.movement(fight, fighter, move) - fighter.moved, 2))


def route_to(fighter: AnyFighter, point: Point) -> Route:
    return Route(round(math.dist(fighter.at, point), 2), point)


def route_within(
    fight: AnyFight, fighter: AnyFighter, aim: Aim, stop_at: float, apart: float
) -> Route | None:
    """The whole way from `apart` to `stop_at` from `aim`; None if there is no room there."""
    if not fight.on_ground and not isinstance(aim, tuple):
        return Route(round(apart - stop_at, 2), None, aim, stop_at)
    taken, centre = questions.places_taken(fight, fighter), questions.place_of(aim)
    point = geometry.free_on_ring(centre, stop_at, fighter.at, taken, fight.space)
    return route_to(fighter, point) if point else None


def route_towards(
    fight: AnyFight, fighter: AnyFighter, other: Aim, most: float, stop_at: float = 0
) -> Route:
    """At most `most`, and no nearer than `stop_at` or else melee distance."""
    stop_at = max(fight.space, stop_at or fight.combat.ground.melee_distance(fight))
    apart = questions.distance(fight, fighter, other)
    if apart is None:
        return Route(most)
    if apart <= stop_at:
        return Route(0)
    whole = route_within(fight, fighter, other, stop_at, apart)
    if whole and whole.length <= most:
        return whole
    if whole and whole.other:
        return Route(most, None, whole.other, round(apart - most, 2))
    direct = geometry.along(questions.place_of(other), fighter.at, stop_at)
    return route_near(fight, fighter, whole.to if whole and whole.to else direct, most)


def route_away(fight: AnyFight, fighter: AnyFighter, other: AnyFighter, most: float) -> Route:
    if fight.on_ground:
        return route_near(fight, fighter, geometry.along(fighter.at, other.at, -most), most)
    apart = questions.distance(fight, fighter, other)
    return Route(most, None, other, None if apart is None else apart + most)


def route_near(fight: AnyFight, fighter: AnyFighter, goal: Point, most: float) -> Route:
    """To the free place within `most` that is nearest to `goal`, which may be where they are."""
    start, space = fighter.at, fight.space
    wanted = geometry.along(start, goal, min(most, math.dist(start, goal)))
    around = (_RINGS_TRIED + 1) * space
    taken = [it for it in questions.places_taken(fight, fighter) if math.dist(it, wanted) < around]
    if geometry.is_free(wanted, taken, space):
        return route_to(fighter, wanted)
    places = [
        point
        for point in islice(geometry.spiral(wanted, space), _PLACES_TRIED)
        if math.dist(start, point) <= most + SLACK and geometry.is_free(point, taken, space)
    ]
    return route_to(fighter, min([start, *places], key=lambda point: math.dist(point, goal)))


def walk(fight: AnyFight, fighter: AnyFighter, route: Route, move: Move, referee: Referee) -> bool:
    """Go by their own will, as part of `move`. Returns whether they are still standing."""
    if not route.length:
        return True
    rules = fight.combat.ground
    if left := foes_left(fight, fighter, route):
        rules.leave_melee(fight, fighter, left, move, referee)
        if not fight.standing(fighter):
            return False
    shift(fight, fighter, route)
    fighter.moved = round(fighter.moved + route.length, 2)
    referee.note("{who} moves {far}", who=fighter, far=questions.length_text(fight, route.length))
    rules.pay(fight, fighter, move, route.length, referee)
    return fight.standing(fighter)


def shift(fight: AnyFight, fighter: AnyFighter, route: Route) -> None:
    """Go at no cost and with no parting attack, as when pushed back or giving ground."""
    if not route.length:
        return
    fighter.cover = NO_COVER
    if route.to:
        fighter.at = route.to
        return
    for foe in questions.foes_in_melee(fight, fighter):
        fight.set_distance(fighter, foe, fight.distance(fighter, foe, 0) + route.length)
    if route.other and route.apart is not None:
        fight.set_distance(fighter, route.other, route.apart)


def foes_left(fight: AnyFight, fighter: AnyFighter, route: Route) -> list[AnyFighter]:
    """Those engaged with the fighter who will not be at the end of `route`."""
    engaged = questions.engaged_with(fight, fighter)
    melee = fight.combat.ground.melee_distance(fight) + SLACK
    if route.to:
        return [foe for foe in engaged if math.dist(route.to, foe.at) > melee]
    stays = route.other if route.apart is not None and route.apart <= melee else None
    return [foe for foe in engaged if foe is not stays]


def run_from_foes(fight: AnyFight, fighter: AnyFighter, move: Move, referee: Referee) -> None:
    """As far from the nearest as `move` allows."""
    if foes := questions.nearest_first(fight, fighter, fight.foes(fighter)):
        route = route_away(fight, fighter, foes[0], movement_left(fight, fighter, move))
        walk(fight, fighter, route, move, referee)


def flee(fight: AnyFight, fighter: AnyFighter, move: Move, referee: Referee) -> None:
    """Run off the field, unless a parting attack stops them."""
    run_from_foes(fight, fighter, move, referee)
    if fighter.able:
        fight.combat.ground.leave_field(fight, fighter, referee)
