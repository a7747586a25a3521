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
from tabard.rules.short_form import respelled, tidied
from tabard.rules.system import System
from tabard.storage import disk, limits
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
            system = registry.system(system_key)
            library = self._libraries[system_key] = shipped_library(system_key).copy()
            for path in sorted((self._folder / system_key).glob("*.toml")):
                try:
                    add_entries(library, system, _read(path, system), path.stem)
                except FileError as error:
                    self.problems.append(str(error))
                except DataError as error:
                    self.problems.append(str(FileError(path, error)))
        return self._libraries[system_key]

    def keep(self, system_key: str, entry: Entry) -> None:
        """Put `entry`, without the player's own fields, in place of any of its name."""
        path, kind = self._folder / system_key / _OWN_PACK, entry.library_kind
        system = registry.system(system_key)
        pack = _read(path, system) if path.exists() else {}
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
        disk.make_folder(path.parent)
        disk.write_atomically(path, tomli_w.dumps(pack).encode())
        add_entries(self.library(system_key), system, {kind: [facts]}, path.stem)


def _read(path: Path, system: System[Any]) -> dict[str, Any]:
    """The pack, its keys spelled as the game spells them."""
    text, models = disk.read_text(path, limits.LARGEST_PACK), system.entry_models()
    try:
        pack = respelled(tomllib.loads(text), *models)
        for kind, model in models.items():
            if isinstance(pack.get(kind), list):
                pack[kind] = [
                    tidied(model, respelled(each, "aliases")) if isinstance(each, dict) else each
                    for each in pack[kind]
                ]
    except RecursionError:
        raise FileError(path, limits.TOO_DEEP) from None
    except ValueError as error:
        raise FileError(path, error) from None
    return pack
