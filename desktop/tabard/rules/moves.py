"""A move: the name of an action, and the parameters that it was given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from tabard.rules.fields import Field


@dataclass(frozen=True, slots=True)
class Move:
    """Plain data, since declarations are saved. A parameter left out reads as nothing."""

    action: str
    args: dict[str, Any] = field(default_factory=dict)

    def integer(self, key: str, default: int = 0) -> int:
        value = self.args.get(key)
        return value if isinstance(value, int) else default

    def number(self, key: str, default: float = 0) -> float:
        value = self.args.get(key)
        return value if isinstance(value, int | float) else default

    def text(self, key: str, default: str = "") -> str:
        value = self.args.get(key)
        return value if isinstance(value, str) else default

    def flag(self, key: str) -> bool:
        return self.args.get(key) is True

    def several(self, key: str) -> list[Any]:
        value = self.args.get(key)
        return list(value) if isinstance(value, list | tuple) else []

    def with_args(self, **args: object) -> "Move":
        return Move(self.action, {**self.args, **args})


def settled(move: Move, fields_for: Callable[[Move], Sequence[Field]]) -> Move:
    """`move` with exactly the parameters its fields ask for; a misfit takes the default.

    Fields may depend on parameters, so this repeats until nothing changes.
    """
    wanted = move.args
    for _ in range(8):
        args = {}
        for parameter in fields_for(move):
            value = wanted.get(parameter.key, parameter.default)
            value = value if parameter.accepts(value) else parameter.default
            args[parameter.key] = list(value) if isinstance(value, tuple) else value
        if args == move.args:
            break
        move = Move(move.action, args)
    return move
