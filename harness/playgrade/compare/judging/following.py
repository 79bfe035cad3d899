"""Judges a game with a secret: sees what the student's program drew, and gives the reference that secret."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import chain

from playgrade.compare.cases.answers import cases_of
from playgrade.compare.cases.batch import Batch
from playgrade.compare.cases.candidates import Candidate, Candidates
from playgrade.compare.cases.games import Moves, search_games
from playgrade.compare.cases.selection import select_games
from playgrade.compare.cases.solutions import candidates_for, open_solution, with_other_file
from playgrade.compare.cases.variants import variants_of
from playgrade.compare.expected import Follow, Luck, Solution
from playgrade.compare.judging.course import course_findings
from playgrade.compare.judging.findings import Approach, Played
from playgrade.compare.judging.playing import other_approaches, play
from playgrade.compare.judging.script import judge_script
from playgrade.compare.tokens import literal_words
from playgrade.intake.submission import Submission
from playgrade.play.games.secret import find_secrets
from playgrade.play.program import Program
from playgrade.play.verdicts import broke, review
from playgrade.rubric.model import Check, Rubric, split_target
from playgrade.source import Source
from playgrade.verdict import Verdict

SEEDS = range(8)
MAX_SECRETS = 4
UNFIT = 1000  # further than any game is long
MAX_GUESSES = 3  # at what the secret is, for each way into the game


def judge_following(check: Check, program: Program, follow: Follow, own: Solution) -> Verdict:
    """`own` holds the reference's games with its own secrets, one of which leads the way to the first move."""
    case = next(case for case in own.cases if len(case.typed) >= len(follow.inputs))
    first = play(program, own, case, Approach(follows_menus=check.wording == "free"))
    if first.session.broke and not first.session.typed:
        return broke(first.session)
    reference = Submission(
        "reference", "reference", {name: text.encode("latin-1") for name, text in follow.files.items()}
    )
    rubric = Rubric(format=1, files=[split_target(check.compare or "")[0]], today=program.runner.today)
    with ExitStack() as stack:
        files = (reference, *(with_other_file(check, reference, name) for name in check.also))
        batches = [stack.enter_context(open_solution(check, rubric, each)) for each in files]
        sources = [candidates_for(check, batch, follow.inputs, is_game=True) for batch in batches]
        for approach in chain([first.approach], other_approaches(program, own, first.approach, [first])):
            follower = _Follower(check, program, approach, sources)
            for secrets in _possible_secrets(program, play(program, own, case, approach), follow):
                if lucks := follower.confirm(secrets):
                    solutions = follower.solutions_for(lucks)
                    stack.close()
                    return judge_script(check, program, solutions, approach)
    return review("The program's secret was not found: no game was won with anything that it drew.", first.session)


def _possible_secrets(program: Program, played: Played, follow: Follow) -> Iterator[dict[int, str]]:
    """Look just before the first move and then just after it, since some programs draw only then."""
    for reached in (len(follow.inputs), len(follow.inputs) + 1):
        typed = [turn.typed for turns in played.turns[:reached] for turn in turns if turn.typed is not None]
        found = find_secrets(program, typed, follow.form, seeds=SEEDS)
        if varying := [secrets for secrets in found if len(set(secrets.values())) > 1]:
            yield from varying[:MAX_GUESSES]
            return


class _Follower:
    """Plays the reference, or one of `also`, with the secrets of one student's program."""

    def __init__(self, check: Check, program: Program, approach: Approach, sources: Sequence[Candidates]) -> None:
        self._program = program
        self._approach = approach
        self._sources = sources
        self._variants = {source: list(variants_of(source.batch.program.source, check.vary)) for source in sources}

    def confirm(self, secrets: dict[int, str]) -> list[Luck]:
        """Return the secrets to play with, if the program ends a game just when one of them is found."""
        source = self._sources[0]
        by_secret = {secret: Luck(secret, seed) for seed, secret in reversed(secrets.items())}
        wins = [game for luck in reversed(by_secret.values()) if (game := self._win(source, luck))]
        # Of the words, the first has a letter twice if any has.
        wins.sort(key=lambda game: len(set(game.trace.luck.secret)) == len(game.trace.luck.secret))
        wins = list(dict.fromkeys([*wins[: MAX_SECRETS // 2], *wins[::-1]]))[:MAX_SECRETS]
        if not wins:
            return []
        solution = cases_of(source.batch, wins, wins)
        plays = (play(self._program, solution, case, self._approach) for case in solution.cases)
        is_confirmed = any(not list(course_findings(solution, [played])) for played in plays)
        # A secret that `inputs` cannot spell, such as one with a digit twice, can still be missed.
        others = (Moves(source, luck, source.batch.program.source) for luck in by_secret.values())
        unspelt = [each.luck for each in others if not each.hits and each.play(each.limits()[0][:1])]
        return [*(game.trace.luck for game in wins), *unspelt[:2]] if is_confirmed else []

    def solutions_for(self, lucks: Sequence[Luck]) -> list[Solution]:
        """Plan the games for the solutions, and for each secret the constants, whose limits the program has."""
        sources = list(self._sources)
        if len(sources) > 1:
            distances = [self._likeliest(each, lucks[0], probes=3)[0] for each in sources]
            sources = [each for each, distance in zip(sources, distances, strict=True) if distance == min(distances)]
        variants = [{luck: self._likeliest(source, luck, probes=1)[1] for luck in lucks} for source in sources]
        moves = [Moves(sources[0], luck, variant) for luck, variant in variants[0].items()]
        pool, required = search_games(sources[0], moves, literal_words(sources[0].batch.sources))
        chosen, sample = select_games(pool, required), list(pool.all.values())[::3]
        solutions = [cases_of(sources[0].batch, chosen, [*chosen, *sample])]
        for source, by_luck in zip(sources[1:], variants[1:], strict=True):
            games = [each for game in chosen for each in source.again([game], by_luck[game.trace.luck])]
            solutions += [cases_of(source.batch, games, games)] if games else []
        return solutions

    def _win(self, source: Candidates, luck: Luck) -> Candidate | None:
        games = (Moves(source, luck, variant).win() for variant in self._variants[source])
        return next(filter(None, games), None)

    def _likeliest(self, source: Candidates, luck: Luck, probes: int) -> tuple[int, Source]:
        """Return the variant that ends the telling games nearest to where the program does, after how near that is."""
        variants = self._variants[source]
        if len(variants) == 1 and probes == 1:
            return 0, variants[0]
        moves = [Moves(source, luck, variant) for variant in variants]
        distances = [0 if each.win() else UNFIT for each in moves]
        for probe in moves[0].limits()[:probes]:
            games = [each.play(probe) for each in moves]
            if longest := max(filter(None, games), key=lambda game: len(game.lines), default=None):
                taken = self._lines_taken(source.batch, longest)
                for at, game in enumerate(games):
                    distances[at] += abs(len(game.lines) - taken) if game else UNFIT
        best = distances.index(min(distances))
        return distances[best], variants[best]

    def _lines_taken(self, batch: Batch, game: Candidate) -> int:
        solution = cases_of(batch, [game], [game])
        return len(play(self._program, solution, solution.cases[0], self._approach).turns) - 1
