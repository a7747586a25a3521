"""What an Earthdawn fighter could do with a round, and what each thing is expected to do."""

from collections.abc import Iterator
from typing import Any

from tabard.rules.documents.fields import Field
from tabard.rules.fights.actions import WEAPON
from tabard.rules.fights.autoplay.results import RAREST, Lingering, Result, Swing, result_of_blows
from tabard.rules.fights.autoplay.rules import Candidate, PowerMove, Tactics, Way, power_move
from tabard.rules.fights.ground.questions import engaged_with
from tabard.rules.fights.ground.tactics import brought_in_reach
from tabard.rules.fights.powers.actions import POWER
from tabard.rules.fights.powers.triggers import riders
from tabard.rules.fights.state import TARGET
from tabard.rules.fights.targeting import pick_target
from tabard.rules.games.earthdawn.dice import passing_totals
from tabard.rules.games.earthdawn.documents.powers import Spell
from tabard.rules.games.earthdawn.documents.vocabulary import KNOCKED_DOWN, SURPRISED
from tabard.rules.games.earthdawn.fights import (
    attack_plan,
    dodging,
    health,
    situation,
    spells,
    strikes,
)
from tabard.rules.games.earthdawn.fights.actions.powers import takes_action
from tabard.rules.games.earthdawn.fights.attack_odds import chance_to_double
from tabard.rules.games.earthdawn.fights.attack_plan import Approach, Blow
from tabard.rules.games.earthdawn.fights.parameters import (
    AGGRESSIVE_ATTACK,
    DAMAGE_KARMA,
    DAMAGE_TALENT,
    EXTRA,
    FEET,
    TALENT,
)
from tabard.rules.games.earthdawn.fights.state import (
    AIR_DANCE,
    DEFENSIVE,
    GROUND,
    Fight,
    Fighter,
    FighterState,
    FightState,
    being,
)
from tabard.rules.games.earthdawn.play import rest
from tabard.rules.games.earthdawn.play.health import KARMA
from tabard.rules.games.earthdawn.play.profile import Ability, Profile
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee

_STAND_UP, _DEFENSIVE = Move("stand_up"), Move(DEFENSIVE)
# Roughly, since it hangs on Initiative or on the blow before.
_CHANCE_TO_EARN = {"swift kick": 0.5, "momentum attack": 0.1}
# Talents that come into play by themselves, or with every spell.
_UNCHOSEN = {"wound balance"}
_OF_A_SPELL = ("spell", "thread weaving", "willforce")


