"""`playgrade export`: a graded class, to the file that an LMS takes back."""

import re
import shlex
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path

import click
from msgspec.structs import replace

from playgrade.cli.shared.mark_notes import print_uncounted_marks
from playgrade.downloads.roster import read_roster
from playgrade.errors import UsageError
from playgrade.export.feedback import write_feedback
from playgrade.export.gradebook import write_gradebook
from playgrade.export.lms import LMSS
from playgrade.export.lms.canvas import TEST_STUDENT
from playgrade.export.pending import Policy, apply_policy, is_pending, refuse_pending
from playgrade.export.saving import holds_other_work
from playgrade.export.students import list_students
from playgrade.export.summary import ExportSummary
from playgrade.export.template import WantedColumn
from playgrade.grading.output_folder import is_written_by_playgrade
from playgrade.report.terminal import Terminal
from playgrade.results.model import SubmissionResult
from playgrade.results.scoring import student_view
from playgrade.store.read_class import read_graded
from playgrade.text.spreadsheet import folded

FEEDBACK = "feedback"
WORK_ENDINGS = (".toml", ".playgrade", ".py", ".ipynb", ".sb3")
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _maximum(context: click.Context, option: click.Parameter, text: str | None) -> Decimal | None:
    if text is None:
        return None
    if not re.fullmatch(r"[0-9]{1,7}([.,][0-9]{1,2})?", text) or not (number := Decimal(text.replace(",", "."))):
        raise click.BadParameter(f"{text!r} is not a number above 0 with at most two decimals, such as 100 or 2.5.")
    return number


@click.command()
@click.argument("folder", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option(
    "--to",
    required=True,
    type=click.Choice([*LMSS, FEEDBACK], case_sensitive=False),
    help="The gradebook, or feedback for a zip of the students' pages.",
)
@click.option(
    "--out", required=True, type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help="The file to write."
)
@click.option(
    "--template", type=_FILE, metavar="FILE", help="The LMS's own export. Only this assignment's cells change."
)
@click.option("--column", metavar="NAME", help="The assignment's column.  [default: its title, or its name]")
@click.option("--out-of", callback=_maximum, metavar="N", help="Scale the marks to this maximum.")
@click.option("--roster", type=_FILE, metavar="FILE", help="The class list, for identifiers that the download lacks.")
@click.option(
    "--pending",
    type=click.Choice(["blank", "zero", "full"]),
    help="What to do with points that wait for a person.  [default: refuse]",
)
@click.option("--release-hidden", is_flag=True, help="Show hidden checks on the feedback pages.")
@click.option("--bulk-upload", is_flag=True, help="Lay the feedback out for one upload to Canvas or Brightspace.")
def export(
    folder: Path,
    to: str,
    out: Path,
    template: Path | None,
    column: str | None,
    out_of: Decimal | None,
    roster: Path | None,
    pending: Policy | None,
    release_hidden: bool,
    bulk_upload: bool,
) -> None:
    """Write the marks for an LMS's gradebook, or a zip of feedback.

    DIR is the output folder of `playgrade grade`. The marks include those given in `playgrade review`, hidden checks
    and any late penalty.
    """
    is_feedback = to == FEEDBACK
    if is_feedback and (template or out_of):
        raise UsageError("--template and --out-of are for gradebooks. Feedback pages show the rubric's own points.")
    if bulk_upload and not is_feedback:
        raise UsageError("--bulk-upload is for --to feedback.")
    _protect_inputs(out, folder, template, roster)
    summary = ExportSummary()
    header, graded = read_graded(folder)
    results = list(_to_export(graded, header.layout, summary, keep_evidence=is_feedback))
    if not results:
        raise UsageError(f"{folder} holds no student's result.")
    shown = list(map(student_view, results)) if is_feedback and not release_hidden else results
    if pending is None:
        refuse_pending(shown, shlex.join(["playgrade", "review", str(folder)]))
    elif pending != "blank" or is_feedback:
        for result in filter(is_pending, shown):
            summary.add_name(f"Had points pending, and got --pending {pending}", result.name)
    results = [apply_policy(result, pending) for result in results]
    students = list_students(results, header.layout, read_roster(roster) if roster else None, summary)
    wanted = WantedColumn(column, tuple(filter(None, (header.title, header.assignment))))
    if is_feedback:
        write_feedback(
            header, students, out, summary, title=wanted.title, release_hidden=release_hidden, bulk_upload=bulk_upload
        )
    else:
        write_gradebook(
            LMSS[to],
            students,
            out,
            summary,
            graded_folder=folder,
            template_file=template,
            wanted=wanted,
            asked_out_of=out_of,
        )
    _print_summary(Terminal.for_output(), summary)
    print_uncounted_marks(Terminal.for_output(), folder)


def _protect_inputs(out: Path, folder: Path, template: Path | None, roster: Path | None) -> None:
    """Refuse an --out that would replace an input or one of playgrade's own files.

    A CSV template may be filled in place, since a copy of it is kept.
    """

    def is_out(path: Path | None) -> bool:
        return path is not None and path.exists() and out.exists() and out.samefile(path)

    if is_written_by_playgrade(out, folder):
        raise UsageError(f"{out} is one of playgrade's own files. Give --out another name.")
    if is_out(roster) and not is_out(template):
        raise UsageError(f"{out} is the roster. Give --out another name.")
    if template and is_out(template) and ".zip" in (template.suffix.lower(), out.suffix.lower()):
        raise UsageError(f"{out} is the download, which holds the students' work. Give --out another name.")
    if out.exists() and out.suffix.lower() in WORK_ENDINGS:
        raise UsageError(f"{out} may be a rubric or a hand-in, so it was kept. Give --out another name.")
    if holds_other_work(out):
        raise UsageError(f"{out} is a zip that `export` did not write, and may be a download. Give --out another name.")


def _to_export(
    results: Iterable[SubmissionResult], layout: str, summary: ExportSummary, *, keep_evidence: bool
) -> Iterator[SubmissionResult]:
    for result in results:
        if layout == "canvas" and folded(result.name) in TEST_STUDENT:
            summary.notes.append("The hand-in of Canvas's test student was left out.")
            continue
        if stale := [check.id for check in result.checks if check.mark and check.mark.stale]:
            heading = "Marked before the hand-in or the points changed, and counted all the same"
            summary.add_name(heading, f"{result.name}: {', '.join(stale)}")
        if keep_evidence:
            yield result
        else:  # transcripts are most of a large class's memory
            yield replace(result, checks=tuple(check.without_runs() for check in result.checks))


def _print_summary(terminal: Terminal, summary: ExportSummary) -> None:
    terminal.paragraph(summary.headline, "bold")
    for heading, names in summary.lists.items():
        terminal.line()
        terminal.paragraph(f"{heading} ({len(names)})", "yellow")
        for name in names:
            terminal.line("  ", name)
    if summary.notes or summary.next_step:
        terminal.line()
    for note in summary.notes:
        terminal.paragraph(note, label=("Note: ", "yellow"))
    if summary.next_step:
        terminal.paragraph(summary.next_step)
