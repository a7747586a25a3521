"""What format 1 stored plays as it did."""

import json
from pathlib import Path

import pytest

from tabard.rules.fights import saving
from tabard.storage import documents
from tests.rules.games.dragonnet.helpers import dummy, played, totals, trained
from tests.rules.playing import give
from tests.support.fights import fight_of, take
from tests.support.sheets import problems, values

HERE = Path(__file__).parent / "format_1"


def opened(**fields):
    data = {"format": 1, "kind": "character", "system": "dragonnet", **fields}
    return documents.from_data(json.loads(json.dumps(data)), Path("a.tabard")).document


@pytest.mark.parametrize(
    ("injury", "body", "status"),
    [(70, 0, "dead"), (50, 0, "dead"), (50, 1, "down"), (35, 0, "down"), (34, 0, "able")],
)
def test_injury_far_past_a_base_is_a_failed_check(injury, body, status):
    sheet = opened(injury=injury, talents={"bod": body})
    assert fight_of([sheet], [dummy()]).fighters[0].status == status


def test_a_short_form_keeps_what_it_changed_of_a_library_spell():
    skills = trained("Elemental Power of Energy", 9, "Fire Elemental Focus", 4)
    sheet = opened(skills=skills, spells=[{"name": "fireball", "Damage": "3d6", "Range M": 60}])
    spell = sheet.spells[0]
    assert (problems(sheet), values(sheet)["damage:Fireball"]) == ([], "3d6")
    assert (spell.range, spell.area.radius, spell.save, spell.on_save) == ("60", 5, "AGI", "half")


def test_a_corrected_combat_modifier_still_holds():
    overrides = {"conditions.Partly immobile.Skill": -1, "conditions.Partly immobile.TD": 0}
    hero = opened(skills=trained("One-Handed Weapons", 8), gear=["Mace"])
    fight = fight_of([hero], [dummy()], overrides=overrides)
    hero, foe = fight.fighters
    give(fight, hero, "Held")
    take(fight, hero, "defend")
    take(fight, foe, "attack")
    assert totals(played(fight, -9, 0)) == [(-4, 7)]


def test_a_fight_with_a_spell_under_way_a_lasting_spell_and_a_pending_change():
    """Mire (d6, Slowed, RESISTANCE -1, 3 rounds) has just gone off, and Fireball is half cast."""
    encounter = documents.load(HERE / "spells.tabard").document
    fight = saving.load(documents.setup_of(encounter), encounter.fight)
    foe, seen = fight.fighters[2], []
    for rolls in ([], [0, 0, 9, 0, 2], [2], []):
        played(fight, *rolls)
        seen.append((foe.state.injury, foe.has("Slowed")))
    assert seen == [(2, True), (15, True), (18, True), (18, False)]


def test_a_deity_keeps_its_history():
    sheet = opened(deity={"name": "Ombra", "source": "custom", "history": "Rose from the fen."})
    assert sheet.deity.history == "Rose from the fen."
    assert "deity.history" not in str(problems(sheet))
