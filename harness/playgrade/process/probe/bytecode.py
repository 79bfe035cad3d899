"""Keeps a file's compiled form from one run to the next. Compiling would be a third of a short run."""

import marshal
import os
import sys

# What Python's own importer uses for a .pyc whose folder has moved. Python 2 lacks it, and compiles every time.
_relocate = getattr(sys.modules.get("_imp"), "_fix_co_filename", None)


class Bytecode(object):
    """The cache of one file's compiled code.

    Its file lies outside the run's folder, and is opened before the run is confined. Only a run that compiles and
    executes nothing may write it, so it is safe for a warm parent to load.
    """

    def __init__(self, path):
        self._path = _relocate and path
        self._code = self._file = None

    def load(self, path):
        """Return the code of the file at this path, or None if it was not kept whole."""
        if self._path and not self._code:
            with open(self._path, "rb") as file:
                cached = file.read()
            try:
                self._code = marshal.loads(cached)
            except (EOFError, TypeError, ValueError):
                return None
        if self._code:
            _relocate(self._code, path)
        return self._code

    def open_for_writing(self):
        if self._path:
            self._file = os.open(self._path, os.O_WRONLY | os.O_TRUNC | getattr(os, "O_BINARY", 0))

    def keep(self, code):
        try:
            if self._file is not None:
                os.write(self._file, marshal.dumps(code))
        except (EnvironmentError, ValueError):  # no room, or too deeply nested
            pass
