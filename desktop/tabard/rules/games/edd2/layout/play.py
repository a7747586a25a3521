"""What an edd2 character's Play page holds."""

from collections.abc import Iterator

from tabard.rules.documents.fields import integer
from tabard.rules.games.edd2.documents.sheets import Character, Edd2Sheet
from tabard.rules.games.edd2.layout import sheet as sheet_layout
from tabard.rules.games.edd2.play.checks import TEST, WEAPON
from tabard.rules.layout import play
from tabard.rules.layout.cells import Cells, button
from tabard.rules.layout.pages import Block, Cell, Row
from tabard.rules.layout.play import Gauge, Play
from tabard.rules.play.moves import Move
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived


def describe_play(sheet: Edd2Sheet, ruleset: Ruleset, derived: Derived) -> Play:
    assert isinstance(sheet, Character)
    cells, points = Cells(sheet, derived), derived.number("magic_points")
    magic = play.left_of("Magic points", derived.number("magic_left"), points)
    return Play(
        _health(sheet, derived),
        defenses=[
            cells.value("armor"),
            cells.value("armor_held", label="Held"),
            cells.value("armor_ignored", label="Ignored"),
            *map(cells.value, ("attacks", "move")),
        ],
        hit=play.by_amount("Take a hit", "suffer", integer("damage", "Damage")),
        heal=play.by_amount("Heal", "restore", integer("levels", "Health levels"), health=0),
        resources=[magic] if points else [],
        rests=[
            play.quick("Rest an hour", "rest", days=0, hours=1),
            play.quick("Rest a day", "rest", days=1, hours=0),
        ],
        attacks=list(_attacks(sheet, cells)),
        checks=[_as_chips(sheet_layout.saves(sheet, cells)), _as_chips(sheet_layout.tests(cells))],
        spells=[play.power_row(ready, "Cast", "spell") for ready in play.ready_spells(derived)],
        skills=sorted(_skills(sheet, cells), key=lambda cell: -cell.value),
        any_skill=button("Other…", "test"),
    )


def _health(sheet: Character, derived: Derived) -> Cell:
    return play.health_cell(
        "Health",
        Gauge(derived.number("health"), derived.number("health_levels")),
        "Down at 0",
        f"{sheet.wounding} of the damage is wounding" if sheet.wounding else "",
    )._replace(why=derived.value("health"))


def _attacks(sheet: Character, cells: Cells) -> Iterator[Row]:
    for weapon in sheet.arms:
        attack = button("Attack", "attack", **{WEAPON.key: weapon.id})
        damage = cells.value("damage", weapon, label="Damage")
        yield play.roll_row(weapon.name, weapon.summary, attack, damage)


def _as_chips(tiles: Block) -> Block:
    cells = (cell for cell in tiles.cells() if cell.why)
    return play.chips(tiles.key, tiles.title, cells, 2)


def _skills(sheet: Character, cells: Cells) -> Iterator[Cell]:
    for skill in sheet.skills:
        roll = Move("test", {TEST.key: f"skill:{skill.id}"})
        yield cells.value("skill_dice", skill, label=skill.name, roll=roll)
