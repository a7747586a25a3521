"""Disarming, fending, holds and getting free (7.3.1, 7.3.2 and 7.5.2)."""

from collections.abc import Sequence

from tabard.rules.dice.notation import parse_dice
from tabard.rules.documents.fields import Choice, Field, choice, flag
from tabard.rules.fights import conditions
from tabard.rules.fights.actions import Timing, target_field
from tabard.rules.fights.ground.rules import Reach
from tabard.rules.fights.state import TARGET, Condition, Ends
from tabard.rules.games.dragonnet.dice import TASK_DICE, outlook_of, task_check
from tabard.rules.games.dragonnet.fights import ground, harm, situation
from tabard.rules.games.dragonnet.fights.actions.fields import (
    dice_fields,
    weapon_field,
)
from tabard.rules.games.dragonnet.fights.attack import Blow
from tabard.rules.games.dragonnet.fights.attack_odds import defense_outlook
from tabard.rules.games.dragonnet.fights.parameters import (
    ATTACK_MODIFIER,
    DEFENSE_DICE,
    DEFENSE_MODIFIER,
    IMPACT_DICE,
)
from tabard.rules.games.dragonnet.fights.state import Action, Fight, Fighter, PendingChange
from tabard.rules.games.dragonnet.play.parameters import EXPERIENCE_DICE, WEAPON
from tabard.rules.games.dragonnet.play.profile import Weapon
from tabard.rules.games.dragonnet.values.vocabulary import WEAPONS
from tabard.rules.play.checks import Check, Outlook
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move, by_name
from tabard.rules.play.referee import Referee
from tabard.rules.values.terms import Term, unless_zero

_BEYOND_CLOSE = flag("apart", "Beyond Close range", hint="If not, it works next round")

_HOLD_IMPACT = parse_dice("2d6-4")
HOLD_KINDS = frozenset({WEAPONS})
_BOND = choice("bond", "From", "")


def _melee_weapons(fighter: Fighter) -> list[Weapon]:
    return [weapon for weapon in situation.in_hand(fighter) if not weapon.missile]


class Disarm(Action):
    key = "disarm"
    label = "Disarm"
    timing = Timing.DECLARED
    help = "In place of the attack; the style’s defense stays"
    hostile = True
    binding = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return bool(_melee_weapons(fighter))

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        weapon = weapon_field(_melee_weapons(fighter))
        dice = dice_fields(fighter, move, EXPERIENCE_DICE, DEFENSE_DICE)
        return (target_field(fight, fighter), weapon, ATTACK_MODIFIER, DEFENSE_MODIFIER, *dice)

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if (blow := Blow.of(fight, fighter, move)) is None:
            return "There is no target, or no weapon."
        if situation.is_fended(fight, fighter, blow.target):
            return f"{blow.target.name} keeps them at bay."
        theirs = situation.wielded(blow.target)
        return blow.refusal() if theirs and theirs.item else f"{blow.target.name} holds no weapon."

    def reach(self, fight: Fight, fighter: Fighter, move: Move) -> Reach | None:
        return ground.reach_of(fight, fighter, move)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        check = self._check(fight, fighter, move)[0]
        return (Outlook.of("Disarms", check), defense_outlook(fight, fighter, move))

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        check, target, theirs = self._check(fight, fighter, move)
        if situation.roll(fighter, check, referee, target).success:
            fight.state.upshots.append(PendingChange(target.id, drops=theirs.item))
            referee.note("{who} drops {weapon}", Tone.HARM, who=target, weapon=theirs.name)

    def _check(self, fight: Fight, fighter: Fighter, move: Move) -> tuple[Check, Fighter, Weapon]:
        blow = Blow.of(fight, fighter, move)
        theirs = blow and situation.wielded(blow.target)
        assert blow and theirs

        def terms(who: Fighter, weapon: Weapon, *own: Term | None) -> tuple[Term, ...]:
            mass = int(weapon.mass_kg + 0.5) if fight.ruleset.on("disarm_mass") else 0
            listed = (*own, situation.talent(who, "STR"), unless_zero("mass", mass))
            return tuple(filter(None, listed))

        holding = (theirs.style.term, *situation.combat_modifiers(blow.target))
        grip = Check("keeping hold", TASK_DICE, terms(blow.target, theirs, *holding))
        own = terms(
            fighter,
            blow.weapon,
            fighter.profile.used_for["disarm"].term,
            unless_zero("style", blow.weapon.disarm_bonus),
            *situation.attack_modifiers(fighter, blow.weapon),
            unless_zero("modifier", move[ATTACK_MODIFIER]),
        )
        check = Check(f"disarming {blow.target.name}", TASK_DICE, own, against=grip)
        return situation.boosted(fighter, check, move), blow.target, theirs


