"""Seeing what Tabard makes of stat blocks before anything is imported."""

import html
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QLayout,
    QListWidget,
    QListWidgetItem,
    QTextBrowser,
    QWidget,
)

from tabard.rules import registry
from tabard.rules.documents import paths
from tabard.rules.documents.library import Library
from tabard.rules.documents.models import Document
from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters.document import Encounter
from tabard.rules.errors import TabardError
from tabard.rules.stat_blocks.conversion import Reading, write_block
from tabard.rules.stat_blocks.traits import Offer
from tabard.rules.system import System
from tabard.storage.importing.files import save_creatures, with_id
from tabard.storage.user_packs import UserPacks
from tabard.ui.importing.offers import OfferList
from tabard.ui.toolkit import qt, theme
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.empty_hint import EmptyHint

_MOST_TABS = 12

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class PreviewDialog(QDialog):
    """For an encounter, it keeps to that game and asks for a side."""

    manual_page = "importing"

    taken = Signal(object, str)
    """The creatures to open, or to add to the side with this id."""

    saved = Signal(str)

    def __init__(
        self, parent: QWidget, document: Document | None, folder: Path, packs: UserPacks
    ) -> None:
        super().__init__(parent)
        self._folder, self._packs = folder, packs
        self._accepted: dict[str, list[Offer]] = {}
        self._encounter = document if isinstance(document, Encounter) else None
        games = [self._encounter.system] if self._encounter else registry.titles()
        self.systems = [registry.system(key) for key in games if registry.has_stat_block(key)]
        self._readings: list[Reading] = []
        self.game = qt.named(QComboBox(), "Game")
        self.game.addItems([system.title for system in self.systems])
        self.game.setCurrentText(registry.titles()[document.system] if document else "")
        self.creatures = qt.named(QListWidget(), "Creatures found")
        EmptyHint(self.creatures, "The creatures that Tabard finds will be listed here.")
        self.preview = qt.named(QTextBrowser(), "Preview")
        self.offers = OfferList()
        self._offers_panel = qt.panel(
            qt.column(qt.label("Tick the common powers that it should have"), self.offers)
        )
        self.status = qt.label(role="muted")
        self.sides = qt.named(QComboBox(), "Side")
        self.save_button = qt.button("&Save to a folder…", self._save)
        self.take_button = qt.button("&Add" if self._encounter else "&Open", self._take, "primary")
        self.creatures.currentRowChanged.connect(self._show_creature)
        self.creatures.itemChanged.connect(self._show_choice)
        self.offers.chosen.connect(self._accept_offers)

    def _side(self) -> str:
        return self._encounter.sides[self.sides.currentIndex()].id if self._encounter else ""

    def lay_out(self, source: QLayout) -> None:
        """`source` shows where the creatures come from."""
        right = qt.column(self.creatures, self.preview, self._offers_panel)
        right.setStretch(0, 1)
        right.setStretch(1, 3)
        body = qt.row(source, right, spacing=10)
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        side = qt.label("Side")
        cancel = qt.button("Cancel", self.reject)
        foot = qt.row(self.status, None, side, self.sides, self.save_button, cancel)
        foot.addWidget(self.take_button)
        self.setLayout(qt.column(body, foot, margin=12, spacing=10))
        self.addAction(qt.action(self, "Import", self._take, "Ctrl+Return; Ctrl+Enter"))
        self.sides.addItems([it.name for it in self._encounter.sides] if self._encounter else [])
        self.sides.setCurrentIndex(self.sides.count() - 1)
        for widget in (side, self.sides):
            widget.setVisible(self._encounter is not None)
        qt.resize_within_screen(self, 1080, 600)

    def show_readings(
        self, readings: Sequence[Reading], message: str = "", places: Sequence[str] = ()
    ) -> None:
        """Each of `places` follows a creature's name. `message` stands in for the preview."""
        row = self.creatures.currentRow()
        ticked = [it.creature.name for it in self._ticked()]
        unticked = {it.creature.name for it in self._readings} - set(ticked)
        self._readings = []  # Clearing the list moves its current row.
        self.creatures.clear()
        self._offers_panel.hide()
        self._readings = list(readings)
        for reading, place in zip(readings, places or [""] * len(readings), strict=True):
            flags = f"  –  {len(reading.flags)} to check" if reading.flags else ""
            item = QListWidgetItem(reading.creature.title + place + flags)
            item.setCheckState(_UNTICKED if reading.creature.name in unticked else _TICKED)
            self.creatures.addItem(item)
        self.preview.setPlainText(message[:1].upper() + message[1:])
        self.creatures.setCurrentRow(min(max(row, 0), len(readings) - 1))
        self._show_choice()

    def chosen_game(self) -> tuple[System[Any], Library]:
        if not self.systems:
            raise TabardError("this game has no format for stat blocks")
        system = self.systems[self.game.currentIndex()]
        return system, self._packs.library(system.key)

    def _ticked(self) -> list[Reading]:
        states = (self.creatures.item(row).checkState() for row in range(self.creatures.count()))
        return [it for it, state in zip(self._readings, states, strict=False) if state == _TICKED]

    def _sheet(self, reading: Reading) -> Sheet:
        accepted = self._accepted.get(reading.creature.name, [])
        return reading.taking(it for it in reading.offers if it in accepted)

    def _show_creature(self, row: int) -> None:
        if 0 <= row < len(self._readings):
            reading = self._readings[row]
            self.offers.show_offers(reading.offers, self._accepted.get(reading.creature.name, []))
            self._offers_panel.setVisible(bool(reading.offers))
            self._show_preview(reading)

    def _accept_offers(self, offers: list[Offer]) -> None:
        reading = self._readings[self.creatures.currentRow()]
        self._accepted[reading.creature.name] = offers
        self._show_preview(reading)

    def _show_preview(self, reading: Reading) -> None:
        """The creature is written out afresh, so the preview has only what its sheet will."""
        system, library = self.chosen_game()
        sheet = self._sheet(reading)
        creature = paths.change(sheet, notes="", powers=())
        powers = [f"{it.name}: {it.summary_in(system.vocabulary.unit)}" for it in sheet.powers]
        is_character = creature.kind == "character"
        heading = "A character, with these combat figures" if is_character else "As Tabard reads it"
        block = write_block(creature, registry.stat_block(system.key), system, library)
        colors, notes = theme.colors(self), reading.creature.notes.splitlines()
        told = (*reading.flags, *reading.conversions)
        understood = [it for it in notes if not any(it in each for each in told)]
        self.preview.setHtml(
            _section(heading, block.splitlines(), colors.text)
            + _section("Powers", powers, colors.text)
            + _section("To check; kept in the notes", reading.flags, colors.bad)
            + _section("Converted", reading.conversions, colors.text)
            + _section("Notes", understood, colors.text)
        )

    def _show_choice(self) -> None:
        ticked = self._ticked()
        count, flagged = len(ticked), sum(bool(reading.flags) for reading in ticked)
        fits = self.sides.count() > 0 if self._encounter else count <= _MOST_TABS
        self.take_button.setEnabled(count > 0 and fits)
        self.save_button.setEnabled(count > 0)
        parts = [f"{count} of {len(self._readings)} chosen."] if self._readings else []
        parts += [f"{flagged} with something to check."] if flagged else []
        if count and not fits:
            parts.append("Add a side first." if self._encounter else "Too many to open; save them.")
        self.status.setText(" ".join(parts))

    def catch_up(self) -> None:
        """Read what has been typed since the preview was made."""

    def _take(self) -> None:
        self.catch_up()
        if self.take_button.isEnabled():
            self.accept()
            self.taken.emit([with_id(self._sheet(it)) for it in self._ticked()], self._side())

    def _save(self) -> None:
        self.catch_up()
        if folder := dialogs.folder_to_use(self, "Save to", self._folder):
            with dialogs.errors_shown(self):
                files = save_creatures(map(self._sheet, self._ticked()), folder)
                self.accept()
                self.saved.emit(f"Saved {len(files)} to {folder}")


def _section(heading: str, lines: list[str], colour: QColor) -> str:
    body = "".join(f"<p style='margin: 3px 0'>{html.escape(line)}</p>" for line in lines)
    return body and f"<h4 style='color: {colour.name()}; margin: 10px 0 4px'>{heading}</h4>{body}"
