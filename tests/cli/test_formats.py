"""`check --format`, `--min-score` and `--confined`."""

import json
import re
import sys
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from playgrade.grading.untrusted import _Unprivileged
from playgrade.report.github import annotations, step_summary
from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.verdict import SourceLine
from support import write_files
from support.pipeline import (
    BROKEN_PLAYER,
    CORRECT,
    CRASHES,
    FAILS_HIDDEN,
    LONG_LINE,
    MARKER,
    PLAYGRADE,
    RUBRIC,
    playgrade,
    run,
    without_file_confinement,
    write_course,
)

FORMATS = ["text", "json", "junit", "github", "gradescope"]
UNRULY = r"""
input("Bill? ")
print("::error::forged\n  ::stop-commands::x\n##[error]forged\n\x00\x07\x0c\ufffe ]]> `````\n```\n<img src=x>")
raise ValueError("one %0A\r\n::error::forged ##[error]x \x01\udcff <img src=x>\nthree")
"""


@pytest.fixture(autouse=True)
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(write_course(tmp_path))
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)


def check(source, output_format, *options, name="tip.py"):
    write_files("ada", {name: source})
    Path("summary.md").write_text("")
    return playgrade("check", "tip", "ada", "--format", output_format, *options)


def commands(log):
    """The lines that a runner would obey."""
    return [line for line in log.splitlines() if line.lstrip().startswith("::") or "##[" in line]


def result_of(*checks):
    return SubmissionResult("ada", "ada", Decimal(0), Decimal(0), Decimal(len(checks)), checks)


def failure(id, message, **fields):
    return CheckResult(id, "fail", Decimal(0), Decimal(1), message, **fields)


@pytest.mark.parametrize("output_format", FORMATS)
def test_the_exit_status_is_the_same_in_every_format(output_format):
    assert check(CORRECT, output_format).returncode == 0
    assert check(CRASHES, output_format).returncode == 1
    write_files(".", BROKEN_PLAYER)
    assert check(CRASHES, output_format, "--min-score", "0").returncode == 3


@pytest.mark.parametrize("output_format", FORMATS)
def test_a_hidden_check_leaves_no_trace_unless_it_is_asked_for(output_format):
    def seen(source, *options):
        done = check(source, output_format, *options)
        return done.returncode, done.stdout, done.stderr, Path("summary.md").read_text()

    assert seen(CORRECT) == seen(FAILS_HIDDEN)
    assert MARKER not in str(seen(FAILS_HIDDEN))
    status, output, *_ = seen(FAILS_HIDDEN, "--include-hidden")
    assert status == 1 and MARKER in output


@pytest.mark.parametrize(("least", "status"), [("0", 0), ("7.1", 0), ("7.11", 1)])
def test_min_score_counts_waiting_points_and_forgives_failures(least, status):
    done = check(CRASHES, "json", "--min-score", least)
    assert json.loads(done.stdout)["submissions"][0]["score"] == 4.1
    assert done.returncode == status
    assert ("below the 7.11 points needed even with the 3 that wait" in done.stderr) == bool(status)


def test_min_score_counts_a_waiting_bonus():
    write_course(".", RUBRIC + "bonus = true\n")
    assert check(CORRECT, "text", "--min-score", "9.3").returncode == 0
    assert check(CORRECT, "text", "--min-score", "9.31").returncode == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--min-score", "nan"], "not a number of points"),
        (["--min-score=-1"], "not a number of points"),
        (["--private", "."], "without --confined"),
        (["--watch", "--confined"], "cannot go with --confined"),
    ],
)
def test_bad_options_are_refused(options, cause):
    done = check(CORRECT, "text", *options)
    assert done.returncode == 2 and cause in done.stderr


def test_junit_has_a_case_for_each_check_and_the_log_has_the_text():
    write_files(".", BROKEN_PLAYER)
    done = check(CRASHES, "junit")
    (suite,) = ElementTree.fromstring(done.stdout)
    outcomes = {case.get("name").partition(":")[0]: [each.tag for each in case] for case in suite.iter("testcase")}
    assert outcomes == {
        "total": [],
        "letters": ["failure"],
        "short-lines": [],
        "names": ["skipped"],
        "broken": ["error"],
    }
    assert [suite.get(count) for count in ("tests", "failures", "errors", "skipped")] == ["5", "1", "1", "1"]
    assert "typed > abc" in suite.find("testcase/failure").text
    assert "typed > abc" in done.stderr


def test_junit_keeps_a_students_text_as_text():
    done = check(UNRULY, "junit")
    text = ElementTree.fromstring(done.stdout).find(".//failure").text
    assert "]]>" in text and "\\x01" in text and "<img src=x>" in text
    assert done.stdout.isascii() and not commands(done.stdout + done.stderr)


def test_github_annotates_the_file_where_it_really_is():
    done = check(CRASHES, "github", name="lab, 1/Tip.py")
    (command,) = commands(done.stdout)
    assert command.startswith(
        "::error file=ada/lab%2C 1/Tip.py,line=2,title=Asks again%2C after letters%3A 100%25 (0 of 2.2)::After 'abc'"
    )
    assert "| Adds the tip | passed | 4.1 of 4.1 |" in Path("summary.md").read_text()


