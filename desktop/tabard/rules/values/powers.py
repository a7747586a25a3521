"""Working a sheet's powers out at its level: dice, durations and the sentence for each."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache

from tabard.rules.dice.formulas import Scale, StepDice, dice_of, names_in, text_of
from tabard.rules.dice.notation import Dice, DiceError
from tabard.rules.documents.conditions import ConditionEntry, Ending
from tabard.rules.documents.durations import CONCENTRATION, THE_FIGHT, parse_duration
from tabard.rules.documents.lengths import in_unit
from tabard.rules.documents.models import CUSTOM
from tabard.rules.documents.power_text import sentence
from tabard.rules.documents.powers import ANY_NUMBER, SELF, TOUCH, Effect, Power, recharge_chance
from tabard.rules.documents.sheets import PowerAt, Sheet, available
from tabard.rules.documents.tags import FATAL, tag_set
from tabard.rules.values.capabilities import ReadyEffect, ReadyPower, Span
from tabard.rules.values.terms import note
from tabard.rules.values.vocabulary import Vocabulary
from tabard.rules.values.workings import Workings

_MOST_REMEMBERED = 4096
_IMPLIED_ENDINGS: dict[str, tuple[Ending, ...]] = {
    CONCENTRATION: ("its source is hurt", "its source falls"),
    THE_FIGHT: ("the fight ends",),
}


def work_out_powers(
    sheet: Sheet,
    work: Workings,
    words: Vocabulary,
    scale_of: Callable[[PowerAt], Scale],
    fitted: Callable[[PowerAt], Power],
) -> None:
    capabilities = work.derived.capabilities
    triggered: defaultdict[str, tuple[ReadyPower, ...]] = defaultdict(tuple)
    for each in available(sheet, capabilities.level):
        scale = scale_of(each)
        try:
            ready = _with_damage_value(made_ready(fitted(each), words, scale), each, scale, work)
        except DiceError as error:
            # An unknown name is reported with the other slips of spelling.
            if names_read(each.power).issubset(words.quantities):
                work.problem(f"{each.power.name} cannot be used: {error}.", *each.path)
            continue
        if each.giver and each.power.per == "item":
            ready = ready._replace(limit=each.giver.pieces)
        capabilities.powers[each.id] = ready._replace(id=each.id, path=each.path)
        if _is_triggered(each.power):
            triggered[each.power.trigger] += (capabilities.powers[each.id],)
    capabilities.triggered = dict(triggered)


def _is_triggered(power: Power) -> bool:
    if power.trigger == "always":
        return bool(power.when) or power.is_prompt
    return power.trigger != "action"


def _with_damage_value(ready: ReadyPower, at: PowerAt, scale: Scale, work: Workings) -> ReadyPower:
    """Put its first damage among the sheet's values, where a modifier that names it adds to it."""
    named = at.power.model_copy(update={"id": at.id}) if at.giver else at.power
    for place, each in enumerate(ready.effects):
        if not each.effect.damage:
            continue
        over_time = each.condition.damage if each.condition else ""
        dice = each.damage or dice_of(over_time, Scale({}))
        terms = [note(ready.sentence, *at.power.caveats)]
        value = work.dice("damage", "Damage", dice, terms, of=named, named_only=True)
        if each.damage is None or value.value == dice:
            return ready
        effects = list(ready.effects)
        effects[place] = each._replace(damage=value.value)
        text = ready.sentence.replace(text_of(each.effect.damage, scale), str(value.value), 1)
        return ready._replace(effects=tuple(effects), sentence=text)
    return ready


def made_ready(power: Power, words: Vocabulary, scale: Scale) -> ReadyPower:
    """Raises `DiceError` if a formula cannot be worked out at this scale."""
    names = names_read(power)
    if not names <= scale.quantities.keys():
        return _worked_out(power, words.unit, scale)  # So that the error lists every known name.
    return _remembered(
        power, words.unit, tuple((n, scale.quantities[n]) for n in names), scale.step
    )


