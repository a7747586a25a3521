"""Casting a spell and using a power: the shared action, within edd2's turn."""

from collections.abc import Sequence

from tabard.rules.fights.ground.rules import Reach
from tabard.rules.fights.powers import actions
from tabard.rules.fights.powers.effects import resolve
from tabard.rules.fights.state import Condition
from tabard.rules.games.edd2.documents.conditions import BLINDED
from tabard.rules.games.edd2.documents.powers import Spell
from tabard.rules.games.edd2.fights import turn_budget
from tabard.rules.games.edd2.fights.actions.turn import TurnAction
from tabard.rules.games.edd2.fights.powers import hard_casting
from tabard.rules.games.edd2.fights.state import Fight, Fighter, FighterState, FightState
from tabard.rules.games.edd2.play.profile import Profile
from tabard.rules.play.checks import Outlook
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.text import plural
from tabard.rules.values.capabilities import ReadyPower

_SharedUse = actions.UsePower[Profile, FighterState, FightState]


class _InTurn(TurnAction, _SharedUse):
    def is_open(self, fight: Fight, fighter: Fighter) -> bool:
        return bool(fighter.capabilities.powers) and bool(self.known(fight, fighter))

    def reach(self, fight: Fight, fighter: Fighter, move: Move) -> Reach | None:
        return None if fight.state.fast else super().reach(fight, fighter, move)

    def act(self, fight: Fight, fighter: Fighter, move: Move, referee: Referee) -> None:
        turn_budget.spend_on(fighter, fighter.capabilities.powers[move[actions.POWER]])
        actions.UsePower.perform(self, fight, fighter, move, referee)

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if all(each.id != move[actions.POWER] for each in self.known(fight, fighter)):
            return "It cannot be used now."
        return super().refusal(fight, fighter, move)


class UsePower(_InTurn):
    help = "Takes every attack, unless it is at will or a potion"
    verb = "Use"

    def known(self, fight: Fight, fighter: Fighter) -> list[ReadyPower]:
        powers = (it for it in super().known(fight, fighter) if not isinstance(it.power, Spell))
        if fight.at_rest:
            return list(powers)
        return [each for each in powers if turn_budget.can_use_power(fighter, each)]


class Cast(_InTurn):
    key = "spell"
    label = "Cast a spell"
    help = "Takes every attack; one move or one swap of items may come first"
    verb = "Cast"

    def known(self, fight: Fight, fighter: Fighter) -> list[ReadyPower]:
        if not (fight.at_rest or turn_budget.can_cast(fighter)):
            return []
        if fighter.has(BLINDED) and not fight.at_rest:
            return []
        return [each for each in super().known(fight, fighter) if isinstance(each.power, Spell)]

    def refusal(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        if fighter.has(BLINDED):
            return "The blinded cannot cast."
        return super().refusal(fight, fighter, move)

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        use, shown = self.use_of(fight, fighter, move), list(super().outlook(fight, fighter, move))
        if use and (hard := hard_casting(use)):
            shown = [
                Outlook.of("Hard casting", hard),
                *(it for it in shown if it.label != "Goes off"),
            ]
        if minutes := fighter.profile.ritual_minutes.get(move[actions.POWER]):
            shown.append(Outlook("Ritual", plural(minutes, "minute")))
        return shown


def end_ritual(fight: Fight, caster: Fighter, chant: Condition, referee: Referee) -> None:
    move, caster.state.ritual = caster.state.ritual, None
    action = Cast()
    use = action.use_of(fight, caster, move) if move else None
    if use and caster.can_act and (chant.round <= fight.round or fight.at_rest):
        referee.note("{who} completes {spell}", who=caster, spell=use.ready.name)
        resolve(use, action.aimed_at(use), referee)
    else:
        referee.note("The ritual of {who} is broken off", who=caster)
