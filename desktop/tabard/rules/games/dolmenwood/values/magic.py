"""Spells per day, spell books, glamours known, and the uses of runes and daily traits."""

from collections import Counter
from typing import get_args

from tabard.rules.documents.powers import Period, Power
from tabard.rules.documents.sheets import PowerAt
from tabard.rules.documents.tags import tag
from tabard.rules.games.dolmenwood.documents.entries import Gear
from tabard.rules.games.dolmenwood.documents.sheets import Character, DolmenwoodSheet
from tabard.rules.games.dolmenwood.documents.spell_books import SPELLS_A_BOOK, books_of
from tabard.rules.games.dolmenwood.documents.spells import Spell, is_ranked
from tabard.rules.games.dolmenwood.values.limits import check_count
from tabard.rules.games.dolmenwood.values.tables import columns_of, row_for
from tabard.rules.text import fold
from tabard.rules.values.terms import Derived, Term
from tabard.rules.values.workings import Workings

DAILY_TRAITS = ("gaze", "melody", "wilder", "enchantment", "healing_touch", "urge_steed")

_ENCHANTED_FROM = {4: "animal or demi-fey", 7: "fairy or monstrosity"}


def work_out_spells(sheet: Character, work: Workings) -> None:
    calling = sheet.character_class
    table = f"{calling.table}_spells"
    prepared: Counter[str] = Counter()
    for spell in sheet.spells:
        if spell.is_ranked and spell.kind != calling.magic:
            message = f"{spell.name}: the {calling.name} class casts no {spell.kind} spells."
            work.problem(message, "spells", spell.id)
        elif spell.is_ranked:
            prepared[f"Rank {spell.rank}"] += spell.prepared
    if lacks_a_book(sheet):
        work.to_do("Roll or choose a spell book.", "spells", action="gain_magic")
    ranks = columns_of(work.ruleset, table)
    in_books = (it for it in sheet.spells if it.kind == calling.magic == "arcane")
    written = {f"Rank {spell.rank}" for spell in in_books}
    for rank in dict.fromkeys([*ranks, *prepared]):
        slots = 0
        if rank in ranks:
            terms = [work.look_up(table, sheet.level, rank)]
            slots = work.number("spells_per_day", f"{rank} spells", terms, "Classes", rank).value
            terms = [Term("Prepared", prepared[rank])]
            work.number("spells_prepared", rank, terms, "Classes", rank)
        if slots and written and rank not in written:
            work.to_do(
                f"Add a {rank.lower()} spell from the library, once one is learnt.", "spells"
            )
        elif prepared[rank] < slots:
            work.to_do(
                f"{rank} spells to prepare: {slots - prepared[rank]}.", "spells", action="prepare"
            )
        else:
            check_count(work, f"{rank.lower()} spells prepared", prepared[rank], slots, "spells")
    _check_books(sheet, work)
    _work_out_fairy_magic(sheet, work)


def ranks_cast(derived: Derived) -> list[str]:
    """Those of which the character has any spells a day."""
    return [rank for rank, slots in derived.of_kind("spells_per_day").items() if slots.value]


def lacks_a_book(sheet: Character) -> bool:
    """A magician starts with one; a breggle is given none."""
    is_magician = sheet.character_class.table == "magician"
    return is_magician and not any(spell.kind == "arcane" for spell in sheet.spells)


def lacks_a_holy_symbol(sheet: Character) -> bool:
    has_one = any(item.at_hand and "holy symbol" in item.name.casefold() for item in sheet.gear)
    return sheet.character_class.magic == "holy" and not has_one


def is_at_hand(sheet: Character, spell: Spell) -> bool:
    """False if the spell's book is in the gear, and has been left behind."""
    books = [item for item in sheet.gear if spell.book and fold(item.name) == fold(spell.book)]
    return not books or any(book.at_hand for book in books)


