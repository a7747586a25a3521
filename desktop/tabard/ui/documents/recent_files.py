"""The files that were opened or saved last."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths, Signal

from tabard.storage.disk import real
from tabard.storage.settings import Settings

_KEY = "recent_files"
_MOST = 10


def paths_in(setting: object) -> list[Path]:
    names = setting if isinstance(setting, list) else []
    return [Path(name) for name in names if isinstance(name, str) and name and "\0" not in name]


class RecentFiles(QObject):
    changed = Signal()

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings

    def paths(self) -> list[Path]:
        return paths_in(self._settings.get(_KEY))[:_MOST]

    def folder(self) -> Path:
        """Where to suggest saving something new."""
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        for folder in (*(path.parent for path in self.paths()), Path(documents)):
            with suppress(OSError):
                if folder.is_dir():
                    return folder
        return Path.home()

    def add(self, path: Path) -> None:
        latest = dict.fromkeys([real(path), *self.paths()])
        self._settings.put(_KEY, [str(each) for each in latest][:_MOST])
        self.changed.emit()
