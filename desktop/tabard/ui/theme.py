"""Light and dark colours, fonts and icons, and the painting that delegates share."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPainter, QPalette, QPen
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from tabard.storage.packs import data_folder
from tabard.ui.qt import LEFT

_Role = QPalette.ColorRole
_ELIDE = Qt.TextElideMode.ElideRight

CHOICES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}

# Light, then dark.
_PALETTE = {
    _Role.Window: ("#f3f0ea", "#1d1e22"),
    _Role.Base: ("#fffefb", "#27292e"),
    _Role.AlternateBase: ("#f8f6f1", "#2c2e34"),
    _Role.Button: ("#faf8f4", "#33353c"),
    _Role.ToolTipBase: ("#fffefb", "#33353c"),
    _Role.WindowText: ("#23211e", "#e8e6e1"),
    _Role.Text: ("#23211e", "#e8e6e1"),
    _Role.ButtonText: ("#23211e", "#e8e6e1"),
    _Role.ToolTipText: ("#23211e", "#e8e6e1"),
    _Role.PlaceholderText: ("#6b665d", "#a09e99"),
    _Role.Mid: ("#d6d1c6", "#44464e"),
    _Role.Highlight: ("#35589a", "#5d83cc"),
    _Role.HighlightedText: ("#ffffff", "#ffffff"),
}

_STYLE = """
QPushButton { icon-size: 22px 15px; }
QLabel[role="title"] { font-size: %(title)dpt; font-weight: 600; }
QLabel[role="heading"] { font-weight: 600; }
QLabel[role="muted"] { color: palette(placeholder-text); }
QLabel[role="error"] { color: %(bad)s; }
QLineEdit[role="title"] { font-size: %(title)dpt; font-weight: 600; background: transparent;
    border: 1px solid transparent; border-radius: 4px; padding: 0; }
QLineEdit[role="title"]:hover { border-color: palette(mid); }
QLineEdit[role="title"]:focus { border-color: palette(highlight); background: palette(base); }
QPushButton[role="primary"] { background: palette(highlight); color: palette(highlighted-text);
    border: 2px solid transparent; border-radius: 5px; padding: 4px 12px; font-weight: 600; }
QPushButton[role="primary"]:focus { border-color: palette(text); }
QPushButton[role="primary"]:disabled { background: palette(mid); color: palette(placeholder-text); }
QPushButton[role="link"] { border: 1px solid transparent; border-radius: 4px; padding: 1px 6px;
    color: %(link)s; text-align: left; }
QPushButton[role="link"]:hover, QPushButton[role="link"]:focus { border-color: palette(highlight); }
QPushButton[role="link"]:disabled { color: palette(mid); }
QFrame[role="card"], QFrame[role="question"] { background: palette(base); border-radius: 8px;
    border: 1px solid palette(mid); }
QFrame[role="question"] { border: 2px solid palette(highlight); }
QTabBar[role="pages"]::tab { padding: 5px 12px; border: none; color: palette(placeholder-text);
    border-bottom: 2px solid transparent; }
QTabBar[role="pages"]::tab:selected { color: palette(text);
    border-color: palette(placeholder-text); }
QTabBar[role="pages"]::tab:focus { border-color: palette(highlight); }
QHeaderView[role="plain"], QHeaderView[role="plain"]::section { background: transparent;
    border: none; color: palette(placeholder-text); font-size: %(small)dpt; }
QHeaderView[role="plain"]::section { padding: 2px 7px; }
QTabBar[role="documents"]::tab { padding: 5px 8px 5px 12px; margin: 2px 0 0 4px;
    color: palette(placeholder-text); border: 1px solid transparent; border-radius: 6px; }
QTabBar[role="documents"]::tab:hover { border-color: palette(mid); }
QTabBar[role="documents"]::tab:selected { color: palette(text); background: palette(base);
    border-color: palette(mid); }
QTabBar[role="documents"]::tab:focus { border-color: palette(highlight); }
QTabBar::close-button { image: url("%(icons)s/close.svg"); border-radius: 3px;
    margin: 2px 4px 0 0; }
