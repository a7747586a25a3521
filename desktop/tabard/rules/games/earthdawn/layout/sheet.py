"""How an Earthdawn character's sheet is laid out."""

from dataclasses import replace
from functools import partial

from tabard.rules.games.earthdawn.documents.entries import ATTRIBUTE_NAMES, ATTRIBUTES
from tabard.rules.games.earthdawn.documents.sheets import Character, Creature, EarthdawnSheet
from tabard.rules.games.earthdawn.documents.vocabulary import VOCABULARY
from tabard.rules.games.earthdawn.layout import blocks
from tabard.rules.games.earthdawn.layout.creature import creature_pages
from tabard.rules.games.earthdawn.layout.magic import grimoire
from tabard.rules.games.earthdawn.layout.pages import legend_bands, origin_bands
from tabard.rules.games.earthdawn.play.health import Being, Body, Vitality
from tabard.rules.games.earthdawn.play.profile import profile_of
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
from tabard.rules.play.referee import Someone
from tabard.rules.text import with_commas
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived


def lay_out(sheet: EarthdawnSheet, ruleset: Ruleset, derived: Derived) -> Layout:
    cells = Cells(sheet, derived)
    headline, karma = _headline(cells), blocks.karma_boxes(cells)
    state = _state(sheet, ruleset, derived)
    if isinstance(sheet, Character):
        origin = " ".join(entry.name for entry in (sheet.race, sheet.discipline) if entry)
        pages = (
            Page("Sheet", partial(_character, sheet, cells)),
            Page("Legend", partial(legend_bands, sheet, cells)),
            Page("Race and Discipline", partial(origin_bands, sheet, cells)),
        )
        return Layout(f"{origin}, Circle {sheet.circle}{state}", headline, pages, karma)
    assert isinstance(sheet, Creature)
    return Layout(f"Creature{state}", headline, creature_pages(sheet, cells), karma)


def _state(sheet: EarthdawnSheet, ruleset: Ruleset, derived: Derived) -> str:
    """For the subtitle, to which every game adds a status other than able."""
    ratings = filter(None, map(derived.get, ("unconsciousness_rating", "death_rating")))
    if all(sheet.damage < rating.value for rating in ratings):
        return ""  # Which spares most edits the making of a profile.
    being = Being(Someone(sheet.title), profile_of(sheet, derived, ruleset), Body.of(sheet))
    is_told = being.vitality is Vitality.CONSCIOUS or being.vitality.value == sheet.status
    return "" if is_told else f", {being.vitality}"


def _headline(cells: Cells) -> Block:
    """With its notes it holds every figure that a foe needs, since a card prints little else."""
    spell, social, mystic, death = (
        cells.value(key).text for key in (*blocks.DEFENSES[1:], "mystic_armor", "death_rating")
    )
    falls = cells.value("unconsciousness_rating", label="Falls at", note=f"dies at {death}")
    tiles = [
        _step(cells, "initiative_step", "Initiative"),
        cells.value("physical_defense", label="Defense", note=f"spell {spell}, social {social}"),
        cells.value("physical_armor", label="Armor", note=f"mystic {mystic}"),
        cells.value("wound_threshold", label="Wound at"),
        falls if falls.why else cells.value("death_rating", label="Dies at"),
    ]
    return grid(Style.TILES, "headline", "", tiles)


def _step(cells: Cells, what: str, ability: str) -> Cell:
    dice = cells.value(what.replace("step", "dice"))
    return cells.value(what, note=dice.text, roll=blocks.step_roll(ability))


