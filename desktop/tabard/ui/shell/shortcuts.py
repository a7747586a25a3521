"""The keys that no menu shows."""

from collections.abc import Sequence
from typing import NamedTuple


class Keys(NamedTuple):
    heading: str
    rows: Sequence[tuple[str, str]]
    """What is done, and with which keys."""


SHEET_KEYS = Keys(
    "On a page",
    (
        ("Go to the next section, or cell", "Tab, arrows"),
        ("Change a value", "Type, or Enter"),
        ("Take the change back", "Esc"),
        ("Tick a box", "Space"),
        ("Explain a value", "F1 or ?"),
        ("Roll an underlined value", "Enter"),
        ("See every field of a row", "Alt+Enter"),
        ("Move a row", "Alt+Up, Alt+Down"),
        ("Select several rows", "Shift+arrows, Ctrl+A"),
        ("Copy, paste, duplicate rows", "Ctrl+C, Ctrl+V, Ctrl+D"),
        ("Remove rows", "Del"),
        ("Sort by this column", "Ctrl+Shift+Down"),
        ("Filter a table", "Ctrl+Shift+L"),
        ("Collapse a section, open it again", "Alt+Left, Space"),
        ("In Play: roll, or roll with modifiers", "Enter, Shift+Enter"),
        ("In Play: take the amount as a hit, or heal it", "Enter, Ctrl+Enter"),
    ),
)
ROSTER_KEYS = Keys(
    "Among the combatants",
    (
        ("Choose one, or several", "Arrows, Shift+arrows"),
        ("Go to the action panel, then act", "Enter, Enter"),
        ("Make them the target of whoever is up", "T"),
        ("Damage, heal, or set the number", "-7, +7, =7"),
        ("Give up a step that waits for dice", "Esc"),
    ),
)
