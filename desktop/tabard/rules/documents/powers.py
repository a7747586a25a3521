"""A power: a spell, a monster's ability, a class feature, a talent or a potion, as data."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from tabard.rules.dice.formulas import check_formula
from tabard.rules.documents.conditions import ConditionEntry, Ending
from tabard.rules.documents.durations import MOST_ROUNDS_LEFT, DurationText, parse_duration
from tabard.rules.documents.lengths import has_a_unit
from tabard.rules.documents.models import Count, Entry, Measure, Model, Modifier, Small
from tabard.rules.documents.power_text import sentence
from tabard.rules.documents.tags import IMMUNE_TO, RESISTS, tag
from tabard.rules.errors import TabardError
from tabard.rules.text import number_text, plain_minus

Trigger = Literal["action", "hit", "turn", "hurt", "struck", "sight", "aura", "death", "always"]
"""`turn`, `hurt` and `always` act on the owner, `hit` on whoever was hit, and `struck` on whoever
hit the owner in melee. `sight` acts once on each foe, `aura` each round, and `death` as the owner
falls."""

Period = Literal["day", "fight", "turn", "hour", "week", "year", "rest", "ever", "item"]
"""When uses come back. With `item`, each use takes one of the gear that has the power."""

SELF, TOUCH, ANY_NUMBER = "self", "touch", "any"


def _as_text(value: object) -> object:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return number_text(value)
    return value


def _checked_formula(text: str) -> str:
    if text.strip():
        check_formula(text.strip())
    return text.strip()


def _checked_range(text: str) -> str:
    word = text.strip().lower()
    if word in (SELF, TOUCH) or re.fullmatch(r"[0-9]{1,7}(\.[0-9]+)?", word):
        return word
    if has_a_unit(text):
        return text.strip()
    try:
        return _checked_formula(text)
    except TabardError:
        wanted = "write it like 60, 60 ft, 10L by level, touch or self"
        raise TabardError(f"{text[:40]!r} is no range; {wanted}") from None


def _checked_targets(text: str) -> str:
    return ANY_NUMBER if text.strip().lower() == ANY_NUMBER else _checked_formula(text)


@lru_cache(maxsize=64)
def recharge_chance(text: str) -> int | None:
    """The chance in 6 that `2-in-6` or `5-6` names; None for any other text."""
    plain = plain_minus(text).lower()
    if written := re.fullmatch(r"([1-6])[- ]in[- ]6", plain):
        return int(written[1])
    written = re.fullmatch(r"(?:([1-5])-)?6|([1-6])\+", plain)
    return 7 - int(written[1] or written[2] or 6) if written else None


def _checked_recharge(text: str) -> str:
    text = text.strip()
    if text and recharge_chance(text) is None:
        wanted = f"{text[:40]!r} is no recharge; write it like 2-in-6, 5-6 or 1d4 rounds"
        try:
            if parse_duration(text) is None:
                raise TabardError(wanted)
        except TabardError:
            raise TabardError(wanted) from None
    return text


Formula = Annotated[str, BeforeValidator(_as_text), AfterValidator(_checked_formula)]
RangeText = Annotated[str, BeforeValidator(_as_text), AfterValidator(_checked_range)]
TargetsText = Annotated[str, BeforeValidator(_as_text), AfterValidator(_checked_targets)]
RechargeText = Annotated[str, BeforeValidator(_as_text), AfterValidator(_checked_recharge)]


class Area(Model):
    """One shape, with its size in the game's unit."""

    cone: Measure = 0
    radius: Measure = 0
    line: Measure = 0
    cube: Measure = 0

    @model_validator(mode="after")
    def _has_one_shape(self) -> Self:
        if sum(1 for size in (self.cone, self.radius, self.line, self.cube) if size) != 1:
            raise ValueError("should give the size of one of cone, radius, line and cube")
        return self

    @property
    def shape(self) -> str:
        return next(shape for shape in Area.model_fields if getattr(self, shape))

    @property
    def size(self) -> float:
        return self.cone or self.radius or self.line or self.cube


