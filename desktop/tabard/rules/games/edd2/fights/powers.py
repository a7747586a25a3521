"""What edd2 makes of a power: magic points, hard casting, rituals, saves and resistances."""

from collections.abc import Sequence, Set

from tabard.rules.dice.odds import distribution
from tabard.rules.documents.fields import Field, flag, integer
from tabard.rules.documents.powers import TOUCH
from tabard.rules.documents.tags import MAGIC
from tabard.rules.fights import clock
from tabard.rules.fights.conditions import impose, lasting
from tabard.rules.fights.powers import aiming
from tabard.rules.fights.powers.rules import PowerRules, Use
from tabard.rules.fights.state import Condition, Ends
from tabard.rules.games.edd2.dice import dice_test
from tabard.rules.games.edd2.documents.conditions import CASTS_HARD, CHANTING, LOWERED, STUNNED
from tabard.rules.games.edd2.documents.powers import Edd2Power, Power, Spell
from tabard.rules.games.edd2.fights import afflictions, attack, damage, health, saves
from tabard.rules.games.edd2.fights.state import (
    Fight,
    Fighter,
    FighterState,
    FightState,
    hd_of,
    health_of,
    occasional,
    saves_now,
)
from tabard.rules.games.edd2.play.hits import (
    ON_DAMAGE,
    TAIL,
    Save,
    hit_by,
    own_types,
    save_types,
    types_among,
)
from tabard.rules.games.edd2.play.profile import TURNS_A_MINUTE, Profile
from tabard.rules.play.checks import Check
from tabard.rules.play.referee import Referee
from tabard.rules.text import fold, plural
from tabard.rules.values.capabilities import ReadyEffect

POINTS = integer("points", "Magic points")
HARD = flag("hard", "Hard casting", hint="Hands or voice are hindered")
CAUGHT = integer("caught", "Caught in a mass", 1, 1, 999_999, "How many of a mass it catches")

_BOLT_DICE = 2
_HD = ("hd", "hdleft")


def points_left(fighter: Fighter) -> int:
    return max(0, fighter.profile.magic_points - fighter.state.magic_spent)


def _points(use: Use) -> int:
    """The magic points in it. A power counts as half its magic level."""
    power = use.ready.power
    if isinstance(power, Spell):
        return use.move.get(POINTS, power.points)
    if power.trigger != "action":
        return 0
    return int(use.user.profile.power_levels.get(use.ready.id, hd_of(use.user))) // 2


def _is_always_hard(use: Use, spell: Spell) -> bool:
    return spell.hard or CASTS_HARD in use.user.tags


def hard_casting(use: Use) -> Check | None:
    spell, caster = use.ready.power, use.user
    if not isinstance(spell, Spell) or not (use.move[HARD] or _is_always_hard(use, spell)):
        return None
    dice = caster.profile.dice("hard_casting_dice")
    return dice_test("hard casting", dice + occasional(use.fight, caster, "hard_casting_dice"))


def _would_lower(use: Use, target: Fighter) -> bool:
    """Whether the target is asked to let friendly magic past their magic resistance."""
    if use.ready.is_harmful or MAGIC not in use.ready.kinds or target.side != use.user.side:
        return False
    return target.able and target.profile.can_lower_resistance and not target.has(LOWERED)


def _aimed_at(use: Use) -> list[Fighter]:
    patch = aiming.patch_of(use)
    return aiming.caught(use, patch, None) if patch else use.fight.targets(use.move)


def _is_on_its_owner(use: Use) -> bool:
    return use.ready.power.trigger in ("turn", "hurt", "always")


