"""The sample files that ship with Tabard."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tabard.rules import registry
from tabard.storage import disk
from tabard.storage.file_names import free_path
from tabard.storage.packs import game_folder


class Sample(NamedTuple):
    path: Path
    name: str
    kind: str


def samples(system_key: str) -> list[Sample]:
    """Characters first, then creatures, then encounters, then campaigns."""
    found = []
    for path in game_folder(system_key, "samples").glob("*.tabard"):
        # The start page lists these, and a damaged one must not stop the start.
        with suppress(OSError, ValueError, LookupError, TypeError):
            data = json.loads(path.read_bytes())
            found.append(Sample(path, str(data["name"]), str(data["kind"])))
    return sorted(found, key=lambda sample: (sample.kind == "campaign", sample.kind, sample.name))


def copied(path: Path, parent: Path) -> Path:
    """The sample's copy in a new folder under `parent`, with the samples that it may link to."""
    folder = free_path(parent, path.stem)
    disk.make_folder(folder)
    for each in path.parent.glob("*.tabard"):
        disk.write_atomically(folder / each.name, disk.read_bytes(each))
    return folder / path.name


def is_sample(path: Path) -> bool:
    """Samples are part of the installation, so they are never saved over."""
    folders = (game_folder(key, "samples").parent for key in registry.GAMES)
    return any(disk.real(path).is_relative_to(disk.real(folder)) for folder in set(folders))
