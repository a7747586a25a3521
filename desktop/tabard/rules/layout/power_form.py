"""A power as a short form: the fields that apply, with the rarer ones folded away."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tabard.rules.documents import paths
from tabard.rules.documents.fields import Choice, field_of, one_of, shape_of
from tabard.rules.documents.models import Model
from tabard.rules.documents.paths import Path
from tabard.rules.documents.powers import Area, Effect, Power
from tabard.rules.layout.cells import button, entered_cell
from tabard.rules.layout.details import NOT_EDITED, Details
from tabard.rules.layout.pages import Block, Cell, Column, Style, grid

FOLD, ADD_EFFECT, REMOVE_EFFECT, RAISE_EFFECT = "fold", "add", "remove", "raise"
"""What the form's buttons ask for. Each has the argument `at`, a path."""

_ACROSS = 4
_SPACES_IN_A_NEW_AREA = 4
_ALWAYS_ASKED = ("name", "trigger", "attack", "per", "save", "on_save", "difficulty")
_ASKED_OF_AN_ACTION = ("uses", "recharge", "range", "area", "targets")
_AT_THE_END = ("lasts", "caveat", "notes")


class EffectKind(NamedTuple):
    """A way to begin an effect: the field that it is about, and what that starts with."""

    label: str
    field: str
    start: Mapping[str, Any]


EFFECT_KINDS = (
    EffectKind("Damage", "damage", {"damage": "1d6"}),
    EffectKind("Healing", "heal", {"heal": "1d6"}),
    EffectKind("Condition", "condition", {}),
    EffectKind("Modifier", "modifiers", {"modifiers": [{"amount": 1}]}),
    EffectKind("Immunity", "tags", {}),
    EffectKind("Cure", "lift", {}),
    EffectKind("Drain", "drains", {}),
    EffectKind("Death", "kills", {"kills": True}),
    EffectKind("Prompt", "prompt", {}),
)


