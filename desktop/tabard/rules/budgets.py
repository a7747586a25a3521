"""Points that a character has to spend."""

from tabard.rules.workings import Workings


def check_spending(work: Workings, points: str, left: int, *path: str) -> None:
    """To overspend is a problem, and to have some `left` is a choice still to make."""
    if left < 0:
        work.problem(f"{points} are overspent by {-left}.", *path)
    elif left:
        work.to_do(f"{points} left to spend: {left}.", *path)
