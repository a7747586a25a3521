"""A list of sentences in a narrow pane, each on as many lines as it needs."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QListWidget, QToolTip

from tabard.ui.toolkit import qt


class SentenceList(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWordWrap(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A sentence can be taller than the list.
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)

    def viewportEvent(self, event: QEvent) -> bool:
        """A word that is wider than the list is cut short, so the tooltip has the whole."""
        is_tip = event.type() == QEvent.Type.ToolTip
        if is_tip and isinstance(event, QHelpEvent) and (item := self.itemAt(event.pos())):
            QToolTip.showText(event.globalPos(), qt.tip(item.text()), self)
            return True
        return super().viewportEvent(event)
