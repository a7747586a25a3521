"""A spell: a power that is drawn from sources and shaped by conductors (section 8.6 and A.7)."""

from pydantic import Field

from tabard.rules.documents.models import Small
from tabard.rules.documents.powers import Power
from tabard.rules.documents.tags import MAGIC
from tabard.rules.games.dragonnet.documents.templates import Template
from tabard.rules.text import with_commas


class Spell(Template, Power):
    """Its effects come again in each round that it lasts, but for those with their own duration."""

    library_kind = "spell"
    custom_with = frozenset()

    sources: tuple[str, ...] = ()
    conductors: tuple[str, ...] = ()
    source_td: Small = Field(default=0, title="Source TD")
    conductor_td: Small = Field(default=0, title="Conductor TD")
    power_level: str = ""

    @property
    def counts_as(self) -> tuple[str, ...]:
        return (MAGIC, *self.tags)

    def summary_in(self, unit: str) -> str:
        return with_commas(f"TD {self.source_td} and {self.conductor_td}", super().summary_in(unit))
