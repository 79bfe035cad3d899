"""Finds the files that a program has written."""

import gc
import io
import os
import stat
import sys

from ..values import PYTHON2, text_of

MAX_FILES = 50
MAX_BYTES = 4 * 2**20  # of all the files together


class WrittenFiles(object):
    """Notes the files under a folder as a run starts, to tell later which are new or changed."""

    def __init__(self, root):
        from binascii import b2a_base64  # not in the fork server, since it brings zlib with it

        self._encode = b2a_base64
        self._root = root
        self._start = os.getcwd()
        self._before = dict(self._listing())

    def collect(self):
        """Return each written file in base64, by its path from where the run started. One too large is None."""
        _flush_open_files()
        changed = [(stamp[0], path) for path, stamp in self._listing() if self._before.get(path) != stamp]
        files, room = {}, MAX_BYTES
        for size, path in sorted(changed)[:MAX_FILES]:
            room -= size
            name = text_of(os.path.relpath(path, self._start)).replace(os.sep, "/")
            files[name] = _encoded(path, size, self._encode) if room >= 0 else None
        return files

    def _listing(self):
        for parent, _, names in os.walk(self._root):
            for path in (os.path.join(parent, name) for name in names if not name.endswith(".pyc")):
                try:
                    status = os.lstat(path)
                except OSError:
                    continue
                if stat.S_ISREG(status.st_mode):
                    yield path, (status.st_size, status.st_mtime)


def _encoded(path, size, encode):
    try:
        with io.FileIO(path) as file:
            return encode(file.read(size))[:-1].decode("ascii")
    except EnvironmentError:
        return None


def _flush_open_files():
    """Write out the files that were never closed, as Python does when a program ends."""
    objects, kinds = gc.get_objects(), (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom)
    if PYTHON2:  # its collector does not list files
        objects, kinds = objects + gc.get_referents(*objects), kinds + (type(sys.__stdout__),)
    for each in objects:
        if issubclass(type(each), kinds):
            try:
                each.flush()
            except (EnvironmentError, ValueError):  # it is closed, or open for reading
                continue
