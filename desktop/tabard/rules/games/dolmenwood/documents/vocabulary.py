"""The words and measures of Dolmenwood's powers and conditions."""

from typing import Literal, get_args

from tabard.rules.documents.durations import Clock
from tabard.rules.values.vocabulary import Vocabulary

Category = Literal["Doom", "Ray", "Hold", "Blast", "Spell"]
CATEGORIES: tuple[Category, ...] = get_args(Category)

Size = Literal["Small", "Medium", "Large"]
CreatureType = Literal[
    "animal", "bug", "construct", "demi-fey", "dragon", "fairy",
    "fungus", "monstrosity", "mortal", "ooze", "plant", "undead",
]  # fmt: skip
Alignment = Literal["Lawful", "Neutral", "Chaotic"]
Intelligence = Literal["mindless", "animal intelligence", "semi-intelligent", "sentient", "genius"]

LIVING = "living"
"""Neither undead nor a construct."""

ARCANE_CASTER = "arcane caster"

# What a blow can count as.
MELEE, MISSILE, BLUNT, SHARP = "melee", "missile", "blunt", "sharp"
SILVER, COLD_IRON = "silver", "cold iron"
NON_MAGIC_WEAPONS = "non-magic weapons"
NON_MAGIC_MISSILES = "non-magic missiles"
NON_MAGIC_BLUNT = "non-magic blunt weapons"
PLAIN_WEAPONS = "plain weapons"
"""Neither silver nor magic."""

BANE_OF_UNDEAD = "bane of undead"
"""It harms the undead as silver or magic would."""

# What a power can count as.
ARCANE_MAGIC, HOLY_MAGIC, FAIRY_MAGIC = "arcane magic", "holy magic", "fairy magic"
MUSIC = "music"
DESTRUCTIVE = "destructive"
"""The gear of a character whom it kills is lost."""

OUTSIDE_FIGHTS = "outside fights"
"""It takes too long to use in one."""

MORALE_CHECK = "Morale"
"""A power can name it in place of a save."""

LONE_TARGET = "lone target"

# What the rules read in a condition.
CANNOT_ATTACK, CANNOT_CAST = "cannot attack", "cannot cast"
HALF_SPEED, DOUBLE_SPEED, GROPING = "half speed", "double speed", "groping"
DOUBLE_ATTACKS, DOUBLE_DAMAGE = "double attacks", "double melee damage"
MAGIC_BLOWS = "magic blows"
"""Their attacks count as magic."""

EXTRA_DIE = "extra damage die"
"""Their attacks do d6 more."""

FORCE_SHIELD = "force shield"
"""AC is at least 15, and 17 against missiles."""

WARDS = {"cold ward": "cold", "fire ward": "fire"}
"""Each die of a power's damage of that type does 1 less."""

MAGIC_WARD = "magic ward"
"""Spells of ranks 1 to 3 do nothing to them."""

SURPRISES = {f"surprises {chance}-in-6": chance for chance in (3, 4, 5)}
QUICK_TO_REACT = "quick to react"
"""Acts 3 times in 6 when surprised."""

_BLOWS = (
    MELEE, MISSILE, BLUNT, SHARP, SILVER, COLD_IRON,
    NON_MAGIC_WEAPONS, NON_MAGIC_MISSILES, NON_MAGIC_BLUNT, PLAIN_WEAPONS, BANE_OF_UNDEAD,
)  # fmt: skip
_HAZARDS = (
    "disease", "mind", "fear", "sleep", "charm", "paralysis", "petrification", "gaze", "curse",
    "death", "drain", "fungal spores", MUSIC, ARCANE_MAGIC, HOLY_MAGIC, FAIRY_MAGIC, DESTRUCTIVE,
    OUTSIDE_FIGHTS,
)  # fmt: skip
_KINDREDS = ("Breggle", "Elf", "Grimalkin", "Human", "Mossling", "Woodgrue")
_NATURES = (LIVING, "summoned", "snake", "incorporeal", "dark sight", "amphibious", ARCANE_CASTER)
_IN_A_CONDITION = (
    CANNOT_ATTACK, CANNOT_CAST, HALF_SPEED, DOUBLE_SPEED, GROPING,
    DOUBLE_ATTACKS, DOUBLE_DAMAGE, MAGIC_BLOWS, EXTRA_DIE, FORCE_SHIELD, MAGIC_WARD, *WARDS,
)  # fmt: skip

FIRST_ROUND, IN_MELEE = "first round", "in melee"
IN_A_PACK = "in a pack"
"""For Morale: six or more of its kind still stand on its side."""

VOCABULARY = Vocabulary(
    clock=Clock(round_seconds=10, rounds_a_turn=60),
    unit="ft",
    space=5,
    saves=(*CATEGORIES, MORALE_CHECK),
    dangers=(*_BLOWS, *_HAZARDS),
    tags=(
        *get_args(Size),
        *get_args(CreatureType),
        *get_args(Alignment),
        *get_args(Intelligence),
        *_KINDREDS,
        *_NATURES,
        *SURPRISES,
        QUICK_TO_REACT,
        *_IN_A_CONDITION,
    ),
    states=(FIRST_ROUND, IN_MELEE, IN_A_PACK),
    targets=("attack", "damage", "morale", "turning", "undead_turned"),
)
