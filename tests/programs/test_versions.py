import pytest

from playgrade.play import Decided
from playgrade.process.interpreters import PYTHON2_SETTING, find_python2
from support import needs_python2, program_of

PYTHON2_BY_SYNTAX = "print 'hello'"
PYTHON2_BY_NAME = "print(raw_input('Name? '))"
PYTHON2_BY_PLAY = "if input('Pick a number: ') < 5:\n    print('small')"


def verdict_on(source, python):
    with pytest.raises(Decided) as caught, program_of(source, python=python):
        pass
    return caught.value.verdict


@needs_python2
@pytest.mark.parametrize("accepted", [["3", "2.7"], ["2.7", "3"]])
@pytest.mark.parametrize(
    ("source", "version"),
    [
        (PYTHON2_BY_SYNTAX, "2.7"),
        (PYTHON2_BY_NAME, "2.7"),
        (PYTHON2_BY_PLAY, "2.7"),
        ("print(f'{1}')", "3"),
        ("print(input('Pick a number: ').isdigit())", "3"),
    ],
)
def test_a_file_runs_under_the_version_that_suits_it(source, version, accepted):
    with program_of(source, python=accepted) as program:
        assert program.source.python == version


@needs_python2
@pytest.mark.parametrize("accepted", [["3", "2.7"], ["2.7", "3"]])
def test_where_both_suit_the_first_wins(accepted):
    with program_of("try: input = raw_input\nexcept NameError: pass\nprint(input())", python=accepted) as program:
        assert program.source.python == accepted[0]


@needs_python2
@pytest.mark.parametrize(
    "source",
    [
        "def parse(prompt, raw_input):\n    return int(raw_input)\nprint(parse('', input()))",
        "for raw_input in [input()]:\n    print(raw_input)",
    ],
)
def test_a_variable_called_raw_input_is_no_sign_of_python2(source):
    with program_of(source, python=["3", "2.7"]) as program:
        assert program.source.python == "3"


@needs_python2
def test_python2_input_evaluates_what_is_typed():
    with program_of("print input() + 1\nprint input()", python=["2.7"]) as program:
        session = program.play(["2", "abc"])
    assert session.turns[1].reply == "3\n"
    assert session.ending.errors[0] == "NameError"


@needs_python2
def test_python2_needs_its_coding_line_as_it_really_does():
    assert "outside ASCII" in verdict_on("print 'é'", ["2.7"]).message
    with program_of("# coding: utf-8\nprint 'é'", python=["2.7"]) as program:
        assert program.start().output == "é\n"


@pytest.mark.parametrize("source", [PYTHON2_BY_SYNTAX, PYTHON2_BY_NAME, PYTHON2_BY_PLAY])
def test_without_python2_its_programs_go_to_a_person(source, monkeypatch):
    monkeypatch.setenv(PYTHON2_SETTING, "/no/such/python")
    verdict = verdict_on(source, ["3", "2.7"])
    assert verdict.status == "review"
    assert PYTHON2_SETTING in verdict.message


def test_without_python2_a_plain_syntax_error_still_fails(monkeypatch):
    monkeypatch.setenv(PYTHON2_SETTING, "/no/such/python")
    verdict = verdict_on("x = 1\nif x\n    print(x)", ["3", "2.7"])
    assert (verdict.status, verdict.lines[0].line) == ("fail", 2)


def test_python2_fails_where_the_rubric_does_not_accept_it():
    assert "print(...)" in verdict_on(PYTHON2_BY_SYNTAX, ["3"]).hint


def test_a_dead_shim_is_passed_over(tmp_path, monkeypatch):
    for folder, script in (("dead", "exit 127"), ("live", "printf /the/real/python")):
        shim = tmp_path / folder / "python2.7"
        shim.parent.mkdir()
        shim.write_text(f"#!/bin/sh\n{script}\n")
        shim.chmod(0o755)
    monkeypatch.delenv(PYTHON2_SETTING, raising=False)
    monkeypatch.setenv("PYENV_ROOT", str(tmp_path))
    monkeypatch.setenv("PATH", f"{tmp_path}/dead:{tmp_path}/live")
    assert find_python2() == "/the/real/python"
