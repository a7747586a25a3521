"""The course of a fight: rounds, turns and moves.

Each fighter is put in the queue once a round and taken out once, so whatever happens in
between, nobody is skipped and nobody acts twice. Only an unused turn can be given back.
"""

from collections.abc import Callable, Iterable

from tabard.rules.documents.tags import CANNOT_ACT
from tabard.rules.errors import TabardError
from tabard.rules.fights import plans, roster
from tabard.rules.fights.actions import Timing
from tabard.rules.fights.autoplay import left_out
from tabard.rules.fights.autoplay.player import aimed_afresh
from tabard.rules.fights.autoplay.race import Race
from tabard.rules.fights.conditions import expire
from tabard.rules.fights.ground import approach, placing, tactics
from tabard.rules.fights.powers import triggers
from tabard.rules.fights.state import AnyFight, AnyFighter, Ends, Phase, Status
from tabard.rules.fights.table import deeds
from tabard.rules.fights.targeting import SpreadHeld
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

MOST_ROUNDS = 100
"""How long Tabard plays on by itself before it calls a fight a draw."""

# Python 3.11 is slow to look up an enum's members, and these are asked for at every turn.
_ACTING, _OVER, _WAITING = Phase.ACTING, Phase.OVER, Status.WAITING
_DECLARING, _CLOSING, _ABLE = Phase.DECLARING, Phase.CLOSING, Status.ABLE
_ROUND_START, _ROUND_END, _HEADING = Ends.ROUND_START, Ends.ROUND_END, Tone.HEADING
_LIVING = (Status.ABLE, Status.DOWN)


def begin(fight: AnyFight, referee: Referee) -> None:
    """Go on to round 1, unless the game has something to settle before it."""
    if not fight.combat.has_an_opening:
        _begin_round(fight, referee)


def take(fight: AnyFight, fighter: AnyFighter, move: Move, referee: Referee) -> None:
    """Make `move` or plan it, as its timing says."""
    action = fight.combat.action[move.action]
    if action not in plans.offered(fight, fighter):
        raise TabardError(f"{action.label} is not open to {fighter.name} now.")
    if refusal := plans.refusal(fight, fighter, move):
        raise TabardError(f"{fighter.name}: {refusal}")
    if found := approach.approach_for(fight, fighter, move):
        move = approach.note_distance(fight, fighter, move, found)
    if not plans.is_immediate(fight, fighter, action):
        plans.declare(fight, fighter, move)
    else:
        if action.timing is Timing.ON_TURN and not fight.at_rest:
            plans.add_to_plan(fight, fighter, move, first=True)
            fighter.done += 1
        _perform(fight, fighter, move, found, referee)
    settle(fight, referee)


def advance(fight: AnyFight, referee: Referee, *, automatic: bool = False) -> None:
    """One step on. With `automatic`, Tabard plans for whoever has no plan."""
    phase = fight.phase
    if phase is _ACTING:
        if actor := fight.actor:
            _act(fight, actor, plans.next_move(fight, actor), referee, automatic)
        settle(fight, referee)
    elif phase is _DECLARING:
        if automatic:
            plan_the_rest(fight, fight.fighters, referee)
        _begin_acting(fight, referee)
    elif phase is _CLOSING:
        _end_round(fight, referee)
    else:
        _begin_round(fight, referee)


def plan_the_rest(fight: AnyFight, fighters: Iterable[AnyFighter], referee: Referee) -> None:
    races: dict[str, Race] = {}
    with SpreadHeld(fight):
        for fighter in fighters:
            if not fighter.plan:
                plans.plan_for(fight, fighter, referee, races)


def play_while(fight: AnyFight, referee: Referee, going: Callable[[], bool]) -> None:
    """Let Tabard take one step, and more while `going` holds and the fight is not over."""
    advance(fight, referee, automatic=True)
    while fight.phase is not _OVER and going():
        advance(fight, referee, automatic=True)


def play_side(fight: AnyFight, referee: Referee) -> None:
    """Play the actor's turn, and those of their side that follow it."""
    side, number = fight.actor and fight.actor.side, fight.round
    play_while(
        fight,
        referee,
        lambda: fight.round == number and fight.actor is not None and fight.actor.side == side,
    )


def play_round(fight: AnyFight, referee: Referee, *, repeating: bool = False) -> None:
    """Play to the end of the round. With `repeating`, no plan means last round's plan."""
    number = fight.round + fight.at_rest
    if fight.round < number:
        advance(fight, referee)
    if fight.round == number and fight.phase is not Phase.OVER:
        if repeating:
            for fighter in fight.fighters:
                plans.repeat(fight, fighter, referee)
        play_while(fight, referee, lambda: fight.round == number)


