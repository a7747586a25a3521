"""Attack and damage, for each way that a character can strike."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from tabard.rules.dice.notation import parse_dice
from tabard.rules.documents.tags import clauses
from tabard.rules.games.dolmenwood.documents.conditions import CHESTER, WILDER
from tabard.rules.games.dolmenwood.documents.entries import Gear
from tabard.rules.games.dolmenwood.documents.sheets import (
    MOST_EXHAUSTION,
    Character,
    DolmenwoodSheet,
)
from tabard.rules.games.dolmenwood.values.attributes import modifier
from tabard.rules.games.dolmenwood.values.bonuses import GrantedBonus, terms_for
from tabard.rules.games.dolmenwood.values.defenses import SHAPES
from tabard.rules.games.dolmenwood.values.limits import is_a, penalty
from tabard.rules.games.dolmenwood.values.tables import row_for
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Op, Term, note, unless_zero
from tabard.rules.values.workings import Workings

NATURAL_ARMS = ("Horns", "Instrument", "Unarmed", *SHAPES.values())

_FORBIDDEN = -4
_BACK_STAB = 4
_WILDER_ATTACK = 2
_SHAPE_DAMAGE = {CHESTER: "1", WILDER: "1d4"}


class Arm(NamedTuple):
    """One way to strike. `gear` has its figures, and `item` is the id of the sheet's own row."""

    gear: Gear
    item: str = ""
    shape: str = ""
    back_stab: bool = False

    @property
    def is_missile(self) -> bool:
        return "missile" in self.gear.qualities and "melee" not in self.gear.qualities

    @property
    def ranges_text(self) -> str:
        gear = self.gear
        return f"{gear.short}/{gear.medium}/{gear.long}′" if self.is_missile else ""


def arms_of(sheet: Character, ruleset: Ruleset) -> list[Arm]:
    """The weapons in use, then the other ways to use them, then what needs no weapon."""
    weapons = sheet.in_use("weapon")
    return [
        *(Arm(weapon, weapon.id) for weapon in weapons),
        *(arm for weapon in weapons for arm in _other_uses(sheet, weapon)),
        *_natural_arms(sheet, ruleset, armed=any("melee" in it.qualities for it in weapons)),
    ]


def _other_uses(sheet: Character, weapon: Gear) -> Iterator[Arm]:
    def used(how: str, **figures: object) -> Gear:
        named = {"id": f"{weapon.id}.{how}", "name": f"{weapon.name} ({how})"}
        return weapon.model_copy(update=named | figures)

    if {"melee", "missile"} <= set(weapon.qualities) and sheet.character_class.missiles:
        yield Arm(used("thrown", qualities=("missile",)), weapon.id)
    if is_a(weapon, "dagger") and "back-stab" in sheet.rules():
        yield Arm(used("back-stab", damage="3d4"), weapon.id, back_stab=True)


def _natural_arms(sheet: Character, ruleset: Ruleset, *, armed: bool) -> Iterator[Arm]:
    def own(name: str, damage: str) -> Gear:
        return Gear(id=f"own.{name.lower()}", name=name, damage=damage, thrusting=True)

    rules = sheet.rules()
    if "horns" in rules:
        horns = ruleset.figure("breggle", row_for(ruleset, "breggle", sheet.level), "Horns")
        yield Arm(own("Horns", str(horns.value)))
    if "instrument" in rules:
        yield Arm(own("Instrument", "1d4"))
    if ruleset.on("unarmed") or not armed:
        yield Arm(own("Unarmed", "1d2"))
    for rule, shape in SHAPES.items():
        if rule in rules:
            yield Arm(own(shape, _SHAPE_DAMAGE[shape]), shape=shape)


def work_out_exhaustion(sheet: DolmenwoodSheet, work: Workings) -> Term | None:
    """The penalty, as a term of Attack and damage."""
    terms = [
        unless_zero("Bad nights", -sheet.sleepless),
        unless_zero("Overexerted", -sheet.overexerted),
        Term("Worst penalty", -MOST_EXHAUSTION, Op.AT_LEAST),
    ]
    exhaustion = work.number("exhaustion", "Exhaustion", terms, "Rest and Healing")
    return exhaustion.term() if exhaustion.value else None


def work_out_attacks(sheet: Character, bonuses: list[GrantedBonus], work: Workings) -> None:
    exhaustion = work_out_exhaustion(sheet, work)
    # Each weapon starts from the table and not from the total, or a modifier would count twice.
    base = work.look_up(sheet.character_class.table, sheet.level, "Attack")
    work.number("attack", "Attack", [base, *terms_for(bonuses, "Attack")], "Attack Rolls")
    named = {each for it in bonuses for clause in clauses(it.when) for each in clause.tags}
    weapon_kinds = sorted(each.removeprefix("with ") for each in named)
    bonus_terms = cache(lambda to, *given: list(terms_for(bonuses, to, *given)))
    for arm in arms_of(sheet, work.ruleset):
        gear = arm.gear
        kinds = [f"with {kind}" for kind in weapon_kinds if is_a(gear, kind)]
        given = ["with missiles" if arm.is_missile else "with melee weapons", *kinds]
        shared = [unless_zero("Magic", gear.plus), exhaustion]
        terms = [
            base,
            modifier(work, "DEX" if arm.is_missile else "STR"),
            Term("Back-stab", _BACK_STAB) if arm.back_stab else None,
            Term(arm.shape, _WILDER_ATTACK) if arm.shape == WILDER else None,
            penalty(sheet, gear, _FORBIDDEN, work),
            *shared,
            *bonus_terms("Attack", *given),
        ]
        work.number("attack", "Attack", terms, "Attack Rolls", gear)
        dice = parse_dice(gear.damage or "0")
        terms = [
            note(f"{gear.name}: {dice}", *gear.caveats),
            None if arm.is_missile or arm.shape else modifier(work, "STR"),
            *shared,
            *bonus_terms("damage", *given),
        ]
        work.dice("damage", "Damage", dice, terms, "Damage Rolls", gear)
        if arm.shape:
            listed = [work.look_up("shape", arm.shape, "Attacks")]
            work.number("attacks_a_round", "Attacks a round", listed, "Kindreds", gear)
    if "horns" in sheet.rules():
        work.figure("breggle", row_for(work.ruleset, "breggle", sheet.level), "Horns")
