"""Trying an installed Tabard as a new user would meet it: in an empty folder and environment."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from tabard import __version__
from tabard.rules import registry
from tabard.storage.samples import samples

# The offscreen platform warns of each window that it cannot raise.
OFFSCREEN = {"QT_QPA_PLATFORM": "offscreen", "QT_LOGGING_RULES": "default.warning=false"}
_MOST_SECONDS = 600
_MOST_SECONDS_TO_START = 60


@contextmanager
def _started(command: Sequence[str | Path], **options: Any) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def real_screen() -> Iterator[dict[str, str]]:
    """The variables that give Qt real windows, if they can be had."""
    if sys.platform != "linux":
        yield {}
    elif shutil.which("Xvfb") and shutil.which("xdotool"):
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]
        with _started(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
            assert server.stdout
            yield {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
    else:
        print("Without Xvfb and xdotool, windows are tried offscreen only.")
        yield OFFSCREEN


def _clean_environment(home: str) -> dict[str, str]:
    if sys.platform == "win32":
        needed = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP")}
        return {**needed, "USERPROFILE": home, "TABARD_HOME": home}
    return {"PATH": os.defpath, "LANG": "C.UTF-8", "HOME": home, "XDG_RUNTIME_DIR": home}


def _check_x_window(tabard: Path, folder: str, environment: dict[str, str]) -> None:
    sample = samples(next(iter(registry.titles())))[0]
    with _started([tabard, shutil.copy(sample.path, folder)], cwd=folder, env=environment):
        subprocess.run(
            ["xdotool", "search", "--sync", "--onlyvisible", "--name", sample.name],
            env={**os.environ, **environment},
            stdout=subprocess.DEVNULL,
            timeout=_MOST_SECONDS_TO_START,
            check=True,
        )
    print(f"`tabard {sample.path.name}` opens an X window")


def check(tabard: Path, probe: Sequence[str | Path], screen: dict[str, str]) -> None:
    """`tabard` is the installed command, and `probe` a command that runs probe.py inside it."""
    with TemporaryDirectory(prefix="tabard-") as folder:
        environment = _clean_environment(folder) | screen
        said = subprocess.check_output([tabard, "--version"], cwd=folder, env=environment)
        assert said.decode().strip() == f"Tabard {__version__}", said
        probing = {**environment, "TABARD_PROBE": "1"}
        subprocess.run(probe, cwd=folder, env=probing, timeout=_MOST_SECONDS, check=True)
        if "DISPLAY" in screen:
            _check_x_window(tabard, folder, environment)
