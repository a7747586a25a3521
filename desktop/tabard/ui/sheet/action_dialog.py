"""A sheet action: its parameters, the odds, and what came of it."""

import secrets
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from tabard.rules.errors import TabardError
from tabard.rules.moves import Move, settled
from tabard.rules.referee import Answer, Question, TableReferee, Waiting
from tabard.rules.sheet_actions import SheetAction
from tabard.ui import qt
from tabard.ui.forms import Form, OutlookView
from tabard.ui.log_view import LogModel, LogView
from tabard.ui.question_bar import QuestionBar
from tabard.ui.sheet.open_sheet import OpenSheet


class ActionDialog(QDialog):
    def __init__(
        self, parent: QWidget, opened: OpenSheet, action: SheetAction[Any], move: Move
    ) -> None:
        super().__init__(parent)
        self._opened, self._action, self._wanted = opened, action, move
        self._answers: list[tuple[Question, Answer]] = []
        self._seed = self._logged = 0
        self.setWindowTitle(action.label)
        self.form = Form(opened.library)
        self.outlook = OutlookView()
        self.refusal = qt.label(role="error", wrap=True)
        self.real_dice = QCheckBox("Use real &dice")
        self.go = qt.button(action.verb, self._begin, "primary")
        self.go.setDefault(True)
        self.question = QuestionBar()
        self.log = LogModel(parent=self)
        self._log_view = LogView(self.log)
        self._log_view.hide()
        buttons = qt.row(self.real_dice, None, self.go, qt.button("Close", self.reject))
        parts = (self.form, self.outlook, self.refusal, self._log_view, self.question, buttons)
        self.setLayout(qt.column(*parts, margin=12, spacing=8))
        self.setMinimumWidth(420)
        self._make_room = QTimer(self, singleShot=True, interval=0)
        self._make_room.timeout.connect(self._grow_to_fit)
        self.form.edited.connect(self._set_parameter)
        self.question.answered.connect(self._answer)
        self.question.cancelled.connect(self._cancel)
        opened.changed.connect(self._refresh)
        self._refresh()

    def _set_parameter(self, key: str, value: object) -> None:
        self._wanted = self._wanted.with_args(**{key: value})
        self._refresh()

    def _refresh(self) -> None:
        subject, action = self._opened.subject(), self._action
        refusal = "" if action.offered(subject) else "This is no longer possible."
        if not refusal:
            self._move = settled(self._wanted, lambda move: action.fields(subject, move))
            self.form.show_fields(action.fields(subject, self._move), self._move.args)
            refusal = action.refusal(subject, self._move)
        self.outlook.show_outlooks(() if refusal else action.outlook(subject, self._move))
        self._show_refusal(refusal)
        waiting = self.question.question is not None
        self.go.setEnabled(not refusal and not waiting)
        self.form.setEnabled(not waiting)
        self._make_room.start()

    def _grow_to_fit(self) -> None:
        # A window's minimum size takes no account of text that wraps.
        self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def _show_refusal(self, text: str) -> None:
        self.refusal.setText(text)
        self.refusal.setVisible(bool(text))

    def _begin(self) -> None:
        if fault := self.form.fault():
            self._show_refusal(fault)
            return
        self._seed, self._answers, self._logged = secrets.randbits(48), [], len(self.log.events)
        self._run()

    def _answer(self, answer: Answer) -> None:
        assert self.question.question is not None
        self._answers.append((self.question.question, answer))
        self._run()

    def _cancel(self) -> None:
        self.log.replace_tail(self._logged, ())
        self.question.ask(None)
        self._refresh()

    def _run(self) -> None:
        referee = TableReferee(self._seed, answers=self._answers)
        subject, question = self._opened.subject(real_dice=self.real_dice.isChecked()), None
        try:
            self._opened.commit(
                self._action.label, self._action.perform(subject, self._move, referee)
            )
        except Waiting as waiting:
            question = waiting.question
        except TabardError as error:
            self._cancel()
            self._show_refusal(str(error))
            return
        self.log.replace_tail(self._logged, referee.events)
        self._log_view.setVisible(bool(self.log.events))
        self.question.ask(question)
        self._refresh()
        if question is None and not referee.events:
            self.accept()
        elif question is None:
            self.go.setFocus()
