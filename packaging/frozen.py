"""Where a bundle starts."""

import multiprocessing
import os
import sys


def restore_environment() -> None:
    """A program that Tabard starts, such as a PDF viewer, must not load the bundle's libraries."""
    for name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
        os.environ.pop(name, None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    # The forecast's workers do need those libraries, so they have to set themselves up afresh.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    multiprocessing.freeze_support()
    restore_environment()
    if os.environ.get("TABARD_PROBE"):
        import probe

        probe.main()
    else:
        from tabard.cli import main

        sys.exit(main())
