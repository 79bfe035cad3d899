"""The built-in sample classes get the same results from a bundle as from the spec, and by either way of running.

A portable run starts a new interpreter for every game, so by default only a fixed part of each class is graded.
Set PLAYGRADE_ALL_SAMPLES=1 to grade every sample against every check.
"""

import os
from functools import cache

import pytest

from playgrade.bundling.students import student_bundle
from playgrade.checks.oracle import resolve_oracles
from playgrade.cli.shared.hand_in import chosen_checks
from playgrade.grading.grader import grade_submission
from playgrade.intake.folders import list_class, read_submission
from playgrade.rubric.bundle import unpack_bundle
from playgrade.rubric.locate import find_assignment
from support import PROJECT

NAMES = ("guessit", "rps", "blackjack", "cyoa")
ALL = bool(os.environ.get("PLAYGRADE_ALL_SAMPLES"))


def samples(part):
    return [
        pytest.param(name, path, id=f"{name}-{path.name}")
        for name in NAMES
        for path in list_class(PROJECT / "submissions" / name)[slice(None) if ALL else part]
    ]


@cache
def spec(name):
    return resolve_oracles(find_assignment(str(PROJECT / "specs" / name)))


@cache
def bundle(name):
    return unpack_bundle(student_bundle(find_assignment(str(PROJECT / "specs" / name))), name)


def graded(assignment, path, only=()):
    return grade_submission(chosen_checks(assignment, only, include_hidden=False), read_submission(path))


@cache
def forked(name, path):
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv("PLAYGRADE_RUNNER", raising=False)
        return graded(spec(name), path)


@pytest.mark.parametrize(("name", "path"), samples(slice(2, 3)))
def test_a_bundle_gives_the_specs_results(name, path):
    assert graded(bundle(name), path) == forked(name, path)


@pytest.mark.parametrize(("name", "path"), samples(slice(2, 3)))
def test_the_portable_way_gives_the_same_results(name, path, monkeypatch):
    expected = forked(name, path)
    monkeypatch.setenv("PLAYGRADE_RUNNER", "portable")
    portable = graded(spec(name), path)
    in_python = [[check for check in each.checks if check.section != "scratch"] for each in (portable, expected)]
    assert in_python[0] == in_python[1]
