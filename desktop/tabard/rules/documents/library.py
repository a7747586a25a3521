"""What a system's packs hold: entries to pick from, creatures and tables."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from pydantic import Field

from tabard.rules.documents.models import Entry, Model, Setting
from tabard.rules.text import fold

CREATURE = "creature"

E = TypeVar("E", bound=Entry)


class Table(Model):
    """Figures by row and column.

    `caveats` marks the unconfirmed ones, by `row.column`, `row.*`, `*.column` or `*`.
    """

    title: str
    row_label: str = ""
    columns: tuple[str, ...]
    rows: dict[str, tuple[Setting, ...]]
    caveats: dict[str, str] = Field(default_factory=dict)


@dataclass(eq=False)
class Listing:
    """An entry's place in a library. A sheet needs few entries, so each is made when asked for."""

    kind: str
    name: str
    source: str
    make: Callable[[], Entry]

    @cached_property
    def entry(self) -> Entry:
        return self.make()


@dataclass(slots=True, eq=False)
class Library:
    tables: dict[str, Table] = field(default_factory=dict)
    corrections: dict[str, Setting] = field(default_factory=dict)
    """The packs' overrides of table figures. A sheet uses those that it has taken as its own."""

    switchable: tuple[str, ...] = ()
    """The shipped packs that a group can switch off. Each is the `source` of its entries."""

    revision: int = 0
    deferred_kinds: frozenset[str] = frozenset()
    """The kinds that are read when they are first asked for, whether or not that has happened."""

    _entries: dict[str, dict[str, Listing]] = field(default_factory=dict)
    _creatures: dict[str, Mapping[str, Any]] = field(default_factory=dict)
    _aliases: dict[tuple[str, str], str] = field(default_factory=dict)
    _unread: dict[str, Callable[[], "Library"]] = field(default_factory=dict)
    _off: frozenset[str] = frozenset()

    def defer(self, kind: str, read: Callable[[], "Library"]) -> None:
        """`read` gives a library of that kind alone. What is added here lies on top of it."""
        self._entries.setdefault(kind, {})
        self._unread[kind] = read
        self.deferred_kinds |= {kind}

    def _named(self, kind: str) -> dict[str, Listing]:
        if read := self._unread.get(kind):
            below = read()
            self._entries[kind] = self._left_on(below._entries.get(kind, {})) | self._entries[kind]
            self._creatures = below._creatures | self._creatures
            self._aliases = below._aliases | self._aliases
            # Last, so that the printing thread never finds a kind half read.
            self._unread.pop(kind, None)
        return self._entries.get(kind, {})

    @property
    def creatures(self) -> list[Mapping[str, Any]]:
        """The bestiary, in the short form."""
        self._named(CREATURE)
        return list(self._creatures.values())

    def add_creature(self, data: Mapping[str, Any]) -> None:
        """Add a creature, in place of any of its name."""
        self._creatures[fold(data["name"])] = {"kind": CREATURE, **data}

    def find_creature(self, name: str) -> Mapping[str, Any] | None:
        self._named(CREATURE)
        return self._creatures.get(fold(name))

    def add(self, entry: Entry, aliases: Iterable[str] = ()) -> None:
        """Add `entry`, in place of any of its kind and name."""
        self.put(Listing(entry.library_kind, entry.name, entry.source, lambda: entry), aliases)

    def put(self, listing: Listing, aliases: Iterable[str] = ()) -> None:
        self._entries.setdefault(listing.kind, {})[name_key(listing.name)] = listing
        for alias in aliases:
            self._aliases[listing.kind, name_key(alias)] = name_key(listing.name)

    def figures(self) -> dict[str, Setting]:
        """Every cell of every table, by the key that an override of it has."""
        return {
            f"{name}.{row}.{column}": figure
            for name, table in self.tables.items()
            for row, figures in table.rows.items()
            for column, figure in zip(table.columns, figures, strict=False)
        }

    def copy(self) -> "Library":
        copy = Library()
        copy.become(self)
        return copy

    def become(self, other: "Library") -> None:
        """Hold what `other` holds, so that all who have this library see the change."""
        self._unread, self.deferred_kinds = dict(other._unread), other.deferred_kinds
        self.tables, self._creatures = dict(other.tables), dict(other._creatures)
        self.corrections, self._aliases = dict(other.corrections), dict(other._aliases)
        self._entries = {kind: dict(named) for kind, named in other._entries.items()}
        self.switchable, self._off = other.switchable, other._off
        self.revision += 1

    def switch_off(self, packs: Iterable[str]) -> None:
        """Drop the entries of those of `packs` that are switchable."""
        self._off = frozenset(packs).intersection(self.switchable)
        if self._off:
            self._entries = {kind: self._left_on(named) for kind, named in self._entries.items()}

    def _left_on(self, named: dict[str, Listing]) -> dict[str, Listing]:
        return {name: each for name, each in named.items() if each.source not in self._off}

    def __iter__(self) -> Iterator[Entry]:
        for kind in self.kinds():
            yield from self.of_kind(kind)

    def kinds(self) -> list[str]:
        """The kinds of entry, without reading any."""
        return [kind for kind in self._entries if kind != CREATURE]

    def aliases(self) -> dict[tuple[str, str], list[str]]:
        """The other names of the entries read so far, by kind and name. All names are folded."""
        found: dict[tuple[str, str], list[str]] = {}
        for (kind, alias), name in self._aliases.items():
            found.setdefault((kind, name), []).append(alias)
        return found

    def names(self, kind: str) -> list[str]:
        """Without making the entries."""
        return [listing.name for listing in self._named(kind).values()]

    def of_kind(self, kind: str) -> list[Entry]:
        return [listing.entry for listing in self._named(kind).values()]

    def entries(self, model: type[E]) -> list[E]:
        return [entry for entry in self.of_kind(model.library_kind) if isinstance(entry, model)]

    def find(self, model: type[E], name: str) -> E | None:
        """The entry called `name`, ignoring case and spacing, or known by it as an alias."""
        named, key = self._named(model.library_kind), name_key(name)
        found = named.get(key) or named.get(self._aliases.get((model.library_kind, key), ""))
        return found.entry if found and isinstance(found.entry, model) else None


def name_key(name: str) -> str:
    """A name of nothing but signs is its own key."""
    return fold(name) or name
