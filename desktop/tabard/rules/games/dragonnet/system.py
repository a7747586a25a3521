"""DragonNet, as the application sees it."""

from collections.abc import Mapping
from typing import Any, ClassVar

from tabard.rules.documents import paths
from tabard.rules.documents.fields import dice, integer
from tabard.rules.documents.library import Library, Table
from tabard.rules.documents.sheets import PowerAt
from tabard.rules.games.dragonnet.documents import migration
from tabard.rules.games.dragonnet.documents.entries import Award
from tabard.rules.games.dragonnet.documents.options import OPTIONS
from tabard.rules.games.dragonnet.documents.sheets import Character, Creature, DragonNetSheet
from tabard.rules.games.dragonnet.layout.play import describe_play
from tabard.rules.games.dragonnet.layout.sheet import lay_out
from tabard.rules.games.dragonnet.values import conditions
from tabard.rules.games.dragonnet.values.derive import work_out
from tabard.rules.games.dragonnet.values.vocabulary import (
    VOCABULARY,
    level_of,
    quantities_of,
    tags_of,
)
from tabard.rules.play.moves import Move
from tabard.rules.system import System
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived

_ATTACK = integer("attack", "Attack", 6)
_DEFENSE = integer("defense", "Defense", 6)
_RESISTANCE = integer("resistance", "RESISTANCE", 2)
_BODY = integer("body", "BOD", 0, -99, 99)
_IMPACT = dice("impact", "IMPACT", "2d6+2")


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
    quick_fields = (_ATTACK, _DEFENSE, _IMPACT, _RESISTANCE, _BODY)
    budget_fields = ("genre", "experience", "own_ep")
    experience_unit = "EP"
    ledger = "awards"

    vocabulary = VOCABULARY
    health_values = ("unconsciousness_base", "death_base")

    character = Character
    creature = Creature
    new_character: ClassVar = {"species": "Human"}
    work_out = staticmethod(work_out)
    lay_out = staticmethod(lay_out)
    describe_play = staticmethod(describe_play)
    level_of = staticmethod(level_of)
    tags_of = staticmethod(tags_of)
    upgrade_sheet = staticmethod(migration.upgrade_sheet)
    upgrade_entry = staticmethod(migration.upgrade_entry)

    def ranks_of(self, sheet: DragonNetSheet) -> Mapping[str, int]:
        return {skill.title: sheet.training_in(skill) for skill in sheet.skills}

    def tables_from(self, library: Library) -> Mapping[str, Table]:
        return {conditions.TABLE: conditions.combat_modifiers_table(library)}

    def quantities(self, sheet: DragonNetSheet, derived: Derived, at: PowerAt) -> Mapping[str, int]:
        return quantities_of(derived)

    def quick_creature(self, numbers: Move) -> dict[str, Any]:
        attack = {
            "attack": numbers[_ATTACK],
            "defense": numbers[_DEFENSE],
            "impact": numbers[_IMPACT],
        }
        return {
            "talents": {"BOD": numbers[_BODY]},
            "attacks": [{"name": "Weapon", **attack}],
            "natural_resistance": numbers[_RESISTANCE],
        }

    def award(
        self, sheet: DragonNetSheet, ruleset: Ruleset, amount: int, reason: str, today: str
    ) -> DragonNetSheet:
        return paths.append(sheet, ("awards",), Award(name=reason, date=today, points=amount))


SYSTEM = DragonNet()
