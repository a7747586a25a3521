"""What changes in play: a fighter's health and gear, and each side's initiative and Morale."""

from dataclasses import dataclass, field

from tabard.rules.documents.paths import Path
from tabard.rules.documents.tags import CANNOT_ACT, HELPLESS
from tabard.rules.fights import actions, state
from tabard.rules.fights.targeting import pick_target
from tabard.rules.games.dolmenwood.documents import conditions
from tabard.rules.games.dolmenwood.documents.sheets import (
    MOST_EXHAUSTION,
)
from tabard.rules.games.dolmenwood.play.profile import Profile
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee, Someone

ACTION = "action"
"""The exclusive name of the moves that take a fighter's one action of the round."""


@dataclass(slots=True)
class FighterState:
    damage: int = 0
    non_lethal: int = 0
    sleepless: int = 0
    overexerted: int = 0
    spent: dict[str, int] = field(default_factory=dict)
    """Gear shot or destroyed, by its id."""

    lost: list[str] = field(default_factory=list)
    """An ability for each point lost at death's door."""

    rolled_hit_points: int = 0
    hurt: bool = False
    has_fought: bool = False
    """They have been through a round."""

    disrupted_in: int = 0
    """The last round in which they lost a spell or rune."""

    overcome_in: int = 0
    """The last round in which a condition that takes the turn came during a tie."""

    shot_in: int = -1
    """The last round in which they shot a weapon that needs reloading."""

    turned_in: int | None = None
    rounds_run: int = 0
    charged: bool = False
    wielding: str = ""
    dropped: list[str] = field(default_factory=list)
    engaged: int = 0
    """The foe whom they last attacked in melee."""

    held_by: int = 0
    """The Defender who last attacked them in melee."""

    withdrew_in: int = -1
    """The last round in which they moved out of a melee."""

    leaving: bool = False
    routed: bool = False
    """Their Morale has broken, and they flee as soon as they can."""

    splashes: list[tuple[int, str, str]] = field(default_factory=list)
    """The round in which each splash does its damage again, its dice, and its type of damage."""


@dataclass(slots=True)
class SideState:
    initiative: list[int] = field(default_factory=list)
    """This round's roll, and any rerolls."""

    tied: bool = False
    passes: int = 0
    tested: list[str] = field(default_factory=list)
    """The reasons for which Morale has been checked."""

    adjustment: int = 0


@dataclass(slots=True)
class FightState:
    sides: dict[str, SideState] = field(default_factory=dict)
    all_surprised: bool = False
    patrons: list[int] = field(default_factory=list)
    """The fighters who can give their allies a bonus, so that a save need not look at everyone."""

    def side(self, side_id: str) -> SideState:
        """For reading only. Use `side_to_change` to alter it."""
        return self.sides.get(side_id) or SideState()

    def side_to_change(self, side_id: str) -> SideState:
        if side_id not in self.sides:
            self.sides[side_id] = SideState()
        return self.sides[side_id]


Fighter = state.Fighter[Profile, FighterState]
Fight = state.Fight[Profile, FighterState, FightState]
Action = actions.Action[Profile, FighterState, FightState]


def on_the_sheet(profile: Profile, fighter_state: FighterState) -> dict[Path, int]:
    """The sheet's numbers as `fighter_state` has them."""
    numbers: dict[Path, int] = {
        (name,): getattr(fighter_state, name)
        for name in ("damage", "non_lethal", "sleepless", "overexerted")
    }
    for item in profile.items:
        if item.id in fighter_state.spent:
            numbers["gear", item.id, "quantity"] = item.quantity - fighter_state.spent[item.id]
    for ability in fighter_state.lost:
        numbers["abilities", ability] = profile.scores[ability] - fighter_state.lost.count(ability)
    return numbers


def max_hit_points(fighter: Fighter) -> int:
    if rolled := fighter.state.rolled_hit_points:
        return max(1, rolled + fighter.profile.hit_point_change)
    return fighter.profile.hit_points


def hit_points(fighter: Fighter) -> int:
    return max(0, max_hit_points(fighter) - fighter.state.damage)


def exhaustion(fighter_state: FighterState) -> int:
    return -min(MOST_EXHAUSTION, fighter_state.sleepless + fighter_state.overexerted)


def shape_of(fighter: Fighter) -> str:
    for condition in fighter.conditions:
        if condition.name in (conditions.CHESTER, conditions.WILDER):
            return condition.name if condition.name in fighter.profile.armour_class else ""
    return ""


def under(fight: Fight, fighter: Fighter, option: str, condition: str) -> bool:
    """Whether the fighter has a condition that counts only by an option, and that is on."""
    return bool(fighter.conditions) and fighter.has(condition) and fight.ruleset.on(option)


def has_swallowed(fighter: Fighter, foe: Fighter) -> bool:
    return any(it.name == conditions.SWALLOWED and it.source == fighter.id for it in foe.conditions)


def foe_to_strike(fight: Fight, fighter: Fighter, referee: Referee) -> Fighter | None:
    """The one that the side's targeting picks, or another in place of one who is swallowed."""
    target = pick_target(fight, fighter, referee)
    if target is None or not target.conditions or not has_swallowed(fighter, target):
        return target
    return next((foe for foe in fight.foes(fighter) if not has_swallowed(fighter, foe)), None)


def can_act(fight: Fight, fighter: Fighter) -> bool:
    return not _suffers(fight, fighter, CANNOT_ACT)


def is_helpless(fight: Fight, fighter: Fighter) -> bool:
    return _suffers(fight, fighter, HELPLESS)


def _suffers(fight: Fight, fighter: Fighter, tag: str) -> bool:
    """What overcomes a fighter in a tie takes hold only when the tied sides have acted."""
    if tag not in fighter.capabilities.tags:
        return False
    return fighter.state.overcome_in != fight.round or fighter.id not in fight.at_once


def takes_the_action(fight: Fight, moves: list[Move]) -> bool:
    known = fight.combat.action
    return ACTION in [known[move.action].exclusive for move in moves]


def supporters_of(fight: Fight, side_id: str) -> list[Fighter]:
    """Those on the side who can give their allies a bonus just now."""
    found = map(fight.find, fight.state.patrons)
    return [
        it for it in found if it and it.side == side_id and it.able and not is_helpless(fight, it)
    ]


def roller_for(fight: Fight, side_id: str) -> Someone:
    side = fight.setup.sides[side_id]
    return Someone(side.name, fight.rolls_real_dice(side_id))
