"""Works out the right and the faulty versions that students' tests are run on."""

import ast
import dataclasses
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import PurePosixPath

from msgspec.structs import replace

from playgrade.checks.judge import judge, program_for
from playgrade.checks.student_tests.judge import problem_on_reference
from playgrade.checks.student_tests.trial import Fault, Versions, run_trial
from playgrade.compare.planning import plan_check
from playgrade.errors import UsageError
from playgrade.intake.submission import Submission
from playgrade.mutation.bugs import plant_bugs
from playgrade.mutation.changes import Change, called_name, with_imports
from playgrade.programs.hand_in import open_programs
from playgrade.rubric.model import Assignment, Check, file_run_by
from playgrade.source import Source
from playgrade.text.encoding import to_text
from playgrade.verdict import DOCKED, Decided

MAX_PLANTED = 10  # each costs a run of pytest for every hand-in
MAX_TRIED = 40


class _Unusable(Exception):
    """The reference solution cannot give the versions. The message says why."""


def plan_versions(check: Check, assignment: Assignment, reference: Submission) -> Versions:
    """Return a check's versions, or raise UsageError. The rubric's other checks must have their expectations."""
    try:
        tested = _source(check.tests_of or "", "tests_of", reference)
        modules = {name: Source(name, to_text(data)) for name, data in reference.files.items() if name.endswith(".py")}
        right = {source.name: source.text for source in with_imports(modules, [tested.name])}
        right[tested.name] = _unmarked(tested)
        faults = [_named_fault(name, tested, reference) for name in check.faulty]
        return Versions(right, faults or _planted_faults(check, assignment, reference, tested, right))
    except (_Unusable, Decided) as error:
        cause = error.verdict.message if isinstance(error, Decided) else error
        raise UsageError(f"The reference solution gives no faulty versions for `{check.id}`: {cause}") from None


def _source(name: str, key: str, reference: Submission) -> Source:
    if name not in reference.files:
        raise _Unusable(f'`{key}` names "{name}", which is not in its folder.')
    source = Source(name, to_text(reference.files[name]))
    if source.tree is None:
        raise _Unusable(f'`{key}` names "{name}", which is not valid Python 3.')
    return source


def _unmarked(source: Source) -> str:
    """Return the code without its comments and opening docstring, by which a test could tell the versions apart."""
    tree = ast.parse(source.text)
    tree.body = tree.body[ast.get_docstring(tree) is not None :]
    return ast.unparse(tree) + "\n"


def _named_fault(name: str, tested: Source, reference: Submission) -> Fault:
    source = _source(name, "faulty", reference)
    if _unmarked(source) == _unmarked(tested):
        raise _Unusable(f'`faulty` names "{name}", whose code is that of {tested.name}.')
    own, usual = (ast.get_docstring(ast.parse(each.text)) or "" for each in (source, tested))
    summary = own.partition("\n")[0].rstrip(".") if own != usual else ""
    return Fault(summary or PurePosixPath(name).stem.replace("_", " "), _unmarked(source))


def _planted_faults(
    check: Check, assignment: Assignment, reference: Submission, tested: Source, right: dict[str, str]
) -> list[Fault]:
    """Return planted bugs that a test is known to be able to catch. A change may well make no difference."""
    changes = _varied([change for change in plant_bugs(tested) if _is_testable(change, tested)])[:MAX_TRIED]
    if check.student_tests in reference.files:
        proven = _caught_by_own_tests(changes, check, assignment, reference, right)
    else:
        proven = filter(_other_proof(assignment, reference, tested), changes)
    faults = [
        Fault(f"{change.kind}, in `{change.place.rpartition(':')[2]}`", _unmarked(change.source))
        for change in islice(proven, MAX_PLANTED)
    ]
    if not faults:
        raise _Unusable(
            f"no planted bug is known to be one that a test can catch. Put your own {check.student_tests} in its "
            "folder, or name faulty versions in `faulty`."
        )
    return faults


def _is_testable(change: Change, tested: Source) -> bool:
    """Whether a bug lies in a function that a unit test can call, which is one that reads no input."""
    function = change.place.partition(":")[2].rpartition(".")[2]
    nodes = ast.walk(tested.tree or ast.Pass())
    bodies = (node for node in nodes if isinstance(node, ast.FunctionDef) and node.name == function)
    asks = any(called_name(part) == "input" for body in bodies for part in ast.walk(body))
    return function not in ("", "main") and not asks


def _varied(changes: list[Change]) -> list[Change]:
    """Order the bugs so that every function, and every kind of bug in it, comes early."""
    by_kind: Counter[tuple[str, str]] = Counter()
    by_place: Counter[tuple[str, int]] = Counter()
    ranks = []
    for change in changes:
        by_kind[change.place, change.kind] += 1
        round = by_kind[change.place, change.kind]
        by_place[change.place, round] += 1
        ranks.append((round, by_place[change.place, round]))
    return [changes[at] for at in sorted(range(len(changes)), key=ranks.__getitem__)]


def _caught_by_own_tests(
    changes: list[Change], check: Check, assignment: Assignment, reference: Submission, right: dict[str, str]
) -> Iterator[Change]:
    with open_programs(replace(assignment.rubric, python=["3"]), reference) as programs:
        tests, tested = program_for(check, assignment, programs), check.tests_of or ""
        if verdict := problem_on_reference(run_trial(check, tests, right), tests, check):
            raise Decided(verdict)
        yield from (each for each in changes if run_trial(check, tests, right | {tested: each.source.text}).failures)


def _other_proof(assignment: Assignment, reference: Submission, tested: Source) -> Callable[[Change], bool]:
    """Return a test of whether `compare`'s search, or one of the rubric's checks of this file, shows a bug."""
    rubric = replace(assignment.rubric, files=[tested.name], optional_files=[])
    found: set[str] = set()
    for node in ast.parse(tested.text).body:
        if isinstance(node, ast.FunctionDef) and node.args.args and not node.name.startswith("_"):
            with suppress(UsageError):
                plan = plan_check(Check("", 0, compare=f"{tested.name}:{node.name}"), rubric, reference)
                found |= {change.name for change in plan.caught}
    kinds = ("call", "doctest", "pytest")
    checks = [each for each in rubric.checks if each.kind in kinds and file_run_by(each, rubric) == tested.name]

    def docking(source: Source) -> set[str]:
        changed = dataclasses.replace(reference, files=reference.files | {source.name: source.text.encode()})
        with open_programs(rubric, changed) as programs:
            alone = dataclasses.replace(assignment, rubric=rubric)
            return {each.id for each in checks if judge(each, alone, programs).status in DOCKED}

    anyway = docking(tested)
    return lambda change: change.name in found or bool(checks and docking(change.source) - anyway)
