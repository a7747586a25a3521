"""The application: the only package that imports Qt."""

import builtins

import PySide6  # noqa: F401

# For the sake of `from __feature__`, which Tabard does not use, PySide6 hooks every later import
# and reads the source of each module. That would take a tenth of the start.
builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
