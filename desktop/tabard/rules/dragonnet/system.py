"""DragonNet, as the application sees it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from tabard.rules import paths
from tabard.rules.dragonnet.derive import work_out
from tabard.rules.dragonnet.entries import Award
from tabard.rules.dragonnet.layout import lay_out
from tabard.rules.dragonnet.options import OPTIONS
from tabard.rules.dragonnet.sheet import Character, Creature, DragonNetSheet
from tabard.rules.fields import dice, integer
from tabard.rules.moves import Move
from tabard.rules.system import System

if TYPE_CHECKING:
    from tabard.rules.fights.combat import Combat
    from tabard.rules.sheet_actions import SheetAction
    from tabard.rules.stat_blocks.layouts import StatBlockLayout


class DragonNet(System[DragonNetSheet]):
    key = "dragonnet"
    title = "DragonNet"
    accent = "#9c2f2f"
    credit = (
        "DragonNet is by the DragonNet Team. This document is a user contributed work designed "
        "for use with or in lieu of the DragonNet RPG. It is not endorsed or otherwise "
        "acknowledged by the DragonNet Team."
    )
    options = OPTIONS
    quick_fields = (
        integer("attack", "Attack", 6),
        integer("defense", "Defense", 6),
        dice("impact", "IMPACT", "2d6+2"),
        integer("resistance", "RESISTANCE", 2),
        integer("body", "BOD", 0, -99, 99),
    )
    budget_fields = ("genre", "experience", "own_ep")
    experience_unit = "EP"

    character = Character
    creature = Creature
    new_character: ClassVar = {"species": "Human"}
    work_out = staticmethod(work_out)
    lay_out = staticmethod(lay_out)

    def sheet_actions(self) -> "Sequence[SheetAction[Any]]":
        from tabard.rules.dragonnet.sheet_actions import SHEET_ACTIONS

        return SHEET_ACTIONS

    def make_combat(self) -> "Combat[Any, Any, Any]":
        from tabard.rules.dragonnet.combat import DragonNetCombat

        return DragonNetCombat()

    def stat_block_layout(self) -> "StatBlockLayout[Any, Any]":
        from tabard.rules.dragonnet.stat_block import CombatExampleLayout

        return CombatExampleLayout()

    def quick_creature(self, numbers: Move) -> dict[str, Any]:
        attack = {key: numbers.args[key] for key in ("attack", "defense", "impact")}
        return {
            "talents": {"BOD": numbers.integer("body")},
            "attacks": [{"name": "Weapon", **attack}],
            "natural_resistance": numbers.integer("resistance"),
        }

    def award(self, sheet: DragonNetSheet, amount: int, reason: str, today: str) -> DragonNetSheet:
        return paths.append(sheet, ("awards",), Award(name=reason, date=today, points=amount))


SYSTEM = DragonNet()
