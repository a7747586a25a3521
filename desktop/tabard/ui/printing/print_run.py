"""Feeding pages to a printer while the window goes on working.

`QPrinter.newPage` holds Python's lock, and Windows sends a whole page in that call.
`QTextDocument.print_` lets go of the lock, so the pages pose as a text document's layout.
"""

from collections.abc import Callable

from PySide6.QtCore import QSizeF
from PySide6.QtGui import QAbstractTextDocumentLayout, QPageRanges, QPainter, QTextDocument
from PySide6.QtPrintSupport import QPrinter

from tabard.rules.errors import TabardError

Draw = Callable[[QPainter, int], object]


class _Layout(QAbstractTextDocumentLayout):
    def __init__(self, document: QTextDocument, count: int, draw: Draw) -> None:
        super().__init__(document)
        self._count, self._draw = count, draw
        self.drawn = 0
        self.error: Exception | None = None

    def pageCount(self) -> int:
        return self._count

    def documentChanged(self, start: int, removed: int, added: int) -> None:
        """There is no text."""

    def draw(self, painter: QPainter, context: QAbstractTextDocumentLayout.PaintContext) -> None:
        painter.setClipping(False)
        painter.resetTransform()
        try:
            self._draw(painter, self.drawn)
            self.drawn += 1
        except Exception as error:
            # It cannot pass through Qt, which would go on to print the rest blank.
            self.error = error
            painter.restore()
            painter.end()


def print_pages(printer: QPrinter, count: int, draw: Draw) -> None:
    """Call `draw` for each of `count` pages, whatever range the printer has. An error stops it."""
    document = QTextDocument()
    layout = _Layout(document, count, draw)
    document.setDocumentLayout(layout)
    document.setPageSize(QSizeF(printer.width(), printer.height()))
    printer.setPageRanges(QPageRanges())
    document.print_(printer)
    if layout.error:
        raise layout.error
    if not layout.drawn:
        raise TabardError("The printer could not be started.")
