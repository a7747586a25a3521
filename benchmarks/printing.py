"""What 50 sheets cost against 5."""

from collections.abc import Iterator
from functools import partial
from itertools import count, cycle, islice

from benchmarks.measuring import TENFOLD_AIM, Figure, medians, processor_ms
from tabard.printing import pdf
from tabard.printing.job import Job
from tabard.rules import registry
from tabard.rules.documents import paths
from tabard.rules.documents.models import Document
from tabard.storage import documents
from tabard.storage.packs import shipped_library
from tabard.storage.samples import samples

ROUNDS = 3
_numbers = count()


def five_characters() -> list[Document]:
    """The games' samples, taken from each game in turn."""
    games = [[it for it in samples(key) if it.kind == "character"] for key in registry.titles()]
    in_turn = (sample for some in zip(*games, strict=False) for sample in some)
    return [documents.load(sample.path).document for sample in islice(in_turn, 5)]


def printing(sheets: list[Document], how_many: int) -> float:
    """Each sheet gets a new name, so that Typst cannot reuse a finished page."""
    named = [
        paths.change(sheet, name=f"{sheet.name} {next(_numbers)}")
        for sheet in islice(cycle(sheets), how_many)
    ]
    return processor_ms(lambda: pdf.typeset(named, shipped_library, Job()))


def figures() -> Iterator[Figure]:
    sheets = five_characters()
    few, many = medians(ROUNDS, partial(printing, sheets, 5), partial(printing, sheets, 50))
    detail = f"{many / 1000:.2f} / {few / 1000:.2f} s"
    yield Figure("Printing 50 sheets, against 5", many / few, TENFOLD_AIM, detail)
