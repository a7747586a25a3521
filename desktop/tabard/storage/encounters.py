"""Reading encounters and campaigns, whose members are sheets in files or kept as copies."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tabard.rules import registry
from tabard.rules.campaigns.document import Campaign, budget_fields, budget_problems
from tabard.rules.documents import paths
from tabard.rules.documents.library import CREATURE, Library
from tabard.rules.documents.models import FORMAT
from tabard.rules.documents.sheets import Sheet
from tabard.rules.documents.short_form import build, read_options, respelled
from tabard.rules.encounters import preparing
from tabard.rules.encounters.document import Encounter, Member, check_combatants
from tabard.rules.errors import DataError, place_text, quoted
from tabard.rules.homebrew.pack import Pack, read_pack
from tabard.rules.system import override_problems
from tabard.rules.text import nearest
from tabard.storage import disk, limits, links, migrations
from tabard.storage.errors import FileError, faults_of
from tabard.storage.packs import shipped_library
from tabard.storage.reading import (
    SHEET_KINDS,
    Loaded,
    check_image,
    checked_header,
    completed,
    load_sheet,
    new_sheet,
    read_sheet,
    steady_id,
)
from tabard.storage.samples import is_sample
from tabard.storage.user_packs import whole_library

# What only a fight needs is imported where it is used, so that opening a sheet does not load it.
if TYPE_CHECKING:
    from tabard.rules.fights.setup import Setup

_COPY_IS_USED = "The copy kept in this file is used."


def setup_of(encounter: Encounter) -> "Setup":
    from tabard.rules.fights.setup import Setup

    key = encounter.system
    return Setup(registry.system(key), registry.combat(key), shipped_library(key), encounter)


def read_encounter(data: dict[str, Any], path: Path, allowed: links.Allowed) -> Loaded:
    data = respelled(data, "sides", "id")
    # Characters know an encounter by its id, even if it is never saved with one.
    data["id"] = data.get("id") or steady_id(str(disk.real(path)))
    frozen = data.get("fight") is not None
    reader = _MemberReader(path, _Sheets(data["system"]), allowed, frozen)
    if isinstance(data.get("sides"), list):
        data["sides"] = reader.sides(data["sides"])
    encounter = completed(
        preparing.with_ids(build(Encounter, data, shipped_library(data["system"])))
    )
    if encounter.picture:
        check_image(encounter.picture.image, "picture")
    problems = [*reader.problems, *registry.system(encounter.system).option_problems(encounter)]
    problems += override_problems(encounter, shipped_library(encounter.system))
    unknown = list(paths.unknown_keys(encounter))
    if encounter.fight is not None:
        from tabard.rules.fights import saving

        fight = saving.load(setup_of(encounter), encounter.fight)
        unknown += (("fight", *at) for at, _ in saving.UnknownKeys.of(encounter.fight, fight).found)
    problems += map(_unknown_key, unknown)
    return Loaded(encounter, problems)


def read_campaign(data: dict[str, Any], path: Path, allowed: links.Allowed) -> Loaded:
    data = respelled(data, "party", "packs", "encounters")
    system, library = registry.system(data["system"]), shipped_library(data["system"])
    reader = _MemberReader(path, _Sheets(system.key), allowed, frozen=False)
    party, packs, named = (data.get(key, []) for key in ("party", "packs", "encounters"))
    if isinstance(party, list):
        check_combatants(len(party), "party")
        given = ({"file": each} if isinstance(each, str) else each for each in party)
        data["party"] = [reader.member(each, ("party", at)) for at, each in enumerate(given)]
    if isinstance(packs, list):
        data["packs"] = [
            _house_pack(each, at, system.key, reader.problems) for at, each in enumerate(packs)
        ]
    if isinstance(named, list):
        data["encounters"] = [{"file": each} if isinstance(each, str) else each for each in named]
    campaign = completed(build(Campaign, data, library))
    (side,) = preparing.with_ids(campaign.as_encounter()).sides
    linked = tuple(
        paths.change(link, **reader.link(link.file), name=link.name or Path(link.file).stem)
        for link in campaign.encounters
    )
    given_budgets: dict[str, Any] = campaign.budgets
    budgets = read_options(given_budgets, budget_fields(system))
    campaign = paths.change(campaign, party=side.members, encounters=linked, budgets=budgets)
    unknown = (at for at in paths.unknown_keys(campaign) if at[0] != "packs")
    settings = [
        *system.option_problems(campaign),
        *override_problems(campaign, library),
        *budget_problems(system, campaign),
    ]
    return Loaded(campaign, [*reader.problems, *settings, *map(_unknown_key, unknown)])


def refreshed(encounter: Encounter, load: Callable[[Path], Sheet] = load_sheet) -> Loaded:
    """`encounter` with its members' sheets read again from their files."""
    sides, problems = [], []
    sheets = _Sheets(encounter.system, load)
    for side in encounter.sides:
        members, faults = _reread(side.members, sheets)
        sides.append(paths.change(side, members=members))
        problems += faults
    return Loaded(paths.change(encounter, sides=tuple(sides)), problems)


