"""What a bundle holds, of all that PyInstaller finds."""

import re
import sys
import sysconfig
from pathlib import Path, PurePath

# A file's name in the bundle, where it comes from, and PyInstaller's word for its kind.
Entry = tuple[str, str, str]

UNUSED_MODULES = [
    # Tabard never uses the network, and hashlib works without OpenSSL.
    *("ssl", "_ssl", "_hashlib", "PySide6.QtNetwork"),
    *("curses", "readline", "setuptools", "sqlite3", "tkinter"),
]

_QT_PLUGINS = re.compile(
    r"""(iconengines|printsupport|platformthemes|wayland-decoration-client)/
    | imageformats/(lib)?q(gif|jpeg|svg|webp)\.
    | platforminputcontexts/lib(compose|ibus)
    | platforms/(lib)?q(cocoa|offscreen|wayland|windows|xcb)\.
    | wayland-shell-integration/libxdg-shell""",
    re.VERBOSE,
)
# Only plugins that are left out need these.
_UNUSED_LIBRARIES = re.compile(r"Qt6?(EglFS|EglFs|OpenGL|Qml|Quick|Virtual|WlShell)|opengl32sw")

# A desktop may lack these, or have them under another name. All others must be the desktop's own,
# to match its font settings, drivers, keymaps and themes.
_SYSTEM_LIBRARIES = re.compile(
    r"lib(bz2|mpdec|python[\d.]+|xcb-(cursor|icccm|image|keysyms|render-util|shape|util))\.so"
)


def is_linux_library(source: Path) -> bool:
    """Whether it is the system's, and came neither with Python nor in a wheel."""
    folders = (sysconfig.get_path("platlib"), sysconfig.get_path("stdlib"))
    is_library = sys.platform == "linux" and source.is_absolute() and ".so" in source.suffixes
    return is_library and not any(map(source.is_relative_to, folders))


def is_wanted(entry: Entry) -> bool:
    name, source, _ = entry
    name = PurePath(name).as_posix()
    if name.startswith("PySide6/") and "/translations/" in name:
        return False
    if name.startswith("PySide6/") and "/plugins/" in name:
        return bool(_QT_PLUGINS.match(name.partition("/plugins/")[2]))
    if is_linux_library(Path(source)):
        return bool(_SYSTEM_LIBRARIES.match(name))
    return not _UNUSED_LIBRARIES.search(name)


def shared_libraries(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.rglob("*.so*")) if not path.is_symlink()]
