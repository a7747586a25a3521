"""What the main window shows while no sheet is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QScrollArea, QSizePolicy, QWidget

from tabard.rules import registry
from tabard.storage import documents
from tabard.storage.samples import samples
from tabard.ui import qt
from tabard.ui.document_window import Desk


def _link(text: str, clicked: Callable[[], None], tip: str = "") -> QWidget:
    made = qt.button(qt.literal(text), clicked, "link")
    made.setToolTip(qt.tip(tip))
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return made


def _card(title: str, *parts: QWidget) -> QFrame:
    card = QFrame()
    card.setProperty("role", "card")
    heading = qt.label(title, "heading")
    heading.setFont(qt.scaled(heading.font(), 1.25))
    card.setLayout(qt.column(heading, *parts, None, margin=14, spacing=3))
    return card


class StartPage(QScrollArea):
    def __init__(self, desk: Desk, choose_files: Callable[[], None]) -> None:
        super().__init__()
        self._desk = desk
        self._recent = qt.panel(qt.column(spacing=3))
        cards = QGridLayout()
        cards.setSpacing(12)
        for number, (key, title) in enumerate(registry.titles().items()):
            cards.addWidget(self._system_card(key, title), 0, number)
            cards.setColumnStretch(number, 1)
        cards.addWidget(
            _card("Your files", _link("Open…", choose_files), self._recent), 1, 0, 1, -1
        )
        motto = qt.label("Build a character, run a fight, print the sheet.", "muted")
        content = qt.column(qt.label("Tabard", "title"), motto, cards, None, margin=32, spacing=10)
        self.setWidget(qt.panel(content))
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        desk.recent.changed.connect(self._list_recent)
        self._list_recent()

    def _system_card(self, key: str, title: str) -> QFrame:
        new = [_link(f"New {kind}", partial(self._desk.new, key, kind)) for kind in documents.KINDS]
        for link, kind in zip(new, documents.KINDS, strict=True):
            link.setAccessibleName(f"New {title} {kind}")
        caption = qt.label("Samples", "muted")
        caption.setContentsMargins(0, 8, 0, 0)
        shipped = (
            _link(f"{s.name} ({s.kind})", partial(self._desk.open, s.path)) for s in samples(key)
        )
        return _card(title, *new, caption, *shipped)

    def _list_recent(self) -> None:
        box = self._recent.layout()
        assert box is not None
        for old in self._recent.findChildren(QWidget):
            old.hide()
            old.deleteLater()
        for path in self._desk.recent.paths():
            box.addWidget(_link(path.name, partial(self._desk.open, path), str(path)))
