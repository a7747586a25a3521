"""A fight's state: slotted dataclasses that the rules change in place."""

import copy
import math
from collections.abc import Set
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tabard.rules.documents.conditions import ConditionEntry, Ending
from tabard.rules.documents.durations import Clock
from tabard.rules.documents.fields import Field, any_of, choice
from tabard.rules.documents.tags import BADLY_HURT, CANNOT_ACT, HURT
from tabard.rules.encounters.document import NO_COVER, Cover
from tabard.rules.fights.ground.geometry import Point
from tabard.rules.fights.powers.state import PowerState
from tabard.rules.play.moves import Move
from tabard.rules.text import slug

if TYPE_CHECKING:
    from tabard.rules.fights.combat import Combat
    from tabard.rules.fights.setup import Setup
    from tabard.rules.values.capabilities import Capabilities
    from tabard.rules.values.ruleset import Ruleset
    from tabard.rules.values.terms import Term

P = TypeVar("P")  # A game's profile of a fighter: numbers read off the sheet, never saved.
S = TypeVar("S")  # A game's state of a fighter, such as damage.
T = TypeVar("T")  # A game's state of the whole fight, such as morale.

TARGET = choice("target", "Target", 0)
TARGETS = any_of("targets", "Targets")


class Status(StrEnum):
    ABLE = "able"
    DOWN = "down"
    DEAD = "dead"
    FLED = "fled"
    WAITING = "waiting"
    """A reinforcement who has not arrived."""

    REMOVED = "removed"


# Python 3.11 is slow to look up an enum's members, and a forecast asks for these by the million.
_ABLE = Status.ABLE
_PRESENT = (Status.ABLE, Status.DOWN, Status.DEAD)
_LIVING = (Status.ABLE, Status.DOWN)
_BEATEN = (Status.DOWN, Status.DEAD, Status.FLED)
_STILL_IN = (Status.ABLE, Status.WAITING)

_WORTH_WAITING = 10
"""The most rounds that a fight goes on for, only so that someone can come to."""


class Phase(StrEnum):
    OPENING = "opening"
    """Before round 1: surprise and the like."""

    DECLARING = "declaring"
    ACTING = "acting"
    CLOSING = "closing"
    """Every turn is taken, and the checks at the end of the round are still to come."""

    OVER = "over"


_DECLARING = Phase.DECLARING
_AT_REST = (Phase.OPENING, Phase.OVER)


class Ends(StrEnum):
    NEVER = "never"
    TURN_START = "turn_start"
    TURN_END = "turn_end"
    ROUND_START = "round_start"
    ROUND_END = "round_end"


@dataclass(frozen=True, slots=True)
class Condition:
    """Ends in `round`, at the moment `ends`; a turn is that of the fighter `anchor`."""

    name: str
    ends: Ends = Ends.NEVER
    round: int = 0
    anchor: int = 0
    secret: bool = False
    source: int = 0
    """The fighter who caused it, where the rules need to know."""

    amount: int = 0
    entry: ConditionEntry | None = None
    """Its modifiers and tags. One that is imposed by name alone gets the library's."""

    @property
    def tags(self) -> frozenset[str]:
        return self.entry.all_tags if self.entry else frozenset()

    def ends_when(self, ending: Ending) -> bool:
        return self.entry is not None and ending in self.entry.ends_when


