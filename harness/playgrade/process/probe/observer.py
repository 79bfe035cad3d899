"""Collects what a job asks to have observed, besides its output and its draws."""

import sys

from .console import PrintRecorder
from .extras.written_files import WrittenFiles
from .tracer import Tracer
from .values import describe_namespace


class Observer(object):
    """Observes the lines, calls, variables, prints or files of one run."""

    def __init__(self, wanted, frames, file):
        self._wanted = wanted
        self._frames = frames
        self._file = file
        self._prints = self._files = self._tracer = None

    def begin(self):
        if "prints" in self._wanted:
            sys.stdout = sys.stderr = self._prints = PrintRecorder(sys.stdout, self._frames)
        if "files" in self._wanted:
            self._files = WrittenFiles(self._file.folder)
        if "lines" in self._wanted or "calls" in self._wanted:
            self._tracer = Tracer(self._frames, "calls" in self._wanted)

    def collect(self, fields):
        """Add what was observed since the last time to a message."""
        if self._tracer:
            self._tracer.collect(fields)
        if self._prints:
            fields["prints"] = self._prints.collect()
        if self._files and fields.get("how") != "too-slow":
            fields["files"] = self._files.collect()
        if "variables" in self._wanted:
            fields["globals"] = describe_namespace(self._file.module.__dict__)
            # Of the frames that share a name, only the innermost is reported.
            innermost = {frame.f_code.co_name: frame for frame in self._frames.live()}
            innermost.pop("<module>", None)
            fields["locals"] = {name: describe_namespace(frame.f_locals) for name, frame in innermost.items()}
