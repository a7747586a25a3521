"""The manual, with its pages or a search's findings beside it."""

from PySide6.QtCore import QSize, Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QListWidget,
    QSplitter,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from tabard.storage import manual
from tabard.ui.shell.manual_page import ManualPage
from tabard.ui.toolkit import qt, theme
from tabard.ui.toolkit.drawing import draw_text
from tabard.ui.widgets.empty_hint import EmptyHint

_Keys = QKeySequence.StandardKey
_PAUSE_MS = 250


class _LinesDelegate(QStyledItemDelegate):
    """An item's first line, and any others in small grey under it."""

    def sizeHint(self, option: QStyleOptionViewItem, index: qt.Index) -> QSize:
        return QSize(1, option.fontMetrics.height() * len(index.data().splitlines()) + 10)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: qt.Index) -> None:
        colors = theme.colors(option.widget)
        painter.save()
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, theme.mixed(colors.paper, colors.focus, 0.18))
        first, *others = index.data().splitlines()
        line = option.rect.adjusted(8, 5, -6, 0)
        line.setHeight(option.fontMetrics.height())
        draw_text(painter, line, first, option.font, colors.text)
        for text in others:
            line.translate(0, line.height())
            draw_text(painter, line, text, qt.scaled(option.font, 0.86), colors.muted)
        painter.restore()


class ManualWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Tabard’s manual")
        self._found: list[manual.Found] = []
        self._visited: list[tuple[str, int]] = []
        # Setting out a page for each letter would hold up the typing.
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)

        self.search = qt.named(QLineEdit(placeholderText="Search the manual"), "Search the manual")
        self.search.setClearButtonEnabled(True)
        self.contents = qt.named(QListWidget(), "Contents")
        self.contents.setItemDelegate(_LinesDelegate(self))
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        EmptyHint(self.contents, "Nothing has all of those words.")
        self.text = qt.named(ManualPage(), "Page")
        self.back = qt.action(self, "Back", self._go_back, _Keys.Back, "arrow-left")
        self.back.setEnabled(False)
        self.addActions([self.back, qt.action(self, "Search", self._go_to_search, _Keys.Find)])
        self._lay_out()

        self.search.textChanged.connect(lambda: self._pause.start())
        self._pause.timeout.connect(self._list)
        self.search.returnPressed.connect(self._go_to_findings)
        self.contents.currentRowChanged.connect(self._show_row)
        self.text.anchorClicked.connect(self._follow)

    def _lay_out(self) -> None:
        back = qt.tool_button(self.back)
        splitter = QSplitter(childrenCollapsible=False)
        splitter.addWidget(qt.panel(qt.column(qt.row(back, self.search), self.contents)))
        splitter.addWidget(self.text)
        splitter.setStretchFactor(1, 1)
        splitter.setSizes([280, 720])
        self.setLayout(qt.row(splitter, margin=8))
        qt.resize_within_screen(self, 1020, 660)

    def open_at(self, topic: str) -> None:
        """`topic` is a page's file name without `.md`, and perhaps `#heading` after it."""
        self.search.clear()
        self._list()
        self._go_to(topic)
        self.search.setFocus()

    def _go_to(self, topic: str) -> None:
        key, _, anchor = topic.partition("#")
        if self.text.page:
            self._visited.append((self.text.page, self.text.verticalScrollBar().value()))
        self._show(key or self.text.page)
        self.text.go_to_heading(anchor)

    def _go_back(self) -> None:
        key, place = self._visited.pop()
        self._show(key)
        self.text.verticalScrollBar().setValue(place)

    def _show(self, key: str) -> None:
        keys = list(manual.pages())
        key = key if key in keys else keys[0]
        self.text.show_page(key)
        self.back.setEnabled(bool(self._visited))
        if not self.search.text().strip():
            self.contents.blockSignals(True)
            self.contents.setCurrentRow(keys.index(key))
            self.contents.blockSignals(False)

    def _list(self) -> None:
        self._pause.stop()
        query = self.search.text().strip()
        every_page = [manual.Found(page, page.title, "") for page in manual.pages().values()]
        self.contents.clear()
        self._found = manual.search(query) if query else every_page
        for page, heading, excerpt in self._found:
            lines = dict.fromkeys(filter(None, (heading, page.title, excerpt)))
            self.contents.addItem("\n".join(lines))
        if query:
            self.contents.setCurrentRow(0)

    def _show_row(self, row: int) -> None:
        if row >= 0:
            page, heading, _ = self._found[row]
            self._go_to(f"{page.key}#{heading}")
            if words := self.search.text().split():
                self.text.find(words[0])

    def _go_to_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _go_to_findings(self) -> None:
        if self._pause.isActive():
            self._list()
        self.contents.setFocus()

    def _follow(self, url: QUrl) -> None:
        key = url.path().removesuffix(".md")
        if url.scheme() == "https":
            QDesktopServices.openUrl(url)
        elif not key or key in manual.pages():
            self._go_to(f"{key}#{url.fragment()}")
