"""Runs an instructor's pytest file, with none of the hand-in's configuration."""

import os

from .values import text_of


class ResultCollector(object):
    """A pytest plugin that keeps each test's outcome."""

    def __init__(self, frames):
        self.by_test = {}
        self._frames = frames

    def pytest_runtest_logreport(self, report):
        entry = self._entry(report)
        if entry["outcome"] == "passed":
            entry["outcome"] = report.outcome

    def pytest_exception_interact(self, call, report):
        error = call.excinfo.value
        if not hasattr(report, "when") or report.when == "collect":
            error = error.__cause__ or error
        message = text_of(str(error))[:2000]
        if not isinstance(error, AssertionError):
            message = "%s: %s" % (type(error).__name__, message)
        self._entry(report).update(
            outcome="failed", message=message, stack=self._frames.of_traceback(error.__traceback__)
        )

    def _entry(self, report):
        name = report.nodeid.partition("::")[2]
        return self.by_test.setdefault(name, {"name": name, "outcome": "passed"})


def prepare(tests, frames):
    """Import pytest before the hand-in is importable. Give a function that runs the tests."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    import pytest

    folder = os.environ["TMPDIR"]
    path = os.path.join(folder, tests["name"])
    with open(path, "wb") as file:
        file.write(tests["source"].encode("utf-8"))
    settings = os.path.join(folder, "pytest.ini")
    open(settings, "w").close()
    options = ["-c", settings, "--rootdir", folder, "--noconftest", "--import-mode=importlib", "--capture=sys"]
    for plugin in ("cacheprovider", "faulthandler", "terminal", "debugging"):
        options += ["-p", "no:" + plugin]

    def run():
        collector = ResultCollector(frames)
        pytest.main(options + [path + tests["selector"]], [collector])
        return list(collector.by_test.values())

    return run
