"""The manual that Help shows: the Markdown of docs/, and searching it."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from tabard.rules import registry
from tabard.rules.text import fold
from tabard.storage.packs import data_folder

_FIRST = ("player", "gm", "campaign")
_FOR_PROGRAMMERS = ("commands", "install", "performance", "architecture", "extending")
_AROUND = 45


class Page(NamedTuple):
    key: str
    title: str
    text: str


class Found(NamedTuple):
    page: Page
    heading: str
    excerpt: str


def manual_folder() -> Path:
    """A wheel or a bundle has the manual among its data, and a clone has it in docs/."""
    packed = data_folder("docs")
    return packed if packed.is_dir() else data_folder().parents[1] / "docs"


@cache
def pages() -> dict[str, Page]:
    """The guides, then the games, then the rest."""
    files = {path.stem: path for path in sorted(manual_folder().glob("*.md"))}
    middle = (key for key in files if key not in _FOR_PROGRAMMERS)
    found = {}
    for key in dict.fromkeys((*_FIRST, *registry.GAMES, *middle, *_FOR_PROGRAMMERS)):
        if key in files:
            text = files[key].read_text("utf-8")
            found[key] = Page(key, text.partition("\n")[0].lstrip("# "), text)
    return found


def search(query: str) -> list[Found]:
    """The sections that have every word of `query`; those headed by one come first."""
    words = query.casefold().split()
    ranked = []
    for page in pages().values():
        for heading, body in _sections(page):
            text = f"{heading} {body}".casefold()
            if words and all(word in text for word in words):
                in_heading = sum(word in heading.casefold() for word in words)
                rank = (page.key in _FOR_PROGRAMMERS, -in_heading, -text.count(words[0]))
                ranked.append((rank, Found(page, heading, _excerpt(body, words[0]))))
    return [found for _, found in sorted(ranked, key=lambda pair: pair[0])]


def is_anchor_of(anchor: str, heading: str) -> bool:
    return fold(anchor) == fold(heading)


def _sections(page: Page) -> list[tuple[str, str]]:
    _, *parts = re.split(r"^#{1,4} (.*)$", page.text, flags=re.MULTILINE)
    return [(heading, _plain(body)) for heading, body in zip(parts[::2], parts[1::2], strict=True)]


def _plain(markdown: str) -> str:
    unlinked = re.sub(r"!?\[([^\]]*)\]\([^)]*\)", r"\1", markdown)
    return " ".join(re.sub(r"[*`|]|-{3,}", " ", unlinked).split())


def _excerpt(body: str, word: str) -> str:
    start = max(0, body.casefold().find(word) - _AROUND // 3)
    start = body.rfind(" ", 0, start) + 1
    return ("…" if start else "") + body[start : start + 2 * _AROUND]
