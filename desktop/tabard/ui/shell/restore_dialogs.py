"""Choosing work to bring back: an earlier version of a file, or what was never saved."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QHeaderView,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from tabard.rules.documents.models import Document
from tabard.rules.encounters.document import Encounter
from tabard.storage import documents
from tabard.storage.disk import digest_of
from tabard.storage.documents import Loaded
from tabard.storage.errors import FileError
from tabard.storage.recovery import Draft, Recovered
from tabard.storage.versions import Version
from tabard.ui.toolkit import qt

_WIDEST_COLUMN = 400
_NOT_NEWS = ("id", "fights", "receipts", "log")


def _when(time: float) -> str:
    return datetime.fromtimestamp(time).strftime("%Y-%m-%d %H:%M:%S")


def _title(document: Document) -> str:
    fighting = isinstance(document, Encounter) and document.fight
    return f"{document.title} (in a fight)" if fighting else document.title


def _differences(version: Document, present: Document) -> str:
    old, new = documents.to_data(version, None), documents.to_data(present, None)
    keys = [key for key in old | new if old.get(key) != new.get(key) and key not in _NOT_NEWS]
    return ", ".join(keys).replace("_", " ") or "nothing"


class _ListDialog(QDialog):
    manual_page = "files#recovering-work"

    def __init__(self, parent: QWidget, title: str, about: str, columns: Sequence[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.list = qt.named(QTreeWidget(), title)
        self.list.setHeaderLabels(list(columns))
        self.list.setRootIsDecorated(False)
        self.list.setStyleSheet("QTreeView::item { padding: 3px 8px 3px 2px; }")
        self.list.header().setMaximumSectionSize(_WIDEST_COLUMN)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for column in range(len(columns) - 1):
            self.list.header().setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
        self._buttons = qt.row(None)
        self.setLayout(
            qt.column(qt.label(about, wrap=True), self.list, self._buttons, margin=14, spacing=10)
        )
        qt.resize_within_screen(self, 680, 380)

    def _add_row(self, *cells: str) -> QTreeWidgetItem:
        row = QTreeWidgetItem(self.list, list(cells))
        for column, text in enumerate(cells):
            row.setToolTip(column, qt.tip(text))
        return row

    def _add_button(self, text: str, clicked: Callable[[], None], role: str = "") -> QPushButton:
        made = qt.button(text, clicked, role)
        made.setDefault(role == "primary")
        self._buttons.addWidget(made)
        return made


class VersionsDialog(_ListDialog):
    """`restore` gets the version, and the file that it is to stand for unless it is a copy."""

    def __init__(
        self,
        parent: QWidget,
        path: Path,
        versions: Sequence[Version],
        present: Document | None,
        restore: Callable[[Loaded, Path | None], object],
    ) -> None:
        about = f"Saved versions of {path.name}. The file does not change until you save."
        columns = ("Saved", "Name", "Restoring would change" if present else "")
        super().__init__(parent, "Earlier versions", about, columns)
        self._restore = restore
        self._readable: dict[int, Loaded] = {}
        for row, version in enumerate(versions):
            try:
                loaded = self._readable[row] = version.load()
            except FileError as error:
                self._add_row(_when(version.time), "Cannot be read", error.cause).setDisabled(True)
            else:
                changes = _differences(loaded.document, present) if present else ""
                self._add_row(_when(version.time), _title(loaded.document), changes)
        for text, target, role in (("&Restore", path, "primary"), ("&Open a copy", None, "")):
            made = self._add_button(text, partial(self._choose, target), role)
            made.setEnabled(bool(self._readable))
        self._add_button("Close", self.reject)
        if self._readable:
            self.list.setCurrentIndex(self.list.model().index(min(self._readable), 0))

    def _choose(self, path: Path | None) -> None:
        if loaded := self._readable.get(self.list.currentIndex().row()):
            self.accept()
            self._restore(replace(loaded, digest=digest_of(path) if path else ""), path)


class RecoveryDialog(_ListDialog):
    """It holds the drafts while it is open; those left over are offered again at the next start."""

    def __init__(
        self,
        parent: QWidget,
        found: Sequence[tuple[Draft, Recovered]],
        restore: Callable[[Draft, Recovered], None],
    ) -> None:
        about = "Tabard stopped before this work was saved. Restoring it changes no file."
        super().__init__(parent, "Unsaved work", about, ("Name", "Last changed", "File"))
        self._restore = restore
        self._rows: list[tuple[QTreeWidgetItem, Draft, Recovered]] = []
        for draft, it in sorted(found, key=lambda pair: pair[1].time, reverse=True):
            file = str(it.path or "Never saved")
            row = self._add_row(_title(it.loaded.document), _when(it.time), file)
            row.setCheckState(0, Qt.CheckState.Checked)
            self._rows.append((row, draft, it))
        self._add_button("&Restore", self._restore_ticked, "primary")
        self._add_button("&Discard", self._discard_ticked)
        self._add_button("&Later", self.reject)
        self.finished.connect(self._release)

    def _take_ticked(self) -> list[tuple[Draft, Recovered]]:
        ticked = [each for each in self._rows if each[0].checkState(0) == Qt.CheckState.Checked]
        self._rows = [each for each in self._rows if each[0].checkState(0) != Qt.CheckState.Checked]
        for each in ticked:
            each[0].setHidden(True)
        return [(draft, recovered) for _, draft, recovered in ticked]

    def _restore_ticked(self) -> None:
        ticked = self._take_ticked()
        self.accept()
        for draft, recovered in ticked:
            self._restore(draft, recovered)

    def _discard_ticked(self) -> None:
        for draft, _ in self._take_ticked():
            draft.discard()
        if not self._rows:
            self.accept()

    def _release(self) -> None:
        for _, draft, _ in self._rows:
            draft.release()
