"""A character's record of what fights have given it, by which nothing is counted twice."""

from collections.abc import Iterable
from typing import Literal
from zlib import crc32

from pydantic import Field

from tabard.rules.documents.models import Model

MOST_RECEIPTS = 20
MOST_PAST_FIGHTS = 1000

SheetStatus = Literal["able", "down", "dead"]


class Added(Model):
    """What has been added to the number at `path`. For a flag, 1 has set it and -1 cleared it."""

    path: tuple[str | int, ...]
    amount: int


class ConditionLeft(Model):
    """A condition as the fight had it. `summary` tells whether its effects have changed since."""

    id: str
    rounds_left: int | None = None
    summary: str = ""


class Share(Model):
    """A row of the encounter's loot that went to this character."""

    id: str
    name: str
    quantity: int = 1


class Receipt(Model):
    """All that one fight has given so far; each writing replaces it, with the next `revision`."""

    id: str
    """The fight's."""

    revision: int = 0
    encounter: str = ""
    """The id of the fight's encounter, whose name is `title`."""

    title: str = ""
    date: str = ""
    numbers: tuple[Added, ...] = ()
    status: SheetStatus = "able"
    conditions: tuple[ConditionLeft, ...] = ()
    experience: int = 0
    suggested: int = 0
    """The award that the rules suggested, which the GM may have changed."""

    loot: tuple[Share, ...] = ()


class Received(Model):
    """The ids of what campaigns have given, so that nothing is given twice."""

    awards: dict[str, str] = Field(default_factory=dict)
    """With the date of each."""

    changes: tuple[str, ...] = ()
    """The latest of the others, such as rests."""

    loot: dict[str, str] = Field(default_factory=dict)
    """The dates on which rows of encounters' loot were shared out, by `loot_mark`."""


def loot_mark(encounter: str, title: str, row: str, name: str) -> str:
    """Tells a row of loot from any other, of any encounter."""
    return f"{crc32(f'{encounter} {title} {row} {name}'.encode()):08x}"


def find(receipts: Iterable[Receipt], receipt_id: str) -> Receipt:
    """A blank one, of revision 0, if nothing has been written."""
    found = next((each for each in receipts if each.id == receipt_id), None)
    return found or Receipt(id=receipt_id)
