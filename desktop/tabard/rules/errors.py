"""Errors whose message is written for the user."""

import json

from pydantic import ValidationError
from pydantic_core import ErrorDetails


class TabardError(ValueError):
    """Something that was asked for cannot be done; the message says why."""


class DataError(TabardError):
    """Data does not fit its model. `place` leads to the fault, as in `skills[1].training`."""

    def __init__(self, place: tuple[str | int, ...], cause: str) -> None:
        self.place = place
        self.cause = cause
        super().__init__(f"{place_text(place)}: {cause}" if place else cause)

    def __reduce__(self) -> tuple[object, ...]:
        """So that it can come back from a worker process."""
        return type(self), (self.place, self.cause)

    def inside(self, *outer: str | int) -> "DataError":
        return DataError((*outer, *self.place), self.cause)

    @classmethod
    def of(cls, error: ValidationError) -> "DataError":
        first = error.errors()[0]
        return cls(first["loc"], _cause(first))


def place_text(place: tuple[str | int, ...]) -> str:
    steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in place)
    return "".join(steps).removeprefix(".")


def quoted(value: object) -> str:
    """A value from a file, in the file's words and short enough for a message."""
    text = json.dumps(value) if value is None or isinstance(value, bool) else repr(value)
    return text if len(text) <= 40 else text[:39] + "…"


_EXPECTED = {
    "bool": "true or false",
    "dataclass": "an object in braces",
    "dict": "an object in braces",
    "float": "a number",
    "int": "a whole number",
    "list": "a list in brackets",
    "model": "an object in braces",
    "string": "text in quotes",
    "tuple": "a list in brackets",
}


def _cause(detail: ErrorDetails) -> str:
    if detail["type"] == "missing":
        return "is missing"
    if detail["type"] == "value_error":
        return str(detail["ctx"]["error"])
    family, _, fault = detail["type"].partition("_")
    if family in _EXPECTED and fault in ("type", "parsing", "from_float"):
        wanted = f"should be {_EXPECTED[family]}"
    else:
        wanted = detail["msg"].removeprefix("Input ")
    return f"{wanted}, not {quoted(detail['input'])}"
