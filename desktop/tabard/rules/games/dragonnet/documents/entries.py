"""The rows of a DragonNet sheet."""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import Field

from tabard.rules.documents.gear import PricedByHand
from tabard.rules.documents.models import (
    RUNNING_TOTAL,
    Count,
    DiceText,
    Entry,
    Measure,
    Model,
    Scores,
    Small,
)
from tabard.rules.text import fold, number_text, with_commas

Talent = Literal["AGI", "BOD", "DEX", "FIT", "STR", "AUR", "INT", "PER", "PSY", "WIL"]
TALENTS: tuple[Talent, ...] = get_args(Talent)
PHYSICAL, MENTAL = TALENTS[:5], TALENTS[5:]

Area = Literal[
    "artistic", "athletic", "combat", "craft", "knowledge",
    "magic", "movement", "nature", "social", "subterfuge",
]  # fmt: skip
Group = Literal[
    "archery", "articulated", "close", "cross bows", "entangling", "one-handed",
    "polearms", "staves", "thrown", "thrusting", "two-handed", "unarmed",
]  # fmt: skip
Use = Literal[
    "task", "melee", "missile", "unarmed", "source", "conductor", "dodge",
    "disarm", "catch", "evade", "medicine", "endurance", "sprinting",
]  # fmt: skip
Trait = Literal[
    "second rank", "third rank", "fend", "entangle", "trip", "shield bash", "light", "unarmed",
]  # fmt: skip

# What a check can rely on, where a gift or a foible helps or hinders.
Factor = Literal["looks", "voice", "hearing", "color", "blind side", "off hand"]
FACTORS: tuple[Factor, ...] = get_args(Factor)

# What a blow can count as, against immunities.
Quality = Literal["magic", "silver", "acid", "cold", "fire", "lightning"]
Stage = Literal["exposed", "partial", "resisted", "full", "over"]
STAGES_WITH_A_ROLL = ("exposed", "partial")
Score = Annotated[int, Field(ge=-99, le=99)]
Points = Annotated[int, Field(ge=-999_999, le=999_999)]

MISSILE_GROUPS = ("archery", "cross bows", "thrown")

# The descriptions in 7.3.1.2 let these weapons into the styles of a second group.
_SECOND_GROUP: dict[str, Group] = {"brass knuckles": "close", "pike": "thrusting"}


class Talents(Scores):
    AGI: Score = 0
    BOD: Score = 0
    DEX: Score = 0
    FIT: Score = 0
    STR: Score = 0
    AUR: Score = 0
    INT: Score = 0
    PER: Score = 0
    PSY: Score = 0
    WIL: Score = 0


class Gear(PricedByHand):
    own_fields = PricedByHand.own_fields | {"style", "species_strength"}
    open_fields = frozenset(
        {"effective_range_m", "maximum_range_m", "rounds_per_shot", "cost", "container", "capacity"}
    )

    type: Literal["item", "weapon", "armor", "shield"] = "item"
    mass_kg: Annotated[Measure, Field(title="Mass (kg)")] = 0
    group: Group = "one-handed"
    style: str = Field(
        default="", description="The id of the style to use; empty for the best that fits"
    )
    average_impact: Annotated[Count, Field(title="Average IMPACT")] = 0
    impact: DiceText = Field(default="", title="IMPACT dice", description="In place of the average")
    adds_strength: bool = Field(default=True, title="Adds STR")
    hands: Annotated[int, Field(ge=0, le=2)] = 1
    reach: Literal["C", "N", "M", "F", "E"] = "C"
    damage_type: str = ""
    counts_as: tuple[Quality, ...] = ()
    length_m: Annotated[Measure, Field(title="Length (m)")] = 0
    species_strength: Score = Field(
        default=0,
        title="Made for STR",
        description="The average STR of the species it was made for",
    )
    maneuver: Literal["strike", "hold", "throw", "rush"] = Field(
        default="strike", title="Unarmed move"
    )
    innate: bool = Field(default=False, description="A part of the body, which cannot be dropped")
    missile: Literal["none", "spear", "axe or dagger", "arrow", "bolt"] = Field(
        default="none", description="What it is in flight; a melee weapon with one can be thrown"
    )
    effective_range_m: Measure | None = Field(default=None, title="Effective range (m)")
    maximum_range_m: Measure | None = Field(default=None, title="Maximum range (m)")
    rounds_per_shot: Annotated[int, Field(ge=1, le=99)] = 1
    resistance: Small = 0
    fatigue_modifier: Small = 0
    defense_bonus: Small = 0

    only_for: ClassVar[Mapping[str, str]] = {
        "weapon": "group average_impact impact adds_strength hands reach damage_type length_m "
        "species_strength maneuver innate missile effective_range_m maximum_range_m "
        "rounds_per_shot counts_as",
        "armor": "resistance fatigue_modifier",
        "shield": "defense_bonus impact length_m species_strength",
    }

    @property
    def piece_weight(self) -> Decimal:
        return Decimal(str(self.mass_kg))

    @property
    def style_groups(self) -> tuple[Group, ...]:
        """The groups in whose styles it can be used."""
        if self.group == "close":
            return ("close", "one-handed")
        second = None if self.is_missile else _SECOND_GROUP.get(self.name.casefold())
        return (self.group, second) if second else (self.group,)

    @property
    def is_pairable(self) -> bool:
        """Whether it can be one of the two that Dual Weapon takes."""
        return self.type == "weapon" and self.group in ("one-handed", "close") and self.hands < 2

    @property
    def is_missile(self) -> bool:
        return self.type == "weapon" and self.group in MISSILE_GROUPS

    @property
    def heading(self) -> str:
        return {"weapon": "Weapon", "armor": "Armor", "shield": "Shield"}.get(self.type, "Gear")

    @property
    def effect(self) -> str:
        impact = f"IMPACT {self.impact}" if self.impact else f"average IMPACT {self.average_impact}"
        tiring = f"Fatigue {self.fatigue_modifier:+d}" if self.fatigue_modifier else ""
        return {
            "weapon": f"{self.group}, {impact}",
            "armor": with_commas(f"RESISTANCE {self.resistance}", tiring),
            "shield": f"defense {self.defense_bonus:+d}, bash {self.impact}",
        }.get(self.type, "")

    @property
    def summary(self) -> str:
        return with_commas(self.effect, f"{number_text(self.mass_kg)} kg")

    def shows(self, field: str) -> bool:
        return field != "style" and super().shows(field)


