"""Which fonts a text needs, and which of its characters no font has."""

import unicodedata
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import islice

import typst

_MOST_NAMED = 8


@cache
def _fonts(*, with_the_systems: bool) -> typst.Fonts:
    return typst.Fonts(with_the_systems, font_paths=[str(files("tabard_data") / "fonts")])


def fonts_for(text: str) -> typst.Fonts:
    """Only the bundled fonts if they will do: they are found at once, and the same everywhere."""
    return _fonts(with_the_systems=not _can_draw(_unusual(text), _fonts(with_the_systems=False)))


def glyph_warning(text: str) -> str:
    """Names the characters that would print as empty boxes; nothing if there are none."""
    lacking = list(islice(_lacking(_unusual(text), fonts_for(text)), _MOST_NAMED + 1))
    if not lacking:
        return ""
    names = [
        f"{each} (U+{ord(each):04X} {unicodedata.name(each, 'unnamed')})"
        for each in lacking[:_MOST_NAMED]
    ]
    more = " and more" if len(lacking) > _MOST_NAMED else ""
    return f"No installed font has {', '.join(names)}{more}. An empty box is printed instead."


def _unusual(text: str) -> str:
    return "".join(sorted(each for each in set(text) if not each.isascii()))


def _lacking(characters: str, fonts: typst.Fonts) -> Iterator[str]:
    if _can_draw(characters, fonts):
        return
    if len(characters) == 1:
        yield characters
    else:
        middle = len(characters) // 2
        yield from _lacking(characters[:middle], fonts)
        yield from _lacking(characters[middle:], fonts)


def _can_draw(characters: str, fonts: typst.Fonts) -> bool:
    # Typst draws a missing glyph as a box without a word, except in PDF/A, which forbids that.
    try:
        typst.compile(
            b"#sys.inputs.text",
            font_paths=fonts,
            sys_inputs={"text": " ".join(characters)},
            pdf_standards="a-2b",
            timestamp=0,
        )
    except typst.TypstError:
        return False
    return True
