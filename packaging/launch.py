"""Set up Tabard's environment if need be, then start, test or bundle it.

    python packaging/launch.py [FILE...]       start the application, or run a `tabard` command
    python packaging/launch.py test [ARG...]   run pytest
    python packaging/launch.py bundle          build and check the bundles, in dist/

This file uses only the standard library, since it runs before anything is installed.
"""

import ctypes
import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ENVIRONMENT = ROOT / ".venv"
# PyInstaller would take along any test tool that a dependency can make use of.
BUNDLE_ENVIRONMENT = ROOT / "build" / "environment"
OLDEST_PYTHON = (3, 11)

INSTALLERS = {
    "apt-get": ["apt-get", "install", "-y", "--no-install-recommends"],
    "dnf": ["dnf", "install", "-y"],
    "pacman": ["pacman", "-S", "--needed", "--noconfirm"],
    "zypper": ["zypper", "--non-interactive", "install"],
}

# What Qt loads from the system, with its package for each installer above.
ALWAYS_NEEDED = {
    "libGL.so.1": ("libgl1", "mesa-libGL", "libglvnd", "libglvnd"),
    "libEGL.so.1": ("libegl1", "mesa-libEGL", "libglvnd", "libglvnd"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2", "libglib-2_0-0"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon", "libxkbcommon0"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus", "libdbus-1-3"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig", "fontconfig"),
    "libgssapi_krb5.so.2": ("libgssapi-krb5-2", "krb5-libs", "krb5", "krb5"),
}
NEEDED_FOR_A_WINDOW = {
    "libxcb-cursor.so.0": (
        "libxcb-cursor0",
        "xcb-util-cursor",
        "xcb-util-cursor",
        "libxcb-cursor0",
    ),
    "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm", "libxcb-icccm4"),
    "libxcb-keysyms.so.1": (
        "libxcb-keysyms1",
        "xcb-util-keysyms",
        "xcb-util-keysyms",
        "libxcb-keysyms1",
    ),
    "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb", "libxcb-shape0"),
    "libxkbcommon-x11.so.0": (
        "libxkbcommon-x11-0",
        "libxkbcommon-x11",
        "libxkbcommon-x11",
        "libxkbcommon-x11-0",
    ),
}
# A file of each Debian package that making the .deb and trying it in a window need.
NEEDED_FOR_A_DEB = {
    "usr/bin/dpkg-shlibdeps": "dpkg-dev",
    "usr/bin/objdump": "binutils",
    "usr/bin/patchelf": "patchelf",
    "usr/bin/xdotool": "xdotool",
    "usr/bin/Xvfb": "xvfb",
    "usr/lib/*/libcups.so.2": "libcups2",
    "usr/lib/*/libwayland-cursor.so.0": "libwayland-cursor0",
}


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def run(command: Sequence[str | Path], failure: str) -> None:
    # Standard output is left to Tabard, whose commands may be piped.
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    if subprocess.call(command, stdout=sys.stderr, env=environment):
        sys.exit(failure)


def install_packages(installer: str, packages: Sequence[str], why: str) -> None:
    """Install as root; for anyone else, stop with the command to run."""
    commands = [[*INSTALLERS[installer], *packages]]
    if installer == "apt-get":
        commands.insert(0, ["apt-get", "update"])
    if os.geteuid() != 0:
        line = " && ".join(f"sudo {shlex.join(command)}" for command in commands)
        sys.exit(f"{why} Run this, then start again:\n\n    {line}\n")
    print(f"{why} Installing.", file=sys.stderr)
    for command in commands:
        run(command, f"{shlex.join(command)} failed.")


def ensure_system_libraries(*, window: bool) -> None:
    needed = ALWAYS_NEEDED | (NEEDED_FOR_A_WINDOW if window else {})
    missing = [library for library in needed if not can_load(library)]
    if not missing:
        return
    why = f"Qt needs {', '.join(missing)}."
    for place, installer in enumerate(INSTALLERS):
        if shutil.which(installer):
            install_packages(installer, sorted({needed[name][place] for name in missing}), why)
            return
    sys.exit(f"{why} Install them with your system's package manager, then start again.")


def ensure_debian_tools() -> None:
    missing = [name for file, name in NEEDED_FOR_A_DEB.items() if not any(Path("/").glob(file))]
    if missing and shutil.which("apt-get"):
        install_packages("apt-get", missing, f"Bundling needs {', '.join(missing)}.")


def program(environment: Path, name: str) -> Path:
    return environment / (f"Scripts/{name}.exe" if os.name == "nt" else f"bin/{name}")


def create_environment(folder: Path) -> None:
    has_pip = not subprocess.call(
        [sys.executable, "-c", "import ensurepip"], stderr=subprocess.DEVNULL
    )
    if not has_pip and shutil.which("apt-get"):
        package = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
        install_packages("apt-get", [package], "This Python lacks its venv module.")
    run([sys.executable, "-m", "venv", "--clear", folder], f"Could not make {folder}.")


def pip_install(environment: Path, *arguments: str | Path) -> None:
    pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    failure = "The installation failed; see pip's message above."
    run([program(environment, "python"), *pip, *arguments], failure)


def ensure_environment(folder: Path, extra: str = "") -> Path:
    """Its Python. Installs again only when the dependencies have changed or the clone has moved."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    python, stamp = program(folder, "python"), folder / "tabard-installed"
    installed = stamp.read_text() if stamp.exists() and python.exists() else ""
    if not installed.startswith(f"{wanted} {extra}"):
        print(f"Installing Tabard and what it needs into {folder}", file=sys.stderr)
        if not installed.startswith(wanted):
            create_environment(folder)
        pip_install(folder, "--editable", f"{ROOT}[{extra}]" if extra else ROOT)
        stamp.write_text(f"{wanted} {extra}")
    return python


def main(arguments: Sequence[str]) -> int:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Tabard needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    job = arguments[0] if arguments else ""
    if sys.platform == "linux":
        ensure_system_libraries(window=job != "test")
    if job == "test":
        python = ensure_environment(ENVIRONMENT, "dev")
        return subprocess.call([python, "-m", "pytest", "-n", "auto", *arguments[1:]], cwd=ROOT)
    if job == "bundle":
        ensure_debian_tools()
        python = ensure_environment(BUNDLE_ENVIRONMENT, "bundle")
        return subprocess.call([python, ROOT / "packaging" / "bundle.py"])
    return subprocess.call([ensure_environment(ENVIRONMENT), "-m", "tabard", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
