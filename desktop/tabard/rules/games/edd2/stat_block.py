"""Reading and writing a creature as text, in the form of a row of the bestiary."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from tabard.rules.documents.models import CUSTOM
from tabard.rules.games.edd2.documents.damage_types import DAMAGE_TYPES, STANCES
from tabard.rules.games.edd2.documents.entries import (
    STANCE_LABELS,
    Arm,
    Attack,
    Material,
    Special,
)
from tabard.rules.games.edd2.documents.powers import SPECIAL_EFFECTS, Power, rider_for
from tabard.rules.games.edd2.documents.sheets import MULTIATTRIBUTES, Character, Creature, Edd2Sheet
from tabard.rules.games.edd2.values.traits import resistances_of, specials_of
from tabard.rules.stat_blocks.formats import StatBlockFormat, carried_over, fields_of
from tabard.rules.stat_blocks.patterns import TAKEN, label, number, words
from tabard.rules.stat_blocks.reader import Match, Mention, Reader, as_name, spelled
from tabard.rules.text import one_line
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived

# With the spellings that the bestiary's pages have.
_SPECIALS = {it: it for it in get_args(Special)} | {
    "see invisible": "sees invisible",
    "invisibility": "invisible",
    "invisiblity": "invisible",
}
_STANCES = {STANCE_LABELS[it]: it for it in STANCES} | {"vulnurable to": "vulnerable"}
_EFFECTS = {it: it for it in SPECIAL_EFFECTS} | {
    "blind": "blindness",
    "paralysis": "paralyzation",
    "paralyze": "paralyzation",
    "stupid": "stupidity",
    "transform": "transformation",
}
_SPECIAL_ATTACK = re.compile(r"\b(grab|swallow|tail|trample|gaze)s?\b", re.IGNORECASE | re.ASCII)
_BREATH = re.compile(r"(?:\w+ )?breath", re.IGNORECASE)

_EMPTY = rf"(?:-|{words('none')})(?=\s|{TAKEN}|$)"
_HELD = rf"{label('Armor', 'Armour', 'Armor (held)')}(\d+)(?: \( (\d+) \))?"
_COUNT = r"\d{1,2} x?\s"
_ATTACK = (
    rf"(?P<counts>(?:{_COUNT} or )*{_COUNT})? (?:{words('by weapon')}(?! \( \d)"
    rf"|(?P<name>[^\W\d](?:(?!\sor\s)[^(),;:.{TAKEN}]){{0,40}}?) "
    rf"\( (?P<damage>\d{{1,3}}) (?P<riders>\+[^(){TAKEN}]{{1,80}})?\))"
)
_SAVES = rf"(?P<saves>[-+] \d{{1,2}}) {words('saves', 'save')}"
_ATTRIBUTE = (
    rf"(?:{_SAVES}"
    rf"|(?P<attribute>{words(*MULTIATTRIBUTES)})(?: x (?P<times>\d{{1,2}}))?"
    rf"|{words('mystical', 'mythical')} \( (?P<mystical>{words(*get_args(Material))}) \)"
    rf"|(?P<stance>{words(*_STANCES)})? (?P<type>{words(*DAMAGE_TYPES)})"
    rf"|(?P<special>{words(*_SPECIALS)}))(?! \( [as][\s/)])"
)
_POWER = rf"([^\W\d][^(),;:.{TAKEN}]{{0,30}}?) \( (a|s|a / s) \)"

_Together = list[tuple[dict[str, Any], list[int]]]
"""Attacks that are made in one round, each with the counts that it may have."""


class BestiaryFormat(StatBlockFormat[Edd2Sheet, Creature]):
    example = (
        "Cave lurker HD: 6\n"
        "move: 8\n"
        "Armor: 4 (3)\n"
        "2x claws (2), bite (1) +1 saves, agile, night vision, resistant to cold, poison - -"
    )
    opening = rf"{label('HD')}\d[^.]{{0,20}}?{label('move', 'mv', 'Armor', 'Armour')}"
    # The rate of a B/X block, or its Armor Class, is not this game's.
    opening += r"(?!\d+ '| class)"
    furniture = "Creature Basics Attacks Attributes Powers(?: Description)?"
    figures = rf"\( \d+ (?:\+[^()]*)?\)|{words('Attributes')} :[^\n]*"
    combat_values = frozenset({"armor", "armor_held", "armor_ignored", "save_dice", "skill_dice"})
    bookkeeping = frozenset({"used", "ready_in"})

    def read(self, reader: Reader) -> None:
        hd = reader.find(rf"{label('HD')}(\d{{1,3}})(?![\d.+/])(?: - (\d{{1,3}}))?")
        if hd and reader.take(hd, hd=int(hd[1])) and hd[2]:
            reader.warn(f"HD is given as {hd[1]}-{hd[2]}; the sheet has the lowest.")
        if match := reader.find(rf"{label('move', 'mv')}(?:(\d{{1,3}})(?!\d)|\( (\d{{1,3}}) \))"):
            is_first_edition = match[0].lower().startswith("mv")
            if reader.take(match, move=int(match[1] or match[2])) and match[2]:
                reader.note(match)
            if is_first_edition:
                reader.warn("This is first-edition edd, with armor on another scale.")
                reader.expect("armor", "attacks")
                return
        if match := reader.find(_HELD):
            held = {"armor_held": number(match[2][:9])} if match[2] else {}
            reader.take(match, armor=number(match[1][:9]), **held)
            end = _read_attacks(reader, _past(reader, "[,;]", match.end()))
            _read_powers(reader, _read_attributes(reader, _past(reader, "[,;]", end)))
        reader.expect("hd", "move", "armor", "attacks")

    def listed(self, sheet: Edd2Sheet, derived: Derived, ruleset: Ruleset) -> dict[str, Any]:
        figures = ("hd", "move", "armor_held", "magic_level", "magic_points")
        health, resistances = derived.number("health_levels"), resistances_of(sheet).listed
        implied = {name.capitalize() for name in specials_of(sheet)}
        own = [each for each in resistances if each.source not in implied]
        return {
            **fields_of(sheet, "mystical weight_kg helmet shield heavy_armor"),
            **{what: derived.number(what) for what in figures},
            **{stance: [it.type for it in own if it.stance == stance] for stance in STANCES},
            "armor": derived.number("armor_seen" if derived.get("armor_seen") else "armor"),
            "wears_armor": sheet.is_armored,
            "health_levels": None if health == derived.number("hd") else health,
            "save_bonus": derived.number("save_bonus") or None,
            "attributes": {name: derived.number(name) for name in MULTIATTRIBUTES},
            "special": list(specials_of(sheet)),
            "attacks": [_listed_arm(sheet, arm, derived) for arm in sheet.arms],
            "skills": carried_over(sheet.skills),
            "spells": carried_over(sheet.spells),
            "powers": carried_over(it for it in sheet.powers if it.trigger != "always" or it.when),
        }

    def write(self, creature: Creature, derived: Derived) -> list[str]:
        attacks = "".join(
            f"{' or ' if each.alternative else ', '}{_attack_text(each)}"
            for each in creature.attacks
        )
        attributes = [f"{creature.save_bonus:+d} saves"] if creature.save_bonus else []
        for name, times in creature.attributes:
            if times:
                attributes.append(name if times == 1 else f"{name} x{times}")
        if creature.mystical:
            attributes.append(f"mystical ({creature.mystical})")
        attributes += creature.trait_phrases
        cells = (attacks.removeprefix(" or ").removeprefix(", "), ", ".join(attributes))
        return [
            f"{creature.name} HD: {creature.hd}",
            f"move: {creature.move}",
            f"Armor: {creature.armor} ({creature.armor_held})",
            " ".join(cell or "-" for cell in cells) + ("" if creature.powers else " - -"),
        ]


def _past(reader: Reader, pattern: str, start: int) -> int:
    """Take `pattern` if it stands here, and return where the next thing starts."""
    match = reader.at(pattern, start)
    return match.end() if match and reader.take(match) else start


def _read_attacks(reader: Reader, start: int) -> int:
    start = _past(reader, rf"{words('Attacks', 'Attacks (damage)')} :", start)
    if (empty := reader.at(_EMPTY, start)) and reader.take(empty, attacks=[]):
        return empty.end()
    joint, sets = "", list[_Together]()
    while match := reader.at(rf"{joint}{_ATTACK}", start):
        counts = [int(it) for it in re.findall(r"\d+", match["counts"] or "1")]
        attack, is_whole = _attack(reader, match)
        if _BREATH.fullmatch(attack["name"]) and match["name"]:
            harm = f"{match['damage']} {attack.get('types', [''])[-1]} damage"
            reader.mentions.append(Mention(attack["name"], harm))
            reader.take(match, attacks=[])
        elif all(reader.fits({"attacks": [attack | {"count": it}]}) for it in counts):
            if not sets or match["other"]:
                sets.append([])
            sets[-1].append((attack, counts))
            reader.take(match)
        if not is_whole:
            reader.warn(f"Only in part applied: {reader.written(match).lstrip(', ')}")
        joint, start = r"(?:,? (?P<other>or)\s|,|and\s) ", match.end()
    if sets:
        reader.data["attacks"] = list(_ways(sets))
    return start


def _ways(sets: list[_Together]) -> Iterator[dict[str, Any]]:
    """In "2 or 4x claws, bite" the bite comes with either number of claws."""
    ways = (
        [attack | {"count": counts[min(way, len(counts) - 1)]} for attack, counts in together]
        for together in sets
        for way in range(max(len(counts) for _, counts in together))
    )
    for place, way in enumerate(ways):
        for index, attack in enumerate(way):
            yield attack | {"alternative": place > 0 and index == 0}


def _attack(reader: Reader, match: Match) -> tuple[dict[str, Any], bool]:
    """An attack, and whether all of it was understood."""
    if not match["name"]:
        reader.warn("An attack by weapon lists no damage; it does 1 until you set it.")
        return {"name": "Weapon", "caveat": "its damage is the weapon’s, and is not listed"}, True
    attack: dict[str, Any] = {
        "name": as_name(reader.written(match, "name")),
        "damage": int(match["damage"]),
    }
    if special := _SPECIAL_ATTACK.search(match["name"]):
        attack["form"] = special[1].casefold()
    unknown = []
    for rider in (match["riders"] or "").split("+")[1:]:
        if effect := spelled(rider, _EFFECTS):
            attack["powers"] = [*attack.get("powers", ()), rider_for(_EFFECTS[effect])]
        elif kind := spelled(rider, DAMAGE_TYPES):
            attack["types"] = [*attack.get("types", ("physical",)), kind]
        elif spelled(rider, ("wounding",)):
            attack["wounding"] = True
        elif spelled(rider, ("ignores armor", "ignore armor")):
            attack["ignores_armor"] = True
        else:
            unknown.append(f"+{one_line(rider)}")
    return attack | {"notes": " ".join(unknown)}, not unknown


def _read_attributes(reader: Reader, start: int) -> int:
    # A table of creatures gives the saves a column of their own.
    if match := reader.at(rf"{words('Saves')} : (?:([-+] \d{{1,2}})|{_EMPTY})", start):
        reader.take(match, save_bonus=number(match[1]) if match[1] else None)
        start = match.end()
    start = _past(reader, rf"{words('Attributes')} :", start)
    if (end := _past(reader, _EMPTY, start)) > start:
        return end
    stance = ""
    while True:
        if match := reader.at(_ATTRIBUTE, start):
            stance = _STANCES.get(spelled(match["stance"] or "", _STANCES), stance)
            stance = stance if match["type"] else ""
            if fields := _attribute(match, stance):
                reader.take(match, **fields)
        elif not (match := reader.at(r"[a-z][a-z\s'-]{1,25}(?=[,;])", start)):
            return start
        # Only a space parts this cell from the next, so the list ends where its commas do.
        if not (comma := reader.at("[,;]", match.end())):
            return match.end()
        start = comma.end()


def _attribute(match: Match, stance: str) -> dict[str, object]:
    if match["saves"]:
        return {"save_bonus": number(match["saves"])}
    if match["attribute"]:
        name = spelled(match["attribute"], MULTIATTRIBUTES)
        return {"attributes": {name: int(match["times"] or 1)}}
    if match["mystical"]:
        return {"mystical": match["mystical"]}
    if match["special"]:
        return {"special": [_SPECIALS.get(spelled(match["special"], _SPECIALS))]}
    return {stance: [match["type"]]} if stance else {}


def _read_powers(reader: Reader, start: int) -> None:
    start = _past(reader, _EMPTY, start)
    while match := reader.at(rf",? {_POWER}", start):
        marks, start = match[2].lower(), match.end()
        name = as_name(reader.written(match, 1))
        known = reader.ruleset.library.find(Power, name)
        power = {"name": name, "at_will": "a" in marks, "silent": "s" in marks}
        reader.take(match, powers=[power if known else power | {"source": CUSTOM}])
        if known:
            reader.warn(f"{known.name} has the library’s figures; check them.")
        else:
            reader.warn("Its powers have only their names; enter what they do.")
    _past(reader, _EMPTY, start)


def _listed_arm(sheet: Edd2Sheet, arm: Arm, derived: Derived) -> dict[str, Any]:
    (attack,) = carried_over([arm])
    if isinstance(sheet, Character):
        attack = {key: value for key, value in attack.items() if key in Attack.model_fields}
        attack |= {"count": derived.number("attacks"), "alternative": arm is not sheet.arms[0]}
    return attack | {"damage": derived.number("damage", arm)}


def _attack_text(attack: Attack) -> str:
    harm = str(attack.damage)
    for power in attack.powers:
        does = {
            it.condition.name if it.condition else ""
            for it in power.effects
            if it.condition or it.kills
        }
        harm += "".join(f" +{name}" for name, it in SPECIAL_EFFECTS.items() if it.condition in does)
    if attack.wounding:
        harm += " +wounding"
    if attack.ignores_armor:
        harm += " +ignores armor"
    count = f"{attack.count}x " if attack.count > 1 else ""
    return f"{count}{attack.name} ({harm})"


STAT_BLOCK = BestiaryFormat()
