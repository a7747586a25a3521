"""Importing the creatures of a PDF, each beside its page."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QWidget

from tabard.rules import registry
from tabard.rules.books.creatures import Bestiary, Found, count_blocks, read_creatures
from tabard.rules.books.finding import Book
from tabard.rules.documents.models import Document
from tabard.rules.errors import TabardError
from tabard.rules.system import System
from tabard.storage.books.shelf import book_at
from tabard.ui.books.page_view import PageView
from tabard.ui.importing.preview import PreviewDialog
from tabard.ui.shell.document_window import Desk
from tabard.ui.toolkit import qt
from tabard.ui.toolkit.background import Progress, Task
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.task_progress import TaskProgress

_PAUSE_MS = 500


def _open(
    folder: Path, path: Path, systems: Sequence[System[Any]], progress: Progress
) -> tuple[Book, list[int]]:
    book = book_at(folder, path, progress)
    return book, [count_blocks(book, registry.stat_block(it.key)) for it in systems]


class BookImportDialog(PreviewDialog):
    manual_page = "books#importing-creatures"

    def __init__(self, parent: QWidget, document: Document | None, desk: Desk, path: Path) -> None:
        super().__init__(parent, document, desk.recent.folder(), desk.packs)
        self.setWindowTitle(f"Import creatures from {path.name}")
        self._path = path
        self._book: Book | None = None
        self._found: list[Found] = []
        self._task: Task | None = None
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.pages = qt.named(QLineEdit(), "Pages")
        self.pages.setPlaceholderText("All, or such as 12-20, 31")
        self.problems = qt.label(role="error", wrap=True)
        self.view = PageView()
        self._progress = qt.row()
        top = qt.row(qt.label("Pages"), self.pages, self.game)
        self.lay_out(qt.column(top, self._progress, self.problems, self.view))
        self._pause.timeout.connect(self._read)
        self.pages.textEdited.connect(self._wait_for_pause)
        self.pages.returnPressed.connect(self._read)
        self.game.activated.connect(self._read)
        self.creatures.currentRowChanged.connect(self._show_page)
        self._say("")
        task = Task(partial(_open, desk.books_folder, path, self.systems))
        task.succeeded.connect(self._take_book)
        self._run("Reading the book", task)

    def _run(self, doing: str, task: Task) -> None:
        self._task = task
        task.failed.connect(self._fail)
        task.end_with(self)
        self._progress.addWidget(TaskProgress(doing, task))
        task.start()

    def _take_book(self, opened: tuple[Book, list[int]]) -> None:
        self._book, counts = opened
        if any(counts) and not counts[self.game.currentIndex()]:
            self.game.setCurrentIndex(counts.index(max(counts)))
        with dialogs.errors_shown(self):
            self.view.open(self._path)
        self._read()

    def _wait_for_pause(self) -> None:
        if self._book:
            self._say("")
            self._pause.start()

    def _read(self) -> None:
        self._pause.stop()
        if self._book is None:
            return
        self._say("")
        try:
            system, library = self.chosen_game()
        except TabardError as error:
            self._say(str(error))
            return
        stat_format, pages = registry.stat_block(system.key), self.pages.text()
        task = Task(partial(read_creatures, self._book, pages, stat_format, system, library))
        task.succeeded.connect(self._show_bestiary)
        self._run("Reading the creatures", task)

    def _say(self, message: str) -> None:
        """In place of the creatures, and of any that are still being read."""
        if self._task:
            self._task.cancel()
        self._task, self._found = None, []
        self.problems.hide()
        self.show_readings([], message)

    def _fail(self, cause: str) -> None:
        if self.sender() is self._task:
            self._say(cause)

    def _show_bestiary(self, bestiary: Bestiary) -> None:
        if self.sender() is not self._task:
            return
        self._found = bestiary.creatures
        qt.show_text(self.problems, dialogs.listed(bestiary.problems))
        places = [f", p. {it.page + 1}" for it in self._found]
        self.show_readings([it.reading for it in self._found], places=places)

    def _show_page(self, row: int) -> None:
        if 0 <= row < len(self._found):
            reading, page, point = self._found[row]
            self.view.go_to(page, reading.creature.name, point)
