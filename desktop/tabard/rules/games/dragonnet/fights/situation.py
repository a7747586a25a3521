"""What a fighter's state and declarations do to their rolls (7.4.2.1.2, 7.4.2.4 and 9.2)."""

from collections.abc import Set

from tabard.rules.documents.fields import Field
from tabard.rules.documents.tags import CANNOT_MOVE, tag
from tabard.rules.fights.powers.rules import is_immune
from tabard.rules.fights.state import TARGET, Condition
from tabard.rules.games.dragonnet.dice import (
    attempt,
    attempt_with_dice,
    dice_in,
    early_dice,
    late_dice,
    with_experience_dice,
)
from tabard.rules.games.dragonnet.fights.parameters import (
    ALL_OUT,
    IMPACT_DICE,
    STANCE,
)
from tabard.rules.games.dragonnet.fights.state import Fight, Fighter, PendingChange
from tabard.rules.games.dragonnet.play.parameters import EXPERIENCE_DICE, WEAPON
from tabard.rules.games.dragonnet.play.profile import Weapon
from tabard.rules.games.dragonnet.values.conditions import COMBAT_SKILLS, TD_TO_HIT
from tabard.rules.games.dragonnet.values.vocabulary import CANNOT_RUN
from tabard.rules.play.checks import Check, Outcome
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.values.terms import Term

EXTRA_ACTION_PENALTY = 5
_INJURY_A_POINT = 5
_WHOM_AND_WITH = frozenset({TARGET.key, WEAPON.key})

# Stances, which a declaration may carry.
CHARGING = "Charging"
SET = "Set against a charge"
SECOND_RANK = "In the second rank"
THIRD_RANK = "In the third rank"


def is_unmodified(fighter: Fighter, move: Move) -> bool:
    """Whether `move` is their whole round and the skill alone counts, as in most of a forecast."""
    plan = fighter.plan
    if fighter.profile.has_modifiers or len(plan) != 1 or plan[0] is not move:
        return False
    return move.args.keys() <= _WHOM_AND_WITH


def hindrances(fighter: Fighter) -> list[Term]:
    """What changes every check that the fighter declares: attacks, defenses, spells and tasks."""
    terms = []
    if len(fighter.plan) > 1:
        terms.append(Term("several actions", -EXTRA_ACTION_PENALTY * (len(fighter.plan) - 1)))
    if fighter.profile.burden:
        terms.append(Term("Encumbrance", -fighter.profile.burden))
    return terms


def task_modifiers(fighter: Fighter) -> list[Term]:
    """What changes a task: the round's other actions and, by option, Encumbrance and Fatigue."""
    terms = hindrances(fighter)
    if fighter.profile.rules.fatigue_hinders_tasks and fighter.state.fatigue:
        terms.append(Term("Fatigue", -fighter.state.fatigue))
    return terms


