"""What the chosen fighters can do, with the odds before the roll."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QListWidget, QPushButton, QWidget

from tabard.rules.documents.fields import Choice, Field
from tabard.rules.fights import plans, rounds
from tabard.rules.fights.ground.geometry import Point
from tabard.rules.fights.powers import aiming
from tabard.rules.fights.state import TARGET, TARGETS, AnyFight, AnyFighter
from tabard.rules.fights.table import glance, next_steps, proposals
from tabard.rules.fights.table.proposals import Proposal, Wish
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.toolkit import qt
from tabard.ui.widgets.editors import ChoiceEditor, ChoicesEditor
from tabard.ui.widgets.forms import Form, OutlookView


class _PlanList(QListWidget):
    """As tall as its wrapped lines, up to a limit."""

    _MOST_LINES = 6

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Planned this round")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setWordWrap(True)

    def show_lines(self, lines: list[str]) -> None:
        with QSignalBlocker(self):
            self.clear()
        self.addItems(lines)
        self.setVisible(bool(lines))
        self._fit()

    def _fit(self) -> None:
        self.doItemsLayout()  # A row's size hint takes no account of wrapping.
        needed = sum(self.visualItemRect(self.item(row)).height() for row in range(self.count()))
        most = self._MOST_LINES * self.fontMetrics().lineSpacing()
        self.setFixedHeight(min(needed, most) + 2 * self.frameWidth() + 2)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()


class ActionPanel(QWidget):
    finished = Signal()
    proposal_changed = Signal()

    def __init__(self, opened: OpenEncounter) -> None:
        super().__init__()
        self._opened = opened
        self._fighters: list[AnyFighter] = []
        self._wish = Wish()
        self._occasion: object = None
        self.proposal: Proposal | None = None
        self.plan = _PlanList()
        qt.widget_action(self.plan, "Withdraw", self._withdraw, "Del")
        self._withdraw_button = qt.button("Withdraw", self._withdraw, "link")
        self._withdraw_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.actions_box = qt.named(ChoiceEditor(()), "Action")
        self.actions_box.setPlaceholderText("Other actions")
        self._help = qt.label(role="muted", wrap=True)
        self.form = Form(opened.library)
        self.spread = QCheckBox("Spread over the foes")
        self.another = QCheckBox("As well as the one declared")
        self.target = qt.label(role="muted", wrap=True)
        self.outlook = OutlookView()
        self.refusal = qt.label(role="error", wrap=True)
        self._lay_out()
        self.plan.currentRowChanged.connect(self._choose_planned)
        self.actions_box.edited.connect(lambda: self.ready(Move(self.actions_box.entered())))
        self.form.edited.connect(self._set_parameter)
        self.spread.clicked.connect(self._set_spread)
        self.another.clicked.connect(self._set_another)

    def _lay_out(self) -> None:
        choosing = qt.row(self.actions_box, self._withdraw_button)
        choosing.setStretch(0, 1)
        parts = (self.plan, choosing, self._help, self.another, self.form, self.spread)
        odds = (self.target, self.outlook)
        self.setLayout(qt.column(qt.scrolled_column(*parts, *odds, spacing=5), self.refusal))

    def show_fighters(self, fighters: list[AnyFighter]) -> None:
        # The first one's actions are offered, and someone who is down has few.
        self._fighters = sorted(fighters, key=lambda each: not each.able)
        fight = self._opened.fight
        moment = fight and (fight.round, fight.phase, fight.acting)
        occasion = ([each.id for each in self._fighters], moment)
        wish = self._wish if occasion == self._occasion else Wish()
        self._occasion = occasion
        self._show_plan()
        self._change(wish)

    def ready(self, move: Move) -> None:
        """Set the move up, at the target that has been picked."""
        kept = {key: it for key, it in self._wish.move.args.items() if key == TARGET.key}
        fight = self._opened.fight
        is_hostile = fight is not None and fight.combat.action[move.action].hostile
        self._change(Wish(Move(move.action, (kept if is_hostile else {}) | move.args)))

    def start_afresh(self) -> None:
        """Forget what was set up, once the next step has been shown."""
        self._occasion = None

    def aim_at(self, target: AnyFighter) -> bool:
        """Make them the move's target, or one of its targets. Returns whether it can take them."""
        proposal, asked = self.proposal, self._asked()
        if proposal is None or (proposal.action.hostile and target.side == proposal.fighter.side):
            return False
        if TARGET.key in asked and asked[TARGET.key].accepts(target.id):
            self._set_parameter(TARGET, target.id)
        elif TARGETS.key in asked and asked[TARGETS.key].accepts([target.id]):
            ticked = set(proposal.move[TARGETS])
            adds = (
                len(ticked) != 1
                or QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ControlModifier
            )
            self._set_parameter(TARGETS, sorted(ticked ^ {target.id}) if adds else [target.id])
        else:
            return False
        return True

    def aim_at_point(self, point: Point) -> None:
        field, wish = self._asked().get(TARGET.key), self._so_far()
        if field and aiming.A_POINT in field.choices:
            self._change(wish._replace(move=aiming.aimed(wish.move, point)))

    def _asked(self) -> dict[str, Field]:
        fight, proposal = self._opened.fight, self.proposal
        asked = plans.fields(fight, proposal.fighter, proposal.move) if fight and proposal else ()
        return {field.key: field for field in asked}

    def take(self) -> None:
        if (fight := self._opened.fight) and self.proposal:
            self.perform(next_steps.taking(fight, self.proposal))

    def perform(self, step: next_steps.NextStep) -> None:
        if step.proposal is self.proposal and (fault := self.form.fault()):
            self._opened.refused.emit(fault)
        elif step.command:
            self.start_afresh()
            self._opened.play(step.text, step.command)
            self.finished.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in qt.ENTER_KEYS:
            focused = self.focusWidget()
            if isinstance(focused, QPushButton):
                focused.click()
            else:
                self.take()
        elif event.key() == Qt.Key.Key_Escape:
            self._change(Wish())
            self.finished.emit()
        else:
            super().keyPressEvent(event)

    def _so_far(self) -> Wish:
        """The wish, with the action that is on show."""
        if self.proposal is None:
            return self._wish
        wish = self.proposal.wish
        return wish._replace(move=Move(self.proposal.action.key, wish.move.args))

    def _set_parameter(self, field: Field, value: object) -> None:
        wish = self._so_far()
        spread = wish.spread and field.key != TARGET.key
        self._change(wish._replace(move=wish.move.having(field, value), spread=spread))

    def _set_spread(self, ticked: bool) -> None:
        self._change(self._so_far()._replace(spread=ticked))

    def _set_another(self, ticked: bool) -> None:
        self._change(self._so_far()._replace(another=ticked))

    def _choose_planned(self, place: int) -> None:
        if self._fighters and self._fighters[0].done <= place < len(self._fighters[0].plan):
            self._change(Wish(Move(self._fighters[0].plan[place].action), place))

    def _withdraw(self) -> None:
        row = self.plan.currentRow() if len(self._fighters) == 1 else -1

        def command(fight: AnyFight, fighter: AnyFighter, referee: Referee) -> None:
            plans.withdraw(fight, fighter, row if row >= 0 else None)
            rounds.settle(fight, referee)

        self.start_afresh()
        self._opened.play_each("Withdraw a declaration", self._fighters, command)

    def _change(self, wish: Wish) -> None:
        fight, fighters = self._opened.fight, self._fighters
        offered = plans.offered(fight, fighters[0]) if fight and fighters else []
        self._wish = wish
        self.proposal = proposals.propose(fight, fighters, wish) if fight and offered else None
        self.actions_box.offer(Choice(action.key, action.label) for action in offered)
        self.actions_box.setVisible(bool(offered))
        self.actions_box.show_value(self.proposal and self.proposal.action.key)
        self.form.setVisible(self.proposal is not None)
        # A lone planned move already stands in the form, with its odds.
        is_in_the_form = self.proposal and self.proposal.replaces == 0 and self.plan.count() == 1
        self.plan.setVisible(self.plan.count() > 0 and not is_in_the_form)
        if fight and self.proposal:
            self._show_proposal(fight, self.proposal)
        else:
            self.outlook.show_outlooks(())
            for widget in (self._help, self.spread, self.another, self.target, self.refusal):
                widget.hide()
        self.proposal_changed.emit()

    def _show_proposal(self, fight: AnyFight, proposal: Proposal) -> None:
        action, move, fighter = proposal.action, proposal.move, proposal.fighter
        fields = plans.fields(fight, fighter, move)
        self.form.show_fields(fields, move.args)

        def note_of(value: object) -> str:
            other = fight.find(value) if isinstance(value, int) else None
            return glance.as_a_target(fight, fighter, other) if other else ""

        for key in {TARGET.key, TARGETS.key} & {field.key for field in fields}:
            if isinstance(editor := self.form.editor(key), ChoiceEditor | ChoicesEditor):
                editor.annotate(note_of)
        target = fight.target(move)
        about = f"{target.name}: {note_of(target.id)}" if target else ""
        qt.show_text(self._help, action.help)
        qt.show_text(self.target, about)
        qt.show_text(self.refusal, proposal.refusal)
        self.spread.setVisible(action.hostile and len(self._fighters) > 1)
        self.spread.setChecked(proposal.wish.spread)
        self.another.setVisible(proposal.could_be_another)
        self.another.setChecked(proposal.wish.another)
        self.outlook.show_outlooks(() if proposal.refusal else plans.outlook(fight, fighter, move))

    def _show_plan(self) -> None:
        fight, fighters = self._opened.fight, self._fighters
        lines = []
        if fight and not fight.at_rest and len(fighters) == 1:
            lines = _plan_lines(fight, fighters[0])
        self.plan.show_lines(lines)
        self._withdraw_button.setVisible(any(len(each.plan) > each.done for each in fighters))


def _plan_lines(fight: AnyFight, fighter: AnyFighter) -> list[str]:
    """Each planned move; of several, those still to be made come with their odds."""
    lines = []
    for index, move in enumerate(fighter.plan):
        action = fight.combat.action[move.action]
        text = action.describe(fight, fighter, move)
        if index < fighter.done and not action.passive:
            text = f"✓ {text}"
        elif (
            len(fighter.plan) > 1
            and action.offered(fight, fighter)
            and not plans.refusal(fight, fighter, move)
        ):
            odds = ", ".join(
                f"{o.label} {o.text}" for o in action.outlook(fight, fighter, move)[:2]
            )
            text = f"{text}\n    {odds}".rstrip()
        lines.append(text)
    return lines
