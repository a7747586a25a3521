"""What a DragonNet fighter can declare (section 7.4.1)."""

from collections.abc import Sequence

from tabard.rules.checks import Outlook
from tabard.rules.dragonnet.fighters import Action, Fight, Fighter, Weapon
from tabard.rules.dragonnet.fighting import deeds, magic, maneuvers, missiles, situation
from tabard.rules.dragonnet.fighting.attacks import BINDINGS, Blow
from tabard.rules.dragonnet.fighting.outlooks import attack_outlooks, defense_outlook
from tabard.rules.dragonnet.fighting.parameters import (
    ATTACK_MODIFIER,
    DEFENSE_MODIFIER,
    weapon_field,
)
from tabard.rules.dragonnet.rolls import MOST_EXPERIENCE_DICE
from tabard.rules.fields import Choice, Field, choices, flag, integer, one_of, text
from tabard.rules.fights.actions import Timing, second_target_field, target_field
from tabard.rules.moves import Move
from tabard.rules.referee import Referee

_MOST_STEPS = 10
_NOT_ALL_OUT = Choice(0, "No")
_ALL_OUT_ATTACK = [Choice(n, f"Attack +{n}, defense -{2 * n}") for n in range(1, _MOST_STEPS + 1)]
_ALL_OUT_DEFENSE = [Choice(-n, f"Defense +{n}, attack -{2 * n}") for n in range(1, _MOST_STEPS + 1)]


def _stance_field(*stances: str) -> Field:
    return one_of("stance", "Stance", (Choice("", "Ordinary"), *choices(stances)))


def _aim_field(fighter: Fighter, weapon: Weapon) -> Field:
    among = [Choice("", "Anywhere")]
    if not weapon.missile:
        among += [Choice(aim, f"To {aim}") for aim in BINDINGS if aim in weapon.traits]
    among += [Choice(part, f"At the {part}") for part in fighter.profile.rules.called_shots]
    return one_of("aim", "Aim", among)


def _melee_fields(weapon: Weapon) -> list[Field]:
    ranks = {"second rank": situation.SECOND_RANK, "third rank": situation.THIRD_RANK}
    behind = (stance for trait, stance in ranks.items() if trait in weapon.traits)
    return [
        DEFENSE_MODIFIER,
        one_of(
            "all_out", "All-out", (*reversed(_ALL_OUT_DEFENSE), _NOT_ALL_OUT, *_ALL_OUT_ATTACK), 0
        ),
        _stance_field(situation.CHARGING, situation.SET, *behind),
    ]


def _missile_fields(fight: Fight, fighter: Fighter, move: Move, *, thrown: bool) -> list[Field]:
    distance = missiles.distance_field(fight, fighter, fight.target(move))
    careful = flag("into_melee", "Into a melee", hint="One throw in two rounds, to hit no friend")
    return [distance, careful] if thrown else [distance]


def _dice_fields(fighter: Fighter) -> list[Field]:
    most = min(situation.dice_left(fighter), MOST_EXPERIENCE_DICE)
    labels = {"dice": "Experience dice to hit", "impact_dice": "And on IMPACT"}
    return [integer(key, label, 0, 0, most) for key, label in labels.items() if most > 0]


class Attack(Action):
    key = "attack"
    label = "Attack"
    timing = Timing.DECLARED
    help = "One attack and one defense, against one opponent"
    hostile = True
    binding = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return (
            any(situation.in_hand(fighter)) if fighter.state.lost else bool(fighter.profile.weapons)
        )

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        fields = [
            target_field(fight, fighter),
            weapon_field(situation.in_hand(fighter)),
            ATTACK_MODIFIER,
        ]
        if weapon := situation.weapon_of(fighter, move) or next(situation.in_hand(fighter), None):
            if weapon.missile:
                fields += _missile_fields(fight, fighter, move, thrown=weapon.missile.thrown)
            else:
                fields += _melee_fields(weapon)
            fields += [_aim_field(fighter, weapon)] if weapon.maneuver == "strike" else []
        return [*fields, *_dice_fields(fighter)]

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if blow := Blow.of(fight, fighter, move):
            return blow.refusal()
        return super().refusal(fight, fighter, move) or "That weapon is not in hand."

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        blow = Blow.of(fight, fighter, move)
        return (*attack_outlooks(blow), defense_outlook(fight, fighter, move)) if blow else ()

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        if blow := Blow.of(fight, fighter, move):
            blow.resolve(referee)


class Defend(Action):
    key = "defend"
    label = "Defend only"
    timing = Timing.DECLARED
    help = "The style’s defense against one opponent, and no attack"
    hostile = True
    passive = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return any(situation.in_hand(fighter))

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (
            target_field(fight, fighter, "Against"),
            weapon_field(situation.in_hand(fighter)),
            DEFENSE_MODIFIER,
            one_of("all_out", "All-out", (_NOT_ALL_OUT, *_ALL_OUT_DEFENSE)),
            _stance_field(situation.SET),
        )

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        return (defense_outlook(fight, fighter, move),)

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        foe = fight.find(move.integer("target"))
        return f"Defend against {foe.name}" if foe else self.label


class Dodge(Action):
    key = "dodge"
    label = "Dodge"
    timing = Timing.DECLARED
    help = "A defense against up to two opponents"
    hostile = True
    passive = True

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        second = second_target_field(fight, fighter, "second", "And against")
        return (target_field(fight, fighter, "Against"), second, DEFENSE_MODIFIER)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        return (defense_outlook(fight, fighter, move),)

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        foes = (fight.find(move.integer(key)) for key in ("target", "second"))
        return "Dodge " + " and ".join(dict.fromkeys(foe.name for foe in foes if foe))


class SomethingElse(Action):
    key = "other"
    label = "Something else"
    timing = Timing.DECLARED
    help = "Anything that takes an action"
    repeats = False

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (text("what", "What"),)

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return move.text("what") or self.label

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        referee.note("{who}: {what}", who=fighter, what=self.describe(fight, fighter, move))


ACTIONS = (
    Attack(),
    Defend(),
    Dodge(),
    magic.Cast(),
    maneuvers.GetFree(),
    maneuvers.Squeeze(),
    maneuvers.StandUp(),
    maneuvers.PickUp(),
    maneuvers.Fend(),
    maneuvers.Disarm(),
    deeds.EvadeMissiles(),
    deeds.CatchMissiles(),
    deeds.MoveFast(),
    deeds.TendWound(),
    deeds.Task(),
    SomethingElse(),
    deeds.Fall(),
)
