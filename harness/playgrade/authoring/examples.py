"""Turns the lines given with `--example` into runs of a script, or into calls of functions."""

import ast
from collections.abc import Sequence
from typing import Any

from playgrade.authoring.toml_text import is_writable
from playgrade.compare.cases.batch import Batch
from playgrade.errors import UsageError
from playgrade.rubric.validate_compare import MAX_EXAMPLES


def runs_of(lines: Sequence[str], batch: Batch) -> list[list[str]]:
    """Type the lines in order. Whenever the solution ends, the next line starts a new run."""
    if unfit := [line for line in lines if not line.isprintable()]:
        raise UsageError(f"--example {unfit[0]!a} is not one line of text. Give each line an --example of its own.")
    runs, left = [], list(lines)
    while left:
        (trace,) = batch.run([left])
        run, left = left[: trace.lines_read], left[trace.lines_read :]
        if not run:
            raise UsageError("The solution asks for no input, so --example cannot be typed.")
        if trace.ending not in ("ended", "waiting"):
            what = f"raises {trace.result}" if trace.ending == "raised" else "goes on for too long"
            raise UsageError(f"Nothing was written: given --example {', '.join(map(repr, run))}, the solution {what}.")
        runs.append(run)
    return _limited(runs)


def calls_of(lines: Sequence[str], functions: dict[str, int]) -> dict[str, list[list[Any]]]:
    """Read calls such as `f([1, 2], 3)`, for functions with so many parameters. A lone function needs no name."""
    calls: dict[str, list[list[Any]]] = {name: [] for name in functions}
    first = next(iter(functions))
    for line in lines:
        call = _call(line) or (_call(f"{first}({line})") if len(functions) == 1 else None)
        if call is None or call[0] not in functions or not is_writable(call[1]):
            raise UsageError(
                f"--example {line!r} must be a call of {' or '.join(functions)}, such as {first}(...), whose arguments "
                "are numbers, quoted text, lists or dictionaries."
            )
        if len(call[1]) != functions[call[0]]:
            raise UsageError(f"--example {line!r} must give all {functions[call[0]]} of the arguments of {call[0]}.")
        calls[call[0]].append(call[1])
    return {name: _limited(each) for name, each in calls.items()}


def _call(text: str) -> tuple[str, list[Any]] | None:
    try:
        match ast.parse(text.strip(), mode="eval").body:
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                return name, [ast.literal_eval(each) for each in arguments]
    except (SyntaxError, ValueError, TypeError, RecursionError, MemoryError):
        pass
    return None


def _limited(examples: list[list[Any]]) -> list[list[Any]]:
    if len(examples) > MAX_EXAMPLES:
        raise UsageError(f"--example gives {len(examples)} runs, and a check may hold at most {MAX_EXAMPLES}.")
    return examples
