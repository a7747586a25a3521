"""JSON as people write it, and as Tabard writes it."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any, NoReturn

from tabard.rules.errors import TabardError
from tabard.storage import limits
from tabard.storage.errors import FileError


def parse(text: str, path: Path) -> dict[str, Any]:
    if not text or text.isspace():
        raise FileError(path, "is empty")
    try:
        limits.check_text(text)
        data = json.loads(text, object_pairs_hook=_without_duplicates, parse_constant=_refuse)
    except json.JSONDecodeError as error:
        raise FileError(
            path, f"line {error.lineno}, column {error.colno}: {_cause(error)}"
        ) from None
    except RecursionError:
        raise FileError(path, limits.TOO_DEEP) from None
    except TabardError as error:
        raise FileError(path, error) from None
    except ValueError:
        raise FileError(path, "holds a number with too many digits") from None
    if not isinstance(data, dict):
        raise FileError(path, "should hold one object in braces")
    return data


def _cause(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    # Python 3.13 points at the comma, and older ones at the bracket.
    if re.match(r",\s*[]}]", after) or (before.endswith(",") and after[:1] in ("}", "]")):
        return "a comma is not allowed before a closing bracket"
    if after[:1] in ("“", "”", "'", "\u2018"):
        return 'text needs straight double quotes (")'
    if after.startswith("```"):
        return "take out the lines of backticks around the braces"
    if after.startswith(("//", "/*", "#")):
        return 'JSON has no comments; put the remark in "notes"'
    if re.match(r"\+[0-9]", after):
        return 'a number with a plus sign needs quotes, as in "+2"'
    return error.msg.removesuffix(" at").replace("Expecting", "expected")


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        name = data.get("name")
        raise TabardError(f"the key {key!r} is given twice" + (f" in {name!r}" if name else ""))
    return data


def _refuse(constant: str) -> NoReturn:
    raise TabardError(f"{constant} is not a number that a file may hold")


def dumps(data: dict[str, Any]) -> bytes:
    """`data` as a file's content; raises DataError if it is past the limits."""
    limits.check_data(data)
    text = json.dumps(data, indent=2, ensure_ascii=False) + "\n"
    limits.check_text(text)
    content = text.encode()
    limits.check_size(len(content))
    return content
