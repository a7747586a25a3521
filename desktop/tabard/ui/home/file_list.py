"""The recent files, each with its portrait, name, game and level."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QImage, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from tabard.rules.errors import TabardError
from tabard.storage.summaries import Summary, summary_of
from tabard.ui.documents.recent_files import RecentFiles
from tabard.ui.sheet.portrait import draw_portrait
from tabard.ui.shell.document_window import KIND_ICONS
from tabard.ui.toolkit import qt, theme
from tabard.ui.toolkit.drawing import draw_box, draw_text
from tabard.ui.toolkit.images import decode_image

_HINT = "What you save is listed here. You can also drop files on this window."


class FileButton(QAbstractButton):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path, self.detail = path, ""
        self._summary: Summary | None = None
        self._image = QImage()
        self.setText(qt.literal(path.stem))
        self.setToolTip(qt.tip(str(path)))
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def read(self) -> None:
        self.detail = "Cannot be read" if self.path.exists() else "Not found"
        with suppress(TabardError):
            self._summary = summary_of(self.path)
            self.setText(qt.literal(self._summary.name))
            self.detail = self._summary.detail
            self._image = decode_image(self._summary.portrait)
        self.setAccessibleDescription(self.detail)
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(4, 3) * self.fontMetrics().height() + QSize(0, 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        summary, painter, name = self._summary, QPainter(self), qt.plain(self.text())
        colors = theme.colors(self, summary.accent) if summary else theme.colors(self)
        if self.hasFocus() or self.underMouse():
            draw_box(painter, self.rect(), None, colors.focus)
        picture = self.rect().adjusted(4, 8, 0, -8)
        picture.setWidth(picture.height())
        if summary and (summary.kind == "character" or not self._image.isNull()):
            draw_portrait(painter, picture, self._image, summary.framing, name, colors)
        else:
            icon = QIcon.fromTheme(KIND_ICONS[summary.kind] if summary else "file-text")
            icon.paint(painter, picture.adjusted(8, 8, -8, -8))
        line = self.rect().adjusted(picture.right() + 10, 3, -4, 0)
        line.setHeight((self.height() - 6) // 3)
        draw_text(painter, line, name, qt.scaled(self.font(), 1, bold=True), colors.text)
        for text in self.detail.split(" · ", 1):
            line.translate(0, line.height())
            draw_text(painter, line, text, qt.scaled(self.font(), 0.88), colors.muted)


class FileList(QWidget):
    """Lists the names at once, and reads one file at a time while it is in view."""

    def __init__(self, recent: RecentFiles, open_file: Callable[[Path], None]) -> None:
        super().__init__()
        self._recent, self._open_file = recent, open_file
        self.buttons: list[FileButton] = []
        self._unread: list[FileButton] = []
        self._hint = qt.label(_HINT, "muted", wrap=True)
        self._box = qt.column(self._hint, spacing=0)
        self.setLayout(self._box)
        self._reader = QTimer(self, singleShot=True, interval=20)
        self._reader.timeout.connect(self._read_one)
        recent.changed.connect(self._list)

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def _list(self) -> None:
        if not self.isVisible():
            return
        paths = self._recent.paths()
        if paths != [button.path for button in self.buttons]:
            for old in self.buttons:
                old.hide()
                old.deleteLater()
            self.buttons = [FileButton(path) for path in paths]
            for button in self.buttons:
                button.clicked.connect(partial(self._open_file, button.path))
                button.setMinimumHeight(button.sizeHint().height())
                self._box.addWidget(button)
        self._hint.setVisible(not paths)
        self._unread = list(self.buttons)
        self._reader.start()

    def _read_one(self) -> None:
        if self._unread and self.isVisible():
            self._unread.pop(0).read()
            self._reader.start()
