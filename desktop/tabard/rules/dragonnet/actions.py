"""What a DragonNet fighter can declare (section 7.4.1)."""

from collections.abc import Sequence

from tabard.rules.checks import Outlook, term_text, total_of
from tabard.rules.dragonnet import attacks
from tabard.rules.dragonnet.fighters import Action, Fight, Fighter
from tabard.rules.fields import Choice, Field, integer, one_of, text
from tabard.rules.fights.actions import Timing, second_target_field, target_field
from tabard.rules.moves import Move
from tabard.rules.referee import Referee

_ATTACK_MODIFIER = integer("attack_modifier", "Attack modifier")
_DEFENSE_MODIFIER = integer("defense_modifier", "Defense modifier")


def _weapon_field(fighter: Fighter) -> Field:
    return one_of("weapon", "Weapon", (Choice(w.id, w.name) for w in fighter.profile.weapons))


def _defense_outlook(fighter: Fighter, move: Move) -> Outlook:
    terms = attacks.defense_terms(fighter, move)
    detail = " ".join(map(term_text, terms)).removeprefix("+ ")
    return Outlook("Defense", str(total_of(terms)), detail)


class Attack(Action):
    key = "attack"
    label = "Attack"
    timing = Timing.DECLARED
    help = "One attack and one defense, against one opponent"
    hostile = True
    binding = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return bool(fighter.profile.weapons)

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (
            target_field(fight, fighter),
            _weapon_field(fighter),
            _ATTACK_MODIFIER,
            _DEFENSE_MODIFIER,
        )

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        target, weapon = fight.target(move), fighter.profile.weapon(move.text("weapon"))
        if target is None or weapon is None:
            return ()
        check = attacks.attack_check(fighter, target, weapon, move)
        return (Outlook.of("To hit", check), _defense_outlook(fighter, move))

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        target, weapon = fight.target(move), fighter.profile.weapon(move.text("weapon"))
        if target and weapon:
            attacks.strike(fighter, target, weapon, move, referee)


class Defend(Action):
    key = "defend"
    label = "Defend only"
    timing = Timing.DECLARED
    help = "The style’s defense against one opponent, and no attack"
    hostile = True
    passive = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return bool(fighter.profile.weapons)

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (target_field(fight, fighter, "Against"), _weapon_field(fighter), _DEFENSE_MODIFIER)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        return (_defense_outlook(fighter, move),)

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        foe = fight.find(move.integer("target"))
        return f"Defend against {foe.name}" if foe else self.label


class Dodge(Action):
    key = "dodge"
    label = "Dodge"
    timing = Timing.DECLARED
    help = "A defense against up to two opponents"
    hostile = True
    passive = True

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        second = second_target_field(fight, fighter, "second", "And against")
        return (target_field(fight, fighter, "Against"), second, _DEFENSE_MODIFIER)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        return (_defense_outlook(fighter, move),)

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        foes = (fight.find(move.integer(key)) for key in ("target", "second"))
        return "Dodge " + " and ".join(dict.fromkeys(foe.name for foe in foes if foe))


class SomethingElse(Action):
    key = "other"
    label = "Something else"
    timing = Timing.DECLARED
    help = "Anything that takes an action"
    repeats = False

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (text("what", "What"),)

    def describe(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        return move.text("what") or self.label

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        referee.note("{who}: {what}", who=fighter, what=self.describe(fight, fighter, move))


ACTIONS = (Attack(), Defend(), Dodge(), SomethingElse())
