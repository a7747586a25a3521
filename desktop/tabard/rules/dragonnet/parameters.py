"""Parameters that several of the round's actions ask for."""

from collections.abc import Iterable

from tabard.rules.dragonnet import rolls
from tabard.rules.dragonnet.fighters import Fighter
from tabard.rules.dragonnet.profile import Weapon
from tabard.rules.dragonnet.situation import dice_left
from tabard.rules.fields import Field, integer, one_of
from tabard.rules.moves import Move
from tabard.rules.parameters import by_name

ATTACK_MODIFIER = integer("attack_modifier", "Attack modifier", hint="Poor footing and the like")
DEFENSE_MODIFIER = integer("defense_modifier", "Defense modifier")

_DICE_LABELS = {
    "dice": "Experience dice",
    "impact_dice": "Dice on IMPACT",
    "defense_dice": "Dice on each defense",
}


def dice_fields(fighter: Fighter, move: Move, *keys: str) -> list[Field]:
    """For the experience dice on the action's own check, or on the rolls that `keys` name."""
    wanted = (
        key for key in keys or ("dice",) if key != "defense_dice" or fighter.profile.rolls_defense
    )
    return rolls.dice_fields(dice_left(fighter), move, **{key: _DICE_LABELS[key] for key in wanted})


def weapon_field(weapons: Iterable[Weapon]) -> Field:
    return one_of("weapon", "Weapon", by_name(weapons))