@dataclass(slots=True)
class Fighter(Generic[P, S]):
    id: int
    name: str
    side: str
    member: str
    profile: P
    capabilities: "Capabilities" = field(compare=False, repr=False)
    state: S
    status: Status = Status.ABLE
    count: int = 1
    """More than one only for a massed member."""

    hidden: bool = False
    unseen: bool = False
    """The players have never seen them, so their number can still change."""

    arrives: int = 1
    real_dice: bool = False
    conditions: list[Condition] = field(default_factory=list)
    plan: list[Move] = field(default_factory=list)
    """This round's moves, of which the first `done` have been made."""

    done: int = 0
    declared: bool = False
    last_plan: list[Move] = field(default_factory=list)
    began: int = 0
    """The last round in which the fighter's turn began."""

    reopened: bool = False
    """Their turn has been given back, and what acts as it begins has acted already."""

    awaited: int = 0
    """The last round in which anyone's condition ends on this fighter's turn."""

    powers: PowerState = field(default_factory=PowerState)
    imposes: bool = False
    """Whether they have ever been the source of a condition."""

    overcome: bool = False
    """Has a condition that puts them out of the fight, whatever their status."""

    removed_as: Status | None = None
    at: Point = (0.0, 0.0)
    """Means something only in a fight `on_ground`."""

    moved: float = 0
    """How far they have gone this round."""

    cover: Cover = NO_COVER
    time_passed: int = field(default=0, compare=False)
    """Rounds outside those of a fight. In a campaign they count from a sunrise on its clock."""

    @property
    def tags(self) -> frozenset[str]:
        """What they are, and what their conditions and powers add; see also `Fight.tags_of`."""
        return self.capabilities.tags

    @property
    def fate(self) -> Status:
        """Their status or, once they are taken out of the list, the one that they had then."""
        if self.status is Status.REMOVED and self.removed_as is not None:
            return self.removed_as
        return self.status

    @property
    def able(self) -> bool:
        return self.status is _ABLE

    @property
    def can_act(self) -> bool:
        return self.status is _ABLE and CANNOT_ACT not in self.capabilities.tags

    @property
    def present(self) -> bool:
        return self.status in _PRESENT

    @property
    def living(self) -> bool:
        """Present and not dead."""
        return self.status in _LIVING

    def planned(self, action: str) -> Move | None:
        """This round's move of that kind, whether or not it has been made."""
        for move in self.plan:
            if move.action == action:
                return move
        return None

    def condition(self, name: str) -> Condition | None:
        for condition in self.conditions:
            if condition.name == name:
                return condition
        return None

    def has(self, name: str) -> bool:
        return bool(self.conditions) and self.condition(name) is not None

    def copy(self) -> "Fighter[P, S]":
        return replace(
            self,
            state=copy.deepcopy(self.state),
            conditions=list(self.conditions),
            powers=self.powers.copy(),
            plan=list(self.plan),
            last_plan=list(self.last_plan),
        )


