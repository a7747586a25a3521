"""The Fight menu: moving the round on, by hand or by letting Tabard play."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from tabard.rules.fights import plans, rounds
from tabard.rules.fights.state import AnyFight
from tabard.rules.fights.table import next_steps
from tabard.rules.play.referee import Referee
from tabard.ui.documents.open_encounter import FightCommand, OpenEncounter
from tabard.ui.encounter.play_view import PlayView
from tabard.ui.toolkit import qt


def _repeat(fight: AnyFight, referee: Referee) -> None:
    for fighter in fight.fighters:
        plans.repeat(fight, fighter, referee)
    rounds.settle(fight, referee)


class FightCommands(QObject):
    def __init__(self, opened: OpenEncounter, view: PlayView) -> None:
        super().__init__(view)
        self._opened = opened
        self.next_step = qt.action(
            self,
            "&Next step",
            partial(self._start_or, view.card.next_step),
            "Ctrl+Return; Ctrl+Enter",
            "step-forward",
        )
        self.go_on = qt.action(
            self,
            "&Go on with only what is planned",
            partial(self._start_or, view.card.go_on),
            "Ctrl+Shift+Return; Ctrl+Shift+Enter",
        )
        self.repeat_round = self._command(
            "Repeat the &round",
            "Ctrl+R",
            partial(rounds.play_round, repeating=True),
            "repeat",
            automatic=True,
        )
        self.by_hand = [
            qt.action(self, "&End the turn, or declare nothing", view.pass_over, "Ctrl+E"),
            self._command("Repeat last round’s &declarations", "Ctrl+Shift+R", _repeat),
            self._command("Declare for everyone &left", "Ctrl+L", next_steps.declare_for_the_rest),
        ]
        self.overrule = qt.action(self, "&Overrule the last roll", view.overrule, "Ctrl+U", "gavel")
        self.take_back = qt.action(
            self, "&Take back the last answer", opened.take_back, QKeySequence.StandardKey.Undo
        )
        self.play_out = self._command(
            "Play the rest of the &fight", "F8", rounds.play_out, "fast-forward", automatic=True
        )
        self.automatic = [
            self._command("Play this &side’s turn", "F6", rounds.play_side, automatic=True),
            self._command("&Play the round", "F7", rounds.play_round, "play", automatic=True),
            self.repeat_round,
            self.play_out,
        ]

    def _command(
        self,
        text: str,
        keys: str,
        command: FightCommand,
        icon: str = "",
        *,
        automatic: bool = False,
    ) -> QAction:
        step = partial(self._opened.play, qt.plain(text), command, automatic=automatic)
        return qt.action(self, text, step, keys, icon)

    def _start_or(self, step: Callable[[], None]) -> None:
        self._opened.about_to_step.emit()  # What is typed on a health bar may change the step.
        if self._opened.fight:
            step()
        else:
            self._opened.start()
