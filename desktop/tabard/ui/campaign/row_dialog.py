"""The evening's encounters in a row: their forecast with rests between them, and their packet."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QWidget

from tabard.forecast import evening, verdict
from tabard.forecast.scenario import Scenario
from tabard.forecast.tally import Tally
from tabard.rules import registry
from tabard.rules.documents import fields
from tabard.rules.documents.fields import Choice, Field
from tabard.rules.documents.library import Library
from tabard.rules.encounters.document import Encounter
from tabard.rules.errors import TabardError
from tabard.rules.play.checks import Outlook
from tabard.rules.play.moves import Move, settled
from tabard.storage import documents
from tabard.ui.forecast.stream import Stream
from tabard.ui.toolkit import qt
from tabard.ui.widgets.forms import Form, OutlookView

_NO_REST = -1


class RowDialog(QDialog):
    packet_requested = Signal(object)
    """The encounters that are ticked."""

    def __init__(
        self,
        parent: QWidget,
        library: Library,
        encounters: Sequence[Encounter],
        ticked: Sequence[bool],
    ) -> None:
        super().__init__(parent)
        self._encounters = encounters
        self._rests = registry.evening(encounters[0].system).rests
        self._ticks = [
            fields.flag(f"plays:{place}", each.title, default=ticked[place])
            for place, each in enumerate(encounters)
        ]
        self._answers = Move("")
        self.stream = Stream()
        self.form = Form(library)
        self.verdict = qt.label(role="sentence", wrap=True)
        self.outlook = OutlookView()
        self._packet = qt.button("Export as one &packet…", self._export, icon="file-down")
        buttons = qt.row(self._packet, None, qt.button("Close", self.reject))
        parts = (self.form, self.verdict, self.outlook, None, buttons)
        self.setLayout(qt.column(*parts, margin=14, spacing=10))
        self.setWindowTitle("The encounters in a row")
        qt.resize_within_screen(self, 560, 200 + 70 * len(encounters))
        self.form.edited.connect(self._set)
        self.stream.stopped.connect(self._show_failure)
        # Not `finished`, which is not sent when Quit closes the window under the dialog.
        self.destroyed.connect(self.stream.close)
        self._forecast()

    def _places(self, answers: Move) -> list[int]:
        return [place for place, tick in enumerate(self._ticks) if answers[tick]]

    def _rest_field(self, place: int) -> Field[int]:
        rests = (Choice(number, each.label) for number, each in enumerate(self._rests))
        return fields.one_of(f"rest:{place}", "Then rest", [Choice(_NO_REST, "Not at all"), *rests])

    def _fields(self, answers: Move) -> list[Field]:
        asked: list[Field] = []
        for place, tick in enumerate(self._ticks):
            is_followed = place in self._places(answers)[:-1]
            asked += [tick, self._rest_field(place)] if is_followed else [tick]
        return asked

    def _set(self, field: Field, value: object) -> None:
        self._answers = self._answers.having(field, value)
        self._forecast()

    def _forecast(self) -> None:
        answers = settled(self._answers, self._fields)
        self.form.show_fields(self._fields(answers), answers.args)
        self.stream.cancel()
        self.outlook.show_outlooks(())
        places = self._places(answers)
        self._packet.setEnabled(bool(places))
        self.verdict.setText("Playing them…" if places else "Tick at least one encounter.")
        if not places:
            return
        numbers = (answers[self._rest_field(place)] for place in places[:-1])
        rests = [None if number == _NO_REST else self._rests[number] for number in numbers]
        try:
            setups = [documents.setup_of(self._encounters[place]) for place in places]
            scenario = evening.in_a_row(setups, rests)
        except TabardError as error:
            self._show_failure(str(error))
            return
        self.stream.start(
            lambda forecaster: forecaster.within(scenario, evening.MARGIN, evening.MOST_FIGHTS, 0),
            partial(self._show, scenario),
        )

    def _show(self, scenario: Scenario, tally: Tally) -> None:
        if tally.fights < verdict.FEWEST_FIGHTS:
            return
        self.verdict.setText(verdict.verdict_text(tally))
        beaten = zip(scenario.setups, evening.defeats(scenario, tally), strict=True)
        lines = [Outlook(it.encounter.title, f"beats them in {share:.0%}") for it, share in beaten]
        margin = 100 * tally.margin(tally.win(0))
        self.outlook.show_outlooks([*lines, Outlook("Runs", f"{tally.fights:,}, ± {margin:.1f}")])

    def _show_failure(self, reason: str) -> None:
        if reason:
            self.verdict.setText(reason)

    def _export(self) -> None:
        self.packet_requested.emit([self._encounters[it] for it in self._places(self._answers)])
