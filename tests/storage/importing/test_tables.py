import codecs
import csv
import zipfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabard.rules import registry
from tabard.rules.games.dragonnet.documents.entries import Gear
from tabard.storage import pack_files
from tabard.storage.errors import FileError
from tabard.storage.importing.files import import_file
from tabard.storage.importing.tables import read_table, write_table
from tabard.storage.importing.text import encodings_of
from tabard.storage.packs import shipped_library

GAME = registry.system("dragonnet")
CLEAN = "Name,Type,Mass (kg),Average IMPACT,Adds STR\nÉpée,weapon,2.5,9,no\nAnvil,item,1200,,\n"
EXPECTED = [
    Gear(name="Épée", type="weapon", mass_kg=2.5, average_impact=9, adds_strength=False),
    Gear(name="Anvil", mass_kg=1200),
]
GERMAN = CLEAN.replace(",", ";").replace("2.5", "2,5")


@pytest.fixture
def read(tmp_path):
    def read(content, kind=None, name="table.csv", game=GAME):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_table(path, game, kind)

    return read


FORMS = {
    "clean": CLEAN,
    "semicolons and decimal commas": GERMAN,
    "tabs": CLEAN.replace(",", "\t"),
    "quoted decimal comma": CLEAN.replace("2.5", '"2,5"'),
    "thousands point": GERMAN.replace("1200", "1.200"),
    "thousands comma": CLEAN.replace("1200", '"1,200"'),
    "thousands space": GERMAN.replace("1200", "1\u202f200,00"),
    "Excel's hint": f"sep=;\n{GERMAN}",
    "byte-order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 without a mark": CLEAN.encode("utf-16-be"),
    "decomposed accents": CLEAN.replace("É", "E\u0301"),
    "in a Markdown fence": f"```csv\n{CLEAN}```\n",
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "title": f"Arms, armor and the like;;;;\n;;;;\n{GERMAN}",
    "title that is a column's name": f"Gear\n{CLEAN}",
    "empty rows": CLEAN.replace("\n", "\n,,,,\n\n"),
    "empty columns": "".join(f",{line},,\n" for line in CLEAN.splitlines()),
    "spaces": CLEAN.replace(",", " , "),
    "header repeated": CLEAN.replace("Anvil", CLEAN.splitlines()[0] + "\nAnvil"),
    "headers in another case and order": (
        "ADDS_STRENGTH,mass_kg,average impact,NAME,type\nFALSE,2.5,9.0,Épée,Weapon\n,1200,,Anvil,"
    ),
    "units in cells": GERMAN.replace("2,5", "2,5 kg").replace("1200", "1200KG"),
    "other units in cells": CLEAN.replace("2.5", "2500 g").replace("Mass (kg)", "Weight"),
    "other unit in the header": (
        CLEAN.replace("(kg)", "[g]").replace("2.5", "2500").replace("1200", "1.2E+06")
    ),
    "not applicable": CLEAN.replace("1200,,", "1200,N/A,"),
    "fraction": CLEAN.replace("2.5", "2½"),
    "dashes for nothing": CLEAN.replace("1200,,", "1200,—,"),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_clean_files_result(read, form):
    assert read(FORMS[form]) == ("gear", EXPECTED, [])


@pytest.mark.parametrize(
    ("column", "cell", "message"),
    [
        ("Mass", "1,250", "'1,250' may be 1.25 or 1250"),
        ("Mass", "heavy", "should be a number, not 'heavy'"),
        ("Mass", "2 m", "is in m, but the column is in kg"),
        ("Mass", "2 stone", "'stone' is not a unit"),
        ("Mass", "-2", "should be greater than or equal to 0"),
        ("Mass", "2 (5)(6)", "should be a number"),
        ("Hands", "1.5", "should be a whole number"),
        ("Type", "tool", "one of item, weapon, armor, shield, not 'tool'"),
        ("Innate", "maybe", "should be yes or no"),
        ("Impact", "2d", "is not dice"),
    ],
)
def test_an_odd_cell_is_flagged_and_kept_in_the_notes(read, column, cell, message):
    _, entries, (warning,) = read(f"Name;{column}\nAxe;{cell}\nSaw;\n", kind="gear")
    assert entries == [Gear(name="Axe", notes=f"{column}: {cell}"), Gear(name="Saw")]
    assert warning.startswith(f"Cell B2 ({column}): ")
    assert message in warning


def test_a_number_is_read_without_its_remark(read):
    _, entries, (warning,) = read("Name,Mass\nNails,3 (a box)\n")
    assert entries == [Gear(name="Nails", mass_kg=3, notes="Mass: 3 (a box)")]
    assert "'3 (a box)' is read as 3" in warning


def test_rows_without_a_name_of_their_own_do_not_stop_the_rest(read):
    _, entries, warnings = read("Name,Mass\nAxe,2\n,7\nAXE,3\n")
    assert entries == [Gear(name="Axe", mass_kg=2), Gear(name="AXE (row 4)", mass_kg=3)]
    assert warnings[0] == "Row 3 has no name, and is left out: 7"
    assert "AXE is also in A2" in warnings[1]


def test_a_books_tables_of_arms(read):
    game = registry.system("dolmenwood")
    armour = read("Armour,AC,Bulk\nQuilt,11,Light\nWicker shield,+1,None\n", game=game)
    assert [(it.type, it.armour_class) for it in armour.entries] == [("armour", 11), ("shield", 1)]
    assert armour.entries[1].notes == "Bulk: None"
    (bow,) = read("Weapons,Damage,Range (ft)\nReed bow,1d4,30/60/90\n", game=game).entries
    assert (bow.type, bow.short, bow.medium, bow.long) == ("weapon", 30, 60, 90)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("Name,Mass\nAxe,2,5\n", "cell C2: has no header; put quotes"),
        ("Name,Mass\n,2\n", "has no rows below the header in row 1 that hold a name"),
        ("Name,Mass,Weight\nAxe,2,3\n", "cell C1: means Mass .* as B1 does"),
        ('Name,Mass\n"Axe,2\nSaw,1\n', "row 2: a cell opens with a quotation mark"),
        pytest.param(f"Name,Mass\nAxe,{'x' * 140_000}\n", "characters in a cell", id="long"),
        ("Name,Notes\nLuck,Good\n", "cells A1 to B1: these headers fit .* alike"),
        ("Axe,2\nSaw,1\n", "has no header"),
        ("Name,Mass\n", "has no rows below the header"),
        (b"\x89PNG\r\n\x1a\n\x01\x02", "is not text"),
    ],
)
def test_what_is_ambiguous_or_wrong_names_its_cell(read, content, message):
    with pytest.raises(FileError, match=f"table.csv: .*{message}"):
        read(content)


