"""edd2's round: each acts in turn with all their attacks, or all clash in a Fast Battle."""

from collections.abc import Mapping, Sequence

from tabard.rules.documents.paths import Path
from tabard.rules.fights.combat import Combat, Health
from tabard.rules.fights.conditions import end
from tabard.rules.fights.state import Condition, Phase, Status
from tabard.rules.games.edd2.documents import migration
from tabard.rules.games.edd2.documents.conditions import (
    BLEEDING,
    CHANTING,
    GRABBED,
    PINNED,
    TRANSFORMED,
)
from tabard.rules.games.edd2.documents.sheets import Edd2Sheet
from tabard.rules.games.edd2.fights import (
    afflictions,
    fast_battle,
    health,
    passing_time,
    turn_budget,
    turns,
)
from tabard.rules.games.edd2.fights.actions import aid, any_time, magic, movement, rest
from tabard.rules.games.edd2.fights.actions.attack import Attack
from tabard.rules.games.edd2.fights.actions.fast_battle import (
    ChoosePart,
    EndFastBattle,
    FightFastRound,
    NextTurn,
    StartFastBattle,
    StepOut,
)
from tabard.rules.games.edd2.fights.attack import room_at
from tabard.rules.games.edd2.fights.candidates import Edd2Tactics
from tabard.rules.games.edd2.fights.ground import Edd2Ground
from tabard.rules.games.edd2.fights.powers import Edd2Powers, points_left
from tabard.rules.games.edd2.fights.state import (
    Fight,
    Fighter,
    FighterState,
    FightState,
    Turn,
    armor_of,
    engagement_of,
    hd_of,
    health_of,
)
from tabard.rules.games.edd2.play.profile import TURNS_A_MINUTE, Profile, profile_of
from tabard.rules.play.events import Tone
from tabard.rules.play.referee import Referee
from tabard.rules.text import plural
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived

_ACTIONS = (
    Attack(),
    magic.Cast(),
    magic.UsePower(),
    movement.Walk(),
    movement.Close(),
    aid.Handle(),
    aid.StopBleeding(),
    aid.Wake(),
    movement.Flee(),
    NextTurn(),
    FightFastRound(),
    any_time.Surprise(),
    any_time.MakeSave(),
    any_time.MakeTest(),
    any_time.Suffer(),
    any_time.Fall(),
    rest.Restore(),
    rest.Rest(),
    any_time.AvoidGazes(),
    any_time.LowerResistance(),
    ChoosePart(),
    StepOut(),
    StartFastBattle(),
    EndFastBattle(),
)


