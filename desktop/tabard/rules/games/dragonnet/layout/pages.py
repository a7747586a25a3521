"""The pages of a DragonNet sheet after the first. They print only what has been filled in."""

from tabard.rules.documents.sheets import PowerAt
from tabard.rules.games.dragonnet.documents.entries import STAGES_WITH_A_ROLL, Affliction
from tabard.rules.games.dragonnet.documents.sheets import Character, DragonNetSheet
from tabard.rules.games.dragonnet.documents.spells import Spell
from tabard.rules.games.dragonnet.play.parameters import AFFLICTION, TEMPLATE
from tabard.rules.games.dragonnet.values.attributes import SPEEDS
from tabard.rules.layout.blocks import list_block
from tabard.rules.layout.cells import Cells, button
from tabard.rules.layout.identity import IDENTITY, biography_parts, journal_block
from tabard.rules.layout.pages import (
    BLANK,
    Band,
    Block,
    Cell,
    Column,
    Row,
    Style,
    band,
    grid,
    stack,
)
from tabard.rules.layout.powers import sentence_cell, use_button
from tabard.rules.play.moves import Move
from tabard.rules.text import with_commas
from tabard.rules.values.ruleset import Ruleset


def _text(label: str, weight: float) -> Column:
    return Column(label, weight, is_text=True)


def magic(sheet: DragonNetSheet, cells: Cells) -> tuple[Band, ...]:
    def row(spell: Spell) -> Row:
        cast = Move("cast", {"power": spell.id})
        at = PowerAt(("spells", spell.id), spell, None)
        is_castable = cells.derived.get("source_skill", spell) is not None
        return cells.row(
            "spells",
            spell,
            cells.of("spells", spell, "name", note=sentence_cell(cells.derived, at).text),
            cells.value("source_skill", spell, roll=cast),
            cells.of("spells", spell, "source_td", "Source TD"),
            cells.value("conductor_skill", spell, roll=cast),
            cells.of("spells", spell, "conductor_td", "Conductor TD"),
            *(
                cells.value(what, spell, label=label)
                for what, label in (
                    ("spell_fatigue", ""),
                    ("casting_time", "Time"),
                    ("casting_rounds", ""),
                )
            ),
            use_button(cells.derived, at, "Cast", "cast") if is_castable else BLANK,
        )

    labels = {"Source": 1, "Source TD": 1.3, "Conductor": 1.3, "Conductor TD": 1.7}
    labels |= dict.fromkeys(("Fatigue", "Time", "Rounds"), 1)
    spells = list_block(
        "spells",
        "Spells",
        (_text("Spell", 5), *(Column(*each) for each in labels.items()), Column(printed=False)),
        map(row, sheet.spells),
        "Add Fireball from the library, or add a spell of your own and fill in its Details.",
        style=Style.CARDS,
        printed=bool(sheet.spells),
    )

    def powers(names: list[str], summary: str) -> Cell:
        return Cell(text=with_commas(*names) or summary)

    types = list_block(
        "magic_types",
        "Magic types",
        (_text("Name", 1), _text("Sources and conductors", 3)),
        [
            cells.row("magic_types", it, "name", powers([s.name for s in it.skills()], it.summary))
            for it in sheet.magic_types
        ],
        "Needed only for a type of your own: list its sources and conductors in its Details.",
        [button("Add a source or conductor…", "learn_magic")] if sheet.magic_types else [],
        printed=False,
    )
    return band(spells), band(types)


def health(sheet: DragonNetSheet, cells: Cells) -> tuple[Band, ...]:
    speeds = [cells.value("base_speed"), *(cells.value("speed", name) for name in list(SPEEDS)[1:])]
    moving = (
        button("Walk, run or sprint…", "travel"),
        button("Chase…", "chase"),
        button("Other effort…", "effort"),
        button("Rest…", "rest"),
    )
    state = [cells.entered(name) for name in ("injury", "fatigue", "treatments")]
    state += [cells.value("regeneration")] if cells.derived.get("regeneration") else []
    healing = (
        button("Take a hit…", "take_hit"),
        button("Heal…", "heal"),
        *([button("First aid…", "first_aid")] if sheet.injury else []),
        button("Fall…", "fall"),
        button("Survival checks…", "survival"),
        button("Pass time…", "pass_time"),
    )
    tiles = [*speeds, cells.value("size_rating")]
    return (
        band(grid(Style.TILES, "state", "Health", state, buttons=healing, printed=False)),
        band(
            grid(
                Style.TILES,
                "speeds",
                "Metres a round, and size",
                tiles,
                buttons=moving,
                printed=False,
            )
        ),
        band(_afflictions(sheet, cells)),
    )


