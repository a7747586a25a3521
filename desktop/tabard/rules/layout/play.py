"""The Play page: what a player needs at the table. A game fills in a `Play`. It is not printed."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from tabard.rules.documents.containers import Kit
from tabard.rules.documents.durations import Clock
from tabard.rules.documents.fields import Field, dice, integer
from tabard.rules.documents.sheets import Sheet, powers_of
from tabard.rules.layout.cells import button
from tabard.rules.layout.pages import BLANK, Block, Cell, Column, Layout, Row, Style, grid
from tabard.rules.play.moves import Move
from tabard.rules.values.capabilities import ReadyPower
from tabard.rules.values.terms import Derived

TITLE = "Play"
AMOUNT = integer("amount", "Amount", 1, 0, 9999)
_MOST_SUPPLIES = 6


class Gauge(NamedTuple):
    """Health: what is left of `most`, or with `is_harm` how much of it has been taken."""

    now: int
    most: int
    is_harm: bool = False
    marks: tuple[int, ...] = ()
    """Thresholds short of the end."""

    @property
    def share_left(self) -> float:
        """Until the first threshold."""
        share = self.now / max(1, min((self.most, *self.marks)) if self.is_harm else self.most)
        return 1 - share if self.is_harm else share


def health_cell(label: str, gauge: Gauge, *thresholds: str) -> Cell:
    return Cell(label, str(gauge.now), gauge, note=" · ".join(filter(None, thresholds)))


def at_once(cell: Cell) -> Cell:
    """A click makes the cell's move as it stands, with no dialog."""
    return cell._replace(at_once=True) if cell.move else cell


def quick(label: str, action: str, **args: object) -> Cell:
    return at_once(button(label, action, **args))


def by_amount(label: str, action: str, parameter: Field, **args: object) -> Cell:
    """A button under the health, which gives the number typed there to `parameter`."""
    return quick(label, action, **args)._replace(field=parameter)


def left_of(label: str, left: int, most: int) -> Cell:
    return Cell(label, f"{left} / {most}", min(left, most), limit=most)


def roll_row(name: str, note: str, *rolls: Cell) -> Row:
    return Row((Cell(text=name, note=note), *map(at_once, rolls)))


def uses_left(ready: ReadyPower) -> int | None:
    """None for a power that is used at will."""
    if ready.limit is None:
        return None
    return ready.limit if ready.power.per == "item" else max(0, ready.limit - ready.power.used)


def gist(ready: ReadyPower) -> str:
    """The line is often cut short, so what the power does comes before its cost and its reach."""
    lead, _, body = ready.sentence.partition(": ")
    return f"{body} · {lead[:1].lower()}{lead[1:]}" if body else lead


def power_row(ready: ReadyPower, verb: str = "Use", action: str = "power") -> Row:
    left = uses_left(ready)
    use = button(verb, action, power=ready.id)._replace(note="" if left is None else f"{left} left")
    return roll_row(ready.name, gist(ready), Cell(text="Used up") if left == 0 else use)


def usable(derived: Derived) -> Iterator[ReadyPower]:
    powers = derived.capabilities.powers.values()
    return (it for it in powers if it.power.trigger == "action" and it.limit != 0)


def ready_spells(derived: Derived) -> Iterator[ReadyPower]:
    return (it for it in usable(derived) if it.path[0] == "spells")


def chips(key: str, title: str, cells: Iterable[Cell], across: int, *buttons: Cell) -> Block:
    return grid(Style.CHIPS, key, title, map(at_once, cells), across, buttons=buttons)


_ANY_DICE = dice("dice", "Dice", "1")
_HIT = by_amount("Take a hit", "effect", _ANY_DICE, name="A hit", does="harm")
_HEAL = by_amount("Heal", "effect", _ANY_DICE, name="Healing", does="healing")


@dataclass(frozen=True, slots=True)
class Play:
    health: Cell
    defenses: Sequence[Cell]
    """Tiles, beside the name."""

    hit: Cell = _HIT
    heal: Cell = _HEAL
    resources: Sequence[Cell] = ()
    """Meters."""

    rests: Sequence[Cell] = ()
    attacks: Sequence[Row] = ()
    checks: Sequence[Block] = ()
    """Saves, attributes, and whatever else the game has."""

    spells: Sequence[Row] = ()
    spell_buttons: Sequence[Cell] = ()
    skills: Sequence[Cell] = ()
    """The best first, since there may not be room for all."""

    skills_title: str = "Skills"
    any_skill: Cell | None = None
    """A button that rolls those too for which there is no room."""


def plain_play(layout: Layout) -> Play:
    """For a game that describes none: the sheet's first track, its headline and its rolls."""
    tracks = (it.rows[0].cells[0] for it in layout.blocks() if it.style is Style.TRACK and it.rows)
    track = next(tracks, BLANK)
    gauge = Gauge(int(track.value or 0), int(track.limit or 0), is_harm=True)
    cells = (cell for page in layout.pages for it in page.blocks() for cell in it.cells())
    return Play(
        health_cell(track.label or "Damage", gauge),
        layout.headline.cells(),
        skills=[cell._replace(label=cell.why.title) for cell in cells if cell.why and cell.move],
        skills_title="Rolls",
    )


