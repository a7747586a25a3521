"""From format 1, whose spells had fields of their own and whose daily traits were counted apart.

Data comes as it was typed. What cannot be understood is left for the models to name.
"""

import re
from copy import deepcopy
from itertools import combinations
from typing import Any

from tabard.rules.documents.as_typed import Data, objects_in, part, spellings
from tabard.rules.documents.models import CUSTOM
from tabard.rules.documents.short_form import respelled
from tabard.rules.text import fold, slug

_FIGURES = ("does", "dice", "condition", "duration", "element", "destructive", "hazard")
_OF_FORMAT_2 = ("effects", "uses", "per", "trigger", "grade", "usual_targets")
_OTHER_KEYS = (
    "id", "name", "source", "modifiers", "kind", "rank", "prepared", "cast", "at_will", "save",
    "on_save", "targets", "magical", "tags", "lasts",
)  # fmt: skip
_TABLE_HEADERS = {
    "prepared_or_uses_a_day": "prepared",
    "usual_number_of_targets": "targets",
    "a_save": "on_save",
    "rounds": "duration",
    "used_today": "cast",
}
_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "1", "x", "✓", "✔", "on", "t"), True),
    **dict.fromkeys(("false", "no", "n", "0", "-", "off", "f"), False),
}

# By rule: the library entry that had it, and the power that it has become.
_DAILY_TRAITS: dict[str, tuple[tuple[str, ...], Data]] = {
    "gaze": (
        ("breggle",),
        {
            "name": "Gaze",
            "only": "Human or Breggle",
            "save": "Spell",
            "tags": ["gaze"],
            "effects": [{"prompt": "cannot harm the breggle until dawn"}],
        },
    ),
    "melody": (
        ("woodgrue",),
        {
            "name": "Melody",
            "area": {"radius": 30},
            "only": "living",
            "save": "Spell",
            "tags": ["music"],
        },
    ),
    "wilder": (
        ("grimalkin",),
        {
            "name": "Wilder",
            "range": "self",
            "when": "badly hurt",
            "effects": [{"heal": "2d6"}, {"condition": {"name": "Wilder"}, "lasts": "2d4 rounds"}],
        },
    ),
    "enchantment": (
        ("bard",),
        {
            "name": "Enchantment",
            "range": "30",
            "levels": "2L",
            "save": "Spell",
            "tags": ["music"],
            "effects": [{"condition": {"name": "Fascinated"}}],
        },
    ),
    "healingtouch": (
        ("orderofstsedge", "stsedge"),
        {"name": "Healing touch", "range": "touch", "effects": [{"heal": "L"}]},
    ),
    "urgesteed": (("knight",), {"name": "Urge steed", "lasts": "6 turns"}),
}


def upgrade_entry(kind: str, data: Data) -> Data:
    if kind == "spell":
        return _spell({_TABLE_HEADERS.get(key, key): value for key, value in data.items()})
    if kind in ("kindred", "class", "trait"):
        data = _with_daily_traits(data, {})
    return data


def upgrade_sheet(data: Data) -> Data:
    data = respelled(data, "spells", "powers", "attacks", "used", "kindred", "class", "traits")
    _upgrade_origins(data)
    if isinstance(data.get("spells"), list):
        _upgrade_spells(data)
    return data


def _upgrade_origins(sheet: Data) -> None:
    counts = sheet.get("used")
    used = {fold(key): key for key in counts} if isinstance(counts, dict) else {}
    spent = {rule: sheet["used"].pop(key) for rule, key in used.items() if rule in _DAILY_TRAITS}
    for key in ("kindred", "class", "character_class"):
        if key in sheet:
            sheet[key] = _with_daily_traits(sheet[key], spent)
    if isinstance(sheet.get("traits"), list):
        sheet["traits"] = [_with_daily_traits(trait, spent) for trait in sheet["traits"]]
    if counts == {}:
        del sheet["used"]


