"""Beside the sheet: what the latest level, Circle or rank changed, and what is now to be chosen."""

from collections.abc import Mapping

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from tabard.rules.characters.gains import Gain, gain
from tabard.rules.characters.making import MakeOne
from tabard.rules.values.terms import Problem
from tabard.ui.documents.open_document import Step
from tabard.ui.documents.open_sheet import OpenSheet
from tabard.ui.sheet.sentence_list import SentenceList
from tabard.ui.toolkit import qt

_PAUSE_MS = 250


class GainNotice(QWidget):
    """Follows the steps of undo, so a typed 12 is one gain, and undoing it withdraws the notice."""

    choice_picked = Signal(object)
    """The path of a choice to make."""

    def __init__(self, opened: OpenSheet) -> None:
        super().__init__()
        self._opened = opened
        self._gain: Gain | None = None
        self._choices: list[Problem] = []
        self._step = self._gained_at = 0
        self._start = self._gained_from = opened.worked[0]
        self._ranks: Mapping[str, int] = {}
        # Coming and going moves the lists beside it, so it waits for a pause in the typing.
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._show)
        self.title = qt.label(role="heading", wrap=True)
        self.lines = SentenceList("What changed, and what is now to be chosen")
        self.dismiss = qt.button("Dismiss", self._dismiss, "link")
        bar = qt.row(self.title, self.dismiss)
        bar.setStretch(0, 1)
        self.setLayout(qt.column(bar, self.lines, spacing=2))
        self.hide()
        self.lines.itemClicked.connect(self._pick)
        self.lines.itemActivated.connect(self._pick)
        opened.history.indexChanged.connect(self._follow)

    def _follow(self, index: int) -> None:
        opened, is_undo, self._step = self._opened, index < self._step, index
        if index < self._gained_at or (index == self._gained_at and not is_undo):
            self._gain = None
        step = opened.history.command(index - 1) if index and not is_undo else None
        # Keystrokes merge into one step, which began before the latest of them.
        if isinstance(step, Step) and step.before is opened.worked[0].sheet:
            self._start = opened.worked[0]
        # Someone who is made at level 5 has gained nothing.
        if (
            isinstance(step, Step)
            and step.text() != MakeOne.label
            and step.before is self._start.sheet
            and (found := gain(opened.system, self._start, opened.worked[-1]))
        ):
            self._gain, self._gained_at, self._gained_from = found, index, self._start
            opened.replaced.emit("; ".join((found.title, *found.changes[:3])))
        elif self._gain and opened.system.ranks_of(opened.document) != self._ranks:
            # A level that is typed back down takes back some of the gain, or all of it.
            self._gain = gain(opened.system, self._gained_from, opened.worked[-1])
        if self._gain:
            self._ranks = opened.system.ranks_of(opened.document)
        else:
            self._gained_at = 0
        if self._gain or not self.isHidden():
            self._pause.start()

    def _show(self) -> None:
        if (gained := self._gain) is None:
            self.hide()
            return
        self._choices = gained.choices(self._opened.derived)
        self.title.setText(gained.title)
        texts = [it.message for it in self._choices]
        texts += gained.changes or ["No other number changes."]
        # It follows each edit, and few edits change it.
        if texts != [self.lines.item(row).text() for row in range(self.lines.count())]:
            self.lines.clear()
            self.lines.addItems(texts)
            for row in range(len(self._choices)):
                self.lines.item(row).setFont(qt.scaled(self.font(), 1, bold=True))
        self.show()

    def _dismiss(self) -> None:
        self._gain, self._gained_at = None, 0
        self.hide()

    def _pick(self) -> None:
        if self.lines.currentRow() < len(self._choices):
            self.choice_picked.emit(self._choices[self.lines.currentRow()].path)
