from datetime import datetime
from decimal import Decimal
from fractions import Fraction

import pytest
from msgspec.structs import replace

from playgrade.downloads.attempt import Attempt
from playgrade.downloads.download import Download
from playgrade.downloads.roster import read_roster
from playgrade.downloads.roster_match import match_roster
from playgrade.errors import UsageError
from playgrade.grading.roster_facts import roster_facts
from playgrade.results.scoring import retotal, score_check, score_submission, student_view
from playgrade.rubric.load import load_rubric
from playgrade.verdict import Verdict
from support import write_files

RUBRIC = """format = 1
files = ["a.py"]
check = [
  { id = "a", points = 6, manual = true },
  { id = "b", points = 4, manual = true, hidden = true },
]
[late]
"""
ZONE = 'zone = "America/Toronto"\n'
DUE = f"due = 2026-10-01T23:59:00\n{ZONE}"


@pytest.fixture
def rubric_with(tmp_path):
    return lambda late: load_rubric(write_files(tmp_path, {"rubric.toml": RUBRIC + late}) / "rubric.toml")


@pytest.fixture
def result_of(tmp_path, rubric_with):
    def result(late, at=None, roster=None, marked_late=False, statuses=("pass", "pass")):
        rubric = rubric_with(late)
        roster = roster and read_roster(write_files(tmp_path, {"roster.csv": roster}) / "roster.csv")
        attempt = Attempt("ada", "ada", at=at and datetime.fromisoformat(at), marked_late=marked_late)
        facts = roster_facts(match_roster(Download("plain", [attempt]), roster), roster, rubric.late)[0]
        verdicts = [Verdict(status, share=Fraction(status == "pass")) for status in statuses]
        checks = [score_check(check, verdict, "") for check, verdict in zip(rubric.checks, verdicts, strict=True)]
        return facts.applied_to(score_submission(rubric, "ada", "ada", checks))

    return result


def days(result):
    return result.late.days if result.late else None


@pytest.mark.parametrize(
    "due",
    [
        DUE,
        f"due = 2026-10-01\n{ZONE}",
        'due = "Oct 1, 2026 11:59 PM EDT"\nzone = "america/toronto"',
        f'due = "1.10.2026 23:59"\n{ZONE}',
        f"due = 2026-10-02T03:59:00Z\n{ZONE}",
        "due = 2026-10-01T23:59:00-04:00",
        'due = "2026-10-01 23:59 UTC-4"',
    ],
)
def test_every_spelling_of_the_due_time_is_the_same_minute(result_of, due):
    times = [
        "2026-10-01 23:59:59",
        "2026-10-02 03:59+00:00",
        "2026-10-02 00:00",
        "2026-10-02 23:59",
        "2026-10-03 00:00",
    ]
    assert [days(result_of(due, at)) for at in times] == [None, None, 1, 1, 2]


@pytest.mark.parametrize(
    ("due", "at", "expected"),
    [
        ("2026-10-31T23:59:00", "2026-11-01 23:30", 1),  # 24.5 hours
        ("2026-03-07T23:59:00", "2026-03-09 00:30", 2),  # 23.5 hours
        ("2026-11-01T01:30:00", "2026-11-01 01:15-05:00", None),
        ("2026-11-01T01:30:00", "2026-11-01 01:45-05:00", 1),
    ],
)
def test_days_follow_the_clock_when_it_changes(result_of, due, at, expected):
    assert days(result_of(f"due = {due}\n{ZONE}", at)) == expected


def test_grace_moves_every_days_end(result_of):
    times = ["2026-10-02 00:14", "2026-10-02 00:15", "2026-10-03 00:14"]
    assert [days(result_of(DUE + "grace_minutes = 15", at)) for at in times] == [None, 1, 1]


@pytest.mark.parametrize(
    ("policy", "penalty"),
    [
        ("points_per_day = 0.1", "0.3"),
        ("points_per_day = 1\ncap = 2.5", "2.5"),
        ("percent_per_day = 2.5", "0.75"),
        ("percent_per_day = 10\ncap = 20", "2"),
        ("points_per_day = 4", "10"),
        ("", "0"),
    ],
)
def test_the_score_is_after_the_penalty(result_of, policy, penalty):
    result = result_of(DUE + policy, "2026-10-04 12:00")
    assert (result.penalty, result.score, result.score_before_penalty) == (Decimal(penalty), 10 - Decimal(penalty), 10)


def test_the_penalty_follows_later_marks_and_gives_away_no_hidden_check(result_of):
    result = result_of(DUE + "percent_per_day = 50", "2026-10-02 12:00", statuses=("review", "pass"))
    assert (result.score, result.penalty, result.pending) == (0, 4, 5)
    marked = retotal(replace(result, checks=(replace(result.checks[0], status="pass", points=6), result.checks[1])))
    assert (marked.score, marked.penalty, marked.pending) == (5, 5, 0)
    assert (student_view(marked).score_before_penalty, student_view(marked).penalty) == (6, 3)


def test_late_with_no_time_is_flagged_and_not_penalised(result_of):
    result = result_of(DUE + "points_per_day = 1", marked_late=True)
    assert (days(result), result.score) == (0, 10)


@pytest.mark.parametrize("extension", ["2", "2 days", "48h", "2026-10-03", "3 October 2026", "10/3/26 23:59", "46298"])
def test_an_extension_and_a_time_come_from_the_roster(result_of, extension):
    roster = f'id,extension,handed in\nada,{extension},"Sunday, 4 October 2026, 1:15 PM"\nbo,10/13/2026,-\n'
    result = result_of(DUE, roster=roster, marked_late=True)
    assert (days(result), result.late.due) == (1, "2026-10-03T23:59:00-04:00")
    assert result.handed_in_at == "2026-10-04T13:15:00-04:00"


def test_a_partners_extension_covers_the_group(result_of):
    assert days(result_of(DUE, "2026-10-03 12:00", "id,group,extension\nada,A,\nbo,A,2\n")) is None


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("10/11/2026", "could have the day or the month first"),
        ("Oct 5", "lacks its day, its month or its year"),
        ("yes", "is not a date"),
        ("2026-09-05", "is before the rubric's due time"),
        ("2026-10-05 12:00 PST", "PST is not the rubric's zone"),
    ],
)
def test_an_unclear_time_in_the_roster_is_never_guessed(result_of, cell, cause):
    with pytest.raises(UsageError, match=f"roster.csv, line 2: the extension .*{cause}"):
        result_of(DUE, roster=f"id,extension\nada,{cell}\n")


@pytest.mark.parametrize(
    ("late", "cause"),
    [
        (ZONE, 'the key "due" is missing'),
        ("due = 2026-10-01T23:59:00", "has no zone"),
        (f"due = 23:59:00\n{ZONE}", "must be a date and time"),
        (f'due = "01/10/2026"\n{ZONE}', "day or the month first"),
        (f"due = 2026-03-08T02:30:00\n{ZONE}", "the clocks go forward"),
        ('due = 2026-10-01\nzone = "Toronto"', 'Did you mean "America/Toronto"'),
        ('due = 2026-10-01\nzone = "EST"', "Name the place"),
        (DUE + "points_per_day = 1\npercent_per_day = 1", "not both"),
        (DUE + "cap = 3", "no penalty to cap"),
        (DUE + "grace = 3", "grace_minutes"),
    ],
)
def test_a_wrong_policy_is_refused_with_its_cause(rubric_with, late, cause):
    with pytest.raises(UsageError, match=cause):
        rubric_with(late)
