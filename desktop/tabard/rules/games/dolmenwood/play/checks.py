"""The core rolls: Skill Check, Ability Check, Saving Throw, Attack and Damage Roll."""

from tabard.rules.dice.notation import Dice
from tabard.rules.games.dolmenwood.dice import D6, D20, target_roll
from tabard.rules.games.dolmenwood.play.profile import Profile
from tabard.rules.play.checks import HIT, MISS, Check
from tabard.rules.values.terms import unless_zero
from tabard.rules.values.workings import Terms

_ABILITY_TARGET = 4
_LEAST_DAMAGE = 1


def skill_check(profile: Profile, skill: str, terms: Terms = ()) -> Check:
    return target_roll(f"{skill} Check", D6, terms, profile.skills[skill])


def ability_check(profile: Profile, ability: str, terms: Terms = ()) -> Check:
    """A creature has no Ability Scores, and so no Modifier."""
    own = unless_zero(ability, profile.modifiers.get(ability, 0))
    return target_roll(f"{ability} Check", D6, (own, *terms), _ABILITY_TARGET)


def saving_throw(
    profile: Profile, category: str, terms: Terms = (), *, magical: bool, target_change: int = 0
) -> Check:
    own = (
        unless_zero("save bonus", profile.save_bonus),
        unless_zero("Magic Resistance", profile.magic_resistance if magical else 0),
    )
    target = profile.saves[category] + target_change
    return target_roll(f"Save Versus {category}", D20, (*own, *terms), target, ("saved", "failed"))


def item_save(profile: Profile, item: str) -> Check:
    """A magic item borrows its owner's Save Target, and nothing else of theirs."""
    purpose = f"Save Versus Doom for {item}"
    return target_roll(purpose, D20, (), profile.saves["Doom"], ("it survives", "destroyed"))


def attack_roll(purpose: str, terms: Terms, armour_class: int, note: str = "") -> Check:
    return target_roll(purpose, D20, terms, armour_class, (HIT, MISS), note)


def damage_roll(weapon: str, dice: Dice, terms: Terms) -> Check:
    return Check(f"damage of {weapon}", dice, tuple(filter(None, terms)), floor=_LEAST_DAMAGE)
