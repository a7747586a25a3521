"""A pack: entries, creatures and corrected figures that are laid over the shipped library."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any, Literal, TypeVar

from pydantic import SerializeAsAny, ValidationError

from tabard.rules.documents import paths
from tabard.rules.documents.conditions import ConditionEntry
from tabard.rules.documents.library import CREATURE, Library, name_key
from tabard.rules.documents.models import FORMAT, Document, Entry, Model
from tabard.rules.documents.sheets import Sheet
from tabard.rules.documents.short_form import build, read_overrides, respelled, tidied
from tabard.rules.errors import DataError, quoted
from tabard.rules.system import System
from tabard.rules.text import fold, fresh_id, slug
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.spelling import Speller

_CONDITION = ConditionEntry.library_kind

T = TypeVar("T", Entry, Sheet)


class Pack(Document):
    kind: Literal["pack"] = "pack"
    entries: tuple[SerializeAsAny[Entry], ...] = ()
    """An entry's other names are kept in its key `aliases`."""

    creatures: tuple[SerializeAsAny[Sheet], ...] = ()
    unread: tuple[tuple[str, Any], ...] = ()
    """What was broken, by kind. It is written back as it came, so that nothing is lost."""

    def as_data(self) -> dict[str, Any]:
        """The form that a file has: a list for each kind, and no defaults."""
        lean: dict[str, Any] = {"exclude_defaults": True}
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
        return {"format": FORMAT, **data}

    def with_entries(self, entries: Iterable[Entry]) -> "Pack":
        """With `entries` in place of any of their kind and name, whose aliases they keep."""
        kept = list(self.entries)
        places = {_key(each): at for at, each in enumerate(kept)}
        for entry in entries:
            at = places.setdefault(_key(entry), len(kept))
            old = {k: v for each in kept[at : at + 1] for k, v in each if k in ("id", "aliases")}
            kept[at : at + 1] = [entry.model_copy(update={"id": "", **old, "source": ""})]
        return paths.change(self, entries=_with_ids(kept))

    def with_creature(self, sheet: Sheet) -> "Pack":
        return paths.change(
            self, creatures=_with_ids([*self.creatures, paths.change(sheet, id="")])
        )

    def find(self, entry: Entry) -> Entry | None:
        """The pack's own entry of the same kind and name."""
        return next((it for it in reversed(self.entries) if _key(it) == _key(entry)), None)


def _key(entry: Entry) -> tuple[str, str]:
    return entry.library_kind, name_key(entry.name)


def _with_ids(items: list[T]) -> tuple[T, ...]:
    taken = {each.id for each in items}
    namesakes: Counter[str] = Counter()

    def with_id(item: T) -> T:
        stem = slug(item.name) or "entry"
        namesakes[stem] += 1
        # Starting from the count keeps thousands of namesakes from each trying every number.
        name = stem if namesakes[stem] == 1 else f"{stem}-{namesakes[stem]}"
        taken.add(made := fresh_id(name, taken))
        return item.model_copy(update={"id": made})

    return tuple(each if each.id else with_id(each) for each in items)


def without_own_fields(entry: Entry) -> Entry:
    """A sheet's entry as a library would list it."""
    return entry.model_validate({k: v for k, v in entry if k not in entry.own_fields})


