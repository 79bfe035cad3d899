"""Decodes a student's Python file so that it runs as the cleanly saved file would."""

import codecs
import re
from contextlib import suppress
from dataclasses import dataclass

from playgrade.text.encoding import decode, plain_line_ends

_CODING_LINE = re.compile(r"\A((?:[ \t\f]*(?:#.*)?\n)??[ \t\f]*#.*?coding[:=][ \t]*)([-\w.]+)", re.ASCII)
# Codecs that are not for source files, such as idna (slow on long input), change or refuse this line.
_ASCII_LINE = "#" * 80 + "\n"


@dataclass(frozen=True)
class Script:
    text: str
    data: bytes  # what the interpreter is given
    assumed_encoding: str = ""  # set when the bytes had to change


def decode_script(data: bytes) -> Script:
    """Decode a Python file, by its coding line where it has one.

    Bytes that Python can read stay as they are, apart from line ends. So Python 2 still refuses accents without a
    coding line, and still accepts them after a byte order mark.
    """
    decoded = decode(data)
    text, encoding = decoded.text, decoded.encoding
    declared = match[2] if (match := _CODING_LINE.match(text)) else ""
    plain = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if declared and not decoded.has_bom and not encoding.startswith(("utf-16", "utf-32")):
        with suppress(LookupError, ValueError):
            if _ASCII_LINE.encode(declared) == _ASCII_LINE.encode():
                return Script(plain_line_ends(data.decode(declared)).encode(errors="replace").decode(), plain)
    if encoding == "utf-8" and not decoded.has_bom:
        return Script(text, plain)
    text = declare_utf8(text)
    if encoding == "utf-8":
        return Script(text, codecs.BOM_UTF8 + text.encode())
    return Script(text, text.encode(), encoding)


def declare_utf8(text: str) -> str:
    """Correct a coding line, if there is one."""
    return _CODING_LINE.sub(r"\1utf-8", text)
