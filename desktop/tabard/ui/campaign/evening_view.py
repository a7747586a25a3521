"""The page from which an evening is run, and the clock that stands over it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from tabard.rules import registry
from tabard.rules.campaigns.party import Party
from tabard.rules.campaigns.records import time_text
from tabard.rules.campaigns.standing import lights_text, standing
from tabard.rules.documents import fields
from tabard.rules.text import plural
from tabard.ui.blocks.pages import PageView
from tabard.ui.campaign.journal_view import JournalView
from tabard.ui.campaign.party_table import PartyTable
from tabard.ui.documents.open_campaign import OpenCampaign
from tabard.ui.toolkit import qt
from tabard.ui.widgets.editors import make_editor

_GAP = 8
_NO_PARTY = (
    "Add the players’ files, or drop them here, to run an evening with them. "
    "The group’s options and budgets are on the Rules page."
)


class Clock(QWidget):
    def __init__(self, opened: OpenCampaign) -> None:
        super().__init__()
        self._opened = opened
        self.time, self.lights = qt.label(role="title"), qt.label(role="muted")
        places = registry.evening(opened.system.key).places
        hint = "It sets the chance of wandering monsters as time passes"
        self.place = make_editor(fields.one_of("place", "Place", places, hint=hint), opened.library)
        self.place.edited.connect(lambda: opened.enter(("place",), self.place.entered(), "place"))
        for each in (self.time, self.lights):
            each.setAlignment(qt.RIGHT)
        self.setLayout(qt.row(self.place, qt.column(self.time, self.lights, spacing=0), spacing=16))
        self.place.setMinimumWidth(11 * self.fontMetrics().height())
        self.place.setVisible(bool(places))

    def refresh(self) -> None:
        campaign = self._opened.document
        self.time.setText(time_text(campaign.now))
        self.lights.setText(lights_text(self._opened.party(), campaign))
        self.place.show_value(campaign.place)


class EveningView(QWidget):
    add_requested = Signal()
    new_requested = Signal()

    def __init__(self, opened: OpenCampaign, deeds: Sequence[Sequence[QAction]]) -> None:
        super().__init__()
        self._opened = opened
        self._shown: Party | None = None
        self.table = PartyTable()
        self.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Maximum)
        self.journal = JournalView(opened)
        self._whom = qt.label(role="muted")
        self._whom.setToolTip("Click on members to choose only them; Esc clears the choice")
        self._whom.setAlignment(qt.RIGHT)
        self._whom.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        bar = qt.row(spacing=4)
        for group in deeds:
            for each in group:
                bar.addWidget(made := qt.button_for(each))
                made.setText(f" {made.text().removesuffix('…')}")
            bar.addSpacing(12)
        bar.addWidget(self._whom, 1)
        add = qt.button("Add the players’ files…", self.add_requested.emit, "primary")
        new = qt.button("New character", self.new_requested.emit)
        invitation = qt.row(qt.label(_NO_PARTY, "muted", wrap=True), new, add, margin=10)
        invitation.setStretch(0, 1)
        self._empty = qt.panel(invitation)
        card = QFrame()
        card.setProperty("role", "card")
        card.setLayout(qt.column(bar, self.table, self._empty, margin=7))
        self._lower = qt.row(spacing=0)
        self._lower.addLayout(side := qt.column(self.journal), 2)
        side.setContentsMargins(0, _GAP, _GAP, 0)
        upper = qt.column(card)
        upper.setContentsMargins(_GAP, _GAP, _GAP, 0)
        whole = qt.column(upper, self._lower, spacing=0)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self.table.selection_changed.connect(self._say_whom)

    def around(self, blocks: PageView) -> QWidget:
        """Itself, with the encounters and the chest in their place."""
        self._lower.insertWidget(0, blocks, 4)
        return self

    def refresh(self) -> None:
        if (party := self._opened.party()) is not self._shown:
            self._shown = party
            self.table.party.show_lines(standing(party))
        self.table.setVisible(bool(party.fight.fighters))
        self._empty.setVisible(not party.fight.fighters)
        self.journal.refresh()
        self._say_whom()

    def _say_whom(self) -> None:
        if chosen := self.table.chosen():
            whom = chosen[0].name if len(chosen) == 1 else plural(len(chosen), "member")
            self._whom.setText(f"For {whom}")
        else:
            self._whom.setText("For everyone" if self.table.party.lines else "")
