"""What a game provides for fights. `rounds` calls these hooks; the game keeps its own round."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, cast

from tabard.rules.documents.fields import Field
from tabard.rules.documents.paths import Path
from tabard.rules.documents.sheets import Sheet
from tabard.rules.documents.tags import CANNOT_ACT
from tabard.rules.fights.actions import Action, Timing
from tabard.rules.fights.add_condition import AddCondition
from tabard.rules.fights.autoplay.rules import Tactics
from tabard.rules.fights.clock import PassTime
from tabard.rules.fights.ground.actions import Close, Flee, Walk
from tabard.rules.fights.ground.rules import GroundRules
from tabard.rules.fights.powers.actions import ApplyEffect, UsePower
from tabard.rules.fights.powers.rules import PowerRules
from tabard.rules.fights.state import Condition, Fight, Fighter, P, S, T
from tabard.rules.play.referee import Referee
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived


class Health(NamedTuple):
    """`value` is the number the game's players track; `damage` out of `limit` fills the bar."""

    label: str
    value: int
    damage: int
    limit: int
    text: str
    wounds: int = 0
    """In a game that counts them."""

    @property
    def left(self) -> int:
        return self.limit - self.damage

    @property
    def share_left(self) -> float:
        return min(1.0, max(0.0, self.left / self.limit)) if self.limit > 0 else 0.0


@dataclass(slots=True)
class NoState:
    """For a game that keeps nothing about the fight as a whole."""


