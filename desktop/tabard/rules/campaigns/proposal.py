"""A deed as far as the GM has filled it in: what is asked, what it would do, and doing it."""

from collections.abc import Sequence

from tabard.rules.campaigns.document import Campaign
from tabard.rules.campaigns.party import WHO, Deed, Done, Gathering, Party
from tabard.rules.campaigns.treasure import LOOT_MARKS
from tabard.rules.documents.fields import Field
from tabard.rules.errors import TabardError
from tabard.rules.play.attempts import Attempt
from tabard.rules.play.checks import Outlook
from tabard.rules.play.moves import Move, settled
from tabard.rules.play.referee import Referee


class Proposal:
    """`outlook` is exactly what would change or, if the deed `rolls` anything, its odds."""

    def __init__(self, party: Party, campaign: Campaign, deed: Deed, wanted: Move) -> None:
        self._party, self._campaign, self._deed = party, campaign, deed
        # The caller gives this parameter, and `settled` would drop it for not being in the form.
        unasked: Field = LOOT_MARKS if deed.takes_a_selection else WHO
        self._unasked = {unasked.key: wanted[unasked]}
        self.move = self._completed(settled(wanted, self._fields_for))
        self.fields = self._fields_for(self.move)
        self.rolls = False
        self.outlook: Sequence[Outlook] = ()
        try:
            self.refusal = deed.refusal(self._gathered(self.move), self.move)
            if not self.refusal:
                self._try_it()
        except TabardError as error:
            self.refusal = str(error)

    def perform(self, step: str, date: str, referee: Referee, *, real_dice: bool = False) -> Done:
        if self.refusal:
            raise TabardError(self.refusal)
        party = Gathering(self._party, self._campaign, self.move, step, date, real_dice=real_dice)
        title = self._deed.title(party, self.move)
        self._deed.perform(party, self.move, referee)
        return party.done(self._deed, title, referee.kept_log() or ())

    def _completed(self, move: Move) -> Move:
        return Move(move.action, move.args | self._unasked)

    def _gathered(self, move: Move, *, real_dice: bool = False) -> Gathering:
        return Gathering(self._party, self._campaign, move, real_dice=real_dice)

    def _fields_for(self, move: Move) -> list[Field]:
        move = self._completed(move)
        who = [self._party.who_field()] if self._deed.takes_a_selection else []
        return [*who, *self._deed.fields(self._gathered(move), move)]

    def _try_it(self) -> None:
        """With real dice, so that it stops at the first roll."""
        trial = self._gathered(self.move, real_dice=True)
        run = Attempt(0).run(lambda referee: self._deed.perform(trial, self.move, referee))
        self.rolls = run.question is not None
        changes = () if self.rolls else trial.preview()
        self.outlook = changes or self._deed.outlook(self._gathered(self.move), self.move)
