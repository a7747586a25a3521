"""The end of a fight: a summary, awards and loot, and a preview of what goes back to the files."""

from datetime import date
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from tabard.rules.documents import fields
from tabard.rules.documents.fields import Choice, Field
from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters.document import Loot
from tabard.rules.errors import TabardError
from tabard.rules.fights.results import aftermath
from tabard.rules.fights.results.awards import counted
from tabard.rules.fights.state import AnyFight
from tabard.rules.play.moves import by_name
from tabard.rules.text import plural
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.encounter.recipients import Recipient, recipients
from tabard.ui.shell.document_window import Desk
from tabard.ui.shell.link_bar import LinkBar
from tabard.ui.shell.window import Window
from tabard.ui.toolkit import qt
from tabard.ui.widgets.forms import Form

_EVERYONE = "award"
_MOST_AWARD = 999_999


class Outcome(NamedTuple):
    """What the fight means for one character. `due` says that it can be written."""

    name: str
    changes: list[str]
    remark: str = ""
    due: bool = False
    failure: str = ""


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.outcomes: list[Outcome] = []
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setHorizontalSpacing(14)
        self._rows.setVerticalSpacing(8)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def show_outcomes(self, outcomes: list[Outcome]) -> None:
        self.outcomes = outcomes
        while self._rows.rowCount():
            self._rows.removeRow(0)
        for each in outcomes:
            lines = [(change, "") for change in each.changes]
            lines += [(each.remark, "muted"), (each.failure, "error")]
            labels = (qt.label(text, role, wrap=True) for text, role in lines if text)
            name = qt.label(each.name, "heading")
            name.setAlignment(Qt.AlignmentFlag.AlignTop)
            self._rows.addRow(name, qt.panel(qt.column(*labels, None, spacing=1)))


