"""A searchable list from which double click, Enter or a drag adds something."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QMimeData,
    QModelIndex,
    QObject,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from tabard.rules.documents.fields import Choice
from tabard.rules.documents.models import Entry
from tabard.rules.documents.powers import Power
from tabard.rules.text import fold, slug
from tabard.ui.toolkit import qt, theme
from tabard.ui.toolkit.drawing import draw_text
from tabard.ui.widgets.editors import ChoiceEditor, leave_undo_to_document
from tabard.ui.widgets.empty_hint import EmptyHint

_MIME_TYPE = "application/x-tabard-pick"
_APPROACHES = (QEvent.Type.Enter, QEvent.Type.FocusIn)
_DRAGGABLE = qt.READ_ONLY | Qt.ItemFlag.ItemIsDragEnabled


class Pick(NamedTuple):
    name: str
    heading: str
    summary: str
    payload: Any
    aliases: Sequence[str] = ()
    detail: Callable[[], str] | None = None
    """What is shown under the name, if that is too slow to work out for the rows out of sight."""


def entry_picks(
    entries: Iterable[Entry], aliases: Mapping[tuple[str, str], Sequence[str]], unit: str
) -> list[Pick]:
    """The kinds with the most entries come first, since those are searched the most."""

    def pick(entry: Entry) -> Pick:
        summary = entry.summary_in(unit) if isinstance(entry, Power) else entry.summary
        others = aliases.get((entry.library_kind, fold(entry.name)), ())
        return Pick(entry.name, entry.heading, summary, entry, others)

    listed = list(entries)
    sizes = Counter(entry.library_kind for entry in listed)
    listed.sort(key=lambda e: (-sizes[e.library_kind], e.heading, e.name.casefold()))
    return [pick(entry) for entry in listed]


class PickData(QMimeData):
    """A drag of a pick, which never leaves the application."""

    def __init__(self, payload: Any) -> None:
        super().__init__()
        self.payload = payload
        self.setData(_MIME_TYPE, b"")


class _Searchable(NamedTuple):
    """A pick, with its texts made ready for searching."""

    pick: Pick
    name: str
    texts: str
    """Its name, heading, summary and aliases as slugs, each on a line."""

    run_together: str

    @classmethod
    def of(cls, pick: Pick) -> "_Searchable":
        texts = "\n".join(map(slug, (pick.name, pick.heading, pick.summary, *pick.aliases)))
        return cls(pick, slug(pick.name), texts, texts.replace("-", ""))

    def holds(self, word: str) -> bool:
        """Inside one word or, as `longsw` is in Long Sword, from the start of one."""
        if word in self.texts:
            return True
        if word not in self.run_together:
            return False
        return re.search(r"\b" + "-?".join(word), self.texts) is not None

    def rank(self, wanted: str, whole: str, words: list[str]) -> tuple[bool, ...]:
        """Sorts the best match first. The search comes as a slug, run together, and in words."""
        name = self.name.replace("-", "")
        is_in_name = wanted in self.name or (
            len(words) > 1 and all(word in self.name for word in words)
        )
        return (
            name != whole,
            whole not in self.pick.aliases,
            not name.startswith(whole),
            f"-{wanted}" not in f"-{self.name}",
            not is_in_name,
        )


class PickModel(QAbstractListModel):
    """Filters through a list of its own: a proxy model is eight times slower."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._all: list[_Searchable] = []
        self.shown: list[Pick] = []
        self.admits: Callable[[Pick], bool] | None = None
        """A further filter, besides the search and the heading."""

        self.otherwise: Callable[[str], list[Pick]] | None = None
        """What to offer for a search that finds nothing."""

    def set_picks(self, picks: Sequence[Pick]) -> None:
        self._all = [_Searchable.of(pick) for pick in picks]

    def search(self, text: str, heading: str = "") -> None:
        """Show the picks that hold every word: first those whose name starts with them."""
        found = [row for row in self._all if not heading or row.pick.heading == heading]
        if self.admits:
            found = [row for row in found if self.admits(row.pick)]
        if wanted := slug(text):
            words, whole = wanted.split("-"), wanted.replace("-", "")
            for word in words:
                found = [row for row in found if row.holds(word)]
            found.sort(key=lambda row: row.rank(wanted, whole, words))
        self.beginResetModel()
        self.shown = [row.pick for row in found]
        if not found and text.strip() and self.otherwise:
            self.shown = self.otherwise(text.strip())
        self.endResetModel()

    def rowCount(self, parent: qt.Index = qt.NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.shown)

    def data(self, index: qt.Index, role: int = qt.DISPLAY) -> Any:
        if not index.isValid():
            return None
        pick = self.shown[index.row()]
        if role == qt.DISPLAY:
            return pick.name
        text = f"{pick.name}\n{pick.heading}: {pick.summary}"
        if role == qt.TOOLTIP:
            return qt.tip(text)
        return text if role == qt.ACCESSIBLE else None

    def flags(self, index: qt.Index) -> Qt.ItemFlag:
        return _DRAGGABLE if index.isValid() else Qt.ItemFlag.NoItemFlags

    def mimeTypes(self) -> list[str]:
        return [_MIME_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return PickData(self.shown[indexes[0].row()].payload)


class _PickDelegate(QStyledItemDelegate):
    def __init__(self, picker: "Picker") -> None:
        super().__init__(picker)
        self._picker = picker

    def sizeHint(self, option: QStyleOptionViewItem, index: qt.Index) -> QSize:
        return QSize(1, option.fontMetrics.height() * 2 + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: qt.Index) -> None:
        pick, colors = self._picker.model.shown[index.row()], theme.colors(self._picker)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.mixed(colors.paper, colors.focus, 0.18))
        half = option.rect.height() // 2
        upper, lower = option.rect.adjusted(8, 4, -6, -half), option.rect.adjusted(8, half, -6, -4)
        draw_text(painter, upper, pick.name, option.font, colors.text)
        usual = " · ".join(filter(None, (pick.heading, pick.summary)))
        detail = pick.detail() if pick.detail else usual
        draw_text(painter, lower, detail, qt.scaled(option.font, 0.86), colors.muted)
        painter.restore()


