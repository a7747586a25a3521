"""A forecast in one line, and what changed between two of them."""

from collections.abc import Iterator
from typing import NamedTuple

from tabard.forecast.tally import Tally
from tabard.rules.encounters.document import Encounter, Member, Side
from tabard.rules.fights.table.pages import TACTICS
from tabard.rules.text import number_text, percent_text

USUAL_MARGIN = 0.01
FEWEST_FIGHTS = 10
"""A verdict on fewer would mislead."""


class Goal(NamedTuple):
    """The least chance to win, and the greatest chance of a death, that the party may have."""

    name: str
    win: float
    death: float = 1.0

    def is_met(self, tally: Tally) -> bool:
        return tally.win(0) >= self.win and tally.anyone_lost <= self.death


GOALS = (
    Goal("Easy", 0.99, 0.02),
    Goal("Fair", 0.96, 0.1),
    Goal("Hard", 0.9, 0.2),
    Goal("Deadly", 0.6, 1.0),
)


def grade(tally: Tally) -> str:
    """The name of the easiest goal that is met."""
    return next((goal.name for goal in GOALS if goal.is_met(tally)), "Desperate")


def verdict_text(tally: Tally) -> str:
    parts = [f"wins {_chance_text(tally.win(0))}", f"a death {_chance_text(tally.anyone_dies)}"]
    if tally.helpless:
        parts.append(f"someone left helpless {_chance_text(tally.anyone_helpless)}")
    parts.append(f"costs {tally.mean_health_lost:.0%} of its health")
    if tally.mean_powers_used >= 0.05:
        parts[-1] += f" and {tally.mean_powers_used:.1f} powers"
    return f"{grade(tally)}: the party {', '.join(parts)}"


def _chance_text(chance: float) -> str:
    return f"{chance:.0%}" if 0.01 < chance < 0.99 else percent_text(chance)


def changes_between(old: Encounter, new: Encounter) -> str:
    """In a few words, what was changed that bears on a forecast."""
    return ", ".join(_changes(old, new)) or "other changes"


def _changes(old: Encounter, new: Encounter) -> Iterator[str]:
    before = {member.id: member for _, member in old.members()}
    for _, member in new.members():
        yield from _member_changes(before.pop(member.id, None), member)
    yield from (f"no {member.sheet.title}" for member in before.values())
    old_sides = {side.id: side for side in old.sides}
    for side in new.sides:
        yield from _tactic_changes(old_sides.get(side.id, side), side)
    if old.distance != new.distance:
        yield "no ground" if new.distance is None else f"{number_text(new.distance)} apart"
    if (old.options, old.overrides) != (new.options, new.overrides):
        yield "the rules"


def _tactic_changes(old: Side, new: Side) -> Iterator[str]:
    for tactic in TACTICS:
        labels = {choice.value: choice.label.lower() for choice in tactic.choices}
        was, now = (labels[getattr(side, tactic.key)] for side in (old, new))
        if was != now:
            yield f"{new.name} {was} → {now}"


def _member_changes(old: Member | None, new: Member) -> Iterator[str]:
    name = new.sheet.title
    if old is None:
        yield f"+{new.count} {name}"
        return
    if old.count != new.count:
        yield f"{name} {old.count} → {new.count}"
    if old.sheet != new.sheet:
        yield f"the sheet of {name}"
    if (old.at, old.starts, old.cover) != (new.at, new.starts, new.cover):
        yield f"the place of {name}"
    if (old.hidden, old.arrives) != (new.hidden, new.arrives):
        yield f"the arrival of {name}"
