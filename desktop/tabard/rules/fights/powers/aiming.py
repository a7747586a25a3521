"""Powers on ground: how far they reach, where an area falls, and who is in it."""

import math
from collections.abc import Callable, Sequence

from tabard.rules.documents.fields import Choice, Field, flag
from tabard.rules.documents.powers import SELF
from tabard.rules.fights.ground import areas, moving, questions
from tabard.rules.fights.ground.approach import approach_for, farthest
from tabard.rules.fights.ground.areas import EAST, SOUTH, Patch
from tabard.rules.fights.ground.geometry import SLACK
from tabard.rules.fights.ground.questions import Aim
from tabard.rules.fights.ground.rules import Reach
from tabard.rules.fights.powers.rules import Use
from tabard.rules.fights.state import TARGET, TARGETS, AnyFighter
from tabard.rules.play.checks import Outlook
from tabard.rules.play.moves import Move

BY_HAND = flag("by_hand", "Choose who is caught", hint="The GM’s ruling, whatever the area covers")
AIM_FIELDS = (TARGET, TARGETS, EAST, SOUTH, BY_HAND)
"""All that say whom or where a power is aimed at."""
A_POINT = Choice(0, "A point")

# What catching a friend costs, beside what catching a foe gains.
FRIENDS_COUNT = 2


def lays_an_area(use: Use) -> bool:
    """Whether the ground says who is caught."""
    return use.fight.on_ground and use.ready.power.area is not None and not use.move[BY_HAND]


def is_around_the_user(use: Use) -> bool:
    power = use.ready.power
    return bool(power.area and power.area.shape not in areas.FROM_THE_USER and power.range == SELF)


def reach_of(use: Use) -> Reach | None:
    area, most = use.ready.power.area, use.ready.range
    if not use.fight.on_ground or use.move[BY_HAND]:
        return None
    if area and area.shape in areas.FROM_THE_USER:
        return Reach("other", area.size + ((most or 0) if area.shape == "line" else 0))
    return None if most is None or use.ready.power.range == SELF else Reach("other", most)


def aim_of(use: Use) -> Aim:
    """Of an area. A move that only lists targets is aimed at the first."""
    fight, move = use.fight, use.move
    if is_around_the_user(use):
        return use.user
    if target := fight.target(move):
        return target
    if EAST.key in move.args:
        return move[EAST], move[SOUTH]
    return next(iter(fight.targets(move)), use.user)


def aimed(move: Move, aim: Aim) -> Move:
    if isinstance(aim, tuple):
        return move.having(TARGET, A_POINT.value).having(EAST, aim[0]).having(SOUTH, aim[1])
    return move.having(TARGET, aim.id)


def patch_of(use: Use) -> Patch | None:
    """Where the area falls, once the user has come within range."""
    area = use.ready.power.area
    if area is None or not lays_an_area(use):
        return None
    found = approach_for(use.fight, use.user, use.move) if use.move.action else None
    stands = found.route.to if found and found.route and found.route.to else use.user.at
    aim = questions.place_of(aim_of(use))
    return areas.lay(area, stands, aim, use.fight.space, ranged=bool(use.ready.range))


def caught(use: Use, patch: Patch, most: int | None) -> list[AnyFighter]:
    """Harm falls on friends too, unless the user picks a number of targets. Help is for friends."""
    user, living = use.user, (each for each in use.fight.fighters if each.living)
    if not use.ready.is_harmful:
        return patch.inside(each for each in living if each.side == user.side)[:most]
    if most is not None:
        return patch.inside(use.fight.foes(user))[:most]
    is_spared = is_around_the_user(use) or patch.shape in areas.FROM_THE_USER
    return patch.inside(each for each in living if not (is_spared and each.id == user.id))


def within_range(use: Use, others: list[AnyFighter]) -> list[AnyFighter] | None:
    """Of `others`, those whom a power that is not aimed gets to, nearest first.

    None if the ground has no say, because there is none or the power gives no distance.
    """
    fight, user, area = use.fight, use.user, use.ready.power.area
    if not fight.on_ground or (area is None and use.ready.range is None):
        return None
    nearest = questions.nearest_first(fight, user, others)
    if area is None:
        most = farthest(fight, Reach("other", use.ready.range or 0))
        return [each for each in nearest if fight.distance(user, each, 0) <= most]
    aim = nearest[0].at if nearest and area.shape in areas.FROM_THE_USER else user.at
    return areas.lay(area, user.at, aim, fight.space).inside(nearest)


def best_aim(
    use: Use, most: int | None, worth: Callable[[AnyFighter], float], *, in_reach: bool = True
) -> Move | None:
    """`use.move` aimed for the most `worth` among those it is meant for, and least among others."""
    fight, user, area = use.fight, use.user, use.ready.power.area
    assert area is not None

    action = fight.combat.action.get(use.move.action)
    reach = action.reach(fight, user, aimed(use.move, user)) if action else None
    at_hand = farthest(fight, reach) if reach else math.inf
    after_a_walk = at_hand + (moving.movement_left(fight, user, use.move) if reach else 0)

    def worth_of(aim: Aim) -> float:
        # Most aims are plainly within reach or beyond it, and finding a route is slow.
        place = questions.place_of(aim)
        apart, stands = math.dist(user.at, place), user.at
        if in_reach and apart > after_a_walk + SLACK:
            return -math.inf
        if apart > at_hand and (found := approach_for(fight, user, aimed(use.move, aim))):
            if in_reach and found.refusal:
                return -math.inf
            stands = (found.route and found.route.to) or stands
        patch = areas.lay(area, stands, place, fight.space, ranged=bool(use.ready.range))
        return sum(weight(use, each) * worth(each) for each in caught(use, patch, most))

    friends = [each for each in fight.on_side(user.side) if each.living]
    wanted = fight.foes(user) if use.ready.is_harmful else friends
    if is_around_the_user(use):
        return use.move if worth_of(user) > 0 else None
    aim = areas.best_aim(area, user.at, wanted, worth_of)
    return None if aim is None else aimed(use.move, aim)


def weight(use: Use, target: AnyFighter) -> int:
    return -FRIENDS_COUNT if use.ready.is_harmful and target.side == use.user.side else 1


def warnings(use: Use, targets: Sequence[AnyFighter]) -> list[Outlook]:
    friends = [each.name for each in targets if weight(use, each) < 0]
    return [Outlook("Friends caught", ", ".join(friends))] if friends and lays_an_area(use) else []


def fields(use: Use, most: int | None, candidates: Sequence[Choice]) -> list[Field]:
    """Where to aim an area. It starts at the most foes and the fewest friends."""
    if is_around_the_user(use):
        return []

    def worth(target: AnyFighter) -> float:
        return target.able or target.side == use.user.side

    best = best_aim(use, most, worth) or best_aim(use, most, worth, in_reach=False)
    usual = best[TARGET] if best else None
    target = TARGET.labelled("Aim at", "Or click a token, or the ground")
    asked: list[Field] = [target.among([*candidates, A_POINT], usual)]
    if use.move.get(TARGET, asked[0].default) == A_POINT.value:
        start = use._replace(move=best) if best else use
        east, south = questions.place_of(aim_of(start))
        asked += [EAST.starting_at(round(east, 1)), SOUTH.starting_at(round(south, 1))]
    return asked
