"""Judges whether the separate numbers of one reply stand in the right order, or by the right words."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import combinations, groupby

from playgrade.compare.expected import Solution
from playgrade.compare.judging.findings import Answer, Finding, quoted
from playgrade.compare.judging.words import content_words, shared_words
from playgrade.compare.tokens import NOTATIONS, Line, Notation, Token

_COUNTING = (("one", "two", "three"), ("first", "second", "third"))

Label = frozenset[str]
Shown = Mapping[int, Mapping[Answer, Sequence[Token]]]
"""For each field, the tokens that show it in each answer."""


def label_findings(solution: Solution, shown: Shown, *, any_order: bool) -> Iterator[Finding]:
    numbers = [at for at in shown if solution.fields[at].form == "number"]
    for one, other in combinations(numbers, 2):
        labels = [content_words(" ".join(solution.fields[at].label)) for at in (one, other)]
        own = labels[0] - labels[1], labels[1] - labels[0]
        for answer in (each for each in shown[one] if each in shown[other]):
            values = answer.due.values
            spots = [_locate(answer, shown[at][answer]) for at in (one, other)]
            if not (spots[0] and spots[1]) or shown[one][answer][0].key == shown[other][answer][0].key:
                continue
            (first, sides), (second, other_sides) = spots[0], spots[1]
            words, other_words = _likeliest_side(sides, other_sides, own[0] | own[1])
            fits = shared_words(words, own[0]) or shared_words(other_words, own[1])
            is_reversed = (first > second) != (list(values).index(one) > list(values).index(other))
            sites = [shown[one][answer][0].site]
            if not fits and shared_words(words, own[1]) and shared_words(other_words, own[0]):
                fault = answer.fault(f"the program swaps two values: {_both(answer)}", sites)
                # Some games are known with their terms either way round.
                yield replace(fault, is_proven=not solution.is_game)
            elif is_reversed and not fits and not any_order:
                if words == other_words and not any(own):
                    yield answer.fault(f"the program gives the values in another order: {_both(answer)}", sites)
                else:
                    yield answer.doubt("The program shows the right values in another order, and in other words.")


def with_names_as_numbers(answer: Answer, notation: Notation) -> list[Line]:
    """Return a reply's lines with 1 for "one", "first" or the first name that the program asked for, and so on."""
    given = [turn.typed for turns in answer.played.turns for turn in turns[1:] if turn.typed]
    names = [name.casefold() for name in given if name.istitle()]
    numbers = {word: Decimal(at) for words in (*_COUNTING, names) for at, word in enumerate(words, start=1)}
    return [
        replace(line, tokens=tuple(replace(t, number=numbers.get(t.text.casefold(), t.number)) for t in line.tokens))
        for line in answer.lines(notation)
    ]


def _likeliest_side(one: Sequence[Label], other: Sequence[Label], known: Label) -> tuple[Label, Label]:
    """Return two numbers' labels from the side where more of them have the reference's words."""
    return max(zip(one, other, strict=True), key=lambda pair: sum(bool(shared_words(each, known)) for each in pair))


def _locate(answer: Answer, tokens: Sequence[Token]) -> tuple[tuple[int, int], list[Label]] | None:
    """Return a number's line and column, and the words on each side. Those before it are likelier, if words lead."""
    for notation in NOTATIONS:
        for row, line in enumerate(answer.lines(notation)):
            if tokens and any(each is tokens[0] for each in line.tokens):
                stretches = [list(each) for _, each in groupby(line.tokens, lambda token: token.number is None)]
                at = next(at for at, each in enumerate(stretches) if any(token is tokens[0] for token in each))
                sides = [_label(stretches[:at][::-2]), _label(stretches[at + 1 :: 2])]
                return (row, tokens[0].start), sides if line.tokens[0].number is None else sides[::-1]
    return None


def _label(stretches: Iterable[Sequence[Token]]) -> Label:
    """Return the nearest words that name anything, which in "the sum of 2 and 3 is 5" lie beyond the echoes."""
    labels = (content_words(" ".join(token.text for token in each)) for each in stretches)
    return next(filter(None, labels), frozenset())


def _both(answer: Answer) -> str:
    return f"it says {quoted(answer.said)}, and the right answer is {quoted(answer.due.said)}."
