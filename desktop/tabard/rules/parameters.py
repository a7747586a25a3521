"""Parameters that actions ask for in every game, on the sheet and in a fight."""

from collections.abc import Iterable
from typing import Protocol

from tabard.rules.fields import Choice


class Named(Protocol):
    """An entry, a weapon, a fighter or a side."""

    @property
    def id(self) -> object: ...

    @property
    def name(self) -> str: ...


def by_name(things: Iterable[Named]) -> list[Choice]:
    """Choices that show each thing's name and store its id."""
    return [Choice(each.id, each.name) for each in things]
