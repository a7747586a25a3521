"""Where Tabard keeps the user's settings, packs, drafts and versions."""

import os
from pathlib import Path

from platformdirs import user_config_path


def home_folder() -> Path:
    given = os.environ.get("TABARD_HOME")
    return Path(given or user_config_path("tabard", appauthor=False)).absolute()


def packs_folder() -> Path:
    return home_folder() / "packs"
