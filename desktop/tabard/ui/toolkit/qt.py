"""Small Qt helpers. The enums are constants because looking them up in `data()` is slow."""

import html
import re
import sys
from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import TypeVar

from PySide6.QtCore import QModelIndex, QObject, QPersistentModelIndex, QSize, Qt
from PySide6.QtGui import QAction, QFont, QIcon, QKeySequence
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QScrollArea,
    QToolButton,
    QWidget,
)

Index = QModelIndex | QPersistentModelIndex
NO_PARENT = QModelIndex()

DISPLAY = Qt.ItemDataRole.DisplayRole
EDIT = Qt.ItemDataRole.EditRole
TOOLTIP = Qt.ItemDataRole.ToolTipRole
ACCESSIBLE = Qt.ItemDataRole.AccessibleTextRole
DESCRIPTION = Qt.ItemDataRole.AccessibleDescriptionRole

READ_ONLY = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
EDITABLE = READ_ONLY | Qt.ItemFlag.ItemIsEditable

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTER = Qt.AlignmentFlag.AlignCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)

_FRAME = QSize(0, 32)  # Room for a title bar.

_FUNCTION_KEY = re.compile(r"(.+\+)?F([0-9]+)$")
# Qt's Ctrl is Command there, and its Meta is Control. A laptop's delete key is Backspace.
_TAKEN_ON_A_MAC = {
    "Ctrl+H": "Meta+H",
    "Ctrl+M": "Meta+M",
    "Ctrl+Tab": "Meta+Tab",
    "Ctrl+Shift+Tab": "Meta+Shift+Tab",
    "Ctrl+Space": "Alt+Space",
    "Del": "Backspace; Del",
}

W = TypeVar("W", bound=QWidget)


def application() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


def tip(text: str) -> str:
    """A tooltip that shows `text` as it is; Qt would take markup in it for rich text."""
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def literal(text: str) -> str:
    """Text for a menu, tab or button, where `&` would mark a shortcut."""
    return text.replace("&", "&&")


def plain(text: str) -> str:
    """A menu's text without its `&` marks."""
    return re.sub("&(.)", r"\1", text)


def shortcuts(keys: str) -> list[QKeySequence]:
    """Keys between semicolons, the one to show first.

    A Mac laptop has no plain function keys, so each has a twin there: Command, Control and its
    digit.
    """
    listed = keys.split("; ")
    if sys.platform == "darwin":
        twins = [_FUNCTION_KEY.sub(_mac_twin, key) for key in listed if _FUNCTION_KEY.match(key)]
        others = [_TAKEN_ON_A_MAC.get(key, key) for key in listed if not _FUNCTION_KEY.match(key)]
        listed = [*others, *twins, *filter(_FUNCTION_KEY.match, listed)]
    return QKeySequence.listFromString("; ".join(listed))


def once_each(*keys: QKeySequence) -> list[QKeySequence]:
    """A key that an action has twice is ambiguous, and does nothing."""
    return list(dict.fromkeys(keys))


def _mac_twin(key: re.Match[str]) -> str:
    shift = "Shift+" if key[1] or int(key[2]) > 10 else ""
    return f"Ctrl+Meta+{shift}{int(key[2]) % 10}"


def native(text: str) -> str:
    """`text` with the keys that it names as this system's keyboard has them."""
    if sys.platform != "darwin":
        return text
    for name, sign in (("Ctrl+", "⌘"), ("Alt+", "⌥"), ("Shift+", "⇧"), ("F1 or ", "")):
        text = text.replace(name, sign)
    return re.sub(r"\bDel\b", "⌫", text)


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def scaled(font: QFont, factor: float, *, bold: bool = False) -> QFont:
    made = QFont(font)
    made.setPointSizeF(font.pointSizeF() * factor)
    if bold:
        made.setWeight(QFont.Weight.DemiBold)
    return made


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    """A plain-text label; the theme styles it by `role`."""
    made = QLabel(text)
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setProperty("role", role)
    made.setWordWrap(wrap)
    return made


