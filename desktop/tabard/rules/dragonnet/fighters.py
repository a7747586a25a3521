"""A DragonNet fighter: the numbers read off the sheet, and what changes in a fight."""

from dataclasses import dataclass
from typing import NamedTuple

from tabard.rules.dice import Dice
from tabard.rules.documents import Entry
from tabard.rules.dragonnet.sheet import Creature, DragonNetSheet
from tabard.rules.dragonnet.styles import dodge_skill
from tabard.rules.fights import actions, state
from tabard.rules.values import Derived, Op, Term


class Weapon(NamedTuple):
    """`impact` is the weapon's own dice, as a player rolls them; STR is among `impact_terms`."""

    id: str
    name: str
    attack: int
    defense: int
    impact: Dice
    impact_terms: tuple[Term, ...]


@dataclass(frozen=True, slots=True)
class Profile:
    weapons: tuple[Weapon, ...]
    dodge: int
    resistance: int
    unconsciousness_base: int | None
    death_base: int

    def weapon(self, weapon_id: str) -> Weapon | None:
        for weapon in self.weapons:
            if weapon.id == weapon_id:
                return weapon
        return None


@dataclass(slots=True)
class Heaps:
    injury: int = 0
    injured: bool = False
    """INJURY has risen this round, so survival checks are due."""


@dataclass(slots=True)
class Melee:
    """DragonNet keeps nothing for the fight as a whole."""


Fighter = state.Fighter[Profile, Heaps]
Fight = state.Fight[Profile, Heaps, Melee]
Action = actions.Action[Profile, Heaps, Melee]


def profile_of(sheet: DragonNetSheet, derived: Derived) -> Profile:
    arms: list[Entry] = [
        *(sheet.attacks if isinstance(sheet, Creature) else ()),
        *sheet.in_use("weapon"),
    ]
    unconsciousness = derived.get("unconsciousness_base")
    return Profile(
        weapons=tuple(_weapon(arm, derived) for arm in arms if derived.get("attack", arm)),
        dodge=derived.number("defense", dodge_skill(sheet) or "Dodge"),
        resistance=derived.number("resistance"),
        unconsciousness_base=unconsciousness.value if unconsciousness else None,
        death_base=derived.number("death_base"),
    )


def _weapon(arm: Entry, derived: Derived) -> Weapon:
    impact = derived.value("impact", arm)
    terms = tuple(term for term in impact.terms if term.op is Op.ADD and term.amount)
    own_dice = impact.value + -sum(int(term.amount) for term in terms)
    attack, defense = derived.number("attack", arm), derived.number("defense", arm)
    return Weapon(arm.id, arm.name, attack, defense, own_dice, terms)
