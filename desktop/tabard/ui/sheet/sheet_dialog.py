"""A sheet that lives inside another document, in the full editor."""

from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from tabard.rules.documents.library import Library
from tabard.rules.documents.sheets import Sheet
from tabard.storage.user_packs import UserPacks
from tabard.ui.books.commands import BookCommands
from tabard.ui.documents.open_sheet import OpenSheet
from tabard.ui.sheet.editor import SheetEditor
from tabard.ui.sheet.own_creatures import SAVE_CREATURE, save_creature
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs


class SheetDialog(QDialog):
    """Each of `outcomes` is a button that keeps the changes."""

    def __init__(
        self,
        parent: QWidget,
        sheet: Sheet,
        outcomes: tuple[str, ...],
        library: Library,
        packs: UserPacks | None = None,
    ) -> None:
        super().__init__(parent)
        self.outcome = ""
        opened = OpenSheet(sheet, packs=packs)
        opened.library = library
        self.editor = SheetEditor(opened, self)
        dialogs.give_undo_keys(self, opened.history)
        if books := parent.window().findChild(BookCommands):
            self.addAction(books.action_for(self.editor, opened))
        self.buttons = {text: qt.button(text, partial(self._keep, text)) for text in outcomes}
        self.message = qt.label(wrap=True)
        opened.changed.connect(self.message.clear)
        opened.refused.connect(self.message.setText)
        opened.replaced.connect(self.message.setText)
        cancel = qt.button("Cancel", self.reject)
        buttons = qt.row(self.message, *self.buttons.values(), cancel, margin=8)
        buttons.setStretch(0, 1)
        if packs and sheet.kind == "creature":
            buttons.insertWidget(1, qt.button(SAVE_CREATURE, partial(self._save_creature, packs)))
        self.setLayout(qt.column(self.editor, buttons))
        self.setWindowTitle(sheet.title)
        qt.resize_within_screen(self, 1200, 660)

    def reject(self) -> None:
        """Escape is easily pressed, so it does not throw edits away unasked."""
        opened = self.editor.opened
        answer = opened.modified and dialogs.ask_to_save(self, opened.document.title)
        if answer == dialogs.Button.Save:
            self._keep(next(iter(self.buttons)))
        elif answer != dialogs.Button.Cancel:
            super().reject()

    def _save_creature(self, packs: UserPacks) -> None:
        with dialogs.errors_shown(self):
            self.message.setText(save_creature(packs, self.editor.opened.document))

    def _keep(self, outcome: str) -> None:
        self.outcome = outcome
        self.accept()
