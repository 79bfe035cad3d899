"""`playgrade bundle`: an assignment, packed for students or for a hand-in pipeline."""

from pathlib import Path

import click

from playgrade.errors import UsageError
from playgrade.report.terminal import Terminal
from playgrade.results.scoring import rounded, score_check, score_submission
from playgrade.rubric.bundle import is_bundle
from playgrade.rubric.locate import RUBRIC_FILE, find_assignment
from playgrade.rubric.model import Assignment, Rubric
from playgrade.text.display import counted
from playgrade.verdict import Verdict


@click.command()
@click.argument("assignment_name", metavar="ASSIGNMENT")
@click.option(
    "--for",
    "target",
    required=True,
    type=click.Choice(["students", "gradescope", "github", "gitlab"], case_sensitive=False),
    help="Only the one for gradescope holds hidden checks.",
)
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="PATH",
    help="The file to write or, for github and gitlab, the repository's folder.",
)
@click.option("--release-hidden", is_flag=True, help="For gradescope: show hidden checks once grades are published.")
def bundle(assignment_name: str, target: str, out: Path, release_hidden: bool) -> None:
    """Pack an assignment for students, Gradescope or CI.

    No bundle that students get holds the reference solution. Bundle again after each change to the rubric.
    """
    if release_hidden and target != "gradescope":
        raise UsageError("--release-hidden is for gradescope. No other bundle holds hidden checks.")
    assignment = find_assignment(assignment_name)
    terminal = Terminal.for_output()
    _refuse_own_input(assignment_name, assignment, target, out)
    if target in ("github", "gitlab"):
        _for_repository(terminal, assignment, target, out)
        return
    _refuse_bad_file(out, target, assignment)
    if target == "gradescope":
        _for_gradescope(terminal, assignment, out, release_hidden)
    else:
        _for_students(terminal, assignment, out)


def _refuse_own_input(argument: str, assignment: Assignment, target: str, out: Path) -> None:
    """Refuse to write over the bundle or the rubric that the assignment was read from."""
    inputs = [path.resolve() for path in (Path(argument), assignment.folder / RUBRIC_FILE) if path.is_file()]
    if target in ("github", "gitlab"):
        folder = (out / ".playgrade").resolve()
        replaces = any(folder in (path.parent, path.parent.parent) for path in inputs)
    else:
        replaces = out.resolve() in inputs
    if replaces:
        raise UsageError(f"That would replace {argument}, which it is made from. Choose another --out.")


def _refuse_bad_file(out: Path, target: str, assignment: Assignment) -> None:
    if out.is_dir():
        name = assignment.name + (".zip" if target == "gradescope" else ".playgrade")
        raise UsageError(f"{out} is a folder. Give --out a file's name, such as {out / name}.")
    if out.is_file() and out.stat().st_size and not _is_earlier_bundle(out, target):
        raise UsageError(
            f"{out} exists and is not an earlier bundle for {target}, so it was kept. Choose another --out."
        )


def _is_earlier_bundle(path: Path, target: str) -> bool:
    """Whether the file is an earlier bundle for the same target, and so may be replaced.

    Any other zip may be a class's hand-ins, and an autograder must not take the place of a published file.
    """
    from playgrade.bundling.gradescope import is_autograder

    if target == "gradescope":
        return is_autograder(path)
    with path.open("rb") as file:
        return is_bundle(file.read(1024))


def _for_students(terminal: Terminal, assignment: Assignment, out: Path) -> None:
    from playgrade.bundling.students import write_student_bundle

    write_student_bundle(assignment, out)
    terminal.paragraph(f"Wrote {out}, with {_contents(assignment.rubric)}.")
    terminal.paragraph("Students put it beside their work, and run:")
    terminal.command(["playgrade", "check", out.name], indent=2)


def _for_gradescope(terminal: Terminal, assignment: Assignment, out: Path, release_hidden: bool) -> None:
    from playgrade.bundling.gradescope import write_autograder

    rubric = assignment.rubric
    unpinned = write_autograder(assignment, out, release_hidden=release_hidden)
    # A hand-in that passes all but the manual checks shows how the points divide, under any caps.
    verdicts = [
        score_check(check, Verdict("review") if check.manual else Verdict("pass"), "") for check in rubric.checks
    ]
    whole = score_submission(rubric, "", "", verdicts)
    automated = score_submission(rubric, "", "", [check for check in verdicts if check.kind != "manual"]).max
    terminal.paragraph(f"Wrote {out}. Keep it from students: it holds the whole rubric.")
    terminal.paragraph(
        f"Upload it to Gradescope under Configure Autograder, and set the autograder's points to {automated}."
    )
    manual = f"{counted(rounded(whole.max - automated), 'point')} and for " if whole.max > automated else ""
    terminal.paragraph(f"Enable manual grading, for {manual}any check that the grader leaves to a person.")
    if rubric.late:
        _note(terminal, "The autograder does not apply the rubric's late policy.")
    _note_unpinned(terminal, unpinned)


def _for_repository(terminal: Terminal, assignment: Assignment, service: str, out: Path) -> None:
    from playgrade.bundling.workflows import GITLAB_PIPELINE, add_workflow

    if (out.exists() and not out.is_dir()) or (not out.exists() and out.suffix in (".yml", ".yaml", ".zip")):
        raise UsageError(f"For {service}, --out is the repository's folder, since the job needs several files.")
    added = add_workflow(assignment, service, out)
    terminal.paragraph(f"Wrote these in {out}, with {_contents(assignment.rubric)}:")
    for path in added.written:
        terminal.line(f"  {path}")
    for path in added.kept:
        _note(terminal, f"{path} was there already, and is unchanged. For a fresh one, delete it and bundle again.")
    if added.to_include:
        terminal.paragraph(f"{GITLAB_PIPELINE} was there already, and is unchanged. The job runs once you add to it:")
        terminal.line("  include:")
        terminal.line(f"    - local: {added.to_include}")
    terminal.paragraph("Commit them, and each push is checked.")
    _note_unpinned(terminal, added.unpinned)


def _contents(rubric: Rubric) -> str:
    hidden = sum(check.hidden for check in rubric.checks)
    visible = counted(len(rubric.checks) - hidden, "check")
    return f"{visible} ({hidden} hidden left out)" if hidden else visible


def _note_unpinned(terminal: Terminal, unpinned: list[str]) -> None:
    if names := ", ".join(unpinned):
        _note(terminal, f"Your version of these cannot be installed there, so another will be: {names}.")


def _note(terminal: Terminal, text: str) -> None:
    terminal.paragraph(text, label=("Note: ", "yellow"))
