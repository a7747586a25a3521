"""Talents, and what follows from the body: loads, RESISTANCE and the survival bases."""

from decimal import Context, Decimal

from tabard.rules.games.dragonnet.documents.entries import TALENTS
from tabard.rules.games.dragonnet.documents.sheets import Character, Creature, DragonNetSheet
from tabard.rules.games.dragonnet.documents.templates import Species
from tabard.rules.values.terms import Derived, Op, Term, note, unless_zero
from tabard.rules.values.workings import Workings

SPEEDS = {"Base": 1, "Walking": 2, "Running": 4, "Sprinting": 8, "Maximum": 12}
"""Multiples of the base speed."""

_UNCONSCIOUSNESS_BASE, _DEATH_BASE = 25, 40
_MOST_ARMOR = 23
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


def talent(derived: Derived, name: str) -> Term:
    return derived.value("talent", name).term()


def work_out_loads(sheet: DragonNetSheet, work: Workings) -> None:
    _, load, step = (
        work.decimal(key, column, _strength_terms(work, column), "3.2.3", unit="kg")
        for key, column in (("lift_kg", "LIFT"), ("load_kg", "LOAD"), ("load_step_kg", "LOAD STEP"))
    )
    masses = [
        unless_zero(item.counted_name, item.piece_weight * item.quantity)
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
    encumbrance = work.number("encumbrance", "Encumbrance", terms, "6.1")
    terms = [Term("Base", 1), encumbrance.term()]
    if work.ruleset.on("armor_fatigue"):
        terms += [Term(armor.name, armor.fatigue_modifier) for armor in sheet.in_use("armor")]
    work.number("fatigue_step", "Fatigue step", [*terms, Term("Never", 0, Op.AT_LEAST)], "6.2.1")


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
    terms = [unless_zero("Natural Resistance", _kind_of(sheet).natural_resistance)]
    terms += [Term(a.name, a.resistance, caveats=a.caveats) for a in sheet.in_use("armor")]
    work.number("resistance", "RESISTANCE", terms, "7.4.2.3")
    if (worn := sum(armor.resistance for armor in sheet.in_use("armor"))) > _MOST_ARMOR:
        work.problem(f"The armor worn adds up to {worn}; the most is {_MOST_ARMOR}.", "gear")
    body = talent(work.derived, "BOD")
    if not (isinstance(sheet, Creature) and sheet.fights_until_destroyed):
        terms = [Term("Base", _UNCONSCIOUSNESS_BASE), body, talent(work.derived, "WIL")]
        work.number("unconsciousness_base", "Unconsciousness", terms, "7.4.3")
    work.number("death_base", "Death", [Term("Base", _DEATH_BASE), body], "7.4.3")


def _kind_of(sheet: DragonNetSheet) -> Species | Creature:
    """Whatever holds the figures that a whole species shares."""
    if isinstance(sheet, Character):
        return sheet.species
    assert isinstance(sheet, Creature)
    return sheet


def work_out_size_and_speed(sheet: DragonNetSheet, work: Workings) -> None:
    kind = _kind_of(sheet)
    label, caveats = (kind.name, kind.caveats) if isinstance(kind, Species) else ("Listed", ())
    size = Term(label, kind.size_rating, caveats=caveats)
    work.number("size_rating", "Size Rating", [size], "7.4.2.1.3")
    terms = [Term(label, kind.base_speed, caveats=caveats), Term("Never", 0, Op.AT_LEAST)]
    base = work.number("base_speed", "Base", terms, "6.4.1", unit="m")
    for name, times in list(SPEEDS.items())[1:]:
        terms = [base.term("Base speed"), Term(name, times, Op.TIMES)]
        work.number("speed", name, terms, "6.4.1", name, unit="m")


def fatigue_rating(speed: int) -> int:
    """The Fatigue Rating of moving at a multiple of the base speed (6.4.2)."""
    return max(1, min(10, speed - 1))
