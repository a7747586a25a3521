"""The parameters of an attack and of giving ground."""

from tabard.rules.documents.fields import choice, flag, text
from tabard.rules.games.earthdawn.fights.state import AGGRESSIVE, CALLED, DAMAGE, INSIDE

TALENT = choice("talent", "Test", "")
DAMAGE_TALENT = choice("damage_talent", "Damage", "")
DAMAGE_KARMA = flag("damage_karma", "Karma on damage")
EXTRA = choice("extra", "Then", "", hint="One more blow at the same target")
INTENT = choice("intent", "Aim to", DAMAGE)
BLINDSIDE = flag("blindside", "Blindside", hint="From behind or unseen")
BAND = choice(
    "band", "Range", "short", hint="Enter the weapon’s ranges, and it follows from the distance"
)
WHERE = text("where", "At")
FEET = choice("feet", "Yield", 0)

AGGRESSIVE_ATTACK = flag(
    AGGRESSIVE, "Aggressive", hint="+3 steps to attack and damage, and to attacks on you; 1 Strain"
)
CALLED_SHOT = flag(CALLED, "Called shot", hint="−3 steps, to strike one spot")
GO_INSIDE = flag(
    INSIDE, "Inside the shield", hint="Its bonus comes off your Initiative; −2 steps if you lose"
)
ATTACK_OPTIONS = (AGGRESSIVE_ATTACK, CALLED_SHOT, GO_INSIDE)
