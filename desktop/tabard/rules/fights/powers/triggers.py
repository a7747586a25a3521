"""The moments at which powers and conditions act by themselves."""

from collections.abc import Sequence

from tabard.rules.dice.notation import parse_dice
from tabard.rules.documents.conditions import ConditionEntry
from tabard.rules.documents.powers import Power
from tabard.rules.documents.tags import tag_set
from tabard.rules.fights import conditions
from tabard.rules.fights.powers import aiming, reach, uses
from tabard.rules.fights.powers.effects import (
    after_fall,
    harm,
    healable,
    keep_up,
    set_off,
)
from tabard.rules.fights.powers.rules import Use
from tabard.rules.fights.state import AnyFight, AnyFighter, Condition
from tabard.rules.play.checks import Outcome
from tabard.rules.play.referee import Referee
from tabard.rules.text import fold
from tabard.rules.values.capabilities import ReadyPower


def after_attack(fight: AnyFight, attacker: AnyFighter, referee: Referee) -> None:
    """Call it for each attack, hit or miss."""
    if attacker.conditions:
        conditions.end_when(fight, attacker, "they attack", referee)


def after_hit(
    fight: AnyFight,
    attacker: AnyFighter,
    target: AnyFighter,
    attack: str,
    referee: Referee,
    roll: Outcome | None = None,
    *,
    melee: bool = True,
    brings: Sequence[ReadyPower] | None = None,
) -> None:
    """Call it when the attack of that name has hit, after its damage and `after_harm`.

    `brings` takes the place of `riders`, in a game that works out each attack's own.
    """
    if brings is None:
        brings = riders(attacker, attack) if attacker.capabilities.triggered else ()
    for ready in brings:
        if target.living and is_enough(ready.power, roll):
            _count_hit(fight, attacker, target, ready, referee)
    if melee and target.capabilities.triggered:
        for ready in target.capabilities.triggered.get("struck", ()):
            set_off(fight, target, ready, [attacker], referee)


def riders(attacker: AnyFighter, attack: str) -> list[ReadyPower]:
    """The powers that a hit with that attack can bring."""
    on_a_hit = attacker.capabilities.triggered.get("hit", ())
    return [each for each in on_a_hit if fold(each.power.attack) in ("", fold(attack))]


def would_go_off(use: Use, target: AnyFighter) -> bool:
    """Whether a rider is ready, and can touch the target."""
    refused = use.fight.combat.powers.refusal(use) or reach.why_untouched(use, target)
    return not refused and use.applies(target.tags)


def rides_on_every_hit(ready: ReadyPower) -> bool:
    return ready.power.hits == 1 and is_enough(ready.power, None)


def is_enough(power: Power, roll: Outcome | None) -> bool:
    if roll is None:
        return not (power.least_roll or power.least_margin)
    # Where a power gives both, either will do.
    by_roll = power.least_roll and roll.roll.total >= power.least_roll
    by_margin = power.least_margin and roll.margin >= power.least_margin
    return bool(by_roll or by_margin or not (power.least_roll or power.least_margin))


def _count_hit(
    fight: AnyFight, attacker: AnyFighter, target: AnyFighter, ready: ReadyPower, referee: Referee
) -> None:
    if ready.power.hits > 1:
        hits, key = attacker.powers.hits, f"{ready.id}/{target.id}"
        hits[key] = hits.get(key, 0) + 1
        if hits[key] != ready.power.hits:
            return
    set_off(fight, attacker, ready, [target], referee)


def begin_round(fight: AnyFight, referee: Referee) -> None:
    for owner in fight.fighters:
        if not owner.capabilities.triggered or not owner.able:
            continue
        owner.powers.hits.clear()
        keep_up(fight, owner, referee)
        if not owner.hidden:
            for ready in owner.capabilities.triggered.get("sight", ()):
                near = aiming.within_range(Use(fight, owner, ready), fight.foes(owner))
                foes = fight.foes(owner) if near is None else near
                fresh = [foe for foe in foes if owner.powers.first_time(f"{ready.id}/{foe.id}")]
                if fresh:
                    set_off(fight, owner, ready, fresh, referee)


