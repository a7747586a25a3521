"""Install Tabard outside the clone and smoke-test it.

.venv/bin/python packaging/check_wheel.py          from a wheel, built by way of the sdist
.venv/bin/python packaging/check_wheel.py SOURCE   from anything that pip takes, such as git+URL
"""

import shutil
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import launch
import smoke
from launch import ROOT


def build_wheel(folder: Path) -> Path:
    # `build` makes the wheel from the sdist, so a file that the sdist lacks shows here too.
    launch.run([sys.executable, "-m", "build", "--outdir", folder, ROOT], "The build failed.")
    [wheel] = folder.glob("*.whl")
    wanted = {
        path.relative_to(package.parent).as_posix()
        for package in (ROOT / "desktop" / "tabard", ROOT / "resources" / "tabard_data")
        for path in package.rglob("[!.]*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    with zipfile.ZipFile(wheel) as archive:
        if missing := wanted - set(archive.namelist()):
            sys.exit(f"The wheel lacks {', '.join(sorted(missing))}.")
    return wheel


def main(source: str | None = None) -> None:
    with TemporaryDirectory(prefix="tabard-") as folder:
        environment = Path(folder, "environment")
        launch.create_environment(environment)
        launch.pip_install(environment, source or build_wheel(Path(folder)))
        probe = shutil.copy(ROOT / "packaging" / "probe.py", folder)
        python, tabard = (launch.program(environment, name) for name in ("python", "tabard"))
        smoke.check(tabard, [python, probe], smoke.OFFSCREEN)


if __name__ == "__main__":
    main(*sys.argv[1:])
