import os

import pytest


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs every extra, so a skip there would be a test that silently never runs."""
    report = yield
    if report.skipped and os.environ.get("PLAYGRADE_FORBID_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skips are forbidden. {report.longrepr}"
    return report
