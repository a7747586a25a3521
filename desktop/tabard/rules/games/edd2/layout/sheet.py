"""How an edd2 sheet is laid out."""

from functools import partial

from tabard.rules.games.edd2.dice import pool_text
from tabard.rules.games.edd2.documents.damage_types import DAMAGE_TYPES, STANCES
from tabard.rules.games.edd2.documents.sheets import MULTIATTRIBUTES, Character, Edd2Sheet
from tabard.rules.games.edd2.layout import blocks
from tabard.rules.games.edd2.play.checks import AGAINST, TEST
from tabard.rules.games.edd2.values.defenses import TESTS
from tabard.rules.games.edd2.values.traits import resistances_of
from tabard.rules.games.edd2.values.vocabulary import VOCABULARY
from tabard.rules.layout.blocks import with_total
from tabard.rules.layout.cells import Cells, button
from tabard.rules.layout.gear import purse_block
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
from tabard.rules.layout.powers import conditions_block, powers_block
from tabard.rules.play.moves import Move
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived

_MOST_BOXES = 60
_UNITS = {
    "run": "m a turn",
    "flight": "m a move",
    "restoration": "health levels",
    "fast_battle_base": "damage base",
}
_ARMORS = {
    "armor": "Mobile",
    "armor_seen": "If seen",
    "armor_held": "Held",
    "armor_ignored": "Ignored",
}


def lay_out(sheet: Edd2Sheet, ruleset: Ruleset, derived: Derived) -> Layout:
    cells = Cells(sheet, derived)
    character = sheet if isinstance(sheet, Character) else None
    basics = map(cells.value, ("health", "armor", "attacks", "move"))
    headline = grid(
        Style.TILES, "headline", "", [*basics, cells.value("save_dice", label="Save dice")]
    )
    pages = [
        Page("Sheet", partial(_first_page, sheet, cells)),
        Page("Magic", partial(_magic_page, sheet, cells)),
        Page("Attributes and saves", partial(_attributes_page, sheet, cells)),
    ]
    if character:
        pages.append(Page("Advancement", partial(_advancement_page, character, cells)))
    subtitle = f"Level {character.level} {character.race.name}" if character else "Creature"
    return Layout(f"{subtitle}, HD {derived.number('hd')}", headline, tuple(pages))


def _first_page(sheet: Edd2Sheet, cells: Cells) -> tuple[Band, ...]:
    character = sheet if isinstance(sheet, Character) else None
    return (
        band(_origin(cells) if character else _nature(cells)),
        band(stack(_health(cells), weight=3), stack(_armor(cells), weight=2)),
        band(stack(tests(cells), weight=3), stack(_multiattributes(cells), weight=2)),
        band(blocks.weapons(character, cells) if character else blocks.attacks(sheet, cells)),
        band(None if character else powers_block(sheet, cells)),
        band(conditions_block(sheet, cells, VOCABULARY.clock)),
        band(_traits(cells)),
        band(saves(sheet, cells), _pace(cells)),
        band(blocks.skills(sheet, cells), purse_block(character, cells) if character else None),
        band(blocks.items(sheet, cells)),
        band(cells.notes()),
    )


def _magic_page(sheet: Edd2Sheet, cells: Cells) -> tuple[Band, ...]:
    character = sheet if isinstance(sheet, Character) else None
    has_faith = character and character.faith_level
    uses_magic = bool(sheet.magic_points or sheet.magic_level or sheet.spells or has_faith)
    return (
        _magic(cells, character, printed=uses_magic),
        band(blocks.spells(sheet, cells)),
        band(powers_block(sheet, cells) if character else None),
    )


def _attributes_page(sheet: Edd2Sheet, cells: Cells) -> tuple[Band, ...]:
    character = sheet if isinstance(sheet, Character) else None
    return (
        band(_own_traits(character, cells)),
        band(_bookkeeping(cells, character)),
        band(_every_save(sheet, cells)),
    )


def _advancement_page(sheet: Character, cells: Cells) -> tuple[Band, ...]:
    return band(_advancement(cells)), band(blocks.improvements(sheet, cells))


def _pace(cells: Cells) -> Block:
    shown = (cells.value(what)._replace(note=unit) for what, unit in _UNITS.items())
    return grid(Style.TILES, "pace", "Other figures", [cell for cell in shown if cell.why])


def _origin(cells: Cells) -> Block:
    names = ("race", "level", "hd", "attacks_per_round", "worn_armor", "armor_skill")
    return grid(Style.FORM, "origin", "", [*map(cells.entered, names), *_kit(cells)], 5)


def _nature(cells: Cells) -> Block:
    listed = [*map(cells.entered, ("hd", "move", "armor")), _or_derived(cells, "armor_held")]
    listed += [_or_derived(cells, "save_bonus"), cells.entered("wears_armor")]
    return grid(Style.FORM, "origin", "", [*listed, *_kit(cells)], 5)


def _kit(cells: Cells) -> list[Cell]:
    return [cells.entered(name) for name in ("heavy_armor", "helmet", "shield", "weight_kg")]


def _multiattributes(cells: Cells) -> Block:
    tiles = (
        with_total(cells, "attributes", it, total=cells.derived.value(it)) for it in MULTIATTRIBUTES
    )
    return grid(Style.TILES, "attributes", "Multiattributes", tiles)


