"""DragonNet's characters and creatures."""

from typing import Annotated, Literal

from pydantic import Field

from tabard.rules.documents.identity import Person
from tabard.rules.documents.models import Count, Small
from tabard.rules.documents.money import OneCoin
from tabard.rules.documents.sheets import Sheet
from tabard.rules.games.dragonnet.documents.entries import (
    Affliction,
    Attack,
    Award,
    Gear,
    Gift,
    Purchase,
    Score,
    Skill,
    Talents,
)
from tabard.rules.games.dragonnet.documents.spells import Spell
from tabard.rules.games.dragonnet.documents.templates import (
    Biography,
    Career,
    Culture,
    Deity,
    MagicType,
    Species,
)
from tabard.rules.text import fold

CreatureType = Literal["animal", "construct", "humanoid", "monster", "spirit", "undead"]
Genre = Literal["Realistic", "Heroic", "Highly Heroic"]
Experience = Literal["Starting", "Moderate", "High", "Very High"]


class DragonNetSheet(Sheet):
    passing_fields = ("injury", "fatigue", "treatments", "afflictions")

    talents: Talents = Talents()
    skills: tuple[Skill, ...] = ()
    gifts: tuple[Gift, ...] = ()
    spells: tuple[Spell, ...] = ()
    magic_types: tuple[MagicType, ...] = ()
    gear: tuple[Gear, ...] = ()
    injury: Count = Field(default=0, title="INJURY")
    fatigue: Count = 0
    treatments: Count = Field(default=0, title="Treated today", description="Attempts at first aid")
    afflictions: tuple[Affliction, ...] = ()
    culture: Culture | None = None
    deity: Deity | None = None
    biography: Biography = Biography()

    def counted_gifts(self) -> list[Gift]:
        """One that is listed twice for the same subject counts once, at its highest level."""
        highest: dict[tuple[str, str], Gift] = {}
        for gift in self.gifts:
            key = fold(gift.name), fold(gift.subject)
            if key not in highest or gift.level > highest[key].level:
                highest[key] = gift
        return list(highest.values())

    def training_in(self, skill: Skill) -> int:
        """With the levels gained in play, and before any modifier."""
        return skill.training

    def in_use(self, gear_type: str) -> list[Gear]:
        return [item for item in self.gear if item.type == gear_type and item.active]


class Character(Person, OneCoin, DragonNetSheet):
    """`talents` are as bought, before the species changes them."""

    kind: Literal["character"]
    biography: Biography = Biography()
    species: Species
    career: Career | None = None
    genre: Genre = "Heroic"
    experience: Experience = "Starting"
    own_ep: Annotated[int, Field(ge=0, le=999_999)] | None = Field(
        default=None, title="GM’s own EP", description="In place of the experience level’s"
    )
    npc: bool = Field(default=False, title="NPC")
    talent_rolls: tuple[Score, ...] = ()
    converted_physical: Count = Field(default=0, title="Physical TP made EP")
    converted_mental: Count = Field(default=0, title="Mental TP made EP")
    awards: tuple[Award, ...] = ()
    purchases: tuple[Purchase, ...] = ()
    dice_spent: Count = Field(default=0, title="Dice spent on rolls")

    def training_in(self, skill: Skill) -> int:
        return skill.training + sum(it.levels for it in self.purchases if it.skill == skill.id)


class Creature(DragonNetSheet):
    kind: Literal["creature"]
    types: tuple[CreatureType, ...] = Field(
        default=(), description="For powers that touch only some"
    )
    attacks: tuple[Attack, ...] = ()
    dodge: Small | None = None
    natural_resistance: Small = 0
    size_rating: Small = 0
    base_speed: Count = Field(default=5, title="Base speed (m)")
    fights_until_destroyed: bool = Field(
        default=False, description="Makes no Unconsciousness checks"
    )
