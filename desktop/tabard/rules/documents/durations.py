"""Lengths of time as people write them, and one clock that counts them all in rounds."""

import re
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator

from tabard.rules.dice.formulas import check_formula
from tabard.rules.documents.models import Mark, number_as_text
from tabard.rules.errors import TabardError
from tabard.rules.text import plural

INSTANT, PERMANENT, SPECIAL = "instant", "permanent", "special"
CONCENTRATION, THE_FIGHT = "concentration", "the fight"
OPEN_ENDED = (INSTANT, PERMANENT, SPECIAL, CONCENTRATION, THE_FIGHT)
"""Durations that are no amount of time."""

UNITS = ("round", "turn", "minute", "hour", "day", "week", "year")
MOST_ROUNDS_LEFT = 999_999_999

_SHORT_UNITS = {"rd": "round", "rnd": "round", "min": "minute", "hr": "hour", "wk": "week"}
_DURATION = re.compile(
    rf"(?:for )?(.+?)\s*({'|'.join((*UNITS, *_SHORT_UNITS))})s?\.?", re.IGNORECASE
)
_SECONDS = {"minute": 60, "hour": 3600, "day": 86_400, "week": 604_800, "year": 31_536_000}


class Duration(NamedTuple):
    """`amount` is a formula, so it may have dice and scale with level."""

    amount: str
    unit: str


@lru_cache(maxsize=1024)
def parse_duration(text: str) -> Duration | None:
    """None for a blank, or one of `OPEN_ENDED`."""
    if not text or text in OPEN_ENDED:
        return None
    written = _DURATION.fullmatch(text)
    if written is None:
        raise TabardError(
            f"{text[:40]!r} is not a duration; write it like 3 rounds, 2d4 turns or L hours, "
            f"or as {', '.join(OPEN_ENDED)}"
        )
    check_formula(written[1])
    unit = written[2].lower()
    return Duration(written[1], _SHORT_UNITS.get(unit, unit))


def checked_duration(text: str) -> str:
    text = " ".join(text.split())
    if text.lower() in OPEN_ENDED:
        return text.lower()
    parse_duration(text)
    return text


# A bare number is made text, so that it is told that it lacks its unit.
DurationText = Annotated[
    str, BeforeValidator(number_as_text), AfterValidator(checked_duration), Mark("duration")
]


class Clock(NamedTuple):
    """A game's lengths of time. Where a turn is no longer than a round, `rounds_a_turn` is 1."""

    round_seconds: int = 6
    rounds_a_turn: int = 1

    def rounds(self, amount: int, unit: str) -> int:
        if unit == "round":
            rounds = amount
        elif unit == "turn":
            rounds = amount * self.rounds_a_turn
        else:
            rounds = -(-amount * _SECONDS[unit] // self.round_seconds)
        return min(rounds, MOST_ROUNDS_LEFT)

    def text(self, rounds: int) -> str:
        """So many rounds in the largest unit that fits and the next, as in `2 hours 3 turns`."""
        if rounds < self.rounds_a_turn:
            return plural(rounds, "round")
        in_turns = self.rounds_a_turn > 1 and rounds % self.rounds_a_turn == 0
        parts: list[tuple[int, str]] = []
        for unit in ("day", "hour", "turn" if in_turns else "minute", "round"):
            count, rounds = divmod(rounds, self.rounds(1, unit))
            if count or parts:
                parts.append((count, unit))
        return " ".join(plural(count, unit) for count, unit in parts[:2] if count)
