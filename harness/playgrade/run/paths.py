"""Decides which folder a run starts in, and where its provided files go."""

import posixpath
import re
from collections.abc import Collection, Mapping
from pathlib import PurePosixPath

from playgrade.source import Source
from playgrade.text.paths import quoted_paths

_CLIMB = re.compile(r"\.\.(?:/\.\.){0,7}(?=/|$)")


def start_folder(program: str, given: str, files: Collection[str], sources: Mapping[str, Source]) -> str:
    """Return the folder from which most of a program's paths lead somewhere: its own, or one above it.

    An editor starts a program at the top of its project, and a terminal or a notebook in its own folder.
    `given` is what the check passes to it, as Python would quote it.
    """
    own = posixpath.dirname(program)
    if not own:
        return ""
    paths = quoted_paths(_code_of(program, sources) + given)
    known = {*files, *(str(parent) for path in files for parent in PurePosixPath(path).parents)}

    def found_from(folder: str) -> int:
        targets = [
            posixpath.normpath(posixpath.join(folder, path)) for path in paths if path.strip("./") or ".." in path
        ]
        homes = (posixpath.dirname(target) for target in targets if target not in known)  # of files yet to be written
        return sum(target in known for target in targets) + sum(home in known and home != folder for home in homes)

    above = [str(parent).removesuffix(".") for parent in PurePosixPath(own).parents][::-1]
    has_data = any(posixpath.dirname(path) == own and path not in sources for path in files)
    return max([own, *above] if has_data else [above[0], own, *above[1:]], key=found_from)


def place_files(
    provided: Mapping[str, bytes], program: str, files: Mapping[str, bytes], sources: Mapping[str, Source]
) -> dict[str, bytes]:
    """Return a hand-in's files with the provided ones: beside the program, at the top, and where its `..` lead."""
    own = posixpath.dirname(program)
    climbs = {match[0] for path in quoted_paths(_code_of(program, sources)) if (match := _CLIMB.match(path))}
    folders = {"", own, *(posixpath.join(own, climb) for climb in climbs)}
    placed = {posixpath.normpath(posixpath.join(each, name)): provided[name] for each in folders for name in provided}
    by_folded = {path.casefold(): data for path, data in placed.items()}

    def is_in_the_way(path: str) -> bool:
        return any(f"{path}/".startswith(f"{other}/") or other.startswith(f"{path}/") for other in by_folded)

    # A copy under another letter case is replaced too, since the program may open it by that name.
    replaced = {path: by_folded[path.casefold()] for path in files if path.casefold() in by_folded}
    return {path: data for path, data in files.items() if not is_in_the_way(path.casefold())} | replaced | placed


def _code_of(program: str, sources: Mapping[str, Source]) -> str:
    """Return a program's text, and that of the modules beside it which it names."""
    own, text = posixpath.dirname(program), sources[program].text
    words = set(re.findall(r"\w+", text))
    helpers = (each for name, each in sources.items() if posixpath.dirname(name) == own)
    return "\n".join([text, *(each.text for each in helpers if PurePosixPath(each.name).stem in words)])
