"""Dolmenwood's round: declarations, initiative, each side in four phases, then Morale."""

from collections.abc import Iterator, Mapping, Sequence

from tabard.rules.documents.paths import Path
from tabard.rules.documents.sheets import Sheet
from tabard.rules.fights.combat import Combat, Health
from tabard.rules.fights.ground.rules import FLEE
from tabard.rules.fights.powers import uses
from tabard.rules.fights.powers.actions import ApplyEffect
from tabard.rules.fights.state import Condition, Phase, Status
from tabard.rules.games.dolmenwood.documents import migration
from tabard.rules.games.dolmenwood.documents.conditions import LAST_STAND
from tabard.rules.games.dolmenwood.documents.sheets import Creature, DolmenwoodSheet
from tabard.rules.games.dolmenwood.documents.spells import is_declared
from tabard.rules.games.dolmenwood.documents.vocabulary import FIRST_ROUND, IN_MELEE
from tabard.rules.games.dolmenwood.fights import attack, health, morale, turns
from tabard.rules.games.dolmenwood.fights.actions import base, movement, opening, rest
from tabard.rules.games.dolmenwood.fights.actions.any_time import CHECKS, LoseGear
from tabard.rules.games.dolmenwood.fights.actions.attack import Attack, ChangeWeapon, Charge, Parry
from tabard.rules.games.dolmenwood.fights.actions.magic import Cast, UsePower
from tabard.rules.games.dolmenwood.fights.actions.stances import ChangeShape, Stance
from tabard.rules.games.dolmenwood.fights.actions.turn_undead import TurnUndead
from tabard.rules.games.dolmenwood.fights.candidates import DolmenwoodTactics
from tabard.rules.games.dolmenwood.fights.ground import DolmenwoodGround
from tabard.rules.games.dolmenwood.fights.powers import DolmenwoodPowers
from tabard.rules.games.dolmenwood.fights.state import (
    Fight,
    Fighter,
    FighterState,
    FightState,
    can_act,
    exhaustion,
    hit_points,
    max_hit_points,
    on_the_sheet,
    shape_of,
    takes_the_action,
)
from tabard.rules.games.dolmenwood.play.profile import Profile, profile_of
from tabard.rules.games.dolmenwood.values.creatures import hit_dice
from tabard.rules.play.referee import Referee
from tabard.rules.text import percent_text

ACTIONS = (
    Attack(),
    Cast(),
    UsePower(),
    TurnUndead(),
    Charge(),
    Parry(),
    movement.Walk(),
    movement.Close(),
    movement.Run(),
    movement.Flee(),
    ChangeWeapon(),
    base.SomethingElse(),
    opening.Surprise(),
    opening.Distance(),
    opening.Reaction(),
    *CHECKS,
    ApplyEffect[Profile, FighterState, FightState](),
    Stance(),
    ChangeShape(),
    morale.MoraleCheck(),
    morale.Rally(),
    rest.Rest(),
    LoseGear(),
)


