"""What people have decided, as a log that only grows. Unlike results, none of it can be worked out again."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from pathlib import Path

import msgspec
from msgspec import Struct

from playgrade.errors import UsageError
from playgrade.results.json import encode
from playgrade.verdict import SourceLine

MARKS_NAME = "marks.sqlite"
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


class Conflict(Exception):
    """Somebody changed this since the marker last saw it."""

    def __init__(self, latest: Edit | None) -> None:
        super().__init__(latest)
        self.latest = latest


class MarkLog:
    """The log of marks and comments in marks.sqlite.

    Each call is a transaction of its own, so any number of threads and processes may share the file.
    """

    def __init__(self, folder: Path) -> None:
        self.path = folder / MARKS_NAME

    def create(self) -> None:
        with self._transaction(write=True):
            pass

    def edits(self, after: int = 0) -> list[Edit]:
        if not self.path.exists():
            return []
        with self._transaction(write=False) as database:
            return [] if _is_empty(database) else _select(database, "number > ? ORDER BY number", after)

    def put(self, student: str, target: str, value: EditValue, *, seen: int, marker: str) -> int:
        """Save a value in place of the version `seen`, and return its own version."""
        with self._transaction(write=True) as database:
            _require_version(database, student, target, seen)
            return _append(database, student, target, value, seen, None, marker)

    def undo(self, version: int, *, marker: str) -> None:
        """Bring back what `version` replaced, unless something has replaced it in turn."""
        with self._transaction(write=True) as database:
            row = database.execute(
                "SELECT student, target, replaces FROM edits WHERE number = ?", (version,)
            ).fetchone()
            if row is None:
                raise Conflict(None)
            student, target, earlier = row
            _require_version(database, student, target, version)
            value = _select(database, "number = ?", earlier)[0].value if earlier else None
            _append(database, student, target, value, version, earlier, marker)

    @contextmanager
    def _transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path.absolute(), timeout=20, isolation_level=None)) as database:
                database.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                if not _is_empty(database):
                    self._require_our_format(database)
                elif write:
                    _create_tables(database)
                yield database
                database.execute("COMMIT")
        except sqlite3.OperationalError as error:
            raise UsageError(f"Cannot use {self.path}: {error}. The marks saved so far are kept.") from error
        except (sqlite3.DatabaseError, msgspec.DecodeError) as error:
            raise UsageError(
                f"{self.path} is damaged ({error}), and was left as it is. It holds the marks that people gave: "
                "restore it from a backup, or move it away to go on without them."
            ) from error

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


def _is_empty(database: sqlite3.Connection) -> bool:
    return database.execute("SELECT 1 FROM sqlite_master").fetchone() is None


def _create_tables(database: sqlite3.Connection) -> None:
    database.execute(SCHEMA)
    database.execute("CREATE INDEX edits_by_target ON edits (student, target)")
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute(f"PRAGMA user_version = {MARKS_FORMAT}")


def _select(database: sqlite3.Connection, where: str, *values: object) -> list[Edit]:
    query = f"SELECT number, student, target, coalesce(restores, number), value, marker, at FROM edits WHERE {where}"
    return [
        Edit(number, student, target, version, _decode(value or "null"), marker, at)
        for number, student, target, version, value, marker, at in database.execute(query, values)
    ]


def _require_version(database: sqlite3.Connection, student: str, target: str, version: int) -> None:
    found = _select(database, "student = ? AND target = ? ORDER BY number DESC LIMIT 1", student, target)
    latest = found[0] if found else None
    if version != (latest.version if latest else 0):
        raise Conflict(latest)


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
