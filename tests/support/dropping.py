"""Drags that end on a widget."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent


def drop(widget, data):
    """Whether the widget took it."""
    how = (Qt.DropAction.CopyAction, data, Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
    entering = QDragEnterEvent(QPointF(), *how)
    widget.dragEnterEvent(entering)
    if taken := widget.acceptDrops() and entering.isAccepted():
        widget.dropEvent(QDropEvent(QPointF(), *how))
    return taken


def drop_files(widget, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    return drop(widget, data)
