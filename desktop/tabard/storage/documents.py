"""Opening, making and saving `.tabard` documents."""

import os
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from tabard.rules import paths, registry
from tabard.rules.documents import FORMAT, Document, Sheet
from tabard.rules.errors import DataError, place_text
from tabard.rules.fights import preparing, saving
from tabard.rules.fights.encounter import Encounter, Member
from tabard.rules.fights.setup import Setup
from tabard.rules.names import fold
from tabard.rules.short_form import build
from tabard.rules.values import Derived
from tabard.storage import json_text
from tabard.storage.disk import read_text, write_atomically
from tabard.storage.errors import FileError
from tabard.storage.packs import shipped_library
from tabard.storage.samples import is_sample

SUFFIX = ".tabard"
KINDS = ("character", "creature", "encounter")

D = TypeVar("D", bound=Document)


@dataclass(slots=True)
class Loaded:
    """In memory a member's `file` is absolute, so that saving elsewhere keeps the link."""

    document: Document
    problems: list[str] = field(default_factory=list)


def new_id() -> str:
    return uuid.uuid4().hex


def new_sheet(system_key: str, data: Mapping[str, Any]) -> Sheet:
    """A sheet from its short or full form."""
    sheet: Sheet = registry.system(system_key).build(data, shipped_library(fold(system_key)))
    return _with_id(sheet)


def new_encounter(system_key: str) -> Encounter:
    encounter = Encounter(kind="encounter", system=system_key, id=new_id())
    return preparing.add_side(preparing.add_side(encounter, "Party"), "Foes")


def derive(sheet: Sheet) -> Derived:
    """The sheet's values under its own options."""
    system = registry.system(sheet.system)
    return system.derive(sheet, system.ruleset(shipped_library(system.key), sheet))


def setup_of(encounter: Encounter) -> Setup:
    return Setup(registry.system(encounter.system), shipped_library(encounter.system), encounter)


def load(path: Path, kinds: tuple[str, ...] = KINDS) -> Loaded:
    return from_data(json_text.parse(read_text(path), path), path, kinds)


def load_sheet(path: Path) -> Sheet:
    sheet = load(path, ("character", "creature")).document
    assert isinstance(sheet, Sheet)
    return sheet


def from_data(data: Mapping[str, Any], path: Path, kinds: tuple[str, ...] = KINDS) -> Loaded:
    """The document that `data` describes, as if it had been read from `path`."""
    try:
        data = _checked_header(data, kinds)
        if data["kind"] == "encounter":
            return _encounter(data, path)
        return Loaded(new_sheet(data["system"], data))
    except DataError as error:
        raise FileError(path, error) from None


def refreshed(encounter: Encounter) -> Loaded:
    """`encounter` with its members' sheets read again from their files."""
    problems = []

    def reread(member: Member) -> Member:
        try:
            sheet = _same_system(load_sheet(Path(member.file)), encounter.system)
        except (FileError, DataError) as error:
            problems.append(f"{error}. The copy in the encounter is used.")
            return member
        # A short-form file gets a new id at each reading, which is no change.
        same = paths.change(sheet, id=member.sheet.id) == member.sheet
        return member if same else paths.change(member, sheet=sheet)

    return Loaded(preparing.with_members(encounter, lambda m: reread(m) if m.file else m), problems)


def member_from(path: Path, system_key: str) -> Member:
    """A member linked to the sheet at `path`; a sample is copied and not linked."""
    try:
        sheet = _same_system(load_sheet(path), system_key)
    except DataError as error:
        raise FileError(path, error) from None
    return Member(sheet=sheet, file="" if is_sample(path) else str(path.resolve()))


def save(document: Document, path: Path) -> None:
    write_atomically(path, json_text.dumps(to_data(document, path)))


def to_data(document: Document, path: Path) -> dict[str, Any]:
    """The full form, as it would be saved at `path`."""
    if isinstance(document, Sheet):
        system = registry.system(document.system)
        options = system.ruleset(shipped_library(system.key), document).options
        document = paths.change(document, options={**options, **document.options})
    data = document.model_dump(mode="json")
    if isinstance(document, Encounter):
        data["options"] = {**setup_of(document).ruleset.options, **document.options}
        for member in (member for side in data["sides"] for member in side["members"]):
            member["file"] = member["file"] and _relative(member["file"], path)
    return data


def _relative(file: str, document: Path) -> str:
    try:
        return Path(os.path.relpath(file, document.resolve().parent)).as_posix()
    except ValueError:  # On another drive there is no relative path; the copy stands alone.
        return ""


