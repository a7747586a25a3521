"""One page of the manual, set out from its Markdown."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QImage,
    QPalette,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from tabard.storage import manual
from tabard.ui.toolkit import qt

_MARGIN = 18
_PICTURE_WIDTH = 640


class ManualPage(QTextBrowser):
    page = ""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setFont(qt.scaled(self.font(), 1.08))

    def show_page(self, key: str) -> None:
        if key != self.page:
            self.page = key
            self._set_out()

    def go_to_heading(self, anchor: str) -> None:
        """To the top, if the page has no such heading."""
        document = self.document()
        headings = (it for it in _blocks(document) if it.blockFormat().headingLevel())
        named = (it for it in headings if manual.is_anchor_of(anchor, it.text()))
        heading = next(named, document.firstBlock())
        top = document.documentLayout().blockBoundingRect(heading).top()
        self.setTextCursor(QTextCursor(heading))
        self.verticalScrollBar().setValue(round(top) - _MARGIN)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        # Links and rules keep the colours that they were set out in.
        if event.type() == QEvent.Type.PaletteChange and self.page:
            place = self.verticalScrollBar().value()
            self._set_out()
            self.verticalScrollBar().setValue(place)

    def _set_out(self) -> None:
        document = self.document()
        document.setLayoutEnabled(False)  # Or each change below would lay the page out again.
        document.setMarkdown(manual.pages()[self.page].text)
        _give_room(document, self.palette())
        _fit_pictures(document, self.devicePixelRatioF())
        document.setLayoutEnabled(True)
        document.size()  # Qt lays out lazily, and could not yet scroll to the end.


def _blocks(document: QTextDocument) -> list[QTextBlock]:
    return [document.findBlockByNumber(number) for number in range(document.blockCount())]


def _give_room(document: QTextDocument, palette: QPalette) -> None:
    """Qt's Markdown has no room above headings, and cramped tables."""
    document.setDocumentMargin(_MARGIN)
    for block in _blocks(document):
        shape = block.blockFormat()
        shape.setNonBreakableLines(False)
        if shape.headingLevel() and block.blockNumber():
            shape.setTopMargin(_MARGIN)
            shape.setBottomMargin(_MARGIN / 3)
        QTextCursor(block).setBlockFormat(shape)
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            grid = table.format()
            grid.setCellPadding(5)
            grid.setBorderCollapse(True)
            grid.setBorderBrush(palette.mid())
            grid.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            grid.setTopMargin(_MARGIN / 3)
            grid.setBottomMargin(_MARGIN / 2)
            table.setFormat(grid)


def _fit_pictures(document: QTextDocument, pixel_ratio: float) -> None:
    """Qt would shrink them by dropping pixels, which leaves their words unreadable."""
    formats = (part.format for block in _blocks(document) for part in block.textFormats())
    for name in [each.toImageFormat().name() for each in formats if each.isImageFormat()]:
        picture = QImage(str(manual.manual_folder() / name)).scaledToWidth(
            round(_PICTURE_WIDTH * pixel_ratio), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(pixel_ratio)
        document.addResource(QTextDocument.ResourceType.ImageResource, name, picture)