class Skill(Entry):
    """`training` is as bought at creation; the levels gained in play are in the ledger."""

    library_kind = "skill"
    own_fields = frozenset(
        {"training", "subject", "marks", "idle_months", "rusty", "self_taught"}
        | {"retry_at_ep", "retry_at_marks"}
    )
    when_added: ClassVar[Mapping[str, Any]] = {"training": 1}

    training: Annotated[int, Field(ge=0, le=999)] = 0
    subject: str = ""
    subject_kind: str = Field(
        default="", title="Kind of subject", description="Such as language or deity"
    )
    area: Area = "knowledge"
    cost: Annotated[int, Field(ge=0, le=99, title="Base EP cost")] = 3
    talent: Talent = "INT"
    advancement: Talent = Field(default="INT", title="Advancement Talent")
    trained_only: bool = Field(default=False, description="Its Untrained Penalty is Impossible")
    listed_penalty: Count = Field(default=5, title="Listed Untrained Penalty")
    usual_td: Small | None = Field(default=None, title="Usual TD")
    use: Use = "task"
    relies_on: tuple[Factor, ...] = ()
    excludes: str = Field(default="", description="A skill that cannot be had beside this one")

    attack_modifier: Small = 0
    defense_modifier: Small = 0
    defends: bool = True
    guards_against: Literal["anything", "light styles", "the unarmed"] = "anything"
    against_weapons: Small = Field(default=0, title="Defense against weapons")
    disarm_bonus: Small = 0
    traits: tuple[Trait, ...] = ()
    shield: Literal["either", "needed", "forbidden"] = "either"
    groups: tuple[Group, ...] = Field(default=(), title="Weapon groups")
    weapons: tuple[str, ...] = Field(default=(), title="Named weapons")

    magic_type: str = Field(
        default="", description="Sources and conductors of one type are compatible"
    )
    domain: str = Field(
        default="", description="The only conductors a source feeds, between commas"
    )
    needs_source: bool = Field(
        default=False, description="Can be learned only after a compatible source"
    )
    min_td: Small | None = Field(default=None, title="Lowest TD")
    max_td: Small | None = Field(default=None, title="Highest TD")

    marks: Count = Field(default=0, title="Utilization marks")
    idle_months: Count = 0
    rusty: bool = False
    self_taught: bool = Field(
        default=False, description="Some of its marks were earned with no tutor"
    )
    retry_at_ep: Points = Field(default=0, title="Next check at EP awarded")
    retry_at_marks: Count = Field(default=0, title="Next check at marks")

    _STYLE_FIELDS: ClassVar[str] = (
        "attack_modifier defense_modifier defends guards_against against_weapons disarm_bonus "
        "traits shield groups weapons"
    )
    _MAGIC_FIELDS: ClassVar[str] = "magic_type domain needs_source min_td max_td"

    @property
    def title(self) -> str:
        """Its name with its subject: Doctrine of Hekari, or Language (Elvish)."""
        if not self.subject:
            return self.name
        filled, blanks = re.subn(r"\[[^]]*]", lambda _: self.subject, self.name)
        return filled if blanks else f"{self.name} ({self.subject})"

    @property
    def is_style(self) -> bool:
        return self.use in ("melee", "missile", "unarmed")

    @property
    def is_magic(self) -> bool:
        return self.use in ("source", "conductor")

    @property
    def is_dual(self) -> bool:
        """Whether it takes a weapon in each hand: Dual Weapon alone lists both of these groups."""
        return set(self.groups) == {"one-handed", "close"}

    def fits(self, weapon: Gear) -> bool:
        if fold(weapon.name) in map(fold, self.weapons):
            return True
        if self.is_dual:
            return weapon.is_pairable
        return any(group in self.groups for group in weapon.style_groups)

    def feeds(self, conductor: "Skill") -> bool:
        """Whether this is a source that `conductor` can use (8.3.2)."""
        return (
            self.use == "source"
            and fold(self.magic_type) == fold(conductor.magic_type)
            and (not self.domain or fold(conductor.name) in map(fold, self.domain.split(",")))
            and (not conductor.subject_kind or fold(self.subject) == fold(conductor.subject))
        )

    @property
    def heading(self) -> str:
        if self.is_magic:
            return f"Magic {self.use}"
        return "Combat style" if self.is_style else f"{self.area.capitalize()} skill"

    @property
    def summary(self) -> str:
        parts = [self.talent, f"base cost {self.cost} EP"]
        parts += [self.magic_type] if self.magic_type else []
        parts += [f"attack {self.attack_modifier:+d}"] if self.attack_modifier else []
        parts += [f"defense {self.defense_modifier:+d}"] if self.defense_modifier else []
        return ", ".join(parts)

    def shows(self, field: str) -> bool:
        if field in self._MAGIC_FIELDS.split():
            return self.is_magic
        return self.is_style or field not in self._STYLE_FIELDS.split()


