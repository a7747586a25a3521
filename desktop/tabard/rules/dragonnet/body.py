"""Talents, and what follows from the body: loads, RESISTANCE and the survival bases."""

from decimal import Context, Decimal

from tabard.rules.documents import Entry
from tabard.rules.dragonnet.entries import TALENTS
from tabard.rules.dragonnet.sheet import Character, Creature, DragonNetSheet
from tabard.rules.values import Op, Term, note, unless_zero
from tabard.rules.workings import Workings

_TABLE_END = 20
_STRENGTH_FACTOR = Decimal("1.32")
_THREE_FIGURES = Context(prec=3)


def work_out_talents(sheet: DragonNetSheet, work: Workings) -> None:
    for name in TALENTS:
        if isinstance(sheet, Character):
            species = sheet.species
            terms = [
                Term("Bought", sheet.talents[name]),
                unless_zero(species.name, species.talents[name], *species.caveats),
            ]
        else:
            terms = [Term("Listed", sheet.talents[name])]
        work.number("talent", name, terms, "3.2", of=name)


def talent(work: Workings, name: str) -> Term:
    return work.derived.value("talent", name).term()


def work_out_loads(sheet: DragonNetSheet, work: Workings) -> None:
    _, load, step = (
        work.decimal(key, column, _strength_terms(work, column), "3.2.3", unit="kg")
        for key, column in (("lift_kg", "LIFT"), ("load_kg", "LOAD"), ("load_step_kg", "LOAD STEP"))
    )
    masses = [
        unless_zero(_counted(item, item.quantity), Decimal(str(item.mass_kg)) * item.quantity)
        for item in sheet.gear
        if item.carried
    ]
    carried = work.decimal("carried_kg", "Carried", masses, "6.1", unit="kg")
    terms = [
        carried.term(),
        load.term(sign=-1),
        step.term(op=Op.DIVIDE_UP),
        Term("No penalty within LOAD", 0, Op.AT_LEAST),
    ]
    work.number("encumbrance", "Encumbrance", terms, "6.1")


def _counted(entry: Entry, quantity: int) -> str:
    return entry.name if quantity == 1 else f"{quantity} × {entry.name}"


def _strength_terms(work: Workings, column: str) -> list[Term]:
    strength = work.derived.value("talent", "STR")
    row = max(-_TABLE_END, min(_TABLE_END, strength.value))
    term = work.look_up("strength", row, column)
    terms = [term._replace(caveats=term.caveats + strength.caveats)]
    if beyond := strength.value - row:
        extended = _THREE_FIGURES.multiply(term.amount, _STRENGTH_FACTOR**beyond)
        terms.append(Term(f"STR {strength.value} is off the table", extended - term.amount))
        terms.append(note("Extended by the formula: × 1.32 for each point of STR"))
    return terms


def work_out_survival(sheet: DragonNetSheet, work: Workings) -> None:
    terms = [unless_zero("Natural Resistance", _natural_resistance(sheet))]
    terms += [Term(a.name, a.resistance, caveats=a.caveats) for a in sheet.in_use("armor")]
    work.number("resistance", "RESISTANCE", terms, "7.4.2.3")
    body = talent(work, "BOD")
    if not (isinstance(sheet, Creature) and sheet.fights_until_destroyed):
        terms = [Term("Base", 25), body, talent(work, "WIL")]
        work.number("unconsciousness_base", "Unconsciousness", terms, "7.4.3")
    work.number("death_base", "Death", [Term("Base", 40), body], "7.4.3")


def _natural_resistance(sheet: DragonNetSheet) -> int:
    if isinstance(sheet, Character):
        return sheet.species.natural_resistance
    return sheet.natural_resistance if isinstance(sheet, Creature) else 0
