"""Lays out the working folder: the program's own folder, and what it uses from around it."""

import posixpath
import re
import sys
from collections.abc import Iterable
from pathlib import PurePosixPath

from playgrade.intake.collecting import MAX_CODE_BYTES
from playgrade.intake.missing_files import non_code_kind
from playgrade.intake.names import split_name
from playgrade.rubric.paths import is_safe_path
from playgrade.source import Source, imported_names
from playgrade.text.encoding import to_text
from playgrade.text.paths import path_words, quoted_paths

_TEXT_ENDINGS = {"txt", "csv", "tsv", "json", "md"}
_NAMES_AN_ENCODING = re.compile(r"""["'](?:rb["']|utf.?(?:16|32)|latin.?1|(?:cp|windows).?125\d|iso.?8859)""", re.I)
_QUOTED_NAME = re.compile(r"""["'](?:\./)?([^"'\n]{1,200}\.\w{1,5})["']""")
_CLIMBS = re.compile(r"""\.\.[/\\]|["']\.\.["']|\.parent(?:\.parent|s)|dirname\(.*dirname\(|\bpardir\b""")
_FOREIGN_PATH = re.compile(
    r"""["'](?P<path>(?:(?:[A-Za-z]:|~)?/(?:[^"'\n]{0,250}/)?|[^"'\n]{0,250}\\)(?P<name>[^"'\n/\\]{1,100}\.\w{1,8}))["']"""
)
_RENAMED = re.compile(r"(.+?)(?:-(\d{1,3})| ?\((\d{1,3})\))((?:\.\w+)+)")


class WorkingFolder:
    """Files by path. The first to claim a path keeps it, also on file systems that ignore letter case."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self._folded: dict[str, bytes] = {}
        self._folders: set[str] = set()

    def put(self, path: str, data: bytes) -> bool:
        folded = path.casefold()
        parents = [str(parent) for parent in PurePosixPath(folded).parents]
        is_taken = path in self.files or self._folded.get(folded, data) != data or folded in self._folders
        if is_taken or any(parent in self._folded for parent in parents):
            return False
        self.files[path] = self._folded[folded] = data
        self._folders.update(parents)
        return True


def supporting_files(files: dict[str, bytes], base: str, used: set[str], code: str) -> dict[str, bytes]:
    """The helper modules and data for a program in `base`. `used` is the files that the rubric's names took."""
    inside = {path: data for path, data in files.items() if path.startswith(base)}
    scripts = [data for path, data in inside.items() if path.endswith(".py") and len(data) <= MAX_CODE_BYTES]
    code += "".join(to_text(data) + "\n" for data in scripts)
    modules = imported_names(code) - sys.stdlib_module_names
    # A renamed file stays under its own name too where another file imports that.
    near = {
        path.removeprefix(base): data
        for path, data in inside.items()
        if path not in used or (path.endswith(".py") and split_name(path)[0] in modules)
    }
    chosen = _from_parent_folders(files, base, modules, code) | _under_original_names(near, modules, code) | near
    chosen |= _reached_by_climbing(files, base, code)
    lowered = code.lower()
    chosen = {path: data for path, data in chosen.items() if _may_be_opened(path, lowered)}
    if not _NAMES_AN_ENCODING.search(code):
        chosen = {path: _as_utf8(path, data) for path, data in chosen.items()}
    return _in_other_cases(chosen, code) | chosen


def foreign_path_notes(sources: Iterable[Source], files: Iterable[str]) -> list[str]:
    """Return a note for each handed-in file that the code names by a path of another computer's."""
    names = {path.rpartition("/")[2].lower() for path in files}
    written = (match for source in sources for match in _FOREIGN_PATH.finditer(source.text))
    paths = {match["name"]: match["path"].replace("\\\\", "\\") for match in written if match["name"].lower() in names}
    return [f"The path {path} is another computer's, so the hand-in's {name} was used." for name, path in paths.items()]


def quoted_names(code: str) -> list[str]:
    """The strings in the code that look like file names."""
    return _QUOTED_NAME.findall(code)


def _from_parent_folders(files: dict[str, bytes], base: str, modules: set[str], code: str) -> dict[str, bytes]:
    """Return the files that the program uses from the folders above its own.

    Editors run a program from the project's top folder, so it may import or open things from up there.
    """
    around: dict[str, bytes] = {}
    quoted = {name.removeprefix("./").partition("/")[0] for name in quoted_paths(code)}
    for parent in reversed(PurePosixPath(base).parents):
        prefix = f"{parent}/".removeprefix("./")
        for path, data in files.items():
            relative = path.removeprefix(prefix)
            top = relative.partition("/")[0]
            is_imported = path.endswith(".py") and top.removesuffix(".py") in modules
            if path.startswith(prefix) and (is_imported or top in quoted):
                around[relative] = data
    return around


def is_named(path: str, words: set[str]) -> bool:
    """Whether a file's name, or that of a folder above it, is among the words of the code's paths."""
    lowered = PurePosixPath(path.lower())
    return not words.isdisjoint([lowered.stem, *lowered.parts[-3:]])


def _reached_by_climbing(files: dict[str, bytes], base: str, code: str) -> dict[str, bytes]:
    """Return the files outside the program's folder that it may open, as by "../../data" or a path's `parent`."""
    if not base or not _CLIMBS.search(code):
        return {}
    words = path_words(code)
    outside = (path for path in files if not path.startswith(base) and is_named(path, words))
    return {posixpath.relpath(f"/{path}", f"/{base}"): files[path] for path in outside}


def _under_original_names(files: dict[str, bytes], modules: set[str], code: str) -> dict[str, bytes]:
    """Return renamed copies under the original names that the code uses.

    Canvas renames tools.py to tools-1.py when it is handed in again, and a browser to "tools (1).py".
    """
    wanted = {*quoted_names(code), *(f"{module}.py" for module in modules)}
    copies = sorted(
        (int(match[2] or match[3]), match[1] + match[4], path)
        for path in files
        if (match := _RENAMED.fullmatch(path)) and path not in wanted
    )
    return {original: files[path] for _, original, path in copies if original in wanted}


def _may_be_opened(path: str, lowered_code: str) -> bool:
    """Whether the program might open this file.

    Every run gets a copy of the folder, so reports and videos that the code never names stay out.
    """
    return not non_code_kind(path) or split_name(path)[1] in lowered_code


def _as_utf8(path: str, data: bytes) -> bytes:
    """Convert a text data file to UTF-8.

    Runs read files as UTF-8, where the student's own computer may have had another default.
    """
    if split_name(path)[1] not in _TEXT_ENDINGS:
        return data
    text = to_text(data)
    return data if "\0" in text else text.encode()


def _in_other_cases(files: dict[str, bytes], code: str) -> dict[str, bytes]:
    """Return data files under the letter case that the code uses for them.

    On Windows and macOS, open("Words.txt") finds words.txt.
    """
    by_folded = {path.lower(): data for path, data in files.items() if not path.endswith(".py")}
    return {
        name: by_folded[name.lower()] for name in quoted_names(code) if name.lower() in by_folded and is_safe_path(name)
    }
