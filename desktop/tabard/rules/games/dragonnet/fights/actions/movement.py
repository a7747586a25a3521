"""Moving faster than the base speed, closing in and fleeing (section 7.6.1)."""

from collections.abc import Sequence

from tabard.rules.documents.fields import Choice, Field, choice
from tabard.rules.fights.actions import Timing, target_field
from tabard.rules.fights.ground import actions
from tabard.rules.fights.ground.actions import AWAY
from tabard.rules.fights.plans import is_falling_due
from tabard.rules.games.dragonnet.dice import outlook_of, task_check
from tabard.rules.games.dragonnet.fights import situation
from tabard.rules.games.dragonnet.fights.actions.fields import (
    dice_fields,
)
from tabard.rules.games.dragonnet.fights.parameters import (
    MOVE_FAST,
    SPEED,
)
from tabard.rules.games.dragonnet.fights.state import (
    Fight,
    Fighter,
    FighterState,
    FightState,
)
from tabard.rules.games.dragonnet.play.parameters import EXPERIENCE_DICE
from tabard.rules.games.dragonnet.play.profile import Profile
from tabard.rules.games.dragonnet.values.attributes import SPEEDS
from tabard.rules.play.checks import Check, Outlook
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

_AGI_TD: Field[int | None] = choice("td", "AGI check", None)


_MOVING = "moving"


class MoveFast(actions.Walk[Profile, FighterState, FightState]):
    key = MOVE_FAST
    label = "Move fast"
    timing = Timing.DECLARED
    help = "Takes an action. Up to the base speed is free, and an attack includes it"
    exclusive = _MOVING
    repeats = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return True

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        base = fighter.profile.base_speed
        speeds = (Choice(speed, f"{speed * base} m") for speed in range(2, SPEEDS["Maximum"] + 1))
        tds = [Choice(None, "None"), *(Choice(td, f"TD {td}") for td in range(6))]
        dice = [] if move[_AGI_TD] is None else dice_fields(fighter, move, EXPERIENCE_DICE)
        return (
            AWAY,
            target_field(fight, fighter, "Whom"),
            SPEED.among(speeds),
            _AGI_TD.among(tds),
            *dice,
        )

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if (why := situation.refusal_to_move(fighter)) or is_falling_due(fight, fighter, move):
            return why
        return super().refusal(fight, fighter, move)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        check = self._check(fighter, move)
        odds = [outlook_of("Success", check)] if check else []
        return [*odds, *super().outlook(fight, fighter, move)]

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        check = self._check(fighter, move)
        manages = check is None or situation.roll(fighter, check, referee).success
        super().perform(fight, fighter, move if manages else move.having(SPEED, 1), referee)

    def _check(self, fighter: Fighter, move: Move) -> Check | None:
        td = move[_AGI_TD]
        if td is None:
            return None
        terms = (situation.talent(fighter, "AGI"), *situation.task_modifiers(fighter))
        return situation.boosted(fighter, task_check("AGI check", td, *terms), move)


class Close(actions.Close[Profile, FighterState, FightState]):
    timing = Timing.DECLARED
    help = "At up to running speed. It takes an action, and gives no defense"
    exclusive = _MOVING

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        # All move at once, so a foe who has come to meet them is no reason to complain.
        return "" if is_falling_due(fight, fighter, move) else super().refusal(fight, fighter, move)


class Flee(actions.Flee[Profile, FighterState, FightState]):
    timing = Timing.DECLARED
    help = "Off the field, once the attacks declared on them are made. It gives no defense"
    exclusive = _MOVING

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return situation.refusal_to_move(fighter)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        referee.note("{who} turns to flee", who=fighter)
