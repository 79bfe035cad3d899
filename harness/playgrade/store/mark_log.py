"""What people have decided, as a log that only grows. Unlike results, none of it can be worked out again."""

import os
import secrets
import shlex
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import msgspec
from msgspec import Struct

from playgrade.errors import UsageError
from playgrade.results.json import encode
from playgrade.text.atomic import replace_bytes
from playgrade.verdict import SourceLine

MARKS_NAME = "marks.sqlite"
BACKUP_NAME = "marks-backup.sqlite"
MARKS_FORMAT = 1
APPLICATION_ID = int.from_bytes(b"PLGM", "big")

SCHEMA = """
CREATE TABLE edits (
    number INTEGER PRIMARY KEY,
    student TEXT NOT NULL,
    target TEXT NOT NULL,  -- "check:ID" or "comment:ID"
    value TEXT,  -- JSON; NULL takes the mark or comment away
    replaces INTEGER NOT NULL,  -- the version before this edit; 0 where there was none
    restores INTEGER,  -- for an undo, the version that holds again
    marker TEXT NOT NULL,
    at TEXT NOT NULL
)
"""


class SavedMark(Struct, frozen=True, tag="mark"):
    check: str
    points: Decimal
    worth: Decimal  # the check's points, and
    digest: str  # the hand-in, as the marker saw them
    by: str
    at: str
    failed: bool = False  # decides a check that is worth no points
    reason: str = ""


class SavedComment(Struct, frozen=True, tag="comment"):
    check: str  # empty for the whole hand-in
    text: str
    digest: str
    by: str
    at: str
    line: SourceLine | None = None


EditValue = SavedMark | SavedComment | None
_decode = msgspec.json.Decoder(EditValue).decode


@dataclass(frozen=True)
class Edit:
    """One row of the log."""

    number: int
    student: str
    target: str
    version: int  # its own number, unless it is an undo
    value: EditValue
    marker: str
    at: str


class _Damaged(UsageError):
    """The log is missing, damaged or behind its backup."""


class Conflict(Exception):
    """Somebody changed this since the marker last saw it."""

    def __init__(self, latest: Edit | None) -> None:
        super().__init__(latest)
        self.latest = latest


class Change(NamedTuple):
    """A value to save in place of the version `seen`."""

    student: str
    target: str
    value: EditValue
    seen: int


class MarkLog:
    """The log of marks and comments in marks.sqlite, and a backup of it that follows every change.

    Each call is a transaction of its own, so any number of threads and processes may share the file.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / MARKS_NAME
        self.backup = folder / BACKUP_NAME

    def create(self) -> None:
        """Make the log if there is none, and bring its backup up to date."""
        with self._transaction(write=True):
            pass

    def edits(self, after: int = 0) -> list[Edit]:
        if not (self.backup.exists() or self.path.exists()):
            return []
        with self._transaction(write=False) as database:
            return _select(database, "number > ? ORDER BY number", after)

    def restore(self) -> Path | None:
        """Put the backup in the log's place, and return where the file that was there is kept."""
        if not self.backup.exists():
            raise UsageError(f"There is no {self.backup} to restore from. Put your own copy at {self.path}.")
        try:
            with _connect(self.backup) as backup:
                _select(backup, "1")
        except (sqlite3.Error, msgspec.DecodeError) as error:
            raise UsageError(f"{self.backup} is damaged too ({error}). Nothing was changed.") from error
        if self._is_whole():
            raise UsageError(f"{self.path} is whole, and holds all that the backup does. Nothing was changed.")
        kept = None
        if self.path.exists():
            kept = self.path.rename(self.path.with_name(f"marks-damaged-{secrets.token_hex(4)}.sqlite"))
        with suppress(FileNotFoundError):  # SQLite would replay it over the restored file
            Path(f"{self.path}-journal").rename(f"{kept or self.path}-journal.old")
        replace_bytes(self.path, self.backup.read_bytes())
        return kept

    def put_all(self, changes: Sequence[Change], *, marker: str) -> list[int]:
        """Save all of the changes or none, and return their versions."""
        versions = []
        with self._transaction(write=True) as database:
            for student, target, value, seen in changes:
                _require_version(database, student, target, seen)
                versions.append(_append(database, student, target, value, seen, None, marker))
        return versions

    def put(self, student: str, target: str, value: EditValue, *, seen: int, marker: str) -> int:
        """Save a value in place of the version `seen`, and return its own version."""
        return self.put_all([Change(student, target, value, seen)], marker=marker)[0]

    def undo(self, versions: Sequence[int], *, marker: str) -> list[Conflict]:
        """Bring back what each version replaced, in one step. Return those that something has replaced in turn."""
        conflicts = []
        with self._transaction(write=True) as database:
            for version in versions:
                try:
                    _undo(database, version, marker)
                except Conflict as conflict:
                    conflicts.append(conflict)
        return conflicts

    def _is_whole(self) -> bool:
        try:
            self.edits()
        except _Damaged:
            return False
        return self.path.exists()

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        last_backed_up = self._last_backed_up()  # read first, since the backup only ever trails the log
        try:
            if not self.path.exists():
                if last_backed_up:
                    raise self._damaged("is missing")
                _create(self.path)
            with _connect(self.path) as database:
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                if database.execute("SELECT 1 FROM sqlite_master").fetchone() is None:
                    raise self._damaged("is damaged (it is empty), and was left as it is")
                self._require_our_format(database)
                if last_backed_up and last_backed_up not in _rows(database, "number = ?", last_backed_up[0]):
                    raise self._damaged("is damaged (it lacks changes that its backup has), and was left as it is")
                yield database
                database.execute("COMMIT")
                if write:
                    self._back_up(database)
        except sqlite3.OperationalError as error:
            raise UsageError(f"Cannot use {self.path}: {error}. The marks saved so far are kept.") from error
        except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
            raise self._damaged(f"is damaged ({error}), and was left as it is") from error

    def _damaged(self, what: str) -> UsageError:
        advice = "restore it from a backup, or move it away to go on without them."
        if self.backup.exists():
            command = shlex.join(["playgrade", "marks", str(self.path.parent), "--restore"])
            advice = f"`{command}` brings them back. To go on without them, move it and {BACKUP_NAME} away."
        return _Damaged(f"{self.path} {what}. It holds the marks that people gave: {advice}")

    def _last_backed_up(self) -> tuple[object, ...] | None:
        with suppress(sqlite3.Error), _connect(self.backup) as backup:
            return next(iter(_rows(backup, "1 ORDER BY number DESC LIMIT 1")), None)
        return None

    def _back_up(self, database: sqlite3.Connection) -> None:
        """Add the log's new rows to the backup. The marks are saved either way, so a failure waits for the next."""
        with suppress(sqlite3.Error, OSError):
            if self._last_backed_up() is None:  # there is none yet, or it is damaged
                with _draft_log(self.backup) as draft:
                    draft.replace(self.backup)
            with _connect(self.backup) as backup:
                backup.execute("BEGIN IMMEDIATE")
                (last,) = backup.execute("SELECT coalesce(max(number), 0) FROM edits").fetchone()
                rows = _rows(database, "number > ?", last)
                backup.executemany("INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
                backup.execute("COMMIT")

    def _require_our_format(self, database: sqlite3.Connection) -> None:
        if database.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
            raise UsageError(f"{self.path} is not playgrade's, and was left as it is. Move it away.")
        (version,) = database.execute("PRAGMA user_version").fetchone()
        if version != MARKS_FORMAT:
            raise UsageError(
                f"{self.path} has format {version}, from a newer playgrade; this one reads format {MARKS_FORMAT}. "
                "It was left as it is. Upgrade playgrade."
            )


def now() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def _connect(path: Path) -> closing[sqlite3.Connection]:
    """Open a database that exists. By default SQLite would leave an empty file, which passes for damage."""
    return closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, timeout=20, isolation_level=None))


