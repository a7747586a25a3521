"""The move that is put before the GM for the chosen fighters, and taking it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tabard.rules.fights import plans, rounds
from tabard.rules.fights.actions import WEAPON, Timing
from tabard.rules.fights.autoplay.player import moves_for
from tabard.rules.fights.ground import questions
from tabard.rules.fights.ground.tactics import closing_instead
from tabard.rules.fights.plans import AnyAction
from tabard.rules.fights.powers.actions import POWER
from tabard.rules.fights.state import TARGET, AnyFight, AnyFighter, Phase
from tabard.rules.fights.targeting import is_a_threat
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee, TableReferee

_OF_A_TURN = (Timing.DECLARED, Timing.ON_TURN)


class Wish(NamedTuple):
    """What the GM has set in the action panel. All else follows from the fight."""

    move: Move = Move("")
    place: int | None = None
    """Of the planned move that they have picked to change."""

    another: bool = False
    """Add the move beside a planned one of its kind, and not in its place."""

    spread: bool = True
    """Several fighters each take a target of their own."""


class Proposal(NamedTuple):
    fighters: tuple[int, ...]
    wish: Wish
    action: AnyAction
    move: Move
    fighter: AnyFighter
    """The first of them, without the planned move that this one corrects."""

    replaces: int | None
    """The place in the plan of the move that it would replace."""

    could_be_another: bool
    is_next_step: bool
    """Whether it is, unchanged, the planned move that the fight makes next."""

    refusal: str
    closing: Move | None
    """What they can do instead, if they are too far off."""

    @property
    def can_be_taken(self) -> bool:
        return self.is_next_step or not self.refusal or self.closing is not None


def propose(fight: AnyFight, fighters: Sequence[AnyFighter], wish: Wish) -> Proposal | None:
    """The wished move, or else the planned one, or Tabard's, or the first that is of any use."""
    actions = {action.key: action for action in plans.offered(fight, fighters[0])}
    if wish.move.action in actions:
        return _proposal(fight, fighters, actions[wish.move.action], wish)
    fighter, wish = fighters[0], Wish(spread=wish.spread)
    index = plans.next_move(fight, fighter) if len(fighters) == 1 else None
    if index is not None and (planned := actions.get(fighter.plan[index].action)):
        own = _proposal(fight, fighters, planned, wish._replace(place=index))
        if not _is_worth_changing(fight, own):
            return own
        rivals = {key: it for key, it in actions.items() if it.exclusive == planned.exclusive}
        others = _usual_proposals(fight, fighters, rivals, wish)
        return next(
            (
                it
                for it in others
                if it.action.hostile and not it.refusal and POWER.key not in it.move.args
            ),
            own,
        )
    if len(fighters) == 1 and _is_yet_to_choose(fight, fighter):
        moves = _tabards_moves(fight, fighter)
        if not moves and fight.phase is Phase.DECLARING and can_wait(fight, fighter):
            return None
        if moves and (advised := _advised(fight, fighter, moves, actions)):
            return advised
    usual = _usual_proposals(fight, fighters, actions, wish)
    return next((each for each in usual if each.can_be_taken), None)


def _is_yet_to_choose(fight: AnyFight, fighter: AnyFighter) -> bool:
    if fight.at_rest or fighter.done < len(fighter.plan) or not plans.can_plan(fight, fighter):
        return False
    return fight.uses_options(fighter) and bool(fight.foes(fighter))


def can_wait(fight: AnyFight, fighter: AnyFighter) -> bool:
    """Whether they are asked to declare only in case of a spell, and keep their turn without."""
    return _attack(fight).timing is Timing.ON_TURN and fight.combat.must_declare(fight, fighter)


def _attack(fight: AnyFight) -> AnyAction:
    return next(action for action in fight.combat.actions if action.hostile)


def _tabards_moves(fight: AnyFight, fighter: AnyFighter) -> list[Move]:
    trial, referee = fight.copy(), TableReferee(fight.seed, fight.position, automatic=True)
    return moves_for(trial, trial.fighter(fighter.id), referee, {})


def _advised(
    fight: AnyFight, fighter: AnyFighter, moves: list[Move], actions: dict[str, AnyAction]
) -> Proposal | None:
    """The chief of Tabard's moves. Options, such as spending Karma, are the player's to name."""
    hostile = (it for it in moves if fight.combat.action[it.action].hostile)
    move = next(hostile, moves[-1])
    action = actions.get(move.action)
    if action is None or (fighter.done and action is not _attack(fight)):
        return None
    args = {key: value for key, value in move.args.items() if value is not True}
    if action is _attack(fight):
        args = {key: args[key] for key in (WEAPON.key, TARGET.key) if key in args}
        args |= {} if fighter.done else _as_last_round(fight, fighter, action)
    advised = _proposal(fight, [fighter], action, Wish(Move("", args)))
    return advised if advised.can_be_taken else None


def _is_worth_changing(fight: AnyFight, planned: Proposal) -> bool:
    """Whether it is about to lapse, and another move could take its place. A spell stays."""
    is_free = planned.action.exclusive and not planned.action.binding
    return bool(is_free) and POWER.key not in planned.move.args and _lapses(fight, planned)


def _lapses(fight: AnyFight, proposal: Proposal) -> bool:
    is_due = proposal.is_next_step and not proposal.closing
    return is_due and plans.lapses(fight, fight.fighter(proposal.fighter.id))


def _usual_proposals(
    fight: AnyFight, fighters: Sequence[AnyFighter], actions: dict[str, AnyAction], wish: Wish
) -> Iterator[Proposal]:
    for action in _usual(fight, fighters[0], actions):
        for move in _with_each_weapon(fight, fighters[0], action):
            yield _proposal(fight, fighters, action, wish._replace(move=move))


