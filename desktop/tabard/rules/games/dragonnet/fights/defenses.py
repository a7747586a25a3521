"""The defense that a fighter's declarations give against one attacker (7.3, 7.4.2.1 and 7.5)."""

from tabard.rules.dice.notation import Dice
from tabard.rules.fights.state import TARGET
from tabard.rules.games.dragonnet.dice import TASK_DICE, d6
from tabard.rules.games.dragonnet.fights.parameters import (
    DEFENSE_DICE,
    DEFENSE_MODIFIER,
    SECOND_TARGET,
)
from tabard.rules.games.dragonnet.fights.situation import (
    CHARGING,
    SET,
    affordable,
    all_out,
    combat_modifiers,
    danger,
    exposure,
    is_unmodified,
    occasional,
    stance,
    uses_both_hands,
    weapon_of,
)
from tabard.rules.games.dragonnet.fights.state import Fight, Fighter
from tabard.rules.games.dragonnet.play.parameters import WEAPON
from tabard.rules.games.dragonnet.play.profile import Weapon
from tabard.rules.play.checks import Check, total_of
from tabard.rules.play.moves import Move
from tabard.rules.values.terms import Op, Term

_DEFENDING = ("attack", "defend", "disarm", "dodge")
_UNDEFENDED = [Term("no defense declared", 0)]
_FLOOR = Term("defense", 0, Op.AT_LEAST)
_FENCING_LIMIT = Term("against this style", 1, Op.AT_MOST)
_NO_DICE = Dice()

Defense = tuple[tuple[Term, ...], bool, int]
"""Its terms, whether it is rolled, and its experience dice."""


def defense_terms(
    fight: Fight, defender: Fighter, move: Move, attacker: Fighter | None, incoming: Weapon | None
) -> list[Term]:
    """What one declared action gives against those it names, attacking with `incoming`."""
    if move.action == "dodge":
        terms, shield_bonus = [defender.profile.dodge.term], defender.profile.shield_bonus
    else:
        weapon = weapon_of(defender, move)
        if weapon is None:
            return [Term("the weapon is not in hand", 0)]
        is_armed = incoming is not None and "unarmed" not in incoming.traits
        if weapon.missile or (is_armed and weapon.guards_against == "the unarmed"):
            return [Term("no defense in this style", 0)]
        terms, shield_bonus = [weapon.defense], weapon.shield_bonus
        if is_armed and weapon.against_weapons:
            terms.append(Term("against a weapon", weapon.against_weapons))
        elif (
            incoming and weapon.guards_against == "light styles" and "light" not in incoming.traits
        ):
            terms.append(_FENCING_LIMIT)
    if shield_bonus and uses_both_hands(defender):
        terms.append(Term("no hand for the shield", -shield_bonus))
    if len(terms) == 1 and is_unmodified(defender, move):
        return terms
    terms += combat_modifiers(defender)
    if steps := all_out(defender):
        terms.append(
            Term("all-out attack", -2 * steps) if steps > 0 else Term("all-out defense", -steps)
        )
    own_stance = stance(defender)
    if own_stance == CHARGING:
        terms.append(Term("charging", -2))
    elif own_stance == SET and attacker and stance(attacker) == CHARGING:
        terms.append(Term("set against the charge", 2))
    if defender.capabilities.occasional:
        used = move[WEAPON] or defender.profile.dodge.id or "dodge"
        terms += occasional(fight, defender, "defense", used, danger(fight, attacker, incoming))
    if modifier := move[DEFENSE_MODIFIER]:
        terms.append(Term("modifier", modifier))
    if len(terms) > 1 and total_of(tuple(terms)) < 0:
        terms.append(_FLOOR)
    return terms


def defense_dice(defender: Fighter, move: Move) -> int:
    """The experience dice on each defense roll that `move` gives. A fixed defense takes none."""
    profile = defender.profile
    if profile.experience_dice and profile.rolls_defense:
        return affordable(defender, move[DEFENSE_DICE])
    return 0


def best_defense(fight: Fight, defender: Fighter, attacker: Fighter, incoming: Weapon) -> Defense:
    """The best defense declared against `attacker`, or skill 0; then the TD's modifiers."""
    terms, extra, profile = _UNDEFENDED, 0, defender.profile
    is_active = defender.can_act
    if is_active:
        for move in defender.plan:
            named = (move.args.get(TARGET.key), move.args.get(SECOND_TARGET.key))
            if attacker.id in named and move.action in _DEFENDING:
                offered = defense_terms(fight, defender, move, attacker, incoming)
                if terms is _UNDEFENDED or total_of(tuple(offered)) > total_of(tuple(terms)):
                    terms = offered
                    extra = defense_dice(defender, move) if profile.experience_dice else 0
    if profile.exposure or defender.capabilities.occasional or not is_active:
        terms = [*terms, *exposure(fight, defender, attacker, incoming)]
    if profile.rules.sizes and (size := attacker.profile.size - profile.size):
        terms = [*terms, Term("size", size)]
    return tuple(terms), profile.rolls_defense, extra


def defense_check(attacker: str, defense: Defense) -> Check:
    terms, is_rolled, extra = defense
    dice = (TASK_DICE if is_rolled else _NO_DICE) + d6(extra)
    return Check(f"defense against {attacker}", dice, terms, series="defense")
