"""What a Dolmenwood fighter could do with a round, and what each thing is expected to do."""

from collections.abc import Iterator

from tabard.rules.fights import plans
from tabard.rules.fights.actions import RELOAD
from tabard.rules.fights.autoplay.results import (
    Lingering,
    Result,
    Swing,
    result_of_blows,
    result_of_power,
)
from tabard.rules.fights.autoplay.rules import Candidate, PowerMove, Tactics, Way, power_move
from tabard.rules.fights.ground import questions
from tabard.rules.fights.ground.rules import FLEE
from tabard.rules.fights.powers.rules import Use
from tabard.rules.fights.state import TARGETS, Phase
from tabard.rules.games.dolmenwood.documents import conditions
from tabard.rules.games.dolmenwood.documents.spells import is_declared
from tabard.rules.games.dolmenwood.documents.vocabulary import CANNOT_ATTACK
from tabard.rules.games.dolmenwood.fights import attack, attack_odds, plain
from tabard.rules.games.dolmenwood.fights.actions import stances, turn_undead
from tabard.rules.games.dolmenwood.fights.actions.attack import (
    attack_with,
    in_the_way,
    must_reload,
    routines_of,
)
from tabard.rules.games.dolmenwood.fights.actions.magic import is_trait, usable_in_a_fight
from tabard.rules.games.dolmenwood.fights.state import (
    Fight,
    Fighter,
    FighterState,
    FightState,
    can_act,
    shape_of,
    takes_the_action,
)
from tabard.rules.games.dolmenwood.play.parameters import SHAPE, WEAPON
from tabard.rules.games.dolmenwood.play.profile import Profile
from tabard.rules.games.dolmenwood.play.weapons import Routine
from tabard.rules.play.moves import Move

_TAKEN_UP = (conditions.RAGING, conditions.FEINTING, conditions.GUARDING)
_NO_TIME = 0.01
_OPTIONS = {"charge": "Charge", "parry": "Parry", "push": "Push"}
_TURNING = "Turn undead"


