"""One attack: targeting, called shots, damage and what else a hit does (7.3.1, 7.4.2 and 7.5)."""

from dataclasses import dataclass, replace
from functools import lru_cache

from tabard.rules.fights.ground import questions
from tabard.rules.fights.powers import triggers
from tabard.rules.fights.state import Condition
from tabard.rules.games.dragonnet.dice import (
    NO_ROLL_MARGIN,
    TASK_DICE,
    dice_in,
    task_check,
    without_a_roll,
)
from tabard.rules.games.dragonnet.documents.options import COVER
from tabard.rules.games.dragonnet.fights import ground, harm, missiles, situation
from tabard.rules.games.dragonnet.fights.defenses import Defense, best_defense, defense_check
from tabard.rules.games.dragonnet.fights.parameters import (
    AIM,
    ATTACK_MODIFIER,
    IMPACT_DICE,
    STANCE,
)
from tabard.rules.games.dragonnet.fights.situation import CHARGING, SECOND_RANK, THIRD_RANK
from tabard.rules.games.dragonnet.fights.state import Fight, Fighter
from tabard.rules.games.dragonnet.play.profile import Weapon
from tabard.rules.play.checks import HIT, MISS, Check, Outcome
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.values.terms import Term

_VERDICTS = (HIT, MISS)
_RANKS_BEHIND: dict[str, int] = {SECOND_RANK: 1, THIRD_RANK: 2}

BINDINGS = {"entangle": "Entangled", "trip": "Prone"}
"""The aims that do no damage, and the condition that each leaves unless AGI saves."""


def attack_terms(
    fight: Fight, attacker: Fighter, weapon: Weapon, move: Move, target: Fighter | None
) -> tuple[Term, ...]:
    """There is no `target` on the sheet."""
    if situation.is_unmodified(attacker, move):
        return (weapon.attack,)
    terms = [weapon.attack, *situation.attack_modifiers(attacker, weapon)]
    rules, aim = attacker.profile.rules, move[AIM]
    if aim in rules.called_shots:
        # The size modifier already counts the target's own Size Rating.
        size = target.profile.size if target and not rules.sizes else 0
        terms.append(Term(f"at the {aim}", rules.called_shots[aim][0] + size))
    if attacker.capabilities.occasional:
        against = situation.danger(fight, target, None)
        terms += situation.occasional(fight, attacker, "attack", weapon.id, against)
    if modifier := move[ATTACK_MODIFIER]:
        terms.append(Term("modifier", modifier))
    return tuple(terms)


def shot_check(purpose: str, td: int, terms: tuple[Term, ...], harder: list[Term]) -> Check:
    return replace(task_check(purpose, td, *terms, harder=harder), verdicts=_VERDICTS)


@lru_cache(maxsize=4096)
def _melee_check(
    attacker: str, weapon: str, target: str, terms: tuple[Term, ...], defense: Defense
) -> Check:
    """A forecast asks for the same few again and again."""
    against = defense_check(attacker, defense)
    return Check(f"{weapon} at {target}", TASK_DICE, terms, None, against, verdicts=_VERDICTS)


def impact_check(
    fight: Fight, attacker: Fighter, weapon: Weapon, move: Move, margin: int, target: Fighter | None
) -> Check:
    check, rules, aim = weapon.impact, attacker.profile.rules, move[AIM]
    added = []
    if aim in rules.called_shots and rules.called_shots[aim][1]:
        added.append(Term(aim, rules.called_shots[aim][1]))
    if rules.precision:
        added.append(Term("Precision", margin))
    if attacker.capabilities.occasional:
        against = situation.danger(fight, target, None)
        added += fight.occasional(attacker, "impact", weapon.id, against)
    if added:
        check = replace(check, terms=(*check.terms, *added))
    return situation.boosted(attacker, check, move, IMPACT_DICE)


