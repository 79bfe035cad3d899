"""The class page, and each student's feedback page."""

import hashlib
import re
import shlex
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from playgrade.report.feedback import points_lost, sort_feedback
from playgrade.report.html import render
from playgrade.report.late_notes import late_notes
from playgrade.report.saving import open_report
from playgrade.report.summary import ClassSummary
from playgrade.results.model import Results, SubmissionResult
from playgrade.results.scoring import student_view

FEEDBACK_FOLDER = "feedback"
GENERATOR_TAG = b'<meta name="generator" content="playgrade">'
MAX_STEM_LENGTH = 50  # at four bytes a character, a name still fits every file system
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def feedback_page(header: Results, result: SubmissionResult, *, release_hidden: bool = False) -> Iterator[str]:
    visible = result if release_hidden else student_view(result)
    return render(
        "feedback.html",
        title=header.title or header.assignment,
        result=visible,
        late_notes=late_notes(visible),
        lost=points_lost(visible),
        feedback=sort_feedback(visible),
        replay=shlex.join(["playgrade", "replay", header.assignment, "."]),
    )


def write_class_page(out: Path, header: Results, summary: ClassSummary) -> None:
    with open_report(out / "index.html") as file:
        title = header.title or header.assignment
        file.writelines(render("class.html", title=title, summary=summary, header=header))


class FeedbackPages:
    """The folder of feedback pages, during one writing of the reports."""

    def __init__(self, out: Path, header: Results) -> None:
        self._folder = out / FEEDBACK_FOLDER
        self._folder.mkdir(exist_ok=True)
        self._header = header
        self._names: dict[str, str] = {}  # by the form in which a file system may compare them

    def write(self, result: SubmissionResult, *, is_current: bool = False) -> str:
        """Write a student's page unless it is current, and return its path from the class page."""
        name = self._unused_name(result.id)
        self._names[_comparable(name)] = name
        if not (is_current and (self._folder / name).exists()):
            with open_report(self._folder / name) as file:
                file.writelines(feedback_page(self._header, result))
        return f"{FEEDBACK_FOLDER}/{name}"

    def remove_others(self) -> None:
        """Remove the pages of students who have left the class. Files that playgrade did not write stay."""
        for path in self._folder.glob("*.html"):
            name = self._names.get(_comparable(path.name))
            if not (name and path.is_file() and path.samefile(self._folder / name)) and _is_our_page(path):
                path.unlink()
        for draft in self._folder.glob(".*.html.part"):
            draft.unlink()

    def _unused_name(self, id: str) -> str:
        stem = re.sub(r"[^\w-]+", "-", unicodedata.normalize("NFC", id)).strip("-")[:MAX_STEM_LENGTH] or "student"
        name = f"{stem}.html"
        if stem != id or _WINDOWS_DEVICE.fullmatch(_comparable(stem)) or _comparable(name) in self._names:
            # The digest keeps a name with the same student whoever else joins or leaves.
            name = f"{stem}-{hashlib.sha256(id.encode()).hexdigest()[:8]}.html"
        while _comparable(name) in self._names:
            name = f"_{name}"
        return name


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _is_our_page(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return GENERATOR_TAG in file.read(1024)
