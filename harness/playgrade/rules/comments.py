"""Comments and docstrings: at the top of the file, on each function, and in all."""

import tokenize
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Annotated, ClassVar

from msgspec import Meta

from playgrade.analysis.remarks import LogicalLine, Remark, count_words, logical_lines, remarks
from playgrade.rules.options import Name, matches, refuse_bad_pattern
from playgrade.rules.rule import Finding, Rule, Subject
from playgrade.source import Source
from playgrade.verdict import Decided, Verdict

Positive = Annotated[int, Meta(ge=1)]


class TopComment(Rule, frozen=True):
    title: ClassVar[str] = "The file opens with a comment"
    hint: ClassVar[str] = "Before any code, say in a sentence or two what the program does."
    needs_tree: ClassVar[bool] = False
    reads_python2: ClassVar[bool] = True

    docstring_only: bool = False
    min_words: Positive = 2
    pattern: Name | None = None

    def __post_init__(self) -> None:
        if self.pattern:
            refuse_bad_pattern(self.pattern)

    def findings(self, subject: Subject) -> list[Finding]:
        return [fault for source in subject.sources if (fault := self._fault(source))]

    def _fault(self, source: Source) -> Finding | None:
        noun = "docstring" if self.docstring_only else "comment"
        code, every = logical_lines(source), remarks(source)
        opening = _docstring(code[:1], every) if self.docstring_only else _opening_remarks(code, every)
        if not opening:
            if source.cell_starts and not self.docstring_only:
                raise Decided(Verdict("review", f"{source.name} has no opening comment, but a text cell may serve."))
            _require_all_tokens(source)
            return Finding(f"{source.name} has no {noun} at the top.", source.quote(1))
        text, line = "\n".join(remark.text for remark in opening), source.quote(opening[0].first)
        if count_words(text) < self.min_words:
            return Finding(f"The {noun} at the top of {source.name} needs at least {self.min_words} words.", line)
        if self.pattern and not matches(self.pattern, text):
            return Finding(f"The {noun} at the top of {source.name} lacks something that it must say.", line)
        return None


class FunctionComments(Rule, frozen=True):
    title: ClassVar[str] = "Every function is described"
    hint: ClassVar[str] = "Right under the `def` line, say in triple quotes what the function takes, does and returns."
    needs_tree: ClassVar[bool] = False
    reads_python2: ClassVar[bool] = True

    docstring_only: bool = False
    min_words: Positive = 1
    skip: tuple[Name, ...] = ("__*__",)

    def findings(self, subject: Subject) -> list[Finding]:
        return [fault for source in subject.sources for fault in self._faults(source)]

    def _faults(self, source: Source) -> Iterator[Finding]:
        noun = "docstring" if self.docstring_only else "comment"
        code, every = logical_lines(source), remarks(source)
        for index, header in enumerate(code):
            name = _function_name(header)
            if not name or any(fnmatchcase(name, pattern) for pattern in self.skip):
                continue
            body = [statement for statement in code[index + 1 : index + 2] if statement.column > header.column]
            if self.docstring_only:
                about = _docstring(body, every)
            else:
                about = [*_remarks_above(code, index, every), *_remarks_inside(code, index, every)]
            words = sum(count_words(remark.text) for remark in about)
            if words < self.min_words:
                _require_all_tokens(source)
                fault = f"needs a {noun} of at least {self.min_words} words" if words else f"has no {noun}"
                yield Finding(f"The function `{name}` {fault}.", source.quote(header.first))


class Comments(Rule, frozen=True):
    title: ClassVar[str] = "The code is commented"
    hint: ClassVar[str] = "Above each main step, say what it is for. Code that is commented out does not count."
    needs_tree: ClassVar[bool] = False
    reads_python2: ClassVar[bool] = True

    min: Positive = 3
    min_words: Positive = 1
    docstrings: bool = True

    def findings(self, subject: Subject) -> list[Finding]:
        different = {
            tuple(remark.text.split())
            for source in subject.sources
            for remark in remarks(source)
            if count_words(remark.text) >= self.min_words and (self.docstrings or not remark.is_string)
        }
        if (count := len(different)) >= self.min:
            return []
        for source in subject.sources:
            _require_all_tokens(source)
        length = f" of {self.min_words} words or more" if self.min_words > 1 else ""
        return [Finding(f"Your program has {count} comment{'s' * (count != 1)}{length}, and needs {self.min}.")]


def _require_all_tokens(source: Source) -> None:
    """End the check in review if the file could not be read to its end.

    What seems absent may lie beyond the point where reading stopped.
    """
    if not source.tokens or source.tokens[-1].type != tokenize.ENDMARKER:
        raise Decided(Verdict("review", f"{source.name} could not be read to its end."))


def _docstring(body: list[LogicalLine], every: list[Remark]) -> list[Remark]:
    return [remark for remark in every if body and remark.is_string and remark.first == body[0].first]


def _opening_remarks(code: list[LogicalLine], every: list[Remark]) -> list[Remark]:
    """The remarks before any code, and those after the imports that belong to no statement."""
    proper = [statement for statement in code if statement.string is None]
    work = [each for each in proper if each.words[0] not in ("import", "from") and not each.words[0].startswith("__")]
    if not proper:
        return every
    starts = {statement.first for statement in proper}
    return [
        remark
        for remark in every
        if remark.first < proper[0].first
        or ((not work or remark.first < work[0].first) and not remark.trails_code and remark.last + 1 not in starts)
    ]


def _function_name(header: LogicalLine) -> str:
    words = header.words[1:] if header.words[0] == "async" else header.words
    return words[1] if len(words) > 1 and words[0] == "def" else ""


def _remarks_above(code: list[LogicalLine], index: int, every: list[Remark]) -> list[Remark]:
    """The remarks between the previous code and the `def`, less the file's and the class's own."""
    header = code[index]
    while index and code[index - 1].words[0] == "@":
        index -= 1
    start = code[index].first
    while index and code[index - 1].string is not None and code[index - 1].column == header.column:
        index -= 1
    after = code[index - 1].last if index else 0
    found = [each for each in every if after < each.first < header.first and each.column <= header.column + 1]
    opens_block = index == 0 or (code[index - 1].words[0] == "class" and bool(found) and found[0].is_string)
    return found[1:] if opens_block and found and found[0].last + 1 < start else found


def _remarks_inside(code: list[LogicalLine], index: int, every: list[Remark]) -> list[Remark]:
    """The remarks on the `def` line and before the first real statement of the body."""
    header = code[index]
    end = header.last
    for position in range(index + 1, len(code)):
        statement = code[position]
        if statement.column <= header.column:
            break
        if statement.string is None and statement.words[0] not in ("global", "nonlocal"):
            end = statement.first - 1
            break
        end = statement.last
    return [remark for remark in every if header.first <= remark.first <= end]
