"""Derived values, each with the terms that explain it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from typing import Any, Generic, NamedTuple, TypeVar

from tabard.rules.documents.models import Entry
from tabard.rules.documents.paths import Path
from tabard.rules.text import number_text, numbered
from tabard.rules.values.capabilities import Capabilities
from tabard.rules.values.ruleset import Figure

Number = int | Decimal
V = TypeVar("V")


class Op(Enum):
    """What a term does to the running total. The value is how the step is written.

    HIGHER is an alternative, which modifiers add to. AT_LEAST and AT_MOST are limits on them.
    """

    ADD = "{:+}"
    TIMES = "× {}"
    DIVIDE_UP = "÷ {}, rounded up"
    DIVIDE_DOWN = "÷ {}, rounded down"
    HIGHER = "or {}, if higher"
    AT_LEAST = "at least {}"
    AT_MOST = "at most {}"
    NOTE = ""

    # Terms are keys by the million in a forecast, and an enum's own hash is written in Python.
    __hash__ = object.__hash__


# Looking a member up on its enum is slow, and these two are nearly all of a sheet's terms.
_ADD, _NOTE = Op.ADD, Op.NOTE


class Term(NamedTuple):
    """One step of a sum. `caveats` mark figures that the game's own text does not confirm."""

    label: str
    amount: Number = 0
    op: Op = Op.ADD
    caveats: tuple[str, ...] = ()

    def applied_to(self, total: Number) -> Number:
        match self.op:
            case Op.ADD:
                return total + self.amount
            case Op.TIMES:
                return total * self.amount
            case Op.DIVIDE_UP | Op.DIVIDE_DOWN:
                return _divided(total, self.amount, up=self.op is Op.DIVIDE_UP)
            case Op.HIGHER | Op.AT_LEAST:
                return max(total, self.amount)
            case Op.AT_MOST:
                return min(total, self.amount)
        return total

    @property
    def step_text(self) -> str:
        if self.op is Op.ADD:
            return number_text(self.amount, signed=True)
        return str(self.op.value).format(number_text(self.amount))


def summed(terms: Iterable[Term]) -> tuple[tuple[Term, ...], Number]:
    """The terms that explain the total, and the total."""
    total: Number = 0
    shown = []
    for term in terms:
        if term.op is _ADD:
            total += term.amount
        elif term.op is not _NOTE:
            before, total = total, term.applied_to(total)
            if total == before and term.op in (Op.AT_LEAST, Op.AT_MOST):
                continue  # A limit that was not reached explains nothing.
        shown.append(term)
    return tuple(shown), total


def _divided(total: Number, divisor: Number, *, up: bool) -> int:
    # Decimal's // rounds towards zero, so divide whole numbers instead.
    (a, b), (c, d) = total.as_integer_ratio(), divisor.as_integer_ratio()
    if c == 0:
        return 0
    return -(-a * d // (b * c)) if up else a * d // (b * c)


def note(text: str, *caveats: str) -> Term:
    """A line of explanation that changes nothing."""
    return Term(text, 0, _NOTE, caveats and tuple(filter(None, caveats)))


def unless_zero(label: str, amount: Number, *caveats: str) -> Term | None:
    """A term that is left out of the explanation when it adds nothing."""
    return Term(label, amount, _ADD, tuple(filter(None, caveats))) if amount else None


class Value(NamedTuple, Generic[V]):
    """A number, dice or text. `subject` is the id of the entry it is about, or a plain word."""

    what: str
    subject: str
    subject_name: str
    label: str
    value: V
    terms: tuple[Term, ...]
    rule: str
    unit: str

    @property
    def key(self) -> str:
        """What a modifier names as its target; it survives renaming the entry."""
        return f"{self.what}:{self.subject}" if self.subject else self.what

    @property
    def title(self) -> str:
        if self.subject_name.casefold() in self.label.casefold():
            return self.label
        return f"{self.label}: {self.subject_name}"

    @property
    def text(self) -> str:
        plain = number_text(self.value) if isinstance(self.value, Decimal) else str(self.value)
        return f"{plain} {self.unit}" if self.unit else plain

    @property
    def caveats(self) -> tuple[str, ...]:
        caveats = [caveat for term in self.terms for caveat in term.caveats]
        return tuple(dict.fromkeys(caveats)) if caveats else ()

    def term(self, label: str = "", op: Op = Op.ADD, sign: int = 1) -> Term:
        """This value as a term of another, which inherits its caveats."""
        amount = sign * self.value if isinstance(self.value, int | Decimal) else 0
        return Term(label or self.label, amount, op, self.caveats)

    def contributions(self) -> list[tuple[Term, Number]]:
        """Each term with what it changed the total by."""
        total: Number = 0
        changes: list[tuple[Term, Number]] = []
        for term in self.terms:
            before, total = total, term.applied_to(total)
            changes.append((term, total - before))
        return changes


class Problem(NamedTuple):
    """A broken rule or, if `to_do`, a choice still to make. Neither stops anything."""

    message: str
    path: Path = ()
    to_do: bool = False

    action: str = ""
    """The key of the sheet action that takes this step."""


def subject_id(subject: Entry | str) -> str:
    return subject if isinstance(subject, str) else subject.id


@dataclass(slots=True)
class Derived:
    """All that follows from one sheet: what the editor, the PDF and the fight read."""

    values: dict[tuple[str, str], Value[Any]] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)
    figures: dict[str, Figure] = field(default_factory=dict)
    capabilities: Capabilities = field(default_factory=Capabilities)

    def get(self, what: str, of: Entry | str = "") -> Value[Any] | None:
        return self.values.get((what, subject_id(of)))

    def value(self, what: str, of: Entry | str = "") -> Value[Any]:
        return self.values[what, subject_id(of)]

    def number(self, what: str, of: Entry | str = "") -> int:
        return int(self.value(what, of).value)

    def of_kind(self, what: str) -> dict[str, Value[Any]]:
        """All the values `what`, by subject."""
        return {subject: it for (kind, subject), it in self.values.items() if kind == what}

    def by_name(self) -> dict[str, Value[Any]]:
        """The values under their public keys: `what`, `what:Entry`, `what:Entry #2`."""
        values = self.values.values()
        keys = (f"{v.what}:{v.subject_name}" if v.subject else v.what for v in values)
        return dict(zip(numbered(keys), values, strict=True))
