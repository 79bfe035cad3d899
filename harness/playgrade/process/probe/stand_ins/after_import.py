"""Changes a module as soon as a program imports it, so that no other run pays for loading it."""

import sys


class AfterImport(object):
    """An import hook, for both Python 2.7 and 3, that passes a module to its `changes` once it has loaded."""

    def __init__(self):
        self.changes = {}  # lists of `after_import`'s other arguments, by the module's name
        self.spared_folder = "\0"
        self._loading = set()

    def find_spec(self, name, path=None, target=None):
        if not self._awaits(name):
            return None
        others = [finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec")]
        return type(sys.__spec__)(name, self) if any(finder.find_spec(name, path) for finder in others) else None

    def find_module(self, name, path=None):
        return self if self._awaits(name) and sys.version_info[0] == 2 else None

    def create_module(self, spec):
        return None

    def exec_module(self, placeholder):
        del sys.modules[placeholder.__name__]
        self.load_module(placeholder.__name__)

    def load_module(self, name):
        self._loading.add(name)
        try:
            __import__(name)
        finally:
            self._loading.discard(name)
        is_spared = (getattr(sys.modules[name], "__file__", None) or "").startswith(self.spared_folder)
        for change, spare in self.changes[name]:
            if not (spare and is_spared):
                change(sys.modules[name])
        return sys.modules[name]

    def _awaits(self, name):
        return name in self.changes and name not in self._loading


_hook = AfterImport()


def spare_modules_in(folder):
    """Leave the modules in this folder as they are: a student's own queue.py is not the standard one."""
    _hook.spared_folder = folder


def after_import(name, change, spare=True):
    """Pass a module to `change`: now if it is loaded, and otherwise when a program imports it.

    Without `spare`, a hand-in's own module of that name is changed too, as a copy of a library should be.
    """
    if sys.modules.get(name):
        change(sys.modules[name])
        return
    _hook.changes.setdefault(name, []).append((change, spare))
    if _hook not in sys.meta_path:
        sys.meta_path.insert(0, _hook)
