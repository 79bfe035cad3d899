"""Finds the values that a source compares an answer with."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from keyword import iskeyword

from playgrade.analysis.statements import (
    READERS,
    Statement,
    arguments,
    end_of_block,
    headers_above,
    index_at,
    literal,
    statements_of,
)
from playgrade.source import Frame, Source

MAX_ANSWER_LENGTH = 40
MAX_CALL_DEPTH = 2

_MATCHING = frozenset({"==", "!=", "<>", "in", "is", "case", "startswith", "get", "index"})
_ORDERING = frozenset({"<", ">", "<=", ">="})
_BETWEEN_CLAUSES = frozenset({"and", "or", "if", "elif", "else", "while", "return", "=", "+=", "-="})
_NUMERIC = frozenset({"int", "float"})
# An answer that passes through these is still the answer.
_CONVERSIONS = _NUMERIC | READERS | {"str", "ord", "lower", "upper", "strip", "title", "capitalize", "casefold"}
_CONVERSIONS |= {"rstrip", "lstrip", "self", "(", ")", ".", "[", "]", ":", "0", "1"}
_PARSERS = frozenset({"split", "ord", "eval"})
_PLAIN_CALLS = frozenset({"int", "str", "list", "tuple", "set", "frozenset"})


@dataclass
class Expected:
    """What a source does with the answer to one question."""

    matches: list[str] = field(default_factory=list)  # it tests for these very answers
    limits: list[int] = field(default_factory=list)  # it compares with these by size, or draws between them
    is_number: bool = False
    is_tested: bool = False
    is_key: bool = False  # it is looked up in a table
    is_parsed: bool = False  # it is split up or evaluated, so it needs some form
    is_ignored: bool = False  # it is read and thrown away


def expected_at(sources: Mapping[str, Source], stack: Sequence[Frame]) -> Expected:
    """Follow the answer from the line that reads it, through variables, calls and returns."""
    expected, reader = Expected(), READERS
    for depth in reversed(range(len(stack))):
        frame = stack[depth]
        statements = statements_of(sources[frame.file]) if frame.file in sources else []
        if (index := index_at(statements, frame.line)) is None:
            break
        callers = [index_at(statements, each.line) for each in stack[:depth] if each.file == frame.file][-1:]
        tracker = _AnswerTracker(statements, expected, [statements[at] for at in callers if at is not None])
        tracker.start(index, reader)
        if not tracker.is_returned:
            break
        reader = frozenset({frame.function})
    expected.matches = list(dict.fromkeys(expected.matches))
    expected.limits = list(dict.fromkeys(expected.limits))
    return expected


def compared_constants(source: Source, lines: Iterable[int]) -> list[str]:
    """The strings and whole numbers that these lines compare anything with, directly or through a name."""
    statements = statements_of(source)
    found: list[str | int] = []
    for line in lines:
        index = index_at(statements, line)
        if index is None or (words := statements[index].words)[0] in ("for", "print", "def"):
            continue
        compares = not (_MATCHING | _ORDERING).isdisjoint(words)
        if compares:
            found += _literals(words)
        if compares or "[" in words:
            found += [value for other in _assignments(statements, words) for value in _literals(other.value)]
    return list(dict.fromkeys(map(str, found)))


class _AnswerTracker:
    """Follows one answer through one function, and through those that it is passed to."""

    def __init__(self, statements: list[Statement], expected: Expected, callers: list[Statement]) -> None:
        self.is_returned = False
        self._statements = statements
        self._expected = expected
        self._callers = callers
        self._parameters: set[str] = set()

    def start(self, index: int, reader: frozenset[str]) -> None:
        """Follow the answer that a call of `reader` gives in this statement."""
        statements, site = self._statements, self._statements[index]
        headers = headers_above(statements, index)
        function = next((at for at in headers if statements[at].words[0] == "def"), None)
        first, end = (0, len(statements)) if function is None else (function, end_of_block(statements, function))
        if function is not None:
            self._parameters = {part[0] for part in arguments(statements[function].words, 2)}
        self._read(index, set(reader), 0)
        if site.target is None:
            self._expected.is_ignored = site.words[0] in reader and len(site.words) <= 3
            return
        self._scan(range(index + 1, end), {site.target}, site.indent, 0)
        for loop in (at for at in headers if statements[at].words[0] in ("while", "for")):
            self._scan(range(loop, index), {site.target}, statements[loop + 1].indent, 0, is_forward=False)
        declared = (each.words for each in statements[first:end] if each.words[0] == "global")
        if site.words[1:2] == (".",) or any(site.target in words for words in declared):
            for at in (*range(first), *range(end, len(statements))):
                self._read(at, {site.target}, MAX_CALL_DEPTH)

    def _scan(self, indices: range, holders: set[str], indent: int, depth: int, *, is_forward: bool = True) -> None:
        """Read these statements in order, keeping track of which variables hold the answer.

        `indent` is that of the block in which the holders got the answer.
        """
        skip_to = 0
        for at in indices:
            statement = self._statements[at]
            if at < skip_to:
                continue
            if is_forward and statement.indent < indent and statement.words[0] in ("elif", "else"):
                skip_to = end_of_block(self._statements, at)
                continue
            indent = min(indent, statement.indent) if is_forward else indent
            self._read(at, holders, depth)
            if statement.target and _is_converted(statement.value, holders):
                holders = holders | {statement.target}
            elif statement.target in holders and statement.indent <= indent:
                holders = holders - {statement.target}
            elif statement.target in holders:
                skip_to = end_of_block(self._statements, headers_above(self._statements, at)[0])

    def _read(self, index: int, holders: set[str], depth: int) -> None:
        """Record what one statement does with the variables that hold the answer."""
        statement = self._statements[index]
        words = statement.value if statement.target and ":=" not in statement.words else statement.words
        if holders.isdisjoint(words) or words[0] in ("def", "global", "print"):
            return
        for at, word in enumerate(words[:-2]):
            self._expected.is_number |= word in _NUMERIC and words[at + 1] == "(" and words[at + 2] in holders
            self._expected.is_parsed |= word in holders and words[at + 1] == "[" and bool(literal(words[at + 2]))
        self._expected.is_parsed |= not _PARSERS.isdisjoint(words)
        self.is_returned |= words[0] == "return" and not depth and _is_converted(words[1:], holders)
        if words[0] == "match":
            block = self._statements[index + 1 : end_of_block(self._statements, index)]
            for case in (each for each in block if each.words[0] == "case" and each.indent == block[0].indent):
                self._note(case.words, holders)
        clauses = [tuple(part) for between, part in groupby(words, _BETWEEN_CLAUSES.__contains__) if not between]
        for before, clause in pairwise([(), *clauses]):
            # Beginners write `answer == "y" or "yes"`.
            if not holders.isdisjoint(clause):
                self._note(clause, holders)
            elif "or" in words and not holders.isdisjoint(before) and clause[1:2] in ((), (":",)):
                self._note(("==", *clause), holders)
        if depth < MAX_CALL_DEPTH:
            self._follow_calls(words, holders, depth)

    def _note(self, clause: tuple[str, ...], holders: set[str]) -> None:
        """Record the values that one clause compares the answer with."""
        looks_up = any(word in holders and before == "[" for before, word in pairwise(clause))
        is_match = looks_up or not _MATCHING.isdisjoint(clause)
        if not is_match and _ORDERING.isdisjoint(clause):
            return
        self._expected.is_tested = True
        self._expected.is_key |= looks_up
        if "len" in clause or "%" in clause:
            return
        others = ["_" if word in holders else word for word in clause]
        for value, is_exact in self._values(others, 0):
            if isinstance(value, int) and not (is_match and is_exact and not looks_up):
                self._expected.limits.append(value)
            else:
                self._expected.matches.append(str(value))

    def _values(self, words: Sequence[str], depth: int) -> Iterator[tuple[str | int, bool]]:
        """The constants that these words hold or name, and whether each stands as it is, not as an argument."""
        calls = {name for name, after in pairwise(words) if after == "(" and name.isidentifier()}
        is_exact = calls <= _PLAIN_CALLS | _CONVERSIONS | _MATCHING | {"not", "bool"}
        yield from ((value, is_exact) for value in _literals(words))
        if depth >= MAX_CALL_DEPTH:
            return
        named = [other.value for other in _assignments(self._statements, words)]
        if not self._parameters.isdisjoint(words):
            named += [caller.value if caller.target else caller.words for caller in self._callers]
        for value in named:
            yield from ((each, is_exact and exact) for each, exact in self._values(value, depth + 1))

    def _follow_calls(self, words: tuple[str, ...], holders: set[str], depth: int) -> None:
        for at, definition in enumerate(self._statements):
            if definition.words[0] != "def" or definition.words[1] not in words[:-1]:
                continue
            parameters = [part[0] for part in arguments(definition.words, 2) if part[0] != "self"]
            given = arguments(words, words.index(definition.words[1]) + 1)
            passed = {name for name, part in zip(parameters, given, strict=False) if _is_converted(part, holders)}
            body = range(at + 1, end_of_block(self._statements, at))
            if passed and body:
                self._scan(body, passed, self._statements[at + 1].indent, depth + 1)


def _is_converted(words: Sequence[str], holders: set[str]) -> bool:
    return not holders.isdisjoint(words) and set(words) <= holders | _CONVERSIONS


def _assignments(statements: list[Statement], names: Sequence[str]) -> list[Statement]:
    return [each for each in statements if each.target in names and READERS.isdisjoint(each.words)]


def _literals(words: Sequence[str]) -> Iterator[str | int]:
    """Yield the constants that could be typed as an answer.

    An index, as in `answer[0]`, and a dictionary's values are left out.
    """
    padded = ["", "", *words]
    for earlier, before, word in zip(padded, padded[1:], words, strict=False):
        value = literal(word)
        is_index = before == "[" and isinstance(value, int) and _ends_value(earlier)
        if value is None or is_index or before == ":":
            continue
        if isinstance(value, int):
            yield -value if before == "-" and not _ends_value(earlier) else value
        elif len(value) <= MAX_ANSWER_LENGTH and value.isprintable() and value == value.strip() != "__main__":
            yield value


def _ends_value(word: str) -> bool:
    return word in (")", "]") or (word.isidentifier() and not iskeyword(word))
