"""What reading any document takes, and reading a sheet."""

import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from tabard.rules import registry
from tabard.rules.documents import images, paths
from tabard.rules.documents.models import FORMAT, Document
from tabard.rules.documents.sheets import Sheet
from tabard.rules.documents.short_form import read_options, read_overrides, respelled
from tabard.rules.errors import DataError, quoted
from tabard.rules.text import fold
from tabard.storage import disk, json_text, limits, migrations
from tabard.storage.errors import faults_of
from tabard.storage.packs import shipped_library

SHEET_KINDS = ("character", "creature")

D = TypeVar("D", bound=Document)


@dataclass(slots=True)
class Loaded:
    """In memory a member's `file` is absolute, so that saving elsewhere keeps the link."""

    document: Document
    problems: list[str] = field(default_factory=list)
    digest: str = ""
    """Of the bytes that were read, to tell later whether the file has changed."""


def new_id() -> str:
    return uuid.uuid4().hex


def new_sheet(system_key: str, data: Mapping[str, Any]) -> Sheet:
    """A sheet from its short or full form, in the present format unless it names another."""
    data = migrations.upgraded({**respelled(data, "system"), "system": system_key}, FORMAT)
    sheet: Sheet = registry.system(system_key).build(data, shipped_library(fold(system_key)))
    return completed(sheet)


def load_sheet(path: Path) -> Sheet:
    data = json_text.parse(disk.read_text(path), path)
    with faults_of(path):
        return read_sheet(prepared(data, SHEET_KINDS), path)


def is_the_same(copy: Sheet, found: Sheet, path: Path) -> bool:
    """Whether the sheet `found` at `path` is still the one that `copy` was made of."""
    alike = (found.kind, found.system) == (copy.kind, copy.system)
    return alike and found.id in (copy.id, _id_by_name(copy, path))


def _id_by_name(sheet: Sheet, path: Path) -> str:
    """For a sheet that was typed without an id: the same at each reading, and kept by a save."""
    return steady_id(sheet.system, sheet.kind, fold(sheet.name) or sheet.name or path.stem)


def steady_id(*facts: str) -> str:
    return uuid.uuid5(uuid.NAMESPACE_OID, ascii(facts)).hex


def prepared(data: Mapping[str, Any], kinds: tuple[str, ...]) -> dict[str, Any]:
    """A file's `data` in the present format, within the limits, and of one of `kinds`."""
    migrations.check_version(data)
    data = respelled(data, "fight", "log")
    limits.check_data(data)
    return checked_header(migrations.upgraded(data), kinds)


def read_sheet(data: dict[str, Any], path: Path) -> Sheet:
    sheet = new_sheet(data["system"], data)
    if not respelled(data, "id").get("id"):
        sheet = paths.change(sheet, id=_id_by_name(sheet, path))
    check_image(sheet.portrait, "portrait")
    return sheet


def check_image(encoded: str, key: str) -> None:
    try:
        limits.check_pixels(*images.size_of(encoded))
    except DataError as error:
        raise error.inside(key) from None


def completed(document: D) -> D:
    """`document` with an id, and its options and overrides as they were meant."""
    options = registry.system(document.system).options
    return paths.change(
        document,
        id=document.id or new_id(),
        options=read_options(document.options, options),
        overrides=read_overrides(document.overrides, shipped_library(document.system)),
    )


def checked_header(data: Mapping[str, Any], kinds: tuple[str, ...]) -> dict[str, Any]:
    data = respelled(data, "kind", "system")
    for key, known in (("kind", kinds), ("system", tuple(registry.titles()))):
        wanted = f"should be {' or '.join(known)}"
        if key not in data:
            raise DataError((key,), f"is missing; it {wanted}")
        if fold(str(data[key])) not in known:
            raise DataError((key,), f"{wanted}, not {quoted(data[key])}")
        data[key] = fold(str(data[key]))
    return data
