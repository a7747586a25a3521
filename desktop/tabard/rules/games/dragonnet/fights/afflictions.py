"""Poisons and diseases on the clock: the two rolls, and the days of recovery (section 9.3.1)."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import get_args

from tabard.rules.dice.notation import parse_dice
from tabard.rules.documents.conditions import ConditionEntry
from tabard.rules.documents.models import Modifier
from tabard.rules.documents.paths import Path
from tabard.rules.fights.powers.effects import after_harm
from tabard.rules.fights.state import Condition
from tabard.rules.games.dragonnet.dice import task_check
from tabard.rules.games.dragonnet.documents.entries import (
    STAGES_WITH_A_ROLL,
    TALENTS,
    Affliction,
    Stage,
)
from tabard.rules.games.dragonnet.documents.sheets import DragonNetSheet
from tabard.rules.games.dragonnet.fights import harm, situation
from tabard.rules.games.dragonnet.fights.state import Course, Fight, Fighter, FighterState
from tabard.rules.games.dragonnet.play.health import BODY_BASE
from tabard.rules.games.dragonnet.values.afflictions import RECOVERY_TALENTS
from tabard.rules.games.dragonnet.values.vocabulary import CLOCK
from tabard.rules.play.checks import Check
from tabard.rules.play.events import Tone
from tabard.rules.play.referee import Referee
from tabard.rules.values.terms import Term

# By the stage and whether the roll was made: the next stage, and how the log says it.
_NEXT: dict[tuple[Stage, bool], tuple[Stage, str]] = {
    ("exposed", True): ("over", "{who} shrugs off {it}"),
    ("exposed", False): ("partial", "{who} suffers partly from {it}"),
    ("partial", True): ("resisted", "{it} goes no further in {who}"),
    ("partial", False): ("full", "{who} suffers fully from {it}"),
}
_RESISTANCE_BONUS = 5


def course_of(fighter: Fighter, it: Affliction) -> Course:
    """To be read; `changing` gives one to change."""
    return fighter.state.afflictions.get(it.id) or Course(it.stage, it.treated, it.days, it.rounds)


def changing(fighter: Fighter, it: Affliction) -> Course:
    return fighter.state.afflictions.setdefault(it.id, course_of(fighter, it))


def carried_over(state: FighterState) -> dict[Path, int]:
    """A choice, such as the stage, is given by its place among the choices."""
    return {
        ("afflictions", key, name): get_args(Stage).index(value) if name == "stage" else value
        for key, course in state.afflictions.items()
        for name, value in asdict(course).items()
    }


def changes_since(sheet: DragonNetSheet, state: FighterState) -> Iterator[Condition]:
    """For each affliction whose stage is no longer the sheet's, the difference in its effects."""
    for before in sheet.afflictions:
        course = state.afflictions.get(before.id)
        if course is None or course.stage == before.stage:
            continue
        now = before.model_copy(update={"stage": course.stage})
        modifiers = [
            Modifier(target=f"talent:{name}", amount=change)
            for name in TALENTS
            if (change := now.change_in(name) - before.change_in(name))
        ]
        if now.active and not before.active:
            modifiers += before.modifiers
        elif before.active and not now.active:
            modifiers += (it.model_copy(update={"amount": -it.amount}) for it in before.modifiers)
        entry = ConditionEntry(name=now.name, stacking="adds up", modifiers=tuple(modifiers))
        yield Condition(now.name, entry=entry)


def rounds_to_wait(fighter: Fighter, it: Affliction) -> int:
    """Until its next roll."""
    return CLOCK.rounds(it.onset_minutes, "minute") - course_of(fighter, it).rounds


def _virulence(fighter: Fighter, it: Affliction) -> int:
    removed_since = course_of(fighter, it).treated - it.treated
    return max(0, fighter.profile.derived.number("virulence", it) - removed_since)


def next_check(fight: Fight, fighter: Fighter, it: Affliction) -> Check:
    talent = partial(situation.talent, fighter)
    base = None if fight.ruleset.on("literal_body") else Term("base", BODY_BASE)
    td = _virulence(fighter, it)
    if course_of(fighter, it).stage == "exposed":
        return task_check("Afflicted roll", td, base, talent("BOD"), talent("WIL"))
    bonus = Term("bonus", _RESISTANCE_BONUS)
    return task_check("Resistance roll", td, base, talent("BOD"), talent("FIT"), bonus)


def roll_against(fight: Fight, fighter: Fighter, it: Affliction, referee: Referee) -> None:
    passed = situation.react(fighter, next_check(fight, fighter, it), referee).success
    course = changing(fighter, it)
    course.stage, template = _NEXT[course.stage, passed]
    course.rounds = 0
    fight.setup.fit(fighter)
    referee.note(template, Tone.PLAIN if passed else Tone.HARM, who=fighter, it=it.name)
    dice = it.partial_injury if course.stage == "partial" else it.full_injury
    if dice and not passed:
        damage = max(0, referee.roll(fighter, it.name, parse_dice(dice)))
        harm.injure(fighter, damage)
        template = "{who} takes {damage}: INJURY {injury}"
        referee.note(template, Tone.HARM, who=fighter, damage=damage, injury=fighter.state.injury)
        harm.settle_at_rest(fight, fighter, referee)
        after_harm(fight, fighter, damage, frozenset(), referee)


def run_their_course(fight: Fight, fighter: Fighter, rounds: int, referee: Referee) -> None:
    for it in fighter.profile.afflictions:
        course, left = changing(fighter, it), rounds
        while course.stage in STAGES_WITH_A_ROLL and fighter.living:
            wait = max(0, rounds_to_wait(fighter, it))
            if wait > left:
                break
            left -= wait
            roll_against(fight, fighter, it, referee)
        if fighter.living and course.stage != "over":
            course.rounds += left
            if course.stage in RECOVERY_TALENTS:
                _recover(fight, fighter, it, referee)


def _recover(fight: Fight, fighter: Fighter, it: Affliction, referee: Referee) -> None:
    course = changing(fighter, it)
    days, course.rounds = divmod(course.rounds, CLOCK.rounds(1, "day"))
    course.days += days
    helping = sum(fighter.profile.talents[name] for name in RECOVERY_TALENTS[course.stage])
    if course.days >= _virulence(fighter, it) - helping:
        course.stage = "over"
        fight.setup.fit(fighter)
        referee.note("{who} recovers from {it}", Tone.SUCCESS, who=fighter, it=it.name)
