"""The PDFs that the user has for a game: where they are, their indexes, and the pages chosen."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple, Self

from pydantic import BaseModel, TypeAdapter, ValidationError

from tabard.rules import registry
from tabard.rules.books import finding
from tabard.rules.books.finding import Answer, Book, Grade, Place
from tabard.rules.books.index import Index
from tabard.rules.books.topics import Topic
from tabard.rules.errors import DataError
from tabard.rules.text import fold
from tabard.storage import disk, documents, json_text
from tabard.storage.books.pdf import index_of
from tabard.storage.errors import FileError
from tabard.storage.settings import stored_in

_INDEX = TypeAdapter(Index)
_LARGEST_INDEX = 200_000_000


class Volume(NamedTuple):
    """The file had this size and time when it was indexed."""

    key: str
    file: str
    size: int
    modified: int

    @property
    def path(self) -> Path:
        return Path(self.file)

    @property
    def is_missing(self) -> bool:
        return not self.path.is_file()


class _Listing(BaseModel):
    volumes: list[Volume] = []
    chosen: dict[str, tuple[str, int]] = {}
    """A volume's key and a page, by the kind and name of an entry."""

    @classmethod
    def of(cls, data: dict[str, Any]) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise DataError.of(error) from None


class Shelf:
    """Its listing is read afresh each time, since each window has a shelf of its own."""

    def __init__(self, folder: Path, system_key: str) -> None:
        self.system_key = system_key
        self.problems: list[str] = []
        """Whoever tells the user of them empties the list."""

        self._folder = folder / system_key
        self._file = self._folder / "books.json"
        self._books: dict[Volume, Book] = {}

    def volumes(self) -> list[Volume]:
        return self._listing().volumes

    def add(self, path: Path, report: Callable[[int, int], object] = lambda *_: None) -> Volume:
        """Index a PDF. If it is a book that has changed or moved, its chosen pages stay."""
        path = disk.real(path)
        index = index_of(path, report)
        size, modified = _stamp(path)
        listing = self._listing()
        same = [it for it in listing.volumes if it.path == path] or [
            it
            for it in listing.volumes
            if it.is_missing and (it.size == size or it.path.name == path.name)
        ]
        volume = Volume(same[0].key if same else documents.new_id(), str(path), size, modified)
        disk.make_folder(self._folder)
        disk.write_atomically(self._index_file(volume), _INDEX.dump_json(index))
        if same:
            listing.volumes[listing.volumes.index(same[0])] = volume
        else:
            listing.volumes.append(volume)
        self._write(listing)
        return volume

    def remove(self, volume: Volume) -> None:
        """The PDF itself is left alone."""
        listing = self._listing()
        listing.volumes = [it for it in listing.volumes if it.key != volume.key]
        listing.chosen = {key: it for key, it in listing.chosen.items() if it[0] != volume.key}
        self._write(listing)
        with suppress(OSError):
            self._index_file(volume).unlink()

    def stale(self) -> list[Volume]:
        """Those to index again: the file has changed, or the index is lost."""
        return [
            it
            for it in self.volumes()
            if not it.is_missing
            and (_stamp(it.path) != (it.size, it.modified) or not self.book(it))
        ]

    def book(self, volume: Volume) -> Book | None:
        if volume not in self._books:
            with suppress(FileError, ValidationError):
                data = disk.read_bytes(self._index_file(volume), _LARGEST_INDEX)
                self._books[volume] = Book(volume.key, volume.path.stem, _INDEX.validate_json(data))
        return self._books.get(volume)

    def books(self) -> list[Book]:
        return list(filter(None, map(self.book, self.volumes())))

    def look_up(self, topic: Topic) -> Answer:
        """The page that the user chose for it comes first."""
        books = self.books()
        answer = finding.look_up(books, topic)
        key, page = self._listing().chosen.get(_key_of(topic), ("", 0))
        book = next((it for it in books if it.key == key), None)
        if book is None or not 0 <= page < len(book.index.page_starts):
            return answer
        others = [it for it in answer.places if (it.book, it.page) != (book, page)]
        return Answer([Place(book, page, topic.name, "Your choice", Grade.HEADING), *others], "")

    def choose(self, topic: Topic, volume: Volume, page: int) -> None:
        listing = self._listing()
        listing.chosen[_key_of(topic)] = volume.key, page
        self._write(listing)

    def _index_file(self, volume: Volume) -> Path:
        return self._folder / f"index-{fold(volume.key)}.json"

    def _listing(self) -> _Listing:
        with suppress(FileError):
            return stored_in(self._file, _Listing.of, self.problems.append)
        return _Listing()

    def _write(self, listing: _Listing) -> None:
        disk.write_atomically(self._file, json_text.dumps(listing.model_dump()))


def book_at(folder: Path, path: Path, report: Callable[[int, int], object]) -> Book:
    """The PDF at `path`, which is read only if no game's shelf has its index."""
    for shelf in (Shelf(folder, key) for key in registry.GAMES):
        for volume in shelf.volumes():
            is_it = volume.path == disk.real(path) and not volume.is_missing
            if is_it and volume not in shelf.stale() and (book := shelf.book(volume)):
                return book
    return Book("", path.stem, index_of(path, report))


def _key_of(topic: Topic) -> str:
    return f"{topic.kind}:{fold(topic.name) or topic.name}"


def _stamp(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError as error:
        raise FileError(path, error) from None
    return status.st_size, int(status.st_mtime)