def reread(
    members: Iterable[Member], system_key: str, load: Callable[[Path], Sheet] = load_sheet
) -> tuple[tuple[Member, ...], list[str]]:
    """The members as their files have them now, and why any had to keep its copy."""
    return _reread(members, _Sheets(system_key, load))


def _reread(members: Iterable[Member], sheets: "_Sheets") -> tuple[tuple[Member, ...], list[str]]:
    problems = []

    def from_file(member: Member) -> Member:
        if not member.file or member.withheld:
            return member
        try:
            sheet = sheets.linked(Path(member.file))
        except (FileError, DataError) as error:
            if not member.sheet.id:  # There is no copy to stand in.
                problems.append(f"{error}.")
                return paths.change(member, withheld=True)
            problems.append(f"{error}. {_COPY_IS_USED}")
            return member
        return member if sheet == member.sheet else paths.change(member, sheet=sheet)

    return tuple(map(from_file, members)), problems


def member_from(path: Path, system_key: str) -> Member:
    """A member linked to the sheet at `path`; a sample is copied and not linked."""
    with faults_of(path):
        sheet = _same_system(load_sheet(path), system_key)
    return Member(sheet=sheet, file="" if is_sample(path) else str(disk.real(path)))


def _house_pack(data: object, at: int, system_key: str, problems: list[str]) -> Pack:
    if not isinstance(data, dict):
        raise DataError(("packs", at), "should be an object in braces")
    try:
        data = migrations.upgraded_pack(data, system_key, FORMAT)
        pack, faults = read_pack(registry.system(system_key), shipped_library(system_key), data)
    except DataError as error:
        raise error.inside("packs", at) from None
    problems += (str(fault.inside("packs", at)) for fault in faults)
    return pack


def _unknown_key(place: tuple[str | int, ...]) -> str:
    return f"Unknown key {place_text(place)}; it is kept but not used."


@dataclass(slots=True)
class _Sheets:
    """The sheets of one document's members. Together they must fit in its file."""

    system: str
    load: Callable[[Path], Sheet] = load_sheet
    _bulk: limits.Bulk = field(default_factory=limits.Bulk)
    _read: dict[Path, Sheet] = field(default_factory=dict)

    def linked(self, path: Path) -> Sheet:
        """A file is read once, however many members name it."""
        if (real := disk.real(path)) not in self._read:
            self._read[real] = self.load(path)
        return self.admitted(self._read[real])

    def admitted(self, sheet: Sheet) -> Sheet:
        bulk = self._bulk.plus(limits.Bulk.of(_same_system(sheet, self.system)))
        if bulk.share > 1:
            cause = (
                f"with {sheet.title}, the members hold more than the limit of {limits.FULL_FILE}"
            )
            raise DataError((), f"{cause}; for many of one sheet, give one member a count")
        self._bulk = bulk
        return sheet


