"""The sample files that ship with Tabard."""

import json
from pathlib import Path
from typing import NamedTuple

from tabard.storage.packs import data_folder


class Sample(NamedTuple):
    path: Path
    name: str
    kind: str


def samples(system_key: str) -> list[Sample]:
    """Characters first, then creatures, then encounters."""
    found = []
    for path in data_folder("samples", system_key).glob("*.tabard"):
        data = json.loads(path.read_bytes())
        found.append(Sample(path, data["name"], data["kind"]))
    return sorted(found, key=lambda sample: (sample.kind, sample.name))


def is_sample(path: Path) -> bool:
    """Samples are part of the installation, so they are never saved over."""
    return path.resolve().is_relative_to(data_folder("samples").resolve())
