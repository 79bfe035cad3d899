"""`playgrade verify`, with and without --mutants, on `compare` checks."""

import pytest

from playgrade.rubric.locate import find_assignment
from playgrade.verify.mutants.plan import plan_changes, read_reference
from support.comparing import RUBRIC, one_check, write_course
from support.pipeline import playgrade

STEPS = 'count = int(input("Enter a count: "))\nprint("It is done.")\nprint("Last step:", count * 7 + 0)\n'
FEW = "inputs = [{ integer = [2, 6] }]"


def test_each_other_solution_must_pass_every_check(tmp_path):
    done = playgrade("verify", write_course(tmp_path))
    assert done.returncode == 0 and "ok    also (in_pence.py): 6 of 6" in done.stdout
    in_coins = '[[check]]\nid = "coins"\npoints = 1\ndialogue = [{ send = "1" }, { number = 23 }]\n'
    done = playgrade("verify", write_course(tmp_path, RUBRIC + in_coins))
    assert done.returncode == 1 and "WRONG also (in_pence.py)" in done.stdout


@pytest.mark.parametrize(("wording", "is_reworded"), [("free", True), ("fixed", False), ("exact", False)])
def test_messages_are_reworded_only_where_students_may_and_other_solutions_are_left_alone(
    tmp_path, wording, is_reworded
):
    rubric = one_check("post.py", FEW, f'wording = "{wording}"', 'also = ["other.py"]')
    assignment = find_assignment(str(write_course(tmp_path, rubric, {"post.py": STEPS, "other.py": STEPS})))
    changes = plan_changes(assignment, read_reference(assignment))
    summaries = {change.summary for change in changes}
    assert "prompts in other words" in summaries and ("messages in other words" in summaries) == is_reworded
    assert {change.source.name for change in changes} == {"post.py"}


def test_harmless_changes_keep_their_points_and_a_bug_that_gives_another_solution_is_free(tmp_path):
    program = 'count = int(input("Enter a count: "))\nfirst = 0\nprint("It is", first + count * 7, "in all.")\n'
    reference = {"post.py": program, "other.py": program.replace("= 0", "= 1")}
    done = playgrade(
        "verify", write_course(tmp_path, one_check("post.py", FEW, 'also = ["other.py"]'), reference), "--mutants"
    )
    assert "1 of those free by the handout" in done.stdout and "first = 1" not in done.stdout
    assert "Harmless changes: 3 made, 0 docked\n" in done.stdout


def test_a_function_keeps_its_name_and_a_bug_beyond_the_inputs_is_missed(tmp_path):
    reference = {"post.py": "def price(kilos):\n    extra = 9 if kilos > 20 else 0\n    return kilos * 2 + extra\n"}
    done = playgrade("verify", write_course(tmp_path, one_check("post.py:price", FEW), reference), "--mutants")
    assert done.returncode == 1 and "MISSED off by one in post.py:price: kilos > 20 -> kilos >= 20" in done.stdout
    assert "price(20)" in done.stdout and " 0 docked" in done.stdout
