"""Where the rules get their rolls and choices, and where they report what happened."""

import random
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, Protocol

from tabard.rules.dice.notation import Dice, Roll
from tabard.rules.play.checks import Check, Outcome, term_text
from tabard.rules.play.events import Event, Throw, Tone
from tabard.rules.values.terms import Term

YES, NO = "Yes", "No"

_ROLLED = "{who}, {purpose}: {result}"


class Roller(Protocol):
    """Whoever a roll or a choice is asked of."""

    @property
    def name(self) -> str: ...

    @property
    def real_dice(self) -> bool: ...


class Someone(NamedTuple):
    """A roller who is not a fighter: a side, or a character outside a fight."""

    name: str
    real_dice: bool = False


class Referee(ABC):
    """Rolls checks. This base keeps no log and takes the default of every choice."""

    abilities_used: set[tuple[str, str]] | None = None
    """If it is kept: each sheet's title, with the name of something that they have used."""

    @abstractmethod
    def throw(self, who: Roller, purpose: str, dice: Dice) -> Roll:
        """The bare dice, unlogged. Rules call `check` or `roll`."""

    def check(self, who: Roller, check: Check, foe: Roller | None = None) -> Outcome:
        """Roll `check`, and for `foe` the check against it."""
        roll = self.throw(who, check.purpose, check.dice)
        rolled, opposing, target = roll.total, None, check.target
        if against := check.against:
            opposing = self.throw(foe or who, against.purpose, against.dice)
            target = against.total(opposing.total)
        success = target is None or check.passes(rolled, target)
        return Outcome(roll, check.total(rolled), target or 0, success, opposing)

    def roll(self, who: Roller, purpose: str, dice: Dice, *terms: Term) -> int:
        """The total of a roll that has no target."""
        return self.check(who, Check(purpose, dice, terms)).total

    def choose(self, who: Roller, question: str, answers: Sequence[str], default: str) -> str:
        """Put a choice to `who`. `default` is what Tabard picks when it plays for them."""
        return default

    def confirm(self, who: Roller, question: str, *, default: bool) -> bool:
        return self.choose(who, question, (YES, NO), YES if default else NO) == YES

    def note(self, template: str, tone: Tone = Tone.PLAIN, **facts: int | str | Roller) -> None:
        """Log an event, as in `note("{who} falls", who=fighter)`."""
        return

    def kept_log(self) -> list[Event] | None:
        return None


class Question(NamedTuple):
    """A roll of `dice`, or else a choice among `answers`."""

    who: str
    purpose: str
    dice: Dice | None = None
    answers: tuple[str, ...] = ()
    default: str = ""
    check: Check | None = None
    """What the roll is for. An answer still holds if a ruling changes this."""

    also: tuple["Question", ...] = ()
    """Rolls that can be called with it: damage on a hit, others' saves, or what a Yes leads to."""

    @property
    def bare(self) -> "Question":
        """What an answer is matched by."""
        return self._replace(check=None, also=())

    @property
    def is_test(self) -> bool:
        return self.check is not None and self.check.is_test

    @property
    def series(self) -> str:
        return self.check.series if self.check else ""

    @property
    def kind(self) -> str:
        return self.series or self.purpose

    @property
    def among_its_kind(self) -> str:
        """What tells it from the others in one form, as in “Neila against Skeleton 2”."""
        return self.who + self.purpose.removeprefix(self.kind)

    @property
    def is_everyones(self) -> bool:
        return bool(self.also) and self.also[0].kind == self.kind


class Several(NamedTuple):
    """Answers that are given together, each with its question."""

    answers: tuple[tuple[Question, "Answer"], ...]


Answer = Roll | bool | str | Several | None
"""A typed roll, a called success or failure, a choice, or None to let Tabard roll after all."""


class Waiting(Exception):  # noqa: N818 - not an error
    """The step needs a person. Run it again from its snapshot, with the answer added."""

    def __init__(self, question: Question) -> None:
        super().__init__(question)
        self.question = question


