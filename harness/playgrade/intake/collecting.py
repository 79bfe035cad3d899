"""Gathers one hand-in's files under safe names, within the stated limits."""

import re
import unicodedata
from pathlib import PurePosixPath

from playgrade.intake.names import split_name
from playgrade.rubric.paths import MAX_NAME_LENGTH, MAX_PATH_LENGTH

MB = 1024 * 1024
MAX_FILE_BYTES = 64 * MB
MAX_TOTAL_BYTES = 256 * MB  # counts archives and what they expand to
MAX_CODE_BYTES = 2 * MB  # of one program; a syntax tree takes over a hundred times the room of its text
MAX_TOTAL_CODE_BYTES = 32 * MB
MAX_FILES = 5_000
MAX_ENTRIES = 100_000  # also counts folders and clutter, which cost time to pass over
MAX_ARCHIVE_DEPTH = 4
MAX_FOLDER_DEPTH = 32
MAX_NOTES = 20

_CLUTTER = {"__macosx", "__pycache__", "node_modules", "site-packages", "thumbs.db", "desktop.ini", "pyvenv.cfg"}
# Only the subfolders of a folder with one of these are skipped: beginners do save their programs in venv/.
VIRTUAL_ENVIRONMENT_MARKERS = ("pyvenv.cfg", "conda-meta")


class Refused(Exception):
    """The hand-in is past a limit. The message says which."""


class Collector:
    """One hand-in's files and notes so far, with the totals that the limits apply to."""

    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        self.notes: list[str] = []
        self._folders: set[str] = set()
        self._bytes = 0
        self._code_bytes = 0
        self._entries = 0

    def note(self, text: str) -> None:
        if len(self.notes) < MAX_NOTES:
            self.notes.append(text)
        elif len(self.notes) == MAX_NOTES:
            self.notes.append("More files than these were left out or renamed.")

    def count_entries(self, count: int = 1) -> None:
        self._entries += count
        if self._entries > MAX_ENTRIES:
            raise Refused(f"The hand-in lists more than {MAX_ENTRIES:,} files and folders, which is the limit.")

    def reserve(self, path: str, size: int) -> None:
        """Count a file's size against the limits. Call this before reading, so that nothing large is ever read."""
        if size > MAX_FILE_BYTES:
            raise Refused(f"{path} is larger than {MAX_FILE_BYTES // MB} MB, the limit for one file.")
        self._code_bytes += size if split_name(path)[1] == "py" else 0
        if self._code_bytes > MAX_TOTAL_CODE_BYTES:
            raise Refused(f"The hand-in has more than {MAX_TOTAL_CODE_BYTES // MB} MB of Python, which is the limit.")
        self._bytes += size
        if self._bytes > MAX_TOTAL_BYTES:
            raise Refused(f"The hand-in, unpacked, is larger than {MAX_TOTAL_BYTES // MB} MB, which is the limit.")

    def add(self, path: str, data: bytes) -> None:
        """Keep a file whose path came from `safe_path`."""
        if len(self.files) >= MAX_FILES:
            raise Refused(f"The hand-in has more than {MAX_FILES:,} files, which is the limit.")
        if len(path.encode()) > MAX_PATH_LENGTH:
            self.note(f"{path[:60]}... was left out: its path is too long.")
            return
        if self.files.get(path) == data:
            return
        free = self._free_path(path)
        if free != path:
            self.note(f"Two things are named {path}; the second was kept as {free}.")
        self.files[free] = data
        self._folders.update(map(str, PurePosixPath(free).parents))

    def _free_path(self, path: str) -> str:
        *folders, name = path.split("/")
        prefix = ""
        for folder in folders:
            prefix += folder
            while prefix in self.files:
                prefix += "_"
            prefix += "/"
        free, copy = prefix + name, len(self.files)
        while free in self.files or free in self._folders:
            copy += 1
            free = f"{prefix}{PurePosixPath(name).stem[:40]} ({copy}){PurePosixPath(name).suffix[:10]}"
        return free


def is_clutter(name: str) -> bool:
    """Whether a tool, not the student, made this file or folder."""
    return name.startswith((".", "~$")) or name.casefold() in _CLUTTER or name.endswith((".pyc", ".pyo"))


def path_parts(path: str) -> list[str]:
    """Split at either kind of slash, leaving out whatever could lead outside the hand-in."""
    parts = re.split(r"[/\\]", re.sub(r"^[A-Za-z]:(?=[/\\])", "", path))
    return [part for part in parts if part not in ("", ".", "..")]


def safe_path(path: str) -> str:
    parts = path_parts(path)
    if len(parts) > MAX_FOLDER_DEPTH + 1:
        raise Refused(f"The hand-in has folders nested more than {MAX_FOLDER_DEPTH} deep, which is the limit.")
    return "/".join(_shortened(printable_name(part).replace(":", "_")) for part in parts) or "unnamed"


def printable_name(name: str) -> str:
    """Make a name printable text, with accents in one form. Bytes that are not UTF-8 are read as cp1252."""
    name = re.sub("[\udc80-\udcff]+", lambda match: _decode_escaped_bytes(match[0]), name)
    name = re.sub(r"[^\S\x00-\x1f]", " ", unicodedata.normalize("NFC", name))
    return "".join(character if character.isprintable() else "_" for character in name)


def _decode_escaped_bytes(escaped: str) -> str:
    data = escaped.encode("ascii", "surrogateescape")
    try:
        return data.decode()  # under the C locale, even UTF-8 arrives escaped
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def _shortened(name: str) -> str:
    data = name.encode()
    if len(data) <= MAX_NAME_LENGTH:
        return name
    half = MAX_NAME_LENGTH // 2 - 1
    return (data[:half] + b"~" + data[-half:]).decode(errors="ignore")
