"""Library packs: TOML files of entries, creatures and tables."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from tabard.rules import registry
from tabard.rules.errors import DataError
from tabard.rules.library import Library, Table
from tabard.rules.system import System

_ALIASES = TypeAdapter(list[str])


def data_folder(*parts: str) -> Path:
    """A folder of the shipped data, in a checkout and in a wheel alike."""
    return Path(str(files("tabard_data"))).joinpath(*parts)


@cache
def shipped_library(system_key: str) -> Library:
    system, library = registry.system(system_key), Library()
    for path in sorted(data_folder("packs", system.key).glob("*.toml")):
        pack = tomllib.loads(path.read_text("utf-8"))
        for name, table in pack.get("tables", {}).items():
            library.tables[name] = Table.model_validate(table)
        library.creatures += ({"kind": "creature", **each} for each in pack.get("creature", ()))
        add_entries(library, system, pack, system.title)
    return library


def add_entries(
    library: Library, system: System[Any], pack: Mapping[str, Any], source: str
) -> None:
    for kind, model in system.entry_models().items():
        listed = pack.get(kind, [])
        if not isinstance(listed, list) or not all(isinstance(each, dict) for each in listed):
            raise DataError((kind,), "should be a list of tables")
        for index, fields in enumerate(listed):
            facts = {key: value for key, value in fields.items() if key != "aliases"}
            try:
                entry = model.model_validate({**facts, "source": source})
                library.add(entry, _ALIASES.validate_python(fields.get("aliases", [])))
            except ValidationError as error:
                raise DataError.of(error).inside(kind, index) from None
