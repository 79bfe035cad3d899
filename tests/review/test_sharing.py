import sqlite3
from contextlib import closing

import pytest

from playgrade.errors import UsageError
from playgrade.review.class_state import ClassState, key_of
from playgrade.store.shares import SHARES_NAME
from review.classes import Marker, publish

ADA, BOB = key_of("ada"), key_of("bob")


def give(marker, ids, to, *, owner="", kind="student"):
    return marker.post("shares", kind=kind, transfers=[{"ids": ids, "owner": owner, "to": to}])


def test_shares_are_seen_by_other_servers_and_outlast_a_regrade(tmp_path):
    marker = Marker(publish(tmp_path))
    give(marker, [ADA, BOB], "Omar")
    give(marker, ["names"], "Noor", kind="item")
    give(marker, [BOB], "", owner="Omar")
    publish(tmp_path, ["bob"])
    publish(tmp_path)
    assert Marker(tmp_path).get("class")["shares"] == {"student": {ADA: "Omar"}, "item": {"names": "Noor"}}


@pytest.mark.parametrize(("ids", "complaint"), [([BOB, ADA], "just changed"), ([BOB, "gone"], "no longer has")])
def test_nothing_is_given_from_a_list_that_is_out_of_date(tmp_path, ids, complaint):
    marker = Marker(publish(tmp_path))
    give(marker, [ADA], "Omar")
    assert complaint in give(marker, ids, "Noor").json["error"]
    assert marker.get("class")["shares"]["student"] == {ADA: "Omar"}


def test_a_file_of_shares_that_cannot_be_read_is_named_and_left_alone(tmp_path):
    path = publish(tmp_path) / SHARES_NAME
    with closing(sqlite3.connect(path)) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(UsageError, match="newer playgrade"):
        ClassState(tmp_path)
    path.write_bytes(b"not a database" * 100)
    with pytest.raises(UsageError, match="share out again"):
        ClassState(tmp_path)
    assert path.read_bytes() == b"not a database" * 100
