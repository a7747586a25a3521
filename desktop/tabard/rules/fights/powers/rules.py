"""What a game supplies for powers: its save, its costs, and any immunities of its own."""

from collections.abc import Iterable, Sequence, Set
from typing import Generic, NamedTuple

from tabard.rules.dice.notation import Dice
from tabard.rules.documents.fields import Field, integer
from tabard.rules.documents.tags import IMMUNE_TO, ONLY_HURT_BY, RESISTS, VULNERABLE_TO, holds, tag
from tabard.rules.fights import conditions
from tabard.rules.fights.powers import uses
from tabard.rules.fights.state import (
    AnyFight,
    AnyFighter,
    Condition,
    Fight,
    Fighter,
    P,
    S,
    Status,
    T,
)
from tabard.rules.play.checks import Check
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.values.capabilities import ReadyEffect, ReadyPower

SAVE_MODIFIER = integer("save_modifier", "Save modifier", 0, -20, 20, "For the circumstances")


class Use(NamedTuple):
    """One use of a power. `move` has the parameters that the user chose, if they chose any."""

    fight: AnyFight
    user: AnyFighter
    ready: ReadyPower
    move: Move = Move("")
    sole_target: int = 0
    """The id of its target while it is played, if it has just one."""

    @property
    def save_modifier(self) -> int:
        return self.ready.power.save_modifier + self.move[SAVE_MODIFIER]

    def applies(self, against: Set[str]) -> bool:
        """Whether the power's `when` holds, against a foe or a harm with those tags."""
        when = self.ready.power.when
        return not when or holds(when, self.fight.tags_of(self.user), against)


def is_immune(tags: Set[str], kinds: Iterable[str]) -> bool:
    return any(IMMUNE_TO + kind in tags for kind in kinds)


def past_guards(tags: Set[str], amount: int, kinds: Set[str]) -> int:
    """What is left of damage of those `kinds` for someone with those `tags`."""
    only = {each.removeprefix(ONLY_HURT_BY) for each in tags if each.startswith(ONLY_HURT_BY)}
    if is_immune(tags, kinds) or (only and only.isdisjoint(kinds)):
        return 0
    if any(VULNERABLE_TO + kind in tags for kind in kinds):
        amount *= 2
    if any(RESISTS + kind in tags for kind in kinds):
        amount //= 2
    return amount


