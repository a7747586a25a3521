"""What the application remembers between starts."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from tabard.rules.errors import TabardError
from tabard.storage import disk, json_text, limits
from tabard.storage.errors import FileError, faults_of

T = TypeVar("T")


def stored_in(
    file: Path, read: Callable[[dict[str, Any]], T], on_damage: Callable[[str], object]
) -> T:
    """Empty if there is no file. A damaged one is set aside, or the next write would erase it."""
    if not os.path.lexists(file):
        return read({})
    content = disk.read_bytes(file)
    try:
        with faults_of(file):
            return read(json_text.parse(disk.decode(content, file), file))
    except FileError as damage:
        kept = file.with_suffix(".damaged")
        disk.move(file, kept)
        on_damage(f"{damage}. Tabard has kept it as {kept.name}, and begun a new one.")
        return read({})


def _within_limits(data: dict[str, Any]) -> dict[str, Any]:
    limits.check_data(data)
    return data


@dataclass(frozen=True, slots=True)
class Settings:
    """Read afresh each time, since another Tabard may be running."""

    file: Path
    on_fault: Callable[[str], object] = lambda fault: None
    """Told when settings are lost or cannot be kept, which must not stop the user's work."""

    def get(self, key: str) -> object:
        """Anything that JSON can hold, so check its type; None if it is not set."""
        with suppress(TabardError):
            return self._all().get(key)
        return None

    def put(self, key: str, value: object) -> None:
        try:
            disk.make_folder(self.file.parent)
            disk.write_atomically(self.file, json_text.dumps({**self._all(), key: value}))
        except TabardError as error:
            self.on_fault(f"Tabard cannot keep its settings. {error}")

    def _all(self) -> dict[str, Any]:
        return stored_in(self.file, _within_limits, self.on_fault)
