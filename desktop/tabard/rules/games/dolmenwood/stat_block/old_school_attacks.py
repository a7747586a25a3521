"""The attacks of a B/X block, whose damage may be in a field of its own."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from tabard.rules.games.dolmenwood.stat_block.attacks import counted, set_routines, take_attack
from tabard.rules.stat_blocks.patterns import compiled, number
from tabard.rules.stat_blocks.reader import Match, Mention, Reader, Span, as_name
from tabard.rules.text import numbered, one_line

_SIDES = (4, 6, 8, 10, 12, 20, 3, 100, 2)
_JOINT = compiled(
    r"\([^()]*\)|(?P<joint>\bor\b(?! by\s)|\band\b|[,;/&\[\]]|\+(?! \d(?! x|\s[a-z])))"
)
_ATTACK = compiled(
    r"(?P<title>(?:\d{1,2} x? )?(?:[^\W\d](?:[^\d():]|\+\d\b|(?<=x)\d)*?)?)"
    r"(?: \( (?:(?P<bonus>[-+]\d+) , )?(?P<harm>[^()]*)\)|:?\s(?P<dice>\d+[d-]\d[^()]*))?"
)
_NEEDS_NO_ROLL = compiled(r"\b(?:breath|gaze|wail|song|spells?|magic|special)\b(?!\s[a-z])|^breath")


class _Attack(NamedTuple):
    times: int
    name: str
    harm: str
    is_joined: bool
    bonus: int | None


def as_dice(text: str) -> str:
    """With each range, such as `2-8`, as the dice that give it."""

    def dice(match: Match) -> str:
        low, high = int(match[1]), int(match[2])
        ways = ((count, sides) for sides in _SIDES for count in range(1, low + 1))
        fitting = [it for it in ways if it[0] * (it[1] - 1) == high - low]
        if not fitting:
            return match[0]
        count, sides = min(fitting, key=lambda it: (it[1] == 2, it[0] != low))
        return f"{count}d{sides}{f'+{low - count}' if low > count else ''}"

    return re.sub(r"(?<![\dd])(\d{1,2})\s*-\s*(\d{1,3})(?![\dd])", dice, text)


def read_attacks(
    reader: Reader, field: Match | None, damage: Match | None, bonus: int | None
) -> None:
    text = _text(field) or ("1" if damage else "")
    where = field or damage
    if where is None:
        return
    if text.lower() in ("none", "nil", "0", "-"):
        reader.take(where, attacks=[])
        return
    if several := re.match(r"(\d{1,2}) to \d{1,2}\b", text):
        reader.warn(f"It has the fewest of these attacks: {text}.")
        text = several[1] + text[several.end() :]
    # Labyrinth Lord counts the attacks, and names them in brackets: 3 (2 claws, bite).
    if named := re.fullmatch(
        r"(\d{1,2}) \(((?![^()]*\d[d-]\d)[^()]*(?:[,/]|\bor\b)[^()]*|\d \D+)\)", text
    ):
        text = named[2]
    attacks = list(_attacks(text, bonus))
    if None in attacks:
        return
    rolled = []
    for attack in filter(None, attacks):
        if _NEEDS_NO_ROLL.search(attack.name):
            reader.mentions.append(Mention(as_name(attack.name), as_dice(attack.harm)))
        else:
            rolled.append(attack)
    if damage and (harmful := _with_damage(rolled, _text(damage))):
        rolled = harmful
        reader.take(damage)
    reader.take(where, attacks=[])
    listed = []
    for attack, name in zip(rolled, numbered(it.name for it in rolled), strict=True):
        title, harm = f"{attack.times} {name.replace('#', '')}", as_dice(attack.harm)
        if taken := take_attack(reader, Span(*where.span()), title, harm, attack.bonus):
            listed.append((taken, attack.is_joined))
        else:
            reader.warn(f"Not understood: {title} ({harm})")
    if len(listed) > 1:
        set_routines(reader, listed, text)


def _text(field: Match | None) -> str:
    return one_line(field["value"]).strip(" ,;.|").removesuffix(" -") if field else ""


def _attacks(text: str, bonus: int | None) -> Iterator[_Attack | None]:
    """None for a part that is no attack."""
    start, is_joined = 0, False
    joints = [(*it.span(), it["joint"].lower()) for it in _JOINT.finditer(text) if it["joint"]]
    for end, after, joint in (*joints, (len(text), 0, "")):
        if part := text[start:end].strip():
            yield _attack(part, bonus, is_joined=is_joined)
            is_joined = True
        start, is_joined = after, is_joined and joint != "or"


def _attack(text: str, bonus: int | None, *, is_joined: bool) -> _Attack | None:
    # In "goat: gore (2d4)" both words are the name.
    match = _ATTACK.fullmatch(re.sub(r"^([^()]*[a-z]): (?=[a-z])", r"\1 ", text))
    if not match:
        return None
    title, harm = match["title"].strip(), match["harm"] or match["dice"] or ""
    if re.fullmatch(r"\d*\s*x?", title):
        # "1 (spear)" names the attack in its brackets.
        is_name = re.fullmatch(r"(?!by )[^\d]+", harm)
        title, harm = f"{title or 1} {harm if is_name else 'Attack'}", "" if is_name else harm
    own = number(match["bonus"]) if match["bonus"] else bonus
    return _Attack(*counted(re.sub(r"^(\d+)x(?=\w)", r"\1 ", title)), harm, is_joined, own)


def _with_damage(attacks: list[_Attack], text: str) -> list[_Attack]:
    """Damage is listed once, for each kind of attack, or for each blow. Empty if it is none."""
    # In "1d3/1d6, poison" the poison comes with the last blow.
    text = re.sub(r"(?<=\d)\s*[,/]\s*(?!by |as |weapon|special|see )(?=[a-z])", " + ", text)
    harms = re.split(r"\s*(?:/|,|\bor (?=\d))\s*", text)
    # In "2 claws/1 bite + hug" and "1d4/1d4/1d6 + 2d8 hug" the plus parts two attacks.
    last = re.escape(attacks[-1].name) if attacks else ""
    parts = re.split(r"\s*\+\s*(?=\d+d\d)", re.sub(rf"(?i)(?<=\d) {last}$", "", harms[-1]))
    if len(attacks) > 1 and len(harms) - 1 + len(parts) == sum(it.times for it in attacks):
        harms[-1:] = parts
    if any(it.harm for it in attacks) or not all(
        re.match(r"(?i)\d|by |as |weapon", it) for it in harms
    ):
        return []
    if len(harms) == len(attacks):
        return [it._replace(harm=harm) for it, harm in zip(attacks, harms, strict=True)]
    if len(harms) != sum(it.times for it in attacks):
        return []
    blows = [it for it in attacks for _ in range(it.times)]
    alike = groupby(zip(blows, harms, strict=True))
    split = [it._replace(harm=harm, times=len(list(same))) for (it, harm), same in alike]
    return [
        it._replace(is_joined=it.is_joined or (at > 0 and split[at - 1].name == it.name))
        for at, it in enumerate(split)
    ]
