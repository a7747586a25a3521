"""Finding the table in a CSV file: its delimiter, its header and its rows."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tabard.rules.errors import TabardError
from tabard.rules.stat_blocks.patterns import without_fences

MOST_ROWS = 20_000
MOST_CELLS = 200_000
MOST_COLUMNS = 200
"""These three count only what is filled. Empty ones may be as many as a spreadsheet has."""

_SPREADSHEET_ROWS = 1_048_576
_SPREADSHEET_COLUMNS = 16_384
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


class _TooLargeError(TabardError):
    def __init__(self, limit: int, what: str) -> None:
        super().__init__(f"has more than the limit of {limit:,} {what}")


class Grid(NamedTuple):
    """Empty cells and rows are left out. `width` counts the header's empty cells too."""

    delimiter: str
    title: str
    header: list[Cell]
    width: int
    rows: list[list[Cell]]


class _Row(NamedTuple):
    number: int
    width: int
    cells: list[Cell]


def find_grid(text: str, fitness: Callable[[Sequence[str]], int]) -> Grid:
    """The header is the row near the top that has the highest `fitness`, under any delimiter."""
    if text.count("\n") > _SPREADSHEET_ROWS:
        raise _TooLargeError(_SPREADSHEET_ROWS, "lines")
    if text.lstrip().startswith("```"):
        text = without_fences(text)
    hint = _EXCEL_HINT.match(text)
    delimiters, text = (hint[1], text[hint.end() :]) if hint else (_DELIMITERS, text)
    best, delimiter, top = 0, "", 0
    too_large = None
    for candidate in delimiters:
        try:
            for row in islice(_rows(text, candidate), _ROWS_ABOVE_HEADER):
                fit = fitness([cell.text for cell in row.cells])
                if fit > best:
                    best, delimiter, top = fit, candidate, row.number
        except _TooLargeError as error:
            too_large = too_large or error
        except TabardError:
            continue  # Under the wrong delimiter, quotes do not pair up.
    if not best:
        cause = "has no header; a row near the top should name the columns, Name first"
        raise too_large or TabardError(cause)
    rows = list(_rows(text, delimiter))
    title = " ".join(cell.text for row in rows if row.number < top for cell in row.cells)
    header, *below = (row for row in rows if row.number >= top)
    return Grid(delimiter, title, header.cells, header.width, [row.cells for row in below])


def _rows(text: str, delimiter: str) -> Iterator[_Row]:
    # Spaces after a closing quote are the one fault that has a single reading.
    text = re.sub(f'" +(?={re.escape(delimiter)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    number = rows = cells = 0
    try:
        for number, row in enumerate(reader, 1):
            if len(row) > _SPREADSHEET_COLUMNS:
                raise _TooLargeError(_SPREADSHEET_COLUMNS, "columns")
            if not any(row):
                continue
            texts = ((at, _INVISIBLE.sub("", cell).strip()) for at, cell in enumerate(row) if cell)
            filled = [Cell(number, column, cell) for column, cell in texts if cell]
            if filled:
                rows, cells = rows + 1, cells + len(filled)
                _check_size(rows, len(filled), cells)
                yield _Row(number, len(row), filled)
    except csv.Error as error:
        if "field limit" in str(error):
            limit = csv.field_size_limit()
            raise _TooLargeError(limit, f"characters in a cell of row {number + 1}") from None
        raise TabardError(
            f"row {number + 1}: a cell opens with a quotation mark and does not end with one"
        ) from None


def _check_size(rows: int, columns: int, cells: int) -> None:
    if rows > MOST_ROWS:
        raise _TooLargeError(MOST_ROWS, "rows")
    if columns > MOST_COLUMNS:
        raise _TooLargeError(MOST_COLUMNS, "filled columns")
    if cells > MOST_CELLS:
        raise _TooLargeError(MOST_CELLS, "filled cells")
