"""Finds a handed-in file by the path that it had on its author's computer."""

import errno
import io
import os
import re
import sys

from ..values import builtins

_ABSOLUTE = re.compile(r"[A-Za-z]:/|~?/")
_PERSONAL = re.compile(r"[A-Za-z]:/|~/|/(?:Users|home|content|Volumes|media|mnt)/")  # where a student saves files
_TEXT = (str, type(""))
_stat, _listdir = os.stat, os.listdir


class ForeignPaths(object):
    """Replaces a path that leads nowhere here, if it has backslashes or starts from another computer's root."""

    def __init__(self, folder):
        self._folder = folder

    def install(self):
        builtins.open = self._translating(builtins.open, makes=_opens_to_write)
        io.open = self._translating(io.open, makes=_opens_to_write)
        for name in ("stat", "remove", "unlink"):
            setattr(os, name, self._translating(getattr(os, name)))
        for name in ("chdir", "listdir", "scandir"):
            if hasattr(os, name):
                setattr(os, name, self._translating(getattr(os, name), is_folder=True))
        os.mkdir = self._translating(os.mkdir, makes=lambda *args, **kwargs: True)
        for name in ("exists", "isfile", "isdir") if os.name == "nt" else ():  # elsewhere they call `os.stat`
            setattr(os.path, name, self._translating(getattr(os.path, name)))
        accessor = getattr(sys.modules.get("pathlib"), "_NormalAccessor", None)  # before 3.11 it keeps its own
        for name in ("open", "stat", "listdir", "scandir", "mkdir", "unlink") if accessor else ():
            setattr(accessor, name, staticmethod(getattr(io if name == "open" else os, name)))

    def _translating(self, real, makes=None, is_folder=False):
        return _Translating(self, real, makes, is_folder)

    def translate(self, path, is_new, is_folder):
        text = os.fspath(path) if hasattr(path, "__fspath__") else path
        if not isinstance(text, _TEXT) or _exists(text):
            return path
        if "\\" not in text and not _ABSOLUTE.match(text):
            return path
        text = text.replace("\\", "/")
        parts = [part for part in text.split("/") if part]
        if not _ABSOLUTE.match(text) or text.startswith(self._folder + "/"):
            return _find("/" if text.startswith("/") else ".", parts, is_new) or path
        is_personal = _PERSONAL.match(text) or text.startswith(os.path.expanduser("~/"))
        if is_new and (not is_personal or _exists(os.path.dirname(text))):
            return path
        for start in range(len(parts)):
            found = _find(self._folder, parts[start:], is_new and start < len(parts) - 1)
            if found:
                return found
        found = parts and self._only_file_named(parts[-1])
        if is_new and not found:
            return os.path.join(self._folder, parts[-1])
        return found or (self._folder if is_folder else path)

    def _only_file_named(self, name):
        found = [
            os.path.join(parent, each)
            for parent, folders, files in os.walk(self._folder)
            for each in folders + files
            if each.lower() == name.lower()
        ]
        return found[0] if len(found) == 1 else None


class _Translating(object):
    """Stands in for a built-in function. Unlike a plain function, it does not become a method when a class holds it."""

    def __init__(self, paths, real, makes, is_folder):
        self._paths, self._real, self._makes, self._is_folder = paths, real, makes, is_folder
        self.__name__ = real.__name__

    def __call__(self, *args, **kwargs):
        if args and kwargs.get("dir_fd") is None:
            is_new = bool(self._makes and self._makes(*args, **kwargs))
            args = (self._paths.translate(args[0], is_new, self._is_folder),) + args[1:]
        return self._real(*args, **kwargs)


def _opens_to_write(path, mode="r", *args, **kwargs):
    return isinstance(mode, _TEXT) and not mode.startswith("r")


def _exists(path):
    """Whether the path may lead somewhere. One through a closed folder does, so that it is refused as usual."""
    try:
        _stat(path)
    except (EnvironmentError, ValueError, TypeError) as error:
        return getattr(error, "errno", None) in (errno.EACCES, errno.EPERM)
    return True


def _find(folder, parts, is_new):
    """Follow these names down from a folder, in any letter case. With `is_new`, the last need not exist."""
    for number, part in enumerate(parts, 1):
        if not _exists(os.path.join(folder, part)):
            try:
                alike = [name for name in _listdir(folder) if name.lower() == part.lower()]
            except EnvironmentError:
                return None
            if not alike and not (is_new and number == len(parts)):
                return None
            part = alike[0] if alike else part
        folder = os.path.join(folder, part)
    return folder