def test_windows_1252_is_read_and_pointed_out(read):
    kind, entries, (warning,) = read(GERMAN.encode("cp1252"))
    assert (kind, entries) == ("gear", EXPECTED)
    assert "read as Windows-1252" in warning
    assert read(b"Name,Mass\n\xc3\x89p\xe9e,2\n").warnings == [warning]


@pytest.mark.parametrize(("encoding", "name"), [("cp1250", "Łuk długi"), ("cp1251", "Копьё")])
def test_another_encoding_can_be_named(encoding, name):
    path = Path(__file__).parent / "cases" / f"{encoding}.csv"
    assert "read as Windows-1252" in read_table(path, GAME).warnings[0]
    assert read_table(path, GAME, encoding=encoding).entries[0].name == name
    assert name in dict(encodings_of(path))[encoding]


def test_odd_names_survive_export_and_import(tmp_path):
    names = ["Total", "-", "🐉", "'Sum", "Axe"]
    write_table(tmp_path / "odd.csv", [Gear(name=name, mass_kg=1) for name in names])
    (written,) = import_file(tmp_path / "odd.csv", GAME, shipped_library(GAME.key), tmp_path)
    assert [it.name for it in pack_files.load(written.path, GAME.key).pack.entries] == names


@pytest.mark.parametrize("line", ['name =\xa0"Axe"', '\xa0name = "Axe"', 'name\xa0= "Axe"'])
def test_a_no_break_space_in_a_pack_is_named(tmp_path, line):
    (path := tmp_path / "pack.toml").write_text(f"[[gear]]\n{line}\n", "utf-8")
    with pytest.raises(FileError, match=r"line 2.*there is a no-break space there"):
        pack_files.load(path, GAME.key)


def test_a_workbook_is_to_be_saved_as_csv(tmp_path):
    for name in ("gear.xlsx", "renamed.csv"):
        with zipfile.ZipFile(tmp_path / name, "w") as workbook:
            workbook.writestr("xl/workbook.xml", "<workbook/>")
        with pytest.raises(FileError, match=r"is a workbook; .* save it as CSV"):
            read_table(tmp_path / name, GAME)


def test_the_kind_can_be_given_or_named(read):
    table = "Name,Cost\nLuck,2\n"
    assert read(table, kind="Gift").kind == "gift"
    assert read(f"Our gifts\n{table}").kind == "gift"
    assert read(table, name="skills.csv").kind == "skill"
    assert read(table.replace("Name", "Species")).kind == "species"


def test_unknown_columns_are_kept_in_the_notes(read):
    table = read("Name,Mass,Maker,Notes\nAxe,2,Old Tam,Chipped\nTotal,2,,\n")
    assert table.entries == [Gear(name="Axe", mass_kg=2, notes="Chipped\nMaker: Old Tam")]
    assert [warning[:16] for warning in table.warnings] == ["Cell C1: 'Maker'", "Row 3 is taken f"]


def test_weapons_that_are_not_called_so_are_pointed_out(read):
    (warning,) = read("Name,Average IMPACT\nAxe,9\nSaw,3\n").warnings
    assert warning.startswith("Cell B2: Average IMPACT has no effect on Axe")


def facts(entries):
    return [entry.model_dump(exclude={"source", *entry.own_fields}) for entry in entries]


@pytest.mark.parametrize("key", registry.titles())
def test_every_shipped_table_survives_export_and_import(tmp_path, key):
    game = registry.system(key)
    for kind in game.entry_models():
        if entries := shipped_library(key).of_kind(kind):
            write_table(tmp_path / "out.csv", entries)
            table = read_table(tmp_path / "out.csv", game)
            assert (table.kind, facts(table.entries)) == (kind, facts(entries))


@pytest.mark.parametrize("text", ["=1+1", "+1 sword", "-", "@home", "1-2", "007", "'=A1", "TRUE"])
def test_exported_text_stays_text(tmp_path, text):
    path, entry = tmp_path / "out.csv", Gear(name="Axe", notes=text, mass_kg=1.125, resistance=-1)
    write_table(path, [entry])
    (row,) = csv.DictReader(path.read_text("utf-8-sig").splitlines())
    assert (row["Notes"], row["Resistance"]) == (f"'{text}", "-1")
    assert read_table(path, GAME).entries == [entry]


@given(
    st.lists(st.sampled_from([*",;\t\n\"'.-/ 019ex[{", "kg", "Name", "Axe", "000"]), max_size=30)
)
def test_any_rows_end_in_entries_or_a_clear_error(tmp_path_factory, pieces):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_text("Name,Mass,Hands,Modifiers\nSaw," + "".join(pieces))
    try:
        assert read_table(path, GAME).entries
    except FileError as error:
        assert error.cause.startswith(("cell", "row", "has no"))