def play_out(fight: AnyFight, referee: Referee) -> None:
    """Play until one side is left, or for `MOST_ROUNDS`."""
    last = max(1, fight.round) + MOST_ROUNDS - 1
    advance(fight, referee, automatic=True)
    while fight.phase is not _OVER and fight.round <= last:
        if fight.phase is _ACTING and fight.acting:
            _play_turns(fight, referee)
        else:
            advance(fight, referee, automatic=True)


def _play_turns(fight: AnyFight, referee: Referee) -> None:
    """The actor's turn, and the others that are left in this round."""
    number, index = fight.round, plans.next_move(fight, fight.fighter(fight.acting))
    while fight.phase is _ACTING and fight.round == number:
        _act(fight, fight.fighters[fight.acting - 1], index, referee, automatic=True)
        index = settle(fight, referee)


def end_turn(fight: AnyFight, referee: Referee) -> None:
    if actor := fight.actor:
        _end_turn(fight, actor, referee)
        settle(fight, referee)


def reopen_turns(fight: AnyFight, fighters: Iterable[AnyFighter], referee: Referee) -> None:
    """Give back turns in which nothing was done, as when a game's round changes its kind."""
    waiting = set(fight.queue)
    for fighter in fighters:
        fighter.reopened |= fighter.began >= fight.round
        fighter.began = min(fighter.began, fight.round - 1)
        waiting.add(fighter.id)
    fight.queue = [each for each in fight.order if each in waiting]
    if fight.acting in waiting:
        fight.acting = 0
    settle(fight, referee)


def settle(fight: AnyFight, referee: Referee, *, fresh: bool = False) -> int | None:
    """Pass over the turns that hold nothing to do. Call it after any change in mid-round.

    Returns the place of the planned move that it stops at, if it stops at one.
    """
    if fight.phase is _CLOSING and fight.queue:
        fight.phase = _ACTING
    combat = fight.setup.combat
    while fight.phase is _ACTING:
        if fight.acting:
            actor = fight.fighters[fight.acting - 1]
            index = plans.next_move(fight, actor)
            has_more = index is not None or not combat.turn_is_over(fight, actor)
            if has_more and fight.standing(actor) and combat.may_act(fight, actor):
                if index is not None:
                    plans.aim_move(fight, actor, index, referee)
                return index
            if actor.conditions and _loses_the_turn(fight, actor):
                referee.note("{who} cannot act", who=actor)
            _end_turn(fight, actor, referee)
        elif fight.queue:
            _begin_turn(fight, fight.fighters[fight.queue.pop(0) - 1], referee)
        else:
            fight.phase, fight.at_once = _CLOSING, []
            # A round in which nobody had anything to do stops here, or the next would follow.
            if not combat.closing_step(fight) and not fresh:
                _end_round(fight, referee)
                break
    return None


def _begin_round(fight: AnyFight, referee: Referee) -> None:
    fight.round += 1
    fight.phase = _DECLARING
    referee.note("Round {round}", _HEADING, round=fight.round)
    for fighter in fight.fighters:
        fighter.last_plan = fighter.plan or fighter.last_plan
        fighter.plan, fighter.declared = [], False
        fighter.done = fighter.moved = 0
        if fighter.status is _WAITING and fighter.arrives <= fight.round:
            roster.arrive(fight, fighter, referee)
    expire(fight, _ROUND_START, referee)
    triggers.begin_round(fight, referee)
    combat = fight.setup.combat
    combat.begin_round(fight, referee)
    if not combat.declares:
        _begin_acting(fight, referee)


def _begin_acting(fight: AnyFight, referee: Referee) -> None:
    combat = fight.setup.combat
    declares = combat.declares
    for fighter in fight.fighters:
        fighter.declared = declares and fighter.status is not _WAITING
    combat.set_order(fight, referee)
    fight.phase, fight.queue = _ACTING, list(fight.order)
    settle(fight, referee, fresh=True)


def _begin_turn(fight: AnyFight, fighter: AnyFighter, referee: Referee) -> None:
    combat = fight.setup.combat
    fight.acting = fighter.id
    if fighter.id not in fight.at_once and fighter.status is _ABLE:
        others = combat.acting_with(fight, fighter)
        fight.at_once = [*others, fighter.id] if others else []
    # A delayed turn has begun already.
    if fighter.began < fight.round:
        fighter.began = fight.round
        if fight.on_ground and fighter.able:
            placing.step_aside(fight, fighter)
        if fighter.awaited >= fight.round:
            expire(fight, Ends.TURN_START, referee, fighter.id)
        log = referee.kept_log()
        witness = None if log is None else deeds.at_turn_start(fight, fighter, log)
        if fighter.reopened:
            fighter.reopened = False
        elif fighter.status in _LIVING:
            triggers.begin_turn(fight, fighter, referee)
        if fighter.status in _LIVING:
            combat.begin_turn(fight, fighter, referee)
        if witness:
            witness.tell(f"{fighter.name}, as the turn begins", fighter.name)


