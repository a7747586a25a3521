"""An action in one line, made from its rolls and from how it has left everyone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from tabard.rules.fights.actions import Timing
from tabard.rules.fights.state import AnyFight, AnyFighter, Status
from tabard.rules.play.checks import HIT, MISS
from tabard.rules.play.events import Deed, Event, Tone
from tabard.rules.play.moves import Move
from tabard.rules.text import plural, with_commas

# In a larger crowd only the actor and their targets are watched, or a round would take too long.
_MOST_WATCHED = 100
_MOST_NAMED = 6
_IN_THE_OPEN = (Timing.DECLARED, Timing.ON_TURN)
_BECOMES = {Status.ABLE: "up again"}


class Look(NamedTuple):
    """What an action can change about a fighter, as the table sees it."""

    damage: int
    wounds: int
    number: int
    status: Status
    conditions: tuple[str, ...]


def look_at(fight: AnyFight, fighter: AnyFighter) -> Look:
    health, names = fight.combat.health(fighter), tuple(it.name for it in fighter.conditions)
    return Look(health.damage, health.wounds, fighter.count, fighter.status, names)


def _consequences(before: Look, after: Look, secrets: frozenset[str]) -> Iterator[str]:
    if (wounds := after.wounds - before.wounds) > 0:
        yield "a Wound" if wounds == 1 else plural(wounds, "Wound")
    if after.number < before.number:
        yield f"loses {before.number - after.number:,}"
    if after.status is not Status.DEAD:
        old, new = (dict.fromkeys(it.conditions) for it in (before, after))
        yield from (_in_a_sentence(it) for it in new if it not in old and it not in secrets)
        ended = (it for it in old if it not in new and it not in secrets)
        yield from (f"no longer {_in_a_sentence(it)}" for it in ended)
    if after.status is not before.status:
        yield _BECOMES.get(after.status, after.status.value)


def _in_a_sentence(name: str) -> str:
    return name.lower() if name[1:].islower() else f"under {name}"


def _result(before: Look, after: Look, secrets: frozenset[str]) -> str:
    parts = list(_consequences(before, after, secrets))
    if (damage := after.damage - before.damage) and after.number == before.number:
        parts.insert(0, f"takes {damage:,}" if damage > 0 else f"regains {-damage:,}")
    return ", ".join(parts)


def _few(results: Iterable[tuple[str, str]], subject: str = "") -> list[str]:
    """Each name with its result. A line's `subject` is not named again if they are the only one."""
    named = [(name, result) for name, result in results if result]
    if [name for name, _ in named] == [subject]:
        return [named[0][1]]
    told = [f"{name} {result}" for name, result in named]
    if len(told) > _MOST_NAMED:
        told[_MOST_NAMED - 1 :] = [f"and {len(told) - _MOST_NAMED + 1} more"]
    return told


def _with_losses(text: str, events: Sequence[Event]) -> str:
    """A spell or a thing that is `lost` leaves no mark on its owner, so its event is quoted."""
    losses = (it.text for it in events if "lost" in it.facts and it.text not in text)
    return "; ".join([text, *islice(losses, _MOST_NAMED)])


