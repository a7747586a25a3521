"""How much a file may hold. What could not be opened is not saved either."""

import re

from tabard.rules.errors import DataError

LARGEST_FILE = 32 * 2**20
LARGEST_PACK = 8 * 2**20
MOST_VALUES = 1_000_000
MOST_ROWS = 5000
DEEPEST = 40
LARGEST_NUMBER = 2**64
MOST_PIXELS = 64_000_000

TOO_DEEP = f"is nested more than {DEEPEST} levels deep"

_GROWS_IN_PLAY = (("log",), ("fight", "distances"))
_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def check_size(size: int, largest: int = LARGEST_FILE) -> None:
    if size > largest:
        raise DataError((), f"is larger than the limit of {largest // 2**20} MB")


def check_text(text: str) -> None:
    """Count JSON's values before they are parsed, when they cost no memory yet."""
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise DataError((), f"holds more than the limit of {MOST_VALUES:,} values")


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
        if len(node) > MOST_ROWS and place not in _GROWS_IN_PLAY:
            raise DataError(place, f"has {len(node):,} rows, more than the limit of {MOST_ROWS:,}")
        for step, child in node.items() if isinstance(node, dict) else enumerate(node):
            if isinstance(step, str) and not step.isascii():
                check_data(step, place)
            check_data(child, (*place, step))
    elif isinstance(node, int | float) and abs(node) > LARGEST_NUMBER:
        raise DataError(place, "is too large a number")
