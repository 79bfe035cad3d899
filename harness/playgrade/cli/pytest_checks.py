"""Shows each visible check as a pytest test. They hang from the student's program, which is never imported."""

import os
from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from playgrade.checks.oracle import resolve_oracles
from playgrade.cli.shared.hand_in import chosen_checks, read_hand_in, replay_command
from playgrade.errors import UsageError
from playgrade.grading.grader import grade_submission
from playgrade.intake.matching import choose_files
from playgrade.report.plain import NOT_YOUR_FAULT, evidence, headline, title_with_points, totals
from playgrade.results.json import encodable
from playgrade.results.model import CheckResult, SubmissionResult
from playgrade.rubric.locate import find_assignment
from playgrade.verdict import DOCKED


class ChecksAsTests:
    """The plugin that is registered when `--playgrade` is given."""

    def __init__(self, assignment_name: str, config: pytest.Config) -> None:
        # Paths from the `testpaths` setting are about the student's own tests.
        arguments = config.args if config.args_source == pytest.Config.ArgsSource.ARGS else []
        named = [argument.partition("::")[2] for argument in arguments]
        try:
            self._assignment = resolve_oracles(chosen_checks(find_assignment(assignment_name), (), False))
            chosen_checks(self._assignment, [id for id in named if id], False)
            self._folder = self._folder_of(Path(arguments[0].partition("::")[0]) if arguments else Path())
            self._submission = read_hand_in(self._assignment, self._folder)
        except (UsageError, OSError) as error:
            raise pytest.UsageError(str(error)) from None
        checks = self._assignment.rubric.checks
        self._ids = [check.id for check in checks if check.id in named or not (named and all(named))]
        self._selected: list[str] = []
        self.replay = replay_command(assignment_name, self._folder)

    def _folder_of(self, path: Path) -> Path:
        """Return the hand-in's folder, given that or a file in it.

        An editor names a test by its file, which may have yet to be written.
        """
        if path.is_dir():
            return path
        names = [Path(name).parts for entry in self._assignment.rubric.entries for name in entry]
        depth = max((len(parts) for parts in names if path.parts[-len(parts) :] == parts), default=0)
        if not depth and not path.exists():
            raise UsageError(f"There is no file or folder {path}.")
        return path.parents[max(depth - 1, 0)]

    def _program(self) -> Path:
        rubric = self._assignment.rubric
        choices, _ = choose_files(self._submission.files, rubric)
        name = (rubric.programs or rubric.required[0])[0]
        found = [match.path for choice in choices if name in choice.names for match in choice.best]
        return Path(os.path.abspath(self._folder / next((f for f in found if (self._folder / f).is_file()), name)))

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> bool:
        session.perform_collect([os.path.abspath(os.curdir)])
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_make_collect_report(self, collector: pytest.Collector) -> pytest.CollectReport | None:
        """Collect the checks and nothing else, so that no file of the student's is collected."""
        if not isinstance(collector, pytest.Session):
            return None
        path, root = self._program(), collector.config.rootpath
        nodeid = (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
        program = Program.from_parent(collector, path=path, nodeid=nodeid, plugin=self, ids=self._ids)
        return pytest.CollectReport(collector.nodeid, "passed", None, [program])

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._selected = [item.name for item in session.items]

    @cached_property
    def result(self) -> SubmissionResult:
        """The graded hand-in. Checks share their runs, so all that were selected are graded at once."""
        return encodable(grade_submission(chosen_checks(self._assignment, self._selected, False), self._submission))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Make a skip point to the student's program, and not to this file."""
        if isinstance(report.longrepr, tuple):
            report.longrepr = (str(self._program()), 1, report.longrepr[2])

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        if "result" in vars(self):
            is_whole = len(self.result.checks) == len(self._assignment.rubric.checks)
            terminalreporter.write_line(totals(self.result) + ("" if is_whole else " Not every check was run."))


class Program(pytest.File):
    """The student's program, as the file that pytest lists the checks under."""

    def __init__(self, *, plugin: ChecksAsTests, ids: list[str], **node: Any) -> None:
        super().__init__(**node)
        self._plugin = plugin
        self._ids = ids

    def collect(self) -> Iterator["CheckItem"]:
        return (CheckItem.from_parent(self, name=id, plugin=self._plugin) for id in self._ids)


class CheckItem(pytest.Item):
    def __init__(self, *, plugin: ChecksAsTests, **node: Any) -> None:
        super().__init__(**node)
        self._plugin = plugin

    @property
    def _check(self) -> CheckResult:
        return next(check for check in self._plugin.result.checks if check.id == self.name)

    def setup(self) -> None:
        """Report a grader error. pytest counts what fails here as an error, and not as a failure."""
        if self._check.status == "error":
            pytest.fail(f"{self._check.message}\n{NOT_YOUR_FAULT}", pytrace=False)

    def runtest(self) -> None:
        check = self._check
        if check.status in DOCKED:
            pytest.fail(f"{title_with_points(check)}\n{evidence(check, self._plugin.replay)}", pytrace=False)
        if check.status == "review":
            pytest.skip(f"{title_with_points(check)}: {headline(check)}")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
