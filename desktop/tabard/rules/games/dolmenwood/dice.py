"""The dice, and the three ways to roll them: to reach a target, X-in-6 and percent."""

from tabard.rules.dice.notation import Dice, parse_dice
from tabard.rules.play.checks import Check
from tabard.rules.values.workings import Terms

D6, D20, D100, TWO_D6 = map(parse_dice, ("d6", "d20", "d100", "2d6"))


def target_roll(
    purpose: str,
    die: Dice,
    terms: Terms,
    target: int,
    verdicts: tuple[str, str] = ("success", "failure"),
    note: str = "",
) -> Check:
    """A natural 1 always fails, and the die's top face always succeeds."""
    kept, top = tuple(filter(None, terms)), die.pools[0].sides
    return Check(
        purpose, die, kept, target, fails_on=1, succeeds_on=top, verdicts=verdicts, note=note
    )


def in_six(purpose: str, chances: int, verdicts: tuple[str, str] = ("success", "failure")) -> Check:
    return Check(purpose, D6, target=chances, under=True, verdicts=verdicts)


def percent(purpose: str, chance: int) -> Check:
    return Check(purpose, D100, target=chance, under=True)
