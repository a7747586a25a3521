"""The Monster Book's stat block, in its full and its compact form."""

import re
from typing import get_args

from tabard.rules.dice.notation import parse_dice
from tabard.rules.documents.fields import field_of
from tabard.rules.games.dolmenwood.documents.sheets import Creature
from tabard.rules.games.dolmenwood.documents.vocabulary import (
    CATEGORIES,
    CreatureType,
    Intelligence,
    Size,
)
from tabard.rules.games.dolmenwood.stat_block.attacks import FEET, set_routines, take_attack
from tabard.rules.games.dolmenwood.values.creatures import average
from tabard.rules.stat_blocks.patterns import DICE, NUMBER, TAKEN, dice_text, label, number, words
from tabard.rules.stat_blocks.reader import Mention, Reader, Span, as_name, spelled
from tabard.rules.text import one_line

_MOVES = ("Fly", "Swim", "Burrow", "Webs", "Climb")
_PROSE = words("Behaviour", "Behavior", "Speech", "Possessions", "Hoard")
_MET = label("Encounters", "Enc", "Number met")
_LATER = rf"{label('Speed', 'Morale', 'XP', *_MOVES)}\d|{_MET}\d"

_SIZES = {it: it for it in get_args(Size)} | {"Sm": "Small", "Med": "Medium", "Lg": "Large"}
_SIZE = rf"{words(*_SIZES)}\.?"
_BY_KINDRED = rf"(?:{label('Size/type')})?{words('by kindred', 'by species')}"
_SHORT_INTELLIGENCE = rf"({words('animal', 'semi')})[\s-]*{words('int', 'intel')}\.?"
_SIZE_LINE = (
    rf"(?:(?:{label('Size, type', 'Size/type')})?{_SIZE}(?: (?:/|or|to|-) {_SIZE})*"
    rf" (?:{words(*get_args(CreatureType))}|\w+ -)"
    rf"|{_BY_KINDRED}"
    rf"|(?<=\n)(?:(?!{_SIZE})[^\n.:]){{1,30}}-(?= {words(*get_args(Intelligence))} -))"
    rf"(?:{_SHORT_INTELLIGENCE}|(?!{_SIZE})[^.:]){{0,90}}?"
)
_BRACKETED = rf"(?:[^(){TAKEN}]|\([^()]*\)){{0,200}}"
_ATTACK = (
    rf"(?P<name>(?:[^()\[\];,{TAKEN}]|\([a-z][^()]{{0,30}}\)(?= \( [-+])){{1,80}}?)"
    rf"\( (?:(?P<bonus>[-+] \d{{1,3}}) (?:[,;](?P<rest>{_BRACKETED}))?\)"
    rf"|(?![\s+-])(?P<words>{_BRACKETED})\)(?! \( [-+]))"
)
_WITHOUT_A_ROLL = r"(?:[a-z]+\s)?(?:breath|gaze|wail|song|spell|spray)s?"
_TABLES = rf"(?<=\n)(?-i:TRAITS|ENCOUNTERS|LAIRS)\n[^{TAKEN}]*"

OPENING = (
    rf"(?:{_SIZE_LINE})?"
    rf"(?:{label('Level')}\d+\W{{0,3}}{label('AC', 'HP')}\W?\d"
    rf"|{label('AC')}\d+ {label('HP')}\d(?!.{{0,30}}{label('HD', 'THAC0')}))"
)
FIGURES = (
    rf"{label('Morale', 'XP')}{NUMBER}|{_MET}{DICE}(?: \([^()]*\))?"
    r"|(?<=\n)(?-i:Behaviour|Speech)\b[^\n]{0,60}(?=\n)"
    rf"|{label('Hoard')}(?:none|[a-z]\d+(?: \+ [a-z]\d+)*)"
)


def read(reader: Reader) -> None:
    _read_size_line(reader)
    _read_attacks(reader)
    reader.figure("level", "Level")
    reader.figure("armour_class", "AC")
    _read_hit_points(reader)
    _read_saves(reader)
    _read_speeds(reader)
    reader.figure("morale", "Morale")
    reader.figure("xp", "XP")
    if match := reader.find(rf"{label('Magic Resistance')}([-+] \d)(?= (?:$|\n|{TAKEN}))"):
        reader.take(match, magic_resistance=number(match[1]))
    _read_prose(reader)
    reader.expect("size", "type", "level", "armour_class", "saves", "attacks", "speed")
    reader.expect("morale", "xp")


def _read_size_line(reader: Reader) -> None:
    level = reader.find(label("Level", "AC"))
    end = level.start() if level else reader.body
    if reader.take(reader.find(_BY_KINDRED, end=end), size="Medium", type="mortal"):
        reader.warn("Its size and type go by kindred; the sheet has a Medium mortal.")
    reader.take(reader.find(label("Size, type", "Size/type"), end=end))
    if sizes := reader.find(rf"({_SIZE})(?P<others>(?: (?:/|or|to|-) {_SIZE})*)", end=end):
        reader.take(sizes, size=_SIZES[spelled(sizes[1], _SIZES)])
        if sizes["others"]:
            reader.warn(f"Its size is given as {reader.written(sizes)}; the sheet has the first.")
    if short := reader.find(_SHORT_INTELLIGENCE, end=end):
        is_semi = spelled(short[1], ("semi",))
        reader.take(short, intelligence="semi-intelligent" if is_semi else "animal intelligence")
    for key in ("intelligence", "type", "alignment"):
        among = [choice.value for choice in field_of(Creature, key).choices if choice.value]
        if match := reader.find(rf"({words(*among)})(?: {words('alignment')})?", end=end):
            reader.take(match, **{key: spelled(match[1], among)})
    reader.take(reader.find(words("alignment any"), end=end))


