"""Takes the echoes, numbers and computed text out of a student's replies, which leaves their wording."""

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from playgrade.compare.judging.findings import Answer
from playgrade.compare.tokens import Line, Token, read_tokens

BLANK = "#"
ECHO = "\N{SECTION SIGN}"  # followed by which line it repeats, where several were typed

Wording = tuple[str, ...]
"""The lines of a reply, each once, with BLANK or ECHO in place of what varies."""


@dataclass(frozen=True)
class Worded:
    """One answer, split up."""

    answer: Answer
    wording: Wording
    unexplained: frozenset[Decimal | str]  # what was blanked, and is neither an echo nor a value that is due
    sites: dict[str, Hashable]  # what printed each line of the wording


def split_wordings(answers: Sequence[Answer], vocabulary: Collection[str]) -> list[Worded]:
    """`vocabulary` holds the words that are wording in any case: the student's own, and the reference's."""
    foreign = [{each.key for line in answer.lines() for each in line.tokens} - _explained(answer) for answer in answers]
    # A word that the program works out for several inputs, such as a month's name, is wording too.
    recurring = {key for key, count in Counter(key for keys in foreign for key in keys).items() if count > 2}
    known = {*vocabulary, *(key for key in recurring if isinstance(key, str))}
    always_echoed = _always_echoed(answers)
    return [_split(answer, known, always_echoed) for answer in answers]


def _explained(answer: Answer) -> set[Decimal | str]:
    due = (token for values in answer.due.values.values() for value in values for token in read_tokens(value))
    return {token.key for tokens in (*answer.typed, due) for token in tokens}


def _always_echoed(answers: Sequence[Answer]) -> set[tuple[Hashable, int]]:
    """Find each site that repeats a typed line whenever it prints. There, even one of its own words is an echo."""
    always: dict[tuple[Hashable, int], bool] = {}
    inputs: dict[tuple[Hashable, int], set[str]] = {}
    for answer in answers:
        for line in answer.lines():
            for at, typed in enumerate(answer.typed):
                key = (line.site, at)
                always[key] = always.get(key, True) and _find(typed, line.tokens) is not None
                inputs.setdefault(key, set()).add(answer.played.case.typed[at].strip().casefold())
    return {key for key, is_always in always.items() if is_always and len(inputs[key]) > 2}


def _find(wanted: Sequence[Token], tokens: Sequence[Token]) -> int | None:
    keys = [token.key for token in wanted]
    starts = (at for at, token in enumerate(tokens) if keys and token.key == keys[0])
    return next((at for at in starts if [each.key for each in tokens[at : at + len(keys)]] == keys), None)


def _split(answer: Answer, known: Collection[str], always_echoed: Collection[tuple[Hashable, int]]) -> Worded:
    explained = _explained(answer)
    sites: dict[str, Hashable] = {}
    unexplained: set[Decimal | str] = set()
    typed_marks = set(re.findall(r"[^\w\s]", "".join(answer.played.case.typed[: answer.position])))
    for line in answer.lines():
        parts, position = [], 0
        for token, stand_in in zip(line.tokens, _stand_ins(line, answer, known, always_echoed), strict=True):
            is_blank = stand_in != token.text
            parts += [_gap(token.gap, typed_marks if is_blank else ()), stand_in]
            unexplained |= {token.key} - explained if is_blank else set()
            position = token.start + len(token.text)
        text = "".join([*parts, _gap(line.text[position:], typed_marks)])
        text = re.sub(rf"{BLANK}(?:[^\w{ECHO}]*{BLANK})+", BLANK, " ".join(text.split()))
        sites.setdefault(text, line.site)
    return Worded(answer, tuple(filter(None, sites)), frozenset(unexplained), sites)


def _stand_ins(
    line: Line, answer: Answer, known: Collection[str], always_echoed: Collection[tuple[Hashable, int]]
) -> Iterator[str]:
    echoed: set[int] = set()
    for at, typed in enumerate(answer.typed):
        if (line.site, at) in always_echoed and (start := _find(typed, line.tokens)) is not None:
            echoed |= set(range(start, start + len(typed)))
    # "A is less than B" and "B is less than A" are different answers.
    numbers = [token.key for typed in answer.typed for token in typed if token.number is not None]
    keeps_order = len(numbers) in (2, 3) and not answer.due.values
    # Equal numbers that are repeated in the order typed keep their own places, or the echo would tell cases apart.
    in_order = [*range(len(numbers))] if [each.key for each in line.tokens if each.key in numbers] == numbers else []
    for at, token in enumerate(line.tokens):
        if token.key in known and at not in echoed:
            yield token.text
        elif keeps_order and token.key in numbers:
            yield f"{ECHO}{in_order.pop(0) if in_order else numbers.index(token.key)}"
        else:
            yield BLANK


def _gap(text: str, typed_marks: Collection[str]) -> str:
    return "".join(letter for letter in text if letter not in typed_marks)