class PowerRules(Generic[P, S, T]):
    """Each rolling hook has a twin that gives its odds; a game that changes one changes both."""

    improvised_tags: tuple[str, ...] = ()
    """What the GM can say that an effect made up on the spot counts as, such as `magic`."""

    def fields(self, use: Use) -> Sequence[Field]:
        """The game's own parameters, such as the points to put into a spell."""
        return ()

    def fitted(self, use: Use) -> Use:
        """`use` with the power as those parameters make it."""
        return use

    def upon(self, use: Use, target: Fighter[P, S]) -> Use:
        """`use` with its effects as they fall on this target. A changed one is rolled apart."""
        return use

    def refusal(self, use: Use) -> str:
        """Why its cost cannot be met, or nothing."""
        return uses.refusal(use.user, use.ready)

    def pay(self, use: Use, referee: Referee) -> bool:
        """Meet its cost, and make any roll to cast it. Returns whether it goes off."""
        uses.spend(use.fight, use.user, use.ready, referee)
        return True

    def chance_to_go_off(self, use: Use) -> float:
        return 1.0

    def rounds_to_use(self, use: Use) -> float:
        """How many of its user's rounds it takes on average, for weighing it against others."""
        return 1.0

    def is_immune(self, use: Use, target: Fighter[P, S]) -> bool:
        """To the whole power. Immunity to its damage type or its condition is tested apart."""
        return is_immune(target.tags, map(tag, use.ready.power.counts_as))

    def wards_off(self, use: Use, target: Fighter[P, S], referee: Referee) -> None:
        """The target is immune to the whole power, which a game may make something of."""

    def spares(self, use: Use, target: Fighter[P, S], effect: ReadyEffect) -> bool:
        """Whether the game's own immunities keep this one effect off the target."""
        return False

    def to_hit(self, use: Use, target: Fighter[P, S]) -> Check | None:
        """The user's roll to reach this target, if one is needed."""
        return None

    def hits(self, use: Use, target: Fighter[P, S], referee: Referee) -> frozenset[str] | None:
        """None for a miss; else what this hit counts as beyond the power's own kinds."""
        check = self.to_hit(use, target)
        is_hit = check is None or referee.check(use.user, check, target).success
        return frozenset() if is_hit else None

    def hit_odds(self, use: Use, target: Fighter[P, S]) -> Sequence[tuple[float, frozenset[str]]]:
        """The chance of each hit that `hits` can give."""
        check = self.to_hit(use, target)
        return [(check.chance() if check else 1.0, frozenset())]

    def save(self, use: Use, target: Fighter[P, S]) -> Check | None:
        """The target's roll against a power that names a save; None if they get none."""
        return None

    def saves(self, use: Use, target: Fighter[P, S], referee: Referee) -> bool:
        check = self.save(use, target) if use.ready.power.save else None
        return check is not None and referee.check(target, check).success

    def chance_to_save(self, use: Use, target: Fighter[P, S]) -> float:
        check = self.save(use, target) if use.ready.power.save else None
        return check.chance() if check else 0.0

    def amount(self, use: Use, effect: ReadyEffect, dice: Dice, what: str) -> Check:
        """The roll for an effect's damage, healing or drain, which `what` names."""
        return Check(f"{what} of {use.ready.name}", dice, floor=0)

    def damage_odds(
        self, fight: Fight[P, S, T], target: Fighter[P, S], amount: int, kinds: Set[str]
    ) -> Sequence[tuple[float, int]]:
        """Each chance, with the damage that then gets past armor and immunities."""
        return [(1.0, past_guards(target.tags, amount, kinds))]

    def hurt(
        self,
        fight: Fight[P, S, T],
        source: Fighter[P, S] | None,
        target: Fighter[P, S],
        amount: int,
        kinds: Set[str],
        referee: Referee,
    ) -> int:
        """Take `amount` through armor and immunities. Returns what got through."""
        ((_, dealt),) = self.damage_odds(fight, target, amount, kinds)
        if dealt != amount:
            template = "{amount} damage becomes {dealt} for {who}" if dealt else "{who} is unharmed"
            referee.note(template, who=target, amount=amount, dealt=dealt)
        if dealt > 0:
            fight.combat.hurt(fight, target, dealt, referee)
        return dealt

    def chance_to_fell(self, fight: Fight[P, S, T], target: Fighter[P, S], dealt: int) -> float:
        return float(dealt > 0 and dealt >= fight.combat.health(target).left)

    def finishes(self, target: Fighter[P, S], effect: ReadyEffect) -> float:
        """The chance that the effect puts the target down by other means than damage."""
        return float(effect.effect.kills and effect.condition is None)

    def healing(self, use: Use, target: Fighter[P, S], amount: int) -> int:
        """The health that a rolled `amount` of healing comes to for this target."""
        return amount

    def drain(
        self, fight: Fight[P, S, T], target: Fighter[P, S], what: str, amount: int, referee: Referee
    ) -> bool:
        """Drain a value that the game keeps count of itself. False leaves it to a condition."""
        return False

    def kill(self, fight: Fight[P, S, T], target: Fighter[P, S], referee: Referee) -> None:
        target.status = Status.DEAD
        referee.note("{who} dies", Tone.HARM, who=target)

    def afflict(
        self,
        fight: Fight[P, S, T],
        target: Fighter[P, S],
        condition: Condition,
        rounds: int | None,
        referee: Referee,
    ) -> None:
        conditions.afflict(fight, target, condition, rounds, referee)

    def times(self, use: Use, target: Fighter[P, S]) -> int:
        """How often it acts on the target: more than once only for several of a mass."""
        return 1

    def took_hold(self, use: Use, target: Fighter[P, S], referee: Referee) -> None:
        """The target has made no save against it, and its effects have been played."""
