"""A layout's blocks as the plain data that the templates read."""

import math
from dataclasses import replace
from typing import Any

from tabard.rules.documents.fields import Kind
from tabard.rules.layout.pages import Block, Cell, Row, Style

Data = dict[str, Any]

_MOST_BOXES = 150
_BLANK_HEALTH_BOXES = 30


def block_data(block: Block, *, every_column: bool = False) -> Data:
    kept = [
        index
        for index, column in enumerate(block.columns)
        if (column.printed or every_column) and not _holds_only_buttons(block, index)
    ]
    is_list = block.style in (Style.TABLE, Style.CARDS)
    return {
        "key": block.key,
        "title": block.title,
        "heading": heading_of(block),
        "style": block.style.value,
        "attacks": lists_attacks(block),
        "printed": block.printed,
        "entries": bool(block.collection),
        "open": is_list and can_grow(block),
        "columns": [block.columns[index]._asdict() for index in kept],
        "rows": [
            [_cell(row.cells[at]) | {"name": _own_name(block, row, at)} for at in kept]
            for row in block.rows
            if not (is_list and _says_able(row))
        ],
    }


def heading_of(block: Block) -> str:
    """For where a block cannot go without a title."""
    return block.title or block.key.replace("_", " ").capitalize()


def _says_able(row: Row) -> bool:
    """On paper that goes without saying."""
    return not row.path and any(it.path == ("status",) and it.value == "able" for it in row.cells)


def can_grow(block: Block) -> bool:
    """Whether a player would add to it in pencil."""
    return bool(block.collection or block.empty) or block.style in (Style.TEXT, Style.CARDS)


def lists_attacks(block: Block) -> bool:
    return block.style is Style.CARDS or block.key == "attacks"


def boxes_data(limit: float, marked: float, heavy: int = 0) -> Data:
    """Boxes to mark. Where there would be too many to count, each stands for several points."""
    steps = (step * 10**power for power in range(12) for step in (1, 2, 5))
    each = next(step for step in steps if limit <= _MOST_BOXES * step)
    return {
        "count": max(0, math.ceil(limit / each)),
        "marked": int(marked // each),
        "each": each,
        "heavy": math.ceil(heavy / each),
    }


def blanked(block: Block, *, is_health: bool) -> Block:
    """`block` with its labels and none of its values."""
    if can_grow(block) and block.style is not Style.TEXT:
        return replace(block, rows=())
    first = block.rows[0].cells if is_health else ()
    rows = (
        Row(tuple(_blanked(cell, is_health=cell in first) for cell in row.cells))
        for row in block.rows
    )
    return replace(block, rows=tuple(rows))


def _blanked(cell: Cell, *, is_health: bool) -> Cell:
    if cell.why is None and cell.field is None:
        return cell
    limit = cell.limit
    if limit is not None:
        # A character who has only just been made has few boxes, and health grows the most.
        limit = max(_BLANK_HEALTH_BOXES, 2 * limit) if is_health else max(1, limit)
        limit = math.ceil(limit / 10) * 10
    # A note such as "Rating" finishes the label; any other tells of the value.
    note = cell.note if cell.note.isalpha() and cell.note.istitle() else ""
    return Cell(cell.label, field=cell.field, note=note, limit=limit)


def _own_name(block: Block, row: Row, column: int) -> str:
    """A label that can stand alone: one of a row of "Modifier" tiles is named for the top one."""
    label = row.cells[column].label
    is_repeated = block.style is Style.TILES and [it.label for it in row.cells].count(label) > 1
    return f"{block.rows[0].cells[column].label} {label.lower()}" if is_repeated else label


def _holds_only_buttons(block: Block, column: int) -> bool:
    cells = [row.cells[column] for row in block.rows]
    return any(cell.is_button for cell in cells) and all(c.is_button or not c.text for c in cells)


def _cell(cell: Cell) -> Data:
    if cell.is_button:
        cell = Cell()
    is_flag = cell.field is not None and cell.field.kind is Kind.FLAG
    boxes = None if cell.limit is None else boxes_data(cell.limit, cell.value or 0, cell.heavy_box)
    return {
        "label": cell.label,
        "text": cell.text,
        "note": cell.note,
        "indent": cell.indent,
        "computed": cell.why is not None and cell.field is None,
        "rolled": cell.move is not None,
        "ticked": bool(cell.value) if is_flag else None,
        "boxes": boxes,
    }
