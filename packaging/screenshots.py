"""Make the README's screenshots again: `.venv/bin/python packaging/screenshots.py`."""

import os
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from tabard.rules.fights import rounds
from tabard.storage.packs import data_folder
from tabard.ui import theme
from tabard.ui.app import Workspace

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"


def shoot(window: QWidget, name: str) -> None:
    QTest.qWait(1000)  # Until changed values have stopped glowing.
    window.grab().save(str(IMAGES / name))


def main(workspace: Workspace) -> None:
    workspace.open(data_folder("samples", "dragonnet", "neila.tabard"))
    shoot(workspace.main, "editor.png")
    workspace.open(data_folder("samples", "dragonnet", "temple-of-hekari.tabard"))
    window = workspace.encounters[0]
    window.opened.start(seed=3)
    for _ in range(2):
        window.opened.play("Play the round", rounds.play_round, automatic=True)
    window.opened.play(
        "Declare", lambda fight, referee: rounds.plan_the_rest(fight, fight.fighters[1:], referee)
    )
    shoot(window, "encounter.png")
    workspace.forget(window.opened)
    workspace.autosave.flush()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication()
    theme.install(application)
    with tempfile.TemporaryDirectory() as home:
        main(Workspace(Path(home)))
