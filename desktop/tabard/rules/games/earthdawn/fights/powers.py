"""Powers by Earthdawn's rules: a test against a defense, armor, Strain and Karma."""

from collections.abc import Sequence, Set
from dataclasses import replace
from functools import lru_cache
from typing import cast

from tabard.rules.dice.notation import Dice
from tabard.rules.documents.fields import Field, flag, integer
from tabard.rules.documents.models import Modifier
from tabard.rules.documents.tags import tag_set
from tabard.rules.fights.powers.reach import is_on_self
from tabard.rules.fights.powers.rules import PowerRules, Use, past_guards
from tabard.rules.games.earthdawn.dice import (
    Steps,
    chance_of,
    passing_totals,
    step_check,
    step_of,
    steps_text,
)
from tabard.rules.games.earthdawn.documents.entries import Defense
from tabard.rules.games.earthdawn.documents.powers import STOPPED_BY, Spell, StepPower
from tabard.rules.games.earthdawn.documents.vocabulary import (
    HEALS_A_WOUND,
    RESULT_AS,
    SWAYED,
    TAKES_A_RECOVERY_TEST,
)
from tabard.rules.games.earthdawn.fights import dodging, health, situation, spells
from tabard.rules.games.earthdawn.fights.state import (
    Fight,
    Fighter,
    FighterState,
    FightState,
    being,
)
from tabard.rules.games.earthdawn.fights.turns import total_of
from tabard.rules.games.earthdawn.play.checks import DIFFICULTY, MODIFIER, AbilityTest
from tabard.rules.games.earthdawn.play.profile import Ability, Profile
from tabard.rules.games.earthdawn.play.rest import Recovery
from tabard.rules.play.checks import Check
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.text import fold, with_commas
from tabard.rules.values.capabilities import ReadyEffect

ROLLED = integer("rolled", "Total")
"""The total of a test that has been made for all the targets at once."""

RESULT = integer("result", "Effect Test")
"""The total of a spell's Effect Test, where its effects are to use it."""

EFFECT_KARMA = flag("effect_karma", "Karma on the Effect Test")

_DEFEATS_ARMOR = frozenset({"armor defeating"})
_LOWERED_DEFENSE = 2


def ability_of(use: Use) -> Ability | None:
    """What the power is tested with, if it is."""
    power, profile = use.ready.power, use.user.profile
    if not isinstance(power, StepPower) or power.against == "no test":
        return None
    if isinstance(power, Spell):
        casting: Ability = profile.by_use.get("spell", profile.abilities["PER"])
        return casting
    talent: Ability | None = (
        profile.abilities.get(str(use.ready.path[1])) if use.ready.path[2:] else None
    )
    if talent:
        return talent._replace(strain=0)  # The power has its Strain.
    base = 0 if power.tested_with == "none" else profile.abilities[power.tested_with].step
    # A creature may spend Karma on any test of its own.
    free_karma = profile.abilities["WIL"].takes_karma
    return Ability(use.ready.id, power.name, base + power.step, takes_karma=free_karma)


def power_test(use: Use, targets: Sequence[Fighter]) -> AbilityTest | None:
    """One test for all of `targets`, against the highest of their defenses."""
    power, ability = use.ready.power, ability_of(use)
    if ability is None or not isinstance(power, StepPower):
        return None
    difficulty, about = use.move[DIFFICULTY], ""
    if power.defense is None:
        difficulty = power.test_difficulty or difficulty
    elif targets:
        highest = max((_defense(use, power, target) for target in targets), key=step_of)
        difficulty, about = max(1, step_of(highest)), f"against {steps_text(highest)}"
    if power.group and len(targets) > 1:
        difficulty += len(targets) - 1
        about += f", + {len(targets) - 1} for the further targets"
    if difficulty and power.success != "Average":
        levels = use.user.profile.table.levels(difficulty)
        about = with_commas(about, f"a success at {difficulty} must be {power.success}")
        difficulty = levels.good if power.success == "Good" else levels.excellent
    against = targets[0].tags if targets else frozenset()
    steps = situation.step_modifiers(use.fight, use.user, against=against)
    steps += situation.occasional(use.fight, use.user, "step", ability.id, against)
    return AbilityTest(being(use.user), ability, use.move, steps, difficulty or None, about)


