"""An attack as any of the layouts lists it: a name, and what a hit does."""

import re
from collections.abc import Iterable
from typing import Any, get_args

from tabard.rules.games.dolmenwood.documents.entries import Element
from tabard.rules.stat_blocks.patterns import DICE, compiled, dice_text, words
from tabard.rules.stat_blocks.reader import Mention, Reader, Span, as_name
from tabard.rules.text import one_line

ANY_WEAPON = "its damage is the weapon’s; a shortsword is assumed"
FEET = r"(\d{1,4}) (?:'|ft|feet)?"

Listed = dict[str, Any]

_RANGE = compiled(rf",? \brange:? (?:{FEET} / {FEET} / )?{FEET}")
_ELEMENT = rf"(?:({words(*get_args(Element)[1:])})(?= (?:damage|[+,]|$)))? (?:damage|each\b)?"
# In "1d6 + 1d4 fire" and "1d6 + 1 a round" the second figure belongs to a rider.
_DAMAGE = compiled(
    rf"(?P<dice>\d*d\d+(?: [-+] \d+(?![\dd]))?(?= \+ \d*d\d+\s[a-z])|{DICE})"
    r"(?![\d'%]|d\d|/(?!\d*d\d))"
    rf"(?! (?:[-x] \d|rounds?|turns?|(?:per|a|each)\sround))(?: hp\b)? {_ELEMENT}"
)


def counted(title: str) -> tuple[int, str]:
    """`2 × claw`, `2 claws` and `claw ×2`."""
    if match := re.fullmatch(r"(\d{1,2})(?:\s*[x×]\s|\s*×|\s)\s*(.+)", title):
        return int(match[1]), match[2]
    match = re.fullmatch(r"(.+?)\s+[x×]\s*(\d{1,2})", title)
    return (int(match[2]), match[1]) if match else (1, title)


def take_attack(
    reader: Reader, where: Span, title: str, harm: str | None, bonus: int | None
) -> Listed | None:
    """The attack as it stands in the reader's data, if a sheet can hold it."""
    count, name = counted(title)
    attack: Listed = {"name": as_name(name), "count": count, "bonus": bonus}
    harm = one_line(harm or "")
    if ranges := _RANGE.search(harm):
        feet = (int(each or 0) for each in ranges.groups())
        attack |= dict(zip(("short", "medium", "range"), feet, strict=True))
        harm = f"{harm[: ranges.start()]} {harm[ranges.end() :]}".strip()
    damage = _DAMAGE.match(harm)
    effect = harm[damage.end() if damage else 0 :].strip(" +,")
    effect = re.sub(r"^/\s*", "or ", effect)
    effect = re.sub(
        r"(?i)^(?:or )?(?:by |as )?weapon(?: type| ?\+ ?\d)?$|^(?:plus|and) ", "", effect
    )
    if damage or effect:
        attack |= {"damage": dice_text(damage["dice"]) if damage else "", "effect": as_name(effect)}
        attack["element"] = (damage and damage[2]) or "none"
    else:
        attack["caveat"] = ANY_WEAPON
    if not reader.take(where, attacks=[attack]):
        return None
    if effect:
        _mention_riders(reader, attack["name"], effect)
    elif not damage:
        reader.warn(
            f"{attack['name']} lists no damage; it has a shortsword’s 1d6 until you set it."
        )
    return attack


def _mention_riders(reader: Reader, attack: str, effect: str) -> None:
    if re.search(r"\d|\bsave\b|^or\b|^per\b|weapon", effect, re.IGNORECASE):
        reader.warn(f"Check what else {attack} does: {effect}")
        if not re.match(r"(?i)or\b|per\b|(?:by|as) weapon", effect):
            named = re.match(r"([^\W\d][^\d:,(]{2,20})[:,(]", effect)
            name = as_name(named[1]) if named else f"{attack} rider"
            reader.mentions.append(Mention(name, effect, attack))
    else:
        reader.mentions += [Mention(as_name(it), "", attack) for it in effect.split("+") if it]


def set_routines(reader: Reader, listed: Iterable[tuple[Listed, bool]], text: str) -> None:
    """Each attack is listed with whether it comes together with the one before."""
    groups: list[list[Listed]] = []
    for attack, is_joined in listed:
        if not (groups and is_joined):
            groups.append([])
        groups[-1].append(attack)
    together = [group for group in groups if len(group) > 1]
    for group in groups:
        for attack in group:
            attack["made"] = "together" if together and group is together[0] else "alone"
    if len(together) > 1 or re.search(r"\[[^]]*\)\s*or\b", text, re.IGNORECASE):
        reader.warn(f"A sheet has one set of attacks that come together; check: {one_line(text)}")
