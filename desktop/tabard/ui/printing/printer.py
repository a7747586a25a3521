"""Sending pages to a printer, through the system's dialog."""

import sys
from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPageSize, QPainter
from PySide6.QtPdf import QPdfDocument, QPdfDocumentRenderOptions
from PySide6.QtPrintSupport import QAbstractPrintDialog, QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QWidget

from tabard.printing.job import Job
from tabard.rules.errors import TabardError
from tabard.ui.printing.exports import Outcome, Source, typeset
from tabard.ui.printing.pages import Pages
from tabard.ui.printing.print_run import print_pages
from tabard.ui.toolkit.background import Progress

_SIZES = {"a4": QPageSize.PageSizeId.A4, "letter": QPageSize.PageSizeId.Letter}
_MOST_DOTS_PER_INCH = 600
# Python is held up while Qt draws, so a page goes in strips, between which the window can work.
_STRIP_ROWS = 200
# Windows rounds each strip's place and height down, which would leave white lines between them.
_OVERLAP = 2
_POINTS_PER_INCH = 72


def can_print() -> bool:
    """Without a printer, Windows' dialog closes at once. The others can still print to a file."""
    return sys.platform != "win32" or bool(QPrinterInfo.availablePrinterNames())


def choose_printer(parent: QWidget, title: str, paper: str) -> QPrinter | None:
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName(title)
    printer.setPageSize(QPageSize(_SIZES[paper]))
    dialog = QPrintDialog(printer, parent)
    dialog.setOption(QAbstractPrintDialog.PrintDialogOption.PrintSelection, False)
    accepted = dialog.exec()
    dialog.deleteLater()
    return printer if accepted else None


def to_printer(
    sources: Sequence[Source], job: Job, printer: QPrinter, progress: Progress
) -> Outcome:
    """Typesets for the paper and the ink that were chosen in the dialog."""
    chosen = printer.pageLayout().pageSize().id()
    paper = next((key for key, size in _SIZES.items() if size == chosen), job.paper)
    colour = job.colour and printer.colorMode() == QPrinter.ColorMode.Color
    warnings: list[str] = []
    data = typeset(sources, replace(job, paper=paper, colour=colour), progress, warnings)
    with closing(Pages()) as pages:
        pages.show(data)
        _send(pages, printer, progress)
    return Outcome("Sent to the printer", warnings)


def _pages(printer: QPrinter, count: int) -> list[int]:
    ranges = printer.pageRanges()
    pages = [at for at in range(count) if ranges.isEmpty() or ranges.contains(at + 1)]
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst:
        pages.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    return pages * copies if printer.collateCopies() else [p for p in pages for _ in range(copies)]


def _send(document: QPdfDocument, printer: QPrinter, progress: Progress) -> None:
    pages = _pages(printer, document.pageCount())
    if not pages:
        raise TabardError(f"Nothing was printed: the last page is {document.pageCount()}.")

    def draw(painter: QPainter, place: int) -> None:
        _draw(painter, printer, document, pages[place])
        progress(place + 1, len(pages))

    printer.setFullPage(True)
    progress(0, len(pages))
    print_pages(printer, len(pages), draw)


def _draw(painter: QPainter, printer: QPrinter, document: QPdfDocument, page: int) -> None:
    """At true size, so that cards measure 3 by 5 inches; smaller only on smaller paper."""
    dots = min(_MOST_DOTS_PER_INCH, printer.resolution())
    scale = printer.resolution() / dots
    true = document.pagePointSize(page) * (printer.resolution() / _POINTS_PER_INCH)
    paper = printer.paperRect(QPrinter.Unit.DevicePixel)
    turned = (true.width() > true.height()) != (paper.width() > paper.height())
    upright = true.transposed() if turned else true
    fitting = min(1, paper.width() / upright.width(), paper.height() / upright.height())
    size = (true * (fitting / scale)).toSize()
    painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
    painter.translate(paper.center().toPoint())
    painter.rotate(90 if turned else 0)
    painter.scale(scale, scale)
    painter.translate(-(size.width() // 2), -(size.height() // 2))
    options = QPdfDocumentRenderOptions()
    options.setScaledSize(size)
    for top in range(0, size.height(), _STRIP_ROWS):
        strip = QRect(0, top, size.width(), min(_STRIP_ROWS + _OVERLAP, size.height() - top))
        options.setScaledClipRect(strip)
        painter.drawImage(strip.topLeft(), _on_white(document.render(page, strip.size(), options)))


def _on_white(image: QImage) -> QImage:
    """Printer drivers treat transparency badly."""
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(Qt.GlobalColor.white)
    with QPainter(flat) as painter:
        painter.drawImage(0, 0, image)
    return flat
