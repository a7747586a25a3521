"""The party summary: a column for each character, so that the GM can compare them."""

import math
from collections.abc import Iterator, Sequence

from tabard.printing.blocks import Data
from tabard.printing.sheets import PrintedSheet

_MOST_ACROSS = 6

# What gives way first when the page is full comes last.
_HEADLINE, _ATTACKS, _NUMBERS, _LISTS = range(4)


def party_data(sheets: Sequence[PrintedSheet]) -> Data:
    members = [sheet.summary() for sheet in sheets]
    tables = math.ceil(len(members) / _MOST_ACROSS)
    across = math.ceil(len(members) / tables)
    return {
        "tables": [_table(members[at : at + across]) for at in range(0, len(members), across)],
        "across": across,
        "ranks": _LISTS + 1,
        "is_unsure": any(member["caveats"] for member in members),
    }


def _table(members: Sequence[Data]) -> Data:
    """Groups of lines. A line has, for each member, either one cell or a whole block."""
    groups: dict[str, Data] = {}
    for column, member in enumerate(members):
        for block in (member["headline"], *member["blocks"]):
            for rank, label, content in _lines(block, is_headline=block is member["headline"]):
                title = block["title"] if rank == _NUMBERS else ""
                group = groups.setdefault(block["key"], {"rank": rank, "title": title, "lines": {}})
                line = group["lines"].setdefault(label, [None] * len(members))
                line[column] = content
    return {
        "members": [{key: member[key] for key in ("name", "subtitle")} for member in members],
        "groups": sorted(groups.values(), key=lambda group: group["rank"]),
    }


def _lines(block: Data, *, is_headline: bool) -> Iterator[tuple[int, str, Data]]:
    if block["style"] == "tiles":
        rank = _HEADLINE if is_headline else _NUMBERS
        yield from ((rank, it["name"], it) for row in block["rows"] for it in row if it["text"])
    elif block["style"] in ("table", "cards") and block["rows"]:
        yield _ATTACKS if block["attacks"] else _LISTS, block["title"], block
