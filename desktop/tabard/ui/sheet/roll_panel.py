"""Beside the Play page: makes moves with no dialog, shows their odds, and keeps the results."""

import secrets
from collections.abc import Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt, QTime, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QPushButton, QWidget

from tabard.rules import registry
from tabard.rules.errors import TabardError
from tabard.rules.play.attempts import Attempt
from tabard.rules.play.events import Event, Tone
from tabard.rules.play.moves import Move, settled
from tabard.rules.play.referee import Answer
from tabard.rules.play.sheet_actions import SheetAction
from tabard.ui.blocks.view import BlockView
from tabard.ui.documents.open_sheet import OpenSheet
from tabard.ui.sheet.roll_history import OddsView, RollDelegate
from tabard.ui.toolkit import qt
from tabard.ui.widgets.empty_hint import EmptyHint
from tabard.ui.widgets.log_view import LogModel, LogView

if TYPE_CHECKING:
    from tabard.ui.widgets.question_bar import QuestionBar


class RollPanel(QWidget):
    made = Signal(object)
    """A move has been made, here or in a dialog."""

    def __init__(self, opened: OpenSheet, parent: QWidget) -> None:
        super().__init__(parent)
        self._opened = opened
        self._eyed: Move | None = None
        self._waiting: tuple[SheetAction[Any], Move, Attempt] | None = None
        self._came_from: QWidget | None = None
        self._kept = 0
        self.log = LogModel(parent=self)
        history = qt.named(LogView(self.log, RollDelegate), "Roll history")
        history.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        EmptyHint(history, "Click a roll, and its result appears here.")
        self.odds = OddsView(opened.system.accent)
        self.real_dice = QCheckBox("Real &dice")
        self.real_dice.setToolTip("Roll your own dice, and type what they show")
        self.problems = QPushButton(autoDefault=False)
        self.problems.setProperty("role", "link")
        title = qt.row(qt.label("Rolls", "heading"), None, self.real_dice)
        self._column = qt.column(title, history, self.odds, self.problems, margin=8)
        self.setLayout(self._column)
        self.real_dice.toggled.connect(opened.use_real_dice)
        opened.real_dice_changed.connect(self.real_dice.setChecked)
        opened.changed.connect(self._follow_the_sheet)

    @cached_property
    def question(self) -> "QuestionBar":
        from tabard.ui.widgets.question_bar import QuestionBar

        made = QuestionBar(narrow=True)
        made.answered.connect(self._answer)
        made.cancelled.connect(self.give_up)
        self._column.insertWidget(self._column.indexOf(self.odds), made)
        return made

    def resizeEvent(self, event: QResizeEvent) -> None:
        # With large text the odds would leave no room for the result.
        self.odds.setMaximumHeight(self.height() // 3)

    def action_for(self, move: Move) -> SheetAction[Any] | None:
        subject, actions = self._opened.subject(), registry.sheet_actions(self._opened.system.key)
        return next((it for it in actions if it.key == move.action and it.offered(subject)), None)

    def show_odds(self, move: Move) -> None:
        self._eyed = move
        self._prepared(move)

    def make(self, wanted: Move) -> None:
        self.give_up()
        self._eyed, self._came_from = wanted, self.window().focusWidget()
        if prepared := self._prepared(wanted):
            self._run(*prepared, Attempt(secrets.randbits(48)))
        else:
            self._opened.refused.emit(self.odds.refusal)

    def record(self, action: SheetAction[Any], move: Move, events: Sequence[Event]) -> None:
        self.give_up()
        if events:
            self._show(action, events)
        self._kept = len(self.log.events)
        self.made.emit(move)

    def _prepared(self, wanted: Move) -> tuple[SheetAction[Any], Move] | None:
        """The move with all its parameters, if it can be made. Shows its odds, or why not."""
        subject, action = self._opened.subject(), self.action_for(wanted)
        if action is None:
            self.odds.show_odds(
                "Not now", refusal=f"{subject.name} cannot do that as things stand."
            )
            return None
        move = settled(wanted, partial(action.fields, subject))
        fields = action.fields(subject, move)
        # A parameter that does not fit takes its default, which would be another roll altogether.
        misfits = (it for it in fields if not it.accepts(wanted.args.get(it.key, move[it])))
        misfit = next((f"That is not a possible {it.label.lower()} now." for it in misfits), "")
        chosen = (
            label
            for field in fields[:1]
            for value, label in field.choices
            if value == wanted.args.get(field.key)
        )
        title = " · ".join((*chosen, action.label))
        if refusal := misfit or action.refusal(subject, move):
            self.odds.show_odds(title, refusal=refusal)
            return None
        self.odds.show_odds(title, action.outlook(subject, move))
        return action, move

    def _run(self, action: SheetAction[Any], move: Move, attempt: Attempt) -> None:
        subject = self._opened.subject(real_dice=self._opened.real_dice)
        try:
            run = attempt.run(partial(action.perform, subject, move))
        except TabardError as error:
            self.give_up()
            self._opened.refused.emit(str(error))
            return
        if run.result is None:
            self._waiting = action, move, attempt
            self._show(action, run.events)
            self.odds.hide()
            self.question.ask(run.question)
        else:
            self.record(action, move, run.events)
            self._opened.commit(action.label, run.result)

    def _show(self, action: SheetAction[Any], events: Sequence[Event]) -> None:
        what = action.label
        if events and events[0].tone is Tone.HEADING:
            what, events = events[0].text, events[1:]
        facts: dict[str, int | str] = {"time": QTime.currentTime().toString("HH:mm"), "what": what}
        heading = Event(template="{time} · {what}", facts=facts, tone=Tone.HEADING)
        self.log.replace_tail(self._kept, [heading, *events])

    def _answer(self, answer: Answer) -> None:
        assert self._waiting and self.question.question
        action, move, attempt = self._waiting
        self._run(action, move, attempt.answered(self.question.question, answer))

    def give_up(self) -> None:
        """Stop waiting for an answer, and go back to where the roll was asked for."""
        if self._waiting is None:
            return
        self._waiting = None
        self.log.replace_tail(self._kept, ())
        if self._came_from and self.isAncestorOf(self.window().focusWidget()):
            self._came_from.setFocus()
        self.question.ask(None)
        self.odds.show()

    def _follow_the_sheet(self) -> None:
        # The answers so far were given for the sheet as it was.
        self.give_up()
        if self._eyed is None:
            return
        # A key is there to be pressed again, but a number that was typed as a hit is gone.
        is_on_a_key = self.isVisible() and isinstance(self.window().focusWidget(), BlockView)
        if not (is_on_a_key and self._prepared(self._eyed)):
            self.odds.show_odds("")
            self._eyed = None
