"""What a DragonNet fighter could do with a round, and what each thing is expected to do."""

from collections.abc import Iterator

from tabard.rules.fights.actions import RELOAD
from tabard.rules.fights.autoplay.results import Lingering, Result, Swing, result_of_blows
from tabard.rules.fights.autoplay.rules import Candidate, PowerMove, Tactics, Way, power_move
from tabard.rules.fights.ground import questions
from tabard.rules.fights.powers import triggers
from tabard.rules.fights.powers.rules import is_immune
from tabard.rules.fights.state import TARGET
from tabard.rules.games.dragonnet.dice import chance_of
from tabard.rules.games.dragonnet.fights import attack_odds, harm, missiles, plain, situation
from tabard.rules.games.dragonnet.fights.actions.magic import Cast, UsePower
from tabard.rules.games.dragonnet.fights.actions.maneuvers import HOLD_KINDS, GetFree, Squeeze
from tabard.rules.games.dragonnet.fights.attack import BINDINGS, Blow
from tabard.rules.games.dragonnet.fights.parameters import AIM, ALL_OUT
from tabard.rules.games.dragonnet.fights.state import Fight, Fighter, FighterState, FightState
from tabard.rules.games.dragonnet.play.parameters import WEAPON
from tabard.rules.games.dragonnet.play.profile import Profile, Weapon
from tabard.rules.play.moves import Move

_CAST, _USE_POWER, _GET_FREE, _SQUEEZE = Cast(), UsePower(), GetFree(), Squeeze()
_ALL_OUT_STEPS = (4, -2)
_ROUNDS_TO_RECOVER = 2
_LEAVES = {"throw": "Prone", "bash": "Prone", "hold": "Held"}
_TRAITS = ("fend", "entangle", "trip")


class DragonNetTactics(Tactics[Profile, FighterState, FightState]):
    guards_one_foe = True
    heals_the_fallen = False
    health_beyond_the_last = 2

    plain = staticmethod(plain.moves)

    def ways(self, fight: Fight, fighter: Fighter, foe: Fighter) -> Iterator[Way]:
        held = situation.in_hand(fighter)
        # Nobody throws away a weapon unless it is the one that they lead with.
        kept = held[:1] + [it for it in held[1:] if not (it.missile and it.missile.thrown)]
        ways = []
        for weapon in kept:
            ways.append((weapon, _way(fight, fighter, [_attack(foe, weapon)])))
            yield ways[-1][1]
        close = [pair for pair in ways if not pair[0].missile]
        if close:
            weapon, way = max(close, key=lambda pair: pair[1].on_foe.mean_damage)
            for moves in _variations(fighter, weapon, way.moves[0]):
                yield _way(fight, fighter, moves)
        yield Way([Move("dodge", {TARGET.key: foe.id})], Result(), guards=True)

    def candidates(self, fight: Fight, fighter: Fighter) -> Iterator[Candidate]:
        if fighter.conditions and _GET_FREE.offered(fight, fighter):
            move = Move(_GET_FREE.key)
            if entry := _GET_FREE.bond(fighter, move).entry:
                freed = Lingering(entry, chance_of(_GET_FREE.check(fighter, move)))
                yield Candidate([move], [(fighter, Result(lifts=[freed]))])
        for foe in fight.foes(fighter) if fighter.imposes else ():
            if situation.made_by(foe, "Held", fighter):
                move = Move(_SQUEEZE.key, {TARGET.key: foe.id})
                impacts = _SQUEEZE.impact(fighter, move).totals()
                hits = ((harm.damage_of(fight, foe, n, HOLD_KINDS), p) for n, p in impacts)
                yield Candidate(
                    [move], [(foe, result_of_blows(fight, fighter, foe, [Swing(hits)]))]
                )

    def forced(self, fight: Fight, fighter: Fighter) -> list[Move] | None:
        if fighter.plan:
            return []
        state = fighter.state
        if not (state.lost or state.ready_in) or not fight.uses_options(fighter):
            return None
        first = next(iter(fighter.profile.weapons.values()))
        if not first.missile and state.lost.count(first.id) >= first.stock:
            return [Move("pick_up", {WEAPON.key: first.id})]
        is_loading = missiles.why_not_ready(fight, fighter, first) and first.id not in state.lost
        return [RELOAD] if is_loading and not questions.engaged_with(fight, fighter) else None

    def powers(self, fight: Fight, fighter: Fighter) -> Iterator[PowerMove]:
        for action in (_USE_POWER, _CAST):
            for ready in action.known(fight, fighter):
                power = power_move(action.key, ready)
                yield power._replace(limited=True) if action is _CAST else power

    def abilities(self, fight: Fight, fighter: Fighter) -> list[str]:
        profile = fighter.profile
        trained = [weapon for weapon in profile.weapons.values() if weapon.trained]
        skills = (profile.dodge, *profile.used_for.values())
        return [
            *(weapon.name for weapon in trained),
            *(it.capitalize() for it in _TRAITS if any(it in each.traits for each in trained)),
            *(profile.skills[skill.id].name for skill in skills if skill.id in profile.skills),
            *(["Experience dice"] if profile.experience_dice > 0 else []),
        ]

    def used_in(self, fight: Fight, fighter: Fighter, move: Move) -> Iterator[str]:
        profile = fighter.profile
        if weapon := profile.weapons.get(move[WEAPON]):
            yield from (weapon.name, move[AIM].capitalize())
        elif move.action == "dodge" and profile.dodge.id in profile.skills:
            yield profile.skills[profile.dodge.id].name


