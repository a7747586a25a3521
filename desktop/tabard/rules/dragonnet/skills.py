"""Skills: their totals, competency and costs (section 4)."""

from tabard.rules.dragonnet.body import talent
from tabard.rules.dragonnet.entries import Skill
from tabard.rules.dragonnet.sheet import Character, DragonNetSheet
from tabard.rules.names import fold
from tabard.rules.values import Op, Term, note, unless_zero
from tabard.rules.workings import Workings

_BASIC_PENALTY = 5

# Each title covers five points of skill, from 1 up.
_COMPETENCY = ("Novice", "Apprentice", "Journeyman", "Craftsman", "Adept", "Master", "Grandmaster")


def skill_terms(skill: Skill, work: Workings) -> list[Term | None]:
    """Talent plus Training or, for the untrained, less the penalty."""
    if skill.training:
        return [talent(work, skill.talent), Term("Training", skill.training, caveats=skill.caveats)]
    listed = work.ruleset.on("listed_penalties") or not skill.listed_penalty
    penalty = skill.listed_penalty if listed else _BASIC_PENALTY
    return [talent(work, skill.talent), unless_zero("Untrained Penalty", -penalty)]


def work_out_skills(sheet: DragonNetSheet, work: Workings) -> None:
    seen: set[str] = set()
    for skill in sheet.skills:
        if fold(skill.name) in seen:
            work.problem(f"{skill.name} is listed twice.", "skills", skill.id)
        seen.add(fold(skill.name))
        if skill.trained_only and not skill.training:
            work.text("skill", "Skill", "none", [note("Impossible without Training")], "4.3", skill)
        else:
            work.number("skill", "Skill", skill_terms(skill, work), "4.1", skill)
        _work_out_competency(skill, work)
        if isinstance(sheet, Character):
            _work_out_costs(skill, work)


def _work_out_competency(skill: Skill, work: Workings) -> None:
    if not skill.training:
        title, reason = "No Skill", "No Training"
    else:
        total = work.derived.number("skill", skill)
        rank = max(0, min(len(_COMPETENCY) - 1, (total + 4) // 5))
        span = {0: "0 or less", 6: "26 or more"}.get(rank, f"{rank * 5 - 4} to {rank * 5}")
        title, reason = _COMPETENCY[rank], f"Skill {total} is in the band {span}"
    work.text("competency", "Competency", title, [note(reason)], "4.1", skill)


def _work_out_costs(skill: Skill, work: Workings) -> None:
    level, base = skill.training, Term("Base EP cost", skill.cost, Op.TIMES)
    levels = Term(f"Training levels 1 to {level}, added up", level * (level + 1) // 2)
    work.number("cost", "Cost", [levels, base], "3.4", skill)
    work.number("next_cost", "Next level", [Term("Next Training", level + 1), base], "4.4", skill)