def _afflictions(sheet: DragonNetSheet, cells: Cells) -> Block:
    def row(it: Affliction) -> Row:
        effects = (
            with_commas(*talents.changes(), dice and f"{dice} INJURY") or "nothing"
            for talents, dice in (
                (it.partial_effects, it.partial_injury),
                (it.full_effects, it.full_injury),
            )
        )
        dose = cells.of("afflictions", it, "dose_g")
        running = it.stage in STAGES_WITH_A_ROLL
        buttons = (
            button(label, key, **{AFFLICTION.key: it.id})
            for label, key in (("Roll", "resist"), ("Treat", "treat"))
        )
        return cells.row(
            "afflictions",
            it,
            cells.of("afflictions", it, "name", note="; then ".join(effects)),
            dose._replace(text=dose.text or "LD50"),
            cells.value("virulence", it),
            "stage",
            cells.value("recovery", it),
            *(buttons if running else (BLANK, BLANK)),
        )

    columns = (
        _text("Name", 9),
        *(Column(label, 2) for label in ("Dose (g)", "VIRULENCE", "Stage", "Days left")),
        Column("", 1.2, printed=False),
        Column("", 1.2, printed=False),
    )
    empty = "Add a poison from the library, or a poison or disease of your own."
    return list_block(
        "afflictions",
        "Afflictions",
        columns,
        map(row, sheet.afflictions),
        empty,
        style=Style.CARDS,
        printed=bool(sheet.afflictions),
    )


def advancement(sheet: Character, cells: Cells, ruleset: Ruleset) -> tuple[Band, ...]:
    keys = ("ep_starting", "ep_awarded", "ep_spent", "ep_left", "experience_dice")
    totals = [cells.value(key) for key in keys]
    totals += [cells.entered("dice_spent")] if ruleset.on("experience_dice_in_play") else []
    method = ruleset.options["advancement"]
    award_buttons = [button("Award…", "award")]
    if cells.derived.number("experience_dice") > 0:
        award_buttons.append(button("Turn dice into EP…", "exchange_dice"))
    awards = list_block(
        "awards",
        "Ledger: awards",
        (_text("Date", 2), _text("For", 7), Column("Dice"), Column("EP")),
        [cells.row("awards", each, "date", "name", "dice", "points") for each in sheet.awards],
        "After a session, Award works out the experience dice or EP.",
        award_buttons,
        printed=False,
    )
    purchases = Block(
        "purchases",
        "Ledger: purchases",
        Style.TABLE,
        (_text("Date", 2), _text("For", 8), Column("EP")),
        tuple(cells.row("purchases", each, "date", "name", "points") for each in sheet.purchases),
        empty="Advance a skill to buy a level in play. Removing its line takes back level and EP.",
        buttons=(
            button("Advance a skill…", "advance"),
            *([button("Train…", "train")] if method != "ep" else []),
            *([button("Months pass…", "months_pass")] if method == "marks_and_ep" else []),
        ),
        printed=False,
    )
    return (
        band(grid(Style.TILES, "experience", "Experience Points", totals, printed=False)),
        band(awards),
        band(purchases),
    )


def background(sheet: DragonNetSheet, cells: Cells) -> tuple[Band, ...]:
    character = sheet if isinstance(sheet, Character) else None
    lines, texts = biography_parts(sheet.biography, cells)
    lines = [cells.entered("culture"), cells.entered("deity"), *lines]
    lines += [cells.entered("languages")] if character else []
    filled = any(cell.value for cell in lines)
    lines += [cells.entered("npc")] if character else []
    write = button("Write a culture or deity…", "write", **{TEMPLATE.key: "culture"})
    return (
        band(grid(Style.FORM, "background", IDENTITY, lines, 5, buttons=[write], printed=filled)),
        band(_species(character, cells) if character else None),
        band(stack(*texts[::2]), stack(*texts[1::2])),
        band(journal_block(character, cells) if character else None),
    )


def _species(sheet: Character, cells: Cells) -> Block | None:
    rows = tuple(
        Row((Cell(text=innate.title), cells.value("innate_cost", str(number))))
        for number, innate in enumerate(sheet.species.innate, 1)
    )
    columns = (_text("Gift or foible", 8), Column("EP"))
    return (
        Block("innate", f"Innate to {sheet.species.name}", Style.TABLE, columns, rows)
        if rows
        else None
    )
