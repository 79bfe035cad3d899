"""Harmless changes to a correct program never cost a mark."""

import pytest

from playgrade.play import Program
from support import PROJECT, grade, statuses
from support.rewriting import rename_variables, scramble_messages

SPEC = PROJECT / "specs" / "guessit"
REFERENCE = PROJECT / "reference" / "guessit"
CORRECT = [REFERENCE, *(PROJECT / "submissions" / "guessit" / name for name in ("amara", "chiyo", "jarek"))]
# Rewriting a program drops its comments.
ABOUT_COMMENTS = ("comments", "top-comment", "error-comments")


def source_in(folder):
    return (folder / "GuessIt.py").read_text(encoding="utf-8")


def played(source):
    result = grade(SPEC, {"GuessIt.py": source})
    in_python = [each for each in result.checks if each.kind != "manual" and each.section != "scratch"]
    return {each.id: each.status for each in in_python if each.id not in ABOUT_COMMENTS}


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("folder", CORRECT, ids=lambda folder: folder.name)
def test_in_unknown_words_only_the_hints_need_a_person(folder, seed):
    verdicts = played(scramble_messages(rename_variables(source_in(folder), seed, keep=["read_line"]), seed))
    assert verdicts.pop("hints") in ("pass", "review")
    assert set(verdicts.values()) == {"pass"}


@pytest.mark.parametrize("folder", CORRECT[:3], ids=lambda folder: folder.name)
def test_renaming_variables_changes_nothing(folder):
    assert set(played(rename_variables(source_in(folder), 3)).values()) == {"pass"}


@pytest.mark.parametrize(("student", "failed"), [("amara", set()), ("esme", {"hints"}), ("greta", {"win"})])
def test_the_dialogue_and_the_draws_are_enough(student, failed, monkeypatch):
    start = Program.start
    monkeypatch.setattr(Program, "start", lambda self, observe=(), **options: start(self, **options))
    verdicts = played(source_in(PROJECT / "submissions" / "guessit" / student))
    assert {id for id, status in verdicts.items() if status != "pass"} == failed


def test_a_plain_program_takes_few_runs(monkeypatch):
    runs, start = [], Program.start
    monkeypatch.setattr(Program, "start", lambda self, **options: runs.append(1) or start(self, **options))
    assert statuses(grade(SPEC, {"GuessIt.py": source_in(REFERENCE)}))["win"] == "pass"
    assert len(runs) < 40