def _with_daily_traits(given: Any, spent: Data) -> Any:
    """One that is only named gets its powers from the library, unless some have been used."""
    entry = {"name": given} if isinstance(given, str) else given
    if not isinstance(entry, dict):
        return given
    entry = respelled(entry, "name", "rule", "features", "powers")
    if "powers" in entry:
        return given
    if "features" in entry or "rule" in entry:
        features = [respelled(it, "rule", "from_level") for it in objects_in(entry, "features")]
        levels = {fold(str(it.get("rule"))): it.get("from_level", 1) for it in (entry, *features)}
    else:
        name = fold(str(entry.get("name")))
        rules = (rule for rule, (givers, _) in _DAILY_TRAITS.items() if name in givers)
        levels = {
            rule: {"gaze": 4, "urgesteed": 5}.get(rule, 1) for rule in rules if spent.get(rule)
        }
    powers = [
        {
            **deepcopy(power),
            "id": f"daily-{slug(power['name'])}",
            "source": CUSTOM,
            "from_level": levels[rule],
            "uses": 1,
            **({"used": spent[rule]} if spent.get(rule) else {}),
        }
        for rule, (_, power) in _DAILY_TRAITS.items()
        if rule in levels
    ]
    return {**entry, "powers": powers} if powers else given


def _upgrade_spells(sheet: Data) -> None:
    """A monster's own powers move to `powers`. One that a pack gave stays where it is looked up."""
    attacks = [respelled(it, "name", "effect") for it in objects_in(sheet, "attacks")]
    spells, powers = [], []
    for given in sheet["spells"]:
        old = {"name": given} if isinstance(given, str) else given
        if not isinstance(old, dict):
            spells.append(given)
            continue
        spell = _spell(old)
        if "effects" in spell and not spell.get("source"):
            spell["source"] = CUSTOM  # A namesake in the library came later, and was not meant.
        is_own = spell.get("source") == CUSTOM
        is_power = is_own and fold(str(spell.get("kind", "power"))) == "power"
        if is_power and isinstance(sheet.get("powers", []), list):
            powers += _on_their_attacks(_plain_power(spell), attacks)
        else:
            spells += _on_their_attacks(spell, attacks)
    sheet["spells"] = spells
    if powers:
        sheet["powers"] = [*sheet.get("powers", []), *powers]


def _plain_power(spell: Data) -> Data:
    of_a_spell = ("kind", "rank", "prepared", "at_will", "magical")
    power = {key: value for key, value in spell.items() if key not in of_a_spell}
    if _flag(spell.get("magical", True)) is not False:
        power["tags"] = ["magic", *power.get("tags", ())]
    return power


def _on_their_attacks(power: Data, attacks: list[Data]) -> list[Data]:
    """An attack's `effect` named the power that came with its hits, free of charge."""
    name = fold(str(power.get("name")))
    naming = [it for it in attacks if name and fold(str(it.get("effect", ""))) == name]
    if not naming or "trigger" in power:
        return [power]
    rider = {key: it for key, it in power.items() if key not in ("targets", "usual_targets")}
    rider |= {"trigger": "hit", "uses": None}
    if "kind" in rider:
        rider["at_will"] = True
    if len(naming) == len(attacks):
        return [rider]
    copy = {key: value for key, value in rider.items() if key != "id"}
    names = list(dict.fromkeys(str(attack.get("name")) for attack in naming))
    return [rider | {"attack": names[0]}, *(deepcopy(copy) | {"attack": it} for it in names[1:])]


def _spell(given: Data) -> Data:
    spell = respelled(given, *_FIGURES, *_OF_FORMAT_2, *_OTHER_KEYS)
    is_newer = any(key in spell for key in _OF_FORMAT_2)
    if "cast" in spell:
        spell["used"] = spell.pop("cast")
    if fold(str(spell.get("save", ""))) == "none":
        spell["save"] = ""
    if fold(str(spell.get("on_save"))) == "halves":
        spell["on_save"] = "half"
    has_figures = any(key in spell for key in _FIGURES) or bool(spell.get("modifiers"))
    if has_figures and isinstance(spell.get("effects", []), list):
        _add_effects(spell)
    if is_newer:
        return spell
    is_described = has_figures or bool(spell.get("source"))
    if str(spell.get("targets", 1)).isdecimal() and (is_described or "targets" in spell):
        spell["usual_targets"], spell["targets"] = int(spell.get("targets", 1)), "any"
    is_counted = is_described or any(key in spell for key in ("kind", "prepared", "at_will"))
    if is_counted and fold(str(spell.get("kind"))) not in ("arcane", "holy"):
        at_will = _flag(spell.get("at_will", False)) is True
        spell["uses"] = None if at_will else _whole(spell.get("prepared", 1))
        if "kind" in spell:
            spell.pop("prepared", None)
            if isinstance(_flag(spell.get("at_will")), bool):
                del spell["at_will"]
    return spell


