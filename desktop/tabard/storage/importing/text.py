"""The text of a file that any editor or spreadsheet may have saved."""

import codecs
import re
import unicodedata
from pathlib import Path

from tabard.storage import disk, limits
from tabard.storage.errors import FileError

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".fods", ".numbers")

_SAVE_AS_CSV = "is a workbook; open it in the spreadsheet and save it as CSV"
_OFFICE_FILES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NOT_TEXT = re.compile("[\x00-\x08\x0e-\x19\x1b]")


def read_text(path: Path) -> str:
    """UTF-8, UTF-16 or Windows-1252, with its accents composed and `\\n` for every line end."""
    data = disk.read_bytes(path, limits.LARGEST_PACK)
    _refuse_other_formats(data, path)
    text = _decoded(data, path)
    if not text.strip():
        raise FileError(path, "is empty")
    if _NOT_TEXT.search(text):
        raise FileError(path, "is not text; save a table as CSV, and stat blocks as plain text")
    # Joining files leaves byte-order marks inside, and DOS ended a file with Ctrl+Z.
    text = text.replace("\ufeff", "").replace("\x1a", "")
    return unicodedata.normalize("NFC", re.sub("\r+\n|\r", "\n", text))


def _refuse_other_formats(data: bytes, path: Path) -> None:
    suffix = path.suffix.lower()
    if data.startswith((b"%PDF", b"{\\rtf")) or suffix in (".doc", ".docx", ".odt"):
        raise FileError(path, "is not plain text; copy its text and paste it, or save it as .txt")
    if data.startswith(_OFFICE_FILES) or suffix in WORKBOOKS:
        raise FileError(path, _SAVE_AS_CSV)


def _decoded(data: bytes, path: Path) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    try:
        return disk.decode(data, path)
    except FileError:
        # Windows-1252 takes almost any bytes, so it would garble a file that is partly Unicode.
        if 0 in data or not data.decode("utf-8", "ignore").isascii():
            raise
        try:
            return data.decode("cp1252")
        except UnicodeDecodeError:
            raise FileError(path, "is in an unknown encoding; save it as UTF-8") from None
