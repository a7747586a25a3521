"""Dolmenwood's plainest tactic: the first weapon that can be used, or a full attack."""

from tabard.rules.fights import plans
from tabard.rules.fights.actions import RELOAD
from tabard.rules.fights.ground import questions
from tabard.rules.fights.ground.actions import AWAY
from tabard.rules.fights.ground.rules import CLOSE, WALK
from tabard.rules.fights.ground.tactics import made_to_reach
from tabard.rules.fights.state import TARGET, Phase
from tabard.rules.games.dolmenwood.fights.actions.attack import (
    attack_with,
    must_reload,
    routines_of,
    why_unusable,
)
from tabard.rules.games.dolmenwood.fights.ground import MELEE_FEET
from tabard.rules.games.dolmenwood.fights.state import (
    Fight,
    Fighter,
    foe_to_strike,
)
from tabard.rules.games.dolmenwood.play.weapons import Routine
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee


def moves(fight: Fight, fighter: Fighter, referee: Referee) -> list[Move]:
    target = foe_to_strike(fight, fighter, referee)
    made = _attack(fight, fighter, target, routines_of(fighter)) if target else []
    if fight.phase is Phase.DECLARING:
        return [move for move in made if not _is_left_for_the_turn(fight, move)]
    return made


def _is_left_for_the_turn(fight: Fight, move: Move) -> bool:
    """A move that need not be declared, and that a foe who moves first could spoil."""
    return fight.on_ground or move.action in (WALK, CLOSE)


def _if_allowed(fight: Fight, fighter: Fighter, move: Move) -> list[Move]:
    return [] if plans.refusal(fight, fighter, move) else [move]


def _attack(fight: Fight, fighter: Fighter, target: Fighter, routines: list[Routine]) -> list[Move]:
    for routine in routines:
        if routine.first.back_stab or why_unusable(fight, fighter, routine):
            continue
        move = attack_with(routine, target)
        if routine.is_missile and questions.engaged_with(fight, fighter):
            return _reaching(fight, fighter, move) or _step_back(fight, fighter, target)
        if must_reload(fight, fighter, routine):
            return [RELOAD]
        if routine.is_missile or fight.distance(fighter, target, 0) > MELEE_FEET:
            return _reaching(fight, fighter, move)
        return [move]
    return []


def _reaching(fight: Fight, fighter: Fighter, move: Move) -> list[Move]:
    made = made_to_reach(fight, fighter, move)
    return [made] if made else []


def _step_back(fight: Fight, fighter: Fighter, target: Fighter) -> list[Move]:
    """With nothing to draw, it is the only way to go on fighting."""
    foe = questions.foe_at_hand(fight, fighter, target)
    return _if_allowed(fight, fighter, Move(WALK, {TARGET.key: foe.id, AWAY.key: True}))
