"""The exact odds of an attack, from the checks that resolve it."""

import math
from collections import defaultdict
from dataclasses import replace

from tabard.rules.dice.odds import distribution
from tabard.rules.documents.powers import Power
from tabard.rules.fights.powers import odds, triggers
from tabard.rules.fights.powers.rules import Use
from tabard.rules.fights.state import TARGET
from tabard.rules.games.dragonnet.dice import chance_of
from tabard.rules.games.dragonnet.fights import missiles, situation
from tabard.rules.games.dragonnet.fights.attack import BINDINGS, Blow
from tabard.rules.games.dragonnet.fights.defenses import defense_dice, defense_terms
from tabard.rules.games.dragonnet.fights.harm import impact_outlooks
from tabard.rules.games.dragonnet.fights.state import Fight, Fighter
from tabard.rules.games.dragonnet.play.parameters import WEAPON
from tabard.rules.play.checks import Check, Outlook, term_text, total_of
from tabard.rules.play.moves import Move


def defense_outlook(fight: Fight, fighter: Fighter, move: Move) -> Outlook:
    foe = fight.target(move)
    terms = tuple(defense_terms(fight, fighter, move, foe, situation.wielded(foe) if foe else None))
    dice = defense_dice(fighter, move)
    total = f"{total_of(terms)} + {dice}d6" if dice else str(total_of(terms))
    if len(terms) > 1:
        return Outlook("Defense", total, " ".join(map(term_text, terms)).removeprefix("+ "))
    return Outlook("Defense", total, "" if terms[0].amount else terms[0].label.capitalize())


def attack_outlooks(blow: Blow) -> list[Outlook]:
    check, missile = blow.check(), blow.weapon.missile
    avoids = missiles.declared_checks(blow.target, missile) if missile else []
    through = math.prod(1 - chance_of(each) for each in avoids)
    hit = min(1.0, sum(chance for _, chance in _margins(blow, check))) * through
    detail = "No roll is needed" if blow.is_sure(check) else str(check)
    shown = [Outlook.chance("To hit", hit, "; then ".join([detail, *map(str, avoids)]))]
    if blow.does_damage:
        landed = [(impact, chance * through) for impact, chance in impacts(blow, check)]
        shown += impact_outlooks(blow.fight, blow.target, landed, blow.weapon.kinds)
    if blow.aim in BINDINGS or blow.weapon.maneuver == "bash":
        label = {"entangle": "Entangles", "trip": "Trips"}.get(blow.aim, "Knocks down")
        shown.append(Outlook.chance(label, chance_to_unbalance(blow, check)))
    return shown + _rider_outlooks(blow, check, hit, through) + _once_defended(blow)


def impacts(blow: Blow, check: Check) -> list[tuple[int, float]]:
    """Each IMPACT, with the chance that `check` hits and it is rolled."""
    margins = _margins(blow, check)
    if not blow.attacker.profile.rules.precision:
        margins = [(0, min(1.0, sum(chance for _, chance in margins)))]
    found: defaultdict[int, float] = defaultdict(float)
    for margin, chance in margins:
        for impact, share in blow.impact(margin).totals():
            found[impact] += chance * share
    return list(found.items())


def _rider_outlooks(blow: Blow, check: Check, hit: float, through: float) -> list[Outlook]:
    """What the powers that a hit sets off would do. `through` is the chance not to be evaded."""
    fight, attacker, target, weapon = blow.fight, blow.attacker, blow.target, blow.weapon
    shown = []
    for ready in triggers.riders(attacker, weapon.listed_as):
        use, power = Use(fight, attacker, ready), ready.power
        if not triggers.would_go_off(use, target):
            continue
        if power.hits > 1:
            shown.append(Outlook(ready.name, f"On {power.hits} hits", ready.sentence))
        elif power.least_roll or power.least_margin:
            shown += odds.rider_outlooks(use, target, through * _chance_of_enough(check, power))
        else:
            shown += odds.rider_outlooks(use, target, hit)
    return shown


def _chance_of_enough(check: Check, power: Power) -> float:
    """Of a hit with the least roll or the least margin that the power asks for."""
    defense = check.against.distribution() if check.against else None
    chance = 0.0
    for rolled, share in distribution(check.dice).items():
        by_roll = power.least_roll and rolled >= power.least_roll
        if by_roll or power.least_margin:
            beaten = check.total(rolled) - (0 if by_roll else power.least_margin)
            if defense is not None:
                chance += share * (1 - defense.at_least(beaten + 1))
            elif beaten >= (check.target or 0):
                chance += share
    return chance


def _once_defended(blow: Blow) -> list[Outlook]:
    """A target who has yet to declare has no defense, but will hardly leave it so."""
    target, weapon = blow.target, situation.first_in_hand(blow.target)
    if blow.weapon.missile or target.plan or target.declared or not target.can_act:
        return []
    guard = Move("dodge", {TARGET.key: blow.attacker.id})
    if weapon and not weapon.missile:
        guard = Move("defend", {**guard.args, WEAPON.key: weapon.id})
    check = replace(blow, target=replace(target, plan=[guard])).check()
    return [Outlook.chance("To hit if they defend", check.chance(), f"Against {check.against}")]


def _margins(blow: Blow, check: Check) -> list[tuple[int, float]]:
    """Each margin by which `check` can succeed, with its chance."""
    if blow.is_sure(check):
        return [(0, 1.0)]
    lead = check.distribution().shifted(-(check.target or 0))
    if check.against:
        lead += -check.against.distribution()
    return [(margin, chance) for margin, chance in lead.items() if margin >= 0]


def chance_to_unbalance(blow: Blow, check: Check) -> float:
    assert check.against is not None
    defense = check.against.distribution()
    return sum(
        chance * (1 - defense.at_least(total + 1)) * (1 - chance_of(blow.footing(total)))
        for total, chance in check.totals()
    )
