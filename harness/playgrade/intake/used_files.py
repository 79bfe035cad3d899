"""Tells which of a hand-in's files a rubric uses. A repository also holds the rest of the course."""

import posixpath

from playgrade.intake.matching import choose_files, imported_names
from playgrade.intake.missing_files import missing_verdict
from playgrade.intake.names import is_program
from playgrade.intake.submission import Submission, is_typed_in
from playgrade.intake.working_folder import is_named
from playgrade.rubric.model import Rubric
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
    unread = list(filter(is_program, used))
    while unread:
        reader = unread.pop()
        code = to_text(files[reader]).replace('\\"', '"')  # a notebook's quotes are escaped
        words |= path_words(code)
        names = imported_names(code.replace('"', "\n") if reader.lower().endswith(".ipynb") else code)
        modules = [path for path in files if path not in used and _is_imported(path, reader, names)]
        used.update(modules)
        unread += modules
    data = {path for path in files if not is_program(path) and is_named(path, words)}
    return {path: files[path] for path in files if path in used or path in data or is_typed_in(path)}


def _is_imported(path: str, reader: str, names: set[str]) -> bool:
    """Whether the imports spell out the way to this module, from a folder above the file that has them."""
    way = posixpath.relpath(f"/{path}", f"/{posixpath.dirname(reader)}").removesuffix(".py").split("/")
    parts = [part for part in way if part not in ("..", "__init__")]
    return path.endswith(".py") and bool(parts) and names.issuperset(parts)