def _add_effects(spell: Data) -> None:
    """Turn the figures of format 1 into effects and tags, in place."""
    does = fold(str(spell.get("does", "harm")))
    if does not in ("harm", "healing", "help", "death"):
        return
    spell.pop("does", None)
    dice, condition, duration, element, hazard = (
        _text(spell.pop(key, "")) for key in ("dice", "condition", "duration", "element", "hazard")
    )
    element = "" if fold(element) == "none" else element.lower()
    effects: list[Data] = []
    if does in ("healing", "help"):
        spell |= {"meant_for": "friends", "save": ""}
    if dice and does == "help":
        effects.append({"prompt": dice})
    elif dice:
        effects.append({"heal": dice} if does == "healing" else {"damage": dice, "type": element})
    if does == "death":
        effects.append({"kills": True, "lasts": "instant"})
    lasting: Data = {"condition": {"name": condition}} if condition else {}
    if spell.get("modifiers"):
        lasting["modifiers"] = spell.pop("modifiers")
    if lasting:
        effects.append(lasting)
    if duration:
        spell["lasts"] = (
            duration if re.search("[a-z]{3}", duration.lower()) else f"{duration} rounds"
        )
    spell["effects"] = [*spell.get("effects", []), *effects]
    tags = [each.strip() for each in hazard.split(" or ") if each.strip()]
    if element and [effect.get("type") for effect in effects] != [element]:
        tags.append(element)
    destructive = _flag(spell.get("destructive", False))
    if isinstance(destructive, bool):
        spell.pop("destructive", None)
    if destructive is True:
        tags.append("destructive")
    if tags:
        spell["tags"] = [*spell.get("tags", ()), *tags]


def upgrade_fight(data: Data) -> Data:
    """The rolled distance, which stood for every pair that had none, is given to each of them."""
    state, given = part(data, "state"), part(data, "distances")
    if not isinstance(state, dict) or not isinstance(given, dict | None):
        return data
    for key in spellings(state, "distance"):
        if feet := state.pop(key):
            sides = enumerate((part(it, "side") for it in objects_in(data, "fighters")), 1)
            pairs = combinations(sides, 2)
            rolled = {f"{one}-{other}": feet for (one, own), (other, foe) in pairs if own != foe}
            if given is None:
                given = data["distances"] = {}
            given.update(rolled | given)
    return data


def upgrade_fighter(fighter: Data, sheet: Data) -> None:
    """Uses move to the shared count, and a daily trait takes the id of its power."""
    state = part(fighter, "state")
    if not isinstance(state, dict):
        return
    ids = _trait_ids(sheet)
    for key in [key for key in spellings(state, "used") if isinstance(state[key], dict)]:
        used = {ids.get(fold(old), old): count for old, count in state.pop(key).items() if count}
        fighter["powers"] = {"used": used}
    for move in (*objects_in(fighter, "plan"), *objects_in(fighter, "last_plan")):
        args = part(move, "args")
        if isinstance(args, dict) and "feet" in args:
            args.update(length=args.pop("feet"), away=args.pop("way", -1) == 1)
        if isinstance(args, dict) and str(args.get("power")).startswith("used."):
            args["power"] = ids.get(fold(args["power"]), args["power"])
    splashes = part(state, "splashes")
    if isinstance(splashes, list):
        splashes[:] = [
            [*it, ""] if isinstance(it, list) and len(it) == 2 else it for it in splashes
        ]


def _trait_ids(sheet: Data) -> dict[str, str]:
    """By the folded id that a daily trait had in a fight, such as `used.gaze`, its present one."""
    givers = [("kindred", sheet.get("kindred")), ("character_class", sheet.get("class"))]
    givers += (("traits", trait) for trait in objects_in(sheet, "traits"))
    return {
        f"used{fold(str(power.get('name')))}": f"{giver.get('id') or place}-{power.get('id')}"
        for place, giver in givers
        if isinstance(giver, dict)
        for power in objects_in(giver, "powers")
    }


def _text(value: object) -> str:
    """A lone dash is a table's empty cell."""
    text = "" if value is None else str(value).strip()
    return "" if text == "-" else text


def _whole(value: object) -> object:
    return int(value) if isinstance(value, str) and value.isdecimal() else value


def _flag(value: object) -> object:
    return _FLAGS.get(str(value).strip().lower(), value)
