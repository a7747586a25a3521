"""Editing powers and conditions on a sheet."""

import pytest
from PySide6.QtWidgets import QApplication

from tabard.rules import registry
from tabard.rules.documents.conditions import ConditionEntry
from tabard.rules.documents.powers import Area, Power
from tabard.rules.encounters.document import Member
from tabard.rules.layout.power_form import EFFECT_KINDS
from tabard.storage.user_packs import UserPacks
from tests.support.driving import (
    PagesDriver,
    activate,
    answer,
    button,
    click,
    dialog,
    fill,
    press,
    settle,
    type_text,
)
from tests.support.fights import encounter_of
from tests.support.sheets import character, creature

NEW = ("powers", "new-power")
PARALYSIS = "On a hit: Hold save or Paralysed for 2d4 turns"


def ghoul(**fields):
    return creature("dolmenwood", "Ghoul", attacks=[{"name": "Claw", "damage": "1d4"}], **fields)


def new_power(player):
    player.pages.reveal(("powers",))
    click(player.section("powers").add_button)
    return dialog(player.editor)


def in_sight(details):
    rows = (row for section in details.page.sections.values() for row in section.block.rows)
    return {cell.path[-1]: cell for row in rows for cell in row.cells if cell.field}


def choose(label):
    """From the list that has dropped down."""
    QApplication.activePopupWidget().focusWidget().keyboardSearch(label)
    press("Return")


def test_the_ghouls_paralysis_takes_eight_steps_and_undo_takes_each_back(edit):
    player = edit(ghoul())
    before = player.sheet

    def form():
        return PagesDriver(dialog(player.editor).page)

    steps = [
        lambda: new_power(player),
        lambda: (type_text("Paralysis"), press("Return")),
        lambda: form().enter((*NEW, "trigger"), "On a hit"),
        lambda: form().enter((*NEW, "save"), "Hold"),
        lambda: click(button(dialog(player.editor), "Condition")),
        lambda: choose("Paralysed"),
        lambda: form().enter((*NEW, "effects", 0, "lasts"), "2d4 t"),
        lambda: press("Escape"),
    ]
    for step in steps:
        step()
    assert len(steps) <= 8
    assert [cell.text for cell in player.section("powers").block.rows[0].cells[:2]] == [
        "Paralysis",
        PARALYSIS,
    ]
    assert not [it for it in player.editor.opened.derived.problems if it.path[:1] == ("powers",)]
    assert player.editor.opened.history.count() == 7
    activate(player.editor.window())
    press(*["Ctrl+Z"] * 7)
    assert player.sheet == before


def test_only_what_applies_is_asked_and_the_rest_is_under_more(edit):
    details = new_power(edit(ghoul()))
    press("Return")
    form = PagesDriver(details.page)
    assert {"range", "area", "uses"} <= in_sight(details).keys()
    form.enter((*NEW, "trigger"), "On a hit")
    assert list(in_sight(details)) == ["name", "trigger", "attack", "save"]
    assert "Claw" in dict(in_sight(details)["attack"].field.choices)
    click(button(details, "More"))
    form.enter((*NEW, "hits"), 2)
    click(button(details, "Less"))
    assert list(in_sight(details)) == ["name", "trigger", "attack", "hits", "save"]


def test_a_breath_reads_back_as_it_is_typed_and_a_wrong_word_is_named(edit):
    player = edit(ghoul(level=3))
    details = new_power(player)
    press("Return")
    form = PagesDriver(details.page)
    form.enter((*NEW, "area"), "Line")
    form.enter((*NEW, "area", "line"), 30)
    form.enter((*NEW, "area"), "Cone")
    click(button(details, "Damage"))
    type_text("Ld6")
    press("Tab")
    type_text("frie")
    assert details.faults.text() == "There is no damage type called frie. The nearest is fire."
    press("Backspace", "Backspace", "Backspace", "Return")
    assert player.sheet.powers[0].area == Area(cone=30)
    assert details.sentence.text().endswith("cone: Ld6 fire damage")
    assert details.scaled.text().endswith("cone: 3d6 fire damage")
    assert not details.faults.isVisible()


