"""DragonNet's round: all declare, all act at once, and the injured check to survive."""

from collections.abc import Mapping

from tabard.rules.dragonnet.actions import ACTIONS
from tabard.rules.dragonnet.attacks import injure
from tabard.rules.dragonnet.fighters import Fight, Fighter, Heaps, Melee, Profile, profile_of
from tabard.rules.dragonnet.sheet import DragonNetSheet
from tabard.rules.dragonnet.survival import check_survival
from tabard.rules.fights.combat import Combat, Health
from tabard.rules.fights.state import Status
from tabard.rules.fights.tactics import pick_target
from tabard.rules.moves import Move
from tabard.rules.paths import Path
from tabard.rules.referee import Referee
from tabard.rules.ruleset import Ruleset
from tabard.rules.values import Derived


class DragonNetCombat(Combat[Profile, Heaps, Melee]):
    declares = True
    closing_label = "Survival checks"
    fighter_state = Heaps
    fight_state = Melee
    actions = ACTIONS

    def profile(self, sheet: DragonNetSheet, derived: Derived, ruleset: Ruleset) -> Profile:
        return profile_of(sheet, derived)

    def starting_state(self, sheet: DragonNetSheet, profile: Profile) -> Heaps:
        return Heaps(sheet.injury)

    def carried_over(self, fighter: Fighter) -> Mapping[Path, int]:
        return {("injury",): fighter.state.injury}

    def health(self, fighter: Fighter) -> Health:
        injury, profile = fighter.state.injury, fighter.profile
        limit = profile.unconsciousness_base or profile.death_base
        return Health("INJURY", injury, injury, limit, f"INJURY {injury} / {limit}")

    def hurt(self, fight: Fight, fighter: Fighter, damage: int, referee: Referee) -> None:
        injure(fighter, damage)

    def heal(self, fight: Fight, fighter: Fighter, amount: int, referee: Referee) -> None:
        fighter.state.injury = max(0, fighter.state.injury - amount)

    def correct_health(self, fight: Fight, fighter: Fighter, value: int, referee: Referee) -> None:
        fighter.state.injury = max(0, value)

    def tactic(self, fight: Fight, fighter: Fighter, referee: Referee) -> list[Move]:
        target = None if fighter.plan else pick_target(fight, fighter, referee)
        if target is None:
            return []
        if not fighter.profile.weapons:
            return [Move("dodge", {"target": target.id})]
        return [Move("attack", {"target": target.id, "weapon": fighter.profile.weapons[0].id})]

    def moment(self, fight: Fight, fighter: Fighter) -> int:
        return 0

    def end_round(self, fight: Fight, referee: Referee) -> None:
        for fighter in fight.fighters:
            if fighter.state.injured and fighter.status in (Status.ABLE, Status.DOWN):
                check_survival(fighter, referee)
            fighter.state.injured = False