class Effect(Model):
    """Does whatever it has, which is usually one thing."""

    damage: Formula = ""
    type: str = Field(default="", title="Damage type", description="Several go between commas")
    feeds: bool = Field(default=False, description="The user heals by the damage done")
    heal: Formula = ""
    cannot_heal: tuple[str, ...] = Field(default=(), description="Types of damage that it leaves")
    each_round: bool = Field(
        default=False, description="The damage or healing comes while it lasts"
    )
    drain: Formula = Field(default="", description="Taken off the value that it drains; it adds up")
    drains: str = ""
    kills: bool = Field(default=False, description="At once, or when the time that it lasts is up")
    condition: ConditionEntry | None = None
    modifiers: tuple[Modifier, ...] = ()
    tags: tuple[str, ...] = Field(default=(), description="Such as: immune to fire")
    lasts: DurationText = Field(default="", description="Blank for as long as the power does")
    ends_when: tuple[Ending, ...] = ()
    save_ends: bool = Field(default=False, description="The save is tried again after each turn")
    lift: tuple[str, ...] = Field(default=(), description="Conditions, by name or by tag")
    prompt: str = Field(default="", description="Something for the GM to settle")
    despite_save: bool = False
    on_user: bool = Field(default=False, description="It falls on the user, and not on the targets")

    @model_validator(mode="after")
    def _drains_something(self) -> Self:
        if self.drain and not self.drains:
            raise ValueError("has a drain, but not the value that it drains")
        return self

    @property
    def types(self) -> list[str]:
        return [each.strip() for each in self.type.split(",") if each.strip()]

    @property
    def repeats(self) -> bool:
        """Damage or healing that has a duration all to itself comes each round of it."""
        if not (self.damage or self.heal):
            return False
        return self.each_round or (bool(parse_duration(self.lasts)) and not self._has_a_state)

    @property
    def lingers(self) -> bool:
        """Whether it leaves a condition on its target."""
        return self._has_a_state or self.repeats

    @property
    def _has_a_state(self) -> bool:
        kills_later = self.kills and parse_duration(self.lasts) is not None
        return bool(self.condition or self.modifiers or self.tags or self.drain or kills_later)

    @property
    def is_harmful(self) -> bool:
        if self.damage or self.drain or self.kills:
            return True
        states: list[Effect | ConditionEntry] = [self]
        if self.condition is not None:
            states.append(self.condition)
        amounts = [each.amount + each.per_level for it in states for each in it.modifiers]
        tags = [tag(each) for it in states for each in it.tags]
        if sum(amounts) > 0 or any(each.startswith((IMMUNE_TO, RESISTS)) for each in tags):
            return False
        return bool(self.condition or amounts or tags)


# Built now, or pydantic would work its schema out again for each kind of entry that holds one.
Effect.model_rebuild()


