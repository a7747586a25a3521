"""An encounter together with its fight: what one step at the table changes."""

from contextlib import suppress
from dataclasses import dataclass, replace

from tabard.rules.documents import paths
from tabard.rules.documents.sheets import Sheet
from tabard.rules.encounters import preparing
from tabard.rules.encounters.document import Encounter, Member
from tabard.rules.errors import DataError
from tabard.rules.fights import conditions, plans, roster, rounds
from tabard.rules.fights.results import aftermath, carrying
from tabard.rules.fights.setup import Setup
from tabard.rules.fights.state import AnyFight, AnyFighter, Condition, Status
from tabard.rules.fights.table import rulings
from tabard.rules.layout.cells import Cells
from tabard.rules.layout.cells import shown as as_shown
from tabard.rules.play.events import Tone
from tabard.rules.play.referee import Referee
from tabard.rules.values.terms import Derived

_COUNTED_BY_THE_FIGHT = "{what} of {who} is not changed: the fight keeps count of it"


@dataclass(slots=True, eq=False)
class Scene:
    setup: Setup
    fight: AnyFight | None = None

    @property
    def encounter(self) -> Encounter:
        return self.setup.encounter

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Scene):
            return NotImplemented
        return (self.fight, self.encounter) == (other.fight, other.encounter)

    def copy(self) -> "Scene":
        return Scene(self.setup, self.fight and self.fight.copy())

    def share_with(self, earlier: "Scene") -> None:
        """Use the earlier scene's unchanged fighters, so that a long history stays small."""
        if self.fight and earlier.fight:
            for index, pair in enumerate(
                zip(self.fight.fighters, earlier.fight.fighters, strict=False)
            ):
                if pair[0] == pair[1]:
                    self.fight.fighters[index] = pair[1]

    def revise(self, encounter: Encounter) -> None:
        if encounter.forecast and forecast_basis(encounter) != forecast_basis(self.encounter):
            encounter = paths.change(encounter, forecast=None)
        before, self.setup = self.encounter, self.setup.revised(encounter)
        if self.fight:
            self.fight = replace(self.fight, setup=self.setup)
            for fighter in self.fight.fighters:
                self.setup.fit(fighter)
            _follow_the_dice(self.fight, before)

    def note_changed_rules(self, before: Setup, referee: Referee) -> None:
        """In a fight, log each option and overridden figure that differs from `before`."""
        if self.fight is None:
            return
        for option in self.setup.system.options:
            now = self.setup.ruleset.options[option.key]
            if now != before.ruleset.options[option.key]:
                setting = ("off", "on")[now] if isinstance(now, bool) else as_shown(option, now)
                template = "The GM changes a rule: {option} is now {setting}"
                referee.note(template, Tone.RULING, option=option.label, setting=setting)
        if self.encounter.overrides != before.encounter.overrides:
            referee.note("The GM changes the figures of the rules", Tone.RULING)

    def start(self, referee: Referee, fight_id: str = "", seed: int = 0) -> None:
        self.fight = roster.muster(self.setup, referee, fight_id, seed)
        for member in self.setup.members.values():
            own = self.setup.system.ruleset(self.setup.library, member.sheet).options
            for option in self.setup.system.options:
                if (
                    option.key in member.sheet.options
                    and own[option.key] != self.setup.ruleset.options[option.key]
                ):
                    template = "{who} fights under the encounter’s setting of: {option}"
                    referee.note(template, who=member.sheet.title, option=option.label)
        rounds.begin(self.fight, referee)

    def add(self, side_id: str, member: Member, referee: Referee) -> None:
        """Add a member and their followers; in a fight, they come in at once unless due later."""
        if not self.fight and (more := preparing.with_more_of(self.encounter, side_id, member)):
            self.revise(more)
            return
        if preparing.is_linked_already(self.encounter, member):
            member = paths.change(member, file="")
        member = paths.change(member, joined=self.fight is not None)
        encounter, member = preparing.add_member(self.encounter, side_id, member)
        self.revise(encounter)
        if self.fight:
            for fighter in roster.enlist(self.fight, self.setup.sides[side_id], member, referee):
                if fighter.present:
                    referee.note("{who} joins the fight", who=fighter)
                else:
                    referee.note("{who} is due in round {n}", who=fighter, n=fighter.arrives)
            rounds.settle(self.fight, referee)
        setup = self.setup
        for sheet, count in setup.system.followers(
            member.sheet, setup.ruleset, setup.whole_library
        ):
            follower = Member(
                sheet=sheet, count=count, hidden=member.hidden, arrives=member.arrives
            )
            self.add(side_id, follower, referee)

    def own_sheet(self, fighter_id: int) -> Sheet:
        """The member's sheet as this copy stands now: its damage, conditions and rolled figures."""
        assert self.fight is not None
        fighter = self.fight.fighter(fighter_id)
        sheet = self.setup.members[fighter.member].sheet
        sheet = aftermath.with_changes(self.fight, fighter, sheet)
        for path, figure in self.fight.combat.own_figures(fighter).items():
            # A figure can be past what the sheet's field takes.
            with suppress(DataError):
                sheet = paths.put(sheet, path, figure)
        return sheet

    def change_sheet(self, fighter_id: int, edited: Sheet, referee: Referee) -> None:
        """Take an edit of `own_sheet`. Status and conditions are the copy's; the rest, all copies'.

        Damage and spent resources stay as they were: the fight has its own count of them, and the
        differences that it writes back are measured from the member's sheet.
        """
        assert self.fight is not None
        shown, chosen = self.own_sheet(fighter_id), self.fight.fighter(fighter_id)
        if edited == shown:
            return
        sheet = self._members_part(chosen, shown, edited, referee)
        referee.note("The GM changes the sheet of {who}", Tone.RULING, who=shown.title)
        copies = [each for each in self.fight.fighters if each.member == chosen.member]
        limits = [self.fight.combat.health(each).limit for each in copies]
        at = (*preparing.member_path(self.encounter, chosen.member), "sheet")
        self.revise(paths.put(self.encounter, at, sheet))
        fight, combat = self.fight, self.fight.combat
        for fighter, limit in zip(copies, limits, strict=True):
            plans.refit(fight, fighter)
            if fighter.fate is not Status.DEAD:
                combat.sheet_edited(fight, fighter, shown, edited, referee)
            if fighter.able and (health := combat.health(fighter)).limit < limit:
                combat.correct_health(fight, fighter, health.value, referee)
        _change_conditions(fight, chosen, shown, edited, referee)
        if edited.status != shown.status:
            rulings.set_status(fight, chosen, Status(edited.status), referee)
        rounds.settle(fight, referee)

    def _members_part(
        self, fighter: AnyFighter, shown: Sheet, edited: Sheet, referee: Referee
    ) -> Sheet:
        """`edited` without what the fight keeps count of for each copy."""
        assert self.fight is not None
        old = self.setup.members[fighter.member].sheet
        sheet = paths.change(edited, status=old.status, conditions=old.conditions)
        for path in self.fight.combat.own_figures(fighter):
            if paths.get(edited, path) == paths.get(shown, path):
                sheet = paths.put(sheet, path, paths.get(old, path))
        for path in carrying.numbers(self.fight, fighter):
            with suppress(LookupError):
                if paths.get(edited, path) != paths.get(shown, path):
                    what = Cells(edited, Derived()).entered(*path).label
                    referee.note(_COUNTED_BY_THE_FIGHT, Tone.PROMPT, what=what, who=fighter)
                sheet = paths.put(sheet, path, paths.get(old, path))
        return sheet

    def reset(self) -> None:
        self.fight = None
        self.revise(preparing.before_the_fight(self.encounter))


def _follow_the_dice(fight: AnyFight, before: Encounter) -> None:
    """Where a side's or a member's dice have been changed, change their fighters' too."""
    was = {member.id: side.rolls_real_dice(member) for side, member in before.members()}
    for fighter in fight.fighters:
        now = fight.setup.sides[fighter.side].rolls_real_dice(fight.setup.members[fighter.member])
        if now != was.get(fighter.member, now):
            fighter.real_dice = now


def _change_conditions(
    fight: AnyFight, fighter: AnyFighter, shown: Sheet, edited: Sheet, referee: Referee
) -> None:
    gone = {each.name for each in shown.conditions if each not in edited.conditions}
    for name in sorted(gone):
        conditions.lift(fight, fighter, name, referee)
    for entry in edited.conditions:
        if entry.name in gone or entry not in shown.conditions:
            condition = Condition(entry.name, entry=paths.change(entry, rounds_left=None))
            conditions.afflict(fight, fighter, condition, entry.rounds_left, referee)


def forecast_basis(encounter: Encounter) -> object:
    return encounter.sides, encounter.distance, encounter.options, encounter.overrides
