import shutil

import pytest

from tests.support.driving import SheetDriver, activate
from tests.support.sheets import EXAMPLES


@pytest.fixture
def file(tmp_path):
    """Neila's file, among the other examples."""
    return shutil.copytree(EXAMPLES, tmp_path / "game") / "neila.tabard"


@pytest.fixture
def neila(workspace, file):
    workspace.open(file)
    activate(workspace.main)
    return SheetDriver(workspace.main.editor())
