"""Make the manual's pictures again: `.venv/bin/python packaging/screenshots.py`."""

import os
import tempfile
from pathlib import Path
from random import Random
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QSize, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication, QWidget

from tabard.printing import pdf
from tabard.printing.job import Job
from tabard.rules.campaigns.proposal import Proposal
from tabard.rules.fights import rounds
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import TableReferee
from tabard.storage import documents
from tabard.storage.packs import data_folder, shipped_library
from tabard.ui.app import Workspace
from tabard.ui.documents.open_campaign import now
from tabard.ui.forecast.window import ForecastWindow
from tabard.ui.printing.pages import Pages
from tabard.ui.toolkit import theme

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
CHARACTER = data_folder("samples", "dragonnet", "wren.tabard")
CASTER = data_folder("samples", "earthdawn", "pim.tabard")
FIGHT = data_folder("samples", "dolmenwood", "the-sunken-lane.tabard")
FORECAST = data_folder("samples", "dolmenwood", "barrow-door.tabard")
CAMPAIGN = data_folder("samples", "dolmenwood", "under-the-barrow.tabard")
SCREEN, A4 = QSize(1280, 720), QSize(794, 1123)


def shoot(window: QWidget, name: str, size: QSize = SCREEN) -> None:
    window.resize(size)
    waiting = QEventLoop()
    QTimer.singleShot(1000, waiting.quit)  # Until changed values have stopped glowing.
    waiting.exec()
    window.grab().save(str(IMAGES / name))


def editor(workspace: Workspace) -> None:
    workspace.open(CHARACTER)
    workspace.main.editors()[-1].pages.leave_play()
    shoot(workspace.main, "editor.png")


def play(workspace: Workspace) -> None:
    workspace.open(CASTER)
    sheet = workspace.main.editors()[-1]
    with patch("secrets.randbits", Random(1).getrandbits):
        sheet.make_move(Move("test", {"ability": "Initiative"}))
        sheet.make_move(Move("damage", {"amount": 9}))
        sheet.make_move(Move("test", {"ability": "attack:dagger"}))
    sheet.rolls.show_odds(Move("test", {"ability": "PER"}))
    shoot(workspace.main, "play.png")
    sheet.opened.history.setClean()


def encounter(workspace: Workspace) -> None:
    workspace.open(FIGHT)
    window = workspace.encounters[-1]
    window.opened.start(seed=3)
    window.opened.play("Play the round", rounds.play_round, automatic=True)
    theme.choose("dark")
    shoot(window, "encounter.png")
    theme.choose("light")
    window.opened.history.setClean()


def forecast(workspace: Workspace) -> None:
    workspace.open(FORECAST)
    window = ForecastWindow(workspace.encounters[-1], workspace.encounters[-1].opened)
    waiting = QEventLoop()
    window.stream.stopped.connect(waiting.quit)
    window.show()
    waiting.exec()
    shoot(window, "forecast.png", QSize(1040, 585))


def campaign(workspace: Workspace) -> None:
    workspace.open(CAMPAIGN)
    window = workspace.campaigns[-1]
    for deed, answers in (
        ("harm", {"dice": "2", "party_who": [1, 3]}),
        ("light", {}),
        ("treasure", {"coins": "90"}),
    ):
        party, move = window.opened.party(), Move(deed, answers)
        proposal = Proposal(party, window.opened.document, window.commands.deeds[deed], move)
        window.opened.take(proposal.perform(deed, now(), TableReferee(1)))
    waiting = QEventLoop()
    window.commands.verdicts.stream.stopped.connect(waiting.quit)
    waiting.exec()
    shoot(window, "campaign.png")


def printed_sheet() -> None:
    pages = Pages()
    pages.show(pdf.typeset([documents.load_sheet(CHARACTER)], shipped_library, Job("a4")))
    paper = QImage(A4, QImage.Format.Format_RGB32)
    paper.fill(Qt.GlobalColor.white)
    with QPainter(paper) as painter:
        painter.drawImage(0, 0, pages.render(0, A4))
    paper.save(str(IMAGES / "sheet.png"))


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    application = QApplication()
    theme.install(application)
    printed_sheet()
    with tempfile.TemporaryDirectory() as home:
        workspace = Workspace(Path(home))
        for picture in (editor, play, encounter, campaign, forecast):
            picture(workspace)
        workspace.quit()
        workspace.autosave.flush()
