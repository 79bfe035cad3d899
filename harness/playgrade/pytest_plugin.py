"""`pytest --playgrade ASSIGNMENT`. Every run of pytest loads this module, so it imports nothing of playgrade's."""

import os
import sys

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("playgrade").addoption(
        "--playgrade", metavar="ASSIGNMENT", help="Run an assignment's visible checks, in place of any other tests."
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    if early_config.known_args_namespace.playgrade is not None:
        early_config.known_args_namespace.noconftest = True
        # `python -m pytest` puts the hand-in's folder first, where a file may have a library's name.
        sys.path[:] = [entry for entry in sys.path if entry not in ("", os.getcwd())]


def pytest_configure(config: pytest.Config) -> None:
    if (assignment := config.getoption("playgrade")) is not None:
        from playgrade.cli.pytest_checks import ChecksAsTests

        config.pluginmanager.register(ChecksAsTests(assignment, config), "playgrade-checks")
