"""Earthdawn's characters and creatures."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from tabard.rules.documents.gear import Carried
from tabard.rules.documents.identity import Person
from tabard.rules.documents.models import Count, Measure, Small
from tabard.rules.documents.money import Coin, Currency, Moneyed
from tabard.rules.documents.sheets import Sheet
from tabard.rules.games.earthdawn.documents.entries import (
    ATTRIBUTES,
    KARMA_POINTS,
    Attack,
    Attributes,
    Circle,
    Discipline,
    Gear,
    KarmaDie,
    LaterCircle,
    LedgerLine,
    Race,
    Use,
)
from tabard.rules.games.earthdawn.documents.powers import Spell, StepPower
from tabard.rules.games.earthdawn.documents.talents import Ranked, Skill, Talent

# A missile weapon of this size is a bow or a crossbow, which takes two hands of any size.
_SMALLEST_BOW = 3

CURRENCY = Currency(
    (
        Coin("Copper", "copper", Decimal("0.1"), ("copper",)),
        Coin("Silver", "silver", Decimal(1), ("silver",)),
        Coin("Gold", "gold", Decimal(10), ("gold",)),
    ),
    divisible=True,
)


def _to_measure(item: Carried, factor: float) -> Decimal:
    is_fitted = isinstance(item, Gear) and item.is_made_to_measure
    return Decimal(str(factor)) if is_fitted else Decimal(1)


def _filled(given: Any, usual: int) -> Any:
    """The attributes that a short form leaves out take the usual number."""
    return dict.fromkeys(ATTRIBUTES, usual) | given if isinstance(given, dict) else given


class EarthdawnSheet(Sheet):
    passing_fields = (
        "damage",
        "wounds",
        "stun_damage",
        "coma",
        "recovery_tests_used",
        "must_rest",
        "rounds_rested",
        "first_night_rested",
        "wood_skin",
        "ritual_done",
    )

    powers: tuple[StepPower, ...] = ()
    talents: tuple[Talent, ...] = ()
    skills: tuple[Skill, ...] = ()
    spells: tuple[Spell, ...] = ()
    gear: tuple[Gear, ...] = ()
    damage: Count = Field(0, title="Current Damage")
    wounds: Count = 0
    stun_damage: Count = Field(0, description="Taken since the last Recovery Test")
    coma: bool = Field(False, title="In a coma")
    recovery_tests_used: Count = Field(0, title="Recovery Tests used")
    must_rest: bool = Field(False, title="Must rest an hour")
    rounds_rested: Count = Field(0, description="Of that hour")
    first_night_rested: bool = Field(
        False, title="First of two nights rested", description="For those with one test in two days"
    )
    wood_skin: Count = Field(0, title="Wood Skin", description="Today’s total")
    karma_spent: Count = 0
    ritual_done: bool = Field(False, title="Karma Ritual done today")

    @property
    def ranked(self) -> tuple[Ranked, ...]:
        return (*self.talents, *self.skills)

    def best(self, use: Use) -> Ranked | None:
        """The talent or skill of the highest rank that has this use, if any has a rank."""
        known = [each for each in self.ranked if each.use == use and each.rank]
        return max(known, key=lambda each: each.rank, default=None)

    @property
    def matrices(self) -> tuple[Talent, ...]:
        """In listed order, by which a spell's `matrix` counts them."""
        return tuple(it for it in self.talents if it.use in ("spell matrix", "enhanced matrix"))

    @property
    def karma_for(self) -> set[str]:
        """The tests besides its talents on which its Circles allow Karma."""
        return set()

    def new_row(self, list_name: str) -> Mapping[str, Any]:
        return {"effects": [{"damage": "step ET"}]} if list_name == "spells" else {}

    def in_use(self, gear_type: str) -> list[Gear]:
        return [item for item in self.gear if item.type == gear_type and item.active]

    def needs_two_hands(self, weapon: Gear) -> bool:
        return weapon.use == "missile" and weapon.size >= _SMALLEST_BOW

    @property
    def has_a_free_hand(self) -> bool:
        weapons = self.in_use("weapon")
        return not weapons or not all(map(self.needs_two_hands, weapons))

    @property
    def shield(self) -> Gear | None:
        """The one that counts."""
        shields = self.in_use("shield")
        return shields[0] if shields and self.has_a_free_hand else None

    @property
    def protection(self) -> list[Gear]:
        return [*self.in_use("armor"), *filter(None, [self.shield])]


