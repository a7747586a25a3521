"""Scoring each power, on the targets or the spot where it does most."""

from collections.abc import Callable, Iterator
from functools import partial

from tabard.rules.dice.odds import distribution
from tabard.rules.documents.tags import tag
from tabard.rules.fights.autoplay import sparring
from tabard.rules.fights.autoplay.choices import Choice, Prospect, as_things_stand
from tabard.rules.fights.autoplay.race import Race
from tabard.rules.fights.autoplay.results import Lingering, Result, result_of_power
from tabard.rules.fights.autoplay.rules import PowerMove
from tabard.rules.fights.ground import questions
from tabard.rules.fights.ground.tactics import can_be_made
from tabard.rules.fights.powers import aiming, reach
from tabard.rules.fights.powers.rules import Use
from tabard.rules.fights.state import TARGETS, AnyFighter
from tabard.rules.play.moves import Move

# What is left of a power's worth for each round of waiting, in which targets move or fall.
_AFTER_A_ROUND = 0.7

Scored = tuple[float, AnyFighter, Result]


def prospects(race: Race, user: AnyFighter, power: PowerMove) -> Iterator[Prospect]:
    use = Use(race.fight, user, power.ready, power.move)
    if (race.thrift or not power.limited) and (ranked := _ranked(race, use, power)):
        count = (
            reach.most_targets(use.ready) if aiming.lays_an_area(use) else reach.usual_count(use)
        )
        most = sum(gain for gain, _, _ in ranked[:count])
        yield most, partial(_aimed, race, use, power, ranked)


def best_aim(race: Race, use: Use) -> Move | None:
    """For a power that will be used in any case."""
    power = PowerMove(use.ready, use.move, limited=False)
    if not (ranked := _ranked(race, use, power)):
        return None
    use, scored = _at_its_best(race, use, power, ranked)
    return use.move if scored and can_be_made(use.fight, use.user, use.move) else None


def _ranked(race: Race, use: Use, power: PowerMove) -> list[Scored]:
    """Those on whom it gains anything, the best first."""
    fight, user, ready = use.fight, use.user, use.ready
    if not ready.effects:
        return []
    if reach.is_on_self(ready):
        meant = [user]
    elif ready.is_harmful:
        meant = [foe for foe in race.foes if not foe.hidden]
    else:
        meant = [each for each in fight.on_side(user.side) if each.living]
    results = ((each, _result(race, use, power, each)) for each in meant)
    scored = [(race.gain(each, result), each, result) for each, result in results]
    return sorted((it for it in scored if it[0] > 0), key=lambda it: -it[0])


def _result(race: Race, use: Use, power: PowerMove, target: AnyFighter) -> Result:
    fight, user = use.fight, use.user
    if not use.ready.is_harmful and any(it.heal or it.effect.lift for it in use.ready.effects):
        return _cure(race, use, target)
    own = sparring.form_of(fight.setup, user.member, user.conditions)
    other = sparring.form_of(fight.setup, target.member, target.conditions)
    return sparring.power_on(fight.setup, own, power, None if target is user else other)


def _cure(race: Race, use: Use, target: AnyFighter) -> Result:
    """What it does depends on what ails them, so it is worked out each time."""
    lifted = {tag(name) for it in use.ready.effects for name in it.effect.lift}
    lifts = [Lingering(it.entry) for it in target.conditions if it.entry and it.tags & lifted]
    health = use.fight.combat.health(target)
    if not lifts and health.share_left > 0.5:
        return Result()
    # A cure that they have no room for yet is kept until they have, if that is safe.
    whole = sum(distribution(it.heal).mean() for it in use.ready.effects if it.heal)
    if not lifts and whole > health.damage and not race.is_in_danger(target):
        return Result()
    result = result_of_power(use, target)
    result.lifts = () if reach.why_untouched(use, target) else lifts
    return result


