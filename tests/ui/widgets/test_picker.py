from tabard.rules.documents.powers import Power
from tabard.ui.widgets.picker import Pick, PickModel, entry_picks


def test_search_ignores_case_and_accents_and_puts_the_best_names_first(qapp):
    model = PickModel()
    names = {"Great épée": "", "Dagger": "like an epee", "Épée": "", "Épée of note": "", "Club": ""}
    model.set_picks([Pick(name, "Weapon", summary, None) for name, summary in names.items()])
    model.search("EPEE")
    assert [pick.name for pick in model.shown] == ["Épée", "Épée of note", "Great épée", "Dagger"]


def test_a_match_lies_within_one_field_and_starts_a_word_if_it_spans_two(qapp):
    model = PickModel()
    names = {"Grimalkin": "Kindred", "Chain knife": "Gear", "Trinket": "Gear", "Red ink": "Gear"}
    model.set_picks([Pick(name, heading, "", None) for name, heading in names.items()])
    model.search("ink")
    assert [pick.name for pick in model.shown] == ["Red ink", "Trinket"]
    model.search("chainkn")
    assert [pick.name for pick in model.shown] == ["Chain knife"]


def test_a_powers_distances_have_the_games_unit():
    breath = Power.model_validate({"name": "Breath", "area": {"cone": 5}})
    (pick,) = entry_picks([breath], {}, "yd")
    assert "5 yd cone" in pick.summary
