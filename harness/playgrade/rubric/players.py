"""Imports the Python files of a spec."""

import hashlib
import importlib
import os
import sys
import traceback
from collections.abc import Callable
from functools import cache
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from playgrade.errors import UsageError
from playgrade.rubric.paths import PATH_ADVICE, is_safe_path
from playgrade.rubric.problems import suggest


def load_player(folder: Path, reference: str) -> Callable[..., object]:
    """Find the function that "players.py:function" names in a spec's folder."""
    file, _, name = reference.rpartition(":")
    if not file or not name.isidentifier():
        raise UsageError(f'"{reference}" must name a file and a function, such as "players.py:wins".')
    module = _import(folder.resolve(), file)
    player: object = getattr(module, name, None)
    if not callable(player):
        functions = [key for key, value in vars(module).items() if callable(value) and not key.startswith("_")]
        raise UsageError(f'{file} has no function "{name}". {suggest(name, functions)}')
    return player


def spec_file(folder: Path, file: str) -> Path:
    """Return the path of a Python file that a rubric names beside itself, or raise `UsageError`."""
    if not is_safe_path(file):
        raise UsageError(f'"{file}" is not a name inside the folder of the rubric. {PATH_ADVICE}')
    if not file.endswith(".py") or not os.path.isfile(folder / file):
        present = sorted(path.name for path in folder.glob("*.py"))
        raise UsageError(f'there is no Python file "{file}" beside the rubric. {suggest(file, present)}')
    return folder / file


@cache
def _import(folder: Path, file: str) -> ModuleType:
    spec_file(folder, file)
    importlib.invalidate_caches()
    try:
        return importlib.import_module(f"{_package(folder)}.{file.removesuffix('.py').replace('/', '.')}")
    except (Exception, SystemExit) as error:
        raise UsageError(f"{file} cannot be imported: {_cause(error, folder)}") from error


def _package(folder: Path) -> str:
    """Make the folder a package whose name is its own, so that two specs may both have a players.py."""
    name = f"playgrade_spec_{hashlib.sha256(os.fsencode(folder)).hexdigest()[:16]}"
    if name not in sys.modules:
        spec = ModuleSpec(name, None, is_package=True)
        spec.submodule_search_locations = [str(folder)]
        sys.modules[name] = module_from_spec(spec)
    return name


def _cause(error: BaseException, folder: Path) -> str:
    """Describe a failed import, with the spec's own line where there is one."""
    cause = f"{type(error).__name__}: {error}".replace(f"{_package(folder)}.", "")
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if Path(frame.filename).is_relative_to(folder)]
    if own and not isinstance(error, SyntaxError):
        cause += f" ({Path(own[-1].filename).name}, line {own[-1].lineno})"
    if isinstance(error, ModuleNotFoundError) and (folder / f"{error.name}.py").is_file():
        cause += f'. Import a file of the spec as "from . import {error.name}".'
    return cause
