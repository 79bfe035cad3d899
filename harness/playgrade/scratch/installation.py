"""Installs and finds the engine. It is under the AGPL, so playgrade carries only the list of its packages."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

from playgrade.errors import UsageError

PINS = Path(__file__).with_name("engine")
MIN_NODE_VERSION = 18
NEEDS_NODE = f"Node.js {MIN_NODE_VERSION} or later"
NOT_INSTALLED = (
    "Scratch's engine is not installed here, so a person needs to open the project. "
    f"To have it graded, run `playgrade scratch install`, which needs {NEEDS_NODE}."
)


class Node(NamedTuple):
    path: Path
    version: str


class Engine(NamedTuple):
    node: Node
    folder: Path


def engine_folder() -> Path:
    """Return where the engine is installed.

    It is named after the pins, so that releases of playgrade with other pins do not disturb each other.
    """
    from platformdirs import user_data_path

    pins = hashlib.sha256((PINS / "package-lock.json").read_text(encoding="utf-8").encode()).hexdigest()
    return user_data_path("playgrade", appauthor=False) / f"scratch-{pins[:12]}"


def find_engine() -> Engine | None:
    folder = engine_folder()
    node = _find_node(shutil.which("node")) if (folder / "node_modules" / "scratch-vm").is_dir() else None
    return Engine(node, folder.resolve()) if node else None


def install_engine() -> Engine:
    """Install the pinned packages with npm. The folder appears only once it is complete."""
    node, npm = _find_node(shutil.which("node")), shutil.which("npm")
    if not (node and npm):
        raise UsageError(f"Scratch's engine needs {NEEDS_NODE}, with npm, on PATH. Install that, and try again.")
    folder = engine_folder()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="installing-", dir=folder.parent) as temporary:
        fresh = shutil.copytree(PINS, Path(temporary, "engine"), copy_function=shutil.copyfile)
        fresh.chmod(0o755)
        command = [npm, "ci", "--ignore-scripts", "--no-audit", "--no-fund", "--no-bin-links", "--loglevel=error"]
        done = subprocess.run(command, cwd=fresh, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise UsageError(f"npm could not install Scratch's engine. It said:\n{done.stderr.strip()[-1500:]}")
        shutil.rmtree(folder, ignore_errors=True)
        os.replace(fresh, folder)
    return Engine(node, folder)


@cache
def _find_node(command: str | None) -> Node | None:
    """Ask Node for its path and version, since what is on PATH may be a version manager's script."""
    if command is None:
        return None
    question = [command, "-p", "process.versions.node + ' ' + process.execPath"]
    try:
        answer = subprocess.run(question, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=120)
        version, path = answer.stdout.strip().split(" ", 1)
        return Node(Path(path).resolve(), version) if int(version.partition(".")[0]) >= MIN_NODE_VERSION else None
    except (OSError, ValueError, subprocess.TimeoutExpired):
        return None
