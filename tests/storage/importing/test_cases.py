"""Small invented cases of the ways in which real books and files are written."""

import json
from pathlib import Path

import pytest

from tabard.rules import registry
from tabard.storage import documents, pack_files
from tabard.storage.importing.files import import_file
from tabard.storage.packs import shipped_library
from tests.storage.importing.blocks import read_one
from tests.support.sheets import values

CASES = Path(__file__).parent / "cases"


@pytest.mark.parametrize("case", sorted(it.stem for it in CASES.glob("*.txt")))
def test_each_case_gives_its_right_values(case, tmp_path):
    right = json.loads((CASES / f"{case}.json").read_text("utf-8"))
    system = registry.system(right["system"])
    written = import_file(CASES / f"{case}.txt", system, shipped_library(system.key), tmp_path)
    if "entries" in right:
        entries = pack_files.load(written[0].path, system.key).pack.entries
        for entry, wanted in zip(entries, right["entries"], strict=True):
            assert entry.name == wanted["name"]
            assert {key: getattr(entry, key) for key in wanted["fields"]} == wanted["fields"]
        return
    for each, wanted in zip(written, right["creatures"], strict=True):
        sheet = documents.load(each.path).document
        assert sheet.name == wanted["name"]
        found = {key: values(sheet).get(key) for key in wanted["values"]}
        assert found == wanted["values"]


def test_the_generators_json_may_be_in_a_markdown_fence():
    text = (CASES / "dw-generator-json.txt").read_text("utf-8")
    assert read_one("dolmenwood", f"```json\n{text}\n```\n").creature.name == "Osk Pellam"
