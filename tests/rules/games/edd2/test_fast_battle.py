import pytest

from tabard.rules.encounters.document import Member
from tabard.rules.fights import plans, rounds, saving
from tabard.rules.fights.table import rulings
from tabard.rules.play.referee import TableReferee
from tests.rules.games.edd2.helpers import beast, do, hero, mass, names, prompts, shipped
from tests.rules.playing import begun, give, health, run
from tests.support.fights import Script, fight_of, outlook
from tests.support.sheets import values

AXE = {"name": "Obsidian axe", "damage_bonus": 2}


def champion(attacks=4, weapon=AXE, **fields):
    fields = {"hd": 20, "worn_armor": 5, "immune": ["paralyzation"], **fields}
    return hero(attacks_per_round=attacks, weapons=[weapon], **fields)


def armies():
    return begun([mass("Soldier", 2000)], [mass("Ghoul", 3000)])


def test_base_12_is_36_against_armor_4():
    assert values(champion())["fast_battle_base"] == 12
    fight, one, foe = begun([champion()], [beast(hd=50, armor=4)])
    do(fight, one, "fast_battle")
    assert health(fight, foe) == 50
    do(fight, one, "fast_round")
    assert health(fight, foe) == 14


def test_three_fighters_kill_35_ghouls_and_take_8_each():
    party = [champion(), champion(), champion(weapon="Sword")]  # 12 + 12 + 4, times 5, is 140.
    fight, *heroes, ghouls = begun(party, [mass("Ghoul", 500)])
    assert outlook(fight, ghouls, "fast_round")["Ghoul loses"] == "35"
    run(rounds.advance, fight)
    assert (ghouls.count, [health(fight, each) for each in heroes]) == (465, [12, 12, 12])


@pytest.mark.parametrize(("rolled", "taken"), [(5, 4), (10, 8), (15, 12)])
def test_variation_runs_from_half_to_one_and_a_half_with_a_save_for_each_hit(rolled, taken):
    fight, one, _ = begun([champion(immune=[])], [mass("Ghoul", 500)], variation="heroes")
    run(rounds.advance, fight, rolled, *[4] * taken)
    assert (health(fight, one), names(one)) == (20 - taken, [])


def test_a_failed_save_paralyzes_and_suggests_normal_rounds():
    fight, one, _ = begun([champion(immune=[], save_bonus=2)], [mass("Ghoul", 500)])
    assert outlook(fight, one, "fast_round")["Hero, Paralyzing poison"] == "65.6%"  # 1 - (7/8)⁸
    script = run(rounds.advance, fight, 4, 3)
    assert names(one) == ["Paralyzed"]
    assert "Hero is out of action" in prompts(script)[0]


ALL_SAVE = [4] * 10


def test_3000_ghouls_against_2000_soldiers():
    fight, soldiers, ghouls = armies()
    run(rounds.advance, fight, *ALL_SAVE)
    assert (len(fight.fighters), soldiers.count, ghouls.count) == (2, 1900, 2875)
    rulings.type_health(fight, soldiers, "=1850", Script())  # The GM's 150.
    assert fight.combat.health(soldiers).text == "1,850 of 2,000"


def test_paralysis_of_a_mass_is_rolled():
    fight, soldiers, _ = armies()
    run(rounds.advance, fight, *[3, 4] * 5)
    assert soldiers.count == 1850  # Half of 300 hits, the 100 slain among them.


def test_tabard_plays_the_armies_to_the_end():
    fight, soldiers, ghouls = armies()
    run(rounds.play_out, fight, *ALL_SAVE * 19)
    # 20 rounds of 100 use up the soldiers, who take 20 times 125 ghouls with them.
    assert (fight.round, soldiers.status, ghouls.count) == (20, "dead", 500)


def test_damage_left_over_carries_to_the_next_round():
    fight, _, ghouls = begun([champion(2, "Sword")], [mass("Ghoul", 100)], around_one=1)
    left = []
    for _ in range(2):
        run(rounds.advance, fight)
        left.append(ghouls.count)
    assert left == [98, 95]


def test_the_limit_on_how_many_engage_can_change():
    fight, soldiers, ghouls = armies()
    do(fight, soldiers, "fast_round", *ALL_SAVE, front=12)
    assert (soldiers.count, ghouls.count) == (1988, 2985)
    assert saving.load(fight.setup, saving.dump(fight)) == fight


