"""Task resolution (section 5)."""

from collections.abc import Sequence

from tabard.rules.checks import Check, Outlook
from tabard.rules.dice import parse_dice
from tabard.rules.dragonnet.sheet import DragonNetSheet
from tabard.rules.fields import Choice, Field, integer, one_of
from tabard.rules.moves import Move
from tabard.rules.referee import Referee
from tabard.rules.sheet_actions import SheetAction, Subject
from tabard.rules.values import Term

TASK_DICE = parse_dice("d10!-d10!")

NO_ROLL_MARGIN = 10
"""A skill this far over the TD needs no roll."""


class RollTask(SheetAction[DragonNetSheet]):
    key = "task"
    label = "Roll a task"

    def offered(self, subject: Subject[DragonNetSheet]) -> bool:
        return bool(_usable(subject))

    def fields(self, subject: Subject[DragonNetSheet], move: Move) -> Sequence[Field]:
        return (one_of("skill", "Skill", _usable(subject)), integer("td", "Task Difficulty"))

    def outlook(self, subject: Subject[DragonNetSheet], move: Move) -> Sequence[Outlook]:
        check = _check(subject, move)
        if _is_automatic(check):
            return [Outlook.chance("Success", 1, "No roll is needed")]
        return [Outlook.of("Success", check)]

    def perform(
        self, subject: Subject[DragonNetSheet], move: Move, referee: Referee
    ) -> DragonNetSheet:
        check = _check(subject, move)
        if _is_automatic(check):
            referee.note("{who}, {task}: success without a roll", who=subject, task=check.purpose)
        else:
            referee.check(subject, check)
        return subject.sheet


def _usable(subject: Subject[DragonNetSheet]) -> list[Choice]:
    skills = subject.sheet.skills
    return [
        Choice(skill.id, skill.name) for skill in skills if skill.training or not skill.trained_only
    ]


def _check(subject: Subject[DragonNetSheet], move: Move) -> Check:
    skill = subject.derived.value("skill", move.text("skill"))
    return Check(skill.subject_name, TASK_DICE, (Term("skill", skill.value),), move.integer("td"))


def _is_automatic(check: Check) -> bool:
    td = check.target or 0
    return td <= -NO_ROLL_MARGIN or check.total(0) >= td + NO_ROLL_MARGIN
