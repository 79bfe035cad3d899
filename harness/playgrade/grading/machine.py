"""What it is about the grading machine that can change a verdict."""

import subprocess
import sys
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

import playgrade
from playgrade.grading.digests import digest, folder_contents
from playgrade.process.confinement import Confinement, layers, missing_protection
from playgrade.process.interpreters import find_python2
from playgrade.rubric.model import Rubric
from playgrade.scratch.installation import find_engine
from playgrade.scratch_project import is_project

PACKAGE = Path(playgrade.__file__).parent
_VERSION_AND_PACKAGES = """
import os, sys
folders = [folder for folder in sys.path if folder.endswith("-packages") and os.path.isdir(folder)]
print((sys.version, sorted(name for folder in folders for name in os.listdir(folder) if not name.endswith(".pyc"))))
"""


@dataclass(frozen=True)
class Machine:
    """A grading machine's software and confinement."""

    software: dict[str, str]  # the keys are for messages
    layers: dict[str, bool]
    unprotected: str | None = None  # what a program could do here that it should not

    def differences(self, other: "Machine") -> list[str]:
        software = [name for name, value in self.software.items() if other.software.get(name) != value]
        return software + ([] if self.layers == other.layers else ["the layers of confinement"])


def describe_machine(rubric: Rubric, confinement: Confinement) -> Machine:
    return Machine(describe_software(rubric), layers(confinement), missing_protection(confinement))


def describe_software(rubric: Rubric) -> dict[str, str]:
    software = {
        "playgrade's code": fingerprint_playgrade(),
        "the Python version": f"{sys.version} on {sys.platform}",
        # All of them, and not only the tools: whether a student's import is installed decides a verdict too.
        "the installed packages": digest(sorted(set(map(_name_and_version, metadata.distributions())))),
    }
    if "2.7" in rubric.python:
        software["Python 2.7"] = _describe_python2()
    if any(is_project(check.run or "") for check in rubric.checks):
        engine = find_engine()
        software["Scratch's engine"] = f"{engine.folder.name} on Node {engine.node.version}" if engine else ""
    return software


def fingerprint_playgrade() -> str:
    """Return the digest of playgrade's own code, which is the same for a checkout and for its wheel."""
    return digest(part for file in folder_contents(PACKAGE, [PACKAGE / "specs"]) for part in file)


def _describe_python2() -> str:
    """Return a digest of Python 2.7's version and packages.

    Its path would not do: that stays after an upgrade, and differs between machines that are alike.
    """
    if not (python := find_python2()):
        return ""
    question = [python, "-E", "-s", "-c", _VERSION_AND_PACKAGES]
    return digest([subprocess.run(question, stdin=subprocess.DEVNULL, capture_output=True).stdout])


def _name_and_version(package: metadata.Distribution) -> tuple[str, ...]:
    """Return the Name and Version lines of a package's metadata.

    Parsing the whole file, as `package.version` does, would take a tenth of a second for a few dozen packages.
    """
    text = package.read_text("METADATA") or package.read_text("PKG-INFO") or package.read_text("") or ""
    return tuple(line for line in text.partition("\n\n")[0].splitlines() if line.startswith(("Name:", "Version:")))
