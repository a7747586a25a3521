"""Running slow work off the UI thread."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QThreadPool, Signal

from tabard.rules.errors import TabardError


class Task(QObject):
    """Its signals arrive on the UI thread. It has no parent, so it outlives a closed window."""

    succeeded = Signal()
    failed = Signal(str)

    def __init__(self, work: Callable[[], None]) -> None:
        super().__init__()
        self._work = work

    def start(self) -> None:
        QThreadPool.globalInstance().start(lambda: self._run())

    def _run(self) -> None:
        try:
            self._work()
        except TabardError as error:
            self.failed.emit(str(error))
        else:
            self.succeeded.emit()
