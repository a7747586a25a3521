"""What a turn's attacks can still be spent on."""

from math import ceil

from tabard.rules.fights.powers import uses
from tabard.rules.games.edd2.documents.conditions import PINNED
from tabard.rules.games.edd2.documents.powers import Power
from tabard.rules.games.edd2.fights.state import Fight, Fighter, Turn
from tabard.rules.games.edd2.play.profile import Strike
from tabard.rules.games.edd2.values.attributes import RUNNING_MOVES
from tabard.rules.values.capabilities import ReadyPower

FAST_TURNS = 6
"""The turns in a round of Fast Battle."""


def acting_number(fighter: Fighter) -> int:
    """How many act in the fighter's turn: one, or the engaged part of a mass."""
    return max(1, min(fighter.state.engaged, fighter.count)) if fighter.state.massed else 1


def attacks_left(fighter: Fighter) -> int:
    return _left_in(fighter, fighter.state.turn.routine or 0)


def _left_in(fighter: Fighter, routine: int) -> int:
    # The sheet may have lost a routine since the turn began.
    attacks, state = fighter.profile.attacks, fighter.state
    each = attacks[routine] if routine < len(attacks) else 0
    left = each * (acting_number(fighter) if state.massed else 1) - state.turn.spent
    return left if left > 0 else 0


def uses_left(fighter: Fighter, strike: Strike) -> int:
    turn, routine = fighter.state.turn, strike.routine
    own = strike.times * acting_number(fighter) - turn.used.get(strike.id, 0)
    if routine is None or own <= 0:
        return own
    return min(own, _left_in(fighter, routine)) if turn.routine in (None, routine) else 0


def use(fighter: Fighter, strike: Strike, times: int = 1) -> None:
    turn = fighter.state.turn
    turn.used[strike.id] = turn.used.get(strike.id, 0) + times
    if strike.routine is not None:
        turn.routine = strike.routine
        turn.spent += times


def spend(fighter: Fighter, attacks: int = 1) -> None:
    fighter.state.turn.spent += attacks * acting_number(fighter)


def handle(fighter: Fighter) -> None:
    """An item or a sleeper takes one attack."""
    spend(fighter)
    fighter.state.turn.handled += 1


def spend_everything(fighter: Fighter) -> None:
    turn = fighter.state.turn
    turn.spent += attacks_left(fighter)
    turn.routine = turn.routine or 0


def is_free_for_magic(fighter: Fighter) -> bool:
    """Magic takes every attack, but may follow one move or one swap of items."""
    turn = fighter.state.turn
    swapped_once = turn.spent == turn.handled == 1 and not fighter.moved
    return turn.routine is None and (not turn.spent or swapped_once)


def has_acted(fighter: Fighter) -> bool:
    return fighter.state.turn.routine is not None or fighter.state.turn.handled > 0


def paid_for(fighter: Fighter, speed: int) -> float:
    """How far `fighter.moved` can come at no further cost. One move before acting is free."""
    return max(fighter.moved, fighter.state.turn.run_to, 0 if has_acted(fighter) else speed)


def farthest(fighter: Fighter, speed: int, keeping: int) -> float:
    """The most that `fighter.moved` can come to with so many attacks kept."""
    flat_out = RUNNING_MOVES * speed
    # Anyone can run flat out, however few their attacks, if they do nothing else.
    if not keeping and not has_acted(fighter):
        return flat_out
    spare = max(0, attacks_left(fighter) // acting_number(fighter) - keeping)
    return min(flat_out, paid_for(fighter, speed) + spare * speed)


def cost_of_moving(fighter: Fighter, length: float, speed: int) -> int:
    """The attacks that going `length` further takes."""
    unpaid = round(fighter.moved + length - paid_for(fighter, speed), 2)
    return ceil(unpaid / speed) if unpaid > 0 else 0


def can_use_power(fighter: Fighter, ready: ReadyPower) -> bool:
    power = ready.power
    if not isinstance(power, Power) or power.trigger != "action":
        return False
    if uses.refusal(fighter, ready) or (fighter.has(PINNED) and not power.silent):
        return False
    if power.at_will:
        return not fighter.state.turn.willed
    return attacks_left(fighter) > 0 if power.quick else is_free_for_magic(fighter)


def can_cast(fighter: Fighter) -> bool:
    return fighter.profile.has_spells and is_free_for_magic(fighter) and not fighter.has(PINNED)


def spend_on(fighter: Fighter, ready: ReadyPower) -> None:
    """What a spell or a power takes of the turn."""
    power = ready.power
    if isinstance(power, Power) and power.at_will:
        fighter.state.turn.willed = True
    elif isinstance(power, Power) and power.quick:
        handle(fighter)
    else:
        spend_everything(fighter)


def is_used_up(fighter: Fighter) -> bool:
    if (attacks_left(fighter) and not fighter.has(PINNED)) or can_cast(fighter):
        return False
    gazes, powers = fighter.profile.gazes, fighter.capabilities.powers
    if not (gazes or powers):
        return True
    return not any(uses_left(fighter, gaze) for gaze in gazes) and not any(
        can_use_power(fighter, ready) for ready in powers.values()
    )


def go_on_to_next_turn(fight: Fight, fighter: Fighter) -> None:
    """Someone who stands apart from a Fast Battle has its six turns, one after another."""
    number = fighter.state.turn.number
    has_another = fight.state.fast and number < FAST_TURNS
    if has_another and not (attacks_left(fighter) or can_cast(fighter)):
        fighter.state.turn, fighter.moved = Turn(number=number + 1), 0
