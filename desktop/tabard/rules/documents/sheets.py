"""What every game's characters and creatures have."""

from collections.abc import Iterator
from decimal import Decimal
from typing import ClassVar, Literal, NamedTuple

from pydantic import Field

from tabard.rules.documents.conditions import ConditionEntry
from tabard.rules.documents.framing import Framing
from tabard.rules.documents.gear import Carried
from tabard.rules.documents.models import Document, Entry, Modifier
from tabard.rules.documents.paths import Path, entries_of
from tabard.rules.documents.powers import Empowered, Power
from tabard.rules.documents.receipts import Receipt, Received, SheetStatus


class Sheet(Document):
    """A character or a creature."""

    passing_fields: ClassVar[tuple[str, ...]] = ()
    """The game's own fields that enough rest puts back to their defaults."""

    kind: Literal["character", "creature"]
    status: SheetStatus = Field(default="able", description="Down is unconscious or dying")
    conditions: tuple[ConditionEntry, ...] = ()
    powers: tuple[Power, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    rounds_into_the_hour: int = Field(default=0, ge=0)
    """Time passed on the sheet alone, kept so that its parts add up to what an hour gives back."""

    receipts: tuple[Receipt, ...] = ()
    """What each of the latest fights has written here, the oldest first."""

    fights: tuple[str, ...] = ()
    """Ids of fights that were written here but have no receipt, and so are not written again."""

    received: Received = Received()
    portrait: str = ""
    """A PNG or JPEG image in base64."""

    framing: Framing = Framing()

    def taken_in(self, entry: Entry) -> Entry:
        """What an entry from the library becomes in one of its lists."""
        return entry.as_added()

    def price_of(self, item: Carried) -> Decimal:
        """What one piece costs this buyer."""
        return item.price

    def weight_of(self, item: Carried) -> Decimal:
        """What one piece weighs for this owner."""
        return item.piece_weight


class PowerAt(NamedTuple):
    """A power with its place on the sheet, and the entry that gives it, if any does."""

    path: Path
    power: Power
    giver: Empowered | None

    @property
    def id(self) -> str:
        return f"{self.giver.id or self.path[0]}-{self.power.id}" if self.giver else self.power.id


def powers_of(sheet: Sheet) -> Iterator[PowerAt]:
    """Every power on the sheet, whether or not it can be used now."""
    for path, entry in entries_of(sheet):
        if isinstance(entry, Power):
            yield PowerAt(path, entry, None)
        if isinstance(entry, Empowered):
            for power in entry.powers:
                yield PowerAt((*path, "powers", power.id), power, entry)


def available(sheet: Sheet, level: int) -> Iterator[PowerAt]:
    """The powers that the sheet's level has reached, and whose giver is at hand or in use."""
    for each in powers_of(sheet):
        power, giver = each.power, each.giver
        given = giver is None or (giver.at_hand and (power.trigger == "action" or giver.active))
        if given and power.from_level <= level:
            yield each
