"""Tries a failed check again with the data files where the program had them on its author's computer."""

import posixpath
from collections.abc import Callable, Mapping
from fractions import Fraction

from msgspec.structs import replace

from playgrade.intake.working_folder import quoted_names
from playgrade.play.program import Program
from playgrade.process.interpreters import find_interpreter
from playgrade.rubric.model import Check
from playgrade.rubric.paths import is_safe_path
from playgrade.run.runner import Runner
from playgrade.verdict import DOCKED, Decided, Verdict

_FILE_ERRORS = ("FileNotFoundError", "FileExistsError")


def judge_in_own_folder(check: Check, program: Program, judge: Callable[[Program], Verdict]) -> Verdict:
    """Judge a program, and if it is docked, judge it again with its files laid out as its code expects them.

    Only the first run's evidence can be replayed, so a second verdict that is better but no pass goes to a person.
    """
    verdict, runner = judge(program), program.runner
    if verdict.status not in DOCKED or program.project or runner.timeout_budget.share < 1:
        return verdict
    moved, leftovers = _moved_files(runner), _leftovers(check, program)
    if not moved and not leftovers:
        return verdict
    files = {path: data for path, data in runner.files.items() if path not in leftovers}
    other = _judge_with(files | {path: runner.files[held] for path, held in moved.items()}, program, judge)
    if other.status == "pass":
        return other
    was_stopped = any(error in verdict.message and error not in other.message for error in _FILE_ERRORS)
    if other.share <= verdict.share and not was_stopped:
        return verdict
    changes = [*(f"{held} at {path}" for path, held in moved.items()), *(f"no old {path}" for path in leftovers)]
    message = f"{verdict.message} With {' and '.join(changes[:3])}, it gets further: {other.message}"
    return replace(verdict, status="review", share=Fraction(0), message=message, hint="")


def _moved_files(runner: Runner) -> dict[str, str]:
    """Return each path in the code that leads nowhere, or past a provided file, with the file that it must mean.

    An LMS drops a hand-in's folders, and an editor may start a program in the folder above its own.
    """
    by_name: dict[str, list[str]] = {}
    for path in runner.files.keys() - runner.sources.keys():
        by_name.setdefault(posixpath.basename(path).casefold(), []).append(path)
    provided = {posixpath.basename(path).casefold(): [path] for path in runner.provided}
    moved: dict[str, str] = {}
    for path in sorted({name for source in runner.sources.values() for name in quoted_names(source.text)}):
        name = posixpath.basename(path).casefold()
        held = provided.get(name) or ([] if path in runner.files else by_name.get(name, []))
        if len(held) == 1 and path not in runner.provided and is_safe_path(path) and _has_room(path, runner, moved):
            moved[path] = held[0]
    return moved


def _has_room(path: str, runner: Runner, moved: Mapping[str, str]) -> bool:
    """Whether no file stands where the path needs a folder, and no folder where it needs a file."""
    return not any(path.startswith(f"{each}/") or each.startswith(f"{path}/") for each in (*runner.files, *moved))


def _leftovers(check: Check, program: Program) -> list[str]:
    """Return the handed-in files that the check expects the program to write, which are left from its author's runs."""
    steps = [*(check.dialogue or ()), *(step for case in check.cases for step in case.files_after)]
    names = {step.wrote for step in steps if step.wrote} - set(check.provide)
    beside = {posixpath.join(posixpath.dirname(program.source.name), name) for name in names}
    return sorted((names | beside) & program.runner.files.keys() - program.sources.keys())


def _judge_with(files: Mapping[str, bytes], program: Program, judge: Callable[[Program], Verdict]) -> Verdict:
    outer = program.runner
    with Runner(files, outer.sources, outer.limits, outer.confinement, outer.absent, outer.today) as runner:
        runner.provided = outer.provided
        other = Program(program.source, runner, find_interpreter(program.source.python) or "", program.sibling)
        other.arguments = program.arguments
        try:
            return judge(other)
        except Decided as decided:
            return decided.verdict
