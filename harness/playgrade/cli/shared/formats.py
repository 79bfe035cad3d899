"""Prints `check`'s result in the format that was asked for."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from playgrade.intake.matching import choose_files
from playgrade.intake.submission import Submission
from playgrade.process.confinement import Confinement, layers
from playgrade.report.feedback_text import print_feedback
from playgrade.report.github import annotations, step_summary
from playgrade.report.gradescope import gradescope_json
from playgrade.report.junit import junit_xml
from playgrade.report.results_json import results_json
from playgrade.report.terminal import Terminal
from playgrade.results.model import FORMAT, Results, SubmissionResult
from playgrade.rubric.model import Assignment

FORMATS = ("text", "json", "junit", "github", "gradescope")


@dataclass(frozen=True)
class CheckedHandIn:
    """A result, and how it came about."""

    assignment: Assignment
    path: Path
    submission: Submission
    result: SubmissionResult
    replay: Sequence[str]
    confinement: Confinement = Confinement.BEST

    def locate(self, name: str) -> Path | None:
        """Where a file that a verdict names really is: it may have another name, or lie in a subfolder."""
        paths, base = self._matched
        relative = paths.get(name, base + name)
        file = (self.path if self.path.is_dir() else self.path.parent) / relative
        is_packed = self.path.is_file() and self.path.name not in self.submission.files
        return file if not is_packed and os.path.isfile(file) else None

    @cached_property
    def _matched(self) -> tuple[dict[str, str], str]:
        choices, base = choose_files(self.submission.files, self.assignment.rubric)
        return {match.name: match.path for choice in choices for match in choice.best}, base


def print_result(output_format: str, checked: CheckedHandIn, *, release_hidden: bool = False) -> None:
    assignment, result, replay = checked.assignment, checked.result, checked.replay
    output = Terminal.for_output()
    match output_format:
        case "json":
            header = Results(FORMAT, assignment.name, (), assignment.title, layers(checked.confinement))
            output.write("".join(results_json(header, [result])))
        case "gradescope":
            output.write(gradescope_json(result, replay, release_hidden=release_hidden))
        case "junit":
            output.write(junit_xml(assignment.name, result, replay))
            # The XML goes to a file, and the job's log would otherwise say nothing.
            print_feedback(Terminal.for_messages(), assignment.title, result, replay)
        case "github":
            print_feedback(output, assignment.title, result, replay)
            for command in annotations(result, lambda name: _in_repository(checked.locate(name))):
                output.write(command + "\n")
            _append_summary(step_summary(assignment.title, result, replay))
        case _:
            print_feedback(output, assignment.title, result, replay)


def _in_repository(file: Path | None) -> str | None:
    root = Path(os.environ.get("GITHUB_WORKSPACE") or ".").resolve()
    file = file and file.resolve()
    return file.relative_to(root).as_posix() if file and file.is_relative_to(root) else None


def _append_summary(markdown: str) -> None:
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        try:
            with open(path, "a", encoding="utf-8") as summary:
                summary.write(markdown)
        except OSError as error:
            Terminal.for_messages().paragraph(f"The step summary could not be written to {path}: {error.strerror}.")
