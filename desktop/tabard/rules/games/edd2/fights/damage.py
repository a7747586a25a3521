"""From a hit to its damage: mystical, then immunity or feeding, then one halving."""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil

from tabard.rules.fights import conditions
from tabard.rules.fights.powers.effects import after_harm, resolve
from tabard.rules.fights.powers.odds import expect_on
from tabard.rules.fights.powers.rules import Use
from tabard.rules.fights.powers.triggers import after_hit, rides_on_every_hit, would_go_off
from tabard.rules.fights.state import Condition, Status
from tabard.rules.games.edd2.dice import SUCCESS, dice_test, die_roll
from tabard.rules.games.edd2.documents.conditions import BLINDED
from tabard.rules.games.edd2.documents.damage_types import Guard, lineage
from tabard.rules.games.edd2.fights import afflictions, belongings, health, saves
from tabard.rules.games.edd2.fights.state import Fight, Fighter, health_of, saves_now
from tabard.rules.games.edd2.play.hits import Hit, own_types
from tabard.rules.play.checks import Outcome, Outlook, blow_outlooks
from tabard.rules.play.events import Tone
from tabard.rules.play.referee import Referee
from tabard.rules.text import with_commas
from tabard.rules.values.capabilities import ReadyPower

_MYSTICAL_PROTECTION = 2
_SEVERE_BLOW = 3
_HALF_POINT = die_roll("half a point", SUCCESS, ("it counts", "it does not count"))

_BLOW_PROMPTS = {
    "blunt": "The blow breaks something of {who} on a d6 roll of 1",
    "cutting": "The cut severs a limb of {who} on a d6 roll of 1",
}


def guard_against(target: Fighter, hit: Hit) -> Guard:
    guard, profile = saves_now(target).resistances.against(hit.types), target.profile
    if not guard.immune and (profile.only_hurt_by or profile.proof_against):
        kinds = hit.kinds.union(*map(lineage, hit.types))
        cannot_hurt = profile.only_hurt_by and profile.only_hurt_by.isdisjoint(kinds)
        if cannot_hurt or profile.proof_against & kinds:
            return Guard(immune=True)
    return guard


def past_mystical(target: Fighter, hit: Hit) -> int:
    mystical = target.profile.mystical
    if mystical and hit.is_blow and mystical not in hit.counts_as:
        return max(0, hit.damage - _MYSTICAL_PROTECTION)
    return hit.damage


def half_points(target: Fighter, hit: Hit) -> int:
    """The damage that gets through, counted in halves."""
    guard = guard_against(target, hit)
    return 0 if guard.immune else past_mystical(target, hit) * (1 if guard.net > 0 else 2)


def food_from(target: Fighter, hit: Hit) -> int:
    """The health that the hit gives a target who feeds on it."""
    return past_mystical(target, hit) if guard_against(target, hit).feeds else 0


def whole_points(target: Fighter, halves: int, referee: Referee) -> int:
    whole, half = divmod(halves, 2)
    if half and referee.check(target, _HALF_POINT).success:
        return whole + 1
    return whole


def deliver(
    fight: Fight,
    source: Fighter | None,
    target: Fighter,
    hit: Hit,
    referee: Referee,
    roll: Outcome | None = None,
    *,
    melee: bool = False,
) -> None:
    """All that a hit does. Immunity to its damage stops what rides on it too."""
    if target.status is Status.DEAD:
        return
    riders: list[ReadyPower] = []
    if hit.damage and guard_against(target, hit).immune:
        referee.note("{who} is immune to {what}", who=target, what=hit.name)
        ward_off(fight, target, hit, referee)
    elif hit.save is None or not saves.roll_save(fight, target, hit.save, referee):
        if hit.damage:
            dealt = wound(fight, source, target, hit, referee)
            after_harm(fight, target, dealt, hit.kinds, referee)
        riders = [each for each in hit.riders if target.able or _touches_the_fallen(each)]
    if source is not None:
        after_hit(fight, source, target, hit.name, referee, roll, melee=melee, brings=riders)
        return
    for ready in riders:
        resolve(Use(fight, target, ready), [target], referee)


def _touches_the_fallen(ready: ReadyPower) -> bool:
    """Nobody who is unconscious needs to save against sleep or fear."""
    return not ready.effects or any(it.effect.kills or not own_types(it) for it in ready.effects)


