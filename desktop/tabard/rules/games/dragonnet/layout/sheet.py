"""How a DragonNet sheet is laid out: the first page here, and the rest in `pages`."""

from functools import partial

from tabard.rules.documents.fields import Choice, choices, one_of
from tabard.rules.games.dragonnet.documents.entries import TALENTS, Gear, Gift, Skill, Talent
from tabard.rules.games.dragonnet.documents.sheets import Character, Creature, DragonNetSheet
from tabard.rules.games.dragonnet.layout import pages
from tabard.rules.games.dragonnet.play.parameters import DODGE, SKILL, WEAPON
from tabard.rules.games.dragonnet.values import advancement
from tabard.rules.games.dragonnet.values.skills import is_usable
from tabard.rules.games.dragonnet.values.styles import Styles
from tabard.rules.games.dragonnet.values.vocabulary import CLOCK
from tabard.rules.layout.blocks import list_block, with_total
from tabard.rules.layout.cells import Cells, button
from tabard.rules.layout.gear import gear_block, purse_block
from tabard.rules.layout.identity import IDENTITY
from tabard.rules.layout.pages import (
    BLANK,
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
from tabard.rules.play.moves import Move, by_name
from tabard.rules.text import number_text, with_commas
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived


def lay_out(sheet: DragonNetSheet, ruleset: Ruleset, derived: Derived) -> Layout:
    cells, styles = Cells(sheet, derived), Styles(sheet, derived, ruleset)
    survival = ("resistance", "unconsciousness_base", "death_base")
    dodge = cells.value("defense", styles.dodge.id or "Dodge", roll=_roll("defense", DODGE))
    numbers = [dodge, *map(cells.value, survival)]
    headline = grid(Style.TILES, "headline", "", [cell for cell in numbers if cell.why])
    character = sheet if isinstance(sheet, Character) else None
    every_page = [
        Page("Sheet", partial(_first_page, sheet, cells, ruleset, styles)),
        Page("Magic", partial(pages.magic, sheet, cells)),
        Page("Health and travel", partial(pages.health, sheet, cells)),
    ]
    if character:
        every_page.append(
            Page("Advancement", partial(pages.advancement, character, cells, ruleset))
        )
    every_page.append(Page(IDENTITY, partial(pages.background, sheet, cells)))
    return Layout(_subtitle(character) if character else "Creature", headline, tuple(every_page))


def _first_page(
    sheet: DragonNetSheet, cells: Cells, ruleset: Ruleset, styles: Styles
) -> tuple[Band, ...]:
    character = sheet if isinstance(sheet, Character) else None
    powers = powers_block(sheet, cells)
    return (
        band(_origin(cells, ruleset) if character else _nature(cells)),
        band(_budgets(character, cells) if character else None),
        band(_talents(sheet, cells, ruleset)),
        band(_listed_attacks(sheet, cells) if isinstance(sheet, Creature) else None),
        band(
            stack(weapons(sheet, cells, styles), _styles(cells, styles), weight=3),
            stack(_injury(cells), weight=2),
        ),
        band(None if character else powers),
        band(conditions_block(sheet, cells, CLOCK)),
        band(_skills(sheet, cells, ruleset)),
        band(_gifts(sheet, cells)),
        band(powers if character else None),
        band(_gear(sheet, cells)),
        band(purse_block(character, cells) if character else None),
        band(_loads(cells)),
        band(cells.notes()),
    )


def _roll(what: str, weapon_id: str) -> Move:
    """The roll of a weapon's attack, defense or impact."""
    return Move(f"roll_{what}", {WEAPON.key: weapon_id})


def _subtitle(sheet: Character) -> str:
    names = " ".join(entry.name for entry in (sheet.species, sheet.career) if entry)
    return f"{names}, NPC" if sheet.npc else names


def _origin(cells: Cells, ruleset: Ruleset) -> Block:
    names = ["species", "career", "genre", "experience", "own_ep"]
    if advancement.converts_talent_points(ruleset):
        names += ["converted_physical", "converted_mental"]
    buttons = (button("Make one for me…", "generate"), button("Write your own…", "write"))
    return grid(Style.FORM, "origin", "Origin", map(cells.entered, names), 5, buttons=buttons)


def _nature(cells: Cells) -> Block:
    names = (
        "natural_resistance",
        "dodge",
        "size_rating",
        "base_speed",
        "types",
        "fights_until_destroyed",
    )
    return grid(Style.FORM, "nature", "", map(cells.entered, names))


def _budgets(sheet: Character, cells: Cells) -> Block:
    meters = []
    if cells.derived.get("tp_spent"):
        meters += [
            cells.meter("Talent Points", "tp_spent", "tp_total"),
            cells.meter("Physical", "tp_physical", "tp_category_limit"),
            cells.meter("Mental", "tp_mental", "tp_category_limit"),
        ]
    meters += [cells.meter("Career EP", "ep_career_spent", "ep_career")] if sheet.career else []
    meters.append(cells.meter("Free EP", "ep_free_spent", "ep_free"))
    for category in advancement.CATEGORIES:
        if cells.derived.get(f"ep_{category}"):
            meters.append(
                cells.meter(f"{category.capitalize()} EP", f"ep_{category}_spent", f"ep_{category}")
            )
    return grid(Style.METERS, "budgets", "", meters)


def _talents(sheet: DragonNetSheet, cells: Cells, ruleset: Ruleset) -> Block:
    def tile(name: Talent) -> Cell:
        return with_total(cells, "talents", name, total=cells.derived.value("talent", name))

    buttons = [button("Talent check…", "task", **{SKILL.key: TALENTS[0]})]
    if isinstance(sheet, Character) and advancement.rolls_talents(ruleset):
        buttons.append(button("Roll the Talents…", "roll_talents"))
    return grid(Style.TILES, "talents", "Talents", map(tile, TALENTS), buttons=buttons)


def _injury(cells: Cells) -> Block:
    boxes = max(10, min(100, cells.derived.number("death_base") + 9) // 10 * 10)
    injury = cells.track("injury", boxes=boxes)
    if awake := cells.derived.get("unconsciousness_base"):
        injury = injury._replace(heavy_box=awake.value, note=f"unconsciousness {awake.text}")
    tracks = [injury, cells.track("fatigue", boxes=20)]
    buttons = (button("Take a hit…", "take_hit"), button("Heal…", "heal"), button("Rest…", "rest"))
    return grid(Style.TRACK, "injury", "Heaps", tracks, 1, buttons=buttons)


def _loads(cells: Cells) -> Block:
    keys = ("lift_kg", "load_kg", "load_step_kg", "carried_kg", "encumbrance", "fatigue_step")
    return grid(
        Style.TILES, "loads", "Load", map(cells.value, keys), buttons=[button("Lift…", "lift")]
    )


def weapons(sheet: DragonNetSheet, cells: Cells, styles: Styles) -> Block:
    held = (*sheet.in_use("weapon"), *sheet.in_use("shield"))
    trained = [item for item in styles.implied() if styles.is_trained(styles.best_for(item))]
    ranged = any(item.is_missile for item in (*held, *trained))

    def row(item: Gear, *, listed: bool) -> Row:
        reach = [cells.value("range", item, label="Range")] if ranged else []
        shown = (*_weapon(cells, styles, item, listed=listed), *reach)
        return Row(shown, ("gear", item.id) if listed else ())

    rows = (*(row(it, listed=True) for it in held), *(row(it, listed=False) for it in trained))
    columns = (
        Column("Weapon", 7, is_text=True),
        Column("Attack", 2.2),
        Column("Defense", 2.6),
        Column("IMPACT", 3),
        *([Column("Range", 2.7)] if ranged else []),
    )
    empty = "Add a weapon or a shield from the library. Those in use appear here."
    return Block("weapons", "Weapons", Style.CARDS, columns, rows, empty=empty)


def _weapon(cells: Cells, styles: Styles, item: Gear, *, listed: bool) -> tuple[Cell, ...]:
    in_hand = styles.best_for(item) and (item.type != "shield" or item is styles.shield)
    numbers = [
        cells.value(what, item, roll=_roll(what, item.id) if in_hand else None)
        for what in ("attack", "defense", "impact")
    ]
    if item.type == "shield":
        title = Cell(text=f"{item.name} bash", note=f"Shield, defense {item.defense_bonus:+d}")
        return (title, numbers[0], BLANK, numbers[2])
    title = Cell(text=item.name, note=cells.value("style", item).text)
    if item.is_missile:
        numbers[1] = BLANK
        if item.maximum_range_m is not None:
            title = title._replace(
                note=f"{title.note}, up to {number_text(item.maximum_range_m)} m"
            )
    if listed and len(fitting := styles.fitting(item)) > 1:
        among = [Choice("", "Best that fits"), *by_name(fitting)]
        field = one_of("style", "Style", among)
        title = title._replace(field=field, path=("gear", item.id, "style"), value=item.style)
    return (title, *numbers)


def _styles(cells: Cells, styles: Styles) -> Block | None:
    rows = tuple(
        Row(
            (
                Cell(text=style.name),
                Cell(text=_specials(style)),
                cells.value("attack", style),
                cells.value("defense", style),
            )
        )
        for style in styles.known
    )
    columns = (
        Column("Style", 7, is_text=True),
        Column("Special", 7, is_text=True),
        Column("Attack", 3),
        Column("Defense", 3.6),
    )
    return Block("styles", "Combat styles", Style.TABLE, columns, rows) if rows else None


def _specials(style: Skill) -> str:
    specials: list[str] = [trait for trait in style.traits if trait not in ("light", "unarmed")]
    if style.disarm_bonus:
        specials.append(f"disarm {style.disarm_bonus:+d}")
    if style.against_weapons:
        specials.append(f"{style.against_weapons:+d} against weapons")
    if style.guards_against != "anything":
        specials.append(f"parries only {style.guards_against}")
    return with_commas(*specials)


def _listed_attacks(sheet: Creature, cells: Cells) -> Block:
    rows = tuple(
        cells.row(
            "attacks",
            attack,
            "name",
            *(cells.explained("attacks", attack, what) for what in ("attack", "defense")),
            "impact",
            cells.value("impact", attack, roll=_roll("impact", attack.id)),
            button("Attack", "roll_attack", **{WEAPON.key: attack.id}),
            button("Defend", "roll_defense", **{WEAPON.key: attack.id}),
        )
        for attack in sheet.attacks
    )
    labels = ("Attack", "Defense", "Listed IMPACT", "With STR")
    columns = (
        Column("Name", 3, is_text=True),
        *map(Column, labels),
        Column(printed=False),
        Column(printed=False),
    )
    empty = "Add a claw, a bite or any attack whose figures are listed."
    return list_block("attacks", "Attacks", columns, rows, empty)


def _skills(sheet: DragonNetSheet, cells: Cells, ruleset: Ruleset) -> Block:
    character = sheet if isinstance(sheet, Character) else None
    subjects = any(skill.subject_kind or skill.subject for skill in sheet.skills)
    marks = character is not None and ruleset.options["advancement"] != "ep"
    advanced = {purchase.skill for purchase in character.purchases} if character else set()
    in_play = bool(character and character.awards)

    def row(skill: Skill) -> Row:
        in_career = character is not None and advancement.in_career(character, skill)
        roll = Move("task", {SKILL.key: skill.id}) if is_usable(skill, cells.derived) else None
        advance = button(f"Advance {skill.title}", "advance", **{SKILL.key: skill.id})._replace(
            text="+1"
        )
        costs = (cells.value("cost", skill), cells.value("next_cost", skill))
        return cells.row(
            "skills",
            skill,
            "name",
            *(["subject" if skill.subject_kind or skill.subject else BLANK] if subjects else []),
            Cell(text=f"{skill.area}, career" if in_career else skill.area),
            Cell(text=skill.talent),
            # Once the ledger has a share in it, it is no longer a number to type over.
            cells.value("training", skill) if skill.id in advanced else "training",
            cells.value("skill", skill, roll=roll),
            cells.value("competency", skill),
            *(costs if character else ()),
            *(["marks"] if marks else []),
            *([advance] if in_play else []),
        )

    columns = (
        Column("Name", 6.5, is_text=True),
        *([Column("Subject", 2.7, is_text=True)] if subjects else []),
        Column("Area", 4.2, is_text=True),
        Column("Talent", 2.2),
        Column("Training", 2.7),
        Column("Skill", 1.8),
        Column("Competency", 4.5),
        *([Column("Cost", 2), Column("Next level", 3.2)] if character else []),
        *([Column("Marks", 2.2)] if marks else []),
        *([Column("", 1.6, printed=False)] if in_play else []),
    )
    empty = "Add skills and combat styles from the library, then type the Training of each."
    rows, buttons = tuple(map(row, sheet.skills)), (button("Roll a task…", "task"),)
    return list_block("skills", "Skills", columns, rows, empty, buttons)


def _gifts(sheet: DragonNetSheet, cells: Cells) -> Block:
    def detail(gift: Gift) -> Cell | str:
        if gift.correctable:
            among = (Choice(False, "Uncorrected"), Choice(True, "With spectacles"))
            return cells.of("gifts", gift, "corrected", field=one_of("corrected", "Detail", among))
        if gift.aptitude:
            titles = dict.fromkeys([gift.subject, *(skill.title for skill in sheet.skills)])
            return cells.of(
                "gifts", gift, "subject", field=one_of("subject", "Skill", choices(titles))
            )
        return "subject"

    rows = tuple(
        cells.row(
            "gifts",
            gift,
            "name",
            detail(gift),
            Cell(text=gift.gist),
            cells.of("gifts", gift, "level", gift.level_name)
            if gift.level_name or gift.level > 1
            else BLANK,
            cells.value("cost", gift),
        )
        for gift in sheet.gifts
    )
    columns = (
        Column("Name", 4, is_text=True),
        Column("Detail", 3, is_text=True),
        Column("Effect", 8, is_text=True),
        Column("Level", 1.5),
        Column("Cost", 1.5),
    )
    empty = "Add them from the library. Gifts cost free EP, and foibles give some back."
    title = "Gifts and foibles"
    return list_block("gifts", title, columns, rows, empty, printed=bool(rows))


def _gear(sheet: DragonNetSheet, cells: Cells) -> Block:
    def own(item: Gear) -> tuple[Cell | str, ...]:
        return Cell(text=item.effect), "mass_kg"

    columns = (Column("Effect", 6.5, is_text=True), Column("Each (kg)", 2.2))
    empty = "Add weapons, armor and shields from the library."
    return gear_block(sheet, cells, sheet.gear, columns, own, empty)
