"""Documents as PDF: sheets, blank sheets, cards, party summaries and encounter packets."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tabard.printing import packet
from tabard.printing.engine import Press, page_count, readable_image
from tabard.printing.job import Job
from tabard.printing.party import party_data
from tabard.printing.sheets import PrintedSheet, Section
from tabard.rules import registry
from tabard.rules.campaigns.document import Campaign
from tabard.rules.documents.images import size_of
from tabard.rules.documents.library import Library
from tabard.rules.documents.models import Document
from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters.document import Encounter
from tabard.rules.errors import TabardError
from tabard.rules.fights.setup import Setup

Libraries = Callable[[str], Library]
Warn = Callable[[str], object]

_LONGEST_TITLE = 200
_CARDS = {"cards": "card", "spells": "spell-card"}
"""The template of each layout that is cut into cards."""


class _Part(NamedTuple):
    title: str
    typeset: Callable[[], bytes]


def typeset(
    documents: Sequence[Document],
    library_of: Libraries,
    job: Job,
    *,
    progress: Callable[[int, int], object] = lambda done, total: None,
    warn: Warn = lambda message: None,
) -> bytes:
    """One PDF of all `documents`.

    Typst cannot be interrupted, so each sheet is typeset by itself. `progress` is told the
    number done and the total in between, and may raise to stop the work.
    """
    title = ", ".join(document.title for document in documents)[:_LONGEST_TITLE]
    press = Press(job, "Blank sheet" if job.layout == "blank" else title)
    parts = _parts(documents, library_of, job, press, warn)
    if not parts:
        raise TabardError("There is nothing to print: no character or creature was given.")
    pdfs = []
    for done, part in enumerate(parts):
        progress(done, len(parts))
        pdfs.append(part.typeset())
    if job.layout in _CARDS:
        whole = _on_paper(pdfs, _CARDS[job.layout], press, documents[0])
    else:
        whole = press.joined(pdfs, [part.title[:_LONGEST_TITLE] for part in parts])
    progress(len(parts), len(parts))
    if message := press.glyph_warning():
        warn(message)
    return whole


def blank_sheet(system_key: str, library_of: Libraries, kind: str = "character") -> Sheet:
    """A sheet with nothing chosen, to print in the layout `blank`."""
    system = registry.system(system_key)
    sheet: Sheet = system.build({"kind": kind}, library_of(system.key))
    return sheet


def sections(document: Document, library_of: Libraries, job: Job) -> list[Section]:
    """What `Job.sections` can choose among, for `document` in the job's layout."""
    if isinstance(document, Encounter) and job.layout == "sheet":
        return packet.packet_sections(_setup(document, library_of))
    sheets = [] if job.layout == "spells" else _sheets(document, library_of, job)
    return list({each.key: each for sheet in sheets for each in sheet.sections()}.values())


def check_sections(documents: Sequence[Document], library_of: Libraries, job: Job) -> None:
    """Refuse a choice of a section that none of `documents` has, and say which there are."""
    if not job.sections:
        return
    known = {each.key: None for it in documents for each in sections(it, library_of, job)}
    if not known:
        raise TabardError("This layout has no sections to choose among.")
    if unknown := [key for key in job.sections if key not in known]:
        raise TabardError(
            f"There is no section {unknown[0]!r}. The sections are {', '.join(known)}."
        )


def _parts(
    documents: Sequence[Document], library_of: Libraries, job: Job, press: Press, warn: Warn
) -> list[_Part]:
    def whole(document: Document) -> bytes:
        if isinstance(document, Campaign) and job.layout == "sheet":
            party = party_data(_sheets(document, library_of, job))
            return press.run("party", registry.system(document.system), party)
        if isinstance(document, Encounter) and job.layout == "sheet":
            return _packet(press, _setup(document, library_of), job, warn)
        return _sheet(press, _sheets(document, library_of, job)[0], warn)

    if job.layout in ("sheet", "blank"):
        return [_Part(document.title, partial(whole, document)) for document in documents]
    sheets = [sheet for document in documents for sheet in _sheets(document, library_of, job)]
    if job.layout == "cards":
        return [
            _Part(each.sheet.title, partial(press.run, "card", each.system, each.summary()))
            for each in sheets
        ]
    if job.layout == "spells":
        return _spell_cards(sheets, press)
    party = [each for each in sheets if each.sheet.kind == "character"] or sheets
    parts = []
    for system in dict.fromkeys(each.system for each in party):
        data = party_data([each for each in party if each.system is system])
        parts.append(_Part(system.title, partial(press.run, "party", system, data)))
    return parts


def _spell_cards(sheets: Sequence[PrintedSheet], press: Press) -> list[_Part]:
    parts = [
        _Part(each.sheet.title, partial(press.run, "spell-card", each.system, data))
        for each in sheets
        if (data := each.spells())["spells"]
    ]
    if not parts:
        raise TabardError("There are no spells to put on cards.")
    return parts


def _sheets(document: Document, library_of: Libraries, job: Job) -> list[PrintedSheet]:
    system = registry.system(document.system)
    if job.layout == "blank":
        kind = document.kind if isinstance(document, Sheet) else "character"
        sheet = blank_sheet(system.key, library_of, kind)
    elif isinstance(document, Campaign):
        if not document.party:
            raise TabardError(f"There is nothing to print: {document.title} has no party yet.")
        return _sheets(document.as_encounter(), library_of, job)
    elif isinstance(document, Encounter):
        return packet.distinct_sheets(_setup(document, library_of), job)
    else:
        assert isinstance(document, Sheet)
        sheet = document
    return [PrintedSheet(system, sheet, system.ruleset(library_of(system.key), document), job)]


def _setup(encounter: Encounter, library_of: Libraries) -> Setup:
    key = encounter.system
    return Setup(registry.system(key), registry.combat(key), library_of(key), encounter)


def _packet(press: Press, setup: Setup, job: Job, warn: Warn) -> bytes:
    if job.rested:
        warn(f"The packet of {setup.encounter.title} is printed as it stands, and not rested.")
    picture = setup.encounter.picture
    image = readable_image(picture.image) if picture else None
    if picture and image is None:
        warn(f"The picture of {setup.encounter.title} cannot be read, and is left out.")
    data = packet.packet_data(setup, job, with_picture=image is not None)
    return press.run("packet", setup.system, data, {"picture": image} if image else None)


def _sheet(press: Press, printed: PrintedSheet, warn: Warn) -> bytes:
    image = readable_image(printed.sheet.portrait)
    if printed.sheet.portrait and image is None:
        warn(f"The portrait of {printed.sheet.title} cannot be read, and is left out.")
    data = {**printed.data(), "has_portrait": image is not None}
    if image:
        width, height = (max(1, pixels) for pixels in size_of(printed.sheet.portrait))
        left, top, side = printed.sheet.framing.square(width, height)
        data["framing"] = [length / side for length in (left, top, width, height)]
    return press.run("sheet", printed.system, data, {"portrait": image} if image else None)


def _on_paper(cards: Sequence[bytes], template: str, press: Press, any_document: Document) -> bytes:
    """Each card is typeset as a page of its own size, so that a full one runs on to another."""
    attached = {f"card-{number}.pdf": pdf for number, pdf in enumerate(cards)}
    pages = {name: page_count(pdf) for name, pdf in attached.items()}
    data = {"template": template, "pages": pages}
    return press.run("cutting", registry.system(any_document.system), data, attached)
