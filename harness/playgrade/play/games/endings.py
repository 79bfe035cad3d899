"""Judges when a game ends, and what it says then."""

import re
from collections.abc import Hashable, Iterable, Sequence
from itertools import takewhile

from playgrade.play.contrast import clauses
from playgrade.play.games.reply import Reply
from playgrade.play.games.turn_taking import NAMES
from playgrade.play.games.winner import Claim, Result, read_winner
from playgrade.play.games.words import GAME_WORDS
from playgrade.play.lexicon import Lexicon
from playgrade.play.verdicts import broke, failed, review
from playgrade.run.turn import Turn
from playgrade.verdict import Verdict

BANNER_LINES = 4
_SIDE_NAME = re.compile(rf"(?i:\b(?:player[ _#-]*(?P<number>[12]|one|two)|{'|'.join(NAMES)})\b)|\b[B-HJ-Z]\b")
_WORD = re.compile(r"\b[^\W\d_]{2,}\b")


def judge_end(replies: Sequence[Reply], length: int, why: str) -> Verdict | None:
    """None if the game ended on move number `length`. `why` says what ends it then, such as "the board is full"."""
    last = replies[-1]
    if last.session.broke:
        return broke(last.session)
    if len(replies) < length:
        if last.is_last:
            return failed(f"The game ends too soon. It should go on until {why}.", last.session)
        return review("In the middle of a game, the program asks a question that was not understood.", last.session)
    if len(replies) == length and (not last.goes_on or last.is_last or _starts_anew(replies, length - 1)):
        return None
    if any(_starts_anew(replies, at) for at in range(len(replies))):
        return review("The program may have begun another game without asking.", last.session)
    return failed(f"The game should end when {why}, but it asks for another move.", last.session)


def judge_result(
    replies: Sequence[Reply],
    truth: Result,
    others: Iterable[Sequence[Reply]],
    *,
    words: Lexicon = GAME_WORDS,
    sides: tuple[str, str] | None = None,
    secrets: Iterable[str] = (),
) -> Verdict | None:
    """None if a finished game announces this result, in known words or in words that it keeps for it.

    `others` are games with other results. Where two people play, `sides` are texts that address the player and the
    opponent, such as their prompts. To print one of the `secrets` announces nothing.
    """
    games, last, unsaid = [replies, *others], replies[-1], {each.lower() for each in secrets}

    def wording(clause: str) -> tuple[str, ...]:
        return tuple(word for word in _WORD.findall(clause.lower()) if word not in unsaid)

    routine = [clause for game in games for reply in game[:-1] for clause in clauses(reply.shown)]
    usual = {(), *map(wording, routine)}
    menus = {clause for turn in _opening(replies) for clause in clauses(turn.reply)}
    news = [clause for clause in clauses(last.shown) if wording(clause) not in usual and clause not in menus]
    elsewhere = {clause for game in games[1:] for clause in clauses(game[-1].shown)}
    claims = _claims(news, truth, words, sides)
    if wrong := next((claim for claim in claims if claim.is_sure and claim.result != truth), None):
        return failed(f"The program says {wrong.clause!r}, which is not how this game ended.", last.session)
    if any(claim.result == truth and (not sides or claim.is_sure) for claim in claims):
        return None
    if own := [clause for clause in news if clause not in elsewhere]:
        is_opposite = claims and all(claim.result != truth and claim.clause in own for claim in claims)
        return review("The last words seem to give another result.", last.session) if is_opposite else None
    signs = [clause for clause in clauses(last.shown) if clause not in elsewhere and clause not in routine]
    is_drawn = len(signs) >= BANNER_LINES or not all(map(str.isascii, signs))
    if is_drawn or (sides and any(re.search(r"(?i)\byou\b", claim.clause) for claim in read_winner(news).claims)):
        return review("It is not clear whether the program says how this game ended.", last.session)
    return failed("Nothing that the program says at the end tells this result from another.", last.session)


def _claims(news: list[str], truth: Result, words: Lexicon, sides: tuple[str, str] | None) -> list[Claim]:
    """What these clauses claim. Between two people, "you" and "player 1" may be either, so a side needs its name."""
    if not sides or truth == "tie":
        return list(read_winner(news, words).claims)
    mine, theirs = ({_name(found) for found in _SIDE_NAME.finditer(text)} for text in sides)
    known = dict.fromkeys(mine - theirs, NAMES[0]) | dict.fromkeys(theirs - mine, "computer")
    claims = []
    for clause in news:
        names = [_name(found) for found in _SIDE_NAME.finditer(clause)]
        is_named = bool(names) and all(name in known for name in names)
        plain = _SIDE_NAME.sub(lambda found: known[_name(found)], clause) if is_named else clause
        stated = read_winner(plain, words).claims
        is_addressed = re.search(r"(?i)\byou", clause)
        claims += [c._replace(clause=clause) for c in stated if c.result == "tie" or (is_named and not is_addressed)]
    return claims


def _name(found: re.Match[str]) -> str:
    name = (found["number"] or found[0]).lower()
    return {"one": "1", "two": "2"}.get(name, name)


def _starts_anew(replies: Sequence[Reply], at: int) -> bool:
    """Whether this reply brings back a draw or a line of the opening that the two before it did not have."""
    if at < 2:
        return False
    earlier = _parts((*replies[at - 2].turns, *replies[at - 1].turns))
    return bool(_parts(_opening(replies)) & _parts(replies[at].turns) - earlier)


def _opening(replies: Sequence[Reply]) -> list[Turn]:
    first = replies[0]
    return list(takewhile(lambda turn: not first.turns or turn is not first.turns[0], first.session.turns))


def _parts(turns: Sequence[Turn]) -> set[Hashable]:
    lines = {line for turn in turns for line in turn.reply.splitlines() if line.strip()}
    return {*lines, *(draw.stack[-1:] for turn in turns for draw in turn.draws)}
