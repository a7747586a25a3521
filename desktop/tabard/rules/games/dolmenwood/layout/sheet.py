"""How a Dolmenwood character's sheet is laid out."""

from dataclasses import replace
from functools import partial

from tabard.rules.documents.fields import integer
from tabard.rules.games.dolmenwood.documents.entries import ABILITIES, Gear, Retainer
from tabard.rules.games.dolmenwood.documents.sheets import (
    HIGHEST_LEVEL,
    Character,
    Creature,
    DolmenwoodSheet,
)
from tabard.rules.games.dolmenwood.layout import blocks
from tabard.rules.games.dolmenwood.layout.creature import lay_out_creature
from tabard.rules.games.dolmenwood.play.parameters import ABILITY, SKILL, WEAPON
from tabard.rules.games.dolmenwood.values.attacks import Arm, arms_of
from tabard.rules.games.dolmenwood.values.bonuses import label_of
from tabard.rules.games.dolmenwood.values.magic import ranks_cast
from tabard.rules.games.dolmenwood.values.skills import bought_skills
from tabard.rules.layout.blocks import list_block, with_total
from tabard.rules.layout.cells import Cells, button, entered_cell
from tabard.rules.layout.gear import gear_block, purse_block
from tabard.rules.layout.identity import language_cells
from tabard.rules.layout.pages import (
    BLANK,
    Band,
    Block,
    Cell,
    Column,
    Layout,
    Page,
    Row,
    Stack,
    Style,
    band,
    grid,
    stack,
)
from tabard.rules.layout.powers import powers_block
from tabard.rules.play.moves import Move
from tabard.rules.values.capabilities import Occasional
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived


def lay_out(sheet: DolmenwoodSheet, ruleset: Ruleset, derived: Derived) -> Layout:
    cells = Cells(sheet, derived)
    if isinstance(sheet, Creature):
        return lay_out_creature(sheet, ruleset, cells)
    assert isinstance(sheet, Character)
    bonuses = derived.capabilities.occasional
    headline = [
        cells.value(
            "hit_points", note=f"{derived.number('hit_points_left')} left" if sheet.damage else ""
        ),
        cells.value("armour_class", note=_at_times(bonuses, "AC")),
        cells.value("attack", signed=True, note=_at_times(bonuses, "Attack")),
        cells.value("speed"),
    ]
    calling = sheet.character_class
    what = calling.name if calling.kindred else f"{sheet.kindred.name} {calling.name}"
    subtitle = f"Level {sheet.level} {what}"
    pages = (
        Page("Sheet", partial(_character, sheet, ruleset, cells)),
        Page("Advancement", partial(_advancement, sheet, ruleset, cells)),
    )
    return Layout(
        subtitle, grid(Style.TILES, "headline", "", headline), pages, _spells_cast(sheet, cells)
    )


def _character(sheet: Character, ruleset: Ruleset, cells: Cells) -> tuple[Band, ...]:
    derived, bonuses = cells.derived, cells.derived.capabilities.occasional
    origin = [
        *map(cells.entered, ("kindred", "character_class", "level", "alignment")),
        cells.value("xp", note=f"mod {cells.value('xp_modifier_percent', signed=True).text}"),
        cells.value("xp_next_level"),
    ]
    casts = bool(sheet.spells or derived.get("glamours") or ranks_cast(derived))
    return (
        band(
            grid(Style.FORM, "origin", "", origin, buttons=[button("Make one for me…", "generate")])
        ),
        band(_abilities(cells), _saves(cells, bonuses)),
        band(_skills(cells)),
        band(
            stack(_weapons(sheet, ruleset, cells), _sometimes(bonuses)),
            stack(*blocks.health(sheet, ruleset, cells), _spell_slots(sheet, cells)),
        ),
        band(blocks.conditions(sheet, cells)),
        band(_traits(sheet, cells)),
        band(powers_block(sheet, cells)),
        band(blocks.spells(sheet, cells, "Spells, glamours, runes and knacks", printed=casts)),
        band(_gear(sheet, ruleset, cells)),
        band(
            stack(purse_block(sheet, cells, cells.value("wealth_gp"))),
            stack(_movement(ruleset, cells)),
        ),
        band(_retainers(sheet, cells)),
        band(_languages(cells)),
        band(cells.notes()),
    )


def _at_times(bonuses: list[Occasional], to: str) -> str:
    amounts = dict.fromkeys(bonus.term.step_text for bonus in bonuses if label_of(bonus) == to)
    return f"{'/'.join(amounts)} at times" if amounts else ""


