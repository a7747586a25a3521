"""Importing from one file into others. No file that is already there is written over."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tabard.rules import registry
from tabard.rules.books.creatures import read_creatures
from tabard.rules.books.finding import Book
from tabard.rules.documents import paths
from tabard.rules.documents.library import Library
from tabard.rules.documents.sheets import Sheet
from tabard.rules.homebrew.pack import Pack
from tabard.rules.stat_blocks.conversion import Reading, find_blocks, read_blocks
from tabard.rules.stat_blocks.exports import is_export
from tabard.rules.stat_blocks.traits import Offer
from tabard.rules.system import System
from tabard.rules.text import fresh_id, slug
from tabard.storage import disk, documents, pack_files
from tabard.storage.errors import FileError, faults_of
from tabard.storage.file_names import file_name
from tabard.storage.importing.tables import is_table, read_table
from tabard.storage.importing.text import read_text

_TABLES = (".csv", ".tsv")


class Written(NamedTuple):
    path: Path
    content: str
    warnings: list[str]


def import_file(
    path: Path,
    system: System[Any],
    library: Library,
    folder: Path,
    *,
    kind: str | None = None,
    encoding: str | None = None,
    pages: str = "",
) -> list[Written]:
    """Stat blocks and exported characters become a file each, and a table becomes a pack."""
    if is_pdf(path) and not kind:
        return _import_book(path, system, folder, library, pages)
    if pages:
        raise FileError(path, "is not a PDF, so it has no pages to choose")
    if kind or path.suffix.lower() in _TABLES:
        return [_import_table(path, system, folder, kind, encoding)]
    warnings: list[str] = []
    text = read_text(path, encoding, warnings.append)
    with faults_of(path):
        if not has_blocks(text, system) and is_table(text, system):
            return [_import_table(path, system, folder, kind, encoding)]
        readings = read_blocks(text, registry.stat_block(system.key), system, library)
    written = _save_readings(readings, folder)
    written[0].warnings[:0] = warnings
    return written


def is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def _import_book(
    path: Path, system: System[Any], folder: Path, library: Library, pages: str
) -> list[Written]:
    from tabard.storage.books.pdf import index_of

    book, stat_format = Book("", path.stem, index_of(path)), registry.stat_block(system.key)
    with faults_of(path):
        found, problems = read_creatures(book, pages, stat_format, system, library)
    saved = _save_readings([it.reading for it in found], folder)
    saved[-1].warnings.extend(problems)
    return [
        file._replace(content=f"{file.content}, page {it.page + 1}")
        for file, it in zip(saved, found, strict=True)
    ]


def _save_readings(readings: Sequence[Reading], folder: Path) -> list[Written]:
    saved = save_creatures((each.creature for each in readings), folder)
    return [
        Written(at, it.creature.title, [*it.conversions, *it.flags, *map(_hint, it.offers)])
        for at, it in zip(saved, readings, strict=True)
    ]


def _hint(offer: Offer) -> str:
    return f"For {offer.trait}, the library has the power {offer.power.name}."


def with_id(creature: Sheet) -> Sheet:
    return paths.change(creature, id=documents.new_id())


def save_creatures(creatures: Iterable[Sheet], folder: Path) -> list[Path]:
    listed = [with_id(creature) for creature in creatures]
    files = list(_fresh_paths(folder, (each.title for each in listed), documents.SUFFIX))
    for creature, file in zip(listed, files, strict=True):
        documents.save(creature, file)
    return files


def _import_table(
    path: Path, system: System[Any], folder: Path, kind: str | None, encoding: str | None
) -> Written:
    table = read_table(path, system, kind, encoding)
    (file,) = _fresh_paths(folder, [path.stem], pack_files.SUFFIX)
    pack_files.save(Pack(system=system.key, name=path.stem).with_entries(table.entries), file)
    count = f"{len(table.entries)} {'entry' if len(table.entries) == 1 else 'entries'}"
    return Written(file, f"{count} of the kind {table.kind}", table.warnings)


def _fresh_paths(folder: Path, names: Iterable[str], suffix: str) -> Iterator[Path]:
    disk.make_folder(folder)
    taken = {each.stem.casefold() for each in folder.glob(f"*{suffix}")}
    for name in names:
        taken.add(stem := fresh_id(file_name(slug(name) or "entry"), taken))
        yield folder / f"{stem}{suffix}"


def has_blocks(text: str, system: System[Any]) -> bool:
    if not registry.has_stat_block(system.key):
        return False
    stat_format = registry.stat_block(system.key)
    return is_export(text, stat_format) or bool(find_blocks(text, stat_format))
