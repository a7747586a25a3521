"""Seeded random keys and menu commands in every window: nothing raises, and every file reopens.

For a longer hunt, set TABARD_RANDOM_USE to a first seed and a count of runs, such as `100,20`.
"""

import os
import shutil
from itertools import count
from random import Random

import pytest
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QApplication, QFileDialog

from tabard.rules import registry
from tabard.storage import documents, pack_files
from tabard.storage.samples import samples
from tabard.ui.printing import printer
from tabard.ui.toolkit import theme
from tabard.ui.widgets import dialogs
from tests.support.driving import settle
from tests.support.random_use import RandomUser, shown_windows

FIRST, RUNS = map(int, os.environ.get("TABARD_RANDOM_USE", "0,4").split(","))
STEPS = {"home": 5, "sheet": 30, "encounter": 15, "fight": 40, "campaign": 12, "library": 12}


@pytest.fixture(autouse=True)
def model_tester():
    """Left off here, where it would take most of the time."""


def game_folder(system, folder):
    """The game's samples, as the user's own files."""
    shutil.copytree(samples(system)[0].path.parent, folder)
    return {each.kind: folder / each.path.name for each in samples(system)}


def answer_the_systems_dialogs(monkeypatch, random, folder):
    numbers, files = count(), sorted(folder.glob("*.tabard"))
    answers = {
        "files_to_open": lambda *_: random.sample(files, random.randrange(2)),
        "file_to_open": lambda *_: random.choice([None, *files]),
        "file_to_save": lambda _, name, *__: folder / f"saved {next(numbers)}{name.suffix}",
    }
    for name, answer in answers.items():
        monkeypatch.setattr(dialogs, name, answer)
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    monkeypatch.setattr(printer, "choose_printer", lambda *_: None)
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda *_: True)
    # A change of theme styles every window again, which takes seconds and outlasts the test.
    monkeypatch.setattr(theme, "choose", lambda _: None)
    monkeypatch.setattr("secrets.randbits", random.getrandbits)


def window_for(place, workspace, system, files):
    """Opened again if a command has closed it."""
    if place == "library":
        if not (system in workspace.libraries and workspace.libraries[system].isVisible()):
            workspace.edit_library(system)
        return workspace.libraries[system]
    if place == "home":
        workspace.bring_forward(None)
        return workspace.main
    path = files[{"sheet": "character", "fight": "encounter"}.get(place, place)]
    workspace.open(path)
    if place == "sheet":
        return workspace.main
    opened = workspace.opened_at(path)
    if place == "fight" and not (opened.fight or opened.question):
        opened.start()
    return opened.parent()


def close_dialogs():
    while front := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        front.close()
        settle()
    for window in shown_windows():
        if window.parent():
            window.close()
    settle()


@pytest.mark.parametrize("seed", range(FIRST, FIRST + RUNS))
def test_random_use(seed, workspace, tmp_path, monkeypatch):
    games, random, folder = list(registry.titles()), Random(seed), tmp_path / "game"
    system, user = games[seed % len(games)], RandomUser(random)
    files = game_folder(system, folder)
    answer_the_systems_dialogs(monkeypatch, random, folder)
    try:
        for place, steps in STEPS.items():
            for _ in range(steps):
                if not (QApplication.activeModalWidget() or QApplication.activePopupWidget()):
                    window = window_for(place, workspace, system, files)
                user.step(window)
            close_dialogs()
            for number, opened in enumerate(workspace.documents()):
                documents.save(opened.whole(), folder / f"left by {place} {number}.tabard")
    finally:
        print("\n".join(user.done))
        close_dialogs()
    assert not [each.read_text() for each in (tmp_path / "home" / "logs").glob("*.log")]
    for path in folder.glob("*.tabard"):
        documents.load(path)
    for path in (tmp_path / "home" / "packs").glob("*/*.toml"):
        pack_files.load(path, path.parent.name)
