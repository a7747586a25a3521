"""Asks how many of a member give the party a wanted chance, and draws the curve."""

from PySide6.QtWidgets import QWidget

from tabard.forecast.curve import FIGHTS_A_COUNT, Curve
from tabard.rules import fields
from tabard.rules.fields import Choice, Field
from tabard.rules.fights.setup import Setup
from tabard.rules.moves import Move, settled
from tabard.rules.names import percent_text
from tabard.ui import qt
from tabard.ui.charts import Bar, BarChart
from tabard.ui.forms import Form


class HowMany(QWidget):
    def __init__(self, setup: Setup) -> None:
        super().__init__()
        self.asked = Move("")
        self.form = Form(setup.library)
        self.verdict = qt.label(role="heading", wrap=True)
        self.chart = BarChart("The party’s chance to win, by count", top=1)
        method = qt.label(
            f"{FIGHTS_A_COUNT:,} fights for each count, from the encounter’s start.", "muted"
        )
        self.setLayout(
            qt.column(self.form, self.verdict, self.chart, method, margin=10, spacing=10)
        )
        self.form.edited.connect(self._set)
        self.show_setup(setup)

    def show_setup(self, setup: Setup) -> None:
        members = [
            Choice(m.id, f"{m.sheet.title} ({side.name})") for side, m in setup.encounter.members()
        ]
        asked: list[Field] = [
            fields.one_of("member", "How many of", members, members[-1].value if members else None),
            fields.integer("wanted", "For a win of (%)", 75, 1, 99),
        ]
        self.asked = settled(self.asked, lambda _: asked)
        self.form.show_fields(asked, self.asked.args)

    def show_curve(self, curve: Curve) -> None:
        answer, points = curve.answer, sorted(curve.chances.items())
        self.chart.show_bars(
            [Bar(str(count), chance, chance >= curve.wanted) for count, chance in points]
        )
        if answer is None:
            self.verdict.setText(f"No count so far gives the party {percent_text(curve.wanted)}.")
        else:
            chance = percent_text(curve.chances[answer])
            self.verdict.setText(
                f"{'At least' if curve.rises else 'Up to'} {answer:,}: the party wins {chance}."
            )

    def _set(self, key: str, value: object) -> None:
        self.asked = self.asked.with_args(**{key: value})
