"""How far a task has got, and a way to cancel it, with the window free for other work."""

from PySide6.QtWidgets import QProgressBar, QWidget

from tabard.ui.toolkit import qt
from tabard.ui.toolkit.background import Task


class TaskProgress(QWidget):
    """Deletes itself when the task ends."""

    def __init__(self, doing: str, task: Task) -> None:
        super().__init__()
        self._task = task
        self.bar = qt.named(QProgressBar(), doing)
        self.bar.setRange(0, 0)
        self.bar.setFormat("%v of %m")
        self.bar.setMaximumWidth(180)
        self._cancel = qt.button("Cancel", self._stop)
        self.setLayout(qt.row(None, qt.label(doing), self.bar, self._cancel))
        task.progressed.connect(self._show)
        task.finished.connect(self.deleteLater)

    def _show(self, done: int, total: int) -> None:
        self.bar.setRange(0, total)
        self.bar.setValue(done)

    def _stop(self) -> None:
        self._task.cancel()
        self._cancel.setEnabled(False)