def _act(
    fight: AnyFight, actor: AnyFighter, index: int | None, referee: Referee, automatic: bool
) -> None:
    """Make the actor's next move, which is at `index` in their plan, or else end their turn."""
    planned_now = index is None and automatic
    if planned_now:
        plans.plan_for(fight, actor, referee, {})
        index = plans.next_move(fight, actor)
    elif actor.capabilities.powers and automatic and index is not None:
        actor.plan[index] = aimed_afresh(fight, actor, actor.plan[index])
    made = index is not None and _make(fight, actor, index, referee, automatic)
    # A tactic whose own move lapses would only offer it again.
    if index is None or (planned_now and not made):
        _end_turn(fight, actor, referee)


def _make(
    fight: AnyFight, fighter: AnyFighter, index: int, referee: Referee, automatic: bool
) -> bool:
    """Make a planned move, or log why it lapses and return False.

    With `automatic`, one that no longer reaches gives way to one that does.
    """
    move = fighter.plan[index]
    action = fight.setup.combat.action[move.action]
    blow = None if fight.on_ground else action.melee_blow(fight, fighter, move)
    if blow and approach.joins_melee(fight, fighter, blow.target):
        fighter.done, log = index + 1, referee.kept_log()
        witness = None if log is None else deeds.Witness(fight, fighter, move, log)
        blow.resolve(referee)
        if witness:
            witness.tell()
        return True
    allowed = action.offered(fight, fighter)
    refusal = action.refusal(fight, fighter, move) if allowed else "It is no longer possible."
    reach, found = None if refusal else action.reach(fight, fighter, move), None
    is_plain_blow = reach and reach.kind == "blow" and not (reach.barred or fight.on_ground)
    target = fight.target(move) if is_plain_blow else None
    if target and approach.joins_melee(fight, fighter, target):
        reach = None
    if reach and (found := approach.approach_with(fight, fighter, move, reach)):
        refusal = found.refusal
        if refusal and automatic and (instead := tactics.made_to_reach(fight, fighter, move)):
            fighter.plan[index] = instead
            return _make(fight, fighter, index, referee, automatic=False)
    fighter.done = index + 1
    if refusal:
        if fight.foes(fighter):  # Once the last has fallen, it goes without saying.
            referee.note("{who}, {action}: {why}", who=fighter, action=action.label, why=refusal)
        if found and found.too_far:
            approach.fall_short(fight, fighter, move, found, referee)
    else:
        _perform(fight, fighter, move, found, referee)
    return not refusal


def _perform(
    fight: AnyFight,
    fighter: AnyFighter,
    move: Move,
    found: approach.Approach | None,
    referee: Referee,
) -> None:
    log = referee.kept_log()
    witness = None if log is None else deeds.Witness(fight, fighter, move, log)
    if found is None or approach.come_up(fight, fighter, move, found, referee):
        fight.setup.combat.action[move.action].perform(fight, fighter, move, referee)
    if witness:
        witness.tell()


def _loses_the_turn(fight: AnyFight, fighter: AnyFighter) -> bool:
    return not fighter.done and fight.standing(fighter) and CANNOT_ACT in fighter.tags


def _end_turn(fight: AnyFight, fighter: AnyFighter, referee: Referee) -> None:
    if fighter.conditions and fighter.living:
        triggers.end_turn(fight, fighter, referee)
    if fighter.awaited >= fight.round:
        expire(fight, Ends.TURN_END, referee, fighter.id)
    fight.acting = 0


def _end_round(fight: AnyFight, referee: Referee) -> None:
    if referee.abilities_used is not None:
        referee.abilities_used.update(left_out.used_this_round(fight))
    log = referee.kept_log()
    step = "" if log is None else fight.combat.closing_step(fight)
    title = step and (fight.combat.phase_label(fight) or step)
    witness = deeds.UpkeepWitness(fight, fight.fighters, log) if log is not None and step else None
    fight.setup.combat.end_round(fight, referee)
    if witness:
        witness.tell(title)
    expire(fight, _ROUND_END, referee)
    left = fight.sides_left()
    if len(left) > 1:
        _begin_round(fight, referee)
        return
    fight.phase = Phase.OVER
    if left:
        referee.note("Victory: {side}", Tone.HEADING, side=fight.setup.sides[left[0]].name)
    else:
        referee.note("Nobody is left to fight", Tone.HEADING)
