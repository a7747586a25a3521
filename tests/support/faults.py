"""Disk errors on demand. They are injected, since root can write to a read-only folder."""

import errno
import io
import os
from contextlib import contextmanager
from pathlib import Path

import pytest


def _error(code):
    return OSError(code, os.strerror(code))


class _FillingUp(io.FileIO):
    def write(self, data):
        super().write(data[: len(data) // 2])
        raise _error(errno.ENOSPC)


@contextmanager
def failing(fault, folder):
    """Makes writing under `folder` fail in one of the ways in `FAULTS`."""
    plain_open, plain_replace = Path.open, Path.replace

    def open_file(path, mode="r", *args, **kwargs):
        if "r" in mode or not path.is_relative_to(folder):
            return plain_open(path, mode, *args, **kwargs)
        if fault == "read-only folder":
            raise _error(errno.EACCES)
        return _FillingUp(path, mode) if fault == "full disk" else plain_open(path, mode)

    def replace(path, target):
        if fault == "file in use" and path.is_relative_to(folder):
            raise _error(errno.EBUSY)
        return plain_replace(path, target)

    def fsync(_):
        raise _error(errno.EIO)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Path, "open", open_file)
        patch.setattr(Path, "replace", replace)
        if fault == "lost write":
            patch.setattr(os, "fsync", fsync)
        yield


FAULTS = ("full disk", "read-only folder", "file in use", "lost write")
