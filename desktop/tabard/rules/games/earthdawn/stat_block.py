"""A creature's listed figures: each under its label, or several together between slashes."""

import re
from collections.abc import Iterator
from typing import Any

from tabard.rules.documents.tags import MAGIC
from tabard.rules.games.earthdawn.documents.entries import ATTRIBUTES, Attack
from tabard.rules.games.earthdawn.documents.sheets import Creature, EarthdawnSheet
from tabard.rules.games.earthdawn.documents.vocabulary import NIGHT_VISION
from tabard.rules.games.earthdawn.play.profile import profile_of
from tabard.rules.games.earthdawn.values.attributes import KARMA_STEPS
from tabard.rules.stat_blocks.clauses import AS_LISTED
from tabard.rules.stat_blocks.formats import StatBlockFormat, carried_over, fields_of
from tabard.rules.stat_blocks.patterns import NUMBER, TAKEN, label, number, shortened, words
from tabard.rules.stat_blocks.reader import Match, Reader, Span, Trait, as_name
from tabard.rules.text import fold, number_text
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived

# A label that is the end of another comes after it, and so cannot take the other's number.
_LABELS = {
    "initiative_step": ("Initiative", "Initiative step"),
    "physical_defense": ("Physical Defense", "Physical Defence"),
    "spell_defense": ("Spell Defense", "Spell Defence"),
    "social_defense": ("Social Defense", "Social Defence"),
    "mystic_armor": ("Mystic Armor", "Mystic Armour", "Mystic"),
    "physical_armor": ("Armor", "Armour", "Physical Armor", "Physical Armour"),
    "knockdown_step": ("Knockdown", "Knockdown step"),
    "death_rating": ("Death Rating", "Death"),
    "wound_threshold": ("Wound Threshold", "Wound"),
    "unconsciousness_rating": ("Unconsciousness Rating", "Unconsciousness"),
    "combat_movement": ("Combat Movement",),
    "full_movement": ("Full Movement",),
    "legend_points": (
        "Legend Points",
        "Legend Point Award",
        "Legend Award",
        "Experience Award",
        "Legend",
    ),
}
_TOGETHER = {
    "DEX/STR/TOU": ATTRIBUTES[:3],
    "PER/WIL/CHA": ATTRIBUTES[3:],
    "Physical/Spell/Social Defense": ("physical_defense", "spell_defense", "social_defense"),
    "Armor/Mystic Armor": ("physical_armor", "mystic_armor"),
    "Combat/Full Movement": ("combat_movement", "full_movement"),
}
_IN_FULL = ("Dexterity", "Strength", "Toughness", "Perception", "Willpower", "Charisma")
_ATTRIBUTE = {it: label(it, name) for it, name in zip(ATTRIBUTES, _IN_FULL, strict=True)}
_COUNT = label("Attacks a round", "Number of Attacks", "# of Attacks", "No. of Attacks", "Attacks")
_PROSE = r"(?<=\n)(?-i:Commentary|Rules)\b"
_HOW_MANY = rf"{_COUNT}(?:({NUMBER})( \( \d{{1,2}} \))?|\( (\d{{1,2}}) \))"
_STEP = label("Attack step", "Attack")
_DAMAGE = label("Damage step", "Damage", "Dmg")
_CASTING = label("Spellcasting/effect", "Spellcasting")
_SECTIONS = label("Equipment", "Loot", "Commentary", "Rules", "Powers", "Spells", "Description")
_FIGURE_LABELS = words("Step", "Attack", "Attacks", "Spellcasting", "Effect", "Recovery", "Karma")
_STEPS_DICE = r"(?<=\d)/ \d?d\d{1,2}(?: [-+] \d?d?\d{1,2})*"
_FIGURE = r"(?:[-+] )?\d"
_VALUE = r"(?:\( \d{1,2} \) : )"  # An attribute's, before its step.
_NONE = rf"(?:{words('none', 'NA', 'N/A')}|-(?! \d))"


