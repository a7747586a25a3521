"""What 50 sheets cost against 5, as a ratio from one run. See docs/performance.md."""

import statistics
import time
from itertools import count, cycle, islice

from tabard.printing import pdf
from tabard.rules import paths, registry
from tabard.rules.documents import Document
from tabard.storage import documents
from tabard.storage.packs import shipped_library
from tabard.storage.samples import samples

ROUNDS = 5
_numbers = count()


def five_characters() -> list[Document]:
    """The games' samples, taken from each game in turn."""
    games = [[it for it in samples(key) if it.kind == "character"] for key in registry.titles()]
    in_turn = (sample for some in zip(*games, strict=False) for sample in some)
    return [documents.load(sample.path).document for sample in islice(in_turn, 5)]


def seconds(sheets: list[Document], how_many: int) -> float:
    """Processor time. Each sheet gets a new name, so that Typst cannot reuse a finished page."""
    named = [
        paths.change(sheet, name=f"{sheet.name} {next(_numbers)}")
        for sheet in islice(cycle(sheets), how_many)
    ]
    start = time.process_time()
    pdf.typeset(named, shipped_library, pdf.Job())
    return time.process_time() - start


def main() -> None:
    sheets = five_characters()
    seconds(sheets, 5)  # Imports and fonts are paid for once, and would flatter the ratio.
    rounds = [(seconds(sheets, 5), seconds(sheets, 50)) for _ in range(ROUNDS)]
    few, many = (statistics.median(times) for times in zip(*rounds, strict=True))
    print(f"5 sheets: {few:.2f} s; 50 sheets: {many:.2f} s; ratio {many / few:.1f} (at most 12)")


if __name__ == "__main__":
    main()
