"""Tabard: an offline character and encounter editor for tabletop role-playing games.

The file format and the command line are public. Of the Python code, only `__all__` is.
"""

__all__ = ["__version__"]

__version__ = "0.1.0"
