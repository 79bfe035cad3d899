"""Writes the file that a gradebook takes."""

from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from playgrade.export.creating import create
from playgrade.export.filling import fill
from playgrade.export.grades import Scale, choose_out_of
from playgrade.export.lms.base import Lms
from playgrade.export.numbers import spelled
from playgrade.export.saving import saving
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.export.template import Wanted
from playgrade.text.display import counted


def write_gradebook(
    lms: Lms,
    students: Sequence[Student],
    out: Path,
    outcome: ExportSummary,
    *,
    template_file: Path | None,
    wanted: Wanted,
    asked_out_of: Decimal | None,
) -> None:
    template = lms.read(template_file, wanted, outcome) if template_file else None
    column = template.column if template else lms.column(0, wanted.title)
    rubric_max = students[0].result.max
    out_of = choose_out_of(rubric_max, asked_out_of, column.heading, column.maximum, outcome)
    scale = Scale(rubric_max, out_of, (column.maximum or out_of) if lms.skips_above_maximum else None)
    if template:
        data, count = fill(template, students, lms.key, scale, outcome)
    else:
        data, count = create(lms, students, wanted.title, scale, outcome)
    if column.maximum is None and lms.needs and not (lms.states_maximum and not template):
        outcome.notes.append(
            f"Nothing says what the assignment is out of in {lms.name}. If not {spelled(out_of)}, add --out-of."
        )
    outcome.next_step = lms.next_step(template)
    data = lms.packed(data, template, wanted.title, out, outcome)
    with saving(out) as file:
        file.write(data)
    scaled = f", scaled from {spelled(rubric_max)}" if out_of != rubric_max else ""
    where = f' in the column "{column.heading}"' if template else ""
    outcome.summary = f"Wrote {out}: {counted(count, 'mark')}{where}, out of {spelled(out_of)}{scaled}."
