import inspect
import json
import os
import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy
import pytest

from tabard import api, cli
from tabard.forecast.runner import Forecaster

EXAMPLES = Path(__file__).parent / "examples"
ENCOUNTER = Path(__file__).parent / "formats" / "1" / "dragonnet" / "encounter.tabard"
NEILA = EXAMPLES / "neila.tabard"

# A promise: a later release may add to these, and may change none.
SIGNATURES = {
    "show": "(path)",
    "odds": "(dice, at_least)",
    "forecast": "(path, fights=None, seed=0, *, margin=None, then=(), workers=0, warn=warn)",
    "balance": "(path, vary, win, seed=0, *, workers=0, warn=warn)",
    "library": "(system, kind=None, *, warn=warn)",
    "pdf": "(paths, out, *, paper=None, layout='sheet', blank=(), sections=None, everything=False, "
    "explain=False, journal=False, rested=False, colour=True, warn=warn)",
}


def test_its_names_and_signatures_are_as_promised():
    assert set(api.__all__) == {"TabardError", *SIGNATURES}
    assert issubclass(api.TabardError, ValueError)
    for name, promised in SIGNATURES.items():
        whole = inspect.signature(getattr(api, name))
        bare = [each.replace(annotation=each.empty) for each in whole.parameters.values()]
        assert str(inspect.Signature(bare)).replace("<built-in function warn>", "warn") == promised
        assert "tabard" not in str(whole)


def test_nothing_else_of_tabards_looks_public_in_it():
    own = {
        name
        for name, value in vars(api).items()
        if not name.startswith("_") and inspect.getmodule(value).__name__.startswith("tabard")
    }
    assert own == set(api.__all__)


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("show", {"path": "nowhere.tabard"}, "nowhere.tabard: "),
        ("show", {"path": None}, "None is not the name of a file"),
        ("odds", {"dice": "2d6", "at_least": "7"}, "at_least should be a whole number, not '7'"),
        ("odds", {"dice": "many", "at_least": 7}, "'many' is not dice"),
        ("forecast", {"path": ENCOUNTER, "seed": None}, "seed should be a whole number"),
        ("forecast", {"path": ENCOUNTER, "workers": "2"}, "workers should be a whole number"),
        ("balance", {"path": ENCOUNTER, "vary": None, "win": 0.5}, "no member called 'None'"),
        ("library", {"system": None}, "system: should be one of"),
        ("pdf", {"paths": NEILA, "out": "a\0.pdf"}, "is not the name of a file"),
        ("pdf", {"paths": NEILA, "out": "a.pdf", "layout": "blank"}, "layout should be one of"),
        ("pdf", {"paths": NEILA, "out": "a.pdf", "sections": ["gear"]}, "sections should map"),
        ("pdf", {"paths": [], "out": "a.pdf", "blank": "chess"}, "not 'chess'"),
    ],
)
def test_bad_input_raises_the_one_error_even_in_a_worker(name, arguments, message):
    with pytest.raises(api.TabardError, match=re.escape(message)) as refusal:
        getattr(api, name)(**arguments)
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def test_a_warning_is_pythons_own_unless_it_is_asked_for():
    with pytest.warns(UserWarning, match="5 fights were too few"):
        api.forecast(ENCOUNTER, 5, margin=0.01)
    told = []
    api.forecast(ENCOUNTER, 5, margin=0.01, warn=told.append)
    assert told == ["5 fights were too few for a margin of 0.01"]


def test_a_script_with_no_guard_forecasts_and_loads_no_qt(tmp_path):
    (script := tmp_path / "plain.py").write_text(
        "import sys\nfrom tabard import api\n"
        "print(api.forecast(sys.argv[1], fights=400, seed=1)['fights'], 'PySide6' in sys.modules)"
    )
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, script, ENCOUNTER]
    assert subprocess.check_output(command, env=environment).split() == [b"400", b"False"]


def test_it_gives_the_commands_data(capsys):
    cli.main(["show", str(EXAMPLES / "neila.tabard"), "--json"])
    assert api.show(EXAMPLES / "neila.tabard") == json.loads(capsys.readouterr().out)
    cli.main(["forecast", str(ENCOUNTER), "--fights", "5", "--workers", "0", "--json"])
    assert api.forecast(ENCOUNTER, 5) == json.loads(capsys.readouterr().out)
    assert api.odds("2d6", numpy.int64(11))["chance"] == pytest.approx(3 / 36)


def test_the_library_has_the_users_packs(tmp_path, monkeypatch):
    monkeypatch.setenv("TABARD_HOME", str(tmp_path))
    (folder := tmp_path / "packs" / "dragonnet").mkdir(parents=True)
    (folder / "a.toml").write_text('[[gear]]\nname = "Gong"\n[[creature]]\nname = "Moth"')
    assert {"kind": "gear", "name": "Gong"} in api.library("dragonnet")["entries"]
    assert {"kind": "creature", "name": "Moth"} in api.library("dragonnet", "Creature")["entries"]
    with pytest.raises(api.TabardError, match="kind should be one of"):
        api.library("dragonnet", "gaer")


@pytest.mark.parametrize("words", ["shwo a.tabard --json", "shwo a.tabard", "a.tabard --json"])
def test_a_mistyped_command_opens_no_window(words):
    with pytest.raises(SystemExit, match="2"):
        cli.main(words.split())


def test_an_interrupted_forecast_has_no_traceback(monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr(Forecaster, "tally", interrupt)
    assert cli.main(["forecast", str(ENCOUNTER)]) == 130
