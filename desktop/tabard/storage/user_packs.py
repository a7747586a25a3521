"""The user's own packs, laid over the shipped library."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from tabard.rules.documents.library import Library
from tabard.rules.homebrew.pack import Pack, layered
from tabard.rules.text import fold
from tabard.storage import disk, pack_files
from tabard.storage.checked import Checked
from tabard.storage.errors import FileError
from tabard.storage.home import packs_folder
from tabard.storage.packs import shipped_library
from tabard.storage.settings import Settings

OWN_PACK = "My library"


def _free_path(folder: Path, stem: str) -> Path:
    taken = {fold(path.stem) for path in folder.glob(f"*{pack_files.SUFFIX}")}
    stems = (stem, *(f"{stem} {number}" for number in range(2, len(taken) + 3)))
    return folder / (next(each for each in stems if fold(each) not in taken) + pack_files.SUFFIX)


def _keep_older_format(path: Path) -> None:
    """The first save in the present format leaves the old file in `earlier/`."""
    if path.is_file() and not pack_files.is_in_present_format(content := disk.read_bytes(path)):
        kept = _free_path(path.parent / "earlier", path.stem)
        disk.make_folder(kept.parent)
        disk.write_atomically(kept, content)


class _Loan(NamedTuple):
    system: str
    packs: Sequence[Pack] = ()
    off: Sequence[str] = ()


class UserPacks:
    """`folder` has a folder for each game. What is broken in a pack is added to `problems`.

    Whoever tells the user of them empties that list.
    """

    def __init__(self, folder: Path) -> None:
        self.problems: list[str] = []
        self.checked = Checked(folder, self.problems.append)
        self._folder = folder
        self._packs: dict[str, dict[Path, Pack]] = {}
        self._digests: dict[Path, str] = {}
        self._unreadable: dict[Path, str] = {}
        self._loans: dict[object, _Loan] = {}
        self._switches = Settings(folder / "switched off.json", self.problems.append)
        self._libraries: dict[str, Library] = {}

    def library(self, system_key: str) -> Library:
        """Always the same object, which follows the packs as they change."""
        if system_key not in self._libraries:
            self.reread(system_key)
        return self._libraries[system_key]

    def packs(self, system_key: str) -> dict[Path, Pack]:
        self.library(system_key)
        return self._packs[system_key]

    def path_for(self, system_key: str, stem: str) -> Path:
        return self._folder / system_key / f"{stem}{pack_files.SUFFIX}"

    def free_path(self, system_key: str, stem: str) -> Path:
        return _free_path(self._folder / system_key, stem)

    def reread(self, system_key: str) -> None:
        """Take up the files that have come, gone or changed."""
        folder, known = self._folder / system_key, self._packs.get(system_key)
        now = {path: disk.digest_of(path) for path in sorted(folder.glob(f"*{pack_files.SUFFIX}"))}
        seen = {*now, *(path for path in self._digests if path.parent == folder)}
        changed = sorted(path for path in seen if now.get(path) != self._digests.get(path))
        packs = self._packs.setdefault(system_key, {})
        self._libraries.setdefault(system_key, Library())
        for path in changed:
            for record in (packs, self._unreadable, self._digests):
                record.pop(path, None)
            if path in now:
                self._digests[path] = now[path]
                try:
                    packs[path], problems, _ = pack_files.load(path, system_key)
                except FileError as error:
                    problems = [self._unreadable.setdefault(path, str(error))]
                self.problems += problems
        if changed or known is None:
            self._lay(system_key)

    def unreadable(self, system_key: str) -> list[str]:
        """Why each file that is left out altogether could not be read."""
        self.library(system_key)
        return [why for path, why in self._unreadable.items() if path.parent.name == system_key]

    def save(self, pack: Pack, path: Path) -> str:
        """Returns the digest of what was written."""
        _keep_older_format(path)
        packs, digest = self.packs(pack.system), pack_files.save(pack, path)
        packs[path], self._digests[path] = pack, digest
        self._unreadable.pop(path, None)
        self._lay(pack.system)
        return digest

    def remove(self, system_key: str, path: Path) -> Path:
        """Take a pack out of the library. Returns where its file has been put."""
        kept = _free_path(path.parent / "removed", path.stem)
        disk.make_folder(kept.parent)
        disk.move(path, kept)
        self.reread(system_key)
        return kept

    def change_own(self, system_key: str, change: Callable[[Pack], Pack]) -> None:
        path, empty = self.path_for(system_key, OWN_PACK), Pack(system=system_key, name=OWN_PACK)
        self.save(change(pack_files.load(path, system_key).pack if path.exists() else empty), path)

    def lend(
        self, lender: object, system_key: str, packs: Sequence[Pack] = (), off: Sequence[str] = ()
    ) -> None:
        """Lay `packs` on top of the user's own and keep the shipped ones in `off` switched off.

        This takes the place of what `lender` lent before.
        """
        before, loan = self._loans.pop(lender, _Loan(system_key)), _Loan(system_key, packs, off)
        if packs or off:
            self._loans[lender] = loan
        if loan != before:
            self._lay(system_key)

    def switched_off(self, system_key: str) -> list[str]:
        """The shipped packs that the user has switched off."""
        saved = self._switches.get(system_key)
        names = shipped_library(system_key).switchable
        return [name for name in names if isinstance(saved, list) and name in saved]

    def switch(self, system_key: str, name: str, *, on: bool) -> None:
        others = [each for each in self.switched_off(system_key) if each != name]
        self._switches.put(system_key, others if on else [*others, name])
        self._lay(system_key)

    def _lay(self, system_key: str) -> None:
        own, off = self.packs(system_key), self.switched_off(system_key)
        packs = [own[path] for path in sorted(own)]
        for loan in self._loans.values():
            if loan.system == system_key:
                packs += loan.packs
                off += loan.off
        self.library(system_key).become(layered(shipped_library(system_key), packs, off))


def whole_library(system_key: str, warn: Callable[[str], object]) -> Library:
    """With the user's packs, for one use. `warn` is told what is broken in them."""
    packs = UserPacks(packs_folder())
    library = packs.library(system_key)
    for problem in packs.problems:
        warn(problem)
    return library