class Character(Person, Moneyed, EarthdawnSheet):
    """`attributes` are as bought, before the race and any `increases` change them."""

    kind: Literal["character"]
    race: Race
    discipline: Discipline | None = None
    circle: Circle = 1
    attributes: Attributes = Field(default_factory=dict, validate_default=True)
    increases: Attributes = Attributes()
    languages: str = "Dwarven"
    silver: Annotated[Measure, Field(title="Silver in hand")] = 0
    gold: Annotated[int, Field(ge=0, le=999_999)] = 0
    copper: Annotated[int, Field(ge=0, le=999_999)] = 0
    karma_bought: Count = Field(0, description="Besides what the ledger has")
    ledger: tuple[LedgerLine, ...] = ()

    @field_validator("attributes", mode="before")
    @classmethod
    def _average_values(cls, given: Any) -> Any:
        return _filled(given, 10)

    @classmethod
    def coinage(cls) -> Currency:
        return CURRENCY

    def price_of(self, item: Carried) -> Decimal:
        return item.price * _to_measure(item, self.race.armor_price)

    def weight_of(self, item: Carried) -> Decimal:
        return item.piece_weight * _to_measure(item, self.race.armor_weight)

    def needs_two_hands(self, weapon: Gear) -> bool:
        return super().needs_two_hands(weapon) or weapon.size > self.race.largest_one_handed

    @property
    def later_circles(self) -> list[LaterCircle]:
        """Those reached."""
        return self.discipline.up_to(self.circle) if self.discipline else []

    @property
    def karma_for(self) -> set[str]:
        return {each.karma for each in self.later_circles}

    @property
    def karma_in_ledger(self) -> int:
        return sum(line.number for line in self.ledger if line.bought == KARMA_POINTS)

    @property
    def is_new(self) -> bool:
        """Has not been played yet, so the starting purse still limits the gear."""
        return self.circle == 1 and not (self.ledger or self.receipts or self.fights)


class Creature(EarthdawnSheet):
    """Its figures are listed. Gear and talents, if it has any, add to them."""

    kind: Literal["creature"]
    steps: Attributes = Field(default_factory=dict, validate_default=True)
    initiative_step: Small | None = Field(
        None, title="Initiative", description="Empty for the DEX step"
    )
    knockdown_step: Small | None = Field(
        None, title="Knockdown", description="Empty for the STR step"
    )
    attacks: tuple[Attack, ...] = ()
    physical_defense: Small = Field(6, title="Physical Defense")
    spell_defense: Small = Field(6, title="Spell Defense")
    social_defense: Small = Field(6, title="Social Defense")
    physical_armor: Small = Field(0, title="Physical Armor")
    mystic_armor: Small = Field(0, title="Mystic Armor")
    recovery_tests: Annotated[float, Field(ge=0, le=99, title="Recovery Tests")] = 2
    death_rating: Count = Field(31, title="Death Rating")
    wound_threshold: Count = Field(8, title="Wound Threshold")
    unconsciousness_rating: Count | None = Field(
        None, title="Unconsciousness", description="Empty if it is immune"
    )
    combat_movement: Count = Field(0, title="Combat Movement")
    full_movement: Count = Field(0, title="Full Movement")
    night_vision: bool = False
    tags: tuple[str, ...] = Field((), description="Such as: undead, immune to fire")
    karma: Count = Field(0, title="Karma Points")
    karma_die: KarmaDie = "D6"
    legend_points: Annotated[int, Field(ge=0, le=9_999_999, title="Legend Points")] = 0

    @field_validator("steps", mode="before")
    @classmethod
    def _average_steps(cls, given: Any) -> Any:
        return _filled(given, 5)
