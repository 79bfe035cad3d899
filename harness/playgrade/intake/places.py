"""Decides whether a file lies where the rubric's path says."""

import re
from collections.abc import Collection, Iterable
from functools import lru_cache

from playgrade.intake.names import similarity, split_name

Folders = tuple[str, ...]


class Places:
    """The folders of one hand-in. A name with no folder may be found anywhere, and a path only in its place."""

    def __init__(self, paths: Collection[str], names: Iterable[str]) -> None:
        plain = [name for name in names if "/" not in name]
        self._folders = {_folders(path) for path in paths}
        self._beside_plain = {_folders(path) for path in paths if any(similarity(path, n) is not None for n in plain)}
        self._depths: dict[str, int] = {}  # of the shallowest folder of each name
        for folders in self._folders:
            for depth, folder in enumerate(folders):
                self._depths[folder] = min(depth, self._depths.get(folder, depth))

    def allow(self, path: str, name: str) -> bool:
        return self.is_in_place(path, name) or self.is_flat(path, name)

    def is_in_place(self, path: str, name: str) -> bool:
        """Whether the file is in the path's folder, perhaps inside a wrapping one, but not in a deeper copy."""
        have, wanted = _folders(path), _folders(name)
        depth = len(have) - len(wanted)
        return not wanted or (depth >= 0 and have[depth:] == wanted and self._depths[wanted[0]] == depth)

    def is_flat(self, path: str, name: str) -> bool:
        """Whether the file was handed in without the folders around it."""
        have, wanted = _folders(path), _folders(name)
        if not wanted or have in self._beside_plain:
            return True
        if wanted[0] in self._depths:
            return False
        if len(have) <= len(wanted) and have == wanted[len(wanted) - len(have) :]:
            return True
        # One folder around everything, named after this work: "ada-week2", but not "lecture" or "week21".
        is_only_folder = self._folders - {()} == {have} and len(have) == 1
        titles = (wanted[-1], _plain(split_name(name)[0]))
        return is_only_folder and any(re.search(rf"{re.escape(title)}(?!\d)", have[0]) for title in titles if title)


@lru_cache(maxsize=8192)
def _folders(path: str) -> Folders:
    """Return the folders above a file, in one spelling. A zip is no folder of the student's."""
    return tuple(_plain(part) for part in path.split("/")[:-1] if not part.lower().endswith(".zip"))


def _plain(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())