class Edd2Combat(Combat[Profile, FighterState, FightState]):
    allows_massed = True
    fighter_state = FighterState
    fight_state = FightState
    actions = _ACTIONS
    powers = Edd2Powers()
    ground = Edd2Ground()
    tactics = Edd2Tactics()

    correct_health = staticmethod(health.set_health)
    time_passes = staticmethod(passing_time.time_passes)
    upgrade_fight = staticmethod(migration.upgrade_fight)

    def profile(self, sheet: Edd2Sheet, derived: Derived, ruleset: Ruleset) -> Profile:
        return profile_of(sheet, derived, ruleset.library)

    def starting_state(self, sheet: Edd2Sheet, profile: Profile) -> FighterState:
        return FighterState(
            damage=sheet.damage,
            wounding=sheet.wounding,
            stolen=sheet.excess_health,
            drained_hd=sheet.drained_hd,
            magic_spent=sheet.magic_spent,
            fed=sheet.fading_health,
        )

    def carried_over(self, fighter: Fighter) -> Mapping[Path, int]:
        state = fighter.state
        return {
            ("damage",): state.damage,
            ("wounding",): state.wounding,
            ("excess_health",): state.stolen,
            ("drained_hd",): state.drained_hd,
            ("magic_spent",): state.magic_spent,
            ("fading_health",): state.fed,
            **{("items", item, "quantity"): left for item, left in state.items_left.items()},
        }

    def health(self, fighter: Fighter) -> Health:
        levels, state = fighter.profile.health_levels, fighter.state
        if state.massed:
            whole = fighter.count + state.fallen
            left = 0 if fighter.status is Status.DEAD else fighter.count
            return Health("Number", left, whole - left, whole, f"{left:,} of {whole:,}")
        left = health_of(fighter)
        return Health("Health", left, levels - left, levels, f"Health {left} / {levels}")

    def hurt(self, fight: Fight, fighter: Fighter, damage: int, referee: Referee) -> None:
        health.lose_health(fight, fighter, damage, referee)
        if damage:
            afflictions.roll_to_wake(fight, fighter, referee)

    def heal(self, fight: Fight, fighter: Fighter, amount: int, referee: Referee) -> None:
        health.cure(fight, fighter, amount, referee)

    def enter(self, fight: Fight, fighter: Fighter, referee: Referee) -> None:
        if turns.has_presence(fighter.profile):
            fight.state.presences.append(fighter.id)
        if fighter.count > 1:
            fighter.state = FighterState(massed=True)
            fight.state.fast_next |= fight.phase is Phase.OPENING
        elif health_of(fighter) <= 0 or hd_of(fighter) <= 0:
            fighter.status = Status.DOWN

    def begin_round(self, fight: Fight, referee: Referee) -> None:
        battle = fight.state
        battle.fast = battle.clash_due = battle.fast_next
        for fighter in fight.fighters:
            fighter.state.turn = Turn()

    def begin_turn(self, fight: Fight, fighter: Fighter, referee: Referee) -> None:
        if fight.state.fast:
            turns.face_newcomers(fight, fighter, referee)
        if fight.state.fast or fighter.state.turn.begun:
            return
        fighter.state.turn.begun = True
        if fighter.state.massed:
            room = sum(room_at(fight, foe) for foe in fight.foes(fighter))
            fighter.state.engaged = min(room, engagement_of(fight).front)
        turns.begin_turn(fight, fighter, referee)

    def may_act(self, fight: Fight, fighter: Fighter) -> bool:
        if fight.state.fast and not fighter.state.apart:
            return False
        return turns.may_act(fighter)

    def turn_is_over(self, fight: Fight, fighter: Fighter) -> bool:
        return turn_budget.is_used_up(fighter)

    def end_round(self, fight: Fight, referee: Referee) -> None:
        battle = fight.state
        minutes = battle.turns // TURNS_A_MINUTE
        if battle.clash_due:
            fast_battle.clash(fight, referee)
        battle.turns += TURNS_A_MINUTE if battle.clash_due else 1
        battle.clash_due = False
        if battle.turns // TURNS_A_MINUTE > minutes:
            for fighter in fight.fighters:
                health.fade_excess(fight, fighter, referee)
        if len(fight.sides_left()) < 2:
            for fighter in fight.fighters:
                fighter.state.turn = Turn()
                if fight.is_character(fighter) and fighter.has(BLEEDING):
                    template = "{who} is still bleeding; stop it before time passes"
                    referee.note(template, Tone.PROMPT, who=fighter)

    def condition_ended(
        self, fight: Fight, fighter: Fighter, condition: Condition, referee: Referee
    ) -> None:
        if condition.name == GRABBED:
            for each in tuple(fighter.conditions):
                if each.name == PINNED and each.source in (0, condition.source):
                    end(fight, fighter, each, referee)
        elif condition.name == CHANTING:
            magic.end_ritual(fight, fighter, condition, referee)
        elif condition.name == TRANSFORMED and fighter.living:
            health.roll_system_shock(fight, fighter, referee)

    def closing_step(self, fight: Fight) -> str:
        return FightFastRound.label if fight.state.clash_due else ""

    def phase_label(self, fight: Fight) -> str:
        battle = fight.state
        if fight.phase is Phase.OPENING:
            return "Before round 1 of a Fast Battle" if battle.fast_next else ""
        if fight.phase is Phase.OVER:
            return ""
        if battle.fast:
            return "Fast Battle"
        return "Fast Battle follows" if battle.fast_next else ""

    def fallen(self, fighter: Fighter) -> int:
        return fighter.state.fallen

    def remarks(self, fight: Fight, fighter: Fighter) -> Sequence[str]:
        profile, state = fighter.profile, fighter.state
        remarks = [
            f"armor {profile.armor if 'invisible' in profile.special else armor_of(fighter)}"
        ]
        if fight.state.fast_next and state.apart:
            remarks = [f"apart {state.turn.number}/{turn_budget.FAST_TURNS}"]
        if fighter.id == fight.acting:
            left = turn_budget.attacks_left(fighter)
            remarks.insert(0, plural(left, "attack"))
        if profile.magic_points:
            remarks.append(f"MP {points_left(fighter)}")
        if state.wounding:
            remarks.append(f"{state.wounding} wounding")
        if state.drained_hd:
            remarks.append(f"HD {hd_of(fighter)}")
        return remarks


COMBAT = Edd2Combat()