def _dice(cell: Cell, remark: str = "") -> Cell:
    if not isinstance(cell.value, int):
        return cell._replace(move=None)
    return cell._replace(note=remark or pool_text(cell.value))


def tests(cells: Cells) -> Block:
    tiles = (_dice(cells.value(what, roll=Move("test", {TEST.key: what}))) for what in TESTS)
    return grid(Style.TILES, "tests", "Test dice", tiles)


def _health(cells: Cells) -> Block:
    boxes = min(_MOST_BOXES, cells.derived.number("health_levels"))
    tracks = [cells.track("damage", boxes=boxes), cells.track("wounding", boxes=boxes)]
    buttons = (button("Take a hit", "suffer"), button("Heal", "restore"), button("Rest", "rest"))
    return grid(Style.TRACK, "health", "Health levels", tracks, buttons=buttons)


def _armor(cells: Cells) -> Block:
    shown = (cells.value(what, label=label) for what, label in _ARMORS.items())
    return grid(Style.TILES, "armor", "Armor", [cell for cell in shown if cell.why])


def _or_derived(cells: Cells, name: str) -> Cell:
    """An entry that shows, while it is empty, the value that stands in for it."""
    why = cells.derived.value(name)
    cell = cells.entered(name, why=why)
    return cell._replace(text=f"{why.text} (default)") if cell.value is None else cell


def _traits(cells: Cells) -> Block:
    shown = (cells.value(what) for what in ("special", *STANCES))
    rows = tuple(Row((Cell(text=cell.label), cell)) for cell in shown if cell.text)
    columns = (Column("Kind", 1.3, is_text=True), Column("Attributes", 4.5, is_text=True))
    empty = "None. They are set on the page Attributes and saves."
    return Block("traits", "Special and resistance", Style.TABLE, columns, rows, empty=empty)


def _save(cells: Cells, damage_type: str, remark: str = "") -> Cell:
    roll = Move("save", {AGAINST.key: [damage_type] if damage_type else []})
    label = "" if damage_type else "General"
    return _dice(cells.value("save_dice", damage_type, label=label, roll=roll), remark)


def saves(sheet: Edd2Sheet, cells: Cells) -> Block:
    """The general save, and the types that an attribute names."""
    named = [each.type for each in resistances_of(sheet).listed] + ["mind"]
    general = _save(cells, "")
    others = (_save(cells, each) for each in dict.fromkeys(named))
    differing = [c for c in others if isinstance(c.value, int) and c.value != general.value]
    return grid(Style.TILES, "saves", "Save dice", [general, *differing], 4)


def _every_save(sheet: Edd2Sheet, cells: Cells) -> Block:
    resistances = resistances_of(sheet)
    tiles = [_save(cells, each, resistances.against((each,)).word) for each in DAMAGE_TYPES]
    title = "Save dice against each type"
    return grid(Style.TILES, "every_save", title, [_save(cells, ""), *tiles], 7, printed=False)


def _own_traits(character: Character | None, cells: Cells) -> Block:
    names = ["special", *STANCES, "mystical"]
    if character and character.race.vulnerable:
        names.append("vulnerability_removed")
    title = "Own attributes, besides those of race and items"
    return grid(Style.FORM, "own_traits", title, map(cells.entered, names), 3, printed=False)


def _bookkeeping(cells: Cells, character: Character | None) -> Block:
    entered = [
        _or_derived(cells, "health_levels"),
        _or_derived(cells, "save_bonus") if character else None,
        cells.entered("drained_hd", why=cells.derived.value("hd_left")),
        cells.entered("excess_health"),
        cells.entered("fading_health"),
        None if character else cells.entered("unconfirmed"),
    ]
    return grid(Style.FORM, "bookkeeping", "Health and saves", entered, 3, printed=False)


def _advancement(cells: Cells) -> Block:
    totals = map(cells.value, ("magic_item_picks", "improvements", "improvements_left"))
    shown = [cells.entered("experience"), cells.value("experience", label="With any bonus")]
    shown += (*totals, cells.entered("unlisted_levels"))
    return grid(Style.FORM, "advancement", "Advancement", shown, 3, printed=False)


def _magic(cells: Cells, character: Character | None, *, printed: bool) -> Band:
    numbers = [
        cells.entered("magic_level", label="Level", why=cells.derived.value("magic_level")),
        cells.entered("magic_points", label="Points", why=cells.derived.value("magic_points")),
        cells.value("spell_limit", label="In one spell"),
        cells.value("magic_restoration", label="Each hour"),
        cells.value("magic_left", label="Left"),
        cells.entered("faith_level", label="Faith") if character else None,
    ]
    boxes = max(1, min(_MOST_BOXES, cells.derived.number("magic_points")))
    track = [cells.track("magic_spent", boxes=boxes)]
    rest = [button("Rest", "rest")]
    spent = grid(Style.TRACK, "magic_spent", "Magic points", track, buttons=rest, printed=printed)
    tiles = grid(Style.TILES, "magic", "Magic", numbers, printed=printed)
    return band(stack(tiles, weight=3), stack(spent, weight=2))
