"""How an Earthdawn creature's sheet is laid out."""

from dataclasses import replace
from functools import partial

from tabard.rules.games.earthdawn.documents.entries import ATTRIBUTES
from tabard.rules.games.earthdawn.documents.sheets import Creature
from tabard.rules.games.earthdawn.documents.vocabulary import VOCABULARY
from tabard.rules.games.earthdawn.layout import blocks
from tabard.rules.games.earthdawn.layout.magic import grimoire
from tabard.rules.games.earthdawn.layout.pages import today
from tabard.rules.layout.blocks import list_block
from tabard.rules.layout.cells import Cells
from tabard.rules.layout.pages import (
    Band,
    Block,
    Cell,
    Column,
    Page,
    Row,
    Style,
    band,
    grid,
    stack,
)
from tabard.rules.layout.powers import conditions_block, powers_block

_ARMORS = ("physical_armor", "mystic_armor")
_RATINGS = ("death_rating", "unconsciousness_rating", "wound_threshold", "recovery_tests")


def _listed(cells: Cells, name: str, note: str = "") -> Cell:
    """A creature's listed figure; the note shows its total where gear or a modifier changes it."""
    cell, why = cells.entered(name), cells.derived.get(name)
    if why is None:
        return cell._replace(note="immune")
    if cell.value is None:
        return cell._replace(why=why, text=why.text, note=note)
    return cell._replace(why=why, note=note if why.text == cell.text else f"total {why.text}")


def _tags(sheet: Creature, cells: Cells) -> Block:
    rows = [Row((cells.entered("tags", n),), ("tags", n)) for n in range(len(sheet.tags))]
    empty = "What it is, and what it shrugs off: undead, immune to fire, only hurt by silver."
    return list_block(
        "tags", "Tags", [Column("Tag", is_text=True)], rows, empty, printed=bool(rows)
    )


def creature_pages(sheet: Creature, cells: Cells) -> tuple[Page, ...]:
    return (
        Page("Sheet", partial(_figures, sheet, cells)),
        Page("Talents and gear", partial(_extras, sheet, cells)),
    )


def _figures(sheet: Creature, cells: Cells) -> tuple[Band, ...]:
    steps = [
        cells.entered(
            "steps", it, why=cells.derived.value("step", it), note=cells.value("dice", it).text
        )
        for it in ATTRIBUTES
    ]
    steps += [
        _listed(cells, f"{name}_step", cells.value(f"{name}_dice").text)
        for name in ("initiative", "knockdown")
    ]
    ratings = [_listed(cells, name) for name in (*blocks.DEFENSES, *_ARMORS, *_RATINGS)]
    nature = ("combat_movement", "full_movement", "night_vision", "karma", "karma_die")
    names = ("name", "count", "step", "damage_step", "kind", "against", "armor", "alternative")
    labels = ("A round", "Attack", "Damage", "Kind", "Defense", "Armor", "Alternative")
    columns = (Column("Name", 2, is_text=True), *map(Column, labels))
    rows = (cells.row("attacks", attack, *names) for attack in sheet.attacks)
    empty = "Add a bite, a claw or a power, with its listed steps."
    listed = list_block("attacks", "Listed attacks", columns, rows, empty, printed=False)
    return (
        band(grid(Style.TILES, "steps", "Steps", steps)),
        band(
            grid(Style.TILES, "ratings", "Ratings", [*ratings, cells.entered("legend_points")], 5)
        ),
        band(grid(Style.FORM, "nature", "", map(cells.entered, nature))),
        band(replace(listed, key="listed_attacks")),
        band(powers_block(sheet, cells)),
        band(blocks.weapons(sheet, cells), stack(*blocks.damage(cells))),
        band(cells.notes()),
        band(conditions_block(sheet, cells, VOCABULARY.clock)),
    )


def _extras(sheet: Creature, cells: Cells) -> tuple[Band, ...]:
    return (
        band(blocks.ranked(sheet, cells, "talents")),
        band(blocks.ranked(sheet, cells, "skills")),
        band(grimoire(sheet, cells)),
        band(blocks.gear(sheet, cells)),
        band(_tags(sheet, cells)),
        band(today(cells, "karma_spent")),
    )
