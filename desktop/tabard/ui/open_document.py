"""A document that is open: its file, and its history of named steps."""

from collections.abc import Callable, Hashable
from pathlib import Path as FilePath
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from tabard.rules import editing, paths, registry
from tabard.rules.documents import Document, Entry
from tabard.rules.errors import TabardError
from tabard.rules.library import Library
from tabard.rules.paths import Path
from tabard.rules.system import System
from tabard.storage import documents
from tabard.storage.packs import shipped_library
from tabard.ui import qt

T = TypeVar("T")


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
        self.setObsolete(self.after == self.before)
        return True


class OpenDocument(QObject):
    """Subclasses say what `document` is and how `commit` makes a step of a new one."""

    changed = Signal()
    file_changed = Signal()
    """The path, or whether there is anything to save, has changed."""

    refused = Signal(str)

    def __init__(self, system_key: str, path: FilePath | None) -> None:
        super().__init__()
        self.system: System[Any] = registry.system(system_key)
        self.library: Library = shipped_library(system_key)
        self.path = path
        self.history = QUndoStack(self)
        self.history.cleanChanged.connect(self.file_changed)
        self._spell_of_typing = 0

    @property
    def document(self) -> Document:
        raise NotImplementedError

    def commit(self, text: str, document: Any, merge_key: Hashable = None) -> None:
        """Make `document` the present one, as one step; no change makes no step."""
        raise NotImplementedError

    def whole(self) -> Document:
        """All that a save writes."""
        return self.document

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    def save(self, path: FilePath) -> None:
        documents.save(self.whole(), path)
        self.path = path.resolve()
        self.history.setClean()
        self.file_changed.emit()

    def enter(self, path: Path, value: object, label: str) -> bool:
        """Set a field. Until `finish_typing`, further changes of it join the same step."""
        try:
            document = editing.set_value(self.document, path, value)
        except TabardError as error:
            self.refused.emit(str(error))
            return False
        self.commit(f"Change {label}", document, (path, self._spell_of_typing))
        return True

    def finish_typing(self) -> None:
        self._spell_of_typing += 1

    def add_custom(self, collection: Path) -> Path:
        document, path = editing.add_custom(self.document, collection)
        self.commit(f"Add {_name_at(document, path)}", document)
        return path

    def remove(self, path: Path) -> None:
        self.commit(f"Remove {_name_at(self.document, path)}", paths.remove(self.document, path))

    def move(self, path: Path, places: int) -> None:
        self.commit(
            f"Move {_name_at(self.document, path)}", paths.move(self.document, path, places)
        )

    def has_details(self, path: Path) -> bool:
        return isinstance(paths.get(self.document, path), Entry)


def _name_at(document: Document, path: Path) -> str:
    item = paths.get(document, path)
    return str(getattr(getattr(item, "sheet", item), "name", "") or "row")
