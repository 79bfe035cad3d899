"""Decides where a run's provided files go."""

import posixpath
from collections.abc import Mapping


def place_files(provided: Mapping[str, bytes], program: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Return a hand-in's files with the provided ones: beside the program, and at the top of its project."""
    folders = {"", posixpath.dirname(program)}
    placed = {posixpath.join(folder, name): data for folder in folders for name, data in provided.items()}
    taken = [path.casefold() for path in placed]

    def is_in_the_way(path: str) -> bool:
        return any(f"{path}/".startswith(f"{other}/") or other.startswith(f"{path}/") for other in taken)

    # A copy under another letter case is replaced too, since the program may open it by that name.
    by_folded = {path.casefold(): data for path, data in placed.items()}
    replaced = {path: by_folded[path.casefold()] for path in files if path.casefold() in by_folded}
    return {path: data for path, data in files.items() if not is_in_the_way(path.casefold())} | replaced | placed
