"""What Dolmenwood supplies for powers: its saves, what stops magic, and what a power disturbs."""

from collections.abc import Sequence, Set

from tabard.rules.dice.notation import Dice
from tabard.rules.documents.fields import Choice, Field, choice
from tabard.rules.documents.powers import Power
from tabard.rules.documents.tags import MAGIC, holds
from tabard.rules.fights.conditions import lift
from tabard.rules.fights.powers.rules import PowerRules, Use
from tabard.rules.fights.state import TARGETS, Status
from tabard.rules.games.dolmenwood.dice import D6
from tabard.rules.games.dolmenwood.documents import conditions
from tabard.rules.games.dolmenwood.documents import vocabulary as words
from tabard.rules.games.dolmenwood.documents.spells import Spell, is_declared
from tabard.rules.games.dolmenwood.fights import health, morale
from tabard.rules.games.dolmenwood.fights.circumstances import Given, saving_throw, seen_as
from tabard.rules.games.dolmenwood.fights.state import (
    Fight,
    Fighter,
    FighterState,
    FightState,
    shape_of,
    supporters_of,
    under,
)
from tabard.rules.games.dolmenwood.play.profile import Profile
from tabard.rules.play.checks import Check
from tabard.rules.play.referee import Referee
from tabard.rules.text import fold
from tabard.rules.values.capabilities import ReadyEffect
from tabard.rules.values.terms import Term, unless_zero

_WHICH_EFFECT = choice("effect", "So that it", 0)
_UNBLESSED = Check("holy magic on an enchanter", D6, target=3, verdicts=("it works", "it fails"))
_HIGHEST_RANK_WARDED = 3
_CATEGORIES = {fold(category): category for category in words.CATEGORIES}


class DolmenwoodPowers(PowerRules[Profile, FighterState, FightState]):
    improvised_tags = (MAGIC, words.FAIRY_MAGIC, "fear", words.MUSIC, words.DESTRUCTIVE)
    afflict = staticmethod(health.afflict)

    def fields(self, use: Use) -> Sequence[Field]:
        power = use.user.capabilities.powers[use.ready.id].power
        if not power.offers_a_choice:
            return ()
        labels = (Power(name=power.name, effects=(effect,)).summary for effect in power.effects)
        return (_WHICH_EFFECT.among(Choice(*each) for each in enumerate(labels)),)

    def fitted(self, use: Use) -> Use:
        ready, place = use.ready, use.move[_WHICH_EFFECT]
        if not ready.power.offers_a_choice or place not in range(len(ready.effects)):
            return use
        chosen = ready.effects[place]
        is_resisted = chosen.effect.is_harmful or ready.power.meant_for == "foes"
        save = ready.power.save if is_resisted else ""
        power = ready.power.model_copy(update={"effects": (chosen.effect,), "save": save})
        fitted = ready._replace(power=power, effects=(chosen,), is_harmful=power.is_harmful)
        return use._replace(ready=fitted)

    def upon(self, use: Use, target: Fighter) -> Use:
        effects = tuple(_effect_upon(use, each, target) for each in use.ready.effects)
        return use._replace(ready=use.ready._replace(effects=effects))

    def refusal(self, use: Use) -> str:
        user, power = use.user, use.ready.power
        if user.profile.hampered and (isinstance(power, Spell) or MAGIC in use.ready.kinds):
            return "Forbidden armour makes magic impossible."
        if isinstance(power, Spell) and shape_of(user):
            return "Magic is impossible in that shape."
        if is_declared(power):
            if words.CANNOT_CAST in user.tags:
                return "They cannot cast spells as they are."
            if under(use.fight, user, "footing", conditions.UNSTABLE):
                return "Spells need a stable footing."
        return super().refusal(use)

    def is_immune(self, use: Use, target: Fighter) -> bool:
        if _tests_morale(use) and target.profile.is_character:
            return True
        spell = use.ready.power
        if words.MAGIC_WARD in target.tags and isinstance(spell, Spell) and spell.is_ranked:
            return spell.rank <= _HIGHEST_RANK_WARDED or super().is_immune(use, target)
        if words.MUSIC in use.ready.kinds:
            allies = supporters_of(use.fight, target.side)
            if any(ally.has(conditions.PLAYING) for ally in allies):
                return True
        return super().is_immune(use, target)

    def to_hit(self, use: Use, target: Fighter) -> Check | None:
        is_blessing = words.HOLY_MAGIC in use.ready.kinds and not use.ready.is_harmful
        return _UNBLESSED if is_blessing and "unblessed" in target.profile.rules else None

    def save(self, use: Use, target: Fighter) -> Check | None:
        spell = use.ready.power
        if isinstance(spell, Spell) and target.profile.level < spell.save_from_level:
            return None
        if _tests_morale(use):
            return morale.own_check(use.fight, target, use.save_modifier)
        kinds = use.ready.kinds
        terms = [unless_zero("situation", use.save_modifier), _save_shift(use, target)]
        is_bane = words.HOLY_MAGIC in kinds and "bane of arcanists" in use.user.profile.rules
        if is_bane and words.ARCANE_CASTER in target.tags:
            terms.append(Term("St Faxis", -2))
        category = _CATEGORIES.get(fold(use.ready.power.save), "Doom")
        given = Given(against=kinds if target is use.user else kinds | seen_as(use.user))
        return saving_throw(use.fight, target, category, given, *terms, magical=MAGIC in kinds)

    def hurt(
        self,
        fight: Fight,
        source: Fighter | None,
        target: Fighter,
        amount: int,
        kinds: Set[str],
        referee: Referee,
    ) -> int:
        dealt = super().hurt(fight, source, target, amount, kinds, referee)
        _destroy_gear_of_the_slain(target, kinds, referee)
        return dealt

    def chance_to_fell(self, fight: Fight, target: Fighter, dealt: int) -> float:
        return float(dealt >= health.needed_to_fell(target) and not health.fights_on(target))

    def kill(self, fight: Fight, target: Fighter, referee: Referee) -> None:
        health.kill(target, referee)

    def took_hold(self, use: Use, target: Fighter, referee: Referee) -> None:
        if use.ready.is_harmful:
            health.disrupt(use.fight, target, referee)
            if use.ready.power.save:
                lift(use.fight, target, conditions.PLAYING, referee)
            _destroy_gear_of_the_slain(target, use.ready.kinds, referee)


