"""How long the encounter window takes to answer in a fight of 200. See docs/performance.md."""

import os
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tabard.rules import registry
from tabard.rules.fights import preparing, rounds
from tabard.rules.fights.encounter import Member
from tabard.rules.moves import Move, settled
from tabard.storage import documents
from tabard.ui import theme
from tabard.ui.app import Workspace

COMBATANTS = 200


def milliseconds(work: Callable[[], object]) -> float:
    """Until the window has been painted again."""
    start = time.process_time()
    work()
    QApplication.processEvents()
    return (time.process_time() - start) * 1000


def measure(workspace: Workspace, key: str) -> None:
    system, encounter = registry.system(key), documents.new_encounter(key)
    numbers = system.quick_creature(settled(Move(""), lambda _: system.quick_fields))
    for side in encounter.sides:
        sheet = documents.new_sheet(key, {**numbers, "kind": "creature", "name": side.name})
        encounter, _ = preparing.add_member(
            encounter, side.id, Member(sheet=sheet, count=COMBATANTS // 2)
        )
    workspace.show(encounter)
    opened = workspace.encounters[-1].opened
    opened.start(seed=1)
    QApplication.processEvents()
    whole = milliseconds(lambda: opened.play("Round", rounds.play_round, automatic=True))

    def step() -> None:
        opened.play(
            "Step",
            lambda fight, referee: rounds.advance(fight, referee, automatic=True),
            automatic=True,
        )

    one = statistics.median(milliseconds(step) for _ in range(15))
    undo = statistics.median(milliseconds(opened.history.undo) for _ in range(15))
    print(f"{system.title}: a step {one:.0f} ms, an undo {undo:.0f} ms, a round {whole:.0f} ms")


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication()
    theme.install(application)
    with tempfile.TemporaryDirectory() as home:
        desk = Workspace(Path(home))
        for each in registry.titles():
            measure(desk, each)
            desk.forget(desk.encounters[-1].opened)
        desk.autosave.flush()
