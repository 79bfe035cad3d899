"""Tells which of a hand-in's files a rubric uses. A repository also holds the rest of the course."""

import posixpath
from collections.abc import Iterable, Mapping

from playgrade.intake.matching import choose_files
from playgrade.intake.missing_files import missing_verdict
from playgrade.intake.names import is_program
from playgrade.intake.submission import Submission, is_typed_in
from playgrade.intake.working_folder import is_named
from playgrade.rubric.model import Rubric
from playgrade.source import imported_names
from playgrade.text.encoding import to_text
from playgrade.text.paths import path_words


def used_files(files: dict[str, bytes], rubric: Rubric) -> dict[str, bytes]:
    """Return the rubric's files, the modules that they import, the data that they name, and what the student typed.

    Where a person must look for a missing file, that is all of them.
    """
    choices, _ = choose_files(files, rubric)
    used = {match.path for choice in choices for match in choice.best}
    unused = [path for path in files if path not in used]
    missing = (missing_verdict(each.names, Submission("", "", files), unused) for each in choices if not each.best)
    if any(verdict.status == "review" for verdict in missing):
        return files
    words = path_words(repr([(check.arguments, check.cases, check.dialogue, check.doctest) for check in rubric.checks]))
    for program in with_imported_modules(files, filter(is_program, used)):
        used.add(program)
        words |= path_words(_code(files[program]))
    data = {path for path in files if not is_program(path) and is_named(path, words)}
    return {path: files[path] for path in files if path in used or path in data or is_typed_in(path)}


def with_imported_modules(files: Mapping[str, bytes], programs: Iterable[str]) -> list[str]:
    """Return these programs' paths, then those of the modules that they import, directly or not."""
    found = list(programs)
    for reader in found:  # the list grows meanwhile
        code = _code(files[reader])
        names = imported_names(code.replace('"', "\n") if reader.lower().endswith(".ipynb") else code)
        found += [path for path in files if _is_imported(path, reader, names) and path not in found]
    return found


def _code(data: bytes) -> str:
    return to_text(data).replace('\\"', '"')  # a notebook's quotes are escaped


def _is_imported(path: str, reader: str, names: set[str]) -> bool:
    """Whether the imports spell out the way to this module, from a folder above the file that has them."""
    way = posixpath.relpath(f"/{path}", f"/{posixpath.dirname(reader)}").removesuffix(".py").split("/")
    parts = [part for part in way if part not in ("..", "__init__")]
    return path.endswith(".py") and bool(parts) and names.issuperset(parts)
