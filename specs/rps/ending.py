"""Does the match close with its winner, and the number of rounds that it took?"""

from dataclasses import dataclass

from playgrade.play import (
    Decided,
    Program,
    Reply,
    Result,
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

from .forced_results import ForcedResults, judge_matches
from .game import OPPOSITE, SIDES, WORDS, announced, masked, plain
from .grid import find_grid
from .length import MAX_MATCH_LENGTH

WINNERS: dict[Result, str] = {"win": "the player", "loss": "the computer"}


@dataclass(frozen=True)
class Finish:
    """How a match ended."""

    session: Session
    rounds: int
    text: str  # all that followed the last move
    news: list[str]  # less what any such round prints


def final_winner(program: Program) -> Verdict:
    return judge_matches(find_grid(program), _judge_winner)


def round_count(program: Program) -> Verdict:
    return judge_matches(find_grid(program), _judge_count)


def _judge_winner(forced: ForcedResults) -> Verdict:
    finishes = {side: _finish(forced, [OPPOSITE[side]], side) for side in WINNERS}
    said = {side: announced(finish.news) for side, finish in finishes.items()}
    for side, finish in finishes.items():
        if said[side].result == side:
            continue
        other, goes_to = finishes[OPPOSITE[side]], f"The match goes to {WINNERS[side]}"
        if finish.session.broke:
            return broke(finish.session)
        if wrong := said[side].against(side):
            are_swapped = WORDS.says("either-side", wrong.clause) and all(said[each].against(each) for each in said)
            if said[side].result is None or are_swapped:
                return review("It is not clear whom the program names as the winner of the match.", finish.session)
            return failed(f'{goes_to}, but the program says "{wrong.clause[:80]}".', finish.session)
        own = without_common(finish.news, [other.news], plain)
        if not own:
            return failed(f"{goes_to}, but the program does not say so.", finish.session)
        named = {SIDES[each.meaning] for each in WORDS.mentions("\n".join(own), *SIDES)}
        if said[side].result or (named != {side} and said[OPPOSITE[side]].result != OPPOSITE[side]):
            return review(f"It is not clear whether the program names {WINNERS[side]} as the winner.", finish.session)
    return passed()


def _judge_count(forced: ForcedResults) -> Verdict:
    """Play two matches whose totals differ from each other, and from any score."""
    courses: list[tuple[list[Result], Result]] = [(["loss", "tie"], "win"), (["tie", "win", "tie", "tie"], "loss")]
    for start, side in courses:
        finish = _finish(forced, start, side)
        if finish.rounds not in numbers(finish.text):
            if finish.session.broke:
                return broke(finish.session)
            length = f"The match takes {finish.rounds} rounds, ties included"
            return failed(f"{length}, but the program does not say so at the end.", finish.session)
    return passed()


def _finish(forced: ForcedResults, start: list[Result], winner: Result) -> Finish:
    """Play these rounds, and then let one side win. A match of the wrong length still has an end to judge."""
    streak, loser = [winner] * MAX_MATCH_LENGTH, OPPOSITE[winner]
    for plan in ([*forced.possible(start), *streak], streak, [*streak, *[loser] * (MAX_MATCH_LENGTH - 1)]):
        match = forced.play(plan)
        played, last = plan[: len(match)], match[-1]
        if not last.is_last and not last.goes_on:
            raise Decided(review("It is not clear how to go on to the next round.", last.session))
        if last.is_last and len(played) > 1 and played.count(winner) > played.count(loser):
            # What it prints when its offer of another match is turned down counts too.
            left = forced.grid.game.way_out(last.session, further_questions=0)
            text = f"{last.shown}\n{left.last.reply if left else ''}"
            usual = forced.play(played[-1:])[0].clauses
            return Finish(last.session, len(played), text, without_common(clauses(text), [usual], masked))
    if last.session.broke:
        raise Decided(broke(last.session))
    if not last.is_last and _may_start_anew(forced.play(streak)):
        raise Decided(review("The program may end a match and start another without asking.", last.session))
    reason = "plays only one round" if last.is_last else "plays on however many rounds each side wins"
    message = f"The program {reason}, so there is no end of a match to judge."
    raise Decided(blocked(message, forced.play([winner])[-1].session))


def _may_start_anew(match: list[Reply]) -> bool:
    """Whether, in a run of like rounds, one announces more than the first does."""
    first, *later = (each.clauses for each in match)
    extras = [without_common(each, [first], masked) for each in later]
    return any(announced(each).claims or WORDS.mentions(" ".join(each), *SIDES) for each in extras)
