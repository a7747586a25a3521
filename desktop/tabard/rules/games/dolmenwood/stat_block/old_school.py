"""Blocks of Old-School Essentials and B/X, converted to Dolmenwood's figures."""

import re

from tabard.rules.dice.notation import parse_dice
from tabard.rules.games.dolmenwood.documents.vocabulary import CATEGORIES
from tabard.rules.games.dolmenwood.stat_block.old_school_attacks import as_dice, read_attacks
from tabard.rules.games.dolmenwood.values.creatures import average
from tabard.rules.stat_blocks.patterns import NUMBER, dice_text, label, number, words
from tabard.rules.stat_blocks.reader import Match, Reader, Span

_LABELS = {
    "ac": ("AC", "AAC", "Armour Class", "Armor Class"),
    "hd": ("HD", "Hit Dice", "Hit Die"),
    "hp": ("HP", "Hit Points"),
    "attacks": ("Att", "Atk", "Attacks", "Attack", "#AT", "#Att", "No. of Attacks", "# of Attacks"),
    "damage": ("Damage", "Dmg", "Dam", "DG", "Damage/Attack"),
    "bonus": ("THAC0", "THACO", "Attack Bonus", "AB"),
    "move": ("MV", "Move", "Movement"),
    "saves": ("SV", "Save", "Saves", "Save As", "Saving Throws", "Saving Throw"),
    "morale": ("ML", "Morale"),
    "alignment": ("AL", "Alignment"),
    "xp": ("XP", "XP Value"),
    "met": ("NA", "Number Appearing", "No. Appearing", "No. App.", "No. Enc."),
    "treasure": ("TT", "Hoard Class", "Treasure Type", "Treasure"),
    "special": ("Spec", "Special", "SA", "SD"),
}
# A web page runs a label into its value ("Saving ThrowsD8"); a B/X line has a lone D for damage.
_LABEL = {
    key: rf"(?:{label(*names)}|(?-i:(?:{'|'.join(names[-3:])})(?<=[a-z])(?=[A-Z][a-z\d\n])))"
    for key, names in _LABELS.items()
}
_LABEL["damage"] += r"|(?<![\w'])(?-i:D)(?::|\s)\s*(?=\d+[-d]\d|\d[;,/]|by\s|[a-z]{3})"
# "THAC0 by HD" and "8hp per HD" open no field; a module gives a person's class for Hit Dice.
_CLASS = r"(?<=[,;]\s)(?-i:F|C|Cl|T|Th|M|MU|E|D|Dw|H|LVL|Lvl)(?=\s?\d{1,2}[,;] hp)"
_LABEL["hd"] = rf"(?<!\bby\s)(?<!\bper\s){_LABEL['hd']}|{_CLASS} "
_ANY_LABEL = "|".join(
    f"(?P<{key}>{_LABEL[key]})" for key in sorted(_LABEL, key=lambda it: it != "bonus")
)
_AC, _HD = rf"{label(*_LABELS['ac'])}(?=[-+]? \d)", rf"{label(*_LABELS['hd'])}(?=[\d½¼<])"
_NEAR = rf"(?:(?!{_AC}|{_HD}|[a-z]{{3}}\.\s).){{1,120}}?"

_MODE = r"(?:in\s)?(?:(?:fly|burrow|climb)(?:ing)?|glid(?:e|ing)|swim(?:ming)?|webs?|water)\b"
_FEET = r"(?:'|ft\b\.?)"
# Labyrinth Lord has these before the AC.
_LEADING = (
    rf"(?:{label(*_LABELS['met'], *_LABELS['move'])}|{_MODE}: )\d[\dd'+-]*|"
    rf"{label('AL', 'Alignment')}[a-z]{{1,8}}\b"
)

OPENING = (
    rf"(?:(?:{_LEADING})(?: \([^()]{{1,20}}\))?[\s,;]+){{0,6}}"
    rf"(?:{_AC}{_NEAR}{_HD}|{_HD}{_NEAR}{_AC}|{_AC}{_NEAR}(?:{label('THAC0')}|{_CLASS})"
    rf"|{label(*_LABELS['ac'])}(?:[a-z]+[\s,;]+){{1,5}}{_HD})"
)
FIGURES = (
    rf"{label('ML', 'XP', 'Hp', 'NA', 'Number Appearing')}\d[\dd,+-]*(?:\x20\([^()]*\))?"
    rf"|(?<![a-z])(?-i:AL|Alignment|TT|Hoard\x20Class|Treasure\x20Type)\b:?\x20[^\n.;]{{1,30}}"
    r"|\bS\d{1,2}\b(?:\x20\([^()]*\))?"
)
SAVE_NAMES = {
    **dict.fromkeys(("death", "poison", "death ray"), "Doom"),
    **dict.fromkeys(("wands", "wand", "rays"), "Ray"),
    **dict.fromkeys(("paralysis", "petrify", "petrification", "turn to stone"), "Hold"),
    **dict.fromkeys(("breath", "breath attacks", "dragon breath", "blasts"), "Blast"),
    "spells": "Spell",
}

