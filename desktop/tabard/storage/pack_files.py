"""A pack as one TOML file. It is data: nothing in it is ever run."""

import re
import unicodedata
from bisect import bisect_left
from pathlib import Path
from typing import Any, NamedTuple

from tabard.rules import registry
from tabard.rules.documents import paths
from tabard.rules.documents.models import FORMAT
from tabard.rules.errors import DataError
from tabard.rules.homebrew.pack import Pack, read_pack
from tabard.storage import disk, limits, migrations
from tabard.storage.errors import FileError
from tabard.storage.packs import shipped_library

SUFFIX = ".toml"


class LoadedPack(NamedTuple):
    pack: Pack
    problems: list[str]
    digest: str


def load(path: Path, system_key: str) -> LoadedPack:
    """A broken entry is a problem, and the rest loads; broken TOML is an error."""
    import tomllib  # Most starts have no pack of the user's to read.

    content = disk.read_bytes(path, limits.LARGEST_PACK)
    text = disk.decode(content, path)
    try:
        limits.check_toml(text)
        data = migrations.upgraded_pack(tomllib.loads(text), system_key)
        pack, faults = read_pack(registry.system(system_key), shipped_library(system_key), data)
    except RecursionError:
        raise FileError(path, limits.TOO_DEEP) from None
    except DataError as error:
        raise FileError(path, _Lines(text).described(error)) from None
    except ValueError as error:
        last = f"line {text.rstrip().count(chr(10)) + 1}, the end"
        cause = str(error).replace("end of document)", f"{last})")
        raise FileError(path, cause + _unseen_cause(text, cause)) from None
    problems = []
    if faults:
        lines = _Lines(text)
        problems = [str(FileError(path, lines.described(fault))) for fault in faults]
    return LoadedPack(
        paths.change(pack, name=pack.name or path.stem), problems, disk.digest(content)
    )


def _unseen_cause(text: str, message: str) -> str:
    """A word processor or a chat leaves characters that look right, and that TOML refuses."""
    place = re.search(r"line (\d+), column (\d+)", message)
    if not place:
        return ""
    character = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
    if character == "`":
        return ": take out the lines of backticks around the pack"
    if character == "\r":
        return ": the lines end as on an old Mac; save the file with Unix or Windows line ends"
    if character.isascii() or character.isalnum():
        return ""
    name = unicodedata.name(character, "special character").lower()
    return f": there is a {name} there; delete it, or type a plain one"


def save(pack: Pack, path: Path) -> str:
    """Returns the digest of what was written."""
    import tomli_w

    data = _without_none({"system": pack.system, **pack.as_data()})
    content = tomli_w.dumps(data, multiline_strings=True).encode()
    try:
        limits.check_size(len(content), limits.LARGEST_PACK)
    except DataError as error:
        raise FileError(path, f"could not be saved, as it {error}") from None
    disk.make_folder(path.parent)
    disk.write_atomically(path, content)
    return disk.digest(content)


def is_in_present_format(content: bytes) -> bool:
    """Whether it says so as `save` does, which is quicker to tell than parsing it."""
    return re.search(rb"^format = %d\r?$" % FORMAT, content, re.MULTILINE) is not None


def _without_none(node: Any) -> Any:
    """TOML has no None; empty text is read as it."""
    if isinstance(node, dict):
        return {key: _without_none(value) for key, value in node.items()}
    if isinstance(node, list | tuple):
        return [_without_none(item) for item in node]
    return "" if node is None else node


class _Lines:
    """tomllib keeps no positions, so a fault's line is found again from its place."""

    def __init__(self, text: str) -> None:
        self._text = text.lower()
        self._ends = [match.start() for match in re.finditer("\n", self._text)]
        self._starts: dict[str, list[int]] = {}

    def described(self, fault: DataError) -> str:
        at = self._position(*fault.place[:3]) if fault.place else None
        return str(fault) if at is None else f"line {bisect_left(self._ends, at) + 1}: {fault}"

    def _position(self, kind: str | int, index: object = None, key: object = None) -> int | None:
        name = re.escape(str(kind).lower())
        first = next(iter(self._all(rf"^[ \t]*\[*{name}\b")), None)
        if first is None:
            return None
        if isinstance(index, str):
            return max(first, self._text.find(index.lower(), first))
        starts = self._entry_starts(name, first)
        if not isinstance(index, int) or index >= len(starts):
            return first
        end = starts[index + 1] if index + 1 < len(starts) else len(self._text)
        assignment = re.compile(rf"\b{re.escape(str(key).lower())}\s*=")
        match = assignment.search(self._text, starts[index], end)
        return match.start() if match else starts[index]

    def _entry_starts(self, name: str, first: int) -> list[int]:
        """Of the tables headed `[[name]]` or, if there are none, of the inline ones."""
        heads = self._all(rf"^[ \t]*\[\[\s*{name}\s*\]\]")
        if heads:
            return heads
        inline = self._all(r"^[ \t]*\{")
        return inline[bisect_left(inline, first) :]

    def _all(self, pattern: str) -> list[int]:
        if pattern not in self._starts:
            found = re.finditer(pattern, self._text, re.MULTILINE)
            self._starts[pattern] = [match.end() for match in found]
        return self._starts[pattern]
