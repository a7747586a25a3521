"""The campaign's clock: passing time and resting, with the meals and lights that go with them."""

import math
from collections.abc import Mapping, Sequence

from tabard.rules.campaigns.acting import in_one_line, move_of, shared_fields
from tabard.rules.campaigns.evening import Evening, Rest
from tabard.rules.campaigns.party import Deed, Gathering
from tabard.rules.campaigns.records import DAY, HOUR, SUNRISE, time_text
from tabard.rules.campaigns.supplies import FOOD, PROVIDED, feed, usual_food
from tabard.rules.documents.fields import Choice, Field, choice, flag, integer
from tabard.rules.errors import TabardError
from tabard.rules.fights.clock import AMOUNT, UNIT, completed, pass_time_for
from tabard.rules.fights.state import AnyFight, AnyFighter
from tabard.rules.play.checks import Outlook
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.text import plural

CLOCK = "Clock"

_MOST_DAYS = 365
_TOO_LONG = f"At most {_MOST_DAYS} days pass at a time."
_REST = choice("party_rest", "Rest for", 0)
_DAYS = integer("party_days", "Days", 1, 1, _MOST_DAYS)
_SLEEPS = flag("sleeps", "They sleep and heal each night", default=True)
_WANDERING = flag("party_wandering", "Check for wandering monsters", default=True)
_BEDTIME = 22 * HOUR
_WAITS = flag("party_waits", "First pass the time until 22:00", default=True)
_DAY = integer("day", "Day", 1, 1, 99_999)
_HOUR = integer("hour", "Hour", 8, 0, 23)
_MINUTE = integer("minute", "Minute", 0, 0, 59)


def bedtime_fields(party: Gathering) -> list[Field]:
    return [_WAITS] if rounds_to_bedtime(party, Move("")) else []


def rounds_to_bedtime(party: Gathering, move: Move) -> int:
    time = party.campaign.now % DAY
    waits = move[_WAITS] and SUNRISE <= time < _BEDTIME
    return math.ceil((_BEDTIME - time) / party.fight.clock.round_seconds) if waits else 0


def wait_for_bedtime(party: Gathering, move: Move, referee: Referee) -> bool:
    """Returns whether it came, with nothing finding the party."""
    rounds = rounds_to_bedtime(party, move)
    return not rounds or spend(party, rounds, move, referee, {})


def clock_fields(
    party: Gathering, rounds: int, *, with_board: bool = False, with_a_meal: bool = False
) -> list[Field]:
    """What there is to ask about so much time."""
    asked: list[Field] = [_WANDERING.starting_at(not with_board)] if party.campaign.place else []
    if with_a_meal or _midnights(party, rounds):
        asked.append(FOOD.starting_at(PROVIDED if with_board else usual_food(party)))
    return asked


def clock_outlook(party: Gathering, rounds: int) -> list[Outlook]:
    now = party.campaign.now
    end = now + rounds * party.fight.clock.round_seconds
    lights = (Outlook(it.name, "burns out") for it in party.campaign.lights if it.out_at <= end)
    return [Outlook(CLOCK, f"{time_text(now)} → {time_text(end)}"), *lights]


def spend(
    party: Gathering, rounds: int, move: Move, referee: Referee, rests: Mapping[int, Rest]
) -> bool:
    """Pass time for everyone. Returns whether all of it passed, with nothing finding the party.

    The fighters in `rests` spend it so, unless it is cut short.
    """
    fight, length = party.fight, party.fight.clock.round_seconds
    if rounds * length > _MOST_DAYS * DAY:
        raise TabardError(_TOO_LONG)
    met = party.evening.wandering(party, rounds * length, referee) if move[_WANDERING] else None
    rounds = rounds if met is None else math.ceil(met / length)
    for fighter in party.living:
        if met is None and fighter.id in rests:
            is_a_new_day = completed(fight, fighter, rounds, "day")
            take_rest(fight, fighter, rests[fighter.id], move, referee)
            if is_a_new_day and rests[fighter.id].is_a_night and fighter.living:
                party.evening.wakes(fight, fighter, referee)
        else:
            pass_time_for(fight, fighter, rounds, referee)
    for _ in range(_midnights(party, rounds)):
        _end_the_day(party, move[FOOD], referee)
    party.change(clock=party.campaign.clock + rounds * length)
    now, lights = party.campaign.now, party.campaign.lights
    for light in lights:
        if light.out_at <= now:
            party.tell(light.name, f"burns out at {time_text(light.out_at)}", referee, Tone.PROMPT)
    party.change(lights=tuple(each for each in lights if each.out_at > now))
    if met is not None:
        party.tell("For the GM", "a wandering encounter stops the clock", referee, Tone.PROMPT)
    return met is None


