"""The list of a window's keys."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QHeaderView,
    QMainWindow,
    QTreeWidget,
    QTreeWidgetItem,
)

from tabard.ui.shell.menu_items import menu_items
from tabard.ui.shell.shortcuts import Keys
from tabard.ui.toolkit import qt


def _menu_keys(window: QMainWindow) -> list[Keys]:
    items = (item for item in menu_items(window.menuBar()) if qt.keys_of(item.action))
    return [
        Keys(menu, [(item.name, qt.keys_of(item.action)) for item in group])
        for menu, group in groupby(items, lambda item: item.menu)
    ]


class ShortcutList(QDialog):
    def __init__(self, window: QMainWindow, other_keys: Sequence[Keys]) -> None:
        super().__init__(window)
        self.setWindowTitle("Keyboard shortcuts")
        self.tree = qt.named(QTreeWidget(columnCount=2), "Keyboard shortcuts")
        for heading, rows in (*other_keys, *_menu_keys(window)):
            group = QTreeWidgetItem(self.tree, [heading])
            group.setFont(0, qt.scaled(self.font(), 1.08, bold=True))
            group.addChildren([QTreeWidgetItem([what, qt.native(keys)]) for what, keys in rows])
        self.tree.expandAll()
        self.tree.setHeaderHidden(True)
        self.tree.setAlternatingRowColors(True)
        self.tree.header().setStretchLastSection(False)
        self.tree.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.tree.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.setLayout(qt.column(self.tree, buttons, margin=10))
        qt.resize_within_screen(self, 520, 620)
