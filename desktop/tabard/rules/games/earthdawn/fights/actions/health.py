"""Taking a hit and recovering, on the sheet and at the table."""

from collections.abc import Sequence

from tabard.rules.documents.fields import Choice, Field, choice, choices, flag, integer
from tabard.rules.documents.tags import tag_set
from tabard.rules.fights.actions import Timing
from tabard.rules.fights.powers.effects import after_harm
from tabard.rules.fights.powers.rules import past_guards
from tabard.rules.fights.state import Status
from tabard.rules.games.earthdawn.documents.entries import Armor
from tabard.rules.games.earthdawn.documents.vocabulary import VOCABULARY
from tabard.rules.games.earthdawn.fights import health, situation
from tabard.rules.games.earthdawn.fights.state import Action, Fight, Fighter, being
from tabard.rules.games.earthdawn.play.health import Vitality
from tabard.rules.play.checks import Outlook
from tabard.rules.play.events import Tone
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee, TableReferee

_ARMORS: dict[str, Armor] = {"Physical Armor": "physical", "Mystic Armor": "mystic", "None": "none"}
_AMOUNT = integer("amount", "Damage Test total", 0, 0, 999)
_ARMOR = choice("armor", "Armor", "").among(choices(_ARMORS))
_KIND = choice("counts_as", "Counts as", "").among(
    [Choice("", "A plain blow"), *choices(VOCABULARY.harms)]
)
_STUN = flag("stun", "Stun damage")


class TakeDamage(Action):
    key = "damage"
    label = "Take damage"
    help = "Through armor, with any Wound and Knockdown Test"
    verb = "Take it"
    timing = Timing.ANY_TIME
    outside_fights = True

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        return (_AMOUNT, _ARMOR, _KIND, _STUN)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        damage, after = _past_armor(fight, fighter, move), fighter.copy()
        unshielded = fighter.profile.shield and not situation.shield_in_use(fighter)
        shown = [Outlook("After armor", str(damage), "Without the shield" if unshielded else "")]
        victim = being(after)
        wounded = victim.suffer(damage, TableReferee(0), stun=move[_STUN])
        if wounded:
            shown.append(Outlook("Wounds", f"{fighter.state.body.wounds} → {victim.body.wounds}"))
        if victim.vitality is not Vitality.CONSCIOUS:
            shown.append(Outlook("Leaves them", victim.vitality.capitalize()))
        elif wounded:
            difficulty, about = victim.knockdown_difficulty(damage), victim.knockdown_reason(damage)
            if test := health.knockdown_test(fight, after, difficulty, about):
                shown.append(Outlook.of("Stays up", test))
        return shown

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        damage = _past_armor(fight, fighter, move)
        referee.note(
            "{who} takes {damage} damage ({rolled} − armor {armor})",
            Tone.HARM,
            who=fighter,
            damage=damage,
            rolled=move[_AMOUNT],
            armor=_armor(fight, fighter, move),
        )
        health.hurt(fight, fighter, damage, referee, stun=move[_STUN])
        after_harm(fight, fighter, damage, tag_set([move[_KIND]]), referee)


def _armor(fight: Fight, fighter: Fighter, move: Move) -> int:
    kinds, shield = tag_set([move[_KIND]]), situation.shield_in_use(fighter)
    return situation.armor(fight, fighter, _ARMORS[move[_ARMOR]], shield, kinds)


def _past_armor(fight: Fight, fighter: Fighter, move: Move) -> int:
    through = max(0, move[_AMOUNT] - _armor(fight, fighter, move))
    return past_guards(fighter.tags, through, tag_set([move[_KIND]]))


class Recover(Action):
    key = "recover"
    label = "Recover"
    timing = Timing.ANY_TIME
    verb = "Recover"
    outside_fights = True

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        if fighter.status is Status.DEAD:
            return fight.setup.on_sheet
        return fighter.status is Status.DOWN or health.recovery_of(fight, fighter).at_leisure

    def fields(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Field]:
        recovery = health.recovery_of(fight, fighter)
        return (recovery.way_field(), *recovery.fields(move))

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if fighter.status is Status.DEAD:
            return "The dead do not recover."
        return health.recovery_of(fight, fighter).refusal(move)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        return health.recovery_of(fight, fighter).outlook(move)

    def perform(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        health.recover(fight, fighter, move, referee)
