"""Asks for a goal and what may vary, shows the search, and applies what it finds."""

from collections.abc import Callable, Generator, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget, QStackedWidget, QWidget

from tabard.forecast import balance, knobs
from tabard.forecast.runner import Forecaster
from tabard.forecast.scenario import Scenario
from tabard.forecast.verdict import GOALS, Goal, verdict_text
from tabard.rules.documents import fields
from tabard.rules.documents.fields import Choice, Field
from tabard.rules.errors import TabardError
from tabard.rules.fights.setup import Setup
from tabard.rules.play.moves import Move
from tabard.storage import documents
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.forecast.stream import Source
from tabard.ui.toolkit import qt
from tabard.ui.widgets.charts import Bar, BarChart
from tabard.ui.widgets.forms import AnswerForm

_OWN = "own"
_GOAL = fields.choice("goal", "Goal", "Hard")
_WIN = fields.integer("win", "Wins at least (%)", 75, 1, 99)
_DEATH = fields.integer("death", "A death in at most (%)", 100, 0, 100)
_VARY = fields.choice("vary", "Vary the count of", "")
_LEADER = fields.choice("leader", "Vary the health of one", "")
_DISTANCE = fields.flag("distance", "Vary the starting distance")
_BESTIARY = "bestiary:"
_NOBODY = Choice("", "Nobody")

_Knobs = list[Callable[[Setup], knobs.Knob]]


def _goal_text(goal: Goal) -> str:
    deaths = f", a death in at most {goal.death:.0%}" if goal.death < 1 else ""
    return f"{goal.name}: wins {goal.win:.0%}{deaths}"


