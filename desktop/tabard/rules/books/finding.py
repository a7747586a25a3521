"""Finding where books define an entry, and searching their text."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from tabard.rules.books.index import PAGE_REFERENCE, Heading, Index, outline
from tabard.rules.books.topics import Topic
from tabard.rules.stat_blocks.splitting import SECTIONS
from tabard.rules.text import fold, slug

MOST_FOUND = 200

_SOME_TEXT = 40  # A name in a list has less under it.
_AROUND = 40
_REMARKS = re.compile(r"\([^()]*\)?|\[[^\[\]]*\]|^\d[\dd.]*\s|[-+#x×]?\d+$|[:—].*")
_FIGURES = re.compile(r"(?:[^\w\n]+[^\s\d]*\d\S*){2}")
_WORD_END = re.compile(r"(?i)(?:e?s)?\b")
_PARTICIPLE = re.compile("(?:ed|ing)$")
_ENDING = re.compile(r"(?<=\w\w\w)(?:ies|es|[esy])$")
# What a book may call the chapter that has entries of a kind.
_CHAPTERS = {
    "creature": "monster bestiary animal",
    "spell": "magic",
    "condition": "combat hazard situation",
    **dict.fromkeys(("gear", "weapon", "armor", "armour"), "equipment goods item"),
}


class Grade(IntEnum):
    """How surely a place defines what it names."""

    MENTION = 0
    LISTED = 1
    LIKE_HEADING = 2
    TABLE_ROW = 3
    RUN_IN = 4
    HEADING = 5


_INSTEAD = {Grade.TABLE_ROW: "a table’s row", Grade.LIKE_HEADING: "one that is like it"}


class Place(NamedTuple):
    """`words` stand on the page, near `point` if that is known."""

    book: "Book"
    page: int
    words: str
    excerpt: str
    grade: Grade
    point: tuple[float, float] | None = None


class _Definition(NamedTuple):
    heading: Heading
    under: tuple[Heading, ...]
    grade: Grade


class Answer(NamedTuple):
    """The likeliest place comes first. `doubt` says why it may be the wrong one."""

    places: list[Place]
    doubt: str


class Book:
    def __init__(self, key: str, title: str, index: Index) -> None:
        self.key, self.title, self.index = key, title, index

    def page_at(self, offset: int) -> int:
        return bisect_right(self.index.page_starts, offset) - 1

    @cached_property
    def _lower_case(self) -> str:
        return lower_case(self.index.text)

    @cached_property
    def _definitions(self) -> dict[str, list[_Definition]]:
        found = defaultdict(list)
        for heading, under, length in outline(self.index):
            grade = Grade.RUN_IN if heading.is_run_in else Grade.HEADING
            has_parts = not heading.is_run_in and self._has_parts(heading, length)
            if length < _SOME_TEXT and not has_parts:
                grade = Grade.LISTED
            keys = set(_keys(heading.text))
            if under and not heading.is_run_in:
                keys.add(_key(f"{under[-1].text}, {heading.text}"))  # Red, under Dragon.
            for key in keys:
                found[key].append(_Definition(heading, under, grade))
        return found

    def _has_parts(self, heading: Heading, length: int) -> bool:
        headings = self.index.headings
        after = bisect_right(headings, heading.end + length, key=lambda it: it.start) - 1
        part = headings[after]
        is_lesser = heading.text.isupper() and not part.text.isupper()
        return part.size < heading.size or is_lesser or bool(SECTIONS.fullmatch(part.text))

    def definitions(self, topic: Topic) -> Iterator[tuple[tuple[float, ...], Place]]:
        """Each with its merit. The chapter counts most: a spell and a talent may share a name."""
        chapter = set(_stems(f"{topic.kind} {_CHAPTERS.get(topic.kind, '')}"))
        seen = set()
        for inexact, key in enumerate(_keys(topic.name)):
            for heading, under, grade in self._definitions.get(key, ()):
                if heading not in seen:
                    seen.add(heading)
                    above = _stems(" ".join(it.text for it in (*under, heading)))
                    fits = not chapter.isdisjoint(above)
                    merit = (grade > Grade.LISTED, -inexact, grade, fits, heading.size)
                    yield merit, self._place(heading, grade)

    def like_headings(self, name: str) -> Iterator[Place]:
        """Those that start as `name` does: Blindness for Blinded, or Rope of Silk for Rope."""
        stem = _PARTICIPLE.sub("", _key(name))
        keys = (key for key in self._definitions if len(stem) > 3 and key.startswith(stem))
        found = (it for key in sorted(keys, key=len) for it in self._definitions[key])
        headings = dict.fromkeys(it.heading for it in found if it.grade > Grade.LISTED)
        return (self._place(it, Grade.LIKE_HEADING) for it in headings)

    def _place(self, heading: Heading, grade: Grade) -> Place:
        excerpt = self._excerpt(heading.start, heading.start + 2 * _AROUND)
        return Place(self, heading.page, heading.text, excerpt, grade, heading.point)

    def mentions(self, words: str, *, whole: bool = False) -> Iterator[Place]:
        """One for each page: a row of a table if it has one, and else the first."""
        text, by_page = self.index.text, dict[int, Place]()
        for match in pattern_of(words).finditer(self._lower_case):
            start, end = match.span()
            if whole and (text[start - 1 : start].isalnum() or not _WORD_END.match(text, end)):
                continue
            is_row = (
                text[start - 1 : start] in "\n"
                and _FIGURES.match(text, end)
                and not PAGE_REFERENCE.match(text, end)
            )
            page = self.page_at(start)
            if page not in by_page or (is_row and not by_page[page].grade):
                lead_in = start if is_row else max(0, start - _AROUND // 2)
                excerpt = self._excerpt(lead_in, end + _AROUND)
                grade = Grade.TABLE_ROW if is_row else Grade.MENTION
                by_page[page] = Place(self, page, match[0], excerpt, grade)
        return iter(by_page.values())

    def _excerpt(self, start: int, end: int) -> str:
        text = self.index.text
        words = text[start:end].split()
        return " ".join(words if text[start - 1 : start] in "\n " else words[1:]) + "…"


def lower_case(text: str) -> str:
    """Each letter keeps its place. Searching this is many times faster than ignoring case."""
    return text.replace("İ", "I").lower()


def pattern_of(words: str) -> re.Pattern[str]:
    """Matches `words` in `lower_case` text, with any marks and line breaks between them."""
    return re.compile(r"[\W_]{0,3}".join(re.findall(r"[^\W_]+", lower_case(words))) or "(?!)")


def _stems(text: str) -> list[str]:
    """Its words, cut so that the singular and the plural are the same."""
    return [_ENDING.sub("", word) for word in slug(text).split("-")]


def _key(text: str) -> str:
    """The same for Moss Hares and for Hare, Moss, and however it is spaced."""
    head, _, tail = text.partition(",")
    return _ENDING.sub("", fold(f"{tail} {head}"))


def _keys(text: str) -> list[str]:
    """Of the whole name, and of the name without its remarks and numbers."""
    return list(filter(None, dict.fromkeys(map(_key, (text, _REMARKS.sub("", text))))))


def _ranked(books: Sequence[Book], topic: Topic) -> list[tuple[tuple[float, ...], Place]]:
    found = (each for book in books for each in book.definitions(topic))
    return sorted(found, key=lambda it: it[0], reverse=True)


def look_up(books: Sequence[Book], topic: Topic) -> Answer:
    ranked = _ranked(books, topic)
    places = [place for _, place in ranked]
    if places and places[0].grade > Grade.LISTED:
        best, merit = places[0], ranked[0][0]
        rivals = (it for theirs, it in ranked if theirs[:-1] == merit[:-1])
        is_alone = all(it.page == best.page for it in rivals if it.book is best.book)
        return Answer(places, "" if is_alone else f"{topic.name} heads more than one page.")
    name = _REMARKS.sub("", topic.name)
    for book in books:
        places += [*book.like_headings(name), *book.mentions(name, whole=True)]
    places.sort(key=lambda it: it.grade, reverse=True)
    if not places:
        return Answer([], f"{topic.name} is in none of the books.")
    found = _INSTEAD.get(places[0].grade, "only a mention")
    return Answer(places[:MOST_FOUND], f"No heading defines {topic.name}; this is {found}.")


def search(books: Sequence[Book], words: str) -> list[Place]:
    """The headings that are `words`, and then each other page that has them."""
    headed = [place for _, place in _ranked(books, Topic(words))]
    pages = {(place.book, place.page) for place in headed}
    others = (it for book in books for it in book.mentions(words) if (book, it.page) not in pages)
    return [*headed, *islice(others, MOST_FOUND)][:MOST_FOUND]
