"""Builds the `Ending` for each way that a run can end."""

import ast
import errno
import re
import signal
from collections.abc import Mapping

from playgrade.process.allowance import ALLOWANCE
from playgrade.process.limits import Limits
from playgrade.process.transport import KILLED
from playgrade.run.messages import End, ErrorReport
from playgrade.run.records import Ending, as_stack
from playgrade.run.values import rebuild
from playgrade.source import Frame, Source

IS_TOO_SLOW = "is too slow"
STALLED = Ending("stalled", "stopped responding: it was neither working nor asking for input", 1)
GARBLED = Ending("garbled", "interfered with the grader's messages, so the run was stopped", 1)
FILLS_DISK = Ending(
    "killed", f"writes too much to disk: the limit is {ALLOWANCE.disk_mb} MB, in {ALLOWANCE.files:,} files", 1
)
TOO_MANY_THREADS = Ending("killed", f"starts too many threads: the limit is {ALLOWANCE.threads}", 1)


def reported(end: End, limits: Limits, sources: Mapping[str, Source]) -> Ending:
    """Return the ending that the probe reported."""
    if end.error:
        return crashed(end.error, limits, sources)
    if end.how == "too-slow":
        return too_slow(limits, as_stack(end.stack), sources)
    if end.how == "returned":
        return Ending("returned", "returned", value=rebuild(end.value))
    return exited(end.status)


def unreported(status: int, cpu_seconds: float, excess: str | None, limits: Limits) -> Ending:
    """Return the ending of a process that went without a report from the probe."""
    if excess == "memory":
        return Ending("out-of-memory", f"ran out of memory: the limit is {limits.memory_mb} MB", 1)
    if excess:
        return TOO_MANY_THREADS if excess == "threads" else FILLS_DISK
    if status >= 0:
        return exited(status)
    if cpu_seconds >= limits.seconds:
        return too_slow(limits, (), {})
    if status == KILLED:
        return Ending("killed", "closed its terminal or was killed", 128 - status)
    return Ending("killed", f"was stopped by the system ({signal.strsignal(-status)})", 128 - status)


def exited(status: int) -> Ending:
    return Ending("exited", f"ended with exit status {status}" if status else "ended", status)


def crashed(error: ErrorReport, limits: Limits, sources: Mapping[str, Source]) -> Ending:
    stack, errors = as_stack(error.stack), tuple(error.kinds)
    if "MemoryError" in errors:
        description = f"ran out of memory{_place_phrase(stack, sources)}: the limit is {limits.memory_mb} MB"
        return Ending("out-of-memory", description, 1, errors=errors, stack=stack)
    if error.message.startswith(f"[Errno {errno.EFBIG}]"):
        description = f"writes too much to one file{_place_phrase(stack, sources)}: the limit is {ALLOWANCE.file_mb} MB"
        return Ending("crashed", description, 1, errors=errors, stack=stack)
    message = re.sub(r" at 0x[0-9a-fA-F]+", "", error.message)  # addresses differ from run to run
    description = f"crashed{_place_phrase(stack, sources)} with {errors[0]}" + (f": {message[:300]}" if message else "")
    return Ending("crashed", description, 1, errors=errors, message=message, stack=stack)


def too_slow(limits: Limits, stack: tuple[Frame, ...], sources: Mapping[str, Source]) -> Ending:
    stack = _at_enclosing_loop(stack, sources)
    allowed = f"{limits.seconds:g} second{'' if limits.seconds == 1 else 's'}"
    place = _place_phrase(stack, sources)
    fault = IS_TOO_SLOW if _is_in_counted_loop(stack, sources) else "loops forever or is too slow"
    description = f"{fault}{place}: it was still busy after its {allowed} of CPU time"
    return Ending("too-slow", description, 1, stack=stack)


def flooded(limits: Limits) -> Ending:
    return Ending("flooded", f"prints without end: it was stopped after {limits.output_kb} kB of output", 1)


def _place_phrase(stack: tuple[Frame, ...], sources: Mapping[str, Source]) -> str:
    if not stack:
        return ""
    file, line, _ = stack[-1]
    place = sources[file].place(line) if file in sources else f"line {line}"
    return f" at {place} of {file}"


def _at_enclosing_loop(stack: tuple[Frame, ...], sources: Mapping[str, Source]) -> tuple[Frame, ...]:
    """Cut the stack at the header of the loop that it is in.

    The timer fires at any line of a loop. Its `while` is the same every time, and is what needs mending.
    """
    for keyword in ("while", "for"):
        for depth in reversed(range(len(stack))):
            frame = stack[depth]
            if frame.file in sources and (line := _header_above(sources[frame.file].lines, frame.line, keyword)):
                return (*stack[:depth], frame._replace(line=line))
    return stack


def _is_in_counted_loop(stack: tuple[Frame, ...], sources: Mapping[str, Source]) -> bool:
    """Whether the loop that a cut stack ends at must end: a `for` over something finite, or a `while` that counts."""
    tree = sources[stack[-1].file].tree if stack and stack[-1].file in sources else None
    loops = (node for node in ast.walk(tree) if isinstance(node, ast.For | ast.While)) if tree else ()
    loop = next((each for each in loops if each.lineno == stack[-1].line), None)
    if loop is None or any(isinstance(node, ast.While) for statement in loop.body for node in ast.walk(statement)):
        return False
    if isinstance(loop, ast.For):
        return not re.search(r"\b(?:count|cycle|repeat|iter)\(", ast.unparse(loop.iter))
    counter = re.fullmatch(r"(\w+) ([<>])=? ([\w *]+)", ast.unparse(loop.test))
    if not counter:
        return False
    step = rf"{counter[1]} (?:[+]=|= {counter[1]} [+]) [1-9]\d*".replace("[+]", "[+]" if counter[2] == "<" else "-")
    others = [statement for statement in loop.body if not re.fullmatch(step, ast.unparse(statement))]
    nodes = [node for statement in others for node in ast.walk(statement)]
    changed = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    may_skip_the_step = any(isinstance(node, ast.Continue) for node in nodes)
    return len(others) < len(loop.body) and not may_skip_the_step and changed.isdisjoint(re.findall(r"\w+", counter[0]))


def _header_above(lines: list[str], line: int, keyword: str) -> int | None:
    """Return the line of the enclosing block that starts with this keyword, if any.

    Goes by indentation, since a Python 2 file has no syntax tree here.
    """
    limit = None
    for number in range(min(line, len(lines)), 0, -1):
        text = lines[number - 1].expandtabs(8)
        code = text.lstrip()
        indent = len(text) - len(code)
        if not code or code.startswith("#") or (limit is not None and indent >= limit):
            continue
        if re.match(rf"{keyword}\b", code):
            return number
        if code.startswith("def "):
            return None
        limit = indent
    return None