class DolmenwoodCombat(Combat[Profile, FighterState, FightState]):
    declares = True
    order_label = "Roll initiative"
    fighter_state = FighterState
    fight_state = FightState
    actions = ACTIONS
    powers = DolmenwoodPowers()
    ground = DolmenwoodGround()
    tactics = DolmenwoodTactics()

    profile = staticmethod(profile_of)
    heal = staticmethod(health.heal)
    set_order = staticmethod(turns.roll_initiative)
    replanned = staticmethod(turns.replan)
    moment = staticmethod(turns.moment_of)
    may_act = staticmethod(can_act)
    time_passes = staticmethod(rest.time_passes)
    upgrade_fight = staticmethod(migration.upgrade_fight)
    upgrade_fighter = staticmethod(migration.upgrade_fighter)

    def starting_state(self, sheet: DolmenwoodSheet, profile: Profile) -> FighterState:
        state = FighterState(sheet.damage, sheet.non_lethal, sheet.sleepless, sheet.overexerted)
        state.wielding = next(iter(profile.routines), "")
        return state

    def carried_over(self, fighter: Fighter) -> Mapping[Path, int]:
        return on_the_sheet(fighter.profile, fighter.state)

    def health(self, fighter: Fighter) -> Health:
        left, most = hit_points(fighter), max_hit_points(fighter)
        return Health("HP", left, most - left, most, f"HP {left} / {most}")

    def hurt(self, fight: Fight, fighter: Fighter, damage: int, referee: Referee) -> None:
        if damage > 0:
            health.disrupt(fight, fighter, referee)
        health.hurt(fight, fighter, damage, referee)

    def correct_health(self, fight: Fight, fighter: Fighter, value: int, referee: Referee) -> None:
        if value > max_hit_points(fighter) and not fighter.profile.is_character:
            fighter.state.rolled_hit_points = value - fighter.profile.hit_point_change
        fighter.state.damage = max(0, max_hit_points(fighter) - max(0, value))
        if value > 0 and fighter.status is Status.DEAD:
            fighter.status = Status.DOWN
        health.come_round(fight, fighter, referee)
        health.succumb(fight, fighter, referee)

    def enter(self, fight: Fight, fighter: Fighter, referee: Referee) -> None:
        if fighter.profile.for_allies or "counter charm" in fighter.profile.rules:
            fight.state.patrons.append(fighter.id)
        if fight.setup.on_sheet:
            return
        if dice := fighter.profile.hit_dice:
            fighter.state.rolled_hit_points = max(1, referee.roll(fighter, "Hit Points", dice))
        health.succumb(fight, fighter, referee)

    def own_figures(self, fighter: Fighter) -> Mapping[Path, int]:
        rolled = fighter.state.rolled_hit_points
        return {("hit_points",): rolled} if rolled else {}

    def sheet_edited(
        self, fight: Fight, fighter: Fighter, before: Sheet, after: Sheet, referee: Referee
    ) -> None:
        if not (isinstance(before, Creature) and isinstance(after, Creature)):
            return
        dice = fighter.profile.hit_dice
        if before.hit_points != after.hit_points or (dice and dice != hit_dice(before)):
            rolled = max(1, referee.roll(fighter, "Hit Points", dice)) if dice else 0
            fighter.state.rolled_hit_points = rolled

    def join_round(self, fight: Fight, fighter: Fighter, referee: Referee) -> None:
        if not fight.state.side(fighter.side).initiative:
            turns.roll_for(fight, fighter.side, referee)
        turns.take_place(fight, fighter)

    def must_declare(self, fight: Fight, fighter: Fighter) -> bool:
        """Only a caster has to; the others can choose when their turn comes."""
        powers = fighter.capabilities.powers.values()
        return any(is_declared(it.power) and uses.left(fighter, it) != 0 for it in powers)

    def can_wound(self, fighter: Fighter) -> bool:
        routines = fighter.profile.routines.values()
        return any(blow.damage is not None for each in routines for blow in each.blows)

    def turn_is_over(self, fight: Fight, fighter: Fighter) -> bool:
        return takes_the_action(fight, fighter.plan)

    def end_round(self, fight: Fight, referee: Referee) -> None:
        for fighter in fight.fighters:
            if fighter.status is Status.DOWN:
                health.roll_at_deaths_door(fight, fighter, referee)
            if fighter.state.splashes:
                attack.burn_again(fight, fighter, referee)
            if fighter.state.leaving or (fighter.planned(FLEE) and not fighter.state.routed):
                movement.get_away(fight, fighter, referee)
            fighter.state.leaving, fighter.state.has_fought = False, fighter.present
        morale.check_morale(fight, referee)

    def closing_step(self, fight: Fight) -> str:
        """A round with nothing to roll at its end goes straight on to the next."""
        if len(fight.sides_left()) > 1 and any(morale.due(fight, it) for it in fight.setup.sides):
            return "Morale"
        pending = any(it.state.splashes or health.is_dying(it) for it in fight.fighters)
        return "End of the round" if pending else ""

    def states(self, fighter: Fighter) -> Iterator[str]:
        if not fighter.state.has_fought:
            yield FIRST_ROUND
        if fighter.state.engaged:
            yield IN_MELEE

    def condition_began(
        self, fight: Fight, fighter: Fighter, condition: Condition, referee: Referee
    ) -> None:
        if condition.entry and condition.entry.modifiers:
            health.fall_if_spent(fight, fighter, referee)

    def condition_ended(
        self, fight: Fight, fighter: Fighter, condition: Condition, referee: Referee
    ) -> None:
        if condition.name == LAST_STAND or (condition.entry and condition.entry.modifiers):
            health.fall_if_spent(fight, fighter, referee)

    def phase_label(self, fight: Fight) -> str:
        if fight.phase is not Phase.ACTING or (actor := fight.actor) is None:
            return ""
        step = turns.step_of(fight, actor).name.capitalize()
        return f"{fight.setup.sides[actor.side].name}: {step}"

    def remarks(self, fight: Fight, fighter: Fighter) -> Sequence[str]:
        state, profile, side = fighter.state, fighter.profile, fight.state.side(fighter.side)
        powers = fighter.capabilities.powers.values()
        spells = [uses.left(fighter, it) or 0 for it in powers if is_declared(it.power)]
        holds = morale.chance_to_hold(fight, fighter)
        dying = health.is_dying(fighter) and 1 - health.DEATHS_DOOR.chance()
        initiative_roll = side.initiative[0] if side.initiative and fighter.able else 0
        shown = {
            f"AC {profile.armour_class[shape_of(fighter)]}": True,
            f"{percent_text(dying)} to die": dying,
            f"Morale due, holds {percent_text(holds or 0)}": holds is not None,
            "routed": state.routed and fighter.able,
            "splashed": state.splashes,
            f"non-lethal {state.non_lethal}": state.non_lethal,
            f"exhaustion {exhaustion(state)}": exhaustion(state),
            f"spells {sum(spells)}": spells,
            f"init. {initiative_roll}": initiative_roll and fight.phase is Phase.ACTING,
        }
        return [remark for remark, applies in shown.items() if applies]

    def experience(self, fight: Fight, fighter: Fighter) -> int:
        """An equal share of the XP of the defeated foes, for each character who survived."""
        side = (it for it in fight.on_side(fighter.side) if it.profile.is_character)
        survivors = [it.id for it in side if it.fate not in (Status.DEAD, Status.WAITING)]
        total = sum(foe.profile.xp for foe in fight.beaten_foes(fighter))
        return total // len(survivors) if fighter.id in survivors else 0


COMBAT = DolmenwoodCombat()
