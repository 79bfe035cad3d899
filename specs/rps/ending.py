"""Does the match close with its winner, and the number of rounds that it took?"""

from dataclasses import dataclass

from playgrade.play import (
    Decided,
    Program,
    Session,
    Verdict,
    blocked,
    broke,
    clauses,
    failed,
    numbers,
    passed,
    review,
    without_common,
)

from .announcements import OPPOSITE, SIDES, as_you, read_announcement
from .grid import find_grid
from .length import MAX_MATCH_LENGTH
from .matches import Match, leave
from .roles import Roles, judge_matches
from .words import WORDS, Outcome, masked, plain

WINNERS: dict[Outcome, str] = {"win": "the player", "loss": "the computer"}


@dataclass(frozen=True)
class Close:
    """How a match ended."""

    session: Session
    rounds: int
    text: str  # all that followed the last move
    news: list[str]  # less what any such round prints


def final_winner(program: Program) -> Verdict:
    return judge_matches(find_grid(program), _judge_winner)


def round_count(program: Program) -> Verdict:
    return judge_matches(find_grid(program), _judge_count)


def _judge_winner(roles: Roles) -> Verdict:
    closes = {side: _close(roles, [OPPOSITE[side]], side) for side in WINNERS}
    said = {side: read_announcement(close.news) for side, close in closes.items()}
    for side, close in closes.items():
        if said[side].outcome == side:
            continue
        other = closes[OPPOSITE[side]]
        if close.session.broke:
            return broke(close.session)
        if wrong := said[side].against(side):
            if said[side].outcome is None or all(
                WORDS.says("either-side", wrong.clause) and said[each].against(each) for each in said
            ):
                return review("It is not clear whom the program names as the winner of the match.", close.session)
            return failed(
                f'The match goes to {WINNERS[side]}, but the program says "{wrong.clause[:80]}".', close.session
            )
        own = without_common(close.news, [other.news], plain)
        if not own:
            return failed(f"The match goes to {WINNERS[side]}, but the program does not say so.", close.session)
        named = {SIDES[each.meaning] for each in WORDS.mentions(as_you("\n".join(own)), *SIDES)}
        if said[side].outcome or (named != {side} and said[OPPOSITE[side]].outcome != OPPOSITE[side]):
            return review(f"It is not clear whether the program names {WINNERS[side]} as the winner.", close.session)
    return passed()


def _judge_count(roles: Roles) -> Verdict:
    """The totals differ from each other, and from any score."""
    courses: list[tuple[list[Outcome], Outcome]] = [(["loss", "tie"], "win"), (["tie", "win", "tie", "tie"], "loss")]
    for start, side in courses:
        close = _close(roles, start, side)
        if close.rounds not in numbers(close.text):
            if close.session.broke:
                return broke(close.session)
            message = (
                f"The match takes {close.rounds} rounds, ties included, but the program does not say so at the end."
            )
            return failed(message, close.session)
    return passed()


def _close(roles: Roles, start: list[Outcome], winner: Outcome) -> Close:
    """Play these rounds, and then let one side win. A match of the wrong length still has an end to judge."""
    streak, loser = [winner] * MAX_MATCH_LENGTH, OPPOSITE[winner]
    for plan in ([*roles.possible(start), *streak], streak, [*streak, *[loser] * (MAX_MATCH_LENGTH - 1)]):
        match = roles.play(plan)
        played, last = plan[: len(match.rounds)], match.rounds[-1]
        if not match.is_over and not last.goes_on:
            raise Decided(review("It is not clear how to go on to the next round.", match.session))
        if match.is_over and len(played) > 1 and played.count(winner) > played.count(loser):
            text = f"{last.shown}\n{leave(roles.grid.table, match.session)}"
            usual = roles.play(played[-1:]).rounds[0].throw.clauses
            return Close(match.session, len(played), text, without_common(clauses(text), [usual], masked))
    if match.session.broke:
        raise Decided(broke(match.session))
    if not match.is_over and _may_start_anew(roles.play(streak)):
        raise Decided(review("The program may end a match and start another without asking.", match.session))
    reason = "plays only one round" if match.is_over else "plays on however many rounds each side wins"
    message = f"The program {reason}, so there is no end of a match to judge."
    raise Decided(blocked(message, roles.play([winner]).session))


def _may_start_anew(match: Match) -> bool:
    """In a run of like rounds, one announces more than the first does."""
    first, *later = (each.throw.clauses for each in match.rounds)
    extras = [without_common(each, [first], masked) for each in later]
    return any(read_announcement(each).claims or WORDS.mentions(as_you(" ".join(each)), *SIDES) for each in extras)
