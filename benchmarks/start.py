"""From a new process to a painted sheet, against an empty window."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.measuring import Figure, megabytes, worst
from tabard.rules import registry
from tabard.storage.samples import Sample, samples

ROUNDS = 25


class Start(NamedTuple):
    ms: float
    megabytes: float


def largest_character(key: str) -> Sample:
    characters = (sample for sample in samples(key) if sample.kind == "character")
    return max(characters, key=lambda sample: sample.path.stat().st_size)


def environment(bytecode: str, home: str) -> dict[str, str]:
    """An installed program has its bytecode, whatever this shell says of writing it."""
    settings = {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}
    return {**os.environ, **settings, "TABARD_HOME": home}


def start(bytecode: str, arguments: list[str], title: str = "") -> Start:
    script = Path(__file__).with_name("first_paint.py")
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, script, *arguments],
            env=environment(bytecode, home),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as process:
            assert process.stdout is not None
            report = process.stdout.readline().decode()
            ms = (time.perf_counter() - began) * 1000
            assert report and report.startswith(title), f"{arguments} did not open"
            return Start(ms, megabytes(process.pid, "VmHWM"))


def handing_over(bytecode: str, arguments: list[str]) -> float:
    """Milliseconds until a second start has ended, its file taken by a Tabard that is running."""
    with tempfile.TemporaryDirectory() as home:
        env = environment(bytecode, home)
        command = [sys.executable, "-m", "tabard"]
        with subprocess.Popen(command, env=env) as running:
            while not Path(home, "running.lock").exists():
                time.sleep(0.05)
            times = []
            for _ in range(ROUNDS + 1):
                began = time.perf_counter()
                subprocess.run([*command, *arguments], env=env, check=True, timeout=30)
                times.append((time.perf_counter() - began) * 1000)
                time.sleep(0.5)
            running.kill()
    return statistics.median(times[1:])


def figures() -> Iterator[Figure]:
    characters = map(largest_character, registry.titles())
    runs = [([], ""), (["--libraries"], ""), *(([str(it.path)], it.name) for it in characters)]
    with tempfile.TemporaryDirectory() as bytecode:
        _, *rounds = ([start(bytecode, *run) for run in runs] for _ in range(ROUNDS + 1))
        second = handing_over(bytecode, runs[-1][0])
    empty, libraries, *games = (
        Start(*map(statistics.median, zip(*starts, strict=True)))
        for starts in zip(*rounds, strict=True)
    )
    named = dict(zip(registry.titles().values(), games, strict=True))
    times = {game: [it.ms, empty.ms] for game, it in named.items()}
    figure = worst("Start to a painted sheet, against an empty window", 4, times)
    floor = f"; the libraries alone make it {libraries.ms / empty.ms:.2f}"
    yield figure._replace(detail=figure.detail + floor)
    memory = {game: [it.megabytes, empty.megabytes] for game, it in named.items()}
    yield worst("Memory by then, against an empty window", 3, memory, "MB")
    handed = {"Handing over": [second, empty.ms]}
    yield worst("Handing a file to a running Tabard, against an empty window", 1.5, handed)
