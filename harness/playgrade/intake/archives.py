"""Expands zips in memory."""

import io
import stat
import warnings
import zipfile
from contextlib import suppress

from playgrade.intake.collecting import (
    MAX_ARCHIVE_DEPTH,
    MAX_ENTRIES,
    MAX_FOLDER_DEPTH,
    VIRTUAL_ENVIRONMENT_MARKERS,
    Collector,
    Refused,
    is_clutter,
    path_parts,
    safe_path,
)

ENCRYPTED = 0x1
_UTF8_NAMES = 0x800
_DIRECTORY_RECORD = b"PK\x01\x02"


def add_file(collector: Collector, path: str, data: bytes, depth: int = 0, folder: str | None = None) -> None:
    """Keep a file. A zip becomes a folder of its own name, or `folder`; one that cannot be read stays a file."""
    if not path.lower().endswith(".zip"):
        collector.add(path, data)
        return
    if depth >= MAX_ARCHIVE_DEPTH:
        raise Refused(f"The hand-in has zips nested more than {MAX_ARCHIVE_DEPTH} deep, which is the limit.")
    if data.count(_DIRECTORY_RECORD) > MAX_ENTRIES:  # opening it would build an object for each
        collector.count_entries(MAX_ENTRIES + 1)
    try:
        members = _read_members(collector, data, path if folder is None else folder)
    except Refused:
        raise
    except Exception as error:  # zipfile and its decompressors have a dozen kinds for damaged input
        cause = str(error) if isinstance(error, _Unreadable) else "it is damaged, or is not a zip"
        collector.note(f"{path} could not be unpacked: {cause}.")
        collector.add(path, data)
        return
    for member, content in members:
        add_file(collector, member, content, depth + 1)


class _Unreadable(Exception):
    """A sound zip that cannot be unpacked here."""


def _read_members(collector: Collector, data: bytes, folder: str) -> list[tuple[str, bytes]]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            collector.count_entries(len(archive.infolist()))
            members = [(safe_path(f"{folder}/{name}"), info) for name, info in _members_to_read(archive.infolist())]
            files = []
            for path, info in members:
                if stat.S_ISLNK(info.external_attr >> 16):
                    collector.note(f"{path} was left out: it is a link.")
                else:
                    collector.reserve(path, info.file_size)
                    files.append((path, info))
            return [(path, _read(archive, info)) for path, info in files]


def _members_to_read(infos: list[zipfile.ZipInfo]) -> list[tuple[str, zipfile.ZipInfo]]:
    listed = [(path_parts(member_name(info)), info) for info in infos]
    environments = {
        tuple(parts[:depth])
        for parts, _ in listed
        for depth, part in enumerate(parts[:MAX_FOLDER_DEPTH])
        if depth and part in VIRTUAL_ENVIRONMENT_MARKERS
    }
    return [
        ("/".join(parts), info)
        for parts, info in listed
        if parts and not info.filename.endswith(("/", "\\")) and not any(map(is_clutter, parts))
        if not any(tuple(parts[:depth]) in environments for depth in range(min(len(parts) - 1, MAX_FOLDER_DEPTH)))
    ]


def member_name(info: zipfile.ZipInfo) -> str:
    if not info.flag_bits & _UTF8_NAMES:
        with suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            return info.filename.encode("cp437").decode()
    return info.filename


def _read(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    if info.flag_bits & ENCRYPTED:
        raise _Unreadable("it needs a password")
    # zipfile puts no bound on what a piece of bzip2 or LZMA expands to, whatever size the zip declares.
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _Unreadable("it uses an unusual kind of compression")
    with archive.open(info) as member:
        return member.read(info.file_size + 1)
