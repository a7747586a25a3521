"""An encounter laid out for preparing, in the same blocks as a sheet."""

from tabard.rules.blocks import list_block
from tabard.rules.cells import Cells, entered_cell
from tabard.rules.fields import Choice, one_of
from tabard.rules.fights.encounter import Member, Side
from tabard.rules.fights.setup import Setup
from tabard.rules.layout import Band, Block, Cell, Column, Page, Row, Style, band, grid, page, stack
from tabard.rules.rules_page import options_block
from tabard.rules.values import Derived

_TABARD, _REAL = Choice(False, "Tabard’s dice"), Choice(True, "Real dice")
_SIDE_DICE = one_of("real_dice", "Dice", (_TABARD, _REAL))
_MEMBER_DICE = one_of("real_dice", "Dice", (Choice(None, "As the side"), _TABARD, _REAL))
_TARGETING = one_of(
    "targeting",
    "Targets",
    (
        Choice("spread", "Spread out"),
        Choice("weakest", "Weakest first"),
        Choice("random", "At random"),
    ),
)


_OPTIONS = one_of(
    "uses_options", "Options, spells", (Choice(False, "Never"), Choice(True, "When they help"))
)
TACTICS = (_TARGETING, _OPTIONS)


def sides_page(setup: Setup) -> Page:
    cells = Cells(setup.encounter, Derived())
    return page("Sides", *(_side(setup, cells, side) for side in setup.encounter.sides))


def notes_page(setup: Setup) -> Page:
    encounter = setup.encounter
    cells = Cells(encounter, Derived())
    setting = [
        entered_cell(field, ("setting", field.key), encounter.setting.get(field.key, ""))
        for field in setup.system.combat.setting_fields
    ]
    rows = tuple(cells.row("loot", item, "name", "quantity", "notes") for item in encounter.loot)
    columns = (
        Column("Name", 4, is_text=True),
        Column("Quantity"),
        Column("Notes", 5, is_text=True),
    )
    empty = "What can be won here. It is handed out when the fight ends."
    return page(
        "Notes and loot",
        band(cells.notes()),
        band(grid(Style.TEXT, "setting", "Setting", setting, 1) if setting else None),
        band(list_block("loot", "Loot", columns, rows, empty)),
    )


def options_page(setup: Setup) -> Page:
    return page("Rules", band(options_block(setup.ruleset, setup.system.options)))


def _side(setup: Setup, cells: Cells, side: Side) -> Band:
    at = ("sides", side.id)
    fields = (
        cells.entered(*at, "name", label="Side"),
        cells.entered(*at, "real_dice", field=_SIDE_DICE),
        cells.entered(*at, "targeting", field=_TARGETING),
        cells.entered(*at, "uses_options", field=_OPTIONS),
    )
    extra = ("massed",) if setup.system.combat.allows_massed else ()
    columns = (
        Column("Member", 6, is_text=True),
        Column("Count", 1.5),
        Column("Hidden", 1.6),
        Column("From round", 2.3),
        Column("Dice", 3),
        *(Column("Massed", 1.7) for _ in extra),
    )

    def row(member: Member) -> Row:
        path = (*at, "members", member.id)
        file = member.file.replace("\\", "/").rpartition("/")[2]
        name = (
            Cell(text=member.sheet.title, note=file)
            if file
            else cells.entered(*path, "sheet", "name")
        )
        return Row(
            (
                name,
                *(cells.entered(*path, key) for key in ("count", "hidden", "arrives")),
                cells.entered(*path, "real_dice", field=_MEMBER_DICE),
                *(cells.entered(*path, key) for key in extra),
            ),
            path,
        )

    form_rows = (Row(fields[:2], at), Row(fields[2:], at))
    form = Block(f"side:{side.id}", side.name or "Side", Style.FORM, (Column(),) * 2, form_rows)
    empty = "Add from the bestiary, or drop character and creature files here."
    rows, listed = tuple(map(row, side.members)), (*at, "members")
    members = Block(f"members:{side.id}", "Members", Style.TABLE, columns, rows, listed, empty)
    return band(stack(form, weight=1), stack(members, weight=2))
