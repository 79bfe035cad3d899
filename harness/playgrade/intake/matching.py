"""Decides which of a student's files is which of the rubric's."""

import posixpath
import re
from dataclasses import dataclass

from playgrade.intake.names import Similarity, is_notebook, is_program, is_test_or_setup, similarity, split_name
from playgrade.intake.places import Places
from playgrade.intake.submission import is_typed_in
from playgrade.rubric.model import Rubric
from playgrade.source import imported_names
from playgrade.text.encoding import to_text

_LINE_OF_CODE = re.compile(r"""^[ \t]*(?:import \w+$|def \w+\(|print ?[("'])""", re.MULTILINE)


@dataclass(frozen=True)
class FileMatch:
    """A student's file that may be one of the rubric's."""

    path: str  # in the submission
    name: str  # in the rubric
    similarity: Similarity | None  # None when it was picked by what it holds

    @property
    def base(self) -> str:
        """The folder, with its slash, that makes this file's path the rubric's name."""
        folder, wanted_folder = (text[: text.rfind("/") + 1] for text in (self.path, self.name))
        is_in_place = f"/{folder}".casefold().endswith(f"/{wanted_folder}".casefold())
        return folder[: len(folder) - len(wanted_folder)] if is_in_place else folder


@dataclass(frozen=True)
class FileChoice:
    """The student's files that fit one entry of the rubric: none, one, or several that are equally likely."""

    names: list[str]
    best: list[FileMatch]
    passed_over: list[str]


def choose_files(files: dict[str, bytes], rubric: Rubric) -> tuple[list[FileChoice], str]:
    """A choice for each entry of the rubric, and the folder that holds the program."""
    files = {path: data for path, data in files.items() if not is_typed_in(path)}
    entries = rubric.entries
    places = Places(files, (name for names in entries for name in names))
    candidates = _candidates(files, entries, places)
    programs = [index for index, names in enumerate(entries) if is_program(names[0])]
    required = [index for index in programs if index < len(rubric.files)]
    for index in required:
        names = entries[index]
        if len(required) == 1:
            candidates[index] = _without_helpers(candidates[index], files)
        if not candidates[index]:
            taken = {match.path for matches in candidates for match in matches}
            free = {path: data for path, data in files.items() if path not in taken}
            is_flat = all(places.is_flat(path, names[0]) for path in free if is_program(path))
            placed = {path: data for path, data in free.items() if places.allow(path, names[0])}
            paths = _saved_as_text(placed, names) or (_main_programs(free) if len(required) == 1 and is_flat else [])
            candidates[index] = [FileMatch(path, _name_for(path, names), None) for path in paths]

    def best(index: int, base: str | None) -> list[FileMatch]:
        return _distinct(_most_likely(candidates[index], entries[index], base), files)

    settled = (matches for index in (*programs, *range(len(entries))) if len(matches := best(index, None)) == 1)
    base = next((matches[0].base for matches in settled), "")
    choices = []
    for index, names in enumerate(entries):
        matches = best(index, base)
        kept = {files[match.path] for match in matches}
        choices.append(FileChoice(names, matches, [m.path for m in candidates[index] if files[m.path] not in kept]))
    return choices, base


def _candidates(files: dict[str, bytes], entries: list[list[str]], places: Places) -> list[list[FileMatch]]:
    """Give each file to the one entry that it is most like, so that no rubric file is taken for another."""
    candidates: list[list[FileMatch]] = [[] for _ in entries]
    for path in files:
        offers = [
            ((closeness, not f"/{path}".endswith(f"/{name}"), -len(name)), index, FileMatch(path, name, closeness))
            for index, names in enumerate(entries)
            for name in names
            if (closeness := similarity(path, name)) is not None
            # In a repository, a name with more words is another exercise's.
            if places.is_flat(path, name) or (places.is_in_place(path, name) and closeness != Similarity.MORE_WORDS)
        ]
        if offers:
            _, index, match = min(offers, key=lambda offer: offer[0])
            candidates[index].append(match)
    return candidates


def _without_helpers(matches: list[FileMatch], files: dict[str, bytes]) -> list[FileMatch]:
    """Leave out the matches that are helper modules.

    A module such as lab1_tools.py is named like the program, but another file imports it.
    """
    if not any(match.similarity == Similarity.MORE_WORDS for match in matches):
        return matches
    imported = _imported_by_others(files)
    return [match for match in matches if match.similarity != Similarity.MORE_WORDS or match.path not in imported]


def _most_likely(matches: list[FileMatch], names: list[str], base: str | None) -> list[FileMatch]:
    """Return the matches that no other beats on both name and place."""
    exact = {match.name: match for match in matches if match.path == (base or "") + match.name}
    if exact:
        return [exact[next(name for name in names if name in exact)]]

    def rank(match: FileMatch) -> tuple[int, tuple[bool, int]]:
        closeness = max(match.similarity or 0, Similarity.OTHER_CASE)
        return closeness, (base is not None and match.base != base, match.base.count("/"))

    ranks = set(map(rank, matches))
    unbeaten = {a for a in ranks if not any(b != a and b[0] <= a[0] and b[1] <= a[1] for b in ranks)}
    left = [match for match in matches if rank(match) in unbeaten]
    exactly_named = [match for match in left if match.similarity == Similarity.EXACT]
    if exactly_named and len({match.base for match in left}) == 1:
        return [min(exactly_named, key=lambda match: names.index(match.name))]
    return left


def _distinct(matches: list[FileMatch], files: dict[str, bytes]) -> list[FileMatch]:
    by_content: dict[bytes, FileMatch] = {}
    for match in matches:
        by_content.setdefault(files[match.path], match)
    return list(by_content.values())


def _saved_as_text(files: dict[str, bytes], names: list[str]) -> list[str]:
    """Files such as lab1.txt or plain lab1 that hold code, where no other program was handed in."""
    if any(map(is_program, files)):
        return []
    stems = {split_name(name)[0].casefold() for name in names}
    return [
        path
        for path, data in files.items()
        if split_name(path.casefold()) in {(stem, ending) for stem in stems for ending in ("", "txt")}
        and _LINE_OF_CODE.search(to_text(data))
    ]


def _main_programs(files: dict[str, bytes]) -> list[str]:
    """The Python files and notebooks that could be the program, where none is named like it."""
    programs = [path for path in files if is_program(path)]
    if len(programs) > 1:
        imported = _imported_by_others(files)
        programs = _narrow(programs, [path for path in programs if files[path].strip()])
        programs = _narrow(programs, [path for path in programs if not is_test_or_setup(path)])
        programs = _narrow(programs, [path for path in programs if path not in imported])
    # Programs that all lie in folders of their own are other exercises.
    folders = {posixpath.dirname(path) for path in programs}
    return programs if not programs or posixpath.commonpath(list(folders)) in folders else []


def _narrow(paths: list[str], fewer: list[str]) -> list[str]:
    return fewer or paths


def _imported_by_others(files: dict[str, bytes]) -> set[str]:
    scripts = [path for path in files if split_name(path)[1] == "py"]
    names: set[str] = set()
    for path in scripts:
        if not is_test_or_setup(path):
            names |= imported_names(to_text(files[path])) - {split_name(path)[0]}
    return {path for path in scripts if split_name(path)[0] in names}


def _name_for(path: str, names: list[str]) -> str:
    return next((name for name in names if is_notebook(name) == is_notebook(path)), names[0])
