"""The format version, and bringing older files up to it.

A migration gets data as it was typed, right or wrong. It passes over what it does not understand,
and whoever reads the result names the fault.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from typing import Any

from tabard.rules import registry
from tabard.rules.documents.as_typed import Data, objects_in, part, spellings
from tabard.rules.documents.conditions import ConditionEntry
from tabard.rules.documents.library import CREATURE
from tabard.rules.documents.models import CUSTOM, FORMAT
from tabard.rules.documents.short_form import respelled
from tabard.rules.errors import DataError, quoted
from tabard.rules.text import fold, slug
from tabard.storage.errors import NewerFormatError
from tabard.storage.packs import shipped_library


def upgraded(data: Mapping[str, Any], assumed: int = 1) -> Data:
    """A document in the present format. One that names no format has the `assumed` one.

    Nothing but `format` is read until that is known to be safe.
    """
    version, document = _take_version(data, assumed)
    for older in range(version, FORMAT):
        document = STEPS[older](document)
    return {**document, "format": FORMAT}


def upgraded_pack(data: Mapping[str, Any], system_key: str, assumed: int = 1) -> Data:
    """A pack in the present format. A creature that names no format has its pack's."""
    version, pack = _take_version(data, assumed)
    if version == 1:
        pack = _pack_from_1(pack, system_key)
    pack = respelled(pack, CREATURE)
    if isinstance(pack.get(CREATURE), list):
        pack[CREATURE] = [_inner_sheet(each, system_key, version) for each in pack[CREATURE]]
    return {**pack, "format": FORMAT}


def check_version(data: Mapping[str, Any]) -> None:
    """Raises NewerFormatError for what a later Tabard wrote."""
    _take_version(data, 1)


def read_version(given: object) -> int:
    written = re.fullmatch(r"\+?([1-9][0-9]{0,8})(\.0)?", str(given).strip())
    if written is None:
        raise DataError(("format",), f"should be a number from 1 to {FORMAT}, not {quoted(given)}")
    version = int(written[1])
    if version > FORMAT:
        cause = f"{version} is newer than this Tabard, which reads up to {FORMAT}; update Tabard"
        raise NewerFormatError(("format",), cause)
    return version


def _take_version(data: Mapping[str, Any], assumed: int) -> tuple[int, Data]:
    keys = [key for key in data if key.strip().casefold() == "format"]
    if len(keys) > 1:
        raise DataError((keys[1],), "is given twice")
    version = read_version(data[keys[0]]) if keys else assumed
    return version, {key: value for key, value in data.items() if key not in keys}


def _document_from_1(data: Data) -> Data:
    data = respelled(deepcopy(data), "kind", "system")
    kind, system_key = fold(str(data.get("kind"))), fold(str(data.get("system")))
    if system_key not in registry.GAMES:
        return data
    if kind in ("character", CREATURE):
        return registry.system(system_key).upgrade_sheet({**data, "kind": kind})
    for member in _members(data):
        for key in spellings(member, "sheet"):
            member[key] = _inner_sheet(member[key], system_key, 1)
    if kind == "encounter":
        for key in spellings(data, "fight"):
            if isinstance(data[key], dict):
                _conditions_from_1(data[key], system_key)
                _fighters_from_1(data[key], data, system_key)
                data[key] = registry.combat(system_key).upgrade_fight(data[key])
    if kind == "campaign":
        for pack in objects_in(data, "packs"):
            with suppress(DataError):
                newer = upgraded_pack(pack, system_key)
                pack.clear()
                pack.update(newer)
    return data


def _fighters_from_1(fight: Data, encounter: Data, system_key: str) -> None:
    sheets = {str(part(it, "id")): part(it, "sheet") for it in _members(encounter)}
    for fighter in objects_in(fight, "fighters"):
        sheet = sheets.get(str(part(fighter, "member")))
        registry.combat(system_key).upgrade_fighter(
            fighter, sheet if isinstance(sheet, dict) else {}
        )


def _conditions_from_1(fight: Data, system_key: str) -> None:
    """A condition's modifiers, which were pairs beside its name, go into its entry."""
    for condition in _objects_with(fight, "modifiers"):
        name, pairs = condition.get("name"), condition["modifiers"]
        if not isinstance(name, str) or not isinstance(pairs, list):
            continue
        if all(isinstance(pair, list) and len(pair) == 2 for pair in pairs):
            del condition["modifiers"]
            listed = shipped_library(system_key).find(ConditionEntry, name)
            entry = (listed or ConditionEntry(name=name, source=CUSTOM)).model_dump(mode="json")
            entry["modifiers"] += ({"target": at, "amount": amount} for at, amount in pairs)
            condition["entry"] = entry


def _objects_with(node: Any, key: str) -> list[Data]:
    """At any depth, since a game's own state can hold conditions that are still to come."""
    if isinstance(node, list):
        return [found for item in node for found in _objects_with(item, key)]
    if not isinstance(node, dict):
        return []
    return [node] if key in node else _objects_with(list(node.values()), key)


def _pack_from_1(pack: Data, system_key: str) -> Data:
    system = registry.system(system_key)
    pack = respelled(deepcopy(pack), *system.entry_models(), CREATURE)
    for key, items in pack.items():
        if key != CREATURE and isinstance(items, list):
            kind = slug(key).replace("-", "_")
            items[:] = (
                system.upgrade_entry(kind, it) if isinstance(it, dict) else it for it in items
            )
    return pack


def _inner_sheet(sheet: Any, system_key: str, assumed: int) -> Any:
    """A sheet inside another file, which may leave out its kind, system and format."""
    if not isinstance(sheet, dict):
        return sheet
    try:
        given = respelled(sheet, "kind", "system", "format")
        newer = upgraded({"kind": CREATURE, "system": system_key, **given}, assumed)
    except DataError:
        # Whoever reads it meets the same fault, and knows its place.
        return sheet if spellings(sheet, "format") else {**sheet, "format": assumed}
    implied = {"kind", "system", "format"} - given.keys()
    return {key: value for key, value in newer.items() if key not in implied}


def _members(document: Data) -> Iterator[Data]:
    yield from objects_in(document, "party")
    for side in objects_in(document, "sides"):
        yield from objects_in(side, "members")


STEPS: dict[int, Callable[[Data], Data]] = {1: _document_from_1}
"""`STEPS[n]` makes a document of format n + 1 from one of format n; see docs/extending.md."""
