"""A creature's listed figures, with the usual ones for its level where none is listed."""

import re

from tabard.rules.dice.notation import Dice, Pool, parse_dice
from tabard.rules.dice.odds import distribution
from tabard.rules.games.dolmenwood.documents.entries import Attack
from tabard.rules.games.dolmenwood.documents.sheets import Creature
from tabard.rules.games.dolmenwood.documents.vocabulary import CATEGORIES
from tabard.rules.games.dolmenwood.values.attacks import work_out_exhaustion
from tabard.rules.games.dolmenwood.values.defenses import force_shield
from tabard.rules.games.dolmenwood.values.load import speed_changes
from tabard.rules.games.dolmenwood.values.skills import BASIC_SKILLS, DEFAULT_TARGET
from tabard.rules.games.dolmenwood.values.tables import row_for
from tabard.rules.values.terms import Op, Term, note
from tabard.rules.values.workings import Workings

_RULE = "Monsters"
_CLAW_OR_BITE = re.compile(r"\b(claw|bite)s?\b", re.IGNORECASE)


def hit_dice(sheet: Creature) -> Dice:
    return parse_dice(sheet.hit_dice) if sheet.hit_dice else Dice((Pool(sheet.level, 8),))


def average(dice: Dice) -> int:
    """Rounded down, as the books list it."""
    return int(round(distribution(dice).mean(), 6))


def routines_of(sheet: Creature) -> list[list[Attack]]:
    """The creature's alternatives for a round, each a list of attacks that come together."""
    together = [
        attack
        for attack in sheet.attacks
        if attack.made == "together"
        or (attack.made == "as usual" and _CLAW_OR_BITE.search(attack.name))
    ]
    return [
        together if attack in together else [attack]
        for attack in sheet.attacks
        if attack not in together[1:]
    ]


def routine_name(attacks: list[Attack]) -> str:
    return " and ".join(f"{it.count} {it.name}".removeprefix("1 ") for it in attacks)


def work_out_creature(sheet: Creature, work: Workings) -> None:
    def listed(figure: int | None, column: str = "") -> Term:
        if figure is None:
            return work.look_up("monster", row_for(work.ruleset, "monster", sheet.level), column)
        return Term("Listed", figure)

    work.number(
        "armour_class", "Armour Class", [listed(sheet.armour_class), force_shield(work)], _RULE
    )
    terms = [_hit_points(sheet), Term("Alive", 1, Op.AT_LEAST)]
    work.number("hit_points", "Max HP", terms, _RULE)
    for category in CATEGORIES:
        target = listed(getattr(sheet.saves, category), category)
        work.number("save", category, [target], "Saving Throws", category)
    work.number("save_bonus", "Save bonus", [], "Saving Throws")
    work.number("magic_resistance", "Magic Resistance", [listed(sheet.magic_resistance)], _RULE)
    for skill in BASIC_SKILLS:
        work.number("skill_target", skill, [DEFAULT_TARGET], "Skill Checks", skill)
    work.number("speed", "Speed", [listed(sheet.speed), *speed_changes(work)], _RULE)
    work.number("morale", "Morale", [listed(sheet.morale)], "Morale")
    work.number("xp", "XP", [listed(sheet.xp)], _RULE)
    exhaustion = work_out_exhaustion(sheet, work)
    for attack in sheet.attacks:
        bonus = [listed(attack.bonus, "Attack"), exhaustion]
        work.number("attack", "Attack", bonus, "Attack Rolls", attack)
        if attack.damage:
            dice = parse_dice(attack.damage)
            source = note(f"Listed: {dice}", *attack.caveats)
            work.dice("damage", "Damage", dice, [source, exhaustion], "Damage Rolls", attack)
    if not (sheet.attacks or sheet.spells or sheet.powers):
        work.to_do("Add an attack or a power.", "attacks")
    if len(sheet.attacks) > 1:
        text = ", or ".join(map(routine_name, routines_of(sheet)))
        inferred = any(attack.made == "as usual" for attack in sheet.attacks)
        mark = "Which attacks come together is inferred" if inferred else ""
        reason = "Claws and a bite come together, unless it is listed" if inferred else "As listed"
        work.text("routine", "Each round", text, [note(reason, mark)], _RULE)


def _hit_points(sheet: Creature) -> Term:
    if sheet.hit_points is not None:
        return Term("Listed", sheet.hit_points)
    dice = hit_dice(sheet)
    return Term(f"Average of {dice}, rounded down", average(dice))
