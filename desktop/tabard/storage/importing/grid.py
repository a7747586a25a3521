"""Finding the table in a CSV file: its delimiter, its header and its rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from tabard.rules.errors import TabardError

_DELIMITERS = ",;\t|"
_ROWS_ABOVE_HEADER = 50
_EXCEL_HINT = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\xad]")


class Cell(NamedTuple):
    """`row` counts from 1 and `column` from 0."""

    row: int
    column: int
    text: str

    @property
    def place(self) -> str:
        """What a spreadsheet calls it: `B7`."""
        letters, left = "", self.column + 1
        while left:
            left, letter = divmod(left - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.row}"


class CellError(TabardError):
    def __init__(self, cell: Cell, cause: object, column: str = "") -> None:
        super().__init__(f"cell {cell.place}{f' ({column})' if column else ''}: {cause}")


class Grid(NamedTuple):
    """Empty rows are left out."""

    delimiter: str
    title: str
    header: list[Cell]
    rows: list[list[Cell]]


def find_grid(text: str, fitness: Callable[[Sequence[str]], int]) -> Grid:
    """The header is the row near the top that has the highest `fitness`, under any delimiter."""
    hint = _EXCEL_HINT.match(text)
    delimiters, text = (hint[1], text[hint.end() :]) if hint else (_DELIMITERS, text)
    best, delimiter, top = 0, "", 0
    for candidate in delimiters:
        with suppress(TabardError):
            for row in islice(_rows(text, candidate), _ROWS_ABOVE_HEADER):
                fit = fitness([cell.text for cell in row])
                if fit > best:
                    best, delimiter, top = fit, candidate, row[0].row
    if not best:
        raise TabardError("has no header; a row near the top should name the columns, Name first")
    rows = list(_rows(text, delimiter))
    title = " ".join(cell.text for row in rows if row[0].row < top for cell in row)
    header, *below = (row for row in rows if row[0].row >= top)
    return Grid(delimiter, title, header, below)


def _rows(text: str, delimiter: str) -> Iterator[list[Cell]]:
    # Spaces after a closing quote are the one fault that has a single reading.
    text = re.sub(f'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            texts = [_INVISIBLE.sub("", cell).strip() for cell in row]
            if any(texts):
                yield [Cell(number, column, cell) for column, cell in enumerate(texts)]
    except csv.Error:
        raise TabardError(
            f"row {number + 1}: a cell opens with a quotation mark and does not end with one"
        ) from None