def _effect_upon(use: Use, effect: ReadyEffect, target: Fighter) -> ReadyEffect:
    dice, spell = effect.damage, use.ready.power
    if dice is None or effect.effect.on_user:
        return effect
    if isinstance(spell, Spell) and spell.shared_out:
        dice = _share_of(dice, use, target)
    if any(ward in target.tags and kind in effect.kinds for ward, kind in words.WARDS.items()):
        dice += -sum(pool.size for pool in dice.pools)
    return effect if dice is effect.damage else effect._replace(damage=dice)


def _share_of(dice: Dice, use: Use, target: Fighter) -> Dice:
    """The parts go round those who were chosen, one at a time."""
    chosen = list(use.move[TARGETS])
    if use.ready.targets is None or len(chosen) < 2 or target.id not in chosen:
        return dice
    parts = max(len(chosen), use.ready.targets.constant)
    theirs = len(range(chosen.index(target.id), parts, len(chosen)))
    pools = (pool._replace(size=max(1, pool.size * theirs // parts)) for pool in dice.pools)
    return Dice(tuple(pools), dice.constant * theirs // parts)


def _tests_morale(use: Use) -> bool:
    return fold(use.ready.power.save) == fold(words.MORALE_CHECK)


def _save_shift(use: Use, target: Fighter) -> Term | None:
    spell = use.ready.power
    if not (isinstance(spell, Spell) and spell.save_shift):
        return None
    is_alone = use.sole_target or len(use.move[TARGETS]) == 1
    tags = target.tags | {words.LONE_TARGET} if is_alone else target.tags
    return (
        Term(spell.shift_for or spell.name, spell.save_shift)
        if holds(spell.shift_for, tags)
        else None
    )


def _destroy_gear_of_the_slain(target: Fighter, kinds: Set[str], referee: Referee) -> None:
    is_destroyed = words.DESTRUCTIVE in kinds and target.status is Status.DEAD
    if is_destroyed and target.powers.first_time("gear destroyed"):
        health.destroy_gear(target, referee)
