"""The encounter window: prepare a fight, run it, and settle up after it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QPushButton, QSizePolicy, QSplitter, QStackedWidget

from tabard.printing.markdown import log_as_markdown
from tabard.rules.fights.ground.sketch import sketch_of
from tabard.rules.fights.results import aftermath
from tabard.rules.fights.table.next_steps import phase_text
from tabard.rules.fights.table.players_view import seen_by_players
from tabard.rules.play.log_lines import last_public
from tabard.storage import links
from tabard.storage.disk import write_atomically
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.encounter.aftermath_dialog import AftermathDialog
from tabard.ui.encounter.battlefield.panel import GROUND_KEYS
from tabard.ui.encounter.bestiary import Bestiary
from tabard.ui.encounter.fight_commands import FightCommands
from tabard.ui.encounter.fighter_commands import FighterCommands
from tabard.ui.encounter.play_view import PlayView
from tabard.ui.encounter.players_window import PlayersWindow
from tabard.ui.encounter.prepare_view import PrepareView
from tabard.ui.menus import DocumentMenus
from tabard.ui.shell.document_window import Desk
from tabard.ui.shell.own_window import OwnWindow
from tabard.ui.shell.shortcuts import ROSTER_KEYS, SHEET_KEYS
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs


def _button_for(action: QAction, role: str = "") -> QPushButton:
    made = qt.button_for(action, role)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


class EncounterWindow(OwnWindow[OpenEncounter]):
    other_keys = (ROSTER_KEYS, GROUND_KEYS, SHEET_KEYS)

    def __init__(self, desk: Desk, opened: OpenEncounter) -> None:
        super().__init__(desk, opened)
        opened.opened_at = desk.opened_at
        self.menus = DocumentMenus(self)
        self._was_fighting: bool | None = None
        self.phase = qt.label(role="heading")
        self.bestiary = Bestiary(opened, desk.recent)
        self.prepare = PrepareView(opened, self.bestiary, desk)
        self.play = PlayView(opened)
        self.players = PlayersWindow(self)
        self.prepare.verdict.balance_requested.connect(lambda: self._show_forecast(balance=True))
        self.prepare.side_added.connect(self._fill_side)
        self._fight_commands = FightCommands(opened, self.play)
        self._fighter_commands = FighterCommands(opened, self.play)
        self.play.card.results_requested.connect(self._show_results)
        self._make_menus()
        self._lay_out()
        opened.changed.connect(self._refresh)
        opened.problems_changed.connect(self._refresh)
        self.link_bar.refresh()
        self._refresh()

    @property
    def manual_page(self) -> str:
        return "gm#running-a-fight" if self.opened.fight else "gm#preparing-a-fight"

    def show_current(self) -> None:
        super().show_current()
        if self.opened.question:
            # Undo's key takes back an answer instead.
            self.histories.setActiveStack(None)  # type: ignore[arg-type]

    def _make_menus(self) -> None:
        self._add_side = qt.action(
            self, "Add a si&de", self.prepare.add_side, "Ctrl+Shift+N", "flag"
        )
        self._adding = qt.action(
            self, "&Add combatants", self._toggle_bestiary, "Ctrl+F; Ins", "user-plus"
        )
        self._notes = qt.action(
            self, "Notes, loot and r&ules", self._toggle_notes, "F9", "notebook-pen"
        )
        self._notes.setCheckable(True)
        self._open_notes = qt.action(
            self, "&Keep the notes open", self._show_or_hide_notes, "Shift+F9", "sticky-note"
        )
        self._open_notes.setCheckable(True)
        self._results = qt.action(self, "Resul&ts…", self._show_results, "Ctrl+T", "trophy")
        self._forecast = qt.action(self, "Fore&cast", self._show_forecast, "F5", "bar-chart-3")
        reset = qt.action(self, "&Reset to the start", self.opened.reset, icon="rotate-ccw")
        export = qt.action(self, "Export the &log…", self._export_log, icon="scroll-text")
        self.menus.file.insertAction(self.menus.printing.export_action, export)

        menu = self.menuBar().addMenu("E&ncounter")
        files = qt.action(
            self, "Add from &files…", self.bestiary.choose_files, "Ctrl+I", "folder-open"
        )
        quick = qt.action(
            self, "Add a &quick combatant…", self.bestiary.ask_for_quick, "Ctrl+Shift+I", "zap"
        )
        menu.addActions([self._adding, files, quick, self._add_side])
        menu.addSeparator()
        menu.addActions(
            [
                self._forecast,
                self._notes,
                self._open_notes,
                qt.action(self, "&Ground", self._go_to_ground, "Ctrl+M", "map"),
                qt.action(self, "&Players’ window", self._show_players, "F10", "monitor"),
            ]
        )
        menu.addSeparator()
        menu.addActions([self._results, reset])

        commands = self._fight_commands
        menu = self.menuBar().addMenu("F&ight")
        menu.addActions(
            [
                commands.next_step,
                commands.go_on,
                *commands.by_hand,
                commands.overrule,
                commands.take_back,
            ]
        )
        menu.addSection("Let Tabard play")
        menu.addActions(commands.automatic)
        self.menuBar().addMenu("&Combatant").addActions(self._fighter_commands.actions)
        self.finish_menus(*self.menus.tools)
        self._of_a_fight = [reset, export, self._results, self._notes, self._open_notes]
        self._of_a_round = [
            *commands.by_hand,
            *commands.automatic,
            *self._fighter_commands.actions,
        ]

    def _lay_out(self) -> None:
        commands = self._fight_commands
        self.next_button = _button_for(commands.next_step, "primary")
        self.next_button.setText("Start the fight")
        plain = (self._add_side, self._adding, self._open_notes, self._notes, self._forecast)
        self._buttons = {action: _button_for(action) for action in (*plain, commands.repeat_round)}
        self._buttons[self._open_notes].setText("Notes")
        self.phase.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.phase.setContentsMargins(3, 0, 0, 0)
        header = qt.row(
            qt.column(self.name, self.phase, spacing=0), *self._buttons.values(), self.next_button
        )
        header.setStretch(0, 1)
        self._views = QStackedWidget()
        self._views.addWidget(self.prepare)
        self._views.addWidget(self.play)
        body = QSplitter()
        body.setObjectName("bestiary")
        body.addWidget(self._views)
        body.addWidget(self.bestiary)
        body.setStretchFactor(0, 1)
        body.setChildrenCollapsible(False)
        body.setSizes([740, 530])
        whole = qt.column(header, self.problems, self.link_bar, body, margin=8)
        whole.setStretch(3, 1)
        self.setCentralWidget(qt.panel(whole))

    def _refresh(self) -> None:
        fight = self.opened.fight
        fighting = fight is not None or self.opened.question is not None
        self.show_current()
        qt.show_text(self.problems, "\n".join(self.opened.problems))
        self.phase.setText(
            phase_text(fight) if fight else f"{self.opened.system.title} · Preparing"
        )
        self.play.refresh()
        if fighting != self._was_fighting:
            self._was_fighting = fighting
            self._notes.setChecked(False)
            self.bestiary.setVisible(not fighting)
            self.play.beside.show()
            self._show_the_right_view()
        elif self.opened.question and self._notes.isChecked():
            self._notes.setChecked(False)
            self._show_the_right_view()
        elif self._views.currentWidget() is self.prepare:
            self.prepare.refresh()
        self._enable_actions()
        if self.players.isVisible():
            self._show_players_the_fight()

    def _enable_actions(self) -> None:
        fight, commands = self.opened.fight, self._fight_commands
        idle = self.opened.question is None
        # No key may move a fight that is out of sight behind the notes.
        in_sight = fight is not None and not self._notes.isChecked()
        for action in (commands.next_step, commands.go_on):
            action.setEnabled(idle and (in_sight if fight else any(self.opened.document.members())))
        commands.overrule.setEnabled(in_sight)
        commands.take_back.setEnabled(not idle)
        self.name.setReadOnly(not idle)
        self._add_side.setEnabled(idle)
        self._forecast.setEnabled(idle and not links.unread_files(self.opened.document))
        for action in self._of_a_fight:
            action.setEnabled(fight is not None and idle)
        for action in self._of_a_round:
            action.setEnabled(in_sight and idle)
        over = fight is not None and fight.decided
        for action in (commands.repeat_round, commands.play_out):
            action.setEnabled(in_sight and idle and not over)
        shown = {
            self._add_side: not fight,
            self._forecast: not over,
            self._open_notes: in_sight,
            commands.repeat_round: fight and not over,
        }
        for action, made in self._buttons.items():
            made.setVisible(bool(shown.get(action, fight)))
        self.next_button.setVisible(fight is None and idle)

    def _show_or_hide_notes(self) -> None:
        self.play.notes.setVisible(self._open_notes.isChecked())

    def _toggle_notes(self) -> None:
        self._show_the_right_view()
        self._enable_actions()

    def _show_the_right_view(self) -> None:
        playing = self._was_fighting and not self._notes.isChecked()
        self._buttons[self._notes].setText("Loot and rules" if playing else "Back to the fight")
        self._views.setCurrentWidget(self.play if playing else self.prepare)
        if not playing:
            self.prepare.refresh()
            (self.prepare.tabs if self.opened.document.name else self.name).setFocus()
        elif self.opened.question is None:
            self.play.roster.setFocus()
        else:
            self.play.question.ask(self.opened.question)

    def _fill_side(self, side: str) -> None:
        if not self.bestiary.isVisible():
            self._toggle_bestiary()
        self.bestiary.aim_at(side)

    def _toggle_bestiary(self) -> None:
        closing = self.opened.fight is not None and self.bestiary.isVisible()
        self.bestiary.setVisible(not closing)
        # There is no room for four columns on a small screen.
        self.play.beside.setVisible(closing or self.opened.fight is None)
        if closing:
            self.play.roster.setFocus()
        else:
            self.bestiary.picker.focus_search()

    def _show_players(self) -> None:
        self._show_players_the_fight()
        self.players.show()

    def _show_players_the_fight(self) -> None:
        fight = self.opened.fight
        seen = seen_by_players(fight) if fight else []
        self.players.show_seen(
            fight.round if fight else 0, seen, last_public(self.opened.log.events)
        )
        self.players.show_ground(sketch_of(fight, for_players=True) if fight else None)

    def _go_to_ground(self) -> None:
        """Where there is none yet, ask how far apart the sides are."""
        if self.opened.fight is None:
            self.prepare.go_to_ground()
        battlefield = (self.play if self.opened.fight else self.prepare).battlefield
        battlefield.refresh()
        battlefield.view.setFocus()
        if not battlefield.has_ground:
            battlefield.ask_for_distance()

    def _show_forecast(self, *, balance: bool = False) -> None:
        from tabard.ui.forecast.window import ForecastWindow

        forecast = self.findChild(ForecastWindow)
        if forecast is None:
            forecast = ForecastWindow(self, self.opened)
            forecast.finished.connect(lambda: self.prepare.verdict.stand_aside(False))
        self.prepare.verdict.stand_aside(True)
        forecast.tabs.setCurrentIndex(int(balance))
        forecast.show()
        forecast.activateWindow()

    def _show_results(self) -> None:
        if self.opened.fight:
            dialogs.show(AftermathDialog(self, self.desk, self.opened))

    def _export_log(self) -> None:
        fight = self.opened.fight
        path = dialogs.file_to_save(
            self, self.suggested_path(self.opened, ".md"), "Markdown (*.md)"
        )
        if fight and path:
            summary = [aftermath.result(fight), *aftermath.losses(fight)]
            text = log_as_markdown(self.opened.document.title, summary, self.opened.log.events)
            with dialogs.errors_shown(self):
                write_atomically(path, text.encode())
                self.say(f"Exported {path.name}")
