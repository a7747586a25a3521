"""Coins: reading a purse, paying with change made, and sharing out.

An amount is a Decimal in the currency's `unit`, the coin that its prices are in.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

from tabard.rules.documents import paths
from tabard.rules.documents.models import Model
from tabard.rules.errors import TabardError
from tabard.rules.text import fold, number_text, plain_minus

Coins = Mapping[str, Decimal]
"""How many there are of each coin, by its `short` name."""

_PLACES = 4
_SUM = re.compile(
    r"\s*([0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(\.[0-9]{1,4})?(?![0-9])([^0-9,;+]*)[,;+]?"
)


class Coin(NamedTuple):
    name: str
    short: str
    worth: Decimal
    path: paths.Path
    """Where a character keeps the count."""

    def is_called(self, word: str) -> bool:
        names = (
            self.short,
            self.name,
            f"{self.name} piece",
            str(self.path[-1]),
            self.name[0] + "p",
        )
        return fold(word).removesuffix("s") in (fold(it).removesuffix("s") for it in names)


@dataclass(frozen=True, slots=True)
class Currency:
    """`coins` run from the least to the greatest. One of them is worth 1."""

    coins: tuple[Coin, ...]
    divisible: bool = False
    """Whether a purse can hold a part of the unit that no smaller coin makes up."""

    @property
    def unit(self) -> Coin:
        return next(coin for coin in self.coins if coin.worth == 1)

    def named(self, name: str) -> "Currency":
        """A currency of one coin, under the name that a sheet gives it."""
        name = name.strip()
        return replace(self, coins=(self.unit._replace(short=name),)) if name else self

    def worth(self, coins: Coins) -> Decimal:
        return sum((coin.worth * coins.get(coin.short, 0) for coin in self.coins), Decimal(0))

    def in_coins(self, amount: Decimal) -> dict[str, Decimal]:
        """`amount` in the unit and smaller coins, as change is given."""
        # Three thirds of a price must come to all of it.
        amount, coins = round(amount, _PLACES), {}
        for coin in reversed(self.coins):
            if coin.worth <= 1:
                coins[coin.short], amount = divmod(amount, coin.worth)
        if self.divisible:
            coins[self.unit.short] += amount
        return {short: count for short, count in coins.items() if count}

    def payable(self, amount: Decimal) -> Decimal:
        """`amount`, rounded up to what coins can pay."""
        whole = self.worth(self.in_coins(amount))
        return whole if whole == round(amount, _PLACES) else whole + self.coins[0].worth

    def text(self, coins: Coins) -> str:
        """As in `120 gp, 5 sp`."""
        held = [coin.short for coin in reversed(self.coins) if coins.get(coin.short)]
        listed = ", ".join(f"{number_text(coins[short])} {short}" for short in held)
        if listed == "1 coins":
            return "1 coin"
        return listed or f"0 {self.unit.short}"

    def amount_text(self, amount: Decimal) -> str:
        return self.text(self.in_coins(amount))

    def parse(self, text: str) -> dict[str, Decimal]:
        """The coins in such as `120 gp, 5 sp`. A bare number is of the unit."""
        coins: dict[str, Decimal] = {}
        rest = text.strip()
        while rest:
            found = _SUM.match(rest)
            # In 1,5 the comma may be a decimal point.
            if (
                not found
                or (not found[3].strip() and rest[found.end() :])
                or plain_minus(found[3]).rstrip().endswith("-")
            ):
                raise TabardError(f"Money should be such as 12 {self.unit.short}, not {text!r}.")
            coin = self._called(found[3].strip().removesuffix(" and"))
            count = Decimal(found[1].replace(",", "") + (found[2] or ""))
            whole, part = divmod(count, 1)
            change = self.in_coins(part * coin.worth)
            if self.worth(change) != part * coin.worth:
                raise TabardError(f"No coins make up {number_text(count)} {coin.short}.")
            coins = _together(coins, {coin.short: whole}, change)
            rest = rest[found.end() :]
        return coins

    def _called(self, word: str) -> Coin:
        for coin in self.coins:
            if coin.is_called(word):
                return coin
        if word:
            known = ", ".join(coin.short for coin in reversed(self.coins))
            raise TabardError(f"There is no coin called {word!r}. Use {known}.")
        return self.unit

    def split(self, coins: Coins, shares: Sequence[Decimal | float]) -> tuple[list[Coins], Coins]:
        """A heap for each of `shares`, and what is left that even the least coin cannot divide.

        Coins go out as they are, and only the odd ones are changed for smaller.
        """
        weights = [Decimal(str(share)) for share in shares]
        if not (total := sum(weights)):
            return [{} for _ in weights], coins
        owed = [self.worth(coins) * weight / total for weight in weights]
        heaps: list[Coins] = []
        for weight, due in zip(weights, owed, strict=True):
            heap = {short: count * weight // total for short, count in coins.items()}
            odd = (due - self.worth(heap)) // self.coins[0].worth * self.coins[0].worth
            heaps.append(_together(heap, self.in_coins(odd)))
        return heaps, self.in_coins(self.worth(coins) - sum(map(self.worth, heaps)))

    def after_paying(self, purse: Coins, amount: Decimal) -> Coins:
        """Pays in the unit and smaller coins if it can, and then breaks the least that it must."""
        owed = self.payable(amount)
        if owed > self.worth(purse):
            raise TabardError(
                f"That costs {self.amount_text(owed)}, and the purse holds {self.text(purse)}."
            )
        left = {coin.short: purse.get(coin.short, Decimal(0)) for coin in self.coins}
        for coin in sorted(self.coins, key=lambda it: (it.worth > 1, abs(it.worth - 1))):
            count = min(left[coin.short], owed // coin.worth)
            left[coin.short] -= count
            owed -= count * coin.worth
        for coin in self.coins:
            if owed > 0:
                count = min(left[coin.short], Decimal(1))
                left[coin.short] -= count
                owed -= count * coin.worth
        return _together(left, self.in_coins(-owed))


ONE_COIN = Currency((Coin("Coins", "coins", Decimal(1), ("money",)),), divisible=True)
"""For a game whose rules name no coin."""

Money = Annotated[float, Field(ge=0, le=999_999_999)]


class Moneyed(Model):
    """What has a purse. A game with coins of its own gives its characters their `coinage`."""

    @classmethod
    def coinage(cls) -> Currency:
        return ONE_COIN

    @property
    def currency(self) -> Currency:
        return self.coinage()

    @property
    def purse(self) -> Coins:
        counts = {coin.short: paths.get(self, coin.path) for coin in self.currency.coins}
        return {short: Decimal(str(count)) for short, count in counts.items() if count}

    @property
    def purse_text(self) -> str:
        return self.currency.text(self.purse)


class OneCoin(Moneyed):
    money: Money = 0
    coin_name: Annotated[str, Field(pattern=r"^[^0-9,;+]*$")] = Field(
        default="", title="Name of the coin", description="Such as: crowns"
    )

    @property
    def currency(self) -> Currency:
        return ONE_COIN.named(self.coin_name)


H = TypeVar("H", bound=Moneyed)


def with_coins(holder: H, coins: Coins) -> H:
    """`holder` with `coins` added to the purse."""
    currency = holder.currency
    if len(currency.coins) == 1:
        # Two sheets may have different names for the one coin.
        coins = {currency.unit.short: sum(coins.values(), Decimal(0))}
    return _with_purse(holder, _together(holder.purse, coins))


def paid(holder: H, amount: Decimal) -> H:
    """`holder` after paying `amount` and taking the change; refuses if the purse is short."""
    return _with_purse(holder, holder.currency.after_paying(holder.purse, amount))


def _with_purse(holder: H, purse: Coins) -> H:
    for coin in holder.currency.coins:
        count = purse.get(coin.short, Decimal(0))
        holder = paths.put(holder, coin.path, float(count) if count % 1 else int(count))
    return holder


def _together(*heaps: Coins) -> dict[str, Decimal]:
    total: dict[str, Decimal] = {}
    for heap in heaps:
        for short, count in heap.items():
            total[short] = total.get(short, 0) + count
    return {short: count for short, count in total.items() if count}