class Attack(Entry):
    """A creature's attack, as listed. Its IMPACT excludes STR."""

    attack: Small = 0
    defense: Small = 0
    impact: DiceText = Field(default="2d6", title="IMPACT")
    traits: tuple[Trait, ...] = ()
    counts_as: tuple[Quality, ...] = ()


class Effect(Model):
    """What a gift does to one value: at its `level` alone or, with level 0, once for each level."""

    level: Count = Field(default=0, title="At level (0: each)")
    target: str = Field(default="", title="Applies to")
    amount: Small = 0


class Gift(Entry):
    """A gift or, if its cost is negative, a foible."""

    library_kind = "gift"
    own_fields = frozenset({"level", "subject", "corrected"})

    level: Annotated[int, Field(ge=1, le=999)] = 1
    subject: str = ""
    corrected: bool = Field(
        default=False, description="Spectacles are worn, so its effects do not apply"
    )
    cost: Points = Field(default=0, title="EP a level")
    level_name: str = Field(default="", title="A level is", description="Empty if it has no levels")
    most_levels: Count = Field(default=0, description="0 for no limit")
    correctable: bool = False
    aptitude: bool = Field(default=False, description="Adds to the skill named as its subject")
    regenerates: Literal["never", "day", "hour", "minute", "round"] = Field(
        default="never", title="Heals a point each"
    )
    gist: str = Field(default="", title="Effect in words")
    effects: tuple[Effect, ...] = ()

    @property
    def heading(self) -> str:
        return "Foible" if self.cost < 0 else "Gift"

    @property
    def summary(self) -> str:
        price = f"{self.cost} × the skill’s cost" if self.aptitude else f"{self.cost} EP"
        return with_commas(f"{price} a level" if self.level_name else price, self.gist)

    def shows(self, field: str) -> bool:
        return field != "corrected" or self.correctable


class Affliction(Entry):
    """A poison or a disease, and how far it has run."""

    library_kind = "affliction"
    own_fields = frozenset({"dose_g", "treated", "stage", "days", "rounds"})

    dose_g: Measure | None = Field(
        default=None, title="Dose (g)", description="Empty for the LD50 dose"
    )
    stage: Stage = "exposed"
    treated: Count = Field(default=0, title="VIRULENCE removed")
    days: Count = Field(default=0, title="Days of recovery so far")
    rounds: Annotated[int, Field(ge=0, le=999_999)] = Field(
        default=0, title="Rounds so far", description="Towards its next roll, or the next day"
    )
    ld50_g: Measure = Field(default=1, title="LD50 (g)")
    onset_minutes: Count = 5
    partial_injury: DiceText = Field(default="", title="Partial effects, INJURY")
    full_injury: DiceText = Field(default="", title="Full effects, INJURY")
    partial_effects: Talents = Talents()
    full_effects: Talents = Talents()

    @property
    def active(self) -> bool:
        return self.stage not in ("exposed", "over")

    def change_in(self, talent: str) -> int:
        """What it does to a Talent at its present stage."""
        if not self.active:
            return 0
        full = self.full_effects[talent] if self.stage == "full" else 0
        return self.partial_effects[talent] + full

    @property
    def summary(self) -> str:
        return f"LD50 {number_text(self.ld50_g)} g, onset {self.onset_minutes} minutes"


class Award(Entry):
    """A line of the ledger: experience gained in play, or dice exchanged for points."""

    date: str = ""
    points: Annotated[Points, RUNNING_TOTAL] = Field(default=0, title="EP")
    dice: Small = Field(default=0, title="Experience dice")


class Purchase(Entry):
    """A line of the ledger. Removing it takes back both the level and its price."""

    date: str = ""
    skill: str = Field(default="", description="The skill’s id")
    levels: Annotated[int, Field(ge=-1, le=1)] = 1
    points: Annotated[Points, RUNNING_TOTAL] = Field(default=0, title="EP")

    def shows(self, field: str) -> bool:
        return field != "skill"
