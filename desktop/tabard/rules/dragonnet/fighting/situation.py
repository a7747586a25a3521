"""What a fighter's state and declarations do to their rolls (7.4.2.1.2, 7.4.2.4 and 9.2)."""

from collections.abc import Iterator

from tabard.rules.checks import Check, Outcome
from tabard.rules.dragonnet import rolls
from tabard.rules.dragonnet.fighters import Fight, Fighter, Upshot, Weapon
from tabard.rules.fights.state import Condition
from tabard.rules.moves import Move
from tabard.rules.referee import Referee
from tabard.rules.values import Term

EXTRA_ACTION_PENALTY = 5

# Stances, which a declaration may carry.
CHARGING = "Charging"
SET = "Set against a charge"
SECOND_RANK = "In the second rank"
THIRD_RANK = "In the third rank"


def hindrances(fighter: Fighter, *, fatigue: bool = True) -> list[Term]:
    """What changes every skill that the fighter uses this round."""
    profile, state = fighter.profile, fighter.state
    rules, terms = profile.rules, []
    if len(fighter.plan) > 1:
        terms.append(Term("several actions", -EXTRA_ACTION_PENALTY * (len(fighter.plan) - 1)))
    for condition in fighter.conditions:
        if amount := rules.conditions.get(condition.name, (0, 0))[0]:
            terms.append(Term(condition.name.lower(), amount))
    if rules.injury_hinders and (points := max(0, state.injury - state.fresh) // 5):
        terms.append(Term("INJURY", -points))
    if fatigue and rules.fatigue_hinders and state.fatigue:
        terms.append(Term("Fatigue", -state.fatigue))
    if profile.burden:
        terms.append(Term("Encumbrance", -profile.burden))
    return terms


def exposure(target: Fighter) -> list[Term]:
    """What the target's state adds to the TD of hitting them (7.4.2.1.1)."""
    names = [condition.name for condition in target.conditions]
    if not target.able and "Immobile" not in names:
        names.append("Immobile")
    table = target.profile.rules.conditions
    return [
        Term(f"target {name.lower()}", table[name][1])
        for name in names
        if table.get(name, (0, 0))[1]
    ]


def declared(fighter: Fighter, key: str) -> int | str | None:
    """A parameter, such as the stance, that holds for the fighter's whole round."""
    for move in fighter.plan:
        value = move.args.get(key)
        if value and isinstance(value, int | str):
            return value
    return None


def all_out(fighter: Fighter) -> int:
    """Steps of all-out attack or, if negative, of all-out defense."""
    steps = declared(fighter, "all_out")
    return steps if isinstance(steps, int) else 0


def in_hand(fighter: Fighter) -> Iterator[Weapon]:
    lost = fighter.state.lost
    return (it for it in fighter.profile.weapons.values() if lost.count(it.item) < it.stock)


def weapon_of(fighter: Fighter, move: Move) -> Weapon | None:
    """The weapon that a move names, unless the last of them has been thrown or dropped."""
    weapon = fighter.profile.weapons.get(move.text("weapon"))
    return weapon if weapon and fighter.state.lost.count(weapon.item) < weapon.stock else None


def wielded(fighter: Fighter) -> Weapon | None:
    """The weapon that the fighter has declared, or else their first."""
    named = (weapon_of(fighter, move) for move in fighter.plan)
    return next(filter(None, named), None) or next(in_hand(fighter), None)


def dice_left(fighter: Fighter) -> int:
    return fighter.profile.experience_dice - fighter.state.dice_spent


def affordable(fighter: Fighter, dice: int) -> int:
    return max(0, min(dice, dice_left(fighter))) if dice else 0


def roll(fighter: Fighter, check: Check, referee: Referee, foe: Fighter | None = None) -> Outcome:
    """Attempt `check`; after a failure, the fighter may still spend experience dice on it."""
    outcome = rolls.attempt(fighter, check, referee, foe)
    return outcome if outcome.success else with_late_dice(fighter, outcome, referee)


def with_late_dice(fighter: Fighter, outcome: Outcome, referee: Referee) -> Outcome:
    if fighter.profile.experience_dice:
        outcome, spent = rolls.late_dice(fighter, outcome, dice_left(fighter), referee)
        fighter.state.dice_spent += spent
    return outcome


def talent_check(fighter: Fighter, talent: str, purpose: str, td: int) -> Check:
    return rolls.task(purpose, td, Term(talent, fighter.profile.talents[talent]))


def mark(fighter: Fighter, skill_id: str) -> None:
    """A skill used in a fight earns one utilization mark, hit or miss (4.4.1.3)."""
    if skill_id in fighter.profile.marks and skill_id not in fighter.state.used:
        fighter.state.used.append(skill_id)


def injure(fighter: Fighter, damage: int) -> None:
    fighter.state.injury += damage
    fighter.state.fresh += damage


def heal(fighter: Fighter, amount: int) -> None:
    fighter.state.injury = max(0, fighter.state.injury - amount)


def will_be(fight: Fight, fighter: Fighter, condition: Condition, referee: Referee) -> None:
    """Give the fighter a condition once the round's actions have all been made."""
    fight.state.upshots.append(Upshot(fighter.id, gains=condition))
    referee.note("{who} will end the round: {condition}", who=fighter, condition=condition.name)