def read_pack(
    system: System[Any], shipped: Library, data: Mapping[str, Any]
) -> tuple[Pack, list[DataError]]:
    """The pack, and the fault of each entry that had to be left out of it."""
    models = system.entry_models()
    rest = respelled(data, *models, CREATURE, "system", "overrides")
    listed = {kind: rest.pop(kind) for kind in (*models, CREATURE) if kind in rest}
    for kind, items in listed.items():
        if not isinstance(items, list):
            raise DataError((kind,), f"should be a list of tables, each headed [[{kind}]]")
    for key in ("entries", "creatures", "unread"):
        if key in map(fold, rest):
            raise DataError(
                (key,), f"is no kind of entry; the kinds are {', '.join([*models, CREATURE])}"
            )
    if fold(str(meant := rest.pop("system", system.key))) != system.key:
        raise DataError(("system",), f"should be {system.key}, not {quoted(meant)}")
    if isinstance(rest.get("overrides"), dict):
        rest["overrides"] = dict(_dotted(rest["overrides"]))
    pack = build(Pack, {"system": system.key, **rest}, shipped)
    pack = paths.change(pack, overrides=read_overrides(pack.overrides, shipped))
    faults = [*_unknown_keys(pack), *_override_faults(pack, shipped)]
    unread: list[tuple[str, Any]] = []

    def read(kind: str, make: Callable[[dict[str, Any]], T]) -> Iterator[T]:
        for index, item in enumerate(listed.get(kind, ())):
            try:
                if not isinstance(item, dict):
                    raise DataError((), "should be a table")
                made = make(item)
            except DataError as error:
                faults.append(error.inside(kind, index))
                unread.append((kind, item))
            else:
                faults.extend(fault.inside(kind, index) for fault in _unknown_keys(made))
                yield made.model_copy(update={"id": ""})

    # A power may name the pack's own conditions.
    entries = list(read(_CONDITION, partial(_entry, ConditionEntry, shipped)))
    known = layered(shipped, [paths.change(pack, entries=entries)]) if entries else shipped
    speller = system.speller(known)
    for kind, model in models.items():
        if kind != _CONDITION:
            entries += read(kind, partial(_entry, model, known))
    entries.sort(key=lambda entry: list(models).index(entry.library_kind))
    faults += _misspellings(entries, speller)
    pack = paths.change(pack, entries=_with_ids(entries))
    # A creature may name the pack's own gear.
    library = layered(shipped, [pack]) if CREATURE in listed else shipped
    creatures = list(read(CREATURE, partial(_creature, system, library)))
    return paths.change(pack, creatures=_with_ids(creatures), unread=tuple(unread)), faults


def _misspellings(entries: Iterable[Entry], speller: Speller) -> Iterator[DataError]:
    for entry in entries:
        for fault in speller.faults(entry):
            yield DataError((entry.library_kind, entry.name), fault.removesuffix("."))


def _dotted(table: Mapping[str, Any], lead: str = "") -> Iterator[tuple[str, Any]]:
    """TOML reads a key with dots and no quotes as tables within tables."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{lead}{key}.")
        else:
            yield lead + key, value


def _unknown_keys(item: Model) -> Iterator[DataError]:
    for place in paths.unknown_keys(item):
        if place != ("aliases",):
            yield DataError(place, "is unknown; it is kept but not used")


def _override_faults(pack: Pack, shipped: Library) -> Iterator[DataError]:
    ruleset = Ruleset(shipped, {}, pack.overrides)
    used = {
        key: ruleset.figure(name, row, column).value
        for name, table in shipped.tables.items()
        for row in table.rows
        for column in table.columns
        if (key := f"{name}.{row}.{column}") in pack.overrides
    }
    for key, value in pack.overrides.items():
        if key not in used:
            yield DataError(("overrides", key), "is no table.row.column; it is kept but not used")
        elif used[key] != value:
            cause = f"should be like {quoted(used[key])}, not {quoted(value)}"
            yield DataError(("overrides", key), cause)


def _creature(system: System[Any], library: Library, item: Mapping[str, Any]) -> Sheet:
    sheet: Sheet = system.build({"kind": CREATURE, **respelled(item, "kind")}, library)
    if sheet.kind != CREATURE:
        raise DataError(("kind",), f"should be {CREATURE}, not {sheet.kind}")
    return sheet


def _entry(model: type[Entry], library: Library, item: Mapping[str, Any]) -> Entry:
    fields = tidied(model, respelled(item, "aliases"), library)
    aliases = fields.get("aliases", [])
    if not isinstance(aliases, list) or not all(isinstance(each, str) for each in aliases):
        raise DataError(("aliases",), "should be a list of names in quotes")
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        raise DataError.of(error) from None


def layered(shipped: Library, packs: Iterable[Pack], off: Iterable[str] = ()) -> Library:
    """The shipped library under `packs`; of two entries with one name, the later wins.

    `off` names the shipped packs that are switched off.
    """
    library = shipped.copy()
    library.switch_off(off)
    for pack in packs:
        library.corrections.update(pack.overrides)
        for sheet in pack.creatures:
            library.add_creature({**sheet.model_dump(exclude={"id"}), "name": sheet.title})
        for entry in pack.entries:
            fields = {**dict(entry), "id": "", "source": pack.title}
            aliases = fields.pop("aliases", ())
            library.add(entry.model_validate(fields), aliases)
    return library
