"""One sheet's editor: a header, its pages, and beside them its rolls, or the library."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QSize, QTimer, Signal
from PySide6.QtGui import QBrush, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QBoxLayout, QDialog, QSplitter, QWidget

from tabard.rules.documents import editing, paths
from tabard.rules.documents.fields import places_of
from tabard.rules.documents.identity import JOURNAL
from tabard.rules.documents.models import Entry
from tabard.rules.documents.paths import Path
from tabard.rules.documents.powers import Power
from tabard.rules.homebrew.updates import Update, library_updates
from tabard.rules.layout.rules_page import modifier_targets
from tabard.rules.play.moves import Move
from tabard.rules.values.terms import Problem
from tabard.ui.blocks.name_field import NameField
from tabard.ui.blocks.view import BlockView
from tabard.ui.books.commands import BookCommands
from tabard.ui.documents.open_sheet import OpenSheet
from tabard.ui.sheet.gain_notice import GainNotice
from tabard.ui.sheet.play_page import SheetPages
from tabard.ui.sheet.portrait import PortraitButton
from tabard.ui.sheet.roll_panel import RollPanel
from tabard.ui.sheet.sentence_list import SentenceList
from tabard.ui.sheet.shop_bar import ShopBar
from tabard.ui.sheet.subtitle import Subtitle
from tabard.ui.sheet.unconfirmed_notice import UnconfirmedNotice
from tabard.ui.toolkit import qt, theme
from tabard.ui.widgets import dialogs
from tabard.ui.widgets.picker import Pick, PickData, Picker, entry_picks

if TYPE_CHECKING:
    from tabard.ui.blocks.details import DetailsDialog

# In lines of the font.
_NARROWEST_TILE, _WIDEST_TILE, _NARROWEST_NAME = 5.5, 7, 13
_TITLE_LINES = 9
_NARROWEST_SHEET, _NARROWEST_SIDE, _PORTRAIT_AND_GAPS = 22, 15, 6
_SIDE = 280  # In pixels, unless the text is so large that it needs more.
_PAUSE_MS = 300
_ADDED_BY_ACTION: dict[Path, str] = {("conditions",): "add_condition", (JOURNAL,): JOURNAL}


class SheetEditor(QSplitter):
    side_needed = Signal()

    def __init__(self, opened: OpenSheet, parent: QWidget | None) -> None:
        """Give the final `parent` now: changing it later styles and measures every block again."""
        super().__init__(parent)
        self._line = self.fontMetrics().height()
        self.opened = opened
        opened.setParent(self)
        self._problems: list[Problem] | None = None
        self._listed: int | None = None
        self._lists_everything = False
        self._was_painted = False
        self._details: QDialog | None = None
        # Comparing every entry can wait for a pause in the typing.
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._count_updates)
        self.updates = qt.button("", self._review_updates, "link")
        self.updates.hide()
        self.unconfirmed = UnconfirmedNotice(opened)
        self._pause.timeout.connect(self.unconfirmed.refresh)
        self.portrait = PortraitButton(opened)
        self.name = NameField(opened)
        self._subtitle = Subtitle()
        self.headline = BlockView(opened.layout.headline, opened, self)
        self.pages = SheetPages(opened)
        self.library = Picker("library")
        self.library.model.otherwise = self._offer_as_typed
        self.shop = ShopBar(opened, self.library)
        self.gain = GainNotice(opened)
        self._problems_title = qt.label(role="heading")
        self.problems = SentenceList("Problems and choices to make")
        self.problems.setSpacing(2)
        self._lay_out()
        self.setAcceptDrops(True)

        self.library.picked.connect(self.add)
        self.library.approached.connect(self._list_everything)
        self.shop.move_requested.connect(self.open_action)
        self.gain.choice_picked.connect(self.pages.reveal)
        self.headline.move_requested.connect(self.open_action)
        self.pages.move_requested.connect(self.open_action)
        for source in (self.headline, self.pages):
            source.move_made.connect(self.make_move)
            source.move_eyed.connect(self.rolls.show_odds)
        self.rolls.made.connect(self.pages.count_use)
        self.rolls.problems.clicked.connect(self.pages.leave_play)
        self.pages.tabs.currentChanged.connect(self._follow_the_page)
        self.pages.tabs.currentChanged.connect(self._list_library)
        self.pages.add_requested.connect(self._add_custom)
        self.pages.library_requested.connect(self._turn_library_to)
        self.pages.details_requested.connect(self._show_details)
        self.problems.itemClicked.connect(self._go_to_problem)
        self.problems.itemActivated.connect(self._go_to_problem)
        opened.changed.connect(self._refresh)
        self._refresh()

    def _lay_out(self) -> None:
        names = qt.column(None, self.name, self._subtitle, None, spacing=0)
        identity = qt.row(self.portrait, names, spacing=10)
        self._header = header = qt.row(identity, self.headline, spacing=6)
        header.setContentsMargins(10, 8, 8, 2)
        # The tiles grow first, and the name gets what they cannot use.
        header.setStretch(0, 1)
        header.setStretch(1, 1000)
        self._sheet = qt.column(header, self.pages, spacing=0)
        self._sheet.setStretch(1, 1)
        side = qt.column(
            self.library,
            self.shop,
            self.gain,
            self._problems_title,
            self.problems,
            self.updates,
            self.unconfirmed,
            None,
            margin=8,
        )
        side.setStretch(0, 3000)
        side.setStretch(2, 1500)
        side.setStretch(4, 1500)
        self._main = qt.panel(self._sheet)
        self._main.installEventFilter(self)
        self.addWidget(self._main)
        self._building = qt.panel(side)
        self.side = qt.panel(qt.column(self._building))
        self.addWidget(self.side)
        self.rolls = RollPanel(self.opened, self.side)
        self.rolls.hide()
        beside = self.side.layout()
        assert beside is not None
        beside.addWidget(self.rolls)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(0, 1)
        self._fit_to_the_font()

    def _fit_to_the_font(self) -> None:
        line = self._line = self.fontMetrics().height()
        self.portrait.setFixedSize(QSize(4, 4) * line)
        self._main.setMinimumWidth(_NARROWEST_SHEET * line)
        self.side.setMinimumWidth(_NARROWEST_SIDE * line)
        # Unless its size is fixed, each new count lays out and paints the whole window again.
        self._problems_title.setFixedSize(QSize(_TITLE_LINES, 1) * line)
        self.setSizes([max(1000, self.width()) - _SIDE, _SIDE])

    def add(self, entry: Entry) -> None:
        """Add from the library and show where it went; the focus stays for the next search."""
        focused = self.focusWidget()
        self._leave_details()
        self.pages.reveal(self.opened.add_from_library(entry))
        if focused:
            focused.setFocus()

    def open_action(self, move: Move) -> None:
        from tabard.ui.sheet.action_dialog import ActionDialog

        action = self.rolls.action_for(move)
        if action and action.is_at_once(move):
            self.rolls.make(move)
        elif action:
            self.rolls.give_up()
            dialog = ActionDialog(self, self.opened, action, move)
            dialog.closes_on_change = self.rolls.isVisible()
            dialog.performed.connect(self.rolls.record)
            dialogs.show(dialog)

    def make_move(self, move: Move) -> None:
        self.side_needed.emit()
        self.rolls.make(move)

    def _add_custom(self, collection: Path) -> None:
        if action := _ADDED_BY_ACTION.get(collection):
            self.open_action(Move(action))
            return
        added = self.opened.add_custom(collection)
        is_power = isinstance(paths.get(self.opened.document, added), Power)
        self.pages.reveal(added, edit=not is_power)
        if is_power:
            self._show_details(added).start_at((*added, "name"))

    def _turn_library_to(self, kind: str) -> None:
        self.side_needed.emit()
        self.library.turn_to(lambda pick: pick.payload.library_kind == kind)

    def _show_details(self, path: Path) -> "DetailsDialog":
        """Where the sheet is itself in a dialog, the details take the place of its pages."""
        from tabard.ui.blocks.details import DetailsDialog

        dialog = DetailsDialog(self, self.opened, path, modifier_targets(self.opened.derived))
        dialog.finished.connect(self._list_library)
        if not isinstance(self.window(), QDialog):
            if books := self.window().findChild(BookCommands):
                dialog.addAction(books.action_for_details(dialog, self.opened))
            dialogs.show(dialog)
            return dialog

        def come_back() -> None:
            self._details = None
            self.pages.show()
            self.pages.reveal(path)
            dialog.deleteLater()

        dialog.embed()
        dialog.finished.connect(come_back)
        self._details = dialog
        self._sheet.addWidget(dialog, 1)
        self.pages.hide()
        dialog.show()
        dialog.page.reveal(path)
        return dialog

    def _leave_details(self) -> None:
        if self._details:
            self._details.reject()

    def _list_everything(self) -> None:
        if not self._lists_everything:
            self._lists_everything = True
            if self.opened.library.deferred_kinds:
                self._offer_entries()

    def _list_library(self) -> None:
        if self.pages.is_playing:
            return
        before, self._listed = self._listed, self.opened.library.revision
        if before == self._listed:
            return
        if before is not None:
            self._count_updates()
        self._offer_entries()

    def _offer_entries(self) -> None:
        """The long lists are read when the user comes to the library, and go below the rest."""
        library, places = self.opened.library, places_of(type(self.opened.document))
        kinds = [kind for kind in library.kinds() if kind in places]
        groups = [[kind for kind in kinds if kind not in library.deferred_kinds]]
        if self._lists_everything:
            groups.append([kind for kind in kinds if kind in library.deferred_kinds])
        picks = []
        for group in groups:
            entries = [entry for kind in group for entry in library.entries(places[kind][1])]
            picks += entry_picks(entries, library.aliases(), self.opened.system.vocabulary.unit)
        self.library.offer(picks)
        self.library.setVisible(bool(kinds))

    def _offer_as_typed(self, name: str) -> list[Pick]:
        return [
            Pick(f"Add “{name}”", f"As your own {it.library_kind.replace('_', ' ')}", "", it)
            for it in editing.entries_called(self.opened.document, name)
        ]

    def event(self, event: QEvent) -> bool:
        # The packs may have changed in another tab or window.
        if event.type() in (QEvent.Type.Show, QEvent.Type.WindowActivate):
            self._list_library()
        elif event.type() == QEvent.Type.PaletteChange:
            self._colour_problems()
        elif event.type() == QEvent.Type.FontChange and self._line != self.fontMetrics().height():
            self._fit_to_the_font()
        elif event.type() == QEvent.Type.Paint and not self._was_painted:
            # The comparison reads the long lists, which must not hold up the first sight.
            self._was_painted = True
            self._pause.start()
        return super().event(event)

    def _library_updates(self) -> list[Update]:
        return list(library_updates(self.opened.document, self.opened.library, self.opened.derived))

    def _count_updates(self) -> None:
        count = len(self._library_updates())
        self.updates.setText(f"Differs from the library ({count})…")
        self.updates.setVisible(bool(count))

    def _review_updates(self) -> None:
        from tabard.ui.sheet.updates_dialog import UpdatesDialog

        dialogs.show(UpdatesDialog(self, self.opened, self._library_updates()))

    def _refresh(self) -> None:
        layout = self.opened.layout
        self._subtitle.show_text(
            " · ".join(filter(None, (self.opened.system.title, layout.subtitle)))
        )
        if self._was_painted:
            self._pause.start()
        self.pages.follow_the_sheet()
        self._follow_the_page()
        self._show_problems(sorted(self.opened.derived.problems, key=lambda problem: problem.to_do))

    def _follow_the_page(self) -> None:
        self.headline.show_block(self.pages.headline())
        self._fit_header()
        # Hide first, or the two together would make the window taller.
        playing = self.pages.is_playing
        (self._building if playing else self.rolls).hide()
        (self.rolls if playing else self._building).show()

    def _fit_header(self) -> None:
        """The tiles go under the name where there is no room beside it."""
        line, tiles = self.fontMetrics().height(), len(self.headline.cells.block.columns)
        needed = tiles * _NARROWEST_TILE + _NARROWEST_NAME + _PORTRAIT_AND_GAPS
        beside = self._main.width() >= needed * line
        self.name.setMinimumWidth(_NARROWEST_NAME * line)
        direction = QBoxLayout.Direction
        self._header.setDirection(direction.LeftToRight if beside else direction.TopToBottom)
        self.headline.setMaximumWidth(tiles * _WIDEST_TILE * line if beside else self._main.width())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._main and event.type() in (QEvent.Type.Resize, QEvent.Type.FontChange):
            self._fit_header()
        return False

    def _show_problems(self, problems: list[Problem]) -> None:
        if problems == self._problems:
            return
        before, self._problems = self._problems or [], problems
        self._problems_title.setText(f"To look at ({len(problems)})" if problems else "No problems")
        self.problems.setVisible(bool(problems))
        self.rolls.problems.setText(f"To look at ({len(problems)})…")
        self.rolls.problems.setVisible(bool(problems))
        for _ in before[len(problems) :]:
            self.problems.takeItem(len(problems))
        self.problems.addItems([""] * (len(problems) - len(before)))
        for number, problem in enumerate(problems):
            if [problem] != before[number : number + 1]:
                self.problems.item(number).setText(problem.message)
        self._colour_problems()

    def _colour_problems(self) -> None:
        for number, problem in enumerate(self._problems or ()):
            brush = QBrush() if problem.to_do else QBrush(theme.colors(self).bad)
            self.problems.item(number).setForeground(brush)

    def _go_to_problem(self) -> None:
        if self._problems:
            self._leave_details()
            problem = self._problems[self.problems.currentRow()]
            self.pages.reveal(problem.path)
            # One click can both click and activate the row.
            if problem.action and not any(it.isVisible() for it in self.findChildren(QDialog)):
                self.open_action(Move(problem.action))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        event.setAccepted(isinstance(data, PickData) and self.opened.takes(data.payload))

    def dropEvent(self, event: QDropEvent) -> None:
        if isinstance(data := event.mimeData(), PickData):
            self.add(data.payload)
