"""A deed of the party's: its parameters, what it will do to each member, and what came of it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from tabard.rules.campaigns.party import Deed, Done
from tabard.rules.campaigns.proposal import Proposal
from tabard.rules.play.events import Event
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.storage.documents import new_id
from tabard.ui.documents.open_campaign import OpenCampaign, now
from tabard.ui.widgets.move_dialog import MoveDialog, Offer

_WIDTH = 520


class DeedDialog(MoveDialog[Done]):
    def __init__(self, parent: QWidget, opened: OpenCampaign, deed: Deed, move: Move) -> None:
        super().__init__(parent, opened.library, deed.verb, move)
        self._opened, self._deed = opened, deed
        self.setWindowTitle(deed.label)
        self.setMinimumWidth(_WIDTH)
        self.real_dice.setChecked(opened.real_dice)
        self.refresh()

    def offer(self, wanted: Move) -> Offer:
        it = Proposal(self._opened.party(), self._opened.document, self._deed, wanted)
        self._proposal = it
        return Offer(it.move, it.fields, it.refusal, it.outlook, it.rolls)

    def perform(self, referee: Referee) -> Done:
        # Players may have changed their files while the form was being filled in.
        self._opened.read_the_files()
        self.offer(self._wanted)
        real_dice = self._opened.real_dice = self.real_dice.isChecked()
        return self._proposal.perform(new_id(), now(), referee, real_dice=real_dice)

    def report(self, events: Sequence[Event]) -> None:
        # What doing it again would bring must not be read as what has come of it.
        self.outlook.show_outlooks(())

    def keep(self, result: Done) -> bool:
        """It stays open only to show rolls, and never where doing it again would double it."""
        self._opened.take(result)
        if self._opened.failures or not self._proposal.rolls:
            self.accept()
        return True
