"""Reads the session of a `doctest` check."""

import doctest
import re
import textwrap
import warnings
from collections.abc import Iterator

from playgrade.rubric.problems import Problem

MAX_EXAMPLES = 500
_EXCEPTION = re.compile(r"[A-Za-z_][\w.]*(:|$)")


def examples_of(session: str) -> list[doctest.Example]:
    """Return a session's examples. Raises ValueError if it is not in doctest's notation."""
    return doctest.DocTestParser().get_examples(textwrap.dedent(session), "the session")


def is_skipped(example: doctest.Example) -> bool:
    return example.options.get(doctest.SKIP, False)


def doctest_problems(session: str, *, allows_python2: bool) -> Iterator[Problem]:
    """Yield what is wrong with a session, by its own line numbers."""
    try:
        examples = examples_of(session)
    except ValueError as error:
        yield Problem((), re.sub(r" of the (docstring|doctest) for", " of", str(error)))
        return
    if not any(example.want and not is_skipped(example) for example in examples):
        yield Problem((), "expects nothing. Write an example after `>>> `, and its result on the line below.")
    if len(examples) > MAX_EXAMPLES:
        yield Problem((), f"has more than {MAX_EXAMPLES} examples. Split it among several checks.")
        return
    for example in examples:
        place = f"the example at line {example.lineno + 1} of the session"
        if not allows_python2 and (cause := _syntax_error(example.source)):
            yield Problem((), f"{place} is not Python: {cause}. A statement goes on after `... `.")
        if example.want.startswith("Traceback") and not _EXCEPTION.match(example.exc_msg or ""):
            advice = "Write `Traceback (most recent call last):`, and the exception's name on the line below."
            yield Problem((), f"{place} names no exception. {advice}")


def _syntax_error(source: str) -> str:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            compile(source, "<example>", "single", dont_inherit=True)
        except (SyntaxError, ValueError, MemoryError) as error:
            return str(getattr(error, "msg", error))
    return ""
