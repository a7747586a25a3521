"""Scuffle, as the application sees it."""

from typing import TYPE_CHECKING, Any

from tabard.rules.fields import field_of
from tabard.rules.system import System
from tests.scuffle.derive import work_out
from tests.scuffle.layout import lay_out
from tests.scuffle.sheet import Character, Creature, ScuffleSheet

if TYPE_CHECKING:
    from tabard.rules.fights.combat import Combat


class Scuffle(System[ScuffleSheet]):
    key = "scuffle"
    title = "Scuffle"
    accent = "#1f6672"
    credit = "Scuffle was invented to test Tabard."
    quick_fields = (field_of(Creature, "size"), field_of(Creature, "knack"))

    character = Character
    creature = Creature
    work_out = staticmethod(work_out)
    lay_out = staticmethod(lay_out)

    def make_combat(self) -> "Combat[Any, Any, Any]":
        from tests.scuffle.combat import ScuffleCombat

        return ScuffleCombat()


SYSTEM = Scuffle()