@dataclass(slots=True)
class PowerForm:
    """Remembers what is unfolded, and what was in sight: a field must not go as it is cleared."""

    _unfolded: set[Path] = field(default_factory=set)
    _kept: set[Path] = field(default_factory=set)
    _effects: tuple[Effect, ...] = ()

    def fold(self, at: Path) -> None:
        self._unfolded ^= {at}

    def keep(self, at: Path) -> None:
        self._kept.add(at)

    def blocks(
        self, details: Details, power: Power, at: Path, left_out: Container[str] = ()
    ) -> Iterator[Block]:
        self._follow_effects(power, at)
        names = [it for it in self._power_fields(details, power, at) if it not in left_out]
        cells = []
        for name in names:
            is_area = name == "area"
            cells += _area(details, power, at) if is_area else details.cells(power, at, [name])
        cells = [_with_unit(cell, details.offers.words.unit) for cell in cells]
        title = type(power).library_kind.replace("_", " ").capitalize()
        yield grid(Style.FORM, repr(at), title, cells, _ACROSS, buttons=[self._fold_button(at)])
        for place, effect in enumerate(power.effects):
            yield from self._effect(details, power, effect, (*at, "effects", place))
        yield _adding(power, at)
        yield from details.inner_blocks(power, at, [name for name in names if name != "area"])

    def _follow_effects(self, power: Power, at: Path) -> None:
        """Effects are known by their places, which shift when one is taken out or moved."""
        before, self._effects = self._effects, power.effects
        changed = [old != new for old, new in zip(before, power.effects, strict=False)]
        if len(power.effects) < len(before) or sum(changed) > 1:
            self._kept = {path for path in self._kept if path[:-1] == at}
            self._unfolded &= {at}

    def _power_fields(self, details: Details, power: Power, at: Path) -> list[str]:
        words = details.offers.words
        games_own = [name for name in type(power).model_fields if name not in Power.model_fields]
        shared = [
            it for it in Power.model_fields if it not in (*NOT_EDITED, "effects", "modifiers")
        ]
        shared.sort(key=lambda name: _AT_THE_END.index(name) + 1 if name in _AT_THE_END else 0)
        unused = {"save": not words.saves, "difficulty": not words.saves_have_difficulty}
        usual = {*_ALWAYS_ASKED, *games_own}
        if power.trigger == "action":
            usual.update(_ASKED_OF_AN_ACTION)
        elif power.trigger == "aura":
            usual.add("area")
        # A spell is known by its own fields. In a power they come and go, and would move the rest.
        is_spell = type(power).library_kind != Power.library_kind
        place = 1 if is_spell else len(shared) - len(_AT_THE_END)
        names = [*shared[:place], *games_own, *shared[place:]]
        applying = {name for name in names if power.shows(name) and not unused.get(name)}
        return self._in_sight(power, at, names, applying, usual)

    def _in_sight(
        self,
        owner: Model,
        at: Path,
        names: Sequence[str],
        applying: Container[str],
        usual: Container[str],
    ) -> list[str]:
        """A field that is set is always in sight, so that nothing works unseen."""
        shown = []
        for name in names:
            path, info = (*at, name), type(owner).model_fields[name]
            if getattr(owner, name) != info.get_default(call_default_factory=True):
                self._kept.add(path)
                shown.append(name)
            elif name in applying and (name in usual or path in self._kept or at in self._unfolded):
                shown.append(name)
        return shown

    def _effect(self, details: Details, power: Power, effect: Effect, at: Path) -> Iterator[Block]:
        kinds = [
            it for it in EFFECT_KINDS if getattr(effect, it.field) or self._keeps(at, it.field)
        ]
        about = {kind.field for kind in kinds} or {"damage", "heal", "condition"}
        can_last = not about.isdisjoint(("condition", "modifiers", "tags", "drains", "kills"))
        has_dice = not about.isdisjoint(("damage", "heal"))
        needs = {
            "type": "damage" in about,
            "feeds": "damage" in about,
            "cannot_heal": "heal" in about,
            "each_round": has_dice,
            "drain": bool(effect.drains),
            "lasts": can_last or has_dice,
            "ends_when": can_last or effect.lingers,
            "save_ends": bool(power.save) and (can_last or effect.lingers),
            "despite_save": bool(power.save),
        }
        usual = {*about, "type", "drain"}
        if can_last or effect.each_round:
            usual.add("lasts")
        names = [name for name in type(effect).model_fields if name != "drain"]
        names.insert(names.index("drains") + 1, "drain")
        applying = {name for name in names if needs.get(name, True)}
        names = self._in_sight(effect, at, names, applying, usual)
        buttons = [self._fold_button(at), button("Remove", REMOVE_EFFECT, at=at)]
        if at[-1] != 0:
            buttons.insert(1, button("Move up", RAISE_EFFECT, at=at))
        title = ", ".join(kind.label for kind in kinds) or "Effect"
        cells = details.cells(effect, at, names)
        yield grid(Style.FORM, repr(at), title, cells, _ACROSS, buttons=buttons)
        yield from details.inner_blocks(effect, at, names)

    def _keeps(self, at: Path, name: str) -> bool:
        return (*at, name) in self._kept

    def _fold_button(self, at: Path) -> Cell:
        return button("Less" if at in self._unfolded else "More", FOLD, at=at)


def with_effect(power: Power, kind: EffectKind) -> Power:
    model = shape_of(type(power), "effects").model or Effect
    return paths.append(power, ("effects",), model.model_validate(kind.start))


def _adding(power: Power, at: Path) -> Block:
    buttons = tuple(button(kind.label, ADD_EFFECT, at=at, kind=kind) for kind in EFFECT_KINDS)
    empty = "" if power.effects else "Without an effect, the GM settles what it does."
    return Block("effects", "Add an effect", Style.TABLE, (Column(),), (), (), empty, buttons)


def _area(details: Details, power: Power, at: Path) -> list[Cell]:
    """Its shape, and then its size. Another shape keeps the size."""
    area, path = power.area, (*at, "area")
    size = area.size if area else _SPACES_IN_A_NEW_AREA * details.offers.words.space
    shapes = [
        Choice(area if area and area.shape == it else Area(**{it: size}), it.capitalize())
        for it in Area.model_fields
    ]
    cells = [entered_cell(one_of("area", "Area", [Choice(None, "None"), *shapes]), path, area)]
    if area:
        measure = replace(field_of(Area, area.shape), key="size", label="Size")
        cells.append(entered_cell(measure, (*path, area.shape), size))
    return cells


def _with_unit(cell: Cell, unit: str) -> Cell:
    if cell.field is None or cell.field.key not in ("range", "size"):
        return cell
    return cell._replace(note=unit, field=replace(cell.field, unit=unit))
