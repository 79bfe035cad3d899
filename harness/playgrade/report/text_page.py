"""One student's feedback as a text file, for an LMS that cannot return a web page."""

from collections.abc import Iterator

from playgrade.report.feedback_text import print_feedback
from playgrade.report.gradebook import labelled_comments
from playgrade.report.late_notes import late_notes
from playgrade.report.plain import captured
from playgrade.results.model import Results, SubmissionResult
from playgrade.results.scoring import student_view
from playgrade.text.display import printable


def feedback_as_text(header: Results, result: SubmissionResult, *, release_hidden: bool = False) -> Iterator[str]:
    visible = result if release_hidden else student_view(result)
    title, replay = header.title or header.assignment, ["playgrade", "replay", header.assignment, "."]
    yield captured(lambda terminal: print_feedback(terminal, title, visible, replay)) + "\n"
    yield from (f"{note}\n" for note in late_notes(visible))
    if comments := list(labelled_comments(visible)):
        yield "\nComments\n"
        yield from (f"  - {printable(comment)}\n" for comment in comments)
