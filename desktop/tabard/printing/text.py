"""A sheet as plain text or Markdown, to send to a GM. It has what the printed sheet has."""

from collections.abc import Callable, Iterator

from tabard.printing.blocks import Data
from tabard.printing.markdown import literal
from tabard.printing.sheets import PrintedSheet


def as_text(printed: PrintedSheet, *, markdown: bool = False) -> str:
    data = printed.summary()
    plain = literal if markdown else str
    title = f"# {plain(data['name'])}" if markdown else data["name"].upper()
    subtitle = " · ".join(filter(None, (printed.system.title, data["subtitle"])))
    parts = [title, plain(subtitle), *map(plain, _items(data["headline"]))]
    if not markdown:
        parts = ["\n".join(parts)]
    for block in data["blocks"]:
        if lines := list(_lines(block, plain, markdown=markdown)):
            heading = plain(block["heading"])
            parts.append("\n".join([f"## {heading}\n" if markdown else heading.upper(), *lines]))
    return "\n\n".join(parts) + "\n"


def _lines(block: Data, plain: Callable[[str], str], *, markdown: bool) -> Iterator[str]:
    if block["style"] != "text":
        yield from (f"- {plain(item)}" for item in _items(block))
        return
    cells = [cell for row in block["rows"] for cell in row if cell["text"].strip()]
    for cell in cells:
        lead = "" if cell["label"] == block["title"] else f"{cell['label']}: "
        lines = map(plain, f"{lead}{cell['text']}".strip().splitlines())
        yield "  \n".join(lines) + "\n" if markdown else "\n".join(lines)


def _items(block: Data) -> Iterator[str]:
    """A line for each row: a list's starts with the entry's name."""
    is_list = block["style"] in ("table", "cards")
    for row in block["rows"]:
        labels = [
            column["label"] if block["style"] == "table" else cell["name"]
            for cell, column in zip(row, block["columns"], strict=True)
        ]
        for place, column in enumerate(block["columns"]):
            if is_list and (place == 0 or column["is_text"]):
                labels[place] = ""
        said = [text for pair in zip(row, labels, strict=True) if (text := _said(*pair))]
        if is_list and len(said) > 1:
            yield f"{'› ' * row[0]['indent']}{said[0]}: {', '.join(said[1:])}"
        elif said:
            yield ", ".join(said)


def _said(cell: Data, label: str) -> str:
    if cell["ticked"] is not None:
        return label if cell["ticked"] else ""
    if not cell["text"]:
        return ""
    text = f"{label} {cell['text']}".strip()
    if cell["boxes"] and cell["text"].isdigit() and cell["boxes"]["each"] == 1:
        out_of = f"of {cell['boxes']['count']}"
        text += "" if cell["note"] == out_of else f" {out_of}"
    return f"{text} ({cell['note']})" if cell["note"] else text
