"""Counts that keep an edit cheap; benchmarks/ says how long it takes."""

import cProfile
import pstats
from functools import partial

import pytest

from benchmarks.sheets import long_sheet
from tabard.rules import registry
from tabard.ui.documents.open_sheet import OpenSheet
from tabard.ui.sheet.portrait import PortraitButton
from tabard.ui.sheet.subtitle import Subtitle
from tests.support.driving import settle
from tests.support.sheets import character, example


def calls_for_an_edit(sheet):
    opened, profile = OpenSheet(sheet), cProfile.Profile()
    assert profile.runcall(opened.enter, ("name",), "Renamed", "Name")
    return pstats.Stats(profile).total_calls


@pytest.mark.parametrize("key", registry.titles())
def test_ten_times_the_rows_make_at_most_twelve_times_the_calls(key):
    short, long = (calls_for_an_edit(long_sheet(key, rows)) for rows in (100, 1000))
    assert long <= 12 * short


def test_an_edit_signals_only_the_cells_that_look_different(edit):
    player = edit(example("neila"))
    model, signalled = player.section("skills").view.cells, []
    model.dataChanged.connect(lambda first, last: signalled.append((first, last)))
    before = model.block.rows
    player.editor.opened.enter(("talents", "AGI"), 1, "AGI")
    changed = [
        model.index(row, column)
        for row, (old, new) in enumerate(zip(before, model.block.rows, strict=True))
        for column, (was, cell) in enumerate(zip(old.cells, new.cells, strict=True))
        if (was.text, was.note) != (cell.text, cell.note)
    ]
    assert changed
    assert signalled == [(index, index) for index in changed]


def test_a_new_count_of_problems_does_not_repaint_the_whole_window(edit, monkeypatch):
    painted = []
    monkeypatch.setattr(PortraitButton, "paintEvent", lambda *_: painted.append(True))
    editor = edit(character("dragonnet", gear=["Qwerty", "Azerty"])).editor
    editor.opened.enter(("name",), "Changed", "Name")  # The first edit marks the tab.
    for _ in range(4):
        settle()
    assert painted
    painted.clear()
    before = editor.problems.count()
    editor.opened.enter(("gear", "qwerty", "name"), "Key", "Name")
    for _ in range(4):
        settle()
    assert editor.problems.count() == before - 1
    assert not painted


def test_a_new_subtitle_does_not_repaint_the_whole_window(edit, monkeypatch):
    painted = []
    monkeypatch.setattr(PortraitButton, "paintEvent", lambda *_: painted.append(True))
    editor = edit(character("dolmenwood", level=4)).editor
    for level in (3, 2):  # The first edit marks the tab.
        painted.clear()
        editor.opened.enter(("level",), level, "Level")
        for _ in range(4):
            settle()
    assert "Level 2" in editor.findChild(Subtitle).accessibleName()
    assert not painted


def called_by_a_warriors_edit(edit, path, value):
    editor = edit(character("earthdawn", race="Dwarf", discipline="Warrior")).editor
    editor.pages.reveal(path)
    profile = cProfile.Profile()
    assert profile.runcall(editor.opened.enter, path, value, "WIL")
    return pstats.Stats(profile).get_stats_profile().func_profiles


def test_an_edit_does_not_lay_out_the_pages_that_are_out_of_view(edit):
    called = called_by_a_warriors_edit(edit, ("increases", "WIL"), 1)
    assert "legend_bands" in called
    assert called.keys().isdisjoint({"origin_bands", "gear_block", "journal_block"})


def test_an_edit_on_the_first_page_lays_out_no_other(edit):
    called = called_by_a_warriors_edit(edit, ("attributes", "WIL"), 12)
    assert "gear_block" in called
    assert called.keys().isdisjoint({"legend_bands", "origin_bands", "journal_block", "_figures"})


@pytest.mark.parametrize("key", registry.titles())
def test_a_page_that_grows_and_shrinks_leaves_nothing_behind_on_the_screen(edit, key):
    editor = edit(character(key)).editor
    opened, window = editor.opened, editor.window()
    editor.pages.reveal(("modifiers",))
    editor.pages.tabs.setFocus()
    for change in (*[partial(opened.add_custom, ("modifiers",))] * 3, *[opened.history.undo] * 3):
        change()
        for _ in range(4):
            settle()
        on_screen = window.screen().grabWindow(window.winId()).toImage()
        afresh = window.grab().toImage()
        assert on_screen.convertToFormat(afresh.format()) == afresh
