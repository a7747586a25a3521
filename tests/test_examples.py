"""The examples that the command line's contract fixes."""

import json

import pytest

from tabard.cli import main
from tests.support.sheets import EXAMPLES


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.expected.json")), ids=lambda p: p.name)
def test_show_gives_the_expected_values(path, capsys):
    sheet = path.with_name(path.name.replace(".expected.json", ".tabard"))
    assert main(["show", str(sheet), "--json"]) == 0
    report, expected = json.loads(capsys.readouterr().out), json.loads(path.read_text())
    assert {key: report["values"][key]["value"] for key in expected} == expected
    assert report["problems"] == []
