"""Attacking, with the combat options that are part of an attack."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from tabard.rules.documents.fields import Choice, Field
from tabard.rules.fights.actions import WEAPON, target_field, targets_field
from tabard.rules.fights.ground.rules import BLOW, Reach
from tabard.rules.fights.state import TARGET, TARGETS
from tabard.rules.games.earthdawn.fights import ground, situation, strikes
from tabard.rules.games.earthdawn.fights.actions.basic import MainAction
from tabard.rules.games.earthdawn.fights.attack import make_attack
from tabard.rules.games.earthdawn.fights.attack_odds import attack_outlooks
from tabard.rules.games.earthdawn.fights.parameters import (
    ATTACK_OPTIONS,
    BAND,
    BLINDSIDE,
    CALLED_SHOT,
    DAMAGE_KARMA,
    DAMAGE_TALENT,
    EXTRA,
    GO_INSIDE,
    INTENT,
    TALENT,
    WHERE,
)
from tabard.rules.games.earthdawn.fights.state import (
    AGGRESSIVE,
    CALLED,
    DAMAGE,
    INSIDE,
    KNOCKDOWN,
    SHATTER,
    STUN,
    Fight,
    Fighter,
    being,
)
from tabard.rules.games.earthdawn.play.checks import MODIFIER
from tabard.rules.games.earthdawn.play.health import KARMA
from tabard.rules.games.earthdawn.play.profile import Ability, Weapon
from tabard.rules.play.checks import Outlook
from tabard.rules.play.moves import Move, by_name
from tabard.rules.play.referee import Referee

_INTENTS = {DAMAGE: "Damage", STUN: "Stun", KNOCKDOWN: "Knock down", SHATTER: "Shatter the shield"}

_OPTION_NAMES = _INTENTS | {option.key: option.label for option in ATTACK_OPTIONS}


class Attack(MainAction):
    key = "attack"
    label = "Attack"
    hostile = True
    whole_routine: ClassVar[bool] = True

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        profile, target = fighter.profile, fight.target(move)
        among = by_name(profile.weapons.values())
        routine = situation.routine_of(fighter)
        usual = routine[0].id
        if self.whole_routine and len(routine) > 1:
            among, usual = [Choice("", f"All {len(routine)} attacks"), *among], ""
        weapon = situation.blows_of(fighter, move)[0]
        fields = [target_field(fight, fighter), WEAPON.among(among, usual)]
        if talents := strikes.tests(fighter, target, weapon):
            others = by_name(talents)
            fields.append(TALENT.among([Choice("", weapon.ability.name), *others]))
        fields += _talent_fields(fighter, weapon, move)
        if weapon.is_ranged and target:
            fields += _range_fields(fight, fighter, target, weapon)
        return (
            *fields,
            *_option_fields(fight, fighter, target, weapon, move),
            *being(fighter).karma_fields(strikes.test_for(fighter, target, weapon, move)),
            BLINDSIDE.starting_at(fighter.hidden),
            MODIFIER,
        )

    def obstacle(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        weapon = situation.blows_of(fighter, move)[0]
        if move[GO_INSIDE] and not weapon.is_close:
            return "Only an attack at close quarters can go inside a shield."
        feet = situation.stance_of(fight, fighter).feet
        if feet and feet > (most := situation.most_feet(fighter, weapon)):
            return f"Attacking with {weapon.name} allows giving {most} feet of ground, not {feet}."
        ability = strikes.test_for(fighter, fight.target(move), weapon, move)
        talents = [ability, *_added_talents(fighter, weapon, move)]
        needing = [each.name for each in talents if each.needs_karma]
        if len(needing) > max(1, being(fighter).karma_left):
            return f"{' and '.join(needing)} each require Karma, and too little is left."
        return next(filter(None, map(being(fighter).karma_refusal, talents)), "")

    def reach(self, fight: Fight, fighter: Fighter, move: Move) -> Reach | None:
        """A routine with any blow at close quarters is made there."""
        weapons = situation.blows_of(fighter, move)
        for weapon in weapons:
            if weapon.is_close:
                return BLOW
        return ground.reach_of(weapons[0])

    def other_ways(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Move]:
        """Nobody takes up a missile whose range is not known, lest it carry any distance."""
        weapons = [it for it in fighter.profile.weapons.values() if it.is_close or it.ranges]
        weapons.sort(key=lambda it: -(it.ability.step + it.bonus + it.damage))
        plain = Move(self.key, {TARGET.key: move[TARGET], KARMA.key: move[KARMA]})
        ways = (plain.having(WEAPON, each.id) for each in weapons)
        return [way for way in ways if not self.obstacle(fight, fighter, way)]

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        target = fight.target(move)
        return attack_outlooks(fight, fighter, target, move) if target else ()

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        attack, chosen = super().describe(fight, fighter, move), move[WEAPON]
        if chosen in fighter.profile.weapons and chosen != situation.routine_of(fighter)[0].id:
            attack += f" with {fighter.profile.weapons[chosen].name}"
        weapon = situation.blows_of(fighter, move)[0]
        ability = strikes.test_for(fighter, fight.target(move), weapon, move)
        parts = [attack]
        if ability != weapon.ability:
            parts.append(ability.name)
        parts += [each.name for each in _added_talents(fighter, weapon, move)]
        parts += [_OPTION_NAMES[each].lower() for each in situation.options_of(move)]
        if move[KARMA] and being(fighter).karma_fields(ability):
            parts.append("Karma")
        return ", ".join(parts)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        if target := fight.target(move):
            make_attack(fight, fighter, target, move, referee)


def _added_talents(fighter: Fighter, weapon: Weapon, move: Move) -> list[Ability]:
    extras = (each.ability for each in strikes.extra_blows(fighter, weapon)) if move[EXTRA] else ()
    damage = strikes.damage_talent(fighter, weapon, move)
    return [*filter(None, [damage]), *(each for each in extras if each.id == move[EXTRA])]


def _talent_fields(fighter: Fighter, weapon: Weapon, move: Move) -> Iterator[Field]:
    if talents := strikes.damage_talents(fighter, weapon):
        yield DAMAGE_TALENT.among([Choice("", weapon.name), *by_name(talents)])
    talent = strikes.damage_talent(fighter, weapon, move)
    allowed = strikes.circle_allows_karma(fighter, weapon) or (talent and talent.takes_karma)
    if allowed and being(fighter).karma_left > 0 and not (talent and talent.needs_karma):
        yield DAMAGE_KARMA
    if extras := strikes.extra_blows(fighter, weapon):
        yield EXTRA.among([Choice("", "Nothing more"), *by_name(it.ability for it in extras)])


def _range_fields(fight: Fight, fighter: Fighter, target: Fighter, weapon: Weapon) -> list[Field]:
    fields: list[Field] = []
    if not weapon.ranges:
        fields.append(BAND.among(Choice(band, band.capitalize()) for band in ground.BANDS))
    everyone = () if fight.on_ground else targets_field(fight, fighter).choices
    if between := [each for each in everyone if each.value not in (fighter.id, target.id)]:
        hint = "Each adds 1 to the target’s defense, and may be hit by a miss"
        fields.append(TARGETS.labelled("In the way", hint).among(between))
    return fields


def _option_fields(
    fight: Fight, fighter: Fighter, target: Fighter | None, weapon: Weapon, move: Move
) -> Iterator[Field]:
    """The combat options that fit this attack; after Initiative, only those declared before it."""
    shielded = target is not None and situation.shield_in_use(target) is not None
    physical = weapon.kind != "spell"
    fitting = {
        STUN: physical,
        KNOCKDOWN: physical,
        SHATTER: physical and shielded and fight.ruleset.on("shattering_shields"),
        AGGRESSIVE: weapon.is_close,
        CALLED: True,
        INSIDE: shielded and weapon.is_close and move[INTENT] != SHATTER,
    }
    fixed, declared = not situation.declaring(fight), fighter.state.round.stance.options
    open_now = [each for each, fits in fitting.items() if fits and (not fixed or each in declared)]
    if intents := [each for each in open_now if each in _INTENTS]:
        among = (Choice(each, _INTENTS[each]) for each in (DAMAGE, *intents))
        yield INTENT.among(among, intents[0] if fixed else DAMAGE)
    for option in ATTACK_OPTIONS:
        if option.key in open_now:
            yield option.starting_at(fixed)
            if option is CALLED_SHOT and move[CALLED_SHOT]:
                yield WHERE


class FurtherAttack(Attack):
    key = "further_attack"
    label = "Further attack"
    help = "One more blow, for a creature that divides its attacks among several targets"
    exclusive = ""
    whole_routine = False

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return super().offered(fight, fighter) and len(situation.routine_of(fighter)) > 1

    def obstacle(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        most = len(situation.routine_of(fighter))
        used = 0
        for each in fighter.plan:
            if each is move:
                break
            if each.action in situation.ATTACKS:
                used += len(situation.blows_of(fighter, each))
            elif fight.combat.action[each.action].exclusive == MainAction.exclusive:
                used = most
        if used >= most:
            return f"All {most} attacks are spoken for. Declare the first with a single one."
        return super().obstacle(fight, fighter, move)
