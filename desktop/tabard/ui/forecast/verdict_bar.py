"""The verdict on an encounter that is being prepared. It follows each change."""

from collections.abc import Generator
from functools import partial
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QSizePolicy

from tabard.rules.encounters.document import Encounter
from tabard.rules.fights.setup import Setup
from tabard.rules.fights.table.scene import forecast_basis
from tabard.storage import links
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.forecast.stream import Stream
from tabard.ui.toolkit import qt

if TYPE_CHECKING:
    from tabard.forecast.runner import Forecaster

_PAUSE_MS = 350
_MOST_EARLIER = 3
_MOST_NAMED = 2
_ROUGH_MARGIN = 3


class Said(NamedTuple):
    verdict: str
    basis: str = ""
    to_keep: str = ""
    """The answer in short, for the list of earlier ones."""


def _left_out(unused: dict[str, list[str]]) -> str:
    names = list(dict.fromkeys(name for each in unused.values() for name in each))
    if len(names) > _MOST_NAMED:
        return f" Forecast lists {len(names)} abilities that are left out."
    return f" Left out: {', '.join(names)}." if names else ""


def _verdicts(setup: Setup, forecaster: "Forecaster") -> Generator[Said, None, None]:
    from tabard.forecast import findings, runner, verdict
    from tabard.forecast.scenario import Scenario

    scenario = Scenario.of(setup)
    cast = findings.Cast.of(scenario)
    # Every answer has the same seed, so a difference between two comes from the change.
    for tally in forecaster.within(scenario, verdict.USUAL_MARGIN, runner.USUAL_FIGHTS, seed=0):
        if tally.fights < verdict.FEWEST_FIGHTS:
            yield Said("Playing the first fights…")
            continue
        without = _left_out(cast.unused(tally))
        margin = 100 * tally.margin(tally.win(0))
        text = verdict.verdict_text(tally)
        short = text.replace("the party ", "").replace("someone left ", "").replace("of its ", "")
        if margin > _ROUGH_MARGIN:
            short = f"rough, ± {margin:.0f}. {short}"
        yield Said(text, f"{tally.fights:,} fights, ± {margin:.1f}.{without}", short)


class VerdictBar(QFrame):
    starts_live: ClassVar[bool] = True

    balance_requested = Signal()

    def __init__(self, opened: OpenEncounter) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._opened = opened
        self._is_live = self.starts_live
        self._is_aside = False
        self._judged: Encounter | None = None
        self._last_answer: tuple[Encounter, str] | None = None
        self._history: list[str] = []
        self.stream = Stream()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)

        self.verdict = qt.label(role="heading", wrap=True)
        self.basis, self.earlier = qt.label(role="muted"), qt.label(role="muted")
        for line in (self.basis, self.earlier):
            line.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.earlier.hide()
        self._switch = qt.button("", self._toggle, "link")
        balance = qt.button("Balance…", self.balance_requested.emit, icon="scale")
        body = qt.row(qt.column(self.verdict, self.basis, spacing=1), self._switch, balance)
        body.setStretch(0, 1)
        # The bar grows upwards, so the buttons stay where they are as answers pile up.
        self.setLayout(qt.column(self.earlier, body, margin=8, spacing=3))

        self._pause.timeout.connect(self._judge)
        self.stream.stopped.connect(self._show_failure)
        opened.changed.connect(self._follow)

    def stand_aside(self, aside: bool) -> None:
        """While the forecast's own window has the processor."""
        self._is_aside = aside
        self._stop()
        self._follow()

    def _toggle(self) -> None:
        self._is_live = not self._is_live
        self._stop()
        self._follow()

    def _follow(self) -> None:
        self._switch.setText("Pause" if self._is_live else "Resume")
        if not self._is_live:
            self._show(Said("The verdict is paused"))
        elif self.isVisible() and not self._is_aside and not self._is_current():
            self.stream.cancel()
            self.verdict.setEnabled(False)
            self._pause.start()

    def _is_current(self) -> bool:
        now = forecast_basis(self._opened.document)
        return self._judged is not None and forecast_basis(self._judged) == now

    def _judge(self) -> None:
        encounter = self._opened.document
        self._keep_the_last_answer(encounter)
        self._judged = encounter
        if sum(bool(side.members) for side in encounter.sides) < 2 or links.unread_files(encounter):
            self._show(Said("Put someone on two sides, and a verdict will follow each change"))
            return
        setup = self._opened.settled.setup.revised(self._opened.with_files_read())
        self.stream.start(partial(_verdicts, setup), self._show_answer)

    def _keep_the_last_answer(self, encounter: Encounter) -> None:
        from tabard.forecast.verdict import changes_between

        if self._last_answer is None:
            return
        before, said = self._last_answer
        if forecast_basis(before) != forecast_basis(encounter):
            line = f"Before {changes_between(before, encounter)} — {said}"
            self._history = [*self._history, line][-_MOST_EARLIER:]
            self.earlier.setText("\n".join(self._history))
            self.earlier.setToolTip(qt.tip(self.earlier.text()))
            self.earlier.show()
            self._last_answer = None

    def _show_answer(self, said: Said) -> None:
        if self._judged and said.to_keep:
            self._last_answer = (self._judged, said.to_keep)
        self._show(said)

    def _show(self, said: Said) -> None:
        self.verdict.setText(said.verdict)
        self.verdict.setEnabled(True)
        self.basis.setText(said.basis)
        self.basis.setToolTip(qt.tip(said.basis))

    def _show_failure(self, reason: str) -> None:
        if reason:
            self._show(Said(reason))

    def _stop(self) -> None:
        if self.stream.running or self._pause.isActive() or not self._is_live:
            self._judged = None
        self._pause.stop()
        self.stream.close()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()
