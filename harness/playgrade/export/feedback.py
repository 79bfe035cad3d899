"""One zip of feedback pages, laid out for the bulk upload of the LMS that the download came from."""

import unicodedata
import zipfile
from collections.abc import Sequence
from pathlib import Path

from playgrade.errors import UsageError
from playgrade.export.lms import LMSS
from playgrade.export.new_file import identifiable
from playgrade.export.saving import path_part, saving
from playgrade.export.students import Student
from playgrade.export.summary import ExportSummary
from playgrade.report.pages import feedback_page
from playgrade.report.text_page import feedback_as_text
from playgrade.results.model import Results
from playgrade.text.display import counted


def write_feedback(
    header: Results,
    students: Sequence[Student],
    out: Path,
    summary: ExportSummary,
    *,
    title: str,
    release_hidden: bool,
    bulk_upload: bool,
) -> None:
    for student in students:
        if not student.result.checks:  # known only from this command's roster
            summary.add_name("Handed in nothing, and have no page", student.label)
    students = [student for student in students if student.result.checks]
    lms = LMSS.get(header.layout, LMSS["csv"])
    if bulk_upload and not lms.feedback_step:
        raise UsageError(
            f"No bulk upload of feedback is known for a {header.layout} download. Leave out --bulk-upload."
        )
    if lms.returns_feedback_with_files and not bulk_upload:
        summary.notes.append(f"{lms.name} can return all the feedback in one upload. --bulk-upload writes that zip.")
        lms = LMSS["csv"]
    known = identifiable(lms, students, summary) if lms.feedback_needs_identifier else students
    for_upload = lms.feedback_paths(known, title, summary)
    pages = for_upload or _named_after_students(students)
    if for_upload and lms.returns_feedback_with_files:
        placed = set(for_upload.values())
        others = [each for each in students if each not in placed]
        for student in others:
            summary.add_name(
                f"{lms.name} has no file of theirs, so return the page with their name yourself", student.label
            )
        pages = for_upload | _named_after_students(others)
    with saving(out) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, student in pages.items():
            render = feedback_as_text if path.endswith(".txt") else feedback_page
            page = "".join(render(header, student.result, release_hidden=release_hidden))
            archive.writestr(path, page.encode(errors="backslashreplace"))
    summary.headline = f"Wrote {out}: {counted(len(pages), 'feedback page')}."
    summary.next_step = (
        lms.feedback_step if for_upload else "Each page is named after its student. Give each student only their own."
    )
    if not release_hidden and any(check.hidden for student in students for check in student.result.checks):
        summary.notes.append(
            "Hidden checks are left out, so a page's total may not be the gradebook's. --release-hidden shows them."
        )


def _named_after_students(students: Sequence[Student]) -> dict[str, Student]:
    pages, taken = {}, set()
    for student in students:
        name, id = path_part(student.person.name), path_part(student.person.id or student.result.id)
        stem = name if name == id else f"{name} ({id})"
        # Many file systems ignore letter case, and unpacking would give one student another's page.
        while (key := unicodedata.normalize("NFKC", stem).casefold()) in taken:
            stem += "_"
        taken.add(key)
        pages[f"{stem}.html"] = student
    return pages
