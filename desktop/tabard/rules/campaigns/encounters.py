"""A campaign's encounters: how each stands, putting the party in one, and noting its results."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from tabard.rules.campaigns.document import Campaign
from tabard.rules.campaigns.records import Earned, Result
from tabard.rules.campaigns.treasure import COINS, LOOT_MARKS, REASON, THINGS, loot_given
from tabard.rules.documents import paths
from tabard.rules.documents.money import Currency
from tabard.rules.documents.receipts import Receipt
from tabard.rules.encounters import preparing
from tabard.rules.encounters.document import Encounter, Member, Side
from tabard.rules.fights.results import aftermath
from tabard.rules.fights.results.awards import coins_in, counted
from tabard.rules.fights.state import AnyFight
from tabard.rules.play.moves import Move


class Stage(StrEnum):
    PLANNED = "Planned"
    RUNNING = "Running"
    PLAYED = "Played"


class Met(NamedTuple):
    """A linked encounter as it is now, or why it could not be read."""

    encounter: Encounter | None = None
    fight: AnyFight | None = None
    problem: str = ""

    def gave(self, receipt: Receipt) -> bool:
        own = self.encounter
        return own is not None and (receipt.encounter, receipt.title) == (own.id, own.title)


def results_of(campaign: Campaign, met: Met) -> list[Result]:
    fight_id = met.fight.id if met.fight else None
    return [it for it in campaign.results if it.id == fight_id or met.gave(it.earned[0].receipt)]


def stage_of(campaign: Campaign, met: Met) -> Stage:
    if met.fight and not met.fight.decided:
        is_settled = any(each.id == met.fight.id for each in campaign.results)
        return Stage.PLAYED if is_settled else Stage.RUNNING
    return Stage.PLAYED if met.fight or results_of(campaign, met) else Stage.PLANNED


def with_party(encounter: Encounter, campaign: Campaign) -> Encounter:
    """The living of the party, in place of the characters of the first side. Allies stay.

    If that side is all creatures and has no foes, it is the foes, and the party comes before it.
    """
    encounter = preparing.before_the_fight(encounter)
    first, *others = encounter.sides or (Side(name="Party"),)
    has_characters = any(each.sheet.kind == "character" for each in first.members)
    if first.members and not has_characters and not any(each.members for each in others):
        first, others = Side(name="Party"), [first, *others]
    known = {each.sheet.id: each for each in first.members}
    party = [
        paths.change(
            known.get(it.sheet.id) or Member(sheet=it.sheet),
            id="",
            sheet=it.sheet,
            file=it.file,
            withheld=it.withheld,
        )
        for it in campaign.party
        if it.sheet.status != "dead"
    ]
    own = {each.sheet.id for each in campaign.party}
    allies = (it for it in first.members if it.sheet.kind == "creature" and it.sheet.id not in own)
    first = paths.change(first, members=(*party, *allies))
    met = preparing.with_ids(paths.change(encounter, sides=(first, *others)))
    # A forecast that was kept for another party is no longer true.
    return met if met.sides == encounter.sides else paths.change(met, forecast=None)


def has_foes(encounter: Encounter, campaign: Campaign) -> bool:
    return any(side.members for side in with_party(encounter, campaign).sides[1:])


def with_results(campaign: Campaign, encounters: Iterable[Met], date: str) -> Campaign:
    """`campaign` with what its encounters have written to the members' sheets."""
    results = {each.id: each for each in campaign.results}
    for met in encounters:
        for member in campaign.party:
            sheet = member.sheet
            for receipt in filter(met.gave, sheet.receipts):
                new = Earned(
                    member=member.id, character=sheet.id, name=sheet.title, receipt=receipt
                )
                blank = Result(id=receipt.id, date=date, time=campaign.now, earned=(new,))
                known = results.get(receipt.id)
                result = _with_earned(known or blank, new)
                if result != known and met.fight and met.fight.id == receipt.id:
                    lasted = met.fight.round * met.fight.clock.round_seconds
                    outcome = aftermath.result(met.fight)
                    result = paths.change(result, lasted=lasted, outcome=outcome)
                results[receipt.id] = result
    return paths.change(campaign, results=tuple(results.values()))


def _with_earned(result: Result, new: Earned) -> Result:
    """An older file of the player's does not take a later writing away."""
    earned = {each.member: each for each in result.earned}
    if new.member in earned and earned[new.member].receipt.revision >= new.receipt.revision:
        return result
    return paths.change(result, earned=tuple((earned | {new.member: new}).values()))


def loot_left(campaign: Campaign, met: Met, currency: Currency) -> Move | None:
    """Treasure's parameters for the loot that Results gave to nobody."""
    if met.encounter is None:
        return None
    given = loot_given(campaign)
    coins, things, marks = [], [], []
    for item in met.encounter.loot:
        if (mark := met.encounter.loot_mark(item)) in given:
            continue
        marks.append(mark)
        if found := coins_in(currency, item.name):
            coins.append(currency.text({short: n * item.quantity for short, n in found.items()}))
        else:
            things.append(counted(item.name.replace(",", ""), item.quantity))
    if not marks:
        return None
    move = Move("treasure").having(LOOT_MARKS, " ".join(marks)).having(REASON, met.encounter.title)
    return move.having(COINS, ", ".join(coins)).having(THINGS, ", ".join(things))
