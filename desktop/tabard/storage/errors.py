"""Errors that name a file."""

from pathlib import Path

from tabard.rules.errors import TabardError


class FileError(TabardError):
    """`cause` starts with the place in the file, if there is one."""

    def __init__(self, path: Path | str, cause: object) -> None:
        self.path = path
        self.cause = (cause.strerror or str(cause)) if isinstance(cause, OSError) else str(cause)
        super().__init__(f"{path}: {self.cause}")


class NewerFileError(FileError):
    """A later Tabard wrote the file. It is not damaged, and must be left as it is."""


class ChangedOutsideError(FileError):
    """Saving would write over changes that were made somewhere else."""
