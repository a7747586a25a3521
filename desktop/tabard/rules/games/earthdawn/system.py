"""Earthdawn First Edition, as the application sees it."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from tabard.rules.dice.notation import Dice
from tabard.rules.documents.fields import integer
from tabard.rules.documents.sheets import PowerAt
from tabard.rules.games.earthdawn.dice import named_step
from tabard.rules.games.earthdawn.documents import migration
from tabard.rules.games.earthdawn.documents.options import OPTIONS
from tabard.rules.games.earthdawn.documents.sheets import Character, Creature, EarthdawnSheet
from tabard.rules.games.earthdawn.documents.vocabulary import NIGHT_VISION, VOCABULARY
from tabard.rules.games.earthdawn.layout.play import describe_play
from tabard.rules.games.earthdawn.layout.sheet import lay_out
from tabard.rules.games.earthdawn.values.advancement import awarded
from tabard.rules.games.earthdawn.values.attacks import UNARMED
from tabard.rules.games.earthdawn.values.creation import STARTING_SILVER
from tabard.rules.games.earthdawn.values.derive import work_out
from tabard.rules.games.earthdawn.values.magic import fitted_power, quantities_of
from tabard.rules.play.moves import Move
from tabard.rules.system import System
from tabard.rules.values.ruleset import Ruleset
from tabard.rules.values.terms import Derived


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
    ledger = "ledger"
    lowest_total = 1
    vocabulary = VOCABULARY
    health_values = ("death_rating", "unconsciousness_rating")

    character = Character
    creature = Creature
    new_character: ClassVar = {"race": "Human"}
    starting_purse: ClassVar = {"silver": STARTING_SILVER}
    work_out = staticmethod(work_out)
    fitted_power = staticmethod(fitted_power)
    lay_out = staticmethod(lay_out)
    describe_play = staticmethod(describe_play)
    upgrade_sheet = staticmethod(migration.upgrade_sheet)
    upgrade_entry = staticmethod(migration.upgrade_entry)

    def level_of(self, sheet: EarthdawnSheet) -> int:
        return sheet.circle if isinstance(sheet, Character) else 1

    def ranks_of(self, sheet: EarthdawnSheet) -> Mapping[str, int]:
        """Starting ranks are not gained."""
        ranked = () if isinstance(sheet, Character) and sheet.is_new else sheet.ranked
        return {"Circle": self.level_of(sheet), **{it.name: it.rank for it in ranked}}

    def tags_of(self, sheet: EarthdawnSheet) -> Iterable[str]:
        assert isinstance(sheet, Character | Creature)
        body = sheet.race if isinstance(sheet, Character) else sheet
        tags = [sheet.race.name] if isinstance(sheet, Character) else list(sheet.tags)
        return [*tags, NIGHT_VISION] if body.night_vision else tags

    def attack_names(self, sheet: EarthdawnSheet) -> Iterable[str]:
        spells = (each.name for each in sheet.spells if each.is_attack)
        return (*super().attack_names(sheet), *spells, UNARMED)

    def quantities(self, sheet: EarthdawnSheet, derived: Derived, at: PowerAt) -> Mapping[str, int]:
        return quantities_of(sheet, derived, at.power, at.giver)

    def named_dice(self, text: str, ruleset: Ruleset) -> Dice | None:
        return named_step(text, ruleset)

    def quick_creature(self, numbers: Move) -> dict[str, Any]:
        figures = {field.key: numbers[field] for field in self.quick_fields}
        attack = {key: figures.pop(key) for key in ("step", "damage_step")}
        return {**figures, "attacks": [{"name": "Weapon", **attack}]}

    def award(
        self, sheet: EarthdawnSheet, ruleset: Ruleset, amount: int, reason: str, today: str
    ) -> EarthdawnSheet:
        assert isinstance(sheet, Character)
        return awarded(sheet, amount, reason, today)


SYSTEM = Earthdawn()
