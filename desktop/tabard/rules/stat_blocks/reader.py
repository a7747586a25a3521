"""Reading one stat block. Fields are taken out of its text, so what is left is known exactly."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tabard.rules.documents.fields import field_of
from tabard.rules.documents.sheets import Sheet
from tabard.rules.documents.short_form import build
from tabard.rules.errors import DataError
from tabard.rules.stat_blocks.patterns import NUMBER, TAKEN, compiled, label, number, plain
from tabard.rules.text import fold, one_line
from tabard.rules.values.ruleset import Ruleset

Match = re.Match[str]

_LEFT_OVER = re.compile(rf"[^{TAKEN}\s,;:.][^{TAKEN}]*")
_PARAGRAPH_END = re.compile(r"\n\n|\n(?=[A-Z][^\n:.]{0,40}:)")


class Span(NamedTuple):
    start: int
    end: int


class Mention(NamedTuple):
    """A breath, a gaze or a rider as the attacks name it. A trait may have the rest."""

    name: str
    words: str = ""
    """What stands in its brackets."""

    attack: str = ""
    """The attack that a rider comes with."""


class Trait(NamedTuple):
    name: str
    words: str


def as_name(text: str) -> str:
    """On one line, with a capital, and without the capitals of a heading or a small-caps font."""
    name = one_line(text)
    shouting = name.isupper() and len(name) > 3
    if shouting or re.search(r"\b[a-z]+[A-Z]|[a-z][A-Z]{2}|[A-Z]{2}[a-z]", name):
        name = re.sub(r"[^\W\d_]+(?:['’][^\W\d_]+)?", lambda it: it[0].capitalize(), name)
    return name[:1].upper() + name[1:]


def spelled(text: str, among: Iterable[str]) -> str:
    """The one of `among` that `text` is a spelling of; empty if there is none."""
    return next((each for each in among if fold(each) == fold(text)), "")


@dataclass(slots=True)
class Reader:
    """`data` grows into a creature's short form."""

    text: str
    model: type[Sheet]
    ruleset: Ruleset
    data: dict[str, Any]
    body: int
    """Where the figures start. Nothing is looked for in the prose above them."""

    warnings: list[str] = field(default_factory=list)
    conversions: list[str] = field(default_factory=list)
    """How figures of another game were made into this one's."""

    mentions: list[Mention] = field(default_factory=list)
    traits: list[Trait] = field(default_factory=list)
    totals: dict[str, int] = field(default_factory=dict)
    """What the block says that derived values come to, by their public keys."""

    _left: str = ""
    _taken: dict[int, int] = field(default_factory=dict)
    _noted: list[Span] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._left = plain(self.text)

    def find(self, pattern: str, start: int = 0, end: int | None = None) -> Match | None:
        end = len(self._left) if end is None else end
        return compiled(pattern).search(self._left, max(start, self.body), end)

    def find_all(self, pattern: str, start: int = 0, end: int | None = None) -> Iterator[Match]:
        while (match := self.find(pattern, start, end)) and match.end() > start:
            yield match
            start = match.end()

    def at(self, pattern: str, start: int) -> Match | None:
        """The match that starts right here, after any white space."""
        return compiled(f" (?:{pattern})").match(self._left, start)

    def written(self, match: Match, group: int | str = 0) -> str:
        """A group with its own dashes and primes."""
        return one_line(self.text[slice(*match.span(group))])

    def take(self, where: Match | Span | None, **fields: object) -> bool:
        """Count text as read and set `fields`, unless they are more than a sheet can hold.

        A list or a mapping is added to what the field already has.
        """
        if where is None or not self.fits(fields):
            return False
        for key, value in fields.items():
            if isinstance(value, list):
                self.data[key] = [*self.data.get(key, ()), *value]
            elif isinstance(value, dict):
                self.data[key] = self.data.get(key, {}) | value
            else:
                self.data[key] = value
        start, end = where if isinstance(where, Span) else where.span()
        # A match may reach over other figures, which are no part of this one.
        self._taken.setdefault(end, max(start, self._left.rfind(TAKEN, start, end) + 1))
        self._left = self._left[:start] + TAKEN * (end - start) + self._left[end:]
        return True

    def fits(self, fields: Mapping[str, object]) -> bool:
        header = {key: self.data[key] for key in ("kind", "system")}
        try:
            return not fields or bool(build(self.model, {**header, **fields}, self.ruleset.library))
        except DataError:
            return False

    def figure(self, key: str, *labels: str, unit: str = "") -> Match | None:
        """Take the first number that stands after one of `labels`."""
        after = rf"(?: (?:{unit})(?![a-z]))?" if unit else ""
        match = self.find(rf"{label(*labels)}({NUMBER}){after}")
        return match if match and self.take(match, **{key: number(match[1])}) else None

    def scores(self, key: str, names: Iterable[str], end: int | None) -> None:
        """Take the number after each of `names`, as that part of the field `key`."""
        for name in names:
            if match := self.find(rf"{label(name)}({NUMBER})", end=end):
                self.take(match, **{key: {name: number(match[1])}})

    def note(self, where: Match | Span) -> None:
        """Take text that belongs in a block, but for which a sheet has only its notes."""
        self._noted.append(where if isinstance(where, Span) else Span(*where.span()))
        self.take(where)

    def warn(self, warning: str) -> None:
        if warning not in self.warnings:
            self.warnings.append(warning)

    def expect(self, *keys: str) -> None:
        """Warn of those fields that every such block has, and this one has not."""
        if missing := [field_of(self.model, key).label for key in keys if key not in self.data]:
            self.warn(f"Not found, and left at a new creature’s: {', '.join(missing)}.")

    def unread(self) -> list[Span]:
        spans = []
        for match in _LEFT_OVER.finditer(self._left):
            if re.search(r"\w|[^\x00-\x7f]|[*?%]", match[0]):
                start, end = match.start(), match.start() + len(match[0].rstrip(" \n,;"))
                before = len(self.text[:start].rstrip(" "))
                # "(10 with a leader)" means little without the figure that it follows.
                if before > self.body and (match[0][0] in "([/" or before == start):
                    start = self._taken.get(before, start)
                spans.append(Span(start, end))
        return spans

    def notes(self) -> list[str]:
        """The prose and what was not read, in their order."""
        pieces = (self.text[start:end] for start, end in sorted([*self._noted, *self.unread()]))
        parts = (part for piece in pieces for part in _PARAGRAPH_END.split(piece))
        return list(filter(None, (one_line(part).lstrip(":, ") for part in parts)))
