"""Works out a `compare` check's cases and their right answers from the reference solution."""

import re
import sys
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from msgspec.structs import replace

from playgrade.compare.cases.answers import calls_of, cases_of
from playgrade.compare.cases.arguments import argument_domains
from playgrade.compare.cases.batch import Batch, Unusable
from playgrade.compare.cases.candidates import Candidate, Candidates
from playgrade.compare.cases.domains import Constants
from playgrade.compare.cases.games import Moves, is_rolled, search_games, secret_of
from playgrade.compare.cases.search import Pool, outcome_of
from playgrade.compare.cases.selection import Selection, evenly, select, select_games, sort_bugs
from playgrade.compare.cases.solutions import candidates_for, open_solution, with_other_file
from playgrade.compare.cases.splitting import Splitting
from playgrade.compare.cases.variants import variants_of
from playgrade.compare.expected import Expected, Follow, Luck, Solution
from playgrade.compare.inference.parameters import infer_arguments, typed_parameters
from playgrade.compare.inference.questions import Inferred, infer_questions
from playgrade.compare.inference.survey import open_survey
from playgrade.compare.tokens import literal_words
from playgrade.errors import UsageError
from playgrade.intake.submission import Submission
from playgrade.mutation.changes import Change
from playgrade.rubric.model import Check, Input, Rubric
from playgrade.verdict import Decided

MAX_LEARNT_FROM = 300  # runs that the values and kinds are told apart by
PILOT_RUNS = 20
GAME_SEEDS = 24
MAX_ROLLED_SEEDS = 8
MAX_SECRETS = 3
UNFOLLOWED = (
    "The reference solution's use of `random` cannot be matched with a student's, so a person must compare them."
)


@dataclass(frozen=True)
class Plan:
    expected: Expected
    inputs: Sequence[Input]  # as written, or as inferred
    caught: Sequence[Change] = ()  # the planted bugs that some case tells from the reference
    uncaught: Sequence[Change] = ()


@dataclass(frozen=True)
class _Choice:
    selection: Selection
    sample: Sequence[Candidate]  # further runs, which tell values from wording


def plan_check(check: Check, rubric: Rubric, reference: Submission) -> Plan:
    """Return a check's cases. Raises UsageError, with the key and the cause, where there can be none."""
    try:
        with open_solution(check, rubric, reference) as batch:
            inputs = check.inputs
            if inputs is None:
                inferred = infer_inputs(batch, check.examples)
                inputs, examples = inferred.inputs, [*check.examples, *inferred.bad_input]
                check = replace(check, examples=examples, end_input=check.end_input or inferred.end_input)
            source = _candidates(check, batch, inputs)
            source.complete([()] * PILOT_RUNS)
            is_game = batch.rolled and bool(inputs) and not batch.function
            choice = _choose_games(check, batch, inputs) if is_game else _choose(check, source)
            if choice is None or batch.has_unfollowed_chance:
                return Plan(Expected([], UNFOLLOWED), inputs)
            follow = _follow(reference, inputs, choice)
            solutions = list(_solutions(check, batch, inputs, choice, is_reference=True))
        for name in check.also:
            with open_solution(check, rubric, with_other_file(check, reference, name)) as batch:
                solutions += _solutions(check, batch, inputs, choice, is_reference=False)
    except Decided as decided:
        raise _refusal(check, decided.verdict.message) from None
    except (Unusable, ValueError) as error:
        raise _refusal(check, f"`matches` {error}." if isinstance(error, ValueError) else str(error)) from None
    expected = Expected(solutions[:1] if follow else solutions, follow=follow)
    return Plan(expected, inputs, choice.selection.caught, choice.selection.uncaught)


def infer_inputs(batch: Batch, examples: Sequence[Sequence[Any]]) -> Inferred:
    """Return what may be typed at a script, or given to a function."""
    if batch.function:
        return infer_arguments(batch, examples)
    with open_survey(batch) as survey:
        return infer_questions(survey, [list(map(str, example)) for example in examples])


def _refusal(check: Check, cause: str) -> UsageError:
    return UsageError(f"The reference solution gives no cases for the check `{check.id}`: {cause}")


def _candidates(check: Check, batch: Batch, inputs: Sequence[Input]) -> Candidates:
    if not batch.function:
        return candidates_for(check, batch, inputs)
    covered = sys.maxsize if inputs and inputs[-1].repeat else len(inputs)
    domains = argument_domains(typed_parameters(batch, check.examples, covered), inputs, Constants.of(batch.sources))
    return Candidates(batch, domains, repeat=False, end_input=False, is_game=False)


def _search(source: Candidates) -> Pool:
    """Search the inputs, and refuse those that the reference never takes."""
    pool = Pool(source, literal_words(source.batch.sources))
    pool.search()
    _refuse_unfit_inputs(source, pool)
    return pool


