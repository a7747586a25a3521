"""A fight in progress: the roster, the turn, and then the ground, the stat block and the log."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QSplitter, QWidget

from tabard.rules.books.in_a_fight import fighter_topics
from tabard.rules.books.topics import Topic
from tabard.rules.documents.fields import integer
from tabard.rules.fights.ground.sketch import intent_of
from tabard.rules.fights.state import AnyFight, AnyFighter
from tabard.rules.fights.table import glance, next_steps, rulings
from tabard.rules.layout.pages import Layout
from tabard.rules.play import log_lines
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.encounter.battlefield.panel import Battlefield
from tabard.ui.encounter.roster_extras import LeftToTabard, NotesPane
from tabard.ui.encounter.roster_model import lines_of
from tabard.ui.encounter.roster_view import RosterView
from tabard.ui.encounter.stat_block_view import StatBlockView
from tabard.ui.encounter.turn_card import TurnCard
from tabard.ui.toolkit import qt
from tabard.ui.widgets import form_dialog
from tabard.ui.widgets.empty_hint import EmptyHint
from tabard.ui.widgets.log_view import LogView

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


def _fill(splitter: QSplitter, name: str, parts: dict[QWidget, int]) -> QSplitter:
    """Its sizes are remembered under `name`."""
    splitter.setObjectName(name)
    splitter.setChildrenCollapsible(False)
    splitter.setHandleWidth(6)
    for widget in parts:
        splitter.addWidget(widget)
    splitter.setSizes(list(parts.values()))
    return splitter


class PlayView(QSplitter):
    def __init__(self, opened: OpenEncounter) -> None:
        super().__init__()
        self._opened = opened
        self._followed: object = None
        self._layouts: dict[int, tuple[object, Layout]] = {}
        self._updating = False
        self.roster = RosterView()
        self.left_to_tabard = LeftToTabard(opened)
        self.notes = NotesPane(opened)
        self.card = TurnCard(opened)
        self.panel, self.question = self.card.panel, self.card.question
        self.battlefield = Battlefield(opened)
        self.stat_block = StatBlockView(opened.system.accent)
        self.log = LogView(opened.log)
        EmptyHint(self.log, "Each action will be listed here. Click one for its arithmetic.")
        self._lay_out()
        self.log.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.log.customContextMenuRequested.connect(self._offer_overruling)
        self.log.activated.connect(lambda index: self._overrule_row(index.row()))
        self.roster.chosen_changed.connect(self._show_chosen)
        self.roster.enter_pressed.connect(self.panel.actions_box.setFocus)
        self.roster.health_typed.connect(self._type_health)
        self.roster.aimed_at.connect(self._aim_at)
        self.panel.finished.connect(self._return_focus)
        self.panel.proposal_changed.connect(self._show_intent)
        self.card.pass_requested.connect(self.pass_over)
        self.stat_block.readied.connect(self._ready)
        ground = self.battlefield.view
        ground.token_aimed_at.connect(self._aim_at)
        ground.token_chosen.connect(lambda token: self.roster.choose([token]))
        ground.point_aimed_at.connect(lambda x, y: self.panel.aim_at_point((x, y)))
        opened.about_to_step.connect(self.roster.finish_typing)

    def _lay_out(self) -> None:
        fighters = qt.panel(qt.column(self.roster, self.left_to_tabard, spacing=4))
        left = _fill(QSplitter(_DOWN), "notes", {fighters: 480, self.notes: 150})
        reading = _fill(QSplitter(_ACROSS), "reading", {self.stat_block: 290, self.log: 330})
        self.beside = _fill(QSplitter(_DOWN), "beside", {self.battlefield: 310, reading: 320})
        _fill(self, "table", {left: 320, self.card: 320, self.beside: 620})
        self.setStretchFactor(2, 1)
        self.beside.setMinimumWidth(340)  # Or an open book would take all of its room.
        self.notes.hide()
        self.battlefield.hide()

    def chosen(self) -> list[AnyFighter]:
        fight = self._opened.fight
        return [fight.fighter(each) for each in self.roster.chosen()] if fight else []

    def choose_the_token_in_hand(self) -> None:
        """While the keyboard is on the ground, its ringed token is who the GM means."""
        ground = self.battlefield.view
        is_in_hand = self.focusWidget() is ground and ground.token(ground.current)
        if is_in_hand and ground.current not in self.roster.chosen():
            self.roster.choose([ground.current])

    def topics(self, pointer: QPoint | None) -> list[Topic]:
        """What can be looked up in the books. In the turn's card, the move comes first."""
        fight, chosen, proposal = self._opened.fight, self.chosen(), self.panel.proposal
        if fight and pointer is not None:
            under = self.roster.indexAt(self.roster.viewport().mapFromGlobal(pointer))
            if under.isValid() and self.roster.rect().contains(self.roster.mapFromGlobal(pointer)):
                chosen = [fight.fighter(self.roster.roster.lines[under.row()].id)]
        is_in_card = self.card.isAncestorOf(self.focusWidget()) or self.card.underMouse()
        move = proposal.move if proposal and is_in_card else None
        return fighter_topics(fight, chosen[0], move) if fight and chosen else []

    def refresh(self) -> None:
        fight = self._opened.fight
        self._updating = True
        self.roster.show_lines(lines_of(fight, self._opened.earlier) if fight else [])
        if fight:
            self._follow(fight)
        self._updating = False
        self.left_to_tabard.refresh()
        self.notes.refresh()
        on_ground = fight is not None and fight.on_ground
        self.battlefield.setVisible(on_ground)
        if on_ground:
            self.battlefield.refresh()
            self.battlefield.view.show_intent(None)
        was_asking = self.question.question is not None
        self.card.show_question()
        self._show_chosen()
        if was_asking:
            self._return_focus()

    def _follow(self, fight: AnyFight) -> None:
        """Choose whoever is up, when the turn has passed or someone has declared."""
        moment = (fight.round, fight.acting, len(next_steps.undeclared(fight)))
        if moment == self._followed and self.roster.chosen():
            return
        is_same_turn = isinstance(self._followed, tuple) and self._followed[:2] == moment[:2]
        self._followed = moment
        if up := next_steps.who_is_up(fight):
            self.roster.choose([up.id])
        elif not (is_same_turn and self.roster.chosen()):
            able = (it for it in map(fight.fighter, fight.order) if it.able)
            first = min(able, key=partial(next_steps.is_tabards, fight), default=None)
            self.roster.choose([first.id if first else 1])

    def pass_over(self) -> None:
        self._opened.play("End the turn", partial(next_steps.pass_over, ids=self.roster.chosen()))

    def make_the_target(self) -> None:
        """Aim the move of whoever is up at the chosen fighter."""
        fight, chosen = self._opened.fight, self.chosen()
        if fight and chosen and (up := next_steps.who_is_up(fight)):
            self.roster.choose([up.id])
            self._aim_at(chosen[0].id)

    def overrule(self, place: int | None = None) -> None:
        """Overrule the roll at `place` among the log's events, or else the latest roll."""
        self.roster.finish_typing()
        events = self._opened.log.events
        if place is None:
            place = next((n for n in reversed(range(len(events))) if events[n].throws), 0)
        if not events or not self._opened.can_overrule(place):
            self._opened.refused.emit(
                "Only a roll of the latest step can be overruled; undo to reach others."
            )
        elif events[place].success is not None:
            self._opened.overrule(place, not events[place].success)
        else:
            field = integer("total", "Total", events[place].throws[0].total, -9999, 9999)

            def overrule(answers: Move) -> None:
                self._opened.overrule(place, answers[field])

            form_dialog.ask(self, events[place].text, self._opened.library, [field], overrule)

    def _overrule_row(self, row: int) -> None:
        place = self._opened.log.rows[row].event
        if place is not None and self._opened.log.events[place].throws:
            self.overrule(place)

    def _offer_overruling(self, point: QPoint) -> None:
        """Each roll of the line that was clicked."""
        log, index = self._opened.log, self.log.indexAt(point)
        if not index.isValid():
            return
        row = log.rows[index.row()]
        places = next(log_lines.lines_of(log.events, row.start)).events
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for place in places if row.event is None else [row.event]:
            if log.events[place].throws:
                text = qt.literal(f"Overrule “{log.events[place].text}”")
                menu.addAction(qt.action(menu, text, partial(self.overrule, place)))
        menu.popup(self.log.viewport().mapToGlobal(point))

    def _show_chosen(self) -> None:
        if self._updating:
            return
        # While a step waits, the fight is half-changed and its odds would mean nothing.
        question, proposal = self._opened.question, self.panel.proposal
        if question is None:
            self.card.show_fighters(self.chosen())
        elif proposal is None or question.who != proposal.fighter.name or question.is_everyones:
            self.roster.show_targets(frozenset())
        self._show_stat_block()

    def _show_stat_block(self) -> None:
        fight, chosen = self._opened.fight, self.chosen()
        if fight is None or not chosen:
            self.stat_block.show_nothing()
            return
        fighter = chosen[0]
        card = glance.card_of(fight, fighter)
        self.stat_block.show_sheet(fighter.name, self._layout_of(fight, fighter), card)

    def _layout_of(self, fight: AnyFight, fighter: AnyFighter) -> Layout:
        """Worked out again only when their sheet or the rules have changed."""
        sheet = self._opened.scene.own_sheet(fighter.id)
        ruleset = fight.setup.ruleset_of(sheet)
        source = (sheet, ruleset.options, self._opened.document.overrides)
        if fighter.id not in self._layouts or self._layouts[fighter.id][0] != source:
            self._layouts[fighter.id] = source, self._opened.system.own_layout(sheet, ruleset)
        return self._layouts[fighter.id][1]

    def _ready(self, move: Move) -> None:
        if self._opened.question is None:
            self.panel.ready(move)
            self.panel.actions_box.setFocus()

    def _show_intent(self) -> None:
        fight, proposal = self._opened.fight, self.panel.proposal
        if fight is None:
            return
        intent = intent_of(fight, proposal.fighter, proposal.move) if proposal else None
        if fight.on_ground:
            self.battlefield.view.show_intent(intent)
        aims = proposal.action.aims(fight, proposal.fighter, proposal.move) if proposal else ()
        named = frozenset(aim.id for aim in aims if not isinstance(aim, tuple))
        self.roster.show_targets(intent.targets if intent else named)

    def _aim_at(self, fighter_id: int) -> None:
        fight = self._opened.fight
        if fight and not self._opened.question and not self.panel.aim_at(fight.fighter(fighter_id)):
            self.roster.choose([fighter_id])

    def _return_focus(self) -> None:
        if self._opened.question is None:
            self.roster.setFocus()

    def _type_health(self, text: str) -> None:
        def command(fight: AnyFight, fighter: AnyFighter, referee: Referee) -> None:
            rulings.type_health(fight, fighter, text, referee)

        # An undo that moves the selection closes the editor, which is not the GM's Enter.
        if not self._updating:
            self._opened.play_each(f"Health {text}", self.chosen(), command)