def show_text(label: QLabel, text: str) -> None:
    """For a label that takes no room while it has nothing to say."""
    label.setText(text)
    label.setVisible(bool(text))


def search_field(name: str) -> QLineEdit:
    made = QLineEdit(placeholderText=name, clearButtonEnabled=True)
    made.addAction(QIcon.fromTheme("search"), QLineEdit.ActionPosition.LeadingPosition)
    return named(made, name)


def button(text: str, clicked: Callable[[], object], role: str = "", icon: str = "") -> QPushButton:
    made = QPushButton(text)
    if icon:
        made.setIcon(QIcon.fromTheme(icon))
    made.setProperty("role", role)
    made.setAutoDefault(False)
    made.clicked.connect(lambda: clicked())
    return made


def action(
    owner: QObject,
    text: str,
    triggered: Callable[[], object],
    keys: str | QKeySequence.StandardKey = "",
    icon: str = "",
) -> QAction:
    made = QAction(text, owner)
    if icon:
        made.setIcon(QIcon.fromTheme(icon))
    if not isinstance(keys, str):
        made.setShortcuts(keys)
    elif keys:
        made.setShortcuts(shortcuts(keys))
    made.triggered.connect(lambda: triggered())
    return made


def widget_action(
    widget: QWidget, text: str, triggered: Callable[[], object], keys: str = "", icon: str = ""
) -> QAction:
    """One of the widget's own, whose keys work only while it has the focus."""
    made = action(widget, text, triggered, keys, icon)
    made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    widget.addAction(made)
    return made


def tool_button(command: QAction) -> QToolButton:
    made = QToolButton(autoRaise=True)
    made.setDefaultAction(command)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return made


def button_for(command: QAction, role: str = "") -> QPushButton:
    made = button(plain(command.text()), command.trigger, role)
    if role != "primary":  # An icon's colour would be lost on its ground.
        made.setIcon(command.icon())
    made.setToolTip(keys_of(command))
    made.setEnabled(command.isEnabled())
    command.enabledChanged.connect(made.setEnabled)
    return made


def named(widget: W, name: str) -> W:
    widget.setAccessibleName(name)
    return widget


def resize_within_screen(window: QWidget, width: int, height: int) -> None:
    window.resize(QSize(width, height).boundedTo(window.screen().availableSize() - _FRAME))


def _box(
    direction: QBoxLayout.Direction,
    items: tuple[QWidget | QLayout | None, ...],
    margin: int,
    spacing: int,
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """Items side by side; None is a stretch."""
    return _box(QBoxLayout.Direction.LeftToRight, items, margin, spacing)


def column(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    """Items one above another; None is a stretch."""
    return _box(QBoxLayout.Direction.TopToBottom, items, margin, spacing)


def panel(layout: QLayout) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    return made


def card(title: str, *items: QWidget | QLayout | None) -> QFrame:
    """Items one above another in a frame, under `title` if there is one."""
    made = QFrame()
    made.setProperty("role", "card")
    heading = [label(title, "heading")] if title else []
    made.setLayout(column(*heading, *items, margin=9, spacing=5))
    return made


def scrolled(content: QWidget) -> QScrollArea:
    made = QScrollArea(widgetResizable=True)
    made.setWidget(content)
    made.setFrameShape(QFrame.Shape.NoFrame)
    return made


def scrolled_column(*items: QWidget | QLayout, spacing: int) -> QScrollArea:
    """It scrolls only up and down, and Tab goes straight to the items."""
    made = scrolled(panel(column(*items, None, margin=1, spacing=spacing)))
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return made


def tab_through(anchor: QWidget, stops: Iterable[QWidget]) -> None:
    """Let Tab visit `stops` right after `anchor`; widgets made late would come last of all."""
    policy = anchor.focusPolicy()
    # Qt ignores an order that involves a widget which takes no focus.
    anchor.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    for first, second in pairwise([anchor, *stops]):
        QWidget.setTabOrder(first, second)
    anchor.setFocusPolicy(policy)
