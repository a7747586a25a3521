"""A document that is open: its file, and its history of named steps."""

from collections.abc import Callable, Collection, Hashable
from pathlib import Path as FilePath
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from tabard.rules import registry
from tabard.rules.documents import editing, paths
from tabard.rules.documents.library import Library
from tabard.rules.documents.models import Document, Entry
from tabard.rules.documents.paths import Path
from tabard.rules.errors import DataError, TabardError
from tabard.rules.system import System
from tabard.storage import disk, documents, links
from tabard.storage.documents import Loaded
from tabard.storage.errors import ChangedOutsideError, FileError
from tabard.storage.packs import shipped_library
from tabard.storage.samples import is_sample
from tabard.storage.user_packs import UserPacks
from tabard.storage.versions import Versions
from tabard.ui.toolkit import qt

T = TypeVar("T")
D = TypeVar("D", bound=Document)


class Step(QUndoCommand, Generic[T]):
    """Holds the state before and after. Steps with the same `merge_key` become one."""

    def __init__(
        self, text: str, show: Callable[[T], None], before: T, after: T, merge_key: Hashable = None
    ) -> None:
        super().__init__(qt.literal(text))
        self._show = show
        self._merge_key = merge_key
        self.before, self.after = before, after

    def redo(self) -> None:
        self._show(self.after)

    def undo(self) -> None:
        self._show(self.before)

    def id(self) -> int:
        return -1 if self._merge_key is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Step) or other._merge_key != self._merge_key:
            return False
        self.after = other.after
        # PySide never frees a merged command, and this one would keep the whole document alive.
        vars(other).clear()
        self.setObsolete(self.after == self.before)
        return True


