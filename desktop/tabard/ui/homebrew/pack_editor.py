"""One pack's entries, creatures and table figures, with the whole library beside them."""

from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path as FilePath
from typing import Any

from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QSplitter

from tabard.rules.documents import fields, paths
from tabard.rules.documents.fields import Choice
from tabard.rules.documents.library import CREATURE
from tabard.rules.documents.models import Entry
from tabard.rules.documents.paths import Path
from tabard.rules.documents.sheets import Sheet
from tabard.rules.errors import TabardError
from tabard.rules.homebrew.pages import KeyNumbers, pack_pages
from tabard.rules.layout.rules_page import modifier_targets
from tabard.rules.play.moves import Move
from tabard.rules.text import fold
from tabard.rules.values.terms import Derived
from tabard.storage import documents
from tabard.storage.file_names import file_name
from tabard.storage.importing import tables
from tabard.storage.importing.text import encodings_of
from tabard.storage.packs import shipped_library
from tabard.storage.samples import samples
from tabard.ui.blocks.details import DetailsDialog
from tabard.ui.blocks.pages import Pages
from tabard.ui.documents.open_pack import OpenPack
from tabard.ui.sheet.sheet_dialog import SheetDialog
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs, form_dialog
from tabard.ui.widgets.picker import Pick, PickData, Picker, entry_picks

_CSV = "Tables (*.csv *.tsv *.txt)"
_NAME = fields.text("name", "Name")
_KIND = fields.choice("kind", "Kind", "")
_ENCODING = fields.choice("encoding", "Not Unicode; read as", "")
_WHOLE_LIBRARY = fields.flag("all", "The whole library")


@cache
def _modifier_targets(system_key: str) -> tuple[Choice, ...]:
    """A pack has no values of its own, so the samples' stand for those of any sheet."""
    sheets = (each for each in samples(system_key) if each.kind in ("character", "creature"))
    together = Derived()
    for each in sheets:
        together.values.update(documents.derive(documents.load_sheet(each.path)).values)
    return modifier_targets(together)


