"""Chooses the moves with which to win, lose and tie at will. A match avoids any pair that the program gets wrong."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import count

from playgrade.play import Decided, Draw, Program, Reply, Result, Verdict, once_per_program, review

from .game import MOVES, WORDS, masked
from .grid import Grid, Pair, find_grid
from .misreadings import doubt_about_results


@dataclass(frozen=True)
class ForcedResults:
    """A round for each result."""

    grid: Grid
    pairs: Mapping[Result, Pair]
    is_guess: bool = False  # the program may not see these rounds as the player does

    def play(self, results: Iterable[Result], route: tuple[str, ...] | None = None) -> list[Reply]:
        """Play a match with these results. If a round goes otherwise, that proves nothing, and the check ends here."""
        game, planned = self.grid.game, list(results)
        plan = tuple((self.pairs[each].mine, self.pairs[each].column.face) for each in planned)
        rounds = _play(game.program, plan, route or game.route)
        session = rounds[-1].session
        for result, played in zip(planned, rounds, strict=False):
            heard = {each for each in self.pairs if self._words(each) & set(map(masked, played.clauses))}
            if heard and self._words(result) and result not in heard and not played.is_last:
                raise Decided(review("The computer's move could not be controlled from round to round.", session))
        so_far = planned[: len(rounds)]
        is_decided = str(max(so_far.count("win"), so_far.count("loss"))) in (route or game.route)
        # A question that the first round lacks may be a mere interlude, such as "Match point! Go on?".
        has_stopped = session.ending or game.opening_answers(session.last) or WORDS.says("over", rounds[-1].shown)
        if so_far != planned and not is_decided and not has_stopped:
            message = f"After round {len(rounds)}, it is not clear whether the match is over, or how to go on."
            raise Decided(review(message, session))
        return rounds

    def possible(self, results: Iterable[Result]) -> list[Result]:
        """Those of these results that can be forced. A program that calls a tie a loss has no ties."""
        return [each for each in results if each in self.pairs]

    def _words(self, result: Result) -> set[str]:
        return {masked(claim.clause) for claim in self.pairs[result].announcement.claims}


@once_per_program
def _play(program: Program, plan: tuple[tuple[str, int], ...], route: tuple[str, ...]) -> list[Reply]:
    """Play a match. The plan has the player's move and the face of the computer's draw for each round."""
    grid, rounds = find_grid(program), count()
    first, (moves, faces) = grid.game.deciding_draw, zip(*plan, strict=True)

    def by_round(draw: Draw) -> object:
        if not first or draw.index < first.index or draw.signature != first.signature:
            return grid.game.dice(draw)
        return grid.game.dice_showing(faces[min(next(rounds), len(faces) - 1)])(draw)

    return grid.game.match(moves, by_round if len(set(faces)) > 1 else grid.always(faces[0]), route)


def judge_matches(grid: Grid, judge: Callable[[ForcedResults], Verdict]) -> Verdict:
    """Pass if matches are right against any one of the computer's moves. A fault in one pair is charged elsewhere."""
    verdicts = []
    may_be_misread = any(map(grid.wrong_claim, grid.pairs)) and doubt_about_results(grid)
    for forced in _ways_to_force(grid):
        verdict = judge(forced)
        if verdict.status == "pass":
            return verdict
        if (forced.is_guess or may_be_misread) and verdict.status == "fail":
            verdict = review(
                "It is not clear who wins each round, so a match could not be followed.", grid.game.opening
            )
        verdicts.append(verdict)
    return verdicts[0]


def _ways_to_force(grid: Grid) -> list[ForcedResults]:
    """The ways, best first. If the computer can keep to one move, it does not matter when, or how often, it draws."""
    surest_first = sorted(grid.columns, key=lambda column: column.fewest_draws)
    known = {column.move: column for column in reversed(surest_first) if column.move}
    if not known:
        guesses = (grid.pairs_in(grid.columns[0], move) for move in MOVES)
        return [ForcedResults(grid, {pair.truth: pair for pair in each}, is_guess=True) for each in guesses]
    columns = [grid.pairs_in(known[move], move) for move in MOVES if move in known]
    columns.sort(key=lambda pairs: -sum(pair.is_right for pair in pairs))
    everything = [pair for pairs in columns for pair in pairs]
    for candidates in (columns, [everything]):
        told = [_as_told(grid, each) for each in candidates]
        if found := [ForcedResults(grid, each) for each in told if {"win", "loss"} <= each.keys()]:
            return found
    return [ForcedResults(grid, {pair.truth: pair for pair in everything}, is_guess=True)]


def _as_told(grid: Grid, pairs: list[Pair]) -> dict[Result, Pair]:
    """A round for each result that the program announces, rightly if it can, or else wrongly."""
    told: dict[Result, Pair] = {}
    for pair in sorted(pairs, key=lambda pair: not pair.is_right):
        # A program that gives every round the same result has no news.
        wrong = grid.wrong_claim(pair) or (not pair.news and pair.reply.announcement.against(pair.truth))
        told.setdefault(wrong.result if wrong and not grid.has_unclear_sides else pair.truth, pair)
    return told
