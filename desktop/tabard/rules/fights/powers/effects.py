"""Playing a power's effects, and the powers that harm sets off. `odds` follows the same steps."""

from collections.abc import Sequence, Set
from dataclasses import replace

from tabard.rules.dice.notation import Dice
from tabard.rules.documents.conditions import ConditionEntry
from tabard.rules.documents.models import Modifier
from tabard.rules.documents.tags import holds, tag, tag_set
from tabard.rules.fights import conditions
from tabard.rules.fights.powers import reach
from tabard.rules.fights.powers.rules import Use, is_immune
from tabard.rules.fights.state import AnyFight, AnyFighter, Condition
from tabard.rules.play.events import Tone
from tabard.rules.play.referee import Referee
from tabard.rules.values.capabilities import ReadyEffect, ReadyPower

_MOST_DRAINED = 999


def resolve(use: Use, aimed_at: Sequence[AnyFighter], referee: Referee) -> None:
    """Play a power whose cost has been met. Its dice are rolled once, and each saves alone."""
    ready, rules = use.ready, use.fight.combat.powers
    amounts = _Amounts(use, referee)
    if ready.id and ready.id not in use.user.powers.played:
        use.user.powers.played.append(ready.id)
    if ready.id and ready.power.trigger == "action":
        use.user.powers.actions_taken += 1
    if len(aimed_at) == 1:
        use = use._replace(sole_target=aimed_at[0].id)
    if not ready.effects:
        text = f"{ready.name} ({ready.sentence})" if ready.sentence else ready.name
        referee.note("For the GM: {what}", Tone.PROMPT, what=text)
        if not ready.power.save:
            return
    if not aimed_at and use.fight.setup.on_sheet:
        _announce(use, amounts, referee)
    for target in reach.touched(use, aimed_at, referee):
        for _ in range(rules.times(use, target)):
            _affect(rules.upon(use, target), target, amounts, referee)
    for effect in ready.effects:
        if effect.effect.on_user:
            _play(use, effect, use.user, amounts, referee, halved=False)


class _Amounts:
    """Rolls each amount when it is first needed."""

    def __init__(self, use: Use, referee: Referee) -> None:
        self._use, self._referee = use, referee
        self._rolled: dict[tuple[int, str], int] = {}
        self._effects: list[ReadyEffect] = []

    def of(self, effect: ReadyEffect, dice: Dice, what: str) -> int:
        key, use = (id(effect), what), self._use
        if key not in self._rolled:
            self._effects.append(effect)  # So that no later one is given its id.
            check = use.fight.combat.powers.amount(use, effect, dice, what)
            is_fixed = not check.dice.pools and not check.terms
            total = dice.constant if is_fixed else self._referee.check(use.user, check).total
            self._rolled[key] = max(0, total)
        return self._rolled[key]


def _announce(use: Use, amounts: _Amounts, referee: Referee) -> None:
    """Its targets are on other sheets, so the player gets the numbers to pass on."""
    effects = [effect for effect in use.ready.effects if not effect.effect.on_user]
    for effect in effects:
        for dice, what in ((effect.damage, "damage"), (effect.heal, "healing")):
            if dice is not None:
                amounts.of(effect, dice, what)
    if effects:
        referee.note("To pass on: {what}", Tone.PROMPT, what=use.ready.sentence)


def _affect(use: Use, target: AnyFighter, amounts: _Amounts, referee: Referee) -> None:
    rules, halves = use.fight.combat.powers, use.ready.power.on_save == "half"
    effects = effects_on(use, target)
    if not effects and any(not each.effect.on_user for each in use.ready.effects):
        referee.note("{who} is immune to {power}", who=target, power=use.ready.name)
        return
    if use.ready.power.trigger == "hit" and _adds_nothing(use.fight, target, effects):
        return
    hit = rules.hits(use, target, referee)
    if hit is None:
        return
    for effect in effects:
        # Where there is damage whatever the save, it is rolled first, as at the table.
        if effect.damage is not None and (halves or effect.effect.despite_save):
            amounts.of(effect, effect.damage, "damage")
    saved = rules.saves(use, target, referee)
    if saved and halves:
        referee.note("{saver} saves for half against {power}", saver=target, power=use.ready.name)
    elif saved and use.ready.power.trigger == "hit":
        referee.note("{saver} resists {power}", saver=target, power=use.ready.name)
    for effect in effects:
        if not saved or effect.effect.despite_save:
            _play(use, effect, target, amounts, referee, halved=False, hit=hit)
        elif halves:
            _play(use, effect, target, amounts, referee, halved=True, hit=hit)
    if not saved:
        rules.took_hold(use, target, referee)


