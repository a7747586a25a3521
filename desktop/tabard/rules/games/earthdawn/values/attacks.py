"""Attack and damage steps, and the limits on what a character can wield, wear and carry."""

from decimal import Decimal
from functools import cache, partial

from tabard.rules.documents.models import Entry
from tabard.rules.games.earthdawn.documents.entries import AttackKind, Gear
from tabard.rules.games.earthdawn.documents.sheets import Character, Creature, EarthdawnSheet
from tabard.rules.games.earthdawn.values.tables import attribute_step, work_out_step
from tabard.rules.values.terms import Op, Term, note, unless_zero
from tabard.rules.values.workings import Terms, Workings

UNARMED = "Unarmed"
MOST_BLOWS = 20


def work_out_attacks(sheet: EarthdawnSheet, work: Workings) -> None:
    if isinstance(sheet, Creature):
        for attack in sheet.attacks:
            _steps(work, attack, Term("Listed", attack.step), [Term("Listed", attack.damage_step)])
            count = [
                Term("Listed", attack.count),
                Term("Limit", 0, Op.AT_LEAST),
                Term("Limit", MOST_BLOWS, Op.AT_MOST),
            ]
            work.number("attack_count", "Attacks a round", count, "Attack Test", attack)
    strength, attack_step = attribute_step(work, "STR"), cache(partial(_attack_step, sheet, work))
    for weapon in sheet.in_use("weapon"):
        own = Term(weapon.name, weapon.damage_step, caveats=weapon.caveats)
        _steps(work, weapon, attack_step(weapon.use), [strength, own])
    for spell in (each for each in sheet.spells if each.no_matrix):
        base = None if spell.attribute == "none" else attribute_step(work, spell.attribute)
        _steps(work, spell, attack_step("spell"), [base, Term("Effect", spell.effect)])
        if spell.is_attack:
            dice = work.derived.value("damage_dice", spell)
            work.text("damage", "Damage", dice.value, dice.terms, "Damage Test", spell)
    if not (isinstance(sheet, Creature) and sheet.attacks):
        bare = note("No weapon", "Unarmed damage: from memory, not verified")
        _steps(work, UNARMED, attack_step("unarmed"), [strength, bare])


def _attack_step(sheet: EarthdawnSheet, work: Workings, kind: AttackKind) -> Term:
    if (trained := sheet.best(kind)) and (step := work.derived.get("step", trained)):
        return step.term()
    untrained = attribute_step(work, "PER" if kind == "spell" else "DEX")
    return untrained._replace(label=f"{untrained.label}, untrained")


def _steps(work: Workings, of: Entry | str, attack: Term, damage: Terms) -> None:
    work_out_step(work, "attack_step", "Attack", [attack], "Attack Test", of)
    work_out_step(work, "damage_step", "Damage", damage, "Damage Test", of)


def check_gear(sheet: Character, work: Workings) -> None:
    race, weapons = sheet.race, sheet.in_use("weapon")
    strength = work.derived.number("attribute", "STR")
    for weapon in weapons:
        largest = race.largest_for(weapon)
        if not race.smallest_weapon <= weapon.size <= largest:
            too = "large" if weapon.size > largest else "small"
            message = f"{weapon.name}, size {weapon.size}, is too {too} for {race.name} hands."
            work.problem(message, "gear", weapon.id)
        if strength < weapon.least_strength:
            work.problem(f"{weapon.name} needs STR {weapon.least_strength}.", "gear", weapon.id)
    if (shields := sheet.in_use("shield")) and not sheet.has_a_free_hand:
        message = f"{weapons[0].name} takes both hands, which leaves none for {shields[0].name}."
        work.problem(message, "gear", shields[0].id)
    for spare in shields[1:]:
        work.problem(f"Only one shield counts, so {spare.name} does not.", "gear", spare.id)
    for armor in sheet.in_use("armor"):
        if race.living_armor_only and not armor.living:
            message = f"{race.name} characters wear only living armor, and not {armor.name}."
            work.problem(message, "gear", armor.id)


def work_out_load(sheet: Character, work: Workings) -> None:
    race = sheet.race
    weights = [
        _in_all(it, sheet.weight_of(it), race.armor_weight) for it in sheet.gear if it.carried
    ]
    carried = work.decimal("carried", "Carried", weights, "Carrying", unit="lb")
    if carried.value > (most := work.derived.value("carry")).value:
        work.problem(f"The gear weighs {carried.text}; the most to carry is {most.text}.", "gear")
    costs = [_in_all(it, sheet.price_of(it), race.armor_price) for it in sheet.gear]
    work.decimal("gear_cost", "Cost of gear", costs, "Goods and Services")


def _in_all(item: Gear, each: Decimal, for_armor: float) -> Term | None:
    label = item.counted_name
    if item.is_made_to_measure and for_armor != 1:
        label += f", × {for_armor} for the race"
    return unless_zero(label, each * item.quantity, *item.caveats)
