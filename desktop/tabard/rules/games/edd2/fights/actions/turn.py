"""The base of every action that is taken in a normal turn."""

from abc import ABC, abstractmethod

from tabard.rules.documents.tags import CANNOT_MOVE
from tabard.rules.fights.actions import Timing
from tabard.rules.games.edd2.documents.conditions import PINNED
from tabard.rules.games.edd2.fights import turn_budget
from tabard.rules.games.edd2.fights.state import Action, Fight, Fighter, Turn
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee


def is_stuck(fighter: Fighter) -> bool:
    return CANNOT_MOVE in fighter.tags


def has_an_action(fighter: Fighter) -> bool:
    return turn_budget.attacks_left(fighter) > 0 and not fighter.has(PINNED)


class TurnAction(Action, ABC):
    """Something done in a normal turn. In a Fast Battle only those who stand apart have any."""

    timing = Timing.ON_TURN

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        in_the_line = fight.state.fast and not (fighter.state.apart or fight.at_rest)
        return not in_the_line and self.is_open(fight, fighter)

    def is_open(self, fight: Fight, fighter: Fighter) -> bool:
        return has_an_action(fighter)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        self.act(fight, fighter, move, referee)
        if self.outside_fights and fight.at_rest:
            fighter.state.turn = Turn()  # Outside the rounds there is time for anything.
        else:
            turn_budget.go_on_to_next_turn(fight, fighter)

    @abstractmethod
    def act(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None: ...