class ListedFormat(StatBlockFormat[EarthdawnSheet, Creature]):
    example = (
        "Ridge cat\n"
        "DEX: 8 STR: 6 TOU: 6 PER: 6 WIL: 5 CHA: 4\n"
        "Initiative: 9 Knockdown: 7\n"
        "Attacks a round: 2 Attack step: 10 (Claws) Damage step: 9\n"
        "Physical Defense: 10 Spell Defense: 7 Social Defense: 8\n"
        "Armor: 2 Mystic Armor: 1\n"
        "Death Rating: 34 Wound Threshold: 9 Unconsciousness Rating: 26 Recovery Tests: 2\n"
        "Combat Movement: 60 Full Movement: 120 Legend Points: 90"
    )
    opening = (
        rf"(?:{label('Attributes')})?"
        rf"(?:{label('DEX/STR/TOU')}{_FIGURE}"
        rf"|{_ATTRIBUTE['DEX']}{_VALUE}?{NUMBER}[^.]{{0,60}}?{_ATTRIBUTE['STR']}{_VALUE}?{_FIGURE})"
    )
    figures = rf"{shortened(*(it for each in _LABELS.values() for it in each))}{NUMBER}"
    figures += rf"|(?<=\n){label('Equipment', 'Loot')}[^\n]*"
    has_description = True
    combat_values = frozenset({"step", "recovery_step", "attack_step", "damage_step", *_LABELS})
    bookkeeping = frozenset({"starting_rank", "circle", "by_versatility"})

    def read(self, reader: Reader) -> None:
        reader.take(reader.at(label("Attributes"), reader.body))
        for heading, keys in _TOGETHER.items():
            _read_together(reader, heading, keys)
        if both := reader.find(rf"(?<!combat\s)(?<!full\s){label('Movement')}(\d+) / (\d+)"):
            reader.take(both, combat_movement=both[1], full_movement=both[2])
        for dice in reader.find_all(_STEPS_DICE):
            reader.take(dice)
        for name in ATTRIBUTES:
            if match := reader.find(rf"{_ATTRIBUTE[name]}{_VALUE}?({NUMBER})"):
                reader.take(match, steps={name: number(match[1])})
        for key, labels in _LABELS.items():
            if key not in reader.data:
                _read_figure(reader, key, labels)
        immune = shortened(*_LABELS["unconsciousness_rating"]) + rf"(?:{words('immune')}|{_NONE})"
        reader.take(reader.find(immune), unconsciousness_rating=None)
        recovery = shortened("Recovery Tests", "Recovery")
        if match := reader.find(rf"{recovery}(?:(\d{{1,2}}(?:\.\d+)?)(?![\d/])|1/2\b|½)"):
            reader.take(match, recovery_tests=match[1] or "0.5")
        _read_karma(reader)
        _read_attacks(reader)
        _read_spellcasting(reader)
        _read_belongings(reader)
        if missing := [it for it in ATTRIBUTES if it not in reader.data.get("steps", ())]:
            reader.warn(f"Not found, and left at step 5: {', '.join(missing)}.")
        reader.expect(*_LABELS, "recovery_tests", "attacks")

    def listed(self, sheet: EarthdawnSheet, derived: Derived, ruleset: Ruleset) -> dict[str, Any]:
        profile = profile_of(sheet, derived, ruleset)
        data: dict[str, Any] = {}
        if isinstance(sheet, Creature):
            data = fields_of(sheet, "combat_movement full_movement legend_points tags")
        talents = carried_over(each for each in sheet.talents if each.rank)
        for talent in talents:
            # A creature has no Discipline to make a talent take Karma.
            takes_karma = any(
                it.name == talent["name"] and it.takes_karma for it in profile.abilities.values()
            )
            if takes_karma and talent["karma"] != "required":
                talent["karma"] = "allowed"
        return data | {
            **{key: derived.number(key) for key in _LABELS if derived.get(key)},
            "steps": {name: derived.number("step", name) for name in ATTRIBUTES},
            "recovery_tests": profile.recovery_tests,
            "night_vision": NIGHT_VISION in derived.capabilities.tags,
            "karma": max(0, profile.karma),
            **_karma_of(
                derived.number("karma_step")
                if derived.get("karma_step")
                else KARMA_STEPS[profile.karma_die]
            ),
            "attacks": list(_listed_attacks(sheet, derived, ruleset)),
            "talents": talents,
            "powers": carried_over(sheet.powers),
            "spells": carried_over(each for each in sheet.spells if not each.is_attack),
            "skills": carried_over(each for each in sheet.skills if each.rank),
        }

    def write(self, creature: Creature, derived: Derived) -> list[str]:
        def line(keys: str) -> str:
            figures = fields_of(creature, keys).items()
            return " ".join(
                f"{_LABELS[key][0]}: {'immune' if it is None else it}" for key, it in figures
            )

        karma = f"Karma Points: {creature.karma} Karma die: {creature.karma_die}"
        return [
            creature.name,
            " ".join(f"{name}: {creature.steps[name]}" for name in ATTRIBUTES),
            line("initiative_step knockdown_step"),
            *([_attack_line(each) for each in creature.attacks] or ["Attacks a round: none"]),
            line("physical_defense spell_defense social_defense"),
            line("physical_armor mystic_armor"),
            line("death_rating wound_threshold unconsciousness_rating")
            + f" Recovery Tests: {number_text(creature.recovery_tests)}",
            *([karma] if creature.karma else []),
            line("combat_movement full_movement legend_points"),
        ]