def _with_id(document: D) -> D:
    return document if document.id else paths.change(document, id=new_id())


def _lowered(data: Mapping[str, Any], *keys: str) -> dict[str, Any]:
    """`data` with `keys` spelled as given here, whatever case the file has them in."""
    result: dict[str, Any] = {}
    for key, value in data.items():
        spelling = fold(key) if fold(key) in keys else key
        if spelling in result:
            raise DataError((key,), "is given twice")
        result[spelling] = value
    return result


def _checked_header(data: Mapping[str, Any], kinds: tuple[str, ...]) -> dict[str, Any]:
    data = _lowered(data, "format", "kind", "system")
    version = str(data.get("format", FORMAT)).strip().removesuffix(".0")
    if version.isdecimal() and int(version) > FORMAT:
        cause = f"{version} is newer than this Tabard, which reads up to {FORMAT}; update Tabard"
        raise DataError(("format",), cause)
    if version != str(FORMAT):
        raise DataError(("format",), f"should be {FORMAT}, not {data['format']!r}")
    for key, known in (("kind", kinds), ("system", tuple(registry.titles()))):
        wanted = f"should be {' or '.join(known)}"
        if key not in data:
            raise DataError((key,), f"is missing; it {wanted}")
        if fold(str(data[key])) not in known:
            raise DataError((key,), f"{wanted}, not {data[key]!r}")
        data[key] = fold(str(data[key]))
    return {**data, "format": FORMAT}


def _encounter(data: dict[str, Any], path: Path) -> Loaded:
    data = _lowered(data, "sides", "fight")
    reader = _MemberReader(path, data["system"], frozen=data.get("fight") is not None)
    if isinstance(data.get("sides"), list):
        data["sides"] = [reader.side(side, index) for index, side in enumerate(data["sides"])]
    encounter = _with_id(
        preparing.with_ids(build(Encounter, data, shipped_library(data["system"])))
    )
    problems = [*reader.problems, *registry.system(encounter.system).option_problems(encounter)]
    unknown = list(paths.unknown_keys(encounter))
    if encounter.fight is not None:
        fight = saving.load(setup_of(encounter), encounter.fight)
        unknown += (("fight", *at) for at, _ in saving.Strays.of(encounter.fight, fight).found)
    problems += (f"Unknown key {place_text(at)}; it is kept but not used." for at in unknown)
    return Loaded(encounter, problems)


@dataclass(slots=True)
class _MemberReader:
    """Gives each member its sheet: from its file until the fight starts, else from its copy."""

    path: Path
    system: str
    frozen: bool
    problems: list[str] = field(default_factory=list)

    def side(self, data: object, index: int) -> object:
        if not isinstance(data, dict):
            return data
        side = _lowered(data, "members")
        if isinstance(side.get("members"), list):
            side["members"] = [
                self._member(member, ("sides", index, "members", at))
                for at, member in enumerate(side["members"])
            ]
        return side

    def _member(self, data: object, place: tuple[str | int, ...]) -> object:
        if not isinstance(data, dict):
            return data
        member = _lowered(data, "file", "sheet")
        file, copy = member.get("file") or "", member.get("sheet")
        if not isinstance(file, str) or "\0" in file:
            raise DataError((*place, "file"), "should be a file name in quotes")
        if file:
            linked = self.path.resolve().parent / file.replace("\\", "/")
            member["file"] = os.path.normpath(linked)
        if file and not (self.frozen and copy):
            try:
                return {
                    **member,
                    "sheet": _same_system(load_sheet(Path(member["file"])), self.system),
                }
            except (FileError, DataError) as error:
                if copy is None:
                    raise DataError((*place, "file"), str(error)) from None
                self.problems.append(f"{error}. The copy in the encounter is used.")
        if not isinstance(copy, dict):
            raise DataError(place, "needs a file, or a sheet in braces")
        try:
            given = {"kind": "creature", "system": self.system} | _lowered(copy, "kind", "system")
            header = _checked_header(given, ("character", "creature"))
            return {
                **member,
                "sheet": _same_system(new_sheet(header["system"], header), self.system),
            }
        except DataError as error:
            raise error.inside(*place, "sheet") from None


def _same_system(sheet: Sheet, system_key: str) -> Sheet:
    if sheet.system != system_key:
        raise DataError((), f"{sheet.title} is for {sheet.system}, not {system_key}")
    return sheet
