"""Is the result of each round announced, and rightly?"""

from playgrade.play import JUNK, Program, Verdict, broke, common_parts, failed, passed, review, worst

from .game import MOVES, OPPOSITE, WORDS, is_plain, masked, moves_in
from .grid import Grid, Pair, find_grid
from .misreadings import doubt_about_results

DESCRIBED = {"tie": "a tie", "win": "a win for the player", "loss": "a win for the computer"}


def round_result(program: Program) -> Verdict:
    grid = find_grid(program)
    pairs = grid.pairs
    if not pairs:
        return _without_pairs(grid)
    if grid.has_unclear_sides:
        message = "It is not clear which side the program's words stand for."
        return review(message, next(pair for pair in pairs if pair.truth != "tie").reply.session)
    verdict = worst(prove(grid, pair) for prove in (_wrong_claim, _silence, _refusal, _same_words) for pair in pairs)
    if verdict.status != "pass":
        doubt = doubt_about_results(grid)
        return review(doubt, min(pairs, key=lambda pair: pair.is_read).reply.session) if doubt else verdict
    if unread := next((pair for pair in pairs if not pair.is_read and not _is_what_remains(grid, pair)), None):
        message = f"With {unread}, it is not clear whether the program announces {DESCRIBED[unread.truth]}."
        return review(message, unread.reply.session)
    return passed()


def _without_pairs(grid: Grid) -> Verdict:
    """Judge a program whose own move was never learnt."""
    guesses = [Pair(mine, mine, column) for column in grid.columns for mine in MOVES]
    session = guesses[0].reply.session
    if any(_words(pair) or pair.reply.announcement.claims for pair in guesses):
        if len(grid.columns) == 1 or any(map(_words, guesses)):
            return review("It is not clear which move the computer makes, so no result could be checked.", session)
        return failed("The program announces the same result whatever the moves are.", session)
    return broke(session) if session.broke else failed("The program does not say who won a round.", session)


def _wrong_claim(grid: Grid, pair: Pair) -> Verdict | None:
    """Fail a wrong announcement. Roundabout words that go with one result, always and only, may well mean it."""
    claim = grid.wrong_claim(pair)
    if claim and grid.with_clause(claim.clause) == grid.with_result(pair.truth) and not is_plain(claim.clause):
        message = f'It is not clear whether "{claim.clause[:80]}" means {DESCRIBED[pair.truth]}.'
        return review(message, pair.reply.session)
    return claim and _failed(pair, f'the program says "{claim.clause[:80]}"')


def _silence(grid: Grid, pair: Pair) -> Verdict | None:
    """Fail a round that says nothing of its own, unless what every round says happens to be right."""
    if _words(pair):
        return None
    if pair.reply.session.broke:
        return broke(pair.reply.session)
    always = pair.reply.announcement
    if always.result and not any(map(_words, grid.pairs)):
        said = f'the program says "{always.claims[0].clause[:80]}"'
        return None if always.result == pair.truth else _failed(pair, said)
    others = (each.reply.announcement.result for each in grid.pairs if each.truth != pair.truth)
    if always.result == pair.truth and pair.truth not in others:
        return review(f"With {pair}, it is not clear whether the result is announced.", pair.reply.session)
    return _failed(pair, "the program does not say so")


def _refusal(grid: Grid, pair: Pair) -> Verdict | None:
    """Fail a round that gets the complaint about a bad word."""
    complaints = {masked(clause) for clause in grid.game.first_reply(JUNK).clauses if WORDS.says("complaint", clause)}
    if not pair.is_read and complaints & set(map(masked, pair.news)):
        return _failed(pair, "the program answers as it does to a word that is no move")
    return None


def _same_words(grid: Grid, pair: Pair) -> Verdict | None:
    """Fail a round that is worded like one with another result. Whatever the words mean, they cannot suit both."""
    if pair.is_read or moves_in(" ".join(pair.news)):
        return None
    twins = [other for other in grid.pairs if other.truth != pair.truth and _words(other) == _words(pair)]
    if not twins or sum(_words(other) == _words(pair) for other in grid.with_result(pair.truth)) > len(twins):
        return None  # the fault is the twin's
    return _failed(pair, f"the program says just what it says for {twins[0]}, which is {DESCRIBED[twins[0].truth]}")


def _failed(pair: Pair, what: str) -> Verdict:
    return failed(f"{str(pair).capitalize()} is {DESCRIBED[pair.truth]}, but {what}.", pair.reply.session)


def _words(pair: Pair) -> list[str]:
    """A round's news, less any rule of dashes."""
    return [clause for clause in pair.news if clause.strip(" -=_*~#.")]


def _is_what_remains(grid: Grid, pair: Pair) -> bool:
    """Whether unknown words go with this result only. They must mean it, once a win can be told from a loss."""
    others = (_words(each) for each in grid.pairs if each.truth != pair.truth)
    if not common_parts(map(_words, grid.with_result(pair.truth)), others, masked):
        return False
    is_opposite_read = all(each.is_read for each in grid.with_result(OPPOSITE[pair.truth]))
    return pair.truth == "tie" or (is_opposite_read and not pair.announcement.against(pair.truth))
