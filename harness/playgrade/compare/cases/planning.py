"""Works out a `compare` check's cases and their right answers from the reference solution."""

import dataclasses
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from playgrade.compare.cases.answers import calls_of, cases_of
from playgrade.compare.cases.arguments import argument_domains, parameters_of
from playgrade.compare.cases.batch import Batch, Unusable, open_batch
from playgrade.compare.cases.candidates import Candidate, Candidates
from playgrade.compare.cases.domains import Constants, Domain, domain_of
from playgrade.compare.cases.inference import infer_inputs
from playgrade.compare.cases.search import Pool, outcome_of
from playgrade.compare.cases.selection import Selection, evenly, select
from playgrade.compare.cases.splitting import Splitting
from playgrade.compare.expected import Expected, Solution
from playgrade.compare.tokens import literal_words
from playgrade.errors import UsageError
from playgrade.intake.submission import Submission
from playgrade.mutation.changes import Change
from playgrade.programs.hand_in import open_programs
from playgrade.rubric.model import Check, Input, Rubric, split_target
from playgrade.verdict import Decided

MAX_LEARNT_FROM = 300  # runs that the values and kinds are told apart by
DRAWS = "The reference solution uses `random`, so its answers cannot be set beside this program's."


@dataclass(frozen=True)
class Plan:
    expected: Expected
    inputs: Sequence[Input]  # as written, or as inferred
    caught: Sequence[Change] = ()  # the planted bugs that some case tells from the reference
    uncaught: Sequence[Change] = ()


def plan_check(check: Check, rubric: Rubric, reference: Submission) -> Plan:
    """Return a check's cases. Raises UsageError, with the key and the cause, where there can be none."""
    try:
        with open_solution(check, rubric, reference) as batch:
            inputs = check.inputs
            if inputs is None:
                inputs = infer_inputs(batch, check.examples, end_input=check.end_input)
            source = _candidates(check, batch, inputs)
            pool = _search(source)
            if batch.draws:
                return Plan(Expected([], DRAWS), inputs)
            selection, solution, learnt = _choose(check, source, pool)
        others = [_other_solution(check, rubric, reference, name, inputs, selection, learnt) for name in check.also]
    except (Unusable, ValueError) as error:
        cause = f"`matches` {error}." if isinstance(error, ValueError) else str(error)
        raise UsageError(f"The reference solution gives no cases for the check `{check.id}`: {cause}") from None
    return Plan(Expected([solution, *others]), inputs, selection.caught, selection.uncaught)


@contextmanager
def open_solution(check: Check, rubric: Rubric, reference: Submission) -> Iterator[Batch]:
    """Start the file or function that a check compares."""
    file, function = split_target(check.compare or "")
    with open_programs(replace(rubric, python=["3"]), reference) as programs:
        try:
            with open_batch(programs.program(file), function) as batch:
                yield batch
        except Decided as decided:
            raise Unusable(decided.verdict.message) from None


def _candidates(check: Check, batch: Batch, inputs: Sequence[Input]) -> Candidates:
    constants = Constants.of(batch.sources)
    domains: list[Domain] = [domain_of(entry, constants) for entry in inputs]
    if batch.function and (tree := batch.program.source.tree):
        domains = argument_domains(parameters_of(tree, batch.function), inputs, constants)
    return Candidates(batch, domains, repeat=bool(inputs) and inputs[-1].repeat, end_input=check.end_input)


def _search(source: Candidates) -> Pool:
    """Search the inputs, and refuse those that the reference never takes."""
    pool = Pool(source, literal_words(source.batch.sources))
    pool.search()
    if source.batch.draws:
        return pool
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
    return pool


def _choose(check: Check, source: Candidates, pool: Pool) -> tuple[Selection, Solution, list[Candidate]]:
    """Return the cases, their right answers, and the wider sample that the answers were split by."""
    batch, examples = source.batch, [source.example(values) for values in check.examples]
    if batch.function:
        selection = select(pool, source, examples, outcome_of)
        return selection, calls_of(batch, selection.chosen), []
    sample = evenly(list(pool.all.values()), MAX_LEARNT_FROM, pool.smallest.values())
    selection = select(pool, source, examples, _last_kind(Splitting(sample, batch.sources), pool))
    learnt = [*selection.chosen, *sample]
    return selection, cases_of(batch, selection.chosen, learnt), learnt


def _last_kind(splitting: Splitting, pool: Pool) -> Callable[[Candidate], Hashable]:
    """Return a function that names the kind of a run's last reply. Replies with the same words are read only once."""
    known: dict[Hashable, str] = {}

    def kind_of(candidate: Candidate) -> Hashable:
        key = pool.words_said(candidate)[-1], tuple(dict.fromkeys(site for site, _ in candidate.trace.turns[-1]))
        if key not in known:
            known[key] = list(splitting.read(candidate))[-1][0]
        return known[key]

    return kind_of


def _other_solution(
    check: Check,
    rubric: Rubric,
    reference: Submission,
    name: str,
    inputs: Sequence[Input],
    selection: Selection,
    learnt: Sequence[Candidate],
) -> Solution:
    """Put one of `also` in the place of the reference's file, and give it the same cases."""
    if name not in reference.files:
        raise Unusable(f'`also` names "{name}", which is not in its folder.')
    file = split_target(check.compare or "")[0]
    files = {each: data for each, data in reference.files.items() if each != name} | {file: reference.files[name]}
    with open_solution(check, rubric, dataclasses.replace(reference, files=files)) as batch:
        if batch.function:
            return calls_of(batch, selection.chosen)
        source = _candidates(check, batch, inputs)
        chosen = source.again(selection.chosen)
        if len(chosen) < len(selection.chosen) / 2:
            raise Unusable(f'`also` names "{name}", and {next(iter(source.rejected), "it is too slow")}.')
        return cases_of(batch, chosen, [*chosen, *source.again(learnt)])
