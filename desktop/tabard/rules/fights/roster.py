"""Making fighters from an encounter's members, and bringing them in."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters.document import MOST_FIGHTERS, Member, Side
from tabard.rules.errors import TabardError
from tabard.rules.fights.ground import placing
from tabard.rules.fights.results import carrying
from tabard.rules.fights.setup import Setup
from tabard.rules.fights.state import AnyFight, AnyFighter, Condition, Fight, Fighter, Phase, Status
from tabard.rules.play.referee import Referee


def muster(
    setup: Setup,
    referee: Referee,
    fight_id: str = "",
    seed: int = 0,
    carried: Mapping[str, Sequence[Sheet]] | None = None,
) -> AnyFight:
    """A fight before its first round. `carried` has, by member, a starting sheet for each copy."""
    fight: AnyFight = Fight(setup, setup.combat.fight_state(), fight_id, seed)
    setup.first_names = setup.first_names or _first_names(fight)
    for side, member in setup.encounter.members():
        made = _make_all(fight, side, member, setup.first_names[member.id])
        if carried:
            for fighter, sheet in zip(made, carried.get(member.id, ()), strict=False):
                carrying.bring_in(fight, fighter, sheet)
        _bring_in(fight, made, referee)
    if setup.has_starts:
        placing.start(fight)
    return fight


def _first_names(fight: AnyFight) -> dict[str, list[str]]:
    members = list(fight.setup.members.values())
    in_sight: Counter[str] = Counter()
    for member in members:
        in_sight[member.sheet.title] += 0 if _is_unseen(member) else _copies(fight, member)
    # Copies are numbered in the order in which they come into sight, so no gap betrays the others.
    taken: set[str] = set()
    names = {}
    for member in sorted(members, key=lambda each: (each.hidden, each.arrives)):
        title = member.sheet.title
        names[member.id] = _names(
            taken, title, _copies(fight, member), numbered=in_sight[title] > 1
        )
    return names


def enlist(fight: AnyFight, side: Side, member: Member, referee: Referee) -> list[AnyFighter]:
    """Make the fighters of a member who has been added to `fight.setup` in mid-fight."""
    taken = {fighter.name for fighter in fight.fighters}
    names = _names(taken, member.sheet.title, _copies(fight, member), numbered=False)
    made = _make_all(fight, side, member, names)
    placing.join(fight, made)
    return _bring_in(fight, made, referee)


def _make_all(fight: AnyFight, side: Side, member: Member, names: list[str]) -> list[AnyFighter]:
    return [_make(fight, side, member, name, member.count // len(names)) for name in names]


def _bring_in(fight: AnyFight, made: list[AnyFighter], referee: Referee) -> list[AnyFighter]:
    for fighter in made:
        was_dead = fighter.status is Status.DEAD
        fight.setup.combat.enter(fight, fighter, referee)
        if was_dead:
            fighter.status = Status.DEAD
        if fighter.able and fighter.arrives > max(1, fight.round):
            fighter.status = Status.WAITING
        else:
            come_into_sight(fight, fighter, referee)
            take_a_place(fight, fighter, referee)
    return made


def come_into_sight(fight: AnyFight, fighter: AnyFighter, referee: Referee) -> None:
    """Take the lowest number that the players have not seen, so that no gap betrays the others."""
    if not fighter.unseen or fighter.hidden or not fighter.present:
        return
    fighter.unseen = False
    title = fight.setup.members[fighter.member].sheet.title

    def number(copy: AnyFighter) -> float:
        named = re.fullmatch(rf"{re.escape(title)}(?: ([0-9]+))?", copy.name)
        return int(named[1] or 1) if named else math.inf

    lurkers = [it for it in fight.fighters if it.unseen and _is_out_of_sight(it)]
    lurker = min(lurkers, key=number, default=None)
    if lurker and number(lurker) < number(fighter):
        fighter.name, lurker.name = lurker.name, fighter.name
        template = (
            "{one} and the unseen {other} have swapped numbers, so that the players see no gap"
        )
        referee.note(template, one=fighter, other=lurker)


def _is_out_of_sight(fighter: AnyFighter) -> bool:
    return fighter.hidden or not fighter.present


def detach(fight: AnyFight, mass: AnyFighter, count: int, referee: Referee) -> list[AnyFighter]:
    """Take `count` out of a massed fighter, as fresh fighters of their own."""
    side, member = fight.setup.sides[mass.side], fight.setup.members[mass.member]
    taken = {fighter.name for fighter in fight.fighters}
    names = _names(taken, member.sheet.title, min(count, mass.count), numbered=True)
    made = [_make(fight, side, member, name, 1) for name in names]
    mass.count -= len(made)
    if not mass.count:
        mass.status = Status.REMOVED
    for fighter in made:
        fighter.hidden, fighter.real_dice, fighter.arrives = mass.hidden, mass.real_dice, 1
    if fight.on_ground:
        placing.gather(fight, made, mass.at)
    return _bring_in(fight, made, referee)


def arrive(fight: AnyFight, fighter: AnyFighter, referee: Referee) -> None:
    fighter.status = Status.ABLE
    come_into_sight(fight, fighter, referee)
    referee.note("{who} arrives", who=fighter)
    if fight.on_ground:
        placing.step_aside(fight, fighter)
    take_a_place(fight, fighter, referee)


def _is_unseen(member: Member) -> bool:
    return member.hidden or member.arrives > 1


def _copies(fight: AnyFight, member: Member) -> int:
    return 1 if fight.setup.is_massed(member) else member.count


def _names(taken: set[str], title: str, copies: int, *, numbered: bool) -> list[str]:
    """New names, added to `taken`. The removed stay listed, so no number is used twice."""
    if len(taken) + copies > MOST_FIGHTERS:
        raise TabardError(f"A fight is limited to {MOST_FIGHTERS} combatants.")
    if copies == 1 and not numbered and not {title, f"{title} 1"} & taken:
        names = [title]
    else:
        start = 2 if title in taken and not numbered else 1
        numbers = range(start, start + len(taken) + copies)
        names = [name for n in numbers if (name := f"{title} {n}") not in taken][:copies]
    taken.update(names)
    return names


def _make(fight: AnyFight, side: Side, member: Member, name: str, count: int) -> AnyFighter:
    conditions = [Condition(it.name, entry=it.timeless) for it in member.sheet.conditions]
    profile, capabilities = fight.setup.fitted(member.id, conditions)
    fighter: AnyFighter = Fighter(
        id=len(fight.fighters) + 1,
        name=name,
        side=side.id,
        member=member.id,
        profile=profile,
        capabilities=capabilities,
        state=None,
        count=count,
        hidden=member.hidden,
        unseen=_is_unseen(member) or member.joined,
        arrives=member.arrives,
        real_dice=side.rolls_real_dice(member),
    )
    fight.fighters.append(fighter)
    carrying.bring_in(fight, fighter, member.sheet)
    return fighter


def take_a_place(fight: AnyFight, fighter: AnyFighter, referee: Referee) -> None:
    """Put someone who is present into the order, if they are not in it yet."""
    if not fighter.present or fighter.id in fight.order:
        return
    fight.order.append(fighter.id)
    if fight.phase in (Phase.ACTING, Phase.CLOSING):
        fight.queue.append(fighter.id)
        fight.combat.join_round(fight, fighter, referee)
