"""Purses, change and shares. Dolmenwood: 1 pp = 5 gp = 50 sp = 500 cp. Earthdawn goes by tens."""

import random
from decimal import Decimal

import pytest

from tabard.rules import registry
from tabard.rules.documents import money
from tabard.rules.errors import TabardError
from tests.support.sheets import character

GOLD = registry.system("dolmenwood").currency


@pytest.mark.parametrize(
    ("game", "fields", "price", "left"),
    [
        ("dolmenwood", {"coins": {"gp": 3}}, "0.55", "2 gp, 4 sp, 5 cp"),
        ("dolmenwood", {"coins": {"pp": 2, "gp": 20, "sp": 50}}, "10", "2 pp, 10 gp, 50 sp"),
        ("dolmenwood", {"coins": {"pp": 1}}, "0.01", "4 gp, 9 sp, 9 cp"),
        ("dolmenwood", {"coins": {"cp": 250}}, "2", "50 cp"),
        ("dolmenwood", {"coins": {"cp": 5}}, "0.011", "3 cp"),
        ("earthdawn", {"gold": 2}, "0.8", "1 gold, 9 silver, 2 copper"),
        ("earthdawn", {"silver": 0.5}, "0.3", "2 copper"),
        ("dragonnet", {"money": 10, "coin_name": "crowns"}, "2.5", "7.5 crowns"),
        ("edd2", {"money": 3}, "3", "0 coins"),
    ],
)
def test_paying_makes_change(game, fields, price, left):
    after = money.paid(character(game, **fields), Decimal(price))
    assert after.currency.text(after.purse) == left


def test_a_short_purse_is_refused():
    with pytest.raises(TabardError, match="costs 2 gp, and the purse holds 19 sp"):
        money.paid(character("dolmenwood", coins={"sp": 19}), Decimal(2))


@pytest.mark.parametrize(
    ("typed", "coins"),
    [
        ("120 gp, 5 sp", {"gp": 120, "sp": 5}),
        ("1,200 Gold pieces and 3cp", {"gp": 1200, "cp": 3}),
        ("2.5", {"gp": 2, "sp": 5}),
        ("", {}),
    ],
)
def test_money_is_read_as_it_is_written(typed, coins):
    assert GOLD.parse(typed) == coins


@pytest.mark.parametrize("typed", ["5 ep", "-3 gp", "3 gp -2 sp", "gp", "1,5", "0.5 cp", "1d6 gp"])
def test_what_is_not_money_is_refused(typed):
    with pytest.raises(TabardError):
        GOLD.parse(typed)


def test_odd_coins_are_changed_to_share_them():
    heaps, left = GOLD.split(GOLD.parse("100 gp"), [1, 1, 1])
    assert (heaps, left) == ([{"gp": 33, "sp": 3, "cp": 3}] * 3, {"cp": 1})
    assert GOLD.split({"pp": Decimal(3)}, [1, 0.5]) == ([{"pp": 2}, {"pp": 1}], {})


@pytest.mark.parametrize("game", ["dolmenwood", "earthdawn", "dragonnet", "edd2"])
def test_no_money_is_made_or_lost(game):
    chance, currency = random.Random(1), registry.system(game).currency
    least = currency.coins[0].worth
    for _ in range(200):
        purse = {coin.short: Decimal(chance.randrange(12)) for coin in currency.coins}
        worth = currency.worth(purse)
        price = chance.randint(0, int(worth / least)) * least
        after = currency.after_paying(purse, price)
        assert currency.worth(after) == worth - price
        heaps, left = currency.split(purse, [1, 1, 0.5])
        assert sum(map(currency.worth, [*heaps, left])) == worth
        assert all(count > 0 for heap in (after, *heaps, left) for count in heap.values())


@pytest.mark.parametrize(("game", "supply"), [("dolmenwood", "Rations"), ("earthdawn", "Torch")])
def test_the_last_supply_can_be_used_up_but_not_a_bedroll(game, supply):
    sheet = character(game, gear=[supply, "Bedroll"])
    assert [item.is_supply for item in sheet.gear] == [True, False]


def test_one_coin_is_singular_and_is_read_back():
    assert money.ONE_COIN.amount_text(Decimal(1)) == "1 coin"
    assert money.ONE_COIN.parse("1 coin") == {"coins": 1}