class PlayBlocks:
    """`vitals` say how the character is, and come first. The window cuts all into columns."""

    def __init__(self, play: Play, sheet: Sheet, derived: Derived, clock: Clock) -> None:
        self._play = play
        self.skill_count = len(play.skills)
        self.headline = grid(Style.TILES, "headline", "", map(at_once, play.defenses))
        resources = grid(Style.METERS, "resources", "", play.resources, min(2, len(play.resources)))
        self.vitals = [it for it in (_health(play, sheet), resources) if it.rows]
        self.conditions = _conditions(sheet, clock)
        self.time = _time(play, clock)
        self._supplies = list(_supplies(sheet))
        spells = _rolls("spells", "Spells", play.spells, *play.spell_buttons)
        others = (
            _rolls("attacks", "Attacks", play.attacks),
            *play.checks,
            replace(spells, empty="None is ready"),
            _rolls("powers", "Powers and items", list(_powers(sheet, derived))),
        )
        self.others = [it for it in others if it.rows or it.buttons]

    def skills(self, count: int, rolled: Mapping[str, int]) -> list[Block]:
        """The `count` most used: by how often each was `rolled`, and then the best."""
        play = self._play
        most_used = sorted(play.skills, key=lambda it: -rolled.get(it.label, 0))[:count]
        most_used.sort(key=lambda it: it.label.casefold())
        block = chips("skills", play.skills_title, most_used, 2, *filter(None, [play.any_skill]))
        return [block] if block.rows or block.buttons else []

    def supplies(self, used: Mapping[str, int]) -> list[Block]:
        """What comes by the handful or has been `used`. Lone things show if nothing else does."""
        wanted = [it for it in self._supplies if it.value > 1 or it.label in used] or self._supplies
        shown = sorted(wanted, key=lambda it: (it.label not in used, -it.value))[:_MOST_SUPPLIES]
        shown.sort(key=lambda it: it.label.casefold())
        other = button("Other…", "use_one")
        return [chips("supplies", "Use one", shown, 2, other)] if shown else []

    def label_of(self, move: Move) -> str:
        """That of the skill that `move` rolls or the supply that it uses, or nothing."""
        for cell in (*self._play.skills, *self._supplies):
            own = cell.move
            if own and own.action == move.action and own.args.items() <= move.args.items():
                return cell.label
        return ""


def _health(play: Play, sheet: Sheet) -> Block:
    health = play.health
    if sheet.status != "able":
        health = health._replace(label=f"{sheet.status.capitalize()} · {health.label}")
    return grid(Style.GAUGE, "health", "", [health], buttons=(play.hit, play.heal))


def _rolls(key: str, title: str, rows: Sequence[Row], *buttons: Cell) -> Block:
    across = max((len(row.cells) for row in rows), default=1)
    padded = (row._replace(cells=row.cells + (BLANK,) * (across - len(row.cells))) for row in rows)
    name = Column(weight=2.2 if across > 3 else 1.7 if across > 2 else 3, is_text=True)
    columns = (name, *[Column()] * (across - 1))
    return Block(key, title, Style.ROLLS, columns, tuple(padded), buttons=buttons)


def condensed(block: Block) -> Block:
    """A list of spells or powers as keys alone, two to a row. What each does is its tooltip."""
    if block.key not in ("spells", "powers"):
        return block
    keys = (
        use._replace(label=name.text, text=use.note or use.text, note=name.note)
        for name, use in (row.cells for row in block.rows)
    )
    return replace(chips(block.key, block.title, keys, 2, *block.buttons), empty=block.empty)


def _conditions(sheet: Sheet, clock: Clock) -> Block:
    rows = []
    for each in sheet.conditions:
        left = f"{clock.text(each.rounds_left)} left" if each.rounds_left else "Until lifted"
        note = " · ".join(filter(None, (left, each.summary)))
        rows.append(roll_row(each.name, note, button("End", "end_condition", condition=each.id)))
    block = _rolls("conditions", "Conditions", rows, button("+ Add", "add_condition"))
    return replace(block, empty="None")


def _time(play: Play, clock: Clock) -> Block:
    units = ("round", "turn" if clock.rounds_a_turn > 1 else "minute", "hour")
    passing = (quick(f"+1 {unit}", "pass_time", amount=1, unit=unit) for unit in units)
    longer = [button("Pass time…", "pass_time")]
    return grid(Style.CHIPS, "time", "Time and rest", [*passing, *play.rests], 3, buttons=longer)


def _supplies(sheet: Sheet) -> Iterator[Cell]:
    """A potion is among the powers, so that it has its effect."""
    for item in Kit(sheet).items.values():
        if item.is_supply and item.carried and all(it.per != "item" for it in item.powers):
            use = Move("use_one", {"item": item.id}) if item.quantity else None
            yield Cell(item.name, str(item.quantity), item.quantity, move=use)


def _powers(sheet: Sheet, derived: Derived) -> Iterator[Row]:
    """A potion goes by its own name, and not by that of its power."""
    givers = {at.id: at.giver for at in powers_of(sheet) if at.power.per == "item"}
    for ready in usable(derived):
        if ready.path[0] != "spells":
            name, *rest = power_row(ready).cells
            giver = givers.get(ready.id)
            yield Row((name._replace(text=giver.name) if giver else name, *rest))
