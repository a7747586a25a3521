"""Speed of searching a large library, as a ratio from one run. See docs/performance.md."""

import time
from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QSortFilterProxyModel, Qt

from tabard.storage.packs import shipped_library
from tabard.ui.picker import PickModel, entry_picks

ENTRIES = 10_000
KEYSTROKES = ["s", "sw", "swo", "swor", "sword", "swor", "swo", "sw", "s", ""]


def milliseconds_a_keystroke(search: Callable[[str], object]) -> float:
    start = time.process_time()
    for text in KEYSTROKES:
        search(text)
    return (time.process_time() - start) / len(KEYSTROKES) * 1000


def main() -> None:
    shipped = entry_picks(shipped_library("dragonnet"))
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

    own = milliseconds_a_keystroke(ours.search)
    theirs = milliseconds_a_keystroke(through_the_proxy)
    print(f"Search takes {own / theirs:.3f} of the proxy's time ({own:.1f} and {theirs:.0f} ms)")


if __name__ == "__main__":
    application = QCoreApplication()
    main()
