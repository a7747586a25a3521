"""Reading and writing whole files. Every save in Tabard goes through `write_atomically`."""

import errno
import glob
import hashlib
import json
import os
import secrets
import stat
import sys
import time
from contextlib import suppress
from pathlib import Path

from tabard.storage import limits
from tabard.storage.errors import FileError

# A temporary file this old belongs to no save that is still going on.
_ABANDONED_SECONDS = 3600
_PAUSES = (0.02, 0.05, 0.1, 0.2, 0.3, 0.5)


def real(path: Path) -> Path:
    """`path` without links. Unlike `Path.resolve`, it does not raise at a circle of them."""
    return Path(os.path.realpath(path))


def same_file(one: Path, other: Path) -> bool:
    """Also by another spelling, on a file system that ignores case."""
    with suppress(OSError):
        return one.samefile(other)
    return real(one) == real(other)


def read_bytes(path: Path, largest: int = limits.LARGEST_FILE) -> bytes:
    try:
        status = path.stat()
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise ValueError("is not a regular file")
        limits.check_size(status.st_size, largest)
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise FileError(path, error) from None


def read_text(path: Path, largest: int = limits.LARGEST_FILE) -> str:
    return decode(read_bytes(path, largest), path)


def decode(data: bytes, path: Path, encoding: str | None = None) -> str:
    """Without an `encoding`, as `json.loads` reads bytes: UTF-8, UTF-16 or UTF-32."""
    encoding = encoding or json.detect_encoding(data)
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line, name = data.count(b"\n", 0, error.start) + 1, encoding.upper().removesuffix("-SIG")
        raise FileError(path, f"line {line}: is not {name} text; save the file as UTF-8") from None
    except (LookupError, ValueError):
        raise FileError(path, f"{encoding!r} is not an encoding that Tabard knows") from None


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def digest_of(path: Path) -> str:
    """Tells one content from another, which a time stamp does not; empty if there is no file."""
    try:
        return digest(read_bytes(path))
    except FileError as error:
        return error.cause if os.path.lexists(path) else ""


def make_folder(path: Path) -> None:
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(path, error) from None


def move(path: Path, target: Path) -> None:
    try:
        _replace(path, target)
    except OSError as error:
        raise FileError(path, error) from None


def write_atomically(path: Path, data: bytes) -> None:
    """Leave the old file or the new one, whole, whatever happens.

    QSaveFile is no use here: on a full disk it can commit a truncated file.
    """
    target = real(path)
    prefix = f".{target.name[:50]}."
    temporary = target.parent / f"{prefix}{secrets.token_hex(4)}.tmp"
    try:
        old = _replaceable(target)
        try:
            with temporary.open("xb") as file:
                if old:
                    _copy_permissions(old, temporary)
                file.write(data)
                file.flush()
                _sync(file.fileno())
            _replace(temporary, target)
        finally:
            with suppress(OSError):
                temporary.unlink()
    except OSError as error:
        raise FileError(path, f"could not be saved: {error.strerror or error}") from None
    # The file is saved by now, and not every file system allows these.
    with suppress(OSError):
        _sync_folder(target.parent)
    remove_abandoned(target.parent, glob.escape(prefix))


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":
        import fcntl

        # Only this reaches the drive itself there, and a network drive refuses it.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _replace(path: Path, target: Path) -> None:
    """On Windows a virus scanner or a sync client may be holding either file for a moment."""
    for pause in _PAUSES:
        try:
            path.replace(target)
        except PermissionError:
            time.sleep(pause)
        else:
            return
    path.replace(target)


def _replaceable(target: Path) -> os.stat_result | None:
    try:
        status = target.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "it is not a regular file")
    # A rename asks only the folder, so it would replace a file that is marked read-only.
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, "the file is read-only")
    return status


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    """As far as allowed: only root may set the owner, and a memory stick keeps none of this."""
    if sys.platform != "win32":
        for owner in (-1, old.st_uid):
            with suppress(OSError):
                os.chown(path, owner, old.st_gid)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(old.st_mode))


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        _sync(descriptor)
    finally:
        os.close(descriptor)


def temporary_files(folder: Path, prefix: str = ".*.") -> list[Path]:
    """Those of saves that are going on, or were killed. `prefix` is a glob pattern."""
    return list(folder.glob(f"{prefix}{'[0-9a-f]' * 8}.tmp"))


def remove_abandoned(folder: Path, prefix: str = ".*.") -> None:
    with suppress(OSError):
        for left in temporary_files(folder, prefix):
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                left.unlink()