def _abilities(cells: Cells) -> Block:
    def score(name: str) -> Cell:
        total = cells.derived.value("ability", name)
        return with_total(cells, "abilities", name, total=total, word="now")._replace(label=name)

    modifiers = (
        cells.value(
            "ability_modifier",
            it,
            label="Mod",
            signed=True,
            roll=Move("ability", {ABILITY.key: it}),
        )
        for it in ABILITIES
    )
    tiles, roll = [*map(score, ABILITIES), *modifiers], button("Roll 3d6", "roll_abilities")
    return grid(Style.TILES, "abilities", "Ability Scores", tiles, len(ABILITIES), buttons=[roll])


def _saves(cells: Cells, bonuses: list[Occasional]) -> Stack:
    extras = [
        cells.value("magic_resistance", signed=True),
        cells.value("save_bonus", signed=True, note=_at_times(bonuses, "saves")),
    ]
    targets = grid(Style.TILES, "saves", "Save Targets", blocks.save_cells(cells))
    return stack(targets, grid(Style.FORM, "save_bonuses", "", extras))


def _sometimes(bonuses: list[Occasional]) -> Block | None:
    rows = tuple(
        Row((Cell(text=f"{bonus.term.step_text} {label_of(bonus)}"), Cell(text=bonus.when)))
        for bonus in bonuses
    )
    columns = (Column("Bonus", 1, is_text=True), Column("Holds", 2.4, is_text=True))
    return Block("sometimes", "At times", Style.TABLE, columns, rows) if rows else None


def _skills(cells: Cells) -> Block:
    skills = cells.derived.of_kind("skill_target")
    tiles = (cells.value("skill_target", it, roll=Move("skill", {SKILL.key: it})) for it in skills)
    return grid(
        Style.TILES, "skills", "Skill Targets", tiles, len(skills) if len(skills) < 8 else 5
    )


def _weapons(sheet: Character, ruleset: Ruleset, cells: Cells) -> Block:
    def row(arm: Arm) -> Row:
        gear, chosen = arm.gear, {WEAPON.key: arm.gear.id}
        facts = [arm.ranges_text] if arm.is_missile else []
        facts += [quality for quality in gear.qualities if quality not in ("melee", "missile")]
        if gear.material != "plain":
            facts.append(gear.material)
        if arm.shape:
            facts.append(f"{cells.value('attacks_a_round', gear).text} attacks, in that shape")
        return Row(
            (
                Cell(text=gear.name, note=", ".join(facts)),
                cells.value("attack", gear, signed=True, roll=Move("attack", chosen)),
                cells.value("damage", gear, roll=Move("damage", chosen)),
            ),
            ("gear", arm.item) if arm.item else (),
        )

    columns = (Column("Weapon", 7, is_text=True), Column("Attack", 2), Column("Damage", 2.6))
    rows = tuple(map(row, arms_of(sheet, ruleset)))
    return Block("weapons", "Attacks", Style.CARDS, columns, rows)


def _traits(sheet: Character, cells: Cells) -> Block:
    rows = [
        Row((Cell(text=feature.name), Cell(text=feature.effect), BLANK))
        for feature in sheet.features()
        if feature.rule != "glamour"
    ]
    if cells.derived.get("glamours"):
        rows.append(Row((Cell(text="Glamours known"), cells.value("glamours"), BLANK)))
    for chosen in sheet.traits:
        choice = "choice" if chosen.takes_a_choice else BLANK
        rows.append(cells.row("traits", chosen, "name", Cell(text=chosen.effect), choice))
    columns = (
        Column("Name", 3.7, is_text=True),
        Column("Effect", 13, is_text=True),
        Column("Choice", 2.4, is_text=True),
    )
    return list_block("traits", "Kindred and class traits", columns, rows)


def _spell_slots(sheet: Character, cells: Cells) -> Block | None:
    tiles = [
        cells.value("spells_per_day", it, label=it, note=f"{sheet.spells_ready(it)} ready")
        for it in ranks_cast(cells.derived)
    ]
    across = max(3, len(tiles))
    return grid(Style.TILES, "spell_slots", "Spells per day", tiles, across) if tiles else None


def _spells_cast(sheet: Character, cells: Cells) -> tuple[Block, ...]:
    def boxes(rank: str) -> Cell:
        cast = sum(min(spell.used, spell.prepared) for spell in sheet.spells_of_rank(rank))
        return Cell(rank, value=cast, limit=cells.derived.number("spells_per_day", rank))

    tracks = [boxes(rank) for rank in ranks_cast(cells.derived)]
    return (grid(Style.TRACK, "spells_cast", "Spells cast", tracks, 3),) if tracks else ()


