"""The page that every sheet has: options, the user's own modifiers and corrected figures."""

from collections.abc import Iterator, Sequence

from tabard.rules.documents.fields import Choice, Field, one_of
from tabard.rules.documents.sheets import Sheet
from tabard.rules.layout.cells import Cells, entered_cell
from tabard.rules.layout.pages import Band, Block, Cell, Column, Page, Row, Style, band
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived


def rules_page(sheet: Sheet, ruleset: Ruleset, derived: Derived, options: Sequence[Field]) -> Page:
    def bands() -> Iterator[Band]:
        yield band(_modifiers(sheet, derived))
        yield band(options_block(ruleset, options))
        yield band(_figures(ruleset, derived))

    return Page("Rules", bands)


def options_block(ruleset: Ruleset, options: Sequence[Field]) -> Block | None:
    rows = tuple(
        Row(
            (
                Cell(text=option.label),
                entered_cell(option, ("options", option.key), ruleset.options[option.key]),
                Cell(text=option.help),
            )
        )
        for option in options
    )
    columns = (Column("Option", 3, is_text=True), Column("Setting", 2), Column("", 6, is_text=True))
    return Block("options", "Options", Style.TABLE, columns, rows, printed=False) if rows else None


def modifier_targets(derived: Derived) -> tuple[Choice, ...]:
    """Every number on a sheet, and every kind of number, as the target of a modifier."""
    values = [value for value in derived.values.values() if not isinstance(value.value, str)]
    single = [Choice(value.key, value.title) for value in values]
    kinds = dict.fromkeys(value.what for value in values if value.subject)
    every = [Choice(what, f"Every {what.replace('_', ' ')}") for what in kinds]
    return tuple(sorted(single + every, key=lambda choice: choice.label.casefold()))


def _modifiers(sheet: Sheet, derived: Derived) -> Block:
    cells = Cells(sheet, derived)
    target = one_of("target", "Applies to", modifier_targets(derived) if sheet.modifiers else ())
    rows = tuple(
        Row(
            (
                cells.entered("modifiers", index, "name"),
                cells.entered("modifiers", index, "target", field=target),
                cells.entered("modifiers", index, "amount"),
                cells.entered("modifiers", index, "per_level"),
                cells.entered("modifiers", index, "when"),
            ),
            ("modifiers", index),
        )
        for index in range(len(sheet.modifiers))
    )
    columns = (
        Column("Name", 4, is_text=True),
        Column("Applies to", 4, is_text=True),
        Column("Amount", 1.5),
        Column("Per level", 1.5),
        Column("When", 3, is_text=True),
    )
    empty = "A blessing, a curse or a house rule: add a number to any value, under its own name."
    return Block("modifiers", "Modifiers", Style.TABLE, columns, rows, ("modifiers",), empty)


def _figures(ruleset: Ruleset, derived: Derived) -> Block | None:
    rows = tuple(
        Row(
            (
                Cell(text=figure.label),
                Cell(text=str(figure.printed)),
                entered_cell(
                    figure.field,
                    ("overrides", key),
                    figure.value if key in ruleset.overrides else None,
                ),
                Cell(text="".join(figure.caveats).removeprefix(f"{figure.label}: ")),
            )
        )
        for key, figure in derived.figures.items()
    )
    columns = (
        Column("Figure", 5, is_text=True),
        Column("In the table", 2),
        Column("Correction", 2),
        Column("Mark", 4, is_text=True),
    )
    title = "Table figures this sheet uses"
    return Block("figures", title, Style.TABLE, columns, rows, printed=False) if rows else None
