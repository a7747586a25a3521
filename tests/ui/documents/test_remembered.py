import json
import shutil
from pathlib import Path

import pytest
from PySide6.QtGui import QPalette

from tabard.rules.documents import paths
from tabard.storage.packs import data_folder
from tabard.ui.home.window import MainWindow
from tabard.ui.shell.document_window import DocumentWindow
from tabard.ui.toolkit import theme
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.calling import CALLING
from tests.support.driving import dialog, press, settle


@pytest.fixture
def files(tmp_path):
    folder = shutil.copytree(data_folder("samples", "dragonnet"), tmp_path / "party")
    return [folder / f"{name}.tabard" for name in ("neila", "jalik", "temple-of-hekari")]


def names(workspace):
    return [opened.document.name for opened in workspace.documents()]


def test_what_was_open_at_quitting_opens_again(start_tabard, files):
    start_tabard(*files).quit()
    assert names(start_tabard()) == ["Neila", "Jalik", "Temple of Hekari"]


def test_closing_the_last_window_counts_as_quitting(start_tabard, files):
    first = start_tabard(*files)
    first.encounters[0].close()
    first.main.close()
    assert names(start_tabard()) == ["Neila", "Jalik"]


def test_a_closed_tab_stays_closed_even_after_a_crash(start_tabard, files):
    first = start_tabard(*files[:2])
    first.main.close_current()
    assert names(start_tabard()) == ["Neila"]


def test_a_new_document_is_remembered_once_it_is_saved(start_tabard, file_dialogs, tmp_path):
    first = start_tabard()
    first.new("edd2", "character")
    first.new("edd2", "creature")
    file_dialogs.to_save = tmp_path / "new.tabard"
    press("Ctrl+S")
    first.quit()
    assert [opened.document.kind for opened in start_tabard().documents()] == ["creature"]


def test_a_named_file_opens_in_front_of_those_that_were_open(start_tabard, files):
    start_tabard(*files[:2]).quit()
    again = start_tabard(files[0])
    assert names(again) == ["Neila", "Jalik"]
    assert again.main.current().document.name == "Neila"


@pytest.mark.parametrize(
    ("named", "order"), [(0, ["Temple of Hekari", "Neila"]), (2, ["Neila", "Temple of Hekari"])]
)
def test_the_window_of_a_named_file_appears_last(start_tabard, files, monkeypatch, named, order):
    start_tabard(files[0], files[2]).quit()
    appeared = []
    monkeypatch.setattr(
        DocumentWindow, "showEvent", lambda it, _: appeared.append(it.current().document.name)
    )
    start_tabard(files[named])
    assert appeared == order


def test_a_file_that_has_gone_is_passed_over(start_tabard, files):
    start_tabard(*files[:2]).quit()
    files[0].unlink()
    assert names(start_tabard()) == ["Jalik"]


def test_what_a_cancelled_quit_had_closed_stays_closed(start_tabard, files, file_dialogs):
    first = start_tabard(files[0], files[2])
    neila = first.main.current()
    neila.commit("Rename", paths.change(neila.document, name="Other"))
    file_dialogs.on_close = dialogs.Button.Cancel
    first.quit()
    assert names(start_tabard()) == ["Neila"]


def test_sizes_of_windows_and_panes_come_back(start_tabard, files):
    first = start_tabard(*files)
    first.main.resize(1100, 640)
    first.encounters[0].resize(1200, 600)
    settle()
    first.main.editor().moveSplitter(700, 1)
    first.quit()
    second = start_tabard()
    assert second.main.size().toTuple() == (1100, 640)
    assert second.encounters[0].size().toTuple() == (1200, 600)
    assert second.main.editor().sizes()[0] == 700


def test_a_second_window_of_a_kind_does_not_cover_the_first(start_tabard, files):
    start_tabard(files[2]).quit()
    workspace = start_tabard()
    workspace.new("edd2", "encounter")
    first, second = workspace.encounters
    assert first.size() == second.size() and first.pos() != second.pos()


@pytest.mark.parametrize("bad", [7, "é", ["\0", 3], {"MainWindow": "é", "sheet": "AAAA"}])
def test_damaged_settings_are_ignored(start_tabard, files, tmp_path, bad):
    (tmp_path / "home").mkdir()
    keys = ("layout", "open_files", "theme")
    (tmp_path / "home" / "settings.json").write_text(json.dumps(dict.fromkeys(keys, bad)))
    workspace = start_tabard()
    workspace.open(files[0])
    assert (names(workspace), workspace.main.size().toTuple()) == (["Neila"], (1280, 720))


def test_settings_that_cannot_be_read_are_kept_and_mentioned(start_tabard, tmp_path):
    (home := tmp_path / "home").mkdir()
    (home / "settings.json").write_text(typed := '{"theme": "dark",}')
    warning = dialog(start_tabard().main)
    assert "a comma is not allowed" in warning.text() and "settings.damaged" in warning.text()
    warning.accept()
    assert (home / "settings.damaged").read_text() == typed


def test_the_chosen_theme_comes_back(start_tabard):
    def is_dark(workspace):
        settle()
        return workspace.main.palette().color(QPalette.ColorRole.Window).lightness() < 60

    first = start_tabard()
    try:
        first.choose_theme("dark")
        assert is_dark(first)
        theme.choose("system")
        assert not is_dark(first)
        assert is_dark(start_tabard())
    finally:
        theme.choose("system")


def test_the_library_cannot_be_dragged_out_of_reach(start_tabard, files):
    first = start_tabard(files[0])
    first.main.editor().moveSplitter(first.main.width(), 1)
    first.quit()
    second = start_tabard()
    press("Ctrl+F")
    assert not second.main.editor().library.search.visibleRegion().isEmpty()


def test_problems_take_the_colours_of_a_new_theme(start_tabard, files):
    workspace = start_tabard(files[0])
    editor = workspace.main.editor()
    editor.opened.enter(("skills", "dodge", "training"), 90, "Training")
    light = editor.problems.item(0).foreground().color()
    try:
        workspace.choose_theme("dark")
        settle()
        assert light != editor.problems.item(0).foreground().color() == theme.colors(editor).bad
    finally:
        theme.choose("system")


def test_a_file_that_stops_the_start_is_not_tried_again(start_tabard, files, monkeypatch):
    def stop(*_):
        raise SystemExit

    start_tabard(files[0]).quit()
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(MainWindow, "add_sheet", stop)
        start_tabard()
    assert names(start_tabard()) == []


def test_the_settings_of_format_2_are_followed(start_tabard, tmp_path, monkeypatch):
    monkeypatch.setattr(CALLING, "totals", False)
    before = theme.chosen()
    shutil.copytree(Path(__file__).parents[2] / "formats" / "2" / "home", tmp_path / "home")
    try:
        workspace = start_tabard()
        assert (theme.chosen(), theme.text_size(), CALLING.totals) == ("dark", 120, True)
        assert [it.name for it in workspace.recent.paths()] == ["hero.tabard"]
        assert workspace.main.size().toTuple() == (1111, 700)
    finally:
        theme.choose_text_size(100)
        theme.choose(before)