class TableReferee(Referee):
    """The referee of one step at the table: seeded or real dice, and a log.

    `rulings` holds the GM's word on a check, by the index of its event in this step: a verdict,
    or the total of a plain roll. With `automatic`, Tabard makes all the choices, and without it
    those of the fighters and sides that are named in `left_to_tabard`.
    """

    def __init__(
        self,
        seed: int,
        position: int = 0,
        answers: Sequence[tuple[Question, Answer]] = (),
        rulings: Mapping[int, bool | int] | None = None,
        *,
        automatic: bool = False,
        left_to_tabard: Collection[str] = (),
    ) -> None:
        self.seed = seed
        self.position = position
        self.events: list[Event] = []
        self._answers = list(answers)
        self._rulings = rulings or {}
        self._automatic = automatic
        self._left_to_tabard = left_to_tabard

    def kept_log(self) -> list[Event]:
        return self.events

    def throw(self, who: Roller, purpose: str, dice: Dice) -> Roll:
        if not dice.pools:
            return Roll(dice.constant)
        if who.real_dice and isinstance(
            typed := self._ask(Question(who.name, purpose, dice)), Roll
        ):
            return typed
        # Each throw has its own generator, so a seed and a position are all there is to save.
        self.position += 1
        generator = random.Random(f"{self.seed}/{self.position}")
        return dice.roll(lambda sides: 1 + int(generator.random() * sides))

    def choose(self, who: Roller, question: str, answers: Sequence[str], default: str) -> str:
        if self._automatic or who.name in self._left_to_tabard:
            return default
        answer = self._ask(Question(who.name, question, None, tuple(answers), default))
        return answer if isinstance(answer, str) else default

    def note(self, template: str, tone: Tone = Tone.PLAIN, **facts: int | str | Roller) -> None:
        plain = {key: it if isinstance(it, int | str) else it.name for key, it in facts.items()}
        self.events.append(Event(template=template, facts=plain, tone=tone))

    def check(self, who: Roller, check: Check, foe: Roller | None = None) -> Outcome:
        own = Question(who.name, check.purpose, check.dice)
        if check.is_test and (verdict := self._called(own)) is not None:
            self.events.append(_called_event(who, check, verdict))
            return _barely(check, verdict)
        try:
            outcome = super().check(who, check, foe)
        except Waiting as waiting:
            asked = check if waiting.question == own else check.against
            raise Waiting(waiting.question._replace(check=asked)) from None
        ruling = self._rulings.get(len(self.events))
        event = _event(who, check, outcome)
        self.events.append(event)
        if ruling is None:
            return outcome
        if event.success is None:
            self.note("The GM rules the total to be {total}", Tone.RULING, total=int(ruling))
            return replace(outcome, total=int(ruling))
        self.note("The GM overrules it: {verdict}", Tone.RULING, verdict=check.verdicts[not ruling])
        # Rules that read the margin must see one that agrees with the verdict.
        edge = _nearest_total(check, outcome.target, bool(ruling))
        total = (max if bool(ruling) != check.under else min)(outcome.total, edge)
        return replace(outcome, total=total, success=bool(ruling))

    def _ask(self, question: Question) -> Answer:
        index = self._place_of(question)
        if index is None:
            raise Waiting(question)
        asked, answer = self._answers.pop(index)
        if asked.is_test:
            # Damage that was called for an earlier blow, and not needed, is not this one's.
            self._answers[:index] = [
                (other, given)
                for other, given in self._answers[:index]
                if other.who != asked.who or other.dice is None or other.is_test or other.series
            ]
        return answer

    def _called(self, question: Question) -> bool | None:
        """The verdict, if that is all that was given for a roll."""
        index = self._place_of(question)
        if index is None or not isinstance(self._answers[index][1], bool):
            return None
        return bool(self._ask(question))

    def _place_of(self, question: Question) -> int | None:
        # Matched by question and not by position, since a ruling can change what is asked next.
        places = (n for n, (asked, _) in enumerate(self._answers) if asked.bare == question)
        return next(places, None)


def _nearest_total(check: Check, target: int, success: bool) -> int:
    """The total that wins or loses by the least margin."""
    if success:
        return target
    return target + 1 if check.under else target - 1


def _barely(check: Check, success: bool) -> Outcome:
    """A bare verdict counts as won or lost by the least margin, against a middling roll."""
    target = check.target or 0
    if check.against is not None:
        target = round(sum(total * chance for total, chance in check.against.totals()))
    total = _nearest_total(check, target, success)
    return Outcome(Roll(total - check.bonus), total, target, success)


def _called_event(who: Roller, check: Check, success: bool) -> Event:
    return Event(
        template=_ROLLED,
        facts={"who": who.name, "purpose": check.purpose, "result": check.verdicts[not success]},
        tone=Tone.SUCCESS if success else Tone.FAILURE,
        success=success,
        note="as called at the table",
    )


def _throw(check: Check, roll: Roll) -> Throw:
    return Throw(
        dice=str(check.dice),
        faces=roll.faces,
        rolled=roll.total,
        terms=tuple(map(term_text, check.terms)),
        total=check.total(roll.total),
    )


def _event(who: Roller, check: Check, outcome: Outcome) -> Event:
    throws = [_throw(check, outcome.roll)]
    if check.against is not None and outcome.opposing is not None:
        throws.append(_throw(check.against, outcome.opposing))
    success = outcome.success if check.is_test else None
    result = outcome.total if success is None else check.verdicts[not success]
    return Event(
        template=_ROLLED,
        facts={"who": who.name, "purpose": check.purpose, "result": result},
        tone={None: Tone.PLAIN, True: Tone.SUCCESS, False: Tone.FAILURE}[success],
        throws=tuple(throws),
        target=check.target,
        success=success,
        note=check.note,
        under=check.under,
    )
