"""The middle of a fight: whose turn it is, their move or the dice, and the main button."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton, QSizePolicy

from tabard.rules.fights.state import AnyFight, AnyFighter
from tabard.rules.fights.table import glance, next_steps
from tabard.rules.play import log_lines
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.encounter.action_panel import ActionPanel
from tabard.ui.toolkit import qt
from tabard.ui.widgets.question_bar import QuestionBar


class _WideButton(QPushButton):
    """As wide as the card, with more lines for a long text."""

    _PADDING = 30
    _MOST_LINES = 5

    def __init__(self, role: str) -> None:
        super().__init__()
        self.said = ""
        self.setProperty("role", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def say(self, text: str) -> None:
        self.said = text
        self.setAccessibleName(text)
        room, metrics = self.width() - self._PADDING, self.fontMetrics()
        first, *words = text.split(" ")
        lines = [first]
        for word in words:
            longer = f"{lines[-1]} {word}"
            if metrics.horizontalAdvance(longer) < room or len(lines) == self._MOST_LINES:
                lines[-1] = longer
            else:
                lines.append(word)
        shown = (metrics.elidedText(it, Qt.TextElideMode.ElideRight, room) for it in lines)
        self.setText(qt.literal("\n".join(shown)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.say(self.said)


class TurnCard(QFrame):
    results_requested = Signal()
    pass_requested = Signal()

    def __init__(self, opened: OpenEncounter) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._opened = opened
        self._chosen: list[AnyFighter] = []
        self.title = qt.label(role="title", wrap=True)
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.standing = qt.label(role="muted", wrap=True)
        self.due = qt.label(role="due", wrap=True)
        self.panel = ActionPanel(opened)
        self.question = QuestionBar(under_a_name=True)
        self.take_button, self.main = _WideButton(""), _WideButton("primary")
        self.main.setMinimumHeight(36)
        self.main.setToolTip(qt.native("Ctrl+Enter"))
        self.pass_button = qt.button("", self.pass_requested.emit, "link")
        self.go_on_button = qt.button("", self.go_on, "link")
        for each in (self.pass_button, self.go_on_button):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        others = qt.row(self.pass_button, None, self.go_on_button, spacing=0)
        self._buttons = qt.panel(qt.column(self.take_button, self.main, others, spacing=4))
        heading = qt.column(self.title, self.standing, spacing=0)
        whole = qt.column(heading, self.due, self.question, self.panel, self._buttons, margin=9)
        whole.setStretchFactor(self.question, 1)
        whole.setStretchFactor(self.panel, 1)
        self.setLayout(whole)
        self.take_button.clicked.connect(self.panel.take)
        self.main.clicked.connect(self.next_step)
        self.panel.proposal_changed.connect(self._show_buttons)
        self.question.answered.connect(opened.answer)
        self.question.cancelled.connect(opened.cancel)

    def next_step(self) -> None:
        if (fight := self._opened.fight) and self._is_done(fight):
            self.results_requested.emit()
        elif fight:
            was_declaring = bool(next_steps.undeclared(fight))
            self.panel.perform(next_steps.next_step(fight, self.panel.proposal))
            if was_declaring:
                self._opened.ask_for_initiative()

    def go_on(self) -> None:
        if fight := self._opened.fight:
            self.panel.perform(
                next_steps.NextStep(next_steps.going_on_text(fight), next_steps.go_on)
            )

    def show_question(self) -> None:
        question = self._opened.question
        for widget in (self.panel, self._buttons):
            widget.setVisible(question is None)
        self.question.ask(question)
        if question:
            rollers = {each.who for each in (question, *question.also)}
            self.title.setText("Everyone" if len(rollers) > 1 else question.who)
            self.standing.setText("To roll" if question.dice else "To choose")
            fight, cause = self._opened.fight, ""
            if fight and fight.actor and not question.series:
                log, own_turn = self._opened.log.events, fight.actor.name == question.who
                cause = log_lines.cause_of_a_roll(log, question.who, own_turn=own_turn)
            qt.show_text(self.due, cause)

    def show_fighters(self, chosen: list[AnyFighter]) -> None:
        self._chosen = chosen
        self.panel.show_fighters(chosen)
        fight = self._opened.fight
        due = list(glance.due(fight, chosen[0])) if fight and len(chosen) == 1 else []
        qt.show_text(self.due, "\n".join(due))

    def _is_done(self, fight: AnyFight) -> bool:
        proposal = self.panel.proposal
        return fight.decided and not (proposal and proposal.wish.move.action)

    def _show_buttons(self) -> None:
        fight, proposal = self._opened.fight, self.panel.proposal
        if fight is None:
            return
        self._show_heading(fight)
        step = next_steps.next_step(fight, proposal)
        self.main.say("Results…" if self._is_done(fight) else step.text)
        self.main.setEnabled(step.command is not None)
        self.take_button.setVisible(proposal is not None and step.proposal is not proposal)
        if proposal:
            own = next_steps.taking(fight, proposal)
            self.take_button.say(own.text)
            self.take_button.setEnabled(own.command is not None)
        may_pass = any(each in self._chosen for each in next_steps.awaited(fight))
        self.pass_button.setText("Declare nothing" if may_pass else "End the turn")
        self.pass_button.setVisible(bool(step.proposal and (may_pass or fight.actor)))
        is_main = step.command is next_steps.go_on and not self._is_done(fight)
        self.go_on_button.setVisible(fight.actor is None and not is_main)
        awaited = len(next_steps.awaited(fight))
        text = f"Skip {awaited} undeclared" if awaited else next_steps.going_on_text(fight)
        self.go_on_button.setText(text)

    def _show_heading(self, fight: AnyFight) -> None:
        chosen, proposal = self._chosen, self.panel.proposal
        if proposal and proposal.action.for_everyone:
            title = "Everyone"
        elif len(chosen) > 1:
            title = f"{chosen[0].name} and {len(chosen) - 1} more"
        else:
            title = chosen[0].name if chosen else "Choose a combatant"
        standing = next_steps.standing_text(fight, chosen)
        # A name in large letters would say that it is their turn.
        if proposal is None and (heading := next_steps.nobodys_turn(fight)):
            title, standing = heading, f"Chosen: {title}" if chosen else ""
        self.title.setText(title)
        self.standing.setText(standing)
