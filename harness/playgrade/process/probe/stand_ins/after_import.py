"""Changes a module as soon as a program imports it, so that no other run pays for loading it."""

import sys


class AfterImport(object):
    """An import hook, for both Python 2.7 and 3, that passes one module to `change` once it has loaded."""

    def __init__(self, name, change):
        self._name = name
        self._change = change
        self._is_loading = False

    def find_spec(self, name, path=None, target=None):
        return type(sys.__spec__)(name, self) if self._exists(name, path) else None

    def find_module(self, name, path=None):
        return self if name == self._name and not self._is_loading and sys.version_info[0] == 2 else None

    def create_module(self, spec):
        return None

    def exec_module(self, placeholder):
        del sys.modules[self._name]
        self.load_module(self._name)

    def load_module(self, name):
        self._is_loading = True
        try:
            __import__(name)
        finally:
            self._is_loading = False
        self._change(sys.modules[name])
        return sys.modules[name]

    def _exists(self, name, path):
        if name != self._name or self._is_loading:
            return False
        others = [finder for finder in sys.meta_path if finder is not self and hasattr(finder, "find_spec")]
        return any(finder.find_spec(name, path) for finder in others)


def after_import(name, change):
    if sys.modules.get(name):
        change(sys.modules[name])
    else:
        sys.meta_path.insert(0, AfterImport(name, change))
