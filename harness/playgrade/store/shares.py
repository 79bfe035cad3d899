"""Which marker has which students and items. A regrade does not touch this file."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

from playgrade.errors import UsageError

SHARES_NAME = "shares.sqlite"
SHARES_FORMAT = 1
SCHEMA = "CREATE TABLE shares (kind TEXT NOT NULL, id TEXT NOT NULL, marker TEXT NOT NULL, PRIMARY KEY (kind, id))"

Kind = Literal["student", "item"]
Owners = dict[Kind, dict[str, str]]  # the marker of each student's or check's id


class SharesChanged(Exception):
    """Somebody changed the shares since the marker last saw them."""


class ShareStore:
    """The shares in shares.sqlite. Any number of threads and processes may use the file."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / SHARES_NAME

    def owners(self) -> Owners:
        if not self._path.exists():
            return {"student": {}, "item": {}}
        with self._transaction() as database:
            return _owners(database)

    def give(self, kind: Kind, markers: Mapping[str, str], *, seen: Mapping[str, str]) -> None:
        """Give each id to its marker, or to nobody for an empty name, if it still has the marker that was `seen`."""
        with self._transaction() as database:
            owners = _owners(database)[kind]
            if any(owners.get(id, "") != seen.get(id, "") for id in markers):
                raise SharesChanged
            database.executemany("REPLACE INTO shares VALUES (?, ?, ?)", [(kind, *each) for each in markers.items()])
            database.execute("DELETE FROM shares WHERE marker = ''")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path.absolute(), timeout=20, isolation_level=None)) as database:
                database.execute("BEGIN IMMEDIATE")
                (version,) = database.execute("PRAGMA user_version").fetchone()
                if version > SHARES_FORMAT:
                    raise UsageError(f"{self._path} has format {version}, from a newer playgrade. Upgrade playgrade.")
                if not version:
                    database.execute(SCHEMA)
                    database.execute(f"PRAGMA user_version = {SHARES_FORMAT}")
                yield database
                database.execute("COMMIT")
        except sqlite3.Error as error:
            raise UsageError(
                f"Cannot use {self._path}: {error}. It holds no marks, so you can move it away and share out again."
            ) from error


def _owners(database: sqlite3.Connection) -> Owners:
    query = "SELECT id, marker FROM shares WHERE kind = ?"
    return {"student": dict(database.execute(query, ["student"])), "item": dict(database.execute(query, ["item"]))}
