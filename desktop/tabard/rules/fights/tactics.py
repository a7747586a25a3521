"""Whom a fighter goes for when Tabard plays them."""

from tabard.rules.dice import Dice, Pool
from tabard.rules.fights.state import Fight, Fighter, P, S, T
from tabard.rules.referee import Referee, Someone

_CHANCE = Someone("Tabard")


def _foes_in_sight(fight: Fight[P, S, T], fighter: Fighter[P, S]) -> list[Fighter[P, S]]:
    foes = fight.foes(fighter)
    return [foe for foe in foes if not foe.hidden] or foes


def plain_target(fight: Fight[P, S, T], fighter: Fighter[P, S]) -> Fighter[P, S] | None:
    """A side spreads over its foes in listed order."""
    foes = _foes_in_sight(fight, fighter)
    if not foes:
        return None
    before = fight.fighters[: fighter.id - 1]
    place = sum(other.side == fighter.side and other.able for other in before)
    return foes[place % len(foes)]


def pick_target(
    fight: Fight[P, S, T], fighter: Fighter[P, S], referee: Referee
) -> Fighter[P, S] | None:
    """The foe that the side's targeting picks."""
    targeting = fight.setup.sides[fighter.side].targeting
    if targeting == "spread":
        return plain_target(fight, fighter)
    foes = _foes_in_sight(fight, fighter)
    if not foes:
        return None
    if targeting == "weakest":
        return min(foes, key=lambda foe: fight.combat.health(foe).left)
    return foes[referee.throw(_CHANCE, "target", Dice((Pool(1, len(foes)),))).total - 1]
