"""Are the scores printed, and right: after each round, and by printScores?"""

import re
from collections import Counter
from collections.abc import Iterator

from playgrade.play import NAME, Program, Result, Verdict, blocked, broke, failed, numbers, passed, review

from .forced_results import ForcedResults, judge_matches
from .game import SIDES, WORDS, plain
from .grid import Grid, find_grid

# Neither side gets far enough ahead for the match to end before the last round.
COURSES: tuple[list[Result], ...] = (["win", "tie", "loss", "loss"], ["loss", "win", "tie", "win"])
_DASHES = re.compile(r"[^\w\n]*?(?:[-\N{EN DASH}\N{EM DASH}\N{BOX DRAWINGS LIGHT HORIZONTAL}] ?){3}")


def running_score(program: Program) -> Verdict:
    grid = find_grid(program)
    verdict = judge_matches(grid, _judge_courses)
    return (_pair_scored_wrongly(grid) if verdict.status == "pass" else None) or verdict


def print_scores(program: Program) -> Verdict:
    for mine, theirs in ((3, 2), (0, 14)):
        with program.call("printScores", [NAME, mine, theirs]) as session:
            call = f'`printScores("{NAME}", {mine}, {theirs})`'
        if session.broke:
            return broke(session)
        if not session.ending or session.ending.how != "returned":
            return failed(f"{call} should print the scores and return, but does not return.", session)
        if session.ending.value is not None:
            return failed(f"{call} should return nothing, but returns {session.ending.value!r:.60}.", session)
        if fault := _board_fault(session.output, mine, theirs):
            return failed(f"{call} {fault}.", session)
    return passed()


def _board_fault(text: str, mine: int, theirs: int) -> str:
    if NAME.lower() not in text.lower():
        return "does not print the name"
    if not _shows(text, mine, theirs):
        return "does not print both scores"
    if _is_swapped(text, mine, theirs):
        return "gives each side the other's score"
    lines = text.splitlines()
    rules = [at for at, line in enumerate(lines) if _DASHES.match(line)]
    if not rules or not _shows("\n".join(lines[rules[0] + 1 : rules[-1]]), mine, theirs):
        return "does not print a line of dashes both above and below the scores"
    return ""


def _judge_courses(forced: ForcedResults) -> Verdict:
    for course in COURSES:
        results = forced.possible(course)
        match = forced.play(results)
        for count, (each, (mine, theirs)) in enumerate(zip(match, _scores(results), strict=False), start=1):
            if _shows(each.shown, mine, theirs) and not _is_swapped(each.shown, mine, theirs):
                continue
            session = forced.play(results[:count])[-1].session
            if session.broke:
                return broke(session)
            if _counts_without_digits(forced):
                return review("The score may be shown without digits.", session)
            fault = "gives each side the other's score" if _shows(each.shown, mine, theirs) else "does not print that"
            score = f"the player has {mine} and the computer {theirs}"
            return failed(f"After round {count}, {score}, but the program {fault}.", session)
        if len(match) == 1:
            return blocked("The program plays only one round, so it has no running score.", match[-1].session)
    return passed()


def _counts_without_digits(forced: ForcedResults) -> bool:
    """Whether a second win gets another reply than the first, as with tally marks."""
    rounds = forced.play(["win", "win"])
    return len({plain(each.shown) for each in rounds if not each.is_last and not numbers(each.shown)}) == 2


def _pair_scored_wrongly(grid: Grid) -> Verdict | None:
    """Fail a pair whose score is wrong, or unlike that of the other pairs with the same announced result."""
    right = [
        (pair, grid.game.match([pair.mine], grid.always(pair.column.face))[0]) for pair in grid.pairs if pair.is_right
    ]
    played = [(pair, reply) for pair, reply in right if set(pair.news) <= set(reply.clauses)]
    for pair, reply in played:
        alike = [
            sorted(numbers(other.shown)) for each, other in played if each.truth == pair.truth and each is not pair
        ]
        score = next(_scores([pair.truth]))
        is_odd = len(alike) == 2 and alike[0] == alike[1] != sorted(numbers(reply.shown))
        if is_odd or not _shows(reply.shown, *score) or _is_swapped(reply.shown, *score):
            return failed(f"With {pair}, the result is announced rightly, but the score is wrong.", reply.session)
    return None


def _scores(results: list[Result]) -> Iterator[tuple[int, int]]:
    for count in range(1, len(results) + 1):
        yield results[:count].count("win"), results[:count].count("loss")


def _shows(text: str, mine: int, theirs: int) -> bool:
    return not Counter([float(mine), float(theirs)]) - Counter(map(abs, numbers(text)))


def _is_swapped(text: str, mine: int, theirs: int) -> bool:
    """Whether both sides are named, and each has the other's score beside it."""
    labelled = {each for line in text.splitlines() for each in _labelled(line)}
    right, swapped = {("player", mine), ("opponent", theirs)}, {("player", theirs), ("opponent", mine)}
    return mine != theirs and swapped <= labelled and not right & labelled


def _labelled(line: str) -> Iterator[tuple[str, float]]:
    """Each side with the number after it, or before it in "2 for you, 1 for me"."""
    sides = WORDS.mentions(line, *SIDES)
    edges = [0, *(edge for side in sides for edge in (side.start, side.end)), len(line)]
    gaps = [numbers(line[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    for side, before, after in zip(sides, gaps, gaps[1:], strict=False):
        near = after[:1] if gaps[-1] or not gaps[0] else before[-1:]
        yield from ((side.meaning, number) for number in near)
