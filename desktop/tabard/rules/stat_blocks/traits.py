"""What a block says in words: powers where it gives figures, and else the library's like ones."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from tabard.rules.documents.library import Library
from tabard.rules.documents.models import CUSTOM
from tabard.rules.documents.powers import Power
from tabard.rules.stat_blocks.patterns import TAKEN, plain
from tabard.rules.stat_blocks.power_words import power_in
from tabard.rules.stat_blocks.reader import Mention, Reader, Span, Trait, as_name
from tabard.rules.text import one_line
from tabard.rules.values.vocabulary import Vocabulary

_TITLE = rf"(?-i:[A-Z])[^\W\d](?:[^\n:.;\d{TAKEN}]{{0,38}})(?:\([^()\n]{{1,30}}\))?:"
_TRAIT = (
    rf"(?<=[\n{TAKEN}])[\x20.;,]*(?:-\x20)?({_TITLE}) "
    rf"(?=[^\W\d]|[^\n]{{12}}|[^\n]*\.(?!\d))((?:(?!\n\n|\n(?:-\x20)?{_TITLE}|\n(?-i:[A-Z]{{4,}})\n)[^{TAKEN}])+)"
)
_ACTION = re.compile(r"\b(?:breath|gaze|spit|spray|wail|shriek|scream|roar)", re.IGNORECASE)
_RIDER = re.compile(r"\b(?:poison|venom|paraly|petrif)(?!.*immun)", re.IGNORECASE)
_FILLER = frozenset(("a", "an", "and", "at", "by", "from", "in", "of", "on", "or", "the", "to"))
_STEM = 5
# Words that books use for what the libraries call something else.
_SAME_WORDS = {
    "infravision": "sees dark",
    "darkvision": "sees dark",
    "dark sight": "sees dark",
    "mundane damage": "hurt only",
    "harmed": "hurt",
    "venom": "poison venom",
    "poison": "poison venom",
    "immunity": "immune",
    "cold": "cold frost",
    "fire": "fire fiery",
    "stone": "petrifying",
}


class Offer(NamedTuple):
    """A power of the library that may be what a trait describes."""

    trait: str
    power: Power


def read_traits(
    reader: Reader, vocabulary: Vocabulary, save_names: Mapping[str, str]
) -> list[Offer]:
    """Take the traits into the notes, and make powers of those that have their figures."""
    library, traits = reader.ruleset.library, [*reader.traits, *_take_traits(reader)]
    mentions = [(it, _trait_for(it, traits)) for it in reader.mentions]
    for each in traits:
        if all(each is not described for _, described in mentions):
            mentions.append((Mention(each.name), each))
    offers: dict[str, Offer] = {}
    in_words: dict[str, None] = {}
    # Tabard's own copy of a block has its powers already.
    given = bool(reader.data.get("powers"))
    for mention, trait in mentions:
        if given and mention.attack and not trait:
            continue
        text = plain(". ".join(filter(None, (mention.words, trait and trait.words))))
        power = power_in(mention.name, text, vocabulary, save_names, library)
        is_action = not mention.attack and (
            mention in reader.mentions or bool(_ACTION.search(mention.name))
        )
        is_rider = not is_action and bool(mention.attack or _RIDER.search(mention.name))
        if is_rider:
            power |= {"trigger": "hit", "attack": mention.attack, "area": None, "range": ""}
        if (is_action or is_rider) and "effects" in power and _add(reader, mention.name, power):
            reader.warn(f"{mention.name} is made a power from the block’s words; check it.")
            continue
        if is_action and _add(reader, mention.name, power | _left_to_the_gm(mention, trait)):
            reader.warn(f"{mention.name} lacks figures, so a fight leaves its effect to the GM.")
        elif trait:
            in_words[trait.name] = None
        if like := _most_like(mention.name, text, library):
            is_aimed = mention.attack and like.trigger == "hit"
            like = like.model_copy(update={"attack": mention.attack}) if is_aimed else like
            offers.setdefault(f"{like.name} {like.attack}", Offer(mention.name, like))
    if in_words:
        reader.warn(f"Kept in words, with no effect in a fight: {', '.join(in_words)}.")
    return list(offers.values())


def _take_traits(reader: Reader) -> Iterator[Trait]:
    for match in reader.find_all(_TRAIT):
        # "Damage: by weapon" is a figure that could not be read.
        if "." in match[2] or (len(match[2].split()) > 2 and not re.search(r"^\d.*:", match[2])):
            reader.note(Span(match.start(1), match.end()))
            # "Breath (thrice a day)" has a figure in its title.
            title, _, remark = reader.written(match, 1)[:-1].partition("(")
            yield Trait(as_name(title), one_line(f"{match[2]} {remark.rstrip(')')}"))


def _trait_for(mention: Mention, traits: list[Trait]) -> Trait | None:
    wanted = _stems(mention.name)
    same = (it for it in traits if _stems(it.name) == wanted)
    like = (it for it in traits if wanted <= _stems(it.name) or _stems(it.name) <= wanted)
    return next(same, None) or next(like, None)


def _left_to_the_gm(mention: Mention, trait: Trait | None) -> dict[str, Any]:
    words = trait.words if trait else mention.words
    return {"effects": [{"prompt": words if len(words) > 3 else f"{mention.name} {words}".strip()}]}


def _add(reader: Reader, name: str, power: dict[str, Any]) -> bool:
    fields = {"name": name, "source": CUSTOM, **power}
    if not reader.fits({"powers": [fields]}):
        return False
    reader.data["powers"] = [*reader.data.get("powers", ()), fields]
    return True


def _stems(text: str) -> set[str]:
    found = re.findall(r"[^\W_]+", text.casefold())
    return {word.removesuffix("s")[:_STEM] for word in found if word not in _FILLER}


def _meanings(text: str) -> set[str]:
    same = (ours for theirs, ours in _SAME_WORDS.items() if theirs in text.casefold())
    return _stems(" ".join([text, *same]))


def _most_like(name: str, text: str, library: Library) -> Power | None:
    """The power of that name, or else the one with the most of its name in the trait."""
    if named := library.find(Power, name):
        return named
    in_name, in_all = _meanings(name), _meanings(f"{name} {text}")

    def likeness(power: Power) -> tuple[int, int]:
        main = _stems(power.name.partition("(")[0]) - _stems("touch attack bite")
        is_like = main & in_name and main <= in_all
        return (len(main), len(_stems(power.name) & in_all)) if is_like else (0, 0)

    best = max(library.entries(Power), key=likeness, default=None)
    return best if best and likeness(best)[0] else None
