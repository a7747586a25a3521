"""What opens and closes a round: initiative, Fatigue, survival checks (7.4.1.1, 7.4.3 and 7.7)."""

from tabard.rules.dice.notation import parse_dice
from tabard.rules.fights import clock, conditions
from tabard.rules.fights.ground import moving
from tabard.rules.fights.ground.rules import CLOSE, FLEE
from tabard.rules.games.dragonnet.fights import afflictions, harm, marks, situation, wounds
from tabard.rules.games.dragonnet.fights.actions import magic
from tabard.rules.games.dragonnet.fights.parameters import (
    MOVE_FAST,
    SPEED,
)
from tabard.rules.games.dragonnet.fights.state import Fight, Fighter
from tabard.rules.games.dragonnet.play.parameters import WEAPON
from tabard.rules.games.dragonnet.values.attributes import SPEEDS
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

_INITIATIVE_DIE = parse_dice("d10")
_ROUNDS_TO_TIRE = 5
_RUNS = (MOVE_FAST, CLOSE, FLEE)

# Two speeds over sprinting tire in three rounds, and anything faster in one (6.4.2).
_FAST, _ROUNDS_WHEN_FAST = SPEEDS["Sprinting"] + 2, 3


def open_round(fight: Fight, referee: Referee) -> None:
    for fighter in fight.fighters:
        if fighter.state.casting:
            magic.carry_on(fight, fighter, referee)
    if (way := fight.ruleset.options["initiative"]) != "none":
        _roll_initiative(fight, referee, by_group=way == "groups")


def _roll_initiative(fight: Fight, referee: Referee, *, by_group: bool) -> None:
    """The lowest declares first."""
    rolled: dict[str | int, int] = {}
    for fighter in (each for each in fight.fighters if each.able):
        key = fighter.member if by_group else fighter.id
        if key not in rolled:
            perception = situation.talent(fighter, "PER")
            rolled[key] = referee.roll(fighter, "initiative", _INITIATIVE_DIE, perception)
        fighter.state.initiative = rolled[key]
    fight.order.sort(key=lambda each: fight.fighter(each).state.initiative or 0)


def set_order(fight: Fight, referee: Referee) -> None:
    """All act at once, so nothing that is declared may be spoiled by being resolved late.

    Fends come first, since they stop attacks; then what is aimed from afar; and runs last.
    """
    places = {}
    for fighter in fight.fighters:
        for move in fighter.plan:
            if move.action == "fend":
                places[fighter.id] = -2
            elif move.action in _RUNS:
                places.setdefault(fighter.id, 1)
            elif fight.on_ground or fighter.profile.has_missiles:
                weapon = fighter.profile.weapons.get(move[WEAPON])
                if weapon.missile if weapon else fight.on_ground:
                    places[fighter.id] = min(-1, places.get(fighter.id, 0))
    if places:
        fight.order.sort(key=lambda each: places.get(each, 0))


def close_round(fight: Fight, referee: Referee) -> None:
    if fight.state.spells:
        magic.repeat_effects(fight, referee)
    if fight.state.upshots:
        _apply_pending_changes(fight, referee)
    for fighter in fight.fighters:
        if fighter.plan and fighter.can_act:
            _count_effort(fighter, referee)
        if fighter.profile.afflictions and fighter.living:
            afflictions.run_their_course(fight, fighter, 1, referee)
    # What someone does as they fall can injure others, and leave them conditions.
    while injured := [fighter for fighter in fight.fighters if fighter.state.fresh]:
        for fighter in injured:
            harm.settle(fight, fighter, referee)
    if fight.state.upshots:
        _apply_pending_changes(fight, referee)
    for fighter in fight.fighters:
        if fighter.profile.regeneration and fighter.living:
            harm.regenerate(fighter, fight.round - 1, fight.round, referee)
        if fighter.plan and (flight := fighter.planned(FLEE)):
            _get_away(fight, fighter, flight, referee)
        if fighter.imposes and not fighter.able:
            conditions.release(fight, fighter, "its source falls", referee)


def _get_away(fight: Fight, fighter: Fighter, flight: Move, referee: Referee) -> None:
    """Unless this round has left them down or held."""
    if fighter.can_act and not situation.refusal_to_move(fighter):
        moving.flee(fight, fighter, flight, referee)


def time_passes(fight: Fight, fighter: Fighter, rounds: int, referee: Referee) -> None:
    """Outside the rounds of a fight."""
    wounds.age(fighter.state, rounds)
    if clock.completed(fight, fighter, rounds, "day"):
        fighter.state.treatments = 0
    for lasting in fight.state.spells:
        if lasting.caster == fighter.id:
            lasting.until -= rounds
    afflictions.run_their_course(fight, fighter, rounds, referee)
    if fighter.living:
        harm.regenerate(fighter, fighter.time_passed, fighter.time_passed + rounds, referee)


def _apply_pending_changes(fight: Fight, referee: Referee) -> None:
    changes, fight.state.upshots = fight.state.upshots, []
    for change in changes:
        if (fighter := fight.find(change.fighter)) is None:
            continue
        if change.gains:
            conditions.afflict(fight, fighter, change.gains, None, referee)
        elif change.drops:
            fighter.state.lost.append(change.drops)
        else:
            for condition in tuple(fighter.conditions):
                if condition.name == change.ends and change.source in (None, condition.source):
                    conditions.end(fight, fighter, condition, referee)


def _count_effort(fighter: Fighter, referee: Referee) -> None:
    state, profile, rounds = fighter.state, fighter.profile, _ROUNDS_TO_TIRE
    for move in fighter.plan:
        if move.action == MOVE_FAST and (speed := move[SPEED]) >= _FAST:
            rounds = min(rounds, _ROUNDS_WHEN_FAST if speed == _FAST else 1)
        if profile.marks:
            marks.for_declaration(fighter, move)
    state.effort += 1
    if state.effort >= rounds:
        state.effort = 0
        state.fatigue += profile.fatigue_step
        if profile.rules.fatigue_hinders or profile.rules.fatigue_hinders_tasks or profile.spells:
            referee.note("{who} tires: Fatigue {fatigue}", who=fighter, fatigue=state.fatigue)
