"""Going into a Fast Battle, fighting it, and coming back to normal rounds."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tabard.rules.documents.fields import Choice, Field, choice, integer
from tabard.rules.fights import roster, rounds
from tabard.rules.fights.actions import Timing
from tabard.rules.fights.state import Phase
from tabard.rules.games.edd2.documents.options import AROUND_ONE, FRONT, VARIATION
from tabard.rules.games.edd2.fights import fast_battle, fast_riders, turn_budget
from tabard.rules.games.edd2.fights.actions.turn import TurnAction
from tabard.rules.games.edd2.fights.fast_battle import IncomingAttacks, scaled
from tabard.rules.games.edd2.fights.state import (
    Action,
    Engagement,
    Fight,
    Fighter,
    engagement_of,
    health_of,
)
from tabard.rules.play.checks import Outlook
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

PART = choice("part", "Part", "")
NUMBER = integer("number", "How many", 1, 1)

_APART, _WITH = "apart", "with "


def _engagement_fields(fight: Fight) -> list[Field]:
    pairs: Iterable[tuple[Field, object]] = zip(
        (FRONT, AROUND_ONE, VARIATION), engagement_of(fight), strict=True
    )
    return [field.starting_at(setting) for field, setting in pairs]


def _engagement(move: Move) -> Engagement:
    return Engagement(move[FRONT], move[AROUND_ONE], move[VARIATION])


class _ForEveryone(Action):
    timing = Timing.ANY_TIME
    for_everyone = True


class _WithEngagement(_ForEveryone):
    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return _engagement_fields(fight)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        supposed = replace(fight, state=replace(fight.state, terms=_engagement(move)))
        fronts = sorted(
            fast_battle.incoming_attacks(supposed), key=lambda it: not it.target.state.massed
        )
        return [it for front in fronts for it in _outlooks(supposed, front)]


def _outlooks(fight: Fight, front: IncomingAttacks) -> list[Outlook]:
    """What the target stands to lose, and the chance of each effect."""
    target, rolls = front.target, fast_battle.variations(fight, front.target)
    amounts = [front.damage(tenths) for tenths in rolls]
    food = [front.food(tenths) for tenths in rolls]
    if target.state.massed:
        each, carried = target.profile.health_levels, target.state.damage
        lost = [min(target.count, (carried + amount) // each) for amount in amounts]
        shown = [Outlook(f"{target.name} loses", _span(lost))]
    else:
        rolls = {
            n: chance
            for n, chance in rolls.items()
            if front.damage(n) < health_of(target) + front.food(n)
        }
        is_one_of_several = fight.setup.members[target.member].count > 1
        detail = "Any excess goes on to the next of its kind" if is_one_of_several else ""
        shown = [Outlook(f"{target.name} takes", _span(amounts), detail)]
        if len(rolls) < len(amounts):
            shown.append(Outlook.chance(f"{target.name} goes down", 1 - sum(rolls.values())))
    if any(food):
        shown.append(Outlook(f"{target.name} feeds", _span(food)))
    for rider in fast_battle.riders_of(fight, front):
        chance, hits = fast_riders.chance_of_each(fight, target, rider), rider.hits
        if target.state.massed:
            detail = f"For each of {hits:,} hits"
        else:
            detail = ""
            chance = sum(p * (1 - (1 - chance) ** scaled(hits, n)) for n, p in rolls.items())
        shown.append(Outlook.chance(f"{target.name}, {rider.use.ready.name}", chance, detail))
    return shown


def _span(numbers: list[int]) -> str:
    return "–".join(f"{number:,}" for number in sorted({min(numbers), max(numbers)}))


def _change_this_round(fight: Fight, referee: Referee, *, fast: bool) -> None:
    """Start the round over in the other mode, unless someone has acted in it."""
    under_way = fight.phase in (Phase.ACTING, Phase.CLOSING)
    if not under_way or fight.state.fast == fast or any(each.done for each in fight.fighters):
        return
    fight.state.fast = fight.state.clash_due = fast
    for each in fight.fighters:
        each.plan.clear()
    rounds.reopen_turns(fight, fight.fighters, referee)


class FightFastRound(_WithEngagement):
    key = "fast_round"
    label = "Fight a Fast Battle round"
    help = "Six turns of melee for everyone, at once"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fight.state.clash_due and fight.phase is Phase.CLOSING

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        fight.state.terms = _engagement(move)
        rounds.advance(fight, referee)


class StartFastBattle(_WithEngagement):
    key = "fast_battle"
    label = "Switch to Fast Battle"
    help = "If anyone has acted in this round, it is finished first"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return not fight.state.fast_next

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        battle = fight.state
        battle.terms, battle.fast_next = _engagement(move), True
        referee.note("The GM switches to Fast Battle", Tone.RULING)
        _change_this_round(fight, referee, fast=True)


class EndFastBattle(_ForEveryone):
    key = "normal_rounds"
    label = "Switch to normal rounds"
    help = "Every loss stays, and a mass fights on with those who can reach a foe"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fight.state.fast_next

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        fight.state.fast_next = False
        referee.note("The GM switches to normal rounds", Tone.RULING)
        _change_this_round(fight, referee, fast=False)


class ChoosePart(Action):
    key = "part"
    label = "Choose a part in the Fast Battle"
    timing = Timing.ANY_TIME
    help = "Whoever stands apart, as a caster may, takes six normal turns a round"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        committed = fight.state.clash_due and fighter.done > 0
        return fight.state.fast_next and fighter.able and not committed and bool(_parts(fighter))

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        parts = _parts(fighter)
        usual = parts[1 if fighter.state.apart else 0].value
        return (PART.among(parts, usual),)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        state, part = fighter.state, move[PART]
        state.apart = part == _APART
        if not state.apart:
            state.weapon = part.removeprefix(_WITH)
        template = "{who} stands apart" if state.apart else "{who} fights in the line"
        referee.note(template, who=fighter)
        if state.apart and fight.state.clash_due:
            rounds.reopen_turns(fight, [fighter], referee)


def _parts(fighter: Fighter) -> list[Choice]:
    ways = [
        Choice(_WITH + way[0].id, "Fights with " + " and ".join(it.hit.name for it in way))
        if way
        else Choice(_WITH, "Holds the line")
        for way in fighter.profile.ways
    ]
    if fighter.state.massed:
        return ways if len(ways) > 1 else []
    return [Choice(_APART, "Stands apart"), *ways]


class NextTurn(TurnAction):
    key = "next_turn"
    label = "Go on to the next turn"
    help = "Gives up the rest of this one of the round’s six turns"

    def is_open(self, fight: Fight, fighter: Fighter) -> bool:
        return fight.state.fast and fighter.state.turn.number < turn_budget.FAST_TURNS

    def act(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        turn_budget.spend_everything(fighter)


class StepOut(Action):
    key = "step_out"
    label = "Bring some out of the mass"
    timing = Timing.ANY_TIME
    help = "They become combatants of their own, with their own health and conditions"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fighter.able and fighter.state.massed and fighter.count > 0

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        usual = min(fighter.count, engagement_of(fight).around_one)
        return (NUMBER.between(1, min(fighter.count, 100)).starting_at(usual),)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        made = roster.detach(fight, fighter, move[NUMBER], referee)
        referee.note("{number} step out of {who}", who=fighter, number=len(made))
        made[0].state.damage, fighter.state.damage = fighter.state.damage, 0
        for other in fight.fighters:
            if fighter.id in other.state.seen:
                other.state.seen += [each.id for each in made]
        for each in made:
            each.state.faced, each.state.seen = list(fighter.state.faced), list(fighter.state.seen)
            each.conditions = list(fighter.conditions)
            fight.setup.fit(each)
