"""An encounter before its fight: sides and members, notes and loot, and its rules."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent

from tabard.rules.documents import fields, paths
from tabard.rules.documents.paths import Path
from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters import preparing
from tabard.rules.encounters.document import Member
from tabard.rules.errors import TabardError
from tabard.rules.fights.table.pages import notes_page, options_page, sides_page
from tabard.rules.layout.pages import page
from tabard.rules.play.moves import Move
from tabard.ui.blocks.details import DetailsDialog
from tabard.ui.blocks.pages import Pages
from tabard.ui.blocks.sections import Section
from tabard.ui.documents.linked_sheet import LinkedSheet
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.encounter.battlefield.panel import Battlefield
from tabard.ui.encounter.bestiary import Bestiary
from tabard.ui.forecast.verdict_bar import VerdictBar
from tabard.ui.sheet.sheet_dialog import SheetDialog
from tabard.ui.shell.document_window import Desk
from tabard.ui.widgets import dialogs, form_dialog
from tabard.ui.widgets.picker import PickData

_USE_HERE = "Use in this encounter"
_TO_THE_FILE = "Save to the linked file"
_UNLINK = "Unlink, and use only here"
_VARIANT = "Make one copy a variant"

# The page is empty: the battlefield takes its place.
_GROUND = page("Ground")


class PrepareView(Pages):
    side_added = Signal(str)
    """Sent with the id of a side that is added during a fight."""

    def __init__(self, opened: OpenEncounter, bestiary: Bestiary, desk: Desk) -> None:
        super().__init__(opened)
        self._encounter = opened
        self._bestiary = bestiary
        self._desk = desk
        self.battlefield = Battlefield(opened)
        self.battlefield.setContentsMargins(8, 8, 8, 8)
        self._stack.addWidget(self.battlefield)
        self.verdict = VerdictBar(opened)
        layout = self.layout()
        assert layout is not None
        layout.addWidget(self.verdict)
        self.setAcceptDrops(True)
        self.add_requested.connect(self._add)
        self.details_requested.connect(self._show_details)

    def refresh(self) -> None:
        setup = self._encounter.scene.setup
        # Once the fight has begun, its sides change only through the fight.
        sides = () if self._encounter.fight else (sides_page(setup),)
        self.verdict.setVisible(bool(sides))
        ground = (_GROUND,) if sides else ()
        self.show_pages((*sides, notes_page(setup), options_page(setup), *ground))

    def sections(self) -> list[Section]:
        return [] if self._stack.currentWidget() is self.battlefield else super().sections()

    def go_to_ground(self) -> None:
        self.tabs.setCurrentIndex(self._pages.index(_GROUND))

    def _show_current(self) -> None:
        if self._pages[self.tabs.currentIndex()] is _GROUND:
            self._stack.setCurrentWidget(self.battlefield)
            self.battlefield.refresh()
        else:
            super()._show_current()

    def add_side(self) -> None:
        opened = self._encounter
        name = fields.text("name", "Name", f"Side {len(opened.document.sides) + 1}")

        def add(typed: str = "") -> str:
            encounter = preparing.add_side(opened.document, typed.strip() or name.default)
            opened.commit("Add a side", encounter)
            return encounter.sides[-1].id

        if opened.fight is None:
            self.reveal(("sides", add(), "name"), edit=True)
            return

        def named(answers: Move) -> None:
            self.side_added.emit(add(answers[name]))

        # The sides' page is closed during a fight, so there would be nowhere to name it.
        form_dialog.ask(self, "Add a side", opened.library, [name], named)

    def edit_member(self, member: Member, edited: Sheet | None = None) -> None:
        """A linked member's changes go to their file, or else cost the link; the buttons say so."""
        outcomes = [_UNLINK if member.file else _USE_HERE]
        if member.file and not member.withheld:
            outcomes.insert(0, _TO_THE_FILE)
        if member.count > 1:
            outcomes.append(_VARIANT)
        library, packs = self._encounter.library, self._encounter.packs
        dialog = SheetDialog(self, member.sheet, tuple(outcomes), library, packs)
        dialog.editor.opened.made.connect(self._bestiary.add_made)
        if edited:
            dialog.editor.opened.commit("Your changes", edited)
        dialog.accepted.connect(
            lambda: self._keep(member, dialog.editor.opened.document, dialog.outcome)
        )
        dialogs.show(dialog)

    def _keep(self, member: Member, sheet: Sheet, outcome: str) -> None:
        encounter = self._encounter.document
        path = preparing.member_path(encounter, member.id)
        if outcome == _VARIANT:
            encounter = preparing.add_variant(encounter, member.id, sheet)
        elif outcome != _TO_THE_FILE:
            own = paths.change(member, sheet=sheet, file="", withheld=False)
            encounter = paths.put(encounter, path, own)
        elif sheet != member.sheet:
            try:
                encounter = paths.put(encounter, (*path, "sheet"), self._save_linked(member, sheet))
            except TabardError as error:
                self.edit_member(member, sheet)
                dialogs.warn(self.findChildren(SheetDialog)[-1], str(error))
                return
        self._encounter.commit(f"Change {member.sheet.title}", encounter)

    def _save_linked(self, member: Member, sheet: Sheet) -> Sheet:
        """The file may have changed since it was read, so it takes only what was edited here."""
        before = dict(member.sheet)
        edits = {name: value for name, value in sheet if value != before.get(name)}

        def edited(now: Sheet) -> Sheet:
            if clashes := [name for name in edits if getattr(now, name) != before[name]]:
                what = ", ".join(clashes).replace("_", " ")
                raise TabardError(f"Not saved: {now.title}’s file has its own changes of {what}.")
            return paths.change(now, **edits)

        link = LinkedSheet(member, self._desk.opened_at, self._desk.versions)
        return link.change("Changes from an encounter", edited)

    def _add(self, collection: Path) -> None:
        if collection[-1] == "members":
            self._bestiary.aim_at(str(collection[1]))
        else:
            self.reveal(self._encounter.add_custom(collection), edit=True)

    def _show_details(self, path: Path) -> None:
        item = paths.get(self._encounter.document, path)
        if isinstance(item, Member):
            # The file wins until the fight starts, so the edit begins from what it holds now.
            now = paths.get(self._encounter.with_files_read(), path) if item.file else item
            self.edit_member(now)
        else:
            dialogs.show(DetailsDialog(self, self._encounter, path))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        picked = self._bestiary.picker.is_source_of(data)
        event.setAccepted(picked or bool(dialogs.dropped_files(data)))

    def dropEvent(self, event: QDropEvent) -> None:
        widget = self.childAt(event.position().toPoint())
        while widget is not None and not isinstance(widget, Section):
            widget = widget.parentWidget()
        side = widget.block.key.partition(":")[2] if widget else ""
        if isinstance(data := event.mimeData(), PickData):
            self._bestiary.add_pick(data.payload, side)
        else:
            self._bestiary.add_files(dialogs.dropped_files(data), side)
