"""What a fighter can do with a turn."""

from collections.abc import Sequence

from tabard.rules.dice.notation import parse_dice
from tabard.rules.documents.fields import Field
from tabard.rules.encounters.document import NO_COVER
from tabard.rules.fights.actions import Timing, target_field
from tabard.rules.fights.ground import questions
from tabard.rules.fights.ground.rules import BLOW, Band, Reach
from tabard.rules.fights.powers.effects import harm
from tabard.rules.fights.powers.triggers import after_attack, after_hit
from tabard.rules.play.checks import Check, Outlook
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.values.terms import Term
from tests.scuffle.fights.state import Action, Fight, Fighter

_D6 = parse_dice("d6")


def to_hit(fighter: Fighter, target: Fighter, *more: Term) -> Check:
    terms = (Term("Attack", fighter.profile.attack), *more)
    return Check(f"attack on {target.name}", _D6, terms, target=5, verdicts=("hit", "miss"))


def strike(
    fight: Fight, fighter: Fighter, target: Fighter, attack: str, damage: int, referee: Referee
) -> None:
    harm(fight, fighter, target, damage, frozenset(), referee)
    after_hit(fight, fighter, target, attack, referee)


def swing(fight: Fight, fighter: Fighter, target: Fighter, referee: Referee) -> None:
    is_hit = referee.check(fighter, to_hit(fighter, target)).success
    after_attack(fight, fighter, referee)
    if is_hit:
        strike(fight, fighter, target, "Attack", fighter.profile.dents, referee)


class Attack(Action):
    key = "attack"
    label = "Attack"
    timing = Timing.ON_TURN
    hostile = True

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return [target_field(fight, fighter)]

    def reach(self, fight: Fight, fighter: Fighter, move: Move) -> Reach:
        return BLOW

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        target = fight.target(move)
        return [Outlook.of("To hit", to_hit(fighter, target))] if target else []

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        if target := fight.target(move):
            swing(fight, fighter, target, referee)


class Shoot(Attack):
    """Does 1 damage. It is at -1 beyond half its range, into melee, and against any cover."""

    key = "shoot"
    label = "Shoot"

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        return fighter.profile.range > 0

    def reach(self, fight: Fight, fighter: Fighter, move: Move) -> Reach:
        most = fighter.profile.range
        return Reach.shot(Band("Near", most / 2), Band("Far", most))

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        target = fight.target(move)
        return [Outlook.of("To hit", self._check(fight, fighter, target, move))] if target else []

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        target = fight.target(move)
        if target and referee.check(fighter, self._check(fight, fighter, target, move)).success:
            fight.combat.hurt(fight, target, 1, referee)

    def _check(self, fight: Fight, fighter: Fighter, target: Fighter, move: Move) -> Check:
        distance = questions.distance(fight, fighter, target, move) or 0
        troubles = {
            "Far": self.reach(fight, fighter, move).band_at(distance).label == "Far",
            "Into melee": bool(questions.in_the_way_of_a_shot(fight, fighter, target)),
            "Cover": target.cover != NO_COVER,
        }
        return to_hit(fighter, target, *(Term(why, -1) for why in troubles if troubles[why]))
