"""Light and dark colours, fonts and icons."""

from functools import lru_cache
from string import Template
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from tabard.storage.packs import data_folder
from tabard.ui.toolkit import qt

_Role = QPalette.ColorRole

# With a font as its theme, QIcon.fromTheme draws the glyph of that name in the text's colour.
_ICON_FONT = "lucide"

CHOICES = {
    "system": Qt.ColorScheme.Unknown,
    "light": Qt.ColorScheme.Light,
    "dark": Qt.ColorScheme.Dark,
}

TEXT_SIZES = (80, 90, 100, 110, 120, 135, 150, 175, 200)
"""In per cent."""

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
    _Role.Link: ("#35589a", "#9aaccd"),
    _Role.Highlight: ("#35589a", "#5d83cc"),
    _Role.HighlightedText: ("#ffffff", "#ffffff"),
}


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


def health_color(share: float, colors: Colors) -> QColor:
    return colors.good if share >= 0.5 else colors.warning if share >= 0.25 else colors.bad


def mixed(one: QColor, other: QColor, share: float) -> QColor:
    """`one` with a `share` of `other` mixed in."""
    return _mixed(one.rgb(), other.rgb(), share)


@lru_cache(maxsize=512)
def _mixed(first: int, second: int, share: float) -> QColor:
    one, other = QColor(first), QColor(second)
    parts = ((one.red(), other.red()), (one.green(), other.green()), (one.blue(), other.blue()))
    red, green, blue = (round(a + (b - a) * share) for a, b in parts)
    return QColor(red, green, blue)


def install(app: QApplication) -> None:
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(data_folder("icons", "tabard.svg"))))
    for path in data_folder("fonts").glob("Inter-*.otf"):
        QFontDatabase.addApplicationFont(str(path))
    QFontDatabase.addApplicationFont(str(data_folder("icons", "Lucide.ttf")))
    font = QFont("Inter")
    font.setPointSizeF(max(9.5, app.font().pointSizeF()))
    app.setFont(font)
    app.styleHints().colorSchemeChanged.connect(_follow)
    _follow()


def choose(name: str) -> None:
    """One of `CHOICES`."""
    qt.application().setProperty("theme", name)
    QApplication.styleHints().setColorScheme(CHOICES[name])
    _follow()


def chosen() -> str:
    return str(qt.application().property("theme") or "system")


def choose_text_size(percent: int) -> None:
    """One of `TEXT_SIZES`."""
    app = qt.application()
    if percent != text_size():
        app.setFont(qt.scaled(app.font(), percent / text_size()))
        app.setProperty("text_size", percent)
        _follow()


def text_size() -> int:
    return int(qt.application().property("text_size") or 100)


def _follow() -> None:
    # Not every desktop lets a program ask for a scheme, so the choice is looked at first.
    system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    _apply(qt.application(), dark=system_is_dark if chosen() == "system" else chosen() == "dark")


def _apply(app: QApplication, *, dark: bool) -> None:
    palette = QPalette(QColor(_PALETTE[_Role.Button][dark]), QColor(_PALETTE[_Role.Window][dark]))
    for role, shades in _PALETTE.items():
        palette.setColor(role, QColor(shades[dark]))
    shown = _colors(dark, "#35589a")
    for role in (_Role.Text, _Role.ButtonText, _Role.WindowText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, mixed(shown.muted, shown.paper, 0.4))
    app.setPalette(palette)
    # Icons keep their colour in the chosen item of a menu, so its ground is only tinted.
    tint = mixed(shown.paper, shown.focus, 0.2)
    palette.setColor(_Role.Highlight, tint)
    palette.setColor(_Role.HighlightedText, shown.text)
    app.setPalette(palette, "QMenu")  # type: ignore[arg-type]
    # Icons hold on to their last picture until the name of their theme changes.
    QIcon.setThemeName("")
    QIcon.setThemeName(_ICON_FONT)
    font = app.font()
    size = font.pointSizeF()
    style = Template(data_folder("style.qss").read_text("utf-8")).substitute(
        title=int(size * 1.9),
        small=int(size * 0.88),
        bad=shown.bad.name(),
        link=shown.accent.name(),
        edge=mixed(shown.line, shown.muted, 0.25).name(),
        tint=tint.name(),
        icons=data_folder("icons").as_posix(),
    )
    # Changing one sheet for another styles each widget once for every widget above it.
    app.setStyleSheet("")
    app.setStyleSheet(style)
    app.setFont(font)  # A new style brings back the desktop's fonts for menus and labels.
    for widget in app.allWidgets():
        widget.style().polish(widget)  # Under a style sheet, only this makes it take the font.


def logo(size: int) -> QLabel:
    made = QLabel()
    made.setPixmap(QApplication.windowIcon().pixmap(size))
    return made
