import gc
import weakref

import pytest

from tabard.storage.samples import samples
from tests.support.driving import settle


@pytest.mark.parametrize("kind", ["character", "encounter", "campaign"])
def test_a_closed_document_is_freed(workspace, kind):
    workspace.open(next(each.path for each in samples("edd2") if each.kind == kind))
    settle()
    opened = weakref.ref(workspace.documents()[-1])
    for typed in ("A", "An", "Ann"):
        opened().enter(("name",), typed, "Name")
    [workspace.main, *workspace.encounters, *workspace.campaigns][-1].close_current()
    settle()
    gc.collect()
    assert opened() is None
