"""How much a file may hold. What could not be opened is not saved either."""

import re
from typing import NamedTuple

from pydantic import BaseModel
from pydantic_core import to_json

from tabard.rules.errors import DataError

LARGEST_FILE = 32 * 2**20
LARGEST_PACK = 8 * 2**20
MOST_VALUES = 1_000_000
MOST_ROWS = 5000
DEEPEST = 40
LARGEST_NUMBER = 2**64
MOST_PIXELS = 64_000_000

TOO_DEEP = f"is nested more than {DEEPEST} levels deep"
FULL_FILE = f"{LARGEST_FILE // 2**20} MB or {MOST_VALUES:,} values"

_GROWS_IN_PLAY = (("log",), ("fight", "distances"))
_DEEP_KEY = re.compile(
    rf"""^[ \t\[]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{10 * DEEPEST}}}""",
    re.MULTILINE,
)
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


class Bulk(NamedTuple):
    """What something takes of a file's limits."""

    size: int = 0
    values: int = 0

    @classmethod
    def of(cls, data: object) -> "Bulk":
        """Of a model or plain data, indented as in a file."""
        content = to_json(data, indent=2)
        return cls(len(content), sum(map(content.count, b",[{")))

    def plus(self, other: "Bulk") -> "Bulk":
        return Bulk(self.size + other.size, self.values + other.values)

    @property
    def share(self) -> float:
        """Of whichever limit is nearer; 1 is a full file."""
        return max(self.size / LARGEST_FILE, self.values / MOST_VALUES)


def check_size(size: int, largest: int = LARGEST_FILE) -> None:
    if size > largest:
        raise DataError((), f"is larger than the limit of {largest // 2**20} MB")


def check_text(text: str) -> None:
    """Count JSON's values before they are parsed, when they cost no memory yet."""
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise DataError((), f"holds more than the limit of {MOST_VALUES:,} values")


def check_toml(text: str) -> None:
    """The time to parse a dotted key grows with the square of its length."""
    if _DEEP_KEY.search(text):
        raise DataError((), TOO_DEEP)


def check_pixels(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        limit = f"{MOST_PIXELS // 10**6} megapixels"
        raise DataError((), f"is {width} × {height} pixels, more than the limit of {limit}")


def check_data(node: object, place: tuple[str | int, ...] = ()) -> None:
    if isinstance(node, str):
        if not node.isascii() and _HALF_CHARACTER.search(node):
            raise DataError((), f"the text {node[:30]!a} holds half of a Unicode character")
    elif isinstance(node, dict | list):
        if len(place) >= DEEPEST:
            raise DataError(place[:1], TOO_DEEP)
        _check_rows(len(node), place)
        for step, child in node.items() if isinstance(node, dict) else enumerate(node):
            if isinstance(step, str) and not step.isascii():
                check_data(step, place)
            check_data(child, (*place, step))
    elif isinstance(node, int | float) and abs(node) > LARGEST_NUMBER:
        raise DataError(place, "is too large a number")


def check_edit(after: object, before: object, place: tuple[str | int, ...] = ()) -> None:
    """A document's rows and values. What it shares with `before` is passed over, for speed."""
    if after is before:
        return
    if isinstance(after, BaseModel):
        for key, value in after:
            check_edit(value, getattr(before, key, None), (*place, key))
    elif isinstance(after, dict):
        _check_rows(len(after), place)
        known = before if isinstance(before, dict) else {}
        for key, value in after.items():
            check_edit(value, known.get(key), (*place, key))
    elif isinstance(after, tuple):
        _check_rows(len(after), place)
        old = before if isinstance(before, tuple) else ()
        for index, item in enumerate(after):
            check_edit(item, old[index] if index < len(old) else None, (*place, index))
    elif isinstance(after, str | int | float):
        check_data(after, place)


def is_no_larger(after: object, before: object) -> bool:
    """Whether they differ only in numbers, none of which has become longer."""
    if after is before:
        return True
    if type(after) is not type(before):
        return False
    if isinstance(after, int | float):
        return len(repr(after)) <= len(repr(before))
    if isinstance(after, BaseModel) and isinstance(before, BaseModel):
        after, before = (*after,), (*before,)
    elif isinstance(after, dict) and isinstance(before, dict):
        after, before = (*after.items(),), (*before.items(),)
    if isinstance(after, tuple | list) and isinstance(before, tuple | list):
        return len(after) == len(before) and all(map(is_no_larger, after, before))
    return after == before


def _check_rows(count: int, place: tuple[str | int, ...]) -> None:
    if count > MOST_ROWS and place not in _GROWS_IN_PLAY:
        raise DataError(place, f"has {count:,} rows, more than the limit of {MOST_ROWS:,}")
