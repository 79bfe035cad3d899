"""One view of a download's files and folders, whether they are on disk or in a zip."""

import os
import warnings
import zipfile
from abc import ABC, abstractmethod
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from playgrade.downloads.attempt import Part
from playgrade.downloads.zip_member import ZipMember
from playgrade.errors import UsageError
from playgrade.intake import disk
from playgrade.intake.archives import member_name
from playgrade.intake.collecting import (
    MAX_FILE_BYTES,
    MAX_FOLDER_DEPTH,
    VIRTUAL_ENVIRONMENT_MARKERS,
    Collector,
    Refused,
    is_clutter,
    path_parts,
    printable_name,
)
from playgrade.text.encoding import to_text

MAX_DEPTH = 2 * MAX_FOLDER_DEPTH  # what lies deeper counts as one name, which is refused when it is read


class Item(ABC):
    """A file or a folder."""

    name: str
    is_folder: bool

    @property
    @abstractmethod
    def all_children(self) -> list["Item"]:
        """What a folder holds, by name and with the clutter."""

    @abstractmethod
    def parts(self, path: str = "") -> tuple[Part, ...]:
        """This item as `path` in a hand-in, or else as the whole of one."""

    @abstractmethod
    def _read(self) -> bytes: ...

    @property
    def children(self) -> list["Item"]:
        return [item for item in self.all_children if not is_clutter(item.name)]

    def child(self, name: str) -> "Item | None":
        return next((item for item in self.all_children if item.name.casefold() == name), None)

    def text(self) -> str:
        """Read one of the LMS's own files as text. It is empty where it cannot be read."""
        with suppress(Refused):
            return to_text(self._read())
        return ""


class DiskItem(Item):
    def __init__(self, path: Path, is_folder: bool = True) -> None:
        self.path = path
        self.name = printable_name(path.name)
        self.is_folder = is_folder

    @cached_property
    def all_children(self) -> list[Item]:
        # A folder that cannot be listed is refused when its hand-in is read.
        with suppress(OSError):
            if self.is_folder:
                with os.scandir(self.path) as listing:
                    items = [DiskItem(Path(entry.path), entry.is_dir(follow_symlinks=False)) for entry in listing]
                return sorted(items, key=lambda item: item.name)
        return []

    def parts(self, path: str = "") -> tuple[Part, ...]:
        return (Part(path, self.path.absolute()),)

    def _read(self) -> bytes:
        return disk.read(disk.describe(self.name, self.path), Collector()) or b""


class ZipItem(Item):
    def __init__(self, name: str, member: ZipMember | None = None) -> None:
        self.name = name
        self.is_folder = member is None
        self._member = member
        self._folders: dict[str, ZipItem] = {}
        self._files: list[ZipItem] = []

    @property
    def all_children(self) -> list[Item]:
        return sorted([*self._folders.values(), *self._files], key=lambda item: item.name)

    def parts(self, path: str = "") -> tuple[Part, ...]:
        if self._member:
            return (Part(path, self._member),)
        is_environment = path and any(map(self.child, VIRTUAL_ENVIRONMENT_MARKERS))
        kept = [item for item in self.children if not (is_environment and item.is_folder)]
        return tuple(part for item in kept for part in item.parts(f"{path}/{item.name}".removeprefix("/")))

    def _read(self) -> bytes:
        return self._member.read() if self._member and self._member.size <= MAX_FILE_BYTES else b""

    def add(self, archive: Path, info: zipfile.ZipInfo) -> None:
        names = [printable_name(name) for name in path_parts(member_name(info))]
        is_file = bool(names) and not info.filename.endswith(("/", "\\"))
        depth = min(len(names) - is_file, MAX_DEPTH)
        folder = self
        for name in names[:depth]:
            if name not in folder._folders:
                folder._folders[name] = ZipItem(name)
            folder = folder._folders[name]
            if is_clutter(name):
                return
        if is_file:
            folder._files.append(ZipItem("/".join(names[depth:]), ZipMember.of(archive, names[-1], info)))


def open_zip(path: Path) -> ZipItem:
    """Return a zip as a tree of items, reading only its directory."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            with zipfile.ZipFile(path) as archive:
                infos = archive.infolist()
    except OSError as error:
        raise UsageError(f"{path} cannot be read: {error.strerror or error}.") from error
    except Exception as error:  # zipfile has several kinds for damaged input
        raise UsageError(f"{path} is damaged, or its download was cut short. Download it again.") from error
    root, absolute = ZipItem(printable_name(path.stem)), path.absolute()
    for info in infos:
        root.add(absolute, info)
    return root