def _midnights(party: Gathering, rounds: int) -> int:
    now = party.campaign.now
    return (now + rounds * party.fight.clock.round_seconds) // DAY - now // DAY


def _end_the_day(party: Gathering, food: str, referee: Referee) -> None:
    for fighter in party.living:
        if not feed(party, fighter, food, referee):
            party.evening.goes_hungry(party.fight, fighter, referee)
    party.change(fed=())


def _own_move(fight: AnyFight, fighter: AnyFighter, rest: Rest, move: Move) -> Move:
    action, fixed = fight.combat.action[rest.move.action], rest.move.args
    own = move_of(fight, fighter, action, Move("", move.args | fixed))
    return Move(action.key, own.args | fixed)


def _rounds_asleep(fight: AnyFight, rest: Rest, move: Move) -> int:
    count: int = _own_move(fight, fight.fighters[0], rest, move).args.get(rest.counted_by, 1)
    return fight.clock.rounds(rest.amount * count, rest.unit)


def rounds_of(fight: AnyFight, rest: Rest, move: Move) -> int:
    return fight.clock.rounds(rest.awake, "hour") + _rounds_asleep(fight, rest, move)


def take_rest(
    fight: AnyFight, fighter: AnyFighter, rest: Rest, move: Move, referee: Referee
) -> None:
    """For someone who cannot rest so, the time only passes."""
    if rest.awake:
        pass_time_for(fight, fighter, fight.clock.rounds(rest.awake, "hour"), referee)
    action, own = fight.combat.action[rest.move.action], _own_move(fight, fighter, rest, move)
    if action.offered(fight, fighter) and not action.refusal(fight, fighter, own):
        action.perform(fight, fighter, own, referee)
    else:
        pass_time_for(fight, fighter, _rounds_asleep(fight, rest, move), referee)


def rest_between_fights(rest: Rest, fight: AnyFight, referee: Referee) -> None:
    """The first side of a forecast's fight that is over."""
    for fighter in fight.on_side(next(iter(fight.setup.sides))):
        if fighter.living:
            take_rest(fight, fighter, rest, Move(""), referee)


def rest_outlook(fight: AnyFight, fighter: AnyFighter, rest: Rest, move: Move) -> Outlook:
    action, own = fight.combat.action[rest.move.action], _own_move(fight, fighter, rest, move)
    if not action.offered(fight, fighter):
        return Outlook(fighter.name, "The time only passes")
    if refusal := action.refusal(fight, fighter, own):
        return Outlook(fighter.name, refusal)
    return in_one_line(fighter.name, action.outlook(fight, fighter, own))


def _rest_for(
    party: Gathering,
    resters: Sequence[AnyFighter],
    rest: Rest,
    times: int,
    move: Move,
    referee: Referee,
) -> None:
    rests = {each.id: rest for each in resters}
    for _ in range(times):
        if not spend(party, rounds_of(party.fight, rest, move), move, referee, rests):
            break


def tell_the_time(party: Gathering, referee: Referee) -> None:
    party.tell(CLOCK, time_text(party.campaign.now), referee)


