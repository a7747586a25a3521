"""Short phrases for summaries, notes and the log."""


def plural(number: int, noun: str) -> str:
    """As in `1 round` and `2 rounds`."""
    return f"{number} {noun}{'s' * (number != 1)}"


def with_commas(*parts: str | None) -> str:
    """The parts that are not empty, as a list in words."""
    return ", ".join(filter(None, parts))
