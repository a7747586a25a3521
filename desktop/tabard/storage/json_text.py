"""JSON as people write it, and as Tabard writes it."""

import json
import re
from pathlib import Path
from typing import Any, NoReturn

from tabard.rules.errors import TabardError
from tabard.storage.errors import FileError

DEEPEST = 40


def parse(text: str, path: Path) -> dict[str, Any]:
    if not text.strip():
        raise FileError(path, "is empty")
    try:
        data = json.loads(text, object_pairs_hook=_without_duplicates, parse_constant=_refuse)
        _check(data, 1)
    except json.JSONDecodeError as error:
        raise FileError(
            path, f"line {error.lineno}, column {error.colno}: {_cause(error)}"
        ) from None
    except RecursionError:
        raise FileError(path, f"is nested more than {DEEPEST} levels deep") from None
    except TabardError as error:
        raise FileError(path, error) from None
    except ValueError:
        raise FileError(path, "holds a number with too many digits") from None
    if not isinstance(data, dict):
        raise FileError(path, "should hold one object in braces")
    return data


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if before.endswith(",") and after[:1] in ("}", "]"):
        return "a comma is not allowed before a closing bracket"
    if after[:1] in ("“", "”", "'", "\u2018"):
        return 'text needs straight double quotes (")'
    return error.msg.removesuffix(" at").replace("Expecting", "expected")


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            name = dict(pairs).get("name")
            raise TabardError(f"the key {key!r} is given twice" + (f" in {name!r}" if name else ""))
        data[key] = value
    return data


def _refuse(constant: str) -> NoReturn:
    raise TabardError(f"{constant} is not a number that a file may hold")


_HALF_CHARACTER = re.compile("[\ud800-\udfff]")


def _check(node: object, depth: int) -> None:
    """Refuse now what could not be saved later."""
    if depth > DEEPEST:
        raise RecursionError
    if isinstance(node, dict | list):
        for child in [*node, *node.values()] if isinstance(node, dict) else node:
            _check(child, depth + 1)
    elif isinstance(node, str) and _HALF_CHARACTER.search(node):
        raise TabardError(f"the text {node[:30]!a} holds half of a Unicode character")
    elif node in (float("inf"), float("-inf")):
        raise TabardError("holds a number that is too large")


def dumps(data: dict[str, Any]) -> bytes:
    return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode()