def test_a_duration_that_cannot_be_read_is_refused_aloud(edit):
    player = edit(ghoul())
    details = new_power(player)
    press("Return")
    click(button(details, "Death"))
    type_text("soon")
    press("Return")
    assert "is not a duration" in details.refusal.text()
    assert player.sheet.powers[0].effects[0].lasts == ""


def test_a_refusal_names_the_field_as_the_form_does(edit):
    details = new_power(edit(ghoul()))
    press("Return")
    click(button(details, "Damage"))
    type_text("3d6 fire")
    press("Return")
    assert details.refusal.text().startswith("Damage: '3d6 fire' is not dice")


def test_effects_are_moved_and_removed(edit):
    player = edit(ghoul(powers=[{"name": "Touch", "effects": [{"damage": 2}, {"heal": 3}]}]))
    player.pages.reveal(("powers", "touch", "name"))
    press("Right", "Return")
    details = dialog(player.editor)
    click(button(details, "Move up"))
    assert details.sentence.text() == "Heals 3 and 2 damage"
    click(button(details, "Remove"))
    assert list(in_sight(details))[-2:] == ["damage", "type"]
    assert details.sentence.text() == "2 damage"


@pytest.mark.parametrize("system", registry.titles())
def test_every_kind_of_power_takes_every_effect_in_the_pack_editor(workspace, system):
    workspace.edit_library(system)
    window = workspace.libraries[system]
    activate(window)
    models = registry.system(system).entry_models().values()
    for model in (each for each in models if issubclass(each, Power)):
        window.editor.copy_in(model(name=f"My {model.library_kind}"))
        press("Alt+Return")
        details, entry = dialog(window), window.editor.opened.document.entries[-1]
        own = model.model_fields.keys() - Power.model_fields.keys() - model.own_fields
        rows = details.page.sections.values()
        shown = in_sight(details).keys() | {
            it.block.collection[-1] for it in rows if it.block.collection
        }
        assert {name for name in own if entry.shows(name)} <= shown
        for kind in EFFECT_KINDS:
            button(details, kind.label).click()
            if popup := QApplication.activePopupWidget():
                popup.close()
        assert len(window.editor.opened.document.entries[-1].effects) == len(EFFECT_KINDS)
        details.reject()
        activate(window)


def test_a_potions_power_opens_in_the_place_of_the_potion(edit):
    player = edit(character("dolmenwood", gear=[{"name": "Red potion", "source": "custom"}]))
    player.editor.pages.details_requested.emit(("gear", "red-potion"))
    details = dialog(player.editor)
    details.page.reveal(("gear", "red-potion", "powers"))
    press("Space")
    type_text("Drink")
    press("Return")
    click(button(details, "Healing"))
    press("Return")
    click(details.back)
    assert dialog(player.editor) is details and details.windowTitle() == "Red potion"
    (power,) = player.sheet.gear[0].powers
    assert (power.name, power.summary) == ("Drink", "Heals 1d6")


def test_in_an_encounter_no_dialog_is_stacked_and_the_creature_can_be_kept(table, tmp_path):
    gm = table(encounter_of([Member(sheet=ghoul())], [Member(sheet=ghoul())]))
    gm.window.prepare.edit_member(gm.window.opened.document.sides[0].members[0])
    editing = dialog(gm.window)
    editing.editor.pages.reveal(("powers",))
    press("Space")
    type_text("Stench")
    press("Return")
    assert QApplication.activeModalWidget() is editing and not editing.editor.pages.isVisible()
    press("Escape")
    assert editing.isVisible() and editing.editor.pages.isVisible()
    for _ in range(2):
        click(button(editing, "Save the creature to my library"))
    (pack,) = UserPacks(tmp_path / "home" / "packs").packs("dolmenwood").values()
    assert [[power.name for power in each.powers] for each in pack.creatures] == [["Stench"]]
    click(editing.buttons["Use in this encounter"])


def test_a_sheet_is_compared_with_the_library_soon_after_it_is_seen(edit, qtbot):
    player = edit(ghoul(conditions=[{"name": "Asleep", "source": "Dolmenwood"}]))
    qtbot.waitUntil(player.editor.updates.isVisible)
    assert player.editor.updates.text() == "Differs from the library (1)…"


