"""The forecast of an open encounter. It starts again whenever the encounter changes."""

from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QProgressBar, QTabWidget, QWidget

from tabard.forecast import findings, reasons
from tabard.forecast.runner import MOST_FIGHTS, USUAL_FIGHTS, Forecaster
from tabard.forecast.scenario import Scenario
from tabard.forecast.tally import Tally
from tabard.rules.documents import fields, paths
from tabard.rules.documents.fields import Field
from tabard.rules.encounters.document import Encounter, KeptForecast
from tabard.rules.errors import TabardError
from tabard.rules.fights.table.pages import TACTICS
from tabard.rules.fights.table.scene import Scene, forecast_basis
from tabard.rules.play.moves import Move
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.forecast.balancing import Balancing
from tabard.ui.forecast.results import Results
from tabard.ui.forecast.stream import Stream
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.forms import Form
from tabard.ui.widgets.log_view import LogModel, LogView

_FIGHTS = fields.integer("fights", "Fights", USUAL_FIGHTS, 1, MOST_FIGHTS)
_SEED = fields.integer("seed", "Seed", 0, 0, 999_999_999, "The same seed gives the same answer")
_PAUSE_MS = 250


class _Found(NamedTuple):
    scenario: Scenario
    seed: int
    cast: findings.Cast
    tally: Tally
    why: list[str]
    """The reasons that are known so far."""


def _estimates(
    scenario: Scenario, fights: int, seed: int, forecaster: Forecaster
) -> Generator[_Found, None, None]:
    cast = findings.Cast.of(scenario)
    # The reasons come early, since few wait for the last decimal of a long forecast.
    first = min(fights, reasons.COMPARED_FIGHTS)
    with closing(forecaster.estimates(scenario, first, seed)) as tallies:
        for tally in tallies:
            yield _Found(scenario, seed, cast, tally, [])
    seen = reasons.watch(scenario, seed, min(fights, reasons.WATCHED_FIGHTS))
    why = list(reasons.plain_reasons(scenario, seen))
    with closing(forecaster.estimates(scenario, fights, seed, tally)) as tallies:
        for tally in tallies:
            yield _Found(scenario, seed, cast, tally, why)
    if fights >= reasons.COMPARED_FIGHTS:
        for line in reasons.power_reasons(forecaster, scenario, seen, seed):
            why = [*why, line] if line else why
            yield _Found(scenario, seed, cast, tally, why)


