"""Runs a pytest file: the instructor's, with none of the hand-in's configuration, or the student's own."""

import ast
import os
import re
import sys

from ..values import text_of

CUT_SHORT = "the program stopped the tests before this one had ended"
SKIPPED = "the program skipped the test, and only one that runs to its end counts."


class ResultCollector(object):
    """A pytest plugin that keeps each test's outcome."""

    def __init__(self, frames, path):
        self.by_test = {}
        self._frames = frames
        self._path = path
        self._comparison = None

    def pytest_configure(self, config):
        # unittest's cases ask for these options of a plugin that is turned off.
        config.option.usepdb = config.option.trace = False

    def pytest_collection_finish(self, session):
        for item in session.items:  # each stays failed unless it is seen to end
            self._entry(item).update(outcome="failed", message=CUT_SHORT)

    def pytest_keyboard_interrupt(self, excinfo):
        if not self.by_test:  # the tests were still being loaded
            self.by_test[""] = {"name": "", "outcome": "failed", "message": "%s stopped them" % excinfo.typename}

    def pytest_runtest_setup(self):
        self._comparison = None

    def pytest_assertrepr_compare(self, op, left, right):
        self._comparison = [op, _shown(left), _shown(right)]

    def pytest_runtest_logreport(self, report):
        entry = self._entry(report)
        if not report.passed and (entry.get("message") == CUT_SHORT or entry["outcome"] == "passed"):
            entry.update(outcome=report.outcome, message=SKIPPED if hasattr(report, "was_excused") else "")
        elif report.when == "call" and entry.get("message") == CUT_SHORT:
            entry.update(outcome="passed", message="")

    def pytest_exception_interact(self, call, report):
        error = call.excinfo.value
        if not hasattr(report, "when") or report.when == "collect":
            error = error.__cause__ or error
        message = text_of(str(error))[:2000]
        if not isinstance(error, AssertionError):
            message = "%s: %s" % (type(error).__name__, message)
        self._entry(report).update(
            outcome="failed",
            message=message,
            stack=self._frames.of_traceback(error.__traceback__),
            is_assertion=isinstance(error, AssertionError),
            comparison=self._comparison,
        )
        self._entry(report).update(_place_in_test(error.__traceback__, self._path))

    def _entry(self, report):
        name = report.nodeid.partition("::")[2]
        return self.by_test.setdefault(name, {"name": name, "outcome": "passed"})


def _interruptions_fail(frames):
    """Return a plugin under which the program cannot skip a test, excuse it or stop the others. It fails instead."""
    import unittest

    import pytest

    excuses = (pytest.skip.Exception, pytest.xfail.Exception, unittest.SkipTest)

    def programs_excuse(error):
        for _ in range(10):  # unittest raises pytest's exception while it handles its own
            if isinstance(error, excuses) and frames.of_traceback(error.__traceback__):
                return error
            error = error and error.__context__
        return None

    class Plugin(object):
        @pytest.hookimpl(wrapper=True)
        def pytest_runtest_call(self):
            try:
                yield
            except (KeyboardInterrupt, pytest.exit.Exception) as error:
                raise RuntimeError("%s stopped the test" % type(error).__name__).with_traceback(error.__traceback__)

        @pytest.hookimpl(hookwrapper=True, tryfirst=True)
        def pytest_runtest_makereport(self, call):
            raised = call.excinfo  # pytest's support for unittest may put another in its place
            report = (yield).get_result()
            if report.skipped and any(each and programs_excuse(each.value) for each in (raised, call.excinfo)):
                report.outcome, report.was_excused = "failed", True
                vars(report).pop("wasxfail", None)

        @pytest.hookimpl(hookwrapper=True)
        def pytest_make_collect_report(self):
            report = (yield).get_result()
            call = getattr(report, "call", None)
            if report.skipped and call and programs_excuse(call.excinfo.value):
                report.outcome = "failed"

    return Plugin()


def _only_tests_of(source, frames):
    """Return a plugin that ignores the tests and marks which `from program import *` brings into a test file."""
    import pytest

    words = set(re.findall(r"\w+", source))

    class Plugin(object):
        @pytest.hookimpl(tryfirst=True)
        def pytest_pycollect_makeitem(self, collector, name, obj):
            if not isinstance(collector, pytest.Module) or name in words:
                return None
            home = sys.modules.get(getattr(obj, "__module__", None))
            return [] if (getattr(home, "__file__", None) or "").startswith(frames.prefix) else None

        def pytest_itemcollected(self, item):
            if "pytestmark" not in words:
                del item.getparent(pytest.Module).own_markers[:]

    return Plugin()


def _place_in_test(traceback, path):
    """Return the test file's last line in a traceback, and the variables there that hold plain data."""
    line, variables = 0, {}
    while traceback is not None:
        if traceback.tb_frame.f_code.co_filename == path:
            line, variables = traceback.tb_lineno or 0, traceback.tb_frame.f_locals
        traceback = traceback.tb_next
    shown = {name: _shown(value) for name, value in list(variables.items())[:50] if name.isidentifier()}
    return {"line": line, "variables": {name: text for name, text in shown.items() if _is_literal(text)}}


def _shown(value):
    try:
        text = repr(value)
    except Exception:  # an object's own hooks may raise
        return "<%s>" % type(value).__name__
    return text if len(text) <= 300 else "%s ... %s" % (text[:200], text[-90:])


def _is_literal(text):
    try:
        ast.literal_eval(text)
    except (SyntaxError, ValueError, TypeError):
        return False
    return True


def prepare(tests, frames):
    """Import pytest before the hand-in is importable. Give a function that runs the tests."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    import pytest

    folder = os.environ["TMPDIR"]
    settings = os.path.join(folder, "pytest.ini")
    open(settings, "w").close()
    options = ["-c", settings, "--import-mode=importlib", "--capture=sys"]
    if "path" in tests:
        import unittest

        unittest.main = lambda *args, **kwargs: None  # a file may end with it, unguarded
        path = os.path.join(frames.prefix, *tests["path"].split("/"))
        options += ["--rootdir", frames.prefix, "--confcutdir", frames.prefix]
        sys.path.insert(0, os.path.dirname(path))
    else:
        path = os.path.join(folder, tests["name"])
        with open(path, "wb") as file:
            file.write(tests["source"].encode("utf-8"))
        options += ["--rootdir", folder, "--noconftest"]
    for plugin in ("cacheprovider", "faulthandler", "terminal", "debugging"):
        options += ["-p", "no:" + plugin]

    # A student's own tests may skip themselves.
    guards = [] if "path" in tests else [_interruptions_fail(frames), _only_tests_of(tests["source"], frames)]

    def run():
        collector = ResultCollector(frames, path)
        pytest.main(options + [path + tests.get("selector", "")], [collector] + guards)
        return list(collector.by_test.values())

    return run
