"""How a DragonNet sheet is laid out."""

from tabard.rules.cells import Cells
from tabard.rules.dragonnet.entries import TALENTS, Gear, Skill, Talent
from tabard.rules.dragonnet.sheet import Character, Creature, DragonNetSheet
from tabard.rules.dragonnet.styles import dodge_skill, styles_for
from tabard.rules.fields import Choice, one_of
from tabard.rules.layout import (
    BLANK,
    Block,
    Cell,
    Column,
    Layout,
    Page,
    Row,
    Style,
    band,
    grid,
    page,
    stack,
)
from tabard.rules.moves import Move
from tabard.rules.values import Derived


def lay_out(sheet: DragonNetSheet, derived: Derived) -> Layout:
    cells = Cells(sheet, derived)
    survival = ("resistance", "unconsciousness_base", "death_base")
    numbers = [cells.value("defense", dodge_skill(sheet) or "Dodge"), *map(cells.value, survival)]
    headline = grid(Style.TILES, "headline", "", [cell for cell in numbers if cell.why])
    character = sheet if isinstance(sheet, Character) else None
    main = page(
        "Sheet",
        band(_origin(cells) if character else _nature(cells)),
        band(_budgets(character, cells) if character else None),
        band(grid(Style.TILES, "talents", "Talents", [_talent(sheet, cells, t) for t in TALENTS])),
        band(_listed_attacks(sheet, cells) if isinstance(sheet, Creature) else None),
        band(
            stack(_weapons(sheet, cells), _styles(sheet, cells), weight=3),
            stack(_injury(cells), _loads(cells), weight=2),
        ),
        band(_skills(sheet, cells)),
        band(_gear(sheet, cells)),
        band(cells.notes()),
    )
    pages = (main, _advancement(character, cells)) if character else (main,)
    return Layout(_subtitle(character) if character else "Creature", headline, pages)


def _subtitle(sheet: Character) -> str:
    return " ".join(entry.name for entry in (sheet.species, sheet.career) if entry)


def _origin(cells: Cells) -> Block:
    fields = map(cells.entered, ("species", "career", "genre", "experience"))
    return grid(Style.FORM, "origin", "", fields)


def _nature(cells: Cells) -> Block:
    fields = map(cells.entered, ("natural_resistance", "dodge", "fights_until_destroyed"))
    return grid(Style.FORM, "nature", "", fields)


def _budgets(sheet: Character, cells: Cells) -> Block:
    meters = [
        cells.meter("Talent Points", "tp_spent", "tp_total"),
        cells.meter("Physical", "tp_physical", "tp_category_limit"),
        cells.meter("Mental", "tp_mental", "tp_category_limit"),
        cells.meter("Career EP", "ep_career_spent", "ep_career") if sheet.career else None,
        cells.meter("Free EP", "ep_free_spent", "ep_free"),
    ]
    return grid(Style.METERS, "budgets", "", meters)


def _talent(sheet: DragonNetSheet, cells: Cells, name: Talent) -> Cell:
    total = cells.derived.value("talent", name)
    changed = f"total {total.value}" if total.value != sheet.talents[name] else ""
    return cells.entered("talents", name, why=total, note=changed)


