"""Experience and loot. They count by the encounter, so fighting it again gives none twice."""

import re
from collections.abc import Iterator, Sequence
from zlib import crc32

from tabard.rules.documents import editing, paths, receipts
from tabard.rules.documents.fields import field_of, shape_of
from tabard.rules.documents.models import Entry
from tabard.rules.documents.money import Coins, Currency, Moneyed, paid, with_coins
from tabard.rules.documents.paths import Path
from tabard.rules.documents.receipts import Share
from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters.document import Loot
from tabard.rules.errors import TabardError
from tabard.rules.fights.setup import Setup
from tabard.rules.fights.state import AnyFight, AnyFighter
from tabard.rules.text import slug

_ARTICLE = re.compile(r"^(an?|the|some) +", re.I)


class Awards:
    """What a character has had from an encounter, and bringing that to what the GM decides."""

    def __init__(self, fight: AnyFight, fighter: AnyFighter, sheet: Sheet) -> None:
        self._fight, self._system = fight, fight.setup.system
        self._last = receipts.find(sheet.receipts, fight.id)
        encounter = fight.setup.encounter
        self._earlier = [
            each
            for each in sheet.receipts
            if each.id != fight.id
            and (each.encounter, each.title) == (encounter.id, encounter.title)
        ]
        self.were_written = self._last.revision > 0
        self._shared_out = sheet.received.loot
        self.suggested: int = fight.combat.experience(fight, fighter)
        self.from_earlier_fights = sum(each.experience for each in self._earlier)
        self.had = self.from_earlier_fights + self._last.experience

    def usual_experience(self) -> int:
        """What the rules suggest, unless the GM has already decided otherwise."""
        last = self._last
        if last.revision and last.suggested == self.suggested:
            return self.had
        followed_the_rules = self.had == last.suggested
        return max(self.suggested, self.from_earlier_fights if followed_the_rules else self.had)

    def holds(self, item: Loot) -> bool:
        """Whether this fight gave it."""
        return any(each.id == item.id for each in self._last.loot)

    def was_shared_out(self, item: Loot) -> bool:
        """Whether their campaign has dealt with it, whoever got it."""
        return self._fight.setup.encounter.loot_mark(item) in self._shared_out

    def had_earlier(self, item: Loot) -> int:
        """How many of it earlier fights of the encounter gave."""
        shares = (share for receipt in self._earlier for share in receipt.loot)
        return sum(it.quantity for it in shares if (it.id, it.name) == (item.id, item.name))

    def own_experience(self, total: int) -> int:
        """This fight's part of the encounter's `total`."""
        return max(0, total - self.from_earlier_fights)

    def shares(self, loot: Sequence[Loot]) -> tuple[Share, ...]:
        left = (item for item in loot if not self.was_shared_out(item))
        due = ((item, item.quantity - self.had_earlier(item)) for item in left)
        return tuple(Share(id=it.id, name=it.name, quantity=n) for it, n in due if n > 0)

    def lines(self, experience: int, loot: Sequence[Loot]) -> Iterator[str]:
        if more := self.own_experience(experience) - self._last.experience:
            yield f"{more:+d} {self._system.experience_unit}"
        for share, more in loot_changes(self._last.loot, self.shares(loot)):
            yield f"{'Gains' if more > 0 else 'Gives back'} {counted(share.name, abs(more))}"

    def given(self, sheet: Sheet, experience: int, loot: Sequence[Loot], today: str) -> Sheet:
        setup, notes = self._fight.setup, {item.id: item.notes for item in loot}
        giving = Giving(setup, self._fight.id, setup.encounter.title)
        if more := self.own_experience(experience) - self._last.experience:
            sheet = giving.with_experience(sheet, more, today)
        for share, more in loot_changes(self._last.loot, self.shares(loot)):
            sheet = giving.with_loot(sheet, share, more, notes.get(share.id, ""))
        return sheet


def loot_changes(had: Sequence[Share], due: Sequence[Share]) -> Iterator[tuple[Share, int]]:
    before, after = ({(it.id, it.name): it.quantity for it in shares} for shares in (had, due))
    for key in before | after:
        if more := after.get(key, 0) - before.get(key, 0):
            yield Share(id=key[0], name=key[1], quantity=after.get(key, 0)), more


def coins_in(currency: Currency, name: str) -> Coins:
    """The coins that a row of loot such as `120 gp` stands for; none for any other thing."""
    try:
        return currency.parse(name)
    except TabardError:
        return {}


