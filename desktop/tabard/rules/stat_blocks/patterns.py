"""Pieces of the patterns that find a stat block's fields, and the text that they run on.

In a pattern a space stands for any white space or none, and case is ignored.
"""

import re
import unicodedata
from functools import cache

from tabard.rules.text import one_line, plain_minus

TAKEN = "\0"
"""Stands in for each character that has been read."""

NUMBER = r"(?:[-+] )?(?:[0-9]{1,3}(?:(?:,\s?|\x20)[0-9]{3}){1,2}|[0-9]{1,9})(?![.,d]?[0-9])"
_DIE = r"[0-9]{0,3} d [0-9]{1,4}!?(?:k[hl]?[0-9]{1,3})?"
DICE = rf"(?:{_DIE}|-?[0-9]{{1,6}})(?: [-+] (?:{_DIE}|[0-9]{{1,6}})(?![0-9])){{0,9}}"

_DASHES = dict.fromkeys("\u2015\u2043\ufe58\ufe63\uff0d", "-")
_PRIMES = dict.fromkeys("’′\u2018\u02b9\u02bc\u00b4`", "'")
_PLAIN = str.maketrans(_DASHES | _PRIMES | {"×": "x"})
_UNSEEN = re.compile("\xad\\s*|[\u200b-\u200f\u2060\ufeff\ud800-\udfff]")


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern.replace(" ", r"\s*"), re.IGNORECASE | re.DOTALL)


def words(*choices: str) -> str:
    """Any of `choices` as whole words, even with the spaces and hyphens that a PDF puts in."""
    spelled = (
        r"(?:-?\s{0,2})".join(map(re.escape, re.sub(r"[\s-]", "", choice)))
        for choice in sorted(choices, key=len, reverse=True)
    )
    return rf"(?<![a-z])(?:{'|'.join(spelled)})(?![a-z])"


def label(*choices: str) -> str:
    return rf"{words(*choices)} (?:[:=] )?"


def shortened(*choices: str) -> str:
    """A label whose words may be cut short or misspelt after their first letters: `Phys Def.`"""
    spelled = (
        " ".join(rf"{re.escape(word[:3])}[a-z]{{0,{len(word) - 1}}}\.?" for word in choice.split())
        for choice in choices
    )
    return rf"(?:{label(*choices)}|(?<![a-z])(?:{'|'.join(spelled)}) (?:[:=] )?)"


def number(text: str) -> int:
    """Of text that matched `NUMBER`."""
    return int(re.sub(r"[\s,]", "", text))


def dice_text(dice: object) -> str:
    """As the books write dice, a single one with its 1."""
    return re.sub(r"(?<!\d)d", "1d", "".join(str(dice).lower().split()))


def without_fences(text: str) -> str:
    """Without the lines of backticks that Markdown puts around code."""
    return re.sub(r"(?m)^```\w* *$", "", text)


def cleaned(text: str) -> str:
    """Without ligatures and characters that do not show. Tabs and line ends stay."""
    text = re.sub("[\ufb00-\ufb06]", lambda it: unicodedata.normalize("NFKC", it[0]), text)
    text = re.sub("\r{1,3}\n|[\r\v\f\x85\u2028\u2029]", "\n", unicodedata.normalize("NFC", text))
    return re.sub(r"[^\S\t\n]|[\x00-\x08\x0e-\x1f]", " ", _UNSEEN.sub("", text))


def closed_up(text: str) -> str:
    """With single spaces, and single empty lines."""
    return re.sub("\n{3,}", "\n\n", "\n".join(map(one_line, text.split("\n")))).strip()


def plain(text: str) -> str:
    """With one sort of dash and one of prime. Each character keeps its place."""
    return plain_minus(text).translate(_PLAIN)