def _injury(cells: Cells) -> Block:
    boxes = max(10, min(100, cells.derived.number("death_base") + 9) // 10 * 10)
    return grid(Style.TRACK, "injury", "Injury", [cells.track("injury", boxes=boxes)])


def _loads(cells: Cells) -> Block:
    keys = ("lift_kg", "load_kg", "load_step_kg", "carried_kg", "encumbrance")
    return grid(Style.TILES, "loads", "Load", map(cells.value, keys), 3)


def _weapons(sheet: DragonNetSheet, cells: Cells) -> Block:
    rows = [_weapon(sheet, cells, weapon) for weapon in sheet.in_use("weapon")]
    for shield in sheet.in_use("shield"):
        title = Cell(text=shield.name, note=f"Shield, defense {shield.defense_bonus:+d}")
        rows.append(Row((title, BLANK, BLANK, cells.value("impact", shield)), ("gear", shield.id)))
    columns = (
        Column("Weapon", 7, is_text=True),
        Column("Attack", 2),
        Column("Defense", 2),
        Column("IMPACT", 3),
    )
    empty = "Weapons and shields in use appear here."
    return Block("weapons", "Weapons", Style.CARDS, columns, tuple(rows), empty=empty)


def _weapon(sheet: DragonNetSheet, cells: Cells, weapon: Gear) -> Row:
    title = Cell(text=weapon.name, note=cells.value("style", weapon).text)
    if len(styles := styles_for(sheet, weapon)) > 1:
        among = [Choice("", "Best that fits"), *(Choice(style.id, style.name) for style in styles)]
        field = one_of("style", "Style", among)
        title = title._replace(field=field, path=("gear", weapon.id, "style"), value=weapon.style)
    numbers = (cells.value(what, weapon) for what in ("attack", "defense", "impact"))
    return Row((title, *numbers), ("gear", weapon.id))


def _styles(sheet: DragonNetSheet, cells: Cells) -> Block | None:
    rows = tuple(
        Row((Cell(text=style.name), cells.value("attack", style), cells.value("defense", style)))
        for style in sheet.skills
        if style.is_style
    )
    columns = (Column("Style", 7, is_text=True), Column("Attack", 2), Column("Defense", 2))
    return Block("styles", "Combat styles", Style.TABLE, columns, rows) if rows else None


def _listed_attacks(sheet: Creature, cells: Cells) -> Block:
    rows = tuple(
        cells.row(
            "attacks",
            attack,
            "name",
            *(cells.explained("attacks", attack, what) for what in ("attack", "defense")),
            "impact",
            cells.value("impact", attack),
        )
        for attack in sheet.attacks
    )
    labels = ("Attack", "Defense", "Listed IMPACT", "With STR")
    columns = (Column("Name", 3, is_text=True), *map(Column, labels))
    empty = "Add a claw, a bite or any attack whose figures are listed."
    return Block("attacks", "Attacks", Style.TABLE, columns, rows, ("attacks",), empty)


def _skills(sheet: DragonNetSheet, cells: Cells) -> Block:
    costs = ("cost", "next_cost") if isinstance(sheet, Character) else ()
    areas = sheet.career.areas if isinstance(sheet, Character) and sheet.career else ()

    def row(skill: Skill) -> Row:
        return cells.row(
            "skills",
            skill,
            "name",
            Cell(text=f"{skill.area}, career" if skill.area in areas else skill.area),
            Cell(text=skill.talent),
            "training",
            cells.value("skill", skill, roll=Move("task", {"skill": skill.id})),
            cells.value("competency", skill),
            *(cells.value(what, skill) for what in costs),
        )

    columns = (
        Column("Name", 6, is_text=True),
        Column("Area", 3, is_text=True),
        Column("Talent", 1.5),
        Column("Training", 2),
        Column("Skill", 1.5),
        Column("Competency", 3),
        *(Column(label, 2) for label in ("Cost", "Next level")[: len(costs)]),
    )
    empty = "Add skills and combat styles from the library."
    rows = tuple(map(row, sheet.skills))
    return Block("skills", "Skills", Style.TABLE, columns, rows, ("skills",), empty)


def _gear(sheet: DragonNetSheet, cells: Cells) -> Block:
    rows = tuple(
        cells.row(
            "gear", item, "name", Cell(text=item.effect), "quantity", "mass_kg", "carried", "in_use"
        )
        for item in sheet.gear
    )
    columns = (
        Column("Name", 6, is_text=True),
        Column("Effect", 7, is_text=True),
        *(Column(label, 2) for label in ("Quantity", "Each (kg)", "Carried", "In use")),
    )
    empty = "Add weapons, armor and shields from the library."
    return Block("gear", "Gear", Style.TABLE, columns, rows, ("gear",), empty)


def _advancement(sheet: Character, cells: Cells) -> Page:
    totals = map(cells.value, ("ep_starting", "ep_total", "ep_spent", "ep_left"))
    rows = tuple(cells.row("awards", award, "date", "name", "points") for award in sheet.awards)
    columns = (Column("Date", 2, is_text=True), Column("For", 6, is_text=True), Column("EP"))
    empty = "Experience gained in play is listed here."
    return page(
        "Advancement",
        band(grid(Style.TILES, "experience", "Experience Points", totals, printed=False)),
        band(
            Block("awards", "Awards", Style.TABLE, columns, rows, ("awards",), empty, printed=False)
        ),
    )
