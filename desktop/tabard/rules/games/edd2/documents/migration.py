"""Format 1's spells, powers and attacks, whose effects were fields, as format 2's powers."""

import re
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import BeforeValidator, ValidationError

from tabard.rules.documents.as_typed import Data, spellings
from tabard.rules.documents.models import CUSTOM, Count, Model, Modifier
from tabard.rules.documents.short_form import respelled, tidied
from tabard.rules.documents.tags import MAGIC
from tabard.rules.errors import DataError
from tabard.rules.games.edd2.documents.conditions import STANCE_TAGS, WOUNDING
from tabard.rules.games.edd2.documents.damage_types import STANCES, DamageType
from tabard.rules.games.edd2.documents.entries import Bonus, Traits
from tabard.rules.games.edd2.documents.powers import GENERAL, SPECIAL_EFFECTS, Few, Points
from tabard.rules.text import fold

_KINDS = {"spells": "spell", "powers": "power", "weapons": "weapon", "attacks": "attack"}
_HEADERS = {
    "damagetypes": "types",
    "effectcarriedby": "carried_by",
    "asavestops": "save",
    "lastsrounds": "rounds",
    "healthrestorations": "restores",
    "usesaday": "uses_per_day",
    "specialattributes": "special",
    "resistantto": "resistant",
    "vulnerableto": "vulnerable",
    "immuneto": "immune",
    "feedson": "feeds",
}
_LISTS = ("types", "carried_by", "special", *STANCES)
_REACHES: dict[str, Data] = {
    "ranged": {"range": 50},
    "touch": {"range": "touch"},
    "self": {"range": "self"},
    "bolt": {"bolt": True, "area": {"line": 20}, "usual_targets": 1},
    "area": {"range": 50, "targets": "any", "usual_targets": 3},
}


def _known_effect(name: object) -> object:
    if fold(str(name)) not in ("none", *SPECIAL_EFFECTS):
        raise ValueError("is no effect")
    return fold(str(name))


class _Rider(Model):
    effect: Annotated[str, BeforeValidator(_known_effect)] = "none"
    carried_by: tuple[DamageType, ...] = ()
    drains_hd: Few = 0
    save: Literal["effect", "all", "none"] = "effect"
    save_modifier: Bonus = 0
    rounds: Count = 0

    @property
    def lasts(self) -> str:
        return f"{self.rounds} rounds" if self.rounds else ""


class _Arm(_Rider):
    form: str = "melee"
    damage: Points = 1


class _Spell(_Rider):
    types: tuple[DamageType, ...] = ()
    wounding: bool = False
    reach: Literal["ranged", "touch", "bolt", "area", "self"] = "ranged"
    damage: Points = 0
    restores: Few = 0
    modifiers: tuple[Modifier, ...] = ()
    miracle: bool = False
    extra_damage: Few = 0

    @property
    def is_harmful(self) -> bool:
        curses = any(modifier.amount < 0 for modifier in self.modifiers)
        return bool(self.damage or self.drains_hd or self.effect != "none" or curses)


class _Power(_Spell, Traits):
    continual: bool = False
    uses_per_day: Few = 0
    charges: bool = False


def upgrade_sheet(data: Data) -> Data:
    for key, entries in data.items():
        kind = _KINDS.get(fold(key))
        if kind and isinstance(entries, list):
            data[key] = [_on_a_sheet(kind, entry) for entry in entries]
    return data


def _on_a_sheet(kind: str, entry: object) -> object:
    if kind == "power" and isinstance(entry, str):
        return {"name": entry, "source": CUSTOM}
    if not isinstance(entry, dict):
        return entry
    newer = upgrade_entry(kind, entry)
    if kind == "power" and not spellings(newer, "source"):
        # No power shipped then, so this is the user's own whatever its name.
        return {**newer, "source": CUSTOM}
    return newer


def upgrade_entry(kind: str, data: Data) -> Data:
    with suppress(ValidationError, DataError):
        if kind in ("weapon", "attack"):
            return _arm(data)
        if kind in ("spell", "power") and not spellings(data, "effects"):
            return _magic(data, _Spell if kind == "spell" else _Power)
    return data


