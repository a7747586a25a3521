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


@pytest.fixture
def installs(launcher, monkeypatch, tmp_path):
    """Asks for an environment with some extra, and says what that took."""
    (tmp_path / "pyproject.toml").write_text("first")
    monkeypatch.setattr(launcher, "ROOT", tmp_path)
    folder, steps = tmp_path / "environment", []

    def create(folder):
        (folder / "bin").mkdir(parents=True, exist_ok=True)
        (folder / "bin" / "python").touch()
        steps.append("create")

    monkeypatch.setattr(launcher, "create_environment", create)
    monkeypatch.setattr(launcher, "pip_install", lambda *_: steps.append("install"))

    def ask(extra=""):
        steps.clear()
        launcher.ensure_environment(folder, extra)
        return steps

    return ask


def test_an_environment_is_added_to_but_not_made_twice(installs):
    assert installs() == ["create", "install"]
    assert installs() == []
    assert installs("dev") == ["install"]
    assert installs("dev") == []
    assert installs() == []


def test_other_dependencies_get_a_new_environment(installs, tmp_path):
    installs()
    (tmp_path / "pyproject.toml").write_text("second")
    assert installs() == ["create", "install"]
