"""Each encounter's verdict against the party as it stands, worked out in the background."""

from collections.abc import Generator, Sequence
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from tabard.forecast import evening
from tabard.forecast.runner import Forecaster
from tabard.forecast.scenario import Scenario
from tabard.rules.encounters.document import Encounter
from tabard.rules.errors import TabardError
from tabard.rules.fights.table.scene import forecast_basis
from tabard.storage import documents
from tabard.ui.forecast.stream import Stream
from tabard.ui.forecast.verdict_bar import VerdictBar

_PAUSE_MS = 350
_WAITING = "Playing it…"


def _verdicts(
    encounters: dict[int, Encounter], forecaster: Forecaster
) -> Generator[tuple[int, str, bool], None, None]:
    """With each one's place, and whether it is final. All get a rough one first."""
    # The rough ones do not wait for a worker to start.
    for player, most in ((Forecaster(0), evening.FIRST_FIGHTS), (forecaster, evening.MOST_FIGHTS)):
        for place, encounter in encounters.items():
            text = ""
            try:
                scenario = Scenario.of(documents.setup_of(encounter))
                for tally in player.within(scenario, evening.MARGIN, most, seed=0):
                    is_enough = tally.fights >= evening.FIRST_FIGHTS
                    yield place, (text := evening.short_verdict(tally) if is_enough else ""), False
            except TabardError as error:
                text = str(error)
            yield place, text, player is forecaster


class Verdicts(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.texts: list[str] = []
        self.stream = Stream()
        self._bases: list[object] = []
        self._open: dict[int, Encounter] = {}
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._judge)

    def follow(self, encounters: Sequence[Encounter | None]) -> None:
        """Only those that have changed are judged again."""
        bases = [each and forecast_basis(each) for each in encounters]
        if bases == self._bases:
            return
        settled = [(it, self.texts[n]) for n, it in enumerate(self._bases) if n not in self._open]
        self._bases = bases
        self.texts = [next((text for old, text in settled if old == it), "") for it in bases]
        self._open = {n: it for n, it in enumerate(encounters) if it and not self.texts[n]}
        if VerdictBar.starts_live:
            self.texts = [_WAITING if n in self._open else it for n, it in enumerate(self.texts)]
        self.stream.cancel()
        self.resume()

    def resume(self) -> None:
        if VerdictBar.starts_live and self._open:
            self._pause.start()

    def stop(self) -> None:
        self._pause.stop()
        self.stream.close()

    def _judge(self) -> None:
        self.stream.start(partial(_verdicts, dict(self._open)), self._receive)

    def _receive(self, said: tuple[int, str, bool]) -> None:
        place, text, is_final = said
        if is_final:
            self._open.pop(place, None)
        if text:
            self.texts[place] = text
            self.changed.emit()