def _tidy(data: Data, model: type[Model]) -> Data:
    """With the keys of `model` in their own spelling, and a table's cells taken apart."""
    fields = {}
    for key, value in data.items():
        name = _HEADERS.get(fold(key), key)
        fields[name if name in model.model_fields else key] = value
    fields = respelled(fields, *model.model_fields, "name", "notes", "powers")
    for name in _LISTS:
        if name in model.model_fields and isinstance(text := fields.get(name), str):
            fields[name] = [word.strip() for word in re.split("[,;]", text) if word.strip(" -")]
    return tidied(model, fields)


def _without(fields: Data, *names: str) -> Data:
    return {key: value for key, value in fields.items() if key not in names}


def _drain(old: _Rider) -> Data:
    return {"drain": old.drains_hd, "drains": "hd"}


def _arm(data: Data) -> Data:
    fields = _tidy(data, _Arm)
    if fields.keys().isdisjoint(_Rider.model_fields.keys() - {"save_modifier"}):
        return data
    old, newer = _Arm.model_validate(fields), _without(fields, *_Rider.model_fields)
    stops_all = old.save == "all" and old.damage > 0
    effect, is_tail = old.effect, fold(old.form) == "tail"
    if is_tail and effect == "none":
        effect = "stun"
    riders: list[Data] = []
    common = {"source": CUSTOM, "trigger": "hit"}
    saved: Data = {}
    if old.save != "none" and not stops_all:
        saved = {"save": GENERAL, "save_modifier": old.save_modifier}
    if effect != "none":
        special = SPECIAL_EFFECTS[effect]
        effects = [
            special.short_form | {"lasts": old.lasts} if special.condition else special.short_form
        ]
        if old.drains_hd and not old.damage:
            effects.insert(0, _drain(old))  # One save decides both.
        rider = {"name": effect.capitalize(), "tags": list(old.carried_by), "effects": effects}
        riders.append(rider | common | (saved | {"save": special.save} if saved else {}))
    if old.drains_hd and (old.damage or effect == "none"):
        drain: Data = {"name": "Drain", "effects": [_drain(old)], **common}
        if old.save == "all" and saved:
            drain |= {"tags": list(old.carried_by), **saved}
        riders.insert(0, drain)
    if stops_all:
        newer |= {"save_stops_all": True, "save_modifier": old.save_modifier}
    if riders and isinstance(newer.get("powers", []), list):
        newer["powers"] = [*newer.get("powers", []), *riders]
    return newer


def _magic(data: Data, model: type[_Spell]) -> Data:
    fields = _tidy(data, model)
    gone = model.model_fields.keys() - {"miracle", "extra_damage", "save_modifier"}
    if fields.keys().isdisjoint(gone):
        return data
    old, newer = model.model_validate(fields), _without(fields, *gone)
    name = str(fields.get("name", ""))
    if not isinstance(old, _Power):
        return newer | _action(old, name)
    if old.uses_per_day:
        newer["uses"] = old.uses_per_day
    if old.charges:
        newer["per"] = "ever"
    if old.continual:
        idle = [key for key in ("damage", "restores", "drains_hd") if getattr(old, key)]
        idle += ["effect"] if old.effect != "none" else []
        _note(newer, [f"{key.replace('_', ' ')} {getattr(old, key)}" for key in idle])
        return newer | _continual(old)
    _note(newer, old.trait_phrases)
    return newer | _action(old, name)


def _note(newer: Data, idle: list[str]) -> None:
    """Keep the figures that had no effect on this kind of power."""
    if idle and isinstance(notes := newer.get("notes", ""), str):
        newer["notes"] = f"{notes}\nEntered, but not in action: {'; '.join(idle)}.".lstrip()


def _modifiers(old: _Spell) -> list[Data]:
    return [modifier.model_dump(exclude_defaults=True) for modifier in old.modifiers]


