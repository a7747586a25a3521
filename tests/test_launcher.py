import importlib.util
import os
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="system packages are for Linux")


@pytest.fixture
def launcher(monkeypatch):
    """The launcher on a Debian machine that lacks libEGL and xcb-icccm."""
    path = Path(__file__).parents[1] / "packaging" / "launch.py"
    spec = importlib.util.spec_from_file_location("launch", path)
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.ran = []
    monkeypatch.setattr(
        module, "can_load", lambda name: name not in ("libEGL.so.1", "libxcb-icccm.so.4")
    )
    monkeypatch.setattr(module, "run", lambda command, _: module.ran.append(" ".join(command)))
    monkeypatch.setattr(module.shutil, "which", lambda name: name == "apt-get")
    return module


def test_root_installs_only_what_is_missing(launcher, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    launcher.ensure_system_libraries(window=False)
    assert launcher.ran == ["apt-get update", "apt-get install -y --no-install-recommends libegl1"]


def test_anyone_else_is_given_the_command(launcher, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    with pytest.raises(SystemExit, match=r"sudo apt-get install .* libegl1 libxcb-icccm4"):
        launcher.ensure_system_libraries(window=True)
    assert launcher.ran == []
