"""Plays fights off the UI thread, and hands each finding to it."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from tabard.rules.errors import TabardError

if TYPE_CHECKING:
    from tabard.forecast.runner import Forecaster

Source = Callable[["Forecaster"], Generator[Any, None, None]]


class Stream(QObject):
    """One source at a time: starting another, or cancelling, silences the last at once."""

    stopped = Signal(str)
    """Sent with the error message if the source failed, else with an empty text."""

    _arrived = Signal(int, object)
    _ended = Signal(int, object)

    def __init__(self, *, spare_cores: int = 1) -> None:
        """The spare cores are left for the window."""
        super().__init__()
        self.running = False
        self._run = 0
        self._receive: Callable[[Any], None] | None = None
        self._done: Callable[[], None] | None = None
        self._spare_cores = spare_cores
        self._workers: tuple[ThreadPoolExecutor, Forecaster] | None = None
        self._arrived.connect(self._deliver)
        self._ended.connect(self._finish)

    def start(
        self, source: Source, receive: Callable[[Any], None], done: Callable[[], None] | None = None
    ) -> None:
        """`done` is called only if the source comes to its end."""
        from tabard.forecast.runner import Forecaster, cores

        if self._workers is None:
            self._workers = ThreadPoolExecutor(1, "stream"), Forecaster(cores() - self._spare_cores)
        thread, forecaster = self._workers
        self._run += 1
        self._done = done
        self._receive, self.running = receive, True
        thread.submit(self._pump, source, forecaster, self._run)

    def cancel(self) -> None:
        self._done = None
        self._finish(self._run, None)
        self._run += 1

    def close(self) -> None:
        """Cancel, and end the thread and the processes. A later start has new ones."""
        self.cancel()
        if self._workers:
            thread, forecaster = self._workers
            thread.submit(forecaster.close)  # Only once the source has let go of it.
            thread.shutdown(wait=False)
            self._workers = None

    def _pump(self, source: Source, forecaster: "Forecaster", run: int) -> None:
        try:
            with closing(source(forecaster)) as items:
                while run == self._run and (item := next(items, None)) is not None:
                    self._arrived.emit(run, item)
        except Exception as error:
            self._ended.emit(run, error)
        else:
            self._ended.emit(run, None)

    def _deliver(self, run: int, item: object) -> None:
        if run == self._run and self._receive:
            self._receive(item)

    def _finish(self, run: int, error: Exception | None) -> None:
        if run == self._run and self.running:
            self.running = False
            if self._done and not error:
                self._done()
            self.stopped.emit(str(error or ""))
            if error and not isinstance(error, TabardError):
                raise error
