"""Rest and days of healing (6.2.2 and 6.5). Both pass time, and neither wakes anyone."""

from collections.abc import Sequence

from tabard.rules.dice.notation import Dice
from tabard.rules.documents.fields import Choice, Field, flag, integer, one_of
from tabard.rules.fights.actions import Timing, refusal_if_dead
from tabard.rules.fights.clock import pass_time_for
from tabard.rules.fights.powers import uses
from tabard.rules.games.dragonnet.dice import attempt, d6, outlook_of, task_check
from tabard.rules.games.dragonnet.fights import situation
from tabard.rules.games.dragonnet.fights.actions.aid import (
    healer_field,
    healer_skill,
    healer_succeeds,
)
from tabard.rules.games.dragonnet.fights.state import Action, Fight, Fighter
from tabard.rules.games.dragonnet.play import medicine
from tabard.rules.games.dragonnet.play.health import BODY_BASE
from tabard.rules.play.checks import Check, Outlook
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.values.terms import Term

_MINUTES = integer("minutes", "Minutes", 60, 0, 9999)
_ASLEEP = flag("asleep", "Asleep", hint="Eight hours of sleep renew the uses of a day")
_DAYS = integer("days", "Days", 1, 1, 365)
_WEEK_ENDS = flag("week_ends", "This completes a week", hint="For the weekly bonus")
_TENDED = flag("tended", "With a healer")
_ACTIVITY = one_of(
    "activity",
    "Activity",
    (
        Choice("Low", "Low, as bed rest"),
        Choice("Moderate", "Moderate, as travelling"),
        Choice("High", "High, as fighting"),
    ),
)

_REST_MINUTES, _NIGHT_MINUTES = 60, 8 * 60
"""What it takes to renew the uses that come back with a rest, and those of a day."""


def _recovered_in(minutes: int, *, asleep: bool) -> int:
    """Sleep gives a point in 8 minutes or two in 15, whichever is more."""
    return max(minutes // 8, minutes // 15 * 2) if asleep else minutes // 15


def _refresh(fighter: Fighter, minutes: int, *, asleep: bool) -> None:
    state = fighter.state
    state.fatigue = max(0, state.fatigue - _recovered_in(minutes, asleep=asleep))
    if asleep and minutes >= _NIGHT_MINUTES:
        state.treatments = 0
        uses.renew(fighter)
    elif minutes >= _REST_MINUTES:
        uses.renew(fighter, ["rest"])


class _Recovery(Action):
    timing = Timing.ANY_TIME
    outside_fights = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fight.at_rest

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return refusal_if_dead(fighter)


class Rest(_Recovery):
    key = "rest"
    label = "Rest"
    help = "Fatigue falls, and time passes"
    verb = "Rest"

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (_MINUTES, _ASLEEP)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        fatigue = fighter.state.fatigue
        after = max(0, fatigue - _recovered_in(move[_MINUTES], asleep=move[_ASLEEP]))
        return [Outlook("Fatigue", f"{fatigue} → {after}")]

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        pass_time_for(fight, fighter, fight.clock.rounds(move[_MINUTES], "minute"), referee)
        if fighter.living:
            _refresh(fighter, move[_MINUTES], asleep=move[_ASLEEP])
            referee.note("{who} rests: Fatigue {n}", who=fighter, n=fighter.state.fatigue)


class Heal(_Recovery):
    key = "heal"
    label = "Heal for some days"
    verb = "Heal"

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        fields = [_DAYS, _ACTIVITY]
        if move[_DAYS] % 7:
            fields.append(_WEEK_ENDS)
        fields.append(_TENDED)
        return [*fields, healer_field(fighter)] if move[_TENDED] else fields

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        gift = fighter.profile.derived.get("regeneration")

        def a_day(*, tended: bool) -> int:
            return _daily(fight, fighter, move, tended=tended) + (int(gift.value) if gift else 0)

        shown = [Outlook("Heals a day", str(a_day(tended=False)))]
        if move[_TENDED]:
            care = medicine.daily_care(healer_skill(move))
            shown.append(outlook_of(f"Heals {a_day(tended=True)} instead", care))
        if _weekly_dice(fight, fighter, move).pools:
            shown.append(outlook_of("Weekly bonus at this INJURY", _weekly(fighter)))
        return shown

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        for day in range(1, move[_DAYS] + 1):
            pass_time_for(fight, fighter, fight.clock.rounds(1, "day"), referee)
            if not fighter.living:
                return
            _refresh(fighter, _NIGHT_MINUTES, asleep=True)
            if fighter.state.injury:
                _heal_for_a_day(fight, fighter, move, day, referee)
        referee.note("{who} is at INJURY {injury}", who=fighter, injury=fighter.state.injury)


def heal_overnight(fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
    """The healing of a day whose time has passed already."""
    if fighter.state.injury:
        _heal_for_a_day(fight, fighter, move, 1, referee)
        referee.note("{who} is at INJURY {injury}", who=fighter, injury=fighter.state.injury)


def _heal_for_a_day(fight: Fight, fighter: Fighter, move: Move, day: int, referee: Referee) -> None:
    state, care = fighter.state, medicine.daily_care(healer_skill(move))
    tended = move[_TENDED] and healer_succeeds(fighter, care, referee)
    state.injury = max(0, state.injury - _daily(fight, fighter, move, tended=tended))
    week_ends = day % 7 == 0 or (day == move[_DAYS] and move[_WEEK_ENDS])
    dice = _weekly_dice(fight, fighter, move)
    is_due = week_ends and state.injury and dice.pools
    if is_due and attempt(fighter, _weekly(fighter), referee).success:
        state.injury = max(0, state.injury - referee.roll(fighter, "weekly bonus", dice))


def _figure(fight: Fight, fighter: Fighter, move: Move, column: str) -> int:
    ruleset = fight.setup.ruleset_of(fighter.profile.sheet)
    return int(ruleset.figure("healing", move[_ACTIVITY], column).number)


def _daily(fight: Fight, fighter: Fighter, move: Move, *, tended: bool) -> int:
    percent = _figure(fight, fighter, move, "With a healer" if tended else "Alone")
    least = _figure(fight, fighter, move, "Least with a healer") if tended else 0
    return max((BODY_BASE + fighter.profile.talents["BOD"]) * percent // 100, least, 0)


def _weekly(fighter: Fighter) -> Check:
    fitness = situation.talent(fighter, "FIT")
    return task_check("weekly Fitness roll", fighter.state.injury, Term("base", 10), fitness)


def _weekly_dice(fight: Fight, fighter: Fighter, move: Move) -> Dice:
    return d6(min(100, _figure(fight, fighter, move, "Weekly d6")))
