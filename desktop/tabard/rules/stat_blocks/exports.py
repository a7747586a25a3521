"""Finding the characters in the JSON that another program saves."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tabard.rules.errors import TabardError
from tabard.rules.stat_blocks.formats import AnyFormat
from tabard.rules.stat_blocks.patterns import without_fences

_SCHEMA = "schema"


def is_export(text: str, stat_format: AnyFormat) -> bool:
    """Of any version of the schema, so that a later one is refused by name."""
    family = stat_format.export_schema.partition("/")[0]
    return bool(family and re.search(rf'"{_SCHEMA}"\s*:\s*"{re.escape(family)}\\?/', text))


def exports_in(text: str, stat_format: AnyFormat) -> Iterator[dict[str, Any]]:
    """One character, a list of them, or several files one after another."""
    text = without_fences(text)
    decoder, at = json.JSONDecoder(strict=False), 0
    while start := re.compile(r"\S").search(text, at):
        try:
            found, at = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            place = f"line {error.lineno}, column {error.colno}"
            raise TabardError(f"{place}: the JSON is damaged ({error.msg})") from None
        except (RecursionError, ValueError):
            raise TabardError("the JSON is nested too deeply, or has too long a number") from None
        if isinstance(found, dict) and _SCHEMA not in found:
            found = found.get("characters", found)
        for each in found if isinstance(found, list) else [found]:
            schema = each.get(_SCHEMA) if isinstance(each, dict) else None
            if schema != stat_format.export_schema:
                raise TabardError(f"its schema should be {stat_format.export_schema}, not {schema}")
            yield each
