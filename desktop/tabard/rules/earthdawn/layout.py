"""How an Earthdawn sheet is laid out."""

from dataclasses import replace

from tabard.rules.blocks import list_block
from tabard.rules.cells import Cells, button
from tabard.rules.documents import Entry
from tabard.rules.earthdawn import recovery
from tabard.rules.earthdawn.entries import ATTRIBUTE_NAMES, ATTRIBUTES, Gear, Ranked, Talent
from tabard.rules.earthdawn.injury import Being, Body, Vitality
from tabard.rules.earthdawn.pages import legend_page, origin_page, today
from tabard.rules.earthdawn.profile import profile_of
from tabard.rules.earthdawn.sheet import Character, Creature, EarthdawnSheet
from tabard.rules.earthdawn.talents import missing_talents
from tabard.rules.earthdawn.weapons import UNARMED, needs_two_hands
from tabard.rules.layout import (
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
from tabard.rules.referee import Someone
from tabard.rules.ruleset import Ruleset
from tabard.rules.values import Derived, subject_id

_DEFENSES = ("physical_defense", "spell_defense", "social_defense")
_ARMORS = ("physical_armor", "mystic_armor")
_RATINGS = ("death_rating", "unconsciousness_rating", "wound_threshold", "recovery_tests")


def lay_out(sheet: EarthdawnSheet, ruleset: Ruleset, derived: Derived) -> Layout:
    cells = Cells(sheet, derived)
    headline = _headline(cells)
    being = Being(Someone(sheet.title), profile_of(sheet, derived, ruleset), Body.of(sheet))
    state = "" if being.vitality is Vitality.CONSCIOUS else f", {being.vitality}"
    if isinstance(sheet, Character):
        origin = " ".join(entry.name for entry in (sheet.race, sheet.discipline) if entry)
        pages = (_character(sheet, cells), legend_page(sheet, cells), origin_page(sheet, cells))
        return Layout(f"{origin}, Circle {sheet.circle}{state}", headline, pages)
    assert isinstance(sheet, Creature)
    return Layout(f"Creature{state}", headline, _creature(sheet, cells))


def _headline(cells: Cells) -> Block:
    """With its notes it holds every figure that a foe needs, since a card prints little else."""
    spell, social, mystic, death = (
        cells.value(key).text for key in (*_DEFENSES[1:], "mystic_armor", "death_rating")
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


def _test(ability: str) -> Move:
    return Move("test", {"ability": ability})


def _step(cells: Cells, what: str, ability: str) -> Cell:
    dice = cells.value(what.replace("step", "dice"))
    return cells.value(what, note=dice.text, roll=_test(ability))


def _unprinted_if_empty(block: Block) -> Block:
    return replace(block, printed=bool(block.rows))


def _character(sheet: Character, cells: Cells) -> Page:
    origin = map(cells.entered, ("race", "discipline", "circle", "languages"))
    racial = cells.entered("race", "abilities", label="Racial abilities")
    abilities = grid(Style.FORM, "abilities", "", [racial], printed=bool(racial.text))
    budgets = [
        cells.meter("Attribute points", "attribute_points_spent", "attribute_points"),
        cells.meter("Talent ranks", "talent_ranks_spent", "talent_ranks"),
        cells.meter("Knowledge", "knowledge_ranks_spent", "knowledge_ranks"),
        cells.meter("Artisan", "artisan_ranks_spent", "artisan_ranks"),
        cells.meter("Silver", "gear_cost", "starting_silver"),
    ]
    return page(
        "Sheet",
        band(grid(Style.FORM, "origin", "", origin)),
        band(grid(Style.METERS, "budgets", "", budgets, printed=False) if sheet.is_new else None),
        band(
            stack(_attributes(sheet, cells), abilities, _weapons(sheet, cells)),
            stack(_characteristics(cells), *_damage(cells)),
        ),
        band(_ranked(sheet, cells, "talents")),
        band(_ranked(sheet, cells, "skills"), _movement(cells)),
        band(_spells(sheet, cells)),
        band(_gear(sheet, cells)),
        band(replace(cells.notes(), printed=bool(sheet.notes))),
    )


def _attributes(sheet: Character, cells: Cells) -> Block:
    rows = tuple(
        Row(
            (
                Cell(text=ATTRIBUTE_NAMES[name]),
                cells.entered("attributes", name),
                cells.value("point_cost", name),
                cells.value("attribute", name),
                cells.value("step", name, roll=_test(name)),
                cells.value("dice", name, roll=_test(name)),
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


def _characteristics(cells: Cells) -> Block:
    karma = f"{cells.value('karma_die').text}, at most {cells.value('most_karma').text}"
    tiles = [
        *(
            cells.value(key, label=key.partition("_")[0].title(), note="Defense")
            for key in _DEFENSES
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
    return grid(Style.TILES, "characteristics", "Characteristics", tiles, 4)


def _defeated(cells: Cells, armor: str) -> str:
    return f"defeated at {cells.value(f'{armor}_defeated_at').text}"


def _recovery_dice(cells: Cells) -> str:
    return f"a day, {cells.value('recovery_dice').text}"


def _damage(cells: Cells) -> tuple[Block, Block]:
    derived = cells.derived
    penalty = derived.get("wound_penalty")
    tests = derived.value("recovery_tests").value
    damage = cells.track("damage", boxes=max(10, min(100, derived.number("death_rating"))))
    tracks = [
        cells.track("wounds", boxes=10, note=f"{penalty.text} to steps" if penalty else ""),
        cells.track("recovery_tests_used", boxes=max(1, min(20, int(tests)))),
    ]
    buttons = (
        button("Take damage", "damage"),
        button("Recover", "recover"),
        button("Sleep", "recover", how=recovery.NIGHT),
    )
    return (
        grid(Style.TRACK, "damage", "Damage", [damage], buttons=buttons),
        grid(Style.TRACK, "wounds", "", tracks),
    )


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


def _weapons(sheet: EarthdawnSheet, cells: Cells) -> Block:
    def row(of: Entry | str, note: str) -> Row:
        name, key = (of if isinstance(of, str) else of.name), subject_id(of)
        figures = []
        for what in ("attack", "damage"):
            step = cells.value(f"{what}_step", of, roll=_test(f"{what}:{key}"))
            dice = cells.value(f"{what}_dice", of).text
            figures.append(step._replace(text=f"{step.text} · {dice}"))
        return Row((Cell(text=name, note=note), *figures))

    listed = sheet.attacks if isinstance(sheet, Creature) else ()
    rows = [row(each, f"{each.count} a round, {each.kind}") for each in listed]
    rows += [row(weapon, _handling(sheet, weapon)) for weapon in sheet.in_use("weapon")]
    rows += [row(spell, f"against {spell.against.title()} Defense") for spell in sheet.spells]
    if not listed:
        rows.append(row(UNARMED, ""))
    columns = (Column("Weapon", 4, is_text=True), Column("Attack", 4), Column("Damage", 4))
    return Block("weapons", "Attacks", Style.CARDS, columns, tuple(rows))


def _handling(sheet: EarthdawnSheet, weapon: Gear) -> str:
    if weapon.ranges:
        return "/".join(map(str, weapon.ranges)) + " yd"
    both = isinstance(sheet, Character) and needs_two_hands(sheet.race, weapon)
    return "two-handed" if both else weapon.use


def _ranked(sheet: EarthdawnSheet, cells: Cells, collection: str) -> Block:
    character = sheet if isinstance(sheet, Character) else None
    of_talents = collection == "talents"

    def row(each: Ranked) -> Row:
        roll = _test(each.id) if each.rank else None
        shown: list[Cell | str] = ["name", "rank", cells.value("step", each, roll=roll)]
        shown.append(cells.value("dice", each, roll=roll))
        if isinstance(each, Talent):
            karma = each.takes_karma(character.discipline if character else None)
            shown += [
                Cell(text="" if each.attribute == "none" else each.attribute),
                Cell(text="Yes" if each.takes_action else ""),
                Cell(text=str(each.strain or "")),
                Cell(text="Yes" if karma else ""),
                "circle",
            ]
        return cells.row(collection, each, *shown)

    columns = [
        Column("Name", 6, is_text=True),
        *(Column(label, 1.8) for label in ("Rank", "Step")),
        Column("Dice", 3.4),
    ]
    if of_talents:
        columns += [Column(it, 2) for it in ("Attribute", "Action", "Strain", "Karma", "Circle")]
    lacking = of_talents and character and missing_talents(character)
    block = list_block(
        collection,
        collection.capitalize(),
        columns,
        map(row, getattr(sheet, collection)),
        f"Add {collection} from the library.",
        (button("First Circle talents", "first_circle"),) if lacking else (),
    )
    return _unprinted_if_empty(block)


def _spells(sheet: EarthdawnSheet, cells: Cells) -> Block | None:
    if not sheet.spells and all(each.use != "spell" for each in sheet.ranked):
        return None
    names = ("name", "attribute", "effect", "against", "armor")
    rows = tuple(cells.row("spells", spell, *names) for spell in sheet.spells)
    labels = ("Effect attribute", "Plus steps", "Defense", "Armor")
    columns = (Column("Name", 2, is_text=True), *map(Column, labels))
    empty = "Enter the spells that attack, from your own rulebook."
    return _unprinted_if_empty(list_block("spells", "Spells", columns, rows, empty))


def _gear(sheet: EarthdawnSheet, cells: Cells) -> Block:
    names = ("quantity", "weight", "carried", "in_use")
    rows = tuple(cells.row("gear", it, "name", Cell(text=it.effect), *names) for it in sheet.gear)
    columns = (
        Column("Name", 5, is_text=True),
        Column("Effect", 7, is_text=True),
        *(Column(label, 2) for label in ("Quantity", "Each (lb)", "Carried", "In use")),
    )
    empty = "Add weapons, armor and shields from the library."
    return _unprinted_if_empty(list_block("gear", "Gear", columns, rows, empty))


def _listed(cells: Cells, name: str, note: str = "") -> Cell:
    """A creature's listed figure; the note shows its total where gear or a modifier changes it."""
    cell, why = cells.entered(name), cells.derived.get(name)
    if why is None:
        return cell._replace(note="immune")
    if cell.value is None:
        return cell._replace(why=why, text=why.text, note=note)
    return cell._replace(why=why, note=note if why.text == cell.text else f"total {why.text}")


def _creature(sheet: Creature, cells: Cells) -> tuple[Page, ...]:
    steps = [
        cells.entered(
            "steps", it, why=cells.derived.value("step", it), note=cells.value("dice", it).text
        )
        for it in ATTRIBUTES
    ]
    steps += [
        _listed(cells, f"{name}_step", cells.value(f"{name}_dice").text)
        for name in ("initiative", "knockdown")
    ]
    ratings = [_listed(cells, name) for name in (*_DEFENSES, *_ARMORS, *_RATINGS)]
    nature = ("combat_movement", "full_movement", "night_vision", "karma", "karma_die")
    names = ("name", "count", "step", "damage_step", "kind", "against", "armor", "alternative")
    labels = ("A round", "Attack", "Damage", "Kind", "Defense", "Armor", "Alternative")
    attacks = Block(
        "listed_attacks",
        "Listed attacks",
        Style.TABLE,
        (Column("Name", 2, is_text=True), *map(Column, labels)),
        tuple(cells.row("attacks", attack, *names) for attack in sheet.attacks),
        ("attacks",),
        "Add a bite, a claw or a power, with its listed steps.",
        printed=False,
    )
    main = page(
        "Sheet",
        band(grid(Style.TILES, "steps", "Steps", steps)),
        band(
            grid(Style.TILES, "ratings", "Ratings", [*ratings, cells.entered("legend_points")], 5)
        ),
        band(grid(Style.FORM, "nature", "", map(cells.entered, nature))),
        band(attacks),
        band(_weapons(sheet, cells), stack(*_damage(cells))),
        band(cells.notes()),
    )
    extras = page(
        "Talents and gear",
        band(_ranked(sheet, cells, "talents")),
        band(_ranked(sheet, cells, "skills")),
        band(_spells(sheet, cells)),
        band(_gear(sheet, cells)),
        band(today(cells, "karma_spent")),
    )
    return main, extras
