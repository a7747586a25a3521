"""What a DragonNet character's Play page holds."""

from collections.abc import Iterator

from tabard.rules.documents.fields import integer
from tabard.rules.games.dragonnet.documents.entries import STAGES_WITH_A_ROLL, TALENTS
from tabard.rules.games.dragonnet.documents.sheets import DragonNetSheet
from tabard.rules.games.dragonnet.layout.sheet import weapons
from tabard.rules.games.dragonnet.play.parameters import AFFLICTION, DODGE, SKILL, WEAPON
from tabard.rules.games.dragonnet.values.skills import is_usable
from tabard.rules.games.dragonnet.values.styles import Styles
from tabard.rules.layout import play
from tabard.rules.layout.cells import Cells, button
from tabard.rules.layout.pages import Cell, Row
from tabard.rules.layout.play import AMOUNT, Gauge, Play
from tabard.rules.play.moves import Move
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived

_FATIGUE_BOXES = 20
_ROLLS = ("Attack", "Defense", "IMPACT")


def describe_play(sheet: DragonNetSheet, ruleset: Ruleset, derived: Derived) -> Play:
    cells, styles = Cells(sheet, derived), Styles(sheet, derived, ruleset)
    dodge = Move("roll_defense", {WEAPON.key: DODGE})
    talents = (cells.value("talent", it, label=it, roll=_task(it)) for it in TALENTS)
    return Play(
        _health(sheet, derived),
        defenses=[
            cells.value("defense", styles.dodge.id or "Dodge", roll=dodge),
            *map(cells.value, ("resistance", "encumbrance")),
            cells.value("base_speed", label="Speed"),
        ],
        hit=play.by_amount("Take a hit", "take_hit", integer("impact", "IMPACT")),
        heal=play.by_amount("Heal", "be_healed", AMOUNT),
        resources=list(_resources(sheet, ruleset, cells)),
        rests=[
            play.quick("Rest an hour", "rest", minutes=60),
            button("Heal for days…", "heal"),
            *([button("First aid…", "first_aid")] if sheet.injury else []),
        ],
        attacks=[_attack(row) for row in weapons(sheet, cells, styles).rows],
        checks=[
            play.chips("talents", "Talents", talents, 4),
            play.chips("afflictions", "Resist an affliction", _afflictions(sheet), 2),
        ],
        spells=[
            play.power_row(ready, "Cast", "cast")
            for ready in play.ready_spells(derived)
            if derived.get("source_skill", ready.power)
        ],
        skills=sorted(_skills(sheet, cells), key=lambda cell: -cell.value),
        any_skill=button("Other…", "task"),
    )


def _task(skill: str) -> Move:
    return Move("task", {SKILL.key: skill})


def _health(sheet: DragonNetSheet, derived: Derived) -> Cell:
    awake, alive = derived.get("unconsciousness_base"), derived.value("death_base")
    gauge = Gauge(sheet.injury, alive.value, is_harm=True, marks=(awake.value,) if awake else ())
    bases = (f"Unconsciousness {awake.text}" if awake else "", f"Death {alive.text}")
    return play.health_cell("INJURY", gauge, *bases)._replace(why=awake or alive)


def _resources(sheet: DragonNetSheet, ruleset: Ruleset, cells: Cells) -> Iterator[Cell]:
    yield cells.track("fatigue", boxes=max(_FATIGUE_BOXES, sheet.fatigue))
    saved = cells.derived.get("experience_dice")
    if saved and saved.value > 0 and ruleset.on("experience_dice_in_play"):
        yield cells.value("experience_dice")._replace(limit=saved.value)


def _attack(listed: Row) -> Row:
    name, *numbers = listed.cells
    labelled = zip(numbers, _ROLLS, strict=False)
    rolls = (cell._replace(label=label) if cell.why else cell for cell, label in labelled)
    return play.roll_row(name.text, name.note, *rolls)


def _afflictions(sheet: DragonNetSheet) -> Iterator[Cell]:
    for each in sheet.afflictions:
        if each.stage in STAGES_WITH_A_ROLL:
            yield button(each.name, "resist", **{AFFLICTION.key: each.id})


def _skills(sheet: DragonNetSheet, cells: Cells) -> Iterator[Cell]:
    for skill in sheet.skills:
        if is_usable(skill, cells.derived):
            yield cells.value("skill", skill, label=skill.title, roll=_task(skill.id))
