import json
import os
import re
import shlex
import signal

import pytest

from cli.course import CORRECT, CRASHES, RUBRIC, WRONG_SUM, Course, finish, wait_until

LONG_LINE = f"# {'long ' * 40}\n"


def problems(output):
    return re.findall(r"(?m)^Problem \d+: (.*?)(?: \(.*\))?$", output)


def test_points_that_wait_do_not_fail_a_correct_program(tmp_path):
    run = Course(tmp_path, ada=CORRECT).run("check", "../../specs/tip", cwd=tmp_path / "class/ada")
    assert run.returncode == 0
    assert "Of 9.25 points: 6.25 earned, 0 lost, 3 waiting for a person.\nThis is not a final mark" in run.stdout


def test_problems_come_in_the_order_to_fix_them(tmp_path):
    course = Course(tmp_path, ada=LONG_LINE + CRASHES.replace("1.18", "1.8"))
    rubric = RUBRIC.replace('["tip.py"]', '["tip.py", "extra.py"]')
    rubric += '[[check]]\nid = "extra"\npoints = 1\nrule = "line-length"\nfiles = ["extra.py"]\n'
    course.write({"specs/tip/rubric.toml": rubric})
    run = course.run("check", "tip", "class/ada")
    assert run.returncode == 1
    *first, style = problems(run.stdout)
    assert first == ["A file is missing or cannot run", "Asks again after letters", "Adds the tip"]
    assert "line" in style.lower()


def test_a_syntax_error_is_explained_once(tmp_path):
    run = Course(tmp_path, ada="if True\n    pass\n").run("check", "tip", "class/ada")
    assert problems(run.stdout) == ["A file is missing or cannot run"]
    assert run.stdout.count("SyntaxError") == 1 and "1 | if True" in run.stdout


def test_the_printed_command_replays_the_game(tmp_path):
    course = Course(tmp_path, **{"ada o'neil": WRONG_SUM})
    (command,) = re.findall("playgrade (replay .*)", course.run("check", "tip", "class/ada o'neil").stdout)
    run = course.run(*shlex.split(command))
    assert (run.returncode, run.stdout.splitlines()) == (
        0,
        [
            "python tip.py",
            "random * randint from 1 to 6 gave 3",
            "       | Table 3",
            "       | Bill? ",
            " typed > 100",
            "       | Total 180.0",
            "The program ended.",
        ],
    )


@pytest.mark.parametrize("output_format", ["text", "json"])
def test_a_hidden_check_shows_only_when_asked_for(tmp_path, output_format):
    course = Course(tmp_path, ada=CORRECT)
    command = ("check", "tip", "class/ada", "--format", output_format)
    passing = course.run(*command)
    course.write({"class/ada/tip.py": CORRECT.replace("* 1.18", "* 1.18 or 5")})
    failing = course.run(*command)
    assert (failing.returncode, failing.stdout, failing.stderr) == (0, passing.stdout, "")
    assert "SECRET" not in failing.stdout

    shown = course.run(*command, "--include-hidden")
    assert shown.returncode == 1 and "SECRET" in shown.stdout


def test_a_hidden_check_needs_no_reference_solution_from_a_student(tmp_path):
    course = Course(tmp_path, ada=CORRECT)
    course.write({"specs/tip/rubric.toml": RUBRIC.replace("hidden = true", "hidden = true\noracle = true")})
    assert course.run("check", "tip", "class/ada").returncode == 0


def test_ctrl_c_ends_a_check_quietly(tmp_path):
    with Course(tmp_path, ada=CORRECT + "# stall\n").start("check", "tip", "class/ada") as checker:
        wait_until((tmp_path / "stalled").exists)
        os.killpg(checker.pid, signal.SIGINT)
        run = finish(checker)
    assert (run.returncode, run.stderr.strip()) == (130, "Interrupted.")


def test_json_holds_the_contracts_fields(tmp_path):
    run = Course(tmp_path, ada=CORRECT + "# raise\n").run("check", "tip", "class/ada", "--format", "json")
    document = json.loads(run.stdout)
    (ada,) = document["submissions"]
    assert run.returncode == 3
    assert (document["format"], document["assignment"]) == (1, "tip")
    assert ada.items() >= {"id": "ada", "name": "ada", "score": 6.25, "pending": 3, "max": 9.25}.items()
    assert ada["checks"][1].items() >= {"id": "total", "status": "pass", "points": 4, "max": 4, "message": ""}.items()


def test_a_closed_pipe_does_not_change_the_exit_status(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    run = Course(tmp_path, ada=CORRECT).run("check", "tip", "class/ada", stdout=writing)
    os.close(writing)
    assert (run.returncode, run.stderr) == (0, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_output_that_cannot_be_written_is_reported(tmp_path):
    with open("/dev/full", "w") as full:
        run = Course(tmp_path, ada=CORRECT).run("check", "tip", "class/ada", stdout=full)
    assert (run.returncode, run.stderr) == (2, "Error: Cannot write to standard output: No space left on device.\n")