class EarthdawnTactics(Tactics[Profile, FighterState, FightState]):
    def forced(self, fight: Fight, fighter: Fighter) -> list[Move] | None:
        return [] if fighter.plan or not situation.can_act(fighter) else None

    def plain(self, fight: Fight, fighter: Fighter, referee: Referee) -> list[Move]:
        if fighter.has(KNOCKED_DOWN):
            return [_STAND_UP]
        target = pick_target(fight, fighter, referee)
        if target is None:
            return []
        attack = Move("attack", {TARGET.key: target.id})
        if fight.distances and fighter.profile.routine[0].is_ranged:
            return brought_in_reach(fight, fighter, [attack])
        return [attack]

    def ways(self, fight: Fight, fighter: Fighter, foe: Fighter) -> Iterator[Way]:
        usual = _way(fight, fighter, foe, [Move("attack", {TARGET.key: foe.id})])
        yield usual
        # Nobody takes up a missile whose range is not known, lest it carry any distance.
        ways, routine = [usual], situation.routine_of(fighter)
        for weapon in fighter.profile.weapons.values():
            if (weapon,) != routine and (weapon.is_close or weapon.ranges):
                ways.append(_way(fight, fighter, foe, [usual.moves[0].having(WEAPON, weapon.id)]))
        for is_close in (True, False):
            alike = (it for it in ways if _is_close(fighter, it.moves[0]) == is_close)
            if bare := max(alike, key=_net_damage, default=None):
                yield from (it for it in _variations(fight, fighter, foe, bare) if it is not usual)

    def for_now(self, fight: Fight, fighter: Fighter, moves: list[Move]) -> list[Move]:
        attack = moves[0]
        has_options = len(moves) > 1 or attack[AGGRESSIVE_ATTACK]
        if has_options and not situation.declaring(fight):
            return []
        if moves[-1].action == GROUND and fight.on_ground and not engaged_with(fight, fighter):
            return []
        refused = any(
            fight.combat.action[it.action].refusal(fight, fighter, it) for it in moves[1:]
        )
        return [] if refused or (attack[KARMA] and being(fighter).karma_left <= 0) else moves

    def candidates(self, fight: Fight, fighter: Fighter) -> Iterator[Candidate]:
        by_use = fighter.profile.by_use
        if (down := fighter.condition(KNOCKED_DOWN)) and down.entry:
            yield Candidate([_STAND_UP], [(fighter, Result(lifts=[Lingering(down.entry)]))])
        if "fireblood" in by_use and fight.combat.health(fighter).share_left <= 0.5:
            move = Move("fireblood", {KARMA.key: True})
            recovery = health.recovery_of(fight, fighter)
            healing = recovery.mean_healing(move.having(rest.HOW, rest.FIREBLOOD))
            yield Candidate([move], [(fighter, Result(healing=healing))], limited=True)
        if talent := by_use.get("surprise strike"):
            for foe in fight.foes(fighter):
                if foe.has(SURPRISED) and situation.is_blindsided(fight, foe):
                    move = Move("attack", {TARGET.key: foe.id, TALENT.key: talent.id})
                    way = _way(fight, fighter, foe, [move])
                    yield Candidate([move], [(foe, way.on_foe), (fighter, way.on_self or Result())])

    def powers(self, fight: Fight, fighter: Fighter) -> Iterator[PowerMove]:
        known = fighter.profile.spells
        for ready in fighter.capabilities.powers.values():
            if ready.power.trigger != "action" or ready.limit == 0:
                continue
            if not isinstance(ready.power, Spell):
                is_free = not takes_action(ready)
                power = power_move("free_power" if is_free else "power", ready, free=is_free)
            elif ready.id in known and spells.is_safe(fighter, known[ready.id].spell):
                power = power_move("cast", ready)
            else:
                continue
            spares_karma = fight.setup.sides[fighter.side].manner == "sparing"
            yield power if spares_karma else power._replace(move=power.move.having(KARMA, True))

    def abilities(self, fight: Fight, fighter: Fighter) -> list[str]:
        profile = fighter.profile
        unchosen = _UNCHOSEN | (set(dodging.DODGES) if fight.uses_options(fighter) else set())
        talents = (it for it in profile.abilities.values() if it.is_talent and not it.has_powers)
        return [
            *(each.name for each in talents if each.use not in unchosen),
            *(each.name for each in profile.weapons.values() if each.kind != "unarmed"),
            *(["Karma"] if being(fighter).karma_left > 0 else []),
        ]

    def used_in(self, fight: Fight, fighter: Fighter, move: Move) -> Iterator[str]:
        profile = fighter.profile
        if move[KARMA]:
            yield "Karma"
        if move.action in situation.ATTACKS:
            for weapon in situation.blows_of(fighter, move):
                yield weapon.name
                yield strikes.test_for(fighter, None, weapon, move).name
            added = (profile.abilities.get(move[it]) for it in (DAMAGE_TALENT, EXTRA))
            yield from (talent.name for talent in added if talent)
        uses = _OF_A_SPELL if move[POWER] in profile.spells else (move.action.replace("_", " "),)
        yield from (each.name for each in profile.abilities.values() if each.use in uses)


def _is_close(fighter: Fighter, attack: Move) -> bool:
    return situation.blows_of(fighter, attack)[0].is_close


def _net_damage(way: Way) -> float:
    return way.on_foe.mean_damage - (way.on_self.mean_damage if way.on_self else 0)