def test_resistances_count():
    foes = Member(sheet=beast(hd=1, mystical="iron", resistant=["physical"]), count=99, massed=True)
    fight, _, wights = begun([champion()], [foes])
    run(rounds.advance, fight)
    assert wights.count == 89  # 4 attacks of (3 - 2) / 2, five times.


def test_damage_goes_on_from_one_single_foe_to_the_next():
    fight = fight_of([champion(2, "Sword")], [Member(sheet=shipped("Ghoul"), count=6)])
    one, *ghouls = fight.fighters
    do(fight, one, "fast_battle")
    run(rounds.advance, fight)
    run(rounds.advance, fight, 1, 1)
    assert [health(fight, each) for each in ghouls] == [0, 0, 2, 4, 4, 4]
    assert health(fight, one) == 12  # Only four reach him.


def test_a_caster_who_stands_apart_has_six_turns():
    spell = {"name": "Fire", "reach": "area", "damage": 4, "types": ["fire"]}
    mage = hero(magic_level=2, magic_points=9, spells=[spell])
    fight = fight_of([mage, champion(1, "Sword")], [mass("Ghoul", 100)])
    one, _, ghouls = fight.fighters
    do(fight, one, "part", part="apart")
    run(rounds.advance, fight)
    for _ in range(6):
        assert fight.actor is one
        do(fight, one, "spell", targets=[ghouls.id], caught=3)
    do(fight, one, "fast_round")
    assert (ghouls.count, health(fight, one), fight.round) == (100 - 18 - 1, 10, 2)


def test_a_round_is_a_minute_of_an_enchantment():
    ward = {"name": "Ward", "reach": "self", "rounds": 15}
    fight, one, _ = begun([champion(magic_level=2, magic_points=1, spells=[ward])], [beast(hd=999)])
    do(fight, one, "spell")
    do(fight, one, "fast_battle")
    assert fight.combat.phase_label(fight) == "Fast Battle follows"
    run(rounds.end_turn, fight)
    seen = []
    for _ in range(2):
        run(rounds.advance, fight)
        seen.append(names(one))
    assert seen == [["Ward"], []]


def test_normal_rounds_keep_the_losses_and_the_mass_fights_on():
    fight, one, ghouls = begun([champion(2, "Sword")], [mass("Ghoul", 100)])
    run(rounds.advance, fight)
    do(fight, one, "normal_rounds")
    assert (fight.actor, health(fight, one), ghouls.count) == (one, 12, 98)
    do(fight, one, "attack", 2)
    do(fight, one, "attack", 2)  # The one in front had 2 damage already.
    assert ghouls.count == 97
    run(rounds.play_side, fight, 5, 5, 1, 1)
    assert health(fight, one) == 10


def test_one_blow_fells_one_of_a_mass():
    fight, one, kobolds = begun([champion()], [mass("Kobold", 10)])
    do(fight, one, "normal_rounds")
    do(fight, one, "attack", 6)
    assert kobolds.count == 9


def test_some_can_step_out_of_a_mass():
    fight, _, ghouls = begun([champion(2, "Sword")], [mass("Ghoul", 5)], around_one=1)
    run(rounds.advance, fight)
    do(fight, ghouls, "step_out", number=3)
    assert (ghouls.status, fight.round) == ("removed", 2)
    assert [health(fight, each) for each in fight.fighters[2:]] == [2, 4, 4]


def test_those_who_step_out_of_a_blinded_mass_hit_only_on_a_6():
    fight, _, ghouls = begun([champion()], [mass("Ghoul", 5)])
    give(fight, ghouls, "Blinded")
    do(fight, ghouls, "step_out", number=1)
    assert "hits only on a 6" in fight.fighters[-1].tags


def test_two_masses_finish_a_fight_in_normal_rounds():
    fight, soldiers, _ = begun([mass("Soldier", 30)], [mass("Ghoul", 20)])
    do(fight, soldiers, "normal_rounds")
    rounds.play_out(fight, TableReferee(1, automatic=True))
    assert sorted(each.status for each in fight.fighters) == ["able", "dead"]
    assert [each.count + each.state.fallen for each in fight.fighters] == [30, 20]


def test_special_attacks_suggest_normal_rounds():
    bears = Member(sheet=beast(attacks=[{"name": "Hug", "form": "grab"}]), count=99, massed=True)
    fight, *_ = begun([champion(hd=99)], [bears])
    assert "only the damage of Hug" in prompts(run(rounds.advance, fight))[0]


