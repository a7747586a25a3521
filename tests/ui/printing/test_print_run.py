import pdfplumber
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrinter

from tabard.rules.errors import TabardError
from tabard.ui.printing.print_run import print_pages


@pytest.fixture
def printer(qapp, tmp_path):
    made = QPrinter()
    made.setOutputFileName(str(tmp_path / "printer.pdf"))
    made.setResolution(72)
    made.setFullPage(True)
    return made


def draw_a_bar(painter, place):
    painter.fillRect(10, 20, 100 * (place + 1), 5, Qt.GlobalColor.black)


def bars(printer):
    with pdfplumber.open(printer.outputFileName()) as printed:
        shapes = [[*page.rects, *page.curves] for page in printed.pages]
    return [[round(it[key]) for it in page for key in ("x0", "top", "width")] for page in shapes]


def test_each_page_is_drawn_from_the_corner_of_its_own_paper(printer):
    printer.setPageRanges(QPageRanges.fromString("2"))
    print_pages(printer, 3, draw_a_bar)
    assert bars(printer) == [[10, 20, 100], [10, 20, 200], [10, 20, 300]]


@pytest.mark.qt_log_ignore("QPainter::restore: Unbalanced", extend=True)
def test_an_error_comes_through_and_leaves_no_blank_pages(printer):
    def draw_and_fail(painter, place):
        draw_a_bar(painter, place)
        raise KeyError(place)

    with pytest.raises(KeyError):
        print_pages(printer, 3, draw_and_fail)
    assert bars(printer) == [[10, 20, 100]]


@pytest.mark.qt_log_ignore("QPainter::begin", extend=True)
def test_a_printer_that_does_not_start_is_reported(printer, tmp_path):
    printer.setOutputFileName(str(tmp_path / "no folder" / "printer.pdf"))
    with pytest.raises(TabardError, match="could not be started"):
        print_pages(printer, 1, draw_a_bar)
