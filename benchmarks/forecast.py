"""Exact odds and forecasts. `python -m benchmarks.forecast` profiles the latter."""

import cProfile
import multiprocessing
import pstats
import random
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial

import icepool

from benchmarks.measuring import TENFOLD_AIM, Figure, medians, megabytes, processor_ms, worst
from tabard.forecast.balance import balance
from tabard.forecast.knobs import count_knob
from tabard.forecast.referees import COUNTED_FIGHTS, QuickReferee
from tabard.forecast.runner import Forecaster, play_batch
from tabard.forecast.scenario import Scenario
from tabard.forecast.verdict import Goal
from tabard.rules.dice.notation import parse_dice
from tabard.rules.dice.odds import distribution
from tabard.rules.documents import paths
from tabard.rules.encounters import preparing
from tabard.rules.encounters.document import Encounter
from tabard.rules.play.checks import Check, Outcome
from tabard.rules.play.referee import Roller
from tabard.storage import documents
from tabard.storage.packs import data_folder

FIGHTS = 10_000
ON_GROUND = {
    "dragonnet": "the-salt-flats",
    "edd2": "the-moor",
    "earthdawn": "the-open-road",
    "dolmenwood": "the-sunken-lane",
}
_TIMED = range(COUNTED_FIGHTS, COUNTED_FIGHTS + 100)


def odds() -> Figure:
    def die(sides: int) -> icepool.Die[int]:
        return icepool.d(sides).explode(depth=15)

    questions: dict[str, Callable[[], icepool.Die[int]]] = {
        "2d6+4": lambda: 2 @ icepool.d6 + 4,
        "4d6kh1": lambda: icepool.d6.highest(4),
        "d10!-d10!+1": lambda: die(10) - die(10) + 1,
        "d10!-d10!-d10!+d10!": lambda: die(10) - die(10) - (die(10) - die(10)),
        "d20!+d8!+d6!": lambda: die(20) + die(8) + die(6),
        "d20!+d10!+d8!+2d6!": lambda: die(20) + die(10) + die(8) + 2 @ die(6),
    }
    distribution(parse_dice("3d7"))  # Loads numpy, as icepool has been loaded.
    ours = processor_ms(lambda: [distribution(parse_dice(it)).at_least(10) for it in questions])
    theirs = processor_ms(lambda: [ask().probability(">=", 10) for ask in questions.values()])
    detail = f"{theirs:.1f} / {ours:.1f} ms"
    return Figure(
        "icepool's time for odds, against ours", theirs / ours, 20, detail, higher_is_better=True
    )


def bare_temple(chance: Callable[[], float]) -> bool:
    """The temple fight with its numbers written in. Whether the party wins."""

    def die() -> int:
        total = 0
        while (face := int(chance() * 10) + 1) == 10:
            total += 10
        return total + face

    attack, defense, impact = (8, 11, 8, 8, 8), (14, 8, 8, 8, 8), (7, 2, 2, 2, 2)
    resistance, awake, alive = (6, 3, 5, 5, 5), (29, 26, 999, 999, 999), (42, 41, 40, 40, 40)
    injury, party, foes = [0] * 5, [0, 1], [2, 3, 4]
    while party and foes:
        target = {who: foes[n % len(foes)] for n, who in enumerate(party)}
        target |= {who: party[n % len(party)] for n, who in enumerate(foes)}
        hurt = set()
        for who, foe in target.items():
            guard = defense[foe] if target[foe] == who else 0
            if die() - die() + attack[who] >= die() - die() + guard:
                damage = int(chance() * 6) + int(chance() * 6) + 2 + impact[who] - resistance[foe]
                if damage > 0:
                    injury[foe] += damage
                    hurt.add(foe)
        for who in hurt:
            margins = (awake[who] - injury[who], alive[who] - injury[who])
            if any(margin < 10 and die() - die() + margin < 0 for margin in margins):
                (party if who < 2 else foes).remove(who)
    return bool(party)


def sample(game: str, name: str) -> Encounter:
    encounter = documents.load(data_folder("samples", game, f"{name}.tabard")).document
    assert isinstance(encounter, Encounter)
    return encounter


def temple() -> Encounter:
    return sample("dragonnet", "temple-of-hekari")


