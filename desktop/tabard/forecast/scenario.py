"""What is forecast, and playing it once."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from tabard.rules.documents import paths
from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters import preparing
from tabard.rules.encounters.document import Encounter
from tabard.rules.errors import TabardError
from tabard.rules.fights import roster, rounds
from tabard.rules.fights.results import aftermath
from tabard.rules.fights.setup import Setup
from tabard.rules.fights.state import AnyFight, AnyFighter, Phase, Status
from tabard.rules.play.events import Tone
from tabard.rules.play.referee import Referee
from tabard.rules.text import numbered

Pause = Callable[[AnyFight, Referee], None]
"""What the party does once a fight is over, such as a rest."""

_FALLEN = (Status.DOWN, Status.DEAD)


class Ending(NamedTuple):
    """How one run ended. `winner` and `damage` go by the scenario's `side_names`."""

    winner: int | None
    rounds: int
    damage: tuple[int, ...]
    fallen: tuple[str, ...]
    dead: tuple[str, ...]
    health_lost: int = 0
    """What the party lacks at the end, in hundredths of its whole health. The helpless lack all."""

    powers_used: int = 0
    """The spells and other powers that the party chose to use."""

    abilities_used: frozenset[tuple[str, str]] = frozenset()
    """By the sheet's title and the ability's name, if the referee keeps count."""

    anyone_helpless: bool = False
    """Whether any of `fallen` was beaten by a condition."""


@dataclass(frozen=True, slots=True)
class Scenario:
    """Encounters in a row. The first side of the first is the party, who go through them all.

    With `start`, the first is played on from the middle of that fight.
    """

    setups: tuple[Setup, ...]
    start: AnyFight | None = None
    pauses: tuple[Pause | None, ...] = ()
    """Those after the first encounters."""

    @classmethod
    def of(
        cls, setup: Setup, start: AnyFight | None = None, then: Sequence[Encounter] = ()
    ) -> "Scenario":
        """The party takes the place of the first side of each encounter in `then`."""
        setups = [setup]
        for encounter in then:
            if encounter.system != setup.system.key:
                raise TabardError(
                    f"{encounter.title} is for {encounter.system}, not {setup.system.key}."
                )
        if sum(bool(side.members) for side in setup.encounter.sides) < 2:
            raise TabardError("A forecast needs two sides with someone on them.")
        for encounter in map(preparing.before_the_fight, then):
            # The party's places belong to the ground of the first encounter.
            party = preparing.with_members(setup.encounter, preparing.unplaced).sides[0]
            sides = (party, *encounter.sides[1:])
            joined = preparing.with_ids(paths.change(encounter, sides=sides))
            setups.append(Setup(setup.system, setup.combat, setup.library, joined))
        return cls(tuple(setups), start)

    def side_names(self) -> list[str]:
        """The party, then its opponents in each encounter."""
        later = (side for setup in self.setups[1:] for side in setup.encounter.sides[1:])
        return list(numbered(side.name for side in (*self.setups[0].encounter.sides, *later)))

    def first_fight(self, referee: Referee) -> AnyFight:
        if self.start is not None:
            return self.start.copy()
        fight = roster.muster(self.setups[0], referee)
        rounds.begin(fight, referee)
        return fight

    def fights(self, referee: Referee) -> Iterator[AnyFight]:
        """Each encounter as it ends, for as long as the party wins."""
        fight = self.first_fight(referee)
        for following, pause in zip_longest((*self.setups[1:], None), self.pauses):
            if not fight.decided:
                rounds.play_out(fight, referee)
            yield fight
            if following is None or _winner(fight) != 0:
                return
            if pause:
                pause(fight, referee)
            referee.note("{name}", Tone.HEADING, name=following.encounter.title)
            fight = _next_fight(fight, following, referee)

    def play(self, referee: Referee) -> Ending:
        damage, played, powers_used = [0], 0, 0
        winner: int | None = None
        fates: dict[str, Status] = {}
        for fight in self.fights(referee):
            taken = dict.fromkeys(fight.setup.sides, 0)
            party, lost, whole = next(iter(taken)), 0, 0
            for fighter in fight.fighters:
                health = fight.combat.health(fighter)
                taken[fighter.side] += max(0, health.damage)
                if fighter.side == party:
                    hurt = min(health.limit, max(0, health.damage))
                    lost += health.limit if _is_helpless(fight, fighter) else hurt
                    whole += health.limit
                    powers_used += fighter.powers.actions_taken
            damage[0], *others = taken.values()
            winner = _winner(fight)
            if winner:  # The party is side 0 throughout; its foes follow those of earlier fights.
                winner += len(damage) - 1
            damage += others
            played += fight.round if fight.phase is Phase.OVER else fight.round - 1
            fates |= {f.name: f.status for f in watched(fight) if _has_fallen(fight, f)}
        dead = tuple(name for name, status in fates.items() if status is Status.DEAD)
        health_lost = round(100 * lost / max(1, whole))
        used = frozenset(referee.abilities_used or ())
        helpless = any(status not in _FALLEN for status in fates.values())
        fallen = tuple(fates)
        return Ending(
            winner, played, tuple(damage), fallen, dead, health_lost, powers_used, used, helpless
        )


def watched(fight: AnyFight) -> list[AnyFighter]:
    """Those whose fate is reported: the characters or, if there are none, the party."""
    characters = list(filter(fight.is_character, fight.fighters))
    return characters or fight.on_side(next(iter(fight.setup.sides)))


def _has_fallen(fight: AnyFight, fighter: AnyFighter) -> bool:
    return fighter.status in _FALLEN or _is_helpless(fight, fighter)


def _is_helpless(fight: AnyFight, fighter: AnyFighter) -> bool:
    """Turned to stone, say, or left paralysed with the foes in possession of the field."""
    if not (fighter.able and fighter.conditions):
        return False
    return fighter.overcome or fighter.side not in fight.sides_left()


def _winner(fight: AnyFight) -> int | None:
    left = fight.sides_left()
    return list(fight.setup.sides).index(left[0]) if len(left) == 1 else None


def _next_fight(last: AnyFight, setup: Setup, referee: Referee) -> AnyFight:
    # The party is matched by member, since a copy's number depends on who else is in the fight.
    party = _party(last)
    carried = {member: [_as_left(last, f) for f in copies] for member, copies in party.items()}
    fight = roster.muster(setup, referee, carried=carried)
    for member, copies in _party(fight).items():
        for fighter, before in zip(copies, party[member], strict=False):
            fighter.name, fighter.count = before.name, before.count
            if before.status in (*_FALLEN, Status.REMOVED):
                fighter.status = before.status
    rounds.begin(fight, referee)
    return fight


def _party(fight: AnyFight) -> dict[str, list[AnyFighter]]:
    copies: dict[str, list[AnyFighter]] = {}
    for fighter in fight.on_side(next(iter(fight.setup.sides))):
        copies.setdefault(fighter.member, []).append(fighter)
    return copies


def _as_left(fight: AnyFight, fighter: AnyFighter) -> Sheet:
    return aftermath.with_changes(fight, fighter, fight.setup.members[fighter.member].sheet)