def _read_figure(reader: Reader, key: str, labels: tuple[str, ...]) -> None:
    if reader.figure(key, *labels, unit="yards|yd"):
        return
    # Only a colon tells a shortened label from a word of the prose.
    match = reader.find(rf"{shortened(*labels)}(?<=[:\s])(?<![a-z]\s)({NUMBER})")
    reader.take(match, **({key: number(match[1])} if match else {}))


def _read_karma(reader: Reader) -> None:
    reader.figure("karma", "Karma Points")
    if match := reader.find(rf"{label('Karma die', 'Karma dice')}(d \d+)"):
        reader.take(match, karma_die=match[1])
    elif match := reader.find(rf"{label('Karma Step', 'Karma Steps')}(\d{{1,2}})\b"):
        reader.take(match, **_karma_of(int(match[1])))
    reader.take(reader.find(label("Karma Points") + _NONE))
    reader.take(reader.find(label("Karma Step", "Karma Steps") + _NONE))


def _karma_of(step: int) -> dict[str, Any]:
    """A step that is no single die is the nearest one, and a modifier."""
    die = min(KARMA_STEPS, key=lambda it: abs(KARMA_STEPS[it] - step))
    rest = {"name": AS_LISTED, "target": "karma_step", "amount": step - KARMA_STEPS[die]}
    return {"karma_die": die, "modifiers": [rest] if rest["amount"] else []}


def _read_belongings(reader: Reader) -> None:
    line = rf"(?:(?!{_SECTIONS}(?<=[:\s])(?<![a-z]\s)|(?-i:Commentary))[^\n{TAKEN}])*"
    for match in reader.find_all(rf"{words('Equipment', 'Loot')} :{line}"):
        reader.note(match)
    if commentary := reader.find(
        rf"(?-i:Commentary)\b:?(?:(?!\nRules\b)[^{TAKEN}])*(?:\nRules\b)?"
    ):
        reader.note(commentary)
    powers = reader.find(rf"{words('Powers')} :({line})")
    if powers:
        reader.note(powers)
        for text in re.findall(r"(?:[^,;()]|\([^()]*\))+", reader.written(powers, 1)):
            name = as_name(re.split(r"[\d(]", text)[0])
            if name and fold(name) not in ("none", "na"):
                reader.traits.append(Trait(name, text.strip()[len(name) :].strip(" ()")))


def _read_together(reader: Reader, heading: str, keys: tuple[str, ...]) -> None:
    part = rf"({NUMBER}|[a-z][a-z\s]{{0,20}}(?=/))"
    if match := reader.find(label(heading) + " / ".join([part] * len(keys))):
        parts = zip(keys, match.groups(), strict=True)
        figures = {key: number(text) for key, text in parts if not text[0].isalpha()}
        fields: dict[str, Any] = {"steps": figures} if keys[0] in ATTRIBUTES else figures
        if reader.take(match, **fields) and len(figures) < len(keys):
            reader.warn(f"Only in part applied: {reader.written(match)}")


