"""The movement phase: moving, running and fleeing."""

from collections.abc import Sequence

from tabard.rules.documents.fields import Field, flag
from tabard.rules.fights.actions import Timing
from tabard.rules.fights.ground import actions, moving
from tabard.rules.fights.ground.rules import CLOSE, FLEE, WALK
from tabard.rules.fights.state import Status
from tabard.rules.games.dolmenwood.documents import conditions
from tabard.rules.games.dolmenwood.fights import turns
from tabard.rules.games.dolmenwood.fights.actions.base import RoundAction, Step
from tabard.rules.games.dolmenwood.fights.actions.rest import overexert
from tabard.rules.games.dolmenwood.fights.ground import RUN
from tabard.rules.games.dolmenwood.fights.state import (
    Fight,
    Fighter,
    FighterState,
    FightState,
    can_act,
    is_helpless,
)
from tabard.rules.games.dolmenwood.play.profile import Profile
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

_LEAVES = flag("leaves", "Leaves the fight", default=True, hint="When the round ends")
_ROUNDS_TO_TIRE = 30
_IN_PLACE_OF_THE_MOVE = "Running takes the place of the move."


class Walk(actions.Walk[Profile, FighterState, FightState]):
    timing = Timing.ON_TURN
    help = "Up to Speed, or half of it in melee. An attack includes its own approach"
    exclusive = WALK

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return can_act(fight, fighter)

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if fighter.planned("cast"):
            return "Casting allows no move."
        if fighter.planned(RUN) or fighter.planned(CLOSE):
            return _IN_PLACE_OF_THE_MOVE
        if any(it.action == WALK for it in fighter.plan[: fighter.done]):
            return "They have moved this round."
        return super().refusal(fight, fighter, move)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        super().perform(fight, fighter, move, referee)
        turns.give_way(fight, fighter)


class _Running(RoundAction):
    def step(self, fighter: Fighter, move: Move) -> Step:
        return Step.MOVEMENT

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if fighter.planned(WALK):
            return _IN_PLACE_OF_THE_MOVE
        return super().refusal(fight, fighter, move)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        super().perform(fight, fighter, move, referee)
        fighter.state.rounds_run += 1
        if fighter.state.rounds_run == _ROUNDS_TO_TIRE:
            overexert(fighter, referee)


class Run(_Running, actions.Walk[Profile, FighterState, FightState]):
    key = RUN
    label = "Run"
    help = "Three times Speed, in place of the move and the action"


class Close(_Running, actions.Close[Profile, FighterState, FightState]):
    help = "Run at a foe: three times Speed, in place of the move and the action"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return actions.Close.offered(self, fight, fighter) and can_act(fight, fighter)


class Flee(RoundAction, actions.Flee[Profile, FighterState, FightState]):
    label = "Flee from melee"
    timing = Timing.DECLARED
    help = "No attack; foes have +2 and ignore the shield, until they run at the round’s end"

    def step(self, fighter: Fighter, move: Move) -> Step:
        return Step.MOVEMENT

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (_LEAVES,)

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if fighter.has(conditions.RAGING):
            return "They cannot flee in a Battle Rage."
        return super().refusal(fight, fighter, move)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        fighter.state.engaged, fighter.state.leaving = 0, move[_LEAVES]
        referee.note("{who} flees from melee", who=fighter)


def get_away(fight: Fight, fighter: Fighter, referee: Referee) -> None:
    """At the end of the round in which they fled or were driven off, once foes have struck."""
    if not fighter.able or is_helpless(fight, fighter):
        return
    if fighter.state.leaving:
        fighter.status, fighter.state.routed = Status.FLED, False
        referee.note("{who} gets away", who=fighter)
    else:
        moving.run_from_foes(fight, fighter, Move(FLEE), referee)
