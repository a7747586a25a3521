"""Counting a power's uses, and when they come back."""

from collections.abc import Iterable

from tabard.rules.dice.notation import parse_dice
from tabard.rules.documents.durations import UNITS
from tabard.rules.documents.paths import Path
from tabard.rules.documents.powers import recharge_chance
from tabard.rules.fights.conditions import roll_rounds
from tabard.rules.fights.state import AnyFight, AnyFighter
from tabard.rules.play.checks import Check
from tabard.rules.play.referee import Referee
from tabard.rules.values.capabilities import ReadyPower

_D6 = parse_dice("d6")


def left(fighter: AnyFighter, ready: ReadyPower) -> int | None:
    """None for a power that is used at will."""
    if ready.limit is None:
        return None
    return max(0, ready.limit - fighter.powers.used.get(ready.id, 0))


def status(fighter: AnyFighter, ready: ReadyPower) -> str:
    """Such as `2 left`; nothing for a power that is ready and used at will."""
    if ready.id in fighter.powers.recharging:
        return "recharging"
    count = left(fighter, ready)
    return "" if count is None else f"{count} left"


def refusal(fighter: AnyFighter, ready: ReadyPower) -> str:
    if left(fighter, ready) == 0:
        return "It is used up."
    return "It has not recharged." if ready.id in fighter.powers.recharging else ""


def spend(fight: AnyFight, fighter: AnyFighter, ready: ReadyPower, referee: Referee) -> None:
    state, power = fighter.powers, ready.power
    if ready.limit is not None:
        state.used[ready.id] = state.used.get(ready.id, 0) + 1
        if power.period in UNITS and ready.id not in state.renews:
            state.renews[ready.id] = fight.round + fight.clock.rounds(1, power.period)
    if ready.recharge:
        wait = roll_rounds(fight, fighter, ready.recharge, f"recharge of {ready.name}", referee)
        state.recharging[ready.id] = fight.round + wait + 1
    elif power.recharge:
        state.recharging[ready.id] = 0


def come_back(fight: AnyFight, fighter: AnyFighter, referee: Referee) -> None:
    """At the start of the fighter's turn: roll recharges, and renew what is due."""
    state = fighter.powers
    for power_id, due in tuple(state.recharging.items()):
        ready = fighter.capabilities.powers.get(power_id)
        chance = recharge_chance(ready.power.recharge) if ready else None
        if ready and chance is not None:
            verdicts = ("ready", "not yet")
            check = Check(f"recharge of {ready.name}", _D6, target=7 - chance, verdicts=verdicts)
            if referee.check(fighter, check).success:
                del state.recharging[power_id]
        elif due <= fight.round:
            del state.recharging[power_id]
    _renew_due(fight, fighter)


def pass_time(fight: AnyFight, fighter: AnyFighter, rounds: int) -> None:
    state = fighter.powers
    state.renews = {power_id: due - rounds for power_id, due in state.renews.items()}
    waits = {power_id: due - rounds for power_id, due in state.recharging.items()}
    state.recharging = {power_id: due for power_id, due in waits.items() if due > fight.round + 1}
    _renew_due(fight, fighter)


def _renew_due(fight: AnyFight, fighter: AnyFighter) -> None:
    state = fighter.powers
    for power_id, due in tuple(state.renews.items()):
        if due <= fight.round:
            del state.renews[power_id]
            state.used.pop(power_id, None)


def renew(fighter: AnyFighter, periods: Iterable[str] = ("day", "rest")) -> None:
    """Give back the uses that a night's rest does, or those of other `periods`."""
    for ready in fighter.capabilities.powers.values():
        if ready.power.period in periods:
            fighter.powers.used.pop(ready.id, None)
            fighter.powers.renews.pop(ready.id, None)


def start(fight: AnyFight, fighter: AnyFighter) -> None:
    """Take the uses spent so far from the sheet."""
    for ready in fighter.capabilities.powers.values():
        power = ready.power
        if power.used and power.period not in ("fight", "item"):
            fighter.powers.used[ready.id] = power.used
        if power.ready_in:
            fighter.powers.renews[ready.id] = fight.round + power.ready_in


def carried_over(fight: AnyFight, fighter: AnyFighter) -> dict[Path, int]:
    """The sheet's numbers for the uses, as the fight leaves them."""
    numbers: dict[Path, int] = {}
    state = fighter.powers
    for ready in fighter.capabilities.powers.values():
        used = state.used.get(ready.id, 0)
        if ready.limit is None or ready.power.period == "fight":
            continue
        if ready.power.period != "item":
            numbers[*ready.path, "used"] = used
            due = state.renews.get(ready.id, 0)
            numbers[*ready.path, "ready_in"] = max(1, due - fight.round) if due else 0
        elif used and "powers" in ready.path[1:]:
            quantity = (*ready.path[:-2], "quantity")
            numbers[quantity] = max(0, numbers.get(quantity, ready.limit) - used)
    return numbers
