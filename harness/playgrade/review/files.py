"""Reads the saved copy of a hand-in's files. Pages name them by number, since a name may tell whose it is."""

import posixpath
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import unquote

from playgrade.errors import UsageError
from playgrade.store.snapshot import files_path

PICTURES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
    ".bmp": "image/bmp",
    ".svg": "image/svg+xml",
}


class HandInFiles:
    def __init__(self, folder: Path, digest: str) -> None:
        self.digest = digest
        self.sizes: dict[str, int] = {}
        self._path = files_path(folder, digest)
        if digest:
            with self._opened() as archive:
                self.sizes = {member.filename: member.file_size for member in archive.infolist()}
        self.paths = list(self.sizes)

    def read(self, path: str) -> bytes:
        with self._opened() as archive:
            return archive.read(path)

    def read_all(self) -> dict[str, bytes]:
        with self._opened() as archive:
            return {path: archive.read(path) for path in self.paths}

    def address(self, path: str) -> str:
        return f"files/{self.digest}/{self.paths.index(path)}"

    def find_picture(self, name: str, beside: str) -> str | None:
        """The address of the handed-in picture that the file `beside` refers to."""
        wanted = posixpath.normpath(posixpath.join(posixpath.dirname(beside), unquote(name))).casefold()
        path = next((path for path in self.paths if path.casefold() == wanted), "")
        return self.address(path) if suffix_of(path) in PICTURES else None

    @contextmanager
    def _opened(self) -> Iterator[zipfile.ZipFile]:
        try:
            with zipfile.ZipFile(self._path) as archive:
                yield archive
        except (OSError, zipfile.BadZipFile) as error:
            raise UsageError(
                f"{self._path} is missing or damaged. Remove it if it is there, and run `playgrade grade` again."
            ) from error


def suffix_of(path: str) -> str:
    return posixpath.splitext(path)[1].lower()
