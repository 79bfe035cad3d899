"""The class as it was last graded, with its files: all that `review` and `export` need, without the download."""

import hashlib
import os
import sqlite3
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from playgrade.errors import UsageError
from playgrade.intake.matching import choose_files
from playgrade.intake.submission import Submission
from playgrade.intake.used_files import used_files
from playgrade.results.json import encode, valid_text
from playgrade.results.model import Results, SubmissionResult
from playgrade.results.regrade import Regrade
from playgrade.rubric.model import Check, Rubric
from playgrade.rubric.provided import provided_files
from playgrade.store.run_setup import RunSetup, setup_of
from playgrade.text.atomic import replacing

SNAPSHOT_NAME = "class.sqlite"
FILES_FOLDER = "hand-ins"
SNAPSHOT_FORMAT = 1

SCHEMA = f"""
PRAGMA journal_mode = OFF;  -- a draft is only ever used once it is whole
PRAGMA user_version = {SNAPSHOT_FORMAT};
CREATE TABLE outline (outline BLOB NOT NULL);
CREATE TABLE students (id TEXT PRIMARY KEY, entry BLOB NOT NULL);
"""


class Origin(Struct, frozen=True):
    """What tells an assignment from another whose folder has the same name."""

    location: str  # of the rubric or bundle, from the output folder
    files: list[list[str]]  # that the rubric asks for


class Outline(Struct, frozen=True):
    """What a snapshot says about the assignment and the class as a whole."""

    header: Results
    needs: dict[str, list[str]]  # each check's prerequisites
    files: dict[str, list[str]]  # the files that each check is about
    origin: Origin | None = None
    regrade: Regrade | None = None  # the last that moved anything
    provided: dict[str, str] = {}  # the text of each Python file that a check provides
    setup: RunSetup | None = None


class SnapshotEntry(Struct, frozen=True):
    """One hand-in, before any marks."""

    result: SubmissionResult
    digest: str = ""  # of its files; empty where there are none
    graded_as: dict[str, str] = {}  # a file's path -> its name in the rubric
    alike: tuple[str, ...] = ()  # earlier digests, of versions that differ only in files which the rubric does not use

    def is_current(self, digest: str) -> bool:
        """Whether a person who saw the hand-in with this digest saw what is graded now."""
        return digest == self.digest or digest in self.alike


class SnapshotWriter:
    """Writes the snapshot of one run's class. The caller holds the folder's lock."""

    def __init__(self, folder: Path, rubric: Rubric, provided: dict[str, str] | None = None) -> None:
        self._folder = folder
        self._rubric = rubric
        self._provided = provided or {}
        self._setup: RunSetup | None = None
        self.needs = {check.id: check.needs for check in rubric.checks if check.needs}
        self._last_regrade: Regrade | None = None
        self._kept: dict[str, tuple[str, dict[str, str], tuple[str, ...]]] = {}
        self._earlier: dict[str, tuple[str, ...]] = {}
        with suppress(UsageError), closing(SnapshotReader(folder)) as earlier:
            self._earlier = {each.result.id: (*each.alike, each.digest) for each in earlier.entries() if each.digest}
            self._last_regrade = earlier.outline.regrade

    def keep(self, submission: Submission) -> None:
        """Copy a hand-in's files. Earlier versions stay, since marks and open pages may refer to them."""
        if not submission.files:
            return
        digest = self._copy(submission.files)
        choices, _ = choose_files(submission.files, self._rubric)
        graded_as = {match.path: match.name for choice in choices for match in choice.best}
        self._kept[submission.id] = digest, graded_as, self._alike(submission, digest)

    def keep_setup(self, spec_folder: Path, private: Iterable[str]) -> None:
        """Record how programs are run, with a copy of the provided files. `private` is what they may not read."""
        provided = provided_files({name for check in self._rubric.checks for name in check.provide}, spec_folder)
        paths = tuple(valid_text(os.path.relpath(path, self._folder.resolve())) for path in private)
        self._setup = setup_of(self._rubric, self._copy(provided) if provided else "", paths)

    def _copy(self, files: dict[str, bytes]) -> str:
        digest = digest_of(files)
        path = files_path(self._folder, digest)
        if not path.exists():
            with _drafting(path) as draft, zipfile.ZipFile(draft, "w") as archive:
                for name, data in sorted(files.items()):
                    archive.writestr(name, data)
        return digest

    def _alike(self, submission: Submission, digest: str) -> tuple[str, ...]:
        """Return the digests of the hand-in's earlier versions, if nothing that the rubric uses has changed since."""
        earlier = tuple(each for each in self._earlier.get(submission.id, ()) if each != digest)
        if not earlier:
            return ()
        try:
            with zipfile.ZipFile(files_path(self._folder, earlier[-1])) as archive:
                before = {name: archive.read(name) for name in archive.namelist()}
        except (OSError, zipfile.BadZipFile):
            return ()
        return earlier if used_files(before, self._rubric) == used_files(submission.files, self._rubric) else ()

    def entry(self, result: SubmissionResult) -> SnapshotEntry:
        return SnapshotEntry(result, *self._kept.get(result.id, ("", {}, ())))

    def save(
        self,
        header: Results,
        results: Iterable[SubmissionResult],
        origin: Origin | None = None,
        regrade: Regrade | None = None,
    ) -> None:
        """Replace the class in one step, so that a reader sees the old one or the new one."""
        outline = Outline(
            replace(header, assignment=valid_text(header.assignment), title=valid_text(header.title)),
            self.needs,
            {check.id: _files_of(check) for check in self._rubric.checks},
            origin,
            self._last_regrade if regrade and not regrade.moves else regrade,
            self._provided,
            self._setup,
        )
        rows = ((result.id, encode(self.entry(result))) for result in results)
        with _drafting(self._folder / SNAPSHOT_NAME) as draft, closing(sqlite3.connect(draft.absolute())) as database:
            database.executescript(SCHEMA)
            database.execute("INSERT INTO outline VALUES (?)", (encode(outline),))
            database.executemany("INSERT INTO students VALUES (?, ?)", rows)
            database.commit()


