"""Using a power: one test for all its targets, and then its effects."""

from collections.abc import Sequence
from itertools import takewhile

from tabard.rules.fights.powers import actions
from tabard.rules.fights.powers.effects import resolve
from tabard.rules.fights.powers.rules import Use
from tabard.rules.games.earthdawn.documents.powers import Spell, StepPower
from tabard.rules.games.earthdawn.fights import health
from tabard.rules.games.earthdawn.fights.actions.basic import MainAction
from tabard.rules.games.earthdawn.fights.powers import ROLLED, power_test, roll_test
from tabard.rules.games.earthdawn.fights.state import Fight, Fighter, FighterState, FightState
from tabard.rules.games.earthdawn.play.profile import Profile
from tabard.rules.play.checks import Outlook
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.values.capabilities import ReadyPower


def takes_action(ready: ReadyPower) -> bool:
    return not isinstance(ready.power, StepPower) or ready.power.takes_action


class UsePower(MainAction, actions.UsePower[Profile, FighterState, FightState]):
    def known(self, fight: Fight, fighter: Fighter) -> list[ReadyPower]:
        """In a round, those that take no action have an action of their own."""
        powers = [it for it in super().known(fight, fighter) if not isinstance(it.power, Spell)]
        return [it for it in powers if fight.at_rest or takes_action(it) == bool(self.exclusive)]

    def offered(self, fight: Fight, fighter: Fighter) -> bool:
        able = fight.setup.on_sheet or super().offered(fight, fighter)
        return able and bool(self.known(fight, fighter))

    def outlook(self, fight: Fight, fighter: Fighter, move: Move) -> Sequence[Outlook]:
        shown, use = super().outlook(fight, fighter, move), self.use_of(fight, fighter, move)
        if use is None or self.aimed_at(use):
            return shown
        test = power_test(use, [])
        return [*test.outlook(), *shown] if test else shown

    def pay_and_play(self, use: Use, referee: Referee) -> None:
        if test := power_test(use, self.aimed_at(use)):
            health.break_concentration(use.fight, use.user, referee)
            total = roll_test(use.fight, use.user, test, referee)
            use = use._replace(move=use.move.having(ROLLED, total or 0))
        use.fight.combat.powers.pay(use, referee)
        if test is None or use.move[ROLLED]:
            self.take_effect(use, referee)

    def take_effect(self, use: Use, referee: Referee) -> None:
        resolve(use, self.aimed_at(use), referee)


class UseFreePower(UsePower):
    key = "free_power"
    label = "Use a talent beside the action"
    help = "One that takes no action. It is used before the action, and once a round"
    exclusive = ""
    goes_first = True
    outside_fights = False

    def known(self, fight: Fight, fighter: Fighter) -> list[ReadyPower]:
        return [each for each in super().known(fight, fighter) if not takes_action(each)]

    def obstacle(self, fight: Fight, fighter: Fighter, move: Move) -> str:
        earlier = takewhile(lambda each: each is not move, fighter.plan)
        repeats = any(
            it.action == self.key and it[actions.POWER] == move[actions.POWER] for it in earlier
        )
        return "A talent is used once a round." if repeats else ""
