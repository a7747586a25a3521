"""The Combatant menu: what the GM does by hand to the chosen fighters."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction

from tabard.rules.documents import fields
from tabard.rules.documents.fields import Choice, Field
from tabard.rules.encounters.document import Member
from tabard.rules.fights import conditions
from tabard.rules.fights.add_condition import AddCondition, condition_of, entry_of
from tabard.rules.fights.state import AnyFight, AnyFighter, Condition, Status
from tabard.rules.fights.table import rulings
from tabard.rules.play.moves import Move
from tabard.rules.play.referee import Referee
from tabard.rules.text import plural, with_commas
from tabard.ui.documents.open_encounter import OpenEncounter
from tabard.ui.encounter.play_view import PlayView
from tabard.ui.sheet.sheet_dialog import SheetDialog
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs, form_dialog

T = TypeVar("T")

_AFTER = fields.choice("after", "Until after", 0)
_TO_END = fields.choice("name", "Condition", "")
_INSTANCE = fields.choice("instance", "Condition", 0)
_MARKS = (
    ("Able, or &arriving now", "Ctrl+Shift+A", Status.ABLE),
    ("D&own", "Ctrl+Shift+O", Status.DOWN),
    ("D&ead", "Ctrl+Shift+K", Status.DEAD),
    ("&Fled", "Ctrl+Shift+F", Status.FLED),
)


class FighterCommands(QObject):
    def __init__(self, opened: OpenEncounter, view: PlayView) -> None:
        super().__init__(view)
        self._opened, self._view = opened, view
        remove = self._command(
            "&Remove from the fight", partial(self._mark, Status.REMOVED), "Del", "trash-2"
        )
        up = self._command("Move &up the order", partial(self._reorder, -1), "Alt+Up", "arrow-up")
        down = self._command(
            "Move do&wn the order", partial(self._reorder, 1), "Alt+Down", "arrow-down"
        )
        aim = self._command("&Make the target", view.make_the_target, "T", "crosshair")
        # Outside the roster these keys type, delete text and open lists.
        for each in (aim, remove, up, down):
            each.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        groups = [
            [aim],
            [
                self._command("Add a &condition…", self._ask_for_condition, "Ctrl+K", "tag"),
                self._command("E&nd a condition…", self._ask_to_end_condition, "Ctrl+J"),
            ],
            [
                self._command("&Delay the turn…", self._ask_to_delay, "Ctrl+D", "hourglass"),
                up,
                down,
            ],
            [
                *(
                    self._command(text, partial(self._mark, status), keys)
                    for text, keys, status in _MARKS
                ),
                remove,
            ],
            [
                self._command("&Hide or reveal", self._toggle_hidden, "Ctrl+Shift+H", "eye-off"),
                self._command("Real dice or &Tabard’s", self._toggle_dice, "Ctrl+B", "dices"),
                self._command("Choose the whole s&ide", self._choose_side, "Ctrl+G", "users"),
                self._command("&Sheet…", self._show_sheet, "Alt+Return", "user"),
            ],
        ]
        self.actions: list[QAction] = []
        for group in groups:
            separator = QAction(self)
            separator.setSeparator(True)
            self.actions += [*group, separator]
        view.roster.addActions(self.actions)

    def _command(self, text: str, run: Callable[[], object], keys: str, icon: str = "") -> QAction:
        def run_on_the_chosen() -> None:
            self._view.choose_the_token_in_hand()
            run()

        return qt.action(self, text, run_on_the_chosen, keys, icon)

    def _each(self, text: str, command: Callable[[AnyFight, AnyFighter, Referee], None]) -> None:
        self._opened.play_each(text, self._view.chosen(), command)

    def _ask(self, title: str, field: Field[T], then: Callable[[T], None]) -> None:
        library = self._opened.library
        form_dialog.ask(self._view, title, library, [field], lambda answers: then(answers[field]))

    def _mark(self, status: Status) -> None:
        self._each(
            f"Mark as {status}",
            lambda fight, who, referee: rulings.set_status(fight, who, status, referee),
        )

    def _reorder(self, places: int) -> None:
        ids = [fighter.id for fighter in self._view.chosen() if fighter.present]
        if places > 0:
            ids.reverse()  # The lowest moves down first, to make room for the next.

        def command(fight: AnyFight, referee: Referee) -> None:
            for each in ids:
                order = list(fight.order)
                rulings.reorder(fight, fight.fighter(each), places, referee)
                if fight.order == order:
                    return  # At the end of the order, the rest would only swap places.

        self._opened.play("Change the order", command)

    def _toggle_hidden(self) -> None:
        hidden = not all(fighter.hidden for fighter in self._view.chosen())
        self._each(
            "Hide" if hidden else "Reveal",
            lambda fight, who, referee: rulings.set_hidden(fight, who, hidden, referee),
        )

    def _toggle_dice(self) -> None:
        real = not all(fighter.real_dice for fighter in self._view.chosen())

        def command(fight: AnyFight, fighter: AnyFighter, referee: Referee) -> None:
            fighter.real_dice = real

        self._each("Change the dice", command)

    def _choose_side(self) -> None:
        if fight := self._opened.fight:
            sides = {fighter.side for fighter in self._view.chosen()}
            self._view.roster.choose(f.id for f in fight.fighters if f.side in sides and f.able)

    def _show_sheet(self) -> None:
        if chosen := self._view.chosen():
            sheet = self._opened.scene.own_sheet(chosen[0].id)
            opened, keep = self._opened, "Use in this fight"
            dialog = SheetDialog(self._view, sheet, (keep,), opened.library, opened.packs)
            side = chosen[0].side
            dialog.editor.opened.made.connect(lambda made: opened.add(side, [Member(sheet=made)]))
            dialog.accepted.connect(partial(self._keep_sheet, dialog, chosen[0].id))
            dialogs.show(dialog)

    def _keep_sheet(self, dialog: SheetDialog, fighter_id: int) -> None:
        sheet = dialog.editor.opened.document
        self._opened.run(
            f"Change {sheet.title}",
            lambda scene, referee: scene.change_sheet(fighter_id, sheet, referee),
        )

    def _ask_to_delay(self) -> None:
        fight = self._opened.fight
        later = [fight.fighter(each) for each in fight.queue] if fight else []
        among = [Choice(fighter.id, fighter.name) for fighter in later if fighter.able]
        if not (fight and fight.actor and among):
            self._opened.refused.emit("A turn can be delayed only while someone has yet to act.")
            return
        self._ask(f"Delay {fight.actor.name}", _AFTER.among(among), self._delay)

    def _delay(self, after: int) -> None:
        self._opened.play(
            "Delay the turn",
            lambda fight, referee: rulings.delay(fight, fight.fighter(after), referee),
        )

    def _ask_for_condition(self) -> None:
        fight, chosen = self._opened.fight, self._view.chosen()
        if not (fight and chosen):
            return
        action = fight.combat.action[AddCondition.key]
        whom = chosen[0].name if len(chosen) == 1 else plural(len(chosen), "combatant")
        dialog = form_dialog.FormDialog(
            self._view,
            f"{action.label} to {whom}",
            self._opened.library,
            partial(action.fields, fight, chosen[0]),
            outlook=partial(action.outlook, fight, chosen[0]),
            refusal=partial(action.refusal, fight, chosen[0]),
        )
        dialog.ask(partial(self._add_condition, fight))

    def _add_condition(self, asked_in: AnyFight, answers: Move) -> None:
        def command(fight: AnyFight, fighter: AnyFighter, referee: Referee) -> None:
            condition = condition_of(fight, fighter, answers, referee)
            rulings.add_condition(fight, fighter, condition, referee)

        self._each(f"Add {entry_of(asked_in, answers).name}", command)

    def _ask_to_end_condition(self) -> None:
        """Of one fighter, a single instance ends; of several, all of one name."""
        fight, chosen = self._opened.fight, self._view.chosen()
        held = [condition for fighter in chosen for condition in fighter.conditions]
        if fight is None or not held:
            self._opened.refused.emit("They have no condition to end.")
        elif len(chosen) == 1 and len(held) > 1:
            field = _INSTANCE.among(
                Choice(n, _instance_text(fight, it)) for n, it in enumerate(held)
            )
            self._ask("End a condition", field, lambda place: self._end_one(held[place]))
        elif len(names := dict.fromkeys(each.name for each in held)) > 1:
            self._ask("End a condition", _TO_END.among(fields.choices(names)), self._end_all)
        else:
            self._end_all(held[0].name)

    def _end_one(self, condition: Condition) -> None:
        self._each(
            f"End {condition.name}",
            lambda fight, who, referee: rulings.remove_instance(fight, who, condition, referee),
        )

    def _end_all(self, name: str) -> None:
        self._each(
            f"End {name}",
            lambda fight, who, referee: rulings.remove_condition(fight, who, name, referee),
        )


def _instance_text(fight: AnyFight, condition: Condition) -> str:
    source, left = fight.find(condition.source), conditions.time_left(fight, condition)
    return with_commas(
        condition.name, f"from {source.name}" if source else "", f"{left} left" if left else ""
    )
