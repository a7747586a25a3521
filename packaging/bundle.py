"""Build this system's bundles, smoke-test each, and only then put it in dist/."""

import os
import platform
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import deb
import smoke
from contents import shared_libraries
from launch import ROOT
from tabard import __version__

WORK = ROOT / "build" / "bundle"
DIST = ROOT / "dist"

# The system's name, its archive format, what PyInstaller makes, and the command within that.
SYSTEM, FORMAT, PRODUCT, COMMAND = {
    "linux": ("linux", "xztar", "tabard", "tabard/tabard"),
    "win32": ("windows", "zip", "tabard", "tabard/tabard-cli.exe"),
    "darwin": ("macos", "gztar", "Tabard.app", "Tabard.app/Contents/MacOS/tabard"),
}[sys.platform]


def freeze() -> Path:
    print("Freezing Tabard; this and packing it take some minutes", flush=True)
    options = ["--log-level=WARN", f"--workpath={WORK / 'work'}", f"--distpath={WORK}"]
    spec = ROOT / "packaging" / "tabard.spec"
    subprocess.run([sys.executable, "-m", "PyInstaller", *options, spec], check=True)
    return WORK / PRODUCT


def strip(libraries: list[Path]) -> None:
    """Take out the symbols, and the paths at which to look for libraries on this machine."""
    for path in libraries:
        path.chmod(0o644)
        # Stripping can break numpy's, which were patched after linking. Qt's come stripped.
        if not re.search("numpy|PySide6|shiboken6", str(path.relative_to(WORK))):
            subprocess.run(["strip", "--strip-unneeded", path], check=True)
            subprocess.run(["patchelf", "--remove-rpath", path], check=True)


def oldest_glibc(libraries: list[Path]) -> str:
    headers = subprocess.check_output(["objdump", "--private-headers", *libraries], text=True)
    return f"2.{max(map(int, re.findall(r'GLIBC_2[.]([0-9]+)', headers)))}"


def check(command: Path) -> None:
    with smoke.real_screen() as screen:
        smoke.check(command, [command], screen)


def deliver(package: Path) -> None:
    DIST.mkdir(exist_ok=True)
    print(f"Made {DIST / package.name}, {package.stat().st_size / 1e6:.0f} MB")
    package.replace(DIST / package.name)


def make_archive() -> None:
    name = f"tabard-{__version__}-{SYSTEM}-{platform.machine().lower()}"
    archive = Path(shutil.make_archive(str(WORK / name), FORMAT, WORK, PRODUCT))
    with TemporaryDirectory(prefix="tabard-") as folder:
        shutil.unpack_archive(archive, folder)
        check(Path(folder, COMMAND))
    deliver(archive)


def make_deb(product: Path) -> None:
    package = deb.build(product, WORK)
    with TemporaryDirectory(prefix="tabard-") as folder:
        subprocess.run(["dpkg-deb", "--extract", package, folder], check=True)
        check(Path(folder, "usr", "bin", "tabard"))
    deliver(package)


def main() -> None:
    if SYSTEM == "linux" and not all(map(shutil.which, ("objdump", "patchelf", "strip"))):
        sys.exit("Bundling needs binutils and patchelf. Install them, then start again.")
    os.umask(0o022)
    shutil.rmtree(WORK, ignore_errors=True)
    product = freeze()
    if SYSTEM != "macos":  # Moving a file there would break the signature.
        (product / "_internal" / "LICENSES.txt").rename(product / "LICENSES.txt")
    if SYSTEM == "linux":
        strip(shared_libraries(product))
        print(f"The bundles need glibc {oldest_glibc(shared_libraries(product))} or newer")
    make_archive()
    if SYSTEM == "linux" and shutil.which("dpkg-shlibdeps"):
        make_deb(product)


if __name__ == "__main__":
    main()