def _character(sheet: Character, cells: Cells) -> tuple[Band, ...]:
    origin = map(cells.entered, ("race", "discipline", "circle", "languages"))
    racial = cells.entered("race", "abilities", label="Racial abilities")
    bonuses = with_commas(*(each.bonus for each in sheet.later_circles))
    given = [racial, Cell("Circle bonuses", bonuses)] if bonuses else [racial]
    abilities = grid(Style.FORM, "abilities", "", given, 1, printed=bool(racial.text or bonuses))
    budgets = [
        cells.meter("Attribute points", "attribute_points_spent", "attribute_points"),
        cells.meter("Talent ranks", "talent_ranks_spent", "talent_ranks"),
        cells.meter("Knowledge", "knowledge_ranks_spent", "knowledge_ranks"),
        cells.meter("Artisan", "artisan_ranks_spent", "artisan_ranks"),
        cells.meter("Silver", "gear_cost", "starting_silver"),
    ]
    return (
        band(grid(Style.FORM, "origin", "", origin)),
        band(grid(Style.METERS, "budgets", "", budgets, printed=False) if sheet.is_new else None),
        band(
            stack(_attributes(cells), abilities, blocks.weapons(sheet, cells)),
            stack(_characteristics(sheet, cells), *blocks.damage(cells)),
        ),
        band(conditions_block(sheet, cells, VOCABULARY.clock)),
        band(blocks.ranked(sheet, cells, "talents")),
        band(blocks.ranked(sheet, cells, "skills"), _movement(cells)),
        band(grimoire(sheet, cells)),
        band(powers_block(sheet, cells)),
        band(blocks.gear(sheet, cells)),
        band(purse_block(sheet, cells)),
        band(replace(cells.notes(), printed=bool(sheet.notes))),
    )


def _attributes(cells: Cells) -> Block:
    rows = tuple(
        Row(
            (
                Cell(text=ATTRIBUTE_NAMES[name]),
                cells.entered("attributes", name),
                cells.value("point_cost", name),
                cells.value("attribute", name),
                cells.value("step", name, roll=blocks.step_roll(name)),
                cells.value("dice", name, roll=blocks.step_roll(name)),
            )
        )
        for name in ATTRIBUTES
    )
    columns = (
        Column("Attribute", 3, is_text=True),
        Column("Bought", 2, printed=False),
        Column("Cost", 1.5, printed=False),
        Column("Value", 1.6),
        Column("Step", 1.6),
        Column("Dice", 3),
    )
    return Block("attributes", "Attributes", Style.TABLE, columns, rows)


def _characteristics(sheet: Character, cells: Cells) -> Block:
    karma = f"{cells.value('karma_die').text}, at most {cells.value('most_karma').text}"
    tiles = [
        *(
            cells.value(key, label=key.partition("_")[0].title(), note="Defense")
            for key in blocks.DEFENSES
        ),
        cells.value("karma", note=karma),
        cells.value("physical_armor", label="Armor", note=_defeated(cells, "armor")),
        cells.value("mystic_armor", label="Mystic", note=_defeated(cells, "mystic")),
        _step(cells, "knockdown_step", "Knockdown"),
        cells.value("recovery_tests", label="Recovery", note=_recovery_dice(cells)),
        cells.value("death_rating", label="Death", note="Rating"),
        cells.value("unconsciousness_rating", label="Unconscious", note="Rating"),
        cells.value("wound_threshold", label="Wound", note="Threshold"),
        cells.value("legend_left", label="Legend", note=f"of {cells.value('legend_total').text}"),
    ]
    ritual = [button("Karma Ritual", "ritual")] if sheet.best("karma ritual") else []
    buttons = [*ritual, button("Award", "award"), button("Advance a Circle", "advance")]
    return grid(Style.TILES, "characteristics", "Characteristics", tiles, 4, buttons=buttons)


def _defeated(cells: Cells, armor: str) -> str:
    return f"defeated at {cells.value(f'{armor}_defeated_at').text}"


def _recovery_dice(cells: Cells) -> str:
    return f"a day, {cells.value('recovery_dice').text}"


def _movement(cells: Cells) -> Block:
    keys = ("combat_movement", "full_movement", "combat_flight", "full_flight")
    tiles = [
        *(
            cells.value(key, label=key.replace("_movement", "").replace("_", " ").title())
            for key in keys
        ),
        cells.value("carried"),
        *(cells.value(key, label=f"Can {key}") for key in ("carry", "lift")),
    ]
    shown = [tile for tile in tiles if tile.why]
    return grid(Style.TILES, "movement", "Movement and load", shown, 4 if len(shown) > 5 else 5)
