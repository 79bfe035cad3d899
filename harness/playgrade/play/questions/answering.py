"""Finds what to type at a question that is worded in the student's own way."""

import re
from typing import Literal

from playgrade.analysis.constants import Expected
from playgrade.play.program import Program
from playgrade.play.questions.answers import NAME
from playgrade.play.questions.pauses import expected_of, is_pause
from playgrade.play.questions.reading import WORDS, Question, read_question
from playgrade.run.turn import Turn

RoutineQuestion = Literal["name", "ready", "pause"]

_READY = re.compile(r"(?i)\bready\b|\b(?:shall|want|like)\b.*\b(?:begin|start)\b(?! (?:again|over|a new|another))")
_YES = re.compile(r"(?i)y|yes|yeah|yep|sure|ok|okay|s[ií]?|oui|ja?")
_NO = re.compile(r"(?i)n|no|nope|nah|non|nein")
# A menu line whose label the toolkit does not read, such as "2) $50" or "| 3 | Quit |".
_KEYED_LINE = re.compile(r"(?m)^[^\w\n]*(\d{1,2}|[A-Za-z])(?: *[\]):|=-]+ *|\. +| {2,}|\t)(\S.*)$")


def routine_answer(kind: RoutineQuestion, program: Program, turn: Turn) -> str | None:
    """What gets past this question, if it is of this kind."""
    question, expected = read_question(turn), expected_of(program, turn)
    if expected.is_number:
        return None
    if kind == "name":
        return NAME if question.asks_name and not (question.offers or question.bounds) else None
    if kind == "pause":
        return "" if is_pause(program, turn) else None
    if not _READY.search(question.text) or re.search(r"(?i)\b(?:again|quit|exit|leave)\b", question.text):
        return None
    return "" if question.is_pause else _word_for(_YES, "y", question, expected)


def entries_at(program: Program, turn: Turn) -> dict[str, str]:
    """Each key that this question offers, and its label. A yes or a no is labelled so, however it is typed."""
    question, expected = read_question(turn), expected_of(program, turn)
    entries = {key: label for key, label in question.offers.items() if key != label}
    entries = dict(_KEYED_LINE.findall(turn.reply[-2000:])) | entries
    if len(entries) < 2:
        shown = [each for each in expected.matches if is_command(each) and _is_shown(each, turn.reply)]
        entries = {word: word for word in (*question.offers, *shown)} | entries
    if is_yes_or_no(program, turn):
        entries = {key: label for key, label in entries.items() if not (_YES.fullmatch(key) or _NO.fullmatch(key))}
        entries |= {_word_for(_YES, "y", question, expected): "yes", _word_for(_NO, "n", question, expected): "no"}
    spellings = {each.lower(): each for each in reversed(expected.matches)}
    return {key if key in expected.matches else spellings.get(key.lower(), key): each for key, each in entries.items()}


def is_yes_or_no(program: Program, turn: Turn) -> bool:
    question, expected = read_question(turn), expected_of(program, turn)
    words = [each for each in (*question.offers, *expected.matches) if each]
    if expected.is_number or turn.prompt is None:
        return False
    if not words:
        return question.asks_yes_or_no
    return all(WORDS.says("yes", each) or WORDS.says("leave", each) for each in words) and any(
        map(says_yes_or_no, words)
    )


def is_command(text: str) -> bool:
    """Whether this is a word or two that a person might type, and no sentence."""
    return re.fullmatch(r"\S+( \w+)?", text) is not None


def says_yes_or_no(line: str) -> bool:
    return bool(_YES.fullmatch(line) or _NO.fullmatch(line))


def _word_for(meaning: re.Pattern[str], otherwise: str, question: Question, expected: Expected) -> str:
    return next((word for word in (*expected.matches, *question.offers) if meaning.fullmatch(word)), otherwise)


def _is_shown(word: str, reply: str) -> bool:
    return re.search(rf"(?<![\w']){re.escape(word)}(?!\w)", reply[-2000:], re.IGNORECASE) is not None