def test_a_creature_in_its_own_tab_is_kept_by_one_command(edit, workspace):
    edit(creature("dolmenwood", "Mire hound", level=4))
    workspace.main.sheet_menu.aboutToShow.emit()
    workspace.main.sheet_menu.actions()[-1].trigger()
    assert workspace.packs.library("dolmenwood").find_creature("mire hound")["level"] == 4


@pytest.fixture
def woozy(workspace):
    entry = ConditionEntry(name="Woozy", tags=("cannot act",), aliases=["Tipsy"])
    workspace.packs.change_own("dolmenwood", lambda pack: pack.with_entries([entry]))


def test_a_condition_of_the_users_is_added_by_its_alias_for_a_rolled_time(edit, woozy):
    player = edit(ghoul())
    player.pages.reveal(("conditions",))
    click(player.section("conditions").add_button)
    adding = dialog(player.editor)
    fill(adding.form, name="Wozzy")
    assert adding.outlook.outlooks[0].detail == "It is not in the library. The nearest is Woozy."
    fill(adding.form, name="Sooty hands")
    assert adding.outlook.outlooks[0].detail == "It is not in the library."
    fill(adding.form, name="tipsy", lasts="2d4 turns")
    adding.real_dice.setChecked(True)
    click(adding.go)
    answer(adding.question, 5)
    adding.reject()
    settle()
    cells = player.section("conditions").block.rows[-1].cells
    assert [cell.text for cell in cells] == ["Woozy", "cannot act", "5 turns"]


def test_a_conditions_tags_are_offered_and_checked(edit):
    player = edit(ghoul(conditions=[{"name": "Odd", "source": "custom"}]))
    player.pages.reveal(("conditions", "odd", "name"))
    press("Alt+Return")
    details = dialog(player.editor)
    PagesDriver(details.page).enter(("conditions", "odd", "tags"), "helples, cannot mo")
    assert player.sheet.conditions[0].tags == ("helples", "cannot move")
    assert details.faults.text().lower() == "there is no tag 'helples'. the nearest is helpless."


def test_in_a_fight_a_condition_is_timed_and_one_instance_is_ended(table, woozy):
    sick = {"name": "Sick", "source": "custom", "stacking": "adds up"}
    sheet = ghoul(conditions=[{**sick, "rounds_left": 3}, {**sick, "rounds_left": 7}])
    gm = table(encounter_of([Member(sheet=sheet)], [Member(sheet=creature("dolmenwood", "Foe"))]))
    gm.next()
    gm.choose("Ghoul")
    press("Ctrl+K")
    fill(dialog(gm.window).form, name="Tipsy", lasts="2 turns")
    press("Return")
    activate(gm.window)
    assert "cannot act" in gm.fighter("Ghoul").tags
    press("Ctrl+J")
    fill(dialog(gm.window).form, instance="Sick, 3 rounds left")
    press("Return")
    activate(gm.window)
    press("Ctrl+J")
    box = dialog(gm.window).form.editor("instance")
    assert [box.itemText(0), box.itemText(1)] == ["Sick, 7 rounds left", "Woozy, 2 turns left"]
    press("Escape")


@pytest.mark.parametrize("system", registry.titles())
def test_an_empty_list_of_powers_leads_to_those_of_the_library(edit, system):
    player = edit(creature(system, "Beast"))
    player.editor.library.search.setText("sword")
    player.pages.reveal(("powers",))
    link = player.section("powers").library_button
    click(link)
    assert player.sheet.powers == ()
    press("Return")
    assert [each.source != "custom" for each in player.sheet.powers] == [True]
    assert not link.isVisible()


def test_what_was_wrong_only_while_it_was_being_typed_leaves_no_complaint(edit):
    player = edit(ghoul())
    details = new_power(player)
    press("Return")
    PagesDriver(details.page).enter((*NEW, "recharge"), "5-6")
    assert player.sheet.powers[0].recharge == "5-6"
    assert player.editor.window().statusBar().currentMessage() == ""


def test_the_fields_that_a_game_adds_to_a_power_do_not_move_the_others(edit):
    details = new_power(edit(creature("earthdawn", "Drake")))
    press("Return")
    before = list(in_sight(details))
    click(button(details, "Damage"))
    assert before[:2] == ["name", "trigger"]
    assert list(in_sight(details)).index("save") == before.index("save")