class ForecastWindow(QDialog):
    manual_page = "gm#the-forecast"

    def __init__(self, parent: QWidget, opened: OpenEncounter) -> None:
        super().__init__(parent)
        self._opened = opened
        self._settings = Move("")
        self._then: list[Encounter] = []
        self._basis: object = None
        self._found: _Found | None = None
        self.stream = Stream(spare_cores=0)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.form = Form(opened.library)
        self._chain = qt.label(role="muted", wrap=True)
        self._unchain = qt.button("Clear", partial(self._set_chain, []), "link")
        self.unused = qt.label(role="muted", wrap=True)
        self._unused_card = qt.card("Left out of these fights", self.unused)
        self.reasons = qt.label(wrap=True)
        self._reasons_card = qt.card("What decides it", self.reasons)
        self.results = Results()
        self.failure = qt.label(role="heading", wrap=True)
        self.balancing = Balancing(opened)
        self.tabs = qt.named(QTabWidget(), "Findings")
        self.status = qt.label(role="muted", wrap=True)
        self._progress = qt.named(QProgressBar(textVisible=False), "Progress")
        self.run_button = qt.button("", self._run_or_cancel)
        self.typical = qt.button("A &typical fight", partial(self._show_log, worst=False))
        self.worst = qt.button("The &worst fight", partial(self._show_log, worst=True))
        self.keep = qt.button("&Keep for printing", self._keep)
        self._lay_out()
        self._pause.timeout.connect(self.run)
        self.form.edited.connect(self._set)
        self.balancing.form.answered.connect(self._run_soon)
        self.balancing.applied.connect(lambda: self.tabs.setCurrentIndex(0))
        self.tabs.currentChanged.connect(self._run_if_shown)
        self.stream.stopped.connect(self._show_stopped)
        opened.changed.connect(self._follow_the_encounter)

    def _lay_out(self) -> None:
        self.setWindowTitle("Forecast")
        self.tabs.setDocumentMode(True)
        self.tabs.tabBar().setProperty("role", "pages")
        self.tabs.tabBar().setDrawBase(False)
        self.failure.setAlignment(qt.CENTER)
        outcome = qt.panel(qt.column(self.failure, self.results))
        self.tabs.addTab(qt.scrolled(outcome), "&Outcome")
        self.tabs.addTab(self.balancing, "&Balance")
        chaining = qt.row(
            qt.button("Then &another encounter…", self._choose_next, "link"), None, self._unchain
        )
        tactics = qt.card("How it is played", self.form, chaining, self._chain)
        cards = qt.column(tactics, self._reasons_card, self._unused_card, None, spacing=8)
        settings = qt.scrolled(qt.panel(cards))
        self._reasons_card.hide()
        self._unused_card.hide()
        body = qt.row(settings, self.tabs, spacing=12)
        body.setStretch(0, 4)
        body.setStretch(1, 7)
        self._progress.setFixedSize(120, 8)
        buttons = (self.typical, self.worst, self.keep, qt.button("Close", self.reject))
        footer = qt.row(self.run_button, self._progress, self.status, *buttons)
        footer.setStretch(2, 1)
        self.setLayout(qt.column(body, footer, margin=12, spacing=10))
        qt.resize_within_screen(self, 1040, 640)

    def run(self) -> None:
        self._pause.stop()
        self.stream.cancel()
        seed, fights = self._settings[_SEED], self._settings[_FIGHTS]
        self._found = None
        try:
            scene = self._scene()
            if self.tabs.currentWidget() is self.balancing:
                chain = Scenario.of(scene.setup, None, self._then) if self._then else None
                search = self.balancing.search(scene.setup, chain, seed)
                self.stream.start(search, self.balancing.show_found, self.balancing.show_finished)
                self._progress.setRange(0, 0)
            else:
                scenario = Scenario.of(scene.setup, scene.fight, self._then)
                estimates = partial(_estimates, scenario, fights, seed)
                self.stream.start(estimates, self._show_estimate)
                self._progress.setRange(0, fights)
                self._progress.setValue(0)
        except TabardError as error:
            self._show_stopped(str(error))
            return
        self.status.setText("Playing…")
        self._show_findings(True)
        self._show_buttons()

    def _run_if_shown(self) -> None:
        if self.isVisible():
            self.run()

    def _scene(self) -> Scene:
        scene = self._opened.settled
        if scene.fight is None:
            # Members follow their files until the fight starts.
            scene = scene.copy()
            scene.revise(self._opened.with_files_read())
        return scene

    def _show_estimate(self, found: _Found) -> None:
        scenario, _, cast, tally, why = self._found = found
        self.reasons.setText("\n\n".join(why))
        self._reasons_card.setVisible(bool(why))
        self.results.show_tally(cast, tally)
        unused = [f"{name}: {', '.join(names)}" for name, names in cast.unused(tally).items()]
        self.unused.setText("\n".join(unused))
        self._unused_card.setVisible(bool(unused))
        self._progress.setValue(tally.fights)
        self.status.setText(", ".join([f"{tally.fights:,} fights", *findings.premises(scenario)]))
        self._show_buttons()

    def _show_stopped(self, reason: str) -> None:
        if reason:
            self._found = None
            self.status.setText(reason)
            self.failure.setText(reason)
            self._show_findings(False)
            self._unused_card.hide()
            self._reasons_card.hide()
        elif self._found is None:
            self.status.clear()
        self._show_buttons()

    def _show_findings(self, shown: bool) -> None:
        """Show the findings, or else the failure: old findings would be for another encounter."""
        for each in (self.results, self.balancing.findings):
            each.setVisible(shown)
        self.failure.setVisible(not shown)

    def _show_buttons(self) -> None:
        self.run_button.setText("&Stop" if self.stream.running else "&Run")
        self._progress.setVisible(self.stream.running)
        for each in (self.typical, self.worst, self.keep):
            each.setEnabled(self._found is not None)

    def _run_or_cancel(self) -> None:
        if self.stream.running:
            self.stream.cancel()
            if self.tabs.currentWidget() is self.balancing:
                self.balancing.show_stopped()
        else:
            self.run()

    def _run_soon(self) -> None:
        self.stream.cancel()
        self._found = None
        self.balancing.apply_button.setEnabled(False)
        self._show_buttons()
        self._pause.start()

    def _follow_the_encounter(self) -> None:
        scene = self._opened.settled
        basis = (scene.fight, forecast_basis(scene.encounter))
        self.form.setEnabled(self._opened.question is None)
        if not self.isVisible() or basis == self._basis:
            return
        self._basis = basis
        shown: list[Field] = []
        values, metrics = dict(self._settings.args), self.fontMetrics()
        for side in scene.encounter.sides:
            name = metrics.elidedText(side.name, Qt.TextElideMode.ElideRight, 6 * metrics.height())
            for tactic in TACTICS:
                if tactic.key == "manner" and not side.uses_options:
                    continue
                key = f"{tactic.key}:{side.id}"
                shown.append(replace(tactic, key=key, label=f"{name}: {tactic.label.lower()}"))
                values[key] = getattr(side, tactic.key)
        self.form.show_fields([*shown, _FIGHTS, _SEED], values)
        self.balancing.show_setup(scene.setup)
        self._run_soon()

    def _set(self, field: Field, value: object) -> None:
        tactic, _, side = field.key.partition(":")
        if side:
            self._opened.enter(("sides", side, tactic), value, "tactics")
            self._opened.finish_typing()
        else:
            self._settings = self._settings.having(field, value)
            self._run_soon()

    def _choose_next(self) -> None:
        with dialogs.errors_shown(self):
            versions = self._opened.versions
            assert versions is not None
            chosen = (
                versions.load_whole(path, ("encounter",)) for path in dialogs.files_to_open(self)
            )
            self._set_chain(
                [*self._then, *(each for each in chosen if isinstance(each, Encounter))]
            )

    def _set_chain(self, then: list[Encounter]) -> None:
        self._then = then
        titles = ", then ".join(each.title for each in then)
        self._chain.setText(f"Then {titles}. The first side goes on as it stands, with no rest.")
        self._chain.setVisible(bool(then))
        self._unchain.setVisible(bool(then))
        self._run_soon()

    def _show_log(self, *, worst: bool) -> None:
        if self._found:
            scenario, seed, _, tally, _ = self._found
            number = tally.worst_fight() if worst else tally.typical_fight()
            dialog = QDialog(self)
            dialog.setWindowTitle(
                f"{'The worst' if worst else 'A typical'} fight: number {number + 1:,}"
            )
            log = LogView(LogModel(findings.log_of(scenario, seed, number), dialog, folds=True))
            dialog.setLayout(qt.column(log, margin=8))
            qt.resize_within_screen(dialog, 520, 600)
            dialogs.show(dialog)
            log.scrollToTop()

    def _keep(self) -> None:
        if self._found:
            scenario, _, cast, tally, why = self._found
            lines = findings.as_lines(cast, tally, *findings.premises(scenario))
            kept = KeptForecast(lines=(*lines, *why))
            self._opened.commit(
                "Keep the forecast", paths.change(self._opened.document, forecast=kept)
            )
            if self._opened.document.forecast == kept:
                self.status.setText("It will print with the encounter.")

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._basis = None
            self._set_chain(self._then)
            self._follow_the_encounter()
            self.run()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._pause.stop()
            self.stream.close()
