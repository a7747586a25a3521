"""Clauses in braces, for whatever a sheet holds and a rulebook's format has no place for.

    {shield: yes; immunities: fire, cold}     fields of the creature
    {attacks: Bite; material: silver}         fields of an entry, which is added if it is new
    {+1 save_bonus}                           a modifier

They are written from the difference between a creature and its lines read back, so that a format
needs no code for them, and a field added to a game is copied and read back by itself.
"""

import json
import re
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from pydantic_core import to_jsonable_python

from tabard.rules.documents.fields import shape_of
from tabard.rules.documents.library import Library
from tabard.rules.documents.models import UNKNOWN, Entry, Model
from tabard.rules.documents.powers import Power
from tabard.rules.documents.sheets import Sheet
from tabard.rules.documents.short_form import build
from tabard.rules.errors import TabardError
from tabard.rules.stat_blocks.reader import Reader
from tabard.rules.system import System
from tabard.rules.text import fold, numbered, one_line, plain_minus

AS_LISTED = "As listed"

_QUOTED = r'"(?:\\.|[^"\\])*+"'
_INSIDE = rf'{_QUOTED}|[^{{}}"]'


def _in_braces(depth: int) -> str:
    inside = f"{_INSIDE}|{_in_braces(depth - 1)}" if depth > 1 else _INSIDE
    return rf"\{{(?:{inside})*+\}}"


# Deep enough for a modifier of a condition of an effect of a power of a piece of gear.
CLAUSE = re.compile(_in_braces(5))

_NONE = "-"
_JSON = ('"', "[", "{")
_NEVER = ("id", "source", "portrait", "framing", "fights", "receipts", "rounds_into_the_hour")
_BARE = re.compile(r'[^\s"\[{;}-][^"{;}\n]*(?<!\s)|-\d+')


def write_clauses(
    wanted: Sheet, read: Sheet, library: Library, left_out: Container[str]
) -> list[str]:
    """The lines that make `read` into `wanted`, but for the entries' fields in `left_out`."""
    lists = [name for name in type(wanted).model_fields if _entry_model(type(wanted), name)]
    own = _differences(wanted, read, (*lists, "modifiers", "notes"))
    lines = []
    for name in lists:
        entries, known = getattr(wanted, name), getattr(read, name)
        if [it.name for it in known] != [it.name for it in entries[: len(known)]]:
            own[name], known = (), ()
        lines.append(" ".join(_entry_clauses(name, entries, known, library, left_out)))
    lines.append(" ".join(f"{{{it.amount:+d} {it.target}}}" for it in wanted.modifiers))
    notes = {"notes": wanted.notes} if wanted.notes else {}
    return list(filter(None, [_clause(own), *lines, _clause(notes)]))


def _entry_model(model: type[Model], name: str) -> type[Entry] | None:
    shape = shape_of(model, name)
    return shape.model if shape.is_list and shape.model and issubclass(shape.model, Entry) else None


def _entry_clauses(
    key: str,
    entries: tuple[Entry, ...],
    known: tuple[Entry, ...],
    library: Library,
    left_out: Container[str],
) -> Iterator[str]:
    names = numbered(entry.name for entry in entries)
    for index, (entry, name) in enumerate(zip(entries, names, strict=True)):
        is_new = index >= len(known)
        base = build(type(entry), entry.name, library) if is_new else known[index]
        fields = _differences(entry, base, ("notes",))
        if entry.custom_with & fields.keys():
            # Read back, it will take nothing from its namesake in the library.
            fields |= _differences(entry, type(entry)(name=entry.name), ("notes", "name"))
        fields = {field: value for field, value in fields.items() if field not in left_out}
        if base.source == UNKNOWN != entry.source or base.name != entry.name:
            fields["source"] = entry.source
        if fields or is_new:
            yield _clause({key: name, **fields})


def _differences(wanted: Model, base: Model, left_out: Container[str]) -> dict[str, object]:
    names = (it for it in type(wanted).model_fields if it not in left_out and it not in _NEVER)
    return {it: getattr(wanted, it) for it in names if getattr(wanted, it) != getattr(base, it)}


def _clause(fields: Mapping[str, object]) -> str:
    parts = (f"{key.replace('_', ' ')}: {_text(value)}" for key, value in fields.items())
    return f"{{{'; '.join(parts)}}}" if fields else ""


def _text(value: object) -> str:
    if value is None or value in ((), ""):
        return _NONE
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, str) and _BARE.fullmatch(value) and one_line(value) == value:
        return value
    if isinstance(value, tuple) and all(
        isinstance(item, str) and _text(item) == item and "," not in item for item in value
    ):
        return ", ".join(value)
    return json.dumps(_lean(value), ensure_ascii=False)


