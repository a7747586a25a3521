"""The one place that names the games. Each is imported when it is first needed."""

import importlib
from typing import Any

from tabard.rules.errors import DataError
from tabard.rules.names import fold
from tabard.rules.system import System

# Key: title, and the module whose SYSTEM it is.
_SYSTEMS = {
    "dragonnet": ("DragonNet", "tabard.rules.dragonnet.system"),
    "edd2": ("edd2", "tabard.rules.edd2.system"),
    "earthdawn": ("Earthdawn", "tabard.rules.earthdawn.system"),
    "dolmenwood": ("Dolmenwood", "tabard.rules.dolmenwood.system"),
}


def titles() -> dict[str, str]:
    """Each game's title, by key."""
    return {key: title for key, (title, _) in _SYSTEMS.items()}


def system(key: str) -> System[Any]:
    if fold(key) not in _SYSTEMS:
        raise DataError(("system",), f"should be one of {', '.join(_SYSTEMS)}, not {key!r}")
    found: System[Any] = importlib.import_module(_SYSTEMS[fold(key)][1]).SYSTEM
    return found
