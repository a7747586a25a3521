"""The exact odds of a power, by the steps that `effects` plays."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from tabard.rules.dice.odds import distribution
from tabard.rules.fights.powers import reach
from tabard.rules.fights.powers.effects import effects_on, healable, takes_condition
from tabard.rules.fights.powers.rules import Use
from tabard.rules.fights.state import AnyFighter
from tabard.rules.play.checks import Outlook
from tabard.rules.text import percent_text, with_commas
from tabard.rules.values.capabilities import ReadyEffect

_MOST_SHOWN = 4


@dataclass(slots=True)
class Expected:
    """What a power does to one target on average, failures included."""

    damage: float = 0.0
    healing: float = 0.0
    down: float = 0.0
    """The chance that it puts them down at once."""

    conditions: list[tuple[ReadyEffect, float]] = field(default_factory=list)
    """Each effect that lingers, with the chance that the target gets it and stays up."""

    totals: defaultdict[int, float] = field(default_factory=lambda: defaultdict(float))
    """The chance that it touches them, does so much damage, and does not kill outright."""

    kills: float = 0.0


def expect(use: Use, aimed_at: Sequence[AnyFighter], rarest: float = 0.0) -> list[Expected]:
    """For each target, before the cost is met: a failed casting counts.

    Damage totals with a chance under `rarest` are left out, for a quick estimate.
    """
    goes_off = use.fight.combat.powers.chance_to_go_off(use)
    touched = reach.chances_touched(use, aimed_at)
    return [
        expect_on(use, target, goes_off * touched[target.id], rarest=rarest) for target in aimed_at
    ]


def expect_on(
    use: Use, target: AnyFighter, chance: float = 1.0, dealt: int = 0, rarest: float = 0.0
) -> Expected:
    """Of a power that touches the target with `chance`, just after `dealt` other damage."""
    rules, expected = use.fight.combat.powers, Expected()
    use = rules.upon(use, target)
    effects = effects_on(use, target) if chance else []
    if not effects:
        return expected
    saves = rules.chance_to_save(use, target)
    lingering: defaultdict[int, float] = defaultdict(float)
    cases = [
        (hit, saved, chance * hit_chance * save_chance)
        for hit_chance, hit in rules.hit_odds(use, target)
        for saved, save_chance in ((True, saves), (False, 1 - saves))
    ]
    for hit, saved, share in cases:
        if not share:
            continue
        whole = [each for each in effects if not saved or each.effect.despite_save]
        kills = max((rules.finishes(target, each) for each in whole), default=0.0)
        up = 0.0
        for damage, p in _damage(use, target, effects, hit, rarest, saved=saved).items():
            fells = kills + (1 - kills) * rules.chance_to_fell(use.fight, target, dealt + damage)
            expected.damage += share * p * damage
            expected.down += share * p * fells
            expected.totals[damage] += share * p * (1 - kills)
            expected.kills += share * p * kills
            up += share * p * (1 - fells)
        for each in whole:
            expected.healing += share * _healing(use, target, each)
            lingering[id(each)] += up
    expected.conditions = [
        (each, lingering[id(each)]) for each in effects if takes_condition(target, each)
    ]
    return expected


def _damage(
    use: Use,
    target: AnyFighter,
    effects: Sequence[ReadyEffect],
    hit: frozenset[str],
    rarest: float,
    *,
    saved: bool,
) -> dict[int, float]:
    """The chance of each total that gets through."""
    rules, totals = use.fight.combat.powers, {0: 1.0}
    for effect in effects:
        halved = saved and not effect.effect.despite_save
        if effect.damage is None or (halved and use.ready.power.on_save != "half"):
            continue
        summed: defaultdict[int, float] = defaultdict(float)
        for rolled, p in rules.amount(use, effect, effect.damage, "damage").totals():
            if p < rarest:
                continue
            amount = max(0, rolled // 2 if halved else rolled)
            for share, dealt in rules.damage_odds(use.fight, target, amount, effect.kinds | hit):
                for so_far, q in totals.items():
                    summed[so_far + dealt] += p * share * q
        totals = summed
    return totals


def _healing(use: Use, target: AnyFighter, effect: ReadyEffect) -> float:
    if effect.heal is None:
        return 0.0
    room = healable(use.fight, target, effect.effect.cannot_heal)
    rules = use.fight.combat.powers
    totals = rules.amount(use, effect, effect.heal, "healing").totals()
    return sum(p * max(0, min(rules.healing(use, target, n), room)) for n, p in totals)


def outlooks(use: Use, aimed_at: Sequence[AnyFighter]) -> list[Outlook]:
    """`expect` as the action panel shows it."""
    goes_off = use.fight.combat.powers.chance_to_go_off(use)
    shown = [Outlook.chance("Goes off", goes_off)] if goes_off < 1 else []
    effects = [each for each in use.ready.effects if not each.effect.on_user]
    if not aimed_at:
        return shown + _averages(effects)
    results = expect(use, aimed_at)
    for target in aimed_at[:_MOST_SHOWN]:
        shown += _rolls(use, target, alone=len(aimed_at) == 1)
    if any(each.damage is not None for each in effects):
        shown.append(Outlook("Expected damage", f"{sum(it.damage for it in results):.1f}"))
    if any(each.heal is not None for each in effects):
        shown.append(Outlook("Expected healing", f"{sum(it.healing for it in results):.1f}"))
    chances: defaultdict[str, list[float]] = defaultdict(list)
    if any(it.damage is not None or (it.effect.kills and not it.condition) for it in effects):
        chances["Puts them down" if len(aimed_at) == 1 else "Expected to fall"] = [
            result.down for result in results
        ]
    for result in results:
        named = {it.condition.name: chance for it, chance in result.conditions if it.condition}
        for name, chance in named.items():
            chances[name].append(chance)
    for label, each in chances.items():
        text = (
            percent_text(each[0]) if len(aimed_at) == 1 else f"{sum(each):.1f} of {len(aimed_at)}"
        )
        shown.append(Outlook(label, text))
    return shown


def rider_outlooks(use: Use, target: AnyFighter, chance: float) -> list[Outlook]:
    """What a power that a hit brings with `chance` adds to an attack's odds."""
    result = expect_on(use, target, chance)
    parts = [f"{result.damage:.1f} damage" if result.damage else ""]
    for effect, lingers in result.conditions:
        if effect.condition:
            name = "" if effect.condition.name == use.ready.name else effect.condition.name
            parts.append(f"{name} {percent_text(lingers)}".lstrip())
    if result.down and not result.damage:
        parts.append(f"death {percent_text(result.down)}")
    text = with_commas(*parts)
    return [Outlook(use.ready.name, text, use.ready.sentence)] if text else []


def _rolls(use: Use, target: AnyFighter, *, alone: bool) -> list[Outlook]:
    rules = use.fight.combat.powers
    why = reach.why_untouched(use, target)
    if not why and use.ready.effects and not effects_on(use, target):
        why = "" if all(each.effect.on_user for each in use.ready.effects) else "immune"
    if why:
        return [Outlook(target.name, why.capitalize())]
    shown = []
    if to_hit := rules.to_hit(use, target):
        shown.append(Outlook.of("To hit" if alone else f"To hit {target.name}", to_hit))
    if use.ready.power.save and (save := rules.save(use, target)):
        chance = rules.chance_to_save(use, target)
        shown.append(Outlook.chance(f"{target.name} saves", chance, str(save)))
    return shown


def _averages(effects: Sequence[ReadyEffect]) -> list[Outlook]:
    shown = []
    for effect in effects:
        for dice, label in ((effect.damage, "Average damage"), (effect.heal, "Average healing")):
            if dice is not None:
                shown.append(Outlook(label, f"{distribution(dice).mean():.1f}", str(dice)))
    return shown
