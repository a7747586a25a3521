"""Combat actions: what a fighter can declare or do, and the GM's tools."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import ClassVar, Generic, Protocol

from tabard.rules.documents.fields import Choice, Field, choice, text
from tabard.rules.fights.ground.questions import Aim
from tabard.rules.fights.ground.rules import Reach
from tabard.rules.fights.state import TARGET, TARGETS, AnyFight, AnyFighter, Fight, Fighter, P, S, T
from tabard.rules.fights.targeting import is_a_threat, usual_target
from tabard.rules.play.checks import Outlook
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

_NOBODY = Choice(0, "Nobody")
WHAT = text("what", "What")
WEAPON = choice("weapon", "With", "")
"""Every game names the weapon of an attack by this key."""


class Timing(Enum):
    DECLARED = auto()
    """Goes into the fighter's plan, and is made on their turn."""

    ON_TURN = auto()
    """Made at once by the fighter whose turn it is; anyone else plans it for their turn."""

    ANY_TIME = auto()
    """Made at once and takes no turn: a save, a fall, a rest."""

    OPENING = auto()
    """Made at once, before round 1 only."""


class MeleeBlow(Protocol):
    """A move whose target and weapon have been looked up."""

    @property
    def target(self) -> AnyFighter: ...

    def resolve(self, referee: Referee) -> None: ...


class Action(Generic[P, S, T]):
    """One kind of move. Its parameter `target`, if it has one, is a fighter's id."""

    key: str
    label: str
    timing: ClassVar[Timing]
    help: ClassVar[str] = ""
    hostile: ClassVar[bool] = False
    """Aimed at a foe: when it is repeated and they are out, it turns to another."""

    binding: ClassVar[bool] = False
    """Keeps its declared target through the round, even if they fall."""

    passive: ClassVar[bool] = False
    """Works by being in the plan, like a defense; there is nothing to perform."""

    goes_first: ClassVar[bool] = False
    """Is planned ahead of the fighter's other moves, whenever it is declared."""

    repeats: ClassVar[bool] = True
    """Is declared again when last round's declarations are repeated."""

    exclusive: ClassVar[str] = ""
    """Planned moves that share this name replace each other."""

    for_everyone: ClassVar[bool] = False
    """Concerns the whole fight, so it is made once however many fighters are selected."""

    outside_fights: ClassVar[bool] = False
    """Is also taken from the sheet, and at once before round 1 or after the end."""

    verb: str = "Do it"
    """The text of the button that takes it from the sheet."""

    def offered(self, fight: Fight[P, S, T], fighter: Fighter[P, S]) -> bool:
        return True

    def fields(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> Sequence[Field]:
        """The parameters to ask for, which may depend on those given so far."""
        return ()

    def refusal(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> str:
        """Why the move cannot be made as things stand, or nothing."""
        if self.hostile and fight.target(move) is None:
            return "There is no target."
        return ""

    def reach(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> Reach | None:
        """How far it reaches, if that matters. `refusal` then leaves distance to shared code."""
        return None

    def melee_blow(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move
    ) -> MeleeBlow | None:
        """A planned move that falls due, if it is a blow that only distance could refuse.

        It answers for `offered`, `refusal`, `reach` and `perform`, which each read the move anew.
        """
        return None

    def aims(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> Sequence[Aim]:
        """Whom or what it must reach."""
        target = fight.target(move)
        return (target,) if target else ()

    def other_ways(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move
    ) -> Sequence[Move]:
        """The same attack with each other weapon, best first, for when this one will not reach."""
        return ()

    def outlook(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move
    ) -> Sequence[Outlook]:
        """The odds. A planned move is in `fighter.plan` by now, so its cost counts."""
        return ()

    def describe(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> str:
        target = fight.find(move[TARGET])
        return f"{self.label} {target.name}" if target else self.label

    def perform(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move, referee: Referee
    ) -> None:
        """Make the move. Only a passive action leaves this as it is."""


class SomethingElse(Action[P, S, T]):
    """Whatever the player says. A game gives it a timing, and any cost."""

    key = "other"
    label = "Something else"
    help = "Anything else that takes an action"
    repeats = False

    def fields(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> Sequence[Field]:
        return (WHAT,)

    def describe(self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move) -> str:
        return move[WHAT].strip() or self.label

    def perform(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], move: Move, referee: Referee
    ) -> None:
        referee.note("{who}: {what}", who=fighter, what=self.describe(fight, fighter, move))


RELOAD = Move(SomethingElse.key, {WHAT.key: "Reloads"})


def refusal_if_dead(fighter: AnyFighter) -> str:
    return "" if fighter.living else f"{fighter.name} is {fighter.status}."


def _candidates(fight: AnyFight, fighter: AnyFighter, *, friendly: bool) -> list[Choice]:
    present = [other for other in fight.fighters if other.present]
    present.sort(
        key=lambda other: (
            (other.side == fighter.side) != friendly,
            not other.able,
            not is_a_threat(other),
        )
    )
    return [
        Choice(other.id, other.name if other.able else f"{other.name} ({other.status})")
        for other in present
        if friendly or other.id != fighter.id
    ]


def target_field(
    fight: AnyFight, fighter: AnyFighter, label: str = "Target", *, friendly: bool = False
) -> Field:
    """Anyone present, foes first; or with `friendly`, the fighter's own side first."""
    usual = fighter if friendly else usual_target(fight, fighter)
    among = _candidates(fight, fighter, friendly=friendly)
    # With no foe left, the default must not be a friend.
    return TARGET.labelled(label).among(among if usual else [_NOBODY, *among], usual and usual.id)


def second_target_field(fight: AnyFight, fighter: AnyFighter, parameter: Field[int]) -> Field:
    return parameter.among([_NOBODY, *_candidates(fight, fighter, friendly=False)])


def targets_field(
    fight: AnyFight, fighter: AnyFighter, *, usual: int | None = None, friendly: bool = False
) -> Field:
    """Any number of those present, the fighter included. `usual` is the id ticked at first."""
    everyone = _candidates(fight, fighter, friendly=friendly)
    if not friendly:
        everyone.append(Choice(fighter.id, fighter.name))
    return TARGETS.among(everyone).starting_at((usual,) if usual else ())
