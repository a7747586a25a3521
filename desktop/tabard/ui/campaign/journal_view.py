"""The campaign's journal, the latest first, under a line for the GM's next note."""

from html import escape
from itertools import groupby

from PySide6.QtCore import QEvent, Qt, QUrl
from PySide6.QtWidgets import QFrame, QLineEdit, QTextBrowser

from tabard.rules.campaigns import journal
from tabard.rules.campaigns.records import Record, time_text
from tabard.rules.documents.fields import Field, Kind
from tabard.storage.documents import new_id
from tabard.ui.blocks.sections import Title
from tabard.ui.documents.open_campaign import OpenCampaign, now
from tabard.ui.toolkit import qt, theme
from tabard.ui.widgets import form_dialog

_AT_FIRST = 60
_EARLIER = "earlier"
_NOTE: Field[str] = Field("note", "Note", Kind.LONG_TEXT, "", help="A blank note is removed")


class _NoteLine(QLineEdit):
    """While it is blank it leaves Undo and the party's shortcuts to the window."""

    def event(self, event: QEvent) -> bool:
        is_left = event.type() == QEvent.Type.ShortcutOverride and not self.text()
        return is_left or super().event(event)


class JournalView(QFrame):
    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__()
        self._opened = opened
        self._most = _AT_FIRST
        self._records: list[Record] = []
        self.note = qt.named(_NoteLine(placeholderText="Type a note, and press Enter"), "Note")
        self.text = qt.named(QTextBrowser(openLinks=False), "Journal")
        self.text.setProperty("role", "plain")
        title = Title(opened.system.accent)
        title.setText("Journal")
        title.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)  # It does not fold.
        self.setProperty("role", "card")
        top = qt.row(title, self.note)
        top.setStretch(0, 1)
        top.setStretch(1, 3)
        self.setLayout(qt.column(top, self.text, margin=7, spacing=3))
        self.note.returnPressed.connect(self._add_note)
        self.text.anchorClicked.connect(self._follow)

    def refresh(self) -> None:
        records = journal.records(self._opened.document, self._opened.system.experience_unit)[::-1]
        if records != self._records:
            self._records = records
            self._write()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self._records:
            self._write()

    def _write(self) -> None:
        colors, parts = theme.colors(self), []
        muted = f"style='color: {colors.muted.name()}'"
        link = f"style='color: {colors.accent.name()}'"
        numbered = enumerate(self._records[: self._most])
        for date, records in groupby(numbered, lambda it: it[1].date[:10]):
            parts.append(
                f"<p {muted} align=right style='margin: 0'><small>{escape(date)}</small></p>"
            )
            for place, record in records:
                edit = f" <a href='{place}' {link}>Edit</a>" if record.by_hand else ""
                when = f"<span {muted}>{time_text(record.time)}</span>"
                lines = f"\n{escape(record.notes)}" if record.notes else ""
                parts.append(
                    "<p style='margin: 0 0 8px 0; white-space: pre-wrap'>"
                    f"<b>{escape(record.name)}</b>  {when} {edit}{lines}</p>"
                )
        if len(self._records) > self._most:
            parts.append(f"<p><a href='{_EARLIER}' {link}>Show the earlier entries</a></p>")
        self.text.setHtml("".join(parts))

    def _add_note(self) -> None:
        if text := self.note.text().strip():
            noted = journal.with_note(self._opened.document, new_id(), now(), text)
            self._opened.commit("Add a note", noted)
            self.note.clear()

    def _follow(self, link: QUrl) -> None:
        if link.toString() == _EARLIER:
            self._most, position = len(self._records), self.text.verticalScrollBar().value()
            self._write()
            self.text.verticalScrollBar().setValue(position)
            return
        note, opened = self._records[int(link.toString())], self._opened
        form_dialog.ask(
            self,
            "Edit the note",
            opened.library,
            [_NOTE.starting_at(note.notes)],
            lambda typed: opened.commit(
                "Edit a note", journal.with_note_changed(opened.document, note, typed[_NOTE])
            ),
        )
