"""The Attack action."""

from collections.abc import Sequence

from tabard.rules.documents.fields import Choice, Field, integer, one_of
from tabard.rules.fights.actions import target_field
from tabard.rules.fights.ground.rules import Reach
from tabard.rules.fights.powers.triggers import after_attack
from tabard.rules.games.edd2.dice import SUCCESS, attack_roll, pool
from tabard.rules.games.edd2.documents.conditions import HITS_ON_SIX
from tabard.rules.games.edd2.fights import attack, ground, turn_budget
from tabard.rules.games.edd2.fights.actions.turn import TurnAction
from tabard.rules.games.edd2.fights.state import Fight, Fighter
from tabard.rules.games.edd2.play.checks import AIMED, WEAPON
from tabard.rules.games.edd2.play.profile import Strike
from tabard.rules.games.edd2.values.attributes import BASE_ARMOR, UNSEEN_ARMOR
from tabard.rules.play.checks import Check, Outlook
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.text import with_commas

TIMES = integer("times", "Attacks", 1, 1, hint="The odds are those of one")
SMALL = integer("small", "Small target", 0, 0, 4, "Added to the number to roll")
_ARMORS = range(BASE_ARMOR, UNSEEN_ARMOR + 1)
ARMOR = one_of(
    "armor", "Their armor", (Choice(0, "Not known"), *(Choice(n, str(n)) for n in _ARMORS))
)