def begin_turn(fight: AnyFight, fighter: AnyFighter, referee: Referee) -> None:
    """For a living fighter, even one who is down."""
    if fighter.conditions:
        _suffer_conditions(fight, fighter, referee)
    if fighter.powers.recharging or fighter.powers.renews:
        uses.come_back(fight, fighter, referee)
    if fighter.capabilities.triggered:
        _use_turn_powers(fight, fighter, referee)


def _suffer_conditions(fight: AnyFight, fighter: AnyFighter, referee: Referee) -> None:
    for condition in tuple(fighter.conditions):
        source = fight.find(condition.source)
        has_fallen = source is not None and not fight.standing(source)
        if has_fallen and any(map(condition.ends_when, conditions.AT_A_FALL)):
            conditions.end(fight, fighter, condition, referee)
    for condition in conditions.ticking(fighter):
        tick(fight, fighter, condition, referee)


def tick(fight: AnyFight, fighter: AnyFighter, condition: Condition, referee: Referee) -> None:
    """One round of a condition's damage or healing."""
    entry = condition.entry
    if entry is None or not fighter.living:
        return
    if entry.damage:
        amount = referee.roll(fighter, f"damage of {entry.name}", parse_dice(entry.damage))
        kinds = tag_set(entry.damage_type.split(","))
        harm(fight, fight.find(condition.source), fighter, max(0, amount), kinds, referee)
    if entry.heal and fighter.living and healable(fight, fighter, ()):
        amount = referee.roll(fighter, f"healing of {entry.name}", parse_dice(entry.heal))
        fight.combat.heal(fight, fighter, max(0, amount), referee)


def _use_turn_powers(fight: AnyFight, owner: AnyFighter, referee: Referee) -> None:
    triggered, hurt_by = owner.capabilities.triggered, owner.powers.just_hurt_by
    for ready in (*triggered.get("turn", ()), *triggered.get("aura", ())):
        if not owner.living or _has_nothing_to_heal(fight, owner, ready):
            continue
        if stoppers := tag_set(ready.power.stopped_by).intersection(hurt_by):
            template = "{power} of {who} is stopped by {what}"
            referee.note(template, power=ready.name, who=owner, what=min(stoppers))
        elif ready.power.trigger == "turn":
            set_off(fight, owner, ready, [owner], referee)
        elif owner.able and (caught := _in_aura(Use(fight, owner, ready))):
            set_off(fight, owner, ready, caught, referee)
    owner.powers.just_hurt_by = []
    keep_up(fight, owner, referee)
    if not owner.able:
        after_fall(fight, owner, referee)


def _has_nothing_to_heal(fight: AnyFight, owner: AnyFighter, ready: ReadyPower) -> bool:
    """So that regeneration at full health fills no log and spends no use."""
    if ready.power.trigger != "turn" or not ready.effects:
        return False
    return all(
        each.heal is not None and not healable(fight, owner, each.effect.cannot_heal)
        for each in ready.effects
    )


def _in_aura(use: Use) -> list[AnyFighter]:
    if use.ready.is_harmful:
        return reach.foes_caught(use)
    friends = [each for each in use.fight.on_side(use.user.side) if each.living]
    return reach.caught_of(use, friends)


def end_turn(fight: AnyFight, fighter: AnyFighter, referee: Referee) -> None:
    """Try again the saves that can end a condition."""
    for condition in tuple(fighter.conditions):
        entry = condition.entry
        if entry is None or not entry.ended_by_save or condition not in fighter.conditions:
            continue
        use = Use(fight, fight.find(condition.source) or fighter, _shaking_off(entry))
        if fight.combat.powers.saves(use, fighter, referee):
            conditions.end(fight, fighter, condition, referee)


def _shaking_off(entry: ConditionEntry) -> ReadyPower:
    power = Power(name=entry.name, save=entry.ended_by_save, difficulty=entry.difficulty)
    return ReadyPower("", power, "", (), frozenset(), is_harmful=True)