def _adds_nothing(fight: AnyFight, target: AnyFighter, effects: list[ReadyEffect]) -> bool:
    """Whether they would only put the target out of a fight that they are out of in that way."""
    if not (effects and target.conditions):
        return False
    for each in effects:
        entry, effect = each.condition, each.effect
        does_more = each.damage or each.drain or effect.kills or effect.prompt
        if entry is None or does_more or not conditions.is_out_with(fight, target, entry.name):
            return False
    return True


def effects_on(use: Use, target: AnyFighter) -> list[ReadyEffect]:
    """Those meant for a target, less any that is wholly something they are immune to."""
    effects = []
    for each in use.ready.effects:
        harms_at_once = each.damage is not None or each.effect.kills
        wards = is_immune(target.tags, tag_set(each.effect.types)) or (
            not harms_at_once and _is_immune_to_condition(target, each)
        )
        if not (each.effect.on_user or wards or use.fight.combat.powers.spares(use, target, each)):
            effects.append(each)
    return effects


def _is_immune_to_condition(target: AnyFighter, effect: ReadyEffect) -> bool:
    return effect.condition is not None and is_immune(target.tags, [tag(effect.condition.name)])


def takes_condition(target: AnyFighter, effect: ReadyEffect) -> bool:
    return effect.condition is not None and not _is_immune_to_condition(target, effect)


def _play(
    use: Use,
    ready: ReadyEffect,
    target: AnyFighter,
    amounts: _Amounts,
    referee: Referee,
    *,
    halved: bool,
    hit: frozenset[str] = frozenset(),
) -> None:
    """A target who saves for half takes half the damage, and nothing else."""
    fight, effect = use.fight, ready.effect
    if ready.damage is not None and target.living:
        amount = amounts.of(ready, ready.damage, "damage")
        # One answer to harm must not set off another, and so on for ever.
        answers = use.ready.power.trigger not in ("hurt", "death")
        amount = amount // 2 if halved else amount
        dealt = harm(fight, use.user, target, amount, ready.kinds | hit, referee, answers=answers)
        if effect.feeds and dealt:
            fight.combat.heal(fight, use.user, dealt, referee)
    if halved:
        return
    if effect.prompt:
        template = "For the GM, {power} on {who}: {what}"
        referee.note(template, Tone.PROMPT, power=use.ready.name, who=target, what=effect.prompt)
    if not target.living:
        return
    if ready.heal is not None:
        amount = fight.combat.powers.healing(use, target, amounts.of(ready, ready.heal, "healing"))
        if effect.cannot_heal or use.ready.power.trigger == "turn":
            amount = min(amount, healable(fight, target, effect.cannot_heal))
        if amount > 0:
            fight.combat.heal(fight, target, amount, referee)
    for name in effect.lift:
        conditions.lift_tagged(fight, target, name, referee)
    if ready.condition is not None and takes_condition(target, ready):
        _impose(use, ready, ready.condition, target, amounts, referee)
    elif effect.kills and ready.condition is None:
        fight.combat.powers.kill(fight, target, referee)
        after_fall(fight, target, referee)


def healable(fight: AnyFight, target: AnyFighter, left_out: Sequence[str]) -> int:
    """The damage that the target has, less what is of the types `left_out`."""
    scarred = sum(target.powers.harm_by_kind.get(tag(kind), 0) for kind in left_out)
    return max(0, fight.combat.health(target).damage - scarred)


def _impose(
    use: Use,
    ready: ReadyEffect,
    entry: ConditionEntry,
    target: AnyFighter,
    amounts: _Amounts,
    referee: Referee,
) -> None:
    fight, rounds = use.fight, None
    if ready.drain is not None:
        amount = min(_MOST_DRAINED, amounts.of(ready, ready.drain, "drain"))
        if not fight.combat.powers.drain(fight, target, ready.effect.drains, amount, referee):
            drained = Modifier(target=ready.effect.drains, amount=-amount)
            entry = entry.model_copy(update={"modifiers": (*entry.modifiers, drained)})
        elif not (ready.effect.condition or entry.modifiers or entry.tags):
            return
    if ready.lasts is not None:
        rounds = conditions.roll_rounds(fight, use.user, ready.lasts, entry.name, referee)
    # Such a condition hangs on the target as others do on their source.
    source = use.sole_target if "its target falls" in entry.ends_when else use.user.id
    condition = Condition(entry.name, source=source, entry=entry)
    fight.combat.powers.afflict(fight, target, condition, rounds, referee)


