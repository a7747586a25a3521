import base64
import json
import struct
import tracemalloc

import pytest

from tabard.rules.documents import paths
from tabard.rules.documents.models import Entry, Modifier
from tabard.rules.errors import DataError
from tabard.rules.homebrew.pack import Pack
from tabard.storage import documents, limits
from tabard.storage.errors import FileError, NewerFileError
from tests.support.sheets import example

HEAD = {"kind": "creature", "system": "dragonnet"}
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 30_000, 20_000)
JPEG = b"\xff\xd8\xff\xe0\0\4..\xff\xc2\0\x11\x08" + struct.pack(">HH", 20_000, 30_000)


def creature(**fields):
    return json.dumps({**HEAD, **fields})


def encounter(**fields):
    return creature(kind="encounter", **fields)


PAST_A_LIMIT = {
    "32 MB": lambda: creature(notes="x" * 2**25),
    "1,000,000 values": lambda: '{"a": [' + "{}," * 1_000_000 + "{}]}",
    "40 levels": lambda: creature(odd=json.loads("[" * 41 + "]" * 41)),
    "skills: has 5,001 rows": lambda: creature(skills=["Dodge"] * 5001),
    "sides: an encounter is limited to 1000": lambda: encounter(
        sides=[{"members": [{"file": "a.tabard"}] * 501}] * 2
    ),
    "fight.fighters: an encounter is limited": lambda: encounter(fight={"fighters": [{}] * 1001}),
    "portrait: is 30000 × 20000": lambda: creature(portrait=base64.b64encode(PNG).decode()),
    "limit of 64 megapixels": lambda: creature(portrait=base64.b64encode(JPEG).decode()),
    "impact: too many dice": lambda: creature(attacks=[{"name": "Bite", "impact": "99999d6"}]),
    "log[0]: should be an object": lambda: encounter(log=[0] * 50_000),
    "injury: is too large": lambda: creature(injury=10**30),
    "too many digits": lambda: '{"a": ' + "9" * 5000 + "}",
}


@pytest.mark.parametrize("message", PAST_A_LIMIT)
def test_what_is_past_a_limit_is_refused_in_little_memory(message, tmp_path):
    (path := tmp_path / "big.tabard").write_text(PAST_A_LIMIT[message]())
    example("neila")
    tracemalloc.start()
    try:
        with pytest.raises(FileError) as refusal:
            documents.load(path)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert message in str(refusal.value)
    assert peak < 10 * 2**20


def test_what_would_not_open_again_is_not_saved(tmp_path):
    path = tmp_path / "a.tabard"
    documents.save(paths.change(example("neila"), modifiers=(Modifier(),) * 5000), path)
    with pytest.raises(FileError, match="modifiers: has 5,001 rows"):
        documents.save(paths.change(example("neila"), modifiers=(Modifier(),) * 5001), path)
    assert len(documents.load_sheet(path).modifiers) == 5000


@pytest.mark.parametrize("place", [("rounds_into_the_hour",), ("overrides", "any")])
def test_an_edit_to_a_number_that_no_file_holds_is_refused(place):
    before = paths.put(example("neila"), place, 10**19)
    with pytest.raises(DataError, match=f"{place[-1]}: is too large a number"):
        documents.check_change(before, paths.put(before, place, 9 * 10**19))


def test_a_full_file_takes_only_the_edits_after_which_it_still_opens(tmp_path, monkeypatch):
    path, before = tmp_path / "a.tabard", paths.change(example("neila"), injury=8, odd=[1, "a"])
    size = len(documents.to_bytes(before, path))
    monkeypatch.setattr(limits, "LARGEST_FILE", size)
    for fields in ({"injury": 9}, {"odd": [2, "a"]}, {"name": "N"}):
        documents.check_change(before, after := paths.change(before, **fields))
        documents.save(after, path)
        assert path.stat().st_size <= size
        assert documents.load_sheet(path).model_dump(include=set(fields)) == fields
    longer = [{"injury": 10}, {"odd": [1.0, "a"]}, {"odd": [1, "ab"]}, {"even": 2}]
    for fields in longer:
        with pytest.raises(DataError, match="too near a file’s limit"):
            documents.check_change(before, paths.change(before, **fields))


def test_stepping_a_number_does_not_measure_the_document(monkeypatch):
    before = example("neila")
    after = paths.put(before, ("skills", 0, "training"), before.skills[0].training - 1)
    monkeypatch.delattr(limits.Bulk, "of")
    documents.check_change(before, after)
    assert limits.is_no_larger(after, before)


def test_an_entrys_aliases_count_towards_a_packs_size():
    before = Pack(system="edd2", entries=(Entry(name="Gong"),))
    after = paths.change(before, entries=(Entry(name="Gong", aliases=["x" * 2**23]),))
    with pytest.raises(DataError, match="limit of 8 MB"):
        documents.check_change(before, after)


def test_a_log_may_be_longer_than_a_list(tmp_path):
    (path := tmp_path / "a.tabard").write_text(encounter(log=[{"template": "x"}] * 6000))
    assert len(documents.load(path).document.log) == 6000


def test_a_newer_format_is_the_only_thing_said_of_a_file(tmp_path):
    (path := tmp_path / "a.tabard").write_text(
        json.dumps({"kind": "map", "KIND": 1, "rows": [0] * 6000, "format": 7})
    )
    with pytest.raises(NewerFileError, match="7 is newer than this Tabard"):
        documents.load(path)


def test_encounters_that_name_each_other_get_a_clear_error(tmp_path):
    for name, other in ("ab", "ba"):
        (tmp_path / name).write_text(encounter(sides=[{"members": [{"file": other}]}]))
    with pytest.raises(FileError, match="should be character or creature, not 'encounter'"):
        documents.load(tmp_path / "a")
