"""An open campaign: its party follows the players' files, and its steps are written to them."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from tabard.rules import registry
from tabard.rules.campaigns import deliveries, encounters
from tabard.rules.campaigns.document import Campaign
from tabard.rules.campaigns.encounters import Met
from tabard.rules.campaigns.party import Done, Party
from tabard.rules.documents import paths
from tabard.rules.encounters.document import Member
from tabard.rules.errors import TabardError
from tabard.storage import documents
from tabard.storage.documents import Loaded
from tabard.ui.documents.linked_encounters import LinkedEncounters
from tabard.ui.documents.linked_sheet import LinkedSheet, sheet_at
from tabard.ui.documents.open_document import PlainDocument, Step


def now() -> str:
    """For the journal, which is in the order of these."""
    return datetime.now().isoformat(" ", "milliseconds")


class OpenCampaign(PlainDocument[Campaign]):
    def __init__(self, campaign: Campaign, path: Path | None, problems: Sequence[str]) -> None:
        super().__init__(campaign.system, path)
        self._document = campaign

        self.real_dice = False
        self.failures: list[str] = []
        """Why the latest step has not reached every file."""

        self._encounters = LinkedEncounters(campaign.system)
        self._party: Party | None = None
        self._has_posted = False
        self._note(campaign, problems)
        # A save in the middle of a step would mark the wrong place in the history as clean.
        self.history.indexChanged.connect(self._deliver_what_was_posted)

    @property
    def problems(self) -> list[str]:
        return [*self._of_party, *self._of_file]

    def party(self) -> Party:
        mustered = paths.change(self._document.as_encounter(), name="")
        if self._party is None or self._party.setup.encounter != mustered:
            setup = documents.setup_of(mustered)
            setup.own_library = self.packs.library(self.system.key) if self.packs else None
            self._party = Party(setup, registry.evening(self.system.key))
        return self._party

    def encounters(self) -> list[Met]:
        """One for each of the campaign's links, as of the last `read_the_files`."""
        links = self._document.encounters
        return [self._encounters.met(each, self.opened_at, self.versions) for each in links]

    def unfinished(self) -> list[Member]:
        """Those whom a step has yet to reach."""
        return [it for it in self._document.party if deliveries.unfinished(self._document, it)]

    def restore(self, text: str, loaded: Loaded) -> None:
        assert isinstance(loaded.document, Campaign)
        self._note(loaded.document, loaded.problems)
        if loaded.document != self._document:
            self.history.push(Step(text, super()._show, self._document, loaded.document))

    def read_the_files(self) -> None:
        """Follow the players' files and the encounters, without making an undo step."""
        self._encounters.forget_the_changed()
        before = self._document = self._read_again(self._document)
        self._document = encounters.with_results(before, self.encounters(), now())
        if self._document.results != before.results:
            self.mark_unsaved()
        self.changed.emit()

    def take(self, done: Done) -> None:
        """Make one step of a change to the campaign and to its members' files."""
        documents.check_change(
            self._document, deliveries.posted(done.campaign, done.deliveries, withdrawn=False)
        )

        def show(campaign: Campaign) -> None:
            present = deliveries.with_present(campaign, self._document)
            is_undone = campaign is not done.campaign
            self._document = deliveries.posted(present, done.deliveries, withdrawn=is_undone)
            self._has_posted = True

        self.history.push(Step(done.title, show, self._document, done.campaign))

    def deliver(self) -> None:
        """Write what the members lack. The campaign goes first, so that it can be done again."""
        self.failures = []
        if self._saved():
            party = tuple(map(self._delivered_to, self._document.party))
            self._document = deliveries.cleared(
                paths.change(self._document, party=party), self._is_saved
            )
            self._saved()
        self.changed.emit()

    def give_up(self) -> None:
        """Leave the unfinished step as far as it got."""
        self._document, self.failures = deliveries.given_up(self._document), []
        self._saved()
        self.changed.emit()

    def _deliver_what_was_posted(self) -> None:
        if self._has_posted:
            self._has_posted = False
            self.deliver()

    def _delivered_to(self, member: Member) -> Member:
        waiting = [it for it in deliveries.for_member(self._document, member) if it.pending]
        if not waiting:
            return member
        change = partial(deliveries.delivered, waiting)
        try:
            link = self._link(member)
            sheet = link.change(waiting[-1].title, change) if link else change(member.sheet)
        except TabardError as error:
            self.failures.append(str(error))
            return member
        return paths.change(member, sheet=sheet)

    def _link(self, member: Member) -> LinkedSheet | None:
        if member.file and self.versions:
            return LinkedSheet(member, self.opened_at, self.versions)
        return None

    def _is_saved(self, member: Member) -> bool:
        link = None if member.withheld else self._link(member)
        return not (link and link.has_unsaved_edits)

    def _saved(self) -> bool:
        """Whether the campaign's file, if it has one, now has all of it."""
        try:
            if self.path:
                self.save(self.path)
        except TabardError as error:
            self.failures.append(str(error))
            self.mark_unsaved()
            return False
        return True

    def _show(self, document: Campaign) -> None:
        super()._show(deliveries.with_present(document, self._document))

    def _note(self, campaign: Campaign, problems: Sequence[str]) -> None:
        """Keep the party's problems apart from the file's: each rereading replaces them."""
        _, self._of_party = documents.reread(campaign.party, campaign.system)
        self._of_file = [each for each in problems if each not in self._of_party]

    def _read_again(self, document: Campaign) -> Campaign:
        load = partial(sheet_at, self.opened_at)
        party, self._of_party = documents.reread(document.party, document.system, load)
        return paths.change(document, party=party)
