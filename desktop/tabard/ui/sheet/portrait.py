"""The portrait in a sheet's header."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from tabard.rules.documents import paths
from tabard.rules.documents.framing import Framing
from tabard.ui.documents.open_sheet import OpenSheet
from tabard.ui.toolkit import qt, theme
from tabard.ui.toolkit.drawing import draw_box, draw_framed, draw_text
from tabard.ui.toolkit.images import decode_image, encode_image
from tabard.ui.widgets import dialogs


def draw_portrait(
    painter: QPainter, rect: QRect, image: QImage, framing: Framing, name: str, colors: theme.Colors
) -> None:
    """The picture in a rounded square, or else the name's initial."""
    radius = rect.height() / 6
    draw_box(painter, rect, colors.accent, radius=radius)
    painter.save()
    if image.isNull():
        font = qt.scaled(painter.font(), 1, bold=True)
        font.setPixelSize(rect.height() // 2)
        draw_text(painter, rect, name[:1].upper() or "?", font, colors.paper, qt.CENTER)
    else:
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(rect), radius, radius)
        painter.setClipPath(outline)
        draw_framed(painter, rect, image, framing)
    painter.restore()


class PortraitButton(QAbstractButton):
    def __init__(self, opened: OpenSheet) -> None:
        super().__init__()
        self._opened = opened
        self._shown: object = None
        self._encoded, self._image = "", QImage()
        self.setAccessibleName("Portrait")
        self.setToolTip("Choose a portrait, or move and zoom it")
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(qt.action(self, "Remove portrait", lambda: self._set("")))
        self.clicked.connect(self._choose_or_frame)
        opened.changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        sheet = self._opened.document
        if sheet.portrait != self._encoded:
            self._encoded, self._image = sheet.portrait, decode_image(sheet.portrait)
        if (shown := (sheet.name[:1], sheet.portrait, sheet.framing)) != self._shown:
            self._shown = shown
            self.update()

    def _choose_or_frame(self) -> None:
        if self._image.isNull():
            self._choose()
            return
        from tabard.ui.sheet.framing_dialog import FramingDialog

        opened = self._opened
        dialog = FramingDialog(self, self._image, opened.document.framing, self._choose)

        def keep() -> None:
            framed = paths.change(opened.document, framing=dialog.frame.framing)
            opened.commit("Move the portrait", framed)

        dialog.accepted.connect(keep)
        dialogs.show(dialog)

    def _choose(self) -> None:
        if path := dialogs.file_to_open(self, dialogs.IMAGES):
            with dialogs.errors_shown(self):
                self._set(encode_image(path))

    def _set(self, encoded: str) -> None:
        changed = paths.change(self._opened.document, portrait=encoded, framing=Framing())
        self._opened.commit("Change the portrait", changed)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colors = QPainter(self), theme.colors(self, self._opened.system.accent)
        sheet = self._opened.document
        draw_portrait(painter, self.rect(), self._image, sheet.framing, sheet.name, colors)
        if self.hasFocus():
            draw_box(painter, self.rect(), None, colors.focus, 3, 10)
