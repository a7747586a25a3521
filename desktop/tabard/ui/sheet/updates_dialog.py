"""Shows where a sheet differs from the library or a campaign, and what accepting would change."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QWidget

from tabard.rules.documents.sheets import Sheet
from tabard.rules.homebrew.updates import Update, accepted, changed_numbers
from tabard.storage import documents
from tabard.ui.documents.open_sheet import OpenSheet
from tabard.ui.toolkit import qt

_TICKED = Qt.CheckState.Checked


class UpdatesDialog(QDialog):
    manual_page = "homebrew#updating-a-sheet"

    def __init__(self, parent: QWidget, opened: OpenSheet, updates: Sequence[Update]) -> None:
        super().__init__(parent)
        self._opened, self._updates = opened, updates
        self.setWindowTitle(f"Differences: {opened.document.title}")
        self.differences = qt.named(QListWidget(), "Differences")
        self.differences.setWordWrap(True)
        self.numbers = qt.named(QListWidget(), "Numbers that would change")
        for update in updates:
            QListWidgetItem(f"{update.label}: {update.detail}", self.differences).setCheckState(
                _TICKED
            )
        self.accept_button = qt.button("&Accept the ticked", self.accept, "primary")
        own = qt.label(
            "Names, notes, ranks and other fields of your own stay as they are.", "muted"
        )
        lists = (
            part
            for it in (self.differences, self.numbers)
            for part in (qt.label(it.accessibleName(), "heading"), it)
        )
        self.setLayout(
            qt.column(
                *lists,
                own,
                qt.row(None, self.accept_button, qt.button("Close", self.reject)),
                margin=12,
            )
        )
        qt.resize_within_screen(self, 600, 480)
        self.differences.itemChanged.connect(self._preview)
        self._preview()

    def accept(self) -> None:
        self._opened.commit("Accept the differences", self._updated())
        super().accept()

    def _updated(self) -> Sheet:
        ticked = (
            u
            for n, u in enumerate(self._updates)
            if self.differences.item(n).checkState() == _TICKED
        )
        return accepted(self._opened.document, ticked)

    def _preview(self) -> None:
        updated = self._updated()
        self.numbers.clear()
        self.numbers.addItems(
            list(changed_numbers(self._opened.derived, documents.derive(updated))) or ["None"]
        )
        self.accept_button.setEnabled(updated != self._opened.document)
