"""One Tabard for each user: a second start leaves its files in an inbox for the first.

The first holds a lock, which the system lets go even after a crash. This module loads neither Qt
nor pydantic, so handing over is quick.
"""

import json
import os
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import locket

PATIENCE_SECONDS = 5.0
"""A Tabard that has not taken a request by then has hung, and another is started."""

START_SECONDS = 60.0
"""The patience with one that is still starting: Explorer starts a Tabard for each chosen file."""

_POLL_SECONDS = 0.005


class Inbox:
    def __init__(self, home: Path) -> None:
        self.folder = home / "inbox"
        self._starting = home / "starting"
        self._lock = locket.lock_file(home / "running.lock", timeout=0)
        self.is_mine = False

    def hand_over(self, files: Sequence[Path]) -> bool:
        """Whether a running Tabard took `files`. If none is running, the inbox becomes ours."""
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            return not self._claim() and self._post(files)
        except OSError:
            return False

    def take(self) -> list[list[Path]]:
        """The files of each request, oldest first. One with no files asks only to be shown."""
        requests = []
        for request in sorted(self.folder.glob("*.json")):
            with suppress(OSError, ValueError, TypeError):
                content = request.read_bytes()
                request.unlink()
                requests.append([Path(name) for name in json.loads(content)])
        with suppress(OSError):
            self._starting.unlink()
        return requests

    def _claim(self) -> bool:
        with suppress(locket.LockError, OSError):
            self._lock.acquire()
            self.is_mine = True
            self._starting.touch()
        return self.is_mine

    def _patience(self) -> float:
        return START_SECONDS if self._starting.exists() else PATIENCE_SECONDS

    def _post(self, files: Sequence[Path]) -> bool:
        if sys.platform == "win32":
            import ctypes

            # Windows lets only the process that the user has just started raise a window.
            ctypes.windll.user32.AllowSetForegroundWindow(-1)
        draft = self.folder / f"{time.time_ns()}-{os.urandom(4).hex()}.tmp"
        draft.write_text(json.dumps([str(file.absolute()) for file in files]), "ascii")
        request = draft.rename(draft.with_suffix(".json"))
        posted = time.monotonic()
        while (
            request.exists() and time.monotonic() - posted < self._patience() and not self._claim()
        ):
            time.sleep(_POLL_SECONDS)
        try:
            request.unlink()
        except FileNotFoundError:
            return True
        return False
