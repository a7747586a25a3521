"""DragonNet's round: all declare, all act at once, and the injured check to survive."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from tabard.rules.dice.notation import Dice
from tabard.rules.documents.fields import Field, Kind
from tabard.rules.documents.paths import Path
from tabard.rules.fights.combat import Combat, Health
from tabard.rules.fights.state import Condition, Ends
from tabard.rules.games.dragonnet.documents import migration
from tabard.rules.games.dragonnet.documents.sheets import DragonNetSheet
from tabard.rules.games.dragonnet.fights import afflictions, harm, situation, turns
from tabard.rules.games.dragonnet.fights.actions import (
    aid,
    attack,
    defense,
    injury,
    magic,
    maneuvers,
    movement,
    recovery,
    sheet_rolls,
    tasks,
)
from tabard.rules.games.dragonnet.fights.candidates import DragonNetTactics
from tabard.rules.games.dragonnet.fights.ground import DragonNetGround
from tabard.rules.games.dragonnet.fights.powers import DragonNetPowers
from tabard.rules.games.dragonnet.fights.state import Fight, Fighter, FighterState, FightState
from tabard.rules.games.dragonnet.play.profile import Profile, profile_of
from tabard.rules.games.dragonnet.values.vocabulary import IS_CHARGING
from tabard.rules.play.referee import Referee

# A.5. The encounter's name and notes are the form's title and notes.
_ADVENTURE = {
    "author": "Author",
    "world": "Game world",
    "location": "Location",
    "time": "Time",
    "participants": "Participants",
    "background": "Background",
    "plot": "Plot sketch",
}


class DragonNetCombat(Combat[Profile, FighterState, FightState]):
    declares = True
    setting_fields = tuple(
        Field(key, label, Kind.LONG_TEXT if key in ("background", "plot") else Kind.TEXT, "")
        for key, label in _ADVENTURE.items()
    )
    fighter_state = FighterState
    fight_state = FightState
    actions = (
        attack.Attack(),
        defense.Defend(),
        defense.Dodge(),
        magic.Cast(),
        magic.UsePower(),
        maneuvers.GetFree(),
        maneuvers.Squeeze(),
        maneuvers.StandUp(),
        maneuvers.PickUp(),
        maneuvers.Fend(),
        maneuvers.Disarm(),
        defense.EvadeMissiles(),
        defense.CatchMissiles(),
        movement.Close(),
        movement.MoveFast(),
        movement.Flee(),
        aid.FirstAid(),
        tasks.Task(),
        tasks.SomethingElse(),
        sheet_rolls.RollAttack(),
        sheet_rolls.RollImpact(),
        sheet_rolls.RollDefense(),
        injury.TakeHit(),
        injury.Fall(),
        injury.SurvivalChecks(),
        recovery.Rest(),
        recovery.Heal(),
        aid.ResistAffliction(),
        aid.TreatAffliction(),
    )
    powers = DragonNetPowers()
    ground = DragonNetGround()
    tactics = DragonNetTactics()

    profile = staticmethod(profile_of)
    set_order = staticmethod(turns.set_order)
    begin_round = staticmethod(turns.open_round)
    end_round = staticmethod(turns.close_round)
    time_passes = staticmethod(turns.time_passes)
    upgrade_fight = staticmethod(migration.upgrade_fight)

    def starting_state(self, sheet: DragonNetSheet, profile: Profile) -> FighterState:
        return FighterState(sheet.injury, sheet.fatigue, treatments=sheet.treatments)

    def carried_over(self, fighter: Fighter) -> Mapping[Path, int]:
        state, profile = fighter.state, fighter.profile
        numbers: dict[Path, int] = {
            ("injury",): state.injury,
            ("fatigue",): state.fatigue,
            ("treatments",): state.treatments,
            **afflictions.carried_over(state),
        }
        if state.dice_spent:
            numbers["dice_spent",] = profile.dice_spent + state.dice_spent
        for skill in state.used:
            if skill in profile.marks:
                numbers["skills", skill, "marks"] = profile.marks[skill] + 1
                numbers["skills", skill, "idle_months"] = 0
        return numbers

    def health(self, fighter: Fighter) -> Health:
        heap, survival = fighter.state.injury, fighter.profile.survival
        limit = survival.awake or survival.alive
        return Health("INJURY", heap, heap, limit, f"INJURY {heap} / {limit}")

    def hurt(self, fight: Fight, fighter: Fighter, damage: int, referee: Referee) -> None:
        harm.injure(fighter, damage)
        harm.settle_at_rest(fight, fighter, referee)

    def heal(self, fight: Fight, fighter: Fighter, amount: int, referee: Referee) -> None:
        harm.heal(fighter, amount, referee)

    def correct_health(self, fight: Fight, fighter: Fighter, value: int, referee: Referee) -> None:
        fighter.state.injury = max(0, value)

    def enter(self, fight: Fight, fighter: Fighter, referee: Referee) -> None:
        """All act at once, so the sheet's conditions run out with a round and not with a turn."""
        for place, condition in enumerate(fighter.conditions):
            if condition.ends is Ends.TURN_END:
                fighter.conditions[place] = replace(condition, ends=Ends.ROUND_END, anchor=0)

    def implied_conditions(self, sheet: DragonNetSheet, state: FighterState) -> Iterable[Condition]:
        return afflictions.changes_since(sheet, state)

    def states(self, fighter: Fighter) -> Iterable[str]:
        return [IS_CHARGING] if situation.stance(fighter) == situation.CHARGING else []

    def acting_with(self, fight: Fight, fighter: Fighter) -> list[int]:
        """The whole round is one moment."""
        return [each for each in fight.queue if fight.fighters[each - 1].able]

    def closing_step(self, fight: Fight) -> str:
        return "Survival checks"

    def weapon_text(self, fighter: Fighter, weapon_id: str) -> str:
        weapon = fighter.profile.weapons[weapon_id]
        impact = weapon.impact
        bonus = impact.dice.constant + impact.bonus
        dice = Dice(impact.dice.pools, bonus)
        return f"Attack {weapon.attack.amount}, IMPACT {dice}"

    def remarks(self, fight: Fight, fighter: Fighter) -> Sequence[str]:
        state, weapons = fighter.state, fighter.profile.weapons
        rolled = fighter.able and fight.ruleset.options["initiative"] != "none"
        remarks = []
        if rolled and state.initiative is not None:
            remarks.append(f"Initiative {state.initiative}")
        if state.fatigue:
            remarks.append(f"Fatigue {state.fatigue}")
        if state.casting:
            remarks.append("Casting")
        if any(ready > fight.round + 1 for ready in state.ready_in.values()):
            remarks.append("Reloading")
        remarks += [f"Lost {weapons[it].name}" for it in dict.fromkeys(state.lost) if it in weapons]
        if fighter.profile.experience_dice > 0:
            remarks.append(f"{situation.dice_left(fighter)} dice")
        return remarks


COMBAT = DragonNetCombat()
