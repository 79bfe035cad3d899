"""Prints to the terminal, for every command. No text that passes through can act on a terminal or a CI runner."""

import errno
import os
import re
import shlex
import shutil
import subprocess
import sys
import textwrap
from collections.abc import Sequence
from typing import Literal, TextIO

from playgrade.errors import UsageError
from playgrade.text.display import one_line

Style = Literal["", "bold", "dim", "red", "green", "yellow", "cyan", "code"]
Span = str | tuple[str, Style]

_CODES = {"bold": "1", "dim": "2", "red": "1;31", "green": "32", "yellow": "33", "cyan": "1;36", "code": "36"}
MAX_WIDTH = 100  # longer lines of prose are hard to read
MIN_WIDTH = 30
ON_WINDOWS = os.name == "nt"

# CI runners obey `::name` at the start of a line, and `##[name]` or `##vso[name]` anywhere in it.
_LEADING_COMMAND = re.compile(r"^(\s*:)(?=:)")
_INLINE_COMMAND = re.compile(r"(?<=#)(?=#\w*\[)")


class Terminal:
    def __init__(self, stream: TextIO | None, *, quiet_on_failure: bool = False) -> None:
        self._stream = stream
        self._quiet_on_failure = quiet_on_failure
        self._colour = _wants_colour(stream)
        self.shows_backticks = not self._colour  # where colour can set code apart, it stands in for them
        self.width = max(MIN_WIDTH, min(MAX_WIDTH, shutil.get_terminal_size((MAX_WIDTH, 24)).columns))

    @classmethod
    def for_output(cls) -> "Terminal":
        return cls(sys.stdout)

    @classmethod
    def for_messages(cls) -> "Terminal":
        return cls(sys.stderr, quiet_on_failure=True)

    def line(self, *spans: Span) -> None:
        """Print one line, never wrapped."""
        plain = painted = ""
        for span in spans:
            text, style = (span, "") if isinstance(span, str) else span
            text = one_line(text)
            plain += text
            painted += f"\x1b[{_CODES[style]}m{text}\x1b[0m" if self._colour and style and text else text
        # Spans may only spell a command together, so the test is on the whole line.
        defused = _INLINE_COMMAND.sub(" ", _LEADING_COMMAND.sub(r"\1 ", plain))
        self.write((painted if defused == plain else defused) + "\n")

    def paragraph(
        self, text: str, style: Style = "", *, indent: int = 0, label: tuple[str, Style] = ("", ""), exact: bool = False
    ) -> None:
        """Print wrapped prose, hanging from its label. Line breaks in it are kept, and with `exact`, backticks too."""
        margin: list[Span] = [" " * indent, label]
        indent += len(label[0])
        for given in text.split("\n"):
            has_code, is_code = not (exact or self.shows_backticks) and given.count("`") % 2 == 0, False
            for line in self.wrap(given, indent):
                parts = line.split("`") if has_code else [line]
                spans: list[Span] = [(part, "code" if (at + is_code) % 2 else style) for at, part in enumerate(parts)]
                self.line(*margin, *spans)
                is_code ^= len(parts) % 2 == 0
                margin = [" " * indent]

    def wrap(self, text: str, indent: int) -> list[str]:
        room = max(self.width - indent, MIN_WIDTH // 2)
        return textwrap.wrap(one_line(text), room, break_long_words=False, break_on_hyphens=False) or [""]

    def command(self, words: Sequence[str], *, indent: int = 0) -> None:
        """Print a command on one line, so that it can be copied."""
        self.line(" " * indent, (subprocess.list2cmdline(words) if ON_WINDOWS else shlex.join(words), "bold"))

    def write(self, text: str) -> None:
        """Print text that is known to be safe, as it is."""
        if self._stream is None:
            return
        encoding = self._stream.encoding or "utf-8"
        try:
            self._stream.write(text.encode(encoding, "backslashreplace").decode(encoding))
            self._stream.flush()
        except OSError as error:
            _discard_further_output(self._stream)
            # After `| head` has seen enough, the command still finishes, with its own exit status.
            pipe_closed = isinstance(error, BrokenPipeError) or (ON_WINDOWS and error.errno == errno.EINVAL)
            if not (pipe_closed or self._quiet_on_failure):
                raise UsageError(f"Cannot write to standard output: {error.strerror}.") from error


def _wants_colour(stream: TextIO | None) -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if ON_WINDOWS and not (os.environ.get("WT_SESSION") or os.environ.get("TERM_PROGRAM")):
        return False  # the old console prints the codes
    return stream is not None and stream.isatty()


def _discard_further_output(stream: TextIO) -> None:
    """Point a broken stream at the null device. Otherwise Python tries it again as it exits, and complains."""
    with open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
