"""Armour Class, Save Targets and Magic Resistance."""

from tabard.rules.games.dolmenwood.documents.conditions import CHESTER, WILDER
from tabard.rules.games.dolmenwood.documents.entries import Gear
from tabard.rules.games.dolmenwood.documents.sheets import Character
from tabard.rules.games.dolmenwood.documents.vocabulary import CATEGORIES, FORCE_SHIELD
from tabard.rules.games.dolmenwood.values.attributes import modifier
from tabard.rules.games.dolmenwood.values.bonuses import GrantedBonus, terms_for
from tabard.rules.games.dolmenwood.values.limits import penalty
from tabard.rules.games.dolmenwood.values.tables import columns_of
from tabard.rules.values.terms import Op, Term, unless_zero
from tabard.rules.values.workings import Workings

SHAPES = {"chester": CHESTER, "wilder": WILDER}

_UNARMOURED = 10
_FORBIDDEN = -2
_FORCE_SHIELD = 15


def work_out_armour_class(sheet: Character, bonuses: list[GrantedBonus], work: Workings) -> None:
    armour, shield, table = sheet.worn("armour"), sheet.worn("shield"), sheet.character_class.table
    terms: list[Term | None] = [Term("No armour", _UNARMOURED)]
    if armour:
        terms = _worn_terms(sheet, armour, work)
    terms.append(modifier(work, "DEX"))
    if shield:
        bonus = work.number("shield", "Shield", _worn_terms(sheet, shield, work), "Armour")
        terms.append(bonus.term(shield.name))
    if "AC bonus" in columns_of(work.ruleset, table):
        terms.append(work.look_up(table, sheet.level, "AC bonus"))
    terms += terms_for(bonuses, "AC", f"in {armour.bulk if armour else 'no'} armour")
    work.number("armour_class", "Armour Class", [*terms, force_shield(work)], "Armour")
    rules = sheet.rules()
    for rule, shape in SHAPES.items():
        if rule in rules:
            listed = [work.look_up("shape", shape, "AC")]
            work.number("armour_class", "Armour Class", listed, "Kindreds", shape)


def force_shield(work: Workings) -> Term | None:
    return Term("Force shield", _FORCE_SHIELD, Op.AT_LEAST) if FORCE_SHIELD in work.tags else None


def _worn_terms(sheet: Character, item: Gear, work: Workings) -> list[Term | None]:
    return [
        Term(item.name, item.armour_class, caveats=item.caveats),
        unless_zero("Magic", item.plus),
        penalty(sheet, item, _FORBIDDEN, work),
    ]


def work_out_saves(sheet: Character, bonuses: list[GrantedBonus], work: Workings) -> None:
    for category in CATEGORIES:
        target = work.look_up(sheet.character_class.table, sheet.level, category)
        work.number("save", category, [target], "Saving Throws", category)
    work.number("save_bonus", "Save bonus", terms_for(bonuses, "saves"), "Saving Throws")
    terms = [modifier(work, "WIS"), *terms_for(bonuses, "Magic Resistance")]
    work.number("magic_resistance", "Magic Resistance", terms, "Saving Throws")
