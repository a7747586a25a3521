"""Targeting and damage (sections 7.4.2.1, 7.4.2.3 and 7.4.2.4)."""

from tabard.rules.checks import Check, total_of
from tabard.rules.dragonnet.fighters import Fighter, Weapon
from tabard.rules.dragonnet.tasks import TASK_DICE
from tabard.rules.events import Tone
from tabard.rules.moves import Move
from tabard.rules.referee import Referee
from tabard.rules.values import Op, Term, unless_zero

EXTRA_ACTION_PENALTY = 5


def several_actions(fighter: Fighter) -> Term | None:
    return unless_zero("several actions", -EXTRA_ACTION_PENALTY * max(0, len(fighter.plan) - 1))


def defense_terms(defender: Fighter, move: Move) -> tuple[Term, ...]:
    """The defense that one declared action gives against those it names."""
    weapon = defender.profile.weapon(move.text("weapon"))
    if move.action == "dodge":
        skill = Term("dodge", defender.profile.dodge)
    else:
        skill = Term("defense", weapon.defense if weapon else 0)
    modifier = unless_zero("modifier", move.integer("defense_modifier"))
    terms = tuple(filter(None, (skill, several_actions(defender), modifier)))
    return (*terms, Term("defense", 0, Op.AT_LEAST)) if total_of(terms) < 0 else terms


def defense_check(defender: Fighter, attacker: Fighter) -> Check:
    """The best defense declared against `attacker`, or a roll at skill 0 if there is none."""
    declared = [
        defense_terms(defender, move)
        for move in (defender.plan if defender.able else ())
        if attacker.id in (move.integer("target"), move.integer("second"))
    ]
    terms = max(declared, key=total_of, default=(Term("no defense declared", 0),))
    return Check(f"defense against {attacker.name}", TASK_DICE, terms)


def attack_check(attacker: Fighter, target: Fighter, weapon: Weapon, move: Move) -> Check:
    modifier = unless_zero("modifier", move.integer("attack_modifier"))
    terms = (Term("attack", weapon.attack), several_actions(attacker), modifier)
    return Check(
        f"{weapon.name} at {target.name}",
        TASK_DICE,
        tuple(filter(None, terms)),
        against=defense_check(target, attacker),
        verdicts=("hit", "miss"),
    )


def impact_check(weapon: Weapon) -> Check:
    return Check(f"IMPACT of {weapon.name}", weapon.impact, weapon.impact_terms)


def strike(
    attacker: Fighter, target: Fighter, weapon: Weapon, move: Move, referee: Referee
) -> None:
    if not referee.check(attacker, attack_check(attacker, target, weapon, move), target).success:
        return
    impact = referee.check(attacker, impact_check(weapon)).total
    damage = max(0, impact - target.profile.resistance)
    injure(target, damage)
    referee.note(
        "{who} takes {damage} (IMPACT {impact} − RESISTANCE {resistance}): INJURY {injury}",
        Tone.HARM if damage else Tone.PLAIN,
        who=target,
        damage=damage,
        impact=impact,
        resistance=target.profile.resistance,
        injury=target.state.injury,
    )


def injure(fighter: Fighter, damage: int) -> None:
    fighter.state.injury += damage
    fighter.state.injured |= damage > 0