def throughput() -> Iterator[Figure]:
    chance, start = random.Random(0).random, time.perf_counter()
    bare_wins = sum(bare_temple(chance) for _ in range(FIGHTS)) / FIGHTS
    bare, start = time.perf_counter() - start, time.perf_counter()
    with closing(Forecaster(2)) as forecaster:
        estimates = forecaster.estimates(Scenario.of(documents.setup_of(temple())), FIGHTS, 0)
        next(estimates)
        first = time.perf_counter() - start
        *_, tally = estimates
        ours = time.perf_counter() - start
        memory = max(megabytes(each.pid, "VmHWM") for each in multiprocessing.active_children())
    detail = (
        f"{FIGHTS / ours:.0f} / {FIGHTS / bare:.0f}; "
        f"the party wins {tally.win(0):.1%} and {bare_wins:.1%}"
    )
    what = "Temple fights a second, against a bare loop"
    yield Figure(what, bare / ours, 0.3, detail, higher_is_better=True)
    yield Figure(
        "Seconds to a forecast's first estimate", first, 0.5, "from the encounter, as loaded"
    )
    yield Figure("MB in a forecast's worker", memory, 150, "the peak of the larger of two")


def played(encounter: Encounter, *, well: bool, distance: float | None) -> Scenario:
    encounter = paths.change(
        preparing.with_members(encounter, preparing.unplaced), distance=distance
    )
    for side in encounter.sides:
        encounter = paths.put(encounter, ("sides", side.id, "uses_options"), well)
    return Scenario.of(documents.setup_of(encounter))


def playing_well() -> Iterator[Figure]:
    """Each game's sample on ground, with both sides played plainly and then well."""
    costs, firsts = {}, {}
    for game, name in ON_GROUND.items():
        encounter = sample(game, name)
        scenarios = [
            played(encounter, well=it, distance=encounter.distance) for it in (True, False)
        ]
        start = time.perf_counter()
        with closing(Forecaster(0)) as forecaster:
            next(forecaster.estimates(scenarios[0], FIGHTS, 0))
        firsts[game] = time.perf_counter() - start
        costs[game] = medians(3, *(partial(ms_a_fight, each) for each in scenarios))
    yield worst("A well-played fight on ground, against a plain one there", 4, costs)
    detail = "; ".join(f"{game} {seconds:.2f}" for game, seconds in firsts.items())
    yield Figure("Seconds to its first estimate", max(firsts.values()), 0.5, detail)
    well, plain = medians(
        3,
        partial(ms_a_fight, played(temple(), well=True, distance=10)),
        partial(ms_a_fight, played(temple(), well=False, distance=None)),
    )
    what = "The temple well played on ground, against plain without ground"
    yield Figure(what, well / plain, 4, f"{well:.1f} / {plain:.1f} ms")


def ms_a_fight(scenario: Scenario) -> float:
    return processor_ms(lambda: play_batch(scenario, 0, _TIMED)) / len(_TIMED)


def balancing() -> Figure:
    setup = documents.setup_of(temple())
    skeletons = setup.encounter.sides[1].members[0].id
    knobs = [partial(count_knob, member_id=skeletons)]
    with closing(Forecaster(2)) as forecaster:
        *_, last = balance(forecaster, Scenario.of(setup), knobs, Goal("", 0.6), 0)
    detail = f"{last.settings[0]}, at which the party wins {last.tally.win(0):.1%}"
    return Figure("Fights to balance a count", last.fights, 12_000, detail)


class CountingReferee(QuickReferee):
    attacks = 0

    def check(self, who: Roller, check: Check, foe: Roller | None = None) -> Outcome:
        self.attacks += check.against is not None
        return super().check(who, check, foe)


def microseconds_an_attack(combatants: int) -> float:
    encounter = temple()
    for side, member in encounter.members():
        count = member.count * combatants // 5
        encounter = paths.put(encounter, ("sides", side.id, "members", member.id, "count"), count)
    scenario, referee = Scenario.of(documents.setup_of(encounter)), CountingReferee(0, 0)
    cost = processor_ms(lambda: [scenario.play(referee) for _ in range(5000 // combatants)])
    return cost / referee.attacks * 1000


def figures() -> Iterator[Figure]:
    yield odds()
    yield from throughput()
    yield from playing_well()
    yield balancing()
    large, small = medians(15, *(partial(microseconds_an_attack, count) for count in (100, 10)))
    detail = f"{large:.1f} / {small:.1f} us"
    yield Figure(
        "An attack among 100, against one among 10", large / small, TENFOLD_AIM / 10, detail
    )


def profile() -> None:
    scenario, profiler = Scenario.of(documents.setup_of(temple())), cProfile.Profile()
    profiler.runcall(play_batch, scenario, 0, range(500))
    pstats.Stats(profiler).strip_dirs().sort_stats("tottime").print_stats(20)


if __name__ == "__main__":
    profile()
