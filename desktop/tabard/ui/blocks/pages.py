"""Scrolling pages of sections, behind a row of tabs."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

import shiboken6
from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QStackedWidget, QTabBar, QWidget

from tabard.rules.documents.paths import Path
from tabard.rules.layout.pages import Block, Page, Style
from tabard.ui.blocks.health_section import HealthSection
from tabard.ui.blocks.sections import GridSection, Section, TextSection
from tabard.ui.blocks.table_section import TableSection
from tabard.ui.documents.open_document import OpenDocument
from tabard.ui.toolkit import qt
from tabard.ui.widgets.editors import TextEditor

_GAP = 8
_SECTIONS: dict[Style, type[Section]] = {
    Style.TEXT: TextSection,
    Style.TABLE: TableSection,
    Style.CARDS: TableSection,
    Style.GAUGE: HealthSection,
}


def _identity(block: Block) -> object:
    """A section can go on showing any block of the same identity."""
    texts = [cell.path for cell in block.cells()] if block.style is Style.TEXT else []
    return block.key, block.style, tuple(texts)


def _finish_layouts() -> None:
    """A change of size climbs one level of layout at each pass."""
    for _ in range(3):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


class PageView(QScrollArea):
    """Keeps its sections from one layout to the next, and with them focus and scroll position."""

    section_made = Signal(object)

    def __init__(self, opened: OpenDocument, after: QWidget | None = None) -> None:
        """Tab comes to the page from the widget `after`."""
        super().__init__()
        self._opened = opened
        self._after = after
        self._arrangement: object = None
        self.sections: dict[object, Section] = {}
        self._content = qt.panel(qt.column(margin=_GAP))
        # Or a row that is added anywhere would have the whole page painted again.
        self._content.setAttribute(Qt.WidgetAttribute.WA_StaticContents)
        self.setWidget(self._content)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_page(self, page: Page) -> None:
        old, self.sections = self.sections, {}
        for block in page.blocks():
            identity = _identity(block)
            section = old.pop(identity) if identity in old else self._make(block)
            self.sections[identity] = section
            if section.block != block:
                section.show_block(block)
        for gone in old.values():
            gone.hide()
            gone.deleteLater()
        arrangement = [
            [(stack.weight, [_identity(block) for block in stack.blocks]) for stack in band]
            for band in page.bands
        ]
        if arrangement != self._arrangement:
            self._arrangement = arrangement
            self._arrange(arrangement)
        if self.isVisible():
            _finish_layouts()  # Otherwise a block that has grown is painted at each level.

    def reveal(self, path: Path, *, edit: bool = False) -> bool:
        """Put the focus on the field at `path`, if it is on this page."""
        _finish_layouts()  # To scroll to a row that was just added, the page must have grown.
        # A list's own table comes before one that only shows a power from it.
        for section in sorted(
            self.sections.values(), key=lambda it: it.block.collection != path[:1]
        ):
            if section.reveal(path, edit=edit):
                # A view brings its own cell into sight, but a button or a text does not.
                is_cell = isinstance(section, GridSection) and section.view.index_of(path)
                if not is_cell:
                    self.ensureWidgetVisible(section)
                return True
        return False

    def _make(self, block: Block) -> Section:
        section = _SECTIONS.get(block.style, GridSection)(block, self._opened, self._content)
        section.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Maximum)
        if isinstance(section, GridSection):
            section.view.current_moved.connect(partial(self._keep_in_view, section))
        for editor in section.findChildren(TextEditor):
            editor.cursorPositionChanged.connect(partial(self._follow_caret, editor))
            editor.edited.connect(partial(self._follow_caret, editor))
        self.section_made.emit(section)
        return section

    def _arrange(self, arrangement: list[list[tuple[int, list[object]]]]) -> None:
        bands = self._content.layout()
        assert bands is not None
        while (item := bands.takeAt(0)) is not None:
            if (old := item.layout()) is not None:
                # Not later: Qt no longer tells it when one of its sections is deleted.
                shiboken6.delete(old)
        column = qt.column(spacing=_GAP)
        for stacks in arrangement:
            band = qt.row(spacing=_GAP)
            for weight, blocks in stacks:
                stack = qt.column(*(self.sections[each] for each in blocks), spacing=_GAP)
                stack.setAlignment(Qt.AlignmentFlag.AlignTop)
                band.addLayout(stack, weight)
            column.addLayout(band)
        column.addStretch(1)
        assert isinstance(bands, type(column))
        bands.addLayout(column)
        for section in self.sections.values():
            section.show()
        stops = (stop for section in self.sections.values() for stop in section.stops())
        qt.tab_through(self._after or self._content, stops)

    def _follow_caret(self, editor: TextEditor) -> None:
        if editor.hasFocus():
            _finish_layouts()  # A new line makes the page taller.
            caret = editor.cursorRect()
            centre = editor.viewport().mapTo(self._content, caret.center())
            self.ensureVisible(0, centre.y(), 0, 2 * caret.height())

    def _keep_in_view(self, section: GridSection) -> None:
        view = section.view
        if view.hasFocus() and view.currentIndex().isValid():
            rect = view.visualRect(view.currentIndex())
            centre = view.viewport().mapTo(self._content, rect.center())
            self.ensureVisible(0, centre.y(), 0, rect.height() // 2 + 2)


class Pages(QWidget):
    """Only the page in view is kept up to date."""

    move_requested = Signal(object)
    move_made = Signal(object)
    move_eyed = Signal(object)
    add_requested = Signal(object)
    library_requested = Signal(str)
    details_requested = Signal(object)

    def __init__(
        self,
        opened: OpenDocument,
        frames: Mapping[str, Callable[[PageView], QWidget]] | None = None,
    ) -> None:
        """`frames` put the pages of these titles among other widgets."""
        super().__init__()
        self._opened = opened
        self._frames = frames or {}
        self._places: dict[str, int] = {}
        self._pages: Sequence[Page] = ()
        self._views: dict[str, PageView] = {}
        self.tabs = qt.named(QTabBar(), "Pages")
        self.tabs.setProperty("role", "pages")
        self.tabs.setDrawBase(False)
        self.tabs.setExpanding(False)
        self._stack = QStackedWidget()
        bar = qt.row(self.tabs)
        bar.setContentsMargins(_GAP, 0, _GAP, 0)
        self.setLayout(qt.column(bar, self._stack, spacing=0))
        self.tabs.currentChanged.connect(self._show_current)

    def show_pages(self, pages: Sequence[Page], start: int = 0) -> None:
        """`start` is the page to show if none of them was in view."""
        before, titles = [page.title for page in self._pages], [page.title for page in pages]
        self._pages = pages
        if titles != before:
            current = before[self.tabs.currentIndex()] if before else ""
            self.tabs.blockSignals(True)
            while self.tabs.count():
                self.tabs.removeTab(0)
            for title in titles:
                self.tabs.addTab(qt.literal(title))
            self.tabs.setCurrentIndex(titles.index(current) if current in titles else start)
            self.tabs.blockSignals(False)
        self._show_current()

    def turn(self, by: int) -> None:
        self.go_to((self.tabs.currentIndex() + by) % self.tabs.count())

    def go_to(self, number: int) -> None:
        self.tabs.setFocus()
        self.tabs.setCurrentIndex(number)

    def room(self) -> QSize:
        return self._stack.size()

    def sections(self) -> list[Section]:
        """Those of the page in view."""
        return list(self._view().sections.values())

    def reveal(self, path: Path, *, edit: bool = False) -> None:
        """Go to the field at `path` or, if no cell shows it, to the nearest thing around it."""
        for length in range(len(path), 0, -1):
            for number, page in enumerate(self._pages):
                if any(_shows(block, path[:length]) for block in page.blocks()):
                    self.tabs.setCurrentIndex(number)
                    if self._view().reveal(path[:length], edit=edit):
                        return

    def _view(self) -> PageView:
        return self._views[self._pages[self.tabs.currentIndex()].title]

    def _show_current(self) -> None:
        page = self._filled(self._pages[self.tabs.currentIndex()])
        if page.title not in self._views:
            view = self._views[page.title] = PageView(self._opened, self.tabs)
            view.section_made.connect(self._connect)
            frame = self._frames.get(page.title)
            self._places[page.title] = self._stack.addWidget(frame(view) if frame else view)
        self._views[page.title].show_page(page)
        self._stack.setCurrentIndex(self._places[page.title])

    def _filled(self, page: Page) -> Page:
        """For a page that is worked out only while it is in view."""
        return page

    def _connect(self, section: Section) -> None:
        section.move_requested.connect(self.move_requested)
        section.move_made.connect(self.move_made)
        section.move_eyed.connect(self.move_eyed)
        section.add_requested.connect(self.add_requested)
        section.library_requested.connect(self.library_requested)
        section.details_requested.connect(self.details_requested)


def _shows(block: Block, path: Path) -> bool:
    cells = (cell for row in block.rows for cell in row.cells)
    return path == block.collection or any(cell.path[: len(path)] == path for cell in cells)
