"""A window's commands for paper. What they need is imported when it is first used."""

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from tabard.printing.job import Job, local_paper
from tabard.rules import registry
from tabard.rules.documents.sheets import Sheet
from tabard.storage import documents
from tabard.storage.file_names import file_name
from tabard.storage.packs import shipped_library
from tabard.ui.printing import exports
from tabard.ui.shell.document_window import DocumentWindow
from tabard.ui.toolkit import qt
from tabard.ui.toolkit.background import Progress, Task
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.task_progress import TaskProgress

if TYPE_CHECKING:
    from tabard.ui.printing.preview import PreviewDock

_PREVIEW_WIDTH = 420
_MOST_WARNINGS = 10
_TOGETHER = {"sheet": "Sheets", "cards": "Cards", "spells": "Spell cards", "party": "Party summary"}


class PrintCommands(QObject):
    def __init__(self, window: DocumentWindow) -> None:
        super().__init__(window)
        self._window = window
        self.preview: PreviewDock | None = None
        self.export_action = qt.action(
            self, "&Export PDF…", self._export, "Ctrl+Shift+E", "file-down"
        )
        self.print_action = qt.action(self, "&Print…", self._print, "Ctrl+P", "printer")
        self.preview_action = qt.action(
            self, "Print previe&w", self._toggle_preview, "Ctrl+F2", "eye"
        )
        self.preview_action.setCheckable(True)
        self.copy_actions = [
            qt.action(self, "Copy the sheet as &text", partial(self._copy, markdown=False)),
            qt.action(self, "Copy the sheet as &Markdown", partial(self._copy, markdown=True)),
        ]

    def add_to(self, menu: QMenu) -> None:
        menu.addActions([self.export_action, self.print_action, self.preview_action])
        many = menu.addMenu("Export &many files")
        for layout, name in _TOGETHER.items():
            together = partial(self._export_together, layout)
            many.addAction(qt.action(self, f"{name}, in one PDF…", together))
        many.addAction(qt.action(self, "A PDF for each…", self._export_each))
        blank = menu.addMenu("Export a &blank sheet")
        for key, title in registry.titles().items():
            blank.addAction(qt.action(self, f"{title}…", partial(self._export_blank, key)))

    def follow(self) -> None:
        """The window's document has changed, or another has come to the front."""
        for action in (self.export_action, self.print_action):
            action.setEnabled(self._window.current() is not None)
        opened = self._window.current()
        for action in self.copy_actions:
            action.setEnabled(opened is not None and isinstance(opened.document, Sheet))
        if self.preview:
            self.preview.refresh()

    def _copy(self, *, markdown: bool) -> None:
        from tabard.printing.sheets import PrintedSheet
        from tabard.printing.text import as_text

        opened = self._window.current()
        if opened is None or not isinstance(sheet := opened.document, Sheet):
            return
        ruleset = opened.system.ruleset(shipped_library(sheet.system), sheet)
        printed = PrintedSheet(opened.system, sheet, ruleset, Job())
        QGuiApplication.clipboard().setText(as_text(printed, markdown=markdown))
        self._window.say(f"Copied {sheet.title}.")

    def _job(self) -> Job:
        """What the preview shows. Once it is closed, only its paper and ink still hold."""
        job = (
            self.preview.settings.job()
            if self.preview
            else Job(local_paper(QLocale.system().name()))
        )
        if not (self.preview and self.preview.isVisible()):
            job = Job(job.paper, colour=job.colour)
        return replace(job, checked=self._window.desk.packs.checked.all())

    def _toggle_preview(self) -> None:
        if self.preview is None:
            from tabard.ui.printing.preview import PreviewDock

            window, commands = self._window, (self.export_action, self.print_action)
            self.preview = PreviewDock(window, window.current, self._job, commands)
            self.preview.toggleViewAction().toggled.connect(self.preview_action.setChecked)
            window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self.preview)
            window.resizeDocks([self.preview], [_PREVIEW_WIDTH], Qt.Orientation.Horizontal)
        self.preview.setVisible(self.preview_action.isChecked())

    def _print(self) -> None:
        from tabard.ui.printing import printer

        if not printer.can_print():
            text = "No printer is installed. You can export a PDF, and print it elsewhere."
            dialogs.warn_and_offer(self._window, text, "&Export PDF…", self._export)
            return
        opened, job = self._window.current(), self._job()
        chosen = opened and printer.choose_printer(self._window, opened.document.title, job.paper)
        if not (opened and chosen):
            return
        work = partial(printer.to_printer, [opened.whole()], job, chosen)
        if sys.platform == "darwin":
            # Its "Open in Preview" wants the pages before the event loop runs again.
            with dialogs.errors_shown(self._window):
                self._report(work(lambda done, total: None))
        else:
            self._run("Printing", work)

    def _export(self) -> None:
        if opened := self._window.current():
            suggested = self._window.suggested_path(opened, ".pdf")
            self._export_to_one([opened.whole()], self._job(), suggested)

    def export_as_one(self, sources: list[exports.Source], suggested: Path) -> None:
        self._export_to_one(sources, replace(self._job(), layout="sheet"), suggested)

    def _export_blank(self, system_key: str) -> None:
        sheet = documents.new_sheet(system_key, {"kind": "character"})
        name = Path(file_name(f"{registry.titles()[system_key]} sheet", ".pdf"))
        job = replace(self._job(), layout="blank")
        self._export_to_one([sheet], job, self._window.desk.recent.folder() / name)

    def _export_together(self, layout: str) -> None:
        if paths := dialogs.files_to_open(self._window):
            suggested = paths[0].with_name(f"{_TOGETHER[layout]}.pdf")
            self._export_to_one(
                self._sources(paths), replace(self._job(), layout=layout), suggested
            )

    def _export_each(self) -> None:
        paths = dialogs.files_to_open(self._window)
        if paths and (folder := dialogs.folder_to_use(self._window, "Export to", paths[0].parent)):
            sources, job = self._sources(paths), replace(self._job(), layout="sheet")
            self._run("Exporting", partial(exports.to_a_file_each, sources, job, folder))

    def _sources(self, paths: list[Path]) -> list[exports.Source]:
        """A file that is open is printed as it stands there, saved or not."""
        desk = self._window.desk
        return [
            it.whole() if (it := desk.opened_at(path)) else partial(desk.versions.load_whole, path)
            for path in paths
        ]

    def _export_to_one(self, sources: list[exports.Source], job: Job, suggested: Path) -> None:
        if path := dialogs.file_to_save(self._window, suggested, dialogs.PDFS):
            self._run("Exporting", partial(exports.to_one_file, sources, job, path))

    def _run(self, doing: str, work: Callable[[Progress], exports.Outcome]) -> None:
        task = Task(work)
        task.succeeded.connect(self._report)
        task.failed.connect(self._warn)
        self._window.statusBar().addPermanentWidget(TaskProgress(doing, task))
        task.start()

    def _report(self, outcome: exports.Outcome) -> None:
        self._window.say(outcome.message)
        warnings = list(dict.fromkeys(outcome.warnings))
        if len(warnings) > _MOST_WARNINGS:
            warnings[_MOST_WARNINGS:] = [f"And {len(warnings) - _MOST_WARNINGS} more."]
        if warnings:
            self._warn("\n\n".join([f"{outcome.message}.", *warnings]))

    def _warn(self, message: str) -> None:
        dialogs.warn(self._window, message)
