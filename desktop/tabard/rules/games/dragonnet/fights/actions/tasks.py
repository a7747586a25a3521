"""Tasks (section 5), and whatever else takes an action in a fight (7.4.2.4)."""

import math
from collections.abc import Sequence

from tabard.rules.documents.fields import Choice, Field, any_of, choices, flag, integer, one_of
from tabard.rules.fights import actions
from tabard.rules.fights.actions import Timing
from tabard.rules.games.dragonnet.dice import (
    attempt,
    chance_of,
    dice_in,
    grade_of,
    grade_outlooks,
    is_automatic,
    outlook_of,
    task_check,
    without_a_roll,
)
from tabard.rules.games.dragonnet.documents.entries import FACTORS, TALENTS, Skill
from tabard.rules.games.dragonnet.fights import marks, situation
from tabard.rules.games.dragonnet.fights.actions.fields import dice_fields
from tabard.rules.games.dragonnet.fights.state import (
    Action,
    Fight,
    Fighter,
    FighterState,
    FightState,
)
from tabard.rules.games.dragonnet.play.parameters import EXPERIENCE_DICE, SKILL, TD
from tabard.rules.games.dragonnet.play.profile import Profile
from tabard.rules.games.dragonnet.play.skills import all_skills, skill_choices
from tabard.rules.games.dragonnet.values.skills import BASIC_PENALTY, is_usable, rated
from tabard.rules.play.checks import Check, Outcome, Outlook
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee, Someone
from tabard.rules.values.terms import Term, unless_zero

_MODIFIER = integer("modifier", "Modifier")
_KIND = one_of("kind", "Kind", choices(("Plain", "Contested", "Composite", "Combined")))
_UNSKILLED = flag("unskilled", "Untrained Penalty", hint="A skill would normally do it")
_WAIVED = flag("waived", "The GM waives the roll", hint="The skill is 5 over the TD")
_OPPONENT = integer("opponent", "Opponent’s skill or Talent")
_FACTORS = any_of("factors", "Relies on")
_TOGETHER_WITH = any_of("with", "Together with")
_HELPERS = integer("helpers", "Helpers", 1, 1, 99)

_WAIVED_AT = 5
_SCALE = "Easy -5, Average 0, Difficult 5, Very Difficult 10, Extremely Difficult 15, Limit 20"


class Task(Action):
    key = "task"
    label = "Roll a task"
    timing = Timing.DECLARED
    help = "A skill or a Talent against a TD"
    repeats = False
    outside_fights = True
    verb = "Roll"

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        skills, derived = _usable(fight, fighter), fighter.profile.derived
        listed = skill_choices(skills, "untrained")
        own = sum(1 for skill in skills.values() if skill.id)
        skill = skills.get(move[SKILL])
        usual_td = skill.usual_td if skill and skill.usual_td else 0
        fields: list[Field] = [
            SKILL.among([*listed[:own], *choices(TALENTS), *listed[own:]]),
            TD.labelled(TD.label, _SCALE).starting_at(usual_td),
            _MODIFIER,
            _KIND,
            *_kind_fields(move, [each for each in listed[:own] if each.value != move[SKILL]]),
        ]
        if skill is None:
            fields.append(_UNSKILLED)
        counted = skill.relies_on if skill else ()
        if factors := [it for it in FACTORS if it not in counted and derived.get("factor", it)]:
            fields.append(_FACTORS.among(choices(factors)))
        fields += dice_fields(fighter, move, EXPERIENCE_DICE)
        if skill and skill.id:
            fields += marks.fields(fight, fighter)
        if _may_be_waived(_checks(fight, fighter, move)[0]):
            fields.append(_WAIVED)
        return fields

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return situation.refusal_to_act(fight, fighter)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        check, *helping = _checks(fight, fighter, move)
        if move[_WAIVED]:
            return [Outlook.chance("Success", 1, "The roll is waived")]
        if helping:
            fails = math.prod(1 - chance_of(each) for each in (check, *helping))
            return [Outlook.chance("Success", 1 - fails, f"Any one against {check.target}")]
        graded = grade_outlooks(check) if fighter.profile.survival.graded else []
        return [outlook_of("Success", check), *graded]

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        check, *helping = _checks(fight, fighter, move)
        outcome = None
        if move[_WAIVED] or is_automatic(check):
            without_a_roll(fighter, check, referee)
        else:
            outcome = _roll(fighter, check, helping, referee)
        for skill_id in (move[SKILL], *move[_TOGETHER_WITH]):
            marks.for_roll(fight, fighter, skill_id, outcome, move, referee)


