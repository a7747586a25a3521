"""Format 1, in which every spell was an attack that needed no matrix."""

from typing import Any

from tabard.rules.documents.as_typed import Data, part, spellings
from tabard.rules.documents.models import CUSTOM
from tabard.rules.games.earthdawn.documents.entries import KARMA_POINTS
from tabard.rules.games.earthdawn.documents.powers import Spell
from tabard.rules.text import fold

_FIGURES = frozenset({"attribute", "effect", "against", "armor", "modifiers"})
_OLD_KEYS = _FIGURES | {"id", "name", "source", "caveat", "notes"}
_NEW_KEYS = frozenset(map(fold, Spell.model_fields)) - _OLD_KEYS

# The talents that played no part in the rules, by the start of their names.
_USES = {
    "Spell Matrix": "spell matrix",
    "Enhanced Matrix": "enhanced matrix",
    "Thread Weaving": "thread weaving",
    "Read and Write Magic": "read magic",
    "Willforce": "willforce",
}


def upgrade_sheet(data: Data) -> Data:
    for key, items in data.items():
        if fold(key) == "spells" and isinstance(items, list):
            data[key] = [_listed_spell(each) for each in items]
        elif fold(key) == "talents" and isinstance(items, list):
            data[key] = [_talent(each) if isinstance(each, dict) else each for each in items]
    _enter_karma(data)
    return data


def _enter_karma(data: Data) -> None:
    """Karma that was bought goes into the ledger at its price, which a new race then leaves."""
    race, count, ledger = data.get("race"), data.get("karma_bought"), data.get("ledger")
    price = race.get("karma_cost") if isinstance(race, dict) else None
    if type(count) is int and count > 0 and type(price) is int and ledger and type(ledger) is list:
        line = {"name": "Karma Points", "points": -count * price}
        ledger.append(line | {"bought": KARMA_POINTS, "number": count})
        data["karma_bought"] = 0


def upgrade_entry(kind: str, data: Data) -> Data:
    if kind == "spell" and _is_old(data):
        return {**data, "no_matrix": True}
    return _talent(data, usual="test") if kind == "talent" else data


def _is_old(spell: Data) -> bool:
    return _NEW_KEYS.isdisjoint(map(fold, spell))


def _listed_spell(spell: Any) -> Any:
    """Typed figures stay the user's own, even under a name that the library now has."""
    if isinstance(spell, str):
        spell = {"name": spell}
    if not isinstance(spell, dict) or not _is_old(spell):
        return spell
    keys = set(map(fold, spell))
    own = {"source": CUSTOM} if keys & _FIGURES and "source" not in keys else {}
    return {**spell, **own, "no_matrix": True}


def _talent(talent: Data, usual: str = "") -> Data:
    """`usual` is the use of one that names none; on a sheet, that is for the library to say."""
    name, use_key = fold(str(part(talent, "name"))), next(iter(spellings(talent, "use")), "use")
    if talent.get(use_key, usual) == "test":
        for start, use in _USES.items():
            if name.startswith(fold(start)):
                return {**talent, use_key: use}
    return talent
