"""The one place that names the games. Each is imported when it is first needed."""

import importlib
from typing import Any, NamedTuple

from tabard.rules.errors import DataError
from tabard.rules.names import fold
from tabard.rules.system import System


class Game(NamedTuple):
    """`module` holds `SYSTEM`. The package `data` holds `packs/<key>/` and `samples/<key>/`."""

    title: str
    module: str
    data: str = "tabard_data"


GAMES = {
    "dragonnet": Game("DragonNet", "tabard.rules.dragonnet.system"),
    "edd2": Game("edd2", "tabard.rules.edd2.system"),
    "earthdawn": Game("Earthdawn", "tabard.rules.earthdawn.system"),
    "dolmenwood": Game("Dolmenwood", "tabard.rules.dolmenwood.system"),
}


def titles() -> dict[str, str]:
    """Each game's title, by key."""
    return {key: game.title for key, game in GAMES.items()}


def game(key: str) -> Game:
    if fold(key) not in GAMES:
        raise DataError(("system",), f"should be one of {', '.join(GAMES)}, not {key!r}")
    return GAMES[fold(key)]


def system(key: str) -> System[Any]:
    found: System[Any] = importlib.import_module(game(key).module).SYSTEM
    return found
