"""The short form of benchmarks/repeatability.py."""

import runpy
import shutil
from types import SimpleNamespace

import pytest

from support import PROJECT

benchmark = SimpleNamespace(**runpy.run_path(str(PROJECT / "benchmarks" / "repeatability.py")))

# Faulty programs are the harder case: their messages quote the game that the grader happened to find.
STUDENTS = {
    "rps": ["dmitri", "kofi"],
    "guessit": ["dmitri", "greta"],
    "blackjack": ["dmitri", "gwen"],
    "cyoa": ["amara", "farid"],
}


@pytest.mark.parametrize("assignment", STUDENTS)
def test_verdicts_depend_neither_on_jobs_nor_on_load(assignment, tmp_path, every_core):
    for student in STUDENTS[assignment]:
        shutil.copytree(PROJECT / "submissions" / assignment / student, tmp_path / student)
    quiet = benchmark.grade_afresh(assignment, tmp_path, jobs=1)
    with benchmark.busy_cpu(1):
        loaded = benchmark.grade_afresh(assignment, tmp_path, jobs=8)
    statuses = {status for status, _, _ in quiet.values()}
    assert "pass" in statuses and statuses & {"fail", "partial"}
    assert benchmark.differences(quiet, loaded) == []


def test_a_changed_or_lost_verdict_is_noticed():
    first = {("ada", "a"): ("pass", 1, ""), ("ada", "b"): ("fail", 0, "No."), ("bob", "a"): ("pass", 1, "")}
    later = {("ada", "a"): ("pass", 1, ""), ("ada", "b"): ("review", 0, "No.")}
    assert [line.partition(":")[0] for line in benchmark.differences(first, later)] == ["ada, b", "bob, a"]
