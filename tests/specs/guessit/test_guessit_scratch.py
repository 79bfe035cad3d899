"""Small projects, each odd or faulty in one way, with the verdicts that do not pass."""

import pytest

from playgrade.grading.grader import ReusableResults, grade_checks
from playgrade.grading.replay import replay_game
from playgrade.process.confinement import Confinement
from playgrade.rubric.locate import find_assignment
from playgrade.scratch.host import Host
from support import PROJECT, checks_of, grade, submission_of
from support.projects import ANSWER, FLAG, ask, make_project, needs_engine, pick, project_of, put, read, say

SPEC = PROJECT / "specs" / "guessit"
AUTOMATED = ("file", "range", "hints", "win", "notes")
SECRET = read("secret")
HIGH, LOW, WON = say("Too high"), say("Too low"), say("You win!")
REFERENCE = make_project.build()
GENERATED = {
    "reference/guessit": REFERENCE,
    "submissions/guessit/amara": REFERENCE,
    "submissions/guessit/esme": make_project.build(when_above=" is too low.", when_below=" is too high."),
    "submissions/guessit/hamid": make_project.build(notes=""),
    "submissions/guessit/farid": REFERENCE[: len(REFERENCE) // 2],
}


def game(start=(FLAG,), secret=None, high=HIGH, low=LOW, won=(WON,)):
    wrong_guess = [("doIfElse", (">", ANSWER, SECRET), [high], [low]), ask()]
    return [*start, put("secret", secret or pick()), ask(), ("doUntil", ("=", ANSWER, SECRET), wrong_guess), *won]


def not_passed(files):
    checks = checks_of(grade(SPEC, files))
    return {id: checks[f"scratch-{id}"].status for id in AUTOMATED if checks[f"scratch-{id}"].status != "pass"}


def every(status, ids=("range", "hints", "win")):
    return dict.fromkeys(ids, status)


def when(message, *blocks):
    return [("EventHatMorph", message), *blocks]


def watching(sign, block):
    return [FLAG, ("doForeverIf", (sign, ANSWER, SECRET), [("say:", block[1])])]


CASES = {
    "plain": ([game()], {}),
    "offset": ([game(secret=("+", pick(0, 99), 1))], {}),
    "name-first": ([game([FLAG, ask("What is your name?")])], {}),
    "key": ([game([("KeyEventHatMorph", "space")])], {}),
    "held-key": ([game([FLAG, ("doWaitUntil", ("keyPressed:", "up arrow"))])], {}),
    "click": ([game([("MouseClickEventHatMorph", "Scratch-MouseClickEvent")])], {}),
    "no-hat": ([game([])], {}),
    "animated": ([game(), [FLAG, ("doForever", [("xpos:", pick(-50, 50)), ("nextCostume",)])]], {}),
    "broadcast": ([game(high=("broadcast:", "a"), low=("broadcast:", "b")), when("a", HIGH), when("b", LOW)], {}),
    "watchers": ([game(high=("say:", ""), low=("say:", "")), watching(">", HIGH), watching("<", LOW)], {}),
    "one-to-ten": ([game(secret=pick(1, 10), won=[WON, ("nextCostume",)])], {"range": "fail"}),
    "fixed": ([game(secret=42)], {"range": "fail"}),
    "swapped": ([game(high=LOW, low=HIGH)], {"hints": "fail"}),
    "no-direction": ([game(high=say("No"), low=say("No"))], {"hints": "fail"}),
    "silent-win": ([game(won=[])], {"win": "fail"}),
    "no-game": ([[FLAG, say("Hello")]], every("fail")),
    "costume-hints": ([game(high=("lookLike:", "one"), low=("lookLike:", "two"))], {"hints": "review"}),
    "variable-hints": ([game(high=put("other", "down"), low=put("other", "up"))], {"hints": "review"}),
    "flashed-hints": ([game(high=("say:", "Too high"), low=("say:", "Too low"))], {"hints": "review"}),
    "sound-win": ([game(won=[("playSound:", "cheer")])], {"win": "review"}),
    "level-by-key": ([game(secret=pick(1, 10)), [("KeyEventHatMorph", "h"), say("Hard")]], {"range": "review"}),
    "keys-only": ([[("KeyEventHatMorph", "1"), HIGH]], every("review")),
    "touch-to-start": ([game([FLAG, ("doWaitUntil", ("touching:", "mouse"))])], every("review")),
    "one-guess": (
        [[*game()[:3], ("doIfElse", ("=", ANSWER, SECRET), [WON], game()[3][2][:1])]],
        every("review", ["hints", "win"]),
    ),
}


@needs_engine
@pytest.mark.parametrize(("scripts", "expected"), CASES.values(), ids=CASES)
def test_a_project_is_docked_only_for_a_proven_fault(scripts, expected):
    assert not_passed({"GuessIt.sb": project_of(*scripts)}) == expected


@needs_engine
def test_blank_notes_cost_three_marks():
    result = grade(SPEC, {"GuessIt.sb": project_of(game(), notes=" \n")})
    assert (checks_of(result)["scratch-notes"].points, result.score) == (-3, 0.5)


def test_a_missing_project_earns_nothing_and_deducts_nothing():
    checks = [check for check in grade(SPEC, {"GuessIt.py": "pass"}).checks if check.section == "scratch"]
    assert {(check.status, check.points) for check in checks} == {("fail", 0), ("blocked", 0)}


@pytest.mark.parametrize("name", ["my game.sb", "my game"])
def test_a_project_under_another_name_goes_to_a_person(name):
    assert not_passed({name: REFERENCE}) == every("review", AUTOMATED)


def test_once_the_engine_gives_up_no_verdict_is_kept_for_a_regrade(monkeypatch):
    monkeypatch.setattr(Host, "exchange", lambda host, *_: host._give_up("it stopped responding"))
    assignment, submission = find_assignment("guessit"), submission_of({"GuessIt.sb": REFERENCE})
    grading = grade_checks(assignment.rubric.checks, assignment, submission, Confinement.BEST, ReusableResults())
    assert checks_of(grading.result)["scratch-hints"].status == "review"
    assert grading.reusable_ids == ()


@pytest.mark.parametrize("folder", GENERATED)
def test_the_files_are_what_the_generator_writes(folder):
    assert (PROJECT / folder / "GuessIt.sb").read_bytes() == GENERATED[folder]


@needs_engine
def test_a_failed_game_can_be_replayed():
    files = {"GuessIt.sb": project_of(game(high=LOW, low=HIGH))}
    transcript = checks_of(grade(SPEC, files))["scratch-hints"].transcript
    assert replay_game(find_assignment(str(SPEC)), submission_of(files), transcript.game) == transcript
