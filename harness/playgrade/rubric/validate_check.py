"""Checks that one check of a rubric makes sense for its kind."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET

from playgrade.rubric.model import (
    KINDS,
    Answer,
    Case,
    Check,
    Drawn,
    Kind,
    Rubric,
    ScriptedDraw,
    Step,
    file_run_by,
    non_default_keys,
    split_target,
)
from playgrade.rubric.paths import PATH_ADVICE, is_safe_path
from playgrade.rubric.problems import KeyPath, Problem, suggest, under
from playgrade.rubric.validate_compare import compare_problems
from playgrade.rubric.validate_values import json_problems, line_problems
from playgrade.scratch_project import is_project

KINDS_THAT_TAKE: dict[str, tuple[Kind, ...]] = {
    "run": ("dialogue", "player", "pytest", "doctest"),
    "arguments": ("compare", "dialogue", "call", "doctest", "pytest", "player"),
    "provide": ("compare", "dialogue", "call", "doctest", "pytest", "student_tests", "player"),
    "ignore": ("dialogue", "call"),
    "files": ("rule", "manual"),
    "random": ("dialogue", "call"),
    "tolerance": ("compare", "dialogue", "call", "doctest"),
    "oracle": ("dialogue", "call"),
    "answers": ("dialogue",),
    "bad_input": ("dialogue",),
    "cases": ("call",),
    "options": ("rule", "player"),
    "each": ("rule",),
    **dict.fromkeys(("inputs", "examples", "end_input", "wording", "any_order", "also", "vary"), ("compare",)),
    **dict.fromkeys(("tests_of", "faulty", "own_code", "min_tests"), ("student_tests",)),
}
PROGRAM_SUFFIXES = (".py", ".ipynb")
_FILE_KEYS = frozenset({"wrote", "expect", "reject", "text", "ignore", "number", "tolerance"})


def check_problems(check: Check, written: dict[str, Any], rubric: Rubric) -> Iterator[Problem]:
    """Yield what is wrong with one check.

    `written` is the check's table, which tells a key that was left out from one set to its default.
    """
    if not check.kinds:
        yield Problem((), f"has no kind. Give it one of: {', '.join(KINDS[:-1])}, manual = true.")
        return
    if len(check.kinds) > 1:
        yield Problem((), f"has more than one kind: {' and '.join(check.kinds)}. Make a check of each.")
        return
    for key, kinds in KINDS_THAT_TAKE.items():
        if key in written and check.kind not in kinds:
            yield Problem((key,), f"belongs to a {' or '.join(kinds)} check, and this is a {check.kind} check.")
    yield from _point_problems(check)
    yield from _file_problems(check, rubric)
    yield from under(("random",), _random_problems(check.random))
    for index, argument in enumerate(check.arguments):
        if "\0" in str(argument):
            yield Problem(("arguments", index), "holds a null character, which no command line can.")
    if check.provide and rubric.programs and (file := file_run_by(check, rubric)) in check.provide:
        yield Problem(("provide",), f'"{file}" is the program that this check runs, so it must be the student\'s.')
    for index, answer in enumerate(check.answers):
        if isinstance(answer, Answer):
            yield from under(("answers", index), _answer_problems(answer))
    answers_by_rule = any(isinstance(answer, Answer) for answer in check.answers)
    if check.bad_input and not answers_by_rule and not any(step.types for step in check.dialogue or ()):
        yield Problem(("bad_input",), "needs a dialogue that types a valid line, with send or choose.")
    if check.compare is not None:
        yield from compare_problems(check, written)
    if check.doctest is not None:
        from playgrade.rubric.doctests import doctest_problems

        yield from under(("doctest",), doctest_problems(check.doctest, allows_python2="2.7" in rubric.python))
    if check.student_tests is not None:
        yield from _student_tests_problems(check)
    if check.dialogue is not None:
        yield from under(("dialogue",), _dialogue_problems(check.dialogue, bool(check.oracle)))
    if check.call is not None:
        if not check.cases:
            yield Problem(("cases",), "a call needs at least one, such as cases = [{ args = [2], returns = 4 }].")
        for index, case in enumerate(check.cases):
            if not written["cases"][index] and not check.oracle:
                yield Problem(("cases", index), "is empty. Give it args, or what it returns or prints.")
            yield from under(("cases", index), _case_problems(case))


def _student_tests_problems(check: Check) -> Iterator[Problem]:
    if check.tests_of is None:
        yield Problem((), 'needs the file that the tests are of, such as tests_of = "jar.py".')
    elif check.tests_of == check.student_tests:
        yield Problem(("tests_of",), "must name the code under test, and not the tests themselves.")
    if not (check.student_tests or "").endswith(".py"):
        yield Problem(("student_tests",), "must name a .py file.")
    if check.own_code and check.faulty:
        yield Problem(("faulty",), "has no use with own_code, where the tests need only pass. Make a check of each.")
    names: dict[KeyPath, str | None] = {("faulty", index): name for index, name in enumerate(check.faulty)}
    for at, name in {("tests_of",): check.tests_of, **names}.items():
        if name is not None and not (is_safe_path(name) and name.endswith(".py")):
            yield Problem(at, f'"{name}" must name a .py file in the reference solution\'s folder.')


def _point_problems(check: Check) -> Iterator[Problem]:
    if check.bonus and check.points < 0:
        yield Problem(("bonus",), "a bonus cannot have negative points. For a deduction, leave bonus out.")
    least, most = sorted((0, check.points))
    for index, band in enumerate(check.bands):
        ends = band.points if isinstance(band.points, tuple) else (band.points,)
        if not all(least <= end <= most for end in ends):
            yield Problem(("bands", index, "points"), f"must lie within the check's points, {least:g} to {most:g}.")


def _file_problems(check: Check, rubric: Rubric) -> Iterator[Problem]:
    names = [name for entry in rubric.entries for name in entry]
    used: dict[KeyPath, str] = {("files", index): name for index, name in enumerate(check.files or ())}
    if check.run is not None:
        used["run",] = check.run
    if check.student_tests is not None:
        used["student_tests",] = check.student_tests
    if check.own_code and check.tests_of is not None:
        used["tests_of",] = check.tests_of
    if check.call is not None:
        file, _, function = check.call.rpartition(":")
        if file and function.count(".") <= 1 and all(part.isidentifier() for part in function.split(".")):
            used["call",] = file
        else:
            yield Problem(("call",), f'"{check.call}" must be like "game.py:function" or "game.py:Class.method".')
    if check.compare is not None:
        used["compare",] = split_target(check.compare)[0]
    for at, name in used.items():
        if name not in names:
            yield Problem(at, f'"{name}" is not in files or optional_files. {suggest(name, names)}')
        elif check.kind in ("player", "dialogue") and is_project(name):
            continue
        elif check.kind != "manual" and not name.lower().endswith(PROGRAM_SUFFIXES):
            yield Problem(at, f'"{name}" is neither a Python file nor a notebook.')
    if check.files == []:
        yield Problem(("files",), "must not be empty. Name a file, or leave the key out.")
    elif check.kind not in ("manual", "call") and not used and not rubric.programs:
        yield Problem((), "needs a program, and the rubric's files hold no .py or .ipynb file.")


def _dialogue_problems(steps: list[Step], has_oracle: bool) -> Iterator[Problem]:
    if not steps and not has_oracle:
        yield Problem((), "is empty. Add a step such as { expect = 'total' } or { exit = 0 }.")
    has_ended = input_has_ended = False
    for index, step in enumerate(steps):
        yield from under((index,), _step_problems(step, has_ended))
        if input_has_ended and (step.types or step.end_input):
            yield Problem((index,), "can never pass: the input has already ended.")
        has_ended = has_ended or step.exit is not None
        input_has_ended = input_has_ended or step.end_input


def _step_problems(step: Step, has_ended: bool) -> Iterator[Problem]:
    if step == Step():
        yield Problem((), "is empty.")
    if step.tolerance is not None and step.number is None:
        yield Problem(("tolerance",), "needs a number in the same step.")
    if step.ignore is not None and step.text is None:
        yield Problem(("ignore",), "needs a text in the same step.")
    if step.wrote is not None and not is_safe_path(step.wrote):
        yield Problem(("wrote",), f'"{step.wrote}" is not a name inside the program\'s folder. {PATH_ADVICE}')
    if isinstance(step.exit, int) and not 0 <= step.exit <= 255:
        yield Problem(("exit",), "must be from 0 to 255.")
    if (has_ended and (step.types or step.end_input)) or (step.asks_again and (has_ended or step.exit is not None)):
        yield Problem((), "can never pass: a program that has ended asks for nothing.")
    yield from line_problems(("send",), step.send)
    if step.bad_input and not step.types:
        yield Problem(("bad_input",), "needs the valid line in the same step, as send or choose.")
    yield from _pattern_problems(expect=step.expect, reject=step.reject, choose=step.choose)


def _answer_problems(answer: Answer) -> Iterator[Problem]:
    if answer.send is None and answer.choose is None:
        yield Problem((), "needs send or choose: what to type at this prompt.")
    yield from line_problems(("send",), answer.send)
    yield from _pattern_problems(prompt=answer.prompt, choose=answer.choose)


def _random_problems(draws: list[Drawn]) -> Iterator[Problem]:
    for index, draw in enumerate(draws):
        if not isinstance(draw, ScriptedDraw):
            yield from json_problems((index,), draw)
            continue
        keys = [key for key in ScriptedDraw.__struct_fields__ if getattr(draw, key)]
        if keys not in (["pick", "of"], ["shuffle"], ["order"]):
            yield Problem((index,), "must be like { pick = 3, of = 6 }, { shuffle = [7, 9, 8] } or { order = [2, 1] }.")
        elif (draw.pick or 0) > (draw.of or 0):
            yield Problem((index, "pick"), f"must be from 1 to {draw.of}.")
        elif sorted(draw.order) != list(range(1, len(draw.order) + 1)):
            yield Problem((index, "order"), f"must hold each position from 1 to {len(draw.order)} once.")
        yield from json_problems((index, "shuffle"), draw.shuffle)


def _pattern_problems(**patterns: str | None) -> Iterator[Problem]:
    for key, pattern in patterns.items():
        if pattern == "":
            yield Problem((key,), "must not be empty.")
        elif pattern and (error_text := _pattern_error(pattern)):
            advice = " To look for plain words, use the key text." if key in ("expect", "reject") else ""
            yield Problem((key,), error_text + ("" if "\b" in pattern else advice))


def _pattern_error(pattern: str) -> str:
    import regex

    if "\b" in pattern:
        return r"""holds a backspace, which is what "\b" means in double quotes. Write it in 'single quotes'."""
    try:
        regex.compile(pattern)
    except Exception as error:  # the package also lets ValueError, KeyError and others through
        return f"is not a valid regular expression: {error}."
    return ""


def _case_problems(case: Case) -> Iterator[Problem]:
    expectations = {"returns": case.returns is not UNSET, "returns_none": case.returns_none, "raises": case.raises}
    stated = [key for key, is_stated in expectations.items() if is_stated]
    if len(stated) > 1:
        yield Problem((), f"cannot have both {stated[0]} and {stated[1]}.")
    if case.raises is not None and not all(part.isidentifier() for part in case.raises.split(".")):
        yield Problem(("raises",), 'must be the name of an exception, such as "ValueError".')
    for index, line in enumerate(case.input):
        yield from line_problems(("input", index), line)
    for index, step in enumerate(case.files_after):
        if step.wrote is None or not _FILE_KEYS.issuperset(non_default_keys(step)):
            yield Problem(("files_after", index), 'must be like { wrote = "out.txt", text = "..." }.')
        yield from under(("files_after", index), _step_problems(step, has_ended=False))
    yield from under(("random",), _random_problems(case.random or []))
    for key in ("args", "kwargs", "globals", "returns", "globals_after"):
        yield from json_problems((key,), getattr(case, key))
