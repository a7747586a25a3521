"""Medicine: first aid, and poisons and diseases (4.5.3 and 9.3)."""

from collections.abc import Sequence

from tabard.rules.documents.fields import Field, integer
from tabard.rules.fights.actions import Timing, refusal_if_dead, target_field
from tabard.rules.games.dragonnet.dice import attempt, outlook_of
from tabard.rules.games.dragonnet.documents.entries import STAGES_WITH_A_ROLL, Affliction
from tabard.rules.games.dragonnet.fights import afflictions, harm, situation, wounds
from tabard.rules.games.dragonnet.fights.actions.fields import dice_fields
from tabard.rules.games.dragonnet.fights.state import Action, Fight, Fighter
from tabard.rules.games.dragonnet.play import medicine
from tabard.rules.games.dragonnet.play.parameters import AFFLICTION, EXPERIENCE_DICE
from tabard.rules.play.checks import Check, Outlook, total_of
from tabard.rules.play.moves import Move, by_name
from tabard.rules.play.referee import Referee, Someone
from tabard.rules.values.terms import Term

_POINTS = integer("points", "INJURY to heal", 1, 1, 99, "Off one wound, within a minute of it")
_VIRULENCE = integer("points", "VIRULENCE to remove", 1, 1, 99)
_MEDICINE = integer("medicine", "Healer’s Medicine", hint="At first, the patient’s own")


def _own_medicine(healer: Fighter) -> tuple[Term, ...]:
    return (healer.profile.used_for["medicine"].term, *situation.task_modifiers(healer))


def healer_field(patient: Fighter) -> Field:
    """For a healer whose sheet is not at hand."""
    return _MEDICINE.starting_at(max(-999, min(999, total_of(_own_medicine(patient)))))


def healer_skill(move: Move) -> Term:
    return Term("Medicine", move[_MEDICINE])


def healer_succeeds(patient: Fighter, check: Check, referee: Referee) -> bool:
    return attempt(Someone("The healer", patient.real_dice), check, referee).success


class FirstAid(Action):
    """A sheet is the patient's, and keeps no list of wounds. In a fight, the healer acts."""

    key = "first_aid"
    label = "First aid"
    timing = Timing.DECLARED
    help = "Medicine, within a minute of the wound"
    repeats = False
    outside_fights = True
    verb = "Roll"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fighter.state.injury > 0 or not fight.setup.on_sheet

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        if fight.setup.on_sheet:
            return (_POINTS.between(1, fighter.state.injury), healer_field(fighter))
        patient = target_field(fight, fighter, "Patient", friendly=True)
        return (patient, _POINTS, *dice_fields(fighter, move, EXPERIENCE_DICE))

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if (patient := self._patient(fight, fighter, move)) is None:
            return "There is no patient."
        if fight.setup.on_sheet or not patient.living:
            return refusal_if_dead(patient)
        most = wounds.largest(patient.state, fight.round)
        if fight.setup.between_fights:  # Sheets keep no wounds, so the GM says which is fresh.
            most = patient.state.injury
        if not most:
            return f"{patient.name} has no wound from the last minute."
        if move[_POINTS] > most:
            return f"The largest fresh wound is of {most} points."
        return situation.refusal_to_act(fight, fighter)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        patient = self._patient(fight, fighter, move)
        return (
            [outlook_of("Success", self._check(fight, fighter, patient, move))] if patient else []
        )

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        patient = self._patient(fight, fighter, move)
        assert patient is not None
        check = self._check(fight, fighter, patient, move)
        if fight.setup.on_sheet:
            helps = healer_succeeds(patient, check, referee)
        else:
            helps = situation.roll(fighter, check, referee).success
        if helps:
            wounds.lessen(patient.state, fight.round, move[_POINTS])
            harm.heal(patient, move[_POINTS], referee)
        patient.state.treatments += 1

    def _patient(self, fight: Fight, fighter: Fighter, move: Move) -> Fighter | None:
        return fighter if fight.setup.on_sheet else fight.target(move)

    def _check(self, fight: Fight, healer: Fighter, patient: Fighter, move: Move) -> Check:
        terms = (healer_skill(move),) if fight.setup.on_sheet else _own_medicine(healer)
        check = medicine.first_aid(move[_POINTS], patient.state.treatments, *terms)
        return situation.boosted(healer, check, move)


class _OnAffliction(Action):
    """For an affliction that has a roll still to come."""

    timing = Timing.ANY_TIME
    outside_fights = True
    verb = "Roll"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return bool(self._running(fighter))

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return [AFFLICTION.among(by_name(self._running(fighter).values()))]

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if move[AFFLICTION] not in self._running(fighter):
            return "It has no roll to come."
        return refusal_if_dead(fighter)

    def _running(self, fighter: Fighter) -> dict[str, Affliction]:
        return {
            it.id: it
            for it in fighter.profile.afflictions
            if afflictions.course_of(fighter, it).stage in STAGES_WITH_A_ROLL
        }


class ResistAffliction(_OnAffliction):
    key = "resist"
    label = "Roll against an affliction"
    help = "Now, without waiting for its onset"

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        it = self._running(fighter)[move[AFFLICTION]]
        is_first = afflictions.course_of(fighter, it).stage == "exposed"
        check = afflictions.next_check(fight, fighter, it)
        return (
            outlook_of("No effect" if is_first else "Goes no further", check),
            Outlook("Due in", fight.clock.text(max(0, afflictions.rounds_to_wait(fighter, it)))),
        )

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        afflictions.roll_against(fight, fighter, self._running(fighter)[move[AFFLICTION]], referee)


class TreatAffliction(_OnAffliction):
    key = "treat"
    label = "Treat an affliction"

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (*super().fields(fight, fighter, move), _VIRULENCE, healer_field(fighter))

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        return [outlook_of("Success", self._check(move))]

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        if healer_succeeds(fighter, self._check(move), referee):
            it = self._running(fighter)[move[AFFLICTION]]
            afflictions.changing(fighter, it).treated += move[_VIRULENCE]

    def _check(self, move: Move) -> Check:
        return medicine.treatment(move[_VIRULENCE], healer_skill(move))
