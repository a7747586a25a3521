import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from tabard.cli import main
from tabard.storage import documents
from tests.support.driving import pdf_text
from tests.support.sheets import EXAMPLES, character

NEILA = str(EXAMPLES / "neila.tabard")


@pytest.fixture
def output(tmp_path):
    return tmp_path / "out.pdf"


def test_it_needs_neither_a_display_nor_qt_and_follows_the_locale(output):
    script = "import sys, tabard.cli as c; sys.exit(c.main() or 'PySide6' in sys.modules)"
    variables = {**os.environ, "LC_ALL": "en_US.UTF-8", "PYTHONPATH": os.pathsep.join(sys.path)}
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        variables.pop(name, None)
    subprocess.run(
        [sys.executable, "-c", script, "pdf", NEILA, "-o", output], env=variables, check=True
    )
    assert PdfReader(output).pages[0].mediabox.width == 612


def test_sections_and_the_appendix(output):
    assert main(["pdf", NEILA, "-o", str(output), "--without", "gear", "--explain"]) == 0
    sheet, appendix, *_ = pdf_text(output.read_bytes())
    assert "Soft Leather" not in sheet
    assert "Soft Leather" in appendix


def test_blank_sheets(output):
    assert main(["pdf", "--blank", "edd2", "--blank", "earthdawn", "-o", str(output)]) == 0
    first, second = pdf_text(output.read_bytes())
    assert "edd2" in first and "Earthdawn" in second


def test_a_layout_for_a_blank_sheet_is_not_passed_over_in_silence(output, capsys):
    assert main(["pdf", "--blank", "edd2", "--layout", "cards", "-o", str(output)]) == 0
    assert "'cards' is not used" in capsys.readouterr().err


def test_a_missing_glyph_is_a_warning_and_not_a_failure(tmp_path, output, capsys):
    documents.save(character("edd2", "Odd \u0378"), tmp_path / "odd.tabard")
    assert main(["pdf", str(tmp_path / "odd.tabard"), "-o", str(output)]) == 0
    assert "U+0378" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("words", "message"),
    [([], "Name the files"), (["--blank", "chess"], "'chess'"), ([NEILA, "--with", "x"], "'x'")],
)
def test_bad_input_writes_nothing(output, capsys, words, message):
    assert main(["pdf", *words, "-o", str(output)]) == 2
    assert message in capsys.readouterr().err
    assert not output.exists()
