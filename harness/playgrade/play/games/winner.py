"""Reads who a program says has won."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import Literal, NamedTuple

from playgrade.play.contrast import clauses
from playgrade.play.games.words import GAME_WORDS
from playgrade.play.lexicon import Lexicon, Mention
from playgrade.play.questions.answers import NAME

Result = Literal["win", "loss", "tie"]
"""As the player at the keyboard sees it."""

MAX_CLAUSE_LENGTH = 2000
OPPOSITE: dict[Result, Result] = {"win": "loss", "loss": "win", "tie": "tie"}
_SIDES: dict[str, Result | None] = {"player": "win", "opponent": "loss"}
_MOODS: dict[str, Result] = {"cheer": "win", "pity": "loss", "level": "tie"}
_VERBS = ("wins", "loses", "beats", "goes-to")
_RUN_TOGETHER = re.compile(r"(?<=[a-z]{2})(?=(?:wins?|won|los[et]s?)\b)", re.IGNORECASE)  # as in "YouWin"
_LABEL_END = re.compile(r"[:>=]|\b(?:result|outcome)\b", re.IGNORECASE)


class Weight(IntEnum):
    HINT = 0  # "Congratulations", a tally or a question
    BARE = 1  # "Victory!", which does not say whose
    PIECE = 2  # the subject is something that a side played
    SIDE = 3  # "You win", "It's a tie"


class Claim(NamedTuple):
    """One statement of a result."""

    result: Result
    weight: Weight
    clause: str

    @property
    def is_sure(self) -> bool:
        """Whether it has a subject, and so is more than a hint."""
        return self.weight >= Weight.PIECE


class Announcement(NamedTuple):
    """The weightiest claims in a reply."""

    claims: tuple[Claim, ...]

    @property
    def result(self) -> Result | None:
        """What it says, if it says one thing."""
        results = {claim.result for claim in self.claims}
        return results.pop() if len(results) == 1 else None

    @property
    def stated(self) -> tuple[Claim, ...]:
        """The claims that name a side, or a tie, outright."""
        return tuple(claim for claim in self.claims if claim.weight == Weight.SIDE)

    def against(self, truth: Result) -> Claim | None:
        """A sure claim of another result than this."""
        return next((claim for claim in self.claims if claim.result != truth and claim.is_sure), None)


def read_winner(
    text: str | Iterable[str],
    words: Lexicon = GAME_WORDS,
    *,
    player: Sequence[str] = (),
    opponent: Sequence[str] = (),
    pieces: Mapping[str, Result | None] | None = None,
) -> Announcement:
    """Read who a text, or some of its clauses, says has won.

    `player` and `opponent` are further names for the sides, such as "X" and "O". `pieces` are meanings in `words` for
    things that can be played, each with the result if that thing wins, or None if neither side played it.
    """
    grammar = _grammar(words, tuple(player), tuple(opponent), tuple((pieces or {}).items()))
    parts = (clause for part in ([text] if isinstance(text, str) else text) for clause in clauses(part))
    claims = [claim for clause in parts for claim in _claims(grammar, clause[:MAX_CLAUSE_LENGTH])]
    top = max((claim.weight for claim in claims), default=Weight.HINT)
    if top != Weight.PIECE:
        claims = [claim for claim in claims if claim.weight == top]
    elif len({claim.result for claim in claims}) > 1:
        claims = [claim._replace(weight=Weight.HINT) for claim in claims]
    return Announcement(tuple(claims))


class _Grammar:
    def __init__(self, words: Lexicon, pieces: Mapping[str, Result | None]) -> None:
        self._words = words
        self._subjects = {**pieces, **_SIDES}

    def claims(self, clause: str) -> Iterator[Claim]:
        text = _RUN_TOGETHER.sub(" ", clause.replace("_", " "))
        if self._words.says("condition", text):
            return
        found = self._words.mentions(text, *self._subjects, "tie", *_VERBS, "hedge", "unrelated")
        end = next((each.start for each in found if each.meaning == "hedge"), len(text))
        for mood in self._words.mentions(text, *_MOODS, "unrelated"):
            if mood.meaning in _MOODS and mood.start <= end:
                yield Claim(_MOODS[mood.meaning], Weight.HINT, clause)
        # "Your wins: 2" is a tally, and "Did you win?" a question.
        is_doubtful = text.endswith("?") or self._is_tally(text, found)
        for at, verb in enumerate(found):
            if verb.start < end and (said := self._statement(text, found[:at], verb, found[at + 1 : at + 2])):
                yield Claim(said[0], Weight.HINT if is_doubtful else said[1], clause)

    def _statement(
        self, text: str, earlier: list[Mention], verb: Mention, later: list[Mention]
    ) -> tuple[Result, Weight] | None:
        """What one word of a result says, given the mentions on either side of it."""
        if verb.meaning not in _VERBS:
            return ("tie", Weight.SIDE) if verb.meaning == "tie" else None
        word, does_win = text[verb.start : verb.end].lower(), verb.meaning != "loses"
        subjects = [each for each in earlier if each.meaning in self._subjects and not self._is_compared(text, each)]
        # In "You found my word and won", the subject lies further back.
        if len(subjects) > 1 and not self._links(text[subjects[-1].end : verb.start]):
            plain = [each for each in subjects if not self._words.says_only(text[each.start : each.end], "oblique")]
            subjects = plain or subjects
        gap = text[subjects[-1].end if subjects else 0 : verb.start]
        subject = subjects[-1].meaning if subjects else ""
        before = subject if self._links(gap) else ""
        after = next((each.meaning for each in later if self._links(text[verb.end : each.start])), "")
        points_on = self._words.says("goes-to", word) and not (before in _SIDES and self._words.says("wins", word))
        if points_on and self._subjects.get(after):
            return self._winning(after, True)
        if verb.meaning == "goes-to":
            return None
        # In "Computer: red WIN", the piece is not the subject.
        if before in _SIDES or (self._subjects.get(before) and (word.endswith("s") or after in self._subjects)):
            return self._winning(before, does_win)
        if after in _SIDES and verb.meaning == "beats":
            return self._winning(after, False)
        if subject in _SIDES and not _LABEL_END.search(gap):
            return self._winning(subject, does_win)  # "You came closer and won"
        if verb.meaning != "beats" and self._links(_LABEL_END.split(text[: verb.start])[-1]):
            return "win" if does_win else "loss", Weight.BARE
        return None  # the subject is a name that is not known

    def _winning(self, subject: str, does_win: bool) -> tuple[Result, Weight]:
        result = self._subjects[subject] or "tie"
        return result if does_win else OPPOSITE[result], Weight.SIDE if subject in _SIDES else Weight.PIECE

    def _links(self, gap: str) -> bool:
        return self._words.says_only(gap, "link")

    def _is_compared(self, text: str, subject: Mention) -> bool:
        """Whether this side is an object, as in "closer than the computer" or "beat you"."""
        before = self._words.mentions(text[: subject.start], "compared", "beats")
        return bool(before) and text[before[-1].end : subject.start].strip().lower() in ("", "the")

    def _is_tally(self, text: str, found: list[Mention]) -> bool:
        verbs = [each for each in found if each.meaning in ("tie", *_VERBS)]
        counted = any(
            re.match(r"\W*\d", text[each.end :]) or re.search(r"\d\W*$", text[: each.start]) for each in verbs
        )
        return (counted or ":" in text) and re.search(r"\d", self._words.replace(text, "ordinal")) is not None


@lru_cache(maxsize=64)
def _grammar(
    words: Lexicon, player: tuple[str, ...], opponent: tuple[str, ...], pieces: tuple[tuple[str, Result | None], ...]
) -> _Grammar:
    names = {"player": (NAME, *player), "opponent": opponent}
    patterns = {side: [rf"(player\W*)?{re.escape(name)}( player)?" for name in each] for side, each in names.items()}
    return _Grammar(words.extended(patterns), dict(pieces))


@lru_cache(maxsize=8192)
def _claims(grammar: _Grammar, clause: str) -> tuple[Claim, ...]:
    return tuple(grammar.claims(clause))