def test_github_gives_no_line_of_a_notebooks_json():
    cells = [{"cell_type": "code", "source": source} for source in ("x = 1", CRASHES)]
    write_course(".", RUBRIC.replace('["tip.py"]', '[["tip.py", "tip.ipynb"]]'))
    done = check(json.dumps({"nbformat": 4, "cells": cells}), "github", name="tip.ipynb")
    (command,) = commands(done.stdout)
    assert command.startswith("::error file=ada/tip.ipynb,title=") and "cell 2, line 2" in command


def test_github_obeys_no_command_of_the_students_and_the_plain_log_has_every_line():
    done = check(UNRULY, "github")
    made = commands(done.stdout)
    assert "one %250A" in made[0]
    assert all(command.startswith("::error file=ada/tip.py,line=") and "##[" not in command for command in made)
    plain = [line.strip() for line in done.stdout.splitlines() if line not in made]
    assert {"| ::error::forged", "|   ::stop-commands::x", "| # #[error]forged"} <= set(plain)
    page = MarkdownIt("commonmark").enable("table").render(Path("summary.md").read_text())
    assert "&lt;img src=x&gt;" in page and "<img" not in page and "<table>" in page


def test_a_failure_of_three_lines_stays_three_lines():
    player = r"""
        from playgrade.play import failed

        def play(program):
            return failed("One.\nTwo.\nThree.", program.start())
    """
    write_files(".", BROKEN_PLAYER | {"specs/tip/broken.py": player})
    log = check(CORRECT, "github").stdout
    assert "\n  One.\n  Two.\n  Three.\n" in log and "::One.%0ATwo.%0AThree." in log


def test_github_gets_no_more_than_it_shows():
    lines = tuple(SourceLine("a.py", number, "x") for number in range(1, 30))
    checks = [
        failure(f"c{number}", f"{number} " + "word\n" * 900, lines=lines, hint="é " * 9000) for number in range(3)
    ]
    made = list(annotations(result_of(*checks), lambda name: name))
    assert len(made) == 10 and {re.search("title=(c.)", command)[1] for command in made[:3]} == {"c0", "c1", "c2"}
    assert max(len(command.replace("%0A", "\n")) for command in made) < 4096

    many = [failure(f"c{number}", str(number), hint="語" * 9000) for number in range(60)]
    summary = step_summary("<b>|Tip", result_of(*many), [])
    assert len(summary.encode()) < 2**20 and "The log has everything" in summary
    assert "<h2>&lt;b&gt;|Tip</h2>" in MarkdownIt().render(summary[:100])


def test_a_summary_that_cannot_be_written_changes_no_outcome(monkeypatch):
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "absent/summary.md")
    done = check(CORRECT, "github")
    assert done.returncode == 0 and "summary could not be written" in done.stderr


def test_gradescope_gets_the_total_after_floors_and_caps_and_no_score_for_what_waits():
    done = check(CORRECT + LONG_LINE, "gradescope", "--include-hidden")
    document = json.loads(done.stdout)
    assert document["score"] == 6.5
    assert [(test.get("score"), test.get("status"), test["visibility"]) for test in document["tests"]] == [
        (4.1, "passed", "visible"),
        (2.2, "passed", "visible"),
        (1, "passed", "hidden"),
        (-1, "failed", "visible"),
        (None, None, "visible"),
    ]


def test_gradescope_shows_nothing_that_depends_on_a_hidden_check():
    def shown(source):
        document = json.loads(check(source, "gradescope", "--include-hidden").stdout)
        score = document.pop("score")  # Gradescope withholds it while a test is hidden
        return score, document | {"tests": [test for test in document["tests"] if test["visibility"] == "visible"]}

    (full, first), (less, second) = shown(CORRECT), shown(FAILS_HIDDEN)
    assert (full, less) == (6.5, 6.3)
    assert first == second and MARKER not in str(second) and second["stdout_visibility"] == "hidden"


def test_gradescope_renders_no_text_as_html():
    done = check(UNRULY, "gradescope")
    document = json.loads(done.stdout)
    assert "<img src=x>" in document["tests"][0]["output"] and not commands(done.stdout)
    assert [document[key] for key in ("output_format", "test_output_format", "test_name_format")] == ["text"] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="The layers that are taken away are Linux's.")
def test_confined_runs_nothing_where_the_results_are_within_reach(tmp_path_factory):
    ran = tmp_path_factory.mktemp("outside") / "ran"
    write_files("ada", {"tip.py": f"open({str(ran)!r}, 'w')"})
    command = [PLAYGRADE, "check", "tip", "ada", "--format", "json"]
    done = run(*without_file_confinement(*command, "--confined", "--private", "/"))
    (result,) = json.loads(done.stdout)["submissions"]
    assert done.returncode == 3 and not ran.exists()
    assert [check["status"] for check in result["checks"]] == ["error", "error", "error", "review"]
    assert "The program was not run" in result["checks"][0]["message"]
    run(*without_file_confinement(*command))
    assert ran.exists()


def test_only_python_may_fall_back_on_the_unprivileged_user():
    fallback = _Unprivileged().hiding(Path("specs"))
    assert not fallback.required and replace(fallback, host=("node",)).required
