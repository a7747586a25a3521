"""Library packs: TOML files of entries, creatures and tables."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from tabard.rules import registry
from tabard.rules.library import Library, Table
from tabard.rules.system import System


def data_folder(*parts: str) -> Path:
    """A folder of the shipped data, in a checkout and in a wheel alike."""
    return Path(str(files("tabard_data"))).joinpath(*parts)


@cache
def shipped_library(system_key: str) -> Library:
    system, library = registry.system(system_key), Library()
    for path in sorted(data_folder("packs", system.key).glob("*.toml")):
        add_pack(library, system, tomllib.loads(path.read_text("utf-8")), system.title)
    return library


def add_pack(library: Library, system: System[Any], pack: Mapping[str, Any], source: str) -> None:
    for name, table in pack.get("tables", {}).items():
        library.tables[name] = Table.model_validate(table)
    library.creatures += ({"kind": "creature", **each} for each in pack.get("creature", ()))
    for kind, model in system.entry_models().items():
        for listed in pack.get(kind, ()):
            fields = {**listed, "source": source}
            aliases = fields.pop("aliases", ())
            library.add(model.model_validate(fields), aliases)
