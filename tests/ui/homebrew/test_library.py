import pytest
from PySide6.QtCore import Qt

from tabard.rules import registry
from tabard.storage import documents, pack_files
from tabard.storage.packs import shipped_library
from tests.support.driving import (
    PagesDriver,
    activate,
    button,
    click,
    dialog,
    fill,
    press,
    type_text,
)
from tests.support.sheets import example


@pytest.fixture
def library(workspace):
    def opened(system="dragonnet"):
        workspace.edit_library(system)
        window = workspace.libraries[system]
        activate(window)
        return window, PagesDriver(window.editor.pages)

    return opened


def pick_from_library(window, name):
    window.editor.library.focus_search()
    type_text(name)
    press("Return")


def test_an_override_reaches_a_sheet_only_when_accepted(library, edit, workspace, qtbot):
    neila = edit(example("neila"))
    window, _ = library()
    pick_from_library(window, "kite")
    press("Alt+Return")
    PagesDriver(dialog(window).page).enter(("entries", "kite", "defense_bonus"), 1)
    press("Escape")
    window.close()
    activate(workspace.main)
    assert neila.shown("defense", "Dodge") == "13"

    click(neila.editor.updates)
    review = dialog(neila.editor)
    assert review.differences.item(0).text() == "Kite (My library): Defense bonus 4 → 1"
    assert review.numbers.findItems("Dodge: 13 → 10", Qt.MatchFlag.MatchExactly)
    click(review.accept_button)
    activate(workspace.main)
    assert neila.shown("defense", "Dodge") == "10"
    press("Ctrl+Z")
    assert neila.shown("defense", "Dodge") == "13"


@pytest.mark.parametrize("system", registry.titles())
def test_entries_of_every_kind_are_made_deleted_and_brought_back(system, library, workspace):
    window, pages = library(system)
    kinds = registry.system(system).entry_models()
    for kind in kinds:
        click(button(window, "New entry…"))
        fill(dialog(window).form, name=f"My {kind}", kind=kind.replace("_", " ").capitalize())
        press("Return")
        dialog(window).reject()
        activate(window)
    pages.pages.reveal(("entries", window.editor.opened.document.entries[0].id))
    press("Del")
    assert len(window.editor.opened.document.entries) == len(kinds) - 1
    press("Ctrl+Z", "Ctrl+W")
    saved = pack_files.load(workspace.packs.path_for(system, "My library"), system).pack
    assert sorted(entry.library_kind for entry in saved.entries) == sorted(kinds)


def test_a_renamed_creature_joins_the_bestiary_beside_its_original(library, table):
    window, pages = library()
    pick_from_library(window, "skeleton guardian")
    pages.enter(("creatures", "skeleton-guardian", "name"), "Bone knight")
    window.close()
    names = [
        pick.name
        for pick in table(documents.new_encounter("dragonnet")).window.bestiary.picker.model.shown
    ]
    assert {"Bone knight", "Skeleton Guardian"} <= set(names)


def test_a_corrected_figure_is_given_to_new_sheets(library, workspace):
    window, pages = library()
    pages.enter(("overrides", "strength.0.LOAD"), 33)
    window.close()
    workspace.new("dragonnet", "character")
    assert workspace.main.current().derived.number("load_kg") == 33
    assert shipped_library("dragonnet").corrections == {}


def test_a_table_is_imported_and_the_pack_is_shared(library, file_dialogs, tmp_path):
    file_dialogs.to_open = [tmp_path / "gear.csv"]
    file_dialogs.to_open[0].write_text("Name;Mass (kg)\nRope;2,5 kg\n")
    window, _ = library()
    click(button(window, "Import CSV…"))
    fill(dialog(window).form, kind="Gear")
    press("Return")
    file_dialogs.to_save = tmp_path / "shared.toml"
    click(button(window, "Share a copy…"))
    (rope,) = pack_files.load(file_dialogs.to_save, "dragonnet").pack.entries
    assert (rope.name, rope.mass_kg) == ("Rope", 2.5)


def test_a_change_by_hand_is_never_written_over(library, workspace):
    window, _ = library()
    pick_from_library(window, "kite")
    path = workspace.packs.path_for("dragonnet", "My library")
    window.editor.opened.write()
    pick_from_library(window, "dagger")
    path.write_text("# by hand\n")
    window.close()
    assert path.read_text() == "# by hand\n"
    assert "Dagger" in path.with_stem("My library 2").read_text()
