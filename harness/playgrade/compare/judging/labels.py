"""Judges whether the separate numbers of one reply stand in the right order, or by the right words."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, groupby

from playgrade.compare.expected import Solution
from playgrade.compare.judging.findings import Answer, Finding, quoted
from playgrade.compare.judging.words import content_words, shared_words
from playgrade.compare.tokens import NOTATIONS, Token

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
            (first, words), (second, other_words) = spots[0], spots[1]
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


def _locate(answer: Answer, tokens: Sequence[Token]) -> tuple[tuple[int, int], frozenset[str]] | None:
    """Return a number's line and column, and its label: the words before it or, if a number comes first, after it."""
    for notation in NOTATIONS:
        for row, line in enumerate(answer.lines(notation)):
            if tokens and any(each is tokens[0] for each in line.tokens):
                stretches = [list(each) for _, each in groupby(line.tokens, lambda token: token.number is None)]
                at = next(at for at, each in enumerate(stretches) if any(token is tokens[0] for token in each))
                beside = stretches[at + 1 : at + 2] if line.tokens[0].number is not None else stretches[at - 1 : at]
                return (row, tokens[0].start), content_words(" ".join(each.text for part in beside for each in part))
    return None


def _both(answer: Answer) -> str:
    return f"it says {quoted(answer.said)}, and the right answer is {quoted(answer.due.said)}."
