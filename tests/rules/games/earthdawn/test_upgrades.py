"""Spells of format 1 stay attacks that need no matrix. The fight was saved by that release."""

from pathlib import Path

from tabard.rules import registry
from tabard.rules.campaigns.document import Campaign, problems_of
from tabard.rules.fights import saving
from tabard.rules.games.earthdawn.documents.powers import Spell
from tabard.storage import documents
from tabard.storage.packs import shipped_library
from tabard.storage.user_packs import UserPacks
from tests.rules.games.earthdawn.helpers import play, step
from tests.support.sheets import character, values

LATER = "Third Edition spells"


def test_a_declared_spell_is_cast_as_before():
    encounter = documents.load(Path(__file__).with_name("spell-in-format-1.tabard")).document
    fight = saving.load(documents.setup_of(encounter), encounter.fight)
    play(fight, 3, 1)
    script = play(fight, 7, 8)
    assert (step(script, "Fireball"), step(script, "Damage")) == (5 + 2, 5 + 3)
    assert fight.fighter(2).state.body.damage == 8 - 2
    assert fight.fighter(1).profile.matrices == ((1, 0),)


def test_a_short_form_keeps_its_figures_modifiers_and_keys(tmp_path):
    path = tmp_path / "old.tabard"
    path.write_text(
        """{"kind": "character", "system": "earthdawn", "spells": ["Zap", "Mind Dagger",
        {"name": "Fireball", "Effect": 3,
        "modifiers": [{"target": "spell_defense", "amount": 1}]}]}"""
    )
    shown = values(documents.load(path).document)
    steps = [shown[f"damage_step:{name}"] for name in ("Zap", "Mind Dagger", "Fireball")]
    assert (steps, shown["attack_step:Zap"], shown["spell_defense"]) == ([5, 7, 8], 5, 7)


def test_a_packs_spell_and_a_tables_row_stay_attacks(tmp_path):
    (tmp_path / "earthdawn").mkdir()
    (tmp_path / "earthdawn" / "old.toml").write_text('[[spell]]\nname = "Zap"\neffect = 4\n')
    assert UserPacks(tmp_path).library("earthdawn").find(Spell, "Zap").is_attack
    newer = {"name": "Zap", "threads": 1}
    assert registry.system("earthdawn").upgrade_entry("spell", newer) == newer


def test_the_later_spells_start_on_and_can_be_switched_off(tmp_path):
    packs = UserPacks(tmp_path)
    library = packs.library("earthdawn")
    assert library.find(Spell, "Mind Dagger").source == LATER
    packs.lend("a campaign", "earthdawn", off=[LATER])
    assert library.find(Spell, "Mind Dagger") is None
    packs.lend("a campaign", "earthdawn")
    assert library.find(Spell, "Mind Dagger")
    packs.switch("earthdawn", LATER, on=False)
    assert len(UserPacks(tmp_path).library("earthdawn").entries(Spell)) == 16


def test_a_campaign_lists_a_spell_from_a_pack_that_is_off():
    campaign = Campaign(kind="campaign", system="earthdawn", packs_off=(LATER,))
    sheet = character("earthdawn", spells=["Mind Dagger"])
    found = problems_of(registry.system("earthdawn"), shipped_library("earthdawn"), campaign, sheet)
    assert f"Mind Dagger is from {LATER}, which the campaign has switched off." in found
