"""What an Earthdawn character's Play page holds."""

from collections.abc import Iterator

from tabard.rules.documents.models import Entry
from tabard.rules.games.earthdawn.dice import nearest_row
from tabard.rules.games.earthdawn.documents.entries import ATTRIBUTES
from tabard.rules.games.earthdawn.documents.sheets import EarthdawnSheet
from tabard.rules.games.earthdawn.documents.talents import STANDS_IN_FOR, Talent
from tabard.rules.games.earthdawn.layout import blocks
from tabard.rules.games.earthdawn.layout.magic import next_step
from tabard.rules.games.earthdawn.play import rest
from tabard.rules.games.earthdawn.values.attributes import as_things_stand
from tabard.rules.layout import play
from tabard.rules.layout.cells import Cells, button
from tabard.rules.layout.pages import Cell, Row
from tabard.rules.layout.play import AMOUNT, Gauge, Play
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived

_WOUND_BOXES = 10


def describe_play(sheet: EarthdawnSheet, ruleset: Ruleset, derived: Derived) -> Play:
    cells = Cells(sheet, derived)
    steps = [_step(cells, "step", it, label=it, ability=it) for it in ATTRIBUTES]
    reflexes = [
        _step(cells, f"{name.lower()}_step", "", label=name, ability=name)
        for name in ("Initiative", "Knockdown")
    ]
    return Play(
        _health(sheet, derived),
        defenses=[
            *(
                cells.value(key, label=f"{key.partition('_')[0].title()} Def.")
                for key in blocks.DEFENSES
            ),
            cells.value("physical_armor", label="Armor"),
            cells.value("mystic_armor", label="Mystic Armor"),
        ],
        hit=play.by_amount("Take a hit", "damage", AMOUNT),
        heal=play.by_amount("Heal", "be_healed", AMOUNT),
        resources=list(_resources(sheet, cells)),
        rests=[
            play.quick("Recovery Test", "recover", how=rest.TEST),
            play.quick("Sleep", "recover", how=rest.NIGHT),
            *([button("Karma Ritual…", "ritual")] if sheet.best("karma ritual") else []),
        ],
        attacks=[_attack(row, ruleset, derived) for row in blocks.weapons(sheet, cells).rows],
        checks=[
            play.chips("reflexes", "", reflexes, 2),
            play.chips("attributes", "Attribute steps", steps, 3),
        ],
        spells=list(_spells(sheet, derived)),
        spell_buttons=list(_spell_buttons(sheet)),
        skills=list(_ranked(sheet, cells)),
        skills_title="Talents and skills",
        any_skill=button("Other…", "test"),
    )


def _health(sheet: EarthdawnSheet, derived: Derived) -> Cell:
    falls, dies = derived.get("unconsciousness_rating"), derived.value("death_rating")
    return play.health_cell(
        "Current Damage",
        Gauge(sheet.damage, dies.value, is_harm=True, marks=(falls.value,) if falls else ()),
        f"Wound at {derived.value('wound_threshold').text}",
        f"Unconscious at {falls.text}" if falls else "",
        f"Dead at {dies.text}",
    )._replace(why=falls or dies)


def _resources(sheet: EarthdawnSheet, cells: Cells) -> Iterator[Cell]:
    derived = cells.derived
    karma = f"Karma, {cells.value('karma_die').text}"
    yield play.left_of(karma, derived.number("karma"), derived.number("most_karma"))
    # One test in two days is still a whole test, on the day that it comes.
    tests = max(1, derived.number("recovery_tests"))
    yield play.left_of("Recovery Tests", max(0, tests - sheet.recovery_tests_used), tests)
    penalty = derived.get("wound_penalty")
    label = f"Wounds, {penalty.text} to steps" if penalty and penalty.value else "Wounds"
    yield cells.track("wounds", boxes=max(_WOUND_BOXES, sheet.wounds), label=label)


def _step(cells: Cells, what: str, of: Entry | str, *, label: str, ability: str) -> Cell:
    cell = cells.value(what, of, label=label, roll=blocks.step_roll(ability))
    use = of.use if isinstance(of, Talent) else ""
    return _as_rolled(cell, cells.derived, STANDS_IN_FOR.get(use, ability))


def _as_rolled(cell: Cell, derived: Derived, test: str = "") -> Cell:
    if cell.why is None:
        return cell
    step = as_things_stand(cell.why, derived, test)
    lowest = max(1, step.value)  # Nothing is rolled below step 1.
    return cell._replace(text=str(lowest), value=lowest, why=step)


def _attack(listed: Row, ruleset: Ruleset, derived: Derived) -> Row:
    """The dice are on each key, and the step is its caption."""
    name, *steps = listed.cells
    rolls = []
    for what, cell in zip(("Attack", "Damage"), steps, strict=True):
        step = _as_rolled(cell, derived)
        dice = ruleset.figure("steps", nearest_row(ruleset, "steps", step.value or 0), "Dice")
        rolls.append(step._replace(label=f"{what} {step.text}", text=str(dice.value)))
    return play.roll_row(name.text, name.note, *rolls)


def _spells(sheet: EarthdawnSheet, derived: Derived) -> Iterator[Row]:
    """Those in a matrix, or in need of none. A spell that is listed as an attack is there."""
    for spell in sheet.spells:
        ready = derived.capabilities.powers.get(spell.id)
        if ready and not spell.is_attack and (spell.matrix or spell.no_matrix):
            yield play.roll_row(spell.name, play.gist(ready), next_step(sheet, spell))


def _spell_buttons(sheet: EarthdawnSheet) -> Iterator[Cell]:
    if any(not (it.is_attack or it.matrix or it.no_matrix) for it in sheet.spells):
        yield button("Other…", "cast")
    if sheet.matrices and sheet.spells:
        yield button("Attune…", "attune")


def _ranked(sheet: EarthdawnSheet, cells: Cells) -> Iterator[Cell]:
    for each in sorted(sheet.ranked, key=lambda it: (not isinstance(it, Talent), -it.rank)):
        step = _step(cells, "step", each, label=each.name, ability=each.id)
        if each.rank and step.why:
            yield step
