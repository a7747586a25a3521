"""What a fight is played with and never changes by playing: the encounter and its rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any

from tabard.rules.documents.conditions import ConditionEntry
from tabard.rules.documents.library import Library
from tabard.rules.documents.sheets import Sheet
from tabard.rules.documents.tags import OUT_OF_THE_FIGHT
from tabard.rules.encounters.document import NO_COVER, Encounter, Member, Side
from tabard.rules.fights.autoplay.race import Matchup
from tabard.rules.fights.autoplay.sparring import Form
from tabard.rules.fights.combat import Combat
from tabard.rules.fights.state import AnyFighter, Condition
from tabard.rules.system import System
from tabard.rules.values.capabilities import Capabilities
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived

Entries = tuple[ConditionEntry, ...]


@dataclass(slots=True)
class Setup:
    system: System[Any]
    combat: Combat[Any, Any, Any]
    library: Library
    encounter: Encounter
    on_sheet: bool = False
    """Whether this is one sheet, mustered alone to do something outside a fight."""

    between_fights: bool = False
    """Whether this is a campaign's party, mustered with nobody against it."""

    own_library: Library | None = None
    """`library` with the user's packs, for what they pick in mid-fight."""

    ruleset: Ruleset = field(init=False)
    sides: dict[str, Side] = field(init=False)
    members: dict[str, Member] = field(init=False)
    has_starts: bool = field(init=False)
    """Whether the encounter gives anyone a place or cover."""

    forms: dict[tuple[str, Entries], Form] = field(default_factory=dict)
    matchups: dict[tuple[tuple[str, bool], ...], Matchup] = field(default_factory=dict)
    """What Tabard has found out about the members by playing them."""

    first_names: dict[str, list[str]] = field(default_factory=dict)
    """By member, what the copies are called as a fight starts. The first muster works it out."""

    _fitted: dict[tuple[str, Entries], tuple[Any, Capabilities]] = field(default_factory=dict)
    _key_numbers: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.ruleset = self.system.ruleset(self.library, self.encounter)
        self.sides = {side.id: side for side in self.encounter.sides}
        self.members = {member.id: member for _, member in self.encounter.members()}
        self.has_starts = self.encounter.distance is not None or any(
            it.at or it.starts or it.cover != NO_COVER for it in self.members.values()
        )

    def __getstate__(self) -> tuple[None, dict[str, Any]]:
        """Every batch of fights is sent a copy, so what playing has found out stays behind."""
        state = {each.name: getattr(self, each.name) for each in fields(self)}
        return None, state | {"forms": {}, "matchups": {}}

    def revised(self, encounter: Encounter) -> "Setup":
        """For a changed encounter. A keystroke must not work every member's sheet out again."""
        new, old = Setup(self.system, self.combat, self.library, encounter), self.encounter
        new.own_library = self.own_library
        if (encounter.options, encounter.overrides) == (old.options, old.overrides):
            new._key_numbers = {
                member: text
                for member, text in self._key_numbers.items()
                if member in new.members and new.members[member].sheet is self.members[member].sheet
            }
        return new

    def ruleset_of(self, sheet: Sheet) -> Ruleset:
        """The encounter's options, and its overrides on top of the sheet's own."""
        return Ruleset(
            self.library, self.ruleset.options, sheet.overrides | self.encounter.overrides
        )

    @property
    def whole_library(self) -> Library:
        return self.own_library or self.library

    def is_massed(self, member: Member) -> bool:
        return member.massed and self.combat.allows_massed

    def conditions(self) -> list[ConditionEntry]:
        return self.whole_library.entries(ConditionEntry)

    def find_condition(self, name: str) -> ConditionEntry | None:
        return self.whole_library.find(ConditionEntry, name)

    def derive(self, member: str, conditions: Iterable[Condition] = ()) -> Derived:
        """The member's values with `conditions` in place of those on the sheet."""
        sheet = self._sheet_under(member, conditions)
        return self.system.derive(sheet, self.ruleset_of(sheet))

    def _sheet_under(self, member: str, conditions: Iterable[Condition]) -> Sheet:
        return self.members[member].sheet.model_copy(update={"conditions": _entries(conditions)})

    def fitted(self, member: str, conditions: Sequence[Condition] = ()) -> tuple[Any, Capabilities]:
        """The member's profile and capabilities under `conditions`, worked out once."""
        key = (member, _entries(conditions))
        if key not in self._fitted:
            sheet = self._sheet_under(member, conditions)
            self._fitted[key] = self._read(sheet, self.derive(member, conditions))
        return self._fitted[key]

    def fit(self, fighter: AnyFighter) -> None:
        """Call it after any change to the fighter's conditions."""
        conditions = fighter.conditions
        if fighter.state is not None:
            sheet = self.members[fighter.member].sheet
            conditions = [*conditions, *self.combat.implied_conditions(sheet, fighter.state)]
        fighter.profile, fighter.capabilities = self.fitted(fighter.member, conditions)
        fighter.overcome = OUT_OF_THE_FIGHT in fighter.capabilities.tags

    def remember(self, member: str, derived: Derived) -> None:
        """Spare working out again the values of the member's sheet as it stands."""
        sheet = self.members[member].sheet
        self._fitted[member, tuple(it.timeless for it in sheet.conditions)] = self._read(
            sheet, derived
        )

    def _read(self, sheet: Sheet, derived: Derived) -> tuple[Any, Capabilities]:
        return self.combat.profile(sheet, derived, self.ruleset_of(sheet)), derived.capabilities

    def key_numbers(self, member: str) -> str:
        if member not in self._key_numbers:
            self._key_numbers[member] = self.headline_of(self.members[member].sheet)
        return self._key_numbers[member]

    def headline_of(self, sheet: Sheet) -> str:
        """The numbers beside the sheet's name, under this encounter's rules, in one line."""
        return self.system.own_layout(sheet, self.ruleset_of(sheet)).key_numbers_text()


def _entries(conditions: Iterable[Condition]) -> Entries:
    return tuple([each.entry for each in conditions if each.entry])