def _attack(foe: Fighter, weapon: Weapon) -> Move:
    return Move("attack", {TARGET.key: foe.id, WEAPON.key: weapon.id})


def _variations(fighter: Fighter, weapon: Weapon, attack: Move) -> Iterator[list[Move]]:
    for steps in _ALL_OUT_STEPS:
        yield [attack.having(ALL_OUT, steps)]
    for aim in BINDINGS:
        if aim in weapon.traits:
            yield [attack.having(AIM, aim)]
    if fighter.has("Prone"):
        yield [attack, Move("stand")]


def _way(fight: Fight, fighter: Fighter, moves: list[Move]) -> Way:
    # The round's declarations bear on each other.
    before, fighter.plan = fighter.plan, moves
    blow = Blow.of(fight, fighter, moves[0])
    assert blow is not None
    result = _result(blow)
    fighter.plan = before
    prone = fighter.condition("Prone") if len(moves) > 1 else None
    stands = Result(lifts=[Lingering(prone.entry)]) if prone and prone.entry else None
    missile = blow.weapon.missile
    return Way(moves, result, stands, guards=True, rounds=missile.rounds_per_shot if missile else 1)


def _result(blow: Blow) -> Result:
    fight, attacker, target, weapon = blow.fight, blow.attacker, blow.target, blow.weapon
    check = blow.check()
    impacts = attack_odds.impacts(blow, check)
    hit = sum(chance for _, chance in impacts)
    hits = [(0, hit)]
    if blow.does_damage:
        hits = [(harm.damage_of(fight, target, n, weapon.kinds), p) for n, p in impacts]
    riders = triggers.riders(attacker, weapon.listed_as)
    result = result_of_blows(fight, attacker, target, [Swing(hits, riders)])
    name = BINDINGS.get(blow.aim) or _LEAVES.get(weapon.maneuver, "")
    entry = fight.setup.find_condition(name) if name else None
    if entry and not is_immune(target.tags, [name.lower()]):
        if blow.aim in BINDINGS or weapon.maneuver == "bash":
            hit = attack_odds.chance_to_unbalance(blow, check)
        result.conditions = [*result.conditions, Lingering(entry, hit, _ROUNDS_TO_RECOVER)]
    return result
