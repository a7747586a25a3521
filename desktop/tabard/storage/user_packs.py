"""The user's own packs, laid over the shipped library."""

import tomllib
from pathlib import Path
from typing import Any

import tomli_w

from tabard.rules import registry
from tabard.rules.documents import Entry
from tabard.rules.errors import DataError
from tabard.rules.library import Library
from tabard.rules.names import fold
from tabard.storage.disk import read_text, write_atomically
from tabard.storage.errors import FileError
from tabard.storage.packs import add_entries, shipped_library

_OWN_PACK = "My library.toml"


class UserPacks:
    """`folder` has a folder for each game. A broken pack is listed in `problems`."""

    def __init__(self, folder: Path) -> None:
        self.problems: list[str] = []
        self._folder = folder
        self._libraries: dict[str, Library] = {}

    def library(self, system_key: str) -> Library:
        if system_key not in self._libraries:
            library = self._libraries[system_key] = shipped_library(system_key).copy()
            for path in sorted((self._folder / system_key).glob("*.toml")):
                try:
                    add_entries(library, registry.system(system_key), _read(path), path.stem)
                except FileError as error:
                    self.problems.append(str(error))
                except DataError as error:
                    self.problems.append(str(FileError(path, error)))
        return self._libraries[system_key]

    def keep(self, system_key: str, entry: Entry) -> None:
        """Put `entry`, without the player's own fields, in place of any of its name."""
        path, kind = self._folder / system_key / _OWN_PACK, entry.library_kind
        system = registry.system(system_key)
        pack = _read(path) if path.exists() else {}
        left_out = {"id", "source", *entry.own_fields}
        facts = entry.model_dump(
            mode="json", exclude=left_out, exclude_defaults=True, exclude_none=True
        )
        try:
            add_entries(Library(), system, pack, path.stem)
        except DataError as error:
            raise FileError(path, error) from None
        others = (each for each in pack.get(kind, []) if fold(each["name"]) != fold(entry.name))
        pack[kind] = [*others, facts]
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(path.parent, error) from None
        write_atomically(path, tomli_w.dumps(pack).encode())
        add_entries(self.library(system_key), system, {kind: [facts]}, path.stem)


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise FileError(path, error) from None
