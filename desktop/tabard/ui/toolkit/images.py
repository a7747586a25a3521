"""Pictures as documents hold them: scaled down, and in Base64."""

import base64
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter

from tabard.rules.errors import TabardError
from tabard.storage import disk, limits
from tabard.storage.errors import faults_of

_PORTRAIT_SIDE = 512


def _scaled_down(data: bytes | QByteArray, longest: int) -> QImage:
    """The size is checked before any pixel is read; a JPEG is also scaled as it is read."""
    buffer = QBuffer()
    buffer.setData(data)
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    try:
        size = reader.size()
        limits.check_pixels(size.width(), size.height())
        if max(size.width(), size.height()) > longest:
            size.scale(longest, longest, Qt.AspectRatioMode.KeepAspectRatio)
            reader.setScaledSize(size.expandedTo(QSize(1, 1)))
        image = reader.read()
        if image.isNull():
            raise TabardError(f"could not be read as an image: {reader.errorString()}")
    finally:
        # Qt's TIFF reader crashes if it outlives the buffer.
        reader.setDevice(None)  # type: ignore[arg-type]
    return image


def encode_image(path: Path, longest: int = _PORTRAIT_SIDE) -> str:
    data = disk.read_bytes(path)
    with faults_of(path):
        image = _scaled_down(data, longest)
    buffer = QBuffer()
    writer = QImageWriter(buffer, b"png" if image.hasAlphaChannel() else b"jpeg")
    writer.setQuality(-1 if image.hasAlphaChannel() else 88)
    writer.write(image)
    return base64.b64encode(buffer.data().data()).decode()


def decode_image(encoded: str, longest: int = _PORTRAIT_SIDE) -> QImage:
    """A null image if there is none, or it is damaged."""
    if not encoded:
        return QImage()
    try:
        return _scaled_down(QByteArray.fromBase64(encoded.encode()), longest)
    except TabardError:
        return QImage()
