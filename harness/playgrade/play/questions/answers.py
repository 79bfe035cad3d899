"""Chooses answers to try at a question, from its words and from what the source compares the answer with."""

from collections.abc import Sequence

from playgrade.analysis.constants import compared_constants, expected_at
from playgrade.play.program import Program, once_per_program
from playgrade.play.questions.reading import WORDS, Question, read_question
from playgrade.run.session import Session
from playgrade.source import Frame

NAME = "Zadie"
"""The name that a player types. No program prints it by chance."""
JUNK = "xqzv"
"""A word that no menu offers, by its first letter or otherwise."""
ODD_NUMBER = "7319"
SMALL_NUMBERS = ("3", "10", "1", "100")
MAX_ANSWERS = 24


def likely_answers(program: Program, session: Session) -> list[str]:
    """Answers for the question that the session waits at, likeliest first. Those that would leave come last."""
    question = read_question(session.last)
    expected = expected_at(program.sources, session.prompt.stack if session.prompt else ())
    spelled_as_known = [each for offer in question.offers for each in expected.matches if each.lower() == offer.lower()]
    wants_words = any(each and not each.lstrip("-").isdigit() for each in spelled_as_known) and not question.bounds
    is_open_number = (expected.is_number or question.asks_number) and not (question.offers or question.bounds)
    answers = [
        *([] if wants_words and not question.is_pause else _asked_for(question)),
        *spelled_as_known,
        *(each for each in expected.matches if each not in ("", "0")),
        *question.offers,
        *(SMALL_NUMBERS[:2] if is_open_number else []),
        *(["y", "yes"] if question.asks_yes_or_no and not question.offers and not expected.is_number else []),
        *known_answers(program, session),
        *_fallbacks(question, is_number=expected.is_number or question.asks_number),
    ]
    unique = list(dict.fromkeys(answers))[:MAX_ANSWERS]
    return sorted(unique, key=lambda answer: would_leave(question, answer))


def known_answers(program: Program, session: Session) -> list[str]:
    """The constants that the source compares this question's answer with, shown or not, surest first.

    First come those found by following the answer through the source. Then, since an answer that matches nothing
    runs through every comparison, come the constants in the lines that run after one.
    """
    if session.prompt is None:
        return []
    known = _known_answers(program)
    if session.prompt.stack not in known:
        lines = _lines_after_nonsense(program, session)
        site = session.prompt.site
        nearest_first = sorted(lines, key=lambda at: (at[0] != site.file, at[1] < site.line, abs(at[1] - site.line)))
        constants = [
            constant
            for file, line in nearest_first
            if file in program.sources
            for constant in compared_constants(program.sources[file], [line])
        ]
        matches = expected_at(program.sources, session.prompt.stack).matches
        known[session.prompt.stack] = list(dict.fromkeys([*matches, *constants]))
    return known[session.prompt.stack]


def would_leave(question: Question, answer: str) -> bool:
    """Whether this answer, or the words that go with it, says "no" or "quit"."""
    return any(WORDS.says("leave", text) for text in question.labels(answer) or [answer])


@once_per_program
def _known_answers(program: Program) -> dict[tuple[Frame, ...], list[str]]:
    return {}


def _lines_after_nonsense(program: Program, session: Session) -> set[tuple[str, int]]:
    lines: set[tuple[str, int]] = set()
    for nonsense in (ODD_NUMBER, JUNK):
        again = program.replay(session, [*session.typed, nonsense], observe=["lines"])
        if len(again.typed) > len(session.typed):
            lines |= again.last.lines
        if again.broke:
            break
    return lines


def _asked_for(question: Question) -> Sequence[str]:
    if question.is_pause:
        return [""]
    if question.asks_name:
        return [NAME]
    if question.bounds:
        low, high = question.bounds
        return [str(number) for number in ((low + high) // 2, low, high)]
    return []


def _fallbacks(question: Question, *, is_number: bool) -> list[str]:
    assent = ["y", "yes", "Y", "Yes"]
    if is_number:
        return [*SMALL_NUMBERS, *assent[:2], NAME, ""]
    return [*assent, *SMALL_NUMBERS, NAME, ""] if question.asks_yes_or_no else ["1", NAME, *assent[:2], "10", ""]
