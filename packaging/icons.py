"""The application's icon, in the forms that desktops want."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from tabard.storage.packs import data_folder

SVG = data_folder("icons", "tabard.svg")


def render(path: Path, size: int) -> Path:
    """The suffix of `path` chooses the format."""
    reader = QImageReader(str(SVG))
    reader.setScaledSize(QSize(size, size))
    path.parent.mkdir(parents=True, exist_ok=True)
    if not reader.read().save(str(path)):
        raise OSError(f"Could not write {path}")
    return path
