"""A sheet's layout as the plain data that the templates read."""

from typing import Any

from tabard.rules.documents import Sheet
from tabard.rules.fields import Kind
from tabard.rules.layout import Block, Cell, Style
from tabard.rules.ruleset import Ruleset
from tabard.rules.system import System

Data = dict[str, Any]


def sheet_data(system: System[Any], sheet: Sheet, ruleset: Ruleset) -> Data:
    derived = system.derive(sheet, ruleset)
    layout = system.layout(sheet, ruleset, derived)
    bands = []
    for number, page in enumerate(layout.pages):
        for band in page.bands:
            stacks = [
                {"weight": stack.weight, "blocks": [_block(block) for block in blocks]}
                for stack in band
                if (blocks := [b for b in stack.blocks if _is_printed(b, on_first_page=not number)])
            ]
            bands += [stacks] if stacks else []
    return {
        "name": sheet.title,
        "subtitle": layout.subtitle,
        "system": system.title,
        "accent": system.accent,
        "headline": _block(layout.headline),
        "bands": bands,
        "caveats": list(dict.fromkeys(c for v in derived.values.values() for c in v.caveats)),
    }


def _is_printed(block: Block, *, on_first_page: bool) -> bool:
    """An empty list is worth its blank rows only among the things that play needs."""
    return block.printed and bool(block.rows or (block.collection and on_first_page))


def _block(block: Block) -> Data:
    kept = [index for index, column in enumerate(block.columns) if column.printed]
    return {
        "key": block.key,
        "title": block.title,
        "style": block.style.value,
        "open": bool(block.collection) and block.style is Style.TABLE,
        "columns": [block.columns[index]._asdict() for index in kept],
        "rows": [[_cell(row.cells[index]) for index in kept] for row in block.rows],
    }


def _cell(cell: Cell) -> Data:
    is_flag = cell.field is not None and cell.field.kind is Kind.FLAG
    return {
        "label": "" if cell.is_button else cell.label,
        "text": "" if cell.is_button else cell.text,
        "note": cell.note,
        "computed": cell.why is not None and cell.field is None,
        "unsure": cell.why is not None and bool(cell.why.caveats),
        "ticked": bool(cell.value) if is_flag else None,
        "amount": cell.value if cell.limit is not None else None,
        "limit": cell.limit,
    }
