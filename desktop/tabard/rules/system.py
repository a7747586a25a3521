"""What a game provides. Nothing outside a game's own folders knows more of it than this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Any, ClassVar, Generic, TypeVar

from tabard.rules.dice.formulas import Scale, StepDice
from tabard.rules.dice.notation import Dice
from tabard.rules.documents import containers, paths
from tabard.rules.documents.fields import Field, places_of
from tabard.rules.documents.identity import Person
from tabard.rules.documents.library import Library, Table
from tabard.rules.documents.models import Document, Entry, Setting
from tabard.rules.documents.money import ONE_COIN, Currency, Moneyed
from tabard.rules.documents.powers import Power
from tabard.rules.documents.sheets import PowerAt, Sheet
from tabard.rules.documents.short_form import build
from tabard.rules.errors import DataError, place_text
from tabard.rules.layout.cells import Cells
from tabard.rules.layout.identity import with_identity
from tabard.rules.layout.pages import Layout
from tabard.rules.layout.play import Play, PlayBlocks, plain_play
from tabard.rules.layout.powers import with_shared_blocks
from tabard.rules.layout.rules_page import rules_page
from tabard.rules.play.moves import Move
from tabard.rules.text import fold
from tabard.rules.values.containers import work_out_containers
from tabard.rules.values.powers import work_out_powers
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.spelling import Speller, check_spelling
from tabard.rules.values.terms import Derived
from tabard.rules.values.vocabulary import Vocabulary
from tabard.rules.values.workings import Workings

S = TypeVar("S", bound=Sheet)


class System(ABC, Generic[S]):
    """`S` is the base of the game's character and creature models."""

    key: ClassVar[str]
    title: ClassVar[str]
    accent: ClassVar[str]
    """A colour, as `#rrggbb`, dark enough to carry white text."""

    credit: ClassVar[str]
    options: ClassVar[tuple[Field, ...]] = ()
    quick_fields: ClassVar[tuple[Field, ...]]
    """The few numbers that make a quick combatant."""

    lowest_total: ClassVar[int | None] = None
    """The least that a roll of `named_dice` can total."""

    budget_fields: ClassVar[tuple[str, ...]] = ()
    """The character's fields that a campaign sets, such as the level."""

    health_values: ClassVar[tuple[str, ...]] = ()
    """The values that say how much damage a sheet can take; balancing may add to them."""

    experience_unit: ClassVar[str] = "XP"
    ledger: ClassVar[str] = ""
    """The character's list that `award` adds a line with `points` to, if the game has one."""

    loot_list: ClassVar[str] = "gear"
    """The character's list of entries that loot is added to."""

    vocabulary: ClassVar[Vocabulary] = Vocabulary()

    character: type[S]
    creature: type[S]
    new_character: ClassVar[Mapping[str, Any]] = {}
    """Short-form defaults, for fields whose default is a library entry."""

    starting_purse: ClassVar[Mapping[str, Any]] = {}
    """The coins of a character who is begun in the window, where the rules fix them."""

    @abstractmethod
    def work_out(self, sheet: S, work: Workings) -> None:
        """Put every derived value and every problem of `sheet` into `work`."""

    @abstractmethod
    def lay_out(self, sheet: S, ruleset: Ruleset, derived: Derived) -> Layout: ...

    @property
    def currency(self) -> Currency:
        """The game's coins. Where a sheet names the coin, its own `currency` has that name."""
        return self.character.coinage() if issubclass(self.character, Moneyed) else ONE_COIN

    def describe_play(self, sheet: S, ruleset: Ruleset, derived: Derived) -> Play:
        """What a character's Play page holds."""
        return plain_play(self.lay_out(sheet, ruleset, derived))

    def level_of(self, sheet: S) -> int:
        """What powers and modifiers scale with, and what a budget of levels counts."""
        return int(getattr(sheet, "level", 1))

    def ranks_of(self, sheet: S) -> Mapping[str, int]:
        """What a character can gain, by name. A rise is reported with all that it changed."""
        return {"Level": self.level_of(sheet)}

    def tags_of(self, sheet: S) -> Iterable[str]:
        """What the sheet is, such as `undead`, among `vocabulary.tags`."""
        return ()

    def quantities(self, sheet: S, derived: Derived, at: PowerAt) -> Mapping[str, int]:
        """What each of `vocabulary.quantities` stands for in this power's formulas."""
        return {"l": derived.capabilities.level}

    def fitted_power(self, sheet: S, derived: Derived, at: PowerAt) -> Power:
        """The power as this sheet has it, where a table and not the entry gives its uses."""
        return at.power

    def attack_names(self, sheet: S) -> Iterable[str]:
        """What a power that a hit triggers can name as its attack."""
        return (entry.name for _, entry in paths.entries_of(sheet) if not isinstance(entry, Power))

    def quick_creature(self, numbers: Move) -> dict[str, Any]:
        """The short form of a creature, from answers to `quick_fields`."""
        return dict(numbers.args)

    def award(self, sheet: S, ruleset: Ruleset, amount: int, reason: str, today: str) -> S:
        """The character with `amount` of experience added. A game with a ledger adds a line."""
        return paths.change(sheet, experience=paths.get(sheet, ("experience",)) + amount)

    def followers(self, sheet: S, ruleset: Ruleset, library: Library) -> Iterable[tuple[S, int]]:
        """The retainers and animals that come into an encounter with the sheet, and how many."""
        return ()

    def named_dice(self, text: str, ruleset: Ruleset) -> Dice | None:
        """Dice that the game has its own name for, or None if `text` is not such a name."""
        return None

    def tables_from(self, library: Library) -> Mapping[str, Table]:
        """Tables of figures that the shipped entries hold, so that a user can correct them."""
        return {}

    def split_cell(self, kind: str, column: str, text: str) -> Mapping[str, str]:
        """The text of each field, where a cell of the books' tables holds several; else nothing."""
        return {}

    def upgrade_sheet(self, data: dict[str, Any]) -> dict[str, Any]:
        """A sheet of format 1 as one of format 2; `data` may be changed in place.

        It is a short or a full form as it was typed: but for `kind` and `system`, keys can have
        any spelling and values any type. Leave what is wrong for the model to refuse.
        """
        return data

    def upgrade_entry(self, kind: str, data: dict[str, Any]) -> dict[str, Any]:
        """A format 1 pack's entry or table's row, as typed, as one of format 2.

        A cell that no present column can read comes as text, under its header's words joined by
        `_`. Hand-made tables count as format 1, so what is already in format 2 must pass as it is.
        """
        return data

    def __reduce__(self) -> tuple[object, ...]:
        """A forecast's worker imports the game by its class, and needs no registration."""
        return type(self), ()

    def build(self, data: Mapping[str, Any], library: Library) -> S:
        """A sheet from its short or full form."""
        given = {fold(key): value for key, value in data.items()}
        kind = fold(str(given.get("kind")))
        if kind not in ("character", "creature"):
            raise DataError(
                ("kind",), f"should be character or creature, not {given.get('kind')!r}"
            )
        usual = self.new_character if kind == "character" else {}
        defaults = {k: v for k, v in usual.items() if fold(k) not in given}
        rest = {key: value for key, value in data.items() if fold(key) != "system"}
        model = self.character if kind == "character" else self.creature
        return containers.settled(build(model, {"system": self.key, **defaults, **rest}, library))

    def ruleset(self, library: Library, *documents: Document) -> Ruleset:
        """The options and overrides of `documents`; where they differ, the last one wins."""
        options = {option.key: option.default for option in self.options}
        overrides = {}
        for document in documents:
            overrides.update(document.overrides)
            for option in self.options:
                if option.accepts(setting := document.options.get(option.key)):
                    options[option.key] = setting
        return Ruleset(library, options, overrides)

    def workings(self, sheet: S, ruleset: Ruleset) -> Workings:
        states = self.vocabulary.all_states
        return Workings(sheet, ruleset, self.level_of(sheet), self.tags_of(sheet), states)

    def derive(self, sheet: S, ruleset: Ruleset) -> Derived:
        """All values and problems of `sheet`."""
        workings = self.workings(sheet, ruleset)
        self.work_out(sheet, workings)
        work_out_containers(sheet, workings)
        rules = (frozenset(it.items()) for it in (ruleset.options, ruleset.overrides))
        steps = _step_dice(self, ruleset.library, *rules)

        def scale_of(at: PowerAt) -> Scale:
            return Scale(self.quantities(sheet, workings.derived, at), steps)

        fitted = partial(self.fitted_power, sheet, workings.derived)
        work_out_powers(sheet, workings, self.vocabulary, scale_of, fitted)
        speller = self.speller(ruleset.library, sheet, workings.derived)
        check_spelling(sheet, workings, speller, list(self.attack_names(sheet)))
        for path in paths.unknown_keys(sheet):
            workings.problem(f"Unknown key {place_text(path)}; it is kept but not used.", *path)
        for message in self.option_problems(sheet):
            workings.problem(message, "options")
        for message in override_problems(sheet, ruleset.library):
            workings.problem(message, "overrides")
        return workings.derived

    def speller(
        self, library: Library, sheet: S | None = None, derived: Derived | None = None
    ) -> Speller:
        """For the entries of a pack, or of a sheet whose values are `derived`."""

        def usual_targets() -> Iterable[str]:
            return _usual_targets(self, library)

        if sheet is None or derived is None:
            return Speller(self.vocabulary, library, usual_targets)
        own = (value.key for value in derived.values.values())
        # Not the tags that its conditions and powers give it: a slip would vouch for itself.
        tags = (*self.tags_of(sheet), *(condition.name for condition in sheet.conditions))
        return Speller(self.vocabulary, library, usual_targets, own, tags)

    def option_problems(self, document: Document) -> list[str]:
        known = {option.key: option for option in self.options}
        return [
            f"The option {key} cannot be {setting!r}; its default is used."
            if key in known
            else f"Unknown option {key}; it is kept but not used."
            for key, setting in document.options.items()
            if key not in known or not known[key].accepts(setting)
        ]

    def pages(self, sheet: S, ruleset: Ruleset, derived: Derived) -> Layout:
        """The game's own pages, with the blocks that every sheet has."""
        own, cells = self.lay_out(sheet, ruleset, derived), Cells(sheet, derived)
        if isinstance(sheet, Person):
            own = with_identity(own, sheet, cells)
        return with_shared_blocks(own, sheet, cells, self.vocabulary.clock)

    def layout(self, sheet: S, ruleset: Ruleset, derived: Derived) -> Layout:
        own = self.pages(sheet, ruleset, derived)
        return replace(own, pages=(*own.pages, rules_page(sheet, ruleset, derived, self.options)))

    def play_blocks(self, sheet: S, ruleset: Ruleset, derived: Derived) -> PlayBlocks:
        play = self.describe_play(sheet, ruleset, derived)
        return PlayBlocks(play, sheet, derived, self.vocabulary.clock)

    def own_layout(self, sheet: S, ruleset: Ruleset) -> Layout:
        """The game's own pages, for a caller that has no other use for the values."""
        return self.pages(sheet, ruleset, self.derive(sheet, ruleset))

    def entry_models(self) -> dict[str, type[Entry]]:
        """The model of each kind of library entry."""
        sheets = (self.character, self.creature)
        return {kind: model for sheet in sheets for kind, (_, model) in places_of(sheet).items()}


def override_problems(document: Document, library: Library) -> list[str]:
    known = library.figures() if document.overrides else {}
    unknown = (key for key in document.overrides if key not in known)
    return [f"Unknown override {key}; it is kept but not used." for key in unknown]


@lru_cache(maxsize=64)
def _step_dice(
    system: System[Any],
    library: Library,
    options: frozenset[tuple[str, Setting]],
    overrides: frozenset[tuple[str, Setting]],
) -> StepDice:
    """Equal rules share one function, so that the powers worked out with it are shared too."""
    ruleset = Ruleset(library, dict(options), dict(overrides))
    return lambda step: system.named_dice(f"step {step}", ruleset)


@cache
def _usual_targets(system: System[Any], library: Library) -> tuple[str, ...]:
    """The keys of a blank character's and a blank creature's values."""
    keys: list[str] = []
    for kind in ("character", "creature"):
        blank = system.build({"kind": kind}, library)
        work = system.workings(blank, system.ruleset(library))
        system.work_out(blank, work)
        keys += (value.key for value in work.derived.values.values())
    return tuple(keys)
