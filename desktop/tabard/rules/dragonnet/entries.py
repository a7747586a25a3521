"""The rows of a DragonNet sheet."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import Field

from tabard.rules.documents import Count, DiceText, Entry, Measure, Model, Small
from tabard.rules.names import fold, number_text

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

Score = Annotated[int, Field(ge=-99, le=99)]


class Talents(Model):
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

    def __getitem__(self, talent: Talent) -> int:
        score: int = getattr(self, talent)
        return score


class Species(Entry):
    library_kind = "species"

    cost: Annotated[int, Field(ge=-999_999, le=999_999, title="EP cost")] = 0
    talents: Talents = Talents()
    natural_resistance: Small = 0

    @property
    def summary(self) -> str:
        changes = [f"{name} {self.talents[name]:+d}" for name in TALENTS if self.talents[name]]
        return ", ".join([f"{self.cost} EP", *changes])


class Career(Entry):
    library_kind = "career"

    areas: tuple[Area, ...] = ()

    @property
    def summary(self) -> str:
        return ", ".join(self.areas)


class Gear(Entry):
    library_kind = "gear"
    own_fields = frozenset({"quantity", "carried", "in_use", "style"})

    quantity: Count = 1
    carried: bool = True
    in_use: bool = True
    type: Literal["item", "weapon", "armor", "shield"] = "item"
    mass_kg: Annotated[Measure, Field(title="Mass (kg)")] = 0
    group: Group = "one-handed"
    style: str = Field("", description="The id of the style to use; empty for the best that fits")
    average_impact: Annotated[Count, Field(title="Average IMPACT")] = 0
    impact: DiceText = Field("", title="IMPACT dice", description="In place of the average")
    adds_strength: bool = Field(True, title="Adds STR")
    hands: Annotated[int, Field(ge=0, le=2)] = 1
    reach: Literal["C", "N", "M", "F", "E"] = "C"
    damage_type: str = ""
    length_m: Annotated[Measure, Field(title="Length (m)")] = 0
    resistance: Small = 0
    fatigue_modifier: Small = 0
    defense_bonus: Small = 0

    _ONLY_FOR: ClassVar[Mapping[str, str]] = {
        "weapon": "group average_impact impact adds_strength hands reach damage_type length_m",
        "armor": "resistance fatigue_modifier",
        "shield": "defense_bonus impact length_m",
    }

    @property
    def active(self) -> bool:
        return self.carried and self.in_use and self.quantity > 0

    @property
    def heading(self) -> str:
        return {"weapon": "Weapon", "armor": "Armor", "shield": "Shield"}.get(self.type, "Gear")

    @property
    def effect(self) -> str:
        return {
            "weapon": f"{self.group}, IMPACT {self.impact or self.average_impact}",
            "armor": f"RESISTANCE {self.resistance}, Fatigue {self.fatigue_modifier:+d}",
            "shield": f"defense {self.defense_bonus:+d}, bash {self.impact}",
        }.get(self.type, "")

    @property
    def summary(self) -> str:
        return ", ".join(filter(None, [self.effect, f"{number_text(self.mass_kg)} kg"]))

    def shows(self, field: str) -> bool:
        types = [name for name, fields in self._ONLY_FOR.items() if field in fields.split()]
        return field != "style" and (not types or self.type in types)


class Skill(Entry):
    library_kind = "skill"
    own_fields = frozenset({"training"})
    when_added: ClassVar[Mapping[str, Any]] = {"training": 1}

    training: Annotated[int, Field(ge=0, le=999)] = 0
    area: Area = "knowledge"
    cost: Annotated[int, Field(ge=0, le=99, title="Base EP cost")] = 3
    talent: Talent = "INT"
    advancement: Talent = Field("INT", title="Advancement Talent")
    trained_only: bool = Field(False, description="Its Untrained Penalty is Impossible")
    listed_penalty: Count = Field(5, title="Listed Untrained Penalty")
    usual_td: Small | None = Field(None, title="Usual TD")
    use: Literal["task", "dodge", "melee", "missile", "unarmed", "source", "conductor"] = "task"
    attack_modifier: Small = 0
    defense_modifier: Small = 0
    defends: bool = True
    shield: Literal["either", "needed", "forbidden"] = "either"
    groups: tuple[Group, ...] = Field((), title="Weapon groups")
    weapons: tuple[str, ...] = Field((), title="Named weapons")

    _STYLE_FIELDS: ClassVar[str] = "attack_modifier defense_modifier defends shield groups weapons"

    @property
    def is_style(self) -> bool:
        return self.use in ("melee", "missile", "unarmed")

    def fits(self, weapon: Gear) -> bool:
        return weapon.group in self.groups or fold(weapon.name) in map(fold, self.weapons)

    @property
    def heading(self) -> str:
        return "Combat style" if self.is_style else f"{self.area.capitalize()} skill"

    @property
    def summary(self) -> str:
        parts = [self.talent, f"{self.cost} EP a level"]
        parts += [f"attack {self.attack_modifier:+d}"] if self.attack_modifier else []
        parts += [f"defense {self.defense_modifier:+d}"] if self.defense_modifier else []
        return ", ".join(parts)

    def shows(self, field: str) -> bool:
        return self.is_style or field not in self._STYLE_FIELDS.split()


class Attack(Entry):
    """A creature's attack, as listed. Its IMPACT excludes STR."""

    attack: Small = 0
    defense: Small = 0
    impact: DiceText = Field("2d6", title="IMPACT")


class Award(Entry):
    """Experience gained in play."""

    date: str = ""
    points: Annotated[int, Field(ge=-999_999, le=999_999, title="EP")] = 0
