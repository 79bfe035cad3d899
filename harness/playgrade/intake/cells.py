"""Rewrites one notebook cell from IPython's language into Python, line for line."""

import re
from dataclasses import dataclass

_RUNS_ITS_BODY = {"time", "timeit", "capture", "prun", "python", "python2", "python3"}
_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)\n?")
_PASTED_PROMPT = re.compile(r"[ \t]*(?:>>>|In \[\d+\]:)(?: |$)")
_ANY_PROMPT = re.compile(r"^(?:[ \t]*(?:>>>|In \[\d+\]:|\.\.\.:)|\.\.\.)(?: |$)")
_TIMED = re.compile(r"%time[ \t]+(?=\S)")
_CAPTURED = re.compile(r"([\w.,()\[\] \t]+=[ \t]*)(!|%(?=[A-Za-z]))")
_HELP = re.compile(r"[\w.*\[\]]+\?\??[ \t]*$")
# IPython runs these without their "%" too.
_BARE_MAGIC = re.compile(
    r"(?:pip3?|conda|cd|ls|mkdir|cat|matplotlib|load_ext)[ \t]+(?!(?:if|in|is|and|or|not)\b)[-\w/.~]"
)
_BARE_WORDS = ("ls", "pwd")
# What opens or closes a string, a bracket or a comment.
_DELIMITER = re.compile(r"""\\.?|'''|\"\"\"|['"#()\[\]{}]""")


@dataclass(frozen=True)
class WrittenFile:
    name: str
    text: str
    appends: bool


def written_file(cell: str) -> WrittenFile | None:
    """The file that a %%writefile cell makes."""
    magic = _CELL_MAGIC.match(cell)
    if not magic or magic[1] not in ("writefile", "file"):
        return None
    first, _, rest = magic[2].strip().partition(" ")
    appends = first in ("-a", "--append")
    name = (rest if appends else magic[2]).strip().strip("\"'")
    return WrittenFile(name, cell[magic.end() :].removesuffix("\n") + "\n", appends) if name else None


def to_python(cell: str, runs_its_body: bool = False) -> list[str]:
    lines = cell.removesuffix("\n").split("\n")
    if magic := _CELL_MAGIC.match(cell):
        is_python = runs_its_body or magic[1] in _RUNS_ITS_BODY
        skipped = magic[0].removesuffix("\n").count("\n") + 1 if is_python else len(lines)
        lines = [""] * skipped + lines[skipped:]
    return _without_magics(_dedented(_without_prompts(lines)))


def without_magics(script: str) -> str:
    """Rewrite a script that was saved from a notebook with its magics left in, line for line."""
    return "\n".join(_without_magics(script.split("\n")))


def _without_prompts(lines: list[str]) -> list[str]:
    first = next((line for line in lines if line.strip()), "")
    return [_ANY_PROMPT.sub("", line) for line in lines] if _PASTED_PROMPT.match(first) else lines


def _dedented(lines: list[str]) -> list[str]:
    first = next((line for line in lines if line.strip() and not line.lstrip().startswith("#")), "")
    margin = _indent(first)
    return [line.removeprefix(margin) for line in lines]


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]


def _without_magics(lines: list[str]) -> list[str]:
    """Replace IPython's magics with Python.

    Only the start of a statement can be a magic, so a "%" inside a string or brackets survives.
    """
    result = []
    scanner = _Scanner()
    magic_continues = False
    for line in lines:
        replacement = _replace_magic(line) if scanner.at_statement else None
        if magic_continues or replacement is not None:
            result.append("" if magic_continues else replacement or "")
            magic_continues = line.endswith("\\")
            continue
        if scanner.at_statement:
            line = _without_time_magic(line)
        scanner.feed(line)
        result.append(line)
    return result


def _without_time_magic(line: str) -> str:
    """Remove `%time` from a line and keep its code, since `%time f()` and `x = %time f()` do call f."""
    start = captured.start(2) if (captured := _CAPTURED.match(line)) else len(_indent(line))
    return line[:start] + line[timed.end() :] if (timed := _TIMED.match(line, start)) else line


def _replace_magic(line: str) -> str | None:
    """The Python that stands in for a line that only IPython understands, or None for ordinary code."""
    if _without_time_magic(line) != line:
        return None
    indent, code = _indent(line), line.strip()
    is_bare = code in _BARE_WORDS or (_BARE_MAGIC.match(code) and not re.match(r"\w+[ \t]+[-/]=", code))
    if code.startswith(("!", "%", "?")) or _HELP.match(code) or is_bare:
        return f"{indent}pass"
    if captured := _CAPTURED.match(line):
        return captured[1] + ("[]" if captured[2] == "!" else "None")
    return None


class _Scanner:
    """Follows strings, brackets and backslashes. The tokenize module gives up at a line that is not Python."""

    def __init__(self) -> None:
        self._quote = ""
        self._depth = 0
        self._is_continued = False

    @property
    def at_statement(self) -> bool:
        return not (self._quote or self._depth or self._is_continued)

    def feed(self, line: str) -> None:
        self._is_continued = False
        position = 0
        while found := _DELIMITER.search(line, position):
            mark, position = found[0], found.end()
            if mark == "\\":
                self._is_continued = True
            elif self._quote:
                if mark.startswith(self._quote):
                    position, self._quote = found.start() + len(self._quote), ""
            elif mark == "#":
                break
            elif mark[0] in "'\"":
                self._quote = mark
            elif mark in "([{":
                self._depth += 1
            elif mark in ")]}":
                self._depth = max(0, self._depth - 1)
        if len(self._quote) == 1 and not self._is_continued:
            self._quote = ""
