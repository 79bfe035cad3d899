"""Notes which of the student's lines and functions ran."""

import sys

from .values import describe

MAX_CALLS_PER_TURN = 300
NEW_LOCALS = 0x2  # a function's code has this flag; a module's or a class body's does not


class Tracer(object):
    def __init__(self, frames):
        self._frames = frames
        self._lines = set()
        self._calls = []
        self._arguments = None

    def begin(self, calls):
        self._arguments = {} if calls else None
        sys.settrace(self._enter)

    def collect(self):
        """Give what was noted since the last time."""
        lines, calls, self._lines, self._calls = self._lines, self._calls, set(), []
        return {"lines": [[self._frames.name(path), line] for path, line in lines if line], "calls": calls}

    def _enter(self, frame, event, _):
        code = frame.f_code
        if not code.co_filename.startswith(self._frames.prefix):  # this runs for every call, the probe's own included
            return None
        if self._arguments is not None and code.co_flags & NEW_LOCALS and len(self._calls) < MAX_CALLS_PER_TURN:
            local = frame.f_locals
            self._arguments[frame] = [describe(local.get(name), 80, 3) for name in code.co_varnames[: code.co_argcount]]
        return self._step

    def _step(self, frame, event, value):
        if event == "line":
            self._lines.add((frame.f_code.co_filename, frame.f_lineno))
        elif event == "return" and self._arguments and frame in self._arguments:
            arguments = self._arguments.pop(frame)
            self._calls.append(
                {"stack": self._frames.stack(frame), "arguments": arguments, "returned": describe(value, 80, 3)}
            )
        return self._step
