"""Earthdawn's round: all declare, all roll Initiative, and they act from the highest down."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict

from tabard.rules.documents.paths import Path
from tabard.rules.fights.combat import Combat, Health
from tabard.rules.fights.conditions import lift, lift_tagged
from tabard.rules.fights.results.aftermath import characters
from tabard.rules.fights.state import Condition
from tabard.rules.games.earthdawn.documents.sheets import EarthdawnSheet
from tabard.rules.games.earthdawn.documents.vocabulary import HARRIED, SURPRISED, THIS_ROUND
from tabard.rules.games.earthdawn.fights import health, situation, spells, turns
from tabard.rules.games.earthdawn.fights.actions import (
    aid,
    any_time,
    attack,
    basic,
    magic,
    movement,
    stances,
)
from tabard.rules.games.earthdawn.fights.actions.health import Recover, TakeDamage
from tabard.rules.games.earthdawn.fights.actions.powers import UseFreePower, UsePower
from tabard.rules.games.earthdawn.fights.candidates import EarthdawnTactics
from tabard.rules.games.earthdawn.fights.ground import EarthdawnGround, give_ground, may_move_on
from tabard.rules.games.earthdawn.fights.powers import EarthdawnPowers
from tabard.rules.games.earthdawn.fights.state import (
    AGGRESSIVE,
    DEFENSIVE,
    GROUND,
    SPLIT,
    Fight,
    Fighter,
    FighterState,
    FightState,
    Round,
    being,
)
from tabard.rules.games.earthdawn.play.health import Body, Vitality
from tabard.rules.games.earthdawn.play.profile import Profile, profile_of
from tabard.rules.play.referee import Referee
from tabard.rules.text import plural

_SHOWN_OPTIONS = {
    AGGRESSIVE: "aggressive",
    DEFENSIVE: "defensive",
    GROUND: "giving ground",
    SPLIT: "split movement",
}


class EarthdawnCombat(Combat[Profile, FighterState, FightState]):
    declares = True
    order_label = "Roll Initiative"
    fighter_state = FighterState
    fight_state = FightState
    actions = (
        any_time.Surprise(),
        attack.Attack(),
        magic.Cast(),
        UsePower(),
        UseFreePower(),
        movement.StandUp(),
        attack.FurtherAttack(),
        movement.Walk(),
        movement.Close(),
        movement.Flee(),
        stances.DefensiveStance(),
        stances.GiveGround(),
        stances.SplitMovement(),
        stances.AirDance(),
        stances.CobraStrike(),
        aid.Fireblood(),
        aid.WoodSkin(),
        aid.Revive(),
        magic.Attune(),
        any_time.UseTalent(),
        basic.SomethingElse(),
        Recover(),
        any_time.MakeTest(),
        TakeDamage(),
        any_time.AvoidBlowOrders(),
        any_time.SetLight(),
    )

    powers = EarthdawnPowers()
    ground = EarthdawnGround()
    tactics = EarthdawnTactics()
    states = staticmethod(situation.states_of)
    profile = staticmethod(profile_of)
    hurt = staticmethod(health.hurt)
    correct_health = staticmethod(health.set_damage)
    join_round = staticmethod(turns.join_round)
    set_order = staticmethod(turns.set_order)
    replanned = staticmethod(situation.engage)

    def starting_state(self, sheet: EarthdawnSheet, profile: Profile) -> FighterState:
        state = FighterState(Body.of(sheet))
        if in_hand := next((spell for spell in sheet.spells if spell.woven), None):
            state.magic.weaving, state.magic.threads = in_hand.id, in_hand.woven
        return state

    def carried_over(self, fighter: Fighter) -> Mapping[Path, int]:
        numbers: dict[Path, int] = {(key,): n for key, n in asdict(fighter.state.body).items()}
        if fighter.state.shield_shattered and (shield := fighter.profile.shield):
            numbers["gear", shield.id, "quantity"] = shield.quantity - 1
        return numbers | spells.carried_over(fighter)

    def health(self, fighter: Fighter) -> Health:
        damage, limit = fighter.state.body.damage, being(fighter).falls_at
        text, wounds = f"Damage {damage} / {limit}", fighter.state.body.wounds
        return Health("Current Damage", damage, damage, limit, text, wounds)

    def heal(self, fight: Fight, fighter: Fighter, amount: int, referee: Referee) -> None:
        health.set_damage(fight, fighter, fighter.state.body.damage - amount, referee)

    def enter(self, fight: Fight, fighter: Fighter, referee: Referee) -> None:
        health.follow_up(fight, fighter, Vitality.CONSCIOUS, referee)
        fighter.state.fell_in = None  # Whoever starts unconscious fell more than a minute ago.

    def moment(self, fight: Fight, fighter: Fighter) -> int:
        return turns.total_of(fighter) or -fighter.id

    def turn_is_over(self, fight: Fight, fighter: Fighter) -> bool:
        splits = SPLIT in fighter.state.round.stance.options
        return fighter.declared and not (splits and may_move_on(fight, fighter))

    def time_passes(self, fight: Fight, fighter: Fighter, rounds: int, referee: Referee) -> None:
        fighter.state.magic.drop_threads()
        if (body := fighter.state.body).must_rest:
            body.rounds_rested += rounds
            if body.rounds_rested >= fight.clock.rounds(1, "hour"):
                body.owe_no_rest()

    def condition_began(
        self, fight: Fight, fighter: Fighter, condition: Condition, referee: Referee
    ) -> None:
        modifiers = condition.entry.modifiers if condition.entry else ()
        if fighter.able and any(each.target.endswith("_rating") for each in modifiers):
            health.follow_up(fight, fighter, Vitality.CONSCIOUS, referee)

    def end_round(self, fight: Fight, referee: Referee) -> None:
        fight.state.rolled = False
        for fighter in fight.fighters:
            if fight.on_ground and fighter.state.round.stance.feet:
                give_ground(fight, fighter, referee)
            fighter.state.round = Round()
            lift(fight, fighter, SURPRISED, referee)
            if THIS_ROUND in fighter.tags:
                lift_tagged(fight, fighter, THIS_ROUND, referee)
            if fighter.profile.spells:
                spells.end_round(fight, fighter, referee)

    def remarks(self, fight: Fight, fighter: Fighter) -> Sequence[str]:
        return list(_remarks(fight, fighter))

    def experience(self, fight: Fight, fighter: Fighter) -> int:
        sharing = sum(other.side == fighter.side for other in characters(fight))
        points = sum(foe.profile.legend_points for foe in fight.beaten_foes(fighter))
        return points // max(1, sharing)


def _remarks(fight: Fight, fighter: Fighter) -> Iterator[str]:
    state = fighter.state
    if state.round.initiative is not None:
        yield f"Init {state.round.initiative}"
    if being(fighter).vitality is Vitality.COMA:
        yield "coma"
    if wounds := state.body.wounds:
        yield plural(wounds, "Wound")
    if not fighter.able:
        return
    if not fighter.has(HARRIED) and situation.is_harried(fight, fighter):
        yield "harried"
    options = situation.stance_of(fight, fighter).options
    yield from (text for option, text in _SHOWN_OPTIONS.items() if option in options)
    if state.shield_shattered:
        yield "shield shattered"
    elif fighter.profile.shield and situation.uses_both_hands(fighter):
        yield "no hand for the shield"
    if casting := fighter.profile.spells.get(state.magic.weaving):
        lacking = spells.threads_lacking(fighter, casting.spell)
        yield (
            f"{casting.spell.name}: {lacking} to weave"
            if lacking
            else f"{casting.spell.name} woven"
        )
    if fighter.profile.karma > 0:
        yield f"Karma {being(fighter).karma_left}"


COMBAT = EarthdawnCombat()
