"""The conditions and tags that Earthdawn's rules read, and the words that its powers use."""

from tabard.rules.documents.durations import Clock
from tabard.rules.games.earthdawn.documents.entries import ATTRIBUTES
from tabard.rules.values.vocabulary import Vocabulary

KNOCKED_DOWN, SURPRISED, HARRIED = "Knocked down", "Surprised", "Harried"
IN_DARKNESS, SHIELD_STOWED, BATTLE_SHOUT = "In darkness", "Shield stowed", "Battle Shout"

NIGHT_VISION, OFF_GUARD, BLINDSIDED = "night vision", "off guard", "blindsided"
WOUNDED, CLOSE_COMBAT, RANGED_COMBAT = "wounded", "in close combat", "at range"

MOUNTED, AIR_DANCING, UNDER_WOOD_SKIN = "Mounted", "air dancing", "under wood skin"

HEALS_A_WOUND, TAKES_A_RECOVERY_TEST = "heals a wound", "takes a recovery test"
"""Of a power."""

THIS_ROUND, NO_RANGE_PENALTY, FLAMING = "this round", "no range penalty", "extra damage d6"
DEFLECTS, SINGLED_OUT, SWAYED = "avoids blows with the effect test", "singled out", "swayed"
"""Of a condition. One for `this round` ends with it."""

RESULT_AS = {
    "result as physical defense": "physical_defense",
    "result as spell defense": "spell_defense",
    "result as mystic armor": "mystic_armor",
}
"""Of a condition that puts the result of its power's test in place of a value."""

UNTIL_A_RECOVERY_TEST, SPARE_RECOVERY_TEST = "until a recovery test", "spare recovery test"
"""Of a condition that the next Recovery Test uses up, and of one that gives an extra test."""

VOCABULARY = Vocabulary(
    clock=Clock(round_seconds=10),
    unit="yd",
    space=2,
    saves=ATTRIBUTES,
    saves_have_difficulty=True,
    dangers=("disease", "fear", "illusion", "metal", "mind", "silver"),
    tags=(
        *("animal", "construct", "elemental", "spirit", "undead"),
        *(NIGHT_VISION, OFF_GUARD, BLINDSIDED),
        *(HEALS_A_WOUND, UNTIL_A_RECOVERY_TEST, SPARE_RECOVERY_TEST),
        *(TAKES_A_RECOVERY_TEST, THIS_ROUND, NO_RANGE_PENALTY, FLAMING, DEFLECTS, *RESULT_AS),
        *(SINGLED_OUT, SWAYED, "argument", "haggling", "hidden things", "weather"),
    ),
    states=("Wounded", CLOSE_COMBAT, RANGED_COMBAT, AIR_DANCING, UNDER_WOOD_SKIN),
    quantities=("l", "r", "et", *(name.lower() for name in ATTRIBUTES)),
    targets=("attack_count", "attack_total", "effect_step", "karma_step", "tests", "sight"),
)
