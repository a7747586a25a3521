"""DragonNet sheets in a line."""

from functools import partial

from tests.support import sheets

character = partial(sheets.character, "dragonnet")
creature = partial(sheets.creature, "dragonnet")


def trained(*pairs):
    """Skills, from names each followed by its Training."""
    names, levels = pairs[::2], pairs[1::2]
    return [{"name": name, "training": level} for name, level in zip(names, levels, strict=True)]


def values_of(**fields):
    return sheets.values(character(**fields))