class Combat(ABC, Generic[P, S, T]):
    declares: ClassVar[bool] = False
    """Whether a round opens with everyone's declarations."""

    order_label: ClassVar[str] = "Close the declarations"
    """The name of the step that follows them."""

    allows_massed: ClassVar[bool] = False
    setting_fields: ClassVar[tuple[Field, ...]] = ()
    """Texts that the game's own encounter form asks for, beside the notes."""

    fighter_state: type[S]
    fight_state: type[T] = cast(Any, NoState)
    """Dataclasses of plain data, with a default for every field: they are saved as they are."""

    actions: Sequence[Action[P, S, T]]
    tactics: Tactics[P, S, T]
    powers: PowerRules[P, S, T] = PowerRules()
    ground: GroundRules[P, S, T] = GroundRules()

    def __reduce__(self) -> tuple[object, ...]:
        """A forecast's worker imports the game by its class, and needs no registration."""
        return type(self), ()

    @cached_property
    def action(self) -> dict[str, Action[P, S, T]]:
        """The game's actions by key, and then the shared ones that it has not replaced."""
        known = {action.key: action for action in self.actions}
        shared: tuple[Action[P, S, T], ...] = (
            UsePower(),
            Walk(),
            Close(),
            Flee(),
            AddCondition(),
            ApplyEffect(),
            PassTime(),
        )
        return known | {action.key: action for action in shared if action.key not in known}

    @cached_property
    def has_an_opening(self) -> bool:
        """Whether there is anything to settle before round 1."""
        return any(action.timing is Timing.OPENING for action in self.actions)

    def upgrade_fight(self, data: dict[str, Any]) -> dict[str, Any]:
        """A saved fight of format 1 as one of format 2; `data` may be changed in place.

        It has not been checked, so keys can have any spelling and values any type.
        """
        return data

    def upgrade_fighter(self, fighter: dict[str, Any], sheet: dict[str, Any]) -> None:
        """Change one fighter of such a fight in place, where it takes their sheet in format 2."""

    @abstractmethod
    def profile(self, sheet: Any, derived: Derived, ruleset: Ruleset) -> P:
        """The numbers that a fight needs, read off the derived values."""

    @abstractmethod
    def starting_state(self, sheet: Any, profile: P) -> S:
        """A fighter's state from that of their sheet."""

    @abstractmethod
    def carried_over(self, fighter: Fighter[P, S]) -> Mapping[Path, int]:
        """The sheet's numbers and flags, such as damage and resources, as the fight leaves them."""

    @abstractmethod
    def health(self, fighter: Fighter[P, S]) -> Health: ...

    @abstractmethod
    def hurt(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], damage: int, referee: Referee
    ) -> None:
        """Take `damage` that is already past armor, with all that follows from it."""

    @abstractmethod
    def heal(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], amount: int, referee: Referee
    ) -> None: ...

    @abstractmethod
    def correct_health(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], value: int, referee: Referee
    ) -> None:
        """Set `Health.value` as a correction and not as a blow: nothing is rolled."""

    def enter(self, fight: Fight[P, S, T], fighter: Fighter[P, S], referee: Referee) -> None:
        """A fighter has been made: roll their hit points, or mark them down if they start so."""

    def own_figures(self, fighter: Fighter[P, S]) -> Mapping[Path, int]:
        """The sheet's figures that this copy has its own of, such as rolled hit points."""
        return {}

    def sheet_edited(
        self,
        fight: Fight[P, S, T],
        fighter: Fighter[P, S],
        before: Sheet,
        after: Sheet,
        referee: Referee,
    ) -> None:
        """The GM has edited the sheet in mid-fight: let what they typed replace `own_figures`."""

    def join_round(self, fight: Fight[P, S, T], fighter: Fighter[P, S], referee: Referee) -> None:
        """Someone has arrived after the order was set. They are last in it unless moved here."""

    def begin_round(self, fight: Fight[P, S, T], referee: Referee) -> None:
        """Runs before the declarations."""

    def set_order(self, fight: Fight[P, S, T], referee: Referee) -> None:
        """Runs after the declarations: sort `fight.order`, which is last round's until then."""

    def replanned(self, fight: Fight[P, S, T], fighter: Fighter[P, S]) -> None:
        """A fighter whose turn is still to come has changed their plan in mid-round."""

    def moment(self, fight: Fight[P, S, T], fighter: Fighter[P, S]) -> Hashable:
        """Fighters with equal moments act at once."""
        return fighter.id

    def acting_with(self, fight: Fight[P, S, T], fighter: Fighter[P, S]) -> list[int]:
        """The ids of the able who come next in the queue, and share the fighter's moment."""
        moment, ids = self.moment(fight, fighter), []
        for each in fight.queue:
            other = fight.fighter(each)
            if self.moment(fight, other) != moment:
                break
            if other.able:
                ids.append(each)
        return ids

    def begin_turn(self, fight: Fight[P, S, T], fighter: Fighter[P, S], referee: Referee) -> None:
        """Runs once a round for each living fighter present, even if they are down."""

    def may_act(self, fight: Fight[P, S, T], fighter: Fighter[P, S]) -> bool:
        """False if a condition takes the turn of someone who is otherwise able."""
        return CANNOT_ACT not in fighter.capabilities.tags

    def can_wound(self, fighter: Fighter[P, S]) -> bool:
        """False if none of their attacks does damage, whatever else a hit brings."""
        return True

    def turn_is_over(self, fight: Fight[P, S, T], fighter: Fighter[P, S]) -> bool:
        """Asked when no planned move is left. If False, the turn waits for more or to be ended."""
        return fighter.declared if self.declares else fighter.done > 0

    def end_round(self, fight: Fight[P, S, T], referee: Referee) -> None:
        """The checks that close a round."""

    def implied_conditions(self, sheet: Any, state: S) -> Iterable[Condition]:
        """What the game's own state adds to the sheet's values, unlisted and never written back."""
        return ()

    def states(self, fighter: Fighter[P, S]) -> Iterable[str]:
        """Those of the vocabulary's `states` that the fighter is in, as tags."""
        return ()

    def time_passes(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], rounds: int, referee: Referee
    ) -> None:
        """So many rounds have gone by outside a fight, for someone who is alive."""

    def condition_began(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], condition: Condition, referee: Referee
    ) -> None:
        """The profile has it by now: a drain may have taken the last of their health."""

    def condition_ended(
        self, fight: Fight[P, S, T], fighter: Fighter[P, S], condition: Condition, referee: Referee
    ) -> None:
        """A condition has run out or been removed."""

    def must_declare(self, fight: Fight[P, S, T], fighter: Fighter[P, S]) -> bool:
        """Whether they lose anything if the declarations close without theirs."""
        return True

    def closing_step(self, fight: Fight[P, S, T]) -> str:
        """The name of the checks that end this round. Without one, it ends with its last turn."""
        return ""

    def phase_label(self, fight: Fight[P, S, T]) -> str:
        """The game's own name for where the round stands, or nothing for the usual one."""
        return ""

    def fallen(self, fighter: Fighter[P, S]) -> int:
        """How many a massed fighter has lost, beside those in its `count`."""
        return 0

    def remarks(self, fight: Fight[P, S, T], fighter: Fighter[P, S]) -> Sequence[str]:
        """A few words beside the health bar: initiative, Wounds, points left."""
        return ()

    def weapon_text(self, fighter: Fighter[P, S], weapon_id: str) -> str:
        """The figures of a way to attack that the sheet has no row for, such as a bare hand."""
        return ""

    def experience(self, fight: Fight[P, S, T], fighter: Fighter[P, S]) -> int:
        """The award that the rules suggest for a character, or 0 if they leave it to the GM."""
        return 0
