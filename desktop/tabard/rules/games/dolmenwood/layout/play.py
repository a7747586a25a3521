"""What a Dolmenwood character's Play page holds."""

from collections.abc import Iterator

from tabard.rules.games.dolmenwood.documents.entries import ABILITIES
from tabard.rules.games.dolmenwood.documents.sheets import Character, DolmenwoodSheet
from tabard.rules.games.dolmenwood.documents.spells import Spell, is_declared
from tabard.rules.games.dolmenwood.layout.blocks import save_cells
from tabard.rules.games.dolmenwood.play.parameters import ABILITY, SKILL, WEAPON
from tabard.rules.games.dolmenwood.values.attacks import Arm, arms_of
from tabard.rules.games.dolmenwood.values.magic import ranks_cast
from tabard.rules.layout import play
from tabard.rules.layout.cells import Cells, button
from tabard.rules.layout.pages import Cell, Row
from tabard.rules.layout.play import AMOUNT, Gauge, Play
from tabard.rules.play.moves import Move
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived


def describe_play(sheet: DolmenwoodSheet, ruleset: Ruleset, derived: Derived) -> Play:
    assert isinstance(sheet, Character)
    cells = Cells(sheet, derived)
    prepares = sheet.character_class.magic != "none"
    return Play(
        _health(sheet, ruleset, derived),
        defenses=[
            cells.value("armour_class"),
            cells.value("magic_resistance", signed=True),
            cells.value("speed"),
        ],
        hit=play.by_amount("Take a hit", "take_hit", AMOUNT),
        heal=play.by_amount("Heal", "be_healed", AMOUNT),
        resources=list(_spell_slots(sheet, derived)),
        rests=[button("Rest…", "rest")],
        attacks=[_attack(cells, arm) for arm in arms_of(sheet, ruleset)],
        checks=[
            play.chips("saves", _saves_title(cells), save_cells(cells), 3),
            play.chips("abilities", "Ability Checks", _abilities(cells), 3),
        ],
        spells=list(_spells(derived)),
        spell_buttons=[button("Prepare…", "prepare")] if prepares else [],
        skills=sorted(_skills(cells), key=lambda cell: cell.value),
        any_skill=button("Other…", "skill"),
    )


def _saves_title(cells: Cells) -> str:
    bonus = cells.value("save_bonus", signed=True)
    return f"Saving Throws, {bonus.text} to the roll" if bonus.value else "Saving Throws"


def _health(sheet: Character, ruleset: Ruleset, derived: Derived) -> Cell:
    stunned, exhaustion = sheet.non_lethal, derived.value("exhaustion")
    left, most = derived.number("hit_points_left"), derived.number("hit_points")
    return play.health_cell(
        "Hit Points",
        Gauge(left, most, marks=(stunned,) if stunned else ()),
        f"Knocked out at {stunned}" if stunned else "",
        "Death’s door at 0" if ruleset.on("deaths_door") else "Dead at 0",
        f"Exhaustion {exhaustion.text}" if exhaustion.value else "",
    )._replace(why=derived.value("hit_points"))


def _spell_slots(sheet: Character, derived: Derived) -> Iterator[Cell]:
    for rank in ranks_cast(derived):
        slots = derived.number("spells_per_day", rank)
        yield play.left_of(f"{rank} spells", sheet.spells_ready(rank), slots)


def _attack(cells: Cells, arm: Arm) -> Row:
    gear, chosen = arm.gear, {WEAPON.key: arm.gear.id}
    # A player seldom knows the foe's AC.
    attack = Move("attack", {**chosen, "armour_class": 0})
    return play.roll_row(
        gear.name,
        arm.ranges_text,
        cells.value("attack", gear, label="Attack", signed=True, roll=attack),
        cells.value("damage", gear, label="Damage", roll=Move("damage", chosen)),
    )


def _abilities(cells: Cells) -> Iterator[Cell]:
    for name in ABILITIES:
        roll = Move("ability", {ABILITY.key: name})
        yield cells.value("ability_modifier", name, label=name, signed=True, roll=roll)


def _spells(derived: Derived) -> Iterator[Row]:
    for ready in play.ready_spells(derived):
        is_cast = isinstance(ready.power, Spell) and is_declared(ready.power)
        yield play.power_row(ready, "Cast", "cast") if is_cast else play.power_row(ready)


def _skills(cells: Cells) -> Iterator[Cell]:
    for name in cells.derived.of_kind("skill_target"):
        yield cells.value("skill_target", name, label=name, roll=Move("skill", {SKILL.key: name}))