class OpenDocument(QObject):
    """Subclasses say what `document` is, and how `commit` and `restore` make steps."""

    changed = Signal()
    file_changed = Signal()
    """The path, or whether there is anything to save, has changed."""

    refused = Signal(str)
    """Why something was not done. An empty text takes the last reason back."""

    def __init__(self, system_key: str, path: FilePath | None) -> None:
        super().__init__()
        self.system: System[Any] = registry.system(system_key)
        self.library: Library = shipped_library(system_key)
        self.packs: UserPacks | None = None
        """Where "Save to my library" goes, if the document offers it."""

        self.path = path
        self.digest = ""
        """Of the file as it was last read or saved."""

        self.versions: Versions | None = None
        """Set by the workspace; a sheet that is edited inside an encounter is never saved."""

        self.opened_at: Callable[[FilePath], OpenDocument | None] = lambda _: None
        """Set by the window, so that a linked file that is open counts as it stands there."""
        self.history = QUndoStack(self)
        self.history.cleanChanged.connect(self.file_changed)
        self._edit_number = 0
        self._refused_edit: tuple[Path, int] | None = None

    @property
    def document(self) -> Document:
        raise NotImplementedError

    def commit(self, text: str, document: Any, merge_key: Hashable = None) -> None:
        """Make `document` the present one, as one step; no change makes no step."""
        raise NotImplementedError

    def restore(self, text: str, loaded: Loaded) -> None:
        """Put another state of the whole document in place of this one, as one step."""
        raise NotImplementedError

    def is_like(self, other: Document) -> bool:
        """Whether `other` can take this document's place in its window."""
        return (other.system, other.kind) == (self.document.system, self.document.kind)

    def whole(self) -> Document:
        """All that a save writes."""
        return self.document

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    def changed_outside(self) -> bool:
        """Whether saving would write over something that this document has not seen."""
        return self.path is not None and disk.digest_of(self.path) not in ("", self.digest)

    def save(self, path: FilePath, *, overwrite: bool = False) -> str:
        """Returns why no earlier version could be kept, if so."""
        assert self.versions is not None
        if is_sample(path):
            raise FileError(path, "is among Tabard’s samples; choose another folder")
        same = self.path and disk.same_file(path, self.path)
        if same and not overwrite and self.changed_outside():
            raise ChangedOutsideError(path, "has been changed by another program")
        saved = self.versions.save(self.whole(), path)
        self.path = disk.real(path)
        self._matches_file(saved.digest)
        return saved.problem

    def reload(self) -> None:
        """Take what the file holds now. Undo brings back what was here."""
        assert self.path is not None and self.versions is not None
        loaded = self.versions.load(self.path)
        if not self.is_like(loaded.document):
            raise FileError(self.path, "holds another kind of document now; close and open it")
        self.restore("Reload", loaded)
        self._matches_file(loaded.digest)

    def allow_links(self, files: Collection[str]) -> None:
        """Follow the links to `files`, which are outside the folder, now and from now on."""
        self.commit("Use the linked files", self._read_again(links.allowing(self.document, files)))
        if self.path and self.versions:
            self.versions.remember_links(self.document, self.path)

    def _read_again(self, document: Any) -> Document:
        """`document` with the sheets that its links lead to; for the kinds that have links."""
        raise NotImplementedError

    def mark_unsaved(self) -> None:
        self.history.resetClean()

    def _could_be_saved(self, document: Document) -> bool:
        """If not, the user is told which limit the change would pass."""
        try:
            documents.check_change(self.document, document)
        except TabardError as error:
            self.refused.emit(f"That could not be saved, so it is not done: {error}")
            return False
        return True

    def _matches_file(self, digest: str) -> None:
        self.digest = digest
        self.history.setClean()
        self.file_changed.emit()

    def library_kind_at(self, collection: Path) -> str:
        """The kind of entry that the library at the side has for a list, if any."""
        return ""

    def enter(self, path: Path, value: object, label: str) -> bool:
        """Set a field. Until `finish_typing`, further changes of it join the same step."""
        try:
            document = editing.set_value(self.document, path, value)
            document = editing.with_partner(document, value, self.library)
        except TabardError as error:
            # A place in the file means nothing to someone who is typing in a labelled field.
            self.refused.emit(
                f"{label}: {error.cause}" if isinstance(error, DataError) else str(error)
            )
            self._refused_edit = (path, self._edit_number)
            return False
        # Each keystroke comes here, and `1d` on the way to `1d4` must leave no complaint behind.
        if self._refused_edit == (path, self._edit_number):
            self._refused_edit = None
            self.refused.emit("")
        self.commit(f"Change {label}", document, (path, self._edit_number))
        return True

    def finish_typing(self) -> None:
        self._edit_number += 1

    def add_custom(self, collection: Path) -> Path:
        document, path = editing.add_custom(self.document, collection)
        self.commit(f"Add {_name_at(document, path)}", document)
        return path

    def remove(self, path: Path) -> None:
        self.commit(f"Remove {_name_at(self.document, path)}", editing.remove(self.document, path))

    def move(self, path: Path, places: int) -> None:
        self.commit(
            f"Move {_name_at(self.document, path)}", editing.move(self.document, path, places)
        )

    def has_details(self, path: Path) -> bool:
        return isinstance(paths.get(self.document, path), Entry)


class PlainDocument(OpenDocument, Generic[D]):
    """One whose whole state is a frozen document, unlike an encounter with its fight and log."""

    _document: D

    @property
    def document(self) -> D:
        return self._document

    def commit(self, text: str, document: Any, merge_key: Hashable = None) -> None:
        if document != self._document and self._could_be_saved(document):
            self.history.push(Step(text, self._show, self._document, document, merge_key))

    def restore(self, text: str, loaded: Loaded) -> None:
        # What a file holds is taken even if it is fuller than editing may make it.
        document: Any = loaded.document
        if document != self._document:
            self.history.push(Step(text, self._show, self._document, document))

    def _show(self, document: D) -> None:
        self._document = document
        self.changed.emit()


def _name_at(document: Document, path: Path) -> str:
    item = paths.get(document, path)
    return str(getattr(getattr(item, "sheet", item), "name", "") or "row")
