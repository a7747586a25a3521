"""Bringing DragonNet's sheets, spells and fights from format 1 to format 2.

The data is as it was typed. What is not understood is passed on, for the models to refuse.
"""

import re
from typing import Any

from tabard.rules.documents.as_typed import Data, objects_in, part, spellings
from tabard.rules.text import fold

# Each field of a format 1 spell that has gone, by its key and by its header in a table.
_OLD_FIELDS = {
    fold(spelling): name
    for name, *headers in (
        ("damage",),
        ("healing",),
        ("condition",),
        ("modifiers",),
        ("duration", "Duration (rounds)"),
        ("range_m", "Range"),
        ("volume", "Volume of effect"),
        ("resisted_by",),
        ("resistance_td", "TD to resist"),
        ("resisting",),
    )
    for spelling in (name, *headers)
}
_ON_SAVE = {"halves": "half", "negates": "negates"}
_UNCONSCIOUSNESS_BASE, _DEATH_BASE = 25, 40
_HOPELESS = 10
_USUAL_TD = 5
_USUAL_TARGETS = 3
_FIREBALL, _FIREBALL_DAMAGE = "fireball", "2d6+1"
_METRES = r"([0-9]{1,7}(?:\.[0-9]+)?) ?(?:m|meters?|metres?)?"


def upgrade_sheet(data: Data) -> Data:
    for spell in objects_in(data, "spells"):
        _upgrade_spell(spell)
    if part(data, "status") is None and (status := _likely_status(data)):
        data["status"] = status
    return data


def upgrade_entry(kind: str, data: Data) -> Data:
    if kind == "spell":
        _upgrade_spell(data)
    return data


def _likely_status(sheet: Data) -> str:
    """Format 1 kept the INJURY but not the checks. One that was 10 short is taken as failed."""
    injury, body = _number(part(sheet, "injury")), _talent(sheet, "BOD")
    alive = _DEATH_BASE + body + _modified(sheet, "death_base")
    if injury >= max(1, alive + _HOPELESS):
        return "dead"
    awake = _UNCONSCIOUSNESS_BASE + body + _talent(sheet, "WIL")
    awake += _modified(sheet, "unconsciousness_base")
    never_faints = fold(str(part(sheet, "fights_until_destroyed"))) in ("true", "yes", "1")
    return "down" if injury >= max(1, awake + _HOPELESS) and not never_faints else ""


def _talent(sheet: Data, name: str) -> int:
    owners = (sheet, part(sheet, "species"))
    listed = sum(_number(part(part(owner, "talents"), name)) for owner in owners)
    return listed + _modified(sheet, "talent") + _modified(sheet, f"talent:{name}")


def _modified(node: Any, target: str) -> int:
    """The total of the modifiers of `target`, on the sheet and in its entries other than spells."""
    if isinstance(node, list):
        return sum(_modified(item, target) for item in node)
    if not isinstance(node, dict):
        return 0
    if fold(str(part(node, "target"))) == fold(target):
        return _number(part(node, "amount"))
    return sum(_modified(value, target) for key, value in node.items() if fold(key) != "spells")


def _upgrade_spell(spell: Data) -> None:
    """A short form sets only what it names, since the library fills in the rest."""
    old = {}
    for key in list(spell):
        name = _OLD_FIELDS.get(fold(key))
        if name and name not in old:
            old[name] = spell.pop(key)
    if "range_m" in old:
        spell["range"] = _range(old["range_m"])
    if "volume" in old:
        _upgrade_volume(spell, old["volume"])
    _upgrade_save(spell, old)
    if effects := _effects(spell, old):
        earlier = spell.get("effects", [])
        spell["effects"] = [*earlier, *effects] if isinstance(earlier, list) else earlier
    elif "damage" in old:
        spell.setdefault("effects", [])
    rounds = str(old.get("duration", 1)).strip().removesuffix(".0")
    if rounds != "1":
        spell["lasts"] = (
            rounds if re.search("[a-z]$", rounds, re.IGNORECASE) else f"{rounds} rounds"
        )
    elif old.get("condition") or old.get("modifiers"):
        spell.setdefault("lasts", "1 round")


def _range(metres: Any) -> Any:
    """A range of 0 was one that is not measured."""
    if written := re.fullmatch(_METRES, str(metres).strip(), re.IGNORECASE):
        return written[1].removesuffix(".0") if float(written[1]) else ""
    return metres


def _upgrade_volume(spell: Data, volume: Any) -> None:
    """It was free text, and any text meant any number of targets."""
    words = str(volume or "").strip()
    spell["area"] = None
    if not words:
        return
    spell["usual_targets"] = _USUAL_TARGETS
    written = re.fullmatch(rf"{_METRES} (radius|cone|line|cube)", words, re.IGNORECASE)
    if written and float(written[1]):
        spell["area"] = {written[2].lower(): float(written[1])}
        return
    spell["targets"] = "any"
    key = next(iter(spellings(spell, "notes")), "notes")
    if isinstance(notes := spell.get(key, ""), str):
        spell[key] = f"{notes}\nVolume of effect: {words}".lstrip("\n")


def _upgrade_save(spell: Data, old: Data) -> None:
    talent = old.get("resisted_by")
    if "resisted_by" in old:
        spell["save"] = talent.upper() if isinstance(talent, str) else talent or ""
    td, resisting = old.get("resistance_td", _USUAL_TD), old.get("resisting", "halves")
    if talent or str(td) != str(_USUAL_TD):
        spell["difficulty"] = td
    if talent or resisting != "halves":
        spell["on_save"] = _ON_SAVE.get(fold(str(resisting)), resisting)


def _effects(spell: Data, old: Data) -> list[Data]:
    effects: list[Data] = []
    if old.get("healing"):
        resisted = {"despite_save": True} if old.get("resisted_by") else {}
        effects.append({"heal": old["healing"], **resisted})
    lingering = {"modifiers": old["modifiers"]} if old.get("modifiers") else {}
    if old.get("condition"):
        # With a field beside its name, a condition that the library lacks is the user's own.
        lingering["condition"] = {"name": old["condition"], "caveat": ""}
    if lingering:
        effects.append(lingering)
    damage = old.get("damage")
    is_fireball = fold(str(part(spell, "name"))) == _FIREBALL
    if effects and is_fireball and "damage" not in old and not part(spell, "source"):
        damage = _FIREBALL_DAMAGE
    if damage:
        effects.insert(0, {"damage": damage, "type": "fire"} if is_fireball else {"damage": damage})
    return effects


def upgrade_fight(data: Data) -> Data:
    for fighter in objects_in(data, "fighters"):
        for move in (*objects_in(fighter, "plan"), *objects_in(fighter, "last_plan")):
            if part(move, "action") == "cast":
                _upgrade_casting(part(move, "args"))
            # Moving fast has left its key to the free move.
            fast = [key for key in spellings(move, "action") if move[key] == "move"]
            move.update(dict.fromkeys(fast, "run"))
        _upgrade_casting(part(part(fighter, "state"), "casting"))
    for lasting in objects_in(part(data, "state"), "spells"):
        _upgrade_casting(part(lasting, "args"))
    return data


def _upgrade_casting(args: Any) -> None:
    if not isinstance(args, dict) or "spell" not in args:
        return
    args["power"] = args.pop("spell")
    if target := args.pop("target", 0):
        args["targets"] = args.get("targets") or [target]


def _number(value: Any) -> int:
    written = re.fullmatch(r"([-+]?[0-9]{1,9})(\.0)?", str(value).strip())
    return int(written[1]) if written else 0
