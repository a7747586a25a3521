"""The odds of an attack, as the action panel shows them."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tabard.rules.dice.notation import Roll
from tabard.rules.documents.powers import Power
from tabard.rules.fights.ground.questions import is_half_covered
from tabard.rules.fights.powers.odds import rider_outlooks
from tabard.rules.fights.powers.rules import Use
from tabard.rules.fights.powers.triggers import is_enough, riders, would_go_off
from tabard.rules.games.earthdawn.dice import likely_totals, passing_totals
from tabard.rules.games.earthdawn.fights import attack_plan, dodging, situation, strikes
from tabard.rules.games.earthdawn.fights.attack import doubles, may_dance
from tabard.rules.games.earthdawn.fights.attack_plan import Approach, Blow
from tabard.rules.games.earthdawn.fights.state import KNOCKDOWN, SHATTER, Fight, Fighter
from tabard.rules.games.earthdawn.fights.turns import (
    MOST_ATTACKERS,
    initiative_check,
    rolls_initiative,
    total_of,
)
from tabard.rules.games.earthdawn.play.profile import Weapon
from tabard.rules.play.checks import Outcome, Outlook, blow_outlooks
from tabard.rules.play.moves import Move


def initiative_pairs(
    fight: Fight, one: Fighter, other: Fighter
) -> Iterator[tuple[int, int, float]]:
    """Each pair of Initiative totals that the declarations can lead to, with its chance."""
    own, theirs = (
        likely_totals(initiative_check(fight, fighter)) if rolls_initiative(fighter) else [(0, 1.0)]
        for fighter in (one, other)
    )
    return ((a, b, p * q) for a, p in own for b, q in theirs)


def chance_to_double(fight: Fight, fighter: Fighter, foe: Fighter) -> float:
    return sum(
        p for own, theirs, p in initiative_pairs(fight, fighter, foe) if doubles(own, theirs)
    )


class _InitiativeResult(NamedTuple):
    """What Initiative settles: the approach to a shield, and the blows that it earns."""

    approach: Approach
    further: tuple[Weapon, ...]


def _initiative_results(
    fight: Fight, attacker: Fighter, target: Fighter, move: Move
) -> dict[_InitiativeResult, float]:
    inside = attack_plan.tries_inside(fight, attacker, target, move)
    dances, weapon = may_dance(fight, attacker), situation.blows_of(attacker, move)[0]
    extra = strikes.extra_blow(attacker, weapon, move)
    pairs = [(total_of(attacker), total_of(target), 1.0)]
    if situation.declaring(fight) and (inside or dances or extra):
        pairs = list(initiative_pairs(fight, attacker, target))
    chances: defaultdict[_InitiativeResult, float] = defaultdict(float)
    for own, theirs, chance in pairs:
        approach = attack_plan.approach_for(own, theirs) if inside else Approach.PLAIN
        further = []
        if extra and strikes.is_earned(extra, is_faster=own > theirs, extraordinary=False):
            further.append(extra)
        if dances and doubles(own, theirs):
            further.append(weapon)
        chances[_InitiativeResult(approach, tuple(further))] += chance
    return chances


def attack_outlooks(fight: Fight, attacker: Fighter, target: Fighter, move: Move) -> list[Outlook]:
    from tabard.rules.games.earthdawn.fights.attack_endings import endings

    weapons = strikes.blows(attacker, move)
    results = _initiative_results(fight, attacker, target, move)
    firsts = [
        (attack_plan.aim(fight, attacker, target, weapons[0], move, result.approach), chance)
        for result, chance in results.items()
    ]
    first, _ = max(firsts, key=lambda each: each[1])
    hits = [
        (chance * p, total >= blow.defeats_armor_at)
        for blow, chance in firsts
        for total, p in passing_totals(blow.attack)
    ]
    ends = []
    for (approach, further), chance in results.items():
        blows = (*weapons, *further)
        for end in endings(fight, attacker, target, blows, move, approach):
            ends.append(end._replace(chance=chance * end.chance))

    to_hit = sum(blow.attack.chance() * chance for blow, chance in firsts)
    shown = [Outlook.chance("To hit", to_hit, str(first.attack))]
    detail = f"{first.damage} − armor {first.armor}"
    knocks_down = sum(end.chance for end in ends if end.target_state.knocked_down and not end.fells)
    if first.intent == SHATTER:
        shatters = sum(end.chance for end in ends if end.target_state.shattered)
        shown.append(Outlook.chance("Shatters the shield", shatters, str(first.damage)))
    elif first.intent != KNOCKDOWN:
        damage, fells = blow_outlooks((end.chance, end.damage, end.fells) for end in ends)
        wounds = Outlook.chance(
            "Wounds them", sum(end.chance for end in ends if end.target_state.wounds)
        )
        shown += [damage._replace(detail=detail), fells, wounds]
    if first.intent == KNOCKDOWN:
        shown.append(Outlook.chance("Knocks them down", knocks_down, detail))
    elif knocks_down and not situation.is_down(fight, target):
        shown.append(Outlook.chance("Knocks them down", knocks_down))
    defeats = sum(chance for chance, does in hits if does)
    shown.append(Outlook.chance(f"Defeats armor ({first.defeats_armor_at}+)", defeats))
    if attack_plan.tries_inside(fight, attacker, target, move):
        inside = sum(p for result, p in results.items() if result.approach is Approach.INSIDE)
        shown.append(Outlook.chance("Gets inside", inside))
    counts = sorted({len(weapons) + len(result.further) for result in results})
    if counts != [1]:
        note = "To hit and Defeats armor are the first’s; the rest count them all"
        shown.append(Outlook("Blows", " or ".join(map(str, counts)), note))
    if attacker.capabilities.triggered and first.intent != SHATTER:
        blows_aimed = [
            attack_plan.aim(fight, attacker, target, it, move, Approach.PLAIN) for it in weapons
        ]
        shown += _rider_outlooks(fight, [first, *blows_aimed[1:]])
    return [*shown, *_warnings(fight, first, move)]


def _rider_outlooks(fight: Fight, blows: list[Blow]) -> Iterator[Outlook]:
    """Each power that these blows can bring, taken as coming once if it comes at all."""
    attacker, target = blows[0].attacker, blows[0].target
    for ready in attacker.capabilities.triggered.get("hit", ()):
        use = Use(fight, attacker, ready)
        if not would_go_off(use, target):
            continue
        hits = [1.0]  # The chance of each number of hits.
        for blow in blows:
            if ready in riders(attacker, blow.weapon.name):
                p = _chance_to_bring(blow, ready.power)
                hits = [a * (1 - p) + b * p for a, b in zip([*hits, 0], [0, *hits], strict=True)]
        yield from rider_outlooks(use, target, sum(hits[ready.power.hits :]))


def _chance_to_bring(blow: Blow, power: Power) -> float:
    needed = blow.attack.target or 0
    totals = passing_totals(blow.attack)
    return sum(
        p for total, p in totals if is_enough(power, Outcome(Roll(total), total, needed, True))
    )


def _warnings(fight: Fight, blow: Blow, move: Move) -> Iterator[Outlook]:
    if blow.ability.use == "true shot" and blow.ability.rank > 1:
        yield Outlook("Karma dice", f"Up to {blow.ability.rank}", "The odds count the first")
    extra = strikes.extra_blow(blow.attacker, blow.weapon, move)
    if extra and extra.ability.use == "momentum attack":
        yield Outlook(extra.ability.name, "On an Extraordinary hit", "The odds leave it out")
    avoidance = dodging.avoidance(fight, blow, 1)
    if avoidance and not avoidance.wanted:
        yield Outlook(avoidance.talent.name, "May be tried", "The odds leave it out")
    others = set(situation.attackers_of(fight, blow.target)) - {blow.attacker.id}
    if blow.weapon.is_close and len(others) >= MOST_ATTACKERS and not fight.on_ground:
        yield Outlook("Room", "None", "Only six fit around one target")
    if blow.weapon.is_ranged and blow.weapon.ranges:
        ends = "/".join(map(str, blow.weapon.ranges))
        mark = blow.weapon.caveat if len(blow.weapon.ranges) > 1 else "Its thirds are inferred"
        yield Outlook("Range", f"{ends} yd", mark)
    if blow.weapon.is_ranged and is_half_covered(blow.target):
        bonus, hint = fight.ruleset.options["cover"], "The figure is among the options"
        yield Outlook("Cover", f"+{bonus} Physical Defense", hint)
