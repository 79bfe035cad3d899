"""Tells whether two waits for input are the same question."""

import re
from collections.abc import Hashable
from typing import Literal

from playgrade.play.contrast import shape
from playgrade.play.questions.reading import Question, read_question
from playgrade.run.turn import Turn
from playgrade.source import Frame

Strictness = Literal["place", "words", "exact"]
"""`place`: the line that reads and its caller, whatever the words. `words`: that line and its prompt, numbers aside,
whoever called it. `exact`: the place and the very prompt."""


def same_question(one: Turn, other: Turn, *, by: Strictness | Literal["either"] = "words") -> bool:
    """Whether both turns end at a question, and it is the same one.

    `either` takes the place, or else the words. One helper may ask every question with the same bare prompt, so
    there the printed question and its offers must agree too.
    """
    if by != "either":
        return one.prompt is not None and question_key(one, by=by) == question_key(other, by=by)
    if same_question(one, other, by="place"):
        return True
    if not same_question(one, other, by="words"):
        return False
    first, second = read_question(one), read_question(other)
    return shape(first.text) == shape(second.text) and (first.offers == second.offers or _shows_offers(first))


def _shows_offers(question: Question) -> bool:
    return not set(re.findall(r"\w+", question.text)).isdisjoint(question.offers)


def question_key(turn: Turn, *, by: Strictness = "words") -> Hashable:
    """A value that is equal for turns that end at the same question. None where the program has ended."""
    if by not in ("place", "words", "exact"):
        raise ValueError(f'`by` must be "place", "words" or "exact", not {by!r}')
    if turn.prompt is None:
        return None
    if by == "words":
        return turn.prompt.site, shape(turn.prompt.text)
    return place_of(turn) if by == "place" else (place_of(turn), turn.prompt.text)


def place_of(turn: Turn) -> tuple[Frame, ...]:
    """The line that reads, after the line that called its function.

    The caller tells the users of an asking helper apart. Recursion is left out, so that a program that repeats by
    calling itself comes back to the same place.
    """
    return turn.prompt.place if turn.prompt else ()
