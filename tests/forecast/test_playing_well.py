"""Playing well is never worse than playing plainly."""

import math
import random
from pathlib import Path

import pytest

from tabard.forecast.findings import Cast, log_of
from tabard.forecast.runner import play_batch
from tabard.forecast.scenario import Scenario
from tabard.rules import registry
from tabard.rules.documents import paths
from tabard.rules.encounters import preparing
from tabard.rules.encounters.document import Member
from tabard.storage import documents
from tabard.storage.packs import data_folder, shipped_library
from tests.support.fights import encounter_of

FIGHTS = 40
GAMES = ("dragonnet", "edd2", "earthdawn", "dolmenwood")
HERE = Path(__file__).parent


def samples(game, kind):
    found = (documents.load(it).document for it in sorted(data_folder("samples", game).iterdir()))
    return [each for each in found if each.kind == kind]


def played(encounter, well, fights=FIGHTS):
    """With the sides at the places `well` played well, and the others plainly."""
    for place, side in enumerate(encounter.sides):
        encounter = paths.put(encounter, ("sides", side.id, "uses_options"), place in well)
    return play_batch(Scenario.of(documents.setup_of(encounter)), 0, range(fights))


def assert_never_worse(encounter, fights=FIGHTS):
    plain = played(encounter, (), fights)
    for side in (0, 1):
        well = played(encounter, (side,), fights)
        margin = math.hypot(*(it.margin(it.win(side)) for it in (plain, well)))
        assert well.win(side) >= plain.win(side) - margin, (encounter.name, side)


def random_encounter(game, seed):
    """Some of the sample characters, against creatures of about their level."""
    chance, system = random.Random(f"{game}/{seed}"), registry.system(game)
    party = chance.sample(samples(game, "character"), chance.randint(1, 3))
    level = sum(map(system.level_of, party)) / len(party)
    listed = chance.choices(list(shipped_library(game).creatures), k=5)
    creatures = [documents.new_sheet(game, each) for each in listed]
    creatures.sort(key=lambda sheet: abs(system.level_of(sheet) - level))
    foes = [Member(sheet=each, count=chance.randint(1, len(party))) for each in creatures[:2]]
    distance = chance.choice([None, 10 * system.vocabulary.space])
    return encounter_of(party, foes, distance=distance, name=f"{game} {seed}")


@pytest.mark.parametrize("game", GAMES)
def test_on_every_sample(game):
    for encounter in samples(game, "encounter"):
        is_a_battle = any(member.massed for _, member in encounter.members())
        assert_never_worse(encounter, 3 if is_a_battle else FIGHTS)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_with_a_random_party(game, seed):
    assert_never_worse(random_encounter(game, seed))


@pytest.mark.parametrize("well", [(), (0, 1)])
def test_a_wrestler_throws(well):
    encounter = documents.load(HERE / "dn-judo-punches.tabard").document
    tally = played(encounter, well, 200)
    assert tally.win(0) > 0.95
    assert any("Throw" in name for title, name in tally.abilities_used if title == "Hero")


def test_a_tiring_caster_joins_a_melee_that_is_one_run_away():
    """A second slow Fireball leaves her friend alone too long; across the flats there is time."""
    flats = documents.load(data_folder("samples", "dragonnet") / "the-salt-flats.tabard").document

    def fireballs(apart):
        scenario = Scenario.of(documents.setup_of(preparing.laid_out(flats, apart)))
        logs = (log_of(scenario, 0, number) for number in range(5))
        return sum("is casting Fireball" in event.text for log in logs for event in log) / 5

    assert fireballs(12) <= 1 < fireballs(60)


def test_a_dragon_that_is_played_well_leaves_a_plain_party_one_chance_in_four_at_most():
    encounter = documents.load(HERE / "dw-dragon.tabard").document
    assert played(encounter, (1,), 200).win(0) < 0.25


def test_a_dragon_in_a_new_encounter_breathes():
    party, foes = documents.load(HERE / "dw-dragon.tabard").document.sides
    encounter = documents.new_encounter("dolmenwood")
    for side, members in (("party", party.members), ("foes", foes.members)):
        for member in members:
            encounter, _ = preparing.add_member(encounter, side, member)
    scenario = Scenario.of(documents.setup_of(encounter))
    tally, cast = play_batch(scenario, 0, range(100)), Cast.of(scenario)
    dragon = foes.members[0].sheet.title
    assert tally.win(0) < 0.6
    assert dragon not in cast.unused(tally)
    assert dragon in cast.unused(played(encounter, (), 5))


def test_the_answer_does_not_depend_on_the_fights_played_before():
    (encounter, *_) = samples("earthdawn", "encounter")
    fresh, practised = (Scenario.of(documents.setup_of(encounter)) for _ in range(2))
    play_batch(practised, 1, range(5))
    assert play_batch(fresh, 0, range(5)) == play_batch(practised, 0, range(5))


def test_archers_shoot_from_afar_and_a_shout_is_not_spread_too_thin():
    road = documents.load(data_folder("samples", "earthdawn") / "the-open-road.tabard").document
    road = paths.put(road, ("sides", "bandits", "uses_options"), True)
    log = [event.text for event in log_of(Scenario.of(documents.setup_of(road)), 0, 1)]
    first_round = log[: log.index("Round 2")]
    assert any(line.startswith("Archer 2, Bow at") for line in first_round)
    shouts = [line for line in log if line.startswith("Gorrum Stonehail: Battle Shout on")]
    assert shouts and all(line.count(",") < 5 for line in shouts)