class AftermathDialog(QDialog):
    """The awards and loot that it asks for are totals, with what has been written already."""

    manual_page = "gm#after-the-fight"

    def __init__(self, parent: Window, desk: Desk, opened: OpenEncounter) -> None:
        super().__init__(parent)
        self._desk, self._opened, self._window = desk, opened, parent
        self._failures: dict[int, str] = {}
        self._typed: dict[str, Any] = {}
        self.form = Form(self._fight.setup.library)
        self.form.edited.connect(self._set)
        self.preview = Preview()
        self.link_bar = LinkBar(opened)
        self.write_button = qt.button("&Write to the character files", self._write, "primary")
        self._read_the_files()
        self._lay_out()
        self.link_bar.refresh()
        self.link_bar.allow_button.clicked.connect(self._read_the_files)

    @property
    def _fight(self) -> AnyFight:
        assert self._opened.fight is not None
        return self._opened.fight

    def _read_the_files(self) -> None:
        self._recipients = recipients(self._fight, self._desk)
        self._fields = [*self._award_fields(), *self._loot_fields()]
        self._refresh()

    def _award_fields(self) -> list[Field]:
        unit = self._fight.setup.system.experience_unit
        awards = [
            (_award_key(each), each.fighter.name, min(_MOST_AWARD, each.awards.usual_experience()))
            for each in self._recipients
        ]
        if len(awards) > 1 and len(amounts := {amount for _, _, amount in awards}) == 1:
            awards.insert(0, (_EVERYONE, "each", amounts.pop()))
        hint = "In all for this encounter, with what has been written already"
        return [
            fields.integer(key, f"{unit} for {name}", amount, 0, _MOST_AWARD, hint)
            for key, name, amount in awards
        ]

    def _loot_fields(self) -> list[Field]:
        asked: list[Field] = []
        for item in self._fight.setup.encounter.loot:
            holders = (each.fighter.id for each in self._recipients if each.awards.holds(item))
            label, takers = f"{counted(item.name, item.quantity)} goes to", self._takers(item)
            asked.append(fields.choice(_loot_key(item), label, 0).among(takers, next(holders, 0)))
        return asked

    def _takers(self, item: Loot) -> list[Choice]:
        """What has been given already cannot go to someone else as well."""
        if any(each.awards.was_shared_out(item) for each in self._recipients):
            return [Choice(0, "Shared out already")]
        owners = [each for each in self._recipients if each.awards.had_earlier(item)]
        return [Choice(0, "Nobody"), *by_name(it.fighter for it in owners or self._recipients)]

    def _lay_out(self) -> None:
        self.setWindowTitle("Results of the fight")
        self.summary = qt.label("\n".join(aftermath.losses(self._fight)), wrap=True)
        outcome = qt.label(aftermath.result(self._fight), "title", wrap=True)
        cards = qt.row(
            qt.card("Awards and loot", self.form, None),
            qt.card("What changes", self.preview, None),
            spacing=10,
        )
        cards.setStretch(0, 4)
        cards.setStretch(1, 5)
        body = qt.scrolled(qt.panel(cards))
        nobody = qt.label("No character took part, so there is nothing to write.", "muted")
        buttons = qt.row(None, self.write_button, qt.button("Close", self.reject))
        parts = (outcome, self.summary, self.link_bar, body, nobody, buttons)
        self.setLayout(qt.column(*parts, margin=14, spacing=10))
        (nobody if self._recipients else body).hide()
        if self._recipients:
            qt.resize_within_screen(self, 860, min(640, 260 + 80 * len(self._recipients)))

    def _answers(self) -> dict[str, Any]:
        return {field.key: field.default for field in self._fields} | self._typed

    def _set(self, field: Field, value: object) -> None:
        self._typed[field.key] = value
        if field.key == _EVERYONE:
            self._typed |= {_award_key(each): value for each in self._recipients}
        self._refresh()

    def _share(self, recipient: Recipient) -> tuple[int, list[Loot]]:
        answers, loot = self._answers(), self._fight.setup.encounter.loot
        own = [item for item in loot if answers[_loot_key(item)] == recipient.fighter.id]
        return answers[_award_key(recipient)], own

    def _outcome(self, recipient: Recipient) -> Outcome:
        fighter = recipient.fighter
        changes = [each.text for each in aftermath.changes(self._fight, fighter, recipient.sheet)]
        changes += recipient.awards.lines(*self._share(recipient))
        # A campaign learns of a fight from the sheets, even if it has changed nothing on them.
        is_news = self._fight.decided and not recipient.awards.were_written
        due = bool((changes or is_news) and recipient.link)
        remark = recipient.remark if due or not recipient.link else "Their sheet is up to date."
        remark = " ".join(filter(None, (remark, self._had_already(recipient))))
        failure = recipient.refusal or self._failures.get(fighter.id, "")
        return Outcome(fighter.name, changes or ["No change"], remark, due, failure)

    def _had_already(self, recipient: Recipient) -> str:
        awards, setup = recipient.awards, self._fight.setup
        had = [counted(it.name, n) for it in setup.encounter.loot if (n := awards.had_earlier(it))]
        if awards.had:
            had.insert(0, f"{awards.had:,} {setup.system.experience_unit}")
        return f"Has had from this encounter: {', '.join(had)}." if had else ""

    def _refresh(self) -> None:
        self.form.show_fields(self._fields, self._answers())
        outcomes = [self._outcome(each) for each in self._recipients]
        self.preview.show_outcomes(outcomes)
        self._due = [each for each, it in zip(self._recipients, outcomes, strict=True) if it.due]
        self.write_button.setEnabled(bool(self._due) and not self.form.fault())

    def _write(self) -> None:
        # What the GM sees now is what a second try must write too.
        self._typed, self._failures, written = self._answers(), {}, len(self._due)
        for recipient in self._due:
            assert recipient.link is not None
            try:
                recipient.link.change("Results of a fight", partial(self._written_back, recipient))
            except TabardError as error:
                self._failures[recipient.fighter.id] = f"Not written: {error}"
        self._read_the_files()
        if not self._failures:
            self._window.say(f"The results went to {plural(written, 'character')}.")
            if not any(each.refusal for each in self._recipients):
                self.accept()

    def _written_back(self, recipient: Recipient, sheet: Sheet) -> Sheet:
        experience, loot = self._share(recipient)
        today = date.today().isoformat()
        return aftermath.written_back(
            self._fight, recipient.fighter, sheet, experience, loot, today
        )


def _award_key(recipient: Recipient) -> str:
    return f"award:{recipient.fighter.id}"


def _loot_key(item: Loot) -> str:
    return f"loot:{item.id}"
