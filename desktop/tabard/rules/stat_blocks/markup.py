"""Plain lines from what Markdown, a web page or a spreadsheet puts around stat blocks."""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from tabard.rules.stat_blocks.clauses import CLAUSE
from tabard.rules.text import fold, one_line

_HEADING = re.compile(r"^[> ]*#{1,6} +(?!of\b)(.+?)[ #]*$", re.MULTILINE)
_TEMPLATE = re.compile(r"\{\{[\w ]+((?:\n ?\|[\w #]+=.*)+)\n\}\}")
_MARKUP = [
    (re.compile(pattern, re.MULTILINE), plain)
    for pattern, plain in (
        (r"^={2,6} *([^=\n]+?) *={2,6} *$", r"# \1"),
        (r"^(.+?) ?\[ ?edit(?: \| edit source)? ?\]$", r"# \1"),
        (r"\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n]+)\]\]", r"\1"),
        (r"'''(?=\w)([^\n]+?)'''", r"\1"),
        (r"^\^(?= .*\|$)", "|"),
        (r"<h[1-6]\b[^<>]*>", "\n# "),
        (r"</t[dh]>\s*<t[dh]\b[^<>]*>", "\t"),
        (r"</tr>\s*|<br ?/?>\n?|</(?:p|li|div|h[1-6])>|<hr ?/?>", "\n"),
        (r"</?(?:[abipu]|em|strong|span|div|[uo]l|li|table|tbody|thead|t[dhr])\b[^<>]*>", ""),
        (r"\\([*_\[\]#+-])", r"\1"),
        (r"!\[[^\[\]\n]*\]\([^()\s]*\)", ""),
        (r"\[([^\W\d][^\[\]\n]*)\]\([^()\s]*\)", r"\1"),
        (r"^ *(?:> ?)+|^ *(?:[-*_=]{3,}|```\w*) *$", ""),
        (r"^ *(?:[*•▶►▪] |- (?=\*\*)|[•▶►▪])", ""),
        (r"^ *\*{2,3}([^*\n.:]{2,40})\.\*{2,3}(?= \S)", r"\1:"),
        (r"\*\*|__", ""),
        (r"(?<![\w*])([*_])(?=\w)([^*_\n]+)\1(?!\w)", r"\2"),
        (r"&#?\w{2,6};", lambda entity: html.unescape(entity[0]).replace("\xa0", " ")),
    )
]
_LABELS_HEADS = ("", "stat", "stats", "statistic", "statistics", "attribute", "field", "property")
_VALUES_HEADS = ("", "value", "values", "score", "rating", "detail", "details")
_LABELS = ("ac", "armourclass", "armorclass", "hd", "hitdice", "level", "dex", "initiative")


def without_markup(text: str) -> tuple[str, set[str]]:
    """The text, and those of its lines that were headings. Clauses in braces stay as they are."""
    text = _TEMPLATE.sub(_fields_of, text)
    pieces = re.split(f"({CLAUSE.pattern})", text)
    headings = set()
    for index in range(0, len(pieces), 2):
        for markup, plain in _MARKUP:
            pieces[index] = markup.sub(plain, pieces[index])
        headings |= {one_line(it) for it in _HEADING.findall(pieces[index])}
        pieces[index] = _HEADING.sub(r"\n\1", pieces[index])
    return "\n".join(_unfolded("".join(pieces))), headings


def _fields_of(template: re.Match[str]) -> str:
    """A wiki's template, as a heading and labelled lines."""
    fields = re.findall(r"\| *([\w #]+?) *= *(.*)", template[1])
    names = [f"# {value}" for key, value in fields if fold(key) == "name"]
    lines = [f"{key.replace('_', ' ')}: {value}" for key, value in fields if fold(key) != "name"]
    return "\n".join([*names, *lines])


def _unfolded(text: str) -> Iterator[str]:
    """Its lines, with each table, in Markdown or with tabs, written out as labelled lines."""
    for width, group in groupby(text.split("\n"), lambda line: len(_cells(line))):
        if width < 2:
            yield from group
            continue
        rows = [_cells(line) for line in group if not re.fullmatch(r"[\s|:-]+", line)]
        head = [fold(cell) for cell in rows[0]] if rows else []
        if width == 2 and rows and head[0] in _LABELS_HEADS and head[1] in _VALUES_HEADS:
            yield from map(" ".join, rows[1:])
        elif len(rows) < 2 or re.search(r"[:\d]", "".join(rows[0]).upper().replace("THAC0", "")):
            yield from map(" ".join, rows)
        elif head[0] in _LABELS_HEADS or any(fold(row[0]) in _LABELS for row in rows[1:]):
            yield from _creatures([list(column) for column in zip(*rows, strict=True)])
        elif any(re.match(r"[-+]?\d", row[0]) for row in rows[1:]) and head[0] in _LABELS:
            yield from (f"{a}: {b}" for row in rows[1:] for a, b in zip(rows[0], row, strict=True))
        else:
            yield from _creatures(rows)


def _creatures(rows: list[list[str]]) -> Iterator[str]:
    labels = [label.removesuffix(":") for label in rows[0][1:]]
    for name, *cells in rows[1:]:
        yield from ["", name, *map("{}: {}".format, labels, cells)]
    yield ""


def _cells(line: str) -> list[str]:
    line = line.strip(" ")
    cells = line[1:].removesuffix("|").split("|") if line[:1] == "|" else line.split("\t")
    return [cell.strip() for cell in cells]
