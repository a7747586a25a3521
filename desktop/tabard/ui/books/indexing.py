"""Indexing PDFs in the background, one after another."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from tabard.storage.books.shelf import Shelf
from tabard.ui.toolkit import qt
from tabard.ui.toolkit.background import Task
from tabard.ui.widgets.task_progress import TaskProgress

_LONGEST_NAME = 24


class Indexing(QWidget):
    """Shows the progress while there is any. Cancel stops the books that are waiting too."""

    indexed = Signal(object)
    failed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._waiting: list[tuple[Shelf, Path]] = []
        self._is_going_on = False
        self._row = qt.row()
        self.setLayout(self._row)
        # The panel would grow to fit it, and stay so.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def add(self, shelf: Shelf, paths: Iterable[Path]) -> None:
        self._waiting += [(shelf, it) for it in paths if (shelf, it) not in self._waiting]
        if self.isHidden():
            self._start()

    def _start(self) -> None:
        self.setVisible(bool(self._waiting))
        if not self._waiting:
            return
        shelf, path = self._waiting[0]
        self._is_going_on = False
        task = Task(partial(shelf.add, path))
        task.succeeded.connect(self._succeed)
        task.failed.connect(self._fail)
        task.finished.connect(self._finish)
        task.end_with(self)
        self._row.addWidget(TaskProgress(f"Indexing {path.stem[:_LONGEST_NAME]}", task))
        task.start()

    def _succeed(self, volume: object) -> None:
        self._is_going_on = True
        self.indexed.emit(volume)

    def _fail(self, cause: str) -> None:
        self._is_going_on = True
        self.failed.emit(cause)

    def _finish(self) -> None:
        self._waiting = self._waiting[1:] if self._is_going_on else []
        self._start()
