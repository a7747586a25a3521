"""Dolmenwood's stat blocks. Several layouts are read, and the Monster Book's is written."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from tabard.rules.dice.notation import parse_dice
from tabard.rules.documents.powers import Power
from tabard.rules.games.dolmenwood.documents.entries import Attack
from tabard.rules.games.dolmenwood.documents.sheets import Character, Creature, DolmenwoodSheet
from tabard.rules.games.dolmenwood.documents.vocabulary import CATEGORIES
from tabard.rules.games.dolmenwood.stat_block import generator_export, monster_book, old_school
from tabard.rules.games.dolmenwood.stat_block.attacks import ANY_WEAPON
from tabard.rules.games.dolmenwood.values.attacks import arms_of
from tabard.rules.games.dolmenwood.values.creatures import average, hit_dice, routines_of
from tabard.rules.stat_blocks.formats import Exported, StatBlockFormat, carried_over, fields_of
from tabard.rules.stat_blocks.patterns import dice_text
from tabard.rules.stat_blocks.reader import Reader
from tabard.rules.text import one_line
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived


class MonsterBookFormat(StatBlockFormat[DolmenwoodSheet, Creature]):
    example = (
        "Marsh Hound\n"
        "Medium Animal—Animal Intelligence—Neutral\n"
        "Level 2 AC 13 HP 2d8 (9) Saves D12 R13 H14 B15 S16\n"
        "Attacks Bite (+1, 1d6)\n"
        "Speed 50 Swim 30 Morale 7 XP 20"
    )
    opening = rf"{monster_book.OPENING}|{old_school.OPENING}"
    figures = rf"{monster_book.FIGURES}|{old_school.FIGURES}"
    furniture = r"(?<![^\n])part\s\w+ \| [a-z\x20]{1,30}(?:\n\d{1,3})?(?![^\n])"
    save_names: ClassVar[Mapping[str, str]] = old_school.SAVE_NAMES
    has_description = True
    combat_values = frozenset({"save_bonus"})
    bookkeeping = frozenset({"used", "ready_in"})
    export_schema = generator_export.SCHEMA

    def read_export(self, data: Mapping[str, Any], ruleset: Ruleset) -> Exported:
        return generator_export.read_export(data, ruleset)

    def read(self, reader: Reader) -> None:
        is_own = reader.at(monster_book.OPENING, reader.body)
        (monster_book if is_own else old_school).read(reader)

    def listed(self, sheet: DolmenwoodSheet, derived: Derived, ruleset: Ruleset) -> dict[str, Any]:
        data: dict[str, Any] = {
            what: derived.number(what) for what in ("armour_class", "magic_resistance")
        }
        data |= {
            "speed": max(0, derived.number("speed")),
            "saves": {it: max(1, min(30, derived.number("save", it))) for it in CATEGORIES},
            "hit_points": derived.number("hit_points"),
            "spells": carried_over(sheet.spells),
            "powers": carried_over(map(_without_standing_modifiers, sheet.powers)),
        }
        if isinstance(sheet, Character):
            return data | _of_character(sheet, derived, ruleset)
        assert isinstance(sheet, Creature)
        return data | _of_creature(sheet, derived)

    def write(self, creature: Creature, derived: Derived) -> list[str]:
        alignment = "Any Alignment" if creature.alignment == "any" else creature.alignment
        kind = (f"{creature.size} {creature.type}", creature.intelligence, alignment)
        hit_points = str(derived.number("hit_points"))
        if creature.hit_dice:
            hit_points = f"{creature.hit_dice} ({hit_points})"
        saves = " ".join(f"{it[0]}{derived.number('save', it)}" for it in CATEGORIES)
        routines = [" and ".join(map(_attack_text, each)) for each in routines_of(creature)]
        if len(routines) > 1:
            routines = [f"[{each}]" if ") and " in each else each for each in routines]
        speeds = one_line(f"{creature.speed} {creature.other_speeds}")
        lines = [
            creature.name,
            "—".join(filter(None, kind)).title(),
            f"Level {creature.level} AC {creature.armour_class} HP {hit_points} Saves {saves}",
            f"Attacks {' or '.join(routines) or 'None'}",
            f"Speed {speeds} Morale {creature.morale} XP {creature.xp:,}",
        ]
        if creature.number_met:
            lines.append(f"Encounters {creature.number_met}")
        return lines


def _attack_text(attack: Attack) -> str:
    harm = "" if attack.caveat == ANY_WEAPON and attack.damage == "1d6" else attack.damage
    bands = (attack.short, attack.medium, attack.range) if attack.short else (attack.range,)
    parts = (
        f"{attack.bonus:+d}",
        " + ".join(filter(None, (harm, attack.effect))),
        f"range {'/'.join(f'{feet}′' for feet in bands)}" if attack.range else "",
    )
    count = f"{attack.count} " if attack.count > 1 else ""
    return f"{count}{attack.name} ({', '.join(filter(None, parts))})"


def _without_standing_modifiers(power: Power) -> Power:
    """The listed figures already include those that always hold."""
    if power.trigger != "always" or power.when:
        return power
    effects = tuple(
        effect.model_copy(update={"modifiers": tuple(it for it in effect.modifiers if it.when)})
        for effect in power.effects
    )
    return power.model_copy(update={"effects": effects})


def _of_creature(sheet: Creature, derived: Derived) -> dict[str, Any]:
    data = fields_of(
        sheet,
        "size type intelligence alignment level shield metal_armour immunities other_speeds "
        "number_met rolls_hit_points",
    )
    if sheet.hit_dice or sheet.hit_points is None:
        data["hit_dice"] = dice_text(hit_dice(sheet))
        usual = average(parse_dice(data["hit_dice"]))
        if sheet.hit_points is None and derived.number("hit_points") == usual:
            data["hit_points"] = None
    routines, attacks = routines_of(sheet), []
    for routine in routines:
        made = "together" if len(routine) > 1 else "alone" if len(routines) > 1 else "as usual"
        for attack, copy in zip(routine, carried_over(routine), strict=True):
            damage = dice_text(derived.value("damage", attack).value) if attack.damage else ""
            bonus = derived.number("attack", attack)
            attacks.append(copy | {"bonus": bonus, "damage": damage, "made": made})
    morale, xp = max(2, min(12, derived.number("morale"))), max(0, derived.number("xp"))
    return data | {"attacks": attacks, "morale": morale, "xp": xp}


def _of_character(sheet: Character, derived: Derived, ruleset: Ruleset) -> dict[str, Any]:
    armour, attacks = sheet.worn("armour"), list(_weapons(sheet, derived, ruleset))
    return {
        **fields_of(sheet, "level alignment"),
        **fields_of(sheet.kindred, "size type"),
        "intelligence": "sentient",
        # A character never checks Morale, and the highest never fails.
        "morale": 12,
        "shield": sheet.worn("shield") is not None,
        "metal_armour": armour is not None and armour.metal and not armour.is_magic,
        "attacks": [it | {"made": "alone"} for it in attacks] if len(attacks) > 1 else attacks,
    }


def _weapons(sheet: Character, derived: Derived, ruleset: Ruleset) -> Iterator[dict[str, Any]]:
    for arm in arms_of(sheet, ruleset):
        gear = arm.gear
        if not (arm.shape or arm.back_stab):
            ranges = {"short": gear.short, "medium": gear.medium, "range": gear.long or 1}
            yield {
                **fields_of(gear, "name material element"),
                "magic": gear.is_magic,
                "bonus": derived.number("attack", gear),
                "damage": dice_text(derived.value("damage", gear).value),
                **(ranges if arm.is_missile else {}),
            }