def _lean(value: object) -> object:
    if isinstance(value, tuple):
        return [_lean(item) for item in value]
    if isinstance(value, Model):
        return value.model_dump(mode="json", exclude_defaults=True)
    return to_jsonable_python(value)


def take_clauses(reader: Reader) -> list[str]:
    """Take them before the figures are read, which would find its own labels in them."""
    matches = [it for it in CLAUSE.finditer(reader.text) if re.match(r"\{[^{}]*[:\d]", it[0])]
    return [one_line(match[0]) for match in matches if reader.take(match)]


def apply_clauses(reader: Reader, clauses: list[str], system: System[Any]) -> None:
    for clause in clauses:
        for read in (_applied, partial(_added_from_format_1, system)):
            with suppress(ValueError, RecursionError):
                fields = read(clause[1:-1].strip(), reader.model, reader.data)
                if reader.fits(fields):
                    reader.data |= fields
                    break
        else:
            reader.warn(f"Not understood: {clause}")


def _pairs(clause: str) -> list[tuple[str, str]]:
    parts = re.findall(rf'(?:{_QUOTED}|[^;"])+', clause)
    return [(key, text.strip()) for key, _, text in (part.partition(":") for part in parts)]


def _applied(clause: str, model: type[Sheet], data: dict[str, Any]) -> dict[str, Any]:
    """The fields of `data` that `clause` changes, with their new values."""
    if match := re.fullmatch(r"([-+]\d{1,3}) (\S+)", plain_minus(clause)):
        modifier = {"name": AS_LISTED, "target": match[2], "amount": int(match[1])}
        return {"modifiers": [*data.get("modifiers", ()), modifier]}
    pairs = _pairs(clause)
    key, text = _field_name(model, pairs[0][0]), pairs[0][1]
    entry_model = _entry_model(model, key)
    if entry_model is None or plain_minus(text) == _NONE:
        return _fields(model, pairs)
    name = str(_value(entry_model, "name", text))
    entries = list(data.get(key, ()))
    names = [each.casefold() for each in numbered(str(entry["name"]) for entry in entries)]
    if name.casefold() in names:
        at = names.index(name.casefold())
        entries[at] = entries[at] | _fields(entry_model, pairs[1:])
    else:
        entries.append({"name": re.sub(r" #\d+$", "", name), **_fields(entry_model, pairs[1:])})
    return {key: entries}


def _added_from_format_1(
    system: System[Any], clause: str, model: type[Sheet], data: dict[str, Any]
) -> dict[str, Any]:
    """Like `_applied`, for a new spell or power with the keys that format 1 gave it."""
    (key, name), *pairs = _pairs(clause)
    key = _field_name(model, key)
    entry_model, entries = _entry_model(model, key), data.get(key, ())
    if not entry_model or not issubclass(entry_model, Power):
        raise TabardError("is no spell or power")
    old = {"_".join(each.split()): _untyped(text) for each, text in [("name", name), *pairs]}
    entry = system.upgrade_entry(entry_model.library_kind, old)
    is_new = all(each["name"] != entry["name"] for each in entries)
    if not is_new or not entry.keys() <= entry_model.model_fields.keys():
        raise TabardError("is not in format 1 either")
    return {key: [*entries, entry]}


def _field_name(model: type[Model], key: str) -> str:
    names = {fold(name): name for name in model.model_fields}
    if fold(key) not in names or fold(key) in ("system", "portrait"):
        raise TabardError(f"there is no field {key}")
    return names[fold(key)]


def _fields(model: type[Model], pairs: list[tuple[str, str]]) -> dict[str, Any]:
    named = ((_field_name(model, key), text) for key, text in pairs)
    return {name: _value(model, name, text) for name, text in named}


def _value(model: type[Model], name: str, text: str) -> object:
    shape = shape_of(model, name)
    if plain_minus(text) == _NONE:
        return None if shape.optional else [] if shape.is_list else ""
    if issubclass(model, Sheet) and _entry_model(model, name):
        raise TabardError("each entry has a clause of its own")
    if shape.is_list and not text.startswith(_JSON):
        return [item.strip() for item in text.split(",")]
    return _untyped(text)


def _untyped(text: str) -> object:
    if not text.startswith(_JSON):
        return "" if plain_minus(text) == _NONE else text
    value = json.loads(text)
    # An escape can make half of a character, which no file could hold; encoding refuses it.
    json.dumps(value, ensure_ascii=False).encode()
    return value