def _is_beyond_close(fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
    """At an unknown distance, they are in the first round only."""
    usual = ground.AT_BAY if fight.round <= 1 else ground.CLOSE_RANGE
    return fight.distance(fighter, foe, usual) > ground.CLOSE_RANGE


class Fend(Action):
    key = "fend"
    label = "Fend"
    timing = Timing.DECLARED
    help = "In place of attack and defense: keeps a shorter weapon at bay"
    hostile = True
    binding = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return bool(self._weapons(fighter))

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        target = fight.target(move)
        apart = target is not None and _is_beyond_close(fight, fighter, target)
        return (
            target_field(fight, fighter),
            weapon_field(self._weapons(fighter)),
            *([] if fight.on_ground else [_BEYOND_CLOSE.starting_at(apart)]),
            ATTACK_MODIFIER,
            *dice_fields(fighter, move, EXPERIENCE_DICE),
        )

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if (blow := Blow.of(fight, fighter, move)) is None or blow.weapon.missile:
            return "There is no target, or no weapon."
        theirs = situation.wielded(blow.target)
        if theirs and not theirs.missile and 0 < blow.weapon.length_m <= theirs.length_m:
            return f"{theirs.name} is no shorter than {blow.weapon.name}."
        return ""

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        blow = Blow.of(fight, fighter, move)
        return [Outlook.of("Keeps them off", blow.check())] if blow else []

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        blow = Blow.of(fight, fighter, move)
        assert blow is not None
        kept_off = situation.roll(fighter, blow.check(), referee, blow.target).success
        apart = move.get(_BEYOND_CLOSE, _is_beyond_close(fight, fighter, blow.target))
        if kept_off:
            if apart:
                ground.hold_off(fight, fighter, blow.target)
            # Its amount is the first round in which it stops their attacks.
            until = since = fight.round if apart else fight.round + 1
            if earlier := situation.made_by(blow.target, "Fended", fighter):
                since = min(since, earlier.amount)
            fended = Condition("Fended", Ends.ROUND_END, until, source=fighter.id, amount=since)
            conditions.impose(fight, blow.target, fended, referee)

    def _weapons(self, fighter: Fighter) -> list[Weapon]:
        return [weapon for weapon in _melee_weapons(fighter) if "fend" in weapon.traits]


class Squeeze(Action):
    key = "squeeze"
    label = "Hurt in a hold"
    timing = Timing.DECLARED
    help = "Needs no roll to hit"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return bool(self._held(fight, fighter))

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        held = by_name(self._held(fight, fighter))
        return (TARGET.among(held), *dice_fields(fighter, move, IMPACT_DICE))

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        held = any(each.id == move[TARGET] for each in self._held(fight, fighter))
        return "" if held else "They are not in the hold."

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        target = fight.target(move)
        impacts = self.impact(fighter, move).totals()
        return harm.impact_outlooks(fight, target, impacts, HOLD_KINDS) if target else ()

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        if target := fight.target(move):
            impact = situation.roll_impact(fighter, self.impact(fighter, move), move, referee)
            harm.take_blow(fight, target, impact, HOLD_KINDS, referee)

    def impact(self, fighter: Fighter, move: Move) -> Check:
        check = Check("IMPACT of the hold", _HOLD_IMPACT, (situation.talent(fighter, "STR"),))
        return situation.boosted(fighter, check, move, IMPACT_DICE)

    def _held(self, fight: Fight, fighter: Fighter) -> list[Fighter]:
        return [
            other
            for other in fight.fighters
            if other.present and situation.made_by(other, "Held", fighter)
        ]


def _bonds(fighter: Fighter) -> dict[str, Condition]:
    """Each hold on the fighter, and then each thing that entangles them."""
    return {
        f"{name}/{condition.source}": condition
        for name in ("Held", "Entangled")
        for condition in fighter.conditions
        if condition.name == name
    }


class GetFree(Action):
    key = "get_free"
    label = "Get free"
    timing = Timing.DECLARED
    help = "From one hold, or from one thing that entangles"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return bool(_bonds(fighter))

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        def label(bond: Condition) -> str:
            source = fight.find(bond.source)
            return f"{bond.name} by {source.name}" if source else bond.name

        bonds = [Choice(key, label(bond)) for key, bond in _bonds(fighter).items()]
        which = [_BOND.among(bonds)] if len(bonds) > 1 else []
        return [*which, *dice_fields(fighter, move, EXPERIENCE_DICE)]

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        return (outlook_of("Gets free", self.check(fighter, move)),)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        if situation.roll(fighter, self.check(fighter, move), referee).success:
            bond = self.bond(fighter, move)
            fight.state.upshots.append(
                PendingChange(fighter.id, ends=bond.name, source=bond.source)
            )

    def bond(self, fighter: Fighter, move: Move) -> Condition:
        bonds = _bonds(fighter)
        return bonds.get(move[_BOND]) or next(iter(bonds.values()))

    def check(self, fighter: Fighter, move: Move) -> Check:
        """A condition's amount is the holder's STR and skill, or the total that entangled."""
        bond, modifiers = self.bond(fighter, move), situation.task_modifiers(fighter)
        if bond.name == "Held":
            weapons = fighter.profile.weapons.values()
            styles = (it.style.total for it in weapons if it.maneuver == "hold")
            terms = (
                situation.talent(fighter, "STR"),
                unless_zero("skill", max(styles, default=0)),
                *modifiers,
            )
            check = task_check("breaking the hold", bond.amount, *terms)
        else:
            agility = situation.talent(fighter, "AGI")
            check = task_check("getting free", bond.amount, agility, *modifiers)
        return situation.boosted(fighter, check, move)


class StandUp(Action):
    key = "stand"
    label = "Stand up"
    timing = Timing.DECLARED
    repeats = False

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fighter.has("Prone") or fighter.has("Semi-prone")

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        # Ahead of the rest, so that being thrown in this same round still counts.
        fight.state.upshots[:0] = (
            PendingChange(fighter.id, ends=name) for name in ("Prone", "Semi-prone")
        )
        referee.note("{who} stands up", who=fighter)


class PickUp(Action):
    key = "pick_up"
    label = "Pick up a weapon"
    timing = Timing.DECLARED
    repeats = False

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return bool(self._lost(fighter))

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (weapon_field(self._lost(fighter)),)

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return "" if move[WEAPON] in fighter.state.lost else "It is already in hand."

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        fighter.state.lost.remove(move[WEAPON])
        name = fighter.profile.weapons[move[WEAPON]].name
        referee.note("{who} picks up {weapon}", who=fighter, weapon=name)

    def _lost(self, fighter: Fighter) -> list[Weapon]:
        return [it for it in fighter.profile.weapons.values() if it.id in fighter.state.lost]
