"""The bundle for students. It is built up from what the visible checks need, so nothing else can be in it."""

import dataclasses
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from playgrade.bundling.data_files import visible_data
from playgrade.bundling.definitions import join_definitions
from playgrade.bundling.dependencies import SpecCode
from playgrade.bundling.players import split_players
from playgrade.bundling.pytest_files import visible_tests
from playgrade.checks.oracle import resolve_oracles
from playgrade.compare.expected import Expected, read_expected
from playgrade.errors import UsageError
from playgrade.rubric.bundle import MAX_BYTES, is_member_name, pack_bundle, unpack_bundle
from playgrade.rubric.model import Assignment, Check, Rubric
from playgrade.rubric.provided import provided_files
from playgrade.text.atomic import replace_bytes

NEEDS_REFERENCE = "This game is compared with the reference solution when your instructor grades it."


def write_student_bundle(assignment: Assignment, out: Path) -> None:
    """Write the students' bundle.

    Raises UsageError, and leaves `out` as it was, where hidden code cannot be left out safely.
    """
    replace_bytes(out, student_bundle(assignment))


def student_bundle(assignment: Assignment) -> bytes:
    assignment = dataclasses.replace(assignment, rubric=_hiding_student_tests(assignment.rubric))
    files = _visible_files(assignment)
    _refuse_unpublishable(files, assignment)
    visible = resolve_oracles(dataclasses.replace(assignment, rubric=_visible_rubric(assignment.rubric)))
    rubric = replace(visible.rubric, checks=[_without_reference(check) for check in visible.rubric.checks])
    data = pack_bundle(assignment.name, rubric, files)
    if len(data) > MAX_BYTES:
        raise UsageError(f"No bundle was written: it would be larger than {MAX_BYTES >> 20} MB.")
    try:
        unpack_bundle(data, "It")
    except UsageError as error:
        raise UsageError(
            f"No bundle was written, since it would not load. {str(error).splitlines()[0]}\n"
            "A player must spell out the name of each file that it reads, and keep it in the rubric's folder."
        ) from error
    return data


def _without_reference(check: Check) -> Check:
    """A game with a secret is judged by running the reference, which students are never given."""
    if check.expected and read_expected(check.expected).follow:
        return replace(check, expected=Expected([], NEEDS_REFERENCE).encode())
    return check


def _hiding_student_tests(rubric: Rubric) -> Rubric:
    """Hide each check that runs students' tests on the reference solution, and every check that needs one."""
    private = {check.id for check in rubric.checks if check.tests_reference}
    while more := {check.id for check in rubric.checks if private.intersection(check.needs)} - private:
        private |= more
    return replace(rubric, checks=[replace(each, hidden=each.hidden or each.id in private) for each in rubric.checks])


def _visible_rubric(rubric: Rubric) -> Rubric:
    checks = [check for check in rubric.checks if not check.hidden]
    if not checks:
        raise UsageError(
            "No bundle was written: every check is hidden or needs the reference, so there is nothing to run."
        )
    sections = [section for section in rubric.sections if any(check.section == section.id for check in checks)]
    # Each key is named, so that one which is added to rubrics later stays private until someone decides otherwise.
    return Rubric(
        format=rubric.format,
        files=rubric.files,
        title=rubric.title,
        optional_files=rubric.optional_files,
        python=rubric.python,
        cap=rubric.cap,
        today=rubric.today,
        limits=rubric.limits,
        sections=sections,
        checks=checks,
    )


def _visible_files(assignment: Assignment) -> dict[str, bytes]:
    code, checks = SpecCode(assignment.folder), assignment.rubric.checks
    split = split_players(code, checks)
    kept = split.visible | visible_tests(code, checks)
    tests = {check.pytest.partition("::")[0] for check in checks if check.pytest and not check.hidden}
    files = {name: (assignment.folder / name).read_bytes() for name in visible_data(assignment.folder, split, checks)}
    for name in files:
        if name.endswith(".py") and any(definition.file == name for definition in split.secret):
            files[name] = join_definitions(code.definitions(name), kept).encode()
    files |= provided_files((name for check in checks if not check.hidden for name in check.provide), assignment.folder)
    return files | {
        name: join_definitions(code.definitions(name), kept).encode() for name in code.files_of(kept) | tests
    }


def _refuse_unpublishable(files: Mapping[str, bytes], assignment: Assignment) -> None:
    # The reference may hold a copy of a module that staff provide, which is no secret unless it is also handed in.
    handed_in = {name for names in assignment.rubric.entries for name in names}
    given = {
        assignment.reference / name for check in assignment.rubric.checks for name in set(check.provide) - handed_in
    }
    paths = set(assignment.reference.rglob("*")) - given
    programs = [path for path in paths if path.suffix in (".py", ".ipynb") and path.is_file()]
    solutions = {tuple(path.read_bytes().split()) for path in programs} - {()}
    for name in files:
        if not is_member_name(name):
            raise UsageError(f"No bundle was written: {name!r} is not a name that every system allows. Rename it.")
        if tuple((assignment.folder / name).read_bytes().split()) in solutions:
            raise UsageError(
                f"No bundle was written: a visible check uses {name}, which is the reference solution. "
                "Take expected values from it with `oracle = true`, or hide that check."
            )
