"""The rows of an Earthdawn sheet."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field

from tabard.rules.documents.gear import Carried
from tabard.rules.documents.models import Amount, Count, Entry, Measure, Model, Scores, Small
from tabard.rules.text import fold, number_text, with_commas

Attribute = Literal["DEX", "STR", "TOU", "PER", "WIL", "CHA"]
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
ATTRIBUTE_NAMES: Mapping[Attribute, str] = {
    "DEX": "Dexterity",
    "STR": "Strength",
    "TOU": "Toughness",
    "PER": "Perception",
    "WIL": "Willpower",
    "CHA": "Charisma",
}

Defense = Literal["physical", "spell", "social"]
Armor = Literal["physical", "mystic", "none"]
KarmaDie = Literal["D4", "D6", "D8", "D10", "D12", "D20"]
AttackKind = Literal["melee", "unarmed", "missile", "thrown", "spell"]
Use = Literal[
    "test", AttackKind, "acrobatic strike", "air dance", "avoid blow", "durability", "fireblood",
    "karma ritual", "surprise strike", "tiger spring", "versatility", "wood skin", "wound balance",
    "enhanced matrix", "read magic", "spell matrix", "thread weaving", "willforce",
    "charge", "claw frenzy", "claw shape", "cobra strike", "crushing blow", "down strike",
    "flame arrow", "life check", "momentum attack", "riposte", "second attack", "second weapon",
    "shield charge", "spirit dodge", "spirit strike", "swift kick", "trick riding", "bank shot",
    "true shot", "wheeling attack", "called shot", "hold thread", "resist taunt",
]  # fmt: skip

Rank = Annotated[int, Field(ge=0, le=99)]
Circle = Annotated[int, Field(ge=1, le=15)]
Factor = Annotated[float, Field(ge=0, le=100)]


class Attributes(Scores):
    """A number for each attribute: values, steps or changes to them."""

    DEX: Small = 0
    STR: Small = 0
    TOU: Small = 0
    PER: Small = 0
    WIL: Small = 0
    CHA: Small = 0


class Race(Entry):
    """`caveat` covers the figures that have no mark of their own."""

    library_kind = "race"

    attributes: Attributes = Attributes()
    abilities: str = ""
    night_vision: bool = False
    versatile: bool = Field(False, description="May learn the Versatility talent")
    movement: Small = Field(0, title="Movement modifier")
    flight: Small | None = Field(None, title="Flight modifier")
    movement_caveat: str = Field("", title="Mark on movement")
    physical_defense: Small = Field(0, title="Physical Defense bonus")
    natural_armor: Small = 0
    wound_threshold: Small = Field(0, title="Wound Threshold bonus")
    least_strength: Count = Field(0, title="Least STR")
    most_strength: Count | None = Field(None, title="Most STR")
    least_toughness: Count = Field(0, title="Least TOU")
    barred_disciplines: tuple[str, ...] = ()
    karma_die: KarmaDie = "D6"
    starting_karma: Count = Field(0, title="Starting Karma")
    most_karma: Count = Field(0, title="Most Karma")
    karma_caveat: str = Field("", title="Mark on Karma")
    karma_cost: Count = Field(10, title="Cost of a Karma Point")
    karma_cost_caveat: str = Field("", title="Mark on its cost")
    smallest_weapon: Count = 0
    largest_one_handed: Count = Field(3, title="Largest one-handed")
    largest_two_handed: Count = Field(6, title="Largest two-handed")
    largest_missile: Count | None = None
    living_armor_only: bool = False
    armor_price: Factor = Field(1, title="Armor price ×")
    armor_weight: Factor = Field(1, title="Armor weight ×")

    def bars(self, discipline: "Discipline") -> bool:
        return fold(discipline.name) in map(fold, self.barred_disciplines)

    def largest_for(self, weapon: "Gear") -> int:
        if weapon.use == "missile" and self.largest_missile is not None:
            return self.largest_missile
        return self.largest_two_handed

    def marked(self, caveat: str) -> tuple[str, ...]:
        return (f"{self.name}: {caveat}",) if caveat else ()

    @property
    def summary(self) -> str:
        return ", ".join([*self.attributes.changes(), f"Karma {self.karma_die}"])


KarmaFor = Literal[
    "nothing more", Attribute, "melee damage", "missile damage", "unarmed damage", "spell effect",
    "mount’s damage", "summoned creature’s tests",
]  # fmt: skip


class LaterCircle(Model):
    """What a Discipline gives at a Circle after the First."""

    circle: Circle = 2
    talents: tuple[str, ...] = ()
    karma: KarmaFor = Field("nothing more", title="Allows Karma on")
    defense: Literal[Defense, "none"] = Field("none", title="+1 to the defense")

    @property
    def bonus(self) -> str:
        return with_commas(
            "" if self.karma == "nothing more" else f"Karma on {self.karma}",
            "" if self.defense == "none" else f"+1 {self.defense.capitalize()} Defense",
        )


class Discipline(Entry):
    library_kind = "discipline"

    death_per_rank: Count = Field(0, title="Durability: Death")
    unconsciousness_per_rank: Count = Field(0, title="Durability: Unconsciousness")
    talents: tuple[str, ...] = Field((), title="First Circle talents")
    circles: tuple[LaterCircle, ...] = Field((), title="Later Circles")
    circles_caveat: str = Field("", title="Mark on later Circles")

    @property
    def last_circle(self) -> int:
        return max((each.circle for each in self.circles), default=1)

    def up_to(self, circle: int) -> list[LaterCircle]:
        return [each for each in self.circles if each.circle <= circle]

    def talents_up_to(self, circle: int) -> list[tuple[str, int]]:
        """Each name, with the Circle that offers it."""
        later = ((name, each.circle) for each in self.up_to(circle) for name in each.talents)
        return [*((name, 1) for name in self.talents), *later]

    @property
    def summary(self) -> str:
        return f"Durability {self.death_per_rank}/{self.unconsciousness_per_rank}"


class Gear(Carried):
    open_fields = frozenset({"short_range", "medium_range", "long_range"})
    weight_unit = "lb"

    type: Literal["item", "weapon", "armor", "shield"] = "item"
    weight: Annotated[Measure, Field(title="Weight (lb)")] = 0
    cost: Annotated[Measure, Field(title="Cost (silver)")] = 0
    lot: Annotated[int, Field(ge=1, le=999, description="How many the cost buys")] = 1
    use: Literal["melee", "missile", "thrown"] = "melee"
    damage_step: Small = 0
    tags: tuple[str, ...] = Field((), title="Counts as", description="Such as: silver, magic")
    least_strength: Count = Field(0, title="Least STR")
    size: Count = 1
    least_range: Count = Field(2, title="Least range (yards)")
    short_range: Count = Field(0, description="The end of the band in yards; 0 if not known")
    medium_range: Count = 0
    long_range: Count = 0
    physical_armor: Small = Field(0, title="Physical Armor")
    mystic_armor: Small = Field(0, title="Mystic Armor")
    initiative_penalty: Small = 0
    living: bool = False
    blood_magic: Count = Field(0, title="Blood magic damage")
    spell_defense: Small = Field(0, title="Spell Defense")
    shatter_threshold: Count = Field(0, title="Shatter Threshold")

    only_for: ClassVar[Mapping[str, str]] = {
        "weapon": "use damage_step tags least_strength size",
        "armor": "physical_armor mystic_armor initiative_penalty living blood_magic",
        "shield": "physical_armor mystic_armor initiative_penalty spell_defense shatter_threshold",
    }

    @property
    def price(self) -> Decimal:
        return Decimal(str(self.cost)) / self.lot

    @property
    def sold_in(self) -> int:
        return self.lot

    @property
    def piece_weight(self) -> Decimal:
        return Decimal(str(self.weight))

    @property
    def is_made_to_measure(self) -> bool:
        """Whether its price and its weight go by the race."""
        return self.type in ("armor", "shield")

    @property
    def ranges(self) -> tuple[int, ...]:
        """The ends of the short, medium and long bands, or nothing if they are not known."""
        known = self.use != "melee" and self.long_range > 0
        return (self.short_range, self.medium_range, self.long_range) if known else ()

    @property
    def heading(self) -> str:
        if self.type == "weapon":
            return f"{self.use.capitalize()} weapon"
        return "Gear" if self.type == "item" else self.type.capitalize()

    @property
    def effect(self) -> str:
        if self.type == "weapon":
            return f"damage {self.damage_step:+d}, size {self.size}, STR {self.least_strength}"
        figures = {
            "armor": self.physical_armor,
            "mystic": self.mystic_armor,
            "Spell Defense": self.spell_defense,
            "Initiative": -self.initiative_penalty,
        }
        listed = (f"{name} {amount:+d}" for name, amount in figures.items() if amount)
        return "" if self.type == "item" else ", ".join(listed)

    @property
    def summary(self) -> str:
        for_lot = f" for {self.lot}" if self.lot > 1 else ""
        return with_commas(f"{number_text(self.cost)} silver{for_lot}", self.effect)

    def as_added(self) -> Self:
        return self.model_copy(update={"quantity": self.lot})

    def shows(self, field: str) -> bool:
        if field.endswith("_range"):
            return self.type == "weapon" and self.use != "melee"
        return super().shows(field)


class Attack(Entry):
    """A creature's attack, as listed."""

    count: Annotated[int, Field(ge=1, le=20, title="A round")] = 1
    step: Small = 5
    damage_step: Small = 5
    kind: AttackKind = "melee"
    against: Defense = "physical"
    armor: Armor = "physical"
    tags: tuple[str, ...] = Field((), title="Counts as", description="Such as: fire, magic")
    alternative: bool = Field(False, description="Made in place of the others, not with them")
    range: Count = Field(
        0, title="Range (yards)", description="0 if not known. Its thirds are the bands (inferred)"
    )

    def shows(self, field: str) -> bool:
        return field != "range" or self.kind not in ("melee", "unarmed")


KARMA_POINTS = "Karma"


class LedgerLine(Entry):
    """A line of the ledger: Legend Points won or, if negative, spent."""

    date: str = ""
    points: Amount = Field(default=0, title="Legend Points")
    bought: str = Field(
        default="", description="The id of a talent or skill, an attribute, or Karma"
    )
    number: Count = Field(default=0, description="Which rank or increase; or how many Karma Points")

    def shows(self, field: str) -> bool:
        return field != "bought" and (field != "number" or self.bought == KARMA_POINTS)
