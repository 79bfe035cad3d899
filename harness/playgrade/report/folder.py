"""Writes an output folder's reports, holding one student's result at a time."""

import csv
from collections.abc import Collection, Iterable
from pathlib import Path

from playgrade.report import gradebook
from playgrade.report.pages import FeedbackPages, write_class_page
from playgrade.report.results_json import json_entry, json_frame
from playgrade.report.saving import open_report
from playgrade.report.summary import ClassSummary
from playgrade.results.model import Results, SubmissionResult


def write_reports(
    out: Path, header: Results, results: Iterable[SubmissionResult], changed: Collection[str] | None = None
) -> ClassSummary:
    """Write every report, and return the class's summary.

    With `changed`, only those students' feedback pages are written again.
    """
    summary = ClassSummary()
    pages = FeedbackPages(out, header)
    before, after = json_frame(header)
    with (
        open_report(out / "results.json") as json_file,
        open_report(out / "gradebook.csv", gradebook.ENCODING) as csv_file,
    ):
        rows = csv.writer(csv_file)
        json_file.write(before)
        for number, result in enumerate(results):
            if number == 0:
                rows.writerow(gradebook.heading_row(result))
            rows.writerows(gradebook.student_rows(result))
            json_file.write(json_entry(result, is_first=number == 0))
            summary.add(result, pages.write(result, is_current=changed is not None and result.id not in changed))
        json_file.write(after)
    write_class_page(out, header, summary)
    pages.remove_others()
    return summary
