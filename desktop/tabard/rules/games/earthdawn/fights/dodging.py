"""Answering a foe's roll: Avoid Blow and what works like it, once a round, and Resist Taunt."""

from collections.abc import Iterator
from typing import NamedTuple

from tabard.rules.games.earthdawn.dice import step_check, step_of
from tabard.rules.games.earthdawn.documents.entries import Use
from tabard.rules.games.earthdawn.documents.vocabulary import DEFLECTS, MOUNTED
from tabard.rules.games.earthdawn.fights import ground, health, situation
from tabard.rules.games.earthdawn.fights.attack_plan import Blow
from tabard.rules.games.earthdawn.fights.state import Fight, Fighter, being
from tabard.rules.games.earthdawn.play.profile import Ability, Weapon
from tabard.rules.play.checks import Check
from tabard.rules.play.referee import Referee
from tabard.rules.text import percent_text

DODGES: tuple[Use, ...] = ("avoid blow", "trick riding", "riposte", "spirit dodge")
_MUST_BEAT: tuple[Use, ...] = ("riposte", "spirit dodge")


class Avoidance(NamedTuple):
    """The target's chance to avoid a hit. `wanted` is their order, or Tabard's own play."""

    talent: Ability
    karma_die: str
    check: Check
    wanted: bool

    @property
    def risks_a_fall(self) -> bool:
        return self.talent.use not in _MUST_BEAT

    @property
    def is_riposte(self) -> bool:
        """It alone takes the round's action."""
        return self.talent.use == "riposte"


def blade_of(fighter: Fighter) -> Weapon | None:
    return next((it for it in fighter.profile.weapons.values() if it.kind == "melee"), None)


def _can_riposte(fight: Fight, target: Fighter, against: Weapon) -> bool:
    is_fencing = against.kind == "melee" and blade_of(target) is not None
    return is_fencing and not ground.has_acted(fight, target)


def _means(fight: Fight, target: Fighter, against: Weapon, *, riposte: bool) -> Iterator[Ability]:
    for use in DODGES:
        talent = target.profile.by_use.get(use)
        if talent is None or being(target).karma_refusal(talent):
            continue
        if use == "trick riding" and not target.has(MOUNTED):
            continue
        if use == "riposte" and not (riposte and _can_riposte(fight, target, against)):
            continue
        yield talent
    if DEFLECTS in target.tags:
        for spell, step, _ in target.profile.spells.values():
            condition = target.condition(spell.name)
            if step and condition and DEFLECTS in condition.tags:
                yield Ability(spell.id, spell.name, step)


def avoidance(
    fight: Fight, blow: Blow, attack_total: int, *, riposte: bool = True
) -> Avoidance | None:
    """With whichever has the highest step."""
    target, state = blow.target, blow.target.state
    if state.round.avoided or state.avoids == "never" or blow.unseen:
        return None
    means = _means(fight, target, blow.weapon, riposte=riposte)
    talent = max(means, key=lambda each: each.step, default=None)
    if talent is None or blow.weapon.against != "physical" or not situation.can_act(target):
        return None
    steps = ((talent.name, talent.step), *situation.step_modifiers(fight, target))
    karma = being(target).karma_die(talent, wanted=state.avoids_with_karma)
    difficulty = attack_total + 1 if talent.use in _MUST_BEAT else attack_total
    check = step_check(target.profile.table, talent.name, steps, difficulty, karma)
    sensible = fight.uses_options(target) and step_of(steps) >= attack_total
    return Avoidance(talent, karma, check, state.avoids == "always" or sensible)


def resists_taunt(
    fight: Fight, target: Fighter, foe: Fighter, total: int, referee: Referee
) -> bool:
    """Whether Resist Taunt cancels a social effect that came with that total."""
    talent = target.profile.by_use.get("resist taunt")
    if talent is None or not total or not target.able or foe.id in target.state.resisted:
        return False
    steps = ((talent.name, talent.step), *situation.step_modifiers(fight, target))
    check = step_check(target.profile.table, talent.name, steps, total)
    offer = f"Use {talent.name} against {total}? {percent_text(check.chance())} to succeed"
    if not referee.confirm(target, offer, default=step_of(steps) >= total):
        return False
    target.state.resisted.append(foe.id)
    outcome = referee.check(target, check)
    health.pay(fight, target, talent, "", referee)
    return outcome.success
