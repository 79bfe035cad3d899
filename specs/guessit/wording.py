"""Reads a program's words, for what playing alone cannot tell."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from playgrade.play import GAME_WORDS, Lexicon, Turn, read_question, read_winner

WORDS = Lexicon.load(Path(__file__).with_name("lexicon.toml"), GAME_WORDS)
MAX_TEXT_LENGTH = 2000

_SIZES = {"high": 1, "higher": 1, "low": -1, "lower": -1}
_GUESS, _SECRET = ("the-guess", "maybe-the-guess"), ("the-secret", "maybe-the-secret")
_PARTS = ("no-hint", "too-high", "too-low", *_SIZES, "too", "not", "advice", *_GUESS, *_SECRET)
_CLAUSE_END = re.compile(r"[.,!?;:\n()]| -+ | but | so ")


class Direction(NamedTuple):
    """What a hint says of the guess. A bare "Higher!" is not `sure`: most mean the secret, and some the guess."""

    too_high: bool
    sure: bool


def read_directions(line: str, guess: int) -> list[Direction]:
    """Every direction that a line gives."""
    text = re.sub(rf"(?<![\w.]){guess}(\.0)?(?!\w)", "_guess_", " ".join(line[:MAX_TEXT_LENGTH].split()))
    return [direction for clause in _CLAUSE_END.split(text) for direction in _directions_in(clause)]


def _directions_in(clause: str) -> Iterator[Direction]:
    parts = WORDS.mentions(clause, *_PARTS)
    start = 0
    for at, part in enumerate(parts):
        before = [each.meaning for each in parts[start:at]]
        if part.meaning in ("too-high", "too-low"):
            yield Direction(part.meaning == "too-high", "not" not in before)
        elif part.meaning in _SIZES:
            rest = clause[part.end :]
            if re.match(r" (th[ae]n )?\d", rest):
                continue  # a clue such as "greater than 50" says nothing of this guess
            after = parts[at + 1] if at + 1 < len(parts) else None
            compared = after.meaning if after and clause[part.end : after.start].strip() in ("", "than", "then") else ""
            of_guess, sure = _subject(before, part.meaning in ("higher", "lower"), compared)
            yield Direction((_SIZES[part.meaning] > 0) == of_guess, sure and "not" not in before)
            start = at + 1


def _subject(before: list[str], comparative: bool, compared_with: str) -> tuple[bool, bool]:
    """Whether a word of size describes the guess, as against the secret, and whether that is sure."""
    subject = next((each for each in reversed(before) if each in ("advice", *_GUESS, *_SECRET)), "")
    if not comparative and before[-1:] == ["too"]:
        return True, subject != "the-secret"
    if comparative and compared_with in _SECRET:
        return True, subject != "the-secret"
    if comparative and compared_with == "the-guess":
        return False, subject != "the-guess"
    if subject == "advice":
        return False, comparative
    if subject in ("the-guess", "the-secret"):
        return subject == "the-guess", True
    if comparative:
        return subject == "maybe-the-guess" and compared_with != "maybe-the-guess", False
    return True, False


def says_win(line: str) -> bool:
    """Whether a line announces a win, or so much as hints at one."""
    return any(claim.result == "win" for claim in read_winner(line[:MAX_TEXT_LENGTH], WORDS).claims)


def asks_for_guess(turn: Turn) -> bool:
    """Whether the question plainly wants a guess. Many that do want one are not this plain."""
    question = read_question(turn)
    if not turn.prompt or WORDS.says("setting", question.text) or offers_words(turn):
        return False
    is_yes_or_no = question.asks_yes_or_no and question.text.endswith("?") and not question.asks_number
    has_wide_bounds = question.bounds is not None and question.bounds[1] - question.bounds[0] >= 9
    return not is_yes_or_no and (has_wide_bounds or WORDS.says("guess", question.text))


def offers_words(turn: Turn) -> bool:
    """Whether the question is a pause or a "y/n", and so takes no number."""
    question = read_question(turn)
    return question.is_pause or bool(re.search(r"\by(es)?\W*(/|or)\W*no?\b", question.text, re.IGNORECASE))
