"""Loads a student's file as a script or as a module."""

import os
import re
import sys
import types

from .values import PYTHON2

# A stray random.py must not cost its author the game, and the probe cannot do without these.
ALWAYS_STANDARD = frozenset(["random", "pytest", "time", "os", "sys", "io", "builtins", "__builtin__", "__main__"])
IS_COROUTINE = 0x80  # among a code object's flags
CODING_LINE = re.compile(b"^(\xef\xbb\xbf|(.*\n)?[ \t\f]*#.*coding[:=])")
_displaced = []  # Python 2 wipes a module's globals when the last reference goes


class ImportPath(object):
    """Lets the hand-in's modules be imported, ahead of those that the probe happens to hold.

    The program's own folder comes first, as it does in Python, and then the top, as with `python -m`.
    """

    def __init__(self, folder, program):
        parts = program.split("/")[:-1]
        self._first = [os.sep.join([folder] + parts), folder] if parts else [folder]
        self._last = [os.sep.join([folder] + parts[:depth]) for depth in range(len(parts) - 1, 0, -1)]
        self._own = [name for each in self._first for name in _modules_in(each)]

    def install(self):
        """Call this only once the process is confined."""
        sys.path[:0] = self._first
        sys.path += self._last
        for name in self._own:
            if name in sys.modules:
                _displace(name)


def _modules_in(folder):
    for entry in os.listdir(folder):
        if entry.endswith(".py"):
            yield entry[:-3]
        elif os.path.isfile(os.path.join(folder, entry, "__init__.py")):
            yield entry


def _displace(package):
    """Forget a loaded module and its parts, so that the hand-in's own of that name is imported in its place."""
    if package not in ALWAYS_STANDARD:
        for name in [name for name in sys.modules if name.partition(".")[0] == package]:
            _displaced.append(sys.modules.pop(name))


def path_in(folder, name):
    return folder + os.sep + name.replace("/", os.sep)


def new_module(path, name=None):
    module = types.ModuleType(name or os.path.splitext(os.path.basename(path))[0])
    module.__file__ = path
    return module


def register(module, program):
    """Enter the program's module among the loaded ones."""
    name = module.__name__
    if name == "__main__" or name not in ALWAYS_STANDARD:
        _displaced.append(sys.modules.get(name))
        sys.modules[name] = module
    if "/" in program and not PYTHON2:
        _join_package(module, program)


def _join_package(module, program):
    """Give a file in a folder its dotted name too, so that importing it by that name does not run it again."""
    parts = os.path.splitext(program)[0].split("/")
    if not all(part.isidentifier() for part in parts[:-1]):
        return
    module.__package__ = ".".join(parts[:-1])
    if module.__name__ == "__main__":
        return
    try:
        __import__(module.__package__)
        package = sys.modules[module.__package__]
    except Exception:  # a library has the folder's name, or its __init__.py fails; the file may need neither
        return
    if hasattr(package, "__path__"):
        sys.modules[".".join(parts)] = module
        if not hasattr(package, parts[-1]):
            setattr(package, parts[-1], module)


def compile_file(path, flags=0):
    with open(path, "rb") as file:
        return compile_source(file.read(), path, flags)


def compile_source(source, path, flags=0):
    if PYTHON2 and not CODING_LINE.match(source):
        # Python 2 refuses such a file as a script, though it compiles the same text.
        beyond_ascii = re.search(b"[\x80-\xff]", source)
        if beyond_ascii:
            where = (path, source.count(b"\n", 0, beyond_ascii.start()) + 1, 0, "")
            raise SyntaxError("a character outside ASCII, and no `# coding: utf-8` line at the top", where)
    return compile(source, path, "exec", flags, True)


def execute(code, module):
    if code.co_flags & IS_COROUTINE:  # a notebook with `await` at its top level
        __import__("asyncio").run(eval(code, module.__dict__))
    else:
        exec(code, module.__dict__)
