import pytest

from tabard.rules import editing, paths, registry
from tabard.rules.homebrew.pack import Pack
from tabard.rules.homebrew.updates import accepted, changed_numbers, library_updates
from tabard.storage import documents, pack_files
from tabard.storage.errors import FileError
from tabard.storage.packs import shipped_library
from tabard.storage.user_packs import UserPacks
from tests.support.sheets import example, values

HOUSE = """
[overrides]
"strength.3.LOAD" = 10

[[gear]]
name = "Ring of warding"
aliases = ["Warding ring"]
modifiers = [{ target = "defense", amount = 1 }]

[[gear]]
name = "Kite"
type = "shield"
defense_bonus = 1
mass_kg = 5
impact = "2d6-3"

[[creature]]
name = "Bone hound"
gear = ["warding ring"]
dodge = 4
"""


def packs_with(folder, **texts):
    (folder / "dragonnet").mkdir()
    for name, text in texts.items():
        (folder / "dragonnet" / f"{name}.toml").write_text(text)
    return UserPacks(folder)


def find(library, name):
    return next(entry for entry in library if entry.name == name)


def test_homebrew_gives_the_same_numbers_where_the_pack_is_lacking(tmp_path):
    library = packs_with(tmp_path, House=HOUSE).library("dragonnet")
    sheet, _ = editing.add_from_library(example("neila"), find(library, "Ring of warding"))
    documents.save(sheet, tmp_path / "neila.tabard")
    elsewhere = documents.load_sheet(tmp_path / "neila.tabard")
    assert values(elsewhere)["defense:Dodge"] == 13 + 1
    assert "Ring of warding" in [
        t.label for t in documents.derive(elsewhere).value("defense", "dodge").terms
    ]
    assert "Ring of warding" not in [entry.name for entry in shipped_library("dragonnet")]


def test_a_packs_creature_can_use_its_gear(tmp_path):
    hound = packs_with(tmp_path, House=HOUSE).library("dragonnet").creatures[-1]
    assert values(documents.new_sheet("dragonnet", hound))["defense:Dodge"] == 4 + 1


def test_differences_are_listed_and_accepting_keeps_the_players_fields(tmp_path):
    library = packs_with(tmp_path, House=HOUSE).library("dragonnet")
    sheet = example("neila")
    for field, value in {"name": "Old Faithful", "notes": "Dented", "quantity": 2}.items():
        sheet = paths.put(sheet, ("gear", "kite", field), value)
    before = documents.derive(sheet)
    updates = list(library_updates(sheet, library, before))
    assert [each.path for each in updates] == [("gear", "kite"), ("overrides", "strength.3.LOAD")]
    after = accepted(sheet, updates)
    kite = after.gear[1]
    assert (kite.name, kite.notes, kite.quantity, kite.defense_bonus) == (
        "Old Faithful",
        "Dented",
        2,
        1,
    )
    assert {"Dodge: 13 → 10", "LOAD: 45 kg → 10 kg"} <= set(
        changed_numbers(before, documents.derive(after))
    )
    assert list(library_updates(after, library, documents.derive(after))) == []


@pytest.mark.parametrize(
    ("broken", "cause"),
    [
        ('[[skill]]\nname = "A"\n\n[[skill]]\nname = "B"\ncost = "x"\n', "line 6: skill[1].cost"),
        ('skill = [\n  { name = "A" },\n  { cost = 2 },\n]\n', "line 3: skill[1].name"),
        ('[[skill]]\nname = "A"\n[[skil]]\nname = "B"\n', "line 3: skil: is unknown"),
    ],
)
def test_a_broken_entry_is_reported_with_its_line_and_kept_and_the_rest_loads(
    tmp_path, broken, cause
):
    packs = packs_with(tmp_path, **{"My library": broken})
    assert find(packs.library("dragonnet"), "A").source == "My library"
    assert cause in packs.problems[0]
    packs.change_own("dragonnet", lambda pack: pack.with_entries(example("neila").skills))
    assert (
        len(pack_files.load(packs.path_for("dragonnet", "My library"), "dragonnet").problems) == 1
    )


@pytest.mark.parametrize(
    ("text", "cause"), [("skill = [\n{name = }]", "line 2"), ("skill = 3", "line 1: skill")]
)
def test_broken_toml_keeps_only_its_pack_out_and_is_never_written_over(tmp_path, text, cause):
    packs = packs_with(tmp_path, **{"My library": text, "House": HOUSE})
    assert find(packs.library("dragonnet"), "Ring of warding")
    assert cause in packs.problems[0]
    with pytest.raises(FileError):
        packs.change_own("dragonnet", lambda pack: pack)
    assert packs.path_for("dragonnet", "My library").read_text() == text


@pytest.mark.parametrize("system", registry.titles())
def test_everything_shipped_survives_a_pack_file(system, tmp_path):
    library = shipped_library(system)
    pack = Pack(system=system, name="All").with_entries(library)
    creatures = [documents.new_sheet(system, data) for data in library.creatures]
    for creature in creatures:
        pack = pack.with_creature(creature)
    pack_files.save(pack, tmp_path / "all.toml")
    again, problems, _ = pack_files.load(tmp_path / "all.toml", system)
    assert problems == []
    assert {(e.library_kind, e.name): e.model_dump(exclude={"id"}) for e in again.entries} == {
        (e.library_kind, e.name): e.model_dump(exclude={"id"}) for e in pack.entries
    }
    assert list(map(values, again.creatures)) == list(map(values, creatures))
