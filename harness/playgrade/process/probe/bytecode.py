"""Keeps a file's compiled form from one run to the next, with that of its helpers: the hand-in's modules.

Compiling would be a third of a short run.
"""

import marshal
import os
import sys
from types import CodeType

from .loader import compile_source, path_in

# What Python's own importer uses for a .pyc whose folder has moved. Python 2 lacks it, and compiles every time.
_relocate = getattr(sys.modules.get("_imp"), "_fix_co_filename", None)


class Bytecode(object):
    """The cache of one file's compiled code.

    Its file lies outside the run's folder, and is opened before the run is confined. Only a run that compiles and
    executes nothing may write it, so it is safe for a warm parent to load.
    """

    def __init__(self, path):
        self._path = _relocate and path
        self._kept = self._file = self._compile_afresh = None
        self._helpers = {}  # the source and code of each, by its path

    def load(self, folder, path):
        """Move what was kept to this folder, and return the code of the file at this path, if it was kept."""
        if self._path and not self._kept:
            with open(self._path, "rb") as file:
                cached = file.read()
            try:
                self._kept = marshal.loads(cached)
            except (EOFError, TypeError, ValueError):  # not kept whole
                return None
        code, helpers = self._kept or (None, ())
        if code:
            _relocate(code, path)
        self._helpers = {path_in(folder, name): (source, helper) for name, source, helper in helpers}
        for helper_path, (_, helper) in self._helpers.items():
            _relocate(helper, helper_path)
        return code

    def serve_imports(self):
        """Have Python's importer use the loaded helpers' code from now on."""
        if self._compile_afresh or not self._helpers:
            return

        def source_to_code(loader, data, path, *others, **options):
            source, code = self._helpers.get(path, (None, None))
            if data == source and not options:  # a program may write a module before it imports it
                return code
            return self._compile_afresh(loader, data, path, *others, **options)

        file_loader = sys.modules["_frozen_importlib_external"].SourceFileLoader
        self._compile_afresh, file_loader.source_to_code = file_loader.source_to_code, source_to_code

    def open_for_writing(self):
        if self._path:
            self._file = os.open(self._path, os.O_WRONLY | os.O_TRUNC | getattr(os, "O_BINARY", 0))

    def keep(self, code, folder, helpers):
        try:
            if self._file is not None:
                kept = None if _has_set(code) else code, list(_compiled(folder, helpers))
                os.write(self._file, marshal.dumps(kept))
        except (EnvironmentError, MemoryError, RuntimeError, ValueError):  # no room, or too deeply nested
            pass


def _compiled(folder, names):
    """Yield the name, source and code of each file that can be kept. A fault shows when its file is imported."""
    for name in names:
        try:
            with open(path_in(folder, name), "rb") as file:
                source = file.read()
            code = compile_source(source, file.name)
        except Exception:
            continue
        if not _has_set(code):
            yield name, source, code


def _has_set(code):
    """Whether the code has a constant set, whose items `marshal` may bring back in another order."""
    return any(type(each) is frozenset or (type(each) is CodeType and _has_set(each)) for each in code.co_consts)
