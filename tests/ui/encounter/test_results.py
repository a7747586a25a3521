from tabard.storage import documents
from tests.support.driving import click, dialog, fill, press
from tests.support.fights import encounter_of
from tests.support.sheets import example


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
