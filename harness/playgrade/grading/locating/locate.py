"""Chooses how to find a failure's lines, by what its message complains of."""

import re
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from playgrade.grading.locating import finders
from playgrade.grading.locating.code import Code
from playgrade.grading.locating.trace import Complaint, Trace
from playgrade.grading.replay import program_of_game
from playgrade.play.program import type_all
from playgrade.programs.hand_in import Programs
from playgrade.results.model import CheckResult
from playgrade.rubric.model import Assignment
from playgrade.run.endings import flooded
from playgrade.run.run_spec import RunSpec
from playgrade.verdict import SourceLine, Transcript

Finder = Callable[[Trace], finders.Lines]

_NOT_ABOUT_OUTPUT = r"(?s)^(?!.*\b(?:print|show|say|announce|greet|acknowledge|repl[yi]|screen|tells\b))"
_NOT_AN_ABSENT_QUOTE = r"(?s)^(?!.*\bnothing like\b)"
# Tried in order, where the pattern is in the message. The first that finds a line is used.
SCRIPT_FINDERS: list[tuple[str, Finder]] = [
    (r"\b(?:random|deck|dealt cards|same in \d+ games|first \w+ for the second)", finders.chance),
    (_NOT_AN_ABSENT_QUOTE, finders.quoted_reply),
    (r"\b(?:does not|never) ask\b(?! again)|\bbefore it asked", finders.first_question),
    (r"\b(?:never ends|no answer|goes round again)\b", finders.main_loop),
    (r"\b(?:goes on|should end|asks for another|still (?:offered|waiting))\b", finders.going_on),
    (r"\bends after one\b|\bends without\b", finders.last_words),
    (r"\b(?:ended|too soon|was over|play stops|ends, but)\b", finders.way_out),
    (r"\bno move\b|\binstead of asking|\btaken for\b", finders.question),
    (r"", finders.named_function),
    (r"\b(?:not called|must call)\b", finders.question),
    (r"\bbefore\b", finders.earlier_reply),
    (_NOT_ABOUT_OUTPUT, finders.own_test),
    (rf"{_NOT_ABOUT_OUTPUT}.*\bmust\b", finders.way_out),
    (r"", finders.reply),
    (r"", finders.way_out),
    (r"", finders.first_question),
]
CALL_FINDERS: list[tuple[str, Finder]] = [
    (r"\bstill waiting", finders.going_on),
    (r"\bprint(?:s|ed)?\b", finders.only_reply),
    (r"", finders.returned),
]


def with_source_lines(result: CheckResult, assignment: Assignment, programs: Programs) -> CheckResult:
    """Add source lines to a played failure that has none. It costs one run, and any other result costs nothing."""
    transcript = result.transcript
    if result.status not in ("fail", "partial") or result.lines or not (transcript and transcript.game):
        return result
    # The verdict is already given, and must stand whatever becomes of the search.
    with suppress(Exception):
        return replace(result, lines=tuple(_lines(result, transcript, assignment, programs)))
    return result


def _lines(result: CheckResult, transcript: Transcript, assignment: Assignment, programs: Programs) -> list[SourceLine]:
    spec = RunSpec.decode(transcript.game)
    program = program_of_game(spec, assignment, programs)
    code = Code(program.sources)
    if transcript.ending == flooded(program.runner.limits).description:
        return list(finders.endless_printing(code, transcript.exchanges[-1].printed))
    if result.cause == "crash" and not transcript.ending.startswith("crashed"):
        return []  # it was stopped at a limit, which a replay would only reach again
    session = type_all(program.open(spec, None, ["prints", "calls" if spec.mode == "doctest" else "lines"]), spec.typed)
    if session.typed != spec.typed or session.broke != (result.cause == "crash"):
        return []  # the game went another way
    trace = Trace(session, code, Complaint(result.message))
    for pattern, finder in CALL_FINDERS if spec.mode in ("call", "doctest") else SCRIPT_FINDERS:
        if re.search(pattern, trace.complaint.prose, re.IGNORECASE) and (lines := list(finder(trace))):
            return list({(line.file, line.line): line for line in reversed(lines)}.values())[::-1]
    return []