QTabBar::close-button:hover { background: palette(mid); }
QScrollBar { background: transparent; width: 11px; height: 11px; }
QScrollBar::handle { background: palette(mid); border-radius: 3px; margin: 2px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::handle:hover { background: palette(placeholder-text); }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
"""

# Fusion outlines a box in a darker shade of the window, which cannot be seen on a dark one.
_DARK_STYLE = """
QCheckBox::indicator:unchecked, QListView::indicator:unchecked { background: palette(base);
    border: 1px solid palette(placeholder-text); border-radius: 2px; }
"""


class Colors(NamedTuple):
    text: QColor
    muted: QColor
    line: QColor
    paper: QColor
    focus: QColor
    accent: QColor
    good: QColor
    bad: QColor
    warning: QColor


def colors(widget: QWidget | QApplication, accent: str = "#35589a") -> Colors:
    return _colors(widget.palette().color(_Role.Text).lightness() > 128, accent)


@lru_cache
def _colors(dark: bool, accent: str) -> Colors:
    roles = (_Role.Text, _Role.PlaceholderText, _Role.Mid, _Role.Base, _Role.Highlight)
    text, muted, line, paper, focus = (QColor(_PALETTE[role][dark]) for role in roles)
    signals = ("#6cc08b", "#f08a80", "#e2b75c") if dark else ("#23733f", "#b3261e", "#8a5a00")
    good, bad, warning = map(QColor, signals)
    tone = mixed(QColor(accent), QColor("white"), 0.5) if dark else QColor(accent)
    return Colors(text, muted, line, paper, focus, tone, good, bad, warning)


def mixed(one: QColor, other: QColor, share: float) -> QColor:
    """`one` with a `share` of `other` mixed in."""
    parts = ((one.red(), other.red()), (one.green(), other.green()), (one.blue(), other.blue()))
    red, green, blue = (round(a + (b - a) * share) for a, b in parts)
    return QColor(red, green, blue)


def install(app: QApplication) -> None:
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(data_folder("icons", "tabard.svg"))))
    for path in data_folder("fonts").glob("Inter-*.otf"):
        QFontDatabase.addApplicationFont(str(path))
    # With a font as its theme, QIcon.fromTheme draws the glyph of that name in the text's colour.
    QFontDatabase.addApplicationFont(str(data_folder("icons", "Lucide.ttf")))
    QIcon.setThemeName("lucide")
    font = QFont("Inter")
    font.setPointSizeF(max(9.5, app.font().pointSizeF()))
    app.setFont(font)
    app.styleHints().colorSchemeChanged.connect(_follow)
    _follow()


def choose(name: str) -> None:
    """One of `CHOICES`."""
    _application().setProperty("theme", name)
    QApplication.styleHints().setColorScheme(CHOICES[name])
    _follow()


def chosen() -> str:
    return str(_application().property("theme") or "system")


def _follow() -> None:
    # Not every desktop lets a program ask for a scheme, so the choice is looked at first.
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _apply(_application(), dark=system_is_dark if chosen() == "system" else chosen() == "dark")


def _application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def _apply(app: QApplication, *, dark: bool) -> None:
    palette = QPalette(QColor(_PALETTE[_Role.Button][dark]), QColor(_PALETTE[_Role.Window][dark]))
    for role, shades in _PALETTE.items():
        palette.setColor(role, QColor(shades[dark]))
    shown = _colors(dark, "#35589a")
    for role in (_Role.Text, _Role.ButtonText, _Role.WindowText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, mixed(shown.muted, shown.paper, 0.4))
    app.setPalette(palette)
    # Icons keep their colour in the chosen item of a menu, so its ground is only tinted.
    palette.setColor(_Role.Highlight, mixed(shown.paper, shown.focus, 0.25))
    palette.setColor(_Role.HighlightedText, shown.text)
    app.setPalette(palette, "QMenu")  # type: ignore[arg-type]
    size = app.font().pointSizeF()
    values = {
        "title": size * 1.9,
        "small": size * 0.88,
        "bad": shown.bad.name(),
        "link": shown.accent.name(),
        "icons": data_folder("icons").as_posix(),
    }
    app.setStyleSheet((_STYLE + _DARK_STYLE * dark) % values)


def logo(size: int) -> QLabel:
    made = QLabel()
    made.setPixmap(QApplication.windowIcon().pixmap(size))
    return made


def draw_text(
    painter: QPainter,
    rect: QRect,
    text: str,
    font: QFont,
    color: QColor,
    align: Qt.AlignmentFlag = LEFT,
) -> None:
    """One line, cut short with an ellipsis if it does not fit."""
    painter.setFont(font)
    painter.setPen(color)
    line = painter.fontMetrics().elidedText(text.replace("\n", " "), _ELIDE, rect.width())
    painter.drawText(rect, align, line)


def draw_box(
    painter: QPainter,
    rect: QRect,
    fill: QColor | None,
    edge: QColor | None = None,
    width: float = 1,
    radius: float = 6,
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(edge, width) if edge is not None else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    inset = width / 2 if edge is not None else 0
    painter.drawRoundedRect(QRectF(rect).adjusted(inset, inset, -inset, -inset), radius, radius)


def draw_bar(
    painter: QPainter, rect: QRect, share: float, fill: QColor, ground: QColor | None
) -> None:
    radius = min(4, rect.height() / 2)
    draw_box(painter, rect, ground, radius=radius)
    if width := round(rect.width() * min(1.0, max(0.0, share))):
        draw_box(painter, QRect(rect.x(), rect.y(), width, rect.height()), fill, radius=radius)
