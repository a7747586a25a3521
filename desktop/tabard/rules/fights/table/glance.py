"""What the GM is shown about a fighter beside the fight, in any game."""

from collections.abc import Iterator
from typing import NamedTuple

from tabard.rules.fights import conditions, plans
from tabard.rules.fights.actions import WEAPON
from tabard.rules.fights.ground import questions
from tabard.rules.fights.powers import uses
from tabard.rules.fights.powers.actions import POWER
from tabard.rules.fights.state import AnyFight, AnyFighter, Condition, Status
from tabard.rules.fights.table.deeds import look_at
from tabard.rules.play.moves import Move


class Item(NamedTuple):
    """A line of the stat block."""

    name: str
    status: str = ""
    detail: str = ""


class Card(NamedTuple):
    """What the fight adds to a fighter's stat block."""

    state: str
    conditions: tuple[Item, ...]
    powers: tuple[Item, ...]
    readies: dict[str, Move]
    """By the name of an attack or a power, the move that uses it now."""

    notes: str
    figures: dict[str, str]
    """By an attack's name, for those that the sheet has no row for."""


def card_of(fight: AnyFight, fighter: AnyFighter) -> Card:
    combat = fight.combat
    status = "" if fighter.able else fighter.status.value
    state = (combat.health(fighter).text, status, *combat.remarks(fight, fighter))
    held = (
        Item(it.name, _time_left(fight, it), it.entry.summary if it.entry else "")
        for it in fighter.conditions
    )
    powers = (
        Item(it.name, uses.status(fighter, it), it.sentence)
        for it in fighter.capabilities.powers.values()
        if it.limit != 0
    )
    notes = fight.setup.members[fighter.member].sheet.notes
    readies: dict[str, Move] = {}
    for name, move in _readies(fight, fighter):
        readies.setdefault(name, move)
    armed = ((name, it.args.get(WEAPON.key)) for name, it in readies.items())
    figures = {name: combat.weapon_text(fighter, weapon) for name, weapon in armed if weapon}
    summary = " · ".join(filter(None, state))
    return Card(summary, tuple(held), tuple(powers), readies, notes, figures)


def _readies(fight: AnyFight, fighter: AnyFighter) -> Iterator[tuple[str, Move]]:
    for action in plans.offered(fight, fighter):
        blank = Move(action.key)
        for field in action.fields(fight, fighter, blank):
            if field.key == POWER.key or (field.key == WEAPON.key and action.hostile):
                powers = fighter.capabilities.powers if field.key == POWER.key else {}
                for each in field.choices:
                    name = powers[each.value].name if each.value in powers else each.label
                    yield name, blank.having(field, each.value)


def _time_left(fight: AnyFight, condition: Condition) -> str:
    left = conditions.time_left(fight, condition)
    return f"{left} left" if left else ""


def chips(fight: AnyFight, fighter: AnyFighter) -> tuple[str, ...]:
    """Each condition, with its time left."""
    if fighter.status is Status.DEAD:
        return ()
    named = ((it.name, conditions.time_left(fight, it)) for it in fighter.conditions)
    return tuple(" · ".join(filter(None, parts)) for parts in named)


def due(fight: AnyFight, fighter: AnyFighter) -> Iterator[str]:
    """What is about to happen to them by itself."""
    if not fighter.living or fight.at_rest:
        return
    for condition in conditions.ticking(fighter):
        yield f"{condition.name}: {condition.entry.summary if condition.entry else ''}"
    for condition in fighter.conditions:
        left = conditions.rounds_left(fight, condition)
        if left is not None and left <= 1:
            yield conditions.describe(fight, condition)


def as_a_target(fight: AnyFight, fighter: AnyFighter, other: AnyFighter) -> str:
    """Their health, conditions and distance, for a list of targets."""
    apart = fight.distance(fighter, other, 0)
    parts = (
        "ally" if other.side == fighter.side and other.id != fighter.id else "",
        fight.combat.health(other).text,
        *dict.fromkeys(it.name for it in other.conditions if other.living),
        questions.length_text(fight, apart) if apart else "",
    )
    return " · ".join(filter(None, parts))


class Change(NamedTuple):
    """How the latest step has changed a fighter."""

    damage: int = 0
    status: bool = False
    conditions: frozenset[str] = frozenset()
    """The names of the new ones."""


def change_of(fight: AnyFight, fighter: AnyFighter, earlier: AnyFight | None) -> Change:
    old = earlier.find(fighter.id) if earlier else None
    if earlier is None or old is None or old is fighter:
        return Change()
    before, after = look_at(earlier, old), look_at(fight, fighter)
    gained = frozenset(after.conditions) - frozenset(before.conditions)
    return Change(after.damage - before.damage, after.status is not before.status, gained)
