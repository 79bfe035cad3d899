"""How the text is laid out: spacing, indentation and the length of lines."""

import re
import tokenize
from statistics import mode
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from playgrade.rules.options import Count
from playgrade.rules.rule import Finding, Rule, Subject
from playgrade.source import Source

Code = Annotated[str, Meta(pattern=r"^[EW]\d{0,3}$")]

# What makes code hard to read, as opposed to what only a formatter would notice.
LENIENT = ("E101", "E111", "E117", "E225", "E702")


class LineLength(Rule, frozen=True):
    title: ClassVar[str] = "Lines are not too long"
    hint: ClassVar[str] = "Inside brackets, a statement can go on over several lines."
    needs_tree: ClassVar[bool] = False
    reads_python2: ClassVar[bool] = True

    max: Annotated[int, Meta(ge=1)] = 80
    tolerate: Count = 0

    def findings(self, subject: Subject) -> list[Finding]:
        found = [
            Finding(f"This line is {width} characters long, and the limit is {self.max}.", source.quote(number))
            for source in subject.sources
            for number, line in enumerate(source.lines, start=1)
            if (width := len(line.rstrip().expandtabs(4))) > self.max and not _is_lone_url(line)
        ]
        return found[self.tolerate :]


def _is_lone_url(line: str) -> bool:
    """Whether a line holds only a web address, which cannot be wrapped."""
    return re.fullmatch(r"#*\s*https?://\S+", line.strip()) is not None


class Formatting(Rule, frozen=True):
    title: ClassVar[str] = "Spacing and indentation are consistent"
    hint: ClassVar[str] = "Your editor's Format Document command mends most of these."
    needs_tree: ClassVar[bool] = False
    reads_python2: ClassVar[bool] = True

    select: Annotated[tuple[Code, ...], Meta(min_length=1)] = LENIENT
    ignore: tuple[Code, ...] = ()
    indent: Annotated[int, Meta(ge=1, le=16)] | None = None
    tolerate: Count = 3

    def findings(self, subject: Subject) -> list[Finding]:
        found = [
            Finding(f"Formatting: {text} ({code}).", source.quote(line))
            for source in subject.sources
            for line, code, text in self._violations(source)
        ]
        return found[self.tolerate :]

    def _violations(self, source: Source) -> list[tuple[int, str, str]]:
        """Return what pycodestyle reports, one (line, code, text) for each line at most."""
        import pycodestyle

        violations: dict[tuple[int, str], str] = {}

        class Checker(pycodestyle.Checker):  # type: ignore[misc]
            # The library sets this attribute wherever a line says "noqa".
            noqa = property(lambda self: False, lambda self, value: None)

        class Report(pycodestyle.BaseReport):  # type: ignore[misc]
            def error(self, line: int, offset: int, text: str, check: Any) -> None:
                violations.setdefault((line, text[:4]), text[5:])

        options = _style_options(self.indent or _usual_indent(source), self.select)
        lines = [(_modern_operators(line) if source.python == "2.7" else line) + "\n" for line in source.lines]
        Checker(source.name, lines=lines, options=options, report=Report(options)).check_all()
        # Length has a rule of its own, and a syntax error is reported elsewhere.
        ignored = (*self.ignore, "E501", "E9")
        in_strings = _lines_inside_strings(source)
        first: dict[int, tuple[int, str, str]] = {}
        for (line, code), text in sorted(violations.items()):
            if (
                code.startswith(self.select)
                and not code.startswith(ignored)
                and not (code == "E101" and line in in_strings)
            ):
                first.setdefault(line, (line, code, text))
        return list(first.values())


def _style_options(indent: int, select: tuple[str, ...]) -> Any:
    """Return pycodestyle's options.

    Each setting is spelt out, or the library would take it from the user's own configuration file.
    """
    import pycodestyle

    settings = {"ignore": [], "hang_closing": False, "max_doc_length": None, "verbose": 0}
    families = [code[:3] for code in select]  # only their checks run, and a check does not list every code it gives
    return pycodestyle.StyleGuide(select=families, indent_size=indent, **settings).options


def _modern_operators(line: str) -> str:
    """Rewrite Python 2's `<>` and `print >>file`, whose spacing pycodestyle misreads."""
    return re.sub(r"\bprint\s*>>\s*", "print ", line).replace("<>", "!=")


def _lines_inside_strings(source: Source) -> set[int]:
    return {line for token in source.tokens for line in range(token.start[0] + 1, token.end[0] + 1)}


def _usual_indent(source: Source) -> int:
    """The step by which most of the file's blocks are indented."""
    depths, steps = [0], []
    for token in source.tokens:
        if token.type == tokenize.INDENT:
            depths.append(len(token.string.expandtabs(8)))
            steps.append(depths[-1] - depths[-2])
        elif token.type == tokenize.DEDENT:
            depths.pop()
    return mode(steps) if steps else 4
