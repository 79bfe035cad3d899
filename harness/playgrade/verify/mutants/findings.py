"""Sets the results against what the rubric accepts, and counts them."""

from collections.abc import Sequence
from dataclasses import dataclass

from playgrade.mutation.changes import Change
from playgrade.rubric.model import Acceptance
from playgrade.verify.mutants.trial import Result

FINE = frozenset({"caught", "unchanged", "unharmed"})
EVERY = ": *"


@dataclass(frozen=True)
class Tally:
    planted: int
    changing: int  # shown to change behaviour
    free: int  # of those: not caught, and accepted as something that the handout allows
    caught: int
    missed: int
    harmless: int  # less those that the handout turns out to forbid
    docked: int
    in_review: int


@dataclass(frozen=True)
class Findings:
    open: list[Result]  # not accepted
    accepted: list[tuple[Result, Acceptance]]
    stale: list[str]  # names in acceptances that match nothing that needs one
    tally: Tally

    @property
    def has_error(self) -> bool:
        return any(result.fate == "error" for result in self.open)


def matches(name: str, change: Change) -> bool:
    """`file.py:function: *` stands for every bug that is planted in that function."""
    return name == change.name or (name == change.place + EVERY and not change.is_harmless)


def weigh(results: Sequence[Result], acceptances: Sequence[Acceptance]) -> Findings:
    # A name in full comes before a star, so that one bug of a function can be set apart.
    named = sorted(
        ((name, each) for each in acceptances for name in each.changes), key=lambda at: at[0].endswith(EVERY)
    )
    still_open, accepted, used = [], [], set()
    for result in (result for result in results if result.fate not in FINE):
        name, acceptance = next((pair for pair in named if matches(pair[0], result.change)), ("", None))
        used.add(name)
        if acceptance and result.fate != "error":
            accepted.append((result, acceptance))
        else:
            still_open.append(result)
    stale = [name for name, _ in named if name not in used]
    return Findings(still_open, accepted, stale, _tally(results, accepted))


def _tally(results: Sequence[Result], accepted: Sequence[tuple[Result, Acceptance]]) -> Tally:
    excused = {result.change.name for result, each in accepted if each.allowed != result.change.is_harmless}
    bugs = [result for result in results if not result.change.is_harmless]
    changing = [result for result in bugs if result.fate == "caught" or result.difference]
    caught = sum(result.fate == "caught" for result in bugs)
    free = sum(result.change.name in excused for result in changing)
    harmless = [each.fate for each in results if each.change.is_harmless and each.change.name not in excused]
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
