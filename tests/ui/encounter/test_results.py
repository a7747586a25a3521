"""The Results dialog, and the files that it writes."""

import json

import pytest

from tabard.rules import registry
from tabard.rules.documents import paths
from tabard.rules.encounters.document import Loot
from tabard.storage import documents
from tabard.storage.errors import FileError
from tests.support.driving import TableDriver, activate, click, dialog, fill, press
from tests.support.fights import encounter_of
from tests.support.sheets import character, example, quick_creature
from tests.support.table import to_acting

one_game = pytest.mark.parametrize("system", ["dolmenwood"])


@pytest.fixture
def files(system, hero_file):
    """Ann's file is in the full form, and Bo's as it might be typed, with no id."""
    hero = documents.load_sheet(hero_file)
    ann, bo = hero_file.with_name("ann.tabard"), hero_file.with_name("bo.tabard")
    documents.save(paths.change(hero, name="Ann", id="ann"), ann)
    data = documents.to_data(paths.change(hero, name="Bo"), bo)
    del data["id"]
    bo.write_text(json.dumps(data))
    return ann, bo


@pytest.fixture
def ambush(system, files):
    party = [documents.member_from(path, system) for path in files]
    loot = (Loot(id="idol", name="Jade idol"),)
    path = files[0].with_name("ambush.tabard")
    documents.save(encounter_of(party, [quick_creature(system, "Thug")], loot=loot), path)
    return path


@pytest.fixture
def gm(workspace, ambush):
    workspace.open(ambush)
    return TableDriver(workspace.encounters[-1])


def results_of(gm, **answers):
    activate(gm.window)
    press("Ctrl+T")
    results = dialog(gm.window)
    fill(results.form, **answers)
    return results


def idols(path):
    sheet = documents.load_sheet(path)
    gear = getattr(sheet, registry.system(sheet.system).loot_list)
    return sum(each.quantity for each in gear if each.name == "Jade idol")


def awarded(path):
    return sum(each.experience for each in documents.load_sheet(path).receipts)


def test_one_award_serves_all_and_a_character_with_no_file_is_still_summed_up(table, tmp_path):
    path = tmp_path / "neila.tabard"
    documents.save(example("neila"), path)
    party = [documents.member_from(path, "dragonnet"), example("jalik")]
    gm = table(encounter_of(party, [example("skeleton-guardian")]))
    press("Ctrl+Return", "Ctrl+T")
    results = dialog(gm.window)
    fill(results.form, award=7)
    neila, jalik = results.preview.outcomes
    assert neila.changes == jalik.changes == ["+7 EP"]
    assert (neila.due, jalik.due) == (True, False)
    click(results.write_button)
    assert gm.window.statusBar().currentMessage() == "The results went to 1 character."


def test_results_can_be_written_again_and_loot_can_change_hands(gm, files):
    to_acting(gm)
    click(results_of(gm, award=10, **{"loot:idol": "Ann"}).write_button)
    results = results_of(gm)
    assert [each.changes for each in results.preview.outcomes] == [["No change"]] * 2
    assert not results.write_button.isEnabled()
    fill(results.form, award=30, **{"loot:idol": "Bo"})
    ann, bo = (each.changes for each in results.preview.outcomes)
    assert (ann[1:], bo[1:]) == (["Gives back Jade idol"], ["Gains Jade idol"])
    assert ann[0].startswith("+20 ")
    click(results.write_button)
    assert [(awarded(path), idols(path)) for path in files] == [(30, 0), (30, 1)]


@one_game
@pytest.mark.parametrize("how", ["reset", "closed unsaved"])
def test_a_fight_that_is_begun_again_counts_nothing_twice(workspace, gm, ambush, files, how):
    to_acting(gm)
    gm.type_health("Ann", "-1")
    click(results_of(gm, award=10, **{"loot:idol": "Ann"}).write_button)
    if how == "reset":
        gm.window.opened.reset()
    else:
        gm.window.close()
        workspace.open(ambush)
    gm = TableDriver(workspace.encounters[-1])
    to_acting(gm)
    gm.type_health("Ann", "-1")
    results = results_of(gm, **{"loot:idol": "Ann"})
    assert results.preview.outcomes[0].changes == ["Damage 1 → 2"]
    assert "Has had from this encounter: 10 XP, Jade idol." in results.preview.outcomes[0].remark
    click(results.write_button)
    assert (documents.load_sheet(files[0]).damage, awarded(files[0]), idols(files[0])) == (2, 10, 1)