class TakeRest(Deed):
    """Time passes for those who are not ticked too."""

    key, label, verb, icon = "rest", "Rest", "Rest", "bed"

    def offered(self, evening: Evening) -> bool:
        return bool(evening.rests)

    def fields(self, party: Gathering, move: Move) -> Sequence[Field]:
        fight, rests, rest = party.fight, party.evening.rests, self._rest(party, move)
        action, fixed = fight.combat.action[rest.move.action], rest.move.args
        resters = [each for each in party.chosen if action.offered(fight, each)]
        own = shared_fields(fight, resters, action, Move("", move.args | fixed))
        return [
            _REST.among(Choice(number, each.label) for number, each in enumerate(rests)),
            *([_DAYS] if rest.repeats else []),
            *(each for each in own if each.key not in fixed),
            *(bedtime_fields(party) if rest.is_a_night else []),
            *clock_fields(party, self._rounds(party, move), with_board=rest.with_board),
        ]

    def outlook(self, party: Gathering, move: Move) -> Sequence[Outlook]:
        rest = self._rest(party, move)
        own = [rest_outlook(party.fight, each, rest, move) for each in party.chosen]
        return [*own, *clock_outlook(party, self._rounds(party, move))]

    def title(self, party: Gathering, move: Move) -> str:
        label = self._rest(party, move).label
        return f"Rest: {label[0].lower()}{label[1:]}"

    def perform(self, party: Gathering, move: Move, referee: Referee) -> None:
        rest = self._rest(party, move)
        if not rest.is_a_night or wait_for_bedtime(party, move, referee):
            _rest_for(party, party.chosen, rest, move[_DAYS], move, referee)
        tell_the_time(party, referee)

    def _rest(self, party: Gathering, move: Move) -> Rest:
        return party.evening.rests[move[_REST]]

    def _rounds(self, party: Gathering, move: Move) -> int:
        rest = self._rest(party, move)
        wait = rounds_to_bedtime(party, move) if rest.is_a_night else 0
        return wait + move[_DAYS] * rounds_of(party.fight, rest, move)


class PassTime(Deed):
    key, label, verb, icon = "time", "Pass time", "Pass it", "hourglass"
    takes_a_selection = False

    def fields(self, party: Gathering, move: Move) -> Sequence[Field]:
        fight = party.fight
        amount, unit = fight.combat.action["pass_time"].fields(fight, fight.fighters[0], move)
        sleeps = [_SLEEPS] if move[UNIT] == "day" and party.evening.day else []
        return [amount, unit, *sleeps, *clock_fields(party, self._rounds(party, move))]

    def refusal(self, party: Gathering, move: Move) -> str:
        is_long = move[UNIT] == "day" and move[AMOUNT] > _MOST_DAYS
        return _TOO_LONG if is_long else ""

    def outlook(self, party: Gathering, move: Move) -> Sequence[Outlook]:
        fight = party.fight
        ending = fight.combat.action["pass_time"].outlook(fight, fight.fighters[0], move)
        return [*ending, *clock_outlook(party, self._rounds(party, move))]

    def title(self, party: Gathering, move: Move) -> str:
        return f"Pass {plural(move[AMOUNT], move[UNIT])}"

    def perform(self, party: Gathering, move: Move, referee: Referee) -> None:
        day = party.evening.day
        if not (day and move[UNIT] == "day" and move[_SLEEPS]):
            spend(party, self._rounds(party, move), move, referee, {})
        elif day.counted_by:
            days = Move("", {**move.args, day.counted_by: move[AMOUNT]})
            _rest_for(party, party.living, day, 1, days, referee)
        else:
            _rest_for(party, party.living, day, move[AMOUNT], move, referee)
        tell_the_time(party, referee)

    def _rounds(self, party: Gathering, move: Move) -> int:
        return party.fight.clock.rounds(move[AMOUNT], move[UNIT])


class SetTheClock(Deed):
    """A correction: nothing runs down, and the lights keep the time that they have left."""

    key, label, verb, icon = "set_clock", "Set the clock", "Set it", "watch"
    takes_a_selection = False

    def fields(self, party: Gathering, move: Move) -> Sequence[Field]:
        day, rest = divmod(party.campaign.now, DAY)
        hour, minute = rest // HOUR, rest % HOUR // 60
        return [_DAY.starting_at(day + 1), _HOUR.starting_at(hour), _MINUTE.starting_at(minute)]

    def perform(self, party: Gathering, move: Move, referee: Referee) -> None:
        wanted = (move[_DAY] - 1) * DAY + move[_HOUR] * HOUR + move[_MINUTE] * 60
        shift = max(wanted - party.campaign.now, -party.campaign.clock)
        lights = party.campaign.lights
        moved = (it.model_copy(update={"out_at": max(0, it.out_at + shift)}) for it in lights)
        party.change(clock=party.campaign.clock + shift, lights=tuple(moved))
        tell_the_time(party, referee)