class SnapshotReader:
    """Reads one snapshot of the class. It stays readable after a regrade has replaced the file."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / SNAPSHOT_NAME
        if not self._path.is_file():
            raise UsageError(f"{folder} holds no graded class. Give the output folder of a finished `playgrade grade`.")
        with self._reading():
            address = f"{self._path.absolute().as_uri()}?immutable=1"
            self._database = sqlite3.connect(address, uri=True, check_same_thread=False)
            (version,) = self._database.execute("PRAGMA user_version").fetchone()
            if version > SNAPSHOT_FORMAT:
                raise UsageError(f"{self._path} has format {version}, from a newer playgrade. Upgrade playgrade.")
            (outline,) = self._database.execute("SELECT outline FROM outline").fetchone()
            self.outline = msgspec.json.decode(outline, type=Outline)

    def entries(self) -> Iterator[SnapshotEntry]:
        with self._reading():
            for (entry,) in self._database.execute("SELECT entry FROM students ORDER BY rowid"):
                yield msgspec.json.decode(entry, type=SnapshotEntry)

    def ids(self) -> set[str]:
        with self._reading():
            return {id for (id,) in self._database.execute("SELECT id FROM students")}

    def entry(self, id: str) -> SnapshotEntry:
        with self._reading():
            (entry,) = self._database.execute("SELECT entry FROM students WHERE id = ?", (id,)).fetchone()
            return msgspec.json.decode(entry, type=SnapshotEntry)

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, msgspec.DecodeError) as error:
            raise UsageError(
                f"{self._path} cannot be read ({error}). `playgrade grade` rebuilds it, and keeps the marks."
            ) from error


def files_path(folder: Path, digest: str) -> Path:
    return folder / FILES_FOLDER / f"{digest}.zip"


def _files_of(check: Check) -> list[str]:
    run = check.call.rpartition(":")[0] if check.call else check.student_tests or check.run
    return check.files or ([run] if run else [])


def digest_of(files: dict[str, bytes]) -> str:
    """Return the digest of a hand-in's files. Marks are tied to this, so the way it is worked out must never change."""
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(b"%s\0%d\0" % (name.encode(), len(data)))
        digest.update(data)
    return digest.hexdigest()[:32]


@contextmanager
def _drafting(path: Path) -> Iterator[Path]:
    """Yield the path of a draft that replaces `path`. SQLite's failures to write are reported as the system's are."""
    advice = "Results saved so far are kept: once there is room and permission to write, the same command carries on."
    with replacing(path, advice, holds_lock=True) as draft:
        try:
            yield draft
        except sqlite3.OperationalError as error:
            raise OSError(str(error)) from error
