"""The page of who a character is, and the journal."""

from dataclasses import replace
from functools import partial

from tabard.rules.documents.fields import Kind
from tabard.rules.documents.identity import JOURNAL, Biography, Person
from tabard.rules.layout.blocks import list_block
from tabard.rules.layout.cells import Cells
from tabard.rules.layout.pages import (
    Band,
    Block,
    Cell,
    Column,
    Layout,
    Page,
    Style,
    band,
    grid,
    stack,
)

IDENTITY = "Identity"


def biography_parts(biography: Biography, cells: Cells) -> tuple[list[Cell], list[Block]]:
    """The cells of its short fields, and a block for each long one."""
    lines, texts = [], []
    for name in type(biography).model_fields:
        cell = cells.entered("biography", name)
        if cell.field and cell.field.kind is Kind.LONG_TEXT:
            texts.append(grid(Style.TEXT, name, cell.label, [cell], printed=bool(cell.value)))
        else:
            lines.append(cell)
    return lines, texts


def language_cells(cells: Cells) -> list[Cell]:
    """Where the rules give some languages, only the further ones are entered."""
    if cells.derived.get("languages") is None:
        return [cells.entered("languages")]
    return [cells.value("languages"), cells.entered("languages", label="Further languages")]


def journal_block(person: Person, cells: Cells) -> Block:
    rows = (
        cells.row(JOURNAL, it, "date", "name", Cell(text=it.notes, opens=(JOURNAL, it.id)))
        for it in person.journal
    )
    widths = {"Date": 2, "Title": 3, "What happened": 9}
    columns = (Column(label, width, is_text=True) for label, width in widths.items())
    empty = "Press + Add after a session. The journal is printed only if you ask for it."
    return list_block(JOURNAL, "Journal", columns, rows, empty, printed=False)


def with_identity(layout: Layout, person: Person, cells: Cells) -> Layout:
    """Adds the page, unless the game has made its own."""
    if any(each.title == IDENTITY for each in layout.pages):
        return layout
    own = Page(IDENTITY, partial(_identity, layout.pages[0], person, cells))
    return replace(layout, pages=(*layout.pages, own))


def _identity(first: Page, person: Person, cells: Cells) -> tuple[Band, ...]:
    lines, texts = biography_parts(person.biography, cells)
    filled = any(cell.value for cell in lines)
    forms = (block for block in first.blocks() if block.style is Style.FORM)
    shown = (cell.path for block in forms for cell in block.cells())
    form = grid(Style.FORM, "identity", IDENTITY, lines, printed=filled)
    only_here = bool(person.languages) and ("languages",) not in shown
    languages = grid(Style.FORM, "spoken", "Languages", language_cells(cells), printed=only_here)
    return (
        band(form, languages),
        band(stack(*texts[::2]), stack(*texts[1::2])),
        band(journal_block(person, cells)),
    )