def harm(
    fight: AnyFight,
    source: AnyFighter | None,
    target: AnyFighter,
    amount: int,
    kinds: Set[str],
    referee: Referee,
    *,
    answers: bool = True,
) -> int:
    """Damage through armor and immunities, with all that it sets off. Returns what got through."""
    dealt = fight.combat.powers.hurt(fight, source, target, amount, kinds, referee)
    after_harm(fight, target, dealt, kinds, referee, answers=answers)
    return dealt


def after_harm(
    fight: AnyFight,
    target: AnyFighter,
    dealt: int,
    kinds: Set[str],
    referee: Referee,
    *,
    answers: bool = True,
) -> None:
    """Call it once the game has dealt damage by its own means. `kinds` are tags."""
    if dealt <= 0:
        return
    if target.conditions:
        conditions.end_when(fight, target, "they are hurt", referee)
    if target.imposes:
        conditions.release(fight, target, "its source is hurt", referee)
    if triggered := target.capabilities.triggered:
        state = target.powers
        for kind in sorted(kinds):
            state.harm_by_kind[kind] = state.harm_by_kind.get(kind, 0) + dealt
        state.just_hurt_by = sorted({*state.just_hurt_by, *kinds})
        keep_up(fight, target, referee)
        if answers and target.able:
            for ready in triggered.get("hurt", ()):
                set_off(fight, target, ready, [target], referee, kinds)
    if not target.able:
        after_fall(fight, target, referee)


def after_fall(fight: AnyFight, fallen: AnyFighter, referee: Referee) -> None:
    if fallen.imposes:
        for ending in conditions.AT_A_FALL:
            conditions.release(fight, fallen, ending, referee)
    for ready in fallen.capabilities.triggered.get("death", ()):
        if fallen.powers.first_time(ready.id):
            use = Use(fight, fallen, ready)
            targets = reach.caught_in_a_burst(use) if ready.is_harmful else [fallen]
            set_off(fight, fallen, ready, targets, referee)


def set_off(
    fight: AnyFight,
    owner: AnyFighter,
    ready: ReadyPower,
    targets: Sequence[AnyFighter],
    referee: Referee,
    against: Set[str] | None = None,
) -> None:
    """Use a triggered power, if its `when` holds and its cost can be met.

    `against` is the harm that it answers; without it, `when` tests the first target.
    """
    rules, use = fight.combat.powers, Use(fight, owner, ready)
    if against is None:
        against = targets[0].tags if targets else frozenset()
    if use.applies(against) and not rules.refusal(use) and rules.pay(use, referee):
        referee.note("{who}: {power}", who=owner, power=ready.name)
        resolve(use, targets, referee)


def keep_up(fight: AnyFight, owner: AnyFighter, referee: Referee) -> None:
    """Switch on or off each power that always holds while something else does."""
    for ready in owner.capabilities.triggered.get("always", ()):
        applies = holds(ready.power.when, fight.tags_of(owner))
        if applies and ready.power.is_prompt and owner.powers.first_time(ready.id):
            what = f"{ready.name} ({ready.sentence})"
            referee.note("For the GM, about {who}: {what}", Tone.PROMPT, who=owner, what=what)
        if ready.power.when:
            _keep_conditions(fight, owner, ready, referee, applies=applies)


def _keep_conditions(
    fight: AnyFight, owner: AnyFighter, ready: ReadyPower, referee: Referee, *, applies: bool
) -> None:
    entries: dict[str, ConditionEntry] = {}
    for effect in ready.effects:
        if entry := effect.condition:
            entries[entry.name] = entry.joined_to(entries.get(entry.name))
    for name, entry in entries.items():
        mine = Condition(name, source=owner.id)
        held = [each for each in owner.conditions if (each.name, each.source) == (name, owner.id)]
        if applies and not held:
            fleeting = entry.model_copy(update={"ends_when": ("the fight ends",)})
            conditions.impose(fight, owner, replace(mine, entry=fleeting), referee)
        elif held and not applies:
            conditions.end(fight, owner, held[0], referee)
