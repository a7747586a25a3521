"""The exact odds of a blow, over the Initiative, Attack, Avoid Blow and Damage Tests."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tabard.rules.checks import Outlook, blow_outlooks
from tabard.rules.earthdawn import blows, situation, survival
from tabard.rules.earthdawn.blows import Approach, Blow
from tabard.rules.earthdawn.fighters import KNOCKDOWN, SHATTER, Fight, Fighter, being
from tabard.rules.earthdawn.initiative import MOST_ATTACKERS, initiative_check, rolls_initiative
from tabard.rules.earthdawn.profile import Ability
from tabard.rules.earthdawn.steps import passing_totals
from tabard.rules.moves import Move

# Totals rarer than this cannot show in a displayed figure, and are not worth a test each.
_NEGLIGIBLE = 1e-12


def initiative_pairs(
    fight: Fight, one: Fighter, other: Fighter
) -> Iterator[tuple[int, int, float]]:
    """Each pair of Initiative totals that the declarations can lead to, with its chance."""
    own, theirs = (
        [each for each in initiative_check(fight, fighter).totals() if each[1] > _NEGLIGIBLE]
        if rolls_initiative(fighter)
        else [(0, 1.0)]
        for fighter in (one, other)
    )
    return ((a, b, p * q) for a, p in own for b, q in theirs)


def _approaches(
    fight: Fight, attacker: Fighter, target: Fighter, move: Move
) -> dict[Approach, float]:
    if not (situation.declaring(fight) and blows.tries_inside(fight, attacker, target, move)):
        return {blows.approach_of(fight, attacker, target, move): 1.0}
    chances: defaultdict[Approach, float] = defaultdict(float)
    for own, theirs, chance in initiative_pairs(fight, attacker, target):
        chances[blows.approach_for(own, theirs)] += chance
    return chances


class _Ending(NamedTuple):
    """How a hit ends. `dodge` is the talent, if Avoid Blow was tried."""

    lands: bool
    defeats_armor: bool
    dodge: Ability | None


def _endings(fight: Fight, blow: Blow) -> dict[_Ending, float]:
    endings: defaultdict[_Ending, float] = defaultdict(float)
    for total, chance in passing_totals(blow.attack):
        avoidance = blows.avoidance(fight, blow, total) if chance > _NEGLIGIBLE else None
        dodge, avoids = None, 0.0
        if avoidance and avoidance.wanted:
            dodge, avoids = avoidance.talent, avoidance.check.chance()
            endings[_Ending(False, False, dodge)] += chance * avoids
        endings[_Ending(True, total >= blow.defeats_armor_at, dodge)] += chance * (1 - avoids)
    return endings


def _results(fight: Fight, blow: Blow) -> Iterator[tuple[float, float, float]]:
    """Each result's chance, its damage, and the chance that it does what the attacker intends."""
    target = blow.target
    damages = [each for each in blow.damage.totals() if each[1] > _NEGLIGIBLE]
    for (lands, defeats, dodge), chance in _endings(fight, blow).items():
        left = being(target).falls_at - target.state.body.damage - (dodge.strain if dodge else 0)
        if not lands:
            yield chance, 0, blow.intent not in (KNOCKDOWN, SHATTER) and left <= 0
            continue
        for rolled, p in damages:
            damage = max(0, rolled - (0 if defeats else blow.armor))
            if blow.intent == SHATTER and blow.shield:
                yield chance * p, 0, defeats or rolled >= blow.shield.shatter_threshold
            elif blow.intent == KNOCKDOWN:
                # Whoever tried Avoid Blow and was still hit has fallen already.
                yield chance * p, 0, 1 if dodge else _chance_to_fall(fight, target, damage)
            else:
                yield chance * p, damage, damage >= left


def _chance_to_fall(fight: Fight, target: Fighter, difficulty: int) -> float:
    if difficulty <= 0 or not survival.can_be_knocked_down(target):
        return 0.0
    return 1 - survival.knockdown_check(fight, target, difficulty).chance()


def attack_outlooks(fight: Fight, attacker: Fighter, target: Fighter, move: Move) -> list[Outlook]:
    weapons = situation.blows_of(attacker, move)
    approaches = _approaches(fight, attacker, target, move)
    aimed = [
        (blows.aim(fight, attacker, target, weapons[0], move, approach), chance)
        for approach, chance in sorted(approaches.items(), key=lambda each: -each[1])
    ]
    likeliest = aimed[0][0]
    hit = sum(blow.attack.chance() * chance for blow, chance in aimed)
    defeats = sum(
        chance * p
        for blow, chance in aimed
        for total, p in passing_totals(blow.attack)
        if total >= blow.defeats_armor_at
    )
    damage, effect = blow_outlooks(
        (chance * p, dealt, does)
        for blow, chance in aimed
        for p, dealt, does in _results(fight, blow)
    )
    labels = {KNOCKDOWN: "Knocks them down", SHATTER: "Shatters the shield"}
    shown = [Outlook.chance("To hit", hit, str(likeliest.attack))]
    if likeliest.intent in labels:
        shown.append(Outlook(labels[likeliest.intent], effect.text, str(likeliest.damage)))
    else:
        shown += [damage._replace(detail=f"{likeliest.damage} − armor {likeliest.armor}"), effect]
    shown.append(Outlook.chance(f"Defeats armor ({likeliest.defeats_armor_at}+)", defeats))
    if blows.tries_inside(fight, attacker, target, move):
        shown.append(Outlook.chance("Gets inside", approaches.get(Approach.INSIDE, 0.0)))
    return [*shown, *_reservations(fight, likeliest, len(weapons))]


def _reservations(fight: Fight, blow: Blow, count: int) -> Iterator[Outlook]:
    if count > 1:
        yield Outlook("Blows", str(count), "The odds are those of the first")
    avoidance = blows.avoidance(fight, blow, 1)
    if avoidance and not avoidance.wanted:
        yield Outlook(avoidance.talent.name, "May be tried", "The odds leave it out")
    others = set(situation.attackers_of(fight, blow.target)) - {blow.attacker.id}
    if blow.weapon.is_close and len(others) >= MOST_ATTACKERS:
        yield Outlook("Room", "None", "Only six fit around one target")