@dataclass(slots=True)
class Blow:
    """A declared attack. Its `aim` is nothing, a binding or a body part."""

    fight: Fight
    attacker: Fighter
    target: Fighter
    weapon: Weapon
    move: Move

    @classmethod
    def of(cls, fight: Fight, attacker: Fighter, move: Move) -> "Blow | None":
        target, weapon = fight.target(move), situation.weapon_of(attacker, move)
        return cls(fight, attacker, target, weapon, move) if target and weapon else None

    @property
    def aim(self) -> str:
        return self.move[AIM]

    @property
    def metres(self) -> float:
        return (
            questions.distance(self.fight, self.attacker, self.target, self.move) or missiles.NEAR
        )

    @property
    def does_damage(self) -> bool:
        if self.weapon.maneuver == "rush":
            return situation.stance(self.attacker) == CHARGING
        return self.weapon.maneuver != "hold" and self.aim not in BINDINGS

    def refusal(self) -> str:
        weapon = self.weapon
        if self.attacker.profile.shield_bonus and self._needs_three_hands():
            return "A shield bash needs a hand that a two-handed weapon takes this round."
        if weapon.missile:
            return missiles.why_not_ready(self.fight, self.attacker, weapon)
        own = self.move[STANCE] or situation.stance(self.attacker)
        theirs = situation.stance(self.target)
        if not (own or theirs):
            return ""
        if own == CHARGING and (stuck := situation.refusal_to_move(self.attacker)):
            return stuck
        if not self.fight.on_ground:
            reach = len(weapon.traits & {"second rank", "third rank"})
            if _RANKS_BEHIND.get(own, 0) + _RANKS_BEHIND.get(theirs, 0) > reach:
                return f"{weapon.name} does not reach across the ranks."
        return ""

    def _needs_three_hands(self) -> bool:
        """Of the two, the one that is declared later is refused."""
        attacker = self.attacker
        if self.weapon.maneuver == "bash":
            return situation.uses_both_hands(attacker)
        if not self.weapon.both_hands or self.move in attacker.plan:
            return False
        declared = (situation.weapon_of(attacker, move) for move in attacker.plan)
        return any(weapon and weapon.maneuver == "bash" for weapon in declared)

    def check(self) -> Check:
        fight, attacker, target = self.fight, self.attacker, self.target
        weapon, move = self.weapon, self.move
        terms = attack_terms(fight, attacker, weapon, move, target)
        if weapon.missile:
            td, harder = missiles.range_td(attacker, weapon.missile, self.metres)
            if attacker.profile.rules.sizes and target.profile.size:
                harder.append(Term("size", -target.profile.size))
            if questions.is_half_covered(target):
                harder.append(Term("cover", int(fight.ruleset.options[COVER.key])))
            harder += situation.exposure(fight, target, attacker, weapon)
            check = shot_check(f"{weapon.name} at {target.name}", td, terms, harder)
        else:
            defense = best_defense(fight, target, attacker, weapon)
            check = _melee_check(attacker.name, weapon.name, target.name, terms, defense)
        return situation.boosted(attacker, check, move)

    def is_sure(self, check: Check) -> bool:
        """Only a shot at TD -10 or less needs no roll (5.1), unless Precision wants its margin."""
        td = check.target
        return (
            td is not None and td <= -NO_ROLL_MARGIN and not self.attacker.profile.rules.precision
        )

    def impact(self, margin: int) -> Check:
        return impact_check(self.fight, self.attacker, self.weapon, self.move, margin, self.target)

    def footing(self, total: int) -> Check:
        """The target's AGI check against being entangled, tripped or knocked down."""
        return task_check("AGI check", total, situation.talent(self.target, "AGI"))

    def resolve(self, referee: Referee) -> None:
        fight, attacker, target, weapon = self.fight, self.attacker, self.target, self.weapon
        if attacker.conditions and not weapon.missile and not self._gets_past_fend(referee):
            return
        check = self.check()
        triggers.after_attack(fight, attacker, referee)
        if weapon.missile and self.is_sure(check):
            outcome = without_a_roll(attacker, check, referee)
        else:
            outcome = referee.check(attacker, check, target)
            if attacker.profile.experience_dice or target.profile.experience_dice:
                outcome = self._settle_experience_dice(check, outcome, referee)
        if weapon.missile:
            missiles.record_shot(fight, attacker, target, weapon, self.move)
            avoids = missiles.declared_checks(target, weapon.missile) if outcome.success else ()
            if any(situation.roll(target, each, referee).success for each in avoids):
                return
        if outcome.success:
            self._land(outcome, referee)
        elif outcome.margin == -1 and self.aim in attacker.profile.rules.called_shots:
            referee.note("The called shot misses by one: does it hit nearby?", Tone.PROMPT)

    def _settle_experience_dice(self, check: Check, outcome: Outcome, referee: Referee) -> Outcome:
        """Pay for the experience dice in `check`, and offer more to whoever is losing."""
        attacker, target = self.attacker, self.target
        attacker.state.dice_spent += dice_in(check)
        if not outcome.success:
            outcome = situation.with_late_dice(attacker, outcome, referee)
        if check.against and check.against.dice.pools:
            target.state.dice_spent += dice_in(check.against)
            if outcome.success and target.able:
                # A tie hits, so the defense has to pass the attack.
                defense = Outcome(outcome.roll, outcome.target, outcome.total + 1, success=False)
                defense = situation.with_late_dice(target, defense, referee)
                outcome = replace(outcome, target=defense.total, success=not defense.success)
        return outcome

    def _land(self, outcome: Outcome, referee: Referee) -> None:
        fight, attacker, target = self.fight, self.attacker, self.target
        weapon, move = self.weapon, self.move
        has_side_effects = weapon.maneuver != "strike" or move[AIM]
        if not has_side_effects or self.does_damage:
            check = impact_check(fight, attacker, weapon, move, outcome.margin, target)
            impact = situation.roll_impact(attacker, check, move, referee)
            harm.take_blow(fight, target, impact, weapon.kinds, referee)
        if has_side_effects:
            self._apply_side_effects(outcome, referee)
        melee = weapon.missile is None
        triggers.after_hit(fight, attacker, target, weapon.listed_as, referee, outcome, melee=melee)

    def _apply_side_effects(self, outcome: Outcome, referee: Referee) -> None:
        """What a hit does beside damage."""
        fight, attacker, target, weapon = self.fight, self.attacker, self.target, self.weapon
        aim = self.aim
        if aim in BINDINGS or weapon.maneuver == "bash":
            if not situation.react(target, self.footing(outcome.total), referee).success:
                caught = Condition(
                    BINDINGS.get(aim, "Prone"), source=attacker.id, amount=outcome.total
                )
                situation.impose_at_round_end(fight, target, caught, referee)
        elif weapon.maneuver == "throw":
            situation.impose_at_round_end(fight, target, Condition("Prone"), referee)
        elif weapon.maneuver == "hold":
            grip = attacker.profile.talents["STR"] + weapon.style.total
            situation.impose_at_round_end(
                fight, target, Condition("Held", source=attacker.id, amount=grip), referee
            )
        elif weapon.maneuver == "rush" and not self.does_damage:
            referee.note(
                "With no run-up there is no IMPACT: is {who} forced back?", Tone.PROMPT, who=target
            )
        elif aim:
            referee.note("What else does the hit to the {part} do?", Tone.PROMPT, part=aim)

    def _gets_past_fend(self, referee: Referee) -> bool:
        fight, attacker, target = self.fight, self.attacker, self.target
        if not situation.is_fended(fight, attacker, target):
            return True
        question = f"Push past the point of {target.name}, and take its full IMPACT?"
        point = situation.wielded(target)
        if point and referee.confirm(attacker, question, default=False):
            harm.take_blow(fight, attacker, full_impact(point), point.kinds, referee)
            return True
        referee.note("{who} is kept at bay by {foe}", who=attacker, foe=target)
        ground.hold_off(fight, target, attacker)
        return False


def full_impact(weapon: Weapon) -> int:
    dice = weapon.impact.dice
    faces = (
        (abs(pool.keep) or pool.size) * (pool.sides if pool.sign > 0 else -1) for pool in dice.pools
    )
    return weapon.impact.total(dice.constant + sum(faces))
