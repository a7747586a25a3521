"""Dolmenwood's characters and creatures."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import Field

from tabard.rules.documents.identity import Person
from tabard.rules.documents.models import Count, DiceText, Entry, Model, Scores, Small
from tabard.rules.documents.money import Coin, Currency, Moneyed
from tabard.rules.documents.sheets import Sheet
from tabard.rules.games.dolmenwood.documents.entries import (
    Attack,
    Award,
    CharacterClass,
    Feature,
    Feet,
    Gear,
    Immunity,
    Kindred,
    Level,
    Retainer,
    Rule,
    Trait,
)
from tabard.rules.games.dolmenwood.documents.spell_books import books_of
from tabard.rules.games.dolmenwood.documents.spells import Spell
from tabard.rules.games.dolmenwood.documents.vocabulary import (
    Alignment,
    CreatureType,
    Intelligence,
    Size,
)
from tabard.rules.text import fold

HIGHEST_LEVEL = 15
LAST_ROLLED_LEVEL = 10
MOST_EXHAUSTION = 4

_GLAMOROUS = ("enchanter", "elf_class", "grimalkin_class")

Score = Annotated[int, Field(ge=1, le=25)]
Steps = Annotated[int, Field(ge=0, le=MOST_EXHAUSTION)]
Money = Annotated[int, Field(ge=0, le=99_999_999)]
Target = Annotated[int, Field(ge=1, le=30)]


class Abilities(Scores):
    STR: Score = Field(default=10, title="Strength")
    INT: Score = Field(default=10, title="Intelligence")
    WIS: Score = Field(default=10, title="Wisdom")
    DEX: Score = Field(default=10, title="Dexterity")
    CON: Score = Field(default=10, title="Constitution")
    CHA: Score = Field(default=10, title="Charisma")


class Coins(Model):
    cp: Money = Field(default=0, title="Copper")
    sp: Money = Field(default=0, title="Silver")
    gp: Money = Field(default=0, title="Gold")
    pp: Money = Field(default=0, title="Pellucidium")


CURRENCY = Currency(
    (
        Coin("Copper", "cp", Decimal("0.01"), ("coins", "cp")),
        Coin("Silver", "sp", Decimal("0.1"), ("coins", "sp")),
        Coin("Gold", "gp", Decimal(1), ("coins", "gp")),
        Coin("Pellucidium", "pp", Decimal(5), ("coins", "pp")),
    )
)


class Saves(Model):
    """One that is left out is the usual one for the creature's level."""

    Doom: Target | None = None
    Ray: Target | None = None
    Hold: Target | None = None
    Blast: Target | None = None
    Spell: Target | None = None


class DolmenwoodSheet(Sheet):
    passing_fields = ("damage", "non_lethal", "sleepless", "overexerted")

    damage: Count = 0
    non_lethal: Count = Field(default=0, title="Non-lethal damage")
    sleepless: Steps = Field(default=0, title="Bad nights", description="A good night ends it")
    overexerted: Steps = Field(default=0, description="Three turns of rest end it")
    spells: tuple[Spell, ...] = ()