_TWO_WAYS = 19
"""What an AC, or a chance to hit, comes to when it is counted both downwards and upwards."""

_MOVES = {"fl": "Fly", "gl": "Fly", "sw": "Swim", "wa": "Swim"}
_MOVES |= {"bu": "Burrow", "cl": "Climb", "we": "Webs"}
_RATE = (
    rf"(?:(?P<before>{_MODE}):? )?(?:(?P<far>\d{{1,3}})(?![\d.]\d)|(?=\( \d{{1,3}} {_FEET}? \)))"
    rf" (?P<unit>{_FEET}|[\"”″]|m\b)?"
    rf"(?: \( (?P<near>\d{{1,3}}) (?:{_FEET}|m)? \))?(?: \(?(?P<after>{_MODE})(?!:? \d)\)?)?"
)
_ALIGNMENTS = ("L", "N", "C", "LG", "LN", "LE", "NG", "NE", "CG", "CN", "CE")
_LONGEST_FIELD = 200
_SEVERAL = r"(?P<several>(?: (?:/|to\b) \d{1,2}(?: \+ \d)?\**){1,8})?"
_TRAIT = re.compile(r"\n\W*[A-Z][\w ()]+: (?:\w+ \w+ \w+|[^\n]*[a-z%'’′)]\.(?:\s|$))")
_SENTENCE = re.compile(r"[a-z]{3}\.\s+\w+\s+\w+\s+\w")


def read(reader: Reader) -> None:
    fields = _fields(reader)
    reader.conversions.append(
        "Converted from Old-School Essentials or B/X, which give no size or type: "
        "the sheet has a Medium monstrosity unless it is called undead."
    )
    if reader.find(r"(?<=\n)\W*Undead:"):
        reader.data["type"] = "undead"
    is_ascending = _read_armour_class(reader, fields.get("ac"))
    _read_hit_dice(reader, fields.get("hd"))
    _read_hit_points(reader, fields.get("hp"))
    bonus = _read_bonus(reader, fields.get("bonus"))
    _read_saves(reader, fields.get("saves"))
    _read_speeds(reader, fields.get("move"), is_by_the_round=is_ascending)
    _read_the_rest(reader, fields)
    read_attacks(reader, fields.get("attacks"), fields.get("damage"), bonus)
    reader.expect("level", "armour_class", "attacks", "speed", "morale", "xp")


def _fields(reader: Reader) -> dict[str, Match]:
    """Each field's label, and its `value`. They end where sentences begin."""
    labels: dict[str, Match] = {}
    last = reader.body
    for match in reader.find_all(_ANY_LABEL):
        between, key = reader.text[last : match.start()], match.lastgroup or ""
        trait = _TRAIT.search(reader.text, last)
        is_prose = (trait and trait.start() + 1 < match.start()) or _SENTENCE.search(between)
        if is_prose or len(between) > _LONGEST_FIELD or between.count(")") > between.count("("):
            break
        is_inside = between.count("(") > between.count(")")
        is_a_word = match[0].islower() and key != "hp" and not re.search(r"[,;:\n]\s*$|^$", between)
        is_a_word &= bool(re.search(r"[a-z+]\s*$", between)) and key in ("damage", "special")
        follows_a_number = key == "hp" and not reader.at(r"\d", match.end())
        if key in labels and key in ("ac", "hd") and not is_inside and match[0][0].isupper():
            break
        if key not in labels and not (is_inside or is_a_word or follows_a_number):
            labels[key], last = match, match.end()
    ends = [match.start() for match in labels.values()][1:]
    # The last has no label to end it.
    tail = reader.at(r"(?:[^\n]|\n(?-i:(?=[a-z\d(]))|(?<=[,+])\n)*", last)
    ends.append(last + len(_inside_brackets(tail[0])) if tail else last)
    fields = {}
    for (key, match), end in zip(labels.items(), ends, strict=False):
        pattern = rf".{{{len(match[0])}}}(?P<value>.*)"
        if field := reader.find(pattern, match.start(), end):
            fields[key] = field
    return fields