class Power(Entry):
    """A game adds its own costs, such as a rank or magic points, in a subclass."""

    library_kind = "power"
    own_fields = frozenset({"used", "ready_in"})
    custom_with = frozenset({"effects"})
    unsaid_tags: ClassVar[frozenset[str]] = frozenset()
    """Those that only steer a game's rules, and are left out of the sentence."""

    trigger: Trigger = "action"
    attack: str = Field(default="", description="The attack that must hit; blank for any")
    hits: Annotated[int, Field(ge=1, le=20, description="On one foe in one round")] = 1
    least_roll: Count = Field(default=0, description="The least that the attack’s dice must show")
    least_margin: Count = Field(default=0, description="The least by which the attack must hit")
    when: str = Field(default="", description="What must hold of its owner, such as: badly hurt")
    stopped_by: tuple[str, ...] = Field(default=(), description="Harm that stops it for a round")
    from_level: Count = 0

    uses: Count | None = Field(default=None, description="Blank for at will")
    per: Period = "day"
    recharge: RechargeText = Field(default="", description="Such as: 2-in-6, or 1d4 rounds")
    used: Count = 0
    ready_in: Annotated[int, Field(ge=0, le=MOST_ROUNDS_LEFT, title="Ready in (rounds)")] = 0

    range: RangeText = Field(default="", description="A distance, touch or self; blank for any")
    area: Area | None = None
    targets: TargetsText = Field(
        default="", description="The most, or any; blank for one, or all its area"
    )
    usual_targets: Count = Field(
        default=0, description="How many it catches where there is no ground"
    )
    levels: Formula = Field(
        default="", description="A budget of levels, spent on the weakest first"
    )
    highest_level: Count | None = None
    only: str = Field(default="", description="Whom it touches, such as: mortal and not Large")
    meant_for: Literal["as its effects say", "foes", "friends"] = "as its effects say"
    tags: tuple[str, ...] = Field(
        default=(), description="What it counts as, such as: magic, poison"
    )

    save: str = ""
    on_save: Literal["negates", "half"] = Field(default="negates", title="A save")
    save_modifier: Small = 0
    difficulty: Small | None = Field(
        default=None, description="Of the save, in a game that sets one"
    )

    lasts: DurationText = ""
    effects: tuple[Effect, ...] = ()

    @model_validator(mode="before")
    @classmethod
    def _modifiers_are_an_effect(cls, data: Any) -> Any:
        """They belong to whoever the power acts on, and not to whoever knows it."""
        if not isinstance(data, Mapping) or not data.get("modifiers") or cls.keeps_modifiers(data):
            return data
        effects = data.get("effects", ())
        if not isinstance(effects, list | tuple):
            return data
        return {**data, "modifiers": (), "effects": [*effects, {"modifiers": data["modifiers"]}]}

    @classmethod
    def keeps_modifiers(cls, data: Mapping[str, Any]) -> bool:
        """Whether the modifiers of the power that `data` describes are its owner's after all."""
        return False

    @property
    def limit(self) -> int | None:
        """How often it can be used in each `period`; None for at will."""
        return self.uses

    @property
    def period(self) -> Period:
        return self.per

    @property
    def formulas(self) -> list[str]:
        """All that may scale with its owner: its range, its dice and how long things last."""
        written = [self.levels]
        if self.range not in (SELF, TOUCH) and not has_a_unit(self.range):
            written.append(self.range)
        if self.targets != ANY_NUMBER:
            written.append(self.targets)
        times = [self.lasts, self.recharge if recharge_chance(self.recharge) is None else ""]
        for effect in self.effects:
            written += (effect.damage, effect.heal, effect.drain)
            times.append(effect.lasts)
        written += (it.amount for it in map(parse_duration, times) if it)
        return [formula for formula in written if formula]

    @property
    def cost_text(self) -> str:
        """A game's own costs, for the sentence."""
        return ""

    @property
    def targets_note(self) -> str:
        """What a game adds about its several targets, for the sentence."""
        return ""

    @property
    def save_note(self) -> str:
        """What a game adds about the save, for the sentence."""
        return ""

    @property
    def healing_unit(self) -> str:
        """What its healing is counted in, if not in points of health; see `PowerRules.healing`."""
        return ""

    @property
    def offers_a_choice(self) -> bool:
        """Whether its user picks one of its effects; see `PowerRules.fitted`."""
        return False

    @property
    def counts_as(self) -> tuple[str, ...]:
        """Its tags, and any that a game gives to all of its kind."""
        return self.tags

    @property
    def is_harmful(self) -> bool:
        if self.meant_for != "as its effects say":
            return self.meant_for == "foes"
        if self.range == SELF and self.area is None:
            return False
        return bool(self.save) or any(it.is_harmful and not it.on_user for it in self.effects)

    @property
    def is_prompt(self) -> bool:
        """Whether any of it is left to the GM."""
        return not self.effects or any(effect.prompt for effect in self.effects)

    @property
    def summary(self) -> str:
        return self.summary_in("")

    def summary_in(self, unit: str) -> str:
        """With its distances in the game's `unit`."""
        return sentence(self, unit)

    def shows(self, field: str) -> bool:
        aimed = self.trigger in ("action", "sight", "aura", "death")
        on_others = aimed or self.trigger in ("hit", "struck")
        needs = {
            **dict.fromkeys(
                ("attack", "hits", "least_roll", "least_margin"), self.trigger == "hit"
            ),
            **dict.fromkeys(
                ("range", "area", "targets", "usual_targets", "levels", "meant_for"), aimed
            ),
            **dict.fromkeys(("highest_level", "only", "save"), on_others),
            **dict.fromkeys(("on_save", "save_modifier", "difficulty"), bool(self.save)),
            **dict.fromkeys(("uses", "recharge", "lasts"), self.trigger != "always"),
            **dict.fromkeys(("per", "used"), self.limit is not None),
            "stopped_by": self.trigger in ("turn", "aura"),
            "ready_in": self.ready_in > 0,
            "modifiers": False,
        }
        return needs.get(field, True) and super().shows(field)


class Empowered(Entry):
    """An entry that gives its owner powers: a potion, a class, a talent."""

    powers: tuple[Power, ...] = ()

    @property
    def at_hand(self) -> bool:
        """Whether its actions can be used. Its other powers need it to be `active`."""
        return self.active

    @property
    def own_level(self) -> int | None:
        """What its standing powers grow with, if not with its owner's level."""
        return None

    @property
    def pieces(self) -> int:
        """How many there are, for a power that uses one up."""
        return 1