def _defense(use: Use, power: StepPower, target: Fighter) -> Steps:
    assert power.defense is not None
    if target.id == use.user.id and power.defense == "spell":
        return (("their own Spell Defense, lowered", _LOWERED_DEFENSE),)
    social = use.fight.ruleset.on("social_penalties")
    danger = situation.tags_seen_by(target, use.user) | use.ready.kinds
    return situation.defense(use.fight, target, power.defense, social=social, danger=danger)


def weaving_test(fight: Fight, caster: Fighter, difficulty: int, move: Move) -> AbilityTest | None:
    talent = caster.profile.by_use.get("thread weaving")
    if talent is None:
        return None
    steps = situation.step_modifiers(fight, caster)
    return AbilityTest(being(caster), talent, move, steps, max(1, difficulty))


def roll_test(fight: Fight, user: Fighter, test: AbilityTest, referee: Referee) -> int | None:
    """Its total if it succeeds. Its Karma and Strain are paid."""
    before = test.being.vitality
    outcome = test.roll(referee)
    health.follow_up(fight, user, before, referee)
    return outcome.total if outcome.success else None


def effect_test(use: Use, step: int, difficulty: int | None = None) -> Check:
    name, caster = use.ready.name, use.user
    steps = ((name, step), *situation.step_modifiers(use.fight, caster))
    purpose = f"Effect Test of {name}"
    return step_check(caster.profile.table, purpose, steps, difficulty, effect_karma(use))


def may_boost_effect(use: Use) -> bool:
    spell = use.ready.power
    if not isinstance(spell, Spell) or "spell effect" not in use.user.profile.karma_for:
        return False
    return spell.has_effect_test and being(use.user).karma_left > 0


def effect_karma(use: Use) -> str:
    return use.user.profile.karma_die if use.move[EFFECT_KARMA] and may_boost_effect(use) else ""


def _second_test(use: Use, target: Fighter) -> Check | None:
    """The Effect Test of a spell that takes hold only if it reaches a figure of the target's."""
    spell = use.ready.power
    if not isinstance(spell, Spell) or spell.effect_against == "nothing":
        return None
    if attribute := target.profile.abilities.get(spell.effect_against):
        return effect_test(use, _effect_step(use), attribute.step)
    defense = cast(Defense, spell.effect_against)
    return effect_test(
        use, _effect_step(use), step_of(situation.defense(use.fight, target, defense))
    )


@lru_cache(maxsize=4096)
def _chance_to_reach(check: Check, total: int) -> float:
    return sum(chance for each, chance in passing_totals(check) if each >= total)


