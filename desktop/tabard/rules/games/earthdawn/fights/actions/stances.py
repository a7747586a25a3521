"""The combat options that stand beside a round's action, declared before Initiative."""

from collections.abc import Sequence
from typing import ClassVar

from tabard.rules.documents.fields import Choice, Field
from tabard.rules.fights.actions import Timing, target_field
from tabard.rules.fights.state import TARGET
from tabard.rules.games.earthdawn.dice import mean_outlook, step_of, steps_text
from tabard.rules.games.earthdawn.documents.entries import Use
from tabard.rules.games.earthdawn.documents.vocabulary import KNOCKED_DOWN
from tabard.rules.games.earthdawn.fights import situation
from tabard.rules.games.earthdawn.fights.attack_odds import chance_to_double
from tabard.rules.games.earthdawn.fights.parameters import (
    FEET,
)
from tabard.rules.games.earthdawn.fights.state import (
    AIR_DANCE,
    COBRA_STRIKE,
    DEFENSIVE,
    GROUND,
    SPLIT,
    Action,
    Fight,
    Fighter,
    being,
)
from tabard.rules.games.earthdawn.fights.turns import initiative_check
from tabard.rules.play.checks import Outlook
from tabard.rules.play.moves import Move


class CombatOption(Action):
    timing = Timing.DECLARED
    passive = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return situation.declaring(fight) and situation.can_act(fighter)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        defense = situation.defense(fight, fighter, "physical")
        return [Outlook("Physical Defense", str(step_of(defense)), steps_text(defense))]


class DefensiveStance(CombatOption):
    key = exclusive = DEFENSIVE
    label = "Defensive stance"
    help = "+3 Physical Defense, and −3 steps to every test this round"


def _most_feet(fighter: Fighter) -> int:
    attack = situation.planned_attack(fighter)
    return situation.most_feet(fighter, situation.blows_of(fighter, attack)[0] if attack else None)


class GiveGround(CombatOption):
    key = exclusive = GROUND
    label = "Give ground"
    help = "+1 Physical Defense for each 3 feet, up to the rank of the talent being used; 1 Strain"
    hostile = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return super().offered(fight, fighter) and _most_feet(fighter) > 0

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        step = situation.FEET_FOR_A_POINT
        points = range(_most_feet(fighter) // step, 0, -1)
        feet = (Choice(step * point, f"{step * point} feet (+{point})") for point in points)
        return (FEET.among(feet), target_field(fight, fighter, "To"))

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if fighter.has(KNOCKED_DOWN):
            return "Someone who is knocked down cannot give ground."
        return super().refusal(fight, fighter, move)

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return f"Give {move[FEET]} feet of ground"


class SplitMovement(CombatOption):
    key = exclusive = SPLIT
    label = "Split movement"
    help = "Move both before and after the attack, at −2 Physical Defense this round"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return super().offered(fight, fighter) and fight.ruleset.on("splitting_movement")


class _InitiativeTalent(CombatOption):
    """Is rolled in place of Initiative, so only one can be declared."""

    exclusive = AIR_DANCE
    use: ClassVar[Use]

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return super().offered(fight, fighter) and self.use in fighter.profile.by_use

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return being(fighter).karma_fields(fighter.profile.by_use[self.use])

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return being(fighter).karma_refusal(fighter.profile.by_use[self.use])

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        return [mean_outlook("Expected Initiative", initiative_check(fight, fighter))]


class CobraStrike(_InitiativeTalent):
    key = COBRA_STRIKE
    label = "Cobra Strike"
    help = "In the first round against a foe: stands in for Initiative, and adds to one attack"
    use = "cobra strike"

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        attack = situation.planned_attack(fighter)
        fought = (it[TARGET] for it in fighter.last_plan if it.action in situation.ATTACKS)
        if attack and attack[TARGET] in fought:
            return "Cobra Strike is for the first round against a foe."
        return super().refusal(fight, fighter, move)


class AirDance(_InitiativeTalent):
    key = AIR_DANCE
    label = "Air Dance"
    help = "Stands in for Initiative; doubling the target’s earns a second attack"
    use = "air dance"

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        shown = list(super().outlook(fight, fighter, move))
        attack = situation.planned_attack(fighter)
        if attack and (foe := fight.target(attack)):
            chance = chance_to_double(fight, fighter, foe)
            shown.append(Outlook.chance("Second attack", chance, f"Against {foe.name}"))
        return shown
