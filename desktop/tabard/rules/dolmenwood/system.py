"""Dolmenwood, as the application sees it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from tabard.rules.dolmenwood.advancement import with_award
from tabard.rules.dolmenwood.derive import work_out
from tabard.rules.dolmenwood.layout import lay_out
from tabard.rules.dolmenwood.options import OPTIONS
from tabard.rules.dolmenwood.sheet import Character, Creature, DolmenwoodSheet
from tabard.rules.fields import dice, integer
from tabard.rules.moves import Move
from tabard.rules.system import System

if TYPE_CHECKING:
    from tabard.rules.fights.combat import Combat
    from tabard.rules.sheet_actions import SheetAction
    from tabard.rules.stat_blocks.layouts import StatBlockLayout


class Dolmenwood(System[DolmenwoodSheet]):
    key = "dolmenwood"
    title = "Dolmenwood"
    accent = "#3f6b35"
    credit = (
        "Dolmenwood is © Necrotic Gnome, and is their registered mark. Tabard is unofficial: "
        "Necrotic Gnome is not affiliated with it and has not approved it. The core books are "
        "needed to play."
    )
    options = OPTIONS
    quick_fields = (
        integer("level", "Level", 3, 1, 99),
        integer("armour_class", "Armour Class", 12),
        integer("hit_points", "Hit Points", 13, 1, 9999),
        integer("bonus", "Attack", 2),
        dice("damage", "Damage", "1d6"),
        integer("morale", "Morale", 7, 2, 12),
    )
    budget_fields = ("level",)

    character = Character
    creature = Creature
    new_character: ClassVar = {"kindred": "Human", "class": "Fighter"}
    work_out = staticmethod(work_out)
    lay_out = staticmethod(lay_out)

    def sheet_actions(self) -> "Sequence[SheetAction[Any]]":
        from tabard.rules.dolmenwood.sheet_actions import SHEET_ACTIONS

        return SHEET_ACTIONS

    def make_combat(self) -> "Combat[Any, Any, Any]":
        from tabard.rules.dolmenwood.combat import DolmenwoodCombat

        return DolmenwoodCombat()

    def stat_block_layout(self) -> "StatBlockLayout[Any, Any]":
        from tabard.rules.dolmenwood.stat_block import MonsterBookLayout

        return MonsterBookLayout()

    def quick_creature(self, numbers: Move) -> dict[str, Any]:
        figures = dict(numbers.args)
        attack = {"name": "Weapon", "bonus": figures.pop("bonus"), "damage": figures.pop("damage")}
        return {**figures, "attacks": [attack]}

    def award(
        self, sheet: DolmenwoodSheet, amount: int, reason: str, today: str
    ) -> DolmenwoodSheet:
        assert isinstance(sheet, Character)
        return with_award(sheet, amount, reason, today)


SYSTEM = Dolmenwood()