@dataclass(slots=True)
class _MemberReader:
    """Gives each member its sheet: from its file until the fight starts, else from its copy."""

    path: Path
    sheets: _Sheets
    allowed: links.Allowed
    frozen: bool
    problems: list[str] = field(default_factory=list)
    _with_packs: Library | None = None

    def link(self, file: str) -> dict[str, Any]:
        """The fields of a `Linked` that names `file`."""
        folder = links.folder_of(self.path)
        file = links.absolute(file, folder)
        return {"file": file, "withheld": links.is_withheld(file, folder, self.allowed)}

    def sides(self, given: list[Any]) -> list[Any]:
        sides = [respelled(side, "members") if isinstance(side, dict) else side for side in given]
        manned = {
            index: side
            for index, side in enumerate(sides)
            if isinstance(side, dict) and isinstance(side.get("members"), list)
        }
        check_combatants(sum(len(side["members"]) for side in manned.values()), "sides")
        for index, side in manned.items():
            side["members"] = [
                self.member(member, ("sides", index, "members", at))
                for at, member in enumerate(side["members"])
            ]
        return sides

    def member(self, data: object, place: tuple[str | int, ...]) -> object:
        if not isinstance(data, dict):
            return data
        member = respelled(data, "file", "sheet", "withheld", CREATURE)
        if CREATURE in member:
            return self._from_library(member, place)
        file, copy = member.get("file") or "", member.get("sheet")
        if not isinstance(file, str) or "\0" in file:
            raise DataError((*place, "file"), "should be a file name in quotes")
        member |= self.link(file) if file else {"withheld": False}
        if member["withheld"] and self.allowed is not None and not (self.frozen and not copy):
            # The window asks about it; meanwhile the copy stands in, or else a blank.
            if copy is None:
                return {**member, "sheet": self._blank(Path(member["file"]).stem)}
        elif file and not (self.frozen and copy):
            try:
                if member["withheld"]:
                    raise FileError(file, "is outside this file’s folder, and is not read unasked")
                if disk.real(Path(member["file"])) == disk.real(self.path):
                    raise FileError(file, "is this file, which cannot be its own member")
                return {**member, "sheet": self.sheets.linked(Path(member["file"]))}
            except (FileError, DataError) as error:
                if copy is None:
                    raise DataError((*place, "file"), str(error)) from None
                self.problems.append(f"{error}. {_COPY_IS_USED}")
        if not isinstance(copy, dict):
            raise DataError(place, "needs a file, a creature’s name, or a sheet in braces")
        try:
            given = {"kind": "creature", "system": self.sheets.system} | respelled(
                copy, "kind", "system"
            )
            header = checked_header(migrations.upgraded(given, FORMAT), SHEET_KINDS)
            return {**member, "sheet": self.sheets.admitted(read_sheet(header, self.path))}
        except DataError as error:
            raise error.inside(*place, "sheet") from None

    def _from_library(self, member: dict[str, Any], place: tuple[str | int, ...]) -> object:
        """The member gets a copy, and so no longer needs the name."""
        name, at = member.pop(CREATURE), (*place, CREATURE)
        if not isinstance(name, str):
            raise DataError(at, "should be a name in quotes")
        if member.get("file") or member.get("sheet"):
            raise DataError(at, "stands in place of a file or a sheet; give only one of them")
        found = self._library.find_creature(name)
        if found is None:
            match = nearest(name, (each["name"] for each in self._library.creatures))
            hint = f"; the nearest is {match}" if match else ""
            raise DataError(at, f"the library has no creature called {quoted(name)}{hint}")
        try:
            return {**member, "sheet": self.sheets.admitted(new_sheet(self.sheets.system, found))}
        except DataError as error:
            raise error.inside(*at) from None

    @property
    def _library(self) -> Library:
        """With the user's packs, which are read only if a member names a creature."""
        if self._with_packs is None:
            self._with_packs = whole_library(self.sheets.system, self.problems.append)
        return self._with_packs

    def _blank(self, name: str) -> Sheet:
        blank = new_sheet(self.sheets.system, {"kind": "character", "name": name})
        return paths.change(blank, id="")


def _same_system(sheet: Sheet, system_key: str) -> Sheet:
    if sheet.system != system_key:
        raise DataError((), f"{sheet.title} is for {sheet.system}, not {system_key}")
    return sheet
