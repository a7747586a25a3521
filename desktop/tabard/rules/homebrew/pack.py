"""A pack: entries, creatures and corrected figures that are laid over the shipped library."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal

from pydantic import SerializeAsAny, ValidationError

from tabard.rules import paths
from tabard.rules.documents import Document, Entry, Sheet
from tabard.rules.errors import DataError
from tabard.rules.library import Library
from tabard.rules.names import fold, fresh_id
from tabard.rules.short_form import build, read_overrides, respelled, tidied
from tabard.rules.system import System

CREATURE = "creature"


class Pack(Document):
    kind: Literal["pack"] = "pack"
    entries: tuple[SerializeAsAny[Entry], ...] = ()
    """An entry's other names are kept in its key `aliases`."""

    creatures: tuple[SerializeAsAny[Sheet], ...] = ()
    unread: tuple[tuple[str, Any], ...] = ()
    """What was broken, by kind. It is written back as it came, so that nothing is lost."""

    def as_data(self) -> dict[str, Any]:
        """The form that a file has: a list for each kind, and no defaults."""
        lean: dict[str, Any] = {"mode": "json", "exclude_defaults": True, "exclude_none": True}
        data = self.model_dump(exclude={"system", "id", "entries", "creatures", "unread"}, **lean)
        listed = [
            *(
                (e.library_kind, e.model_dump(exclude={"id", "source"}, **lean))
                for e in self.entries
            ),
            *(
                (CREATURE, c.model_dump(exclude={"id", "kind", "system"}, **lean))
                for c in self.creatures
            ),
            *self.unread,
        ]
        for kind, fields in listed:
            data.setdefault(kind, []).append(fields)
        return data

    def with_entries(self, entries: Iterable[Entry]) -> "Pack":
        """With `entries` in place of any of their kind and name, less the player's own fields."""
        kept = {(each.library_kind, fold(each.name)): each for each in self.entries}
        ids = {each.id for each in self.entries}
        for entry in entries:
            key = (entry.library_kind, fold(entry.name))
            entry_id = kept[key].id if key in kept else fresh_id(entry.name, ids)
            ids.add(entry_id)
            facts = {name: value for name, value in entry if name not in entry.own_fields}
            kept[key] = entry.model_validate({**facts, "id": entry_id, "source": ""})
        return paths.change(self, entries=tuple(kept.values()))

    def with_creature(self, sheet: Sheet) -> "Pack":
        others = tuple(each for each in self.creatures if fold(each.name) != fold(sheet.name))
        sheet = paths.change(sheet, id=fresh_id(sheet.title, {each.id for each in others}))
        return paths.change(self, creatures=(*others, sheet))


def read_pack(
    system: System[Any], shipped: Library, data: Mapping[str, Any]
) -> tuple[Pack, list[DataError]]:
    """The pack, and the fault of each entry that had to be left out of it."""
    models = system.entry_models()
    rest = respelled(data, *models, CREATURE)
    listed = {kind: rest.pop(kind) for kind in (*models, CREATURE) if kind in rest}
    for kind, items in listed.items():
        if not isinstance(items, list):
            raise DataError((kind,), f"should be a list of tables, each headed [[{kind}]]")
    for key in ("entries", "creatures", "unread"):
        if key in map(fold, rest):
            raise DataError(
                (key,), f"is no kind of entry; the kinds are {', '.join([*models, CREATURE])}"
            )
    pack = build(Pack, {"system": system.key, **rest}, shipped)
    if pack.system != system.key:
        raise DataError(("system",), f"should be {system.key}, not {pack.system!r}")
    pack = paths.change(pack, overrides=read_overrides(pack.overrides, shipped))
    faults = [
        DataError((key,), "is unknown; it is kept but not used") for key in pack.model_extra or ()
    ]
    entries: list[Entry] = []
    unread: list[tuple[str, Any]] = []
    for kind, items in listed.items():
        if kind == CREATURE:
            pack = pack.with_entries(entries)  # A creature may name the pack's own gear.
        library = layered(shipped, [pack]) if kind == CREATURE else shipped
        for index, item in enumerate(items):
            try:
                if not isinstance(item, dict):
                    raise DataError((), "should be a table")
                if kind == CREATURE:
                    pack = pack.with_creature(system.build({"kind": CREATURE, **item}, library))
                else:
                    entries.append(_entry(models[kind], item))
            except DataError as error:
                faults.append(error.inside(kind, index))
                unread.append((kind, item))
    return paths.change(pack.with_entries(entries), unread=tuple(unread)), faults


def _entry(model: type[Entry], item: Mapping[str, Any]) -> Entry:
    fields = tidied(model, respelled(item, "aliases"))
    aliases = fields.get("aliases", [])
    if not isinstance(aliases, list) or not all(isinstance(each, str) for each in aliases):
        raise DataError(("aliases",), "should be a list of names in quotes")
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise DataError.of(error) from None


def layered(shipped: Library, packs: Iterable[Pack]) -> Library:
    """The shipped library under `packs`; of two entries with one name, the later wins."""
    library = shipped.copy()
    creatures = {fold(each["name"]): each for each in shipped.creatures}
    for pack in packs:
        library.corrections.update(pack.overrides)
        creatures |= {fold(each.title): each.model_dump(exclude={"id"}) for each in pack.creatures}
        for entry in pack.entries:
            fields = {**dict(entry), "id": "", "source": pack.title}
            aliases = fields.pop("aliases", ())
            library.add(entry.model_validate(fields), aliases)
    library.creatures = list(creatures.values())
    return library
