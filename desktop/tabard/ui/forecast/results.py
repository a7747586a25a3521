"""A forecast's findings: who wins, who falls, and the spread of rounds and damage."""

from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tabard.forecast.findings import Cast, unused_lines, win_text
from tabard.forecast.tally import Tally
from tabard.rules.fields import Choice
from tabard.rules.names import percent_text
from tabard.ui import qt, theme
from tabard.ui.charts import BarChart, spread
from tabard.ui.editors import ChoiceEditor


class Share(NamedTuple):
    """`grave` is the part of `chance` that is drawn as bad news."""

    label: str
    text: str
    chance: float
    grave: float = 0


class ShareBars(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.shares: list[Share] = []
        self.setAccessibleName(name)

    def show_shares(self, shares: list[Share]) -> None:
        self.shares = shares
        self.setFixedHeight(len(shares) * self._pitch())
        self.setAccessibleDescription("; ".join(f"{each.label}: {each.text}" for each in shares))
        self.update()

    def _pitch(self) -> int:
        return self.fontMetrics().height() + 7

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colors, quarter = QPainter(self), theme.colors(self), self.width() // 4
        bold = qt.scaled(self.font(), 1, bold=True)
        for number, share in enumerate(self.shares):
            row = QRect(0, number * self._pitch(), self.width(), self._pitch())
            theme.draw_text(
                painter,
                row.adjusted(0, 0, -3 * quarter - 6, 0),
                share.label,
                self.font(),
                colors.text,
            )
            bar = row.adjusted(quarter, 6, -quarter * 3 // 2, -6)
            theme.draw_bar(painter, bar, share.chance, colors.focus, colors.line)
            theme.draw_bar(painter, bar, share.grave, colors.bad, None)
            theme.draw_text(
                painter, row.adjusted(bar.right() + 10, 0, 0, 0), share.text, bold, colors.text
            )


class Results(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tally: Tally | None = None
        self.wins = ShareBars("Chance to win")
        self.fates = ShareBars("Chance to fall and to die")
        self.rounds = BarChart("Rounds")
        self.damage = BarChart("Damage at the end")
        self._whose = qt.named(ChoiceEditor(()), "Whose damage")
        self._whose.edited.connect(self._show_damage)
        self._mean = qt.label(role="muted")
        self.unused = qt.label(role="muted", wrap=True)
        charts = qt.row(
            qt.column(self.rounds, self._mean), qt.column(self.damage, self._whose), spacing=16
        )
        wins, fates = (
            qt.label(each.accessibleName(), "heading") for each in (self.wins, self.fates)
        )
        self.setLayout(
            qt.column(wins, self.wins, fates, self.fates, charts, self.unused, margin=10, spacing=8)
        )

    def show_tally(self, cast: Cast, tally: Tally) -> None:
        self.tally = tally
        wins = [
            Share(name, win_text(tally, side), tally.win(side))
            for side, name in enumerate(cast.sides)
        ]
        self.wins.show_shares(
            [*wins, Share("Draw", percent_text(tally.win(None)), tally.win(None))]
        )
        fates = []
        for name in cast.characters:
            falls, dies = tally.falls[name] / tally.fights, tally.deaths[name] / tally.fights
            fates.append(
                Share(name, f"falls {percent_text(falls)}, dies {percent_text(dies)}", falls, dies)
            )
        anyone = tally.anyone_dies
        self.fates.show_shares(
            [*fates, Share("Someone dies", percent_text(anyone), anyone, anyone)]
        )
        self.rounds.show_bars(spread(tally.rounds_spread()))
        self._mean.setText(f"{tally.mean_rounds:.1f} rounds on average")
        self._whose.offer(Choice(side, name) for side, name in enumerate(cast.sides))
        self._show_damage()
        self.unused.setText("\n".join(unused_lines(cast)))

    def _show_damage(self) -> None:
        if self.tally:
            self.damage.show_bars(spread(self.tally.damage_spread(self._whose.entered())))
