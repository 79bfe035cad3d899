import gc
import os

import pytest

from playgrade.workers.worker import GC_THRESHOLD

CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


def pytest_collection_finish(session):
    """Tunes each of xdist's workers as `grade` tunes its own, since most tests play programs too."""
    gc.freeze()
    gc.set_threshold(GC_THRESHOLD)
    worker = getattr(session.config, "workerinput", None)
    if worker and worker["workercount"] == len(CORES):
        os.sched_setaffinity(0, {CORES[int(worker["workerid"].removeprefix("gw")) % len(CORES)]})
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))


@pytest.fixture
def every_core():
    """Lets a test of parallel grading use the whole machine."""
    own = os.sched_getaffinity(0) if CORES else None
    if own:
        os.sched_setaffinity(0, CORES)
    yield
    if own:
        os.sched_setaffinity(0, own)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """CI installs every extra, so a skip there would be a test that silently never runs."""
    report = yield
    if report.skipped and os.environ.get("PLAYGRADE_FORBID_SKIPS"):
        report.outcome, report.longrepr = "failed", f"Skips are forbidden. {report.longrepr}"
    return report
