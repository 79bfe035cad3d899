"""How a class's programs were run, so that a marker can play them without the assignment at hand."""

from msgspec import Struct

from playgrade.rubric.model import Rubric, file_run_by
from playgrade.scratch_project import is_project

KINDS_THAT_PLAY = ("compare", "dialogue", "player")


class Start(Struct, frozen=True, omit_defaults=True):
    """One way to start a program."""

    file: str  # as the rubric names it
    arguments: tuple[str, ...] = ()
    provide: tuple[str, ...] = ()


class RunSetup(Struct, frozen=True, omit_defaults=True):
    """All of an assignment that a run depends on. It holds no check, and so no expected value."""

    rubric: Rubric  # only its files, Python versions, date and limits
    starts: list[Start]  # the checks' own first
    start_of: dict[str, int]  # by a check's id, its place in `starts`
    provided: str = ""  # the digest of the saved copy of the files that checks provide
    private: tuple[str, ...] = ()  # the paths that programs were kept from, from the output folder


def setup_of(rubric: Rubric, provided: str = "", private: tuple[str, ...] = ()) -> RunSetup:
    by_check = {
        check.id: Start(file_run_by(check, rubric), tuple(map(str, check.arguments)), tuple(check.provide))
        for check in rubric.checks
        if check.kind in KINDS_THAT_PLAY and ":" not in (check.compare or "") and (check.run or rubric.programs)
    }
    started = {start.file for start in by_check.values()}
    others = [
        Start(names[0])
        for names in rubric.entries
        if started.isdisjoint(names) and (names[0] in rubric.programs or is_project(names[0]))
    ]
    starts = [*dict.fromkeys(by_check.values()), *others]
    bare = Rubric(
        1, rubric.files, "", rubric.optional_files, python=rubric.python, today=rubric.today, limits=rubric.limits
    )
    return RunSetup(bare, starts, {id: starts.index(start) for id, start in by_check.items()}, provided, private)
