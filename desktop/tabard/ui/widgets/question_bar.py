"""Asks the table for the rolls or the choice that a step is waiting for."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QGridLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from tabard.rules.dice.notation import DiceError
from tabard.rules.play.calls import Call, added_text, read_call
from tabard.rules.play.referee import YES, Answer, Question, Several
from tabard.ui.toolkit import qt
from tabard.ui.widgets.calling import CALLING

_EXPLODING = "A die marked ! is rolled again on its top face."
_KEPT = "With kh1 only the highest die counts, and with kl1 the lowest."
_SHORT_ANSWER, _SHORT_ACROSS = 12, 3


class _Entry(QLineEdit):
    """Leaves every shortcut to the window; on Linux a text field would keep Ctrl+U and Ctrl+Z."""

    def event(self, event: QEvent) -> bool:
        return event.type() == QEvent.Type.ShortcutOverride or super().event(event)


class _Roll(QWidget):
    """One roll: what to throw, its field, and how the typed text is taken."""

    def __init__(self, question: Question, title: str, *, compact: bool = False) -> None:
        super().__init__()
        self.question = question
        self.dice = qt.label(title if compact else f"{title} {question.dice}", wrap=True)
        self._is_compact = compact
        self.entry = qt.named(_Entry(), f"{question.who}, {question.purpose}")
        self.entry.setFixedWidth(self.fontMetrics().horizontalAdvance("Total, or success") + 18)
        self.entry.setMinimumHeight(28)
        self.reading = qt.label(role="muted", wrap=True)
        for label in (self.dice, self.reading):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        if compact:
            line = qt.row(qt.column(self.dice, self.reading, spacing=0), self.entry)
            self.setLayout(line)
        else:
            line = qt.row(self.dice, self.entry)
            self.setLayout(qt.column(line, self.reading, spacing=1))
        line.setStretch(0, 1)

    def call(self, *, totals: bool) -> Call | None:
        text = self.entry.text().strip()
        return read_call(self.question, text, totals=totals) if text else None

    def explain(self, *, totals: bool) -> None:
        """Until something is typed, the modifiers and the target stand there."""
        check = self.question.check
        own = added_text(self.question.dice.constant) if self.question.dice else ""
        number = "Total" if totals and check and (check.bonus or own) else f"Dice{own}"
        word = f", or {check.verdicts[0]}" if check and check.is_test else ""
        self.entry.setPlaceholderText(number + word)
        try:
            call = self.call(totals=totals)
        except DiceError:
            call = None  # It may be half typed; Enter gives the reason.
        text = call.reading if call else str(check or self.question.dice)
        self.reading.setText(text)
        self.reading.setVisible(self._is_compact or text != str(self.question.dice))


class QuestionBar(QFrame):
    answered = Signal(object)
    cancelled = Signal()

    def __init__(self, *, under_a_name: bool = False, narrow: bool = False) -> None:
        """With `under_a_name`, it is part of a card that says who is asked."""
        super().__init__()
        self._is_named = under_a_name
        self.setProperty("role", "" if under_a_name else "question")
        self.question: Question | None = None
        self.prompt = qt.label(role="heading", wrap=True)
        self.hint = qt.label(role="muted", wrap=True)
        self.error = qt.label(role="error", wrap=True)
        self.totals = QCheckBox("We call &totals, with the modifiers")
        self.totals.toggled.connect(CALLING.choose)
        self.totals.toggled.connect(self._explain)
        self.take_button = qt.button("", self._answer, "primary")
        lesser = "link" if under_a_name or narrow else ""
        self.roll_button = qt.button("Let Tabard &roll", self._leave_the_rest, lesser)
        cancel = qt.button("Cancel", self.cancelled.emit, lesser)
        self.rolls: list[_Roll] = []
        self.choices: list[QPushButton] = []
        self._grid = QGridLayout()
        self._grid.setSpacing(5)
        asking = (self.prompt, self._grid, self.totals, self.hint)
        if under_a_name:
            # The rolls scroll, and the button stays where the card's main one is.
            scroll = qt.scrolled_column(*asking, spacing=8)
            self.take_button.setMinimumHeight(36)
            others = qt.row(self.roll_button, None, cancel, spacing=0)
            self.setLayout(qt.column(scroll, self.error, self.take_button, others, spacing=4))
        else:
            others = qt.row(self.roll_button, None, cancel)
            buttons = (qt.column if narrow else qt.row)(self.take_button, others)
            self.setLayout(qt.column(*asking, self.error, buttons, margin=10, spacing=8))
        self.hide()

    @property
    def entry(self) -> QLineEdit:
        return self.rolls[0].entry

    def ask(self, question: Question | None) -> None:
        self.question = question
        self.setVisible(question is not None)
        if question is None:
            return
        old: list[QWidget] = [*self.rolls, *self.choices]
        self.rolls, self.choices = [], []
        self.totals.setChecked(CALLING.totals)
        if self._is_named or question.is_everyones:
            purpose = question.kind if question.is_everyones else question.purpose
            self.prompt.setText(purpose[:1].upper() + purpose[1:])
        else:
            self.prompt.setText(f"{question.who}, {question.purpose}")
        self.error.hide()
        for widget in (self.hint, self.totals, self.take_button, self.roll_button):
            widget.setVisible(question.dice is not None)
        if question.dice is None:
            self._offer(question)
        else:
            self._ask_for_rolls(question)
        for each in old:
            self._grid.removeWidget(each)
            each.hide()
            each.deleteLater()

    def _offer(self, question: Question) -> None:
        are_short = len(question.answers) > 2 and max(map(len, question.answers)) <= _SHORT_ANSWER
        for number, answer in enumerate(question.answers):
            choice = qt.button(qt.literal(answer), partial(self._choose, answer))
            choice.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            choice.setToolTip(qt.tip(answer))
            self.choices.append(choice)
            row, column = divmod(number, _SHORT_ACROSS if are_short else 1)
            self._grid.addWidget(choice, row, column, 1, 1 if are_short else _SHORT_ACROSS)
            choice.show()
            if answer == question.default:
                choice.setFocus()
        self.rolls = [_Roll(each, "For Yes, roll") for each in question.also]
        for roll in self.rolls:
            self._grid.addWidget(roll, len(self.choices), 0, 1, _SHORT_ACROSS)
            roll.entry.textEdited.connect(self._explain)
            roll.show()
            roll.entry.setFocus()
            self.hint.setText(f"Enter with no roll: {question.default}.")
            self.hint.show()
        qt.tab_through(self.prompt, [*self.choices, *(each.entry for each in self.rolls)])
        self._explain()

    def _choose(self, answer: str) -> None:
        """A roll that has been typed goes with a Yes."""
        assert self.question is not None
        if answer != YES:
            self.answered.emit(answer)
        elif (calls := self._calls()) is not None:
            pairs = zip(self.rolls, calls, strict=True)
            rolled = ((roll.question, call.answer) for roll, call in pairs if call)
            self.answered.emit(Several(((self.question, YES), *rolled)))

    def _ask_for_rolls(self, question: Question) -> None:
        if question.is_everyones:
            self.rolls = [
                _Roll(it, it.among_its_kind, compact=True) for it in (question, *question.also)
            ]
            hint = "In any order, with Tab between them."
        else:
            self.rolls = [_Roll(question, "Roll")]
            self.rolls += [_Roll(each, f"Then {each.purpose}:") for each in question.also]
            good = question.check.verdicts[0] if question.check else ""
            hint = f"Tab leads to the next; or say just “{good} 9”." if question.also else ""
        self.take_button.setText("Take the rolls" if question.also else "Take the roll")
        pools = [pool for it in self.rolls if it.question.dice for pool in it.question.dice.pools]
        exploding = _EXPLODING if any(pool.explodes for pool in pools) else ""
        kept = _KEPT if any(pool.keep for pool in pools) else ""
        parts = ("One number, or the faces; then Enter.", hint, exploding, kept)
        self.hint.setText(" ".join(filter(None, parts)))
        checks = [each.question.check for each in self.rolls]
        self.totals.setVisible(any(check and check.bonus for check in checks))
        for number, roll in enumerate(self.rolls):
            self._grid.addWidget(roll, number, 0, 1, _SHORT_ACROSS)
            roll.entry.textEdited.connect(self._explain)
            roll.show()
        qt.tab_through(self.prompt, [*(each.entry for each in self.rolls), self.totals])
        self._explain()
        self.entry.setFocus()

    def _explain(self) -> None:
        self.error.hide()
        for roll in self.rolls:
            roll.explain(totals=self.totals.isChecked())

    def _calls(self) -> list[Call | None] | None:
        """What each field holds; or None, with the reason shown, if one cannot be read."""
        calls = []
        for roll in self.rolls:
            try:
                calls.append(roll.call(totals=self.totals.isChecked()))
            except DiceError as error:
                self._refuse(roll, str(error))
                return None
        return calls

    def _refuse(self, roll: _Roll, why: str) -> None:
        self.error.setText(why)
        self.error.show()
        roll.entry.setFocus()
        roll.entry.selectAll()

    def _leave_the_rest(self) -> None:
        self._answer(leaving_the_rest=True)

    def _answer(self, *, leaving_the_rest: bool = False) -> None:
        """What is left blank is asked for again, if it comes to that."""
        calls, first = self._calls(), self.rolls[0]
        if calls is None:
            return
        needed = calls if first.question.is_everyones else calls[:1]
        if not leaving_the_rest and not any(needed):
            self._refuse(first, "Type the number, or the faces with spaces between them.")
            return
        if calls[0] and calls[0].then:
            if calls[1]:
                self._refuse(self.rolls[1], "This roll is given twice.")
                return
            calls[1] = Call(calls[0].then, "")
        answers: list[tuple[Question, Answer]] = [
            (roll.question, call.answer if call else None)
            for roll, call in zip(self.rolls, calls, strict=True)
            if call or leaving_the_rest
        ]
        self.answered.emit(Several(tuple(answers)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancelled.emit()
        elif event.key() not in qt.ENTER_KEYS:
            super().keyPressEvent(event)
        elif isinstance(focused := self.focusWidget(), QPushButton):
            focused.click()
        elif self.question and self.choices and self.rolls:
            self._choose(YES if self.entry.text().strip() else self.question.default)
        elif self.rolls:
            self._answer()