def _create(path: Path) -> None:
    """Put a new log in place whole, unless another marker's command gets there first."""
    with _draft_log(path) as draft:
        try:
            os.link(draft, path)
        except OSError:  # it is there by now, or this file system has no links
            if not path.exists():
                draft.replace(path)


@contextmanager
def _draft_log(beside: Path) -> Iterator[Path]:
    draft = beside.with_name(f".playgrade-{secrets.token_hex(4)}.part")
    try:
        with closing(sqlite3.connect(draft.absolute(), isolation_level=None)) as database:
            database.execute("BEGIN")
            database.execute(SCHEMA)
            database.execute("CREATE INDEX edits_by_target ON edits (student, target)")
            database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            database.execute(f"PRAGMA user_version = {MARKS_FORMAT}")
            database.execute("COMMIT")
        yield draft
    finally:
        draft.unlink(missing_ok=True)


def _rows(database: sqlite3.Connection, where: str, *values: object) -> list[tuple[object, ...]]:
    return database.execute(f"SELECT * FROM edits WHERE {where}", values).fetchall()


def _select(database: sqlite3.Connection, where: str, *values: object) -> list[Edit]:
    query = f"SELECT number, student, target, coalesce(restores, number), value, marker, at FROM edits WHERE {where}"
    return [
        Edit(number, student, target, version, _decode(value or "null"), marker, at)
        for number, student, target, version, value, marker, at in database.execute(query, values)
    ]


def _latest(database: sqlite3.Connection, student: str, target: str) -> Edit | None:
    found = _select(database, "student = ? AND target = ? ORDER BY number DESC LIMIT 1", student, target)
    return found[0] if found else None


def _require_version(database: sqlite3.Connection, student: str, target: str, version: int) -> None:
    latest = _latest(database, student, target)
    if version != (latest.version if latest else 0):
        raise Conflict(latest)


def _undo(database: sqlite3.Connection, version: int, marker: str) -> None:
    row = database.execute("SELECT student, target, replaces FROM edits WHERE number = ?", (version,)).fetchone()
    if row is None:
        raise Conflict(None)
    student, target, earlier = row
    latest = _latest(database, student, target)
    if latest and latest.version == earlier:  # it is asked for again, since the first answer was lost
        return
    _require_version(database, student, target, version)
    value = _select(database, "number = ?", earlier)[0].value if earlier else None
    _append(database, student, target, value, version, earlier, marker)


def _append(
    database: sqlite3.Connection,
    student: str,
    target: str,
    value: EditValue,
    replaces: int,
    restores: int | None,
    marker: str,
) -> int:
    row = (student, target, value and encode(value).decode(), replaces, restores, marker, now())
    return database.execute("INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid or 0
