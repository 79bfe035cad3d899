"""A hand-in's files, by the names that the rubric uses."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from msgspec.structs import replace

from playgrade.intake.prepare import prepare
from playgrade.intake.submission import HandIn, Submission
from playgrade.play.program import Program
from playgrade.process.confinement import Confinement
from playgrade.programs.versions import Compiled, compile_program
from playgrade.rubric.model import Rubric
from playgrade.run.runner import Runner
from playgrade.scratch_project import is_project
from playgrade.verdict import Decided, Verdict


class Programs:
    """Compiles or opens each of a hand-in's files on first use, and keeps the result."""

    def __init__(self, hand_in: HandIn, versions: Sequence[str], runner: Runner) -> None:
        self.hand_in = hand_in
        self.opened_at = time.monotonic()
        self._versions = versions
        self.runner = runner
        self._compiled: dict[str, Compiled] = {}
        self._projects: dict[str, Program | Verdict] = {}
        self._engines = ExitStack()

    def require(self, name: str) -> str:
        """Return the file's name in the working folder. If it cannot be used, the check ends with that verdict."""
        if name in self.hand_in.unusable:
            raise unusable(self.hand_in.unusable[name])
        return self.hand_in.found.get(name, name)

    def read(self, name: str) -> Compiled:
        """Compile a Python file under the version that suits it."""
        name = self.require(name)
        if name not in self.hand_in.sources:
            raise Decided(
                Verdict("error", f"The check needs Python in {name}, which the rubric does not list as such.")
            )
        if name not in self._compiled:
            self._compiled[name] = compile_program(
                self.hand_in.sources[name], self._versions, self.runner, self.program
            )
            self.runner.sources[name] = self._compiled[name].source
        return self._compiled[name]

    def program(self, name: str) -> Program:
        """Return the file as a program. If it cannot be run, the check ends with that verdict."""
        result = self._project(self.require(name)) if is_project(name) else self.read(name).result
        if isinstance(result, Verdict):
            raise unusable(result)
        return result

    @property
    def affects_later_checks(self) -> bool:
        """Whether a run so far has changed how those after it are judged."""
        projects = (each.runner for each in self._projects.values() if isinstance(each, Program))
        return any(runner.affects_later_checks for runner in (self.runner, *projects))

    def close(self) -> None:
        self._engines.close()
        for each in self._compiled.values():
            if isinstance(each.result, Program):
                each.result.cache.clear()  # it holds most runs, in a cycle that would be slow to find

    def _project(self, name: str) -> Program | Verdict:
        from playgrade.programs.scratch import open_project

        if name not in self._projects:
            opening = open_project(name, self.runner, self.program)
            try:
                self._projects[name] = self._engines.enter_context(opening)
            except Decided as decided:
                self._projects[name] = decided.verdict
        return self._projects[name]


def unusable(verdict: Verdict) -> Decided:
    """Return the exception that ends a check whose file cannot be used."""
    return Decided(replace(verdict, cause="file"))


@contextmanager
def open_programs(
    rubric: Rubric, submission: Submission, confinement: Confinement = Confinement.BEST
) -> Iterator[Programs]:
    """Prepare a submission for running, and clean up its runs afterwards."""
    hand_in = prepare(submission, rubric)
    runner = Runner(hand_in.folder, hand_in.sources, rubric.limits, confinement, hand_in.unusable.keys(), rubric.today)
    with runner, closing(Programs(hand_in, rubric.python, runner)) as programs:
        yield programs