class Edd2Powers(PowerRules[Profile, FighterState, FightState]):
    kill = staticmethod(health.kill)
    afflict = staticmethod(afflictions.afflict)

    def fields(self, use: Use) -> Sequence[Field]:
        power, fields = use.ready.power, list[Field]()
        catches_several = power.area or power.targets
        if catches_several and any(each.state.massed for each in _aimed_at(use)):
            fields.append(CAUGHT)
        if isinstance(power, Spell):
            fields.append(POINTS.between(power.points, POINTS.maximum).starting_at(power.points))
            if not _is_always_hard(use, power):
                fields.append(HARD)
        return fields

    def fitted(self, use: Use) -> Use:
        """Further magic points add to a spell's first damage."""
        spell, effects = use.ready.power, list(use.ready.effects)
        if not isinstance(spell, Spell):
            return use
        extra = max(0, _points(use) - spell.points) * spell.extra_damage
        for place, effect in enumerate(effects):
            if extra and effect.damage is not None:
                effects[place] = effect._replace(damage=effect.damage + extra)
                sentence = f"{use.ready.sentence}; {extra} more damage"
                ready = use.ready._replace(effects=tuple(effects), sentence=sentence)
                return use._replace(ready=ready)
        return use

    def refusal(self, use: Use) -> str:
        spell = use.ready.power
        if isinstance(spell, Spell):
            limit, left = use.user.profile.spell_limit, points_left(use.user)
            if _points(use) > limit and not spell.miracle:
                return f"At most {limit} magic points go into one spell."
            if _points(use) > left:
                return f"Only {left} magic points are left."
        return super().refusal(use)

    def pay(self, use: Use, referee: Referee) -> bool:
        super().pay(use, referee)
        if not isinstance(use.ready.power, Spell):
            return True
        fight, caster = use.fight, use.user
        caster.state.magic_spent += _points(use)
        referee.note(
            "{who} spends {points}", who=caster, points=plural(_points(use), "magic point")
        )
        if (hard := hard_casting(use)) and not referee.check(caster, hard).success:
            afflictions.stun(fight, caster, Condition(STUNNED), referee)
            return False
        turns = caster.profile.ritual_minutes[use.ready.id] * TURNS_A_MINUTE
        if not turns or use.ready.power.trigger != "action":
            return True
        if fight.at_rest:
            clock.pass_time(fight, turns, referee)
            return caster.able
        caster.state.ritual = use.move
        chant = lasting(fight, Condition(CHANTING), Ends.TURN_START, caster, turns)
        impose(fight, caster, chant, referee)
        return False

    def chance_to_go_off(self, use: Use) -> float:
        hard = hard_casting(use)
        return hard.chance() if hard else 1

    def is_immune(self, use: Use, target: Fighter) -> bool:
        """Immunity to all of its damage stops the rest of it too."""
        if _is_on_its_owner(use) or _would_lower(use, target):
            return False
        effects = [each for each in use.ready.effects if not each.effect.on_user]
        if damaging := [each for each in effects if each.effect.damage]:
            return all(damage.guard_against(target, hit_by(it.kinds, 1)).immune for it in damaging)
        if saves.is_immune(target, types_among(use.ready.kinds)):
            return True
        if target.profile.proof_against & use.ready.kinds:
            return True
        return bool(effects) and all(self.spares(use, target, each) for each in effects)

    def wards_off(self, use: Use, target: Fighter, referee: Referee) -> None:
        """It may still feed them, and harm what they carry."""
        damaging = [(it, it.damage) for it in use.ready.effects if it.damage is not None]
        feeds = saves_now(target).resistances.against(save_types(use.ready)).feeds
        if not (damaging or feeds):
            return
        if (to_hit := self.to_hit(use, target)) and not referee.check(use.user, to_hit).success:
            return
        for effect, dice in damaging:
            amount = dice.constant
            if dice.pools:
                amount = referee.check(use.user, self.amount(use, effect, dice, "damage")).total
            damage.ward_off(use.fight, target, hit_by(effect.kinds, amount), referee)
        if not damaging:
            health.gain_health(use.fight, target, _points(use) // 2, referee, fades=True)

    def spares(self, use: Use, target: Fighter, effect: ReadyEffect) -> bool:
        if effect.effect.damage or _is_on_its_owner(use) or _would_lower(use, target):
            return False
        return saves.is_immune(target, (*own_types(effect), *types_among(effect.kinds)))

    def to_hit(self, use: Use, target: Fighter) -> Check | None:
        """A touch or a bolt is aimed at its first target with every attack that it takes."""
        power, caster = use.ready.power, use.user
        if not isinstance(power, Edd2Power) or power.trigger != "action":
            return None
        willing = target is caster or (target.side == caster.side and not use.ready.is_harmful)
        if not power.bolt and (power.range != TOUCH or willing):
            return None
        takes_all = not (isinstance(power, Power) and (power.at_will or power.quick))
        is_first = next(iter(_aimed_at(use)), target).id == target.id
        dice = caster.profile.attacks[0] if takes_all and is_first else 1
        if power.bolt:
            dice = max(dice, _BOLT_DICE)
        return attack.attack_check(
            use.fight, caster, target, power.name, dice, ignored=power.ignores_armor
        )

    def save(self, use: Use, target: Fighter) -> Check | None:
        ready = use.ready
        if _is_on_its_owner(use):
            return None
        if ready.power.save:
            save = Save(save_types(ready), use.save_modifier, TAIL in ready.kinds)
            return saves.save_check(use.fight, target, save, ready.kinds | use.user.tags)
        if ON_DAMAGE in ready.kinds or any(each.effect.damage for each in ready.effects):
            return None
        is_special = any(own_types(each) for each in ready.effects)
        if ready.power.trigger == "hit" and not is_special:
            return None
        return saves.resistance_check(target, save_types(ready), ready.name)

    def saves(self, use: Use, target: Fighter, referee: Referee) -> bool:
        if _would_lower(use, target):
            question = f"Lower magic resistance for {use.ready.name}?"
            if referee.confirm(target, question, default=True):
                return False
            if saves.is_immune(target, (MAGIC,)):
                return True
        if check := self.save(use, target):
            return referee.check(target, check).success
        return self._needs_no_save(use)

    def chance_to_save(self, use: Use, target: Fighter) -> float:
        if _would_lower(use, target):
            return 0
        check = self.save(use, target)
        return check.chance() if check else float(self._needs_no_save(use))

    def _needs_no_save(self, use: Use) -> bool:
        """One who gets no roll against a power that names a save is immune to what it resists."""
        return bool(use.ready.power.save) and not _is_on_its_owner(use)

    def damage_odds(
        self, fight: Fight, target: Fighter, amount: int, kinds: Set[str]
    ) -> Sequence[tuple[float, int]]:
        return list(damage.amounts(target, hit_by(kinds, amount)))

    def hurt(
        self,
        fight: Fight,
        source: Fighter | None,
        target: Fighter,
        amount: int,
        kinds: Set[str],
        referee: Referee,
    ) -> int:
        hit = hit_by(kinds, amount)
        if damage.guard_against(target, hit).immune:
            referee.note("{who} is immune to {what}", who=target, what=hit.name)
            damage.ward_off(fight, target, hit, referee)
            return 0
        drainer = None if source is target else source
        return damage.wound(fight, drainer, target, hit, referee) if amount else 0

    def chance_to_fell(self, fight: Fight, target: Fighter, dealt: int) -> float:
        return float(dealt >= max(1, health_of(target)))

    def finishes(self, target: Fighter, effect: ReadyEffect) -> float:
        if effect.drain is not None and fold(effect.effect.drains) in _HD:
            return distribution(effect.drain).at_least(max(1, hd_of(target)))
        return super().finishes(target, effect)

    def healing(self, use: Use, target: Fighter, amount: int) -> int:
        power = use.ready.power
        if isinstance(power, Edd2Power) and power.restorations:
            amount *= target.profile.restoration.health
        return min(amount, target.state.damage)

    def drain(
        self, fight: Fight, target: Fighter, what: str, amount: int, referee: Referee
    ) -> bool:
        if fold(what) in _HD:
            health.drain_hd(fight, target, amount, referee)
        return fold(what) in _HD

    def times(self, use: Use, target: Fighter) -> int:
        return min(target.count, use.move[CAUGHT]) if target.state.massed else 1

    def took_hold(self, use: Use, target: Fighter, referee: Referee) -> None:
        heals = use.ready.power.trigger == "action" and any(it.heal for it in use.ready.effects)
        if heals and target.state.wounding and not target.state.damage:
            referee.note("Only rest heals the wounding damage of {who}", who=target)