def _gear(sheet: Character, ruleset: Ruleset, cells: Cells) -> Block:
    by_slots = ruleset.options["encumbrance"] == "slots"
    load, in_use = ("slots", "Equipped") if by_slots else ("weight", "In use")

    def own(item: Gear) -> tuple[Cell | str, ...]:
        return Cell(text=item.effect), cells.value("cost_gp", item), load

    columns = (Column("Effect", 4.5, is_text=True), Column("Cost", 2), Column(load.capitalize(), 2))
    empty = "Add armour, weapons and treasure from the library."
    return gear_block(sheet, cells, sheet.gear, columns, own, empty, in_use=in_use)


def _retainers(sheet: Character, cells: Cells) -> Block:
    def row(each: Retainer) -> Row:
        terms = (
            (BLANK, Cell(text="Companion"))
            if each.companion
            else (cells.value("loyalty", each), "share")
        )
        return cells.row("retainers", each, "name", "creature", *terms, "along")

    columns = (
        Column("Name", 4, is_text=True),
        Column("Fights as", 4, is_text=True),
        Column("Loyalty", 2),
        Column("Share", 2, is_text=True),
        Column("Joins fights", 2, printed=False),
    )
    buttons = [button("Hire a retainer", "hire")]
    if "companion" in sheet.rules():
        buttons.append(button("Bond with a companion", "bond"))
    rows, empty = map(row, sheet.retainers), "Mounts, hounds and carts are bought as gear."
    return list_block(
        "retainers", "Retainers", columns, rows, empty, buttons, printed=bool(sheet.retainers)
    )


def _languages(cells: Cells) -> Block:
    return grid(Style.FORM, "languages", "", language_cells(cells))


def _movement(ruleset: Ruleset, cells: Cells) -> Block:
    rule = ruleset.options["encumbrance"]
    load = [cells.value("carried_coins")]
    if rule == "slots":
        load = [cells.value("slots_equipped"), cells.value("slots_stowed")]
    elif rule == "basic":
        load.append(cells.entered("treasure_load"))
    rates = map(cells.value, ("running", "exploring", "travel_points"))
    return grid(
        Style.FORM, "movement", "Load and movement", [*load, *rates], 4 if len(load) == 1 else 3
    )


def _advancement(sheet: Character, ruleset: Ruleset, cells: Cells) -> tuple[Band, ...]:
    blank = "blank for the level’s least"
    totals = [
        cells.entered("xp", label="Starting XP")._replace(note=blank if sheet.xp is None else ""),
        cells.value("xp_modifier_percent", signed=True),
        *map(cells.value, ("xp", "xp_next_level")),
    ]
    level_up = [button("Level up", "level_up")] if sheet.level < HIGHEST_LEVEL else []
    return (
        band(grid(Style.TILES, "xp", "Experience", totals, buttons=level_up, printed=False)),
        band(_hit_point_rolls(sheet, cells)),
        band(_skill_points(sheet, ruleset, cells)),
        band(_awards(sheet, cells)),
    )


def _hit_point_rolls(sheet: Character, cells: Cells) -> Block:
    key, title = "hit_point_rolls", f"Hit Point rolls (d{sheet.character_class.hit_die})"
    levels = range(len(sheet.hit_point_rolls))
    rolls = (cells.entered(key, at, label=f"Level {at + 1}") for at in levels)
    roll = button("Roll Hit Points", "roll_hit_points")
    block = grid(Style.TILES, key, title, rolls, 10, buttons=[roll], printed=False)
    return replace(
        block, collection=(key,), empty="Roll each level’s hit die, or add one to type in."
    )


def _skill_points(sheet: Character, ruleset: Ruleset, cells: Cells) -> Block | None:
    fields = [
        entered_cell(integer(it, it, 0, 0, 4), ("skill_points", it), sheet.skill_points.get(it, 0))
        for it in bought_skills(sheet, ruleset)
    ]
    if not fields:
        return None
    fields += map(cells.value, ("skill_points_spent", "skill_points"))
    return grid(Style.FORM, "skill_points", "Skill points", fields, 5, printed=False)


def _awards(sheet: Character, cells: Cells) -> Block:
    rows = tuple(
        cells.row("awards", award, "date", "name", "points", cells.value("xp_gained", award))
        for award in sheet.awards
    )
    columns = (
        Column("Date", 2, is_text=True),
        Column("For", 6, is_text=True),
        Column("Awarded", 1.5),
        Column("Gained", 1.5),
    )
    return Block(
        "awards",
        "Awards",
        Style.TABLE,
        columns,
        rows,
        empty="XP gained in play is listed here, with the XP modifier added.",
        buttons=(button("Award XP", "award"),),
        printed=False,
    )
