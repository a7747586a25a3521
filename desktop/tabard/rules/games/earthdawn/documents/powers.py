"""Powers that are tested by steps, and spells."""

from collections.abc import Mapping
from typing import Any, Literal, get_args

from pydantic import Field

from tabard.rules.documents.models import Count, Small
from tabard.rules.documents.powers import Power
from tabard.rules.documents.tags import MAGIC
from tabard.rules.games.earthdawn.documents.entries import (
    ATTRIBUTES,
    Armor,
    Attribute,
    Circle,
    Defense,
    Rank,
)
from tabard.rules.games.earthdawn.documents.vocabulary import THIS_ROUND
from tabard.rules.text import plural, with_commas

Against = Literal[Defense, "difficulty", "plain roll", "no test"]

STOPPED_BY: Mapping[Armor, str] = {"physical": "physical armor", "mystic": "mystic armor"}
"""What damage counts as when that armor comes off it."""

_TRIGGER_FIELDS = frozenset({"trigger", "when", "from_level", "uses", "per", "recharge"})
_ATTACK_FIELDS = frozenset({"attribute", "effect", "against", "armor", "no_matrix", "effects"})


class StepPower(Power):
    """Its test, if it has one, is at `step` plus the step of `tested_with`."""

    unsaid_tags = frozenset({THIS_ROUND})

    against: Against = Field("no test", description="The defense that its test must reach")
    test_difficulty: Count = Field(0, description="0 to be asked each time")
    step: Small = Field(0, title="Test step", description="R in its formulas")
    tested_with: Literal[Attribute, "none"] = Field("none", title="Plus the step of")
    armor: Armor = Field("none", description="The armor that comes off its damage")
    strain: Rank = 0
    success: Literal["Average", "Good", "Excellent"] = Field("Average", title="Success needed")
    group: bool = Field(False, description="Each target after the first adds 1 to the Difficulty")
    needs_initiative: bool = Field(False, title="Needs the higher Initiative")
    takes_action: bool = True

    @property
    def defense(self) -> Defense | None:
        return next((each for each in get_args(Defense) if each == self.against), None)

    @property
    def does_damage(self) -> bool:
        return any(effect.damage for effect in self.effects)

    @property
    def counts_as(self) -> tuple[str, ...]:
        return (*self.tags, STOPPED_BY[self.armor]) if self.armor in STOPPED_BY else self.tags

    @property
    def test_text(self) -> str:
        """A talent's power has no step until it is on a sheet."""
        step = f"step {self.step}" if self.step else ""
        if self.tested_with != "none":
            step = f"step {self.tested_with}{self.step:+d}".removesuffix("+0")
        return "" if self.against == "no test" else f"{step} {self.against_text}".strip()

    @property
    def against_text(self) -> str:
        if self.defense:
            return f"against {self.defense.capitalize()} Defense"
        if self.against == "difficulty":
            return f"against {self.test_difficulty or 'the GM’s Difficulty'}"
        return ""

    @property
    def cost_text(self) -> str:
        armored = self.does_damage and self.armor != "none"
        return with_commas(
            f"{self.strain} Strain" if self.strain else "",
            "" if self.takes_action else "no action",
            "with the higher Initiative" if self.needs_initiative else "",
            self.test_text,
            "+1 for each further target" if self.group else "",
            "" if self.success == "Average" else f"{self.success} success",
            f"{self.armor.capitalize()} Armor" if armored else "",
        )

    def shows(self, field: str) -> bool:
        needs = {
            "against": self.trigger not in ("always", "turn", "hurt"),
            "test_difficulty": self.against == "difficulty",
            "step": self.against != "no test",
            "tested_with": self.against != "no test",
            "success": self.against not in ("no test", "plain roll"),
            "group": self.defense is not None,
            "needs_initiative": self.trigger == "action",
            "takes_action": self.trigger == "action",
            "armor": self.does_damage,
            "strain": self.trigger != "always",
        }
        return needs.get(field, True) and super().shows(field)


class Spell(StepPower):
    """Cast with Spellcasting. In its formulas, R is that rank and ET the Effect Test's step."""

    library_kind = "spell"
    own_fields = Power.own_fields | {"matrix", "woven"}
    open_fields = frozenset({"threads", "learning", "test_difficulty", "no_matrix"})

    school: str = Field("", description="The Discipline whose Thread Weaving it takes")
    circle: Circle = 1
    threads: Rank = 0
    weaving: Count = Field(0, title="Weaving Difficulty")
    reattuning: Count = Field(0, title="Reattuning Difficulty")
    learning: Count = Field(0, title="Learning Difficulty", description="0 if not known")
    against: Against = Field("spell", description="The defense that its casting must reach")
    attribute: Literal[Attribute, "none"] = Field("WIL", title="Effect attribute")
    effect: Small = Field(0, title="Effect steps", description="Added to the attribute’s")
    armor: Armor = Field("mystic", description="The armor that comes off its damage")
    effect_against: Literal[Defense, Attribute, "nothing"] = Field(
        "nothing", description="The defense or the step that the Effect Test must reach"
    )
    no_matrix: bool = Field(
        False, title="Needs no matrix", description="With no effects either, it is a plain attack"
    )
    matrix: Count = Field(0, description="The matrix that holds it, counted from 1")
    woven: Rank = Field(0, title="Threads woven")

    @classmethod
    def keeps_modifiers(cls, data: Mapping[str, Any]) -> bool:
        return bool(data.get("no_matrix")) and not data.get("effects")

    @property
    def is_attack(self) -> bool:
        """Whether it is used like a weapon, with its Effect Test as the damage."""
        return self.no_matrix and not self.effects and not self.school and bool(self.defense)

    @property
    def has_effect_test(self) -> bool:
        return self.attribute != "none" or self.effect != 0

    @property
    def does_damage(self) -> bool:
        return self.is_attack or super().does_damage

    @property
    def is_prompt(self) -> bool:
        return not self.is_attack and super().is_prompt

    @property
    def counts_as(self) -> tuple[str, ...]:
        return (*super().counts_as, MAGIC)

    @property
    def heading(self) -> str:
        return f"{self.school} spell, Circle {self.circle}" if self.school else "Spell"

    @property
    def test_text(self) -> str:
        threads = f"{plural(self.threads, 'thread')} at {self.weaving}" if self.threads else ""
        against = self.effect_against
        then = f"{against} step" if against in ATTRIBUTES else f"{against.capitalize()} Defense"
        effect = "" if against == "nothing" else f"then the Effect Test against {then}"
        return with_commas(threads, self.against_text, effect)

    def summary_in(self, unit: str) -> str:
        base = "step " if self.attribute == "none" else f"{self.attribute} "
        effect = f"ET {base}{self.effect:+d}" if self.has_effect_test else ""
        return "; ".join(filter(None, (super().summary_in(unit), effect)))

    def shows(self, field: str) -> bool:
        if self.is_attack:
            return field in _ATTACK_FIELDS or field in ("name", "notes", "caveat", "modifiers")
        needs = {
            **dict.fromkeys(
                (*_TRIGGER_FIELDS, "step", "tested_with", "matrix", "takes_action"), False
            ),
            "weaving": self.threads > 0,
            "woven": self.threads > 0,
        }
        return needs.get(field, True) and super().shows(field)
