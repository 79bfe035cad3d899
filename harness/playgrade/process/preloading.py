"""Chooses the modules that a warm parent holds ready, so that its runs need not import or compile them."""

import sys
from collections.abc import Collection
from pathlib import PurePosixPath

from playgrade.source import Source, imported_names

# A warm parent is not confined, so it imports only standard modules that do nothing as they load.
PRELOADABLE = {
    *("argparse", "ast", "base64", "calendar", "contextlib", "copy", "csv", "dataclasses", "decimal", "fractions"),
    *("getpass", "hashlib", "heapq", "pathlib", "pickle", "pprint", "queue", "secrets", "shutil", "socket"),
    *("statistics", "string", "subprocess", "textwrap", "traceback", "typing", "unicodedata"),
}
# What most libraries import in their turn, pytest among them.
COMMON = {"copy", "dataclasses", "getpass", "secrets", "socket", "string", "subprocess", "typing"}
# These read the run's clock as they load, so only the modules that they import are loaded ahead.
IMPORTED_BY = {"logging": {"string", "traceback"}}
# Characters in all. The run that compiles the program compiles these too, and must not come near its hard limits.
MAX_HELPERS_LENGTH = 100_000


def modules_to_preload(sources: Collection[Source], with_pytest: bool = False) -> tuple[str, ...]:
    """Return the modules for a hand-in's warm parent. A program can import any other too, only more slowly."""
    imported = {name for source in sources for name in source.imported_packages}
    own = {part for source in sources for part in PurePosixPath(source.name).with_suffix("").parts}
    if own & sys.stdlib_module_names:  # its numbers.py breaks `statistics`, unless that is loaded already
        return tuple(sorted(COMMON))
    chosen = (imported & PRELOADABLE).union(*(IMPORTED_BY.get(name, ()) for name in imported))
    uses_library = with_pytest or imported - own - sys.stdlib_module_names
    return tuple(sorted(chosen | COMMON if uses_library else chosen))


def helpers_to_compile(sources: Collection[Source]) -> tuple[str, ...]:
    """Return the hand-in's files that one of them imports, unless they are too long."""
    imported = set().union(*(imported_names(source.text) for source in sources)) if len(sources) > 1 else set()
    helpers = [source for source in sources if PurePosixPath(source.name).stem in imported]
    if sum(len(source.text) for source in helpers) > MAX_HELPERS_LENGTH:
        return ()
    return tuple(source.name for source in helpers if source.tree)
