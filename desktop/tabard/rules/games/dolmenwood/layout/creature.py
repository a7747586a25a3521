"""How a Dolmenwood creature's sheet is laid out."""

from functools import partial

from tabard.rules.games.dolmenwood.documents.entries import Attack
from tabard.rules.games.dolmenwood.documents.sheets import Creature
from tabard.rules.games.dolmenwood.documents.vocabulary import CATEGORIES
from tabard.rules.games.dolmenwood.layout import blocks
from tabard.rules.games.dolmenwood.play.parameters import WEAPON
from tabard.rules.layout.blocks import list_block
from tabard.rules.layout.cells import Cells, button
from tabard.rules.layout.pages import (
    Band,
    Block,
    Cell,
    Column,
    Layout,
    Page,
    Row,
    Style,
    band,
    grid,
    stack,
)
from tabard.rules.layout.powers import powers_block
from tabard.rules.play.moves import Move
from tabard.rules.values.ruleset import Ruleset


def lay_out_creature(sheet: Creature, ruleset: Ruleset, cells: Cells) -> Layout:
    headline = [
        cells.value("armour_class", label="AC"),
        cells.value("hit_points", label="HP"),
        *map(cells.value, ("speed", "morale")),
    ]
    subtitle = f"Level {sheet.level} {sheet.size} {sheet.type}"
    main = Page("Sheet", partial(_figures, sheet, ruleset, cells))
    return Layout(subtitle, grid(Style.TILES, "headline", "", headline), (main,))


def _figures(sheet: Creature, ruleset: Ruleset, cells: Cells) -> tuple[Band, ...]:
    def form(key: str, title: str, names: str, across: int, *buttons: Cell) -> Block:
        fields = map(cells.entered, names.split())
        return grid(Style.FORM, key, title, fields, across, buttons=buttons)

    figures = (
        "armour_class hit_dice hit_points rolls_hit_points morale "
        "speed other_speeds magic_resistance xp number_met"
    )
    listed = [cells.entered("saves", it, label=f"Listed {it}") for it in CATEGORIES]
    return (
        band(form("nature", "", "level size type intelligence alignment", 5)),
        band(form("listed", "Figures", figures, 5, button("Roll the hit dice", "roll_hit_dice"))),
        band(_attacks(sheet, cells)),
        band(
            grid(Style.FORM, "routine", "", [cells.value("routine")]) if sheet.attacks[1:] else None
        ),
        band(powers_block(sheet, cells)),
        band(blocks.spells(sheet, cells, "Spells", printed=bool(sheet.spells))),
        band(
            stack(
                grid(Style.TILES, "saves", "Save Targets", blocks.save_cells(cells)),
                grid(Style.FORM, "listed_saves", "", listed, printed=False),
                form("defences", "", "immunities shield metal_armour", 3),
                weight=3,
            ),
            stack(*blocks.health(sheet, ruleset, cells), weight=2),
        ),
        band(blocks.conditions(sheet, cells)),
        band(cells.notes()),
    )


def _attacks(sheet: Creature, cells: Cells) -> Block:
    def row(attack: Attack) -> Row:
        roll = Move("attack", {WEAPON.key: attack.id})
        return cells.row(
            "attacks",
            attack,
            "name",
            "count",
            "bonus",
            cells.value("attack", attack, signed=True, roll=roll),
            cells.of("attacks", attack, "damage")._replace(why=cells.derived.get("damage", attack)),
            "effect",
            "range",
            "made",
        )

    columns = (
        Column("Name", 3, is_text=True),
        Column("Count", 1.4, printed=any(attack.count > 1 for attack in sheet.attacks)),
        Column("Bonus", 1.4, printed=False),
        Column("Attack", 1.5),
        Column("Damage", 2),
        Column("Effect", 3, is_text=True),
        Column("Range", 1.5, printed=any(attack.range for attack in sheet.attacks)),
        Column("Made", 2.4, is_text=True, printed=False),
    )
    empty = "Add a claw, a bite or a weapon."
    return list_block("attacks", "Attacks", columns, map(row, sheet.attacks), empty)
