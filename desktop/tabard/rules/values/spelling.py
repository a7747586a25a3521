"""Checking every save, tag, condition and target that an entry names against the game's words."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache

from tabard.rules.dice.formulas import names_in
from tabard.rules.documents.conditions import ConditionEntry
from tabard.rules.documents.library import Library
from tabard.rules.documents.models import UNKNOWN, Entry, Modifier
from tabard.rules.documents.paths import entries_of
from tabard.rules.documents.powers import Effect, Empowered, Power
from tabard.rules.documents.sheets import Sheet, powers_of
from tabard.rules.documents.tags import clauses, tag
from tabard.rules.text import fold, nearest, slug
from tabard.rules.values.powers import names_read
from tabard.rules.values.vocabulary import Vocabulary
from tabard.rules.values.workings import Workings


def with_nearest(message: str, name: str, known: Iterable[str], likeness: float = 0.0) -> str:
    match = nearest(name, known, likeness)
    return f"{message} The nearest is {match}." if match else message


class Speller:
    """`own_targets` and `own_tags` are those of the sheet in hand, if there is one.

    `usual_targets` gives the keys of the values that any sheet of the game may have. It is slow,
    and asked only about a target that the sheet itself lacks.
    """

    def __init__(
        self,
        words: Vocabulary,
        library: Library,
        usual_targets: Callable[[], Iterable[str]],
        own_targets: Iterable[str] = (),
        own_tags: Iterable[str] = (),
    ) -> None:
        self._words, self._library = words, library
        self._usual_targets, self._own_targets = usual_targets, own_targets
        self._own_tags = own_tags

    def faults(self, entry: Entry) -> Iterator[str]:
        """What is wrong in `entry`, each as a sentence."""
        for modifier in entry.modifiers:
            yield from self.modifier_faults(modifier)
        if isinstance(entry, ConditionEntry):
            yield from self._tags(entry.tags)
            for kind in entry.damage_type.split(","):
                yield from self._among("damage type", kind.strip(), self._words.damage_types)
            yield from self._among("save", entry.ended_by_save, self._words.saves)
        elif isinstance(entry, Power):
            yield from self._power(entry)
        if isinstance(entry, Empowered):
            for power in entry.powers:
                yield from (f"{power.name}: {fault}" for fault in self._power(power))

    def modifier_faults(self, modifier: Modifier) -> Iterator[str]:
        if modifier.target:
            yield from self._target(modifier.target)
        elif modifier.amount or modifier.per_level:
            yield "A modifier does not say what it applies to."
        yield from self._phrase(modifier.when)

    def _power(self, power: Power) -> Iterator[str]:
        if power.save:
            yield from self._among("save", power.save, self._words.saves)
        if tags := (*power.tags, *power.stopped_by):
            yield from self._tags(tags)
        for phrase in filter(None, (power.when, power.only)):
            yield from self._phrase(phrase)
        if not names_read(power).issubset(self._words.quantities):
            yield from self._formulas(power.formulas)
        for effect in power.effects:
            yield from self._effect(effect)
            if effect.save_ends and not power.save:
                yield "A save is to end it, but it names no save."
        if power.trigger in ("turn", "hurt", "always") and (power.area or power.save):
            yield "It acts on its owner, so its area or save is not used; an aura acts on foes."
        instant = (it.damage or it.heal or it.drain or it.kills or it.lift for it in power.effects)
        if power.trigger == "always" and any(instant):
            yield "What always holds cannot harm or heal; let it act on its owner’s turn."
        if power.attack and power.trigger != "hit":
            yield f"It names the attack {power.attack}, but is not triggered by a hit."

    def _effect(self, effect: Effect) -> Iterator[str]:
        for kind in (*effect.types, *effect.cannot_heal):
            yield from self._among("damage type", kind, self._words.damage_types)
        if effect.tags or effect.lift:
            yield from self._tags((*effect.tags, *filter(self._is_no_condition, effect.lift)))
        for modifier in effect.modifiers:
            yield from self.modifier_faults(modifier)
        if effect.drains:
            yield from self._target(effect.drains)
        if condition := effect.condition:
            if condition.source == UNKNOWN:
                names = self._library.names(ConditionEntry.library_kind)
                message = f"{condition.name} is not a known condition, and does nothing."
                yield with_nearest(message, condition.name, names)
            yield from self.faults(condition)

    def _is_no_condition(self, name: str) -> bool:
        return self._library.find(ConditionEntry, name) is None

    def _formulas(self, formulas: Iterable[str]) -> Iterator[str]:
        known = self._words.quantities
        for formula in formulas:
            for name in names_in(formula):
                if name not in known:
                    listed = ", ".join(each.upper() for each in known)
                    yield f"{formula!r} has the unknown name {name!r}; use {listed}."

    def _among(self, what: str, name: str, known: tuple[str, ...]) -> Iterator[str]:
        if name and fold(name) not in map(fold, known):
            yield with_nearest(f"There is no {what} called {name}.", name, known)

    def _phrase(self, phrase: str) -> Iterator[str]:
        for clause in clauses(phrase):
            yield from self._tags(sorted(clause.tags))

    def _tags(self, tags: Iterable[str]) -> Iterator[str]:
        for each in tags:
            if each and tag(each) not in self._known_tags:
                yield with_nearest(f"There is no tag {each!r}.", each, self._known_tags.values())

    @cached_property
    def _known_tags(self) -> Mapping[str, str]:
        own = {tag(each): each for each in self._own_tags}
        return own | self._words.known_tags(self._library)

    def _target(self, target: str) -> Iterator[str]:
        what, _, subject = target.partition(":")
        key = (slug(what), slug(subject))
        if key in self._own_keys or key in self._usual_keys:
            return
        # A ring may add to a skill that its wearer has yet to learn.
        if (key[0], "") in self._usual_keys and self._is_in_library(subject):
            return
        known = (*self._own_keys.values(), *self._usual_keys.values())
        yield with_nearest(f"It modifies no value: {target!r}.", target, known)

    def _is_in_library(self, name: str) -> bool:
        return any(fold(entry.name) == fold(name) for entry in self._library)

    @cached_property
    def _own_keys(self) -> dict[tuple[str, str], str]:
        return _keys(tuple(self._own_targets))

    @cached_property
    def _usual_keys(self) -> dict[tuple[str, str], str]:
        return _keys((*self._usual_targets(), *self._words.targets))


def check_spelling(sheet: Sheet, work: Workings, speller: Speller, attacks: list[str]) -> None:
    """Each fault in the sheet's entries and modifiers becomes one of its problems."""
    for path, entry in entries_of(sheet):
        if entry.source == UNKNOWN:
            match = nearest(entry.name, work.ruleset.library.names(entry.library_kind))
            hint = f" The nearest name is {match}." if match else ""
            work.problem(f"{entry.name} is not in the library; it is kept as custom.{hint}", *path)
        for fault in speller.faults(entry):
            work.problem(f"{entry.name}: {fault}", *path)
    for path, power, _ in powers_of(sheet):
        if power.attack and fold(power.attack) not in map(fold, attacks):
            message = f"{power.name}: There is no attack called {power.attack}."
            work.problem(with_nearest(message, power.attack, attacks), *path)
    for index, modifier in enumerate(sheet.modifiers):
        at = ("modifiers", index, "target")
        if not modifier.target:
            work.to_do(f"Choose what {modifier.name or 'the new modifier'} applies to.", *at)
            continue
        for fault in speller.modifier_faults(modifier):
            work.problem(f"{modifier.name or 'The new modifier'}: {fault}", *at)


@lru_cache(maxsize=32)
def _keys(targets: tuple[str, ...]) -> dict[tuple[str, str], str]:
    keys = {}
    for target in targets:
        what, _, subject = target.partition(":")
        keys[slug(what), ""] = what
        keys[slug(what), slug(subject)] = target
    return keys
