"""The steps, Difficulty and armor of one blow, worked out for both its odds and its rolls."""

from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from tabard.rules.fights.ground.questions import is_half_covered
from tabard.rules.fights.powers.rules import past_guards
from tabard.rules.games.earthdawn.dice import (
    Steps,
    StepTable,
    step_check,
    step_of,
    steps_text,
    with_bonus_dice,
)
from tabard.rules.games.earthdawn.documents.vocabulary import (
    CLOSE_COMBAT,
    FLAMING,
    NO_RANGE_PENALTY,
    RANGED_COMBAT,
    SINGLED_OUT,
)
from tabard.rules.games.earthdawn.fights import ground, situation, strikes
from tabard.rules.games.earthdawn.fights.parameters import (
    BLINDSIDE,
    DAMAGE_KARMA,
    GO_INSIDE,
)
from tabard.rules.games.earthdawn.fights.state import (
    AGGRESSIVE,
    CALLED,
    COBRA_STRIKE,
    DAMAGE,
    KNOCKDOWN,
    SHATTER,
    STUN,
    Fight,
    Fighter,
    being,
)
from tabard.rules.games.earthdawn.fights.turns import total_of
from tabard.rules.games.earthdawn.play.checks import MODIFIER
from tabard.rules.games.earthdawn.play.health import KARMA
from tabard.rules.games.earthdawn.play.profile import Ability, Shield, Weapon
from tabard.rules.play.checks import HIT, MISS, Check
from tabard.rules.play.moves import Move
from tabard.rules.values.terms import Term

_SURPRISE_STRIKE_STEPS = 7
_SHIELD_CHARGE_KNOCKDOWN = 7


class Approach(Enum):
    """How an attempt to go inside a shield turns out."""

    PLAIN = auto()
    INSIDE = auto()
    BLOCKED = auto()


def approach_for(initiative: int, foe_initiative: int) -> Approach:
    if initiative == foe_initiative:
        return Approach.PLAIN
    return Approach.INSIDE if initiative > foe_initiative else Approach.BLOCKED


class Blow(NamedTuple):
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    ability: Ability
    karma_die: str
    options: tuple[str, ...]
    intent: str
    attack: Check
    damage: Check
    armor: int
    defeats_armor_at: int
    shield: Shield | None
    unseen: bool
    guards: frozenset[str]
    """The target's tags, among them any immunities."""

    damage_talent: Ability | None
    damage_karma: str

    @property
    def knockdown_bonus(self) -> int:
        """What it adds to the Difficulty of the target's Knockdown Test."""
        charges = self.damage_talent is not None and self.damage_talent.use == "shield charge"
        return _SHIELD_CHARGE_KNOCKDOWN if charges else 0

    def armor_against(self, attack_total: int) -> int:
        return 0 if attack_total >= self.defeats_armor_at else self.armor

    def past_armor(self, attack_total: int, damage_total: int) -> int:
        damage = max(0, damage_total - self.armor_against(attack_total))
        return past_guards(self.guards, damage, self.weapon.kinds) if self.guards else damage

    def shatters(self, attack_total: int, damage_total: int) -> bool:
        assert self.shield is not None
        threshold = self.shield.shatter_threshold
        return attack_total >= self.defeats_armor_at or damage_total >= threshold


def options_in_force(fight: Fight, attacker: Fighter, move: Move) -> tuple[str, ...]:
    """The options of `move` that were declared before Initiative."""
    declared = situation.stance_of(fight, attacker).options
    if not declared:
        return ()
    return tuple(option for option in situation.options_of(move) if option in declared)


def tries_inside(fight: Fight, attacker: Fighter, target: Fighter, move: Move) -> bool:
    """Initiative paid for one shield only, so a change of target gives the attempt up."""
    if not move[GO_INSIDE] or situation.shield_in_use(target) is None:
        return False
    return situation.stance_of(fight, attacker).inside == target.id


def approach_of(fight: Fight, attacker: Fighter, target: Fighter, move: Move) -> Approach:
    if not tries_inside(fight, attacker, target, move):
        return Approach.PLAIN
    return approach_for(total_of(attacker), total_of(target))


