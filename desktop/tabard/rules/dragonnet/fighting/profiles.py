"""Reading a fighter's numbers off their sheet."""

from dataclasses import replace

from tabard.rules.checks import Check
from tabard.rules.documents import Entry
from tabard.rules.dragonnet.casting import castable
from tabard.rules.dragonnet.entries import TALENTS, Attack, Gear, Skill, Use
from tabard.rules.dragonnet.fighters import Missile, Profile, Rules, Weapon
from tabard.rules.dragonnet.sheet import Character, Creature, DragonNetSheet
from tabard.rules.dragonnet.skills import Rated, is_usable, rated, used_for
from tabard.rules.dragonnet.styles import THROWN, Styles
from tabard.rules.dragonnet.survival import Vitals
from tabard.rules.gear import dice_and_terms
from tabard.rules.ruleset import Ruleset
from tabard.rules.values import Derived, Term

_NAMED_SKILLS: tuple[Use, ...] = ("disarm", "catch", "evade", "medicine")


def profile_of(sheet: DragonNetSheet, derived: Derived, ruleset: Ruleset) -> Profile:
    styles, on = Styles(sheet, derived, ruleset), ruleset.on
    weapons = (
        [_listed(each, derived) for each in sheet.attacks] if isinstance(sheet, Creature) else []
    )
    for item in (*sheet.in_use("weapon"), *styles.implied(), *filter(None, [styles.shield])):
        if style := styles.best_for(item):
            weapon = _wielded(item, style, derived, ruleset)
            weapons.append(replace(weapon, trained=styles.is_trained(style)))
    is_character = isinstance(sheet, Character)
    is_npc = not isinstance(sheet, Character) or sheet.npc
    counts_marks = is_character and ruleset.options["advancement"] != "ep"
    saves_dice = is_character and on("experience_dice_in_play")
    return Profile(
        rules=_rules(ruleset),
        weapons={weapon.id: weapon for weapon in weapons},
        dodge=Rated(
            styles.dodge.id, "dodge", derived.number("defense", styles.dodge.id or "Dodge")
        ),
        rolls_defense=ruleset.options["fixed_defense"] not in ("everyone", "npcs" * is_npc),
        resistance=derived.number("resistance"),
        vitals=Vitals.of(derived, ruleset),
        talents={name: derived.number("talent", name) for name in TALENTS},
        skills={
            it.id: rated(it, derived, ruleset) for it in sheet.skills if is_usable(it, derived)
        },
        used_for={
            use: rated(used_for(use, sheet, ruleset.library), derived, ruleset)
            for use in _NAMED_SKILLS
        },
        spells=castable(sheet, derived, ruleset),
        size=derived.number("size_rating"),
        base_speed=derived.number("base_speed"),
        fatigue_step=derived.number("fatigue_step"),
        burden=derived.number("encumbrance") * on("encumbrance_on_checks"),
        regeneration=(_regenerated(sheet, "round"), _regenerated(sheet, "minute")),
        experience_dice=derived.number("experience_dice") if saves_dice else 0,
        dice_spent=sheet.dice_spent if isinstance(sheet, Character) else 0,
        marks={skill.id: skill.marks for skill in sheet.skills} if counts_marks else {},
    )


def _regenerated(sheet: DragonNetSheet, each: str) -> int:
    return sum(gift.level for gift in sheet.gifts if gift.regenerates == each)


def _rules(ruleset: Ruleset) -> Rules:
    def pairs(table: str) -> dict[str, tuple[int, int]]:
        first, second = ruleset.library.tables[table].columns
        return {
            row: (
                int(ruleset.figure(table, row, first).number),
                int(ruleset.figure(table, row, second).number),
            )
            for row in ruleset.rows(table)
        }

    conditions = pairs("conditions")
    return Rules(
        precision=ruleset.options["impact_column"] == "Precision",
        sizes=ruleset.on("size_modifiers"),
        injury_hinders=ruleset.on("injury_in_combat"),
        fatigue_hinders=ruleset.on("fatigue_in_combat"),
        conditions=conditions | dict.fromkeys(("Entangled", "Held"), conditions["Partly immobile"]),
        called_shots=pairs("called_shots"),
        missiles=pairs("missiles"),
        ranges=tuple(pairs("range").values()),
    )


def _weapon(
    arm: Entry, name: str, style: Rated, traits: tuple[str, ...], derived: Derived
) -> Weapon:
    attack, defense = (Term(what, derived.number(what, arm)) for what in ("attack", "defense"))
    check = Check(f"IMPACT of {name}", *dice_and_terms(derived.value("impact", arm)))
    return Weapon(arm.id, name, attack, defense, check, style, frozenset(traits))


def _listed(attack: Attack, derived: Derived) -> Weapon:
    style = Rated("", attack.name, derived.number("attack", attack))
    return _weapon(attack, attack.name, style, attack.traits, derived)


def _wielded(item: Gear, style: Skill, derived: Derived, ruleset: Ruleset) -> Weapon:
    is_shield = item.type == "shield"
    name, traits = (f"{item.name} bash", ()) if is_shield else (item.name, style.traits)
    return replace(
        _weapon(item, name, rated(style, derived, ruleset), traits, derived),
        item="" if is_shield or item.innate else item.id.removesuffix(THROWN),
        stock=item.quantity,
        maneuver="bash" if is_shield else item.maneuver,
        missile=_missile(item, derived) if item.is_missile else None,
        guards_against=style.guards_against,
        against_weapons=style.against_weapons,
        disarm_bonus=style.disarm_bonus,
        mass_kg=item.mass_kg,
        length_m=item.length_m,
    )


def _missile(item: Gear, derived: Derived) -> Missile:
    thrown = item.group == "thrown"
    usual = {"archery": "arrow", "cross bows": "bolt"}.get(item.group, "axe or dagger")
    return Missile(
        kind=usual if item.missile == "none" else item.missile,
        effective=float(derived.value("range", item).value),
        maximum=item.maximum_range_m,
        metres_a_point=2 if thrown else 5,
        rounds_per_shot=item.rounds_per_shot,
        thrown=thrown,
    )
