"""Plays one round after another, through any "again?" between them."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass

from playgrade.play import (
    NAME,
    Program,
    Rig,
    Session,
    Turn,
    clauses,
    likely_answers,
    once_per_program,
    read_question,
    would_leave,
)

from .keys import ALL_DICE
from .table import Table, find_table
from .throws import Throw, first_throw, follow, throw
from .words import WORDS, lists_the_moves, masked

MAX_QUESTIONS_BETWEEN = 5
MAX_ANSWERS = 5


@dataclass(frozen=True)
class Round:
    throw: Throw
    shown: str  # everything up to the next move
    is_last: bool  # the program ended, or asked something that it does not ask between rounds
    goes_on: bool  # it waits for a move


@dataclass(frozen=True)
class Match:
    session: Session
    rounds: list[Round]

    @property
    def is_over(self) -> bool:
        return self.rounds[-1].is_last


def play_match(table: Table, moves: Iterable[str], rig: Rig, route: tuple[str, ...] | None = None) -> Match:
    """Play these moves, or as many of them as the match lasts."""
    rounds = []
    with table.program.start(rig=rig) as session:
        follow(session, route or table.route)
        menu = session.last.reply
        for move in moves:
            rounds.append(play_round(table, session, table.keys.of[move], menu))
            if rounds[-1].is_last or not rounds[-1].goes_on:
                break
    return Match(session, rounds)


def has_surely_stopped(table: Table, match: Match) -> bool:
    """A question that the first round lacks may be a mere interlude, such as "Match point! Go on?"."""
    first_questions = {turn.prompt.stack for turn in table.opening.turns[:-1] if turn.prompt}
    last, prompt = match.rounds[-1], match.session.prompt
    return not prompt or prompt.stack in first_questions or WORDS.says("over", last.shown)


def play_round(table: Table, session: Session, key: str, menu: str = "") -> Round:
    start, usual = len(session.turns), _usual_questions(table.program)
    thrown = throw(table.program, session, key, menu)
    goes_on = go_on(table, session, lambda: _identity(session.last) in usual)
    turns = session.turns[start:]
    is_last = bool(session.ending) or any(_identity(turn) not in usual for turn in turns[: -1 if goes_on else None])
    return Round(thrown, "\n".join(turn.reply for turn in turns), is_last, goes_on)


def go_on(table: Table, session: Session, may_answer: Callable[[], bool] = lambda: True) -> bool:
    """Answer whatever comes before the next move. Say whether the program now waits for one."""
    for _ in range(MAX_QUESTIONS_BETWEEN):
        if not session.prompt or wants_move(table, session):
            break
        answer = _answer_that_goes_on(table, session) if may_answer() else None
        if answer is None:
            break
        session.send(answer)
    return wants_move(table, session)


def wants_move(table: Table, session: Session) -> bool:
    """Later rounds may ask from another line, and in other words."""
    if not session.prompt or not table.opening.prompt:
        return False
    if session.prompt.stack == table.opening.prompt.stack or _identity(session.last) == _identity(table.opening.last):
        return True
    known = _learned(table.program, "wants a move")
    if (question := _identity(session.last)) not in known:
        known[question] = _takes_moves(table, session)
    return bool(known[question])


def leave(table: Table, session: Session) -> str:
    """What the program prints when its offer of another match is turned down."""
    if not session.prompt:
        return ""
    question = read_question(session.last)
    answers = [each for each in likely_answers(table.program, session) if would_leave(question, each)]
    again = table.program.replay(session, [*session.typed, *answers[:1], "n"][: len(session.typed) + 1])
    return again.last.reply if again.ending else ""


def only_ends(table: Table, session: Session) -> bool:
    """No answer to this question, not even a move, keeps the program going."""
    answers = [*table.keys.of.values(), *_answers(table, session)]
    return all(table.program.replay(session, [*session.typed, answer]).ending for answer in answers)


def _takes_moves(table: Table, session: Session) -> bool:
    if _identity(session.last) in map(_identity, table.opening.turns[:-1]):
        return False  # it led to the first move, however much it sounds like a question for one
    question = read_question(session.last)
    asks_otherwise = question.asks_yes_or_no or question.asks_name or question.asks_number or question.is_pause
    offers_moves = lists_the_moves(question.text) and not asks_otherwise
    if offers_moves and (WORDS.says("complaint", session.last.reply) or WORDS.says("move", question.text)):
        return True
    keys = table.keys.of.values()
    replies = [table.program.replay(session, [*session.typed, key]).last.reply for key in keys]
    if len(set(replies)) == 1:
        return False  # as at "Another game of rock, paper, scissors?"
    if offers_moves:
        return True
    firsts = [first_throw(table.program, table.route, key, dice) for key in keys for dice in ALL_DICE]
    asked = {masked(each) for each in clauses(question.text)}
    known = [shapes for first in firsts if (shapes := set(map(masked, first.clauses)) - asked)]
    heard = [set(map(masked, clauses(reply))) for reply in replies]
    return all(any(2 * len(each & first) > len(first) for first in known) for each in heard)


def _answer_that_goes_on(table: Table, session: Session) -> str | None:
    known = _learned(table.program, "goes on")
    if (question := _identity(session.last)) not in known:
        known[question] = None  # so that the search does not come round to this question again
        known[question] = next((each for each in _answers(table, session) if _leads_on(table, session, each)), None)
    answer = known[question]
    return answer if isinstance(answer, str) else None


def _answers(table: Table, session: Session) -> Sequence[str]:
    asked = zip(table.opening.turns, table.route, strict=False)
    as_before = [answer for turn, answer in asked if _identity(turn) == _identity(session.last)]
    return as_before or list(
        dict.fromkeys([*likely_answers(table.program, session)[:MAX_ANSWERS], "y", "yes", "Y", "1", ""])
    )


def _leads_on(table: Table, session: Session, answer: str) -> bool:
    rigged = {draw.index: draw.result for draw in session.draws}
    with table.program.start(rig=lambda draw: rigged.get(draw.index)) as again:
        follow(again, (*session.typed, answer))
        return go_on(table, again)


@once_per_program
def _usual_questions(program: Program) -> Collection[Hashable]:
    """What the program asks between two rounds of one match. To ask for the name or the target is to start anew."""
    table = find_table(program)
    asked = set()
    for key in table.keys.of.values():
        with program.start(rig=table.dice.rig()) as session:
            follow(session, table.route)
            throw(program, session, key)
            go_on(table, session)
        asked |= {_identity(turn) for turn in session.turns[len(table.route) + 1 :] if turn.prompt}
    opening = zip(table.opening.turns, table.questions, table.route, strict=False)
    return asked - {
        _identity(turn) for turn, question, answer in opening if answer == NAME or WORDS.says("target", question.text)
    }


@once_per_program
def _learned(program: Program, topic: str) -> dict[Hashable, object]:
    return {}


def _identity(turn: Turn) -> Hashable:
    """One line may ask several things, so its words count too. A pause is the same in any words."""
    if turn.prompt and (question := read_question(turn)).is_pause and not lists_the_moves(question.text):
        return turn.prompt.site, turn.prompt.stack[-2:]
    return turn.prompt and (turn.prompt.site, masked(turn.prompt.text.strip().rpartition("\n")[2]))
