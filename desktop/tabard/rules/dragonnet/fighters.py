"""A DragonNet fighter: the numbers read off the sheet, and what changes in a fight."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tabard.rules.checks import Check
from tabard.rules.dragonnet.casting import Castable
from tabard.rules.dragonnet.skills import Rated
from tabard.rules.dragonnet.survival import Vitals
from tabard.rules.fights import actions, state
from tabard.rules.fights.state import Condition
from tabard.rules.values import Term


class Missile(NamedTuple):
    """`metres_a_point` beyond the effective range add 1 to the TD."""

    kind: str
    effective: float
    maximum: float | None
    metres_a_point: int
    rounds_per_shot: int
    thrown: bool


@dataclass(frozen=True, slots=True)
class Weapon:
    """A way to attack, with the style that it is used in.

    `item` is the id of the gear that can be thrown or dropped, of which there are `stock`.
    `impact` holds the weapon's own dice, as a player rolls them, with STR among its terms.
    """

    id: str
    name: str
    attack: Term
    defense: Term
    impact: Check
    style: Rated
    traits: frozenset[str]
    trained: bool = True
    item: str = ""
    stock: int = 1
    maneuver: str = "strike"
    missile: Missile | None = None
    guards_against: str = "anything"
    against_weapons: int = 0
    disarm_bonus: int = 0
    mass_kg: float = 0
    length_m: float = 0


@dataclass(frozen=True, slots=True)
class Rules:
    """The options and tables of a fight, read once."""

    precision: bool
    sizes: bool
    injury_hinders: bool
    fatigue_hinders: bool
    conditions: Mapping[str, tuple[int, int]]
    """What each adds to the fighter's skills, and to the TD of hitting them."""

    called_shots: Mapping[str, tuple[int, int]]
    """Each body part's Size Rating and added IMPACT."""

    missiles: Mapping[str, tuple[int, int]]
    """The TDs to catch and to evade each kind."""

    ranges: tuple[tuple[int, int], ...]
    """Each band's end in metres, and its TD."""


@dataclass(frozen=True, slots=True)
class Profile:
    rules: Rules
    weapons: Mapping[str, Weapon]
    dodge: Rated
    rolls_defense: bool
    resistance: int
    vitals: Vitals
    talents: Mapping[str, int]
    skills: Mapping[str, Rated]
    """Those on the sheet that can be rolled, by id."""

    used_for: Mapping[str, Rated]
    """The skills that the combat rules name, trained or not, by their use."""

    spells: Mapping[str, Castable]
    size: int
    base_speed: int
    fatigue_step: int
    burden: int
    """Encumbrance, if it hinders checks."""

    regeneration: tuple[int, int]
    """INJURY healed each round, and each minute."""

    experience_dice: int
    dice_spent: int
    """On earlier rolls, as the sheet counts them."""

    marks: Mapping[str, int]
    """Each skill's utilization marks, if the campaign counts them."""


@dataclass(slots=True)
class Heaps:
    injury: int = 0
    fatigue: int = 0
    fresh: int = 0
    """The INJURY taken this round. It calls for survival checks, and hinders only afterwards."""

    effort: int = 0
    """Rounds of action since Fatigue last rose."""

    wound: int = 0
    """What is left of the latest round's damage, taken in `wounded_in`, for first aid."""

    wounded_in: int = 0
    treatments: int = 0
    dice_spent: int = 0
    initiative: int | None = None
    lost: list[str] = field(default_factory=list)
    """An item's id for each weapon thrown or dropped."""

    ready_in: dict[str, int] = field(default_factory=dict)
    """The round in which each missile weapon can next be used."""

    used: list[str] = field(default_factory=list)
    """The skills that have earned a mark."""

    casting: dict[str, Any] = field(default_factory=dict)
    """The parameters of the spell under way, which has taken `cast_for` rounds so far."""

    cast_for: int = 0
    cast_in: int = 0
    """The last round in which it was worked on."""


@dataclass(slots=True)
class Upshot:
    """What an action does to a fighter once the round is over, since all act at the same time."""

    fighter: int
    gains: Condition | None = None
    ends: str = ""
    drops: str = ""


@dataclass(slots=True)
class Lasting:
    """A spell that takes effect again in each round up to `until`."""

    caster: int
    args: dict[str, Any]
    began: int
    until: int


@dataclass(slots=True)
class Melee:
    upshots: list[Upshot] = field(default_factory=list)
    spells: list[Lasting] = field(default_factory=list)


Fighter = state.Fighter[Profile, Heaps]
Fight = state.Fight[Profile, Heaps, Melee]
Action = actions.Action[Profile, Heaps, Melee]