def aim(
    fight: Fight, attacker: Fighter, target: Fighter, weapon: Weapon, move: Move, approach: Approach
) -> Blow:
    options = options_in_force(fight, attacker, move)
    if not weapon.is_close:
        approach = Approach.PLAIN
    ability = strikes.test_for(attacker, target, weapon, move)
    if ability.use == "spirit strike":
        weapon = weapon._replace(against="spell")
    karma = being(attacker).karma_die(ability, wanted=move[KARMA])
    talent, damage_karma = _damage_talent_and_karma(attacker, weapon, move, karma)
    unseen = move[BLINDSIDE] or situation.is_blindsided(fight, target)
    shield = None if approach is Approach.INSIDE else situation.shield_in_use(target)
    intent = next((each for each in (STUN, KNOCKDOWN, SHATTER) if each in options), DAMAGE)
    if weapon.kind == "spell" or (intent == SHATTER and shield is None):
        intent = DAMAGE

    against = situation.tags_seen_by(attacker, target)
    both = situation.step_modifiers(fight, attacker, against=against)
    if AGGRESSIVE in options and weapon.is_close:
        both = (("aggressive", 3), *both)
    is_ranged = weapon.is_ranged
    if is_ranged and not (NO_RANGE_PENALTY in attacker.tags and SINGLED_OUT in against):
        both += (ground.range_steps(fight, attacker, target, weapon, move),)
    sees = unseen and situation.can_see(fight, attacker)
    to_hit: Steps = (
        (ability.name, ability.step),
        (weapon.name, weapon.bonus),
        *both,
        ("called shot", -3 if CALLED in options else 0),
        ("blocked by the shield", -2 if approach is Approach.BLOCKED else 0),
        ("blindside", 2 if sees else 0),
        ("aggressive target", 3 if AGGRESSIVE in situation.stance_of(fight, target).options else 0),
        ("Cobra Strike", _cobra_steps(fight, attacker)),
        ("modifier", move[MODIFIER]),
    )
    to_damage: Steps = (
        *strikes.damage_steps(attacker, target, weapon, talent),
        *both,
        (ability.name, _SURPRISE_STRIKE_STEPS if ability.use == "surprise strike" else 0),
    )
    if attacker.capabilities.occasional:
        reach = {CLOSE_COMBAT} if weapon.is_close else {RANGED_COMBAT}
        to_hit += situation.occasional(fight, attacker, "attack_step", weapon.id, against, reach)
        to_damage += situation.occasional(fight, attacker, "damage_step", weapon.id, against, reach)

    social = fight.ruleset.on("social_penalties")
    danger = situation.tags_seen_by(target, attacker) | weapon.kinds
    defense = situation.defense(fight, target, weapon.against, social=social, danger=danger)
    if is_ranged and (crowd := ground.in_the_way(fight, attacker, target, move)):
        defense += (("in the way", len(crowd)),)
    if is_ranged and is_half_covered(target) and (cover := int(fight.ruleset.options["cover"])):
        defense += (("cover", cover),)
    table = attacker.profile.table
    attack = _attack_test(table, weapon.name, target.name, to_hit, defense, karma)
    if to_total := situation.occasional(fight, attacker, "attack_total", against=against):
        attack = replace(attack, terms=tuple(Term(*each) for each in to_total))
    defeats_at = target.profile.table.levels(attack.target or 0).excellent
    if shield and weapon.against == "physical" and intent != SHATTER:
        defeats_at += shield.margin
    armor = situation.armor(fight, target, weapon.armor, shield, danger)

    damage = step_check(table, "Damage Test", to_damage, None, damage_karma)
    if FLAMING in attacker.tags and weapon.kind == "melee":
        damage = replace(damage, dice=damage.dice + with_bonus_dice("D6"))
    return Blow(
        attacker, target, weapon, ability, karma, options, intent,
        attack, damage, armor, defeats_at, shield, unseen, target.tags, talent, damage_karma,
    )  # fmt: skip


def _damage_talent_and_karma(
    attacker: Fighter, weapon: Weapon, move: Move, attack_karma: str
) -> tuple[Ability | None, str]:
    """The Attack Test has the first claim on a last Karma Point."""
    talent = strikes.damage_talent(attacker, weapon, move)
    if talent is None and not move[DAMAGE_KARMA]:
        return None, ""
    if being(attacker).karma_left <= (1 if attack_karma else 0):
        return (None if talent and talent.needs_karma else talent), ""
    allowed = strikes.circle_allows_karma(attacker, weapon) or (talent and talent.takes_karma)
    spends = (talent and talent.needs_karma) or (move[DAMAGE_KARMA] and allowed)
    return talent, attacker.profile.karma_die if spends else ""


def _cobra_steps(fight: Fight, attacker: Fighter) -> int:
    talent = attacker.profile.by_use.get("cobra strike")
    if talent is None or attacker.state.round.has_struck:
        return 0
    return talent.rank if COBRA_STRIKE in situation.stance_of(fight, attacker).options else 0


@lru_cache(maxsize=8192)
def _attack_test(
    table: StepTable, weapon: str, target: str, steps: Steps, defense: Steps, karma_die: str
) -> Check:
    about = f"against {steps_text(defense)}" if len(defense) > 1 else defense[0][0]
    purpose, verdicts = f"{weapon} at {target}", (HIT, MISS)
    return step_check(table, purpose, steps, step_of(defense), karma_die, verdicts, about)
