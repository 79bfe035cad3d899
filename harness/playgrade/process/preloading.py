"""Chooses the modules that a warm parent imports, so that its runs need not."""

import sys
from collections.abc import Collection
from pathlib import PurePosixPath

from playgrade.source import Source

# A warm parent is not confined, so it imports only standard modules that do nothing as they load.
PRELOADABLE = {
    *("argparse", "calendar", "copy", "csv", "dataclasses", "decimal", "fractions", "getpass", "heapq", "logging"),
    *("pathlib", "pickle", "pprint", "queue", "secrets", "shutil", "socket", "statistics", "string", "subprocess"),
    *("textwrap", "traceback", "typing", "unicodedata"),
}
# What most libraries import in their turn, pytest among them.
FOR_LIBRARIES = {"copy", "dataclasses", "socket", "string", "subprocess", "typing"}


def modules_to_preload(sources: Collection[Source], with_pytest: bool = False) -> tuple[str, ...]:
    """Return the modules for a hand-in's warm parent. A program can import any other too, only more slowly."""
    imported = {name for source in sources for name in source.imported_packages}
    own = {part for source in sources for part in PurePosixPath(source.name).with_suffix("").parts}
    uses_library = with_pytest or imported - own - sys.stdlib_module_names
    return tuple(sorted(imported & PRELOADABLE | (FOR_LIBRARIES if uses_library else set())))
