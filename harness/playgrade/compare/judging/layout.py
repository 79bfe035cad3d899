"""Judges what lies between the right values: the rows of a pattern of numbers, and the marks that a text keeps."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from playgrade.compare.expected import Field
from playgrade.compare.judging.findings import Answer, Finding, quoted
from playgrade.compare.tokens import NOTATIONS, Token, read_tokens

MIN_ROW_LENGTHS = 3  # a list that is only wrapped has rows of one length, and a last one


def layout_findings(field: Field, shown: Mapping[Answer, Sequence[Token]]) -> Iterator[Finding]:
    """`shown` holds the tokens of each answer that has the field's values."""
    kept = _marks_kept([*shown]) if field.form == "text" else set()
    for answer, tokens in shown.items():
        sites = [token.site for token in tokens[:1]]
        if field.form == "numbers" and (rows := _pattern_in(answer.due.said)):
            if len(_lines_with(answer, tokens)) != len(rows):
                yield answer.fault("the numbers are right, but not their rows:\n" + "\n".join(rows[:12]), sites)
        elif tokens and kept:
            lost = _marks(answer.due.said) - _marks("".join(_lines_with(answer, tokens)))
            if mark := min(kept.intersection(lost), default=""):
                what = f'the program says {quoted(answer.said)}, which drops a "{mark}".'
                yield answer.fault(f"{what} The right answer is {quoted(answer.due.said)}.", sites)


def _pattern_in(text: str) -> list[str]:
    """Return the lines that hold only numbers, if they grow or shrink from row to row."""
    rows = [line for line in text.splitlines() if "".join(line.split()).isdecimal()]
    return rows if len({len(row.split()) for row in rows}) >= MIN_ROW_LENGTHS else []


def _marks_kept(answers: Sequence[Answer]) -> set[str]:
    """Find the marks that the reference shows just as often as they are typed, less any that separate the items."""
    typed = ["\n".join(answer.played.case.typed[: answer.position]) for answer in answers]
    pairs = [(_marks(text), _marks(answer.due.said)) for text, answer in zip(typed, answers, strict=True)]
    lists = [line for text in typed for line in text.splitlines() if len(read_tokens(line)) > 1]
    marks = {mark for given, _ in pairs for mark in given if not all(mark in line for line in lists)}
    return {mark for mark in marks if all(given[mark] == due[mark] for given, due in pairs)}


def _marks(text: str) -> Counter[str]:
    return Counter(re.findall(r"[^\w\s]", text))


def _lines_with(answer: Answer, tokens: Sequence[Token]) -> list[str]:
    wanted = set(map(id, tokens))
    found = ([line.text for line in answer.lines(each) if wanted & set(map(id, line.tokens))] for each in NOTATIONS)
    return next(filter(None, found), [])
