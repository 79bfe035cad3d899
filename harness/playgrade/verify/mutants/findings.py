"""Sets the results against what the rubric accepts, and counts them."""

from collections.abc import Sequence
from dataclasses import dataclass

from playgrade.mutation.changes import Change
from playgrade.rubric.model import Acceptance
from playgrade.verify.mutants.evaluation import MutantResult

NO_FINDING = frozenset({"caught", "unchanged", "also", "unharmed"})
WILDCARD = ": *"


@dataclass(frozen=True)
class Tally:
    """The counts that the report ends with."""

    planted: int
    changing: int  # shown to change behaviour
    free: int  # of those: not caught, and allowed by an acceptance or by `also`
    caught: int
    missed: int
    harmless: int  # less those that the handout turns out to forbid
    docked: int
    in_review: int


@dataclass(frozen=True)
class Findings:
    open: list[MutantResult]  # not accepted
    accepted: list[tuple[MutantResult, Acceptance]]
    stale: list[str]  # names in acceptances that match nothing that needs one
    tally: Tally

    @property
    def has_error(self) -> bool:
        return any(result.status == "error" for result in self.open)


def matches(name: str, change: Change) -> bool:
    """Whether a name in an acceptance refers to this change.

    `file.py:function: *` stands for every bug that is planted in that function.
    """
    return name == change.name or (name == change.place + WILDCARD and not change.is_harmless)


def collect_findings(results: Sequence[MutantResult], acceptances: Sequence[Acceptance]) -> Findings:
    """Sort the results that need attention into those that the rubric accepts and those left open."""
    # A name in full comes before a star, so that one bug of a function can be set apart.
    named = sorted(
        ((name, each) for each in acceptances for name in each.changes), key=lambda at: at[0].endswith(WILDCARD)
    )
    still_open, accepted, used = [], [], set()
    for result in (result for result in results if result.status not in NO_FINDING):
        name, acceptance = next((pair for pair in named if matches(pair[0], result.change)), ("", None))
        used.add(name)
        if acceptance and result.status != "error":
            accepted.append((result, acceptance))
        else:
            still_open.append(result)
    stale = [name for name, _ in named if name not in used]
    return Findings(still_open, accepted, stale, _tally(results, accepted))


def _tally(results: Sequence[MutantResult], accepted: Sequence[tuple[MutantResult, Acceptance]]) -> Tally:
    excused = {result.change.name for result, each in accepted if each.allowed != result.change.is_harmless}
    bugs = [result for result in results if not result.change.is_harmless]
    changing = [result for result in bugs if result.status == "caught" or result.difference]
    caught = sum(result.status == "caught" for result in bugs)
    free = sum(result.change.name in excused or result.status == "also" for result in changing)
    harmless = [each.status for each in results if each.change.is_harmless and each.change.name not in excused]
    return Tally(
        planted=len(bugs),
        changing=len(changing),
        free=free,
        caught=caught,
        missed=len(changing) - free - caught,
        harmless=len(harmless),
        docked=harmless.count("docked"),
        in_review=harmless.count("review"),
    )
