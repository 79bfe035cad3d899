"""Drafts a check for each telling command line of a solution."""

import shlex
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from playgrade.authoring.command_lines import CommandLine, find_lines, try_line
from playgrade.authoring.comparisons import Comparisons
from playgrade.errors import UsageError
from playgrade.play.program import Program
from playgrade.play.verdicts import broke
from playgrade.rubric.model import Check, Step, Wording

MAX_CHECKS = 10
_REFUSALS = "The solution refuses these command lines. A program must end with an error status, in any words."
_ADVICE = "Give one that it takes, such as --example 'in.csv out.csv', with those files beside the solution."


def add_command_lines(
    comparisons: Comparisons, program: Program, files: Mapping[str, bytes], wording: Wording, examples: Sequence[str]
) -> bool:
    """Add the checks, unless the solution turns out to make no use of its command line. Return whether it does.

    `files` is what a command line may name, and each of `examples` is a command line that is always tried.
    """
    draft, always = comparisons.draft, comparisons.setting.provide
    found = find_lines(program, files, always)
    if [line.words for line in found if line.run.prompt] == [()] and len(found) == 1:
        return False
    given = [try_line(program, split_line(example), files, always) for example in examples]
    if crashes := [line for line in given if line.run.broke]:
        raise UsageError(
            f"Nothing was written: given `{shlex.join(crashes[0].words)}`: {broke(crashes[0].run).message}"
        )
    takes_given = any(not line.is_refused for line in given)
    others = [each for each in found if each.is_refused or not takes_given]
    lines = list({line.words: line for line in (*given, *others)}.values())
    taken, refused = ([line for line in lines if line.is_refused == state] for state in (False, True))
    obstacles = []
    for line in taken[: max(MAX_CHECKS, len(given))]:
        check = _check(line, f"answers-{len(draft.checks) + 1}", "Gives the right answers", 3)
        obstacles.append(comparisons.add_script(wording, (), check))
    if all(obstacles):
        cause = obstacles[0] if obstacles else "No command line was found that the solution takes."
        raise UsageError(f"Nothing was written. {cause} {_ADVICE}")
    blanks = [
        _check(line, f"refuses-{at}", "Refuses to run", 1) for at, line in enumerate(refused[:MAX_CHECKS], start=1)
    ]
    draft.add([replace(check, dialogue=[Step(exit="nonzero")]) for check in blanks], _REFUSALS)
    draft.provided |= {name: files[name] for check in draft.checks for name in check.provide}
    if not takes_given:
        draft.assumptions.append("The command lines are guessed. Add your handout's own with --example, or by hand.")
    return True


def split_line(example: str) -> list[str]:
    try:
        return shlex.split(example)
    except ValueError as error:
        raise UsageError(f"--example {example!r} is not a command line: {str(error).lower()}.") from None


def _check(line: CommandLine, id: str, title: str, points: float) -> Check:
    words = shlex.join(line.words) or "no arguments"
    return Check(id, points, f"{title} with {words}", arguments=list(line.words), provide=list(line.provide))