def _with_each_weapon(fight: AnyFight, fighter: AnyFighter, action: AnyAction) -> Iterator[Move]:
    """The usual one first; but an archer who is caught in melee draws a blade."""
    yield Move("")
    for field in action.fields(fight, fighter, Move(action.key)):
        if field.key == WEAPON.key and action.hostile:
            yield from (Move("").having(field, each.value) for each in field.choices)


def _usual(
    fight: AnyFight, fighter: AnyFighter, actions: dict[str, AnyAction]
) -> Iterator[AnyAction]:
    """Never one of the GM's tools, and after a first move nothing but a further attack."""
    yield from (it for it in actions.values() if it.timing is Timing.OPENING)
    if fight.foes(fighter):
        own = [it for it in actions.values() if it.timing in _OF_A_TURN]
        if fighter.done:
            own = [it for it in own if it.hostile and it in fight.combat.actions]
        yield from own


def _proposal(
    fight: AnyFight, fighters: Sequence[AnyFighter], action: AnyAction, wish: Wish
) -> Proposal:
    """A lone fighter's move starts from what is planned, so that one detail can be changed."""
    fighter, places = fighters[0], []
    if len(fighters) == 1:
        pending = range(fighter.done, len(fighter.plan))
        places = [n for n in pending if fighter.plan[n].action == action.key]
    could_be_another = bool(places) and not action.exclusive
    place, args = None, {}
    if places and not (wish.another and could_be_another):
        place = wish.place if wish.place in places else places[-1]
        args = dict(fighter.plan[place].args)
        if wish.move.get(TARGET, fighter.plan[place][TARGET]) != fighter.plan[place][TARGET]:
            args.pop(questions.DISTANCE.key, None)  # It was the old target's.
    elif len(fighters) == 1 and not fighter.plan:
        args = _as_last_round(fight, fighter, action)
    planner = fighter
    if place is not None and could_be_another:
        planner = fighter.copy()
        del planner.plan[place]
    move = plans.fitted(fight, planner, Move(action.key, args | wish.move.args))
    is_next_step = (
        place is not None
        and fighter is fight.actor
        and place == plans.next_move(fight, fighter)
        and move == plans.fitted(fight, planner, fighter.plan[place])
    )
    if place is not None and is_next_step:
        # Falling due, it is not refused what would only stop it from being declared now.
        refusal = plans.refusal(fight, fighter, fighter.plan[place])
    else:
        refusal = plans.refusal(fight, planner, move)
    closing = closing_instead(fight, planner, move) if refusal else None
    ids = tuple(each.id for each in fighters)
    return Proposal(
        ids, wish, action, move, planner, place, could_be_another, is_next_step, refusal, closing
    )


def _as_last_round(fight: AnyFight, fighter: AnyFighter, action: AnyAction) -> dict[str, object]:
    """The same weapon, and the same foe while they are a threat. Options are chosen afresh."""
    last = next((it for it in fighter.last_plan if it.action == action.key), None)
    if last is None or not action.hostile:
        return {}
    args: dict[str, object] = {WEAPON.key: last[WEAPON]} if WEAPON.key in last.args else {}
    if (foe := fight.target(last)) and is_a_threat(foe) and not fight.on_ground:
        args[TARGET.key] = foe.id
    again = plans.fitted(fight, fighter, Move(action.key, args))
    return {} if plans.refusal(fight, fighter, again) else args


def verb(fight: AnyFight, proposal: Proposal) -> str:
    """What taking it does, for a button."""
    action, fighter = proposal.action, proposal.fighter
    what = plans.describe(fight, fighter, proposal.closing or proposal.move)
    if len(proposal.fighters) > 1:
        what = action.label
    if _lapses(fight, proposal):
        return f"Let it lapse: {what}"
    if proposal.is_next_step or plans.is_immediate(fight, fighter, action):
        return what
    text = "Declare" if action.timing is Timing.DECLARED or fight.combat.declares else "Plan"
    return f"{text}: {what}" if proposal.replaces is None else f"{text} instead: {what}"


def take(fight: AnyFight, proposal: Proposal, referee: Referee) -> None:
    """`fight` is a copy of the one that the proposal was made for."""
    if proposal.is_next_step:
        rounds.advance(fight, referee)
        return
    action = proposal.action
    takers, move = _shared_out(fight, proposal)
    for fighter in takers:
        place = proposal.replaces if proposal.could_be_another else None
        if place is not None:
            del fighter.plan[place]
        own = plans.fitted(fight, fighter, move)
        keeps_its_place = not (action.goes_first or plans.is_immediate(fight, fighter, action))
        rounds.take(fight, fighter, closing_instead(fight, fighter, own) or own, referee)
        if place is not None and keeps_its_place and fighter.done <= place < len(fighter.plan):
            fighter.plan.insert(place, fighter.plan.pop())


def _shared_out(fight: AnyFight, proposal: Proposal) -> tuple[list[AnyFighter], Move]:
    """Those who take the move, and the move to fit to each of them.

    Several share only the wished parameters, and the target unless they spread over the foes.
    The rest, such as the weapon, is left to each one's own default.
    """
    action, move, wish = proposal.action, proposal.move, proposal.wish
    chosen = map(fight.fighter, proposal.fighters)
    takers = [each for each in chosen if action in plans.offered(fight, each)]
    if len(takers) > 1:
        shared = {key: value for key, value in wish.move.args.items() if key != TARGET.key}
        if not (wish.spread and action.hostile) and TARGET.key in move.args:
            shared[TARGET.key] = move.args[TARGET.key]
        move = Move(move.action, shared)
    return takers[:1] if action.for_everyone else takers, move
