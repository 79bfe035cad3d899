"""Judges one bad line by contrast with the same program's game without it. No word of the reply is read."""

from collections import deque
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any

from playgrade.checks.comparing import DEFAULT_TOLERANCE, is_close
from playgrade.checks.dialogue.conversation import Conversation
from playgrade.play.contrast import lines_unique_to, numbers, shape
from playgrade.play.games.bad_input import stopped_by
from playgrade.play.questions.answering import is_yes_or_no
from playgrade.play.questions.identity import same_question
from playgrade.play.questions.pauses import is_pause
from playgrade.play.verdicts import broke, failed, passed, review
from playgrade.run.draws import Draw, outcome_for
from playgrade.run.turn import Turn
from playgrade.text.display import typed_line
from playgrade.verdict import Verdict

MAX_PAUSES = 3
MAX_DEFERRED = 4  # a program may take this many more answers before it tests them all


class _Detour:
    """The good game up to a line, then a bad line. Each line that follows gets the draws that it had before."""

    def __init__(self, good: Conversation, index: int, bad: str) -> None:
        self._good = good.session
        self._planned: deque[Draw] = deque(self._good.turns[0].draws)
        self.session = good.program.start(rig=self._rig if self._good.draws else None)
        self.follow(0, index)
        # A program that starts the round afresh draws again what it drew before it asked.
        self._planned = deque(self._good.turns[index].draws)
        self.answer = self.session.send(bad)
        for _ in range(MAX_PAUSES):
            moved_on = same_question(self.session.last, self._good.turns[index + 1])
            if self.session.ending or moved_on or not is_pause(good.program, self.session.last):
                break
            self.session.send("")

    def follow(self, start: int, stop: int | None = None) -> list[Turn]:
        turns = []
        for turn in self._good.turns[1:][start:stop]:
            if self.session.ending:
                break
            self._planned = deque(turn.draws)
            turns.append(self.session.send(turn.typed))
        return turns

    def _rig(self, draw: Draw) -> Any:
        for at, earlier in enumerate(self._planned):
            if earlier.stack[-1:] == draw.stack[-1:] and outcome_for(draw, earlier.result) is not None:
                del self._planned[at]
                return earlier.result
        return None


def judge_recovery(good: Conversation, index: int, bad: str, wanted: Sequence[float]) -> Verdict:
    """Type the bad line before the good game's line at `index`. `wanted` are the numbers that the dialogue expects."""
    shown = typed_line(bad)
    detour = _Detour(good, index, bad)
    with detour.session as session:
        if fault := stopped_by(session, bad):
            return fault
        unforeseen = is_yes_or_no(good.program, session.last) and _asked_before(good, index, session.last) is None
        moved_on = _has_moved_on(good, index, session.last)
        resume = _find_way_back(good, index, detour)
        if resume is None:
            if session.broke:
                return broke(session)
            return failed(f"The program took {shown} and went on, instead of asking again.", session)
        turns = detour.follow(resume)
    expected = good.session.turns[resume + 1 :]
    as_valid = _answers_as_if_valid(good, index, detour.answer)
    if [_form(turn) for turn in turns] != [_form(turn) for turn in expected]:
        if as_valid or (moved_on and not unforeseen and not _complains(good, index, detour.answer)):
            return failed(f"The program took {shown} and went on, instead of asking again.", session)
        return review(f"After {shown} was typed, the game went another way than it does without it.", session)
    before, after = ([number for turn in each for number in numbers(turn.reply)] for each in (expected, turns))
    changes = [(old, new) for old, new in zip(before, after, strict=False) if old != new]
    if changes and (as_valid or any(abs(old - new) != 1 for old, new in changes)):
        old, new = changes[0]
        return failed(f"Typing {shown} changed the result: the program printed {new:.12g} for {old:.12g}.", session)
    if any(is_close(old, number, DEFAULT_TOLERANCE) for old, _ in changes for number in wanted):
        return review(f"The program asks again after {shown}, but seems to count it as a try.", session)
    if as_valid and detour.answer.said.strip():
        return review(f"The program answers {shown} in the very words that it has for valid input.", session)
    return passed()


def _find_way_back(good: Conversation, index: int, detour: _Detour) -> int | None:
    """Which line of the good game comes next: the same, or an earlier one if the program went back, say to its menu."""
    session = detour.session
    if (earlier := _asked_before(good, index, session.last)) is not None:
        return earlier
    if not _has_moved_on(good, index, session.last):
        return index  # a question of its own for asking again
    for later in range(index + 1, min(index + 1 + MAX_DEFERRED, len(good.session.typed))):
        detour.follow(later, later + 1)
        if session.ending:
            break
        if (earlier := _asked_before(good, index, session.last)) is not None:
            return earlier
    return None


def _asked_before(good: Conversation, index: int, turn: Turn) -> int | None:
    turns = good.session.turns
    same = [at for at in reversed(range(index + 1)) if same_question(turns[at], turn)]
    # One line may ask several things for callers that print their own words.
    with suppress(StopIteration):
        return next(at for at in same if turns[at].prompt == turn.prompt)
    following = turns[index + 1].prompt
    return same[0] if same and following != turn.prompt else None


def _has_moved_on(good: Conversation, index: int, turn: Turn) -> bool:
    asked, following = good.session.turns[index : index + 2]
    if same_question(asked, following):
        return asked.prompt != following.prompt == turn.prompt
    return same_question(turn, following)


def _answers_as_if_valid(good: Conversation, index: int, answer: Turn) -> bool:
    turns = good.session.turns
    valid = [turns[at + 1] for at in range(len(turns) - 1) if same_question(turns[at], turns[index])]
    return any(_form(turn) == _form(answer) and turn.prompt == answer.prompt for turn in valid) or any(
        _form(turn) == _form(answer) and numbers(turn.reply) != numbers(answer.reply) for turn in valid
    )


def _complains(good: Conversation, index: int, answer: Turn) -> bool:
    """Whether the bad line gets a line of output that the good one does not."""
    return bool(lines_unique_to(answer.reply, [good.session.turns[index + 1].reply]))


def _form(turn: Turn) -> Hashable:
    """A reply less its numbers and plurals, and how it ended."""
    words = [word.rstrip("s.!,") for word in shape(turn.reply).split()]
    return tuple(words), turn.ending and (turn.ending.how, turn.ending.status)
