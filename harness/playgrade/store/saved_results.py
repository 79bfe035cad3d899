"""The SQLite file in an output folder, where each result is saved as it finishes."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from importlib.util import find_spec
from pathlib import Path

import msgspec

from playgrade.errors import UsageError
from playgrade.results.json import decode, encode
from playgrade.results.model import SubmissionResult

STORE_NAME = "playgrade.sqlite"
LOCK_NAME = ".playgrade.lock"
STORE_FORMAT = 1
APPLICATION_ID = int.from_bytes(b"PLGR", "big")  # tells our files from other SQLite files

SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE results (
    id TEXT PRIMARY KEY,
    stamp BLOB NOT NULL,
    result BLOB NOT NULL  -- one entry of results.json's `submissions`
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {STORE_FORMAT};
COMMIT;
"""


class Stamp(msgspec.Struct, frozen=True):
    """The fingerprints under which a result, or a part of it, may be reused."""

    hand_in: str = ""
    whole: str = ""
    checks: dict[str, str] = {}
    time_outs: int = 0


class ResultStore:
    """The latest result of each student."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def save(self, result: SubmissionResult, stamp: Stamp) -> None:
        row = (result.id, encode(stamp), encode(result))
        self._connection.execute("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", row)

    def stamp(self, id: str) -> Stamp:
        """Return the fingerprints of a student's saved result. With no result, they are empty and match nothing."""
        row = self._connection.execute("SELECT stamp FROM results WHERE id = ?", (id,)).fetchone()
        with _decoding(id):
            return msgspec.json.decode(row[0], type=Stamp) if row else Stamp()

    def load(self, id: str) -> SubmissionResult:
        (data,) = self._connection.execute("SELECT result FROM results WHERE id = ?", (id,)).fetchone()
        with _decoding(id):
            return decode(data)


@contextmanager
def _decoding(id: str) -> Iterator[None]:
    try:
        yield
    except (msgspec.DecodeError, TypeError, UnicodeDecodeError) as error:
        raise sqlite3.DatabaseError(f"the result of {id} cannot be read") from error


@contextmanager
def open_store(folder: Path, on_wait: Callable[[], None] = lambda: None) -> Iterator[ResultStore]:
    """Open or create the folder's store, and keep other graders out of the folder until it is closed."""
    path = folder / STORE_NAME
    with locked(folder, on_wait):
        try:
            # Each statement is its own transaction, so a saved result survives whatever comes next.
            with closing(sqlite3.connect(path.absolute(), timeout=30, isolation_level=None)) as connection:
                _prepare(connection, path)
                yield ResultStore(connection)
        except sqlite3.OperationalError as error:
            raise UsageError(
                f"Cannot use {path}: {error}. Results saved so far are kept: "
                "once there is room and permission to write, the same command carries on."
            ) from error
        except sqlite3.DatabaseError as error:
            raise UsageError(
                f"{path} is damaged ({error}), and was not overwritten. "
                "Move it away to grade the class afresh, or choose another folder with --out."
            ) from error


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    def ask(query: str) -> object:
        return connection.execute(query).fetchone()[0]

    owner, version = ask("PRAGMA application_id"), ask("PRAGMA user_version")
    if (owner, version, ask("SELECT count(*) FROM sqlite_master")) == (0, 0, 0):
        connection.executescript(SCHEMA)
    elif owner != APPLICATION_ID:
        raise UsageError(f"{path} is not playgrade's, and was left as it is. Choose another folder with --out.")
    elif version != STORE_FORMAT:
        raise UsageError(
            f"{path} has format {version}, from a newer playgrade; this one reads format {STORE_FORMAT}. "
            "It was left as it is. Upgrade playgrade, or choose another folder with --out."
        )
    elif not ask("SELECT count(*) FROM sqlite_master WHERE name = 'results'"):
        raise sqlite3.DatabaseError("its table of results is gone")
    elif ask("PRAGMA quick_check(1)") != "ok":
        raise sqlite3.DatabaseError("it fails SQLite's own check")


def require_locks() -> None:
    """Refuse a system that cannot lock an output folder, which also cannot start the grader's workers."""
    if find_spec("fcntl") is None:
        raise UsageError(
            "Grading and marking a class need Linux or macOS. On Windows, run this command inside WSL2. "
            "`playgrade check` works here."
        )


@contextmanager
def locked(folder: Path, on_wait: Callable[[], None]) -> Iterator[None]:
    """Hold the output folder's lock, and call `on_wait` if another process has it.

    The system releases the lock when its holder ends, so none is ever stale.
    """
    require_locks()
    import fcntl  # not on Windows, where `playgrade --help` must still work

    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock = (folder / LOCK_NAME).open("ab")
    except OSError as error:
        raise UsageError(f"Cannot write to {folder}: {error.strerror}. Choose another folder with --out.") from error
    with lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            on_wait()
            fcntl.flock(lock, fcntl.LOCK_EX)
        yield