class Attack(TurnAction):
    key = "attack"
    label = "Attack"
    hostile = True
    outside_fights = True
    verb = "Roll"

    def is_open(self, fight: Fight, fighter: Fighter) -> bool:
        if fight.at_rest:
            return fight.setup.on_sheet and bool(fighter.profile.strikes)
        return any(attack.can_strike(fighter, each) for each in fighter.profile.strikes.values())

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        if fight.setup.on_sheet:
            return _sheet_fields(fighter, move)
        usable = [
            each for each in fighter.profile.strikes.values() if attack.can_strike(fighter, each)
        ]
        among = (Choice(each.id, each.hit.name) for each in usable)
        # A turn's next attack usually goes on as the last one did.
        last = next((it for it in fighter.plan[::-1] if it.action == self.key), Move(self.key))
        fields: list[Field] = [
            target_field(fight, fighter),
            WEAPON.among(among, last[WEAPON]),
        ]
        if (foe := fight.target(last)) and foe.able:
            fields[0] = fields[0].starting_at(foe.id)
        strike = next((each for each in usable if each.id == move[WEAPON]), None)
        if strike is None:
            return fields
        left, target = turn_budget.uses_left(fighter, strike), fight.target(move)
        if fighter.state.massed:
            usual = min(left, attack.room_at(fight, target) * strike.times) if target else left
            fields.append(TIMES.between(1, left).starting_at(usual))
        elif left > 1:
            fields.append(AIMED.between(1, left))
        if strike.ignores_armor:
            fields.append(SMALL)
        return fields

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        strike, target = fighter.profile.strikes.get(move[WEAPON]), fight.target(move)
        if fight.setup.on_sheet and not fighter.can_act:
            return f"{fighter.name} cannot act."
        if target is None and not fight.setup.on_sheet:
            return "There is no target."
        if strike is None or attack.is_prevented(fighter, strike):
            return "That attack cannot be made now."
        if move[AIMED] > turn_budget.uses_left(fighter, strike):
            return "Not that many attacks are left."
        return attack.target_refusal(target, strike) if target else ""

    def reach(self, fight: Fight, fighter: Fighter, move: Move) -> Reach | None:
        """A Fast Battle takes no account of where anyone stands."""
        strike = fighter.profile.strikes.get(move[WEAPON])
        return ground.reach_of(strike) if strike and not fight.state.fast else None

    def other_ways(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Move]:
        strikes = [each for each in fighter.profile.strikes.values() if each.form != "gaze"]
        strikes.sort(key=lambda each: -each.hit.damage)
        ways = (move.having(WEAPON, each.id) for each in strikes)
        return [way for way in ways if not self.refusal(fight, fighter, way)]

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        strike, target = fighter.profile.strikes[move[WEAPON]], fight.target(move)
        if target is None:
            return _sheet_outlooks(fight, fighter, strike, move)
        return attack.outlooks(fight, fighter, target, strike, move[AIMED], move[SMALL])

    def act(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        strike, target = fighter.profile.strikes[move[WEAPON]], fight.target(move)
        if target is None:
            _roll_on_the_sheet(fight, fighter, strike, move, referee)
            return
        aimed, small, status_before = move[AIMED], move[SMALL], target.status
        if any(fighter.profile.shield_armor) and strike.form != "gaze":
            fighter.state.weapon = strike.id
        times = 1
        if fighter.state.massed:
            times = min(move[TIMES], turn_budget.uses_left(fighter, strike))
        for _ in range(times):
            turn_budget.use(fighter, strike, aimed)
            attack.attack(fight, fighter, target, strike, referee, aimed, small)
            if target.status is not status_before:
                break


def _sheet_fields(fighter: Fighter, move: Move) -> list[Field]:
    strikes = fighter.profile.strikes
    fields: list[Field] = [WEAPON.among(Choice(it.id, it.hit.name) for it in strikes.values())]
    if (strike := strikes.get(move[WEAPON])) and strike.form != "gaze":
        fields.append(ARMOR)
        if strike.times > 1:
            fields.append(AIMED.between(1, strike.times))
    return fields


def _sheet_check(fighter: Fighter, strike: Strike, move: Move, armor: int) -> Check:
    """The roll against a foe who is on no sheet. With no `armor`, it is a plain roll."""
    name, dice = strike.hit.name, strike.dice * move[AIMED]
    if strike.form == "gaze":
        return attack_roll(name, 1, SUCCESS)
    if HITS_ON_SIX in fighter.tags:
        return attack_roll(name, dice, UNSEEN_ARMOR, "blinded or scared")
    return attack_roll(name, dice, armor) if armor else Check(name, pool(dice))


def _harm_text(fight: Fight, fighter: Fighter, strike: Strike) -> str:
    hit = attack.hit_on(fight, fighter, None, strike)
    damage = with_commas(
        f"{hit.damage} damage",
        *hit.types,
        "wounding" if hit.wounds else "",
        "ignores armor" if strike.ignores_armor else "",
    )
    return "; ".join([damage, *(each.sentence for each in hit.riders)])


def _sheet_outlooks(fight: Fight, fighter: Fighter, strike: Strike, move: Move) -> list[Outlook]:
    check = _sheet_check(fighter, strike, move, move[ARMOR])
    shown = [Outlook.of("To hit", check)]
    if check.target is None:
        shown = [Outlook.of(f"Armor {n}", _sheet_check(fighter, strike, move, n)) for n in _ARMORS]
    damage = attack.hit_on(fight, fighter, None, strike).damage
    return [*shown, Outlook("Damage", str(damage), _harm_text(fight, fighter, strike))]


def _roll_on_the_sheet(
    fight: Fight, fighter: Fighter, strike: Strike, move: Move, referee: Referee
) -> None:
    check, harm = (
        _sheet_check(fighter, strike, move, move[ARMOR]),
        _harm_text(fight, fighter, strike),
    )
    roll = referee.check(fighter, check)
    after_attack(fight, fighter, referee)
    if check.target is None and roll.total >= BASE_ARMOR:
        template = "It hits armor {armor} or less: {harm}"
        referee.note(template, Tone.SUCCESS, armor=roll.total, harm=harm)
    elif check.target is None:
        referee.note("It misses any armor", Tone.FAILURE)
    elif roll.success:
        referee.note("To pass on: {harm}", Tone.PROMPT, harm=harm)
