"""Opening, making and saving `.tabard` documents of every kind."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from tabard.rules import registry
from tabard.rules.campaigns.document import Campaign
from tabard.rules.documents import paths
from tabard.rules.documents.models import Document
from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters import preparing
from tabard.rules.encounters.document import Encounter, Member
from tabard.rules.errors import DataError
from tabard.rules.homebrew.pack import Pack
from tabard.rules.values.terms import Derived
from tabard.storage import disk, json_text, limits, links
from tabard.storage.encounters import (
    member_from,
    read_campaign,
    read_encounter,
    refreshed,
    reread,
    setup_of,
)
from tabard.storage.errors import FileError, faults_of
from tabard.storage.packs import shipped_library
from tabard.storage.reading import (
    SHEET_KINDS,
    Loaded,
    load_sheet,
    new_id,
    new_sheet,
    prepared,
    read_sheet,
)

__all__ = [
    "KINDS",
    "SUFFIX",
    "Loaded",
    "check_change",
    "derive",
    "from_bytes",
    "from_data",
    "load",
    "load_sheet",
    "member_from",
    "new_campaign",
    "new_encounter",
    "new_id",
    "new_sheet",
    "refreshed",
    "reread",
    "save",
    "setup_of",
    "to_bytes",
    "to_data",
]

SUFFIX = ".tabard"
KINDS = (*SHEET_KINDS, "encounter", "campaign")

# Editing stops short of a full file, to leave room for a fight and the end of its log.
_MOST_BY_EDITING = 0.8
# A draft adds a few values to what a file holds.
_MOST_WITH_A_LOG = 0.999
_LINES_LEFT_OUT = "{count} earlier lines were left out, to keep the file within its limits."


def new_encounter(system_key: str) -> Encounter:
    encounter = Encounter(kind="encounter", system=system_key, id=new_id())
    return preparing.add_side(preparing.add_side(encounter, "Party"), "Foes")


def new_campaign(system_key: str) -> Campaign:
    return Campaign(kind="campaign", system=system_key, id=new_id())


def derive(sheet: Sheet) -> Derived:
    """The sheet's values under its own options."""
    system = registry.system(sheet.system)
    return system.derive(sheet, system.ruleset(shipped_library(system.key), sheet))


def load(path: Path, kinds: tuple[str, ...] = KINDS, allowed: links.Allowed = None) -> Loaded:
    """As the command line opens it. A window uses `Versions.load`, which knows what is allowed."""
    return from_bytes(disk.read_bytes(path), path, kinds, allowed)


def from_bytes(
    content: bytes, path: Path, kinds: tuple[str, ...] = KINDS, allowed: links.Allowed = None
) -> Loaded:
    loaded = from_data(json_text.parse(disk.decode(content, path), path), path, kinds, allowed)
    return replace(loaded, digest=disk.digest(content))


def from_data(
    data: Mapping[str, Any],
    path: Path,
    kinds: tuple[str, ...] = KINDS,
    allowed: links.Allowed = None,
) -> Loaded:
    """The document that `data` describes, as if it had been read from `path`."""
    with faults_of(path):
        data = prepared(data, kinds)
        if data["kind"] == "campaign":
            return read_campaign(data, path, allowed)
        if data["kind"] == "encounter":
            return read_encounter(data, path, allowed)
        return Loaded(read_sheet(data, path))


def check_change(before: Document, after: Document) -> None:
    """Refuse an edit after which the document could not be saved."""
    if isinstance(after, Pack):
        limit = f"{limits.LARGEST_PACK // 2**20} MB"
    else:
        limit = limits.FULL_FILE
        limits.check_edit(after, before)
        if limits.is_no_larger(after, before):
            return  # Measuring means writing the whole document, and most edits are of a number.
    share = _share_of_a_file(after)
    if share > _MOST_BY_EDITING and share > _share_of_a_file(before):
        raise DataError((), f"{after.title} would come too near a file’s limit of {limit}.")


def _share_of_a_file(document: Document) -> float:
    if isinstance(document, Pack):
        return len(document.model_dump_json(exclude_defaults=True).encode()) / limits.LARGEST_PACK
    return limits.Bulk.of(document).share


def save(document: Document, path: Path) -> None:
    disk.write_atomically(path, to_bytes(document, path))


def to_bytes(document: Document, path: Path) -> bytes:
    try:
        return json_text.dumps(to_data(document, path))
    except DataError as error:
        raise FileError(path, f"could not be saved, as it would not open again: {error}") from None


def to_data(document: Document, path: Path | None) -> dict[str, Any]:
    """The full form, as it would be saved at `path`. Without one, links stay absolute."""
    if isinstance(document, Sheet):
        system = registry.system(document.system)
        options = system.ruleset(shipped_library(system.key), document).options
        document = paths.change(document, options={**options, **document.options})
    if isinstance(document, Campaign):
        data = document.model_dump(mode="json", exclude={"packs"})
        _leave_out_blanks(document.party, data["party"])
        links.make_relative([*data["party"], *data["encounters"]], path)
        # What was typed in a pack can hold dates and infinities, which JSON cannot.
        packs = [pack.as_data() for pack in document.packs]
        return {**data, "packs": to_jsonable_python(packs, inf_nan_mode="strings")}
    if not isinstance(document, Encounter):
        return document.model_dump(mode="json")
    data = document.model_dump(mode="json", exclude={"log"})
    data["options"] = {**setup_of(document).ruleset.options, **document.options}
    # The log is most of a long fight's file, and half of an event is its defaults.
    log = document.model_dump(mode="json", include={"log"}, exclude_defaults=True)
    data["log"] = log.get("log", [])
    members = [member for side in data["sides"] for member in side["members"]]
    _leave_out_blanks([member for _, member in document.members()], members)
    links.make_relative(members, path)
    return _with_log_that_fits(data)


def _leave_out_blanks(members: Sequence[Member], saved: list[dict[str, Any]]) -> None:
    for member, data in zip(members, saved, strict=True):
        if member.unread:
            del data["sheet"]


def _with_log_that_fits(data: dict[str, Any]) -> dict[str, Any]:
    """A fight too long for a file loses its oldest lines, and the log says how many."""
    log, left_out = data["log"], 0
    if log and log[0]["template"] == _LINES_LEFT_OUT:
        count = log[0].get("facts", {}).get("count")
        log, left_out = log[1:], count if isinstance(count, int) else 0
    while log and (share := limits.Bulk.of(data).share) > _MOST_WITH_A_LOG:
        kept = int(len(log) * 0.95 / share)
        left_out += len(log) - kept
        log = log[len(log) - kept :]
        notice = {"template": _LINES_LEFT_OUT, "facts": {"count": left_out}, "tone": "prompt"}
        data = {**data, "log": [notice, *log]}
    return data
