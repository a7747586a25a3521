"""A PDF's lines with their type. Qt's own reader gives the text, but not what is a heading."""

import ctypes
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from statistics import median

import pypdfium2 as pdfium
from pypdfium2 import raw

from tabard.rules.books.index import Index, make_index
from tabard.rules.books.lines import Line, SetPage, Type
from tabard.rules.errors import TabardError
from tabard.rules.stat_blocks.patterns import cleaned
from tabard.rules.text import one_line
from tabard.storage.errors import FileError

MOST_PAGES = 5000

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe, even between documents.
_BOLD = re.compile(r"(?i)bold|black|heavy|demi|-bd|cmbx")
_WORD = re.compile(r"[^\s—]*[^\W_][^\w\s]*?(?=\s|—|$)")
_LINE, _SPACES = re.compile(r"\S(?:[^\r\n]*\S)?"), re.compile(r"\s+")
_NEXT_LINE = 7  # Points; an index or a fraction drops less.
_LIKE_A_HEADING = re.compile(r"[^\d.:;]{6,60}")
_WORD_GAP, _MOST_TRACKING = 0.15, 0.6  # In sizes of the type.
MISSING = "is not there; it may have been moved or renamed"
LOCKED = "needs a password; save a copy without one in your PDF reader, and use that"
DAMAGED = "is damaged, or is not a PDF; try downloading it again"


def index_of(path: Path, report: Callable[[int, int], object] = lambda done, total: None) -> Index:
    if not path.is_file():
        raise FileError(path, MISSING)
    try:
        return make_index(_pages(path, report))
    except pdfium.PdfiumError as error:
        is_locked = error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
        raise FileError(path, LOCKED if is_locked else DAMAGED) from None
    except (OSError, TabardError) as error:
        raise FileError(path, error) from None


def plain_text(text: str) -> str:
    """PDFium joins the halves of a word that a line's end has broken, and marks the hyphen."""
    joined = re.sub("(?<=[a-zß-ÿ])[\x02\ufffe](?=[a-zß-ÿ])", "", text)
    return cleaned(re.sub("[\x02\ufffe]", "-", joined))


def _pages(path: Path, report: Callable[[int, int], object]) -> list[SetPage]:
    pages = []
    with _ONE_AT_A_TIME, path.open("rb") as file, closing(pdfium.PdfDocument(file)) as document:
        if len(document) > MOST_PAGES:
            raise TabardError(f"has {len(document):,} pages; the limit is {MOST_PAGES:,}")
        for number in range(len(document)):
            report(number, len(document))
            with closing(document[number]) as page, closing(page.get_textpage()) as text:
                left, bottom, _, top = page.get_bbox()
                pages.append(SetPage(max(1, top - bottom), list(_lines(text, left, top))))
    return pages


def _lines(page: pdfium.PdfTextPage, left: float, top: float) -> Iterator[Line]:
    text = page.get_text_range()
    # PDFium counts in UTF-16, where some characters take two places.
    wide = [at for at, character in enumerate(text) if character > "\uffff"]

    def character_at(offset: int) -> int:
        place = offset + sum(at < offset for at in wide)
        return int(raw.FPDFText_GetCharIndexFromTextIndex(page, place))

    def point_at(offset: int) -> tuple[float, float]:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(page, character_at(offset), x, y)
        return round(x.value - left, 1), round(top - y.value, 1)

    for line in _lines_in(text, lambda offset: point_at(offset)[1]):
        words = list(_WORD.finditer(text, *line.span()))
        if not words or not (whole := one_line(plain_text(line[0]))):
            continue
        # A word's type is its last letter's, since the first may be a drop capital.
        letters = [word.start() + len(re.sub(r"\W+$", "", word[0])) - 1 for word in words]
        first, lead = _type(page, character_at(letters[0])), len(whole)
        if _type(page, character_at(letters[-1])) != first:
            other = next(
                n for n, at in enumerate(letters) if _type(page, character_at(at)) != first
            )
            lead = len(one_line(plain_text(text[line.start() : words[other - 1].end()])))
        elif " " in whole and _LIKE_A_HEADING.fullmatch(line[0]):
            characters = [(character_at(at), text[at]) for at in range(*line.span())]
            whole = one_line(plain_text(_without_tracking(page, characters, first.size)))
            lead = len(whole)
        if first.size:
            yield Line(whole, first, lead, *point_at(line.start()))


def _lines_in(text: str, height_at: Callable[[int], float]) -> Iterator[re.Match[str]]:
    """In what some programs write, PDFium runs one paragraph into the next."""
    for line in _LINE.finditer(text):
        start, end = line.span()
        if height_at(end - 1) - height_at(start) > _NEXT_LINE:
            for gap in _SPACES.finditer(text, start, end):
                if height_at(gap.end()) - height_at(gap.start() - 1) > _NEXT_LINE:
                    yield from _LINE.finditer(text, start, gap.start())
                    start = gap.end()
        yield from _LINE.finditer(text, start, end)


def _without_tracking(
    page: pdfium.PdfTextPage, characters: list[tuple[int, str]], size: float
) -> str:
    """PDFium puts spaces into the words of a heading whose letters are set apart."""
    added = {at for at, it in characters if it == " " and raw.FPDFText_IsGenerated(page, at)}
    letters = [at for at, it in characters if it != " " and at >= 0]
    if not added or len(letters) < 4:
        return "".join(it for _, it in characters)
    boxes = {at: page.get_charbox(at, loose=True) for at in letters}
    gaps = {a + 1: (boxes[b][0] - boxes[a][2]) / max(1, size) for a, b in pairwise(letters)}
    usual = median(gaps.values())
    widest = usual + _WORD_GAP if usual < _MOST_TRACKING else 0
    inside = {at for at in added if at in gaps and abs(gaps[at]) < widest}
    return "".join(it for at, it in characters if at not in inside)


def _type(page: pdfium.PdfTextPage, character: int) -> Type:
    """Text that runs up the page's edge, as on a thumb tab, has no size."""
    name, matrix = ctypes.create_string_buffer(128), raw.FS_MATRIX()
    raw.FPDFText_GetFontInfo(page, character, name, len(name), None)
    raw.FPDFText_GetMatrix(page, character, matrix)
    font = name.value.decode("latin-1").rpartition("+")[2]
    # Some programs set all text at size 1, and scale it.
    size = raw.FPDFText_GetFontSize(page, character) * abs(matrix.d)
    return Type(font, round(size * 2) / 2, bool(_BOLD.search(font)))
