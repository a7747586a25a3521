"""The blocks that every game's sheet has for its powers, its conditions and its status."""

from collections.abc import Iterator
from dataclasses import replace

from tabard.rules.documents.durations import Clock
from tabard.rules.documents.fields import field_of
from tabard.rules.documents.sheets import PowerAt, Sheet, powers_of
from tabard.rules.layout.blocks import list_block
from tabard.rules.layout.cells import Cells, button, entered_cell
from tabard.rules.layout.pages import BLANK, Band, Block, Cell, Column, Layout, Page, Row, band
from tabard.rules.values.terms import Derived


def sentence_cell(derived: Derived, at: PowerAt) -> Cell:
    ready = derived.capabilities.powers.get(at.id)
    return Cell(text=ready.sentence if ready else at.power.summary, opens=at.path)


def uses_cell(cells: Cells, at: PowerAt) -> Cell:
    """How many uses are spent, to be typed; or how many pieces are left to use up."""
    ready = cells.derived.capabilities.powers.get(at.id)
    if ready is None or ready.limit is None:
        return BLANK
    if at.power.per == "item":
        return Cell(text=f"{ready.limit} left")
    used = field_of(type(at.power), "used")
    cell = entered_cell(used, (*at.path, "used"), at.power.used, note=f"of {ready.limit}")
    return cell._replace(limit=ready.limit)


def use_button(derived: Derived, at: PowerAt, label: str = "Use", action: str = "power") -> Cell:
    ready = derived.capabilities.powers.get(at.id)
    if ready is None or at.power.trigger != "action" or ready.limit == 0:
        return BLANK
    return button(label, action, power=at.id)


def powers_block(sheet: Sheet, cells: Cells) -> Block:
    """The sheet's own powers, and then those that its other entries give."""
    own, given = [], []
    for at in powers_of(sheet):
        if at.giver is None and at.path[0] == "powers":
            own.append(Row((cells.of("powers", at.power, "name"), *_rest(cells, at)), at.path))
        elif at.giver is not None and at.id in cells.derived.capabilities.powers:
            note = "" if at.giver.name == at.power.name else at.giver.name
            given.append(Row((Cell(text=at.power.name, note=note), *_rest(cells, at))))
    columns = (
        Column("Power", 3, is_text=True),
        Column("What it does", 8, is_text=True),
        Column("Used", 1.3),
        Column(printed=False),
    )
    empty = "A breath, a venom, a gift: pick one from the library, or add your own."
    rows = [*own, *given]
    return list_block("powers", "Powers", columns, rows, empty, printed=bool(rows))


def _rest(cells: Cells, at: PowerAt) -> tuple[Cell, Cell, Cell]:
    return sentence_cell(cells.derived, at), uses_cell(cells, at), use_button(cells.derived, at)


def conditions_block(sheet: Sheet, cells: Cells, clock: Clock) -> Block:
    rows = [
        cells.row(
            "conditions",
            each,
            "name",
            Cell(text=each.summary),
            Cell(text=clock.text(each.rounds_left) if each.rounds_left else "Until lifted"),
        )
        for each in sheet.conditions
    ]
    status = (Cell(text="Status"), cells.entered("status"), BLANK)
    columns = (
        Column("Condition", 3, is_text=True),
        Column("Effect", 7, is_text=True),
        Column("Time left", 3),
    )
    buttons = (button("Apply an effect", "effect"), button("Pass time", "pass_time"))
    printed = bool(rows) or sheet.status != "able"
    rows.insert(0, Row(status))
    return list_block("conditions", "Conditions", columns, rows, "", buttons, printed=printed)


def with_shared_blocks(layout: Layout, sheet: Sheet, cells: Cells, clock: Clock) -> Layout:
    """Those that the game has not placed itself go at the foot of its first page.

    Each edit lays pages out until they are found, so a game with long pages should place them.
    """
    first, *others = layout.pages

    def lacks(key: str) -> bool:
        return all(block.key != key for block in layout.blocks())

    def bands() -> Iterator[Band]:
        yield from first.bands
        if lacks("powers"):
            yield band(powers_block(sheet, cells))
        if lacks("conditions"):
            yield band(conditions_block(sheet, cells, clock))

    subtitle = layout.subtitle
    if sheet.status != "able":
        subtitle = f"{subtitle} ({sheet.status})"
    pages = (Page(first.title, bands), *others)
    return replace(layout, subtitle=subtitle, pages=pages)
