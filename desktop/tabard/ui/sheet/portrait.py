"""The portrait in a sheet's header."""

import base64
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from tabard.storage.errors import FileError
from tabard.ui import dialogs, qt, theme
from tabard.ui.sheet.open_sheet import OpenSheet

_LONGEST_SIDE = 512


def encode_portrait(path: Path) -> str:
    """The image at `path`, scaled down, in the form that a sheet holds."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    image = reader.read()
    if image.isNull():
        raise FileError(path, f"could not be read as an image: {reader.errorString()}")
    if max(image.width(), image.height()) > _LONGEST_SIDE:
        keep, smooth = (
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        image = image.scaled(_LONGEST_SIDE, _LONGEST_SIDE, keep, smooth)
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpeg")
    writer.setQuality(-1 if image.hasAlphaChannel() else 88)
    writer.write(image)
    return base64.b64encode(buffer.data().data()).decode()


class PortraitButton(QAbstractButton):
    def __init__(self, opened: OpenSheet) -> None:
        super().__init__()
        self._opened = opened
        self._encoded, self._image = "", QImage()
        self.setAccessibleName("Portrait")
        self.setToolTip("Choose a portrait")
        self.setFixedSize(QSize(4, 4) * self.fontMetrics().height())
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(qt.action(self, "Remove portrait", lambda: self._set("")))
        self.clicked.connect(self._choose)

    def _choose(self) -> None:
        for path in dialogs.files_to_open(self, "Images (*.png *.jpg *.jpeg *.webp *.bmp *.gif)")[
            :1
        ]:
            with dialogs.errors_shown(self):
                self._set(encode_portrait(path))

    def _set(self, encoded: str) -> None:
        self._opened.enter(("portrait",), encoded, "Portrait")
        self._opened.finish_typing()

    def paintEvent(self, event: QPaintEvent) -> None:
        sheet = self._opened.document
        if sheet.portrait != self._encoded:
            self._encoded = sheet.portrait
            self._image = QImage.fromData(QByteArray.fromBase64(sheet.portrait.encode()))
        painter, colors = QPainter(self), theme.colors(self, self._opened.system.accent)
        theme.draw_box(painter, self.rect(), colors.accent, radius=10)
        if self._image.isNull():
            font = qt.scaled(self.font(), 2.6, bold=True)
            theme.draw_text(
                painter, self.rect(), sheet.name[:1].upper() or "?", font, colors.paper, qt.CENTER
            )
        else:
            outline = QPainterPath()
            outline.addRoundedRect(QRectF(self.rect()), 10, 10)
            painter.setClipPath(outline)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            square = QRect(0, 0, *[min(self._image.width(), self._image.height())] * 2)
            square.moveCenter(self._image.rect().center())
            painter.drawImage(self.rect(), self._image, square)
        if self.hasFocus():
            theme.draw_box(painter, self.rect(), None, colors.focus, 3, 10)
