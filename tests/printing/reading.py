"""Reading a PDF back: its text, and where each glyph lies."""

import io
import re
from functools import cached_property
from itertools import combinations

import pdfplumber
from pypdf import PdfReader

from tabard.printing import pdf
from tabard.printing.job import Job
from tabard.rules import registry
from tabard.storage import documents
from tabard.storage.packs import shipped_library
from tabard.storage.samples import samples

GAMES = list(registry.titles())
PAPERS = {"a4": (595, 842), "letter": (612, 792)}
MM = 72 / 25.4


def squeezed(text):
    """Lines may break anywhere, and captions are in capitals."""
    return re.sub(r"\s", "", text).casefold()


def shipped(game, kind):
    return [documents.load(each.path).document for each in samples(game) if each.kind == kind]


def layout_of(sheet):
    system = registry.system(sheet.system)
    ruleset = system.ruleset(shipped_library(sheet.system), sheet)
    return system.layout(sheet, ruleset, system.derive(sheet, ruleset))


def shown_in(block, *, every_column=False):
    """What the editor shows in a block: a table's rows whole, and other cells with their labels."""
    for row in block.rows:
        cells = [
            cell
            for cell, column in zip(row.cells, block.columns, strict=True)
            if (column.printed or every_column) and not cell.is_button
        ]
        texts = [("" if c.field and c.field.kind == "flag" else c.text) + c.note for c in cells]
        if block.style in ("table", "cards"):
            # A few uses are printed as boxes.
            texts = [
                "" if c.limit and c.limit <= 10 else t for c, t in zip(cells, texts, strict=True)
            ]
            # "Status: able" goes without saying on paper.
            if texts[:2] != ["Status", "able"]:
                yield "".join(texts)
        elif block.style == "track":
            yield from (cell.label + (cell.text if cell.value else "") for cell in cells)
        elif block.style == "text":
            yield from texts
        else:
            yield from (cell.label + text for cell, text in zip(cells, texts, strict=True))


class Printout:
    def __init__(self, *documents, **job):
        self.warnings = []
        self.data = pdf.typeset(documents, shipped_library, Job(**job), warn=self.warnings.append)
        self.reader = PdfReader(io.BytesIO(self.data))

    @cached_property
    def pages(self):
        return pdfplumber.open(io.BytesIO(self.data)).pages

    @cached_property
    def texts(self):
        """Each page's text in the order it was set, squeezed."""
        return [squeezed("".join(glyph["text"] for glyph in page.chars)) for page in self.pages]

    def count(self, text):
        return sum(page.count(squeezed(text)) for page in self.texts)

    def lacks(self, texts, page=None):
        pages = self.texts if page is None else [self.texts[page]]
        return [text for text in texts if not any(squeezed(text) in each for each in pages)]

    def assert_tidy(self):
        """All text is inside the margins, none lies on other text, and no page is empty."""
        for page in self.pages:
            glyphs = [glyph for glyph in page.chars if glyph["text"].strip()]
            body = [g for g in glyphs if 14 * MM < _baseline(page, g) < page.height - 16 * MM]
            assert body, f"page {page.page_number} is empty"
            for glyph in glyphs:
                assert 10 * MM < glyph["x0"] < glyph["x1"] + 0.01 < page.width - 10 * MM, glyph
                assert 10 * MM < _baseline(page, glyph) < page.height - 10 * MM, glyph
            assert not overlaps(page), f"page {page.page_number}"


def _baseline(page, glyph):
    return page.height - glyph["matrix"][5]


def overlaps(page):
    """Pairs of glyphs whose middles collide; their edges may touch, as kerning has them do."""
    squares = {}
    for glyph in page.chars:
        if glyph["text"].strip():
            trim, base = glyph["width"] * 0.25, _baseline(page, glyph)
            box = (glyph["x0"] + trim, glyph["x1"] - trim, base - glyph["size"] * 0.6, base)
            for x in {box[0] // 12, box[1] // 12}:
                for y in {box[2] // 12, box[3] // 12}:
                    squares.setdefault((x, y), []).append((glyph["text"], *box))
    return [
        (a, b)
        for near in squares.values()
        for a, b in combinations(near, 2)
        if a[1] < b[2] and b[1] < a[2] and a[3] < b[4] and b[3] < a[4]
    ]
