"""One hand-in as GitHub Actions shows it: annotations on lines, and a step summary."""

import re
from collections.abc import Callable, Iterator, Sequence

from playgrade.report.feedback import Finding, points_text, sort_feedback, title_of
from playgrade.report.plain import NOT_YOUR_FAULT, evidence, headline, plain, totals
from playgrade.results.model import SubmissionResult
from playgrade.text.display import clipped, counted, one_line, printable
from playgrade.verdict import SourceLine

Locate = Callable[[str], str | None]
"""Gives the path in the repository of a file that a verdict names, if it has one."""

MAX_ANNOTATIONS = 10  # of each severity; GitHub drops the rest
MAX_ANNOTATION_LENGTH = 3500  # GitHub cuts at 4,096 characters
MAX_EVIDENCE_LENGTH = 8000
MAX_SUMMARY_BYTES = 900_000  # over 1 MiB, GitHub shows nothing at all

_OUTCOMES = {
    "pass": "passed",
    "partial": "**partly passed**",
    "fail": "**failed**",
    "blocked": "not checked yet",
    "review": "waits for a person",
    "error": "grader error",
}


def annotations(result: SubmissionResult, locate: Locate) -> Iterator[str]:
    """Yield a workflow command for each annotation."""
    feedback = sort_feedback(result)
    for severity, findings in (
        ("error", feedback.problems),
        ("warning", feedback.errors),
        ("notice", feedback.unsure),
    ):
        # Every finding gets one before any gets a second.
        places: list[tuple[Finding, SourceLine | None]] = [(f, next(iter(f.first.lines), None)) for f in findings]
        places += [(finding, line) for finding in findings for line in finding.first.lines[1:]]
        for finding, line in places[:MAX_ANNOTATIONS]:
            yield _annotation(severity, finding, line, locate)


def _annotation(severity: str, finding: Finding, line: SourceLine | None, locate: Locate) -> str:
    check = finding.first
    properties = {}
    sentences = [check.message or headline(check)]
    if line:
        if path := locate(line.file):
            # A notebook's lines are counted through its cells, and not through its JSON.
            properties = {"file": path} if line.place else {"file": path, "line": str(line.line)}
        if "line" not in properties:
            sentences.append(f"See {line.file}, {line.place or f'line {line.line}'}.")
        if line.note and line.note not in check.message:
            # A rule's note is a finding of its own. After a game, it only says what the line did.
            sentences.insert(1 if check.transcript else 0, line.note)
    if check.hint:
        sentences.append(f"Hint: {check.hint}")
    properties["title"] = _heading(finding)
    listed = ",".join(f"{key}={_escape_property(value)}" for key, value in properties.items())
    message = _escape_message(clipped(printable("\n".join(map(plain, sentences))), MAX_ANNOTATION_LENGTH))
    return f"::{severity} {listed}::{message}"


def _escape_message(text: str) -> str:
    return re.sub(r"(?<=#)(?=#\w*\[)", " ", text).replace("%", "%25").replace("\n", "%0A")


def _escape_property(text: str) -> str:
    return _escape_message(one_line(text)).replace(":", "%3A").replace(",", "%2C")


def _heading(finding: Finding) -> str:
    return plain(f"{finding.title} ({finding.points_text})" if finding.points_text else finding.title)


def step_summary(title: str, result: SubmissionResult, replay: Sequence[str]) -> str:
    """Return the summary as Markdown.

    The most useful parts come first, since the end is left out if it does not fit.
    """
    blocks = list(_blocks(title, result, replay))
    room = MAX_SUMMARY_BYTES
    for shown, block in enumerate(blocks):
        room -= len(block.encode()) + 2
        if room < 0:
            blocks[shown:] = [f"({counted(len(blocks) - shown, 'more part')} left out. The log has everything.)"]
            break
    return "\n\n".join(blocks) + "\n\n"


def _blocks(title: str, result: SubmissionResult, replay: Sequence[str]) -> Iterator[str]:
    feedback = sort_feedback(result)
    yield f"## {_escape_markdown(title)}"
    yield f"**{totals(result)}**" + ("" if feedback.is_final else " This is not a final mark.")
    if feedback.errors:
        yield NOT_YOUR_FAULT
    if result.notes:
        yield _fenced("\n".join(f"Note: {plain(note)}" for note in result.notes))
    rows = [
        f"| {_escape_markdown(plain(title_of(check)))} | {_OUTCOMES[check.status]} | {points_text(check)} |"
        for check in result.checks
    ]
    yield "\n".join(["| Check | Result | Points |", "|---|---|---|", *rows])
    labelled = [(f"Problem {number}", problem) for number, problem in enumerate(feedback.problems, start=1)]
    labelled += [("Grader error", error) for error in feedback.errors]
    labelled += [("A person decides", doubt) for doubt in feedback.unsure]
    for label, finding in labelled:
        yield f"### {label}: {_escape_markdown(_heading(finding))}\n\n{_fenced(evidence(finding.first, replay))}"


def _escape_markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|&~#$@:!]", r"\\\g<0>", one_line(text))


def _fenced(text: str) -> str:
    """Put text in a Markdown code block.

    Nothing in the text can close a fence that is longer than its longest run of backticks.
    """
    text = clipped(printable(text), MAX_EVIDENCE_LENGTH)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
