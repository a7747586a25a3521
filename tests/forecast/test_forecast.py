import json
import subprocess
import sys
from contextlib import closing

import pytest

from tabard.cli import main
from tabard.forecast import findings, runner
from tabard.forecast.referees import LoggingReferee, QuickReferee
from tabard.forecast.runner import Forecaster, play_batch
from tabard.forecast.scenario import Scenario
from tabard.rules.documents import paths
from tabard.rules.encounters.document import Member
from tabard.rules.fights.state import Status
from tabard.rules.fights.table import rulings
from tabard.storage import documents
from tests.support.fights import Script, encounter_of, fight_of
from tests.support.sheets import EXAMPLES, creature, example

TEMPLE = str(EXAMPLES / "temple-of-hekari.tabard")


def scenario_of(encounter, *then):
    return Scenario.of(documents.setup_of(encounter), None, then)


def brute(name, attack=8, impact="2d6", **fields):
    attacks = [{"name": "Club", "attack": attack, "defense": 8, "impact": impact}]
    return creature("dragonnet", name, attacks=attacks, **fields)


def test_the_answer_does_not_depend_on_the_number_of_workers(monkeypatch):
    monkeypatch.setattr(runner, "_BATCH_SECONDS", 0.02)
    scenario = scenario_of(example("temple-of-hekari"))
    alone = play_batch(scenario, 5, range(150))
    for workers in (0, 2):
        with closing(Forecaster(workers)) as forecaster:
            assert forecaster.tally(scenario, 150, 5) == alone
    assert play_batch(scenario, 6, range(150)) != alone


def test_workers_end_when_their_parent_dies():
    script = f"""
import os, pathlib
from tabard.forecast.runner import Forecaster
from tabard.forecast.scenario import Scenario
from tabard.storage import documents
setup = documents.setup_of(documents.load(pathlib.Path({TEMPLE!r})).document)
estimates = Forecaster(1).estimates(Scenario.of(setup), 100_000, 0)
next(estimates), next(estimates)
os._exit(7)
"""
    # A worker inherits the pipes, so the run ends only when it does.
    died = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=120)
    assert died.returncode == 7


def test_the_command_gives_the_contracts_keys(capsys):
    assert (
        main(["forecast", TEMPLE, "--fights", "100", "--seed", "1", "--json", "--workers", "0"])
        == 0
    )
    report = json.loads(capsys.readouterr().out)
    wins = {name: side["win"] for name, side in report["sides"].items()}
    assert (report["fights"], list(wins)) == (100, ["Party", "Guardians"])
    assert sum(wins.values()) + report["draw"] == pytest.approx(1)
    usual_margin = 1.96 * (wins["Party"] * (1 - wins["Party"]) / 100) ** 0.5
    assert report["sides"]["Party"]["margin"] == pytest.approx(usual_margin, abs=0.005)
    assert report["mean_rounds"] > 1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["forecast", TEMPLE, "--fights", "0"], "fights should be from 1"),
        (["forecast", TEMPLE, "--margin", "1"], "for 1%, give 0.01"),
        (["forecast", str(EXAMPLES / "neila.tabard")], "should be encounter"),
        (["odds", "1000000d1000000", "--at-least", "3"], "too many dice"),
        (["odds", "d1!", "--at-least", "3"], "for ever"),
        (["odds", "banana", "--at-least", "3"], "is not dice"),
    ],
)
def test_absurd_requests_are_refused(words, cause, capsys):
    assert main(words) == 2
    assert cause in capsys.readouterr().err


@pytest.mark.parametrize(
    ("dice", "least", "chance"),
    [
        ("d10!-d10!+1", 5, 0.239394),
        ("2d6kl1", 4, 1 / 4),
        ("4d6kh1", 4, 15 / 16),
        ("step 4", 7, 1 / 6),
    ],
)
def test_the_odds_command(dice, least, chance, capsys):
    assert main(["odds", dice, "--at-least", str(least), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["chance"] == pytest.approx(chance, abs=1e-6)


def test_a_fight_that_nobody_can_win_is_a_draw_after_a_hundred_rounds():
    harmless = brute("Moth", impact="0")
    ending = scenario_of(encounter_of([harmless], [harmless])).play(QuickReferee(0, 0))
    assert (ending.winner, ending.rounds) == (None, 100)


def test_a_forecast_goes_on_from_the_middle_of_a_fight():
    fight = fight_of([brute("Ann")], [brute("Bob")])
    rulings.set_status(fight, fight.fighters[1], Status.FLED, Script())
    assert play_batch(Scenario.of(fight.setup, fight), 0, range(20)).win(0) == 1
    assert fight.round == 1


def test_damage_carries_over_along_a_chain():
    # Each biter is sure to hit once for 3, and to be destroyed by the first blow back.
    hero, biter = brute("Hero", 500, "900"), brute("Biter", 500, "3")
    first = encounter_of([hero], [biter])
    second = encounter_of([brute("Stand-in")], [Member(sheet=biter)])
    scenario = scenario_of(first, second, second)
    ending = scenario.play(QuickReferee(0, 0))
    assert (ending.winner, ending.rounds, ending.damage[0]) == (0, 3, 9)
    assert scenario.side_names() == ["Party", "Foes", "Foes #2", "Foes #3"]


def test_a_chain_knows_a_friend_who_shares_a_name_with_later_foes():
    fight = fight_of([brute("Wolf")], [brute("Rat")])
    rulings.type_health(fight, fight.fighters[0], "=5", Script())
    rulings.set_status(fight, fight.fighters[1], Status.DEAD, Script())
    pack = encounter_of([brute("Nobody")], [Member(sheet=brute("Wolf", attack=-50), count=2)])
    _, second = Scenario.of(fight.setup, fight, [pack]).fights(QuickReferee(0, 0))
    friend = second.fighters[0]
    assert (friend.name, second.combat.health(friend).damage) == ("Wolf", 5)


def test_a_chain_stops_where_the_party_loses():
    hero = brute("Hero", 500, "900")
    chain = [
        encounter_of([hero], [foe])
        for foe in (
            brute("Moth", impact="0"),
            brute("Doom", 500, "900", natural_resistance=999),
            hero,
        )
    ]
    ending = scenario_of(*chain).play(QuickReferee(0, 0))
    assert (ending.winner, ending.dead, ending.rounds) == (2, ("Hero",), 2)


def test_focusing_on_the_weakest_picks_the_most_hurt():
    encounter = encounter_of([brute("Ann")], [brute("Fresh"), brute("Hurt", injury=9)])
    encounter = paths.put(encounter, ("sides", "party", "targeting"), "weakest")
    log = [event.text for event in findings.log_of(scenario_of(encounter), 0, 0)]
    assert log[1].startswith("Ann, Club at Hurt")


def test_the_worst_fight_is_played_again_as_it_was():
    scenario = scenario_of(example("temple-of-hekari"))
    tally = play_batch(scenario, 0, range(60))
    endings = [scenario.play(LoggingReferee(0, number)) for number in range(60)]
    assert len(endings[tally.worst_fight()].dead) == max(len(each.dead) for each in endings) > 0
