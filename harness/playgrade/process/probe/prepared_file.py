"""The file that is to run, made as ready as it can be without running any of the hand-in."""

import os

from . import extras, loader
from .bytecode import Bytecode


class PreparedFile(object):
    """A warm parent builds one, and moves it to each place. Its children then find their work done."""

    def __init__(self, launch):
        self.name = launch["file"]
        self.folder = self.module = self.argv = self.code = self.import_path = None
        self._path = None
        self._cell_starts = launch["cells"]
        self._cells = any(launch["cells"]) and extras.load("cells")
        self._bytecode = Bytecode(launch["bytecode"])
        self._helpers = launch["helpers"]

    def move_to(self, folder, mode):
        self.folder = folder
        self._path = loader.path_in(folder, self.name)
        self.argv = [os.path.basename(self._path)]
        self.module = loader.new_module(self._path, "__main__" if mode == "script" else None)
        self.import_path = loader.ImportPath(folder, self.name)
        if mode != "compile":
            self.code = self._bytecode.load(folder, self._path)
            self._bytecode.serve_imports()

    def compile(self):
        if self._cells:
            return self._cells.compile_notebook(self._path, self._cell_starts)
        return loader.compile_file(self._path)

    def open_bytecode(self):
        """Call this before the run is confined, and then `keep_bytecode`."""
        self._bytecode.open_for_writing()

    def keep_bytecode(self, code):
        self._bytecode.keep(code, self.folder, self._helpers)
