"""The end of a fight: a summary, awards and loot, and a preview of what goes back to the files."""

from dataclasses import dataclass
from datetime import date
from pathlib import Path

from PySide6.QtWidgets import QDialog, QWidget

from tabard.rules import fields
from tabard.rules.documents import Sheet
from tabard.rules.errors import TabardError
from tabard.rules.fields import Choice
from tabard.rules.fights import aftermath
from tabard.rules.fights.encounter import Loot
from tabard.rules.fights.state import AnyFight, AnyFighter
from tabard.storage import documents
from tabard.ui import qt
from tabard.ui.document_window import Desk
from tabard.ui.forms import Form
from tabard.ui.sheet.open_sheet import OpenSheet


@dataclass(frozen=True, slots=True)
class _CharacterFile:
    """A character's file or, while it is open, its tab, so that unsaved edits stay too."""

    desk: Desk
    path: Path
    system: str

    @property
    def _tab(self) -> OpenSheet | None:
        opened = self.desk.opened_at(self.path)
        return opened if isinstance(opened, OpenSheet) else None

    @property
    def has_unsaved_edits(self) -> bool:
        return self._tab is not None and self._tab.modified

    def read(self) -> Sheet:
        if (tab := self._tab) is None:
            return documents.member_from(self.path, self.system).sheet
        if not tab.modified and tab.changed_outside():
            tab.reload()
        return tab.document

    def write(self, sheet: Sheet) -> None:
        if (tab := self._tab) is None:
            self.desk.versions.save(sheet, self.path)
            return
        had_edits = tab.modified
        tab.commit("Results of a fight", sheet)
        if not had_edits:
            try:
                tab.save(self.path)
            except TabardError:
                tab.history.undo()
                raise


class AftermathDialog(QDialog):
    def __init__(self, parent: QWidget, desk: Desk, fight: AnyFight) -> None:
        super().__init__(parent)
        self._desk, self._fight = desk, fight
        self._characters = aftermath.characters(fight)
        self._failures: dict[int, str] = {}
        unit, combat = fight.setup.system.experience_unit, fight.combat
        takers = [Choice(0, "Nobody"), *(Choice(each.id, each.name) for each in self._characters)]
        self._fields = [
            *(
                fields.integer(
                    f"award:{f.id}", f"{unit} for {f.name}", combat.experience(fight, f), 0, 999_999
                )
                for f in self._characters
            ),
            *(
                fields.one_of(f"loot:{item.id}", f"{_loot_text(item)} goes to", takers)
                for item in fight.setup.encounter.loot
            ),
        ]
        self._answers = {field.key: field.default for field in self._fields}
        self.form = Form(fight.setup.library)
        self.form.show_fields(self._fields, self._answers)
        self.form.edited.connect(self._set)
        self.preview = qt.label(wrap=True)
        self.write_button = qt.button("&Write to the character files", self._write, "primary")
        self._lay_out()
        self._refresh()

    def _lay_out(self) -> None:
        self.setWindowTitle("Results of the fight")
        self.summary = qt.label("\n".join(aftermath.losses(self._fight)), wrap=True)
        outcome = qt.label(aftermath.result(self._fight), "heading", wrap=True)
        caption = qt.label("What will be written", "heading")
        body = qt.column(outcome, self.summary, self.form, caption, self.preview, None, spacing=10)
        buttons = qt.row(None, self.write_button, qt.button("Close", self.reject))
        self.setLayout(qt.column(qt.scrolled(qt.panel(body)), buttons, margin=14))
        qt.resize_within_screen(self, 520, 480)

    def _set(self, key: str, value: object) -> None:
        self._answers[key] = value
        self._refresh()

    def _file(self, fighter: AnyFighter) -> _CharacterFile:
        setup = self._fight.setup
        if not (file := setup.members[fighter.member].file):
            raise TabardError("not linked to a file, so there is nothing to write to")
        return _CharacterFile(self._desk, Path(file), setup.system.key)

    def _share(self, fighter: AnyFighter) -> tuple[int, list[Loot]]:
        loot = self._fight.setup.encounter.loot
        return self._answers[f"award:{fighter.id}"], [
            i for i in loot if self._answers[f"loot:{i.id}"] == fighter.id
        ]

    def _describe(self, fighter: AnyFighter) -> tuple[str, bool]:
        """What would be written for `fighter`, and whether it can be."""
        try:
            file = self._file(fighter)
            sheet = file.read()
        except TabardError as error:
            return str(error), False
        if self._fight.id in sheet.fights:
            return "has the results of this fight already", False
        award, loot = self._share(fighter)
        parts = [c.text for c in aftermath.changes(self._fight, fighter, sheet)]
        parts += [f"+{award} {self._fight.setup.system.experience_unit}"] * bool(award)
        parts += [f"gains {_loot_text(item)}" for item in loot]
        lines = [", ".join(parts) or "no change"]
        if file.has_unsaved_edits:
            lines.append("This goes to their open tab, to be saved with the other changes there.")
        if failure := self._failures.get(fighter.id):
            lines.append(f"Not written: {failure}")
        return "\n".join(lines), True

    def _refresh(self) -> None:
        described = [(fighter, *self._describe(fighter)) for fighter in self._characters]
        lines = [f"{fighter.name}: {text}" for fighter, text, _ in described]
        self.preview.setText("\n".join(lines) or "Nothing: no character took part.")
        self._due = [fighter for fighter, _, due in described if due]
        self.write_button.setEnabled(bool(self._due))

    def _write(self) -> None:
        self._failures = {}
        for fighter in self._due:
            try:
                file, today = self._file(fighter), date.today().isoformat()
                file.write(
                    aftermath.written_back(
                        self._fight, fighter, file.read(), *self._share(fighter), today
                    )
                )
            except TabardError as error:
                self._failures[fighter.id] = str(error)
        self._refresh()
        if not self._failures:
            self.accept()


def _loot_text(item: Loot) -> str:
    return item.name if item.quantity == 1 else f"{item.quantity} × {item.name}"
