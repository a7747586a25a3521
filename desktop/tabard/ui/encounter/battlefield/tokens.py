"""A fighter on the ground: a disc in the side's colour, with health around its rim."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from tabard.rules.fights.ground.geometry import Point
from tabard.rules.fights.ground.sketch import Token
from tabard.ui.toolkit import qt, theme
from tabard.ui.toolkit.drawing import draw_framed
from tabard.ui.toolkit.images import decode_image

_TOP, _FULL_TURN = 90 * 16, 360 * 16

decoded = lru_cache(maxsize=64)(decode_image)


class TokenItem(QGraphicsItem):
    """Drawn in pixels, so that it stays legible however far the view is zoomed out."""

    def __init__(self, token: Token, at: Point, radius: float, colors: theme.Colors) -> None:
        super().__init__()
        self.token, self.at, self.radius, self._colors = token, at, radius, colors
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemIgnoresTransformations)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self.setPos(*at)
        self.setZValue(0 if token.fallen else 1)
        self.setOpacity(0.45 if token.fallen else 0.6 if token.unseen else 1)
        self.setToolTip(qt.tip("\n".join([token.name, token.health_text, *token.remarks])))

    def boundingRect(self) -> QRectF:
        reach = self.radius * 1.1 + 2
        return QRectF(-reach, -reach, 2 * reach, 2 * reach)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        token, radius, colors = self.token, self.radius, self._colors
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        rim = max(1.5, radius * 0.15)
        painter.setBrush(colors.paper)
        painter.setPen(QPen(colors.line, rim))
        painter.drawEllipse(_square(radius - rim / 2))
        if not token.fallen:
            style = Qt.PenStyle.DotLine if token.unseen else Qt.PenStyle.SolidLine
            color = theme.health_color(token.health, colors)
            painter.setPen(QPen(color, rim, style, Qt.PenCapStyle.FlatCap))
            painter.drawArc(_square(radius - rim / 2), _TOP, -round(token.health * _FULL_TURN))
        self._paint_face(painter, radius - rim * 1.4)
        if token.fallen:
            painter.setPen(QPen(colors.text, rim))
            painter.drawLine(QPointF(-radius, radius) * 0.7, QPointF(radius, -radius) * 0.7)
            return
        painter.setPen(QPen(colors.paper, 1))
        if token.conditions:
            painter.setBrush(colors.warning)
            painter.drawEllipse(_square(radius * 0.3).translated(radius * 0.72, -radius * 0.72))
        if token.cover:
            painter.setBrush(colors.muted)
            painter.drawRect(_square(radius * 0.27).translated(-radius * 0.72, radius * 0.72))

    def _paint_face(self, painter: QPainter, radius: float) -> None:
        token, disc = self.token, QPainterPath()
        disc.addEllipse(_square(radius))
        painter.fillPath(disc, QColor(token.color))
        image = decoded(token.portrait, 256)
        if image.isNull():
            font = QFont()
            font.setWeight(QFont.Weight.DemiBold)
            font.setPixelSize(max(6, round(radius * (1 if len(token.initials) < 3 else 0.78))))
            painter.setFont(font)
            painter.setPen(QColor("white"))
            painter.drawText(_square(2 * radius), qt.CENTER, token.initials)
            return
        painter.save()
        painter.setClipPath(disc)
        draw_framed(painter, _square(radius), image, token.framing)
        painter.restore()
        painter.strokePath(disc, QPen(QColor(token.color), max(1.5, radius * 0.14)))


def _square(half: float) -> QRectF:
    return QRectF(-half, -half, 2 * half, 2 * half)
