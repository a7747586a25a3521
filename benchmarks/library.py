"""Searching a large library."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QSortFilterProxyModel, Qt

from benchmarks.measuring import Figure, medians, processor_ms
from tabard.storage.packs import shipped_library
from tabard.ui.widgets.picker import PickModel, entry_picks

ENTRIES = 10_000
KEYSTROKES = ["s", "sw", "swo", "swor", "sword", "swor", "swo", "sw", "s", ""]


def keystroke(search: Callable[[str], object]) -> float:
    return processor_ms(lambda: [search(text) for text in KEYSTROKES]) / len(KEYSTROKES)


def figures() -> Iterator[Figure]:
    shipped = entry_picks(shipped_library("dragonnet"), {}, "m")
    picks = [
        (pick := shipped[n % len(shipped)])._replace(name=f"{pick.name} {n}")
        for n in range(ENTRIES)
    ]
    ours, source, proxy = PickModel(), PickModel(), QSortFilterProxyModel()
    for model in (ours, source):
        model.set_picks(picks)
        model.search("")
    proxy.setSourceModel(source)
    proxy.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)

    def through_the_proxy(text: str) -> int:
        proxy.setFilterFixedString(text)
        return proxy.rowCount()

    own, theirs = medians(3, partial(keystroke, ours.search), partial(keystroke, through_the_proxy))
    detail = f"{own:.1f} / {theirs:.1f} ms a key"
    yield Figure("A search, against QSortFilterProxyModel", own / theirs, 0.2, detail)