def _aimed(race: Race, use: Use, power: PowerMove, ranked: list[Scored]) -> Choice | None:
    fight, rules = use.fight, use.fight.combat.powers
    if rules.refusal(use):
        return None
    use, scored = _at_its_best(race, use, power, ranked)
    touched = reach.chances_touched(use, [each for _, each, _ in scored])
    gain = sum(gain * touched[it.id] * abs(aiming.weight(use, it)) for gain, it, _ in scored)
    rounds = rules.rounds_to_use(use)
    gain *= rules.chance_to_go_off(use) / rounds * _AFTER_A_ROUND ** (rounds - 1)
    gain *= race.thrift if power.limited else 1
    choice = Choice(gain, [use.move], [(each, result) for _, each, result in scored])
    return as_things_stand(fight, use.user, choice)


def _at_its_best(
    race: Race, use: Use, power: PowerMove, ranked: list[Scored]
) -> tuple[Use, list[Scored]]:
    return _laid(race, use, power, ranked) if aiming.lays_an_area(use) else _on_targets(use, ranked)


def _on_targets(use: Use, ranked: list[Scored]) -> tuple[Use, list[Scored]]:
    """The best that can be reached together; or else the very best, to close in on."""

    def on(targets: list[Scored]) -> Use:
        return use._replace(move=use.move.having(TARGETS, [each.id for _, each, _ in targets]))

    count = reach.usual_count(use)
    taken = [] if use.fight.on_ground else ranked[:count]
    for each in ranked:
        if len(taken) == count or not use.fight.on_ground:
            break
        if can_be_made(use.fight, use.user, on([*taken, each]).move):
            taken.append(each)
    taken = _no_more_than_pays(taken, on) if taken[1:] else taken or ranked[:1]
    return on(taken), taken


def _no_more_than_pays(taken: list[Scored], on: Callable[[list[Scored]], Use]) -> list[Scored]:
    """Where one test serves for all, each further target may make it harder."""

    def chance(targets: list[Scored]) -> float:
        use = on(targets)
        return sum(share for share, _ in use.fight.combat.powers.hit_odds(use, targets[0][1]))

    if chance(taken) >= chance(taken[:1]):
        return taken
    if_hit = [(it[0] / (chance([it]) or 1), it[1], it[2]) for it in taken]
    groups = []
    for count in range(1, len(taken) + 1):
        together = chance(taken[:count])
        groups.append([(gain * together, who, result) for gain, who, result in if_hit[:count]])
    return max(groups, key=lambda group: sum(gain for gain, _, _ in group))


def _laid(race: Race, use: Use, power: PowerMove, ranked: list[Scored]) -> tuple[Use, list[Scored]]:
    """The area where it does most; or else on the nearest, to close in on."""
    known = {each.id: (gain, each, result) for gain, each, result in ranked}

    def scored(target: AnyFighter) -> Scored:
        if target.id not in known:
            result = _result(race, use, power, target)
            gain = race.gain(target, result)
            is_a_fallen_friend = target.side == race.side and not target.able
            known[target.id] = (
                (-1.0 if is_a_fallen_friend and result.damage else gain),
                target,
                result,
            )
        return known[target.id]

    def worth(target: AnyFighter) -> float:
        """As `aiming` counts it, which turns a friend's against the aim."""
        gain = scored(target)[0]
        return -gain if aiming.weight(use, target) < 0 else gain

    most = reach.most_targets(use.ready)
    if move := aiming.best_aim(use, most, worth):
        laid = use._replace(move=move)
        patch = aiming.patch_of(laid)
        return laid, [scored(each) for each in aiming.caught(laid, patch, most)] if patch else []
    nearest = questions.nearest_first(use.fight, use.user, [each for _, each, _ in ranked])[0]
    aimed = use._replace(move=aiming.aimed(use.move, nearest))
    is_too_far = not can_be_made(use.fight, use.user, aimed.move)
    return aimed, [scored(nearest)] if is_too_far else []