@lru_cache(maxsize=_MOST_REMEMBERED)
def names_read(power: Power) -> frozenset[str]:
    """The quantities that it depends on."""
    names = {name for formula in power.formulas for name in names_in(formula)}
    grows = any(modifier.per_level for effect in power.effects for modifier in effect.modifiers)
    return frozenset(names | {"l"} if grows else names)


@lru_cache(maxsize=_MOST_REMEMBERED)
def _remembered(
    power: Power, unit: str, quantities: tuple[tuple[str, int], ...], step: StepDice | None
) -> ReadyPower:
    """An edit of a sheet works out again only the powers whose formulas it bears on."""
    return _worked_out(power, unit, Scale(dict(quantities), step))


def _worked_out(power: Power, unit: str, scale: Scale) -> ReadyPower:
    def scaled(formula: str) -> str:
        with suppress(DiceError):
            return text_of(formula, scale)
        return formula

    effects = tuple(_effect(power, effect, scale) for effect in power.effects)
    recharges_by_time = recharge_chance(power.recharge) is None
    return ReadyPower(
        id=power.id,
        power=power,
        sentence=sentence(power, unit, scaled),
        effects=effects,
        kinds=tag_set((*power.counts_as, *(kind for it in power.effects for kind in it.types))),
        is_harmful=power.is_harmful,
        limit=power.limit,
        range=_range(in_unit(power.range, unit), scale),
        targets=None if power.targets == ANY_NUMBER else _dice(power.targets, scale),
        levels=_dice(power.levels, scale),
        recharge=span_of(power.recharge, scale) if recharges_by_time else None,
    )


def span_of(lasts: str, scale: Scale) -> Span | None:
    duration = parse_duration(lasts)
    return Span(dice_of(duration.amount, scale), duration.unit) if duration else None


def _dice(formula: str, scale: Scale) -> Dice | None:
    return dice_of(formula, scale) if formula else None


def _range(text: str, scale: Scale) -> float | None:
    if text in (SELF, TOUCH):
        return 0
    if text.replace(".", "").isdigit():
        return float(text)
    return dice_of(text, scale).constant if text else None


def _effect(power: Power, effect: Effect, scale: Scale) -> ReadyEffect:
    at_once = not effect.repeats
    return ReadyEffect(
        effect,
        damage=_dice(effect.damage, scale) if at_once else None,
        heal=_dice(effect.heal, scale) if at_once else None,
        drain=_dice(effect.drain, scale),
        condition=_condition(power, effect, scale) if effect.lingers else None,
        lasts=span_of(effect.lasts or power.lasts, scale) if effect.lingers else None,
        kinds=tag_set((*power.counts_as, *effect.types)),
    )


def _condition(power: Power, effect: Effect, scale: Scale) -> ConditionEntry:
    """The effect's condition with all else that lingers added; else one named for the power."""
    base = effect.condition or ConditionEntry(name=power.name, source=CUSTOM, caveat=power.caveat)
    level = scale.quantities.get("l", 1)
    implied = _IMPLIED_ENDINGS.get(effect.lasts or power.lasts, ())
    added: dict[str, object] = {
        "id": "",
        "modifiers": (*base.modifiers, *(each.at_level(level) for each in effect.modifiers)),
        "tags": (*base.tags, *effect.tags, *([FATAL] if effect.kills else [])),
        "ends_when": (*base.ends_when, *effect.ends_when, *implied),
    }
    if effect.drain:
        added["stacking"] = "adds up"
    if effect.save_ends:
        added |= {"ended_by_save": power.save, "difficulty": power.difficulty}
    if effect.repeats and effect.damage:
        added |= {"damage": str(dice_of(effect.damage, scale)), "damage_type": effect.type}
    if effect.repeats and effect.heal:
        added["heal"] = str(dice_of(effect.heal, scale))
    return base.model_copy(update=added)
