"""The templates of appendix A, and careers: entries that a user can write as well as pick."""

from typing import Annotated, Literal

from pydantic import Field

from tabard.rules.documents import identity
from tabard.rules.documents.models import Count, Entry, LongText, Measure, Model, Small
from tabard.rules.games.dragonnet.documents.entries import Area, Points, Skill, Talent, Talents
from tabard.rules.text import with_commas

InnateName = Literal[
    "Other", "Amphibious", "Physical attack", "Blinking", "Disease attack", "Fear attack",
    "Fire attack", "Flying", "Immunity", "Infravision", "Invisibility", "Paralysis attack",
    "Petrification attack", "Poison attack", "Shapechanging", "Telepathy, one creature",
    "Telepathy, one species", "Telepathy, several species", "Telepathy, any species", "Teleporting",
]  # fmt: skip


class Template(Entry):
    world: str = ""
    author: str = ""
    version: str = ""


class Innate(Model):
    """A gift or foible of a whole species (A.1.1)."""

    gift: InnateName = "Other"
    detail: str = ""
    amount: Count | None = Field(
        default=1, description="IMPACT, strength, forms or metres; empty for unlimited"
    )
    times_daily: Count | None = Field(default=1, title="Daily", description="Empty for unlimited")
    price: Points | None = Field(default=None, description="In place of the table’s price")

    @property
    def title(self) -> str:
        named = [] if self.gift == "Other" and self.detail else [self.gift]
        return with_commas(*named, self.detail)


class Species(Template):
    library_kind = "species"

    cost: Points = Field(
        default=0, title="EP cost", description="Beside the price of its innate gifts"
    )
    playable: bool = Field(default=True, title="Can be a PC")
    size_rating: Small = 0
    base_speed: Count = Field(default=5, title="Base speed (m a round)")
    natural_resistance: Small = 0
    height_cm: Measure | None = Field(default=None, title="Average height (cm)")
    weight_kg: Measure | None = Field(default=None, title="Average weight (kg)")
    lifespan: str = ""
    body_points: str = ""
    cultures: str = ""
    talents: Talents = Talents()
    innate: tuple[Innate, ...] = Field(default=(), title="Innate gifts and foibles")

    @property
    def summary(self) -> str:
        innate = (each.title for each in self.innate)
        return ", ".join([f"{self.cost} EP", *self.talents.changes(), *innate])


class Portion(Model):
    skill: str = ""
    points: Count = Field(default=0, title="EP at least")


class Career(Entry):
    library_kind = "career"

    areas: tuple[Area, ...] = ()
    magic_type: str = Field(default="", description="The magic that a generated NPC learns")
    portions: tuple[Portion, ...] = Field(default=(), title="Required skills")

    @property
    def summary(self) -> str:
        return ", ".join(self.areas)


class Culture(Template):
    library_kind = "culture"

    habitat: str = ""
    social_structure: LongText = ""
    political_structure: LongText = ""
    economic_structure: LongText = ""
    skill_packages: LongText = ""
    common_skills: LongText = ""
    relations: LongText = Field(default="", title="Relations with other cultures")

    @property
    def summary(self) -> str:
        return self.habitat


class Deity(Template):
    library_kind = "deity"

    influence: str = ""
    friends: str = ""
    enemies: str = ""
    species_created: str = ""
    personality: LongText = ""
    history: LongText = ""
    important_dates: LongText = ""

    @property
    def summary(self) -> str:
        return self.influence


class MagicSkill(Model):
    """A source or a conductor, as a magic type lists it."""

    name: str = ""
    cost: Annotated[int, Field(ge=0, le=99)] = 3
    talent: Talent = "INT"
    min_td: Small | None = Field(default=None, title="Min")
    max_td: Small | None = Field(default=None, title="Max")
    domain: str = ""
    special: str = ""


class MagicType(Template):
    """Its skills are those listed here, and those of the library that name it."""

    library_kind = "magic_type"

    sources: tuple[MagicSkill, ...] = ()
    conductors: tuple[MagicSkill, ...] = ()

    @property
    def summary(self) -> str:
        return self.notes.partition("\n")[0]

    def skills(self) -> list[Skill]:
        return [
            Skill(
                name=listed.name,
                source=self.source,
                notes=listed.special
                if use == "source"
                else f"{listed.domain}\n{listed.special}".strip(),
                area="magic",
                cost=listed.cost,
                talent=listed.talent,
                advancement=listed.talent,
                trained_only=True,
                use=use,
                magic_type=self.name,
                domain=listed.domain if use == "source" else "",
                min_td=listed.min_td,
                max_td=listed.max_td,
            )
            for use in _MAGIC_USES
            for listed in (self.sources if use == "source" else self.conductors)
            if listed.name
        ]


_MAGIC_USES: tuple[Literal["source", "conductor"], ...] = ("source", "conductor")


class Biography(identity.Biography):
    """What the NPC forms ask for beside the rest of the sheet (A.3)."""

    residence: str = ""
    world: str = ""
    author: str = ""
    version: str = ""
    personality: LongText = ""
    goals: LongText = Field(default="", title="Goals and interests")
    morals: LongText = Field(default="", title="Morals and ethics")
    history: LongText = ""
    organizations: LongText = ""
    conflicts: LongText = ""
    real_estate: LongText = ""
