"""DragonNet's plainest tactic: one attack with the first weapon, and its defense."""

from functools import lru_cache

from tabard.rules.fights import plans
from tabard.rules.fights.actions import RELOAD
from tabard.rules.fights.ground import questions
from tabard.rules.fights.ground.actions import STOP_AT
from tabard.rules.fights.ground.rules import CLOSE
from tabard.rules.fights.ground.tactics import made_to_reach
from tabard.rules.fights.state import TARGET
from tabard.rules.fights.targeting import pick_target
from tabard.rules.games.dragonnet.fights import ground, missiles, situation
from tabard.rules.games.dragonnet.fights.state import Fight, Fighter
from tabard.rules.games.dragonnet.play.parameters import WEAPON
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee


def moves(fight: Fight, fighter: Fighter, referee: Referee) -> list[Move]:
    target = pick_target(fight, fighter, referee)
    return [_against(fight, fighter, target)] if target else []


@lru_cache(maxsize=4096)
def _attack(target: int, weapon: str) -> Move:
    return Move("attack", {TARGET.key: target, WEAPON.key: weapon})


def _against(fight: Fight, fighter: Fighter, target: Fighter) -> Move:
    weapon = situation.first_in_hand(fighter)
    if weapon is None:
        return Move("dodge", {TARGET.key: target.id})
    if weapon.maneuver == "hold" and situation.made_by(target, "Held", fighter):
        return Move("squeeze", {TARGET.key: target.id})
    attack = _attack(target.id, weapon.id)
    apart = fight.distance(fighter, target, 0)
    if not weapon.missile and apart <= ground.CLOSE_RANGE:
        return attack
    if weapon.missile and not questions.engaged_with(fight, fighter):
        if missiles.why_not_ready(fight, fighter, weapon):
            return RELOAD
        nearer = Move(CLOSE, {TARGET.key: target.id, STOP_AT.key: weapon.missile.effective})
        if apart > weapon.missile.effective and not plans.refusal(fight, fighter, nearer):
            return nearer
    return made_to_reach(fight, fighter, attack) or Move("dodge", {TARGET.key: target.id})