def _read_hit_points(reader: Reader) -> None:
    match = reader.find(rf"{label('HP')}({DICE})(?: \( (\d{{1,4}}) \))?")
    if match and match[1].isdecimal() and not match[2]:
        reader.take(match, hit_points=int(match[1]))
    elif match and reader.take(match, hit_dice=dice_text(match[1])):
        rolled = not match[2] or int(match[2]) == average(parse_dice(reader.data["hit_dice"]))
        listed = {"rolls_hit_points": True} if rolled else {"hit_points": max(1, int(match[2]))}
        reader.take(match, **listed)
    if "hit_points" not in reader.data:
        reader.expect("hit_dice")


def _read_saves(reader: Reader) -> None:
    target = r"(\d \d?)"
    lettered = r"[\s,]*".join(f"{it[0]} {target}" for it in CATEGORIES)
    slashed = " / ".join([target] * len(CATEGORIES))
    match = reader.find(rf"(?:{label('Saves', 'D/R/H/B/S')})?(?:{lettered}|{slashed})")
    if match:
        targets = map(number, filter(None, match.groups()))
        reader.take(match, saves=dict(zip(CATEGORIES, targets, strict=True)))


def _read_speeds(reader: Reader) -> None:
    end = match.end() if (match := reader.figure("speed", "Speed", unit="'|ft")) else 0
    others = []
    # A creature that only flies or swims has no Speed.
    if not match and (first := reader.find(rf"{label(*_MOVES)}\d[^.]{{0,40}}{label('Morale')}")):
        end, reader.data["speed"] = first.start(), 0
    while end and (match := reader.at(rf"[,;]? ({words(*_MOVES)}) :? {FEET}", end)):
        others.append(f"{spelled(match[1], _MOVES)} {match[2]}")
        reader.take(match, other_speeds=" ".join(others))
        end = match.end()


def _read_prose(reader: Reader) -> None:
    met = reader.find(rf"{_MET}({DICE})( \([^()]{{0,40}}lair \))?")
    if met and reader.take(met, number_met=dice_text(met[1])) and met[2]:
        reader.note(met)
    if tables := reader.find(_TABLES):
        reader.note(tables)
    # A field ends at the next one, or else with its line unless that is plainly carried on.
    inside = rf"(?:(?!{_PROSE})[^{TAKEN}:.])"
    line = rf"(?:(?!{_PROSE})[^\n{TAKEN}:.]|\n(?-i:(?=[a-z+(]))|(?<=[+,])\n)"
    field = rf"{_PROSE} :? (?:{inside}{{1,200}}(?={_PROSE})|{line}{{1,200}}(?=\n|{TAKEN}|$))"
    field += rf"|(?<=[\n{TAKEN}])Speech [^\n{TAKEN}:]{{1,100}}(?=\n)"
    for match in reader.find_all(field):
        if match[0][0].isupper():
            reader.note(match)


def _read_attacks(reader: Reader) -> None:
    heading = reader.find(label("Attacks", "Attack", "Att"))
    if heading is None:
        return
    if none := reader.at(words("None"), heading.end()):
        reader.take(Span(heading.start(), none.end()), attacks=[])
        return
    later = reader.find(rf"{_LATER}|{_PROSE}", heading.end())
    start, end = heading.end(), later.start() if later else len(reader.text)
    listed, joints = [], []
    for match in reader.find_all(_ATTACK, start, end):
        # What stands before the last "and" or "or" is an attack without figures.
        name = reader.find(r"(?:.*(?<![\w-])(?:and|or)\s)? (.*)", *match.span("name"))
        assert name is not None
        where, title = Span(name.start(1), match.end()), reader.written(name, 1)
        joint = re.findall(r"\b(?:and|or)\b", reader.text[start : where.start].lower())
        if not title:
            continue
        if not match["bonus"]:
            reader.take(where)
            reader.mentions.append(Mention(as_name(title), one_line(match["words"])))
        elif attack := take_attack(reader, where, title, match["rest"], number(match["bonus"])):
            listed.append((attack, joint == ["and"]))
            joints.append(joint)
        start = where.end
    for bare in reader.find_all(
        rf"\b(?:and|or)\s+({_WITHOUT_A_ROLL})(?= (?:or\b|\]|$))", heading.end(), end
    ):
        reader.take(bare)
        reader.mentions.append(Mention(as_name(reader.written(bare, 1))))
    if listed or reader.mentions:
        between = rf"(?<={TAKEN})[\s\],;]*(?:and|or)[\s\[]*(?={TAKEN})"
        for each in (heading, *reader.find_all(between, heading.end(), end)):
            reader.take(each, attacks=[])
    if any(joints[1:]):
        set_routines(reader, listed, reader.text[heading.end() : end])
