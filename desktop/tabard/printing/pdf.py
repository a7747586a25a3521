"""Typesetting documents with Typst. Users' text reaches it only as JSON data, so it stays text."""

import base64
import binascii
import json
import locale
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from tabard.printing.pages import Data, sheet_data
from tabard.rules import registry
from tabard.rules.documents import Document, Sheet
from tabard.rules.errors import TabardError
from tabard.rules.fights.encounter import Encounter
from tabard.rules.fights.setup import Setup
from tabard.rules.library import Library

_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "CR", "GT", "PA", "PR", "VE")


@dataclass(frozen=True, slots=True)
class Job:
    paper: str = "a4"
    layout: str = "sheet"


def local_paper() -> str:
    variables = (os.environ.get(name) for name in ("LC_ALL", "LC_PAPER", "LANG"))
    name = next(filter(None, variables), None) or locale.getlocale()[0] or ""
    country = name.partition("_")[2].partition(".")[0]
    return "letter" if country in _LETTER_COUNTRIES or country == "United States" else "a4"


def typeset(documents: Sequence[Document], library_of: Callable[[str], Library], job: Job) -> bytes:
    """One PDF of all `documents`. An encounter prints each of its members' sheets."""
    import typst

    data = Path(str(files("tabard_data")))
    sources: dict[str, bytes] = {
        path.name: path.read_bytes() for path in data.glob("templates/*.typ")
    }
    sheets = []
    for document in documents:
        for sheet, described in _sheets(document, library_of(document.system)):
            sheets.append({**described, "portrait": _portrait(sheet, sources)})
    if not sheets:
        raise TabardError("There is nothing to print: the encounter has no members.")
    title = ", ".join(document.title for document in documents)
    content = {"title": title, "paper": job.paper, "layout": job.layout, "sheets": sheets}
    sources["job.json"] = json.dumps(content).encode()
    try:
        # Its stubs leave out that it takes a mapping of files.
        pdf: bytes = typst.compile(sources, font_paths=[str(data / "fonts")])  # type: ignore[call-overload]
    except typst.TypstError as error:
        raise TabardError(f"{title} could not be typeset: {error.message}") from None
    return pdf


def _sheets(document: Document, library: Library) -> list[tuple[Sheet, Data]]:
    system = registry.system(document.system)
    if isinstance(document, Encounter):
        setup = Setup(system, library, document)
        sheets = [member.sheet for _, member in document.members()]
        return [(sheet, sheet_data(system, sheet, setup.ruleset_of(sheet))) for sheet in sheets]
    assert isinstance(document, Sheet)
    return [(document, sheet_data(system, document, system.ruleset(library, document)))]


def _portrait(sheet: Sheet, sources: dict[str, bytes]) -> str | None:
    """Add the portrait to `sources` and return its name there."""
    try:
        image = base64.b64decode(sheet.portrait)
    except (binascii.Error, ValueError):
        return None
    for signature, suffix in ((b"\x89PNG", "png"), (b"\xff\xd8\xff", "jpg")):
        if image.startswith(signature):
            name = f"portrait-{len(sources)}.{suffix}"
            sources[name] = image
            return name
    return None