def combat_modifiers(fighter: Fighter) -> list[Term]:
    """What changes both attack and defense (7.4.2.1.2)."""
    rules, state, terms = fighter.profile.rules, fighter.state, hindrances(fighter)
    terms += fighter.profile.situation
    if rules.injury_hinders and (points := max(0, state.injury - state.fresh) // _INJURY_A_POINT):
        terms.append(Term("INJURY", -points))
    if rules.fatigue_hinders and state.fatigue:
        terms.append(Term("Fatigue", -state.fatigue))
    return terms


def attack_modifiers(fighter: Fighter, weapon: Weapon) -> list[Term]:
    """What changes an attack, or whatever is done in its place."""
    terms = combat_modifiers(fighter)
    if steps := all_out(fighter):
        terms.append(
            Term("all-out attack", steps) if steps > 0 else Term("all-out defense", 2 * steps)
        )
    own_stance = "" if weapon.missile else stance(fighter)
    if own_stance == CHARGING:
        terms.append(Term("charging", 2))
    elif own_stance == THIRD_RANK:
        terms.append(Term("third rank", -3))
    return terms


def occasional(
    fight: Fight, fighter: Fighter, what: str, weapon_id: str, against: Set[str]
) -> list[Term]:
    """The modifiers of an attack or a defense that hold only at times, and hold now."""
    return [
        *fight.occasional(fighter, what, weapon_id, against),
        *fight.occasional(fighter, COMBAT_SKILLS, against=against),
    ]


def danger(fight: Fight, attacker: Fighter | None, weapon: Weapon | None) -> frozenset[str]:
    """The tags of an attacker and of their weapon, which a modifier can hold against."""
    tags = fight.tags_of(attacker) if attacker else frozenset()
    return tags | weapon.kinds if weapon else tags


def exposure(fight: Fight, target: Fighter, attacker: Fighter, weapon: Weapon) -> list[Term]:
    """What the target's state adds to the TD of hitting them (7.4.2.1.1)."""
    profile = target.profile
    if not target.able:
        immobile = Condition("Immobile", entry=fight.setup.find_condition("Immobile"))
        profile, _ = fight.setup.fitted(target.member, [*target.conditions, immobile])
    occasions = fight.occasional(target, TD_TO_HIT, against=danger(fight, attacker, weapon))
    return [*profile.exposure, *occasions]


def refusal_to_act(fight: Fight, fighter: Fighter) -> str:
    """Why the fighter can do nothing outside the rounds, in which they would get no turn."""
    if not fight.at_rest or fighter.can_act:
        return ""
    return f"{fighter.name} cannot act." if fighter.able else f"{fighter.name} is {fighter.status}."


def refusal_to_move(fighter: Fighter) -> str:
    """Why the fighter can neither run nor charge, or nothing."""
    for condition in fighter.conditions:
        if not condition.tags.isdisjoint((CANNOT_MOVE, CANNOT_RUN)):
            return f"Nobody runs or charges while {condition.name.lower()}."
    return ""


def made_by(fighter: Fighter, name: str, source: Fighter) -> Condition | None:
    """The fighter's condition of that name from that source; others may have given it too."""
    for condition in fighter.conditions:
        if (condition.name, condition.source) == (name, source.id):
            return condition
    return None


def is_fended(fight: Fight, fighter: Fighter, by: Fighter) -> bool:
    """A fend's amount is the first round in which it holds."""
    fended = made_by(fighter, "Fended", by)
    return fended is not None and fended.amount <= fight.round


def stance(fighter: Fighter) -> str:
    """The stance of any one declaration holds for the fighter's whole round."""
    for move in fighter.plan:
        if STANCE.key in move.args and (declared := move[STANCE]):
            return declared
    return ""


def all_out(fighter: Fighter) -> int:
    """The round's steps of all-out attack or, if negative, of all-out defense."""
    for move in fighter.plan:
        if ALL_OUT.key in move.args and (steps := move[ALL_OUT]):
            return steps
    return 0


def in_hand(fighter: Fighter) -> list[Weapon]:
    held = (_as_held(fighter, weapon) for weapon in fighter.profile.weapons.values())
    return [weapon for weapon in held if weapon]


def first_in_hand(fighter: Fighter) -> Weapon | None:
    for weapon in fighter.profile.weapons.values():
        if held := _as_held(fighter, weapon) if fighter.state.lost else weapon:
            return held
    return None


def weapon_of(fighter: Fighter, move: Move) -> Weapon | None:
    """The weapon that a move names, unless the last of them has been thrown or dropped."""
    weapon = fighter.profile.weapons.get(move[WEAPON])
    return _as_held(fighter, weapon) if weapon and fighter.state.lost else weapon


def _as_held(fighter: Fighter, weapon: Weapon) -> Weapon | None:
    """Nothing if it is lost; and in its other style, if it is the last of a pair."""
    lost = fighter.state.lost
    if not lost:
        return weapon
    if lost.count(weapon.item) >= weapon.stock:
        return None
    if weapon.alone:
        pairable = (it for it in fighter.profile.weapons.values() if it.pairable)
        if sum(it.stock - lost.count(it.item) for it in pairable) < 2:
            return weapon.alone
    return weapon


def uses_both_hands(fighter: Fighter) -> bool:
    """Whether a weapon declared this round leaves no hand for a shield."""
    for move in fighter.plan:
        weapon = weapon_of(fighter, move)
        if weapon and weapon.both_hands:
            return True
    return False


def wielded(fighter: Fighter) -> Weapon | None:
    """The weapon that the fighter has declared, or else their first."""
    named = (weapon_of(fighter, move) for move in fighter.plan)
    return next(filter(None, named), None) or first_in_hand(fighter)


def dice_left(fighter: Fighter) -> int:
    return max(0, fighter.profile.experience_dice - fighter.state.dice_spent)


def affordable(fighter: Fighter, dice: int) -> int:
    return max(0, min(dice, dice_left(fighter))) if dice else 0


def boosted(
    fighter: Fighter, check: Check, move: Move, parameter: Field[int] = EXPERIENCE_DICE
) -> Check:
    """`check` with the experience dice that `move` declares, as far as they last."""
    if not fighter.profile.experience_dice:
        return check
    return with_experience_dice(check, affordable(fighter, move[parameter]))


def roll(fighter: Fighter, check: Check, referee: Referee, foe: Fighter | None = None) -> Outcome:
    """Attempt `check`, paying for its experience dice and offering more after a failure."""
    if foe and check.against:
        foe.state.dice_spent += dice_in(check.against)
    if not fighter.profile.experience_dice:
        return attempt(fighter, check, referee, foe)
    outcome, spent = attempt_with_dice(fighter, check, dice_left(fighter), referee, foe)
    fighter.state.dice_spent += spent
    return outcome


def react(fighter: Fighter, check: Check, referee: Referee) -> Outcome:
    """Roll a check that the fighter could not declare, and so ask about experience dice first."""
    if not fighter.profile.experience_dice:
        return attempt(fighter, check, referee)
    return roll(fighter, early_dice(fighter, check, dice_left(fighter), referee), referee)


def roll_impact(fighter: Fighter, check: Check, move: Move, referee: Referee) -> int:
    """`check` holds the IMPACT's experience dice, which are paid for here."""
    outcome = referee.check(fighter, check)
    if fighter.profile.experience_dice:
        fighter.state.dice_spent += affordable(fighter, move[IMPACT_DICE])
        outcome = with_late_dice(fighter, outcome, referee)
    return outcome.total


def with_late_dice(fighter: Fighter, outcome: Outcome, referee: Referee) -> Outcome:
    outcome, spent = late_dice(fighter, outcome, dice_left(fighter), referee)
    fighter.state.dice_spent += spent
    return outcome


def talent(fighter: Fighter, name: str) -> Term:
    return Term(name, fighter.profile.talents[name])


def impose_at_round_end(
    fight: Fight, fighter: Fighter, condition: Condition, referee: Referee
) -> None:
    """Give the fighter a condition once the round's actions have all been made."""
    if is_immune(fighter.tags, [tag(condition.name)]):
        referee.note("{who} cannot be: {condition}", who=fighter, condition=condition.name)
        return
    fight.state.upshots.append(PendingChange(fighter.id, gains=condition))
    referee.note("{who} will end the round: {condition}", who=fighter, condition=condition.name)