def _read_attacks(reader: Reader) -> None:
    name = rf"\( (?![\d\s]*\))((?:[^(){TAKEN}]|\([^()]*\)){{1,80}}?) \)"
    prose = reader.find(_PROSE)
    last = prose.start() if prose else None
    for step in reader.find_all(rf"(\bor\s )?(?:{_COUNT}(\d+)[^\w(]*)?{_STEP}({NUMBER})", end=last):
        attack: dict[str, Any] = {"name": "Attack", "step": number(step[3])}
        parts: list[Match] = [step]
        if named := reader.at(name, step.end()):
            attack["name"] = as_name(reader.written(named, 1))
            parts.append(named)
        if step[2]:
            attack["count"] = step[2]
        elif count := reader.find(_HOW_MANY, end=step.start()):
            attack["count"] = number(count[1] or count[3])
            parts.append(count)
            if count[2] or count[3]:
                listed = reader.written(count)
                reader.warn(f"Its attacks a round are taken for {attack['count']}: {listed}")
        following = reader.find(rf"{_STEP}{_FIGURE}", step.end(), last)
        end = following.start() if following else last
        if damage := reader.find(rf"{_DAMAGE}({NUMBER})", step.end(), end):
            attack["damage_step"] = number(damage[1])
            parts.append(damage)
            if not named and (named := reader.at(r"\( ([a-z][a-z\s]{1,20}) \)", damage.end())):
                attack["name"] = as_name(reader.written(named, 1))
                parts.append(named)
        ways = [] if damage else _named_damage(reader, step.end(), end)
        attacks = [attack | way for way in ways] or [attack | {"alternative": bool(step[1])}]
        if reader.take(step, attacks=attacks):
            for part in parts:
                reader.take(part)
            if not (damage or ways):
                reader.warn(f"{attack['name']} lists no damage step; it has 5 until you set it.")
    for counted in reader.find_all(
        rf"{words('Attack')} \( (\d) \) : ({NUMBER})[\s{TAKEN}]*{_DAMAGE}({NUMBER})"
    ):
        times, step_number, damage_step = map(number, counted.groups())
        figures = {"count": times, "step": step_number, "damage_step": damage_step}
        reader.take(counted, attacks=[{"name": "Attack", **figures}])
        reader.take(reader.find(rf"{label('Actions')}{times}\b"))
    for heading in (_COUNT, _STEP, _DAMAGE):
        reader.take(reader.find(heading + _NONE), attacks=[])


def _named_damage(reader: Reader, start: int, end: int | None) -> list[dict[str, Any]]:
    """`Damage: Bite: 7; Claws: 6` gives an attack for each, to choose among."""
    pair = rf"(?!{_FIGURE_LABELS})([a-z]{{3,12}}) (?:\( (?:x )?\d \) )?:? (\d{{1,2}})\b"
    ways: list[dict[str, Any]] = []
    match = reader.find(rf"{words('Damage')} : {pair}", start, end)
    if not match and (alone := reader.find(rf"{words('Damage')} :(?= {TAKEN})", start, end)):
        # In two columns, figures of the other stand between them.
        pair = rf"[\s{TAKEN}]*(?<=\n)(?!{words('Number')}){pair}"
        if match := reader.at(pair, alone.end()):
            reader.take(alone)
    while match:
        reader.take(Span(match.start(1), match.end()) if TAKEN in match[0] else match)
        name = as_name(reader.written(match, 1))
        ways.append({"name": name, "damage_step": int(match[2]), "alternative": bool(ways)})
        match = reader.at(rf"[,;]? {pair}", match.end())
    if len(ways) > 1:
        reader.warn("It makes all its attacks in one of the listed ways; check that.")
    return ways


def _read_spellcasting(reader: Reader) -> None:
    for heading in (_CASTING, label("Effect"), label("Number of Spells", "# of Spells")):
        reader.take(reader.find(heading + _NONE))
    if match := reader.find(rf"{_CASTING}({NUMBER})(?: / ({NUMBER}))?"):
        effect = None if match[2] else reader.find(rf"{label('Effect')}({NUMBER})", match.end())
        if damage := match[2] or (effect and effect[1]):
            spell = {"name": "Spell", "kind": "spell", "against": "spell", "armor": "mystic"}
            steps = {"step": number(match[1]), "damage_step": number(damage)}
            instead = {"alternative": bool(reader.data.get("attacks"))}
            if reader.take(match, attacks=[{**spell, **steps, **instead}]):
                reader.take(effect)
                reader.warn("Its spell is entered as damage against Mystic Armor; check that.")


def _listed_attacks(
    sheet: EarthdawnSheet, derived: Derived, ruleset: Ruleset
) -> Iterator[dict[str, Any]]:
    profile = profile_of(sheet, derived, ruleset)
    own = {each.id: each for each in sheet.attacks} if isinstance(sheet, Creature) else {}
    for weapon in profile.weapons.values():
        listed = own.get(weapon.id)
        yield {
            "name": weapon.name,
            "count": listed.count if listed else 1,
            "step": weapon.ability.step + weapon.bonus,
            "damage_step": weapon.damage,
            "kind": weapon.kind,
            "against": weapon.against,
            "armor": weapon.armor,
            "tags": listed.tags if listed else sorted(weapon.kinds - {MAGIC}),
            "range": listed.range if listed else max(weapon.ranges, default=0),
            "alternative": listed.alternative if listed else weapon not in profile.routine,
        }


def _attack_line(attack: Attack) -> str:
    prefix = "or " if attack.alternative else ""
    return (
        f"{prefix}Attacks a round: {attack.count} "
        f"Attack step: {attack.step} ({attack.name}) Damage step: {attack.damage_step}"
    )


STAT_BLOCK = ListedFormat()
