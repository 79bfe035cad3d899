from decimal import Decimal

import pytest
from msgspec.structs import replace

from playgrade.results.model import Lateness
from playgrade.results.regrade import move_between
from playgrade.results.scoring import retotal
from playgrade.store.snapshot import SNAPSHOT_NAME, SnapshotReader
from report.examples import checked, student
from review.classes import Marker, publish, regrade, usual_checks

PASSES, FAILS, WAITS = (checked("a", status, points=4) for status in ("pass", "fail", "review"))


def having(*checks, **details):
    return retotal(replace(student(*checks), **details))


@pytest.mark.parametrize(
    ("before", "after", "scores", "reasons"),
    [
        (having(FAILS), having(PASSES), (0, 4), ["Title of a: from 0 to 4"]),
        (having(FAILS), having(WAITS), (0, 0), ["Title of a: from 0 to waiting"]),
        (
            having(PASSES),
            having(checked("b", points=4)),
            (4, 4),
            ["Title of a: removed, gave 4", "Title of b: new, gives 4"],
        ),
        (
            having(PASSES),
            having(PASSES, late=Lateness(1, points=Decimal(1))),
            (4, 3),
            ["The late penalty went from 0 to 1."],
        ),
        (having(PASSES), having(PASSES, cap=Decimal(3)), (4, 3), ["What caps hold back went from 0 to 1."]),
        (
            having(PASSES, checked("b", points=0, caps_score_at=1)),
            having(PASSES, checked("b", "fail", points=0, caps_score_at=1)),
            (4, 1),
            ['"Title of b" now caps the score at 1.', "What caps hold back went from 0 to 3."],
        ),
        (having(FAILS, missing=True), having(PASSES), (0, 4), ["Nothing had been handed in before."]),
    ],
)
def test_a_move_gives_its_reasons(before, after, scores, reasons):
    move = move_between(before, after, has_new_files=False)
    assert ((move.before, move.after), move.reasons) == (scores, reasons)


def test_new_words_or_a_new_item_that_waits_move_nothing():
    after = having(checked("a", "fail", "Other words.", 4), checked("b", "review", manual=True))
    assert move_between(having(FAILS), after, has_new_files=True) is None


def mended():
    return [checked("total", points=4), *usual_checks()[1:]]


def test_a_mark_counts_on_both_sides_and_holds_its_check_still(tmp_path):
    marker = Marker(publish(tmp_path))
    marker.look("ada").mark("names", 2)
    marker.look("bob").mark("total", 1)
    found = regrade(tmp_path, ("ada", "bob", "cy", "newcomer"), checks=mended(), files={"cy": {"tip.py": "print(118)"}})
    assert [(move.id, move.before, move.after, move.reasons) for move in found.moves] == [
        ("ada", 2, 6, ["Title of total: from 0 to 4"]),
        ("cy", 0, 4, ["The hand-in has changed.", "Title of total: from 0 to 4"]),
    ]


def test_the_last_regrade_that_moved_anything_is_kept(tmp_path):
    first = regrade(publish(tmp_path), checks=mended())
    assert len(first.moves) == 3
    assert regrade(tmp_path, checks=mended()).moves == ()
    assert SnapshotReader(tmp_path).outline.regrade == first


def test_nothing_is_compared_with_a_snapshot_that_cannot_be_read(tmp_path):
    assert regrade(tmp_path) is None
    (tmp_path / SNAPSHOT_NAME).write_bytes(b"damaged")
    assert regrade(tmp_path, checks=mended()) is None