def _variations(fight: Fight, fighter: Fighter, foe: Fighter, bare: Way) -> Iterator[Way]:
    """The attack with the talents that suit it, with Karma and without, under each option."""
    weapon = situation.blows_of(fighter, bare.moves[0])[0]
    thrifty = _with_talents(fight, fighter, foe, bare, karma=False)
    yield from (bare,) if thrifty is bare else (bare, thrifty)
    bases = [thrifty]
    if being(fighter).karma_left > 0:
        spending = _with_talents(fight, fighter, foe, thrifty, karma=True)
        if spending is not thrifty:
            yield spending
            bases.append(spending)
    if not weapon.is_close:
        return
    feet = 0 if fighter.has(KNOCKED_DOWN) else situation.most_feet(fighter, weapon)
    gives_ground = Move(GROUND, {FEET.key: feet, TARGET.key: foe.id})
    for attack, *others in (way.moves for way in bases):
        yield _way(fight, fighter, foe, [attack.having(AGGRESSIVE_ATTACK, True), *others])
        yield _way(fight, fighter, foe, [attack, *others, gives_ground if feet else _DEFENSIVE])


def _with_talents(fight: Fight, fighter: Fighter, foe: Fighter, way: Way, *, karma: bool) -> Way:
    """Each addition is tried in its turn, and kept if it does more damage than it costs Strain."""
    weapon = situation.blows_of(fighter, way.moves[0])[0]
    tests = (it for it in strikes.tests(fighter, foe, weapon) if it.use != "surprise strike")
    changes: list[tuple[Field[Any], Any]] = [
        *((TALENT, talent.id) for talent in tests),
        *((DAMAGE_TALENT, talent.id) for talent in strikes.damage_talents(fighter, weapon)),
        *((EXTRA, extra.ability.id) for extra in strikes.extra_blows(fighter, weapon)),
        *([(KARMA, True), (DAMAGE_KARMA, True)] if karma else []),
    ]

    def better(moves: list[Move]) -> Way:
        tried = _way(fight, fighter, foe, moves)
        is_better = _net_damage(tried) > _net_damage(way) and (karma or not tried.limited)
        return tried if is_better else way

    for change in changes:
        way = better([way.moves[0].having(*change), *way.moves[1:]])
    if "air dance" in fighter.profile.by_use and len(way.moves) == 1:
        way = better([*way.moves, Move(AIR_DANCE)])
    return way


def _way(fight: Fight, fighter: Fighter, foe: Fighter, moves: list[Move]) -> Way:
    # The options of a round are read from the plan.
    before, fighter.plan = fighter.plan, moves
    attack = moves[0]
    weapons = [(weapon, 1.0) for weapon in strikes.blows(fighter, attack)]
    if extra := strikes.extra_blow(fighter, weapons[0][0], attack):
        weapons.append((extra, _CHANCE_TO_EARN.get(extra.ability.use, 1)))
    paid: list[tuple[Ability | None, float]] = []
    if fighter.planned(AIR_DANCE):
        weapons.append((weapons[0][0], chance_to_double(fight, fighter, foe)))
        paid.append((fighter.profile.by_use["air dance"], 1))
    blows = [
        (attack_plan.aim(fight, fighter, foe, weapon, attack, Approach.PLAIN), chance)
        for weapon, chance in weapons
    ]
    fighter.plan = before
    paid += ((talent, p) for blow, p in blows for talent in (blow.ability, blow.damage_talent))
    options = {move.action for move in moves[1:]} - {AIR_DANCE}
    strain = round(sum(talent.strain * chance for talent, chance in paid if talent))
    strain += attack[AGGRESSIVE_ATTACK] + (GROUND in options)
    needs_karma = any(talent.needs_karma for talent, _ in paid if talent)
    return Way(
        moves,
        result_of_blows(fight, fighter, foe, [_swing(*each) for each in blows]),
        Result({strain: 1.0}) if strain else None,
        guards=attack[AGGRESSIVE_ATTACK] or bool(options),
        limited=needs_karma or attack[KARMA] or attack[DAMAGE_KARMA],
    )


def _swing(blow: Blow, chance: float) -> Swing:
    """It is struck with `chance`. All totals that defeat armor are alike, as are the rest."""
    totals, needed = list(passing_totals(blow.attack)), blow.defeats_armor_at
    defeats = sum(p for total, p in totals if total >= needed)
    classes = ((needed, defeats), (needed - 1, sum(p for _, p in totals) - defeats))
    damages = [(rolled, p) for rolled, p in blow.damage.totals() if p > RAREST]
    hits = [(blow.past_armor(total, n), chance * p * q) for total, p in classes for n, q in damages]
    return Swing(hits, riders(blow.attacker, blow.weapon.name))
