"""The pages as they would print, beside the editor and in step with it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtPdfWidgets import QPdfView
from PySide6.QtWidgets import QDockWidget, QWidget

from tabard.printing import pdf
from tabard.printing.job import Job
from tabard.printing.sheets import Section
from tabard.rules.documents.models import Document
from tabard.rules.errors import TabardError
from tabard.storage.packs import shipped_library
from tabard.ui.documents.open_document import OpenDocument
from tabard.ui.printing.exports import typeset
from tabard.ui.printing.pages import Pages
from tabard.ui.printing.settings import JobSettings
from tabard.ui.toolkit import qt
from tabard.ui.toolkit.background import Progress, Task

_PAUSE_MS = 250


class _Proof(NamedTuple):
    data: bytes
    warnings: Sequence[str]
    sections: Sequence[Section]


def _proof(document: Document, job: Job, progress: Progress) -> _Proof:
    warnings: list[str] = []
    data = typeset([document], job, progress, warnings)
    return _Proof(data, warnings, pdf.sections(document, shipped_library, job))


class PreviewDock(QDockWidget):
    """Typesets after a pause in the typing, one version at a time, and only while it is shown."""

    manual_page = "printing"

    def __init__(
        self,
        parent: QWidget,
        current: Callable[[], OpenDocument | None],
        job: Callable[[], Job],
        commands: Sequence[QAction],
    ) -> None:
        super().__init__("Print preview", parent)
        self.setFeatures(QDockWidget.DockWidgetFeature.DockWidgetClosable)
        self._current, self._job = current, job
        self._asked: tuple[Document, Job] | None = None
        self._is_busy = False
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._typeset)
        self.settings = JobSettings(job().paper)
        self.settings.changed.connect(self.refresh)
        self.view = qt.named(QPdfView(), "Pages")
        self.pages = Pages()
        self.pages.setParent(self.view)
        self.view.setDocument(self.pages)
        self.view.setPageMode(QPdfView.PageMode.MultiPage)
        self.view.setZoomMode(QPdfView.ZoomMode.FitToWidth)
        # A scroll bar narrows the page until it needs no scroll bar, and so on for ever.
        self.view.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.warning = qt.label(role="error", wrap=True)
        self.warning.hide()
        self.extent = qt.label("Typesetting…", "muted")
        foot = qt.row(self.extent, None, *map(qt.button_for, commands))
        self.setWidget(qt.panel(qt.column(self.settings, self.view, self.warning, foot, margin=6)))

    def refresh(self) -> None:
        if self.isVisible():
            self._pause.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._pause.start()

    def _typeset(self) -> None:
        if self._is_busy:
            return
        opened = self._current()
        wanted = (opened.whole(), self._job()) if opened else None
        if wanted is None:
            self._show_nothing("")
        elif wanted != self._asked:
            self._is_busy = True
            task = Task(partial(_proof, *wanted))
            task.succeeded.connect(self._show)
            task.failed.connect(self._show_nothing)
            task.finished.connect(self._catch_up)
            task.start()
        self._asked = wanted

    def _catch_up(self) -> None:
        self._is_busy = False
        self.refresh()

    def _show(self, proof: _Proof) -> None:
        place = self.view.verticalScrollBar().value()
        try:
            self.pages.show(proof.data)
        except TabardError as error:
            self._show_nothing(str(error))
            return
        self.view.verticalScrollBar().setValue(place)
        self.settings.offer(proof.sections)
        count = self.pages.pageCount()
        self._say("1 page" if count == 1 else f"{count} pages", "\n".join(proof.warnings))

    def _show_nothing(self, why: str) -> None:
        self.pages.close()
        self.settings.offer(())
        self._say("Nothing to print", why)

    def _say(self, extent: str, warning: str) -> None:
        self.extent.setText(extent)
        qt.show_text(self.warning, warning)
