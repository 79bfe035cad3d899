"""Replaces the ways of reading the keyboard, so that the probe knows when the program waits."""

import io
import sys

from .stand_ins.after_import import after_import
from .values import PYTHON2, builtins, text_of

MAX_PRINTS_A_TURN = 5000


class Keyboard(io.RawIOBase):
    """Standard input's lowest layer. `ask(prompt)` gives the next typed line, or None at the end of input."""

    name = "<stdin>"

    def __init__(self, ask):
        io.RawIOBase.__init__(self)
        self.prompt = ""
        self._ask = ask
        self._typed = b""

    def readable(self):
        return True

    def isatty(self):
        return True

    def fileno(self):
        return 0

    def readinto(self, buffer):
        if not self._typed:
            prompt, self.prompt = self.prompt, ""
            line = self._ask(text_of(prompt))
            self._typed = b"" if line is None else line.encode("utf-8", "replace") + b"\n"
        count = min(len(buffer), len(self._typed))
        buffer[:count], self._typed = self._typed[:count], self._typed[count:]
        return count


class PrintRecorder(object):
    """Stands in for standard output, and notes which of the student's lines wrote each piece of it."""

    def __init__(self, stream, frames):
        self._stream = stream
        self._frames = frames
        self._prints = []

    def __getattr__(self, name):
        return getattr(self._stream, name)

    def write(self, text):
        written = self._stream.write(text)
        frame, prints = sys._getframe(1), self._prints
        while frame is not None and not frame.f_code.co_filename.startswith(self._frames.prefix):
            frame = frame.f_back
        site = (frame.f_code.co_filename, frame.f_lineno or 0) if frame else ("", 0)
        if prints and prints[-1][0] == site:
            prints[-1][1].append(text)
        elif len(prints) < MAX_PRINTS_A_TURN:
            prints.append((site, [text]))
        return written

    def collect(self):
        """Return the file, line and text of each piece since the last time."""
        prints, self._prints = self._prints, []
        names = self._frames.names
        return [[names[path] or "", line, "".join(map(text_of, texts))] for (path, line), texts in prints]


def install(ask):
    """Route `input`, `sys.stdin` and `getpass` through `ask`."""
    keyboard = Keyboard(ask)
    buffered = io.BufferedReader(keyboard)
    sys.stdin = sys.__stdin__ = buffered if PYTHON2 else io.TextIOWrapper(buffered, encoding="utf-8")
    # One buffer for both keeps their order, and costs one write a turn.
    sys.stderr = sys.__stderr__ = sys.stdout

    def read_line(*prompt):
        if len(prompt) > 1:
            raise TypeError("input expected at most 1 argument, got %d" % len(prompt))
        if getattr(sys.stdout, "softspace", 0):  # Python 2's `print "text",`
            sys.stdout.write(" ")
        keyboard.prompt = "%s" % (prompt or ("",))
        sys.stdout.write(keyboard.prompt)
        line = sys.stdin.readline()
        if not line:
            raise EOFError("EOF when reading a line")
        return line[:-1] if line.endswith("\n") else line

    def read_expression(*prompt):
        caller = sys._getframe(1)
        return eval(read_line(*prompt).lstrip(" \t"), caller.f_globals, caller.f_locals)

    read_line.__name__ = read_line.__qualname__ = "raw_input" if PYTHON2 else "input"
    setattr(builtins, read_line.__name__, read_line)
    if PYTHON2:
        builtins.input = read_expression

    def read_password(prompt="Password: ", stream=None, **_):
        return read_line(prompt)

    after_import("getpass", lambda getpass: setattr(getpass, "getpass", read_password))
