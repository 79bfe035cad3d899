"""Nothing that a hand-in does keeps a batch from ending."""

import random

import pytest

from cli.course import CORRECT, Course
from playgrade.analysis.components import Components
from playgrade.checks import judge, rule
from playgrade.rules import constructs
from playgrade.run import timeout_budget
from playgrade.verdict import Decided
from support import program_of

pytestmark = pytest.mark.slow

# The raw lock waits by the real clock.
DRIPS = """
import _thread
lock = _thread.allocate_lock()
while True:
    print(end=".", flush=True)
    lock.acquire(timeout={})
"""


@pytest.mark.parametrize(("pause", "runner"), [(0.5, ""), (0.05, ""), (0.5, "portable")])
def test_a_trickle_of_output_does_not_keep_a_run_alive(monkeypatch, pause, runner):
    monkeypatch.setenv("PLAYGRADE_RUNNER", runner)
    with program_of(DRIPS.format(pause), seconds=0.2) as program:
        assert program.start().ending.how == "stalled"


def test_runs_that_each_keep_their_limit_still_share_a_total(monkeypatch):
    monkeypatch.setattr(timeout_budget, "MAX_TOTAL_LIMITS", 0.1)
    with program_of("sum(range(2_000_000))") as program, pytest.raises(Decided, match="all of a hand-in's time"):
        for seed in range(200):
            assert program.play([], seed=seed).ending.normal


def test_a_hand_in_has_a_deadline_whatever_a_player_waits_for(judged, monkeypatch):
    monkeypatch.setattr(judge, "MIN_HAND_IN_SECONDS", 1)
    monkeypatch.setattr(judge, "WALL_FACTOR", 0)
    player = "def play(program):\n    while True:\n        try: program.play([])\n        except Exception: pass"
    result = judged('player = "stuck.py:play"', "print(1)", spec={"stuck.py": player})
    assert (result.status, result.message) == ("error", judge.OUT_OF_TIME.message)


def chain(length, last="pass"):
    return "".join(f"def f{n}(): f{n + 1}()\n" for n in range(length)) + f"def f{length}(): {last}\nf0()\n"


FORBIDS_RECURSION = 'rule = "constructs"\noptions = { forbidden = ["recursion"] }'


def test_a_rule_that_takes_too_long_goes_to_a_person(judged, monkeypatch):
    monkeypatch.setattr(rule, "CPU_SECONDS", 0.001)
    result = judged(FORBIDS_RECURSION, chain(2000))
    assert result.status == "review" and "too large" in result.message


@pytest.mark.parametrize(("last", "status"), [("pass", "pass"), ("f0()", "fail")])
def test_recursion_is_found_by_following_each_function_once(judged, monkeypatch, last, status):
    followed = []
    monkeypatch.setattr(constructs, "Components", lambda step: Components(lambda n: followed.append(n) or step(n)))
    assert judged(FORBIDS_RECURSION, chain(1500, last)).status == status
    assert len(followed) == 1501


@pytest.mark.parametrize("seed", range(20))
def test_two_nodes_share_a_component_if_each_reaches_the_other(seed):
    chance = random.Random(seed)
    edges = {node: chance.sample(range(12), chance.randrange(3)) for node in range(12)}
    reach = {node: {node} for node in edges}
    for _ in edges:
        reach = {node: seen.union(*(edges[each] for each in seen)) for node, seen in reach.items()}
    components = Components(edges.get)
    for a in edges:
        assert {b for b in edges if components.of(a) == components.of(b)} == {b for b in reach[a] if a in reach[b]}


def test_any_name_is_graded_under_an_ascii_locale(tmp_path):
    course = Course(tmp_path, **{"Zoë": CORRECT})
    done = course.grade(env={"LC_ALL": "POSIX", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert (done.returncode, course.scores()) == (0, {"Zoë": 7.25})
    assert (course.out / "feedback/Zoë.html").is_file()
