"""Stubs of the modules that Jupyter, Colab and Replit provide.

Anything in them can be imported, since editors add imports that nothing uses. Using what is not provided here counts as
a missing library, which is a person's to judge.
"""

import sys
import types

from .values import builtins

RUNS_ITS_BODY = ("time", "timeit", "capture", "prun")
PACKAGES = ("IPython", "google.colab", "replit")


class StubModule(types.ModuleType):
    def __getattr__(self, name):
        if name.startswith("_"):
            raise AttributeError(name)
        return StubModule("%s.%s" % (self.__name__, name))

    def __call__(self, *args, **kwargs):
        raise ImportError("No module named '%s'" % self.__name__)


class Shell(StubModule):
    """What `get_ipython()` gives. A notebook that is saved as a script has its magics rewritten as calls of this."""

    def run_line_magic(self, name, line=""):
        return _run(line, sys._getframe(1)) if name == "time" else None

    def run_cell_magic(self, name, line, cell):
        if name in RUNS_ITS_BODY:
            _run(cell, sys._getframe(1))
        elif name in ("writefile", "file"):
            appends, _, rest = line.strip().partition(" ")
            with open(*((rest, "a") if appends in ("-a", "--append") else (line.strip(), "w"))) as file:
                file.write(cell)

    def magic(self, line):
        return _run(line[len("time ") :], sys._getframe(1)) if line.startswith("time ") else None

    def system(self, command):
        return None

    def getoutput(self, command):
        return []


def _run(source, caller):
    """Run code where its caller stands, and give its value if it is an expression."""
    try:
        code = compile(source.strip(), "<cell>", "eval")
    except SyntaxError:
        code = compile(source, "<cell>", "exec")
    return eval(code, caller.f_globals, caller.f_locals)


class Finder(object):
    def find_spec(self, name, path=None, target=None):
        if name.startswith(tuple(package + "." for package in PACKAGES)):
            return type(sys.__spec__)(name, self)
        return None

    def create_module(self, spec):
        return _module(spec.name)

    def exec_module(self, module):
        return None


def install():
    _module("IPython").get_ipython = _do_nothing
    _module("IPython.display").__dict__.update(clear_output=_do_nothing, display=_display, HTML=str, Markdown=str)
    _module("google.colab.output").clear = _do_nothing
    _module("replit").clear = _do_nothing
    if sys.version_info[0] > 2:
        sys.meta_path.insert(0, Finder())


def add_builtins():
    """Add the names that a notebook has without importing them."""
    builtins.display = _display
    builtins.get_ipython = sys.modules["IPython"].get_ipython = lambda: Shell("IPython")


def _module(name):
    if name not in sys.modules:
        sys.modules[name] = StubModule(name)
        sys.modules[name].__path__ = []
        parent, _, last = name.rpartition(".")
        if parent:
            setattr(_module(parent), last, sys.modules[name])
    return sys.modules[name]


def _do_nothing(*args, **kwargs):
    return None


def _display(*things, **options):
    for thing in things:
        sys.stdout.write("%s\n" % (thing,))
