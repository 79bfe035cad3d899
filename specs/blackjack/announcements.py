"""Reads who won from a program's words."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from .words import WORDS

Result = Literal["win", "loss", "tie"]  # for the player
Reading = Result | Literal["mixed"] | None

_OPPOSITE: dict[Result, Result] = {"win": "loss", "loss": "win"}
_BEFORE_SUBJECT = ("", "is", "is the", "the", "for", "for the", "goes to", "goes to the", "to", "to the")
_BEFORE_OBJECT = re.compile(r"\b(than|against|beats?|with) (the )?$")
_MOODS: tuple[tuple[Result, str], ...] = (("win", "cheer"), ("loss", "pity"))
_BEFORE_BARE_VERB = frozenset({"a", "it's", "its", "that's", "result", "#", "oops", "oh", "no", "sorry", "big", "and"})


def read_result(sentences: Iterable[str]) -> Reading:
    """What these sentences announce. A clause that names a side outweighs a bare "Bust!", and that a "Sorry"."""
    named: set[Result] = set()
    bare: set[Result] = set()
    mood: set[Result] = set()
    for clause in (clause.strip() for sentence in sentences for clause in sentence.split(",")):
        for result, has_subject in _claims(clause):
            (named if has_subject else bare).add(result)
        mood.update(_moods(clause))
    found = named or bare or mood
    return "mixed" if len(found) > 1 else next(iter(found), None)


def names_a_side(sentences: Iterable[str]) -> bool:
    """Whether a result is stated outright, so that it cannot have been misread."""
    return any(named for each in sentences for clause in each.split(",") for _, named in _claims(clause.strip()))


def tells_of_bust(sentence: str, result: Result) -> bool:
    """Whether it gives this result only by saying that a side has gone over."""
    is_only_bust = WORDS.says("busts", sentence) and not WORDS.mentions(sentence, "wins", "loses", "tie")
    return is_only_bust and names_a_side([sentence]) and read_result([sentence]) == result


@lru_cache(maxsize=4096)
def _moods(clause: str) -> list[Result]:
    return [result for result, word in _MOODS if WORDS.says(word, clause) and not WORDS.says("hedge", clause)]


@lru_cache(maxsize=4096)
def _claims(clause: str) -> list[tuple[Result, bool]]:
    """Each result that the clause states, and whether it names a side."""
    if WORDS.says("hedge", clause):
        return []
    return [("tie", True)] if WORDS.says("tie", clause) else list(_wins_and_losses(clause))


def _wins_and_losses(clause: str) -> Iterable[tuple[Result, bool]]:
    sides = [
        side for side in WORDS.mentions(clause, "player", "dealer") if not _BEFORE_OBJECT.search(clause[: side.start])
    ]
    for verb in WORDS.mentions(clause, "wins", "loses", "busts"):
        result: Result = "win" if verb.meaning == "wins" else "loss"
        before = [side for side in sides if side.end <= verb.start]
        after = [side for side in sides if side.start >= verb.end]
        if (
            after
            and not before
            and verb.meaning == "wins"
            and clause[verb.end : after[0].start].strip() in _BEFORE_SUBJECT
        ):
            before = after[:1]  # "the winner is the dealer"
        if before:
            yield result if before[-1].meaning == "player" else _OPPOSITE[result], True
        elif _BEFORE_BARE_VERB.issuperset(clause[: verb.start].split()):  # else the subject is a name
            yield result, False
