"""Earthdawn on the ground: Combat and Full Movement, range bands, and who is in a shot's way."""

import math
from functools import lru_cache

from tabard.rules.documents.tags import CANNOT_MOVE
from tabard.rules.fights.ground import moving, questions
from tabard.rules.fights.ground.rules import BLOW, CLOSE, FLEE, WALK, Band, GroundRules, Reach
from tabard.rules.fights.state import TARGETS
from tabard.rules.games.earthdawn.documents.vocabulary import KNOCKED_DOWN
from tabard.rules.games.earthdawn.fights import situation
from tabard.rules.games.earthdawn.fights.parameters import BAND
from tabard.rules.games.earthdawn.fights.state import (
    GROUND,
    MAIN_ACTION,
    SPLIT,
    Fight,
    Fighter,
    FighterState,
    FightState,
)
from tabard.rules.games.earthdawn.play.profile import Profile, Weapon
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

BANDS = {"short": 0, "medium": -2, "long": -3}
_MELEE_YARDS, _FEET_A_YARD = 2, 3


class EarthdawnGround(GroundRules[Profile, FighterState, FightState]):
    def speed(self, fight: Fight, fighter: Fighter) -> float:
        profile = fighter.profile
        return profile.combat_movement or profile.full_movement / 2 or super().speed(fight, fighter)

    def running_speed(self, fight: Fight, fighter: Fighter) -> float:
        return fighter.profile.full_movement or super().running_speed(fight, fighter)

    def movement(self, fight: Fight, fighter: Fighter, move: Move) -> float:
        if fighter.has(KNOCKED_DOWN):
            return 0
        may_split = SPLIT in fighter.state.round.stance.options
        if fighter.state.round.moved_first and has_acted(fight, fighter) and not may_split:
            return 0
        return super().movement(fight, fighter, move)

    def pay(
        self, fight: Fight, fighter: Fighter, move: Move, length: float, referee: Referee
    ) -> None:
        if move.action != WALK or not has_acted(fight, fighter):
            fighter.state.round.moved_first = True

    def melee_distance(self, fight: Fight) -> float:
        return _MELEE_YARDS

    def may_shoot_in_melee(self, fight: Fight, fighter: Fighter, move: Move) -> bool:
        """A blowgun may, and so may a creature that has nothing else."""
        is_short = 0 < situation.blows_of(fighter, move)[0].least_range < _MELEE_YARDS
        return is_short or all(each.is_ranged for each in fighter.profile.weapons.values())

    def stands_back(self, fight: Fight, fighter: Fighter) -> bool:
        profile = fighter.profile
        return bool(profile.spells) or not any(each.is_close for each in profile.routine)


def has_acted(fight: Fight, fighter: Fighter) -> bool:
    made = (fight.combat.action[each.action] for each in fighter.plan[: fighter.done])
    return fighter.state.round.riposted or any(it.exclusive == MAIN_ACTION for it in made)


def may_move_on(fight: Fight, fighter: Fighter) -> bool:
    """Whether the turn of someone who splits their movement waits for its second part."""
    made = fighter.plan[: fighter.done]
    if not fight.on_ground or not made or made[-1].action in (WALK, CLOSE, FLEE):
        return False
    return moving.movement_left(fight, fighter, Move(WALK)) > 0


def reach_of(weapon: Weapon) -> Reach | None:
    if weapon.is_close:
        return BLOW
    if weapon.is_ranged:
        return _shot(weapon.ranges, weapon.least_range)
    return Reach("other", weapon.ranges[-1]) if weapon.ranges else None


@lru_cache(maxsize=256)
def _shot(ranges: tuple[int, ...], least: int) -> Reach:
    if not ranges:
        return Reach.shot(Band("Range", math.inf), least=least)
    if len(ranges) == 1:
        return Reach.in_thirds(ranges[0], least)
    return Reach.shot(*map(Band, map(str.capitalize, BANDS), ranges), least=least)


def range_steps(
    fight: Fight, attacker: Fighter, target: Fighter, weapon: Weapon, move: Move
) -> tuple[str, int]:
    """What the range takes from a missile's attack and damage. An open distance is short."""
    if not weapon.ranges:
        return f"{move[BAND]} range", BANDS[move[BAND]]
    reach = _shot(weapon.ranges, weapon.least_range)
    band = reach.band_at(questions.distance(fight, attacker, target, move) or 0)
    name = list(BANDS)[reach.bands.index(band)]
    return f"{name} range" + (" (inferred)" if len(weapon.ranges) == 1 else ""), BANDS[name]


def in_the_way(fight: Fight, attacker: Fighter, target: Fighter, move: Move) -> list[Fighter]:
    """Those ticked; or on ground, those in melee with the target on the shooter's side of it."""
    if TARGETS.key in move.args or not fight.on_ground:
        return [each for each in fight.targets(move) if each is not target and fight.standing(each)]
    crowd = questions.in_the_way_of_a_shot(fight, attacker, target)
    apart = fight.distance(attacker, target, 0)
    nearer = [each for each in crowd if fight.distance(attacker, each, 0) < apart]
    return questions.nearest_first(fight, attacker, nearer)


def give_ground(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    """As the round ends they stand that far back, and the foe who presses them has followed."""
    move = fighter.planned(GROUND)
    foe = fight.target(move) if move else None
    yards = fighter.state.round.stance.feet / _FEET_A_YARD
    if foe is None or not questions.in_melee(fight, fighter, foe) or not _is_free_to_step(fighter):
        return
    route = moving.route_away(fight, fighter, foe, yards)
    moving.shift(fight, fighter, route)
    far = questions.length_text(fight, route.length)
    referee.note("{who} has fallen back {far} before {foe}", who=fighter, far=far, foe=foe)
    if _is_free_to_step(foe):
        moving.shift(fight, foe, moving.route_towards(fight, foe, fighter, 2 * yards))


def _is_free_to_step(fighter: Fighter) -> bool:
    is_held = CANNOT_MOVE in fighter.tags or fighter.has(KNOCKED_DOWN)
    return questions.can_engage(fighter) and not is_held