@one_game
def test_a_failure_between_two_files_is_made_good_by_trying_again(
    workspace, gm, files, monkeypatch
):
    save = type(workspace.versions).save

    def only_ann(versions, sheet, path):
        if path == files[1]:
            raise FileError(path, "the disk is full")
        return save(versions, sheet, path)

    to_acting(gm)
    results = results_of(gm, award=10)
    with monkeypatch.context() as patch:
        patch.setattr(type(workspace.versions), "save", only_ann)
        click(results.write_button)
    assert [each.due for each in results.preview.outcomes] == [False, True]
    results.reject()
    click(results_of(gm, **{"award:2": 10}).write_button)
    assert [awarded(path) for path in files] == [10, 10]


@pytest.mark.parametrize("stranger", ["character", "namesake", "creature", "encounter"])
def test_a_file_that_holds_someone_else_is_refused_and_the_others_are_written(
    system, gm, files, stranger
):
    to_acting(gm)
    other = {
        "character": character(system, "Cy"),
        "namesake": character(system, "Ann"),
        "creature": quick_creature(system, "Cy"),
        "encounter": paths.change(documents.new_encounter(system), name="Cy"),
    }[stranger]
    documents.save(other, files[0])
    before = files[0].read_bytes()
    results = results_of(gm, award=10)
    click(results.write_button)
    named = "another Ann" if stranger == "namesake" else f"the {stranger} Cy"
    assert f"ann.tabard now holds {named}, not this Ann." in results.preview.outcomes[0].failure
    assert (files[0].read_bytes(), awarded(files[1])) == (before, 10)
    results.reject()


@one_game
def test_a_typed_file_is_known_by_its_name_and_after_a_save_by_its_id(gm, files):
    to_acting(gm)
    typed = files[1].read_text()
    files[1].write_text(typed.replace('"Bo"', '"Cy"'))
    results = results_of(gm)
    assert "holds the character Cy, not this Bo" in results.preview.outcomes[1].failure
    results.reject()
    files[1].write_text(typed)
    documents.save(paths.change(documents.load_sheet(files[1]), name="Sir Bo"), files[1])
    click(results_of(gm, award=10).write_button)
    assert awarded(files[1]) == 10


@one_game
def test_a_death_that_is_unsaved_in_its_tab_holds_in_the_next_fight(workspace, gm, files):
    workspace.open(files[0])
    tab = workspace.opened_at(files[0])
    tab.enter(("status",), "dead", "Status")
    activate(gm.window)
    gm.window.opened.start()
    assert gm.fighter("Ann").status == "dead"


@one_game
def test_a_file_that_is_added_twice_is_linked_once(gm, files):
    gm.window.bestiary.add_files(files[:1])
    linked = [member.file for member in gm.window.opened.document.sides[0].members]
    assert linked == [*map(str, files), ""]
    assert gm.window.statusBar().currentMessage() == "Only the first Ann is linked to ann.tabard."


@one_game
def test_a_file_that_an_encounter_names_twice_is_written_once(system, table, files):
    gm = table(encounter_of([documents.member_from(files[0], system)] * 2, [character(system)]))
    to_acting(gm)
    results = results_of(gm, award=10)
    assert results.preview.outcomes[1].remark.startswith("A second copy: only Ann 1 is linked")
    click(results.write_button)
    assert [each.revision for each in documents.load_sheet(files[0]).receipts] == [1]


@one_game
@pytest.mark.parametrize(
    ("answer", "linked"), [("Save to the linked file", True), ("Unlink, and use only here", False)]
)
def test_details_of_a_linked_character_ask_about_the_link(gm, files, answer, linked):
    gm.window.prepare.details_requested.emit(("sides", "party", "members", "ann"))
    editing = dialog(gm.window)
    editing.editor.opened.enter(("notes",), "Limps", "Notes")
    click(editing.buttons[answer])
    member = gm.window.opened.document.sides[0].members[0]
    assert (member.sheet.notes, bool(member.file)) == ("Limps", linked)
    assert (documents.load_sheet(files[0]).notes == "Limps") == linked


@one_game
def test_details_that_cannot_be_saved_to_the_file_are_not_lost(gm, files):
    gm.window.prepare.details_requested.emit(("sides", "party", "members", "ann"))
    editing = dialog(gm.window)
    editing.editor.opened.enter(("notes",), "Limps", "Notes")
    documents.save(paths.change(documents.load_sheet(files[0]), notes="Mine"), files[0])
    click(editing.buttons["Save to the linked file"])
    warning = dialog(gm.window)
    assert "its own changes of notes" in warning.text()
    warning.close()
    editing = dialog(gm.window)
    assert editing.editor.opened.document.notes == "Limps"
    assert documents.load_sheet(files[0]).notes == "Mine"
    editing.reject()


@one_game
def test_the_keys_that_play_on_add_no_empty_rounds_to_a_fight_that_is_over(gm):
    gm.window.opened.start()
    activate(gm.window)
    press("F8")
    rounds = gm.fight.round
    assert gm.fight.decided
    press("F8")
    press("Ctrl+R")
    assert gm.fight.round == rounds
