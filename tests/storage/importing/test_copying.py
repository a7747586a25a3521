"""Any sheet, copied as text, imports back to the same combat numbers."""

import textwrap

import pytest

from tabard.rules import registry
from tabard.rules.documents import paths
from tabard.rules.documents.models import Modifier
from tabard.rules.documents.sheets import Sheet
from tabard.storage import documents
from tabard.storage.packs import data_folder, shipped_library
from tests.storage.importing.blocks import BLOCKS, read, read_one, written
from tests.support.sheets import character, creature, example, quick_creature, values

GAMES = pytest.mark.parametrize("game", BLOCKS)

# A creature's level and XP mean something else, and it has no skills to explore with.
NOT_OF_COMBAT = ("level", "xp", "skill_target")


def bestiary(game):
    return [documents.new_sheet(game, data) for data in shipped_library(game).creatures]


def samples(game):
    found = (documents.load(path).document for path in data_folder("samples", game).iterdir())
    return [each for each in found if isinstance(each, Sheet)]


def shared_values(sheet, copy):
    theirs, ours = values(sheet), values(copy)
    keys = [it for it in theirs if it in ours and not it.startswith(NOT_OF_COMBAT)]
    return {key: theirs[key] for key in keys}, {key: ours[key] for key in keys}


@GAMES
def test_every_shipped_creature_survives_the_trip(game):
    creatures = bestiary(game)
    readings = read(game, "\n\n".join(map(written, creatures)))
    for original, (copy, unread, *_) in zip(creatures, readings, strict=True):
        assert (copy.name, unread) == (original.name, [])
        assert values(copy).items() >= values(original).items()
        assert copy.notes.startswith(original.notes)


@GAMES
def test_every_sample_and_new_sheet_keeps_its_combat_numbers(game):
    for sheet in (*samples(game), character(game), creature(game), quick_creature(game, "Thug")):
        name, rest = written(sheet).split("\n", 1)
        rewrapped = textwrap.fill(rest, 60, break_on_hyphens=False)
        copy, unread, *_ = read_one(game, f"{name}\n{rewrapped}")
        theirs, ours = shared_values(sheet, copy)
        assert (copy.name, unread, ours) == (sheet.name, [], theirs)
        assert written(paths.change(copy, notes="")).startswith(f"{name}\n{rest.split('{')[0]}")


@GAMES
def test_modifiers_are_counted_once(game):
    sheet = next(it for it in samples(game) if it.kind == "character")
    targets = ("attack", "damage", "armor", "save_dice", "save_bonus", "resistance", "step")
    sheet = paths.change(sheet, modifiers=[Modifier(target=it, amount=1) for it in targets])
    theirs, ours = shared_values(sheet, read_one(game, written(sheet)).creature)
    assert ours == theirs


@GAMES
@pytest.mark.parametrize("name", ["Ball and chain", '10 "Level 3 AC 4"; {HD: 2} (x)', "éPÉE", "-"])
def test_any_name_survives(game, name):
    sheet = quick_creature(game, name)
    sheet = paths.put(sheet, ("attacks", "weapon", "name"), name)
    copy = read_one(game, written(sheet)).creature
    assert (copy.name, values(copy)) == (name, values(sheet))


def test_a_characters_block_has_the_books_numbers():
    lines = written(example("neila")).splitlines()
    assert "One-Handed Weapons & Shield: 2 + 6 = 8 Attack: 8 Defense: 14" in lines
    assert "War Hammer (IMPACT = 2d6+4)" in lines


def test_what_the_layout_has_no_place_for_goes_in_braces():
    bite = {"name": "Bite", "bonus": 2, "material": "silver"}
    sheet = creature("dolmenwood", immunities=["fire", "cold"], attacks=[bite])
    text = written(sheet)
    assert "immunities: fire, cold" in text
    assert "{attacks: Bite; material: silver}" in text
    copy = read_one("dolmenwood", text).creature
    assert (copy.immunities, copy.attacks) == (sheet.immunities, sheet.attacks)


def test_options_travel_with_the_block():
    sheet = paths.change(example("neila"), options={"impact_column": "Precision"})
    theirs, ours = shared_values(sheet, read_one("dragonnet", written(sheet)).creature)
    assert ours == theirs


@GAMES
def test_the_example_shown_to_the_user_is_understood(game):
    assert read_one(game, registry.stat_block(game).example).flags == []


@pytest.mark.parametrize(
    ("game", "keys"),
    [
        ("dolmenwood", "kind: arcane; dice: 2d6; save: Blast; on save: halves; element: fire"),
        ("dragonnet", "damage: 2d6; range m: 20"),
        ("edd2", "types: fire; reach: area; damage: 3"),
    ],
)
def test_a_spell_that_was_copied_in_format_1_imports_back(game, keys):
    block = written(creature(game, "Imp"))
    reading = read_one(game, f"{block}\n{{spells: Gust; source: custom; {keys}}}")
    assert not [flag for flag in reading.flags if "Gust" in flag]
    assert values(reading.creature)["damage:Gust"] == ("3" if game == "edd2" else "2d6")
    mistyped = read_one(game, f"{block}\n{{spells: Gust; {keys}; dise: 1}}")
    assert (mistyped.creature.spells, "dise: 1" in str(mistyped.flags)) == ((), True)
