import sqlite3
from contextlib import closing

import pytest

from playgrade.errors import UsageError
from playgrade.store.saved_results import STORE_NAME, Stamp, open_store
from report.examples import checked, game, student

RESULT = student(checked("a", "partial", "Half right.", 0.3, transcript=game((None, "Bill? "), ("1", "x" * 20_000))))
STAMP = Stamp("hand-in", "whole", {"a": "check"}, 1)


def run_sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def test_a_result_comes_back_as_it_was_saved_with_its_stamp(tmp_path):
    with open_store(tmp_path) as store:
        store.save(RESULT, STAMP)
    with open_store(tmp_path) as store:
        assert (store.load("ada"), store.stamp("ada"), store.stamp("bob")) == (RESULT, STAMP, Stamp())


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "format 2, from a newer playgrade"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "is not playgrade's"),
        (lambda path: run_sql(path, "UPDATE results SET result = '{'"), "is damaged"),
        (lambda path: run_sql(path, "DROP TABLE results"), "is damaged"),
        (lambda path: path.write_bytes(b"not a database" * 100), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:10_000]), "is damaged"),
        (lambda path: overwrite(path, 4096, b"\xff" * 4096), "is damaged"),
    ],
    ids=["newer", "foreign", "bad-row", "no-table", "garbage", "cut-short", "bad-page"],
)
def test_a_store_that_cannot_be_trusted_is_refused_and_left_alone(tmp_path, spoil, complaint):
    with open_store(tmp_path) as store:
        store.save(RESULT, STAMP)
    path = tmp_path / STORE_NAME
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(UsageError, match=complaint), open_store(tmp_path) as store:
        store.load("ada")
    assert path.read_bytes() == before


def test_an_empty_file_left_by_an_early_kill_is_used(tmp_path):
    (tmp_path / STORE_NAME).touch()
    with open_store(tmp_path) as store:
        store.save(RESULT, STAMP)
        assert store.stamp("ada") == STAMP


def test_a_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UsageError, match=r"Cannot write to .*file/out"), open_store(tmp_path / "file/out"):
        pass
