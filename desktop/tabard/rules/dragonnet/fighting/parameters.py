"""Parameters that several of the round's actions ask for."""

from collections.abc import Iterable

from tabard.rules.dragonnet.fighters import Weapon
from tabard.rules.fields import Choice, Field, integer, one_of

ATTACK_MODIFIER = integer("attack_modifier", "Attack modifier", hint="Poor footing and the like")
DEFENSE_MODIFIER = integer("defense_modifier", "Defense modifier")


def weapon_field(weapons: Iterable[Weapon]) -> Field:
    return one_of("weapon", "Weapon", (Choice(weapon.id, weapon.name) for weapon in weapons))
