"""edd2, as the application sees it."""

from typing import TYPE_CHECKING, Any

from tabard.rules import paths
from tabard.rules.edd2.combat import Edd2Combat
from tabard.rules.edd2.derive import work_out
from tabard.rules.edd2.layout import lay_out
from tabard.rules.edd2.options import OPTIONS
from tabard.rules.edd2.rest import Rest, Restore
from tabard.rules.edd2.sheet import Character, Creature, Edd2Sheet
from tabard.rules.edd2.tasks import CastSpell, RollSave, RollTest, UsePower
from tabard.rules.fields import integer
from tabard.rules.layout import Layout
from tabard.rules.moves import Move
from tabard.rules.ruleset import Ruleset
from tabard.rules.system import System
from tabard.rules.values import Derived
from tabard.rules.workings import Workings

if TYPE_CHECKING:
    from tabard.rules.stat_blocks.layouts import StatBlockLayout


class Edd2(System[Edd2Sheet]):
    key = "edd2"
    title = "edd2"
    accent = "#4b3f9e"
    credit = "edd2 is © Kalle Marjola 1998, 2001, 2004. Tabard’s support for it is unofficial."
    options = OPTIONS
    quick_fields = (
        integer("hd", "HD", 4, 1, 999),
        integer("armor", "Armor", 3, 2, 6),
        integer("count", "Attacks", 1, 1, 99),
        integer("damage", "Damage", 1, 0, 999),
        integer("save_bonus", "Save bonus", 0, -99, 99),
    )
    budget_fields = ("level",)
    experience_unit = "XP"
    loot_list = "items"

    character = Character
    creature = Creature
    sheet_actions = (RollTest(), RollSave(), CastSpell(), UsePower(), Rest(), Restore())
    combat = Edd2Combat()

    def work_out(self, sheet: Edd2Sheet, workings: Workings) -> None:
        work_out(sheet, workings)

    def lay_out(self, sheet: Edd2Sheet, ruleset: Ruleset, derived: Derived) -> Layout:
        return lay_out(sheet, derived)

    def starting_sheet(self, kind: str) -> dict[str, Any]:
        return {"race": "Human"} if kind == "character" else {}

    def stat_block_layout(self) -> "StatBlockLayout[Any, Any]":
        from tabard.rules.edd2.stat_block import BestiaryLayout

        return BestiaryLayout()

    def quick_creature(self, numbers: Move) -> dict[str, Any]:
        attack = {key: numbers.integer(key) for key in ("count", "damage")}
        listed = {key: numbers.integer(key) for key in ("hd", "armor", "save_bonus")}
        return {**listed, "attacks": [{"name": "Weapon", **attack}]}

    def award(self, sheet: Edd2Sheet, amount: int, reason: str, today: str) -> Edd2Sheet:
        assert isinstance(sheet, Character)
        return paths.change(sheet, experience=sheet.experience + amount)


SYSTEM = Edd2()
