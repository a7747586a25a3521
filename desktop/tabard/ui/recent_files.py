"""The files that were opened or saved last."""

from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal

_KEY = "recent_files"
_MOST = 10


class RecentFiles(QObject):
    changed = Signal()

    def __init__(self, settings: QSettings) -> None:
        super().__init__()
        self._settings = settings

    def paths(self) -> list[Path]:
        stored = self._settings.value(_KEY)
        # QSettings gives a list of one back as a plain string.
        names = stored if isinstance(stored, list) else [stored]
        return [Path(name) for name in names if isinstance(name, str) and name]

    def folder(self) -> Path:
        """Where to suggest saving something new."""
        return next((path.parent for path in self.paths() if path.parent.is_dir()), Path.home())

    def add(self, path: Path) -> None:
        latest = dict.fromkeys([path.resolve(), *self.paths()])
        self._settings.setValue(_KEY, [str(each) for each in latest][:_MOST])
        self.changed.emit()
