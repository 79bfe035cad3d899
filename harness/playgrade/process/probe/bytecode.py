"""Keeps a file's compiled form from one run to the next. Compiling would be a third of a short run."""

import marshal
import os
import sys

# What Python's own importer uses for a .pyc whose folder has moved. Python 2 lacks it, and compiles every time.
_relocate = getattr(sys.modules.get("_imp"), "_fix_co_filename", None)


class Bytecode(object):
    """The cache of one file's compiled code.

    It is built before the run is confined, since its file lies outside the run's folder. Only a run that compiles and
    executes nothing may write it.
    """

    def __init__(self, path, is_writer):
        self._file = self._cached = None
        if not (path and _relocate):
            return
        descriptor = os.open(
            path, (os.O_WRONLY | os.O_TRUNC if is_writer else os.O_RDONLY) | getattr(os, "O_BINARY", 0)
        )
        if is_writer:
            self._file = descriptor
        else:
            self._cached = os.read(descriptor, os.fstat(descriptor).st_size)
            os.close(descriptor)

    def load(self, path):
        """Return the code of the file at this path, or None if it was not kept whole."""
        try:
            code = marshal.loads(self._cached)
            _relocate(code, path)
        except (EOFError, TypeError, ValueError):
            return None
        return code

    def keep(self, code):
        try:
            if self._file is not None:
                os.write(self._file, marshal.dumps(code))
        except (EnvironmentError, ValueError):  # no room, or too deeply nested
            pass