class DolmenwoodTactics(Tactics[Profile, FighterState, FightState]):
    plain = staticmethod(plain.moves)

    def forced(self, fight: Fight, fighter: Fighter) -> list[Move] | None:
        if takes_the_action(fight, fighter.plan) or not can_act(fight, fighter):
            return []
        if fighter.state.routed:
            return [] if plans.refusal(fight, fighter, Move(FLEE)) else [Move(FLEE)]
        if CANNOT_ATTACK in fighter.tags:
            return []
        if fight.on_ground and fight.phase is Phase.DECLARING:
            has_a_choice = fight.combat.must_declare(fight, fighter) or fight.ruleset.on("charge")
            return None if has_a_choice and fight.uses_options(fighter) else []
        return None

    def is_leaving(self, fighter: Fighter) -> bool:
        return fighter.state.routed or fighter.state.leaving

    def ways(self, fight: Fight, fighter: Fighter, foe: Fighter) -> Iterator[Way]:
        if CANNOT_ATTACK in fighter.tags:
            return
        routines = [each for each in routines_of(fighter) if not each.first.back_stab]
        in_melee = {item for each in routines if not each.is_missile for item in each.items}
        for routine in routines:
            qualities = routine.first.qualities
            # Nobody throws away a weapon that they may need in hand.
            if routine.is_missile and routine.first.item in in_melee:
                continue
            move = attack_with(routine, foe)
            yield Way(
                [move],
                _result(fight, fighter, foe, routine, move),
                limited="splash" in qualities,
                rounds=2 if "reload" in qualities else 1,
            )
            if fight.ruleset.on("charge") and not routine.is_missile:
                charge = Move("charge", move.args)
                yield Way([charge], _result(fight, fighter, foe, routine, charge), guards=True)

    def for_now(self, fight: Fight, fighter: Fighter, moves: list[Move]) -> list[Move]:
        routine = fighter.profile.routines[moves[0][WEAPON]]
        if moves[0].action == "charge":
            return moves if fight.on_ground or fight.round == 1 else []
        if not routine.is_missile:
            return moves
        if must_reload(fight, fighter, routine) and not questions.engaged_with(fight, fighter):
            return [RELOAD]
        return [] if in_the_way(fight, fighter, routine) else moves

    def candidates(self, fight: Fight, fighter: Fighter) -> Iterator[Candidate]:
        rules = fighter.profile.rules
        if "turn undead" in rules and turn_undead.may_turn(fight, fighter):
            near = turn_undead.in_range(fight, fighter)
            move = Move("turn_undead", {TARGETS.key: [foe.id for foe in near]})
            chances = turn_undead.chances_to_be_rid_of(fighter, near)
            yield Candidate([move], [(foe, Result(ends=chance)) for foe, chance in chances])
        if "wilder" in rules and not (shape_of(fighter) or stances.why_not_wilder(fighter)):
            ready = stances.wilder_power(fighter)
            assert ready is not None
            result = result_of_power(Use(fight, fighter, ready), fighter)
            # It takes no action, but the attack must be chosen in the new shape.
            move = Move("shape").having(SHAPE, conditions.WILDER)
            yield Candidate([move], [(fighter, result)], limited=True, rounds=_NO_TIME)
        if fighter.capabilities.occasional and not fighter.plan:
            yield from _changes_of_stance(fight, fighter)

    def powers(self, fight: Fight, fighter: Fighter) -> Iterator[PowerMove]:
        in_time = fight.phase is not Phase.ACTING
        for ready in fighter.capabilities.powers.values():
            is_spell = is_declared(ready.power)
            if ready.effects and (in_time or not is_spell) and usable_in_a_fight(ready):
                yield power_move("cast" if is_spell else "power", ready)

    def abilities(self, fight: Fight, fighter: Fighter) -> list[str]:
        profile = fighter.profile
        blows = (blow for routine in profile.routines.values() for blow in routine.blows)
        powers = fighter.capabilities.powers.values()
        return [
            *(routine.name for routine in profile.routines.values() if not routine.shape),
            *(blow.effect for blow in blows if blow.effect and not blow.riders),
            *(ready.name for ready in powers if is_trait(ready, "enchantment")),
            *(it for it in stances.stances_of(fighter) if it != conditions.MOUNTED),
            *([conditions.CHESTER] if "chester" in profile.rules else []),
            *([_TURNING] if "turn undead" in profile.rules else []),
            *(name for option, name in _OPTIONS.items() if fight.ruleset.on(option)),
        ]

    def used_in(self, fight: Fight, fighter: Fighter, move: Move) -> Iterator[str]:
        if routine := fighter.profile.routines.get(move[WEAPON]):
            yield routine.name
        if move.action == "stance":
            yield from (it for it in _TAKEN_UP if move[stances.stance_field(it)])
        yield {**_OPTIONS, "turn_undead": _TURNING}.get(move.action, move[SHAPE])


def _result(fight: Fight, fighter: Fighter, foe: Fighter, routine: Routine, move: Move) -> Result:
    swings = []
    for weapon in routine.blows:
        blow = attack.blow_of(fight, fighter, foe, weapon, move)
        times, chance = 2 if "splash" in weapon.qualities else 1, blow.chance()
        hits = [(times * dealt, chance * p) for dealt, p in attack_odds.wounds(blow)]
        swings.append(Swing(hits, () if attack.is_immune(foe, weapon) else weapon.riders))
    return result_of_blows(fight, fighter, foe, swings)


def _changes_of_stance(fight: Fight, fighter: Fighter) -> Iterator[Candidate]:
    known = stances.stances_of(fighter)
    for stance in _TAKEN_UP:
        if stance not in known or not (entry := fight.setup.find_condition(stance)):
            continue
        change, is_on = [Lingering(entry, rounds=1)], fighter.has(stance)
        move = Move("stance").having(stances.stance_field(stance), not is_on)
        if stance != conditions.RAGING and not is_on:
            other = conditions.GUARDING if stance == conditions.FEINTING else conditions.FEINTING
            move = move.having(stances.stance_field(other), False)
        result = Result(lifts=change) if is_on else Result(conditions=change)
        yield Candidate([move], [(fighter, result)], free=True)
