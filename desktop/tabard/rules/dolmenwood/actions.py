"""What a fighter does with their one move and one action."""

from collections.abc import Sequence
from enum import IntEnum

from tabard.rules.checks import Outlook
from tabard.rules.dolmenwood import attacks, conditions
from tabard.rules.dolmenwood.fighters import (
    ACTION,
    Action,
    Fight,
    Fighter,
    can_act,
    planned,
    shape_of,
    takes_the_action,
)
from tabard.rules.dolmenwood.rest import overexert
from tabard.rules.fields import Choice, Field, flag, integer, one_of, text
from tabard.rules.fights.actions import Timing, target_field
from tabard.rules.fights.state import Phase
from tabard.rules.moves import Move
from tabard.rules.referee import Referee

MELEE_FEET = 5

_CHESTER_SPEED = 30
_ROUNDS_TO_TIRE = 30


class Step(IntEnum):
    """The four phases of a side's turn."""

    MOVEMENT = 0
    MISSILES = 1
    MAGIC = 2
    MELEE = 3


def distance_between(fight: Fight, one: Fighter, other: Fighter) -> int:
    """In feet, as last given or as rolled at the start; 0 if it is not known."""
    return int(fight.distance(one, other, fight.state.distance))


def speed_of(fighter: Fighter) -> int:
    return _CHESTER_SPEED if shape_of(fighter) == conditions.CHESTER else fighter.profile.speed


class Deed(Action):
    """Takes the fighter's one action of the round."""

    timing = Timing.ON_TURN
    exclusive = ACTION

    def step(self, fighter: Fighter, move: Move) -> Step:
        return Step.MELEE

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return can_act(fighter)

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if fighter.done and takes_the_action(fight, fighter.plan[: fighter.done]):
            return "They have taken their action this round."
        if fight.phase is Phase.ACTING:
            if self.key != "flee" and planned(fighter, "flee"):
                return "They declared that they would flee."
            if self.key != "parry" and planned(fighter, "parry"):
                return "They declared a parry."
            if self.timing is Timing.DECLARED and not any(it is move for it in fighter.plan):
                return "This is declared before initiative is rolled."
        return super().refusal(fight, fighter, move)


class Walk(Action):
    key = "move"
    label = "Move"
    timing = Timing.ON_TURN
    help = "Up to Speed, or half of it in melee; the action is still to take"
    exclusive = "move"
    repeats = False

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return can_act(fighter)

    def most(self, fighter: Fighter, move: Move) -> int:
        return speed_of(fighter) // (2 if move.flag("in_melee") else 1)

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        most = self.most(fighter, move)
        return (
            one_of("way", "Direction", (Choice(-1, "Towards"), Choice(1, "Away from"))),
            target_field(fight, fighter, "Whom"),
            integer("feet", "Feet", most, 0, most),
            *([flag("in_melee", "In melee")] if self.key == "move" else []),
        )

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if planned(fighter, "cast"):
            return "Casting allows no move."
        made = fighter.plan[: fighter.done]
        return "They have moved this round." if any(it.action == "move" for it in made) else ""

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return f"{self.label} {move.integer('feet')}′"

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        feet, other = move.integer("feet"), fight.target(move)
        referee.note("{who} moves {feet}′", who=fighter, feet=feet)
        if other and (before := distance_between(fight, fighter, other)):
            after = max(MELEE_FEET, before + move.integer("way") * feet)
            fight.set_distance(fighter, other, after)
            referee.note("{who} is {feet}′ from {other}", who=fighter, feet=after, other=other)


class Run(Deed, Walk):
    key = "run"
    label = "Run"
    help = "Three times Speed, in place of the move and the action"

    def step(self, fighter: Fighter, move: Move) -> Step:
        return Step.MOVEMENT

    def most(self, fighter: Fighter, move: Move) -> int:
        return 3 * speed_of(fighter)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        super().perform(fight, fighter, move, referee)
        fighter.state.rounds_run += 1
        if fighter.state.rounds_run == _ROUNDS_TO_TIRE:
            overexert(fighter, fighter.state, referee)


class Flee(Deed):
    key = "flee"
    label = "Flee from melee"
    timing = Timing.DECLARED
    help = "No attack; this round, foes have +2 and ignore the shield"
    repeats = False

    def step(self, fighter: Fighter, move: Move) -> Step:
        return Step.MOVEMENT

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (flag("leaves", "Leaves the fight", default=True, hint="When the round ends"),)

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if fighter.has(conditions.RAGING):
            return "They cannot flee in a Battle Rage."
        return super().refusal(fight, fighter, move)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        fighter.state.engaged, fighter.state.leaving = 0, move.flag("leaves")
        referee.note("{who} flees from melee", who=fighter)


class Parry(Deed):
    key = "parry"
    label = "Parry"
    timing = Timing.DECLARED
    help = "A better AC against melee, in place of the action"
    passive = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fight.ruleset.on("parry") and can_act(fighter)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        return [Outlook("AC against melee", attacks.parry_bonus(fighter).step_text)]


class ChangeWeapon(Deed):
    key = "change_weapon"
    label = "Change weapon"
    help = "Put one away and ready another, or pick up one that was dropped"
    repeats = False

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        several = fighter.profile.is_character and len(fighter.profile.routines) > 1
        return several and fight.ruleset.on("changing_weapons") and can_act(fighter)

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        held = (it for it in fighter.profile.routines.values() if it.first.item)
        among = [Choice(it.id, it.name) for it in held if it.id != fighter.state.wielding]
        return (one_of("weapon", "Ready", among),)

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if move.text("weapon") not in fighter.profile.routines:
            return "They have no other weapon."
        return super().refusal(fight, fighter, move)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        routine, vitals = fighter.profile.routines[move.text("weapon")], fighter.state
        vitals.wielding = routine.id
        vitals.dropped = [item for item in vitals.dropped if item not in routine.items]
        referee.note("{who} readies: {weapon}", who=fighter, weapon=routine.name)


class SomethingElse(Deed):
    key = "other"
    label = "Something else"
    help = "Anything that takes the action, such as getting out a stowed item"
    repeats = False

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (text("what", "What"),)

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return move.text("what") or self.label

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        referee.note("{who}: {what}", who=fighter, what=self.describe(fight, fighter, move))
