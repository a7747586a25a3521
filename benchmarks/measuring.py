"""Clocks, and figures with their aims."""

import statistics
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

Trial = Callable[[], float]
"""Does something once, and returns what it cost."""

TENFOLD_AIM = 12


class Figure(NamedTuple):
    what: str
    value: float
    aim: float
    detail: str
    higher_is_better: bool = False

    def __str__(self) -> str:
        holds = self.value >= self.aim if self.higher_is_better else self.value <= self.aim
        aim = f"{'at least' if self.higher_is_better else 'at most'} {self.aim:g}"
        verdict = "ok" if holds else "MISSED"
        return f"{verdict:6} {self.what}: {self.value:.2f} ({aim})\n       {self.detail}"


def processor_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def medians(rounds: int, *trials: Trial) -> list[float]:
    """The trials take turns, so that a busy moment slows them alike. A first round is not kept."""
    costs = [[trial() for trial in trials] for _ in range(rounds + 1)]
    return [statistics.median(each) for each in zip(*costs[1:], strict=True)]


def worst(what: str, aim: float, games: Mapping[str, list[float]], unit: str = "ms") -> Figure:
    """The highest of the games' ratios. Each game has a cost, and what it is compared with."""
    detail = "; ".join(f"{game} {cost:.1f} / {base:.1f}" for game, (cost, base) in games.items())
    return Figure(what, max(cost / base for cost, base in games.values()), aim, f"{detail} {unit}")


def megabytes(process: int | None, measure: str) -> float:
    """Linux's `VmRSS` (resident now) or `VmHWM` (at the most) of a process; None is this one."""
    lines = Path(f"/proc/{process or 'self'}/status").read_text().splitlines()
    return next(int(line.split()[1]) / 1024 for line in lines if line.startswith(measure))