class Giving:
    """Puts the experience and loot of one occasion, such as a fight, on sheets."""

    def __init__(self, setup: Setup, occasion: str, title: str) -> None:
        self._setup, self._system = setup, setup.system
        self._occasion, self._title = occasion, title

    def _entry_id(self, name: str, row: str = "") -> str:
        """The id of an entry that the occasion adds, by which a later writing finds it again."""
        mark = crc32(f"{self._occasion} {row}".encode())
        return f"{slug(name)[:40]}-{mark:08x}"

    def with_experience(self, sheet: Sheet, more: int, today: str) -> Sheet:
        """A game with a ledger has one line for the fight, however often it is written."""
        setup, ledger = self._setup, self._system.ledger
        at = (ledger, self._entry_id("fight"))
        if ledger and _entry_at(sheet, at):
            points = paths.get(sheet, (*at, "points")) + more
            return paths.put(sheet, (*at, "points"), points) if points else paths.remove(sheet, at)
        if ledger and more < 0:
            return sheet  # The player has struck the line out already.
        awarded: Sheet = self._system.award(sheet, setup.ruleset, more, self._title, today)
        return paths.put(awarded, (*_last_of(awarded, ledger), "id"), at[1]) if ledger else awarded

    def with_loot(self, sheet: Sheet, share: Share, more: int, notes: str) -> Sheet:
        if isinstance(sheet, Moneyed) and (coins := coins_in(sheet.currency, share.name)):
            if more > 0:
                return with_coins(sheet, {short: count * more for short, count in coins.items()})
            held, owed = (sheet.currency.worth(each) for each in (sheet.purse, coins))
            return paid(sheet, min(held, owed * -more))
        at = (self._system.loot_list, self._entry_id(share.name, share.id))
        entry = _entry_at(sheet, at)
        if entry is None:
            return self._with_new_entry(sheet, at, share.name, more, notes) if more > 0 else sheet
        if _counts(type(entry), share.quantity + max(0, -more)):
            left = paths.get(entry, ("quantity",)) + more
            return (
                paths.put(sheet, (*at, "quantity"), left) if left > 0 else paths.remove(sheet, at)
            )
        sheet = paths.remove(sheet, at)
        if share.quantity:
            return self._with_new_entry(sheet, at, share.name, share.quantity, notes)
        return sheet

    def _with_new_entry(
        self, sheet: Sheet, at: tuple[str, str], name: str, quantity: int, notes: str
    ) -> Sheet:
        """Loot is carried but not in use, so that finding armor does not put it on."""
        list_name, entry_id = at
        model = shape_of(type(sheet), list_name).model
        assert model is not None and issubclass(model, Entry)
        found = (self._setup.whole_library.find(model, each) for each in _readings(name))
        if known := next(filter(None, found), None):
            sheet = paths.append(sheet, (list_name,), known)
        else:
            sheet, _ = editing.add_custom(sheet, (list_name,), name)
        sheet = paths.put(sheet, (*_last_of(sheet, list_name), "id"), entry_id)
        if _counts(model, quantity):
            sheet = paths.put(sheet, (*at, "quantity"), quantity)
        elif quantity > 1:
            notes = f"{quantity} of them. {notes}".strip()
        if "in_use" in model.model_fields:
            sheet = paths.put(sheet, (*at, "in_use"), False)
        return paths.put(sheet, (*at, "notes"), notes) if notes else sheet


def _readings(name: str) -> list[str]:
    """`name` as it is typed, and then without an article or a plural: a sword, potions of luck."""
    bare = _ARTICLE.sub("", name)
    return [name, bare, *(re.sub(rf"{it}\b", "", bare, count=1, flags=re.I) for it in ("s", "es"))]


def counted(name: str, quantity: int) -> str:
    return name if quantity == 1 else f"{quantity} × {name}"


def _counts(model: type[Entry], quantity: int) -> bool:
    return "quantity" in model.model_fields and field_of(model, "quantity").accepts(quantity)


def _entry_at(sheet: Sheet, at: tuple[str, str]) -> Entry | None:
    return next((each for each in getattr(sheet, at[0]) if each.id == at[1]), None)


def _last_of(sheet: Sheet, list_name: str) -> Path:
    return list_name, len(getattr(sheet, list_name)) - 1
