"""The tables and lists that a sheet rests on, but that the rules at hand do not confirm."""

from collections.abc import Container
from typing import NamedTuple

from tabard.rules.documents.library import Library
from tabard.rules.documents.models import Entry
from tabard.rules.documents.paths import entries_of
from tabard.rules.documents.sheets import Sheet
from tabard.rules.values.terms import Derived


class Unconfirmed(NamedTuple):
    """`key` is the same on every sheet of the game. `table` names one in the library, if it is."""

    key: str
    title: str
    marks: list[str]
    table: str = ""


def list_title(entry: Entry) -> str:
    return f"{entry.heading.partition(',')[0]} list"


def unconfirmed(
    sheet: Sheet, derived: Derived, library: Library, checked: Container[str] = ()
) -> list[Unconfirmed]:
    """Each with the marks that this sheet's values carry; those `checked` are left out."""
    origins: dict[str, tuple[str, str, str]] = {}
    for key, figure in derived.figures.items():
        table = key.partition(".")[0]
        title = library.tables[table].title
        # A mark may name only its table, and not the figure.
        origins |= dict.fromkeys((title, *figure.caveats), (table, title, table))
    for _, entry in entries_of(sheet):
        if entry.caveat and entry.library_kind:
            title = list_title(entry)
            origins |= dict.fromkeys(entry.caveats, (title, title, ""))
    found: dict[str, Unconfirmed] = {}
    for mark in dict.fromkeys(it for value in derived.values.values() for it in value.caveats):
        subject = mark.partition(":")[0].partition(",")[0]
        key, title, table = origins.get(mark) or origins.get(subject, (subject, subject, ""))
        key = f"{sheet.system}/{key}"
        found.setdefault(key, Unconfirmed(key, title, [], table)).marks.append(mark)
    return [each for each in found.values() if each.key not in checked]
