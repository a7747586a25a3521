"""Missiles: range, rate of fire, catching and evading (7.3.1.1, 7.3.2 and 7.4.2.2)."""

import math

from tabard.rules.fights.ground import questions
from tabard.rules.fights.ground.rules import Band, Reach
from tabard.rules.games.dragonnet.dice import task_check
from tabard.rules.games.dragonnet.fights.parameters import (
    INTO_MELEE,
)
from tabard.rules.games.dragonnet.fights.situation import boosted, combat_modifiers
from tabard.rules.games.dragonnet.fights.state import Fight, Fighter
from tabard.rules.games.dragonnet.play.profile import Missile, Weapon
from tabard.rules.play.checks import Check
from tabard.rules.play.moves import Move
from tabard.rules.values.terms import Term

_AVOIDING = ("catch", "evade")

NEAR = 10
"""The metres that a shot is taken to cover while the distance is unknown."""


def reach_of(shooter: Fighter, missile: Missile) -> Reach:
    most = math.inf if missile.maximum is None else missile.maximum
    bands = [Band(f"TD {td}", end) for end, td in shooter.profile.rules.ranges if end < most]
    if missile.effective < most and all(band.up_to != missile.effective for band in bands):
        bands.append(Band("Effective", missile.effective))
    return Reach.shot(*sorted(bands, key=lambda band: band.up_to), Band("Maximum", most))


def goes_into_melee(fight: Fight, shooter: Fighter, target: Fighter) -> bool:
    return bool(questions.in_the_way_of_a_shot(fight, shooter, target))


def range_td(shooter: Fighter, missile: Missile, metres: float) -> tuple[int, list[Term]]:
    """The TD of the distance's band, and what the weapon's range adds to it."""
    ranges = shooter.profile.rules.ranges
    td = next((td for end, td in ranges if metres <= end), ranges[-1][1])
    beyond = int(max(0, metres - missile.effective) // missile.metres_a_point)
    return td, [Term("beyond effective range", beyond)] if beyond else []


def why_not_ready(fight: Fight, shooter: Fighter, weapon: Weapon) -> str:
    if (ready := shooter.state.ready_in.get(weapon.id, 0)) > fight.round:
        return f"{weapon.name} is not ready again until round {ready}."
    return ""


def record_shot(
    fight: Fight, shooter: Fighter, target: Fighter, weapon: Weapon, move: Move
) -> None:
    """Note the time to reload, and that a thrown weapon is gone."""
    assert weapon.missile is not None
    careful = weapon.missile.thrown and goes_into_melee(fight, shooter, target)
    rounds = weapon.missile.rounds_per_shot * (2 if move.get(INTO_MELEE, careful) else 1)
    shooter.state.ready_in[weapon.id] = fight.round + rounds
    if weapon.missile.thrown:
        shooter.state.lost.append(weapon.item)


def avoiding(fighter: Fighter, move: Move, kind: str) -> Check:
    """The check to catch or to evade a missile of one kind."""
    use, profile = move.action, fighter.profile
    td = profile.rules.missiles[kind][_AVOIDING.index(use)]
    check = task_check(
        f"{use} the {kind}", td, profile.used_for[use].term, *combat_modifiers(fighter)
    )
    return boosted(fighter, check, move)


def declared_checks(target: Fighter, missile: Missile) -> list[Check]:
    """The target's attempts to catch and to evade, so far as they have declared them."""
    if not target.can_act:
        return []
    return [
        avoiding(target, move, missile.kind) for move in target.plan if move.action in _AVOIDING
    ]
