"""A window's commands for paper. What they need is imported when it is first used."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from tabard.storage.disk import write_atomically
from tabard.storage.packs import shipped_library
from tabard.ui import dialogs, qt
from tabard.ui.background import Task

if TYPE_CHECKING:
    from tabard.ui.document_window import DocumentWindow


class PrintCommands(QObject):
    def __init__(self, window: "DocumentWindow") -> None:
        super().__init__(window)
        self._window = window
        self.export_action = qt.action(self, "&Export PDF…", self._export, "Ctrl+P")

    def add_to(self, menu: QMenu) -> None:
        menu.addAction(self.export_action)

    def follow(self) -> None:
        """The window's document has changed, or another has come to the front."""
        self.export_action.setEnabled(self._window.current() is not None)

    def _export(self) -> None:
        from tabard.printing import pdf

        window = self._window
        opened = window.current()
        path = opened and dialogs.file_to_save(
            window, window.suggested_path(opened, ".pdf"), "PDF (*.pdf)"
        )
        if opened and path:
            document, job = opened.document, pdf.Job(pdf.local_paper())
            task = Task(
                lambda: write_atomically(path, pdf.typeset([document], shipped_library, job))
            )
            task.succeeded.connect(self._exported)
            task.failed.connect(self._failed)
            task.start()

    def _exported(self) -> None:
        self._window.say("The PDF is ready.")

    def _failed(self, message: str) -> None:
        dialogs.warn(self._window, message)
