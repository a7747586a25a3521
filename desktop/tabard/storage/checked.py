"""The unconfirmed tables that the user has checked against their book, for all their sheets."""

from collections.abc import Callable
from pathlib import Path

from tabard.storage.settings import Settings

_KEY = "checked"


class Checked:
    def __init__(self, packs_folder: Path, on_fault: Callable[[str], object]) -> None:
        self._file = Settings(packs_folder / "checked.json", on_fault)

    def all(self) -> frozenset[str]:
        stored = self._file.get(_KEY)
        return frozenset(map(str, stored)) if isinstance(stored, list) else frozenset()

    def tick(self, key: str, *, checked: bool) -> None:
        self._file.put(_KEY, sorted(self.all() | {key} if checked else self.all() - {key}))