def _inside_brackets(text: str) -> str:
    """Up to the bracket that closes a block which stands in a sentence."""
    depth = 0
    for at, character in enumerate(text):
        depth += (character in "([") - (character in ")]")
        if depth < 0:
            return text[:at]
    return text


def _value(reader: Reader, field: Match | None, pattern: str) -> Match | None:
    """`pattern` at the start of a field's value; the match includes the label."""
    if field is None:
        return None
    skipped = field.start("value") - field.start()
    found = reader.find(rf".{{{skipped}}}(?:{pattern})", *field.span())
    return found if found and found.start() == field.start() else None


def _read_armour_class(reader: Reader, field: Match | None) -> bool:
    """Whether it is given as an ascending one alone."""
    signed = r"((?:[-+] )?\d{1,2})(?!\d)"
    match = _value(reader, field, rf"{signed}(?: (?:\[ {signed} \]|[(/] (1\d|2\d)\b(?: \))?))?")
    if not match:
        return False
    first, second = number(match[1]), number(match[2] or match[3] or "0")
    if reader.at(r"-?\d+\s", match.end()):
        reader.warn("It seems to be several creatures side by side; this is the first, misnamed.")
    if match[3] and first + second != _TWO_WAYS:
        reader.warn(f"Check its Armour Class, which is given as {reader.written(match)}.")
    ascending = max(first, second) if second or first > 9 else _TWO_WAYS - first
    reader.take(match, armour_class=ascending)
    reader.conversions.append(f"{reader.written(match)} is AC {ascending}.")
    if not second and first > 9:
        reader.warn(f"AC {first} is taken to count upwards, as in Dolmenwood.")
    return not second and first > 9


def _read_hit_dice(reader: Reader, field: Match | None) -> None:
    dice = (
        r"(?:(?P<only>\d{1,2}) (?:hp|hit points?)\b|(?P<half>[½¼]|1/[24]\b)"
        r"|(?P<count>\d{1,2})(?P<die>d\d{1,2})?(?!\d|/[24]\b)"
        r"(?P<plus> [-+] \d{1,2}(?!\d))?(?(die)(?: hp\b(?! :? \d))?))"
    )
    points = (
        r"(?: \( (?:hp:? )?(?P<points>\d{1,4})(?: / \d{1,4})*(?P<more>(?: , \d{1,3})+)?"
        r" (?:hp|hit points)? (?:each|(?P<a_die>per HD))? \))?"
    )
    match = _value(reader, field, rf"{dice}\**{_SEVERAL}{points}")
    if not match:
        return
    if match["several"] or match["more"]:
        reader.warn(f"It has the figures for the first of these: {reader.written(match)}.")
    if match["only"]:
        reader.take(match, level=1, hit_points=int(match["only"]))
        return
    count, plus = int(match["count"] or 1), number(match["plus"] or "0")
    if plus and -plus > count:
        reader.warn(f"{reader.written(match)} is taken for a range; the sheet has the lowest.")
        plus = 0
    sides = "d4" if match["half"] else match["die"] or "d8"
    hit_dice = dice_text(f"{count}{sides}{f'{plus:+d}' if plus else ''}")
    if not reader.take(match, level=count, hit_dice=hit_dice):
        return
    reader.conversions.append(f"{reader.written(match)} is level {count}, with {hit_dice} HP.")
    listed = int(match["points"] or 0) * (count if match["a_die"] else 1)
    if match["points"] and listed != average(parse_dice(hit_dice)):
        reader.take(match, hit_points=max(1, listed))
    else:
        reader.take(match, rolls_hit_points=True)


def _read_hit_points(reader: Reader, field: Match | None) -> None:
    if match := _value(reader, field, r"(\d{1,4})(?![\dd])(?: each\b)?(?P<more>(?:, \d+\b)*)"):
        taken = reader.take(match, hit_points=int(match[1]), rolls_hit_points=False)
        if taken and match["more"]:
            reader.warn(f"It has the first of these: {reader.written(match)}.")


def _read_bonus(reader: Reader, field: Match | None) -> int | None:
    both = r"(?P<target>\d{1,2})(?![\d/])(?: [\[(] (?P<bonus>[-+]? \d{1,2}) [\])])?"
    others = r"(?: / \d{1,2} \[[^\]]{1,5}\])*"
    match = _value(reader, field, rf"(?P<alone>[-+] \d{{1,2}})\b|{both}{others}")
    if not match:
        reader.conversions.append("It attacks with the usual bonus of its level.")
        return None
    reader.take(match)
    given = match["alone"] or match["bonus"]
    is_target = match[0].upper().startswith("T")
    bonus = number(given or match["target"])
    if is_target and not given:
        bonus = _TWO_WAYS - bonus
    reader.conversions.append(f"{reader.written(match)} is Attack {bonus:+d}.")
    return bonus


