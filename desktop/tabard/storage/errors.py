"""Errors that name a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tabard.rules.errors import DataError, TabardError


class FileError(TabardError):
    """`cause` starts with the place in the file, if there is one."""

    def __init__(self, path: Path | str, cause: object) -> None:
        self.path = path
        self.cause = (cause.strerror or str(cause)) if isinstance(cause, OSError) else str(cause)
        super().__init__(f"{path}: {self.cause}")

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.path, self.cause)


class NewerFormatError(DataError):
    """The data says that a later Tabard wrote it."""


class NewerFileError(FileError):
    """A later Tabard wrote the file. It is not damaged, and must be left as it is."""


class ChangedOutsideError(FileError):
    """Saving would write over changes that were made somewhere else."""


@contextmanager
def faults_of(path: Path) -> Iterator[None]:
    """Name `path` in any error that names no file yet."""
    try:
        yield
    except FileError:
        raise
    except NewerFormatError as error:
        raise NewerFileError(path, error) from None
    except TabardError as error:
        raise FileError(path, error) from None
