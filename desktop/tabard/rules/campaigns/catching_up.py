"""A player's newer file: taking it in, and offering it the awards that it lacks."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tabard.rules.campaigns import changes, deliveries, journal
from tabard.rules.campaigns.document import Campaign
from tabard.rules.campaigns.party import Deed, Done, Gathering
from tabard.rules.campaigns.records import Delivery
from tabard.rules.documents import paths, receipts
from tabard.rules.documents.fields import Field, flag
from tabard.rules.documents.receipts import Receipt
from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters.document import Member
from tabard.rules.errors import TabardError
from tabard.rules.fights.results import aftermath
from tabard.rules.fights.results.awards import Giving, loot_changes
from tabard.rules.fights.state import AnyFighter
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.text import fold

Award = Delivery | Receipt


class _Offer(NamedTuple):
    fighter: AnyFighter
    award: Award
    field: Field[bool]


def owner_of(campaign: Campaign, sheet: Sheet) -> Member | None:
    """The member whose sheet it is: by its id, or else by its name."""
    alike = [
        it
        for it in campaign.party
        if (it.sheet.system, it.sheet.kind) == (sheet.system, sheet.kind)
    ]
    by_id = (each for each in alike if each.sheet.id == sheet.id)
    by_name = (each for each in alike if fold(each.sheet.title) == fold(sheet.title))
    return next(by_id, None) or next(by_name, None)


def taking_in(campaign: Campaign, sheets: Sequence[Sheet], step: str, date: str) -> Done:
    """Members' sheets become these, but keep their notes of undoable steps and shared loot."""
    title = f"Take in {', '.join(each.title for each in sheets)}"
    made: dict[str, Delivery] = {}
    for sheet in sheets:
        if (member := owner_of(campaign, sheet)) is None:
            raise TabardError(f"{sheet.title} is not in the party. Add the file instead.")
        if member.id in made:
            raise TabardError(f"Two of these files are of {sheet.title}. Choose the newer.")
        own = member.sheet
        notes = paths.change(own.received, awards=sheet.received.awards)
        made[member.id] = Delivery(
            id=step,
            member=member.id,
            character=own.id,
            title=title,
            changes=changes.between(own, paths.change(sheet, id=own.id, received=notes)),
        )
    return Done(title, journal.with_step(campaign, step, date, title, ()), tuple(made.values()))


def owed(campaign: Campaign, member: Member) -> list[Award]:
    """What the member's file lacks of their awards, and what it has of those that were undone."""
    sheet = member.sheet
    of_fights = (
        each.receipt
        for result in campaign.results
        for each in result.earned
        if (each.member, each.character) == (member.id, sheet.id)
    )
    of_steps = (each for each in deliveries.for_member(campaign, member) if not each.pending)
    return [
        *(each for each in of_fights if _lacks(sheet, each)),
        *(each for each in of_steps if deliveries.is_due(each, sheet)),
    ]


def _lacks(sheet: Sheet, receipt: Receipt) -> bool:
    own = receipts.find(sheet.receipts, receipt.id)
    differs = (own.experience, own.loot) != (receipt.experience, receipt.loot)
    return differs and own.revision < receipt.revision and receipt.id not in sheet.fights


class CatchUp(Deed):
    """What is left unticked counts as had, and is not offered again."""

    key, label, verb, icon = "catch_up", "Awards not yet received", "Give the ticked", "gift"
    takes_a_selection = False

    def fields(self, party: Gathering, move: Move) -> Sequence[Field]:
        return [each.field for each in self._offers(party)]

    def refusal(self, party: Gathering, move: Move) -> str:
        return "" if any(self._offers(party)) else "Everyone has all their awards."

    def perform(self, party: Gathering, move: Move, referee: Referee) -> None:
        for fighter, award, field in list(self._offers(party)):
            sheet, is_given = party.sheet(fighter), move[field]
            if isinstance(award, Receipt):
                sheet = _with_results(party, sheet, award, is_given=is_given)
            elif is_given:
                sheet = deliveries.delivered([award], sheet)
            else:
                sheet = deliveries.noted(award, sheet)
            party.put(fighter, sheet)
            said = _text(party, award) if is_given else f"passes over {award.title}, for good"
            party.tell(fighter.name, said, referee)

    def _offers(self, party: Gathering) -> Iterator[_Offer]:
        for fighter in party.fight.fighters:
            for award in owed(party.campaign, party.setup.members[fighter.member]):
                label = f"{fighter.name}: {_text(party, award)}"
                tick = flag(f"{fighter.member}:{award.id}", label, default=True, hint=award.date)
                yield _Offer(fighter, award, tick)


def _text(party: Gathering, award: Award) -> str:
    if isinstance(award, Receipt):
        gains = ", ".join(journal.gains(award, party.setup.system.experience_unit))
        return f"{gains or 'nothing'} in all ({award.title})"
    text = f"{award.summary} ({award.title})"
    return f"take back {text}" if award.withdrawn else text


def _with_results(party: Gathering, sheet: Sheet, receipt: Receipt, *, is_given: bool) -> Sheet:
    """Only the fight's awards: the health in a player's own file stands."""
    had = receipts.find(sheet.receipts, receipt.id)
    giving = Giving(party.setup, receipt.id, receipt.title)
    if is_given:
        if more := receipt.experience - had.experience:
            sheet = giving.with_experience(sheet, more, receipt.date)
        for share, more in loot_changes(had.loot, receipt.loot):
            sheet = giving.with_loot(sheet, share, more, "")
    return aftermath.with_receipt(sheet, receipt)
