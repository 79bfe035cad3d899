"""A session in doctest's notation. The examples go to the child one at a time, and their results stay here."""

import ast
import doctest
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from playgrade.checks.comparing import is_close
from playgrade.play.hints import hint_for
from playgrade.play.program import Program
from playgrade.play.verdicts import failed, passed, review
from playgrade.rubric.doctests import examples_of, is_skipped
from playgrade.rubric.model import Check
from playgrade.run.endings import crashed
from playgrade.run.environment_faults import environment_fault
from playgrade.run.records import Ending
from playgrade.run.run_spec import RunSpec
from playgrade.run.session import Session
from playgrade.run.transcripts import shorten
from playgrade.verdict import Decided, Verdict, share_out

DEFAULT_FLAGS = doctest.ELLIPSIS | doctest.IGNORE_EXCEPTION_DETAIL | doctest.DONT_ACCEPT_TRUE_FOR_1
ROUNDING = 1e-9  # how far a float may be off, as a part of its size, where the check gives no tolerance
MAX_RESTARTS = 2  # after an example that ends the run, such as an endless loop


def judge_doctest(check: Check, program: Program) -> Verdict:
    examples = [example for example in examples_of(check.doctest or "") if not is_skipped(example)]
    parts: list[Verdict] = []
    unpaid: Verdict | None = None  # a statement that failed costs the next result, or else the last
    for example, verdict in zip(examples, _verdicts(check, program, examples), strict=True):
        if example.want:
            parts.append(unpaid or verdict)
            unpaid = None
        elif verdict.status != "pass":
            unpaid = unpaid or verdict
    if unpaid and parts[-1].status == "pass":
        parts[-1] = unpaid
    return share_out(parts, "examples")


def _verdicts(check: Check, program: Program, examples: Sequence[doctest.Example]) -> Iterator[Verdict]:
    """Yield a verdict for each example. After one that ends the run, a new run goes on without it."""
    finished: list[str] = []
    session, verdict, restarts = None, passed(), -1
    for example in examples:
        if session is None and (restarts := restarts + 1) <= MAX_RESTARTS:
            session = program.open(RunSpec(program.source.name, mode="doctest")).send_all(finished)
        if session is not None:
            source, reported = example.source.rstrip("\n"), len(session.results)
            session.send_all([source])
            if len(session.results) > reported and not session.ending:
                finished.append(source)
                verdict = _judge_example(example, session, check.tolerance)
            else:
                what = session.ending.description if session.ending else "asks for input, and should not"
                verdict = failed(f"{_quoted(example)} {what.rstrip('.')}.", session)
                session.close()
                session = None
        yield verdict


def _judge_example(example: doctest.Example, session: Session, tolerance: float | None) -> Verdict:
    flags = DEFAULT_FLAGS
    for flag, is_on in example.options.items():
        flags = flags | flag if is_on else flags & ~flag
    result = session.results[-1]
    error = result.error and crashed(result.error, session.runner.limits, session.runner.sources)
    if example.exc_msg is not None:
        if error and _is_due(error, example.exc_msg, flags):
            return passed()
        due = example.exc_msg.strip()
        wanted = f"should raise {due.partition(':')[0] if flags & doctest.IGNORE_EXCEPTION_DETAIL else due}"
    elif error:
        wanted = f"should give {_shown(example.want)}" if example.want else ""
    else:
        if not example.want or _gave(example.want, session, flags, tolerance):
            return passed()
        wanted = f"should give {_shown(example.want)}"
    if error:
        return _crash_verdict(f"{_quoted(example)} {wanted}, but" if wanted else _quoted(example), error, session)
    said = session.last.said
    return failed(f"{_quoted(example)} {wanted}, but gave {_shown(said) if said else 'nothing'}.", session)


def _crash_verdict(opening: str, error: Ending, session: Session) -> Verdict:
    for failure in (error, session.loading.failure):
        if failure and (reason := environment_fault(failure, session.runner.absent)):
            raise Decided(review(reason, session))
    sources = session.runner.sources
    lines = [sources[frame.file].quote(frame.line) for frame in error.stack[-1:] if frame.file in sources]
    hint = hint_for(error)
    if not error.stack and error.errors[0] == "NameError":
        hint = f"{session.spec.file} must define this name at the left margin, spelt exactly so."
    return failed(f"{opening} {error.description.rstrip('.')}.", session, lines=lines, hint=hint)


def _is_due(error: Ending, due: str, flags: int) -> bool:
    """Whether an exception is of the class that the session names, and has its message where that counts."""
    name, _, message = due.strip().partition(":")
    if name.rpartition(".")[2] not in error.errors:
        return False
    is_free = bool(flags & doctest.IGNORE_EXCEPTION_DETAIL)
    return is_free or doctest.OutputChecker().check_output(message.strip(), error.message.strip(), flags)


def _gave(wanted: str, session: Session, flags: int, tolerance: float | None) -> bool:
    """Whether the latest example gave this. A stray `print` costs nothing where the value itself is right.

    What is printed must match as text, since its form may be the point.
    """
    given = str(session.results[-1].value)
    if any(doctest.OutputChecker().check_output(wanted, each, flags) for each in (session.last.said, given) if each):
        return True
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            return _same(ast.literal_eval(given[:20_000]), ast.literal_eval(wanted), tolerance)
        except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError, OverflowError):
            return False


def _same(given: Any, wanted: Any, tolerance: float | None) -> bool:
    """Whether two literals are equal and of one type throughout. Only a number may be a float for an int."""
    if type(given) in (int, float) and type(wanted) in (int, float):
        rounding = ROUNDING * abs(wanted) if float in (type(given), type(wanted)) else 0
        return is_close(given, wanted, rounding if tolerance is None else tolerance)
    if type(given) is not type(wanted):
        return False
    if isinstance(given, list | tuple):
        return len(given) == len(wanted) and all(_same(*pair, tolerance) for pair in zip(given, wanted, strict=True))
    if isinstance(given, dict):
        return given.keys() == wanted.keys() and all(_same(given[key], wanted[key], tolerance) for key in given)
    return bool(given == wanted)


def _quoted(example: doctest.Example) -> str:
    first, *others = example.source.strip().split("\n")
    return f"`{shorten(first.partition('# doctest:')[0].strip(), 200)}{' ...' if others else ''}`"


def _shown(output: str) -> str:
    text = output.replace("<BLANKLINE>", "").removesuffix("\n")
    return f"`{shorten(text, 200)}`".replace("\n", "\\n") if text else "an empty line"
