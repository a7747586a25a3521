"""What DragonNet's sheet actions share."""

from typing import TypeVar

from tabard.rules import paths
from tabard.rules.dragonnet.derive import work_out
from tabard.rules.dragonnet.entries import Skill, Use
from tabard.rules.dragonnet.sheet import Character, DragonNetSheet
from tabard.rules.dragonnet.skills import Rated, rated, used_for
from tabard.rules.fields import Choice, field_of
from tabard.rules.names import fold
from tabard.rules.sheet_actions import SheetAction, Subject
from tabard.rules.values import Derived, Term, unless_zero
from tabard.rules.workings import Workings

S = TypeVar("S", bound=DragonNetSheet)

Anyone = Subject[DragonNetSheet]
Hero = Subject[Character]

_FROM_LIBRARY = "library:"


class AnyoneAction(SheetAction[DragonNetSheet]):
    """Open to characters and creatures."""


class CharacterAction(SheetAction[Character]):
    def offered(self, subject: Hero) -> bool:
        return subject.sheet.kind == "character" and self.applies(subject)

    def applies(self, subject: Hero) -> bool:
        return True


def heaped(sheet: S, **changes: int) -> S:
    """`sheet` with amounts added to its counts, such as INJURY, within what they can hold."""
    totals = {
        name: max(0, min(getattr(sheet, name) + change, int(field_of(type(sheet), name).maximum)))
        for name, change in changes.items()
    }
    return paths.change(sheet, **totals)


def derived_anew(subject: Subject[S], sheet: S) -> Derived:
    """The values of a sheet that an action has changed, for its next step."""
    work = Workings(sheet, subject.ruleset)
    work_out(sheet, work)
    return work.derived


def burdens(subject: Subject[S]) -> list[Term | None]:
    """What the options add to the TD of a task (6.1, 6.2)."""
    on = subject.ruleset.on
    return [
        unless_zero("Fatigue", subject.sheet.fatigue * on("fatigue_on_checks")),
        unless_zero(
            "Encumbrance", subject.derived.number("encumbrance") * on("encumbrance_on_checks")
        ),
    ]


def skill_used_for(subject: Subject[S], use: Use) -> Rated:
    skill = used_for(use, subject.sheet, subject.ruleset.library)
    return rated(skill, subject.derived, subject.ruleset)


def all_skills(subject: Subject[S]) -> dict[str, Skill]:
    """The sheet's skills by id, then those of the library that it lacks."""
    own = {skill.id: skill for skill in subject.sheet.skills}
    had = {fold(skill.name) for skill in own.values() if not skill.subject}
    others = (it for it in subject.library.entries(Skill) if fold(it.name) not in had)
    return own | {_FROM_LIBRARY + skill.name: skill for skill in others}


def skill_choices(skills: dict[str, Skill], mark: str) -> list[Choice]:
    """`mark` follows the name of each that is not on the sheet."""
    return [Choice(key, it.title if it.id else f"{it.name} ({mark})") for key, it in skills.items()]


def with_skill(sheet: S, skill: Skill, **changes: object) -> tuple[S, Skill]:
    """`sheet` with `skill` changed, and added first if it is not there."""
    changed = paths.change(skill, **changes)
    if skill.id:
        return paths.put(sheet, ("skills", skill.id), changed), changed
    sheet = paths.append(sheet, ("skills",), changed)
    return sheet, sheet.skills[-1]
