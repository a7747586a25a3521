"""Handling an item such as a potion, stopping bleeding, and waking a sleeper."""

from collections.abc import Sequence

from tabard.rules.documents.fields import Field, integer
from tabard.rules.fights.actions import WHAT
from tabard.rules.fights.conditions import lift
from tabard.rules.fights.ground.rules import Reach
from tabard.rules.fights.state import TARGET
from tabard.rules.games.edd2.dice import dice_test
from tabard.rules.games.edd2.documents.conditions import (
    ASLEEP,
    BLEEDING,
)
from tabard.rules.games.edd2.fights import health, turn_budget
from tabard.rules.games.edd2.fights.actions.turn import TurnAction, has_an_action
from tabard.rules.games.edd2.fights.state import Fight, Fighter
from tabard.rules.play.checks import Check, Outlook
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move, by_name
from tabard.rules.play.referee import Referee

RESTORES = integer("restores", "Health restorations", 0, 0, 99, "For a healing potion")
HEALER_DICE = integer("dice", "Healer’s dice", 1, -99, 99, "Those of their healing skill")


class Handle(TurnAction):
    key = "handle"
    label = "Handle an item"
    help = "Swapping weapons, loading, reaching into a bag or drinking takes one attack"
    repeats = False

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (WHAT, RESTORES)

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return move[WHAT] or self.label

    def act(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        turn_budget.handle(fighter)
        referee.note("{who}: {what}", who=fighter, what=self.describe(fight, fighter, move))
        if "ethereal" in fighter.profile.special:
            referee.note(
                "{who} is ethereal, and cannot hold normal items", Tone.PROMPT, who=fighter
            )
        if restorations := move[RESTORES]:
            health.cure(fight, fighter, restorations * fighter.profile.restoration.health, referee)


class _Aid(TurnAction):
    """Ends the condition `mends` in someone else."""

    mends: str
    repeats = False

    def is_open(self, fight: Fight, fighter: Fighter) -> bool:
        return has_an_action(fighter) and bool(self._patients(fight, fighter))

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (TARGET.labelled("Who").among(by_name(self._patients(fight, fighter))),)

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        patient = fight.target(move)
        return "" if patient and patient.has(self.mends) else "It is no longer needed."

    def reach(self, fight: Fight, fighter: Fighter, move: Move) -> Reach | None:
        return None if fight.state.fast else Reach("other")

    def _patients(self, fight: Fight, fighter: Fighter) -> list[Fighter]:
        others = (f for f in fight.fighters if f.present and f.id != fighter.id)
        return sorted(
            (f for f in others if f.has(self.mends)), key=lambda f: f.side != fighter.side
        )


class StopBleeding(_Aid):
    key = "bandage"
    label = "Stop bleeding"
    help = "A test of the healing skill, which takes the rest of the turn"
    mends = BLEEDING
    outside_fights = True
    verb = "Roll"

    def is_open(self, fight: Fight, fighter: Fighter) -> bool:
        if fight.setup.on_sheet:  # Someone else is the healer.
            return fighter.has(BLEEDING)
        is_healer = fighter.profile.healing_dice is not None and fighter.can_act
        return is_healer and super().is_open(fight, fighter)

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (HEALER_DICE,) if fight.setup.on_sheet else super().fields(fight, fighter, move)

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return "" if fight.setup.on_sheet else super().refusal(fight, fighter, move)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        return [Outlook.of("Success", self.check(fight, fighter, move))]

    def act(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        turn_budget.spend_everything(fighter)
        patient = fighter if fight.setup.on_sheet else fight.target(move)
        if patient and referee.check(fighter, self.check(fight, fighter, move)).success:
            lift(fight, patient, BLEEDING, referee)

    def check(self, fight: Fight, fighter: Fighter, move: Move) -> Check:
        own = fighter.profile.healing_dice or 0
        return dice_test("healing", move[HEALER_DICE] if fight.setup.on_sheet else own)


class Wake(_Aid):
    key = "wake"
    label = "Wake"
    help = "Shaking a sleeper awake takes one attack"
    mends = ASLEEP

    def act(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        turn_budget.handle(fighter)
        if sleeper := fight.target(move):
            lift(fight, sleeper, ASLEEP, referee)
