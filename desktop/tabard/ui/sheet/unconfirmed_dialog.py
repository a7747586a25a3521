"""Going through a sheet's unconfirmed tables with the book, and ticking each as checked."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QWidget,
)

from tabard.rules.documents.library import Table
from tabard.rules.documents.models import Setting
from tabard.rules.values.unconfirmed import list_title, unconfirmed
from tabard.storage.checked import Checked
from tabard.ui.documents.open_sheet import OpenSheet
from tabard.ui.toolkit import qt

_LEAD = (
    "These came from other sources than the game’s own text. Compare each with your book, and tick "
    "it: that holds for all your sheets. Correct a table’s figure on the Rules page, or an entry "
    "in its details."
)


class UnconfirmedDialog(QDialog):
    manual_page = "player#unconfirmed-tables"

    def __init__(self, parent: QWidget, opened: OpenSheet, checked: Checked) -> None:
        super().__init__(parent)
        self.setWindowTitle("Unconfirmed figures")
        self._checked, self._library = checked, opened.library
        self._listed = unconfirmed(opened.document, opened.derived, opened.library)
        self.titles = qt.named(QListWidget(), "Tables")
        self.titles.setSpacing(3)
        self.figures = qt.named(QTextBrowser(), "Figures")
        done = checked.all()
        for each in self._listed:
            state = Qt.CheckState.Checked if each.key in done else Qt.CheckState.Unchecked
            QListWidgetItem(each.title, self.titles).setCheckState(state)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        body = qt.row(self.titles, self.figures)
        body.setStretch(0, 1)
        body.setStretch(1, 3)
        self.setLayout(qt.column(qt.label(_LEAD, wrap=True), body, buttons, margin=12, spacing=10))
        qt.resize_within_screen(self, 860, 580)
        buttons.rejected.connect(self.reject)
        self.titles.currentRowChanged.connect(self._show)
        self.titles.itemChanged.connect(self._tick)
        self.titles.setCurrentRow(0)

    def _show(self, row: int) -> None:
        chosen = self._listed[row]
        table = self._library.tables.get(chosen.table) or self._list_as_table(chosen.title)
        marks = dict.fromkeys(table.caveats.values()) if table else chosen.marks
        reasons = "".join(f"<p>{escape(mark)}</p>" for mark in marks)
        self.figures.setHtml(f"<h3>{escape(chosen.title)}</h3>{reasons}{_as_html(table)}")

    def _list_as_table(self, title: str) -> Table | None:
        listed = [it for it in self._library if it.caveat and list_title(it) == title]
        rows: dict[str, tuple[Setting, ...]] = {it.name: (it.summary,) for it in listed}
        marks = {entry.name: entry.caveat for entry in listed}
        return Table(title=title, columns=("",), rows=rows, caveats=marks) if listed else None

    def _tick(self, item: QListWidgetItem) -> None:
        key = self._listed[self.titles.row(item)].key
        self._checked.tick(key, checked=item.checkState() == Qt.CheckState.Checked)


def _as_html(table: Table | None) -> str:
    if table is None:
        return ""

    def row(tag: str, *cells: object) -> str:
        return "<tr>" + "".join(f"<{tag} align=left>{escape(str(it))}</{tag}>" for it in cells)

    rows = (row("td", name, *figures) for name, figures in table.rows.items())
    head = row("th", table.row_label, *table.columns)
    return f"<table cellpadding=4 cellspacing=0>{head}{''.join(rows)}</table>"
