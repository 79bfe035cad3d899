"""Notes which of the student's lines and functions ran."""

import sys

from .values import describe

MAX_CALLS_PER_TURN = 300
NEW_LOCALS = 0x2  # a function's code has this flag; a module's or a class body's does not

# Before Python 3.12, all code is several times slower while a tracer is set. From then on, resuming costs more.
_PAUSES = sys.version_info < (3, 12)


def pause_tracing():
    """Stop tracing this thread, ahead of the probe's own work. Return what to give `sys.settrace` after it, if any."""
    tracer = sys.gettrace()
    if not (_PAUSES and isinstance(getattr(tracer, "__self__", None), Tracer)):
        return None
    sys.settrace(None)
    return tracer


class Tracer(object):
    """Traces the lines, and with `calls` the calls too, from the moment that it is built."""

    def __init__(self, frames, calls):
        self._frames = frames
        self._names = frames.names
        self._lines = set()
        self._calls = []
        self._arguments = {} if calls else None
        sys.settrace(self._enter)

    def collect(self, fields):
        """Add what was noted since the last time to a message."""
        lines, fields["calls"], self._lines, self._calls = self._lines, self._calls, set(), []
        fields["lines"] = [(self._names[path], line) for path, line in lines if line]

    def _enter(self, frame, event, _):
        code = frame.f_code
        if not self._names[code.co_filename]:  # this runs for every call, the probe's own included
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
