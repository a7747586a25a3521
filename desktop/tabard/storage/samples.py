"""The sample files that ship with Tabard."""

import json
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tabard.rules import registry
from tabard.storage.disk import real
from tabard.storage.packs import game_folder


class Sample(NamedTuple):
    path: Path
    name: str
    kind: str


def samples(system_key: str) -> list[Sample]:
    """Characters first, then creatures, then encounters."""
    found = []
    for path in game_folder(system_key, "samples").glob("*.tabard"):
        # The start page lists these, and a damaged one must not stop the start.
        with suppress(OSError, ValueError, LookupError, TypeError):
            data = json.loads(path.read_bytes())
            found.append(Sample(path, str(data["name"]), str(data["kind"])))
    return sorted(found, key=lambda sample: (sample.kind, sample.name))


def is_sample(path: Path) -> bool:
    """Samples are part of the installation, so they are never saved over."""
    folders = (game_folder(key, "samples").parent for key in registry.titles())
    return any(real(path).is_relative_to(real(folder)) for folder in set(folders))
