"""An open character or creature, with its values kept up to date."""

from datetime import date
from pathlib import Path as FilePath
from typing import Any

from PySide6.QtCore import Signal

from tabard.rules.characters.gains import Worked
from tabard.rules.documents import editing, paths
from tabard.rules.documents.fields import field_of, places_of
from tabard.rules.documents.models import Entry
from tabard.rules.documents.paths import Path
from tabard.rules.documents.sheets import Sheet
from tabard.rules.play.sheet_actions import Subject
from tabard.storage.packs import shipped_library
from tabard.storage.user_packs import UserPacks
from tabard.ui.documents.open_document import PlainDocument


class OpenSheet(PlainDocument[Sheet]):
    replaced = Signal(str)
    """Says what an edit has done out of sight, as when a class takes the place of another."""

    made = Signal(Sheet)
    """An action has made another sheet, which needs a place of its own."""

    real_dice_changed = Signal(bool)

    def __init__(
        self, sheet: Sheet, path: FilePath | None = None, packs: UserPacks | None = None
    ) -> None:
        super().__init__(sheet.system, path)
        self.packs = packs
        self.real_dice = False
        """Kept here, so that a player with real dice says so once in an evening."""

        self.worked: list[Worked] = []
        """The sheet as it was before the latest change, if there was one, and as it is."""

        self._places = places_of(type(sheet))
        if packs:
            self.library = packs.library(sheet.system)
        self._show(sheet)

    def use_real_dice(self, real: bool) -> None:
        self.real_dice = real
        self.real_dice_changed.emit(real)

    def subject(self, *, real_dice: bool = False) -> Subject[Any]:
        today = date.today().isoformat()
        return Subject(self._document, self.ruleset, self.derived, self.library, today, real_dice)

    def takes(self, entry: object) -> bool:
        """Whether `entry` is something that this sheet has a place for."""
        place = isinstance(entry, Entry) and self._places.get(entry.library_kind)
        return bool(place and isinstance(entry, place[1]))

    def library_kind_at(self, collection: Path) -> str:
        places = self._places.items()
        kind = next((kind for kind, (name, _) in places if (name,) == collection), "")
        return kind if kind in self.library.kinds() else ""

    def add_from_library(self, entry: Entry) -> Path:
        sheet, path = editing.add_from_library(self._document, entry)
        sheet = editing.with_partner(sheet, entry, self.library)
        old = paths.get(self._document, path[:1])
        if isinstance(old, Entry) and old.name != entry.name:
            what = field_of(type(sheet), str(path[0])).label.lower()
            self.commit(f"Change {what} to {entry.name}", sheet)
            self.replaced.emit(
                f"Changed {what} from {old.name} to {entry.name}. Undo takes it back."
            )
        else:
            self.commit(f"Add {entry.name}", sheet)
        return path

    def _show(self, sheet: Sheet) -> None:
        # Nothing is assigned until all of it has been worked out.
        ruleset = self.system.ruleset(shipped_library(sheet.system), sheet)
        derived = self.system.derive(sheet, ruleset)
        self.layout = self.system.layout(sheet, ruleset, derived)
        self.ruleset, self.derived = ruleset, derived
        self.worked = [*self.worked[-1:], Worked(sheet, derived, self.layout)]
        super()._show(sheet)
