"""Which changes are tried on an assignment's reference, and the running of them."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing

from playgrade.errors import UsageError
from playgrade.intake.folders import read_submission
from playgrade.intake.prepare import prepare
from playgrade.intake.submission import HandIn
from playgrade.mutation.bugs import plant_bugs
from playgrade.mutation.changes import Change, EditableSource, with_imports
from playgrade.mutation.random_rewrites import random_rewrites
from playgrade.mutation.renaming import names_fixed_by, names_shared_by, renamings
from playgrade.mutation.rewording import rewordings
from playgrade.rubric.model import Assignment, Rubric, file_run_by
from playgrade.verify.mutants.evaluation import Batch, MutantResult, measure_baseline, try_batch
from playgrade.workers.tasks import ExecutorFactory, run_tasks

# Batches are fixed before any runs, so that what is learnt within one cannot depend on the number of workers.
BATCH_SIZE = 6


def read_reference(assignment: Assignment) -> HandIn:
    """Return the reference as a hand-in.

    Of a file's alternatives, it holds the one that a student's hand-in would be graded on.
    """
    return prepare(read_submission(assignment.reference, "reference"), assignment.rubric)


def plan_changes(assignment: Assignment, reference: HandIn) -> list[Change]:
    """List the changes to try: the bugs, then the harmless ones."""
    sources = with_imports(reference.sources, reference.found.values())
    if not sources:
        raise UsageError(f"There is no Python file to plant bugs in, in {assignment.reference}.")
    if unread := [source.name for source in sources if source.tree is None]:
        raise UsageError(
            f"Bugs cannot be planted in {unread[0]}, which is not in Python 3's syntax. "
            "A reference for Python 2.7 can be written so that both versions read it, as with print(...)."
        )
    texts = [EditableSource(source) for source in sources]
    keep = names_fixed_by(assignment).union(*map(names_shared_by, texts))
    bugs = [bug for source in sources for bug in plant_bugs(source)]
    fixed = _files_with_set_wording(assignment.rubric, reference)
    return [*bugs, *(change for text in texts for change in _harmless_changes(text, keep, fixed))]


def try_changes(
    assignment: Assignment, reference: HandIn, changes: Sequence[Change], new_executor: ExecutorFactory, workers: int
) -> Generator[MutantResult, None, None]:
    """Yield a result for each change, as they finish."""
    baseline = measure_baseline(assignment, reference)
    bugs = [change for change in changes if not change.is_harmless]
    batches = [Batch(baseline, bugs[start : start + BATCH_SIZE]) for start in range(0, len(bugs), BATCH_SIZE)]
    batches += [Batch(baseline, [change]) for change in changes if change.is_harmless]
    with closing(run_tasks(try_batch, batches, new_executor, workers)) as finished:
        for batch, results in finished:
            yield from results or (MutantResult(change, "error") for change in batch.changes)


def _files_with_set_wording(rubric: Rubric, reference: HandIn) -> set[str]:
    """Return the files whose messages a `compare` check holds to the reference's words."""
    names = {file_run_by(check, rubric) for check in rubric.checks if check.wording != "free"}
    programs = [path for name, path in reference.found.items() if name in names]
    return {source.name for source in with_imports(reference.sources, programs)}


def _harmless_changes(text: EditableSource, keep: set[str], set_wording: set[str]) -> Iterator[Change]:
    reworded = rewordings(text, keep_messages=text.source.name in set_wording)
    for summary, edits in (*reworded, *renamings(text, keep), *random_rewrites(text)):
        if edits and text.keeps_layout(edits) and (changed := text.edited(edits)).tree:
            yield Change(text.source.name, summary, "harmless change", changed, is_harmless=True)