class Character(Person, Moneyed, DolmenwoodSheet):
    kind: Literal["character"]
    kindred: Kindred
    character_class: CharacterClass = Field(alias="class", title="Class")
    level: Level = 1
    alignment: Alignment = "Neutral"
    abilities: Abilities = Abilities()
    hit_point_rolls: tuple[Annotated[int, Field(ge=1, le=20)], ...] = ()
    xp: Money | None = Field(
        None, title="Starting XP", description="Blank for the least that the level needs"
    )
    awards: tuple[Award, ...] = ()
    skill_points: dict[str, Annotated[int, Field(ge=0, le=4)]] = Field(default_factory=dict)
    traits: tuple[Trait, ...] = ()
    gear: tuple[Gear, ...] = ()
    retainers: tuple[Retainer, ...] = ()
    languages: str = Field("", description="Beyond those of kindred and class, between commas")
    coins: Coins = Coins()
    treasure_load: bool = Field(False, title="Laden with treasure")

    @classmethod
    def coinage(cls) -> Currency:
        return CURRENCY

    def in_use(self, gear_type: str) -> list[Gear]:
        return [item for item in self.gear if item.type == gear_type and item.active]

    def worn(self, gear_type: str) -> Gear | None:
        """The best armour, or the best shield, in use."""
        return max(self.in_use(gear_type), key=lambda it: it.armour_class + it.plus, default=None)

    def spells_of_rank(self, rank: str) -> list[Spell]:
        """`rank` is as the tables write it, such as `Rank 2`."""
        return [it for it in self.spells if it.is_ranked and f"Rank {it.rank}" == rank]

    def spells_ready(self, rank: str) -> int:
        return sum(max(0, it.prepared - it.used) for it in self.spells_of_rank(rank))

    def features(self) -> list[Feature]:
        """Those of the kindred and the class that the level has reached."""
        calling = self.character_class
        inborn = (it for it in self.kindred.features if it.name not in calling.without)
        listed = (*inborn, *calling.features)
        return [feature for feature in listed if feature.from_level <= self.level]

    def given_languages(self) -> list[str]:
        return list(dict.fromkeys((*self.kindred.languages, *self.character_class.languages)))

    def learnt_languages(self) -> list[str]:
        given = set(map(fold, self.given_languages()))
        named = (name.strip() for name in self.languages.split(","))
        return [name for name in dict.fromkeys(named) if name and fold(name) not in given]

    def rules(self) -> frozenset[Rule]:
        return frozenset([it.rule for it in self.features()] + [it.rule for it in self.traits])

    def taken_in(self, entry: Entry) -> Entry:
        """An arcane spell is written in the first book that has room."""
        entry = super().taken_in(entry)
        if not (isinstance(entry, Spell) and entry.kind == "arcane"):
            return entry
        with_room = (book.name for book in books_of(self.spells, self.gear) if book.room > 0)
        return entry.model_copy(update={"book": next(with_room, "")})

    def new_row(self, list_name: str) -> Mapping[str, Any]:
        """A new spell is of a kind that the character may have: one that is lacking, if any is."""
        rules, magic = self.rules(), self.character_class.magic
        kinds: list[str] = [] if magic == "none" else [magic]
        if "glamour" in rules or self.character_class.table in _GLAMOROUS:
            kinds.append("glamour")
        kinds += [kind for kind in ("rune", "knack") if kind in rules]
        if list_name != "spells" or not kinds:
            return {}
        known = {spell.kind for spell in self.spells}
        return {"kind": next((kind for kind in kinds if kind not in known), kinds[0])}


class Creature(DolmenwoodSheet):
    kind: Literal["creature"]
    size: Size = "Medium"
    type: CreatureType = "monstrosity"
    intelligence: Literal["", Intelligence] = ""
    alignment: Literal[Alignment, "any"] = "any"
    level: Annotated[int, Field(ge=1, le=99)] = 1
    armour_class: Small = Field(default=10, title="Armour Class")
    shield: bool = Field(False, title="AC includes a shield")
    metal_armour: bool = False
    hit_dice: DiceText = Field("", description="Blank for a d8 a level")
    hit_points: Annotated[int, Field(ge=1, le=9999)] | None = Field(
        None, title="Typed HP", description="Blank for the average of the hit dice, or a roll"
    )
    rolls_hit_points: bool = Field(False, title="Roll HP for each copy")
    saves: Saves = Saves()
    magic_resistance: Small = Field(default=0, title="Magic Resistance")
    immunities: tuple[Immunity, ...] = Field((), title="Immune to")
    attacks: tuple[Attack, ...] = ()
    speed: Feet = 40
    other_speeds: str = ""
    morale: Annotated[int, Field(ge=2, le=12)] = 7
    xp: Money = Field(default=0, title="XP")
    number_met: DiceText = ""
