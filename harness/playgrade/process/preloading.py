"""Chooses the modules that a fork server loads, so that its runs need not."""

import re
import sys
from collections.abc import Iterable
from pathlib import PurePosixPath

from playgrade.source import Source

# Each loaded module makes every fork dearer, so programs that need no more than these get a server with no more.
FEW_MODULES = ("collections", "copy", "enum", "itertools", "math", "re", "string")
MANY_MODULES = (*FEW_MODULES, "dataclasses", "getpass", "secrets", "socket", "subprocess", "typing")
_LOADED_BY_PROBE = (
    "__future__",
    "datetime",
    "functools",
    "json",
    "operator",
    "os",
    "random",
    "sys",
    "threading",
    "time",
)
_IMPORT = re.compile(r"\bfrom[ \t]+(\w*)[\w.]*[ \t]+import\b|\bimport[ \t]+([\w., \t]+)")


def modules_to_preload(sources: Iterable[Source]) -> tuple[str, ...]:
    """Return the modules for a hand-in's fork server. A program can import any other too, only more slowly."""
    own, imported = set(), set()
    for source in sources:
        own.add(PurePosixPath(source.name).stem)
        for package, names in _IMPORT.findall(source.text):
            imported |= {package, *re.findall(r"(?:^|,)\s*(\w+)", names)}
    others = imported - {"", *FEW_MODULES, *_LOADED_BY_PROBE} - (own - sys.stdlib_module_names)
    return MANY_MODULES if others else FEW_MODULES
