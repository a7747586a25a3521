"""The blocks that a character's sheet and a creature's have in common."""

from tabard.rules.documents.sheets import PowerAt
from tabard.rules.games.dolmenwood.documents.sheets import Character, DolmenwoodSheet
from tabard.rules.games.dolmenwood.documents.spells import Spell, is_declared
from tabard.rules.games.dolmenwood.documents.vocabulary import CATEGORIES, VOCABULARY
from tabard.rules.games.dolmenwood.play.parameters import CATEGORY
from tabard.rules.games.dolmenwood.values.advancement import levels_to_roll
from tabard.rules.layout.blocks import list_block
from tabard.rules.layout.cells import Cells, button
from tabard.rules.layout.pages import BLANK, Block, Cell, Column, Row, Style, grid
from tabard.rules.layout.powers import conditions_block, sentence_cell, use_button, uses_cell
from tabard.rules.play.moves import Move
from tabard.rules.values.ruleset import Ruleset

_MOST_BOXES = 150


def save_cells(cells: Cells) -> list[Cell]:
    return [cells.value("save", it, roll=Move("save", {CATEGORY.key: it})) for it in CATEGORIES]


def health(sheet: DolmenwoodSheet, ruleset: Ruleset, cells: Cells) -> tuple[Block, Block]:
    boxes = min(_MOST_BOXES, cells.derived.number("hit_points"))
    left = f"{cells.derived.number('hit_points_left')} HP left"
    track = [cells.track("damage", boxes=boxes, note=left)]
    buttons = [button("Rest", "rest")]
    if isinstance(sheet, Character) and levels_to_roll(sheet):
        buttons.insert(0, button("Roll Hit Points", "roll_hit_points"))
    names = ["sleepless", "overexerted"]
    if ruleset.on("non_lethal") or sheet.non_lethal > 0:
        names.append("non_lethal")
    state = [*map(cells.entered, names), cells.value("exhaustion")]
    printed = isinstance(sheet, Character) or any(getattr(sheet, name) for name in names)
    return (
        grid(Style.TRACK, "damage", "Hit Points", track, buttons=buttons),
        grid(Style.FORM, "exhaustion", "", state, 3 if len(state) == 3 else 2, printed=printed),
    )


def conditions(sheet: DolmenwoodSheet, cells: Cells) -> Block:
    return conditions_block(sheet, cells, VOCABULARY.clock)


def spells(sheet: DolmenwoodSheet, cells: Cells, title: str, *, printed: bool) -> Block:
    in_books = isinstance(sheet, Character) and any(it.kind == "arcane" for it in sheet.spells)

    def row(spell: Spell) -> Row:
        at = PowerAt(("spells", spell.id), spell, None)
        verb, action = ("Cast", "cast") if is_declared(spell) else ("Use", "power")
        kind = f"{spell.kind} {spell.rank}" if spell.is_ranked else spell.heading.lower()
        book = ["book" if spell.kind == "arcane" else BLANK] if in_books else []
        return cells.row(
            "spells",
            spell,
            "name",
            Cell(text=kind),
            sentence_cell(cells.derived, at),
            *book,
            "prepared" if spell.is_ranked and not spell.at_will else BLANK,
            uses_cell(cells, at) if spell.limit != 0 else BLANK,
            use_button(cells.derived, at, verb, action),
        )

    book_column = Column("Book", 3, is_text=True, printed=any(it.book for it in sheet.spells))
    columns = (
        Column("Name", 4.4, is_text=True),
        Column("Kind", 2.6, is_text=True),
        Column("What it does", 9.2, is_text=True),
        *([book_column] if in_books else []),
        Column("Prepared", 2, printed=any(it.is_ranked for it in sheet.spells)),
        Column("Used", 2),
        Column("", 1.6, printed=False),
    )
    prepares = isinstance(sheet, Character) and sheet.character_class.magic != "none"
    buttons = [button("Prepare spells", "prepare")] if prepares else []
    empty = "Pick them from the library, or add your own."
    rows = map(row, sheet.spells)
    return list_block("spells", title, columns, rows, empty, buttons, printed=printed)