class Picker(QWidget):
    picked = Signal(object)
    current_changed = Signal()
    approached = Signal()
    """The pointer or the focus has come to it."""

    def __init__(self, name: str, *filters: QWidget) -> None:
        super().__init__()
        self.model = PickModel(self)
        self.search = qt.search_field(f"Search the {name}")
        leave_undo_to_document(self.search)
        self.headings = qt.named(ChoiceEditor(()), "Kind")
        self.view = qt.named(QListView(), name.capitalize())
        self.view.setViewport(QWidget())  # For a quick start, as in BlockView.
        self.view.setModel(self.model)
        self.view.setItemDelegate(_PickDelegate(self))
        self.view.setUniformItemSizes(True)
        self.nothing = EmptyHint(self.view, "Nothing matches. Try fewer letters.")
        self.view.setDragEnabled(True)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(qt.column(self.search, self.headings, *filters, self.view, spacing=4))
        self.search.textChanged.connect(self.approached)
        self.search.textChanged.connect(self.refilter)
        self.headings.edited.connect(self.refilter)
        self.view.selectionModel().currentChanged.connect(self.current_changed)
        self.view.doubleClicked.connect(self.pick_current)
        for each in (self, self.search, self.headings, self.view):
            each.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _APPROACHES:
            self.approached.emit()
        return False

    def offer(self, picks: Sequence[Pick]) -> None:
        headings = sorted({pick.heading for pick in picks})
        chosen = self.headings.entered()
        self.headings.offer([Choice("", "Everything"), *(Choice(each, each) for each in headings)])
        self.headings.show_value(chosen if chosen in headings else "")
        self.headings.setVisible(len(headings) > 1)
        self.model.set_picks(picks)
        self.refilter()

    def focus_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def turn_to(self, is_wanted: Callable[[Pick], bool]) -> None:
        """Bring the first such pick to the top, and leave no filter to hide others later."""
        self.approached.emit()
        self.search.clear()
        self.headings.show_value("")
        self.refilter()
        row = next((n for n, pick in enumerate(self.model.shown) if is_wanted(pick)), 0)
        self.view.setCurrentIndex(self.model.index(row))
        self.view.scrollTo(self.model.index(row), QListView.ScrollHint.PositionAtTop)
        self.focus_search()

    def is_source_of(self, data: QMimeData) -> bool:
        """Whether `data` was dragged from here, and not from the window of another game."""
        shown = self.model.shown
        return isinstance(data, PickData) and any(data.payload is pick.payload for pick in shown)

    def current(self) -> Pick | None:
        index = self.view.currentIndex()
        return self.model.shown[index.row()] if index.isValid() else None

    def pick_current(self) -> None:
        if pick := self.current():
            self.picked.emit(pick.payload)
            self.search.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that the search field and the list leave unused."""
        if event.key() in qt.ENTER_KEYS:
            self.pick_current()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down) and self.search.hasFocus():
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            if (index := self.model.index(self.view.currentIndex().row() + step)).isValid():
                self.view.setCurrentIndex(index)
        else:
            super().keyPressEvent(event)

    def refilter(self) -> None:
        self.model.search(self.search.text(), self.headings.entered() or "")
        self.view.setCurrentIndex(self.model.index(0))
        if not self.model.shown:
            self.current_changed.emit()