class PackEditor(QSplitter):
    def __init__(self, opened: OpenPack) -> None:
        super().__init__()
        self.opened = opened
        opened.setParent(self)
        self._listed: int | None = None
        self._shipped = shipped_library(opened.system.key)
        self._numbers = KeyNumbers(opened.system, self._shipped)
        self.pages = Pages(opened)
        self.library = Picker("library")
        self.addWidget(self.pages)
        self.addWidget(qt.panel(qt.column(self.library, margin=8)))
        self.setStretchFactor(0, 1)
        self.setSizes([800, 280])
        self.setAcceptDrops(True)
        self.library.picked.connect(self.copy_in)
        self.pages.details_requested.connect(self._show_details)
        self.pages.move_requested.connect(self._press)
        opened.changed.connect(self._refresh)
        opened.written.connect(self.list_library)
        self._refresh()
        self.list_library()

    def copy_in(self, picked: Entry | Mapping[str, Any]) -> None:
        """Under its own name the copy overrides the original; renamed, it stands beside it.

        What the pack has already is copied under another name.
        """
        pack = self.opened.document
        path: Path
        if isinstance(picked, Entry):
            entry = picked
            while pack.find(entry):
                entry = paths.change(entry, name=f"{entry.name} copy")
            pack = pack.with_entries([entry])
            path = ("entries", pack.entries[-1].id)
        else:
            sheet = documents.new_sheet(pack.system, picked)
            while fold(sheet.name) in (fold(each.name) for each in pack.creatures):
                sheet = paths.change(sheet, name=f"{sheet.name} copy")
            pack = pack.with_creature(sheet)
            path = ("creatures", pack.creatures[-1].id)
        self.opened.commit(f"Add {paths.get(pack, path).name}", pack)
        self.pages.reveal(path)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.library.is_source_of(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        if isinstance(data := event.mimeData(), PickData):
            self.copy_in(data.payload)

    def _refresh(self) -> None:
        self.pages.show_pages(pack_pages(self.opened.document, self._shipped, self._numbers))

    def list_library(self) -> None:
        library = self.opened.library
        if self._listed == library.revision:
            return
        self._listed = library.revision
        creatures = (Pick(each["name"], "Creature", "", each) for each in library.creatures)
        entries = entry_picks(library, library.aliases(), self.opened.system.vocabulary.unit)
        self.library.offer([*entries, *creatures])

    def _press(self, move: Move) -> None:
        buttons: dict[str, Callable[[], None]] = {
            "new_entry": self._new_entry,
            "new_creature": self._new_creature,
            "import_csv": self._import_table,
            "export_csv": self._export_table,
        }
        with dialogs.errors_shown(self):
            buttons[move.action]()

    def _kinds(self) -> list[Choice]:
        kinds = sorted(self.opened.system.entry_models())
        return [Choice(kind, kind.replace("_", " ").capitalize()) for kind in kinds]

    def _ask(self, title: str, asked: list[fields.Field], then: Callable[[Move], None]) -> None:
        def answered(answers: Move) -> None:
            with dialogs.errors_shown(self):
                then(answers)

        form_dialog.ask(self, title, self.opened.library, asked, answered)

    def _new_entry(self) -> None:
        def make(answers: Move) -> None:
            model = self.opened.system.entry_models()[answers[_KIND]]
            name = answers[_NAME].strip() or f"New {model.library_kind.replace('_', ' ')}"
            entry = self.opened.library.find(model, name) or model(name=name)
            if (own := self.opened.document.find(entry)) is None:
                self.copy_in(entry)
            self._show_details(("entries", (own or self.opened.document.entries[-1]).id))

        self._ask("New entry", [_NAME, _KIND.among(self._kinds())], make)

    def _new_creature(self) -> None:
        self._edit_creature(documents.new_sheet(self.opened.system.key, {"kind": CREATURE}), ())

    def _edit_creature(self, sheet: Sheet, path: Path) -> None:
        dialog = SheetDialog(self, sheet, ("Keep in the pack",), self.opened.library)

        def keep() -> None:
            pack, edited = self.opened.document, dialog.editor.opened.document
            edited = paths.change(edited, name=edited.title)
            pack = paths.put(pack, path, edited) if path else pack.with_creature(edited)
            self.opened.commit(f"Change {edited.title}", pack)

        dialog.accepted.connect(keep)
        dialogs.show(dialog)

    def _show_details(self, path: Path) -> None:
        item = paths.get(self.opened.document, path)
        if isinstance(item, Sheet):
            self._edit_creature(item, path)
            return
        targets = _modifier_targets(self.opened.system.key)
        dialogs.show(DetailsDialog(self, self.opened, path, targets, item.own_fields))

    def _import_table(self) -> None:
        for path in dialogs.files_to_open(self, _CSV):
            guess = _KIND.among([Choice("", "Tell from the headers"), *self._kinds()])
            with dialogs.errors_shown(self):
                encodings = encodings_of(path)
                asked = [guess, _ENCODING.among(encodings)] if encodings else [guess]
                self._ask(f"Import {path.name}", asked, partial(self._read_table, path))

    def _read_table(self, path: FilePath, answers: Move) -> None:
        kind, encoding = answers[_KIND] or None, answers[_ENCODING] or None
        table = tables.read_table(path, self.opened.system, kind, encoding)
        self.opened.commit(f"Import {path.name}", self.opened.document.with_entries(table.entries))
        if table.warnings:
            dialogs.tell(self, dialogs.listed(table.warnings, 20))

    def _export_table(self) -> None:
        def export(answers: Move) -> None:
            kind, pack = answers[_KIND], self.opened.document
            source = self.opened.library if answers[_WHOLE_LIBRARY] else pack.entries
            entries = [entry for entry in source if entry.library_kind == kind]
            if not entries:
                raise TabardError(f"{pack.title} has no entries of the kind {kind}.")
            if path := dialogs.file_to_save(
                self, FilePath(file_name(f"{pack.title} {kind}", ".csv")), _CSV
            ):
                tables.write_table(path, entries)

        self._ask("Export a table", [_KIND.among(self._kinds()), _WHOLE_LIBRARY], export)
