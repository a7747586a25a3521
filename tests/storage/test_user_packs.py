import tomllib

import pytest

from tabard.rules import registry
from tabard.rules.documents import editing, paths
from tabard.rules.homebrew.pack import Pack, layered
from tabard.rules.homebrew.updates import accepted, changed_numbers, library_updates
from tabard.rules.values.terms import Derived
from tabard.storage import documents, pack_files
from tabard.storage.errors import FileError
from tabard.storage.packs import shipped_library
from tabard.storage.samples import samples
from tabard.storage.user_packs import UserPacks
from tests.support.sheets import character, example, values

SHEETS = ("character", "creature")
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
    ("text", "cause"),
    [
        ("skill = [\n{name = }]", "line 2"),
        ("skill = 3", "line 1: skill"),
        ("\nskill = [", "line 2"),
    ],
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


def differences(sheet, library):
    return list(library_updates(sheet, library, documents.derive(sheet)))


@pytest.mark.parametrize("system", registry.titles())
def test_nothing_shipped_or_freshly_added_differs_from_the_library(system):
    library, blank = shipped_library(system), character(system)
    sheets = [
        *(documents.load_sheet(it.path) for it in samples(system) if it.kind in SHEETS),
        *(documents.new_sheet(system, data) for data in library.creatures),
        *(editing.add_from_library(blank, entry)[0] for entry in library),
    ]
    assert [u.label for it in sheets for u in library_updates(it, library, Derived())] == []


def test_a_silver_dagger_stays_silver_when_daggers_are_corrected():
    sheet = character("dolmenwood", gear=["Dagger", {"name": "Dagger", "material": "silver"}])
    sheet = paths.put(sheet, ("gear", 1, "name"), "Moonfang")
    pack = Pack(system="dolmenwood").with_entries([paths.change(sheet.gear[0], damage="1d8")])
    after = accepted(sheet, differences(sheet, layered(shipped_library("dolmenwood"), [pack])))
    assert [(it.damage, it.material) for it in after.gear] == [("1d8", "plain"), ("1d8", "silver")]


@pytest.mark.parametrize("system", registry.titles())
def test_every_game_has_a_library_of_spells(system):
    assert "spell" in registry.system(system).entry_models()


@pytest.mark.parametrize("system", ["edd2"])
def test_a_name_is_not_unknown_where_nothing_of_its_kind_is_shipped(system):
    problems = documents.derive(character(system, spells=["Zap"])).problems
    assert [each.message for each in problems if "not in the library" in each.message] == []


def test_a_save_loses_nothing_that_was_written_by_hand(tmp_path):
    text = """
        begun = 2024-05-01
        overrides.strength.3.LOAD = 10.0
        gear = [{ name = "Nails", quantity = 20, aliases = ["Tacks"] }, { name = "nails" }]
        species = [{ name = "Imp", innate = [{ gift = "Flying", times_daily = "" }] }]
        creature = [{ name = "Rat", dodge = 1 }, { name = "Rat", dodge = 2 }]
        skill = [{ name = "Broken", cost = 1999-01-01 }]
    """
    packs = packs_with(tmp_path, **{"My library": text})
    packs.change_own("dragonnet", lambda pack: pack)
    saved = tomllib.loads(packs.path_for("dragonnet", "My library").read_text())
    given = tomllib.loads(text)
    for key in ("begun", "gear", "species", "creature", "skill"):
        assert saved[key] == given[key]
    assert saved["overrides"] == {"strength.3.LOAD": 10}
    (pack,) = packs.packs("dragonnet").values()
    assert next(it for it in pack.entries if it.name == "Imp").innate[0].times_daily is None

    path = tmp_path / "campaign.tabard"
    documents.save(paths.change(documents.new_campaign("dragonnet"), packs=(pack,)), path)
    assert documents.load(path).document.packs[0].entries == pack.entries


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('[[gear]]\nname = "A"\nweight = 2', "line 3: gear[0].weight: is unknown"),
        ('[overrides]\n\n"strenth.3.LOAD" = 1', "line 3: overrides.strenth.3.LOAD: is no table"),
        ('[overrides]\n"strength.3.LOAD" = "much"', "line 2: overrides.strength.3.LOAD: should"),
        ('[[creature]]\nkind = "character"', "line 2: creature[0].kind: should be creature"),
        ('system = "edd2"', "line 1: system: should be dragonnet, not 'edd2'"),
    ],
)
def test_what_would_have_no_effect_is_reported(tmp_path, text, cause):
    packs = packs_with(tmp_path, House=text)
    assert differences(example("neila"), packs.library("dragonnet")) == []
    (problem,) = packs.problems
    assert cause in problem


def test_a_shared_pack_says_which_game_it_is_for(tmp_path):
    pack_files.save(Pack(system="dolmenwood"), tmp_path / "a.toml")
    with pytest.raises(FileError, match="should be earthdawn"):
        pack_files.load(tmp_path / "a.toml", "earthdawn")


def test_packs_lie_in_the_order_of_their_names_from_the_first_save(tmp_path):
    packs = packs_with(tmp_path, Z='[overrides]\n"strength.3.LOAD" = 1')
    early = Pack(system="dragonnet", overrides={"strength.3.LOAD": 2})
    packs.save(early, packs.path_for("dragonnet", "A"))
    assert packs.library("dragonnet").corrections == {"strength.3.LOAD": 1}


@pytest.mark.parametrize(
    ("text", "cause"),
    [('```toml\nname = "A"\n```\n', "lines of backticks"), ('name = "A"\r[[gear]]\r', "old Mac")],
)
def test_a_pack_from_a_chat_or_an_old_mac_is_told_why_it_is_refused(tmp_path, text, cause):
    (path := tmp_path / "a.toml").write_bytes(text.encode())
    with pytest.raises(FileError, match=cause):
        pack_files.load(path, "dragonnet")


def test_damaged_switches_are_kept_and_reported_once(tmp_path):
    (tmp_path / "switched off.json").write_text("")
    packs = UserPacks(tmp_path)
    assert packs.switched_off("edd2") == packs.switched_off("dolmenwood") == []
    (problem,) = packs.problems
    assert "switched off.json: is empty" in problem
    assert (tmp_path / "switched off.damaged").exists()
