"""From text to creatures, and from any sheet to text that gives its combat numbers back."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from tabard.rules.dice.notation import Dice
from tabard.rules.documents import paths
from tabard.rules.documents.library import Library
from tabard.rules.documents.models import Modifier
from tabard.rules.documents.sheets import Sheet
from tabard.rules.errors import TabardError
from tabard.rules.stat_blocks import clauses, exports, markup, patterns, splitting
from tabard.rules.stat_blocks.formats import AnyFormat, carried_over
from tabard.rules.stat_blocks.reader import Reader, Span, as_name, spelled
from tabard.rules.stat_blocks.splitting import Block
from tabard.rules.stat_blocks.traits import Offer, read_traits
from tabard.rules.system import System
from tabard.rules.text import fold, fresh_id, one_line
from tabard.rules.values.terms import Derived

MOST_CHARACTERS = 1_000_000
MOST_BLOCKS = 500
LONGEST_BLOCK = 30_000

# A cap on a value can hide a modifier, which may then have to grow several times to show.
_TRIES = 12


class Reading(NamedTuple):
    """One block. Its `unread` text, `warnings` and `conversions` are in the notes as well."""

    creature: Sheet
    unread: list[str]
    warnings: list[str]
    conversions: list[str]
    offers: list[Offer]

    @property
    def flags(self) -> list[str]:
        return [*self.warnings, *(f"Not understood: {text}" for text in self.unread)]

    def taking(self, offers: Iterable[Offer]) -> Sheet:
        """The creature with these powers, each in place of one that only prompts for its trait."""
        creature = self.creature
        for trait, power in offers:
            kept = [it for it in creature.powers if not (it.name == trait and it.is_prompt)]
            key = fresh_id(power.name, {it.id for _, it in paths.entries_of(creature)})
            creature = paths.change(creature, powers=(*kept, paths.change(power, id=key)))
        return creature


def find_blocks(text: str, stat_format: AnyFormat) -> list[Block]:
    if len(text) > MOST_CHARACTERS:
        raise TabardError(f"the text is longer than the limit of {MOST_CHARACTERS:,} characters")
    text, headings = markup.without_markup(patterns.cleaned(text))
    text = patterns.closed_up(patterns.compiled(stat_format.furniture).sub("\n\n", text))
    return list(splitting.blocks_in(text, stat_format, headings))


def read_blocks(
    text: str, stat_format: AnyFormat, system: System[Any], library: Library, name: str = ""
) -> list[Reading]:
    """A `name` known from a heading is a lone block's, and else the first's unless it has one."""
    if exports.is_export(text, stat_format):
        found = list(exports.exports_in(text, stat_format))
        if not found:
            raise TabardError("the JSON lists no character")
        return [_character(each, stat_format, system, library) for each in found]
    blocks = find_blocks(_under_heading(name, text) if name else text, stat_format)
    if name and len(blocks) == 1:
        heading = Span(0, len(blocks[0].text.partition("\n")[0]))
        if heading.end < blocks[0].body:
            blocks = [blocks[0]._replace(name=heading, is_name_sure=True)]
    if not blocks:
        example = stat_format.example
        raise TabardError(f"no {system.title} stat block was found. One looks like:\n\n{example}")
    if len(blocks) > MOST_BLOCKS:
        raise TabardError(f"there are {len(blocks)} stat blocks; the limit is {MOST_BLOCKS}")
    for place, block in enumerate(blocks, 1):
        if len(block.text) > LONGEST_BLOCK:
            limit = f"the limit of {LONGEST_BLOCK:,} characters"
            raise TabardError(f"stat block {place}, with the prose around it, is over {limit}")
    readers = (_read(block, stat_format, system, library) for block in blocks)
    return [_reading(reader, stat_format, system) for reader in readers]


def _character(
    export: Mapping[str, Any], stat_format: AnyFormat, system: System[Any], library: Library
) -> Reading:
    data, totals, warnings = stat_format.read_export(export, system.ruleset(library))
    character, modified = _as_listed(system.build(data, library), totals, system, library)
    warnings += modified
    notes = "\n".join(filter(None, [character.notes, *warnings]))
    return Reading(paths.change(character, notes=notes), [], warnings, [], [])


def _under_heading(name: str, text: str) -> str:
    first, _, rest = text.lstrip().partition("\n")
    return f"# {one_line(name)}\n\n{rest if fold(first) == fold(name) else text}"


def write_block(sheet: Sheet, stat_format: AnyFormat, system: System[Any], library: Library) -> str:
    # The figures are listed without the conditions, so that they come back when those end.
    conditions, sheet = sheet.conditions, paths.change(sheet, conditions=())
    ruleset = system.ruleset(library, sheet)
    derived, usual = system.derive(sheet, ruleset), system.ruleset(library).options
    data = {
        "kind": "creature",
        "name": sheet.title,
        "notes": sheet.notes if sheet.kind == "creature" else "",
        "options": {key: it for key, it in ruleset.options.items() if it != usual[key]},
        "overrides": sheet.overrides,
        "powers": carried_over(sheet.powers),
        **stat_format.listed(sheet, derived, ruleset),
    }
    totals = {
        key: value.value
        for key, value in derived.by_name().items()
        if value.what in stat_format.combat_values
    }
    creature = _with_totals(system.build(data, library), totals, system, library)
    lines = stat_format.write(
        _safely_named(creature, stat_format), system.derive(creature, ruleset)
    )
    text = "\n".join(lines)
    read = system.build(
        _read(find_blocks(text, stat_format)[-1], stat_format, system, library).data, library
    )
    creature = paths.change(creature, conditions=(*creature.conditions, *conditions))
    return "\n".join(
        [text, *clauses.write_clauses(creature, read, library, stat_format.bookkeeping)]
    )


def _safely_named(creature: Sheet, stat_format: AnyFormat) -> Sheet:
    """A name that would be taken for figures is left to the clauses in braces."""
    unsafe = patterns.compiled(rf"{stat_format.opening}|[{{}}\"]")
    names = {(): creature.name, **{at: entry.name for at, entry in paths.entries_of(creature)}}
    for path, name in names.items():
        if unsafe.search(patterns.plain(name)):
            creature = paths.put(creature, (*path, "name"), "Unnamed")
    return creature


def _read(block: Block, stat_format: AnyFormat, system: System[Any], library: Library) -> Reader:
    header = {"kind": "creature", "system": system.key}
    reader = Reader(block.text, system.creature, system.ruleset(library), header, block.body)
    in_braces = clauses.take_clauses(reader)
    if name := block.text[slice(*block.name)]:
        reader.take(block.name, name=_name(name, library))
    guessed = reader.data.get("name")
    if stat_format.has_description and block.text[block.name.end : block.body].strip(" \n:,.([-"):
        reader.note(Span(block.name.end, block.body))
    stat_format.read(reader)
    clauses.apply_clauses(reader, in_braces, system)
    if "name" not in reader.data:
        reader.warn("No name was found above the figures.")
    elif reader.data["name"] == guessed and not block.is_name_sure:
        reader.warn(f"The name is a guess: {guessed}.")
    return reader


def _name(text: str, library: Library) -> str:
    """A PDF leaves spaces inside words; they are mended where the word is certain."""
    name = as_name(re.sub(r"^([B-HJ-NP-WZ]) (?=\w\w)", r"\1", one_line(text)))
    known = spelled(name, (str(each.get("name")) for each in library.creatures))
    # An Owl Bear is not to become the library's Owlbear.
    is_broken = any(len(word) < 3 or word.islower() for word in text.split())
    return known if known and is_broken and known.count(" ") < name.count(" ") else name


def _reading(reader: Reader, stat_format: AnyFormat, system: System[Any]) -> Reading:
    library = reader.ruleset.library
    offers = read_traits(reader, system.vocabulary, stat_format.save_names)
    built = system.build(reader.data, library)
    creature, modified = _as_listed(built, reader.totals, system, library)
    reader.warnings += modified
    fresh = (it for it in (*reader.conversions, *reader.warnings) if it not in creature.notes)
    notes = "\n".join(filter(None, [creature.notes, *reader.notes(), *fresh]))
    unread = [one_line(reader.text[start:end]) for start, end in reader.unread()]
    creature = paths.change(creature, notes=notes)
    return Reading(creature, unread, reader.warnings, reader.conversions, offers)


def _as_listed(
    built: Sheet, totals: Mapping[str, int], system: System[Any], library: Library
) -> tuple[Sheet, list[str]]:
    """The sheet with its `totals`, and a warning for each modifier that this took."""
    sheet = _with_totals(built, totals, system, library) if totals else built
    return sheet, [
        f"{added.target} needs a modifier of {added.amount:+d} to be as listed."
        for added in sheet.modifiers[len(built.modifiers) :]
    ]


def _with_totals(
    creature: Sheet, totals: Mapping[str, object], system: System[Any], library: Library
) -> Sheet:
    """`creature` with the modifiers that bring its values to `totals`."""
    ruleset, own = system.ruleset(library, creature), creature.modifiers
    amounts: dict[str, int] = {}
    tries: dict[str, int] = {}
    while True:
        gaps = _gaps(system.derive(creature, ruleset), totals)
        # Values come in the order that they depend on each other, so the first may mend the rest.
        target, gap = next((it for it in gaps if tries.get(it[0], 0) <= _TRIES), ("", 0))
        if not target:
            return creature
        tries[target] = tries.get(target, 0) + 1
        amount = max(-999, min(999, amounts.get(target, 0) + gap))
        amounts[target] = amount if tries[target] <= _TRIES else 0
        added = (
            Modifier(name=clauses.AS_LISTED, target=key, amount=amount)
            for key, amount in amounts.items()
            if amount
        )
        creature = paths.change(creature, modifiers=(*own, *added))


def _gaps(derived: Derived, totals: Mapping[str, object]) -> Iterator[tuple[str, int]]:
    for key, value in derived.by_name().items():
        wanted, given = totals.get(key), value.value
        if isinstance(wanted, Dice) and isinstance(given, Dice):
            wanted, given = wanted.constant, given.constant
        if isinstance(wanted, int) and isinstance(given, int) and wanted != given:
            yield value.key, wanted - given
