"""Earthdawn First Edition, as the application sees it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from tabard.rules import paths
from tabard.rules.dice import Dice
from tabard.rules.earthdawn.budgets import with_starting_ranks_fixed
from tabard.rules.earthdawn.derive import work_out
from tabard.rules.earthdawn.entries import Deed
from tabard.rules.earthdawn.layout import lay_out
from tabard.rules.earthdawn.options import OPTIONS
from tabard.rules.earthdawn.sheet import Character, Creature, EarthdawnSheet
from tabard.rules.earthdawn.steps import named_step
from tabard.rules.fields import integer
from tabard.rules.moves import Move
from tabard.rules.ruleset import Ruleset
from tabard.rules.system import System

if TYPE_CHECKING:
    from tabard.rules.fights.combat import Combat
    from tabard.rules.sheet_actions import SheetAction
    from tabard.rules.stat_blocks.layouts import StatBlockLayout


class Earthdawn(System[EarthdawnSheet]):
    key = "earthdawn"
    title = "Earthdawn"
    accent = "#96570f"
    credit = (
        "Earthdawn First Edition is by FASA Corporation. "
        "Tabard is unofficial, and is not endorsed by the game’s publishers."
    )
    options = OPTIONS
    quick_fields = (
        integer("initiative_step", "Initiative step", 6),
        integer("step", "Attack step", 8),
        integer("damage_step", "Damage step", 10),
        integer("physical_defense", "Physical Defense", 7),
        integer("physical_armor", "Physical Armor", 3),
        integer("wound_threshold", "Wound Threshold", 9, 0),
        integer("unconsciousness_rating", "Unconsciousness Rating", 26, 0),
        integer("death_rating", "Death Rating", 34, 0),
    )
    budget_fields = ("circle",)
    experience_unit = "Legend Points"
    lowest_total = 1

    character = Character
    creature = Creature
    new_character: ClassVar = {"race": "Human"}
    work_out = staticmethod(work_out)
    lay_out = staticmethod(lay_out)

    def sheet_actions(self) -> "Sequence[SheetAction[Any]]":
        from tabard.rules.earthdawn.sheet_actions import SHEET_ACTIONS

        return SHEET_ACTIONS

    def make_combat(self) -> "Combat[Any, Any, Any]":
        from tabard.rules.earthdawn.combat import EarthdawnCombat

        return EarthdawnCombat()

    def named_dice(self, text: str, ruleset: Ruleset) -> Dice | None:
        return named_step(text, ruleset)

    def stat_block_layout(self) -> "StatBlockLayout[Any, Any]":
        from tabard.rules.earthdawn.stat_block import ListedLayout

        return ListedLayout()

    def quick_creature(self, numbers: Move) -> dict[str, Any]:
        figures = {field.key: numbers.integer(field.key) for field in self.quick_fields}
        attack = {key: figures.pop(key) for key in ("step", "damage_step")}
        return {**figures, "attacks": [{"name": "Weapon", **attack}]}

    def award(self, sheet: EarthdawnSheet, amount: int, reason: str, today: str) -> EarthdawnSheet:
        assert isinstance(sheet, Character)
        deed = Deed(name=reason, date=today, points=amount)
        return paths.append(with_starting_ranks_fixed(sheet), ("ledger",), deed)


SYSTEM = Earthdawn()
