"""A move outside a fight: its parameters, the odds, and what came of it."""

import secrets
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from PySide6.QtCore import QItemSelection, QItemSelectionModel, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QLineEdit, QSizePolicy, QWidget

from tabard.rules.documents.fields import Field
from tabard.rules.documents.library import Library
from tabard.rules.errors import TabardError
from tabard.rules.play.attempts import Attempt
from tabard.rules.play.checks import Outlook
from tabard.rules.play.events import Event
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Answer, Referee
from tabard.ui.toolkit import qt
from tabard.ui.widgets.dialogs import GrowingDialog
from tabard.ui.widgets.forms import Form, OutlookView
from tabard.ui.widgets.log_view import LogModel, LogView
from tabard.ui.widgets.question_bar import QuestionBar

T = TypeVar("T")

_MOST_LOG_LINES = 15
_LOG_PADDING = 8


class Offer(NamedTuple):
    """A move as far as it is filled in."""

    move: Move
    fields: Sequence[Field]
    refusal: str = ""
    outlook: Sequence[Outlook] = ()
    rolls: bool = False


class MoveDialog(GrowingDialog, Generic[T]):
    """A subclass says what is offered and how it is done, and calls `refresh` once it can."""

    def __init__(self, parent: QWidget, library: Library, verb: str, move: Move) -> None:
        super().__init__(parent)
        self._wanted = move
        self._attempt = Attempt(0)
        self._fields: Sequence[Field] = ()
        self._logged = 0
        self.closes_on_change = False
        """For when what came of the move is in view elsewhere."""

        self.form = Form(library)
        self.outlook = OutlookView()
        self.refusal = qt.label(role="error", wrap=True)
        self.real_dice = QCheckBox("Use real &dice")
        self.go = qt.button(verb, self._begin, "primary")
        self.go.setDefault(True)
        self._close = qt.button("Close", self.reject)
        self.question = QuestionBar()
        self.log = LogModel(parent=self)
        self.log_view = LogView(self.log)
        self.log_view.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.log_view.hide()
        buttons = qt.row(self.real_dice, None, self.go, self._close)
        parts = (self.form, self.outlook, self.refusal, self.log_view, self.question, buttons)
        self._body = qt.column(*parts, margin=14, spacing=10)
        self._body.setStretchFactor(self.log_view, 1)
        self.setLayout(self._body)
        self.setMinimumWidth(420)
        self._make_room = QTimer(self, singleShot=True, interval=0)
        self._make_room.timeout.connect(self._grow_to_fit)
        # The log measures its rows only as they come into view.
        self.log_view.verticalHeader().sectionResized.connect(lambda: self._make_room.start())
        self.form.edited.connect(self._set_parameter)
        self.question.answered.connect(self._answer)
        self.question.cancelled.connect(self._cancel)

    def offer(self, wanted: Move) -> Offer:
        raise NotImplementedError

    def perform(self, referee: Referee) -> T | None:
        """Make the move last offered. It changes nothing, since it may be run again."""
        raise NotImplementedError

    def keep(self, result: T) -> bool:
        """Make `result` count, and return whether it has changed anything."""
        raise NotImplementedError

    def report(self, events: Sequence[Event]) -> None:
        """The move has been made."""

    def showEvent(self, event: QShowEvent) -> None:
        """Start at the first parameter that the click did not give, with its text selected."""
        super().showEvent(event)
        if not event.spontaneous():
            open_keys = (it.key for it in self._fields if it.key not in self._wanted.args)
            first = next(map(self.form.editor, open_keys), self.go)
            first.setFocus(Qt.FocusReason.TabFocusReason)
            if isinstance(first, QLineEdit):
                first.selectAll()

    def _set_parameter(self, field: Field, value: object) -> None:
        self._wanted = self._wanted.having(field, value)
        self.go.setDefault(True)
        self.refresh()

    def refresh(self) -> None:
        move, self._fields, refusal, outlook, rolls = self.offer(self._wanted)
        self.form.show_fields(self._fields, move.args)
        self.outlook.show_outlooks(outlook)
        qt.show_text(self.refusal, refusal)
        self.real_dice.setVisible(rolls)
        waiting = self.question.question is not None
        self.go.setEnabled(not refusal and not waiting)
        self.form.setVisible(bool(self._fields) and not waiting)
        self._make_room.start()

    def _grow_to_fit(self) -> None:
        """Make room for the log and for text that wraps, as far as the screen allows."""
        line, screen = self.fontMetrics().height(), self.screen().availableGeometry()
        whole = self.log_view.verticalHeader().length() + _LOG_PADDING
        self.log_view.setMinimumHeight(min(whole, 2 * line))
        self._body.activate()
        # The layout asks for no height on the log's behalf, so that the log gives way first.
        rest = self.heightForWidth(self.width())
        rest = rest if rest > 0 else self.sizeHint().height()
        log = min(whole, _MOST_LOG_LINES * line) if self.log.events else 0
        # A window manager may answer the new least size alone, and drop the resize after it.
        spare = self.screen().availableSize().height() - rest - 3 * line
        self.log_view.setMinimumHeight(max(self.log_view.minimumHeight(), min(log, spare)))
        self._body.activate()
        qt.resize_within_screen(self, self.width(), max(self.height(), rest + log))
        if (below := self.frameGeometry().bottom() - screen.bottom()) > 0:
            self.move(self.x(), max(screen.top(), self.y() - below))

    def _begin(self) -> None:
        if self.form.fault():
            return
        self._attempt = Attempt(secrets.randbits(48))
        self._logged = len(self.log.events)
        self._run()

    def _answer(self, answer: Answer) -> None:
        assert self.question.question is not None
        self._attempt = self._attempt.answered(self.question.question, answer)
        self._run()

    def _cancel(self) -> None:
        self.log.replace_tail(self._logged, ())
        self.question.ask(None)
        self.refresh()

    def _run(self) -> None:
        try:
            run = self._attempt.run(self.perform)
            has_changed = run.result is not None and self.keep(run.result)
        except TabardError as error:
            self._cancel()
            qt.show_text(self.refusal, str(error))
            return
        if self.result() == QDialog.DialogCode.Accepted:
            return
        self.log.replace_tail(self._logged, run.events)
        self.log_view.setVisible(bool(self.log.events))
        self._mark_the_latest()
        self.question.ask(run.question)
        self.refresh()
        if run.question is not None:
            return
        self.report(run.events)
        if not run.events or (has_changed and self.may_close(run.events)):
            self.accept()
        elif not has_changed:
            self.go.setFocus()
        else:
            # A second Enter must not gain another level, and a refusal would read as a failure.
            self._close.setDefault(True)
            self._close.setFocus()
            self.refusal.hide()

    def may_close(self, events: Sequence[Event]) -> bool:
        """Whether a move that has changed something leaves nothing to be read here."""
        return self.closes_on_change

    def _mark_the_latest(self) -> None:
        """Set this roll's lines apart from those of earlier ones."""
        if 0 < self._logged < len(self.log.events):
            first, last = self.log.index(self._logged), self.log.index(len(self.log.events) - 1)
            self.log_view.selectionModel().select(
                QItemSelection(first, last), QItemSelectionModel.SelectionFlag.ClearAndSelect
            )
