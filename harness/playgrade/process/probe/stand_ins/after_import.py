"""Changes a module as soon as a program imports it, so that no other run pays for loading it."""

import sys


class AfterImport(object):
    """An import hook, for both Python 2.7 and 3, that passes a module to its `changes` once it has loaded."""

    def __init__(self):
        self.changes = {}  # lists of functions, by the module's name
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
        for change in self.changes[name]:
            change(sys.modules[name])
        return sys.modules[name]

    def _awaits(self, name):
        return name in self.changes and name not in self._loading


_hook = AfterImport()


def after_import(name, change):
    """Pass a module to `change`: now if it is loaded, and otherwise when a program imports it."""
    if sys.modules.get(name):
        change(sys.modules[name])
        return
    _hook.changes.setdefault(name, []).append(change)
    if _hook not in sys.meta_path:
        sys.meta_path.insert(0, _hook)
