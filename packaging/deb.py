"""A Linux bundle as a Debian package, with its menu entry, icons and file type."""

import gzip
import hashlib
import shutil
import subprocess
from email.utils import formatdate
from pathlib import Path

import icons
import licenses
from contents import shared_libraries
from tabard import __version__

_SOURCES = Path(__file__).parent / "linux"
_PLACES = {
    "tabard.desktop": "applications/tabard.desktop",
    "tabard.metainfo.xml": "metainfo/org.tabard.Tabard.metainfo.xml",
    "tabard.mime.xml": "mime/packages/tabard.xml",
    "lintian-overrides": "lintian/overrides/tabard",
}
_ICON_SIZES = (16, 24, 32, 48, 64, 128, 256)
# The format demands an address, and Tabard has none.
_MAINTAINER = "The Tabard contributors <tabard@example.invalid>"


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def _add_shared_files(share: Path) -> None:
    for name, place in _PLACES.items():
        _write(share / place, (_SOURCES / name).read_bytes())
    _write(share / "icons/hicolor/scalable/apps/tabard.svg", icons.SVG.read_bytes())
    for size in _ICON_SIZES:
        icons.render(share / f"icons/hicolor/{size}x{size}/apps/tabard.png", size)
    others = (
        "The licences of all else in this package are in /usr/lib/tabard/LICENSES.txt.\n"
        "The Apache License is also in /usr/share/common-licenses/Apache-2.0.\n"
    )
    _write(share / "doc/tabard/copyright", f"{licenses.own_terms()}\n{others}".encode())
    changes = (
        f"tabard ({__version__}) unstable; urgency=medium\n\n  * Tabard {__version__}.\n\n"
        f" -- {_MAINTAINER}  {formatdate(localtime=True)}\n"
    )
    _write(share / "doc/tabard/changelog.gz", gzip.compress(changes.encode(), mtime=0))


def _dependencies(product: Path, work: Path) -> str:
    """The packages that hold what the bundle links to and does not carry."""
    libraries = shared_libraries(product)
    # Qt does without its GTK theme where there is no GTK.
    needed = [path for path in libraries if path.name != "libqgtk3.so"]
    _write(work / "debian" / "control", b"")
    options = ["-O", "--ignore-missing-info", "--warnings=0", f"-l{product / '_internal'}"]
    command = ["dpkg-shlibdeps", *options, *map(str, [product / "tabard", *needed])]
    return subprocess.check_output(command, cwd=work, text=True).strip().partition("=")[2]


def build(product: Path, work: Path) -> Path:
    root = work / "deb"
    installed = shutil.copytree(product, root / "usr/lib/tabard", symlinks=True)
    (root / "DEBIAN").mkdir()
    (root / "usr/bin").mkdir()
    (root / "usr/bin/tabard").symlink_to("../lib/tabard/tabard")
    _add_shared_files(root / "usr/share")
    files = [path for path in sorted(root.rglob("*")) if path.is_file() and not path.is_symlink()]
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = (_SOURCES / "control").read_text("utf-8")
    control = control.format(
        version=__version__,
        architecture=architecture,
        maintainer=_MAINTAINER,
        size=sum(path.stat().st_size for path in files) // 1024,
        depends=_dependencies(installed, work),
    )
    sums = (f"{hashlib.md5(it.read_bytes()).hexdigest()}  {it.relative_to(root)}\n" for it in files)
    _write(root / "DEBIAN/control", control.encode())
    _write(root / "DEBIAN/md5sums", "".join(sums).encode())
    package = work / f"tabard_{__version__}_{architecture}.deb"
    subprocess.run(["dpkg-deb", "--root-owner-group", "-Zxz", "--build", root, package], check=True)
    return package
