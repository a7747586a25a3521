"""The book's tables for a new character. The sheet's steps and Make one for me both use them."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from tabard.rules.dice.notation import Dice, Pool, parse_dice
from tabard.rules.documents import paths
from tabard.rules.games.dolmenwood.dice import TWO_D6
from tabard.rules.games.dolmenwood.documents.sheets import Character
from tabard.rules.games.dolmenwood.documents.spell_books import SPELL_BOOK
from tabard.rules.games.dolmenwood.documents.spells import Spell
from tabard.rules.games.dolmenwood.values.attributes import TITLES
from tabard.rules.games.dolmenwood.values.tables import row_for
from tabard.rules.text import fold
from tabard.rules.values.ruleset import Ruleset

Roll = Callable[[str, Dice], int]
"""Gives the total of the dice, which are rolled for that purpose."""

THREE_D6 = parse_dice("3d6")

_POOR, _DIRE = 8, 6
_SHORTER_BY = 4


class Options(NamedTuple):
    """A table with a row for each face of its die. One that is `barred` is rolled again."""

    label: str
    rows: Sequence[str]
    barred: Collection[str] = ()

    @property
    def open(self) -> list[str]:
        return [row for row in dict.fromkeys(self.rows) if row not in self.barred]

    def rolled(self, roll: Roll) -> str:
        """Some row must be open."""
        while True:
            row = self.rows[roll(self.label, Dice((Pool(1, len(self.rows)),))) - 1]
            if row not in self.barred:
                return row


def column(ruleset: Ruleset, table: str, name: str) -> list[str]:
    return [str(ruleset.figure(table, row, name).value) for row in ruleset.rows(table)]


def ability_scores(roll: Roll, *, again: bool) -> dict[str, int]:
    """With `again`, a hopeless set is thrown away."""
    while True:
        scores = {name: roll(title, THREE_D6) for name, title in TITLES.items()}
        _, second_lowest, *_, highest = sorted(scores.values())
        if not again or (highest > _POOR and second_lowest > _DIRE):
            return scores


def languages(sheet: Character, ruleset: Ruleset) -> Options:
    rows = column(ruleset, "languages", "Language")
    known = set(map(fold, (*sheet.given_languages(), *sheet.learnt_languages())))
    if sheet.kindred.type in ("fairy", "demi-fey"):
        known.add(fold("Liturgic"))
    return Options("Language", rows, [row for row in rows if fold(row) in known])


def with_language(sheet: Character, language: str) -> Character:
    return paths.change(sheet, languages=", ".join(filter(None, (sheet.languages, language))))


def has_usual_looks(sheet: Character, ruleset: Ruleset) -> bool:
    return sheet.kindred.name in ruleset.rows("looks")


def with_looks(sheet: Character, ruleset: Ruleset, roll: Roll, *, woman: bool = False) -> Character:
    """With a rolled age, and a height and weight before any looks that were written."""
    kindred, was = sheet.kindred.name, sheet.biography
    age, height, weight = (
        roll(what, parse_dice(str(ruleset.figure("looks", kindred, what).value)))
        for what in ("Age", "Height", "Weight")
    )
    age *= int(ruleset.figure("looks", kindred, "Years a point").number)
    feet, inches = divmod(height - _SHORTER_BY * woman, 12)
    looks = f"{feet}′{inches}″, {weight} lb. {was.description}".strip()
    return paths.change(sheet, biography=paths.change(was, age=str(age), description=looks))


def spell_books(ruleset: Ruleset) -> Options:
    return Options(SPELL_BOOK, column(ruleset, "starting_books", "Spells"))


def magic(sheet: Character, ruleset: Ruleset, kind: str, grade: str = "") -> Options:
    """The glamours, the knacks or the runes of one grade."""
    listed = ruleset.library.entries(Spell)
    rows = [spell.name for spell in listed if (spell.kind, spell.grade) == (kind, grade)]
    return Options(f"{grade} {kind}".strip().capitalize(), rows, [it.name for it in sheet.spells])


def with_spells(sheet: Character, ruleset: Ruleset, names: str) -> Character:
    """`names` are between plus signs. Arcane spells go into the spell book."""
    for name in names.split(" + "):
        spell = ruleset.library.find(Spell, name) or Spell(name=name, kind="arcane")
        written = {"book": SPELL_BOOK} if spell.kind == "arcane" else {}
        sheet = paths.append(sheet, ("spells",), paths.change(spell.as_added(), **written))
    return sheet


def new_rune(sheet: Character, level: int, ruleset: Ruleset, roll: Roll) -> Spell | None:
    """The one that is gained on reaching `level`, if any is."""
    bonus = ruleset.figure("new_rune", row_for(ruleset, "new_rune", level), "Bonus").number
    row = row_for(ruleset, "rune_grade", roll("a new rune", TWO_D6 + int(bonus)))
    runes = magic(sheet, ruleset, "rune", str(ruleset.figure("rune_grade", row, "Grade").value))
    return ruleset.library.find(Spell, runes.rolled(roll)) if runes.open else None
