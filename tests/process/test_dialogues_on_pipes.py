"""The tests of sessions, draws, dialogues and calls once more, by the portable way of running."""

from importlib import import_module

import pytest

from checks.conftest import judged  # noqa: F401

for _module in ("run.test_session", "run.test_draws", "checks.test_dialogue", "checks.test_call"):
    _tests = {name: test for name, test in vars(import_module(_module)).items() if name.startswith("test_")}
    globals().update({f"{name}_{_module.rpartition('_')[2]}": test for name, test in _tests.items()})


@pytest.fixture(autouse=True)
def portable(monkeypatch):
    monkeypatch.setenv("PLAYGRADE_RUNNER", "portable")
