"""What a search for balance may turn: a member's count, a leader's health, the distance."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tabard.rules.documents import paths
from tabard.rules.documents.models import Modifier
from tabard.rules.encounters import preparing
from tabard.rules.encounters.document import MOST_FIGHTERS, Encounter, Member
from tabard.rules.fights.setup import Setup
from tabard.rules.text import number_text

_MOST_MASSED = 1_000_000
_BALANCED = "Balanced"
_MOST_HEALTH_ADDED = 999
_SPACES_APART = (1, 2, 4, 6, 8, 12, 16, 20, 24, 30, 36, 48, 60)


class Knob(NamedTuple):
    """`settings` run from the easiest for the party to the hardest, unless that is not `known`."""

    settings: Sequence[int]
    start: int
    """The place in `settings` at which a search begins."""

    turned: Callable[[Encounter, int], Encounter]
    text: Callable[[int], str]
    known: bool = True


def count_knob(setup: Setup, member_id: str) -> Knob:
    member, encounter = setup.members[member_id], setup.encounter
    path = preparing.member_path(encounter, member_id)
    others = (each for each in setup.members.values() if each is not member)
    most = MOST_FIGHTERS - sum(1 if setup.is_massed(each) else each.count for each in others)
    most = _MOST_MASSED if setup.is_massed(member) else max(1, most)
    counts = range(most, 0, -1) if path[1] == encounter.sides[0].id else range(1, most + 1)
    return Knob(
        counts,
        counts.index(min(member.count, most)),
        lambda encounter, count: paths.put(encounter, (*path, "count"), count),
        lambda count: f"{count:,} × {member.sheet.title}",
    )


def health_knob(setup: Setup, member_id: str) -> Knob:
    """A modifier on the sheet of a foe; of several copies, one is made their leader."""
    targets, member = setup.system.health_values, setup.members[member_id]
    kept = tuple(each for each in member.sheet.modifiers if each.name != _BALANCED)
    sheet = paths.change(member.sheet, modifiers=kept)
    derived = setup.system.derive(sheet, setup.ruleset_of(sheet))
    values = [value for target in targets if (value := derived.get(target))]
    least = max(-_MOST_HEALTH_ADDED, 1 - min(value.value for value in values))

    def turned(encounter: Encounter, amount: int) -> Encounter:
        path = preparing.member_path(encounter, member_id)
        added = [Modifier(name=_BALANCED, target=value.key, amount=amount) for value in values]
        changed = paths.change(sheet, modifiers=(*kept, *added)) if amount else sheet
        now: Member = paths.get(encounter, path)
        if changed == now.sheet:
            return encounter
        if now.count == 1:
            return paths.put(encounter, path, paths.change(now, sheet=changed, file=""))
        leader = paths.change(changed, name=f"{sheet.title} leader")
        return preparing.add_variant(encounter, member_id, leader)

    def text(amount: int) -> str:
        return f"one {sheet.title} with {values[0].label} {values[0].value + amount}"

    return Knob(range(least, _MOST_HEALTH_ADDED + 1), -least, turned, text)


def distance_knob(setup: Setup) -> Knob:
    """Which way is harder depends on who has the bows."""
    words = setup.system.vocabulary
    distances = [round(spaces * words.space) for spaces in _SPACES_APART]
    return Knob(
        distances,
        len(distances) // 2,
        preparing.laid_out,
        lambda distance: f"{number_text(distance)} {words.unit} apart",
        known=False,
    )