def _read_saves(reader: Reader, field: Match | None) -> None:
    lettered = r"[\s,/]*".join(rf"[{it}]:? (\d \d?)" for it in ("D", "WR", "PH", "B", "S"))
    slashed = " / ".join([r"(\d\d?)"] * len(CATEGORIES))
    match = _value(reader, field, rf"(?:{lettered}|{slashed})(?: \([^()]{{1,20}}\))?")
    targets = map(number, filter(None, match.groups())) if match else ()
    if match and reader.take(match, saves=dict(zip(CATEGORIES, targets, strict=True))):
        reader.conversions.append("Saves D, W, P, B and S are Doom, Ray, Hold, Blast and Spell.")
        return
    as_class = _value(
        reader, field, r"(?:[a-z][a-z\s-]{0,12}:? )?\d{1,2}\b(?! \w\d)|NM\b|normal \w+"
    )
    reader.take(as_class)
    given = f"It has no save targets, only {reader.written(as_class)}" if as_class else "No saves"
    reader.warn(f"{given}: the sheet has the usual ones of its level.")


def _read_speeds(reader: Reader, field: Match | None, *, is_by_the_round: bool) -> None:
    match, speeds = _value(reader, field, _RATE), {}
    while match and field and match.end() <= field.end():
        mode = re.sub(r"^in\s+", "", (match["before"] or match["after"] or "").lower())
        way = _MOVES.get(mode[:2], "Speed")
        if way in speeds:
            break
        speeds[way] = _feet_a_round(reader, match, is_by_the_round=is_by_the_round)
        reader.take(match)
        match = reader.at(rf"[/,;]? {_RATE}", match.end())
    # In two columns, another way of moving has a line of its own.
    for line in reader.find_all(rf"(?<=\n)(?!in)(?={_MODE}: \d){_RATE}"):
        way = _MOVES[line["before"][:2].lower()]
        if way not in speeds and reader.take(line):
            speeds[way] = _feet_a_round(reader, line, is_by_the_round=is_by_the_round)
    if speeds and field:
        listed = ", ".join(f"{way} {feet}" for way, feet in speeds.items())
        reader.conversions.append(f"Its movement, in feet a round, is {listed}.")
        speed = speeds.pop("Speed", 0)
        others = " ".join(f"{way} {feet}" for way, feet in speeds.items())
        reader.data |= {"speed": speed, "other_speeds": others}


def _feet_a_round(reader: Reader, rate: Match, *, is_by_the_round: bool) -> int:
    """B/X gives feet a turn, with the third of it that is feet a round in brackets."""
    if rate["near"]:
        # The translations count 3 metres to 10 feet.
        return int(rate["near"]) * 10 // 3 if rate["unit"] == "m" else int(rate["near"])
    far, is_feet = int(rate["far"]), (rate["unit"] or "").lower().startswith(("'", "f"))
    if far < 30 and not is_feet:
        feet = far * 10 // 3
    else:
        feet = far if is_by_the_round or far % 30 else far // 3
    reader.warn(f"{reader.written(rate).lstrip('/,; ')} is taken for {feet} feet a round.")
    return feet


def _read_the_rest(reader: Reader, fields: dict[str, Match]) -> None:
    if both := reader.find(rf"{label('CL/XP')}\w{{1,2}} / ({NUMBER})"):
        reader.take(both, xp=number(both[1]))
    for key in ("morale", "xp"):
        if match := _value(reader, fields.get(key), rf"({NUMBER})(?: each\b)?"):
            reader.take(match, **{key: number(match[1])})
    alignments = {"l": "Lawful", "n": "Neutral", "c": "Chaotic", "a": "any"}
    named = words(*_ALIGNMENTS, "Law", "Chaos", "Neutrality", *alignments.values())
    if match := _value(reader, fields.get("alignment"), rf"({named})"):
        reader.take(match, alignment=alignments[match[1][0].lower()])
    some = r"\d+(?:[d-]\d+)?(?:\+\d+)?"
    if match := _value(reader, fields.get("met"), rf"({some})(?: \( ({some}) \))?"):
        met = as_dice(match[2] if match[1] == "0" and match[2] else match[1])
        if reader.take(match, number_met=dice_text(met)) and match[2]:
            reader.note(match)
    if treasure := fields.get("treasure"):
        reader.note(Span(*treasure.span()))
