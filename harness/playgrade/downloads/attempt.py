"""Where one hand-in lies in a download. It is small, so that a worker can be sent it and read the files itself."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from playgrade.downloads.git import Commit, add_commit
from playgrade.downloads.zip_member import ZipMember
from playgrade.intake import disk
from playgrade.intake.archives import add_file
from playgrade.intake.collecting import Collector, Refused, safe_path
from playgrade.intake.folders import add_single_file, collect
from playgrade.intake.submission import LMS_FOLDER, Submission
from playgrade.student import Person

TEXT_BOX = f"{LMS_FOLDER}text.html"
LINK = f"{LMS_FOLDER}link.html"
COMMENT = f"{LMS_FOLDER}comment.txt"


@dataclass(frozen=True, slots=True)
class Part:
    """One file or folder of an attempt."""

    path: str  # in the hand-in; empty where this file or folder is the whole of it
    source: Path | ZipMember | Commit | bytes  # a path may be a folder


@dataclass(frozen=True)
class Attempt:
    """One hand-in as the download lists it: whose it is, when it came, and where its files lie."""

    id: str
    name: str
    parts: tuple[Part, ...] = ()
    members: tuple[Person, ...] = ()
    group: str = ""
    at: datetime | None = None  # without a zone where the LMS gives none
    marked_late: bool = False
    missing: bool = False  # the LMS lists the student, who handed in nothing
    notes: tuple[str, ...] = ()
    refusal: str = ""
    download_name: str = ""  # as the LMS wrote it, where its bulk return of feedback needs that
    commit: str = ""  # where the files are those of a git commit

    @property
    def people(self) -> tuple[Person, ...]:
        return self.members or (Person(self.name, self.id),)

    def read(self) -> Submission:
        collector = Collector()
        try:
            for part in self.parts:
                _add_part(collector, part)
        except Refused as refusal:
            return Submission(self.id, self.name, {}, self.notes, str(refusal))
        files = dict(sorted(collector.files.items()))
        return Submission(self.id, self.name, files, (*self.notes, *collector.notes), self.refusal)


def _add_part(collector: Collector, part: Part) -> None:
    source = part.source
    if isinstance(source, bytes):
        collector.add(safe_path(part.path), source)
    elif isinstance(source, ZipMember):
        _add_zip_member(collector, part.path, source)
    elif isinstance(source, Commit):
        add_commit(collector, source, part.path)
    elif not part.path:
        collect(source, None, collector)
    else:
        is_folder = source.is_dir() and not source.is_symlink()
        path = safe_path(part.path)
        for file in disk.walk(source, collector, path) if is_folder else [disk.describe(path, source)]:
            if (data := disk.read(file, collector)) is not None:
                add_file(collector, file.path, data)


def _add_zip_member(collector: Collector, path: str, member: ZipMember) -> None:
    is_whole, path = not path, safe_path(path or member.name)
    collector.count_entries()
    if member.is_link:
        collector.note(f"{path} was left out: it is a link.")
        return
    collector.reserve(path, member.size)
    (add_single_file if is_whole else add_file)(collector, path, member.read())
