"""What a start must not load; benchmarks/ says how long it takes."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tabard.rules import registry
from tabard.rules.documents.sheets import powers_of
from tabard.storage import documents
from tabard.storage.samples import samples

FIRST_PAINT = Path(__file__).parents[2] / "benchmarks" / "first_paint.py"
NOT_FOR_A_SHEET = (
    "multiprocessing",
    "numpy",
    "pypdf",
    "pypdfium2",
    "typst",
    "PySide6.QtPdf",
    "PySide6.QtPrintSupport",
    "tabard.forecast",
    "tabard.printing.pdf",
    "tabard.rules.fights.combat",
    "tabard.rules.fights.state",
    "tabard.rules.stat_blocks",
    "tabard.storage.importing",
    "tabard.ui.books.panel",
    "tabard.ui.encounter",
    "tabard.ui.forecast",
    "tabard.ui.sheet.action_dialog",
    "tabard.ui.shell.shortcut_list",
    "tabard.ui.widgets.question_bar",
)


def start(arguments, home):
    return subprocess.run(
        [sys.executable, *arguments],
        env={**os.environ, "TABARD_HOME": str(home), "PYTHONPATH": os.pathsep.join(sys.path)},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=True,
    )


@pytest.mark.parametrize("key", registry.titles())
def test_a_sheet_opens_with_only_its_own_game_and_no_fights(key, tmp_path):
    sample = next(each for each in samples(key) if each.kind == "character")
    done = start([FIRST_PAINT, sample.path], tmp_path)
    title, *modules = done.stdout.split("\t")
    assert sample.name in title
    others = (f"tabard.rules.games.{other}" for other in registry.titles() if other != key)
    unwanted = (*NOT_FOR_A_SHEET, *others, f"tabard.rules.games.{key}.sheet_actions")
    assert [name for name in modules if name.startswith(unwanted)] == []


# Ends at the first paint, as the benchmark does, and names each pack file that was opened.
NAMING_PACKS = """
import runpy, sys

def name_packs(event, args):
    if event == "open" and str(args[0]).endswith(".toml"):
        print("pack:", args[0], file=sys.stderr, flush=True)

sys.addaudithook(name_packs)
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


@pytest.mark.parametrize("key", registry.titles())
def test_a_saved_sheet_opens_without_reading_the_long_lists(key, tmp_path):
    party = [documents.load_sheet(each.path) for each in samples(key) if each.kind == "character"]
    saved = tmp_path / "saved.tabard"
    documents.save(max(party, key=lambda sheet: len(list(powers_of(sheet)))), saved)
    done = start(["-c", NAMING_PACKS, FIRST_PAINT, saved], tmp_path)
    opened = [Path(line).name for line in done.stderr.splitlines() if line.startswith("pack:")]
    on_demand = ("spell.", "creature.", "power.", "talent.")
    assert opened and len(opened) == len(set(opened))
    assert [name for name in opened if name.startswith(on_demand)] == []


def test_pyside_does_not_read_the_source_of_what_is_imported():
    code = "import tabard.ui, inspect; inspect.getsource = print; import PySide6.QtCore, colorsys"
    done = subprocess.run(
        [sys.executable, "-c", code],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        check=True,
    )
    assert done.stdout == b""


# Ends at the first paint too, and names the classes of widget that PySide has loaded by then.
NAMING_WIDGETS = """
import os, runpy, sys
from PySide6 import QtWidgets

def name_widgets(status, leave=os._exit):
    print(*vars(QtWidgets), file=sys.stderr, flush=True)
    leave(status)

os._exit = name_widgets
del sys.argv[0]
runpy.run_path(sys.argv[0], run_name="__main__")
"""


def test_a_sheet_opens_without_pyside_loading_every_class_of_widget(tmp_path):
    """It does so to wrap a widget that Qt has made itself, such as a view's viewport."""
    sample = next(each for each in samples("dragonnet") if each.kind == "character")
    done = start(["-c", NAMING_WIDGETS, FIRST_PAINT, sample.path], tmp_path)
    loaded = done.stderr.split()
    assert "QTableView" in loaded
    assert "QRubberBand" not in loaded
