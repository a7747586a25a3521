"""Reading and writing whole files. Every save in Tabard goes through `write_atomically`."""

import codecs
import contextlib
import os
import secrets
import stat
from pathlib import Path

from tabard.storage.errors import FileError

LARGEST_FILE = 64 * 1024 * 1024


def read_bytes(path: Path) -> bytes:
    try:
        status = path.stat()
        # Opening a pipe or a device could wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise FileError(path, "is not a regular file")
        if status.st_size > LARGEST_FILE:
            raise FileError(path, f"is larger than the limit of {LARGEST_FILE // 2**20} MB")
        return path.read_bytes()
    except FileError:
        raise
    except (OSError, ValueError) as error:
        raise FileError(path, error) from None


def read_text(path: Path) -> str:
    """UTF-8, or the UTF-16 that Windows programs call Unicode."""
    data = read_bytes(path)
    encoding = "utf-8-sig"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif 0 in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(path, f"line {line}: is not UTF-8 text; save the file as UTF-8") from None


def write_atomically(path: Path, data: bytes) -> None:
    """Leave the old file or the new one, whole, whatever happens.

    QSaveFile is no use here: on a full disk it can commit a truncated file.
    """
    try:
        target = Path(os.path.realpath(path))
        temporary = target.with_name(f".{target.name[:100]}.{secrets.token_hex(4)}.tmp")
        if target.exists() and not target.is_file():
            raise FileError(path, "is not a regular file")
        try:
            with temporary.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with contextlib.suppress(FileNotFoundError):
                temporary.chmod(stat.S_IMODE(target.stat().st_mode))
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise FileError(path, f"could not be saved: {error.strerror or error}") from None
