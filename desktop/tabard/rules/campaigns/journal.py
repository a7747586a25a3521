"""The campaign's journal: its steps, its fights and the GM's notes, by date."""

from collections.abc import Sequence

from tabard.rules.campaigns.document import Campaign
from tabard.rules.campaigns.records import Record, Result
from tabard.rules.documents import paths
from tabard.rules.documents.receipts import Receipt
from tabard.rules.fights.results.awards import counted
from tabard.rules.play.events import Event
from tabard.rules.text import one_line

MOST_STEPS_KEPT = 3000
"""Past it the oldest steps drop out. Notes and fights stay."""

_MOST_LINES = 60


def with_step(
    campaign: Campaign, step: str, date: str, title: str, events: Sequence[Event]
) -> Campaign:
    lines = [each.text for each in events if each.text != title]
    if (more := len(lines) - _MOST_LINES) > 0:
        lines[_MOST_LINES // 2 : -_MOST_LINES // 2] = [f"… and {more:,} more lines …"]
    notes = "\n".join(one_line(line) for line in lines)
    record = Record(id=step, name=title, date=date, time=campaign.now, notes=notes)
    steps = [each.id for each in campaign.journal if not each.by_hand]
    dropped = set(steps[: max(0, len(steps) + 1 - MOST_STEPS_KEPT)])
    kept = (each for each in campaign.journal if each.by_hand or each.id not in dropped)
    return paths.change(campaign, journal=(*kept, record))


def with_note(campaign: Campaign, step: str, date: str, text: str) -> Campaign:
    record = Record(id=step, name="Note", date=date, time=campaign.now, notes=text, by_hand=True)
    return paths.change(campaign, journal=(*campaign.journal, record))


def with_note_changed(campaign: Campaign, note: Record, text: str) -> Campaign:
    """A note with no text is removed."""
    at = ("journal", campaign.journal.index(note))
    return paths.put(campaign, (*at, "notes"), text) if text.strip() else paths.remove(campaign, at)


def records(campaign: Campaign, experience_unit: str) -> list[Record]:
    """The oldest first."""
    fights = (_of_a_fight(each, experience_unit) for each in campaign.results)
    return sorted((*campaign.journal, *fights), key=lambda each: each.date)


def gains(receipt: Receipt, experience_unit: str) -> list[str]:
    loot = [counted(it.name, it.quantity) for it in receipt.loot]
    return [f"{receipt.experience:,} {experience_unit}", *loot] if receipt.experience else loot


def _of_a_fight(result: Result, experience_unit: str) -> Record:
    lines = [result.outcome] if result.outcome else []
    for each in result.earned:
        fate = [] if each.receipt.status == "able" else [each.receipt.status]
        if said := [*fate, *gains(each.receipt, experience_unit)]:
            lines.append(f"{each.name}: {', '.join(said)}")
    title = result.earned[0].receipt.title
    return Record(name=title, date=result.date, time=result.time, notes="\n".join(lines))
