"""The words that DragonNet's powers and conditions are written in."""

from typing import get_args

from tabard.rules.documents.durations import Clock
from tabard.rules.games.dragonnet.dice import ROUND_SECONDS
from tabard.rules.games.dragonnet.documents.entries import TALENTS
from tabard.rules.games.dragonnet.documents.sheets import (
    Character,
    Creature,
    CreatureType,
    DragonNetSheet,
)
from tabard.rules.games.dragonnet.values.conditions import COMBAT_SKILLS, SAVE, TD_TO_HIT
from tabard.rules.games.dragonnet.values.skills import competency_rank
from tabard.rules.values.terms import Derived
from tabard.rules.values.vocabulary import Vocabulary

CLOCK = Clock(ROUND_SECONDS)
WEAPONS, FALLING = "weapons", "falling"
PAST_ARMOR = ("disease", FALLING, "poison")
"""The damage that RESISTANCE does not lessen."""

CANNOT_RUN, IS_CHARGING = "cannot run", "charging"

VOCABULARY = Vocabulary(
    space=1,
    clock=CLOCK,
    saves=TALENTS,
    saves_have_difficulty=True,
    damage_types=(WEAPONS, "acid", "cold", "fire", "lightning", *PAST_ARMOR),
    tags=(*get_args(CreatureType), CANNOT_RUN),
    states=(IS_CHARGING,),
    quantities=("l", *(name.lower() for name in TALENTS)),
    targets=(COMBAT_SKILLS, TD_TO_HIT, *(f"{SAVE}:{name}" for name in TALENTS)),
)


def tags_of(sheet: DragonNetSheet) -> tuple[str, ...]:
    if isinstance(sheet, Character):
        return ("humanoid", sheet.species.name)
    return sheet.types if isinstance(sheet, Creature) else ()


def level_of(sheet: DragonNetSheet) -> int:
    """The game has no levels, so this is the competency of the best skill or listed attack."""
    totals = [sheet.talents[skill.talent] + sheet.training_in(skill) for skill in sheet.skills]
    if isinstance(sheet, Creature):
        totals += [attack.attack for attack in sheet.attacks]
    return max(1, competency_rank(max(totals, default=0)))


def quantities_of(derived: Derived) -> dict[str, int]:
    talents = {name.lower(): derived.number("talent", name) for name in TALENTS}
    return {"l": derived.capabilities.level, **talents}
