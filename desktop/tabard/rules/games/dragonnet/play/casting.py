"""What a spell costs: tweaks, both checks and Fatigue (8.4 and 8.6)."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tabard.rules.dice.formulas import Scale, names_in
from tabard.rules.documents.durations import parse_duration
from tabard.rules.documents.fields import Field, flag, integer
from tabard.rules.games.dragonnet.dice import (
    ROUND_SECONDS,
    chance_of,
    experience_dice_fields,
    task_check,
    with_experience_dice,
)
from tabard.rules.games.dragonnet.documents.entries import Skill
from tabard.rules.games.dragonnet.documents.sheets import DragonNetSheet
from tabard.rules.games.dragonnet.documents.spells import Spell
from tabard.rules.games.dragonnet.values import magic
from tabard.rules.games.dragonnet.values.vocabulary import VOCABULARY, quantities_of
from tabard.rules.play.checks import Check, Outcome, Outlook, total_of
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee, Roller
from tabard.rules.text import plural
from tabard.rules.values.capabilities import Span
from tabard.rules.values.powers import span_of
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived, Term, unless_zero

_FINESSE = integer(
    "finesse", "Finesse", 0, 0, 99, "Source TD -1 and Conductor TD +2 for each point"
)
_FORCE = integer(
    "force", "Brute force", 0, 0, 99, "Conductor TD -1 and Source TD +2 for each point"
)
_RESHAPED = flag("reshaped", "Change its effect", hint="At the TDs that the GM sets")
_MORE_SOURCE = integer("more_source", "Source TD change")
_MORE_CONDUCTOR = integer("more_conductor", "Conductor TD change")
MORE_DAMAGE = integer("more_damage", "Damage change")
MORE_ROUNDS = integer("more_rounds", "Duration change")
MORE_RANGE = integer("more_range", "Range change (m)")
MODIFIER = integer("modifier", "Modifier", hint="To both checks")
SOURCE_DICE = integer("source_dice", "Dice on the source")
CONDUCTOR_DICE = integer("conductor_dice", "Dice on the conductor")


class Castable(NamedTuple):
    """A spell whose caster has all that it takes."""

    spell: Spell
    source: int
    conductor: int
    sources: tuple[Skill, ...]
    conductors: tuple[Skill, ...]
    lasts: Span | None


def castable(sheet: DragonNetSheet, derived: Derived, ruleset: Ruleset) -> dict[str, Castable]:
    def skills(names: tuple[str, ...]) -> tuple[Skill, ...]:
        found = magic.skills_of(names, sheet, derived, ruleset.library)
        return tuple(filter(None, found.values()))

    return {
        spell.id: Castable(
            spell,
            derived.number("source_skill", spell),
            derived.number("conductor_skill", spell),
            skills(spell.sources),
            skills(spell.conductors),
            span_of(spell.lasts, Scale(quantities_of(derived))),
        )
        for spell in sheet.spells
        if derived.get("source_skill", spell) and _is_ready(spell, derived)
    }


def _is_ready(spell: Spell, derived: Derived) -> bool:
    """Whether its formulas can be worked out. If not, the sheet lists that as a problem."""
    duration = parse_duration(spell.lasts)
    names = names_in(duration.amount) if duration else []
    return spell.id in derived.capabilities.powers and set(names) <= set(VOCABULARY.quantities)


def casting_fields(ruleset: Ruleset, move: Move, saved_dice: int) -> list[Field]:
    """The tweaks, a modifier, and the experience dice on each check."""
    return [
        *_tweak_fields(ruleset, move),
        MODIFIER,
        *experience_dice_fields(saved_dice, move, SOURCE_DICE, CONDUCTOR_DICE),
    ]


def _tweak_fields(ruleset: Ruleset, move: Move) -> list[Field]:
    if not ruleset.on("tweaking"):
        return []
    fields: list[Field] = [_FINESSE, _FORCE, _RESHAPED]
    if move[_RESHAPED]:
        fields += [_MORE_SOURCE, _MORE_CONDUCTOR, MORE_DAMAGE, MORE_ROUNDS, MORE_RANGE]
    return fields


class Casting(NamedTuple):
    """One attempt at a spell. `hindrances` are whatever else lowers both checks."""

    known: Castable
    move: Move
    caster_fatigue: int
    ruleset: Ruleset
    hindrances: Sequence[Term] = ()

    @property
    def source_td(self) -> int:
        tweak = 2 * self.move[_FORCE] - self.move[_FINESSE]
        return self.known.spell.source_td + tweak + self.move[_MORE_SOURCE]

    @property
    def conductor_td(self) -> int:
        tweak = 2 * self.move[_FINESSE] - self.move[_FORCE]
        return self.known.spell.conductor_td + tweak + self.move[_MORE_CONDUCTOR]

    @property
    def fatigue(self) -> int:
        return total_of(magic.fatigue_terms(self.source_td))

    @property
    def seconds(self) -> int:
        return total_of(magic.time_terms(self.conductor_td))

    @property
    def rounds(self) -> int:
        return -(-self.seconds // ROUND_SECONDS)

    def checks(self) -> tuple[Check, Check]:
        simple = self.ruleset.on("simple_spell_fatigue")
        tired = None if simple else unless_zero("Fatigue", -self.caster_fatigue)
        terms = (tired, *self.hindrances, unless_zero("modifier", self.move[MODIFIER]))
        known = self.known

        def check(part: str, td: int, skill: int, dice: int) -> Check:
            task = task_check(f"{part} of {known.spell.name}", td, Term("skill", skill), *terms)
            return with_experience_dice(task, dice)

        return (
            check("source", self.source_td, known.source, self.move[SOURCE_DICE]),
            check("conductor", self.conductor_td, known.conductor, self.move[CONDUCTOR_DICE]),
        )

    def refusal(self) -> str:
        known = self.known
        if self.ruleset.on("simple_spell_fatigue") and self.caster_fatigue >= known.source:
            return f"Fatigue has to be under the source skill of {known.source}."
        for skills, td in ((known.sources, self.source_td), (known.conductors, self.conductor_td)):
            for skill in skills:
                if fault := magic.beyond_limits(skill, td):
                    return f"{fault}."
        return ""

    def chance(self) -> float:
        source, conductor = self.checks()
        return chance_of(source) * chance_of(conductor)

    def outlooks(self) -> list[Outlook]:
        rounds = plural(self.rounds, "round")
        return [
            Outlook.chance("Goes off", self.chance(), "; then ".join(map(str, self.checks()))),
            Outlook("Takes", f"{self.seconds} s ({rounds}) and {self.fatigue} Fatigue"),
        ]

    def resolve(
        self, who: Roller, roll: Callable[[Check], Outcome], referee: Referee
    ) -> tuple[bool, int]:
        """Make the checks; whether the spell goes off, and the Fatigue that it causes."""
        source, conductor = self.checks()
        drawn = roll(source).success
        cast = drawn and roll(conductor).success
        fatigue = self.fatigue if cast else -(-self.fatigue // 2)
        referee.note(
            ("{spell} goes off" if cast else "{spell} fails") + ": {who} gains {n} Fatigue",
            Tone.SUCCESS if cast else Tone.FAILURE,
            spell=self.known.spell.name,
            who=who,
            n=fatigue,
        )
        if drawn and not cast:
            referee.note("The power was drawn but not shaped: does it run wild?", Tone.PROMPT)
        elif not drawn and self.ruleset.on("source_backlash"):
            referee.note(
                "The source lashes back: how much damage does {who} take?", Tone.PROMPT, who=who
            )
        return cast, fatigue
