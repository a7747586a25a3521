"""The grimoire: each spell with its matrix, and the button that weaves or casts it."""

from tabard.rules.documents.fields import Choice, Field, one_of
from tabard.rules.documents.sheets import PowerAt
from tabard.rules.games.earthdawn.documents.powers import Spell
from tabard.rules.games.earthdawn.documents.sheets import EarthdawnSheet
from tabard.rules.games.earthdawn.layout.blocks import step_roll
from tabard.rules.layout.blocks import list_block
from tabard.rules.layout.cells import Cells, button
from tabard.rules.layout.pages import BLANK, Block, Cell, Column, Row
from tabard.rules.layout.powers import sentence_cell

_COLUMNS = (
    Column("Spell", 3.4, is_text=True),
    Column("Circle", 1.3),
    Column("Matrix", 2.2),
    Column("Effect Test", 2.8),
    Column("Figures", 12, is_text=True),
    Column("", 2.2, printed=False),
)


def grimoire(sheet: EarthdawnSheet, cells: Cells) -> Block | None:
    if not sheet.spells and all(each.use != "spell" for each in sheet.ranked):
        return None
    numbers = [Choice(n, f"Matrix {n}") for n in range(1, len(sheet.matrices) + 1)]
    matrix = one_of("matrix", "Matrix", [Choice(0, "–"), *numbers])
    rows = [_row(sheet, cells, spell, matrix) for spell in sheet.spells]
    buttons = []
    if sheet.matrices and any(not spell.is_attack for spell in sheet.spells):
        buttons.append(button("Attune", "attune"))
    if sheet.best("read magic"):
        buttons.append(button("Learn a spell", "learn"))
    empty = "Add spells from the library, and choose a matrix for each that is to be at hand."
    printed = bool(rows) or sheet.kind == "character"
    return list_block("spells", "Grimoire", _COLUMNS, rows, empty, buttons, printed=printed)


def _row(sheet: EarthdawnSheet, cells: Cells, spell: Spell, matrix: Field) -> Row:
    what = "damage" if spell.is_attack else "effect"
    effect = cells.value(f"{what}_step", spell, roll=step_roll(f"{what}:{spell.id}"))
    if effect.why:
        effect = effect._replace(text=f"{effect.text} · {cells.value(f'{what}_dice', spell).text}")
    return cells.row(
        "spells",
        spell,
        "name",
        BLANK if spell.is_attack else "circle",
        _matrix(cells, spell, matrix),
        effect,
        sentence_cell(cells.derived, PowerAt(("spells", spell.id), spell, None)),
        next_step(sheet, spell) if spell.id in cells.derived.capabilities.powers else BLANK,
    )


def _matrix(cells: Cells, spell: Spell, field: Field) -> Cell:
    if spell.no_matrix:
        return Cell(text="Needs none")
    return cells.of("spells", spell, "matrix", field=field)


def next_step(sheet: EarthdawnSheet, spell: Spell) -> Cell:
    if spell.is_attack:
        return button("Cast", "test", ability=f"attack:{spell.id}")
    matrix = dict(enumerate(sheet.matrices, 1)).get(spell.matrix) if spell.matrix else None
    woven = spell.woven + (1 if matrix and matrix.use == "enhanced matrix" else 0)
    label = f"Weave {woven + 1}/{spell.threads}" if woven < spell.threads else "Cast"
    return button(label, "cast", power=spell.id)
