"""Selecting, copying, sorting, filtering and collapsing rows."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest

from tests.support.driving import click_cell, press, type_text
from tests.support.sheets import character

THINGS = [
    {"name": "Tongs", "quantity": 10},
    {"name": "Awl", "quantity": 9},
    {"name": "Quill", "quantity": 2},
]
GEAR = {"dragonnet": "gear", "edd2": "items", "earthdawn": "gear", "dolmenwood": "gear"}


def names(player, key="gear"):
    return [item.name for item in getattr(player.sheet, key)]


def shown(player):
    return [row.cells[0].text for row in player.section("gear").view.cells.block.rows]


@pytest.fixture
def player(edit):
    player = edit(character("dolmenwood", gear=THINGS))
    player.pages.reveal(("gear", "tongs", "name"))
    return player


@pytest.mark.parametrize(("game", "key"), GEAR.items())
def test_rows_are_copied_to_another_character(edit, game, key):
    edit(character(game, **{key: THINGS})).pages.reveal((key, "tongs", "name"))
    press("Shift+Down", "Ctrl+C")
    lines = QGuiApplication.clipboard().text().splitlines()
    assert [line.split("\t")[0] for line in lines] == ["Tongs", "Awl"]
    other = edit(character(game, "Other"))
    other.pages.reveal((key,))
    press("Ctrl+V")
    assert [(it.name, it.quantity) for it in getattr(other.sheet, key)] == [
        ("Tongs", 10),
        ("Awl", 9),
    ]


def test_rows_of_another_game_are_refused_with_the_reason(player, edit):
    press("Ctrl+C")
    other, refusals = edit(character("earthdawn")), []
    other.editor.opened.refused.connect(refusals.append)
    other.pages.reveal(("gear",))
    press("Ctrl+V")
    assert refusals == ["Those rows are for Dolmenwood, and cannot be pasted into Earthdawn."]
    assert names(other) == []


def test_several_rows_are_duplicated_or_removed_in_one_step(player):
    press("Shift+Down", "Ctrl+D")
    assert names(player) == ["Tongs", "Awl", "Quill", "Tongs", "Awl"]
    press("Del")
    assert names(player) == ["Tongs", "Awl", "Quill"]
    press("Ctrl+Z", "Ctrl+Z")
    assert names(player) == ["Tongs", "Awl", "Quill"]


def test_what_is_duplicated_with_its_container_goes_into_the_copy(edit):
    player = edit(character("dolmenwood", gear=["Backpack", {"name": "Awl", "inside": "backpack"}]))
    player.pages.reveal(("gear", "backpack", "name"))
    press("Ctrl+A", "Ctrl+D")
    pack, awl, second_pack, second_awl = player.sheet.gear
    assert (awl.inside, second_awl.inside) == (pack.id, second_pack.id)


def test_sorting_leaves_the_document_as_it_is(player):
    press("Ctrl+Shift+Down")
    assert shown(player) == ["Awl", "Quill", "Tongs"]
    press("Ctrl+Shift+Down")
    assert shown(player) == ["Tongs", "Quill", "Awl"]
    player.pages.reveal(("gear", "tongs", "quantity"))
    press("Ctrl+Shift+Down")
    assert shown(player) == ["Quill", "Awl", "Tongs"]
    assert names(player) == ["Tongs", "Awl", "Quill"]


def test_the_current_row_is_the_same_thing_after_sorting(player):
    press("Ctrl+Shift+Down", "Del")
    assert names(player) == ["Awl", "Quill"]


def test_the_mouse_sorts_and_selects(player):
    view = player.section("gear").view
    header = view.horizontalHeader().viewport()
    QTest.mouseClick(header, Qt.MouseButton.LeftButton, pos=QPoint(20, 5))
    assert shown(player) == ["Awl", "Quill", "Tongs"]
    for row in (0, 2):
        click_cell(view, view.model().index(row, 0), Qt.KeyboardModifier.ControlModifier)
    press("Del")
    assert names(player) == ["Quill"]


def test_a_filtered_row_is_the_one_that_is_removed(player):
    press("Ctrl+Shift+L")
    type_text("qui")
    assert shown(player) == ["Quill"]
    press("Return", "Del")
    assert names(player) == ["Tongs", "Awl"]
    player.section("gear").filter.setFocus()
    press("Esc")
    assert shown(player) == ["Tongs", "Awl"]


def test_a_section_collapses_and_opens_again(player):
    view = player.section("gear").view
    press("Alt+Left")
    assert not view.isVisible()
    press("Space")
    assert view.isVisible() and view.hasFocus()


def test_a_selected_rows_button_stands_on_the_rows_own_colour(player):
    view = player.section("gear").view
    press("Ctrl+A")
    picture, model = view.viewport().grab().toImage(), view.model()
    name, sell = (view.visualRect(model.index(1, n)) for n in (0, model.columnCount() - 1))
    assert view.cells.cell(model.index(1, model.columnCount() - 1)).is_button
    assert picture.pixelColor(sell.bottomLeft()) == picture.pixelColor(name.bottomLeft())