class Witness:
    """Looks at the fight before a move is made, and tells what came of it afterwards."""

    def __init__(self, fight: AnyFight, actor: AnyFighter, move: Move, log: list[Event]) -> None:
        self._fight, self._actor, self._log, self._start = fight, actor, log, len(log)
        self._action = fight.combat.action[move.action]
        self._what = self._action.describe(fight, actor, move)
        self._target = fight.target(move)
        watched = fight.fighters
        if len(watched) > _MOST_WATCHED:
            watched = [actor, *filter(None, [self._target]), *fight.targets(move)]
        self._before = {each.id: look_at(fight, each) for each in watched}
        self._secrets = self._secret_conditions()

    def tell(self) -> None:
        """Put the deed on the first of the move's events."""
        events = self._log[self._start :]
        if not events:
            return
        fighters = map(self._fight.fighter, self._before)
        after = {each.id: look_at(self._fight, each) for each in fighters}
        changed = {n: look for n, look in after.items() if look != self._before[n]}
        text = self._text(events, changed, frozenset())
        if len(events) == 1 and not changed and events[0].facts.get("result") not in (HIT, MISS):
            text = events[0].text
        deed = Deed(
            text=_with_losses(text, events),
            events=len(events),
            tone=self._tone(events, changed),
            public=self._public(events, changed),
        )
        self._log[self._start] = events[0].model_copy(update={"deed": deed})

    def _secret_conditions(self) -> frozenset[str]:
        fighters = map(self._fight.fighter, self._before)
        return frozenset(it.name for each in fighters for it in each.conditions if it.secret)

    def _public(self, events: Sequence[Event], changed: dict[int, Look]) -> str:
        if self._action.timing not in _IN_THE_OPEN:
            return ""
        in_sight = {n: it for n, it in changed.items() if not self._fight.fighter(n).hidden}
        text = self._text(events, in_sight, self._secrets | self._secret_conditions())
        hidden = [it.name for it in self._fight.fighters if it.hidden]
        return "" if any(name in text for name in hidden) else text

    def _tone(self, events: Sequence[Event], changed: dict[int, Look]) -> Tone:
        others = (n for n in changed if n != self._actor.id)
        if any(changed[n].damage > self._before[n].damage for n in others):
            return Tone.HARM
        verdicts = [it.success for it in events if it.success is not None]
        if verdicts and not verdicts[0]:
            return Tone.FAILURE
        return Tone.SUCCESS if changed else Tone.PLAIN

    def _text(
        self, events: Sequence[Event], changed: dict[int, Look], secrets: frozenset[str]
    ) -> str:
        hits = self._hits(events)
        blows = [self._blow(n, count, events, changed, secrets) for n, count in hits.items()]
        others = (n for n in sorted(changed, key=self._actor.id.__eq__) if n not in hits)
        savers = {it.facts["saver"] for it in events if "saver" in it.facts}

        def outcome(n: int) -> tuple[str, str]:
            name, result = (
                self._fight.fighter(n).name,
                _result(self._before[n], changed[n], secrets),
            )
            return name, f"saves, {result}" if result and name in savers else result

        results = _few(
            map(outcome, others),
            "" if blows or self._action.for_everyone else self._actor.name,
        )
        if blows:
            return "; ".join([f"{self._actor.name} {', and '.join(blows)}", *results])
        tests = [it for it in events if it.success is not None]
        if tests and not changed.keys() - {self._actor.id}:
            results.insert(0, self._verdict(tests[-1]))
        lead = self._what if self._action.for_everyone else f"{self._actor.name}, {self._what}"
        return f"{lead}: {'; '.join(results)}" if results else lead

    def _verdict(self, test: Event) -> str:
        who, result = test.facts.get("who"), test.facts.get("result")
        return (
            str(result)
            if who == self._actor.name
            else f"{who}’s {test.facts.get('purpose')} ({result})"
        )

    def _hits(self, events: Sequence[Event]) -> Counter[int]:
        """By each fighter whom the actor has rolled to hit, how often they did."""
        hits: Counter[int] = Counter()
        for event, following in zip(events, [*events[1:], None], strict=True):
            verdict, purpose = event.facts.get("result"), str(event.facts.get("purpose"))
            if verdict in (HIT, MISS) and event.facts.get("who") == self._actor.name:
                if following and following.tone is Tone.RULING:
                    verdict = following.facts.get("verdict", verdict)
                if target := self._aimed_at(purpose):
                    hits[target.id] += verdict == HIT
        return hits

    def _aimed_at(self, purpose: str) -> AnyFighter | None:
        """Whom a roll names. That is mostly the move's target, so the crowd is searched last."""
        for each in chain(filter(None, [self._target]), self._fight.fighters):
            if purpose.endswith(f" at {each.name}"):
                return each
        return self._target

    def _blow(
        self,
        target: int,
        hits: int,
        events: Sequence[Event],
        changed: dict[int, Look],
        secrets: frozenset[str],
    ) -> str:
        name, after = self._fight.fighter(target).name, changed.get(target)
        damage = after.damage - self._before[target].damage if after else 0
        own = [it for it in events if it.facts.get("who") == name]
        if damage > 0:
            # Where health stops at nothing, the blow can be heavier than the loss.
            taken = (it.facts.get("damage") for it in own if it.tone is Tone.HARM)
            damage = max(damage, sum(it for it in taken if isinstance(it, int)))
        paid = sum(int(it.facts["amount"]) for it in own if {"cause", "amount"} <= it.facts.keys())
        # A dodge is the first thing that the target does; it may cost them Strain.
        resisted = dict.fromkeys(
            it.facts["power"] for it in events if it.facts.get("saver") == name
        )
        if hits == 1 and own and own[0].success and damage <= paid and not resisted:
            return f"attacks {name}, who escapes by {own[0].facts.get('purpose')}"
        results = ", ".join(_consequences(self._before[target], after, secrets)) if after else ""
        text = f"hits {name}" if hits or damage > 0 else f"misses {name}"
        if hits > 1:
            text += " twice" if hits == 2 else f" {hits:,} times"
        if damage > 0:
            text += f" for {damage:,}"
        elif hits and not results:
            results = "no damage"
        results = with_commas(*(f"saves against {power}" for power in resisted), results)
        return f"{text}: {results}" if results else text


class UpkeepWitness:
    """The same for what comes up by itself, at the start of a turn or the close of a round."""

    def __init__(self, fight: AnyFight, watched: Iterable[AnyFighter], log: list[Event]) -> None:
        self._fight, self._log, self._start = fight, log, len(log)
        self._before = [(it, look_at(fight, it)) for it in watched]

    def tell(self, title: str, subject: str = "") -> None:
        """Where nobody is changed, a `subject`'s line is that of the last event."""
        events = self._log[self._start :]
        if len(events) < 2 or any(it.deed for it in events):
            return
        looks = [(it.name, before, look_at(self._fight, it)) for it, before in self._before]
        results = _few(
            ((name, _result(old, new, frozenset())) for name, old, new in looks), subject
        )
        powers = dict.fromkeys(str(it.facts["power"]) for it in events if "power" in it.facts)
        if subject and powers:
            title += f" ({', '.join(powers)})"
        text = f"{title}: {'; '.join(results) or 'no change'}"
        if subject and not results:
            is_a_save = powers and events[-1].success is not None
            last = events[-1].text
            text = f"{title}: {last.removeprefix(f'{subject}, ')}" if is_a_save else last
        is_harm = any(
            new.damage > old.damage
            or (new.status is not old.status and new.status is not Status.ABLE)
            for _, old, new in looks
        )
        deed = Deed(
            text=_with_losses(text, events),
            events=len(events),
            tone=Tone.HARM if is_harm else Tone.PLAIN,
        )
        self._log[self._start] = events[0].model_copy(update={"deed": deed})


def at_turn_start(fight: AnyFight, fighter: AnyFighter, log: list[Event]) -> UpkeepWitness:
    """Others are watched only if a power of the fighter, such as an aura, could reach them."""
    has_reach = fighter.capabilities.triggered and len(fight.fighters) <= _MOST_WATCHED
    return UpkeepWitness(fight, fight.fighters if has_reach else [fighter], log)