class EarthdawnPowers(PowerRules[Profile, FighterState, FightState]):
    def fields(self, use: Use) -> Sequence[Field]:
        power, ability = use.ready.power, ability_of(use)
        if ability is None or not isinstance(power, StepPower):
            return ()
        fields: list[Field] = []
        if power.against == "difficulty" and not power.test_difficulty:
            fields.append(DIFFICULTY)
        elif power.defense and _is_for_someone_else(use):
            fields.append(DIFFICULTY.labelled(f"Their {power.defense.capitalize()} Defense"))
        fields += being(use.user).karma_fields(ability)
        return [*fields, EFFECT_KARMA, MODIFIER] if may_boost_effect(use) else [*fields, MODIFIER]

    def refusal(self, use: Use) -> str:
        ability = ability_of(use)
        if TAKES_A_RECOVERY_TEST in use.ready.kinds and Recovery(being(use.user)).tests_left <= 0:
            return "No Recovery Test is left today."
        if _is_too_slow(use):
            return "It needs a higher Initiative than its target’s."
        return super().refusal(use) or (being(use.user).karma_refusal(ability) if ability else "")

    def pay(self, use: Use, referee: Referee) -> bool:
        power = use.ready.power
        if isinstance(power, StepPower):
            health.strain(use.fight, use.user, power.strain, power.name, referee)
        if TAKES_A_RECOVERY_TEST in use.ready.kinds:
            use.user.state.body.recovery_tests_used += 1
        return super().pay(use, referee)

    def rounds_to_use(self, use: Use) -> float:
        spell = use.ready.power
        if not isinstance(spell, Spell) or not (lacking := spells.threads_lacking(use.user, spell)):
            return 1.0
        test = weaving_test(use.fight, use.user, spell.weaving, use.move)
        chance = chance_of(test.check) if test else 0.0
        return 1 + lacking / chance if chance else float("inf")

    def to_hit(self, use: Use, target: Fighter) -> Check | None:
        test = power_test(use, use.fight.targets(use.move) or [target])
        return test.check if test else None

    def hits(self, use: Use, target: Fighter, referee: Referee) -> frozenset[str] | None:
        check = self.to_hit(use, target)
        if check is None:
            return frozenset()
        total = use.move[ROLLED]
        if not total:
            outcome = referee.check(use.user, check)
            if not outcome.success:
                return None
            total = outcome.total
        needed = self._defeats_armor_at(use, check)
        if needed is None or total < needed:
            return frozenset()
        template = "An Armor-Defeating Hit: {total} reaches {needed}"
        referee.note(template, Tone.SUCCESS, total=total, needed=needed)
        return _DEFEATS_ARMOR

    def hit_odds(self, use: Use, target: Fighter) -> Sequence[tuple[float, frozenset[str]]]:
        check = self.to_hit(use, target)
        if check is None:
            return [(1.0, frozenset())]
        chance = 1.0 if check.target is None else chance_of(check)
        needed = self._defeats_armor_at(use, check)
        defeats = 0.0 if needed is None else _chance_to_reach(check, needed)
        return [(chance - defeats, frozenset()), (defeats, _DEFEATS_ARMOR)]

    def _defeats_armor_at(self, use: Use, check: Check) -> int | None:
        power = use.ready.power
        armored = isinstance(power, StepPower) and power.armor != "none" and power.does_damage
        if not armored or check.target is None:
            return None
        profile: Profile = use.user.profile
        return profile.table.levels(check.target).excellent

    def save(self, use: Use, target: Fighter) -> Check | None:
        """An attribute's test, against the power's Difficulty or else its user's Effect Test."""
        power, table = use.ready.power, target.profile.table
        ability = target.profile.abilities.get(power.save.upper())
        if ability is None:
            return None
        if ability.id == "WIL" and isinstance(power, StepPower) and power.defense == "spell":
            ability = target.profile.by_use.get("willforce", ability)
        danger = use.ready.kinds
        steps = (
            (ability.name, ability.step),
            *situation.step_modifiers(use.fight, target, against=danger),
            *situation.occasional(use.fight, target, "step", ability.id, danger),
            ("modifier", use.save_modifier),
        )
        purpose, verdicts = f"{ability.name} against {power.name}", ("resists", "fails")
        check = step_check(table, purpose, steps, power.difficulty, "", verdicts)
        if power.difficulty is not None:
            return check
        effect = effect_test(use, _effect_step(use))
        return Check(
            purpose,
            check.dice,
            against=effect,
            fails_on=check.fails_on,
            floor=1,
            verdicts=verdicts,
            note=check.note,
        )

    def saves(self, use: Use, target: Fighter, referee: Referee) -> bool:
        sways = any(SWAYED in tag_set(each.effect.tags) for each in use.ready.effects)
        if sways and dodging.resists_taunt(use.fight, target, use.user, use.move[ROLLED], referee):
            return True
        if second := _second_test(use, target):
            return not referee.check(use.user, second).success
        check = self.save(use, target)
        return check is not None and referee.check(target, check, use.user).success

    def chance_to_save(self, use: Use, target: Fighter) -> float:
        second = _second_test(use, target)
        return 1 - chance_of(second) if second else super().chance_to_save(use, target)

    def amount(self, use: Use, effect: ReadyEffect, dice: Dice, what: str) -> Check:
        """A step that its user rolls as part of an action is a test, with a test's modifiers."""
        power, table = use.ready.power, use.user.profile.table
        formula = {"damage": effect.effect.damage, "healing": effect.effect.heal}.get(what, "")
        step = table.step_for(dice) if formula.lower().startswith("step") else None
        if step is None:
            return super().amount(use, effect, dice, what)
        if isinstance(power, StepPower) and power.trigger == "action":
            return effect_test(use, step)
        return step_check(table, f"{what} of {power.name}", ((power.name, step),))

    def damage_odds(
        self, fight: Fight, target: Fighter, amount: int, kinds: Set[str]
    ) -> Sequence[tuple[float, int]]:
        past_armor = max(0, amount - _armor(fight, target, kinds))
        return [(1.0, past_guards(target.tags, past_armor, kinds))]

    def hurt(
        self,
        fight: Fight,
        source: Fighter | None,
        target: Fighter,
        amount: int,
        kinds: Set[str],
        referee: Referee,
    ) -> int:
        ((_, dealt),) = self.damage_odds(fight, target, amount, kinds)
        referee.note(
            "{who} takes {damage} damage ({rolled} − armor {armor}): Current Damage {now}",
            Tone.HARM if dealt else Tone.PLAIN,
            who=target,
            damage=dealt,
            rolled=amount,
            armor=_armor(fight, target, kinds),
            now=target.state.body.damage + dealt,
        )
        health.hurt(fight, target, dealt, referee)
        return dealt

    def took_hold(self, use: Use, target: Fighter, referee: Referee) -> None:
        if HEALS_A_WOUND in use.ready.kinds and target.state.body.wounds:
            target.state.body.wounds -= 1
            referee.note("{who} heals a Wound", Tone.SUCCESS, who=target)
        for effect in use.ready.effects:
            for tag in tag_set(effect.effect.tags).intersection(RESULT_AS):
                _put_result_in_place(use, target, RESULT_AS[tag], referee)