class Balancing(QWidget):
    manual_page = "gm#balancing"

    applied = Signal()

    def __init__(self, opened: OpenEncounter) -> None:
        super().__init__()
        self._opened = opened
        self._setup = opened.settled.setup
        self._found: list[balance.Step] = []
        self._tried: dict[tuple[str, ...], balance.Step] = {}

        self.form = AnswerForm(opened.library, self._fields)
        self.verdict = qt.label(role="title", wrap=True)
        self.detail = qt.label(role="muted", wrap=True)
        self.chart = BarChart(
            "The party’s chance to win; grey misses the goal, in wins or in deaths", top=1
        )
        self.suggested = qt.named(QListWidget(), "Suggested foes")
        self.apply_button = qt.button("A&pply", self._apply, "primary")
        self._views = QStackedWidget()
        self._views.addWidget(qt.card("", self.chart))
        self._views.addWidget(self.suggested)
        answer = qt.row(qt.column(self.verdict, self.detail, spacing=2), self.apply_button)
        answer.setStretch(0, 1)
        self.findings = qt.panel(qt.column(answer, self._views, spacing=8))
        body = qt.column(self.form, self.findings, spacing=10)
        body.setContentsMargins(0, 10, 0, 0)
        body.setStretch(1, 1)
        self.setLayout(body)

        self.suggested.itemActivated.connect(self._apply)
        self.form.refresh()

    @property
    def goal(self) -> Goal:
        asked = self.form.answers
        own = Goal("Your own", asked[_WIN] / 100, asked[_DEATH] / 100)
        return next((goal for goal in GOALS if goal.name == asked[_GOAL]), own)

    @property
    def _suggests(self) -> bool:
        return self.form.answers[_VARY] == _BESTIARY

    def show_setup(self, setup: Setup) -> None:
        self._setup = setup
        self.form.refresh()

    def _fields(self, asked: Move) -> list[Field]:
        encounter = self._setup.encounter
        goals = [Choice(goal.name, _goal_text(goal)) for goal in GOALS]
        shown: list[Field] = [_GOAL.among([*goals, Choice(_OWN, "Your own")], _GOAL.default)]
        if asked[_GOAL] == _OWN:
            shown += [_WIN, _DEATH]
        foes = [member for side in encounter.sides[1:] for member in side.members]
        commonest = max(foes, key=lambda member: member.count, default=None)
        members = [
            Choice(m.id, f"{m.sheet.title} ({side.name})") for side, m in encounter.members()
        ]
        others = [_NOBODY, Choice(_BESTIARY, "Suggest foes from the bestiary")]
        shown.append(_VARY.among([*members, *others], commonest.id if commonest else _BESTIARY))
        if asked[_VARY] == _BESTIARY:
            return shown
        if self._setup.system.health_values:
            leaders = [Choice(each.id, each.sheet.title) for each in foes if not each.massed]
            shown.append(_LEADER.among([_NOBODY, *leaders]))
        return [*shown, _DISTANCE]

    def search(self, setup: Setup, then: Scenario | None, seed: int) -> Source:
        """The work for another thread. It yields all that is found so far, again and again."""
        if self._opened.settled.fight is not None:
            raise TabardError("An encounter is balanced before its fight. Reset it first.")
        self._found, self._tried = [], {}
        self.apply_button.setEnabled(False)
        self.verdict.setText("Searching…")
        self.detail.clear()
        self.suggested.clear()
        self._views.setCurrentIndex(int(self._suggests))
        if self._suggests:
            if len(setup.encounter.sides) < 2 or not setup.encounter.sides[0].members:
                raise TabardError("Put the party on the first side, to find foes for it.")
            listed = list(self._opened.library.creatures)
            return partial(_suggest, setup, listed, self.goal, seed)
        if not (turned := self._knobs()):
            raise TabardError("Choose something that may vary.")
        return partial(_balance, then or Scenario.of(setup), turned, self.goal, seed)

    def _knobs(self) -> _Knobs:
        turned: _Knobs = []
        if member := self.form.answers[_VARY]:
            turned.append(partial(knobs.count_knob, member_id=member))
        if self.form.answers[_DISTANCE]:
            turned.append(knobs.distance_knob)
        if leader := self.form.answers[_LEADER]:
            turned.append(partial(knobs.health_knob, member_id=leader))
        return turned

    def show_found(self, found: list[balance.Step]) -> None:
        self._found = found
        if self._suggests:
            for step in found[self.suggested.count() :]:
                self.suggested.addItem(f"{step.settings[0]}\n{verdict_text(step.tally)}")
            if found and self.suggested.currentRow() < 0:
                self.suggested.setCurrentRow(0)
            self.apply_button.setEnabled(bool(found))
            return
        (step,) = found
        self._tried[step.settings] = step
        self.detail.setText(f"Trying {', '.join(step.settings)}. {verdict_text(step.tally)}.")
        self.chart.show_bars(
            [Bar(str(value), it.win(0), self.goal.is_met(it)) for value, it in step.tried]
        )

    def show_stopped(self) -> None:
        """What has been found so far can still be applied."""
        if not self._suggests:
            # From a setting that meets the goal, a search goes on only to harder ones.
            self._found = [it for it in self._tried.values() if self.goal.is_met(it.tally)][-1:]
        if not self._found:
            self.verdict.setText("Stopped before anything was found")
            self.detail.clear()
            return
        self.show_finished()
        self.verdict.setText(f"{self.verdict.text()} (stopped early)")

    def show_finished(self) -> None:
        if self._suggests:
            self.verdict.setText("In place of the foes" if self._found else "No creature fits")
            self.detail.setText("These are rough: apply one, and balance its count to be sure.")
        elif self._found:
            step = self._found[0]
            answer = ", ".join(step.settings)
            met = self.goal.is_met(step.tally)
            self.verdict.setText(answer if met else f"Even {answer} misses the goal")
            self.detail.setText(f"{verdict_text(step.tally)}. Found in {step.fights:,} fights.")
            self.apply_button.setEnabled(True)

    def _apply(self) -> None:
        step = self._found[self.suggested.currentRow() if self._suggests else 0]
        self.applied.emit()
        self._opened.commit(f"Balance: {', '.join(step.settings)}", step.encounter)


def _balance(
    scenario: Scenario, turned: _Knobs, goal: Goal, seed: int, forecaster: Forecaster
) -> Generator[list[balance.Step], None, None]:
    for step in balance.balance(forecaster, scenario, turned, goal, seed):
        yield [step]


def _suggest(
    setup: Setup, listed: list[Mapping[str, Any]], goal: Goal, seed: int, forecaster: Forecaster
) -> Generator[list[balance.Step], None, None]:
    creatures = [documents.new_sheet(setup.system.key, data) for data in listed]
    found: list[balance.Step] = []
    for step in balance.suggestions(forecaster, setup, creatures, goal, seed):
        found = [*found, step] if step else found
        yield found