def ward_off(fight: Fight, target: Fighter, hit: Hit, referee: Referee) -> None:
    """What damage still does to someone who is immune to it."""
    if food := food_from(target, hit):
        health.gain_health(fight, target, food, referee, fades=True)
    belongings.expose(target, hit, referee)


def _is_alive(fighter: Fighter) -> bool:
    return fighter.status is not Status.DEAD


def wound(fight: Fight, source: Fighter | None, target: Fighter, hit: Hit, referee: Referee) -> int:
    """The hit's damage, on a target who is not immune. Returns what got through."""
    past, halves = past_mystical(target, hit), half_points(target, hit)
    if past < hit.damage:
        template = "{who} is mystical: {damage} becomes {past}"
        referee.note(template, who=target, damage=hit.damage, past=past)
    if halves < 2 * past:
        referee.note("{who} is resistant: {past} is halved", who=target, past=past)
    amount = whole_points(target, halves, referee)
    if target.state.massed:
        amount = min(amount, health_of(target))  # One blow fells one of them.
    health.lose_health(fight, target, amount, referee, amount if hit.wounds else 0)
    belongings.expose(target, hit, referee)
    if amount and not target.state.massed:
        _side_effects(fight, target, hit, amount, referee)
    if source and amount and "life drain" in hit.types:
        health.gain_health(fight, source, ceil(amount / 2), referee, fades=False)
        if not _is_alive(target) and "non-living" in source.profile.special:
            template = "If {killer} is undead, {who} rises at dawn as one of its kind"
            referee.note(template, Tone.PROMPT, who=target, killer=source)
    afflictions.roll_to_wake(fight, target, referee)
    return amount


def _side_effects(fight: Fight, target: Fighter, hit: Hit, amount: int, referee: Referee) -> None:
    for damage_type in hit.types:
        if damage_type in _BLOW_PROMPTS and amount >= _SEVERE_BLOW and _is_alive(target):
            referee.note(_BLOW_PROMPTS[damage_type], Tone.PROMPT, who=target)
    if "lightning" in hit.types and target.able:
        flash = dice_test("save vs. the flash", saves_now(target).dice)
        if not (saves.is_immune(target, ("blindness",)) or referee.check(target, flash).success):
            conditions.afflict(fight, target, Condition(BLINDED), 1, referee)


def chance_to_take_hold(fight: Fight, target: Fighter, hit: Hit) -> float:
    """That a hit which has landed meets no immunity and no save."""
    if hit.damage and guard_against(target, hit).immune:
        return 0
    return 1 - saves.chance_to_save(fight, target, hit.save) if hit.save else 1


def outlooks(
    fight: Fight, source: Fighter, target: Fighter, hit: Hit, chance: float = 1
) -> list[Outlook]:
    """What to expect of a hit that lands with `chance`, its riders included."""
    guard = guard_against(target, hit)
    chance *= chance_to_take_hold(fight, target, hit)
    uses = [Use(fight, source, each) for each in hit.riders]
    counted = [it for it in uses if rides_on_every_hit(it.ready) and would_go_off(it, target)]
    results, lingering = [], defaultdict[str, float](float)
    for share, amount in amounts(target, hit):
        total, stays_up = (
            float(amount),
            1 - fight.combat.powers.chance_to_fell(fight, target, amount),
        )
        for use in counted:
            rider = expect_on(use, target, dealt=amount)
            for effect, lingers in rider.conditions:
                if effect.condition and not effect.drain:
                    lingering[effect.condition.name] += chance * share * stays_up * lingers
            total += rider.damage
            stays_up *= 1 - rider.down
        results.append((chance * share, total, 1 - stays_up))
    expected, down = blow_outlooks(results)
    reasons = ("mystical" if past_mystical(target, hit) < hit.damage else "", guard.word)
    shown = [expected._replace(detail=with_commas(*reasons)), down]
    if target.able:
        shown += (Outlook.chance(name, each) for name, each in lingering.items())
    uncounted = (it for it in hit.riders if it.power.is_prompt or not rides_on_every_hit(it))
    return shown + [Outlook(each.name, "not counted", each.sentence) for each in uncounted]


def amounts(target: Fighter, hit: Hit) -> Iterator[tuple[float, int]]:
    """Each chance, with the damage that it brings."""
    whole, half = divmod(half_points(target, hit), 2)
    more = _HALF_POINT.chance() * half
    most = health_of(target) if target.state.massed else whole + 1
    yield from ((1 - more, min(whole, most)), (more, min(whole + 1, most)))
