"""The books beside a document: the page of an entry, a search, and what is done with the text."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QListWidget, QMenu, QSpinBox, QWidget

from tabard.rules import registry
from tabard.rules.books import finding
from tabard.rules.books.finding import Place
from tabard.rules.books.topics import Topic, with_note
from tabard.rules.errors import TabardError
from tabard.rules.text import plural
from tabard.storage.books.shelf import Shelf, Volume
from tabard.ui.books.indexing import Indexing
from tabard.ui.books.page_view import PageView
from tabard.ui.documents.open_document import OpenDocument
from tabard.ui.toolkit import qt
from tabard.ui.widgets import dialogs

_PAUSE_MS = 250
_MOST_ROWS = 4


def _narrow(name: str) -> QComboBox:
    """A long name must not widen the window."""
    made = qt.named(QComboBox(), name)
    made.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    made.setMinimumContentsLength(6)
    return made


class BookPanel(QWidget):
    manual_page = "books"

    block_selected = Signal(str)
    import_requested = Signal(Path)

    def __init__(self, folder: Path, current: Callable[[], OpenDocument | None]) -> None:
        super().__init__()
        self._folder, self._current = folder, current
        self._shelves: dict[str, Shelf] = {}
        self._shelf: Shelf
        self._opened: OpenDocument | None = None
        self._topics: Sequence[Topic] = ()
        self._places: Sequence[Place] = ()
        self._volumes: list[Volume] = []
        self._refreshed: set[Volume] = set()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.topic = _narrow("Entry to look up")
        self.search = qt.search_field("Search all the books")
        self.message = qt.label(wrap=True)
        self.indexing = Indexing()
        self.places = qt.named(QListWidget(), "Pages found")
        self.places.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view = PageView()
        self.volume = _narrow("Book")
        self.page = qt.named(QSpinBox(prefix="p. ", minimum=1), "Page")
        self.page.setKeyboardTracking(False)
        self.add_button = qt.button("Add PDFs…", self.ask_for_books, "primary")
        self.remember = qt.button("Use this page", self._remember, icon="bookmark")
        self.keep = qt.button("Keep as note", self._keep_note, icon="sticky-note")
        self.read = qt.button("Read as stat block", self._read_block, icon="paw-print")
        self._lay_out()
        self._pause.timeout.connect(self._search)
        self.search.textEdited.connect(self._pause.start)
        self.search.returnPressed.connect(self._search)
        self.topic.activated.connect(self._look_up)
        self.places.currentRowChanged.connect(self._show_place)
        self.volume.activated.connect(self._open_volume)
        self.page.valueChanged.connect(self._turn)
        self.view.page_changed.connect(self._show_page_number)
        self.view.selection_changed.connect(self.follow)
        self.indexing.indexed.connect(self._take_indexed)
        self.indexing.failed.connect(self._warn)

    def _lay_out(self) -> None:
        menu = QMenu(self)
        menu.addAction(qt.action(self, "&Add PDFs…", self.ask_for_books, icon="folder-open"))
        self._of_a_book = [
            qt.action(self, "&Import its creatures…", self._import, icon="paw-print"),
            qt.action(self, "&Remove from the list", self._remove, icon="trash-2"),
        ]
        menu.addActions(self._of_a_book)
        manage = qt.button("Books", lambda: None)
        manage.setMenu(menu)
        zooms = [
            qt.named(qt.button("", partial(self.view.zoom, steps), icon=icon), name)
            for name, icon, steps in (("Smaller", "zoom-out", -1), ("Larger", "zoom-in", 1))
        ]
        top = qt.row(self.topic, self.search, manage)
        where = qt.row(self.volume, self.page, *zooms)
        for row, stretched in ((top, 0), (top, 1), (where, 0)):
            row.setStretch(stretched, 1)
        self._foot = qt.panel(qt.column(where, qt.row(self.remember, self.keep, self.read)))
        parts = (self.indexing, self.message, self.add_button, self.places, self.view, self._foot)
        whole = qt.column(top, *parts, margin=6)
        whole.setStretchFactor(self.view, 1)
        self.setLayout(whole)

    def show_topics(
        self, system_key: str, topics: Sequence[Topic], *, at_once: bool = True
    ) -> None:
        """Offer `topics`, which are the current document's, and look the first one up."""
        self._shelf = self._shelves.setdefault(system_key, Shelf(self._folder, system_key))
        self._opened, self._topics = self._current(), topics
        self.topic.clear()
        self.topic.addItems([it.name for it in topics])
        self.topic.setPlaceholderText("Look up…")
        self.topic.setCurrentIndex(0 if at_once else -1)
        self.topic.setVisible(bool(topics))
        self._list_volumes()
        # Once only, or a cancelled or damaged book would come back at each look-up.
        stale = [it for it in self._shelf.stale() if it not in self._refreshed]
        self._refreshed.update(stale)
        self.indexing.add(self._shelf, [it.path for it in stale])
        self._look_up()
        if topics and not at_once:
            self.topic.setFocus()

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def ask_for_books(self) -> None:
        self.indexing.add(self._shelf, dialogs.files_to_open(self, dialogs.PDFS))

    def follow(self) -> None:
        """The selection has changed, or the document."""
        topic, has_text = self._topic(), bool(self.view.selected_text())
        has_place = topic is not None and topic.path is not None and self._opened is self._current()
        self.keep.setEnabled(has_text and has_place)
        self.read.setEnabled(has_text)
        self.remember.setEnabled(topic is not None and self.view.pdf.pageCount() > 0)
        name = topic.name if topic else "the entry"
        self.remember.setToolTip(qt.tip(f"Open this page for {name} from now on"))
        self.keep.setToolTip(qt.tip(f"Add the selected text to the notes of {name}"))

    def _topic(self) -> Topic | None:
        return self._topics[self.topic.currentIndex()] if self.topic.currentIndex() >= 0 else None

    def _volume(self) -> Volume:
        return self._volumes[self.volume.currentIndex()]

    def _say(self, text: str) -> None:
        qt.show_text(self.message, text)

    def _warn(self, text: str) -> None:
        dialogs.warn(self, text)

    def _list_volumes(self) -> None:
        shown = self._volume().key if self._volumes else ""
        self._volumes = self._shelf.volumes()
        while self._shelf.problems:
            self._warn(self._shelf.problems.pop())
        keys = [it.key for it in self._volumes]
        self.volume.clear()
        self.volume.addItems([it.path.stem for it in self._volumes])
        self.volume.setCurrentIndex(keys.index(shown) if shown in keys else 0)
        self._foot.setVisible(bool(keys))
        self.search.setEnabled(bool(keys))
        for action in self._of_a_book:
            action.setEnabled(bool(keys))

    def _take_indexed(self, volume: Volume) -> None:
        self.view.clear()
        self._list_volumes()
        if volume in self._volumes:
            self.volume.setCurrentIndex(self._volumes.index(volume))
        self._look_up()

    def _look_up(self) -> None:
        self._pause.stop()
        self.search.clear()
        topic = self._topic()
        if not self._volumes:
            self.view.clear()
            game = registry.titles()[self._shelf.system_key]
            self._show_places([], f"Show Tabard your PDFs of {game}. They stay where they are.")
        elif topic:
            self._show_places(*self._shelf.look_up(topic))
        else:
            self._show_places([], "")

    def _search(self) -> None:
        self._pause.stop()
        if not (words := self.search.text().strip()):
            return
        places = finding.search(self._shelf.books(), words)
        most = "The first " if len(places) == finding.MOST_FOUND else ""
        found = f"{most}{plural(len(places), 'page')}."
        self._show_places(places, found if places else f"{words} is in none of the books.")

    def _show_places(self, places: Sequence[Place], message: str) -> None:
        self._say(message)
        self.add_button.setVisible(not self._volumes)
        self.places.clear()
        self._places = places
        self.places.addItems([self._label(it) for it in places])
        self.places.setVisible(len(places) > 1)
        rows = min(len(places), _MOST_ROWS) * max(0, self.places.sizeHintForRow(0))
        self.places.setFixedHeight(rows + 2 * self.places.frameWidth() + 4)
        if places:
            self.places.setCurrentRow(0)
        elif self._volumes:
            self._open_volume()
        self.follow()

    def _label(self, place: Place) -> str:
        book = f"{place.book.title}, " if len(self._volumes) > 1 else ""
        return f"{book}p. {place.page + 1}: {place.excerpt}"

    def _show_place(self, row: int) -> None:
        if not 0 <= row < self.places.count():
            return
        place, keys = self._places[row], [it.key for it in self._volumes]
        if place.book.key in keys:
            self.volume.setCurrentIndex(keys.index(place.book.key))
            self._open_volume()
            self.view.go_to(place.page, place.words, place.point)

    def _open_volume(self) -> None:
        try:
            self.view.open(self._volume().path)
        except TabardError as error:
            self._say(f"{error}. Add it again, and the pages that you chose are kept.")
            self.add_button.show()
        with QSignalBlocker(self.page):
            self.page.setMaximum(max(1, self.view.pdf.pageCount()))
        self._show_page_number(self.view.page)
        self.follow()

    def _show_page_number(self, page: int) -> None:
        with QSignalBlocker(self.page):
            self.page.setValue(page + 1)

    def _turn(self, number: int) -> None:
        self.view.go_to(number - 1)

    def _remember(self) -> None:
        if topic := self._topic():
            with dialogs.errors_shown(self):
                self._shelf.choose(topic, self._volume(), self.view.page)
                self._say(f"{topic.name} will open at page {self.view.page + 1}.")

    def _keep_note(self) -> None:
        topic, opened = self._topic(), self._opened
        if topic is None or topic.path is None or opened is None:
            return
        try:
            noted = with_note(opened.document, topic.path, self.view.selected_text())
        except LookupError:
            self._say(f"{topic.name} is no longer there.")
            return
        opened.commit(f"Add a note to {topic.name}", noted)
        self._say(f"Kept in the notes of {topic.name}." if opened.document == noted else "")

    def _read_block(self) -> None:
        self.block_selected.emit(self.view.selected_text())

    def _import(self) -> None:
        self.import_requested.emit(self._volume().path)

    def _remove(self) -> None:
        with dialogs.errors_shown(self):
            self._shelf.remove(self._volume())
        self._list_volumes()
        self._look_up()
