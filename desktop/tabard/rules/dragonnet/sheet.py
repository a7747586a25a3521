"""DragonNet's characters and creatures."""

from typing import Literal

from pydantic import Field

from tabard.rules.documents import Count, Sheet, Small
from tabard.rules.dragonnet.entries import Attack, Award, Career, Gear, Skill, Species, Talents


class DragonNetSheet(Sheet):
    talents: Talents = Talents()
    skills: tuple[Skill, ...] = ()
    gear: tuple[Gear, ...] = ()
    injury: Count = Field(0, title="INJURY")

    def in_use(self, gear_type: str) -> list[Gear]:
        return [item for item in self.gear if item.type == gear_type and item.active]


class Character(DragonNetSheet):
    """`talents` are as bought, before the species changes them."""

    kind: Literal["character"]
    species: Species
    career: Career | None = None
    genre: Literal["Realistic", "Heroic", "Highly Heroic"] = "Heroic"
    experience: Literal["Starting", "Moderate", "High", "Very High"] = "Starting"
    awards: tuple[Award, ...] = ()


class Creature(DragonNetSheet):
    kind: Literal["creature"]
    attacks: tuple[Attack, ...] = ()
    dodge: Small | None = None
    natural_resistance: Small = 0
    fights_until_destroyed: bool = Field(False, description="Makes no Unconsciousness checks")