def _refuse_unfit_inputs(source: Candidates, pool: Pool) -> None:
    if not pool.all:
        cause = next(iter(source.rejected), "its answer always hangs on the last digit of a float")
        advice = " Add an entry for that question, or `repeat = true` to the last." * ("goes on to ask" in cause)
        raise Unusable(f"it takes none of `inputs`. For one, {cause}.{advice}")
    used = {entry for candidate in pool.all.values() for entry in candidate.entries}
    if unused := [entry for entry in range(len(source.domains)) if entry not in used]:
        raise Unusable(f"it never asks for entry {unused[0] + 1} of `inputs`. Give one entry for each question.")
    if source.never_ends and len({each.trace.said(-1) for each in pool.all.values()}) == 1:
        raise Unusable("it asks again after every line that `inputs` allows, and always says the same.")
    if source.batch.function and not any(each.trace.result[:6] != "raises" for each in pool.all.values()):
        raise Unusable(f"the function {next(iter(pool.all.values())).trace.result} for all of `inputs`.")


def _choose(check: Check, source: Candidates) -> _Choice | None:
    """Choose the cases of a reference without chance. None if the search shows that it has some after all."""
    pool, batch = _search(source), source.batch
    if batch.rolled or batch.has_unfollowed_chance:
        return None
    examples = [source.example(values) for values in check.examples]
    if batch.function:
        return _Choice(select(pool, source, examples, outcome_of), [])
    sample = evenly(list(pool.all.values()), MAX_LEARNT_FROM, pool.smallest.values())
    return _Choice(select(pool, source, examples, _last_kind(Splitting(sample, batch.wording), pool)), sample)


def _choose_games(check: Check, batch: Batch, inputs: Sequence[Input]) -> _Choice | None:
    """Choose games with the reference's own luck. None if what it draws is neither rolls, a word nor a number."""
    source, main = candidates_for(check, batch, inputs, is_game=True), batch.program.source
    traces = []
    for seed in range(GAME_SEEDS):
        batch.use(main, Luck(seed=seed))
        traces += [each.trace for each in source.complete([()] * 2)[:1]]
    moves = [Moves(source, trace.luck, main) for trace in traces]
    if traces and not is_rolled(traces):
        secrets = (each for each in dict.fromkeys(map(secret_of, traces)) if re.fullmatch(r"-?\d+|[^\W\d_]+", each))
        winnable = (each for secret in secrets if (each := Moves(source, Luck(secret), main)).win())
        if not (moves := list(islice(winnable, MAX_SECRETS))):
            return None
    pool, required = search_games(source, moves[:MAX_ROLLED_SEEDS], literal_words(batch.sources))
    _refuse_unfit_inputs(source, pool)
    selection = Selection(select_games(pool, required))
    sort_bugs(selection, batch)
    return _Choice(selection, evenly(list(pool.all.values()), MAX_LEARNT_FROM // 4, ()))


def _follow(reference: Submission, inputs: Sequence[Input], choice: _Choice) -> Follow | None:
    """Return what it takes to run a reference with a secret again while a hand-in is graded."""
    if not (secret := choice.selection.chosen[0].trace.luck.secret):
        return None
    files = {name: data.decode("latin-1") for name, data in reference.files.items()}
    return Follow(files, list(inputs), "word" if secret.isalpha() else "number")


def _last_kind(splitting: Splitting, pool: Pool) -> Callable[[Candidate], Hashable]:
    """Return a function that names the kind of a run's last reply. Replies with the same words are read only once."""
    known: dict[Hashable, str] = {}

    def kind_of(candidate: Candidate) -> Hashable:
        key = pool.words_said(candidate)[-1], tuple(dict.fromkeys(site for site, _ in candidate.trace.turns[-1]))
        if key not in known:
            known[key] = list(splitting.read(candidate))[-1][0]
        return known[key]

    return kind_of


def _solutions(
    check: Check, batch: Batch, inputs: Sequence[Input], choice: _Choice, *, is_reference: bool
) -> Iterator[Solution]:
    """Yield the right answers of the reference or one of `also`, and of each variant that `vary` makes of it."""
    cases, main = choice.selection.chosen, batch.program.source
    variants = list(variants_of(main, check.vary))
    if batch.function:
        yield calls_of(batch, cases)
        return
    if is_reference:
        yield cases_of(batch, cases, [*cases, *choice.sample])
    if cases[0].trace.luck.secret or (is_reference and not check.vary):
        return  # with a secret, the others are worked out for each hand-in
    source = candidates_for(check, batch, inputs, is_game=batch.rolled or any(each.trace.rolls for each in cases))
    for variant in variants[is_reference:]:
        chosen = source.again(cases, variant)
        if len(chosen) < len(cases) / 2:
            key = "`also`" if variant is main else "`vary`"
            raise Unusable(f"as {key} changes it, {next(iter(source.rejected), 'it is too slow')}.")
        yield cases_of(batch, chosen, [*chosen, *source.again(choice.sample, variant)])
