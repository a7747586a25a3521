"""Speed of exact odds and of forecasts, as ratios from one run. See docs/performance.md."""

import cProfile
import multiprocessing
import pstats
import random
import sys
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import icepool

from tabard.forecast.referees import QuickReferee
from tabard.forecast.runner import Forecaster, play_batch
from tabard.forecast.scenario import Scenario
from tabard.rules import paths
from tabard.rules.checks import Check, Outcome
from tabard.rules.dice import parse_dice
from tabard.rules.fights.encounter import Encounter
from tabard.rules.odds import distribution
from tabard.rules.referee import Roller
from tabard.storage import documents
from tabard.storage.packs import data_folder

FIGHTS = 10_000


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def odds() -> None:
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
    ours = seconds(lambda: [distribution(parse_dice(text)).at_least(10) for text in questions])
    theirs = seconds(lambda: [ask().probability(">=", 10) for ask in questions.values()])
    print(f"Odds, cold: {theirs / ours:.0f} times as fast as icepool ({ours * 1000:.1f} ms)")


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


def temple() -> Encounter:
    encounter = documents.load(
        data_folder("samples", "dragonnet", "temple-of-hekari.tabard")
    ).document
    assert isinstance(encounter, Encounter)
    return encounter


def worker_megabytes() -> float | None:
    """The largest worker's peak memory, where Linux tells it."""
    files = (Path(f"/proc/{child.pid}/status") for child in multiprocessing.active_children())
    lines = (line for file in files if file.exists() for line in file.read_text().splitlines())
    return max(
        (int(line.split()[1]) / 1024 for line in lines if line.startswith("VmHWM")), default=None
    )


def throughput() -> None:
    chance, start = random.Random(0).random, time.perf_counter()
    bare_wins = sum(bare_temple(chance) for _ in range(FIGHTS)) / FIGHTS
    bare, start = time.perf_counter() - start, time.perf_counter()
    with closing(Forecaster(2)) as forecaster:
        estimates = forecaster.estimates(Scenario.of(documents.setup_of(temple())), FIGHTS, 0)
        next(estimates)
        first = time.perf_counter() - start
        *_, tally = estimates
        ours, memory = time.perf_counter() - start, worker_megabytes()
    print(f"Temple, two workers: {bare / ours:.2f} of a bare loop's fights a second")
    print(f"  {FIGHTS / ours:.0f} against {FIGHTS / bare:.0f} fights a second")
    print(f"  the party wins {tally.win(0):.1%} and {bare_wins:.1%}")
    print(
        f"  first estimate after {first:.2f} s; "
        + (f"{memory:.0f} MB a worker" if memory else "memory unknown")
    )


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
    return (
        seconds(lambda: [scenario.play(referee) for _ in range(5000 // combatants)])
        / referee.attacks
        * 1e6
    )


def scaling() -> None:
    small, large = microseconds_an_attack(10), microseconds_an_attack(100)
    print(f"An attack among 100 costs {large / small:.2f} times one among 10 ({small:.0f} us)")


def profile() -> None:
    scenario, profiler = Scenario.of(documents.setup_of(temple())), cProfile.Profile()
    profiler.runcall(play_batch, scenario, 0, range(500))
    pstats.Stats(profiler).strip_dirs().sort_stats("tottime").print_stats(20)


if __name__ == "__main__":
    for measure in (profile,) if "--profile" in sys.argv else (odds, throughput, scaling):
        measure()