def _put_result_in_place(use: Use, target: Fighter, what: str, referee: Referee) -> None:
    """The power's condition gets the modifier that brings the value to the test's result."""
    result, condition = use.move[RESULT] or use.move[ROLLED], target.condition(use.ready.name)
    if not result or condition is None or condition.entry is None:
        return
    others = [each for each in target.conditions if each.name != condition.name]
    usual: Profile = use.fight.setup.fitted(target.member, others)[0]
    values = {f"{kind}_defense": steps[0][1] for kind, steps in usual.defenses.items()}
    amount = result - values.get(what, usual.armor["mystic"])
    entry = condition.entry.model_copy(
        update={"modifiers": (Modifier(target=what, amount=amount),)}
    )
    target.conditions[:] = [*others, replace(condition, entry=entry)]
    use.fight.setup.fit(target)
    name = what.replace("_", " ").title()
    referee.note("{who} now has {what} {result}", who=target, what=name, result=result)


def _is_too_slow(use: Use) -> bool:
    power = use.ready.power
    if not (isinstance(power, StepPower) and power.needs_initiative and use.fight.state.rolled):
        return False
    return any(total_of(each) >= total_of(use.user) for each in use.fight.targets(use.move))


def _armor(fight: Fight, target: Fighter, kinds: Set[str]) -> int:
    for armor, kind in STOPPED_BY.items():
        if kind in kinds and _DEFEATS_ARMOR.isdisjoint(kinds):
            return situation.armor(fight, target, armor, situation.shield_in_use(target), kinds)
    return 0


def _effect_step(use: Use) -> int:
    """The spell is found by name, since that is all that a condition keeps of it."""
    profile: Profile = use.user.profile
    for spell, step, _ in profile.spells.values():
        if step is not None and fold(spell.name) == fold(use.ready.name):
            return step
    return profile.abilities["WIL"].step


def _is_for_someone_else(use: Use) -> bool:
    """Used from the sheet, on someone whose figures are not at hand."""
    is_aimed = is_on_self(use.ready) or bool(use.fight.targets(use.move))
    return use.fight.setup.on_sheet and not is_aimed