def _continual(old: _Power) -> Data:
    stances = (STANCE_TAGS[it] + each for it in STANCES for each in getattr(old, it))
    tags = [*old.special, *stances]
    effects = [{"tags": tags, "modifiers": _modifiers(old)}] if tags or old.modifiers else []
    return {"trigger": "always", "effects": effects}


def _action(old: _Spell, name: str) -> Data:
    types = [each for each in old.types if not (old.miracle and each == MAGIC)]
    special = SPECIAL_EFFECTS.get(old.effect)
    deals_damage = bool(old.damage or old.extra_damage)
    save_is_for_the_effect = deals_damage and old.save != "all"
    effects: list[Data] = []
    if deals_damage:
        effects.append({"damage": old.damage, "type": ", ".join(types)})
    if old.drains_hd:
        effects.append(_drain(old))
    if old.restores:
        effects.append({"heal": old.restores})
    if old.modifiers:
        effects.append({"modifiers": _modifiers(old)})
    elif old.rounds and special is None:
        effects.append({"condition": {"name": name, "source": CUSTOM}})
    if save_is_for_the_effect and special:
        effects = [each | {"despite_save": True} for each in effects]
    tags: list[str] = [WOUNDING] if old.wounding else []
    if not deals_damage:
        tags += (*types, *old.carried_by)
    if special:
        # What carries the effect does not carry the damage.
        carried = {"type": ", ".join(old.carried_by)} if deals_damage else {}
        lasts = {"lasts": "instant"} if old.rounds and not special.condition else {}
        effects.append(special.short_form | carried | lasts)
    newer = _REACHES[old.reach] | {"effects": effects, "tags": tags, "lasts": old.lasts}
    if old.save != "none" and special:
        newer["save"] = special.save
    elif old.save != "none" and old.is_harmful and not save_is_for_the_effect:
        newer["save"] = next(iter(types), GENERAL)
    if old.modifiers or (old.rounds and special is None) or old.restores:
        newer["meant_for"] = "foes" if old.is_harmful else "friends"
    return newer | {"restorations": old.restores > 0}


def upgrade_fight(data: Data) -> Data:
    """Uses go to the shared count, and a move's spell, target and meters to shared parameters."""
    with suppress(DataError):
        data = respelled(data, "fighters")
        if isinstance(fighters := data.get("fighters"), list):
            data["fighters"] = [_fighter(it) if isinstance(it, dict) else it for it in fighters]
    return data


def _fighter(fighter: Data) -> Data:
    fighter = respelled(fighter, "state", "plan", "last_plan", "powers", "imposes")
    fighter["imposes"] = True  # It only has the fight look for the conditions of their making.
    for key in ("plan", "last_plan"):
        if isinstance(fighter.get(key), list):
            fighter[key] = [_move(each) for each in fighter[key]]
    if isinstance(fighter.get("state"), dict):
        state = fighter["state"] = respelled(fighter["state"], "powers_used", "ritual", "turn")
        if isinstance(state.get("turn"), dict):
            state["turn"] = respelled(state["turn"], "meters")
            fighter["moved"] = state["turn"].pop("meters", 0)
        if "powers_used" in state:
            fighter["powers"] = {"used": state.pop("powers_used")}
        if "ritual" in state:
            state["ritual"] = _move(state["ritual"])
    return fighter


def _move(move: object) -> object:
    if not isinstance(move, dict):
        return move
    move = respelled(move, "action", "args")
    if move.get("action") == "move" and isinstance(move.get("args"), dict):
        args = {"length" if key == "meters" else key: it for key, it in move["args"].items()}
        return {**move, "args": args}
    if move.get("action") not in ("spell", "power") or not isinstance(move.get("args"), dict):
        return move
    args = dict(move["args"])
    if "spell" in args:
        args["power"] = args.pop("spell")
    others = args.get("targets", [])
    if isinstance(others, list) and (first := args.pop("target", 0)):
        args["targets"] = [first, *(each for each in others if each != first)]
    return {**move, "args": args}
