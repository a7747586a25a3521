"""Moving and standing up. Giving ground and splitting movement are stances."""

from tabard.rules.fights.actions import Timing
from tabard.rules.fights.ground import actions
from tabard.rules.games.earthdawn.documents.vocabulary import KNOCKED_DOWN
from tabard.rules.games.earthdawn.fights import ground, health, situation
from tabard.rules.games.earthdawn.fights.actions.basic import MainAction
from tabard.rules.games.earthdawn.fights.state import (
    SPLIT,
    Fight,
    Fighter,
    FighterState,
    FightState,
)
from tabard.rules.games.earthdawn.play.profile import Profile
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

_IS_DOWN = "Someone who is knocked down must stand up first."


class Walk(actions.Walk[Profile, FighterState, FightState]):
    help = "Combat Movement, before or after the action. An attack includes its own approach"
    timing = Timing.ON_TURN

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return super().offered(fight, fighter) and situation.can_act(fighter)

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if fighter.has(KNOCKED_DOWN):
            return _IS_DOWN
        this_round = fighter.state.round
        is_split = this_round.moved_first and ground.has_acted(fight, fighter)
        if is_split and SPLIT not in this_round.stance.options:
            return "Moving both before and after the action takes Split movement."
        return super().refusal(fight, fighter, move)


class Close(MainAction, actions.Close[Profile, FighterState, FightState]):
    help = "Full Movement at a foe, in place of acting"
    repeats = False

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return super().offered(fight, fighter) and actions.Close.offered(self, fight, fighter)

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return _IS_DOWN if fighter.has(KNOCKED_DOWN) else super().refusal(fight, fighter, move)


class Flee(MainAction, actions.Flee[Profile, FighterState, FightState]):
    help = "Full Movement off the field, in place of acting"

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return _IS_DOWN if fighter.has(KNOCKED_DOWN) else super().refusal(fight, fighter, move)


class StandUp(MainAction):
    key = "stand_up"
    label = "Stand up"
    verb = "Stand up"
    repeats = False
    outside_fights = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return super().offered(fight, fighter) and fighter.has(KNOCKED_DOWN)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        health.stand_up(fight, fighter, referee)