@dataclass(slots=True)
class Fight(Generic[P, S, T]):
    """Nobody ever leaves `fighters`, so a fighter's id is their place in it, counted from 1.

    `order` is the round's order of turns, and `queue` those in it whose turn is still to come.
    """

    setup: "Setup" = field(compare=False, repr=False)
    state: T
    id: str = ""
    seed: int = 0
    position: int = 0
    round: int = 0
    phase: Phase = Phase.OPENING
    fighters: list[Fighter[P, S]] = field(default_factory=list)
    order: list[int] = field(default_factory=list)
    queue: list[int] = field(default_factory=list)
    acting: int = 0
    at_once: list[int] = field(default_factory=list)
    """Those who were able when the present moment began: they act even if they fall in it."""

    on_ground: bool = False
    distances: dict[str, float] = field(default_factory=dict)
    """By pair, in a fight without ground."""

    @property
    def combat(self) -> "Combat[P, S, T]":
        return self.setup.combat

    @property
    def ruleset(self) -> "Ruleset":
        return self.setup.ruleset

    @property
    def clock(self) -> Clock:
        return self.setup.system.vocabulary.clock

    @property
    def unit(self) -> str:
        return self.setup.system.vocabulary.unit

    @property
    def space(self) -> float:
        return self.setup.system.vocabulary.space

    @property
    def actor(self) -> Fighter[P, S] | None:
        return self.find(self.acting)

    @property
    def decided(self) -> bool:
        """Over, and nobody has come in or got up since to make a fight of it again."""
        return self.phase is Phase.OVER and len(self.sides_left()) < 2

    @property
    def at_rest(self) -> bool:
        """Before round 1, or after the end."""
        return self.phase in _AT_REST

    def fighter(self, fighter_id: int) -> Fighter[P, S]:
        return self.fighters[fighter_id - 1]

    def find(self, fighter_id: int) -> Fighter[P, S] | None:
        return self.fighters[fighter_id - 1] if 0 < fighter_id <= len(self.fighters) else None

    def target(self, move: Move, parameter: Field[int] = TARGET) -> Fighter[P, S] | None:
        """The fighter that a move's parameter names, if they are still there."""
        named = move.args.get(parameter.key, parameter.default)
        if isinstance(named, int) and 0 < named <= len(self.fighters):
            fighter = self.fighters[named - 1]
            if fighter.status in _PRESENT:
                return fighter
        return None

    def targets(self, move: Move) -> list[Fighter[P, S]]:
        found = (self.find(each) for each in move[TARGETS] if isinstance(each, int))
        return [fighter for fighter in found if fighter is not None and fighter.present]

    def standing(self, fighter: Fighter[P, S]) -> bool:
        """Able, or felled only in this same moment."""
        if fighter.status is _ABLE and not fighter.overcome:
            return True
        return fighter.id in self.at_once and fighter.present

    def has_a_turn(self, fighter: Fighter[P, S]) -> bool:
        """Whether they have a turn, or the rest of one, still to come this round."""
        if not self.standing(fighter):
            return False
        return self.phase is _DECLARING or fighter.id == self.acting or fighter.id in self.queue

    def tags_of(self, fighter: Fighter[P, S]) -> frozenset[str]:
        """The fighter's tags, with those that come and go with their health."""
        health, states = self.combat.health(fighter), set(self.combat.states(fighter))
        if health.damage > 0:
            states.add(HURT)
        if health.share_left <= 0.5:
            states.add(BADLY_HURT)
        return fighter.tags | states

    def occasional(
        self,
        fighter: Fighter[P, S],
        what: str,
        subject: str = "",
        against: Set[str] = frozenset(),
        also: Set[str] = frozenset(),
    ) -> "list[Term]":
        """The modifiers of the value `what:subject` whose `when` holds now.

        `against` has the tags of the foe or the danger, and `also` the game's own for this roll.
        """
        if not fighter.capabilities.occasional:
            return []
        own = self.tags_of(fighter) | also
        return fighter.capabilities.terms(slug(what), slug(subject), own, against)

    def on_side(self, side: str) -> list[Fighter[P, S]]:
        return [fighter for fighter in self.fighters if fighter.side == side]

    def foes(self, fighter: Fighter[P, S]) -> list[Fighter[P, S]]:
        """Those on other sides who can still fight, in listed order."""
        others = (it for it in self.fighters if it.side != fighter.side)
        return [it for it in others if it.status is _ABLE and not it.overcome]

    def beaten_foes(self, fighter: Fighter[P, S]) -> list[Fighter[P, S]]:
        others = (it for it in self.fighters if it.side != fighter.side)
        return [it for it in others if it.fate in _BEATEN or (it.overcome and it.fate is _ABLE)]

    def uses_options(self, fighter: Fighter[P, S]) -> bool:
        """Whether Tabard plays the fighter with more than the plainest tactic."""
        return self.setup.sides[fighter.side].uses_options

    def rolls_real_dice(self, side: str) -> bool:
        """Whether a roll for the whole side is made at the table: it is if any of them roll."""
        return any(it.real_dice and it.side == side and it.living for it in self.fighters)

    def is_character(self, fighter: Fighter[P, S]) -> bool:
        return self.setup.members[fighter.member].sheet.kind == "character"

    def sides_left(self) -> list[str]:
        """The sides that have someone able to fight, or still to arrive.

        The paralysed and the like count while their foes can finish them off. Where those can
        do no more to them, the fight is over.
        """
        still_in = [it for it in self.fighters if it.status in _STILL_IN and not it.overcome]
        free = [it for it in still_in if not (it.conditions and self._is_held_for_long(it))]
        if 0 < len(free) < len(still_in) and not any(map(self._can_kill, free)):
            still_in = free
        return list({it.side: None for it in still_in})

    def _is_held_for_long(self, fighter: Fighter[P, S]) -> bool:
        return any(
            CANNOT_ACT in it.tags
            and not (it.entry and it.entry.ended_by_save)
            and (it.ends is Ends.NEVER or it.round > self.round + _WORTH_WAITING)
            for it in fighter.conditions
        )

    def _can_kill(self, fighter: Fighter[P, S]) -> bool:
        effects = (
            it for ready in fighter.capabilities.powers.values() for it in ready.power.effects
        )
        return self.combat.can_wound(fighter) or any(it.damage or it.kills for it in effects)

    def distance(self, one: Fighter[P, S], other: Fighter[P, S], default: float) -> float:
        """In the game's own unit: measured on ground, or else the last given for the pair."""
        if self.on_ground:
            return round(math.dist(one.at, other.at), 2)
        return self.distances.get(pair_of(one.id, other.id), default)

    def set_distance(self, one: Fighter[P, S], other: Fighter[P, S], distance: float) -> None:
        if not self.on_ground:
            self.distances[pair_of(one.id, other.id)] = distance

    def copy(self) -> "Fight[P, S, T]":
        return replace(
            self,
            state=copy.deepcopy(self.state),
            fighters=[fighter.copy() for fighter in self.fighters],
            order=list(self.order),
            queue=list(self.queue),
            at_once=list(self.at_once),
            distances=dict(self.distances),
        )

    def copy_with(self, changed: Fighter[P, S]) -> "Fight[P, S, T]":
        """A copy in which one fighter is as `changed` is, to work out what would then happen."""
        fight = self.copy()
        fight.fighters[changed.id - 1] = changed.copy()
        return fight


@lru_cache(maxsize=4096)
def pair_of(one: int, other: int) -> str:
    return f"{one}-{other}" if one < other else f"{other}-{one}"


AnyFight = Fight[Any, Any, Any]
AnyFighter = Fighter[Any, Any]