def _check_books(sheet: Character, work: Workings) -> None:
    books = books_of(sheet.spells, sheet.gear)
    for book in books:
        if book.room < 0:
            message = f"{book.name} has {len(book.spells)} spells; a book holds {SPELLS_A_BOOK}."
            work.problem(message, "spells", book.spells[-1].id, "book")
    # A player who names no book at all is not keeping track of them.
    if any(book.spells for book in books):
        for spell in sheet.spells:
            if spell.kind == "arcane" and not spell.book.strip():
                message = f"Name the book that holds {spell.name}; a book holds {SPELLS_A_BOOK}."
                work.to_do(message, "spells", spell.id, "book")


def _work_out_fairy_magic(sheet: Character, work: Workings) -> None:
    rules, table = sheet.rules(), sheet.character_class.table
    known = Counter(spell.kind for spell in sheet.spells)
    terms = [Term(sheet.kindred.name, 1)] if "glamour" in rules else []
    if "Glamours known" in columns_of(work.ruleset, table):
        terms.append(work.look_up(table, sheet.level, "Glamours known"))
    glamours = work.number("glamours", "Glamours known", terms, "Classes").value if terms else 0
    check_count(work, "glamours", known["glamour"], glamours, "spells", "gain_magic")
    check_count(work, "knacks", known["knack"], int("knack" in rules), "spells", "gain_magic")
    if "rune" in rules and not known["rune"]:
        work.to_do("Choose a lesser rune.", "spells", action="gain_magic")


def work_out_daily_uses(sheet: Character, work: Workings) -> None:
    rules = sheet.rules()
    for trait in DAILY_TRAITS:
        if (rule := trait.replace("_", " ")) not in rules:
            continue
        if trait == "gaze":
            term = work.look_up("breggle", row_for(work.ruleset, "breggle", sheet.level), "Gazes")
        elif trait == "enchantment" or (trait == "melody" and "melodies" in rules):
            term = Term("One for each level", sheet.level)
        else:
            term = Term("Once a day", 1)
        work.number("uses_a_day", f"{rule.capitalize()}, uses a day", [term], "Traits", trait)


def work_out_runes(sheet: DolmenwoodSheet, work: Workings) -> None:
    for spell in sheet.spells:
        if spell.kind == "rune" and spell.grade and spell.uses is None:
            row = row_for(work.ruleset, "runes", work.derived.capabilities.level)
            grade = spell.grade.capitalize()
            work.number("rune_uses", "Uses", [work.look_up("runes", row, grade)], "Runes", spell)
            period = work.figure("runes", row, f"{grade}, per")
            if period.value not in get_args(Period):
                work.problem(
                    f"{period.label} should be one of {', '.join(get_args(Period))}.", "overrides"
                )
            else:
                work.text(
                    "rune_period", "Per", str(period.value), [work.cite(period)], "Runes", spell
                )


def work_out_turning(sheet: Character, work: Workings) -> None:
    """Both are 0 but for what modifies them, such as a holy symbol of silver or gold."""
    if "turn undead" in sheet.rules():
        work.number("turning", "Turning bonus", [], "Classes")
        work.number("undead_turned", "Further undead turned", [], "Classes")


def _as_a_trait(power: Power, level: int) -> Power:
    """A woodgrue picks one melody, and a bard enchants more kinds as the levels come."""
    if tag(power.name) == "melody" and power.effects:
        return Spell(**dict(power), one_effect=True, save_shift=2, shift_for="fairy or demi-fey")
    if tag(power.name) == "enchantment" and power.only:
        more = (kinds for least, kinds in _ENCHANTED_FROM.items() if level >= least)
        return power.model_copy(update={"only": " or ".join((power.only, *more))})
    return power


def fitted_power(sheet: DolmenwoodSheet, derived: Derived, at: PowerAt) -> Power:
    """A rune or a daily trait, with the uses that the sheet's level gives it."""
    power = at.power
    if at.giver is not None:
        uses = derived.get("uses_a_day", tag(power.name).replace(" ", "_"))
        if uses is None or isinstance(at.giver, Gear):
            return power
        counted = power.model_copy(update={"uses": max(0, uses.value)})
        return _as_a_trait(counted, derived.capabilities.level)
    if period := derived.get("rune_period", power):
        count = max(0, derived.number("rune_uses", power))
        return power.model_copy(update={"uses": count, "per": period.value})
    if is_ranked(power) and power.uses is not None:
        return power.model_copy(update={"uses": None})
    return power
