"""Writes the file that a gradebook takes."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from playgrade.export.fill_template import fill_template
from playgrade.export.lms.base import Lms
from playgrade.export.new_file import new_file
from playgrade.export.numbers import format_points
from playgrade.export.saving import keep_copy, saving
from playgrade.export.scaling import Scale, choose_out_of
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.export.template import WantedColumn
from playgrade.text.display import counted


def write_gradebook(
    lms: Lms,
    students: Sequence[Student],
    out: Path,
    summary: ExportSummary,
    *,
    graded_folder: Path,
    template_file: Path | None,
    wanted: WantedColumn,
    asked_out_of: Decimal | None,
) -> None:
    template = lms.read(template_file, wanted, summary) if template_file else None
    column = template.column if template else lms.column(0, wanted.title)
    rubric_max = students[0].result.max
    out_of = choose_out_of(rubric_max, asked_out_of, column.heading, column.maximum, summary)
    scale = Scale(
        rubric_max, out_of, (column.maximum or out_of) if lms.skips_above_maximum else None, lms.may_skip_zero
    )
    if template:
        data, count = fill_template(template, students, lms.key, scale, summary)
    else:
        data, count = new_file(lms, students, wanted.title, scale, summary)
    if column.maximum is None and lms.identifier_name and not (lms.states_maximum and not template):
        summary.notes.append(
            f"Nothing says what the assignment is out of in {lms.name}. If not {format_points(out_of)}, add --out-of."
        )
    summary.next_step = lms.next_step(template)
    data = lms.pack(data, template, wanted.title, out, summary)
    with saving(out) as file:
        file.write(data)
        if template_file and out.exists() and out.samefile(template_file):
            summary.notes.append(f"The template, as it was, is kept as {keep_copy(template_file, graded_folder)}.")
    scaled = f", scaled from {format_points(rubric_max)}" if out_of != rubric_max else ""
    where = f' in the column "{column.heading}"' if template else ""
    summary.headline = f"Wrote {out}: {counted(count, 'mark')}{where}, out of {format_points(out_of)}{scaled}."
