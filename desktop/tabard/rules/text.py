"""Names, numbers and short phrases, the way people type and read them."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise

_MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—\u2010\u2011\u2012", "-"))
_SHORT_LIST = 5


@lru_cache(maxsize=32768)
def slug(name: str) -> str:
    """`name` in lower case without accents or punctuation, its words joined by hyphens."""
    plain = name.replace("&", " and ").casefold()
    if not plain.isascii():
        decomposed = unicodedata.normalize("NFKD", plain)
        plain = "".join(c for c in decomposed if not unicodedata.combining(c))
    return "-".join(re.findall(r"[^\W_]+", plain))


@lru_cache(maxsize=32768)
def fold(name: str) -> str:
    """What is left to compare when case, accents, spacing and punctuation are ignored."""
    return slug(name).replace("-", "")


def nearest(name: str, candidates: Iterable[str], likeness: float = 0.0) -> str | None:
    return _nearest(fold(name), tuple(candidates), likeness)


@lru_cache(maxsize=16384)
def _nearest(name: str, candidates: tuple[str, ...], likeness: float) -> str | None:
    # difflib is slow, so it sees only the few that have the most pairs of letters in common.
    pairs = _letter_pairs(name)
    shares = [
        (len(pairs & theirs) / (len(pairs) + len(theirs)), each)
        for each, theirs in _with_letter_pairs(candidates)
    ]
    folded = {fold(each): each for _, each in sorted(shares)[-_SHORT_LIST:]}
    matches = difflib.get_close_matches(name, folded, n=1, cutoff=likeness)
    return folded[matches[0]] if matches else None


@lru_cache(maxsize=64)
def _with_letter_pairs(names: tuple[str, ...]) -> list[tuple[str, set[str]]]:
    return [(name, _letter_pairs(fold(name))) for name in names]


def _letter_pairs(name: str) -> set[str]:
    return {first + second for first, second in pairwise(f" {name} ")}


def fresh_id(name: str, taken: Container[str]) -> str:
    stem = slug(name) or "entry"
    candidate, number = stem, 1
    while candidate in taken:
        number += 1
        candidate = f"{stem}-{number}"
    return candidate


def numbered(names: Iterable[str]) -> Iterator[str]:
    """`names`, with ` #2` and so on after those that repeat."""
    seen: Counter[str] = Counter()
    for name in names:
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} #{seen[name]}"


def one_line(text: str) -> str:
    return " ".join(text.split())


def plain_minus(text: str) -> str:
    return text.translate(_MINUS_SIGNS)


def number_text(number: float | Decimal, *, signed: bool = False) -> str:
    """`number` without an exponent or trailing zeros, in any locale."""
    if isinstance(number, int):
        return f"{number:+d}" if signed else str(number)
    exact = Decimal(str(number)).normalize() + 0
    return f"{exact:+f}" if signed else f"{exact:f}"


def percent_text(chance: float) -> str:
    """A chance that never rounds to a certainty it does not have."""
    if 1e-14 < chance < 0.001:
        return "<0.1%"
    if 0.999 < chance < 1 - 1e-14:
        return ">99.9%"
    return f"{chance:.1%}".replace(".0%", "%")


def plural(number: int, noun: str) -> str:
    """As in `1 round` and `2 rounds`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def with_commas(*parts: str | None) -> str:
    """The parts that are not empty, as a list in words."""
    return ", ".join(filter(None, parts))