def test_an_untouched_round_changes_its_mode_and_keeps_its_number():
    fight, one, _ = begun([champion()], [mass("Ghoul", 100)])
    do(fight, one, "normal_rounds")
    assert (fight.round, fight.actor, fight.combat.phase_label(fight)) == (1, one, "")
    do(fight, one, "fast_battle")
    assert (fight.round, fight.combat.phase_label(fight)) == (1, "Fast Battle")
    do(fight, one, "fast_round")
    assert (fight.round, health(fight, one)) == (2, 12)


def test_switching_back_and_forth_begins_a_turn_once():
    fight, one, _ = begun([champion()], [mass("Ghoul", 100)])
    give(fight, one, "Stupid")
    assert do(fight, one, "normal_rounds", 2).thrown == ["d6"]
    do(fight, one, "fast_battle")
    assert do(fight, one, "normal_rounds").thrown == []


def test_standing_apart_holds_from_the_round_under_way_and_is_not_undone_in_it():
    fight, _, one, ghouls = begun([champion(), champion()], [mass("Ghoul", 100)])
    do(fight, one, "part", part="apart")
    assert (fight.round, fight.actor) == (1, one)
    do(fight, one, "attack", 1)
    assert "part" not in {action.key for action in plans.offered(fight, one)}
    for _ in range(5):
        do(fight, one, "next_turn")
    for _ in range(4):
        do(fight, one, "attack", 1)
    do(fight, one, "fast_round")
    assert (ghouls.count, health(fight, one)) == (85, 20)


def test_a_creature_s_part_is_a_whole_set_of_attacks():
    attacks = [{"name": "Whip"}, {"name": "Claw", "count": 2, "alternative": True}, "Bite"]
    fight, one, ghouls = begun([beast(attacks=attacks)], [mass("Ghoul", 100)])
    do(fight, one, "part", part="with claw")
    assert outlook(fight, ghouls, "fast_round")["Ghoul loses"] == "3"  # 3 × 5 damage.


def test_the_blinded_shoot_nothing_in_a_fast_battle():
    fight, one, _ = begun([champion(weapon="Bow")], [mass("Ghoul", 100)])
    give(fight, one, "Blinded")
    assert "Ghoul loses" not in outlook(fight, one, "fast_round")


def test_each_hit_of_a_fast_battle_may_wake_a_sleeper():
    fight, one, _ = begun([champion()], [mass("Ghoul", 100)])
    give(fight, one, "Asleep")
    run(rounds.advance, fight, 4, 6, 3)
    assert names(one) == []


def test_fear_is_faced_before_the_odds_of_a_fast_round_are_shown():
    horrors = Member(sheet=beast(hd=1, special=["terror"]), count=99, massed=True)
    fight, one, _ = begun([champion(hd=9)], [horrors])
    assert outlook(fight, one, "fast_round")["Beast loses"] == "12"  # Base 12, hitting on a 6.


def clashed(target, *rolls, damage_taken=0, **attack):
    """One Fast Battle round of a single attack, which hits armor 2 five times."""
    foe = beast(damage=damage_taken, attacks=[{"name": "Touch", **attack}])
    fight, one, other = begun([target], [foe])
    do(fight, one, "fast_battle")
    do(fight, one, "fast_round", *rolls)
    return fight, one, other


def test_a_feeder_heals_in_a_fast_battle():
    fight, one, _ = clashed(beast(hd=20, damage=10, feeds=["fire"]), types=["fire"])
    assert health(fight, one) == 15


def test_life_drain_feeds_the_attacker_in_a_fast_battle():
    fight, one, foe = clashed(beast(hd=20), damage_taken=8, damage=2, types=["life drain"])
    assert (health(fight, one), health(fight, foe)) == (10, 7)


def test_hd_are_drained_in_a_fast_battle():
    assert clashed(beast(hd=20), drains_hd=1)[1].state.drained_hd == 5


def test_a_save_that_stops_all_counts_in_a_fast_battle():
    fight, one, _ = clashed(beast(hd=20), damage=2, save="all")
    assert health(fight, one) == 15


def test_a_gaze_is_met_three_times_in_a_fast_battle():
    fight, one, _ = begun([beast()], [beast(attacks=[{"name": "Eyes", "form": "gaze"}])], 1)
    do(fight, one, "fast_battle")
    do(fight, one, "fast_round")
    assert health(fight, one) == 7