def _roll(fighter: Fighter, check: Check, helping: list[Check], referee: Referee) -> Outcome:
    outcome = referee.check(fighter, check)
    fighter.state.dice_spent += dice_in(check)
    helped = [
        attempt(Someone(f"Helper {n}", fighter.real_dice), each, referee).success
        for n, each in enumerate(helping, 1)
    ]
    if not outcome.success and not any(helped):
        outcome = situation.with_late_dice(fighter, outcome, referee)
    if helping and (outcome.success or any(helped)):
        referee.note("Together they succeed", Tone.SUCCESS)
    elif helping:
        referee.note("They all fail", Tone.FAILURE)
    elif fighter.profile.survival.graded:
        referee.note("Graded outcome: {grade}", grade=grade_of(outcome).value)
    return outcome


def _kind_fields(move: Move, other_skills: list[Choice]) -> list[Field]:
    match move[_KIND]:
        case "Contested":
            return [_OPPONENT]
        case "Composite":
            return [_TOGETHER_WITH.among(other_skills)]
        case "Combined":
            count = min(int(_HELPERS.maximum), move[_HELPERS])
            return [_HELPERS, *(_helper_skill(n) for n in range(1, count + 1))]
    return []


def _helper_skill(number: int) -> Field[int]:
    return integer(f"helper_{number}", f"Skill of helper {number}")


def _usable(fight: Fight, fighter: Fighter) -> dict[str, Skill]:
    profile = fighter.profile
    skills = all_skills(profile.sheet, fight.setup.whole_library)
    return {key: it for key, it in skills.items() if is_usable(it, profile.derived)}


def _checks(fight: Fight, fighter: Fighter, move: Move) -> list[Check]:
    """The fighter's check, then that of each helper."""
    derived, skills, key = fighter.profile.derived, _usable(fight, fighter), move[SKILL]
    opponent = move[_OPPONENT]
    terms: list[Term | None]
    if key in skills:
        used = [skills[each] for each in (key, *move[_TOGETHER_WITH]) if each in skills]
        first, *others = (rated(skill, derived, fight.ruleset) for skill in used)
        name, terms = first.name, [Term("skill", first.total), *(each.term for each in others)]
        terms += fight.occasional(fighter, "skill", first.id or name)
    else:
        name = key if key in TALENTS else TALENTS[0]
        terms = [derived.value("talent", name).term(), *fight.occasional(fighter, "talent", name)]
        if move[_UNSKILLED]:
            terms.append(Term("Untrained Penalty", -BASIC_PENALTY))
        elif move[_KIND] == "Contested" and fight.ruleset.on("doubled_talents"):
            terms.append(derived.value("talent", name).term("doubled"))
            opponent *= 2
    factors = (derived.get("factor", factor) for factor in move[_FACTORS])
    terms += [factor.term() for factor in factors if factor]
    terms.append(unless_zero("modifier", move[_MODIFIER]))
    td, helpers = move[TD], min(int(_HELPERS.maximum), move.get(_HELPERS, 0))
    shared = [unless_zero("opponent", opponent), unless_zero("helpers", -helpers)]
    # Fatigue and Encumbrance add to a task's TD (6.1, 6.2), and other actions count with them.
    burdens = [it._replace(amount=-it.amount) for it in situation.task_modifiers(fighter)]
    own = task_check(name, td, *terms, harder=[*shared, *burdens])
    return [
        situation.boosted(fighter, own, move),
        *(
            task_check(name, td, Term("skill", move[_helper_skill(n)]), harder=shared)
            for n in range(1, helpers + 1)
        ),
    ]


def _may_be_waived(check: Check) -> bool:
    return not is_automatic(check) and check.bonus >= (check.target or 0) + _WAIVED_AT


class SomethingElse(actions.SomethingElse[Profile, FighterState, FightState]):
    timing = Timing.DECLARED
    help = "Anything that takes an action"
