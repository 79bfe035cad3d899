"""Reads who a program says has won."""

import re
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from playgrade.play import NAME

from .words import MOVES, WORDS, Outcome

SIDES: dict[str, Outcome] = {"player": "win", "computer": "loss"}
MOODS: dict[str, Outcome] = {"cheer": "win", "pity": "loss", "level": "tie"}
VERBS = ("wins", "loses", "beats", "goes-to")
OPPOSITE: dict[Outcome, Outcome] = {"win": "loss", "loss": "win", "tie": "tie"}
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{2})(?=(?:wins?|won|los[et]s?)\b)", re.IGNORECASE)  # as in "YouWin"
_LABEL_END = re.compile(r"[:>=]|\b(?:result|outcome)\b", re.IGNORECASE)


class Weight(IntEnum):
    HINT = 1  # "Congratulations", or a bare "Victory"
    MOVE = 2  # "Paper covers rock"
    SIDE = 3  # "You win", "It's a tie"


class Claim(NamedTuple):
    outcome: Outcome
    weight: Weight
    clause: str


class Announcement(NamedTuple):
    """The weightiest claims in a reply."""

    claims: tuple[Claim, ...]

    @property
    def outcome(self) -> Outcome | None:
        """What it says, if it says one thing."""
        outcomes = {claim.outcome for claim in self.claims}
        return outcomes.pop() if len(outcomes) == 1 else None

    def against(self, truth: Outcome) -> Claim | None:
        """A claim that is surely wrong."""
        return next((each for each in self.claims if each.outcome != truth and each.weight > Weight.HINT), None)


def read_announcement(clauses: Iterable[str], mine: str = "", theirs: str = "") -> Announcement:
    """With the two moves, "paper wins" can be read too."""
    winners = {**SIDES, theirs: "loss", mine: "win"} if theirs else SIDES
    claims = [claim for clause in clauses for claim in _claims(clause, winners)]
    if any(claim.weight == Weight.SIDE for claim in claims):
        claims = [claim for claim in claims if claim.weight == Weight.SIDE]
    elif any(claim.weight == Weight.MOVE for claim in claims) and len({claim.outcome for claim in claims}) > 1:
        claims = [claim._replace(weight=Weight.HINT) for claim in claims]
    return Announcement(tuple(claims))


def as_you(text: str) -> str:
    """Put "you" for the player's name, padded so that positions stay."""
    return re.sub(NAME, " you".ljust(len(NAME)), text, flags=re.IGNORECASE)


def has_count(clause: str) -> bool:
    """It has a number that is not just the round's or a player's."""
    ordinals = WORDS.mentions(clause, "ordinal")
    return any(
        not any(each.start <= digit.start() < each.end for each in ordinals) for digit in re.finditer(r"\d", clause)
    )


def _claims(clause: str, winners: dict[str, Outcome]) -> Iterator[Claim]:
    text = _RUN_TOGETHER.sub(" ", as_you(clause).replace("_", " "))
    yield from (Claim(outcome, Weight.HINT, clause) for mood, outcome in MOODS.items() if WORDS.says(mood, text))
    for outcome, weight in _statements(text, winners):
        # "Your wins: 2" is a tally, and "Can you win?" a question.
        doubtful = _is_tally(text) or text.endswith("?")
        yield Claim(outcome, Weight.HINT if doubtful else weight, clause)


def _is_tally(text: str) -> bool:
    verbs = WORDS.mentions(text, "tie", *VERBS)
    counted = any(re.match(r"\W*\d", text[verb.end :]) or re.search(r"\d\W*$", text[: verb.start]) for verb in verbs)
    return has_count(text) and (counted or ":" in text)


def _statements(text: str, winners: dict[str, Outcome]) -> Iterator[tuple[Outcome, Weight]]:
    found = WORDS.mentions(text, *SIDES, *MOVES, "tie", *VERBS, "hedge")
    for at, verb in enumerate(found):
        if verb.meaning == "hedge":
            return
        if verb.meaning == "tie":
            yield "tie", Weight.SIDE
        if verb.meaning not in VERBS:
            continue
        before = found[at - 1].meaning if at and _only_filler(text[found[at - 1].end : verb.start]) else ""
        follows = found[at + 1 : at + 2]
        after = follows[0].meaning if follows and _only_filler(text[verb.end : follows[0].start]) else ""
        word = text[verb.start : verb.end].lower()
        claim = _statement(
            verb.meaning, word, before, after, _only_filler(_LABEL_END.split(text[: verb.start])[-1]), winners
        )
        if claim:
            yield claim


def _statement(
    verb: str, word: str, before: str, after: str, opens: bool, winners: dict[str, Outcome]
) -> tuple[Outcome, Weight] | None:
    """What a verb says, given the side or move on either hand of it, and whether it opens its clause."""

    def winning(who: str, does: bool) -> tuple[Outcome, Weight]:
        return winners[who] if does else OPPOSITE[winners[who]], Weight.SIDE if who in SIDES else Weight.MOVE

    if after in winners and WORDS.says("goes-to", word) and (before not in SIDES or not WORDS.says("wins", word)):
        return winning(after, True)
    if verb == "goes-to":
        return None
    # In "Computer: rock WIN", the rock is not the subject.
    if before in SIDES or (before in winners and (word.endswith("s") or after in MOVES)):
        return winning(before, verb != "loses")
    if after in SIDES and verb == "beats":
        return winning(after, False)
    if opens and verb != "beats":
        return "win" if verb == "wins" else "loss", Weight.HINT
    return None


def _only_filler(text: str) -> bool:
    return all(WORDS.says("filler", word) for word in re.findall(r"[^\W\d]+", text))
