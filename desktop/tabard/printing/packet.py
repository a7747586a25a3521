"""An encounter as the GM takes it to the table."""

import random

from tabard.printing.blocks import Data, block_data, boxes_data
from tabard.printing.ground import ground_data
from tabard.printing.job import Job
from tabard.printing.sheets import PrintedSheet, Section
from tabard.rules.dice.notation import Dice, Roll
from tabard.rules.fights import roster, saving
from tabard.rules.fights.ground.sketch import sketch_of
from tabard.rules.fights.setup import Setup
from tabard.rules.fights.state import AnyFight, AnyFighter, Status
from tabard.rules.fights.table.pages import notes_page
from tabard.rules.layout.pages import Block, Style
from tabard.rules.play.referee import Referee, Roller
from tabard.rules.text import one_line

_OWN_SECTIONS = {"forecast": "Forecast", "roster": "Roster", "stat_blocks": "Stat blocks"}


class _PrintersDice(Referee):
    """Rolls what a fighter enters with, such as hit points, the same at every printing."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed)
        self.has_rolled = False

    def throw(self, who: Roller, purpose: str, dice: Dice) -> Roll:
        self.has_rolled |= bool(dice.pools)
        return dice.roll(lambda sides: self._random.randint(1, sides))


def packet_sections(setup: Setup) -> list[Section]:
    titles = {block.key: block.title for block in notes_page(setup).blocks()} | _OWN_SECTIONS
    if setup.has_starts or (setup.encounter.fight or {}).get("on_ground"):
        titles["ground"] = "Ground"
    return [Section(key, title, by_default=True) for key, title in titles.items()]


def distinct_sheets(setup: Setup, job: Job) -> list[PrintedSheet]:
    """Each member's sheet, once however many members share it."""
    sheets = {m.sheet.model_dump_json(exclude={"id"}): m.sheet for m in setup.members.values()}
    return [PrintedSheet(setup.system, it, setup.ruleset_of(it), job) for it in sheets.values()]


def packet_data(setup: Setup, job: Job, *, with_picture: bool) -> Data:
    encounter, dice = setup.encounter, _PrintersDice(setup.encounter.title)
    fight = saving.load(setup, encounter.fight) if encounter.fight else roster.muster(setup, dice)
    sides = [
        {"name": side.name, "fighters": [_fighter(fight, each) for each in fighters]}
        for side in encounter.sides
        if (fighters := [it for it in fight.on_side(side.id) if it.status is not Status.REMOVED])
    ]
    # The job's choice of sections is among the packet's, and not among its members'.
    sheets = distinct_sheets(
        setup, Job(everything=job.everything, explain=job.explain, checked=job.checked)
    )
    sheets.sort(key=lambda each: each.sheet.kind == "character")
    forecast, sketch = encounter.forecast, sketch_of(fight) if job.prints("ground") else None
    ground = ground_data(sketch, with_picture=with_picture) if sketch and sketch.tokens else None
    return {
        "name": one_line(encounter.title),
        "subtitle": f"Encounter, round {fight.round}" if fight.round else "Encounter",
        "notes": [
            block_data(block)
            for block in notes_page(setup).blocks()
            if _has_content(block) and job.prints(block.key)
        ],
        "forecast": list(forecast.lines) if forecast and job.prints("forecast") else [],
        "ground": ground,
        "sides": sides if job.prints("roster") else [],
        "rolled": dice.has_rolled,
        "stat_blocks": [each.summary() for each in sheets] if job.prints("stat_blocks") else [],
        "reasons": [
            {"name": each.sheet.title, "reasons": each.reasons()} for each in sheets if job.explain
        ],
    }


def _has_content(block: Block) -> bool:
    if block.style is Style.TEXT:
        return any(cell.text.strip() for row in block.rows for cell in row.cells)
    return bool(block.rows)


def _fighter(fight: AnyFight, fighter: AnyFighter) -> Data:
    health = fight.combat.health(fighter)
    remarks = ["hidden"] if fighter.hidden else []
    if fighter.status is Status.WAITING:
        remarks.append(f"from round {fighter.arrives}")
    elif not fighter.able:
        remarks.append(fighter.status.value)
    return {
        "name": fighter.name,
        "remarks": ", ".join(remarks),
        "health": health.text,
        "boxes": boxes_data(health.limit, health.damage),
        "conditions": ", ".join(condition.name for condition in fighter.conditions),
    }
