"""A hand-in's files, by the names that the rubric uses."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager

from msgspec.structs import replace

from playgrade.intake.prepare import prepare
from playgrade.intake.submission import HandIn, Submission
from playgrade.play.program import Program
from playgrade.process.confinement import Confinement
from playgrade.programs.versions import Compiled, read_program
from playgrade.rubric.model import Rubric
from playgrade.run.runner import Runner
from playgrade.scratch_project import is_project
from playgrade.verdict import Decided, Verdict


class Programs:
    def __init__(self, hand_in: HandIn, versions: Sequence[str], runner: Runner) -> None:
        self.hand_in = hand_in
        self._versions = versions
        self.runner = runner
        self._readings: dict[str, Compiled] = {}
        self._projects: dict[str, Program | Verdict] = {}
        self._engines = ExitStack()

    def require(self, name: str) -> str:
        """The file's name in the working folder. If it cannot be used, the check ends with that verdict."""
        if name in self.hand_in.unusable:
            raise unusable(self.hand_in.unusable[name])
        return self.hand_in.found.get(name, name)

    def read(self, name: str) -> Compiled:
        name = self.require(name)
        if name not in self.hand_in.sources:
            raise Decided(
                Verdict("error", f"The check needs Python in {name}, which the rubric does not list as such.")
            )
        if name not in self._readings:
            self._readings[name] = read_program(self.hand_in.sources[name], self._versions, self.runner, self.program)
            self.runner.sources[name] = self._readings[name].source
        return self._readings[name]

    def program(self, name: str) -> Program:
        outcome = self._project(self.require(name)) if is_project(name) else self.read(name).outcome
        if isinstance(outcome, Verdict):
            raise unusable(outcome)
        return outcome

    @property
    def sways_later_checks(self) -> bool:
        projects = (each.runner for each in self._projects.values() if isinstance(each, Program))
        return any(runner.sways_later_checks for runner in (self.runner, *projects))

    def close(self) -> None:
        self._engines.close()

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
    """Ends a check whose file cannot be used."""
    return Decided(replace(verdict, cause="file"))


@contextmanager
def open_programs(
    rubric: Rubric, submission: Submission, confinement: Confinement = Confinement.BEST
) -> Iterator[Programs]:
    hand_in = prepare(submission, rubric)
    runner = Runner(hand_in.folder, hand_in.sources, rubric.limits, confinement, hand_in.unusable.keys())
    with runner, closing(Programs(hand_in, rubric.python, runner)) as programs:
        yield programs
