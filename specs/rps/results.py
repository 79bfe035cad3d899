"""Is the result of each round announced, and rightly?"""

from playgrade.play import JUNK, Program, Verdict, broke, failed, passed, review

from .announcements import OPPOSITE, read_announcement
from .doubts import doubt_about_results, may_be_misread
from .grid import Grid, Pair, find_grid
from .throws import first_throw
from .words import DESCRIBED, MOVES, WORDS, masked, moves_in


def round_result(program: Program) -> Verdict:
    grid = find_grid(program)
    pairs = grid.pairs
    if not pairs:
        return _without_pairs(grid)
    if grid.has_unclear_sides:
        message = "It is not clear which side the program's words stand for."
        return review(message, next(pair for pair in pairs if pair.truth != "tie").throw.session)
    proofs = (prove(grid, pair) for prove in (_wrong_claim, _silence, _refusal, _same_words) for pair in pairs)
    if verdicts := [verdict for verdict in proofs if verdict]:
        if doubt := doubt_about_results(grid):
            return review(doubt, next((pair for pair in pairs if not pair.is_read), pairs[0]).throw.session)
        return next((verdict for verdict in verdicts if verdict.status == "fail"), verdicts[0])
    if unread := next((pair for pair in pairs if not pair.is_read and not _is_what_remains(pair, pairs)), None):
        return review(
            f"With {unread}, it is not clear whether the program announces {DESCRIBED[unread.truth]}.",
            unread.throw.session,
        )
    return passed()


def _without_pairs(grid: Grid) -> Verdict:
    guesses = [grid.pair(mine, column, mine) for column in grid.columns for mine in MOVES]
    session = guesses[0].throw.session
    if any(_words(pair) or read_announcement(pair.throw.clauses).claims for pair in guesses):
        if len(grid.columns) == 1 or any(map(_words, guesses)):
            return review("It is not clear which move the computer makes, so no result could be checked.", session)
        return failed("The program announces the same result whatever the moves are.", session)
    return broke(session) if session.broke else failed("The program does not say who won a round.", session)


def _wrong_claim(grid: Grid, pair: Pair) -> Verdict | None:
    claim = grid.wrong_claim(pair)
    if claim and may_be_misread(grid, pair, claim.clause):
        return review(
            f'It is not clear whether "{claim.clause[:80]}" means {DESCRIBED[pair.truth]}.', pair.throw.session
        )
    return claim and _failed(pair, f'the program says "{claim.clause[:80]}"')


def _silence(grid: Grid, pair: Pair) -> Verdict | None:
    if _words(pair):
        return None
    if pair.throw.session.broke:
        return broke(pair.throw.session)
    always = read_announcement(pair.throw.clauses)
    if always.outcome and not any(map(_words, grid.pairs)):
        return (
            _failed(pair, f'the program says "{always.claims[0].clause[:80]}"')
            if always.outcome != pair.truth
            else None
        )
    others = (read_announcement(each.throw.clauses).outcome for each in grid.pairs if each.truth != pair.truth)
    if always.outcome == pair.truth and pair.truth not in others:
        return review(f"With {pair}, it is not clear whether the result is announced.", pair.throw.session)
    return _failed(pair, "the program does not say so")


def _refusal(grid: Grid, pair: Pair) -> Verdict | None:
    junk = first_throw(grid.table.program, grid.table.route, JUNK, grid.table.dice)
    complaints = {masked(clause) for clause in junk.clauses if WORDS.says("complaint", clause)}
    if not pair.is_read and complaints & set(map(masked, pair.news)):
        return _failed(pair, "the program answers as it does to a word that is no move")
    return None


def _same_words(grid: Grid, pair: Pair) -> Verdict | None:
    """Whatever the words mean, they cannot be right for two different results."""
    if pair.is_read or moves_in(" ".join(pair.news)):
        return None
    twins = [other for other in grid.pairs if other.truth != pair.truth and _words(other) == _words(pair)]
    alike = [other for other in grid.pairs if other.truth == pair.truth and _words(other) == _words(pair)]
    if not twins or len(alike) > len(twins):
        return None  # the fault is the twin's
    return _failed(pair, f"the program says just what it says for {twins[0]}, which is {DESCRIBED[twins[0].truth]}")


def _failed(pair: Pair, what: str) -> Verdict:
    return failed(f"{str(pair).capitalize()} is {DESCRIBED[pair.truth]}, but {what}.", pair.throw.session)


def _words(pair: Pair) -> list[str]:
    """A rule of dashes says nothing."""
    return [clause for clause in pair.news if clause.strip(" -=_*~#.")]


def _is_what_remains(pair: Pair, pairs: list[Pair]) -> bool:
    """Unknown words that go with one result only must mean it, once a win can be told from a loss."""
    if pair.truth != "tie" and pair.announcement.against(pair.truth):
        return False
    wording = set(map(masked, _words(pair)))
    for other in pairs:
        if other.truth == pair.truth:
            wording &= set(map(masked, _words(other)))
        else:
            wording -= set(map(masked, _words(other)))
    opposite = [other for other in pairs if other.truth == OPPOSITE[pair.truth]]
    return bool(wording) and (pair.truth == "tie" or all(other.is_read for other in opposite))
